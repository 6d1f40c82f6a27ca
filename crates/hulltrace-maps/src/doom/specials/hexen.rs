//! The specials of Hexen and ZDoom. Their lines say what triggers them.

use super::meaning::{AT_ONCE, Chain, Door, Effect, Meaning, Motion, Stairs};
use super::neighbours::Direction::{Down, Either, Up};
use super::neighbours::Goal;
use crate::doom::records::Line;
use hulltrace::sector::raw::Action;

/// Degrees in one step of a byte's angle.
const BYTE_ANGLE: f64 = 360.0 / 256.0;

/// `None` for a special that only defines something when the map is loaded.
pub(super) fn meaning(line: &Line) -> Option<Meaning> {
    let [tag, second, third, fourth, fifth] = line.args;
    let lock = match line.special {
        1 | 5 | 118 | 121 | 160 | 181 => return None,
        13 | 14 => fourth,
        83 | 85 | 202 => fifth,
        _ => 0,
    };
    let effect = match line.special {
        39 | 70 | 154 => Effect::Teleport { id: tag, tag: second },
        71 => Effect::Teleport { id: tag, tag: third },
        _ => [polyobject, door, lift, floor, ceiling, both_planes, stairs]
            .iter()
            .find_map(|kind| kind(line))
            .unwrap_or_else(|| other(line)),
    };
    let lock = if line.lock == 0 { lock.max(0) as u32 } else { line.lock };
    Some(Meaning { effect, triggers: line.triggers, lock, tag: (tag != 0).then_some(tag) })
}

/// Whether release 0.1 gave a special actions.
pub(super) fn was_always_run(number: i32) -> bool {
    matches!(number, 2..=13 | 20..=25 | 35 | 36 | 40..=42 | 44 | 60..=65 | 70 | 71 | 90..=93 | 172 | 202 | 203 | 206 | 207 | 249)
}

/// An argument that is a speed, in units a tic.
fn speed(arg: i32) -> f64 {
    f64::from(arg) / 8.0
}

/// An argument that counts eighths of a second, in tics.
fn octics(arg: i32) -> i32 {
    arg.saturating_mul(35) / 8
}

fn polyobject(line: &Line) -> Option<Effect> {
    let [number, pace, angle, fourth, fifth] = line.args;
    let speed = speed(pace);
    let degrees = f64::from(angle) * BYTE_ANGLE;
    let slide = |course, to, wait| Effect::Polyobject { number, course, angle: Some(degrees), to, speed, wait };
    let turn =
        |course, to, wait| Effect::Polyobject { number, course, angle: None, to, speed: speed * BYTE_ANGLE, wait };
    let spin = |sign: f64| match angle {
        0 => turn(Action::ONE_WAY, sign * 360.0, 0),
        // Whole turns are taken off as it goes, so it never arrives.
        255 => turn(Action::PERPETUAL, sign * 1440.0, 0),
        _ => turn(Action::ONE_WAY, sign * degrees, 0),
    };
    Some(match line.special {
        2 | 90 => spin(1.0),
        3 | 91 => spin(-1.0),
        4 | 92 => slide(Action::ONE_WAY, fourth.into(), 0),
        6 | 93 => slide(Action::ONE_WAY, f64::from(fourth) * 8.0, 0),
        7 => turn(Action::RETURN, degrees, fourth),
        8 => slide(Action::RETURN, fourth.into(), fifth),
        _ => return None,
    })
}

fn door(line: &Line) -> Option<Effect> {
    let [_, pace, third, fourth, _] = line.args;
    let speed = speed(pace);
    Some(match line.special {
        10 => Effect::door(Door::Close, speed, 0),
        11 => Effect::door(Door::Open, speed, 0),
        13 if third == 0 => Effect::door(Door::Open, speed, 0),
        12 | 13 => Effect::door(Door::OpenWaitClose, speed, third),
        // A sliding door is drawn going sideways, while its ceiling goes up out of the way.
        14 if third == 0 => Effect::door(Door::Open, 64.0, 0),
        14 => Effect::door(Door::OpenWaitClose, 64.0, third),
        202 => Effect::door(Door::ALL[third as usize % 4], speed, octics(fourth)),
        249 => Effect::door(Door::CloseWaitOpen, speed, octics(third)),
        _ => return None,
    })
}

fn lift(line: &Line) -> Option<Effect> {
    let [_, pace, wait, fourth, fifth] = line.args;
    let speed = speed(pace);
    let amount = f64::from(fourth);
    Some(match line.special {
        60 => Effect::perpetual_lift(8.0, speed, wait),
        207 => Effect::perpetual_lift(amount, speed, wait),
        61 => Effect::stop(0),
        62 => Effect::lift(Goal::LowestFloor(8.0), speed, wait),
        206 => Effect::lift(Goal::LowestFloor(amount), speed, wait),
        63 => Effect::lift(Goal::OwnFloor(amount * -8.0), speed, wait),
        64 => Effect::lift(Goal::TopOfLift, speed, wait),
        65 => Effect::lift(Goal::OwnFloor(amount * 8.0), speed, wait),
        172 => Effect::lift(Goal::NextFloor(Up), speed, wait),
        203 if (1..=4).contains(&fourth) => Effect::generalised_lift(fourth as usize - 1, speed, octics(wait)),
        203 => Effect::lift(Goal::OwnFloor(f64::from(fifth) * 8.0), speed, octics(wait)),
        231 => Effect::floor(Either, Goal::Toggle, AT_ONCE),
        _ => return None,
    })
}

fn floor(line: &Line) -> Option<Effect> {
    let [_, pace, third, fourth, fifth] = line.args;
    let speed = speed(pace);
    let value = f64::from(third);
    let signed = if fourth == 0 { value } else { -value };
    Some(match line.special {
        20 => Effect::floor(Down, Goal::By(-value), speed),
        36 => Effect::floor(Down, Goal::By(value * -8.0), speed),
        66 => Effect::floor(Down, Goal::By(value * -8.0), AT_ONCE),
        21 | 241 => Effect::floor(Down, Goal::LowestFloor(0.0), speed),
        22 => Effect::floor(Down, Goal::NextFloor(Down), speed),
        242 if fourth == 1 => Effect::floor(Down, Goal::HighestFloor(value - 128.0), speed),
        242 => Effect::floor(Down, Goal::HighestOtherFloor(value - 128.0), speed),
        256 => Effect::floor(Down, Goal::HighestFloor(0.0), speed),
        258 => Effect::floor(Down, Goal::LowestCeiling(0.0), speed),

        23 | 239 => Effect::floor(Up, Goal::By(value), speed),
        35 | 230 => Effect::floor(Up, Goal::By(value * 8.0), speed),
        67 => Effect::floor(Up, Goal::By(value * 8.0), AT_ONCE),
        24 => Effect::floor(Up, Goal::HighestFloor(0.0), speed),
        25 | 228 => Effect::floor(Up, Goal::NextFloor(Up), speed),
        28 => Effect::floor(Up, Goal::OwnCeiling(-8.0), speed),
        99 => Effect::floor(Up, Goal::Headroom(-8.0), speed),
        238 => Effect::floor(Up, Goal::Headroom(-f64::from(fifth)), speed),
        257 => Effect::floor(Up, Goal::LowestFloor(0.0), 2.0),
        259 => Effect::floor(Up, Goal::OwnCeiling(-f64::from(fifth)), speed),
        260 => Effect::floor(Either, Goal::OwnCeiling(-f64::from(fourth)), AT_ONCE),

        37 => Effect::floor(Either, Goal::At(signed), speed),
        68 => Effect::floor(Either, Goal::At(signed * 8.0), speed),
        279 => Effect::floor(Either, Goal::At(value), speed),
        200 => Effect::generalised_floor(boom_target(fourth), if fifth & 8 == 0 { Down } else { Up }, value, speed),
        250 => Effect::Donut { pillar_speed: speed, pool_speed: value / 8.0 },
        _ => return None,
    })
}

/// Boom's number for the target of a generic floor or ceiling. ZDoom counts from 1, and has 0 for a distance.
fn boom_target(arg: i32) -> usize {
    if (1..=6).contains(&arg) { arg as usize - 1 } else { 6 }
}

fn ceiling(line: &Line) -> Option<Effect> {
    let [_, pace, third, fourth, fifth] = line.args;
    let speed = speed(pace);
    let value = f64::from(third);
    let signed = if fourth == 0 { value } else { -value };
    Some(match line.special {
        40 => Effect::ceiling(Down, Goal::By(-value), speed),
        199 => Effect::ceiling(Down, Goal::By(value * -8.0), speed),
        193 => Effect::ceiling(Down, Goal::By(value * -8.0), AT_ONCE),
        43 => Effect::ceiling(Down, Goal::OwnFloor(8.0), speed),
        97 => Effect::ceiling(Down, Goal::OwnFloor(fourth.into()), speed),
        192 => Effect::ceiling(Down, Goal::HighestFloor(fifth.into()), speed),
        253 => Effect::ceiling(Down, Goal::LowestCeiling(0.0), speed),
        254 => Effect::ceiling(Down, Goal::OwnFloor(fifth.into()), speed),
        263 => Effect::ceiling(Down, Goal::HighestCeiling, 2.0),
        264 => Effect::ceiling(Down, Goal::NextCeiling(Down), speed),

        41 => Effect::ceiling(Up, Goal::By(value), speed),
        198 => Effect::ceiling(Up, Goal::By(value * 8.0), speed),
        194 => Effect::ceiling(Up, Goal::By(value * 8.0), AT_ONCE),
        252 => Effect::ceiling(Up, Goal::NextCeiling(Up), speed),
        262 => Effect::ceiling(Up, Goal::HighestCeiling, speed),
        265 => Effect::ceiling(Up, Goal::LowestCeiling(0.0), speed),
        266 => Effect::ceiling(Up, Goal::HighestFloor(0.0), speed),
        267 => Effect::ceiling(Either, Goal::OwnFloor(fourth.into()), AT_ONCE),

        47 => Effect::ceiling(Either, Goal::At(signed), speed),
        69 => Effect::ceiling(Either, Goal::At(signed * 8.0), speed),
        280 => Effect::ceiling(Either, Goal::At(value), speed),
        201 => Effect::generalised_ceiling(boom_target(fourth), if fifth & 8 == 0 { Down } else { Up }, value, speed),

        42 | 169 | 205 | 284 => Effect::crusher(Action::PERPETUAL, 8.0, speed),
        196 | 197 => Effect::crusher(Action::PERPETUAL, 0.0, speed),
        // These two have their gap before their speed.
        104 | 168 => Effect::crusher(Action::PERPETUAL, pace.into(), value / 8.0),
        45 => Effect::crusher(Action::RETURN, 8.0, speed),
        195 | 255 => Effect::crusher(Action::RETURN, 0.0, speed),
        44 => Effect::stop(1),
        _ => return None,
    })
}

fn both_planes(line: &Line) -> Option<Effect> {
    let [_, pace, third, fourth, _] = line.args;
    let speed = speed(pace);
    let value = f64::from(third);
    Some(match line.special {
        29 | 94 => Effect::Pillar { goals: [if third == 0 { Goal::Middle } else { Goal::OwnFloor(value) }; 2], speed },
        30 => {
            let floor = if third == 0 { Goal::LowestFloor(0.0) } else { Goal::OwnFloor(-value) };
            let ceiling = if fourth == 0 { Goal::HighestCeiling } else { Goal::OwnCeiling(fourth.into()) };
            Effect::Pillar { goals: [floor, ceiling], speed }
        }
        95 => Effect::Elevator(Motion::one_way(Down, Goal::By(-value), speed)),
        96 => Effect::Elevator(Motion::one_way(Up, Goal::By(value), speed)),
        245 => Effect::elevator(Up, speed),
        246 => Effect::elevator(Either, speed),
        247 => Effect::elevator(Down, speed),
        251 => Effect::split(speed, value / 8.0),
        _ => return None,
    })
}

fn stairs(line: &Line) -> Option<Effect> {
    let [_, pace, step, fourth, fifth] = line.args;
    let (chain, direction, is_synchronised) = match line.special {
        26 => (Chain::Marked, Down, false),
        27 => (Chain::Marked, Up, false),
        31 => (Chain::Marked, Down, true),
        32 => (Chain::Marked, Up, true),
        217 | 273 => (Chain::SameTexture, Up, false),
        270 => (Chain::SameTexture, Down, false),
        271 => (Chain::SameTexture, Up, true),
        272 => (Chain::SameTexture, Down, true),
        204 => {
            let chain = if fourth & 2 == 0 { Chain::SameTexture } else { Chain::AnyTexture };
            (chain, if fourth & 1 == 0 { Down } else { Up }, false)
        }
        _ => return None,
    };
    let step = f64::from(step);
    let mut speed = speed(pace);
    if !is_synchronised && line.special != 204 && fourth > 0 && step > 0.0 && speed > 0.0 {
        // The floors should pause after each step. They keep moving instead, at the same average speed.
        speed = step / (step / speed + f64::from(fourth));
    }
    let reset = if is_synchronised { fourth } else { fifth };
    Some(Effect::Stairs(Stairs { chain, step: direction.sign() * step, speed, is_synchronised, reset }))
}

fn other(line: &Line) -> Effect {
    match line.special {
        // Scrolling floors carry things unless their third argument is 0.
        223 if line.args[2] != 0 => Effect::Force,
        72 | 128 | 216 | 218..=220 | 227 => Effect::Force,
        // Horizons, exits, scrolling, lights, textures, sounds, and what acts only on things.
        9 | 15..=19 | 50 | 52..=54 | 56 | 58 | 73..=76 | 79 | 98 | 100..=103 | 109..=117 | 119 | 120 => Effect::Nothing,
        130..=137 | 139 | 140 | 157 | 159 | 161 | 170 | 171 | 173..=180 | 182..=191 | 208..=214 => Effect::Nothing,
        221..=225 | 229 | 232..=237 | 243 | 244 | 248 | 277 | 278 | 281..=283 => Effect::Nothing,
        57 | 107 | 156 | 301 => Effect::Portal,
        _ => Effect::NotRun,
    }
}
