//! The specials of Doom, and Boom's generalised doors and lifts. Each number implies its trigger.

use super::meaning::{Door, Effect, Meaning};
use super::neighbours::Goal;
use crate::doom::records::Line;
use hulltrace::sector::raw::{Action, Special};

const WALK: u32 = Special::CROSS << Special::PLAYER;
const SWITCH: u32 = Special::USE << Special::PLAYER;
const GUN: u32 = Special::BUMP << Special::SHOT;
const REPEATS: u32 = Special::REPEATS;

/// In tics.
const DOOR_WAIT: i32 = 150;
const LIFT_WAIT: i32 = 105;

/// The first numbers of Boom's kinds.
const BOOM_CRUSHERS: i32 = 0x2F80;
const BOOM_LIFTS: i32 = 0x3400;
const BOOM_LOCKED_DOORS: i32 = 0x3800;
const BOOM_DOORS: i32 = 0x3C00;
const BOOM_CEILINGS: i32 = 0x4000;

pub(super) fn meaning(line: &Line) -> Meaning {
    let number = line.special;
    let tag = line.args[0];
    if number >= BOOM_CRUSHERS {
        return generalised(number, tag);
    }
    let is_manual = matches!(number, 1 | 26..=28 | 31..=34 | 117 | 118);
    let lock = match number {
        28 | 33 | 134 | 135 => 1,
        26 | 32 | 99 | 133 => 2,
        27 | 34 | 136 | 137 => 3,
        _ => 0,
    };
    Meaning { effect: effect(number, tag), triggers: triggers(number), lock, tag: (!is_manual).then_some(tag) }
}

fn triggers(number: i32) -> u32 {
    let with_monsters = |triggers: u32| triggers | triggers << Special::MONSTER;
    match number {
        1 => with_monsters(SWITCH) | REPEATS,
        4 | 10 | 39 => with_monsters(WALK),
        88 | 97 => with_monsters(WALK) | REPEATS,
        125 => WALK << Special::MONSTER,
        126 => WALK << Special::MONSTER | REPEATS,
        24 | 47 => GUN,
        46 => GUN | REPEATS,
        2 | 3 | 5 | 6 | 8 | 12 | 13 | 16 | 17 | 19 | 22 | 25 | 30 | 35..=38 | 40 | 44 | 52..=54 | 56..=59 => WALK,
        100 | 104 | 108..=110 | 119 | 121 | 124 | 130 | 141 => WALK,
        72..=77 | 79..=84 | 86 | 87 | 89..=96 | 98 | 105..=107 | 120 | 128 | 129 => WALK | REPEATS,
        7 | 9 | 11 | 14 | 15 | 18 | 20 | 21 | 23 | 29 | 31..=34 | 41 | 49..=51 | 55 | 71 | 101..=103 => SWITCH,
        111..=113 | 118 | 122 | 127 | 131 | 133 | 135 | 137 | 140 | 158..=171 | 174 | 175 => SWITCH,
        26..=28 | 42 | 43 | 45 | 60..=70 | 99 | 114..=117 | 123 | 132 | 134 | 136 | 138 | 139 => SWITCH | REPEATS,
        176..=196 => SWITCH | REPEATS,
        _ => 0,
    }
}

fn effect(number: i32, tag: i32) -> Effect {
    match number {
        1 | 4 | 26..=29 | 63 | 90 => Effect::door(Door::OpenWaitClose, 2.0, DOOR_WAIT),
        105 | 108 | 111 | 114 | 117 => Effect::door(Door::OpenWaitClose, 8.0, DOOR_WAIT),
        2 | 31..=34 | 46 | 61 | 86 | 103 => Effect::door(Door::Open, 2.0, 0),
        99 | 106 | 109 | 112 | 115 | 118 | 133..=137 => Effect::door(Door::Open, 8.0, 0),
        3 | 42 | 50 | 75 => Effect::door(Door::Close, 2.0, 0),
        107 | 110 | 113 | 116 => Effect::door(Door::Close, 8.0, 0),
        16 | 76 | 175 | 196 => Effect::door(Door::CloseWaitOpen, 2.0, 30 * 35),

        10 | 21 | 62 | 88 => Effect::lift(Goal::LowestFloor(0.0), 4.0, LIFT_WAIT),
        120..=123 => Effect::lift(Goal::LowestFloor(0.0), 8.0, LIFT_WAIT),
        53 | 87 | 162 | 181 => Effect::perpetual_lift(0.0, 1.0, LIFT_WAIT),
        54 | 89 | 163 | 182 => Effect::stop(Action::FLOOR),

        23 | 37 | 38 | 60 | 82 | 84 => Effect::floor(Goal::LowestFloor(0.0), 1.0),
        19 | 45 | 83 | 102 => Effect::floor(Goal::HighestFloor(0.0), 1.0),
        36 | 70 | 71 | 98 => Effect::floor(Goal::HighestFloor(8.0), 4.0),
        5 | 24 | 64 | 91 | 101 => Effect::floor(Goal::Headroom(0.0), 1.0),
        55 | 56 | 65 | 94 => Effect::floor(Goal::Headroom(-8.0), 1.0),
        18 | 69 | 119 | 128 => Effect::floor(Goal::NextFloorUp, 1.0),
        129..=132 => Effect::floor(Goal::NextFloorUp, 4.0),
        20 | 22 | 47 | 68 | 95 => Effect::floor(Goal::NextFloorUp, 0.5),
        58 | 59 | 92 | 93 => Effect::floor(Goal::OwnFloor(24.0), 1.0),
        15 | 66 => Effect::floor(Goal::OwnFloor(24.0), 0.5),
        14 | 67 => Effect::floor(Goal::OwnFloor(32.0), 0.5),
        140 => Effect::floor(Goal::OwnFloor(512.0), 1.0),

        41 | 43 => Effect::ceiling(Goal::OwnFloor(0.0), 1.0),
        44 | 72 => Effect::ceiling(Goal::OwnFloor(8.0), 1.0),
        40 => Effect::ceiling(Goal::HighestCeiling, 1.0),
        25 | 49 | 73 | 141 => Effect::crusher(1.0),
        6 | 77 => Effect::crusher(2.0),
        57 | 74 => Effect::stop(Action::CEILING),

        39 | 97 | 125 | 126 | 174 | 195 => Effect::Teleport { id: 0, tag },

        // Exits, lights, scrolling, friction, wind and the like.
        11..=13 | 17 | 35 | 48 | 51 | 52 | 79..=81 | 85 | 104 | 124 | 138 | 139 | 156 | 157 | 169..=173 => {
            Effect::Nothing
        }
        192..=194 | 197 | 198 | 213..=218 | 223..=226 | 242 | 245..=255 | 260 | 261 | 271 | 272 => Effect::Nothing,
        // The 3D floors of Legacy and EDGE, and Eternity's linked portals.
        281 | 289 | 300..=306 | 358 | 359 | 376 | 377 | 400..=417 => Effect::NotSupported,
        _ => Effect::NotRun,
    }
}

fn generalised(number: i32, tag: i32) -> Meaning {
    let field = |shift: i32, bits: i32| (number >> shift & ((1 << bits) - 1)) as usize;
    let speed = [2.0, 4.0, 8.0, 16.0][field(3, 2)];
    let (effect, monsters, lock) = match number {
        BOOM_LIFTS..BOOM_LOCKED_DOORS => {
            let wait = [35, LIFT_WAIT, 165, 350][field(6, 2)];
            let goal = [Goal::LowestFloor(0.0), Goal::NextFloorDown, Goal::LowestCeiling(0.0)].get(field(8, 2));
            let effect = goal.map_or(Effect::perpetual_lift(0.0, speed, wait), |&goal| Effect::lift(goal, speed, wait));
            (effect, field(5, 1), 0)
        }
        BOOM_LOCKED_DOORS..BOOM_DOORS => {
            let door = [Door::OpenWaitClose, Door::Open][field(5, 1)];
            (Effect::door(door, speed, DOOR_WAIT), 0, [100, 1, 2, 3, 4, 5, 6, 101][field(6, 3)])
        }
        BOOM_DOORS..BOOM_CEILINGS => {
            let door = [Door::OpenWaitClose, Door::Open, Door::CloseWaitOpen, Door::Close][field(5, 2)];
            (Effect::door(door, speed, [35, DOOR_WAIT, 300, 1050][field(8, 2)]), field(7, 1), 0)
        }
        _ => (Effect::NotRun, 0, 0),
    };
    let trigger = [WALK, SWITCH, GUN, SWITCH][field(1, 2)];
    let by_monsters = if monsters == 1 && trigger != GUN { trigger << Special::MONSTER } else { 0 };
    let triggers = trigger | by_monsters | [0, REPEATS][field(0, 1)];
    Meaning { effect, triggers, lock, tag: (field(1, 2) != 3).then_some(tag) }
}
