/* Opens a tile level in ROM, and runs a player east from its spawn point for a second.
 * This file is both C and C++. */

#include "hulltrace.h"

enum { CHANGES = 8, PLATFORMS = 0 };

/* From level.S. */
extern const unsigned char level[];
extern const uint32_t level_size;

/* This program uses only the default profile. */
HT_LEAVE_OUT(ht_tile_profile_keen4);
HT_LEAVE_OUT(ht_tile_profile_full_box);

HT_WORLD_ALIGNED static unsigned char memory[HT_TILE_WORLD_SIZE(CHANGES, PLATFORMS)];

/* Returns 0 if the player got somewhere and is on the ground. */
int main(void) {
    HtTileWorld *world;
    HtTileBox spawn;
    HtTilePlayer player;
    if (ht_tile_open(level, level_size, memory, sizeof memory, CHANGES, PLATFORMS, &world) ||
        ht_tile_spawn_point(world, 0, &spawn) || ht_tile_player_init(&player, &spawn, 0, 0)) {
        return 1;
    }

    for (int frame = 0; frame < 60; frame++) {
        if (ht_tile_player_frame(world, NULL, NULL, &player, HT_TILE_BUTTON_RIGHT)) return 1;
    }

    HtTilePlayerState state;
    if (ht_tile_player_state(&player, &state)) return 1;
    return !(state.actor.bounds.left > spawn.left && state.flags & HT_TILE_PLAYER_ON_GROUND);
}
