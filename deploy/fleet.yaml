# One match in each pod. The key comes from a secret:
#   hulltrace key -o server.key
#   kubectl create secret generic hulltrace --from-file=key=server.key
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: hulltrace
spec:
  replicas: 4
  scheduling: Packed
  template:
    spec:
      ports:
        # The server takes its public address from the first port.
        - name: default
          portPolicy: Dynamic
          containerPort: 27015
          protocol: UDP
      health:
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 3
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9100"
        spec:
          containers:
            - name: hulltrace
              # Push the image of deploy/Dockerfile to your registry, and name it here.
              image: hulltrace:0.2.0
              # The minute counts from the allocation, and again from whenever the last player leaves.
              args: ["--agones", "--empty-seconds", "60"]
              ports:
                # Only the cluster's own network reaches it.
                - name: metrics
                  containerPort: 9100
                  protocol: TCP
              env:
                - name: HULLTRACE_KEY
                  valueFrom:
                    secretKeyRef:
                      name: hulltrace
                      key: key
              resources:
                requests:
                  cpu: 250m
                  memory: 64Mi
                limits:
                  memory: 256Mi
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: ["ALL"]
