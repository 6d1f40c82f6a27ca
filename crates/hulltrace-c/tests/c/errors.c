/* Provokes each error code but two: depth.c has TOO_DEEP, and no input gives OTHER. */

#include "support.h"

/* Offsets in a baked file (docs/baked-format.md). */
enum { VERSION = 8, CHECKSUM = 12, CHECKED = 16, KIND = 20, INFO_TAG = 32, INFO_OFFSET = 36, NODE_OFFSET = 48 };

#define ASKEW(pointer) ((void *)((uintptr_t)(pointer) + 1))

static _Alignas(HT_WORLD_ALIGN) unsigned char memory[HT_HULL_WORLD_SIZE(4)];
static const Ht(HullQuery) QUERY = {.start = XYZ(-896, 256, 100), .end = XYZ(-800, 256, 100)};
static Ht(HullWorld) *world;

static HtStatus try_open(File file) {
    return ht(hull_open)(file.bytes, file.size, memory, sizeof memory, 4, 0, &world);
}

static uint32_t word_at(File file, size_t offset) {
    uint32_t word = 0;
    for (size_t byte = 4; byte-- > 0;) word = word << 8 | file.bytes[offset + byte];
    return word;
}

static void set_word(File file, size_t offset, uint32_t word) {
    for (size_t byte = 0; byte < 4; byte++) file.bytes[offset + byte] = (unsigned char)(word >> 8 * byte);
}

/* The course with one word changed, and a checksum to match. */
static File patched(size_t offset, uint32_t word) {
    File file = read_file(COURSE);
    set_word(file, offset, word);
    uint32_t crc = UINT32_MAX;
    for (size_t at = CHECKED; at < file.size; at++) {
        crc ^= file.bytes[at];
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    set_word(file, CHECKSUM, ~crc);
    return file;
}

static void opening(File file) {
    EXPECT(NULL_POINTER, try_open((File){NULL, file.size}));
    EXPECT(NULL_POINTER, ht(hull_open)(file.bytes, file.size, NULL, sizeof memory, 4, 0, &world));
    EXPECT(NULL_POINTER, ht(hull_open)(file.bytes, file.size, memory, sizeof memory, 4, 0, NULL));
    EXPECT(MISALIGNED, ht(hull_open)(file.bytes, file.size, memory + 8, sizeof memory - 8, 3, 0, &world));
    EXPECT(MISALIGNED, try_open((File){memcpy(ASKEW(malloc(file.size + 1)), file.bytes, file.size), file.size}));
    EXPECT(MEMORY_TOO_SMALL, ht(hull_open)(file.bytes, file.size, memory, sizeof memory - 1, 4, 0, &world));
    EXPECT(MEMORY_TOO_SMALL, ht(hull_open)(file.bytes, file.size, memory, sizeof memory, UINT32_MAX, 0, &world));
    EXPECT(UNKNOWN_FLAG, ht(hull_open)(file.bytes, file.size, memory, sizeof memory, 4, 2, &world));
    EXPECT(ENTITIES_FULL, ht(hull_open)(file.bytes, file.size, memory, sizeof memory, 2, 0, &world));

    EXPECT(NOT_BAKED, try_open(read_file("maps/pixelwalk.bsp")));
    EXPECT(TRUNCATED, try_open((File){file.bytes, file.size - 1}));
    EXPECT(NEWER_FORMAT, try_open(patched(VERSION, 1000)));
    EXPECT(WRONG_BACKEND, try_open(read_file(OTHER_COURSE)));
    EXPECT(WRONG_KIND, try_open(patched(KIND, 0)));
    EXPECT(BAD_SECTION, try_open(patched(INFO_TAG, 0)));
    EXPECT(BAD_GEOMETRY, try_open(patched(word_at(file, NODE_OFFSET) + 16, INT32_MAX)));
    file.bytes[1000] ^= 1;
    EXPECT(BAD_CHECKSUM, try_open(file));
    file.bytes[1000] ^= 1;

    static const unsigned char untouched[sizeof memory];
    CHECK(world == NULL && memcmp(memory, untouched, sizeof memory) == 0);

    /* A trusted level needs no checksum, and keeps its entities. */
    Ht(HullEntity) entity;
    File unsealed = read_file(COURSE);
    set_word(unsealed, CHECKSUM, 0);
    EXPECT(TRUNCATED, ht(hull_open)(unsealed.bytes, file.size - 1, memory, sizeof memory, 4, HT_OPEN_TRUSTED, &world));
    OK(ht(hull_open)(unsealed.bytes, file.size, memory, sizeof memory, 4, HT_OPEN_TRUSTED, &world));
    OK(ht(hull_entity_get)(world, 3, &entity));
}

static void queries(File file) {
    Ht(HullTrace) trace;
    Ht(SpawnPoint) spawn;
    HtBody body;
    int32_t contents;
    EXPECT(NULL_POINTER, ht(hull_trace)(NULL, NULL, &QUERY, &trace));
    EXPECT(NULL_POINTER, ht(hull_trace)(world, NULL, NULL, &trace));
    EXPECT(NULL_POINTER, ht(hull_trace)(world, NULL, &QUERY, NULL));
    EXPECT(NULL_POINTER, ht(hull_trace_batch)(world, NULL, &QUERY, 1, NULL, NULL));
    EXPECT(MISALIGNED, ht(hull_trace)(ASKEW(world), NULL, &QUERY, &trace));
    EXPECT(MISALIGNED, ht(hull_trace)(world, ASKEW(&QUERY), &QUERY, &trace));
    EXPECT(MISALIGNED, ht(hull_trace)(world, NULL, &QUERY, ASKEW(&trace)));
    EXPECT(BAD_PROFILE, ht(hull_trace)(world, &(HtHullRules){.profile = 3}, &QUERY, &trace));
    EXPECT(UNKNOWN_FLAG, ht(hull_trace)(world, &(HtHullRules){.flags = 2}, &QUERY, &trace));
    EXPECT(UNKNOWN_FLAG, ht(hull_trace)(world, &(HtHullRules){.skip_tags = 1 << 18}, &QUERY, &trace));
    EXPECT(NO_SUCH_ENTITY, ht(hull_trace)(world, &(HtHullRules){.ignore = 4}, &QUERY, &trace));
    EXPECT(NO_SUCH_SPAWN_POINT, ht(hull_spawn_point)(world, 1, &spawn));
    EXPECT(OUT_OF_RANGE, ht(hull_contents)(world, NULL, (Scalar[])XYZ(0, RANGE, 0), &contents));
    EXPECT(BAD_HULL, ht(hull_test_position)(world, NULL, 4, QUERY.start, &body));
    Ht(HullWorld) *three_hulls = open_level(patched(word_at(file, INFO_OFFSET), 0), 3, 0);
    EXPECT(MISSING_HULL, ht(hull_test_position)(three_hulls, NULL, HT_HULL_CROUCHED, QUERY.start, &body));
}

static void entities(void) {
    HtBody id;
    Ht(HullTrace) trace;
    EXPECT(NO_SUCH_MODEL, ht(hull_entity_add)(world, &(Ht(HullEntity)){.model = 4}, &id));
    EXPECT(BAD_BOX, ht(hull_entity_add)(world, &(Ht(HullEntity)){.flags = HT_ENTITY_BOX, .min = XYZ(1, 0, 0)}, &id));
    EXPECT(BAD_CONTENTS, ht(hull_entity_add)(world, &(Ht(HullEntity)){.model = 1, .contents = 1}, &id));
    EXPECT(UNKNOWN_FLAG, ht(hull_entity_add)(world, &(Ht(HullEntity)){.flags = 2}, &id));
    EXPECT(OUT_OF_RANGE, ht(hull_entity_move)(world, 1, (Scalar[])XYZ(RANGE, 0, 0), NULL));
    EXPECT(NO_SUCH_ENTITY, ht(hull_entity_remove)(world, HT_BODY_NONE));
    EXPECT(NO_SUCH_ENTITY, ht(hull_entity_remove)(world, HT_BODY_WORLD));

    /* The box is in the query's way, but its origin is more than the range from the query's start. */
    Ht(HullEntity) far = {.flags = HT_ENTITY_BOX, .origin = XYZ(RANGE - 800, 256, 100),
                          .min = XYZ(-RANGE + 1, -8, -8), .max = XYZ(-RANGE + 9, 8, 8)};
    OK(ht(hull_entity_add)(world, &far, &id));
    EXPECT(OUT_OF_MODEL_RANGE, ht(hull_trace)(world, NULL, &QUERY, &trace));
    EXPECT(ENTITIES_FULL, ht(hull_entity_add)(world, &far, &id));
    OK(ht(hull_entity_remove)(world, id));
}

static void players(void) {
    Ht(Settings) settings;
    Ht(Movement) movement = {{0}};
    Ht(Player) player = {{0}};
    size_t offset;
    OK(ht(settings_default)(&settings));
    settings.stamina_percent = 256;
    EXPECT(BAD_SETTING, ht(movement_init)(&movement, &settings, &offset));
    CHECK(offset == offsetof(Ht(Settings), stamina_percent));
    settings.friction = S(201);
    EXPECT(BAD_SETTING, ht(movement_init)(&movement, &settings, &offset));
    CHECK(offset == offsetof(Ht(Settings), friction));
    settings.flags = 1;
    EXPECT(UNKNOWN_FLAG, ht(movement_init)(&movement, &settings, NULL));

    EXPECT(NOT_INITIALIZED, ht(player_set_ducked)(&player, 1));
    OK(ht(player_init)(&player, QUERY.start));
    EXPECT(NOT_INITIALIZED, ht(hull_player_locate)(world, NULL, &movement, &player));
    OK(ht(movement_init)(&movement, NULL, NULL));

#define FRAME(...) ht(hull_player_frame)(world, NULL, &movement, &player, &(Ht(Command)){__VA_ARGS__}, NULL)
    EXPECT(FRAME_TOO_LONG, FRAME(.msec = 1001));
    EXPECT(FRAME_TOO_LONG, FRAME(.msec = 65536 + 10));
    EXPECT(BAD_ANGLE, FRAME(.msec = 10, .yaw = S(RANGE)));
    EXPECT(BAD_SPEED, FRAME(.msec = 10, .side = S(4097)));
    EXPECT(UNKNOWN_FLAG, FRAME(.msec = 10, .buttons = 4));
    Ht(PlayerState) state;
    OK(ht(player_state)(&player, &state));
    CHECK(memcmp(state.origin, QUERY.start, sizeof state.origin) == 0);

    HtFixedPlayer fixed;
    OK(ht_fixed_player_init(&fixed, (HtFixedScalar[3]){0}));
    EXPECT(NOT_INITIALIZED, ht_f32_player_set_ducked((HtF32Player *)&fixed, 1));
}

int main(void) {
    File file = read_file(COURSE);
    opening(file);
    OK(try_open(file));
    queries(file);
    entities();
    players();
    CHECK(strcmp(ht_status_text(HT_STATUS_TRUNCATED), "the baked level is truncated") == 0);
    CHECK(strcmp(ht_status_text(-1), "unknown status") == 0);
}
