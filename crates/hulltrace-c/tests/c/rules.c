/* Half-Life, QuakeWorld, base velocity and saved players, against the replays recorded from the games. */

#include "support.h"

#include <stddef.h>

#define PLAIN "msec,pitch,yaw,forward,side,up,jump,duck,x,y,z,vx,vy,vz,on_ground,ducked,water_level"

enum { MSEC, PITCH, YAW, FORWARD, SIDE, UP, JUMP, DUCK, AT, VELOCITY = 11, ON_GROUND = 14, DUCKED, WATER, EXTRA };
enum { PUSH = EXTRA, BELT = PUSH + 3, GRAVITY = BELT + 3, FRICTION, BASE, MOST_COLUMNS = BASE + 3 };

/* The columns that a replay has after the plain ones. */
typedef enum { NO_EXTRA, LONG_JUMP, MAX_SPEED, BASE_VELOCITY } Extra;

static const struct {
    const char *header;
    int columns;
} TABLES[] = {
    [NO_EXTRA] = {PLAIN, EXTRA},
    [LONG_JUMP] = {PLAIN ",long_jump", EXTRA + 1},
    [MAX_SPEED] = {PLAIN ",max_speed", EXTRA + 1},
    [BASE_VELOCITY] = {PLAIN ",push_x,push_y,push_z,belt_x,belt_y,belt_z,gravity,friction,base_x,base_y,base_z",
                       MOST_COLUMNS},
};

#define VECTOR(row, first) ((Scalar[])XYZ((row)[first], (row)[(first) + 1], (row)[(first) + 2]))

static Ht(HullWorld) *world;
static Ht(Movement) counterstrike, halflife, quakeworld;

static Ht(PlayerState) state_of(const Ht(Player) *player) {
    Ht(PlayerState) state;
    OK(ht(player_state)(player, &state));
    return state;
}

static int is_zero(const float *vector) { return vector[0] == 0 && vector[1] == 0 && vector[2] == 0; }

static int matches(Ht(PlayerState) state, const float *row) {
#ifdef FIXED
    return is_within(state.origin, &row[AT], 1.0 / 16) && is_within(state.base_velocity, &row[BASE], 1.0 / 16);
#else
    return is_within(state.origin, &row[AT], 0) && is_within(state.velocity, &row[VELOCITY], 0) &&
           is_within(state.base_velocity, &row[BASE], 0) && !(state.flags & HT_PLAYER_ON_GROUND) == !row[ON_GROUND] &&
           state.water_level == (uint32_t)row[WATER];
#endif
}

static void apply(Ht(Player) *player, const float *row, Extra extra) {
    Ht(PlayerModifiers) modifiers;
    OK(ht(player_modifiers)(player, &modifiers));
    if (extra == LONG_JUMP) modifiers.flags = row[EXTRA] ? HT_MODIFIER_LONG_JUMP : 0;
    if (extra == MAX_SPEED) modifiers.speed_limit = S(row[EXTRA]);
    if (extra == BASE_VELOCITY) {
        modifiers.gravity_scale = S(row[GRAVITY]);
        modifiers.friction_scale = S(row[FRICTION]);
        if (!is_zero(&row[PUSH])) OK(ht(player_push)(player, VECTOR(row, PUSH)));
        if (!is_zero(&row[BELT])) OK(ht(player_convey)(player, VECTOR(row, BELT)));
    }
    OK(ht(player_set_modifiers)(player, &modifiers));
}

/* The player is saved and restored before each frame. */
static void replay(const char *path, const Ht(Movement) *movement, Extra extra) {
    const HtHullRules rules = {.profile = movement == &quakeworld ? HT_PROFILE_QUAKEWORLD : HT_PROFILE_GOLDSRC};
    FILE *table = open_table(path, TABLES[extra].header);
    float row[MOST_COLUMNS] = {0};
    Ht(Player) player;
    CHECK(read_row(table, row, TABLES[extra].columns));
    OK(ht(player_init)(&player, VECTOR(row, AT)));

    int frames = 0;
    for (; read_row(table, row, TABLES[extra].columns); frames++) {
        Ht(Command) command = {.msec = (uint32_t)row[MSEC], .pitch = S(row[PITCH]), .yaw = S(row[YAW]),
                               .forward = S(row[FORWARD]), .side = S(row[SIDE]), .up = S(row[UP]),
                               .buttons = (row[JUMP] ? HT_BUTTON_JUMP : 0) | (row[DUCK] ? HT_BUTTON_DUCK : 0)};
        HtSavedState saved;
        apply(&player, row, extra);
        OK(ht(player_save)(&player, &saved));
        memset(&player, 0, sizeof player);
        OK(ht(player_restore)(&player, &saved));
        OK(ht(hull_player_frame)(world, &rules, movement, &player, &command, NULL));
        CHECK(matches(state_of(&player), row));
#ifdef FIXED
        /* Nothing else brings fixed point back to the recorded path. */
        OK(ht(player_set_motion)(&player, VECTOR(row, AT), VECTOR(row, VELOCITY)));
#endif
    }
    printf("%s: %d frames match\n", path, frames);
    CHECK(frames > 100);
    fclose(table);
}

static void each_game_has_its_own_settings(void) {
    Ht(Settings) settings;
    Ht(Movement) movement;
    size_t offset;
    OK(ht(settings_quakeworld)(&settings));
    CHECK(settings.jump_speed == S(270) && settings.swim_keeps == 700);
    OK(ht(settings_halflife)(&settings));
    CHECK(settings.max_speed == S(320) && settings.hop_factor == S(1.7) && settings.flags == HT_SETTINGS_EXTENDED);

    settings.long_jump_rise = S(-1);
    EXPECT(BAD_SETTING, ht(movement_init_halflife)(&movement, &settings, &offset));
    CHECK(offset == offsetof(Ht(Settings), long_jump_rise));
    settings.flags = 0;
    OK(ht(movement_init_halflife)(&movement, &settings, NULL));
}

static void modifiers_are_checked(void) {
    Ht(Player) player;
    const Ht(Command) command = {.msec = 10};
    OK(ht(player_init)(&player, (Scalar[])XYZ(-896, 256, 100)));
    EXPECT(UNKNOWN_FLAG, ht(player_set_modifiers)(&player, &(Ht(PlayerModifiers)){.flags = 2}));
    OK(ht(player_set_modifiers)(&player, &(Ht(PlayerModifiers)){.gravity_scale = S(65)}));
    EXPECT(BAD_MODIFIER, ht(hull_player_frame)(world, NULL, &halflife, &player, &command, NULL));
}

static void a_teleporter_drops_the_base_velocity(void) {
    Ht(Player) player;
    OK(ht(player_init)(&player, (Scalar[])XYZ(0, 0, 0)));
    OK(ht(player_set_base_velocity)(&player, (Scalar[])XYZ(100, 0, 0)));
    CHECK(state_of(&player).base_velocity[0] == S(100));
    OK(ht(player_teleport)(&player, (Scalar[])XYZ(-896, 256, 100), (Scalar[])XYZ(0, 300, 0)));
    const Ht(PlayerState) state = state_of(&player);
    CHECK(state.base_velocity[0] == 0 && state.origin[2] == S(100) && state.velocity[1] == S(300));
}

static void saved_states_are_checked(void) {
    Ht(Player) player;
    HtTilePlayer tile_player;
    HtTilePlayerState tile_state;
    HtSavedState saved;
    OK(ht_tile_player_init(&tile_player, &(HtTileBox){0, 0, 255, 255}, 7, 0));
    OK(ht_tile_player_save(&tile_player, &saved));
    EXPECT(WRONG_STATE, ht(player_restore)(&player, &saved));
    memset(&tile_player, 0, sizeof tile_player);
    OK(ht_tile_player_restore(&tile_player, &saved));
    OK(ht_tile_player_state(&tile_player, &tile_state));
    CHECK(tile_state.velocity[0] == 7);

    OK(ht(player_init)(&player, (Scalar[])XYZ(1, 2, 3)));
    OK(ht(player_save)(&player, &saved));
    CHECK(saved.count == 14);
    saved.count = 13;
    EXPECT(BAD_STATE, ht(player_restore)(&player, &saved));
    saved.count = 1000;
    EXPECT(BAD_STATE, ht(player_restore)(&player, &saved));
    /* The lowest byte of the first word is the version. */
    saved.words[0] |= 0xFF;
    EXPECT(NEWER_STATE, ht(player_restore)(&player, &saved));
    CHECK(state_of(&player).origin[2] == S(3));
}

int main(void) {
    world = open_level(read_file(COURSE), 4, 0);
    OK(ht(movement_init)(&counterstrike, NULL, NULL));
    OK(ht(movement_init_halflife)(&halflife, NULL, NULL));
    OK(ht(movement_init_quakeworld)(&quakeworld, NULL, NULL));
    replay("rules-replays/course.quakeworld.bhop.csv", &quakeworld, NO_EXTRA);
    replay("rules-replays/course.quakeworld.water_jump.csv", &quakeworld, NO_EXTRA);
    replay("rules-replays/course.halflife.duck_tunnel.csv", &halflife, NO_EXTRA);
    replay("rules-replays/course.halflife.long_jump_ladder.csv", &halflife, LONG_JUMP);
    replay("rules-replays/course.halflife.max_speed.csv", &halflife, MAX_SPEED);
    replay("rules-replays/course.halflife.base_random.csv", &halflife, BASE_VELOCITY);
    replay("rules-replays/course.counterstrike.base_conveyor.csv", &counterstrike, BASE_VELOCITY);
    replay("rules-replays/course.counterstrike.base_scales.csv", &counterstrike, BASE_VELOCITY);
    each_game_has_its_own_settings();
    modifiers_are_checked();
    a_teleporter_drops_the_base_velocity();
    saved_states_are_checked();
}
