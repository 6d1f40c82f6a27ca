/* Worlds made from a BSP file, single walks, and whole moves among linked bodies. The recorded moves are read from the
 * folder that HULLTRACE_CORPUS names. */

#include "support.h"

#include <math.h>

#define COURSE_BSP "../../crates/hulltrace-maps/assets/course.bsp"

enum { BODIES = 1024 };

/* The columns of a recording's bodies, and those of its moves. */
enum { CALL, BODY, LINKED, SOLID, MODEL, ORIGIN, ANGLES = 8, MIN = 11, MAX = 14, LOW = 17, HIGH = 20, OWNER = 23, FLAGS, FILLING };
enum { START = 1, END = 4, MOVER_MIN = 7, MOVER_MAX = 10, TYPE = 13, OPTIONS, PASS, PASS_OWNER, PASS_WIDE, FRACTION, AT };
enum { NORMAL = 22, DIST = 25, START_SOLID, ALL_SOLID, MET, IN_OPEN, IN_WATER, CONTENTS };

#define VECTOR(row, first) XYZ((row)[first], (row)[(first) + 1], (row)[(first) + 2])

static Ht(HullBodyState) states[BODIES];

static int32_t give_state(void *context, HtBody body, Ht(HullBodyState) *state) {
    *state = ((const Ht(HullBodyState) *)context)[body];
    return 1;
}

static int32_t leave_out(void *context, HtBody body, Ht(HullBodyState) *state) {
    (void)body;
    (void)state;
    ++*(int *)context;
    return 0;
}

/* The world gets exactly the memory that it asks for, and `spare` more, so that Valgrind sees any overrun. */
static Ht(HullWorld) *open_map(const char *path, size_t spare) {
    File file = read_file(path);
    Ht(HullWorld) *world;
    size_t size, used;
    OK(ht_hull_bsp_size(file.bytes, file.size, 2, &size));
    unsigned char *memory = malloc(size + spare);
    EXPECT(MEMORY_TOO_SMALL, ht(hull_open_bsp)(file.bytes, file.size, memory, size - 1, 2, NULL, &world));
    OK(ht(hull_open_bsp)(file.bytes, file.size, memory, size + spare, 2, &used, &world));
    memset(memory + used, 0xA5, size + spare - used);
    free(file.bytes);
    return world;
}

static Ht(HullLinks) *open_links(const Ht(HullWorld) *world, uint32_t profile) {
    Ht(HullLinks) *links;
    size_t size = HT_HULL_LINKS_SIZE(BODIES);
    void *memory = malloc(size);
    EXPECT(MEMORY_TOO_SMALL, ht(hull_links_open)(world, profile, memory, size - 1, BODIES, &links));
    EXPECT(BAD_PROFILE, ht(hull_links_open)(world, HT_PROFILE_GOLDSRC, memory, size, BODIES, &links));
    OK(ht(hull_links_open)(world, profile, memory, size, BODIES, &links));
    return links;
}

static HtBody body_of(float number) {
    return number < 0 ? HT_BODY_NONE : number == 0 ? HT_BODY_WORLD : (HtBody)number;
}

static void change_body(Ht(HullLinks) *links, const float *row, float *linked_at) {
    HtBody body = (HtBody)row[BODY];
    uint32_t kind = (row[MODEL] < 0 ? 0 : HT_BODY_BRUSH) | (row[SOLID] ? 0 : HT_BODY_NOT_SOLID);
    states[body] = (Ht(HullBodyState)){.flags = (uint32_t)row[FLAGS] | kind,
                                       .model = (uint32_t)(int)row[MODEL],
                                       .min = VECTOR(row, MIN),
                                       .max = VECTOR(row, MAX),
                                       .origin = VECTOR(row, ORIGIN),
                                       .angles = VECTOR(row, ANGLES),
                                       .owner = body_of(row[OWNER]),
                                       .contents = (int32_t)row[FILLING]};
    if (row[LINKED] == 0) {
        OK(ht(hull_unlink)(links, body));
    } else if (row[LINKED] != linked_at[body]) {
        OK(ht(hull_link)(links, body, (Scalar[3])VECTOR(row, LOW), (Scalar[3])VECTOR(row, HIGH)));
    }
    linked_at[body] = row[LINKED];
}

static int matches(const Ht(HullTrace) *trace, const float *row) {
#ifdef FIXED
    return is_within(trace->end, &row[AT], 1.0 / 32);
#else
    uint32_t flags = (row[START_SOLID] ? HT_TRACE_START_SOLID : 0) | (row[ALL_SOLID] ? HT_TRACE_ALL_SOLID : 0) |
                     (row[IN_OPEN] ? HT_TRACE_IN_OPEN : 0) | (row[IN_WATER] ? HT_TRACE_IN_WATER : 0);
    return has_bits(&trace->fraction, &row[FRACTION], 1) && has_bits(trace->end, &row[AT], 3) &&
           has_bits(trace->normal, &row[NORMAL], 3) && has_bits(&trace->dist, &row[DIST], 1) && trace->flags == flags &&
           trace->body == body_of(row[MET]);
#endif
}

/* A path in the corpus, which lasts until the next call. */
static const char *corpus(const char *folder, const char *name, const char *ending) {
    static char path[1024];
    CHECK(getenv("HULLTRACE_CORPUS") != NULL);
    snprintf(path, sizeof path, "%s/bsp/%s/%s.%s", getenv("HULLTRACE_CORPUS"), folder, name, ending);
    return path;
}

static void check_recording(const char *map, const char *name, uint32_t profile) {
    Ht(HullLinks) *links = open_links(open_map(corpus("maps", map, "bsp"), 200000), profile);
    FILE *bodies = open_table(corpus("engine-vectors", name, "bodies.csv"),
                              "call,body,linked,solid,model,x,y,z,pitch,yaw,roll,min_x,min_y,min_z,max_x,max_y,max_z,"
                              "lo_x,lo_y,lo_z,hi_x,hi_y,hi_z,owner,flags,contents");
    FILE *moves = open_table(corpus("engine-vectors", name, "moves.csv"),
                             "call,x0,y0,z0,x1,y1,z1,min_x,min_y,min_z,max_x,max_y,max_z,type,options,pass,pass_owner,"
                             "pass_wide,fraction,x,y,z,nx,ny,nz,dist,start_solid,all_solid,body,in_open,in_water,contents");
    float linked_at[BODIES] = {0}, change[FILLING + 1], row[CONTENTS + 1];
    int has_change = read_row(bodies, change, FILLING + 1), count = 0, strays = 0;
    for (; read_row(moves, row, CONTENTS + 1); count++) {
        for (; has_change && change[CALL] == row[CALL]; has_change = read_row(bodies, change, FILLING + 1)) {
            change_body(links, change, linked_at);
        }
        Ht(HullMove) move = {.start = VECTOR(row, START),
                             .end = VECTOR(row, END),
                             .min = VECTOR(row, MOVER_MIN),
                             .max = VECTOR(row, MOVER_MAX),
                             .kind = (uint32_t)row[TYPE],
                             .flags = (uint32_t)row[OPTIONS] | (row[PASS_WIDE] ? 0 : HT_MOVE_PASS_POINT_SIZED),
                             .pass = body_of(row[PASS]),
                             .pass_owner = body_of(row[PASS_OWNER])};
        Ht(HullTrace) trace;
        int32_t contents;
        OK(ht(hull_move)(links, &move, give_state, states, &trace));
        OK(ht(hull_linked_contents)(links, move.start, give_state, states, &contents));
        CHECK(contents == (int32_t)row[CONTENTS]);
        strays += !matches(&trace, row);
    }
    printf("%s: %d of %d moves match\n", name, count - strays, count);
#ifdef FIXED
    CHECK(count >= 3000 && strays * 1000 <= count);
#else
    CHECK(count >= 3000 && strays == 0);
#endif
}

static void check_walks(const Ht(HullWorld) *world) {
    Ht(HullQuery) drop = {.start = XYZ(-896, 256, 100), .end = XYZ(-896, 256, -28), .hull = HT_HULL_STANDING};
    Ht(HullTrace) walk, trace;
    Ht(SpawnPoint) spawn_point;
    int32_t contents;
    OK(ht(hull_walk)(world, HT_PROFILE_NETQUAKE, 0, &drop, &walk));
    OK(ht(hull_trace)(world, &(HtHullRules){.profile = HT_PROFILE_NETQUAKE}, &drop, &trace));
    CHECK(walk.end[2] == S(36.03125) && memcmp(&walk, &trace, sizeof walk) == 0);
    OK(ht(hull_model_contents)(world, HT_PROFILE_NETQUAKE, 0, HT_HULL_STANDING, drop.end, &contents));
    CHECK(contents == HT_CONTENTS_SOLID);
    const Scalar min[3] = XYZ(-900, 250, 0), max[3] = XYZ(-890, 260, 36);
    OK(ht(hull_walk_box)(world, HT_PROFILE_GOLDSRC_ENTITY, min, max, drop.start, drop.end, &walk));
    CHECK(walk.fraction == trace.fraction && walk.clip_node == 4 && walk.body == HT_BODY_NONE);

    EXPECT(NO_SUCH_SPAWN_POINT, ht(hull_spawn_point)(world, 0, &spawn_point));
    EXPECT(NO_SUCH_MODEL, ht(hull_walk)(world, HT_PROFILE_NETQUAKE, 4, &drop, &walk));
    EXPECT(BAD_PROFILE, ht(hull_walk)(world, HT_PROFILE_ROBUST, 0, &drop, &walk));
    drop.end[0] = S(RANGE);
    EXPECT(OUT_OF_RANGE, ht(hull_walk)(world, HT_PROFILE_NETQUAKE, 0, &drop, &walk));
}

static void check_bad_moves(const Ht(HullWorld) *world) {
    Ht(HullLinks) *links = open_links(world, HT_PROFILE_NETQUAKE);
    Ht(HullMove) move = {.start = XYZ(-896, 256, 100), .end = XYZ(-896, 256, 50)};
    Ht(HullTrace) trace;
    int calls = 0;
    EXPECT(BAD_BOX, ht(hull_link)(links, 1, move.start, move.end));
    EXPECT(NO_SUCH_ENTITY, ht(hull_link)(links, BODIES, move.end, move.start));
    EXPECT(NO_SUCH_ENTITY, ht(hull_unlink)(links, HT_BODY_NONE));
    OK(ht(hull_link)(links, 1, move.end, move.start));
    OK(ht(hull_move)(links, &move, leave_out, &calls, &trace));
    CHECK(calls == 1 && trace.body == HT_BODY_NONE && trace.flags == HT_TRACE_IN_OPEN);
    EXPECT(NULL_POINTER, ht(hull_move)(links, &move, NULL, NULL, &trace));
    states[1] = (Ht(HullBodyState)){.flags = 2 * HT_BODY_NOT_SOLID};
    EXPECT(UNKNOWN_FLAG, ht(hull_move)(links, &move, give_state, states, &trace));
#ifndef FIXED
    move.end[1] = NAN;
    EXPECT(OUT_OF_RANGE, ht(hull_move)(links, &move, leave_out, &calls, &trace));
#endif
}

static void check_bad_maps(void) {
    static _Alignas(HT_WORLD_ALIGN) unsigned char memory[65536];
    static int32_t nodes[1025][3];
    struct {
        float plane[4];
        uint8_t type;
    } plane = {{0, 0, 1, 0}, 2};
    int32_t model[13] = {0};
    HtMapTables tables = {.planes = {&plane, 1, sizeof plane},
                          .nodes = {nodes, 1024, sizeof *nodes},
                          .models = {model, 1, sizeof model},
                          .flags = HT_TABLES_WIDE_CHILDREN};
    Ht(HullWorld) *world;
    size_t size;
#define OPEN_TABLES ht(hull_open_tables)(&tables, memory, sizeof memory, 0, NULL, &world)
    for (int node = 0; node < 1025; node++) {
        nodes[node][1] = HT_CONTENTS_EMPTY;
        nodes[node][2] = node + 1;
    }
    EXPECT(BAD_INDEX, OPEN_TABLES);
    nodes[1023][2] = 500;
    EXPECT(CYCLE, OPEN_TABLES);
    nodes[1023][2] = HT_CONTENTS_SOLID;
    OK(OPEN_TABLES);
    plane.plane[3] = INFINITY;
    EXPECT(BAD_PLANE, OPEN_TABLES);
    nodes[1023][2] = 1024;
    nodes[1024][2] = HT_CONTENTS_SOLID;
    tables.nodes.count++;
    EXPECT(MAP_TOO_LARGE, OPEN_TABLES);
    tables.nodes.stride = 8;
    EXPECT(BAD_STRIDE, ht_hull_tables_size(&tables, 0, &size));

    File file = read_file(COURSE_BSP);
    EXPECT(MAP_TRUNCATED, ht_hull_bsp_size(file.bytes, 200, 0, &size));
    EXPECT(NOT_BSP, ht_hull_bsp_size(file.bytes + 1, 200, 0, &size));
}

int main(void) {
    Ht(HullWorld) *course = open_map(COURSE_BSP, 0);
    check_walks(course);
    check_bad_moves(course);
    check_bad_maps();
    check_recording("lq_e1m2", "lq_e1m2.netquake-scene", HT_PROFILE_NETQUAKE);
    check_recording("nzp_house", "nzp_house.goldsrc-scene", HT_PROFILE_GOLDSRC_ENTITY);
}
