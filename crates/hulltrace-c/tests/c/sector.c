/* A sector level: sweeps, things, moving geometry and movement. */

#include "support.h"

#ifdef FIXED
#define YARD "baked/yard.v1.fixed.baked"
#else
#define YARD "baked/yard.v1.f32.baked"
#endif

enum { SLOTS = 4, DOOR = 1, LIFT = 3 };

static HtSectorInfo info;
static Ht(SectorWorld) *world;

static void open_yard(File file) {
    OK(ht(sector_inspect)(file.bytes, file.size, &info));
    CHECK(info.polyobject_count == 3 && info.thing_count == 3 && info.spawn_point_count == 5);
    size_t size = HT_SECTOR_WORLD_SIZE(SLOTS, info.state_words);
    void *memory = malloc(size);
    EXPECT(MEMORY_TOO_SMALL, ht(sector_open)(file.bytes, file.size, memory, size - 1, SLOTS, 0, &world));
    EXPECT(ENTITIES_FULL, ht(sector_open)(file.bytes, file.size, memory, size, 2, 0, &world));
    EXPECT(NULL_POINTER, ht(sector_open)(file.bytes, file.size, NULL, size, SLOTS, 0, &world));
    EXPECT(ENTITIES_FULL, ht(sector_open)(file.bytes, file.size, memory, size, 2, HT_OPEN_TRUSTED, &world));
    File hull = read_file(COURSE);
    EXPECT(WRONG_KIND, ht(sector_open)(hull.bytes, hull.size, memory, size, SLOTS, 0, &world));
    OK(ht(sector_open)(file.bytes, file.size, memory, size, SLOTS, 0, &world));

    Ht(SpawnPoint) spawn;
    OK(ht(sector_spawn_point)(world, 0, &spawn));
    CHECK(spawn.origin[0] == S(128) && spawn.origin[1] == S(128) && spawn.origin[2] == 0);
    EXPECT(NO_SUCH_SPAWN_POINT, ht(sector_spawn_point)(world, 5, &spawn));
}

static void sweeps(void) {
    Ht(SectorQuery) drop = {.radius = S(16), .height = S(56), .start = XYZ(1152, 256, 64), .end = XYZ(1152, 256, -64)};
    Ht(SectorTrace) trace;
    OK(ht(sector_trace)(world, NULL, &drop, &trace));
    CHECK(trace.body.kind == HT_SECTOR_THING && trace.body.index == 1 && trace.end[2] == S(42.03125));
    OK(ht(sector_trace)(world, &(HtSectorRules){.ignore = 1}, &drop, &trace));
    CHECK(trace.body.kind == HT_SECTOR_FLOOR && trace.normal[2] == UNIT_ONE && trace.line == HT_NO_INDEX);
    EXPECT(UNKNOWN_FLAG, ht(sector_trace)(world, &(HtSectorRules){.mover_class = 99}, &drop, &trace));

    Scalar push[3];
    drop.start[2] = S(40);
    OK(ht(sector_trace)(world, NULL, &drop, &trace));
    OK(ht(sector_push_out)(world, NULL, &drop, push));
    CHECK(trace.flags == HT_SECTOR_IN_SOLID && push[0] == 0 && push[2] == S(2));
    drop.radius = S(-1);
    EXPECT(BAD_BOX, ht(sector_trace)(world, NULL, &drop, &trace));
}

static void shifts(void) {
    Ht(SectorThing) thing = {.origin = XYZ(512, 1100, 128), .radius = S(16), .height = S(56)};
    uint32_t id, crushed;
    OK(ht(sector_thing_add)(world, &thing, &id));
    EXPECT(ENTITIES_FULL, ht(sector_thing_add)(world, &thing, &crushed));
    OK(ht(sector_shift)(world, LIFT, HT_SECTOR_FLOOR, S(150), &crushed));
    OK(ht(sector_thing_get)(world, id, &thing));
    CHECK(crushed == 0 && thing.origin[2] == S(150));
    OK(ht(sector_shift)(world, LIFT, HT_SECTOR_FLOOR, S(201), &crushed));
    CHECK(crushed == id);
    EXPECT(NO_SUCH_SECTOR, ht(sector_shift)(world, info.sector_count, HT_SECTOR_FLOOR, 0, &crushed));

    Ht(SectorPose) pose;
    OK(ht(sector_thing_set)(world, id, &(Ht(SectorThing)){.origin = XYZ(1536, 288, 20), .radius = S(8)}));
    OK(ht(sector_polyobject_get)(world, 2, &pose));
    pose.origin[0] += S(2);
    OK(ht(sector_polyobject_shift)(world, 2, &pose, &crushed));
    OK(ht(sector_thing_get)(world, id, &thing));
    CHECK(crushed == 0 && thing.origin[0] == S(1538));
    EXPECT(NO_SUCH_POLYOBJECT, ht(sector_polyobject_get)(world, 3, &pose));
    OK(ht(sector_thing_remove)(world, id));
    EXPECT(NO_SUCH_ENTITY, ht(sector_thing_remove)(world, id));
}

static Scalar door_height(void) {
    Ht(SectorPlace) place;
    OK(ht(sector_at)(world, S(1296), S(512), &place));
    CHECK(place.sector == DOOR);
    return place.ceiling;
}

static int32_t refuse(void *context, const HtSectorEvent *event) {
    *(HtSectorEvent *)context = *event;
    return 0;
}

static void count_crush(void *context, uint32_t thing, const HtSectorBody *by) {
    CHECK(thing == SLOTS && by->kind == HT_SECTOR_CEILING && by->index == DOOR);
    ++*(int *)context;
}

static void the_door(void) {
    uint32_t *saved = malloc(4 * info.state_words);
    OK(ht(sector_state_save)(world, saved, info.state_words));

    Ht(SectorThing) thing = {.origin = XYZ(1240, 512, 0), .radius = S(16), .height = S(56)};
    Ht(SectorMover) mover = {.radius = S(16), .height = S(56), .mover_class = HT_CLASS_PLAYER};
    HtSectorEvent event = {0};
    Ht(SectorReport) report;
    OK(ht(sector_thing_add)(world, &thing, &mover.thing));
    OK(ht(sector_move)(world, NULL, &mover, &(Ht(SectorCommand)){.buttons = HT_SECTOR_USE}, refuse, &event, &report));
    OK(ht(sector_tic)(world, NULL, NULL));
    CHECK(event.special == 12 && event.trigger == HT_TRIGGER_USE && door_height() == 0);
    CHECK(mover.state & HT_SECTOR_ON_GROUND && report.ground.kind == HT_SECTOR_FLOOR);

    /* The mover waits for the door, and stops dead under it. */
    Ht(SectorActivation) activation;
    Ht(SectorSettings) sticky;
    int crushes = 0;
    HtSectorEvent nowhere = {.line = info.line_count, .mover_class = HT_CLASS_PLAYER};
    EXPECT(NO_SUCH_LINE, ht(sector_activate)(world, &nowhere, &activation));
    OK(ht(sector_activate)(world, &event, &activation));
    OK(ht(sector_settings_default)(&sticky));
    sticky.friction = 0;
    for (int tic = 0; tic < 260; tic++) {
        if (tic == 40) mover.velocity[0] = S(56);
        OK(ht(sector_tic)(world, count_crush, &crushes));
        OK(ht(sector_move)(world, &sticky, &mover, &(Ht(SectorCommand)){0}, NULL, NULL, NULL));
    }
    CHECK(activation.flags == HT_SECTOR_STARTED && mover.origin[0] == S(1296) && crushes == 1 && door_height() > S(56));

    EXPECT(MEMORY_TOO_SMALL, ht(sector_state_load)(world, saved, 1));
    OK(ht(sector_state_load)(world, saved, info.state_words));
    CHECK(door_height() == 0);
    sticky.gravity = S(-1);
    EXPECT(BAD_SETTING, ht(sector_move)(world, &sticky, &mover, &(Ht(SectorCommand)){0}, NULL, NULL, NULL));
}

int main(void) {
    open_yard(read_file(YARD));
    sweeps();
    shifts();
    the_door();
    return 0;
}
