/* A player who runs and turns in a hull level at 60 frames a second, and now and then strafes, jumps or ducks. */

#include "game.h"

/* The variant in which the player keeps a cache. */
#define WITH_NEIGHBOURHOOD 1

enum { SLOTS = 96, FRAMES = 1000, HOLD = 20 };

HT_LEAVE_OUT(ht_fixed_hull_profile_robust);
HT_LEAVE_OUT(ht_fixed_hull_profile_netquake);
HT_LEAVE_OUT(ht_fixed_hull_profile_goldsrc_entity);

IN_EWRAM HT_WORLD_ALIGNED static unsigned char memory[HT_HULL_WORLD_SIZE(SLOTS)];
static HtFixedMovement movement;
static HtFixedPlayer player;
static HtFixedCommand command = {.msec = 17, .forward = 400 * HT_FIXED_ONE};
static HtFixedReport report;

/* Chooses the keys of the next frames, and returns the degrees to turn in each. */
static HtFixedScalar choose_keys(void) {
    command.side = within(1) * 400 * HT_FIXED_ONE;
    command.buttons = below(5) == 0 ? HT_BUTTON_JUMP : 0;
    command.buttons |= below(10) == 0 ? HT_BUTTON_DUCK : 0;
    return within(4) * HT_FIXED_ONE;
}

int main(void) {
    HtFixedHullWorld *world;
    HtFixedSpawnPoint spawn;
    TRY(ht_fixed_hull_open(level, level_size, memory, sizeof memory, SLOTS, HT_OPEN_TRUSTED, &world));
    TRY(ht_fixed_hull_spawn_point(world, 0, &spawn));
    TRY(ht_fixed_movement_init(&movement, NULL, NULL));
    spawn.origin[2] += HT_FIXED_ONE;
    TRY(ht_fixed_player_init(&player, spawn.origin));
    command.yaw = spawn.yaw;
#if VARIANT == WITH_NEIGHBOURHOOD
    static HtFixedNeighbourhood neighbourhood;
    TRY(ht_fixed_neighbourhood_init(&neighbourhood));
#endif

    HtFixedScalar turn = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % HOLD == 0) turn = choose_keys();
        command.yaw += turn;

        start_timer();
#if VARIANT == WITH_NEIGHBOURHOOD
        HtStatus status =
            ht_fixed_hull_player_frame_cached(world, NULL, &movement, &player, &neighbourhood, &command, &report);
#else
        HtStatus status = ht_fixed_hull_player_frame(world, NULL, &movement, &player, &command, &report);
#endif
        uint32_t cycles = stop_timer();
        TRY(status);

        HtFixedPlayerState state;
        TRY(ht_fixed_player_state(&player, &state));
        for (int axis = 0; axis < 3; axis++) answer((uint32_t)state.origin[axis]);
        answer(report.ground != HT_BODY_NONE);
        answer(report.touch_count != 0);
        count("frame", cycles);
    }
    return 0;
}
