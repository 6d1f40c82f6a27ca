/* A search for the dearest tile queries: random boxes and short moves all over a level, half of them around a one-way
 * platform and a solid one, with some tiles broken. Its variant is the number of a profile. */

#include "game.h"

enum { ROUNDS = 1500, CHANGES = 8, PLATFORMS = 2, MOVES = 4 };

HT_WORLD_ALIGNED static unsigned char memory[HT_TILE_WORLD_SIZE(CHANGES, PLATFORMS)];
static const HtTileRules rules = {.profile = VARIANT};
static HtTileWorld *world;
static HtTileInfo info;

/* A box of up to two tiles a side, and often a point, whose top left corner is within a tile of a place. */
static HtTileBox box_near(int32_t x, int32_t y) {
    uint32_t largest = below(4) == 0 ? 1 : (uint32_t)info.tile_size << below(2);
    int32_t left = x + within(info.tile_size), top = y + within(info.tile_size);
    return (HtTileBox){left, top, left + below(largest), top + below(largest)};
}

static void place_platform(uint32_t id, int32_t x, int32_t y) {
    HtTilePlatform platform = {
        .bounds = {x, y, x + 2 * info.tile_size, y + (info.tile_size >> 1)},
        .dx = within(HT_TILE_PIXEL),
        .dy = within(HT_TILE_PIXEL),
        .flags = id == 1 ? HT_TILE_PLATFORM_ONE_WAY : 0,
    };
    TRY(ht_tile_set_platform(world, id, &platform));
}

/* Up to 3 pixels along each axis. Returns whether the box starts in a wall or a solid platform. */
static int trace(const HtTileBox *box) {
    int32_t dx = within(3 * HT_TILE_PIXEL), dy = within(3 * HT_TILE_PIXEL);
    HtTileTrace found;
    start_timer();
    HtStatus status = ht_tile_trace(world, &rules, box, dx, dy, &found);
    uint32_t cycles = stop_timer();
    TRY(status);
    answer((uint32_t)found.end.left);
    answer((uint32_t)found.end.top);
    count("trace", cycles);
    return found.flags != 0;
}

/* Up to half a tile along each axis. */
static void step(HtTileActor *actor, const char *part) {
    static HtTileStep step;
    step.dx = within(info.tile_size >> 1);
    step.dy = within(info.tile_size >> 1);
    step.flags = (uint32_t)below(4);
    step.player = within(1);
    step.nudge = (uint32_t)(below(2) * info.tile_size >> 2);
    start_timer();
    HtStatus status = ht_tile_step(world, &rules, actor, &step);
    uint32_t cycles = stop_timer();
    TRY(status);
    answer((uint32_t)actor->bounds.left);
    answer((uint32_t)actor->bounds.top);
    count(part, cycles);
}

int main(void) {
    TRY(ht_tile_open(level, level_size, memory, sizeof memory, CHANGES, PLATFORMS, &world));
    TRY(ht_tile_info(world, &info));
    for (int32_t change = 0; change < CHANGES; change++) TRY(ht_tile_set(world, 3 + 5 * change, 17, 0));

    for (int round = 0; round < ROUNDS; round++) {
        int32_t x = below((uint32_t)info.bounds.right), y = below((uint32_t)info.bounds.bottom);
        place_platform(1, round & 1 ? x : 0, y);
        place_platform(2, round & 3 ? 0 : x + info.tile_size, y - info.tile_size);
        HtTileActor actor = {.bounds = box_near(x, y)};
        for (int move = 0; move < MOVES; move++) step(&actor, trace(&actor.bounds) ? "escape" : "step");
    }
    return 0;
}
