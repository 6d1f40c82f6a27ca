/* A player and ten monsters who run about a Doom level while its doors and lifts work. Then one mover is dropped at
 * hundreds of places all over the level, to find the dearest tics. Variant 1 only searches, and harder: with monsters of
 * every size, at higher speeds, and with a shot from each place. */

#include "game.h"

enum { SLOTS = 1024, STATE_WORDS = 8192, MONSTERS = 10, MOVERS = 1 + MONSTERS };
enum { IDLE_TICS = 10, DOOR_TICS = 20, TICS = 300, HOLD = 15, DOOR_EVERY = 60, DROPS = 400, TICS_OF_A_DROP = 3 };
enum { SEARCH_DROPS = 1200, SEARCH_SPEED = 30, LARGE_RADIUS = 40 };

#define UNITS(count) ((count) * HT_FIXED_ONE)

IN_EWRAM HT_WORLD_ALIGNED static unsigned char memory[HT_SECTOR_WORLD_SIZE(SLOTS, STATE_WORDS)];
static HtFixedSectorWorld *world;
static uint32_t thing_count;
/* The first is the player. */
static HtFixedSectorMover movers[MOVERS];
static HtFixedSectorCommand commands[MOVERS];

static HtFixedSectorThing thing_of(uint32_t id) {
    HtFixedSectorThing thing;
    TRY(ht_fixed_sector_thing_get(world, id, &thing));
    return thing;
}

static uint32_t add_at_spawn_point(uint32_t index) {
    HtFixedSpawnPoint spawn;
    HtFixedSectorThing thing = {.radius = UNITS(16), .height = UNITS(56)};
    uint32_t id;
    if (ht_fixed_sector_spawn_point(world, index, &spawn)) TRY(ht_fixed_sector_spawn_point(world, 0, &spawn));
    for (int axis = 0; axis < 3; axis++) thing.origin[axis] = spawn.origin[axis];
    TRY(ht_fixed_sector_thing_add(world, &thing, &id));
    return id;
}

/* The first thing of a monster's size in one tenth of the map's things, or else a new one. */
static uint32_t find_monster(uint32_t index) {
    for (uint32_t id = index * thing_count / MONSTERS + 1; id <= (index + 1) * thing_count / MONSTERS; id++) {
        if (thing_of(id).radius >= UNITS(20)) return id;
    }
    return add_at_spawn_point(1 + index % 4);
}

static void add_movers(void) {
    for (uint32_t index = 0; index < MOVERS; index++) {
        HtFixedSectorMover *mover = &movers[index];
        mover->thing = index == 0 ? add_at_spawn_point(0) : find_monster(index - 1);
        mover->radius = thing_of(mover->thing).radius;
        mover->height = thing_of(mover->thing).height;
        mover->mover_class = index == 0 ? HT_CLASS_PLAYER : HT_CLASS_MONSTER;
        commands[index].forward = index == 0 ? UNITS(50) : UNITS(25);
    }
}

/* Uses one line after another, until one starts something. Returns the line after that. */
static uint32_t start_a_door(uint32_t line) {
    HtSectorEvent event = {.line = line, .trigger = HT_TRIGGER_USE, .mover_class = HT_CLASS_PLAYER};
    HtFixedSectorActivation activation = {0};
    while (activation.flags != HT_SECTOR_STARTED) {
        if (ht_fixed_sector_activate(world, &event, &activation)) return 0;
        event.line++;
    }
    return event.line;
}

static uint32_t run_machinery(const char *part) {
    start_timer();
    HtStatus status = ht_fixed_sector_tic(world, NULL, NULL);
    uint32_t cycles = stop_timer();
    TRY(status);
    count(part, cycles);
    return cycles;
}

static uint32_t move(uint32_t index, const char *part) {
    HtFixedSectorReport report;
    HtFixedSectorMover *mover = &movers[index];
    const HtFixedSectorCommand *command = &commands[index];
    start_timer();
    HtStatus status = ht_fixed_sector_move(world, NULL, mover, command, NULL, NULL, &report);
    uint32_t cycles = stop_timer();
    TRY(status);
    for (int axis = 0; axis < 3; axis++) answer((uint32_t)mover->origin[axis]);
    answer(report.ground.kind != 0);
    count(part, cycles);
    return cycles;
}

/* The player fires a bullet of about 1,000 units. */
static uint32_t shoot(void) {
    HtSectorRules rules = {.mover_class = HT_CLASS_HITSCAN, .ignore = movers[0].thing};
    HtFixedSectorQuery query = {0};
    HtFixedSectorTrace trace;
    for (int axis = 0; axis < 3; axis++) {
        query.start[axis] = movers[0].origin[axis] + (axis == 2 ? UNITS(32) : 0);
        query.end[axis] = query.start[axis] + UNITS(within(axis == 2 ? 32 : 1000));
    }
    start_timer();
    HtStatus status = ht_fixed_sector_trace(world, &rules, &query, &trace);
    uint32_t cycles = stop_timer();
    TRY(status);
    answer((uint32_t)trace.fraction);
    count("shot", cycles);
    return cycles;
}

static void play(uint32_t next_door) {
    for (uint32_t tic = 0; tic < TICS; tic++) {
        int turns = tic % HOLD == 0;
        if (tic % DOOR_EVERY == 0) next_door = start_a_door(next_door);
        commands[0].buttons = turns ? HT_SECTOR_USE : 0;
        uint32_t cycles = run_machinery("machinery");
        for (uint32_t index = 0; index < MOVERS; index++) {
            if (turns) commands[index].yaw += UNITS(within(90));
            cycles += move(index, index == 0 ? "player" : "monster");
        }
        if (tic % HOLD == HOLD / 2) cycles += shoot();
        count("frame", cycles);
    }
}

/* Puts the first mover on the floor near any thing, and returns whether it fits there. */
static int drop(void) {
    HtFixedSectorThing thing = thing_of(1 + (uint32_t)below(thing_count));
    HtFixedSectorQuery query = {.radius = movers[0].radius, .height = movers[0].height};
    HtFixedSectorPlace place;
    HtFixedSectorTrace trace;
    for (int axis = 0; axis < 2; axis++) thing.origin[axis] += UNITS(within(200));
    if (ht_fixed_sector_at(world, thing.origin[0], thing.origin[1], &place)) return 0;
    thing.origin[2] = place.floor;
    for (int axis = 0; axis < 3; axis++) query.start[axis] = query.end[axis] = thing.origin[axis];
    TRY(ht_fixed_sector_trace(world, NULL, &query, &trace));
    if (trace.flags & HT_SECTOR_IN_SOLID) return 0;
    thing.radius = query.radius;
    thing.height = query.height;
    TRY(ht_fixed_sector_thing_set(world, movers[0].thing, &thing));
    return 1;
}

static void roam(void) {
    for (uint32_t done = 0; done < DROPS; done++) {
        while (!drop()) {}
        movers[0].mover_class = done % 2 == 0 ? HT_CLASS_PLAYER : HT_CLASS_MONSTER;
        for (int axis = 0; axis < 3; axis++) movers[0].velocity[axis] = axis == 2 ? 0 : UNITS(within(16));
        for (int tic = 0; tic < TICS_OF_A_DROP; tic++) move(0, "anywhere");
    }
}

static void search(void) {
    static const uint8_t radii[] = {16, 20, 30, 31, 40, 48, 64, 128};
    for (uint32_t done = 0; done < SEARCH_DROPS; done++) {
        do {
            movers[0].radius = UNITS(radii[below(sizeof radii)]);
        } while (!drop());
        movers[0].mover_class = done % 4 == 0 ? HT_CLASS_PLAYER : HT_CLASS_MONSTER;
        for (int axis = 0; axis < 3; axis++) movers[0].velocity[axis] = axis == 2 ? 0 : UNITS(within(SEARCH_SPEED));
        const char *part = movers[0].radius < UNITS(LARGE_RADIUS) ? "small" : "large";
        for (int tic = 0; tic < TICS_OF_A_DROP; tic++) move(0, part);
        shoot();
    }
}

int main(void) {
    HtFixedSectorThing thing;
    TRY(ht_fixed_sector_open(level, level_size, memory, sizeof memory, SLOTS, 0, &world));
    while (!ht_fixed_sector_thing_get(world, thing_count + 1, &thing)) thing_count++;
    add_movers();
    if (VARIANT == 1) {
        search();
        return 0;
    }
    for (int tic = 0; tic < IDLE_TICS; tic++) run_machinery("idle");
    uint32_t next_door = start_a_door(0);
    for (int tic = 0; tic < DOOR_TICS; tic++) run_machinery("door");
    play(next_door);
    roam();
    return 0;
}
