/* The platformer with a plain collider, as one writes by hand: solid tiles of 8 pixels, one-way floors and one
 * platform. It has no slopes, checks nothing and tunnels at speed. The library only reads the level for it. */

#include "platformer.h"

enum { SHIFT = 7, SIZE = 1 << SHIFT, COLUMNS = 64, ROWS = 32 };
enum { FLOOR = 1, SOLID = 2, PICKUP = 4 };
enum { RUN_SPEED = 14, ACCELERATION = 2, JUMP_SPEED = 42, GRAVITY = 2, FALL_SPEED = 48, STICK = 24 };

/* Places wrap round, into the empty cells beyond the level. */
IN_EWRAM static uint8_t cells[ROWS][COLUMNS];
#define CELL(x, y) cells[(y) >> SHIFT & (ROWS - 1)][(x) >> SHIFT & (COLUMNS - 1)]

static HtTileActor player;
static int32_t player_dx, player_dy;

static void read_cells(void) {
    TRY(info.tile_size != SIZE || info.bounds.right >= (COLUMNS - 2) * SIZE || info.bounds.bottom >= (ROWS - 2) * SIZE);
    for (int32_t y = 0; y < info.bounds.bottom; y += SIZE) {
        for (int32_t x = 0; x < info.bounds.right; x += SIZE) {
            HtTile tile;
            TRY(ht_tile_get(world, x >> SHIFT, y >> SHIFT, &tile));
            CELL(x, y) = (tile.faces.north ? FLOOR : 0) | (tile.faces.west ? SOLID : 0);
            CELL(x, y) |= tile.number == pickup_tile ? PICKUP : 0;
        }
    }
}

/* Moves across and then up or down, and looks only at the cells that an edge enters. */
IN_IWRAM static void collide(HtTileActor *actor, int32_t dx, int32_t dy) {
    HtTileBox box = actor->bounds;
    HtTileFaces hits = {0};
    int32_t edge = dx > 0 ? box.right : box.left;
    if ((edge ^ (edge + dx)) >> SHIFT) {
        int met = 0;
        for (int32_t y = box.top & -SIZE; y <= box.bottom; y += SIZE) met |= CELL(edge + dx, y);
        if (met & SOLID) {
            *(dx > 0 ? &hits.west : &hits.east) = 1;
            dx = (dx > 0 ? edge | (SIZE - 1) : edge & -SIZE) - edge;
        }
    }
    if (box.bottom + 1 == platform.bounds.top && box.right >= platform.bounds.left && box.left <= platform.bounds.right) {
        dx += platform.dx;
    }
    box.left += dx;
    box.right += dx;

    edge = dy > 0 ? box.bottom : box.top;
    if ((edge ^ (edge + dy)) >> SHIFT) {
        int met = 0;
        for (int32_t x = box.left & -SIZE; x <= box.right; x += SIZE) met |= CELL(x, edge + dy);
        if (met & (dy > 0 ? FLOOR : SOLID)) {
            *(dy > 0 ? &hits.north : &hits.south) = 1;
            dy = (dy > 0 ? edge | (SIZE - 1) : edge & -SIZE) - edge;
        }
    }
    int32_t room = platform.bounds.top - 1 - box.bottom;
    if (room >= 0 && room < dy && box.right >= platform.bounds.left && box.left <= platform.bounds.right) {
        hits.north = 1;
        dy = room;
    }
    box.top += dy;
    box.bottom += dy;
    actor->bounds = box;
    actor->hits = hits;
}

static void place_player(const HtTileBox *box) {
    player = (HtTileActor){.bounds = *box};
    player_dx = player_dy = 0;
}

static const HtTileBox *move_player(uint32_t buttons) {
    static uint32_t held;
    int32_t wanted = buttons & HT_TILE_BUTTON_RIGHT ? RUN_SPEED : -RUN_SPEED;
    player_dx += player_dx < wanted ? ACCELERATION : player_dx > wanted ? -ACCELERATION : 0;
    if (player.hits.north && buttons & ~held & HT_TILE_BUTTON_JUMP) player_dy = -JUMP_SPEED;
    if (player_dy < FALL_SPEED) player_dy += GRAVITY;
    held = buttons;
    collide(&player, player_dx, player_dy);
    if (player.hits.east || player.hits.west) player_dx = 0;
    if (player.hits.north || player.hits.south) player_dy = 0;
    return &player.bounds;
}

/* `collide` reads the game's own. */
static void move_platform(const HtTilePlatform *moved) {
    (void)moved;
}

static void move_enemy(HtTileActor *enemy, const HtTileStep *step) {
    collide(enemy, step->dx, step->flags ? STICK : step->dy);
}

IN_IWRAM static int move_bullet(HtTileBox *bullet, int32_t dx, int32_t dy) {
    *bullet = (HtTileBox){bullet->left + dx, bullet->top + dy, bullet->right + dx, bullet->bottom + dy};
    int32_t front = dx > 0 ? bullet->right : bullet->left;
    return (CELL(front, bullet->top) | CELL(front, bullet->bottom)) & SOLID;
}

static int take_pickup(int32_t column, int32_t row) {
    uint8_t *cell = &CELL(column * SIZE, row * SIZE);
    int has_pickup = *cell & PICKUP;
    *cell &= (uint8_t)~PICKUP;
    return has_pickup != 0;
}

int main(void) {
    open_level();
    read_cells();
    return play();
}
