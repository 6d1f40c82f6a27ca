/* Opens a level and places its entities or things, first with its checks and then trusted. VARIANT is the kind of level:
 * 0 for hulls, 1 for sectors and 2 for tiles. */

#include "game.h"

enum { SLOTS = 96, STATE_WORDS = 1024 };

#if VARIANT == 0

IN_EWRAM HT_WORLD_ALIGNED static unsigned char memory[HT_HULL_WORLD_SIZE(SLOTS)];
static HtFixedHullWorld *world;

static HtStatus open_level(uint32_t flags) {
    return ht_fixed_hull_open(level, level_size, memory, sizeof memory, SLOTS, flags, &world);
}

static void ask(void) {
    HtFixedSpawnPoint spawn;
    HtFixedHullTrace trace;
    TRY(ht_fixed_hull_spawn_point(world, 0, &spawn));
    HtFixedHullQuery drop = {.hull = HT_HULL_POINT};
    for (int axis = 0; axis < 3; axis++) drop.start[axis] = drop.end[axis] = spawn.origin[axis];
    drop.end[2] -= 500 * HT_FIXED_ONE;
    TRY(ht_fixed_hull_trace(world, NULL, &drop, &trace));
    answer((uint32_t)trace.fraction);
}

#elif VARIANT == 1

IN_EWRAM HT_WORLD_ALIGNED static unsigned char memory[HT_SECTOR_WORLD_SIZE(SLOTS, STATE_WORDS)];
static HtFixedSectorWorld *world;

static HtStatus open_level(uint32_t flags) {
    return ht_fixed_sector_open(level, level_size, memory, sizeof memory, SLOTS, flags, &world);
}

static void ask(void) {
    HtFixedSpawnPoint spawn;
    TRY(ht_fixed_sector_spawn_point(world, 0, &spawn));
    answer((uint32_t)spawn.origin[0]);
}

#else

IN_EWRAM HT_WORLD_ALIGNED static unsigned char memory[HT_TILE_WORLD_SIZE(8, 1)];
static HtTileWorld *world;

static HtStatus open_level(uint32_t flags) {
    return (flags ? ht_tile_open_trusted : ht_tile_open)(level, level_size, memory, sizeof memory, 8, 1, &world);
}

static void ask(void) {
    HtTileInfo info;
    TRY(ht_tile_info(world, &info));
    answer((uint32_t)info.bounds.right);
}

#endif

static void time_opening(const char *part, uint32_t flags) {
    start_timer();
    HtStatus status = open_level(flags);
    uint32_t cycles = stop_timer();
    TRY(status);
    ask();
    count(part, cycles);
}

int main(void) {
    time_opening("checked", 0);
    time_opening("trusted", HT_OPEN_TRUSTED);
    return 0;
}
