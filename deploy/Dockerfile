# From the repository's root: docker build -f deploy/Dockerfile -t hulltrace:0.2.0 .
FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --locked --release --package hulltrace-cli

FROM debian:bookworm-slim
COPY --from=build /source/target/release/hulltrace /usr/local/bin/hulltrace
USER 65532:65532
EXPOSE 27015/udp 9100/tcp
# The server is the first process, so SIGTERM reaches it. It needs HULLTRACE_KEY, and --public-address or --agones.
ENTRYPOINT ["hulltrace", "serve", "--listen", "0.0.0.0:27015", "--metrics", "0.0.0.0:9100"]
