/* Training in a hull level: its checksum, a player who runs about, and queries from where it is. */

#include "training.h"

enum { SLOTS = 16, FRAMES = 200, QUERIES = 200, HOLD = 16, PLAYER_WORKLOADS = 12, CACHED_WORKLOADS = 7 };

HT_WORLD_ALIGNED static unsigned char memory[HT_HULL_WORLD_SIZE(SLOTS)];
static HtFixedHullWorld *world;
static HtFixedMovement movement;
static HtFixedPlayer player;
static HtFixedPlayerState state;
static HtFixedNeighbourhood neighbourhood;

/* `cache` may be null. */
static int run(const HtHullRules *rules, HtFixedNeighbourhood *cache, int frames) {
    static HtFixedCommand command = {.msec = 17, .forward = 400 * HT_FIXED_ONE};
    static HtFixedScalar turn;
    static HtFixedReport report;
    for (int frame = 0; frame < frames; frame++) {
        if (frame % HOLD == 0) {
            turn = within(4) * HT_FIXED_ONE;
            command.side = within(1) * 200 * HT_FIXED_ONE;
            command.buttons = below(5) == 0 ? HT_BUTTON_JUMP : below(10) == 0 ? HT_BUTTON_DUCK : 0;
        }
        command.yaw += turn;
        TRY(cache ? ht_fixed_hull_player_frame_cached(world, rules, &movement, &player, cache, &command, &report)
                  : ht_fixed_hull_player_frame(world, rules, &movement, &player, &command, &report));
    }
    return ht_fixed_player_state(&player, &state);
}

/* Moves of up to `reach` units on each axis, and with the short ones, points. */
static int ask(uint32_t hull, int32_t reach) {
    static HtFixedHullQuery query;
    static HtFixedHullTrace trace;
    for (int count = 0; count < QUERIES; count++) {
        TRY(run(NULL, NULL, 2));
        query.hull = hull;
        for (int axis = 0; axis < 3; axis++) {
            query.start[axis] = state.origin[axis];
            query.end[axis] = state.origin[axis] + within(reach) * HT_FIXED_ONE;
        }
        start_of_workload();
        TRY(ht_fixed_hull_trace(world, NULL, &query, &trace));
        int32_t contents;
        TRY(hull != HT_HULL_POINT && ht_fixed_hull_contents(world, NULL, query.end, &contents));
        TIMER_2_CONTROL = 0;
    }
    end_of_workload();
    return 0;
}

int main(void) {
    static const HtHullRules robust = {.profile = HT_PROFILE_ROBUST};
    HtFixedSpawnPoint spawn;
    TRY(ht_fixed_hull_open(level, level_size, memory, sizeof memory, SLOTS, 0, &world));
    TRY(ht_fixed_hull_spawn_point(world, 0, &spawn));
    TRY(ht_fixed_movement_init(&movement, NULL, NULL));
    TRY(ht_fixed_player_init(&player, spawn.origin));
    TRY(ht_fixed_neighbourhood_init(&neighbourhood));

    /* This is nearly all checksum, whose loop is small. The other checks of a level would crowd out a frame's code. */
    HtObjects objects;
    start_of_workload();
    TRY(ht_fixed_objects_open(level, level_size, &objects));
    end_of_workload();

    for (int workload = 0; workload < PLAYER_WORKLOADS + CACHED_WORKLOADS; workload++) {
        start_of_workload();
        TRY(run(NULL, workload < PLAYER_WORKLOADS ? NULL : &neighbourhood, FRAMES));
        end_of_workload();
    }
    TRY(ask(HT_HULL_STANDING, 8));
    TRY(ask(HT_HULL_POINT, 1000));
    start_of_workload();
    TRY(run(&robust, NULL, FRAMES));
    end_of_workload();
    return 0;
}
