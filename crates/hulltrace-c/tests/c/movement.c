/* Players against the replays recorded from the game, and what a frame reports. */

#include "support.h"

enum { MSEC, PITCH, YAW, FORWARD, SIDE, UP, JUMP, DUCK, AT, VELOCITY = 11, ON_GROUND = 14, DUCKED, WATER, COLUMNS };

static Ht(HullWorld) *world;
static Ht(Movement) movement;

static Ht(PlayerState) state_of(const Ht(Player) *player) {
    Ht(PlayerState) state;
    OK(ht(player_state)(player, &state));
    return state;
}

static int matches(Ht(PlayerState) state, const float *row) {
#ifdef FIXED
    return is_within(state.origin, &row[AT], 1.0 / 16);
#else
    return has_bits(state.origin, &row[AT], 3) && has_bits(state.velocity, &row[VELOCITY], 3) &&
           !(state.flags & HT_PLAYER_ON_GROUND) == !row[ON_GROUND] && state.water_level == (uint32_t)row[WATER] &&
           state.hull == (row[DUCKED] ? HT_HULL_CROUCHED : HT_HULL_STANDING);
#endif
}

/* Returns the number of frames on a ladder. */
static int replay(const char *path) {
    FILE *table =
        open_table(path, "msec,pitch,yaw,forward,side,up,jump,duck,x,y,z,vx,vy,vz,on_ground,ducked,water_level");
    float row[COLUMNS];
    Ht(Player) player;
    CHECK(read_row(table, row, COLUMNS));
    OK(ht(player_init)(&player, (Scalar[])XYZ(row[AT], row[AT + 1], row[AT + 2])));
    OK(ht(hull_player_locate)(world, NULL, &movement, &player));
    CHECK(matches(state_of(&player), row));

    Ht(Player) twin = player;
    Ht(Neighbourhood) neighbourhood = {0};
    EXPECT(NOT_INITIALIZED, ht(hull_player_frame_cached)(world, NULL, &movement, &twin, &neighbourhood, NULL, NULL));
    OK(ht(neighbourhood_init)(&neighbourhood));

    int frames = 0, on_ladder = 0;
    for (; read_row(table, row, COLUMNS); frames++) {
        Ht(Report) report;
        Ht(Command) command = {.msec = (uint32_t)row[MSEC], .pitch = S(row[PITCH]), .yaw = S(row[YAW]),
                               .forward = S(row[FORWARD]), .side = S(row[SIDE]), .up = S(row[UP]),
                               .buttons = (row[JUMP] ? HT_BUTTON_JUMP : 0) | (row[DUCK] ? HT_BUTTON_DUCK : 0)};
        OK(ht(hull_player_frame)(world, NULL, &movement, &player, &command, &report));
        CHECK(matches(state_of(&player), row));
        Ht(Report) same;
        OK(ht(hull_player_frame_cached)(world, NULL, &movement, &twin, &neighbourhood, &command, &same));
        Ht(PlayerState) states[2] = {state_of(&player), state_of(&twin)};
        CHECK(memcmp(&states[0], &states[1], sizeof states[0]) == 0 && memcmp(&report, &same, sizeof same) == 0);
        on_ladder += report.ladder != HT_BODY_NONE;
    }
    printf("%s: %d frames match\n", path, frames);
    CHECK(frames > 100);
    fclose(table);
    return on_ladder;
}

static void reports_and_saved_players(void) {
    Ht(Player) player;
    Ht(Report) report;
    HtBody crate;
    Ht(HullEntity) box = {.flags = HT_ENTITY_BOX, .max = XYZ(8, 64, 64), .origin = XYZ(-879, 224, 0)};
    OK(ht(hull_entity_add)(world, &box, &crate));
    OK(ht(player_init)(&player, (Scalar[])XYZ(-896, 256, 36.03125)));
    OK(ht(player_set_motion)(&player, NULL, (Scalar[])XYZ(250, 0, 0)));
    const Ht(Player) saved = player;

    Ht(Command) command = {.msec = 10};
    OK(ht(hull_player_frame)(world, NULL, &movement, &player, &command, &report));
    CHECK(report.flags == 0 && report.ground == HT_BODY_WORLD && report.touch_count >= 1);
    CHECK(report.touches[0].body == crate && report.touches[0].normal[0] == -UNIT_ONE);
    CHECK(state_of(&player).velocity[0] == 0);

    player = saved;
    command.buttons = HT_BUTTON_JUMP;
    OK(ht(hull_player_frame)(world, &(HtHullRules){.ignore = crate}, &movement, &player, &command, &report));
    CHECK(report.flags == HT_REPORT_JUMPED && report.ground == HT_BODY_NONE && report.touch_count == 0);
    CHECK(state_of(&player).velocity[0] == S(250) && state_of(&player).stamina > S(1300));

    OK(ht(player_set_motion)(&player, (Scalar[])XYZ(-875, 256, 40), NULL));
    OK(ht(hull_player_frame)(world, NULL, &movement, &player, &command, &report));
    CHECK(report.flags == HT_REPORT_STUCK && state_of(&player).velocity[0] == S(250));
    OK(ht(player_set_ducked)(&player, 1));
    CHECK(state_of(&player).hull == HT_HULL_CROUCHED && state_of(&player).eye_height == S(12));
    OK(ht(hull_entity_remove)(world, crate));
}

static void settings_take_effect(void) {
    Ht(Settings) settings;
    Ht(Movement) weightless;
    Ht(Player) player;
    OK(ht(settings_default)(&settings));
    CHECK(settings.gravity == S(800) && settings.paddle_speeds[2] == S(50) && settings.stamina_percent == 19);
    settings.gravity = 0;
    OK(ht(movement_init)(&weightless, &settings, NULL));
    OK(ht(player_init)(&player, (Scalar[])XYZ(-896, 256, 100)));
    OK(ht(hull_player_frame)(world, NULL, &weightless, &player, &(Ht(Command)){.msec = 100}, NULL));
    CHECK(state_of(&player).origin[2] == S(100));
    OK(ht(hull_player_frame)(world, NULL, &movement, &player, &(Ht(Command)){.msec = 100}, NULL));
    CHECK(state_of(&player).origin[2] < S(97));
}

int main(void) {
    world = open_level(read_file(COURSE), 4, 0);
    OK(ht(movement_init)(&movement, NULL, NULL));
    CHECK(replay("replays/course.ladder.csv") > 0);
    CHECK(replay("replays/course.swim.csv") == 0);
    replay("replays/course.duck_tunnel.csv");
    replay("replays/course.stack_pixelwalk.csv");
#ifndef FIXED
    /* Fixed point drifts from these, since nothing brings it back to the recorded path. */
    replay("replays/course.bhop.csv");
    replay("replays/course.random1.csv");
#endif
    reports_and_saved_players();
    settings_take_effect();
}
