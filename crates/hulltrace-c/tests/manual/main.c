/* Runs the examples of docs/c-api.md, which .ci/c-abi gathers in c-api.inc. */

#include "../c/support.h"

#include "c-api.inc"

static void hull_levels_and_players(void) {
    File file = read_file("baked/course.v1.f32.baked");
    HtF32HullWorld *world;
    float z = 100;
    OK(open_hull_level(file.bytes, file.size, &world));
    OK(drop_to_floor(world, -896, 256, &z));
    CHECK(z == 36.03125f);

    HtF32PlayerState state;
    OK(run_forward(world, &state));
    CHECK(state.origin[0] > -800 && state.flags & HT_PLAYER_ON_GROUND);
}

static void mechanisms(void) {
    File file = read_file("baked/factory.v2.f32.baked");
    HtF32HullWorld *world;
    HtF32SpawnPoint spawn;
    HtF32Movement movement;
    HtF32Player player;
    OK(open_hull_level(file.bytes, file.size, &world));
    OK(ht_f32_hull_spawn_point(world, 0, &spawn));
    OK(ht_f32_movement_init(&movement, NULL, NULL));
    OK(ht_f32_player_init(&player, spawn.origin));

    HtF32Scene scene;
    int health[RIDERS] = {100};
    uint32_t event_count = 0;
    OK(start_scene(&scene, world, &movement, &player));
    for (int frame = 0; frame < 600; frame++) {
        OK(play_scene(&scene, &(HtF32Command){.msec = 10, .forward = 250}, health));
        event_count += scene.event_count;
    }
    CHECK(event_count > 0 && scene.events_lost == 0);
}

static void engines(void) {
    File file = read_file("../../crates/hulltrace-maps/assets/course.bsp");
    HtF32HullTrace trace;
    OK(shoot(file.bytes, file.size, &trace));
    CHECK(trace.body == MONSTER && trace.end[0] == -816.03125f);
}

static void doom_levels(void) {
    File file = read_file("baked/yard.v1.fixed.baked");
    HtFixedSectorMover mover;
    OK(run_in_doom(file.bytes, file.size, &mover));
    CHECK(mover.origin[0] + mover.origin[1] > 400 * HT_FIXED_ONE && mover.state & HT_SECTOR_ON_GROUND);
}

static void tile_levels_and_objects(void) {
    File meadow = read_file("baked/meadow.v1.baked");
    HtTilePlayerState state;
    HtTileActor enemy;
    OK(run_on_tiles(meadow.bytes, meadow.size, &state, &enemy));
    CHECK(state.actor.bounds.left > enemy.bounds.right && enemy.hits.north);

    File file = read_file("baked/tiled-objects.v2.baked");
    HtTileMapObject object;
    const char *value;
    OK(find_object(file.bytes, file.size, "Player", "facing", &object, &value));
    CHECK(strcmp(value, "left") == 0 && object.facing == -1);
}

int main(void) {
    hull_levels_and_players();
    mechanisms();
    engines();
    doom_levels();
    tile_levels_and_objects();
}
