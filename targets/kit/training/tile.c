/* Training in a tile level: a platformer with a player, walking enemies and bullets. It is played alone, and then
 * with changed tiles and a moving platform. */

#include "training.h"

enum { CHANGES = 8, PLATFORMS = 1, FRAMES = 300, ENEMIES = 6, HOLD = 32, PIXEL = 16 };

HT_WORLD_ALIGNED static unsigned char memory[HT_TILE_WORLD_SIZE(CHANGES, PLATFORMS)];
static HtTileWorld *world;
static HtTileInfo info;

/* A box of three quarters of a tile, in the open air above the given column. */
static void drop(HtTileBox *box, int32_t column) {
    box->left = column * info.tile_size;
    box->top = info.tile_size;
    box->right = box->left + (info.tile_size * 3 >> 2) - 1;
    box->bottom = box->top + (info.tile_size * 3 >> 2) - 1;
}

/* It slides to and fro, low over the first columns. */
static int move_platform(int frame) {
    static HtTilePlatform platform = {.flags = HT_TILE_PLATFORM_ONE_WAY};
    platform.dx = frame & HOLD ? -PIXEL : PIXEL;
    platform.bounds.left = frame == 0 ? 4 * info.tile_size : platform.bounds.left + platform.dx;
    platform.bounds.right = platform.bounds.left + 3 * info.tile_size;
    platform.bounds.top = info.bounds.bottom - 5 * info.tile_size;
    platform.bounds.bottom = platform.bounds.top + 4 * PIXEL;
    return ht_tile_set_platform(world, 1, &platform);
}

static int play(const HtTileRules *rules, int has_platform) {
    static HtTilePlayer player;
    static HtTilePlayerState state;
    static HtTileActor enemies[ENEMIES];
    static HtTileStep steps[ENEMIES];
    static HtTileTrace trace;
    HtTileBox start;
    drop(&start, 5);
    TRY(ht_tile_player_init(&player, &start, 0, 0));
    for (int index = 0; index < ENEMIES; index++) {
        drop(&enemies[index].bounds, 4 + 6 * index);
        steps[index].dx = PIXEL;
    }

    start_of_workload();
    uint32_t buttons = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % HOLD == 0) {
            buttons = below(4) ? HT_TILE_BUTTON_RIGHT : HT_TILE_BUTTON_LEFT;
            buttons |= below(2) ? HT_TILE_BUTTON_JUMP : 0;
        }
        TRY(has_platform && move_platform(frame));
        TRY(ht_tile_player_frame(world, rules, NULL, &player, buttons));
        TRY(ht_tile_player_state(&player, &state));
        for (int index = 0; index < ENEMIES; index++) {
            HtTileActor *enemy = &enemies[index];
            HtTileStep *step = &steps[index];
            if (enemy->hits.east || enemy->hits.west) step->dx = -step->dx;
            step->dy = enemy->hits.north ? PIXEL : 4 * PIXEL;
            step->flags = enemy->hits.north && index % 2 ? HT_TILE_STEP_STICK : 0;
            TRY(ht_tile_step(world, rules, enemy, step));
            TRY(index % 2 && ht_tile_trace(world, rules, &enemy->bounds, within(3) * PIXEL, 0, &trace));
        }
    }
    end_of_workload();
    return 0;
}

int main(void) {
    static const HtTileRules keen = {.profile = HT_TILE_PROFILE_KEEN4};
    TRY(ht_tile_open(level, level_size, memory, sizeof memory, CHANGES, PLATFORMS, &world));
    TRY(ht_tile_info(world, &info));
    TRY(play(NULL, 0));
    TRY(info.tile_size == 16 * PIXEL && play(&keen, 0));
    for (int32_t change = 0; change < CHANGES; change++) TRY(ht_tile_set(world, 6 + 5 * change, 15, 0));
    return play(NULL, 1);
}
