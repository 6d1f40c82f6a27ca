/* Tile levels: the recorded steps, what moves, the player, and refusals. */

#include "support.h"

_Static_assert(sizeof(HtTileBox) == 16 && sizeof(HtTileFaces) == 4 && sizeof(HtTile) == 16, "small types");
_Static_assert(sizeof(HtTileRules) == 32 && sizeof(HtTileObject) == 32, "rules and objects");
_Static_assert(sizeof(HtTileActor) == 48 && sizeof(HtTileStep) == 48 && sizeof(HtTileTrace) == 48, "steps");
_Static_assert(sizeof(HtTileInfo) == 48 && sizeof(HtTilePlatform) == 48 && sizeof(HtTileSettings) == 48, "worlds");
_Static_assert(sizeof(HtTilePlayer) == 80 && sizeof(HtTilePlayerState) == 80, "players");

/* The world gets exactly the memory that it asks for, so that Valgrind sees any overrun. */
static HtTileWorld *open_tiles(const char *path) {
    File file = read_file(path);
    HtTileWorld *world;
    size_t size = HT_TILE_WORLD_SIZE(2, 2);
    void *memory = aligned_alloc(HT_WORLD_ALIGN, size);
    EXPECT(MEMORY_TOO_SMALL, ht_tile_open(file.bytes, file.size, memory, size - 1, 2, 2, &world));
    file.bytes[12] ^= 1; /* The checksum. */
    EXPECT(BAD_CHECKSUM, ht_tile_open(file.bytes, file.size, memory, size, 2, 2, &world));
    OK(ht_tile_open_trusted(file.bytes, file.size, memory, size, 2, 2, &world));
    file.bytes[12] ^= 1;
    OK(ht_tile_open(file.bytes, file.size, memory, size, 2, 2, &world));
    return world;
}

static void recorded_steps_match(const char *path, uint32_t profile, int rows) {
    HtTileWorld *world = open_tiles("baked/hills.v1.baked");
    FILE *table = open_table(path, "left,top,right,bottom,dx,dy,stick,player,new_left,new_top,"
                                   "hit_north,hit_east,hit_south,hit_west");
    HtTileRules rules = {.profile = profile};
    for (float row[14]; read_row(table, row, 14); rows--) {
        HtTileActor actor = {.bounds = {row[0], row[1], row[2], row[3]}};
        HtTileStep step = {.dx = row[4], .dy = row[5], .flags = row[6] ? HT_TILE_STEP_STICK : 0, .player = row[7]};
        OK(ht_tile_step(world, &rules, &actor, &step));
        HtTileFaces hits = actor.hits;
        CHECK(actor.bounds.left == row[8] && actor.bounds.top == row[9]);
        CHECK(hits.north == row[10] && hits.east == row[11] && hits.south == row[12] && hits.west == row[13]);
    }
    CHECK(rows == 0);
    fclose(table);
}

static void tiles_change_and_platforms_carry(HtTileWorld *world, HtTileBox spawn) {
    HtTile tile;
    HtTileTrace trace;
    OK(ht_tile_set(world, 3, 16, 1));
    OK(ht_tile_get(world, 3, 16, &tile));
    CHECK(tile.number == 1 && tile.faces.east == 1);
    OK(ht_tile_trace(world, NULL, &spawn, -5000, 0, &trace));
    CHECK(trace.end.left == 4 * 256 && trace.hits.east == 1 && trace.flags == 0);
    OK(ht_tile_set(world, 4, 10, 1));
    EXPECT(CHANGES_FULL, ht_tile_set(world, 5, 10, 1));
    EXPECT(OUTSIDE_LEVEL, ht_tile_set(world, -1, 10, 1));
    EXPECT(NO_SUCH_TILE, ht_tile_set(world, 4, 10, 65537));

    HtTileActor rider = {.bounds = {1400, 1800, 1500, 1999}};
    HtTilePlatform lift = {.bounds = {1310, 1980, 1710, 2080}, .dx = 10, .dy = -20};
    OK(ht_tile_set_platform(world, 2, &lift));
    OK(ht_tile_step(world, NULL, &rider, &(HtTileStep){.flags = HT_TILE_STEP_STICK}));
    CHECK(rider.bounds.left == 1410 && rider.bounds.bottom == 1979 && rider.platform == 2);
    EXPECT(NO_SUCH_ENTITY, ht_tile_set_platform(world, 3, &lift));
    OK(ht_tile_set_platform(world, 2, NULL));
    OK(ht_tile_step(world, NULL, &rider, &(HtTileStep){.dy = 50}));
    CHECK(rider.bounds.bottom == 2029 && rider.platform == 0);
}

/* A new box that is the old one changes no answer, and keeps a step from every shortcut. */
static void shortcuts_change_nothing(HtTileWorld *world) {
    uint32_t seed = 1;
    int landings = 0;
    for (int round = 0; round < 4000; round++) {
        int32_t random[8];
        for (int index = 0; index < 8; index++) random[index] = (seed = seed * 1664525 + 1013904223) >> 16;
        int32_t x = random[0] % 17000 - 300, y = 3000 + random[1] % 1400;
        HtTilePlatform platform = {.bounds = {x, y + 200, x + 300, y + 260}, .dx = 7, .flags = random[2] % 2};
        OK(ht_tile_set_platform(world, 1, round % 2 ? &platform : NULL));
        HtTileRules rules = {.profile = random[3] % 3, .flags = random[4] % 2, .ignore = random[5] % 2};
        HtTileStep step = {.dx = random[6] % 61 - 30, .dy = random[7] % 200 - 50, .flags = round % 3 == 0, .player = 1};
        HtTileActor quick = {.bounds = {x, y, x + 127, y + 199}, .platform = 2, .reserved = {1}}, full = quick;
        OK(ht_tile_step(world, round % 5 ? &rules : NULL, &quick, &step));
        step.flags |= HT_TILE_STEP_NEW_BOX;
        step.new_box = full.bounds;
        OK(ht_tile_step(world, round % 5 ? &rules : NULL, &full, &step));
        CHECK(memcmp(&quick, &full, sizeof quick) == 0 && quick.reserved[0] == 0);
        landings += quick.hits.north != 0;
    }
    CHECK(landings > 400);
    OK(ht_tile_set_platform(world, 1, NULL));
}

static void poles_are_climbed(const HtTileWorld *world) {
    HtTileActor actor = {.bounds = {42 * 256, 17 * 256 - 200, 42 * 256 + 99, 17 * 256 - 1}};
    uint32_t outcome;
    OK(ht_tile_grab_pole(world, NULL, &actor, 0, &outcome));
    CHECK(outcome == 1 && actor.bounds.left == 42 * 256 + 78);
    OK(ht_tile_climb(world, NULL, &actor, -9000, &outcome));
    CHECK(outcome == HT_TILE_CLIMB_TOP && actor.bounds.top == 4 * 256);

    HtTileObject object = {.x = 42 * 16, .y = 16 * 16, .width = 8, .height = 16};
    OK(ht_tile_cando(world, NULL, &object, object.x, object.y, &outcome));
    CHECK(outcome == (HT_TILE_PASSABLE | HT_TILE_NOT_STAIR));
    OK(ht_tile_trymove(world, NULL, &object, 42 * 16 + 3, 16 * 16 + 1, &outcome));
    CHECK(outcome == 4 && object.x == 42 * 16 + 3);
}

static void a_player_runs_up_the_hill(const HtTileWorld *world, HtTileBox spawn) {
    HtTileSettings settings;
    HtTilePlayer player = {{0}};
    HtTilePlayerState state;
    EXPECT(NOT_INITIALIZED, ht_tile_player_frame(world, NULL, NULL, &player, 0));
    OK(ht_tile_default_settings(world, &settings));
    settings.run_speed *= 2;
    OK(ht_tile_player_init(&player, &spawn, 0, 0));
    for (int frame = 0; frame < 42; frame++) OK(ht_tile_player_frame(world, NULL, &settings, &player, HT_TILE_BUTTON_RIGHT));
    OK(ht_tile_player_state(&player, &state));
    CHECK(state.actor.bounds.bottom == 14 * 256 - 1 && state.velocity[0] == 56 && state.flags == HT_TILE_PLAYER_ON_GROUND);

    EXPECT(UNKNOWN_FLAG, ht_tile_player_frame(world, NULL, NULL, &player, 32));
    EXPECT(BAD_PROFILE, ht_tile_player_frame(world, &(HtTileRules){.profile = 3}, NULL, &player, 0));
    settings.gravity = 0;
    EXPECT(BAD_SETTING, ht_tile_player_frame(world, NULL, &settings, &player, 0));
}

static void keens_profiles_need_his_tiles(void) {
    File file = read_file("baked/meadow.v1.baked");
    /* The first section is INFO, whose second word is the size of a tile. */
    file.bytes[file.bytes[36] + 4] = 8;
    HT_WORLD_ALIGNED static unsigned char memory[HT_TILE_WORLD_SIZE(0, 0)];
    HtTileWorld *world;
    OK(ht_tile_open_trusted(file.bytes, file.size, memory, sizeof memory, 0, 0, &world));
    HtTileRules keen = {.profile = HT_TILE_PROFILE_KEEN4};
    EXPECT(BAD_TILE_SIZE, ht_tile_step(world, &keen, &(HtTileActor){.bounds = {0, 0, 99, 99}}, &(HtTileStep){0}));
}

int main(void) {
    recorded_steps_match("tiles/hills.csv", HT_TILE_PROFILE_KEEN4, 5000);
    recorded_steps_match("tiles/hills.fullbox.csv", HT_TILE_PROFILE_FULL_BOX, 1000);

    HtTileWorld *world = open_tiles("baked/meadow.v1.baked");
    HtTileInfo info;
    HtTileBox spawn;
    OK(ht_tile_info(world, &info));
    CHECK(info.bounds.right == 64 * 256 - 1 && info.tile_size == 16 * HT_TILE_PIXEL && info.spawn_point_count == 1);
    OK(ht_tile_spawn_point(world, 0, &spawn));
    EXPECT(NO_SUCH_SPAWN_POINT, ht_tile_spawn_point(world, 1, &spawn));
    EXPECT(BAD_BOX, ht_tile_step(world, NULL, &(HtTileActor){.bounds = {1, 0, 0, 0}}, &(HtTileStep){0}));
    EXPECT(NULL_POINTER, ht_tile_step(world, NULL, NULL, &(HtTileStep){0}));
    tiles_change_and_platforms_carry(world, spawn);
    shortcuts_change_nothing(world);
    poles_are_climbed(world);
    a_player_runs_up_the_hill(world, spawn);
    keens_profiles_need_his_tiles();

    File hull = read_file(COURSE);
    EXPECT(WRONG_KIND, ht_tile_open(hull.bytes, hull.size, world, HT_TILE_WORLD_SIZE(2, 2), 2, 2, &world));
    return 0;
}
