/* Opens a GoldSrc or Quake level in ROM, and runs a player from its spawn point for a second.
 * This file is both C and C++. */

#include "hulltrace.h"

enum { SLOTS = 8 };

/* From level.S. */
extern const unsigned char level[];
extern const uint32_t level_size;

/* This program uses only the default profile. */
HT_LEAVE_OUT(ht_fixed_hull_profile_robust);
HT_LEAVE_OUT(ht_fixed_hull_profile_netquake);
HT_LEAVE_OUT(ht_fixed_hull_profile_goldsrc_entity);

HT_WORLD_ALIGNED static unsigned char memory[HT_HULL_WORLD_SIZE(SLOTS)];
static HtFixedMovement movement;
static HtFixedPlayer player;
static HtFixedCommand command;

/* Returns 0 if the player got somewhere and is on the ground. */
int main(void) {
    HtFixedHullWorld *world;
    HtFixedSpawnPoint spawn;
    if (ht_fixed_hull_open(level, level_size, memory, sizeof memory, SLOTS, 0, &world) ||
        ht_fixed_hull_spawn_point(world, 0, &spawn) || ht_fixed_movement_init(&movement, NULL, NULL) ||
        ht_fixed_player_init(&player, spawn.origin)) {
        return 1;
    }

    command.msec = 20;
    command.yaw = spawn.yaw;
    command.forward = 250 * HT_FIXED_ONE;
    for (int frame = 0; frame < 50; frame++) {
        if (ht_fixed_hull_player_frame(world, NULL, &movement, &player, &command, NULL)) return 1;
    }

    HtFixedPlayerState state;
    if (ht_fixed_player_state(&player, &state)) return 1;
    int has_moved = state.origin[0] != spawn.origin[0] || state.origin[1] != spawn.origin[1];
    return !(has_moved && state.flags & HT_PLAYER_ON_GROUND);
}
