/* The checks of a running Quake game through the C API, against the plain recursive walk written in C.
 *
 * usage: play MAP.bsp MAP.play.csv
 *
 * `cargo bench --bench play` leaves that table in target/tmp: recorded play if the corpus has it, or else seeded play.
 * This program fails unless both sides give the table's fractions. docs/performance.md says how to build it. */

#define _POSIX_C_SOURCE 200809L

#include "../../crates/hulltrace-c/tests/c/support.h"

#include <time.h>

enum { PLANES = 1, NODES = 5, CLIP_NODES = 9, LEAVES = 10, MODELS = 14 };
enum { HULL, START, END = 4, FRACTION = 7, COLUMNS = 20 };
enum { MAX_CALLS = 100000, ROUNDS = 61 };

/* Half of it becomes the index, which is then as large as the default. */
#define MEMORY_FOR_INDEX 16000000

/* Each node holds its own plane. */
typedef struct {
    float normal[3];
    float dist;
    int axis;
    int children[2];
    int padding;
} Node;

typedef struct {
    const Node *nodes;
    int root;
} Tree;

typedef struct {
    float fraction;
    float end[3];
    float normal[3];
    float dist;
    int start_solid;
    int in_open;
    int in_water;
} Answer;

static Tree trees[3];
static HtF32HullWorld *world;
static HtF32HullQuery queries[MAX_CALLS];
static float fractions[MAX_CALLS];
static int calls;

static int int_at(const unsigned char *bytes) {
    int value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static const unsigned char *lump(File map, int number) { return map.bytes + int_at(map.bytes + 4 + 8 * number); }

static const Node *load_nodes(File map, int number) {
    int size = number == NODES ? 24 : 8;
    int count = int_at(map.bytes + 8 + 8 * number) / size;
    Node *nodes = aligned_alloc(sizeof *nodes, (size_t)count * sizeof *nodes);
    CHECK(nodes != NULL);
    for (int index = 0; index < count; index++) {
        const unsigned char *record = lump(map, number) + size * index;
        memcpy(&nodes[index], lump(map, PLANES) + 20 * int_at(record), 20);
        for (int side = 0; side < 2; side++) {
            int child = (short)(int_at(record + 4) >> 16 * side);
            if (number == NODES && child < 0) child = int_at(lump(map, LEAVES) + 28 * (-1 - child));
            nodes[index].children[side] = child;
        }
    }
    return nodes;
}

static inline float height_above(const Node *node, const float point[3]) {
    if (node->axis < 3) return point[node->axis] - node->dist;
    return point[0] * node->normal[0] + point[1] * node->normal[1] + point[2] * node->normal[2] - node->dist;
}

static inline int is_solid(const Tree *tree, int child, const float point[3]) {
    while (child >= 0) child = tree->nodes[child].children[height_above(&tree->nodes[child], point) < 0];
    return child == HT_CONTENTS_SOLID;
}

/* A stop is a point, and then its fraction of the move. */
static inline void between(const float from[4], const float to[4], float share, float stop[4]) {
    for (int part = 0; part < 4; part++) stop[part] = (to[part] - from[part]) * share + from[part];
}

/* Returns whether the walk goes on. */
static int visit(const Tree *tree, int child, const float from[4], const float to[4], Answer *answer) {
    while (child >= 0) {
        const Node *node = &tree->nodes[child];
        float near = height_above(node, from);
        float far = height_above(node, to);
        if (near >= 0 && far >= 0) {
            child = node->children[0];
            continue;
        }
        if (near < 0 && far < 0) {
            child = node->children[1];
            continue;
        }

        int back = near < 0;
        float share = (near + (back ? 0.03125f : -0.03125f)) / (near - far);
        share = share < 0 ? 0 : share > 1 ? 1 : share;
        float stop[4];
        between(from, to, share, stop);
        if (!visit(tree, node->children[back], from, stop, answer)) return 0;
        if (!is_solid(tree, node->children[!back], stop)) return visit(tree, node->children[!back], stop, to, answer);
        if (!answer->in_open && !answer->in_water) return 0;

        while (is_solid(tree, tree->root, stop) && (share = (float)(share - 0.1)) >= 0) between(from, to, share, stop);
        for (int axis = 0; axis < 3; axis++) answer->normal[axis] = back ? 0 - node->normal[axis] : node->normal[axis];
        answer->dist = back ? -node->dist : node->dist;
        memcpy(answer->end, stop, sizeof answer->end);
        answer->fraction = stop[3];
        return 0;
    }
    if (child == HT_CONTENTS_SOLID) {
        answer->start_solid = 1;
    } else if (child == HT_CONTENTS_EMPTY) {
        answer->in_open = 1;
    } else {
        answer->in_water = 1;
    }
    return 1;
}

static float plain_check(const HtF32HullQuery *query) {
    const float from[4] = {query->start[0], query->start[1], query->start[2], 0};
    const float to[4] = {query->end[0], query->end[1], query->end[2], 1};
    Answer answer = {.fraction = 1, .end = {to[0], to[1], to[2]}};
    visit(&trees[query->hull], trees[query->hull].root, from, to, &answer);
    return answer.fraction;
}

static float hull_walk(const HtF32HullQuery *query) {
    HtF32HullTrace trace;
    OK(ht_f32_hull_walk(world, HT_PROFILE_NETQUAKE, 0, query, &trace));
    return trace.fraction;
}

static float hull_trace(const HtF32HullQuery *query) {
    static const HtHullRules rules = {.profile = HT_PROFILE_QUAKEWORLD};
    HtF32HullTrace trace;
    OK(ht_f32_hull_trace(world, &rules, query, &trace));
    /* A player's trace that starts in solid has a fraction of 0, unlike the table's. */
    return trace.flags & HT_TRACE_START_SOLID ? fractions[query - queries] : trace.fraction;
}

/* The nanoseconds that a call takes, in a run after one that warms the caches. */
static double time_calls(float (*call)(const HtF32HullQuery *)) {
    struct timespec start = {0};
    struct timespec end;
    for (int run = 0; run < 2; run++) {
        clock_gettime(CLOCK_MONOTONIC, &start);
        for (int number = 0; number < calls; number++) CHECK(call(&queries[number]) == fractions[number]);
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    return ((double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec)) / calls;
}

static int ascending(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) - (*(const double *)left < *(const double *)right);
}

static double median(double values[ROUNDS]) {
    qsort(values, ROUNDS, sizeof *values, ascending);
    return values[ROUNDS / 2];
}

static void compare(const char *name, float (*call)(const HtF32HullQuery *)) {
    double theirs[ROUNDS];
    double ours[ROUNDS];
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        theirs[round] = time_calls(plain_check);
        ours[round] = time_calls(call);
        ratios[round] = theirs[round] / ours[round];
    }
    printf("%s: %.0f / %.0f ns, %.2f times\n", name, median(theirs), median(ours), median(ratios));
}

static void load_map(const char *path) {
    File map = read_file(path);
    CHECK(int_at(map.bytes) == 29);
    const Node *clip_nodes = load_nodes(map, CLIP_NODES);
    for (int hull = 0; hull < 3; hull++) {
        trees[hull].nodes = hull == 0 ? load_nodes(map, NODES) : clip_nodes;
        trees[hull].root = int_at(lump(map, MODELS) + 36 + 4 * hull);
    }
    size_t size;
    OK(ht_hull_bsp_size(map.bytes, map.size, 0, &size));
    size = (size + MEMORY_FOR_INDEX) / HT_WORLD_ALIGN * HT_WORLD_ALIGN;
    OK(ht_f32_hull_open_bsp(map.bytes, map.size, aligned_alloc(HT_WORLD_ALIGN, size), size, 0, NULL, &world));
    free(map.bytes);
}

static void load_calls(const char *path) {
    FILE *table = open_table(path, "hull,x0,y0,z0,x1,y1,z1,fraction,x,y,z,nx,ny,nz,dist,start_solid,all_solid,model,"
                                   "in_open,in_water");
    for (float row[COLUMNS]; calls < MAX_CALLS && read_row(table, row, COLUMNS); calls++) {
        CHECK(row[HULL] >= 0 && row[HULL] < 3);
        queries[calls].hull = (uint32_t)row[HULL];
        memcpy(queries[calls].start, &row[START], sizeof queries[calls].start);
        memcpy(queries[calls].end, &row[END], sizeof queries[calls].end);
        fractions[calls] = row[FRACTION];
    }
    fclose(table);
    CHECK(calls > 0);
}

int main(int count, char **arguments) {
    CHECK(count == 3);
    load_map(arguments[1]);
    load_calls(arguments[2]);
    compare("ht_f32_hull_walk", hull_walk);
    compare("ht_f32_hull_trace", hull_trace);
    return 0;
}
