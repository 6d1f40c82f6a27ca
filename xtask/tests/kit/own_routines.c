/* A program with a memcpy and divisions of its own, beside a library that has both inside it. It returns 0 if each
 * side has kept to its own, and only the profile that it leaves out is refused.
 * This file is both C and C++. */

#include "hulltrace.h"

enum { SLOTS = 8 };

extern const unsigned char level[];
extern const uint32_t level_size;

HT_LEAVE_OUT(ht_fixed_hull_profile_netquake);

HT_WORLD_ALIGNED static unsigned char memory[HT_HULL_WORLD_SIZE(SLOTS)];
static HtFixedHullQuery query;
static HtHullRules rules;
static volatile int copies;

#ifdef __cplusplus
extern "C"
#endif
void *memcpy(void *to, const void *from, size_t size) {
    copies = copies + 1;
    for (size_t at = 0; at < size; at++) ((volatile char *)to)[at] = ((const char *)from)[at];
    return to;
}

static int divides(void) {
    static volatile int seventeen = 17, five = 5;
    static volatile unsigned many = 4000000003u, seven = 7;
    int is_right = seventeen % five == 2 && -seventeen / five == -3 && many % seven == 6;
/* Debian has no routines for the R3000. */
#ifndef __mips__
    static volatile long long large = 100000000000000017;
    is_right = is_right && large % five == 2;
#endif
    return is_right;
}

int main(void) {
    HtFixedHullWorld *world;
    HtFixedSpawnPoint spawn;
    HtFixedHullTrace trace;
    if (!divides() || ht_fixed_hull_open(level, level_size, memory, sizeof memory, SLOTS, 0, &world) ||
        ht_fixed_hull_spawn_point(world, 0, &spawn)) {
        return 1;
    }
    for (int axis = 0; axis < 3; axis++) query.start[axis] = query.end[axis] = spawn.origin[axis];
    query.start[2] += 20 * HT_FIXED_ONE;
    query.end[2] -= 100 * HT_FIXED_ONE;
    query.hull = HT_HULL_STANDING;
    rules.profile = HT_PROFILE_NETQUAKE;
    if (ht_fixed_hull_trace(world, &rules, &query, &trace) != HT_STATUS_BAD_PROFILE) return 1;
    rules.profile = HT_PROFILE_ROBUST;
    if (ht_fixed_hull_trace(world, &rules, &query, &trace)) return 1;
    if (ht_fixed_hull_trace(world, NULL, &query, &trace) || copies != 0) return 1;

    /* Half a player, and 1/32 unit, above the floor. */
    HtFixedScalar height;
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    copy(&height, &trace.end[2], sizeof height);
    return !(copies == 1 && height / (HT_FIXED_ONE / 256) == 36 * 256 + 8);
}
