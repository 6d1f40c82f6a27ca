/* A platformer: a player, 12 walking enemies, up to 8 bullets, 6 pickups and a one-way moving platform. Every length
 * scales with the level's tiles, and is given below for tiles of 8 pixels.
 *
 * This file is the game. A source that includes it supplies the collision, as the functions declared here. */

#include "game.h"

enum { FRAMES = 600, HOLD = 24, ENEMIES = 12, BULLETS = 8, PICKUPS = 6, RELOAD = 5, BULLET_LIFE = 40, SWING = 64 };

static HtTileWorld *world;
static HtTileInfo info;

/* Puts the player at rest in a box. */
static void place_player(const HtTileBox *box);
/* Moves the player by one frame, and returns its box. */
static const HtTileBox *move_player(uint32_t buttons);
static void move_platform(const HtTilePlatform *platform);
static void move_enemy(HtTileActor *enemy, const HtTileStep *step);
/* Returns whether it hit anything. */
static int move_bullet(HtTileBox *bullet, int32_t dx, int32_t dy);
/* Returns whether the cell held a pickup. */
static int take_pickup(int32_t column, int32_t row);

struct enemy {
    HtTileActor actor;
    HtTileStep step;
};

struct bullet {
    HtTileBox box;
    int32_t dx, dy, life;
};

static struct enemy enemies[ENEMIES];
static struct bullet bullets[BULLETS];
static HtTilePlatform platform = {.flags = HT_TILE_PLATFORM_ONE_WAY};
static uint32_t pickup_tile;
/* A tile is `1 << tile_shift` units, and a pixel of the game is an eighth of that. */
static int32_t tile_shift, pixel;

static int32_t random_column(void) {
    return 3 + below((uint32_t)(info.bounds.right >> tile_shift) - 6);
}

/* A box of so many pixels in the open air near the top of the level. */
static void drop(HtTileBox *box, int32_t width, int32_t height) {
    box->left = random_column() << tile_shift;
    box->top = 4 << tile_shift;
    box->right = box->left + width * pixel - 1;
    box->bottom = box->top + height * pixel - 1;
}

static int has_left_level(const HtTileBox *box) {
    return box->top > info.bounds.bottom || box->right < 0 || box->left > info.bounds.right;
}

static int has_faces(int32_t column, int32_t row) {
    HtTile tile;
    TRY(ht_tile_get(world, column, row, &tile));
    return tile.faces.north | tile.faces.east | tile.faces.south | tile.faces.west;
}

/* Each is the first tile with no face, on the highest floor of a column. */
static void scatter_pickups(void) {
    for (int pickup = 0; pickup < PICKUPS; pickup++) {
        int32_t column = random_column(), row = 4;
        while (row < info.bounds.bottom >> tile_shift && !has_faces(column, row + 1)) row++;
        pickup_tile = 0;
        do TRY(ht_tile_set(world, column, row, ++pickup_tile));
        while (has_faces(column, row));
    }
}

static void open_level(void) {
    HT_WORLD_ALIGNED static unsigned char memory[HT_TILE_WORLD_SIZE(PICKUPS, 1)];
    TRY(ht_tile_open(level, level_size, memory, sizeof memory, PICKUPS, 1, &world));
    TRY(ht_tile_info(world, &info));
    while (1 << tile_shift < info.tile_size) tile_shift++;
    pixel = info.tile_size >> 3;
    scatter_pickups();
    platform.bounds = (HtTileBox){64 * pixel, 72 * pixel, 88 * pixel - 1, 76 * pixel - 1};
}

static void spawn_player(void) {
    HtTileBox box;
    drop(&box, 6, 14);
    place_player(&box);
}

static void spawn_enemy(struct enemy *enemy) {
    *enemy = (struct enemy){.step.dx = below(2) ? pixel >> 1 : -(pixel >> 1)};
    drop(&enemy->actor.bounds, 8, 8);
}

static uint32_t finish(const char *part, uint32_t cycles, const HtTileBox *box) {
    answer((uint32_t)box->left);
    answer((uint32_t)box->top);
    count(part, cycles);
    return cycles;
}

static uint32_t play_platform(int frame) {
    platform.dx = frame & SWING ? -(pixel >> 1) : pixel >> 1;
    platform.bounds.left += platform.dx;
    platform.bounds.right += platform.dx;
    start_timer();
    move_platform(&platform);
    return finish("platform", stop_timer(), &platform.bounds);
}

static uint32_t play_player(int frame) {
    static uint32_t buttons;
    if (frame % HOLD == 0) {
        buttons = below(2) ? HT_TILE_BUTTON_RIGHT : HT_TILE_BUTTON_LEFT;
        buttons |= below(2) ? HT_TILE_BUTTON_JUMP : 0;
    }
    start_timer();
    const HtTileBox *box = move_player(buttons);
    int has_taken = take_pickup((box->left + box->right) >> 1 >> tile_shift, box->bottom >> tile_shift);
    uint32_t cycles = finish("player", stop_timer(), box);
    answer((uint32_t)has_taken);

    if (frame % HOLD % RELOAD == 0) {
        static uint32_t shots;
        struct bullet *bullet = &bullets[shots++ % BULLETS];
        bullet->box = (HtTileBox){box->left + 2 * pixel, box->top + 6 * pixel, box->left + 4 * pixel - 1, box->top + 8 * pixel - 1};
        bullet->dx = buttons & HT_TILE_BUTTON_RIGHT ? 3 * pixel : -3 * pixel;
        bullet->dy = below(4) == 0 ? within(1) * pixel : 0;
        bullet->life = BULLET_LIFE;
    }
    if (has_left_level(box)) spawn_player();
    return cycles;
}

/* It walks along floors, falls off their ends, and turns at walls and at the level's sides. */
static uint32_t play_enemy(struct enemy *enemy) {
    HtTileActor *actor = &enemy->actor;
    HtTileStep *step = &enemy->step;
    int is_blocked_west = actor->hits.east || actor->bounds.left <= 0;
    int is_blocked_east = actor->hits.west || actor->bounds.right >= info.bounds.right;
    if (step->dx < 0 ? is_blocked_west : is_blocked_east) step->dx = -step->dx;
    step->flags = actor->hits.north ? HT_TILE_STEP_STICK : 0;
    step->dy = actor->hits.north ? 0 : step->dy + (step->dy < 4 * pixel ? pixel >> 2 : 0);
    start_timer();
    move_enemy(actor, step);
    uint32_t cycles = finish("enemy", stop_timer(), &actor->bounds);
    if (has_left_level(&actor->bounds)) spawn_enemy(enemy);
    return cycles;
}

static uint32_t play_bullet(struct bullet *bullet) {
    if (bullet->life == 0) return 0;
    start_timer();
    int has_hit = move_bullet(&bullet->box, bullet->dx, bullet->dy);
    uint32_t cycles = finish("bullet", stop_timer(), &bullet->box);
    bullet->life = has_hit || has_left_level(&bullet->box) ? 0 : bullet->life - 1;
    return cycles;
}

static int play(void) {
    spawn_player();
    for (int index = 0; index < ENEMIES; index++) spawn_enemy(&enemies[index]);
    for (int frame = 0; frame < FRAMES; frame++) {
        uint32_t cycles = play_platform(frame);
        cycles += play_player(frame);
        for (int index = 0; index < ENEMIES; index++) cycles += play_enemy(&enemies[index]);
        for (int index = 0; index < BULLETS; index++) cycles += play_bullet(&bullets[index]);
        count("frame", cycles);
    }
    return 0;
}
