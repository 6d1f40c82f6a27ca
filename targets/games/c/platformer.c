/* The platformer with hulltrace's collision. Its variant is the number of a profile. */

#include "platformer.h"

static const HtTileRules chosen_rules = {.profile = VARIANT};
static const HtTileRules *const rules = VARIANT == HT_TILE_PROFILE_ROBUST ? NULL : &chosen_rules;

static HtTilePlayer player;

static void place_player(const HtTileBox *box) {
    TRY(ht_tile_player_init(&player, box, 0, 0));
}

static const HtTileBox *move_player(uint32_t buttons) {
    static HtTilePlayerState state;
    TRY(ht_tile_player_frame(world, rules, NULL, &player, buttons));
    TRY(ht_tile_player_state(&player, &state));
    return &state.actor.bounds;
}

static void move_platform(const HtTilePlatform *moved) {
    TRY(ht_tile_set_platform(world, 1, moved));
}

static void move_enemy(HtTileActor *enemy, const HtTileStep *step) {
    TRY(ht_tile_step(world, rules, enemy, step));
}

static int move_bullet(HtTileBox *bullet, int32_t dx, int32_t dy) {
    HtTileTrace trace;
    TRY(ht_tile_trace(world, rules, bullet, dx, dy, &trace));
    *bullet = trace.end;
    return (int)(trace.flags | trace.hits.north | trace.hits.east | trace.hits.south | trace.hits.west);
}

static int take_pickup(int32_t column, int32_t row) {
    HtTile tile;
    if (ht_tile_get(world, column, row, &tile) != HT_STATUS_OK || tile.number != pickup_tile) return 0;
    /* The level may have such tiles of its own, and there is no slot to change those. */
    return ht_tile_set(world, column, row, 0) == HT_STATUS_OK;
}

int main(void) {
    open_level();
    return play();
}
