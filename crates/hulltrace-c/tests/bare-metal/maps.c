/* Makes a level from the BSP file that level.S holds, in both backends, and traces through it. On a host it prints a
 * checksum of the answers. With EXPECTED defined it needs no C library, and fails unless the checksum is that. */

#include "hulltrace.h"

extern const unsigned char level[];
extern const uint32_t level_size;

enum { MOVES = 300, INDEX_BYTES = 60000 };

static const uint32_t PROFILES[5] = {HT_PROFILE_GOLDSRC, HT_PROFILE_QUAKEWORLD, HT_PROFILE_ROBUST, HT_PROFILE_NETQUAKE,
                                     HT_PROFILE_GOLDSRC_ENTITY};

static _Alignas(HT_WORLD_ALIGN) unsigned char memory[800000];
static uint32_t checksum, seed, hits;

static int32_t coordinate(void) {
    seed = seed * 1664525 + 1013904223;
    return (int32_t)(seed >> 20) - 2048;
}

static void mix(const void *answer, size_t size) {
    for (size_t at = 0; at < size; at++) checksum = (checksum ^ ((const unsigned char *)answer)[at]) * 16777619;
}

/* Moves from near the middle of the map to anywhere, under every profile. */
#define TRACE_THROUGH(prefix, Prefix, one)                                                                          \
    static int trace_through_##prefix(size_t size) {                                                                \
        static Prefix##HullQuery query;                                                                             \
        static Prefix##HullTrace trace;                                                                             \
        static HtHullRules rules;                                                                                   \
        Prefix##HullWorld *world;                                                                                   \
        if (prefix##_hull_open_bsp(level, level_size, memory, size, 0, NULL, &world) != HT_STATUS_OK) return 0;     \
        for (uint32_t move = 0; move < MOVES; move++) {                                                             \
            for (int axis = 0; axis < 3; axis++) {                                                                  \
                query.start[axis] = (Prefix##Scalar)(coordinate() / (axis == 2 ? 8 : 2)) * (one);                   \
                query.end[axis] = (Prefix##Scalar)coordinate() * (one);                                             \
            }                                                                                                       \
            query.hull = move % 3;                                                                                  \
            rules.profile = PROFILES[move % 5];                                                                     \
            if (prefix##_hull_trace(world, &rules, &query, &trace) != HT_STATUS_OK) return 0;                       \
            hits += trace.clip_node != HT_NO_INDEX;                                                                 \
            mix(&trace, sizeof trace);                                                                              \
        }                                                                                                           \
        return 1;                                                                                                   \
    }
TRACE_THROUGH(ht_f32, HtF32, 1.0f)
TRACE_THROUGH(ht_fixed, HtFixed, HT_FIXED_ONE)

static int trace_through_both(void) {
    size_t size;
    if (ht_hull_bsp_size(level, level_size, 0, &size) != HT_STATUS_OK || size + INDEX_BYTES > sizeof memory) return 0;
    return trace_through_ht_f32(size) && trace_through_ht_fixed(size + INDEX_BYTES) && hits > 0;
}

#ifdef EXPECTED
int main(void) {
    return !(trace_through_both() && checksum == EXPECTED);
}
#else
#include <stdio.h>

int main(void) {
    int has_answered = trace_through_both();
    printf("%#x\n", (unsigned)checksum);
    return !has_answered;
}
#endif
