/* A baked level's doors, lifts and triggers. From the factory's spawn point, a player who runs east meets a door, a
 * conveyor, a trigger, and a teleporter onto a lift. */

#include "support.h"

#ifdef FIXED
#define FACTORY "baked/factory.v2.fixed.baked"
#else
#define FACTORY "baked/factory.v2.f32.baked"
#endif

enum { DOOR = 0, PUSHABLE_MODEL = 19, CAPACITY = 512 };

static Ht(Movement) movement;
static Ht(Rider) riders[2];
static Ht(Event) events[CAPACITY];
static Ht(Scene) scene = {.movement = &movement, .riders = riders, .rider_count = 2, .events = events,
                          .event_capacity = CAPACITY};
static HtMechanismsInfo info;

static Ht(MechanismState) mechanism(uint32_t number) {
    Ht(MechanismState) state;
    OK(ht(mechanism_get)(scene.mechanisms, number, &state));
    return state;
}

static int is_named(const char *name, uint32_t length, const char *wanted) {
    return name && length == strlen(wanted) && memcmp(name, wanted, length) == 0;
}

static uint32_t named(const char *wanted) {
    for (uint32_t number = 0;; number++) {
        if (is_named(mechanism(number).name, mechanism(number).name_length, wanted)) return number;
    }
}

static const Ht(Event) *heard(uint32_t kind) {
    for (uint32_t index = 0; index < scene.event_count; index++) {
        if (events[index].kind == kind) return &events[index];
    }
    return NULL;
}

/* The first event that the player sets off. Some of the factory starts by itself before that. */
static const Ht(Event) *first_by_player(void) {
    uint32_t index = 0;
    while (index < scene.event_count && events[index].rider != 1) index++;
    CHECK(index < scene.event_count);
    return &events[index];
}

/* The first seat stays empty. */
static void start_at(const Scalar origin[3]) {
    Ht(Player) player;
    OK(ht(player_init)(&player, origin));
    OK(ht(rider_init)(&riders[1], &player, 0, 0));
    OK(ht(scene_restart)(&scene, 0));
    scene.event_count = 0;
}

static Ht(PlayerState) play(Ht(Command) command, int frames) {
    Ht(Player) player;
    Ht(PlayerState) state;
    command.msec = 10;
    while (frames-- > 0) {
        OK(ht(scene_frame)(&scene, 1, &command, NULL));
        OK(ht(scene_tick)(&scene, command.msec));
    }
    OK(ht(rider_get_player)(&riders[1], &player));
    OK(ht(player_state)(&player, &state));
    return state;
}

static void open_factory(File file) {
    OK(ht(mechanisms_inspect)(file.bytes, file.size, &info));
    size_t size = HT_MECHANISMS_SIZE(info.state_words);
    void *memory = NULL;
    CHECK(info.count > 20 && (memory = aligned_alloc(HT_WORLD_ALIGN, (size + 15) / 16 * 16)));
    scene.world = open_level(file, 32, 0);
    EXPECT(MEMORY_TOO_SMALL, ht(mechanisms_open)(scene.world, memory, size - 1, &scene.mechanisms));
    EXPECT(MISALIGNED, ht(mechanisms_open)(scene.world, (char *)memory + 4, size, &scene.mechanisms));
    EXPECT(NO_SUCH_ENTITY,
           ht(mechanisms_open)(open_level(file, 0, HT_OPEN_WITHOUT_ENTITIES), memory, size, &scene.mechanisms));
    OK(ht(mechanisms_open)(scene.world, memory, size, &scene.mechanisms));

    HtMechanismsInfo first;
    File course = read_file(COURSE);
    OK(ht(mechanisms_inspect)(course.bytes, course.size, &first));
    CHECK(first.count == 0);
}

static void a_run_through_the_factory(void) {
    start_at((Scalar[])XYZ(0, 0, 37));
    int frames = 0;
    while (!heard(HT_EVENT_TELEPORTED)) {
        play((Ht(Command)){.forward = S(250)}, 1);
        CHECK(++frames < 400);
    }
    CHECK(first_by_player()->kind == HT_EVENT_STARTED && first_by_player()->mechanism == DOOR);
    CHECK(is_named(heard(HT_EVENT_FIRED)->name, heard(HT_EVENT_FIRED)->name_length, "start"));
    CHECK(heard(HT_EVENT_TELEPORTED)->angles[1] == S(180));

    /* The words and the rider are all that there is to save. */
    const uint32_t *words;
    size_t count;
    OK(ht(mechanisms_words)(scene.mechanisms, &words, &count));
    CHECK(count == info.state_words);
    uint32_t *saved = memcpy(malloc(4 * count), words, 4 * count);
    Ht(Rider) rider = riders[1];
    CHECK(is_within(play((Ht(Command)){0}, 150).origin, (float[]){-400, 0, 164.03125}, 0.01));
    uint32_t *later = memcpy(malloc(4 * count), words, 4 * count);

    EXPECT(BAD_STATE, ht(scene_restore)(&scene, saved, count - 1));
    OK(ht(scene_restore)(&scene, saved, count));
    riders[1] = rider;
    CHECK(is_within(play((Ht(Command)){0}, 150).origin, (float[]){-400, 0, 164.03125}, 0.01));
    CHECK(memcmp(words, later, 4 * count) == 0 && memcmp(saved, later, 4 * count) != 0 && scene.events_lost == 0);
    saved[1]++;
    EXPECT(WRONG_STATE, ht(scene_restore)(&scene, saved, count));
    saved[0]++;
    EXPECT(NEWER_STATE, ht(scene_restore)(&scene, saved, count));
}

static void the_use_key(void) {
    start_at((Scalar[])XYZ(0, 60, 37));
    play((Ht(Command)){.yaw = S(90), .buttons = HT_BUTTON_USE}, 30);
    CHECK(first_by_player()->kind == HT_EVENT_USED && heard(HT_EVENT_SWITCHED)->value == 1);
    CHECK(heard(HT_EVENT_SWITCHED)->mechanism == named("power"));
}

static void acting_by_name(void) {
    uint32_t wall = named("wall"), number;
    Ht(HullEntity) entity;
    start_at((Scalar[])XYZ(0, 0, 37));
    OK(ht(mechanism_of_body)(scene.world, scene.mechanisms, mechanism(wall).body, &number));
    CHECK(number == wall);
    OK(ht(mechanism_of_body)(scene.world, scene.mechanisms, HT_BODY_WORLD, &number));
    CHECK(number == HT_NO_INDEX);

    OK(ht(scene_lock)(&scene, "wall", 0, 1));
    OK(ht(scene_fire)(&scene, "wall", 0, HT_SWITCH_TOGGLE, HT_NO_INDEX));
    CHECK(heard(HT_EVENT_LOCKED) && mechanism(wall).flags == (HT_MECHANISM_ON | HT_MECHANISM_LOCKED));
    OK(ht(scene_lock)(&scene, NULL, wall, 0));
    OK(ht(scene_fire)(&scene, NULL, wall, HT_SWITCH_OFF, 1));
    OK(ht(hull_entity_get)(scene.world, mechanism(wall).body, &entity));
    CHECK(mechanism(wall).flags == 0 && entity.contents == HT_CONTENTS_EMPTY);

    OK(ht(scene_damage)(&scene, "crate", 0, 9, 1));
    CHECK(!heard(HT_EVENT_BROKE));
    OK(ht(scene_damage)(&scene, "crate", 0, 1, 1));
    CHECK(heard(HT_EVENT_BROKE)->rider == 1);
    OK(ht(scene_restart)(&scene, HT_RESTART_ROUND));
    CHECK(mechanism(named("crate")).flags == HT_MECHANISM_ON && mechanism(wall).flags == 0);

    OK(ht(scene_set_open)(&scene, NULL, DOOR, 1));
    OK(ht(scene_tick)(&scene, 200));
    CHECK(is_within(mechanism(DOOR).origin, (float[]){96, 0, 60}, 0.01) && mechanism(DOOR).flags & HT_MECHANISM_MOVING);
    OK(ht(scene_destroy)(&scene, NULL, DOOR));
    CHECK(mechanism(DOOR).flags == HT_MECHANISM_REMOVED);
}

static void a_crate_that_the_game_moves(void) {
    uint32_t crate = 0;
    Ht(HullEntity) entity;
    const Scalar goal[3] = XYZ(-600, -300, 1), level[3] = XYZ(0, 0, 0);
    while (mechanism(crate).model != PUSHABLE_MODEL) crate++;
    EXPECT(NO_SUCH_MECHANISM, ht(scene_move_to)(&scene, DOOR, goal, level, 100));
    OK(ht(scene_move_to)(&scene, crate, goal, level, 100));
    OK(ht(scene_tick)(&scene, 100));
    OK(ht(hull_entity_get)(scene.world, mechanism(crate).body, &entity));
    CHECK(entity.flags == HT_ENTITY_BOX && entity.max[0] == S(49) && entity.origin[0] == goal[0]);
}

static void bad_calls(void) {
    Ht(MechanismState) state;
    Ht(Command) command = {.msec = 10};
    EXPECT(NULL_POINTER, ht(scene_tick)(NULL, 10));
    EXPECT(NULL_POINTER, ht(scene_tick)(&(Ht(Scene)){0}, 10));
    EXPECT(FRAME_TOO_LONG, ht(scene_tick)(&scene, 65536));
    EXPECT(NOT_INITIALIZED, ht(scene_frame)(&scene, 0, &command, NULL));
    EXPECT(NOT_INITIALIZED, ht(scene_frame)(&scene, 2, &command, NULL));
    EXPECT(NO_SUCH_MECHANISM, ht(scene_fire)(&scene, "nothing", 0, HT_SWITCH_TOGGLE, HT_NO_INDEX));
    EXPECT(NO_SUCH_MECHANISM, ht(mechanism_get)(scene.mechanisms, info.count, &state));
    EXPECT(UNKNOWN_FLAG, ht(scene_fire)(&scene, "wall", 0, 3, HT_NO_INDEX));

    /* Events that find no room are counted, and still happen. */
    start_at((Scalar[])XYZ(0, 0, 37));
    scene.event_capacity = 1;
    OK(ht(scene_fire)(&scene, "wall", 0, HT_SWITCH_TOGGLE, HT_NO_INDEX));
    CHECK(scene.event_count == 1 && scene.events_lost == 1 && mechanism(named("wall")).flags == 0);
}

int main(void) {
    Ht(Settings) settings;
    OK(ht(settings_default)(&settings));
    OK(ht(movement_init)(&movement, &settings, NULL));
    open_factory(read_file(FACTORY));
    a_run_through_the_factory();
    the_use_key();
    acting_by_name();
    a_crate_that_the_game_moves();
    bad_calls();
    return 0;
}
