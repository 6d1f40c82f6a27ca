/* A stand-in for an engine, which loads a map into its own structs and makes recorded checks through the adapter.
 *
 * usage: engine MAP VECTORS walks|server|player
 *
 * `walks` are checks of the world alone, whose every field must match. `server` and `player` are whole traces among a
 * map's models. For those, the model that the answer names is checked, since the loop over models is the engine's. */

#include "quakedef.h"

#include "../c/support.h"
#include "ht_adapter.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

enum { HULL, START, END = 4, FRACTION = 7, AT, NORMAL = 11, DIST = 14, START_SOLID, ALL_SOLID, MODEL, IN_OPEN, IN_WATER };
enum { PLANES = 1, NODES = 5, CLIP_NODES = 9, LEAVES = 10, MODELS = 14 };

#define PLAYER_COLUMNS "hull,x0,y0,z0,x1,y1,z1,fraction,x,y,z,nx,ny,nz,dist,start_solid,all_solid,model"

static File file;
static model_t map;
static int messages;

/* Where Sys_Error returns to, while a check expects it. */
static jmp_buf *after_error;

void Sys_Error(const char *format, ...) {
    if (after_error) longjmp(*after_error, 1);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void Con_Printf(const char *format, ...) {
    (void)format;
    messages++;
}

static int int_at(const unsigned char *bytes) {
    int value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static const unsigned char *lump(int number, int record_size, int *count) {
    *count = int_at(file.bytes + 8 + 8 * number) / record_size;
    return file.bytes + int_at(file.bytes + 4 + 8 * number);
}

static dclipnode_t *load_nodes(int number, int *count) {
    int is_wide = memcmp(file.bytes, "BSP2", 4) == 0;
    int size = number == NODES ? (is_wide ? 44 : 24) : (is_wide ? 12 : 8);
    int leaf_size = is_wide ? 44 : 28;
    int leaf_count;
    const unsigned char *records = lump(number, size, count);
    const unsigned char *leaves = lump(LEAVES, leaf_size, &leaf_count);
    dclipnode_t *nodes = calloc((size_t)*count, sizeof *nodes);
    CHECK(nodes != NULL);
    for (int index = 0; index < *count; index++) {
        const unsigned char *record = records + size * index;
        nodes[index].planenum = int_at(record);
        for (int side = 0; side < 2; side++) {
            int child = is_wide ? int_at(record + 4 + 4 * side) : (short)(int_at(record + 4) >> 16 * side);
            if (number == NODES && child < 0) child = int_at(leaves + leaf_size * (-1 - child));
            nodes[index].children[side] = (child_t)child;
        }
    }
    return nodes;
}

static void *copy_lump(int number, int record_size, int *count) {
    const unsigned char *records = lump(number, record_size, count);
    void *copy = malloc((size_t)(record_size * *count));
    CHECK(copy != NULL);
    return memcpy(copy, records, (size_t)(record_size * *count));
}

static void load_map(const char *path) {
    file = read_file(path);
    map.planes = copy_lump(PLANES, sizeof(mplane_t), &map.numplanes);
    map.submodels = copy_lump(MODELS, sizeof(dmodel_t), &map.numsubmodels);
    for (int model = 0; model < map.numsubmodels; model++) {
        for (int axis = 0; axis < 3; axis++) {
            map.submodels[model].mins[axis] -= 1;
            map.submodels[model].maxs[axis] += 1;
        }
    }
    map.clipnodes = load_nodes(CLIP_NODES, &map.numclipnodes);
    map.hulls[0].clipnodes = load_nodes(NODES, &map.numnodes);
    free(file.bytes);
}

static hull_t hull_of(int model, int hull) {
    return (hull_t){.clipnodes = hull ? map.clipnodes : map.hulls[0].clipnodes,
                    .planes = map.planes,
                    .firstclipnode = map.submodels[model].headnode[hull],
                    .lastclipnode = (hull ? map.numclipnodes : map.numnodes) - 1};
}

/* A check as the engine's loop begins one. */
static trace_t check_hull(hull_t *hull, float *start, float *end, int is_player) {
    trace_t trace = {.allsolid = qtrue, .fraction = 1, .endpos = {end[0], end[1], end[2]}};
    if (!is_player) {
        SV_RecursiveHullCheck(hull, hull->firstclipnode, 0, 1, start, end, &trace);
        CHECK((SV_HullPointContents(hull, hull->firstclipnode, start) == HT_CONTENTS_SOLID) == trace.startsolid);
        return trace;
    }
#if defined HT_ADAPTER_GOLDSRC || defined HT_ADAPTER_QUAKEWORLD
    pmtrace_t player;
    memcpy(&player, &trace, sizeof trace);
    PM_RecursiveHullCheck(hull, hull->firstclipnode, 0, 1, start, end, &player);
    CHECK((PM_HullPointContents(hull, hull->firstclipnode, start) == HT_CONTENTS_SOLID) == player.startsolid);
    memcpy(&trace, &player, sizeof trace);
    return trace;
#else
    Sys_Error("this engine has no player trace\n");
#endif
}

static void check_recording(const char *path, const char *kind) {
    int is_player = strcmp(kind, "player") == 0;
    int is_walk = strcmp(kind, "walks") == 0;
    FILE *table = open_table(path, is_player ? PLAYER_COLUMNS : PLAYER_COLUMNS ",in_open,in_water");
    int count = 0;
    for (float row[IN_WATER + 1]; read_row(table, row, is_player ? MODEL + 1 : IN_WATER + 1);) {
        int model = row[MODEL] < 0 ? 0 : (int)row[MODEL];
#ifdef HT_ADAPTER_GOLDSRC
        /* The engine's loop walks a body with only the part of the move that the world allows. */
        if (!is_player && model > 0) continue;
#endif
        hull_t hull = hull_of(model, (int)row[HULL]);
        trace_t trace = check_hull(&hull, &row[START], &row[END], is_player);
        if (is_player && trace.startsolid) trace.fraction = 0;
        CHECK(has_bits(&trace.fraction, &row[FRACTION], 1));
        CHECK(has_bits(trace.plane.normal, &row[NORMAL], 3) && has_bits(&trace.plane.dist, &row[DIST], 1));
        CHECK((int)trace.allsolid == (int)row[ALL_SOLID]);
        CHECK(is_player || ((int)trace.inopen == (int)row[IN_OPEN] && (int)trace.inwater == (int)row[IN_WATER]));
        CHECK(!is_walk || (has_bits(trace.endpos, &row[AT], 3) && (int)trace.startsolid == (int)row[START_SOLID]));
        count++;
    }
    fclose(table);
    printf("%d checks match\n", count);
    CHECK(count >= 500 && messages == 0);
}

/* The engine's box hull, and the same planes as a hit box's, which have no axial type. */
static void check_boxes(void) {
    dclipnode_t nodes[6];
    mplane_t planes[6] = {0};
    for (int side = 0; side < 6; side++) {
        nodes[side].planenum = side;
        nodes[side].children[side % 2] = HT_CONTENTS_EMPTY;
        nodes[side].children[1 - side % 2] = (child_t)(side == 5 ? HT_CONTENTS_SOLID : side + 1);
        planes[side].normal[side / 2] = 1;
        planes[side].dist = (float)(side % 2 ? -10 - side : 10 + side);
    }
    hull_t box = {nodes, planes, 0, 5};
    for (int is_turned = 0; is_turned < 2; is_turned++) {
        for (int side = 0; side < 6; side++) planes[side].type = (unsigned char)(is_turned ? 5 : side / 2);
        trace_t hit = check_hull(&box, (vec3_t){0, -29, 0}, (vec3_t){0, 3, 0}, 0);
        CHECK(hit.endpos[1] == -13.03125f && hit.plane.normal[1] == -1 && hit.inopen && !hit.allsolid);
        trace_t trapped = check_hull(&box, (vec3_t){0, 0, 13}, (vec3_t){0, 0, -15}, 0);
        CHECK(trapped.allsolid && trapped.startsolid && trapped.fraction == 1);
    }
}

/* An engine that loads its next map into the same memory without forgetting the last is stopped. */
static void check_reused_memory(size_t size, unsigned char *memory) {
    static jmp_buf stopped;
    after_error = &stopped;
    if (setjmp(stopped) == 0) {
        HT_AddMap(&map, memory, size, NULL);
        CHECK(!"the map was added");
    }
    after_error = NULL;
}

static void check_refusals(size_t size, unsigned char *memory) {
    hull_t world = hull_of(0, 1);
    CHECK(check_hull(&world, (vec3_t){NAN, 0, 0}, (vec3_t){0, 0, 0}, 0).allsolid && messages == 2);
    HT_ForgetMaps();
    EXPECT(MEMORY_TOO_SMALL, HT_AddMap(&map, memory, size - HT_WORLD_ALIGN, NULL));
    map.clipnodes[0].children[0] = 0;
    EXPECT(CYCLE, HT_AddMap(&map, memory, size, NULL));
    map.clipnodes[0].planenum = map.numplanes;
    EXPECT(BAD_INDEX, HT_AddMap(&map, memory, size, NULL));
    CHECK(HT_MapSize(&map) == 0);
}

int main(int count, char **arguments) {
    CHECK(count == 4);
    load_map(arguments[1]);
    size_t size = HT_MapSize(&map);
    CHECK(size > 0);
    for (size_t spare = 0; spare <= 400000; spare += 400000) {
        /* The memory starts at an odd address, and ends where Valgrind sees any overrun. */
        unsigned char *memory = malloc(1 + size + spare);
        size_t used;
        HT_ForgetMaps();
        OK(HT_AddMap(&map, memory + 1, size + spare, &used));
        CHECK(used <= size + spare / 2 && (spare == 0 || used > size));
        memset(memory + 1 + used, 0xA5, size + spare - used);
        check_recording(arguments[2], arguments[3]);
        check_boxes();
        check_reused_memory(size, memory + 1);
        if (spare) check_refusals(size, memory);
        free(memory);
    }
}
