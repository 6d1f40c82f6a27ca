/* A stand-in for an engine's header, with only what the adapter uses. With WIDE defined, children have 32 bits, as in
 * the engines that load BSP2. */

#ifndef QUAKEDEF_H
#define QUAKEDEF_H

typedef float vec_t;
typedef vec_t vec3_t[3];
typedef enum { qfalse, qtrue } qboolean;

#ifdef WIDE
typedef int child_t;
#else
typedef short child_t;
#endif

typedef struct {
    vec3_t normal;
    float dist;
    unsigned char type;
    unsigned char unused[3];
} mplane_t;

typedef struct {
    int planenum;
    child_t children[2];
} dclipnode_t;

typedef struct {
    vec3_t mins;
    vec3_t maxs;
    vec3_t origin;
    int headnode[4];
    int unused[3];
} dmodel_t;

typedef struct {
    dclipnode_t *clipnodes;
    mplane_t *planes;
    int firstclipnode;
    int lastclipnode;
} hull_t;

typedef struct model_s {
    int numsubmodels;
    dmodel_t *submodels;
    int numplanes;
    mplane_t *planes;
    int numnodes;
    int numclipnodes;
    dclipnode_t *clipnodes;
    hull_t hulls[4];
} model_t;

#define TRACE_FIELDS     \
    qboolean allsolid;   \
    qboolean startsolid; \
    qboolean inopen;     \
    qboolean inwater;    \
    float fraction;      \
    vec3_t endpos;       \
    struct {             \
        vec3_t normal;   \
        float dist;      \
    } plane

typedef struct {
    TRACE_FIELDS;
} trace_t;

typedef struct {
    TRACE_FIELDS;
} pmtrace_t;

#ifdef HT_ADAPTER_GOLDSRC
#define POINT const vec_t *
#define PLAYER_POINT vec_t *
#else
#define POINT vec3_t
#define PLAYER_POINT vec3_t
#endif

qboolean SV_RecursiveHullCheck(hull_t *hull, int num, float p1f, float p2f, POINT p1, POINT p2, trace_t *trace);
int SV_HullPointContents(hull_t *hull, int num, POINT p);
qboolean PM_RecursiveHullCheck(hull_t *hull, int num, float p1f, float p2f, POINT p1, POINT p2, pmtrace_t *trace);
int PM_HullPointContents(hull_t *hull, int num, PLAYER_POINT p);

__attribute__((noreturn)) void Sys_Error(const char *format, ...);
void Con_Printf(const char *format, ...);

#endif
