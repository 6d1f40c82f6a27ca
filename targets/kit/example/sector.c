/* Opens a Doom level in ROM, and runs a player from its spawn point for a second.
 * This file is both C and C++. */

#include "hulltrace.h"

/* `hulltrace bake` prints what a level needs. */
enum { SLOTS = 4, STATE_WORDS = 256 };

enum { TICS_A_SECOND = 35, RUN = 50 };

/* From level.S. */
extern const unsigned char level[];
extern const uint32_t level_size;

HT_WORLD_ALIGNED static unsigned char memory[HT_SECTOR_WORLD_SIZE(SLOTS, STATE_WORDS)];
static HtFixedSectorMover player;
static HtFixedSectorCommand command;

/* Returns 0 if the player got somewhere and is on the ground. */
int main(void) {
    HtFixedSectorWorld *world;
    HtFixedSpawnPoint spawn;
    if (ht_fixed_sector_open(level, level_size, memory, sizeof memory, SLOTS, 0, &world) ||
        ht_fixed_sector_spawn_point(world, 0, &spawn)) {
        return 1;
    }
    for (int axis = 0; axis < 3; axis++) player.origin[axis] = spawn.origin[axis];
    player.radius = 16 * HT_FIXED_ONE;
    player.height = 56 * HT_FIXED_ONE;
    player.mover_class = HT_CLASS_PLAYER;

    command.yaw = spawn.yaw;
    command.forward = RUN * HT_FIXED_ONE;
    for (int tic = 0; tic < TICS_A_SECOND; tic++) {
        if (ht_fixed_sector_tic(world, NULL, NULL) ||
            ht_fixed_sector_move(world, NULL, &player, &command, NULL, NULL, NULL)) {
            return 1;
        }
    }

    int has_moved = player.origin[0] != spawn.origin[0] || player.origin[1] != spawn.origin[1];
    return !(has_moved && player.state & HT_SECTOR_ON_GROUND);
}
