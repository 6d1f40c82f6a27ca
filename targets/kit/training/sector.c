/* Training in a Doom level: a player and monsters who run about and work its lift, and shots. Most Doom levels have no
 * slopes and no polyobjects, so the movers keep being put back among the yard's walls, stairs and things. */

#include "training.h"

enum { SLOTS = 96, STATE_WORDS = 256, BARRELS = 64, MOVERS = 4, TICS = 160, SHOTS = 200, HOLD = 8, LEASH = 32 };
enum { MOVER_WORKLOADS = 8, IDLE_TICS = 20, MACHINERY_TICS = 280, LIFT_LINE = 3, DOOR_LINE = 7, PLACES = 8 };

#define UNITS(count) ((count) * HT_FIXED_ONE)

/* x, y, z, and the yaw of what is near: the lift, the stairs from below and from their side, the pillar, walls and a
 * corner. */
static const int16_t places[PLACES][4] = {{512, 995, 0, 90}, {100, 770, 0, 0},  {230, 675, 0, 90}, {985, 560, 0, 180},
                                          {1250, 300, 0, 0}, {20, 400, 0, 150}, {600, 20, 0, 300}, {30, 30, 0, 225}};

/* In EWRAM, past the words in which the start-up code reports. */
static void *const memory = (void *)0x02010000;
static HtFixedSectorWorld *world;
static HtFixedSectorThing thing = {.radius = UNITS(16), .height = UNITS(56)};
/* The first is the player. */
static HtFixedSectorMover movers[MOVERS];
static HtFixedSectorCommand commands[MOVERS];

static int add_mover(uint32_t index) {
    HtFixedSectorMover *mover = &movers[index];
    mover->radius = thing.radius;
    mover->height = thing.height;
    mover->mover_class = index == 0 ? HT_CLASS_PLAYER : HT_CLASS_MONSTER;
    commands[index].forward = index == 0 ? UNITS(50) : UNITS(25);
    return ht_fixed_sector_thing_add(world, &thing, &mover->thing);
}

/* Two stand where the movers meet them. The rest are on the balcony, so that the lift has many things to pass over. */
static int add_barrel(int32_t index) {
    uint32_t id;
    thing.origin[0] = index < 2 ? UNITS(80 + index * 1170) : UNITS(280 + index * 7);
    thing.origin[1] = index < 2 ? UNITS(30 + index * 310) : UNITS(1385);
    thing.origin[2] = index < 2 ? 0 : UNITS(128);
    return ht_fixed_sector_thing_add(world, &thing, &id);
}

static int put_back(int index) {
    const int16_t *place = places[below(PLACES)];
    for (int axis = 0; axis < 3; axis++) thing.origin[axis] = UNITS(place[axis]);
    commands[index].yaw = UNITS(place[3]);
    return ht_fixed_sector_thing_set(world, movers[index].thing, &thing);
}

static int run_tics(int count) {
    start_of_workload();
    for (int tic = 0; tic < count; tic++) TRY(ht_fixed_sector_tic(world, NULL, NULL));
    end_of_workload();
    return 0;
}

/* The door and the lift go through their whole courses, with nobody near. */
static int work_machinery(void) {
    static HtFixedSectorActivation activation;
    static HtSectorEvent event = {.trigger = HT_TRIGGER_USE, .mover_class = HT_CLASS_PLAYER};
    event.line = LIFT_LINE;
    TRY(ht_fixed_sector_activate(world, &event, &activation));
    event.line = DOOR_LINE;
    TRY(ht_fixed_sector_activate(world, &event, &activation));
    return run_tics(MACHINERY_TICS);
}

static int play(void) {
    static HtFixedSectorReport report;
    static HtFixedSectorSettings settings;
    TRY(ht_fixed_sector_settings_default(&settings));
    start_of_workload();
    for (int tic = 0; tic < TICS; tic++) {
        TRY(ht_fixed_sector_tic(world, NULL, NULL));
        for (int index = 0; index < MOVERS; index++) {
            if (tic % LEASH == 0) TRY(put_back(index));
            if (tic % HOLD == 0) commands[index].yaw += UNITS(within(45));
            commands[index].buttons = index == 0 && tic % LEASH == 0 ? HT_SECTOR_USE : 0;
            const HtFixedSectorSettings *own = index < MOVERS / 2 ? &settings : NULL;
            TRY(ht_fixed_sector_move(world, own, &movers[index], &commands[index], NULL, NULL, &report));
        }
    }
    end_of_workload();
    return 0;
}

/* Moves of a box or a point, of up to `reach` units across, from where the movers start. */
static int shoot(HtFixedScalar radius, int32_t reach) {
    static HtFixedSectorQuery query;
    static HtFixedSectorTrace trace;
    static HtSectorRules rules = {.mover_class = HT_CLASS_MISSILE};
    start_of_workload();
    for (int shot = 0; shot < SHOTS; shot++) {
        query.radius = radius;
        query.height = radius;
        for (int axis = 0; axis < 3; axis++) {
            query.start[axis] = UNITS(places[shot % PLACES][axis] + (axis == 2 ? 32 : 0));
            query.end[axis] = query.start[axis] + UNITS(within(axis == 2 ? 16 : reach));
        }
        TRY(ht_fixed_sector_trace(world, &rules, &query, &trace));
    }
    end_of_workload();
    return 0;
}

int main(void) {
    TRY(ht_fixed_sector_open(level, level_size, memory, HT_SECTOR_WORLD_SIZE(SLOTS, STATE_WORDS), SLOTS, 0, &world));
    for (uint32_t index = 0; index < MOVERS; index++) TRY(add_mover(index));
    for (int32_t index = 0; index < BARRELS; index++) TRY(add_barrel(index));
    TRY(run_tics(IDLE_TICS));
    TRY(work_machinery());
    for (int workload = 0; workload < MOVER_WORKLOADS; workload++) TRY(play());
    return shoot(UNITS(8), 32) || shoot(0, 600);
}
