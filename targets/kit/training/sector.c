/* Training in a Doom level: a player and monsters who run about and work its doors, and shots. */

#include "training.h"

enum { SLOTS = 16, STATE_WORDS = 256, MOVERS = 4, TICS = 120, SHOTS = 200, HOLD = 16, MOVER_WORKLOADS = 4 };

HT_WORLD_ALIGNED static unsigned char memory[HT_SECTOR_WORLD_SIZE(SLOTS, STATE_WORDS)];
static HtFixedSectorWorld *world;
static HtFixedSectorMover movers[MOVERS];
static HtFixedSectorCommand commands[MOVERS];

/* The first is the player. */
static int add_mover(uint32_t index) {
    static HtFixedSectorThing thing = {.radius = 16 * HT_FIXED_ONE, .height = 56 * HT_FIXED_ONE};
    HtFixedSectorMover *mover = &movers[index];
    HtFixedSpawnPoint spawn;
    TRY(ht_fixed_sector_spawn_point(world, index, &spawn));
    for (int axis = 0; axis < 3; axis++) thing.origin[axis] = spawn.origin[axis];
    mover->radius = thing.radius;
    mover->height = thing.height;
    mover->mover_class = index == 0 ? HT_CLASS_PLAYER : HT_CLASS_MONSTER;
    commands[index].forward = (index == 0 ? 50 : 25) * HT_FIXED_ONE;
    return ht_fixed_sector_thing_add(world, &thing, &mover->thing);
}

static int play(void) {
    static HtFixedSectorReport report;
    start_of_workload();
    for (int tic = 0; tic < TICS; tic++) {
        TRY(ht_fixed_sector_tic(world, NULL, NULL));
        for (int index = 0; index < MOVERS; index++) {
            if (tic % HOLD == 0) commands[index].yaw += within(60) * HT_FIXED_ONE;
            commands[index].buttons = index == 0 && tic % HOLD == 0 ? HT_SECTOR_USE : 0;
            TRY(ht_fixed_sector_move(world, NULL, &movers[index], &commands[index], NULL, NULL, &report));
        }
    }
    end_of_workload();
    return 0;
}

/* Moves of a box or a point, of up to `reach` units across, from where the movers are. */
static int shoot(HtFixedScalar radius, int32_t reach) {
    static HtFixedSectorQuery query;
    static HtFixedSectorTrace trace;
    static HtSectorRules rules = {.mover_class = HT_CLASS_MISSILE};
    start_of_workload();
    for (int shot = 0; shot < SHOTS; shot++) {
        const HtFixedSectorMover *mover = &movers[shot % MOVERS];
        rules.ignore = mover->thing;
        query.radius = radius;
        query.height = radius;
        for (int axis = 0; axis < 3; axis++) {
            query.start[axis] = mover->origin[axis] + (axis == 2 ? 32 * HT_FIXED_ONE : 0);
            query.end[axis] = query.start[axis] + within(axis == 2 ? 16 : reach) * HT_FIXED_ONE;
        }
        TRY(ht_fixed_sector_trace(world, &rules, &query, &trace));
    }
    end_of_workload();
    return 0;
}

int main(void) {
    TRY(ht_fixed_sector_open(level, level_size, memory, sizeof memory, SLOTS, 0, &world));
    for (uint32_t index = 0; index < MOVERS; index++) TRY(add_mover(index));
    for (int workload = 0; workload < MOVER_WORKLOADS; workload++) TRY(play());
    return shoot(8 * HT_FIXED_ONE, 32) || shoot(0, 1000);
}
