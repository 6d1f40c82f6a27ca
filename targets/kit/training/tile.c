/* Training in a tile level: a platformer with a player, walking enemies, bullets and a moving platform. It is played
 * once as the level is, and once with some of its tiles changed. */

#include "training.h"

enum { CHANGES = 6, PLATFORMS = 1, FRAMES = 400, ENEMIES = 8, BULLETS = 4, HOLD = 32 };

HT_WORLD_ALIGNED static unsigned char memory[HT_TILE_WORLD_SIZE(CHANGES, PLATFORMS)];
static HtTileWorld *world;
static HtTileInfo info;
/* An eighth of a tile. */
static int32_t pace;

/* A box of so many paces, in the open air near the top of the level. */
static void drop(HtTileBox *box, int32_t width, int32_t height) {
    box->left = (3 + below(40)) * info.tile_size;
    box->top = 4 * info.tile_size;
    box->right = box->left + width * pace - 1;
    box->bottom = box->top + height * pace - 1;
}

/* It slides to and fro, just over the ground, and some ride on it. */
static int move_platform(int frame) {
    static HtTilePlatform platform = {.flags = HT_TILE_PLATFORM_ONE_WAY};
    platform.dx = frame & HOLD ? -pace : pace;
    platform.bounds.left = frame == 0 ? 2 * info.tile_size : platform.bounds.left + platform.dx;
    platform.bounds.right = platform.bounds.left + 4 * info.tile_size;
    platform.bounds.top = 15 * info.tile_size;
    platform.bounds.bottom = platform.bounds.top + 4 * pace;
    return ht_tile_set_platform(world, 1, &platform);
}

static int move_enemy(const HtTileRules *rules, HtTileActor *enemy, HtTileStep *step) {
    if (enemy->hits.east || enemy->hits.west) step->dx = -step->dx;
    step->dy = enemy->hits.north ? pace : 2 * pace;
    step->flags = enemy->hits.north && below(2) ? HT_TILE_STEP_STICK : 0;
    if (enemy->bounds.top > info.bounds.bottom) drop(&enemy->bounds, 8, 8);
    return ht_tile_step(world, rules, enemy, step);
}

/* One that has hit something starts again from its owner. */
static int move_bullet(const HtTileRules *rules, HtTileTrace *bullet, const HtTileBox *owner, int32_t dx) {
    HtTileBox from = {bullet->end.left, bullet->end.top, bullet->end.right, bullet->end.bottom};
    if (bullet->flags | bullet->hits.north | bullet->hits.east | bullet->hits.south | bullet->hits.west) {
        from = (HtTileBox){owner->left, owner->top, owner->left + 2 * pace, owner->top + 2 * pace};
    }
    return ht_tile_trace(world, rules, &from, dx, below(4) ? 0 : within(pace), bullet);
}

static int play(const HtTileRules *rules) {
    static HtTilePlayer player;
    static HtTilePlayerState state;
    static HtTileActor enemies[ENEMIES];
    static HtTileStep steps[ENEMIES];
    static HtTileTrace bullets[BULLETS];
    static HtTile tile;
    HtTileBox start;
    drop(&start, 6, 14);
    TRY(ht_tile_player_init(&player, &start, 0, 0));
    for (int index = 0; index < ENEMIES; index++) {
        drop(&enemies[index].bounds, 8, 8);
        steps[index].dx = index & 1 ? pace : -pace;
    }

    start_of_workload();
    uint32_t buttons = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % HOLD == 0) {
            buttons = below(2) ? HT_TILE_BUTTON_RIGHT : HT_TILE_BUTTON_LEFT;
            buttons |= below(2) ? HT_TILE_BUTTON_JUMP : 0;
        }
        TRY(move_platform(frame));
        TRY(ht_tile_player_frame(world, rules, NULL, &player, buttons));
        TRY(ht_tile_player_state(&player, &state));
        TRY(ht_tile_get(world, below(40), 12, &tile));
        if (state.actor.bounds.top > info.bounds.bottom) TRY(ht_tile_player_init(&player, &start, 0, 0));
        for (int index = 0; index < ENEMIES; index++) TRY(move_enemy(rules, &enemies[index], &steps[index]));
        for (int index = 0; index < BULLETS; index++) {
            TRY(move_bullet(rules, &bullets[index], &enemies[index].bounds, index & 1 ? 3 * pace : -3 * pace));
        }
    }
    end_of_workload();
    return 0;
}

int main(void) {
    static const HtTileRules keen = {.profile = HT_TILE_PROFILE_KEEN4};
    TRY(ht_tile_open(level, level_size, memory, sizeof memory, CHANGES, PLATFORMS, &world));
    TRY(ht_tile_info(world, &info));
    pace = info.tile_size >> 3;
    /* Keen's rules need his size of tile. */
    TRY(play(info.tile_size == 16 * HT_TILE_PIXEL ? &keen : NULL));
    for (int32_t change = 0; change < CHANGES; change++) TRY(ht_tile_set(world, 5 + 7 * change, 17, 0));
    return play(NULL);
}
