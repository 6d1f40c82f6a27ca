//! The specials of Doom, with those that Boom and later ports add. Each number implies its trigger.

use super::meaning::{AT_ONCE, Chain, Door, Effect, Meaning, Stairs};
use super::neighbours::Direction::{Down, Either, Up};
use super::neighbours::Goal;
use hulltrace::sector::raw::{Action, Special};

pub(super) const WALK: u32 = Special::CROSS << Special::PLAYER;
pub(super) const SWITCH: u32 = Special::USE << Special::PLAYER;
pub(super) const GUN: u32 = Special::BUMP << Special::SHOT;
pub(super) const REPEATS: u32 = Special::REPEATS;

/// In tics.
pub(super) const DOOR_WAIT: i32 = 150;
pub(super) const LIFT_WAIT: i32 = 105;

/// The first numbers of Boom's generalised kinds, and the first number after them.
const BOOM_CRUSHERS: i32 = 0x2F80;
const BOOM_STAIRS: i32 = 0x3000;
const BOOM_LIFTS: i32 = 0x3400;
const BOOM_LOCKED_DOORS: i32 = 0x3800;
const BOOM_DOORS: i32 = 0x3C00;
const BOOM_CEILINGS: i32 = 0x4000;
const BOOM_FLOORS: i32 = 0x6000;
const BOOM_END: i32 = 0x8000;

pub(super) fn meaning(number: i32, tag: i32) -> Meaning {
    if (BOOM_CRUSHERS..BOOM_END).contains(&number) {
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

/// Whether release 0.1 gave a special actions.
pub(super) fn was_always_run(number: i32) -> bool {
    let is_stairs_or_donut = matches!(number, 7..=9 | 100 | 127);
    !is_stairs_or_donut
        && matches!(number, 1..=141 | 162 | 163 | 174 | 175 | 181 | 182 | 195 | 196 | BOOM_LIFTS..BOOM_CEILINGS)
}

pub(super) fn with_monsters(triggers: u32) -> u32 {
    triggers | triggers << Special::MONSTER
}

fn triggers(number: i32) -> u32 {
    match number {
        4 | 10 | 39 | 207 | 243 | 262 => with_monsters(WALK),
        88 | 97 | 208 | 244 | 263 => with_monsters(WALK) | REPEATS,
        174 | 209 => with_monsters(SWITCH),
        1 | 195 | 210 => with_monsters(SWITCH) | REPEATS,
        125 | 264 | 266 | 268 => WALK << Special::MONSTER,
        126 | 265 | 267 | 269 => WALK << Special::MONSTER | REPEATS,
        24 | 47 | 197 | 198 | 279 | 438 => GUN,
        46 | 278 | 439 => GUN | REPEATS,

        2 | 3 | 5 | 6 | 8 | 12 | 13 | 16 | 17 | 19 | 22 | 25 | 30 | 35..=38 | 40 | 44 | 52..=54 | 56..=59 => WALK,
        100 | 104 | 108..=110 | 119 | 121 | 124 | 130 | 141..=146 | 153 | 199 | 200 | 219 => WALK,
        227 | 231 | 235 | 239 | 274 | 275 | 338 | 339 | 348 | 436 => WALK,

        72..=77 | 79..=84 | 86 | 87 | 89..=96 | 98 | 105..=107 | 120 | 128 | 129 | 147..=152 => WALK | REPEATS,
        154..=157 | 201 | 202 | 212 | 220 | 228 | 232 | 236 | 240 | 256 | 257 | 270 | 273 | 437 => WALK | REPEATS,

        7 | 9 | 11 | 14 | 15 | 18 | 20 | 21 | 23 | 29 | 31..=34 | 41 | 49..=51 | 55 | 71 | 101..=103 => SWITCH,
        111..=113 | 118 | 122 | 127 | 131 | 133 | 135 | 137 | 140 | 158..=173 | 175 | 189 | 203 | 204 => SWITCH,
        221 | 229 | 233 | 237 | 241 | 277 | 349 | 434 => SWITCH,

        26..=28 | 42 | 43 | 45 | 60..=70 | 78 | 99 | 114..=117 | 123 | 132 | 134 | 136 | 138 | 139 => SWITCH | REPEATS,
        176..=188 | 190..=194 | 196 | 205 | 206 | 211 | 222 | 230 | 234 | 238 | 258 | 259 => SWITCH | REPEATS,
        276 | 435 => SWITCH | REPEATS,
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
        54 | 89 | 163 | 182 => Effect::stop(0),
        211 | 212 => Effect::floor(Either, Goal::Toggle, AT_ONCE),
        227..=230 => Effect::elevator(Up, 4.0),
        231..=234 => Effect::elevator(Down, 4.0),
        235..=238 => Effect::elevator(Either, 4.0),

        23 | 37 | 38 | 60 | 82 | 84 | 159 | 177 => Effect::floor(Down, Goal::LowestFloor(0.0), 1.0),
        19 | 45 | 83 | 102 => Effect::floor(Down, Goal::HighestFloor(0.0), 1.0),
        36 | 70 | 71 | 98 => Effect::floor(Down, Goal::HighestOtherFloor(8.0), 4.0),
        219..=222 => Effect::floor(Down, Goal::NextFloor(Down), 1.0),
        5 | 24 | 64 | 91 | 101 => Effect::floor(Up, Goal::Headroom(0.0), 1.0),
        55 | 56 | 65 | 94 => Effect::floor(Up, Goal::Headroom(-8.0), 1.0),
        18 | 69 | 119 | 128 => Effect::floor(Up, Goal::NextFloor(Up), 1.0),
        129..=132 => Effect::floor(Up, Goal::NextFloor(Up), 4.0),
        20 | 22 | 47 | 68 | 95 => Effect::floor(Up, Goal::NextFloor(Up), 0.5),
        434..=439 => Effect::floor(Up, Goal::By(2.0), 1.0),
        58 | 59 | 92 | 93 | 160 | 161 | 179 | 180 => Effect::floor(Up, Goal::By(24.0), 1.0),
        15 | 66 | 143 | 148 => Effect::floor(Up, Goal::By(24.0), 0.5),
        14 | 67 | 144 | 149 => Effect::floor(Up, Goal::By(32.0), 0.5),
        140 | 142 | 147 | 178 => Effect::floor(Up, Goal::By(512.0), 1.0),
        7 | 8 | 256 | 258 => Effect::Stairs(Stairs::new(Chain::SameTexture, 8.0, 0.25)),
        100 | 127 | 257 | 259 => Effect::Stairs(Stairs::new(Chain::SameTexture, 16.0, 4.0)),
        9 | 146 | 155 | 191 => Effect::Donut { pillar_speed: 0.5, pool_speed: 0.5 },

        41 | 43 | 145 | 152 => Effect::ceiling(Down, Goal::OwnFloor(0.0), 1.0),
        44 | 72 | 167 | 187 => Effect::ceiling(Down, Goal::OwnFloor(8.0), 1.0),
        199 | 201 | 203 | 205 => Effect::ceiling(Down, Goal::LowestCeiling(0.0), 1.0),
        200 | 202 | 204 | 206 => Effect::ceiling(Down, Goal::HighestFloor(0.0), 1.0),
        // These are meant to lower the floor too, but only 151 does so when the ceiling can move.
        40 | 166 | 186 => Effect::ceiling(Up, Goal::HighestCeiling, 1.0),
        151 => Effect::split(1.0, 1.0),
        25 | 49 | 73 | 141 | 150 | 165 | 184 | 185 => Effect::crusher(Action::PERPETUAL, 8.0, 1.0),
        6 | 77 | 164 | 183 => Effect::crusher(Action::PERPETUAL, 8.0, 2.0),
        57 | 74 | 168 | 188 => Effect::stop(1),

        39 | 97 | 125 | 126 | 174 | 195 | 207..=210 | 268 | 269 => Effect::Teleport { id: 0, tag },

        // Exits, lights, changes of texture, scrolling and translucency.
        11..=13 | 17 | 35 | 48 | 51 | 52 | 78..=81 | 85 | 104 | 124 | 138 | 139 | 153 | 154 | 156 => Effect::Nothing,
        157 | 169..=173 | 189 | 190 | 192..=194 | 197 | 198 | 213..=215 | 218 | 239..=242 | 245 => Effect::Nothing,
        246 | 249..=251 | 254 | 255 | 260 | 261 | 271 | 272 | 280 | 282 | 284..=288 | 334..=337 => Effect::Nothing,
        348..=353 | 409..=412 | 422..=428 | 1024..=1026 => Effect::Nothing,
        // The 3D floors of Legacy and EDGE, which are made when the map is loaded.
        281 | 289 | 300..=306 | 332 | 400..=408 | 413..=417 => Effect::Nothing,
        // Conveyors, friction, wind, currents and gravity.
        216 | 217 | 223..=226 | 247 | 248 | 252 | 253 | 333 | 354 => Effect::Force,
        // Eternity's linked portals.
        358 | 359 | 376 | 377 => Effect::Portal,
        _ => Effect::NotRun,
    }
}

/// Each field of a generalised number is a few bits: first whether it repeats, then its trigger, then its speed.
fn generalised(number: i32, tag: i32) -> Meaning {
    let field = |shift: i32, bits: i32| (number >> shift & ((1 << bits) - 1)) as usize;
    let speed = [1.0, 2.0, 4.0, 8.0][field(3, 2)];
    let mut monsters = field(5, 1) == 1;
    let mut lock = 0;
    let effect = match number {
        ..BOOM_STAIRS => Effect::crusher(Action::PERPETUAL, 8.0, speed),
        BOOM_STAIRS..BOOM_LIFTS => {
            let chain = [Chain::SameTexture, Chain::AnyTexture][field(9, 1)];
            let step = [4.0, 8.0, 16.0, 24.0][field(6, 2)] * [Down, Up][field(8, 1)].sign();
            Effect::Stairs(Stairs::new(chain, step, [0.25, 0.5, 2.0, 4.0][field(3, 2)]))
        }
        BOOM_LIFTS..BOOM_LOCKED_DOORS => {
            Effect::generalised_lift(field(8, 2), 2.0 * speed, [35, LIFT_WAIT, 175, 350][field(6, 2)])
        }
        BOOM_LOCKED_DOORS..BOOM_DOORS => {
            monsters = false;
            lock = [100, 1, 2, 3, 4, 5, 6, 101][field(6, 3)];
            Effect::door(Door::ALL[field(5, 1)], 2.0 * speed, DOOR_WAIT)
        }
        BOOM_DOORS..BOOM_CEILINGS => {
            monsters = field(7, 1) == 1;
            Effect::door(Door::ALL[field(5, 2)], 2.0 * speed, [35, DOOR_WAIT, 300, 1050][field(8, 2)])
        }
        BOOM_CEILINGS.. => {
            // If the texture changes, the monsters' bit says where the new one comes from.
            monsters &= field(10, 2) == 0;
            let target = field(7, 3);
            let distance = if target == 6 { 24.0 } else { 32.0 };
            let plane = if number < BOOM_FLOORS { Effect::generalised_ceiling } else { Effect::generalised_floor };
            plane(target, [Down, Up][field(6, 1)], distance, speed)
        }
    };
    let trigger = [WALK, SWITCH, GUN, SWITCH][field(1, 2)];
    let triggers = if monsters && trigger != GUN { with_monsters(trigger) } else { trigger };
    Meaning { effect, triggers: triggers | [0, REPEATS][field(0, 1)], lock, tag: (field(1, 2) != 3).then_some(tag) }
}
