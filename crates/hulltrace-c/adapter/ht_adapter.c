/* An engine's hull check and point lookup, answered by hulltrace. MIT OR Apache-2.0.
 *
 * Compile this with the engine, as C99 or C++11. Define HT_ADAPTER_GOLDSRC or HT_ADAPTER_QUAKEWORLD for those engines,
 * and nothing for the original Quake. HT_ADAPTER_HEADER names the engine's header if that is not "quakedef.h". */

#ifndef HT_ADAPTER_HEADER
#define HT_ADAPTER_HEADER "quakedef.h"
#endif
#include HT_ADAPTER_HEADER

#include "ht_adapter.h"

#include <string.h>

#if defined HT_ADAPTER_GOLDSRC
#define SERVER_PROFILE HT_PROFILE_GOLDSRC_ENTITY
#define PLAYER_PROFILE HT_PROFILE_GOLDSRC
#define BOX_FLAGS 0
#define HULLS 4
typedef const vec_t *MovePoint;
typedef vec_t *PlayerPoint;
#else
#define SERVER_PROFILE HT_PROFILE_NETQUAKE
#ifdef HT_ADAPTER_QUAKEWORLD
#define PLAYER_PROFILE HT_PROFILE_QUAKEWORLD
#endif
#define BOX_FLAGS HT_TABLES_QUAKE_BOXES
#define HULLS 3
typedef vec3_t MovePoint;
typedef vec3_t PlayerPoint;
#endif

/* The nodes and planes of a hull that the engine makes for one check: a box, or a studio model's hit box. */
enum { SIDES = 6 };

/* One hull of one model. The engine knows it by its table of nodes and its root. */
typedef struct {
    int root;
    uint16_t model;
    uint16_t hull;
} Tree;

/* The memory of a map holds this, then its trees, and then its world. */
typedef struct Map {
    struct Map *next;
    const model_t *source;
    HtF32HullWorld *world;
    /* In order of root: the trees of hull 0, and those of the other hulls. */
    Tree *trees[2];
    size_t counts[2];
} Map;

static Map *maps;

static HtMapTable table(const void *records, int count, size_t stride) {
    HtMapTable result = {records, (uint32_t)count, (uint32_t)stride};
    return result;
}

/* Tables with nothing in them yet, for this engine's boxes and kind of node. */
static HtMapTables empty_tables(const hull_t *hull) {
    HtMapTables tables;
    memset(&tables, 0, sizeof tables);
    tables.flags = BOX_FLAGS | (sizeof hull->clipnodes->children[0] == 4 ? HT_TABLES_WIDE_CHILDREN : 0);
    return tables;
}

static HtMapTables tables_of(const model_t *map) {
    HtMapTables tables = empty_tables(map->hulls);
    tables.planes = table(map->planes, map->numplanes, sizeof *map->planes);
    tables.nodes = table(map->hulls[0].clipnodes, map->numnodes, sizeof *map->clipnodes);
    tables.clip_nodes = table(map->clipnodes, map->numclipnodes, sizeof *map->clipnodes);
    tables.models = table(map->submodels, map->numsubmodels, sizeof *map->submodels);
    return tables;
}

static size_t aligned(size_t bytes) {
    return (bytes + HT_WORLD_ALIGN - 1) / HT_WORLD_ALIGN * HT_WORLD_ALIGN;
}

/* The bytes from `memory` to the next place where a world can start. */
static size_t padding(const void *memory) {
    return (HT_WORLD_ALIGN - (uintptr_t)memory % HT_WORLD_ALIGN) % HT_WORLD_ALIGN;
}

static size_t bytes_before_world(const model_t *map) {
    return aligned(sizeof(Map) + sizeof(Tree) * HULLS * (size_t)map->numsubmodels);
}

size_t HT_MapSize(const model_t *map) {
    HtMapTables tables = tables_of(map);
    size_t size;
    if (ht_hull_tables_size(&tables, 0, &size) != HT_STATUS_OK) return 0;
    return HT_WORLD_ALIGN - 1 + bytes_before_world(map) + size;
}

/* Compilers write trees in order of root, so this seldom moves any. */
static void insert_tree(Tree *trees, size_t *count, Tree tree) {
    size_t place = (*count)++;
    for (; place > 0 && trees[place - 1].root > tree.root; place--) trees[place] = trees[place - 1];
    trees[place] = tree;
}

/* Whether an added map lies in this memory. Nothing in it is read, since the engine may have written over it. */
static int holds_a_map(const void *memory, size_t size) {
    for (const Map *map = maps; map; map = map->next) {
        if ((uintptr_t)map - (uintptr_t)memory < size) return 1;
    }
    return 0;
}

HtStatus HT_AddMap(const model_t *source, void *memory, size_t size, size_t *used) {
    if (!source || !memory) return HT_STATUS_NULL_POINTER;
    if (holds_a_map(memory, size)) Sys_Error("hulltrace: HT_ForgetMaps was not called before a map's memory was reused");
    size_t world_start = padding(memory) + bytes_before_world(source);
    if (size < world_start) return HT_STATUS_MEMORY_TOO_SMALL;

    HtMapTables tables = tables_of(source);
    HtF32HullWorld *world;
    size_t world_size;
    HtStatus status =
        ht_f32_hull_open_tables(&tables, (char *)memory + world_start, size - world_start, 0, &world_size, &world);
    if (status != HT_STATUS_OK) return status;

    Map *map = (Map *)(void *)((char *)memory + padding(memory));
    map->source = source;
    map->world = world;
    map->trees[0] = (Tree *)(void *)(map + 1);
    map->trees[1] = map->trees[0] + source->numsubmodels;
    map->counts[0] = 0;
    map->counts[1] = 0;
    for (int model = 0; model < source->numsubmodels; model++) {
        for (int hull = 0; hull < HULLS; hull++) {
            Tree tree = {source->submodels[model].headnode[hull], (uint16_t)model, (uint16_t)hull};
            insert_tree(map->trees[hull > 0], &map->counts[hull > 0], tree);
        }
    }
    map->next = maps;
    maps = map;
    if (used) *used = world_start + world_size;
    return HT_STATUS_OK;
}

void HT_ForgetMaps(void) {
    maps = NULL;
}

/* The first of the trees with this root, or null. Most checks are of the world, whose trees come first. */
static const Tree *find_tree(const Tree *trees, size_t count, int root) {
    size_t low = 0;
    size_t high = count;
    for (; low < HULLS - 1 && low < count; low++) {
        if (trees[low].root == root) return &trees[low];
    }
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (trees[middle].root < root) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < count && trees[low].root == root ? &trees[low] : NULL;
}

/* The tree of an added map that starts at `root`, and its world. Null if the hull is no map's. */
static const Tree *find_hull(const hull_t *hull, int root, const HtF32HullWorld **world) {
    for (const Map *map = maps; map; map = map->next) {
        int is_clip_hull = hull->clipnodes == map->source->clipnodes;
        if (is_clip_hull || hull->clipnodes == map->source->hulls[0].clipnodes) {
            const Tree *tree = find_tree(map->trees[is_clip_hull], map->counts[is_clip_hull], root);
            if (!tree) Sys_Error("hulltrace: node %d is not the root of a hull", root);
            *world = map->world;
            return tree;
        }
    }
    if (root != 0 || hull->lastclipnode != SIDES - 1) Sys_Error("hulltrace: HT_AddMap was not called for a brush model");
    return NULL;
}

static int is_box(const hull_t *hull) {
    for (int side = 0; side < SIDES; side++) {
        if (hull->planes[side].type != side / 2) return 0;
    }
    return 1;
}

/* Walks a hull of six nodes that belongs to no map. */
static HtStatus walk_sides(uint32_t profile, const hull_t *hull, const HtF32HullQuery *query, HtF32HullTrace *walk) {
    const mplane_t *sides = hull->planes;
    if (maps && is_box(hull)) {
        float max[3] = {sides[0].dist, sides[2].dist, sides[4].dist};
        float min[3] = {sides[1].dist, sides[3].dist, sides[5].dist};
        return ht_f32_hull_walk_box(maps->world, profile, min, max, query->start, query->end, walk);
    }

    /* A hit box is turned, so it gets a level of its own, in which it is hull 0. */
    char memory[1280];
    dmodel_t model;
    memset(&model, 0, sizeof model);
    HtMapTables tables = empty_tables(hull);
    tables.planes = table(sides, SIDES, sizeof *sides);
    tables.nodes = table(hull->clipnodes, SIDES, sizeof *hull->clipnodes);
    tables.models = table(&model, 1, sizeof model);
    HtF32HullWorld *world;
    HtStatus status =
        ht_f32_hull_open_tables(&tables, memory + padding(memory), sizeof memory - padding(memory), 0, NULL, &world);
    return status == HT_STATUS_OK ? ht_f32_hull_walk(world, profile, 0, query, walk) : status;
}

/* A move that is refused counts as one that never leaves solid. */
static void refuse(HtStatus status, HtF32HullTrace *walk) {
    Con_Printf("hulltrace: %s\n", ht_status_text(status));
    walk->flags = HT_TRACE_START_SOLID | HT_TRACE_ALL_SOLID;
}

static void check(uint32_t profile, const hull_t *hull, int root, const vec_t *from, const vec_t *to,
                  HtF32HullTrace *walk) {
    walk->clip_node = HT_NO_INDEX;
    if (root < 0) {
        int is_ignored = root == HT_CONTENTS_TRANSLUCENT && profile == HT_PROFILE_GOLDSRC_ENTITY;
        walk->flags = root == HT_CONTENTS_EMPTY ? HT_TRACE_IN_OPEN : is_ignored ? 0 : HT_TRACE_IN_WATER;
        if (root == HT_CONTENTS_SOLID) walk->flags = HT_TRACE_START_SOLID | HT_TRACE_ALL_SOLID;
        return;
    }
    const HtF32HullWorld *world;
    const Tree *tree = find_hull(hull, root, &world);
    HtF32HullQuery query = {{from[0], from[1], from[2]}, {to[0], to[1], to[2]}, tree ? tree->hull : 0u, 0};
    HtStatus status =
        tree ? ht_f32_hull_walk(world, profile, tree->model, &query, walk) : walk_sides(profile, hull, &query, walk);
    if (status != HT_STATUS_OK) refuse(status, walk);
}

static int look_up(uint32_t profile, const hull_t *hull, int root, const vec_t *point) {
    if (root < 0) return root;
    const HtF32HullWorld *world;
    const Tree *tree = find_hull(hull, root, &world);
    HtF32HullTrace walk;
    if (tree) {
        int32_t contents;
        HtStatus status = ht_f32_hull_model_contents(world, profile, tree->model, tree->hull, point, &contents);
        if (status == HT_STATUS_OK) return contents;
        refuse(status, &walk);
    } else {
        check(profile, hull, root, point, point, &walk);
    }
    return walk.flags & HT_TRACE_START_SOLID ? HT_CONTENTS_SOLID : HT_CONTENTS_EMPTY;
}

/* Changes only those fields of the engine's trace that its own check would change. The server's traces and the
 * player's are structs of different types, with the same names. */
#define RECORD(walk, first_fraction, last_fraction, trace)                                             \
    do {                                                                                               \
        if (!((walk).flags & HT_TRACE_ALL_SOLID)) (trace)->allsolid = (qboolean)0;                     \
        if ((walk).flags & HT_TRACE_START_SOLID) (trace)->startsolid = (qboolean)1;                    \
        if ((walk).flags & HT_TRACE_IN_OPEN) (trace)->inopen = (qboolean)1;                            \
        if ((walk).flags & HT_TRACE_IN_WATER) (trace)->inwater = (qboolean)1;                          \
        if ((walk).clip_node == HT_NO_INDEX) break;                                                    \
        (trace)->fraction = (first_fraction) + ((last_fraction) - (first_fraction)) * (walk).fraction; \
        memcpy((trace)->endpos, (walk).end, sizeof(walk).end);                                         \
        memcpy((trace)->plane.normal, (walk).normal, sizeof(walk).normal);                             \
        (trace)->plane.dist = (walk).dist;                                                             \
    } while (0)

/* Returns whether the move hit nothing. `num` must be the hull's root, as it is in every call but a recursive one. */
qboolean SV_RecursiveHullCheck(hull_t *hull, int num, float p1f, float p2f, MovePoint p1, MovePoint p2, trace_t *trace) {
    HtF32HullTrace walk;
    check(SERVER_PROFILE, hull, num, p1, p2, &walk);
    RECORD(walk, p1f, p2f, trace);
    return (qboolean)(walk.clip_node == HT_NO_INDEX);
}

int SV_HullPointContents(hull_t *hull, int num, MovePoint p) {
    return look_up(SERVER_PROFILE, hull, num, p);
}

#ifdef PLAYER_PROFILE
/* Returns whether the move hit nothing. `num` must be the hull's root, as it is in every call but a recursive one. */
qboolean PM_RecursiveHullCheck(hull_t *hull, int num, float p1f, float p2f, MovePoint p1, MovePoint p2, pmtrace_t *trace) {
    HtF32HullTrace walk;
    check(PLAYER_PROFILE, hull, num, p1, p2, &walk);
    RECORD(walk, p1f, p2f, trace);
    return (qboolean)(walk.clip_node == HT_NO_INDEX);
}

int PM_HullPointContents(hull_t *hull, int num, PlayerPoint p) {
    return look_up(PLAYER_PROFILE, hull, num, p);
}
#endif
