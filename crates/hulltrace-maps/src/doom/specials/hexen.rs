//! The specials of Hexen and ZDoom. Their lines say what triggers them.

use super::meaning::{Door, Effect, Meaning};
use super::neighbours::Goal;
use crate::doom::records::Line;
use hulltrace::sector::raw::Action;

/// Degrees in one step of a byte's angle.
const BYTE_ANGLE: f64 = 360.0 / 256.0;

/// `None` for a special that only defines something when the map is loaded.
pub(super) fn meaning(line: &Line) -> Option<Meaning> {
    let [tag, _, third, fourth, fifth] = line.args;
    let lock = match line.special {
        1 | 5 | 118 | 121 | 160 | 181 => return None,
        13 => fourth,
        83 | 85 | 202 => fifth,
        _ => 0,
    };
    let effect = match line.special {
        70 => Effect::Teleport { id: tag, tag: line.args[1] },
        71 => Effect::Teleport { id: tag, tag: third },
        _ => polyobject(line).unwrap_or_else(|| plane(line)),
    };
    let lock = if line.lock == 0 { lock.max(0) as u32 } else { line.lock };
    Some(Meaning { effect, triggers: line.triggers, lock, tag: (tag != 0).then_some(tag) })
}

fn polyobject(line: &Line) -> Option<Effect> {
    let [number, speed, angle, fourth, fifth] = line.args;
    let speed = f64::from(speed) / 8.0;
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

fn plane(line: &Line) -> Effect {
    let [_, speed, third, fourth, fifth] = line.args;
    let speed = f64::from(speed) / 8.0;
    let value = f64::from(third);
    let lip = f64::from(fourth);
    let octics = |count: i32| count.saturating_mul(35) / 8;
    match line.special {
        10 => Effect::door(Door::Close, speed, 0),
        11 => Effect::door(Door::Open, speed, 0),
        13 if third == 0 => Effect::door(Door::Open, speed, 0),
        12 | 13 => Effect::door(Door::OpenWaitClose, speed, third),
        202 => {
            let door = [Door::OpenWaitClose, Door::Open, Door::CloseWaitOpen, Door::Close][third as usize % 4];
            Effect::door(door, speed, octics(fourth))
        }
        249 => Effect::door(Door::CloseWaitOpen, speed, octics(third)),

        60 => Effect::perpetual_lift(8.0, speed, third),
        207 => Effect::perpetual_lift(lip, speed, third),
        61 => Effect::stop(Action::FLOOR),
        62 => Effect::lift(Goal::LowestFloor(8.0), speed, third),
        206 => Effect::lift(Goal::LowestFloor(lip), speed, third),
        63 => Effect::lift(Goal::OwnFloor(lip * -8.0), speed, third),
        64 => Effect::lift(Goal::TopOfLift, speed, third),
        65 => Effect::lift(Goal::OwnFloor(lip * 8.0), speed, third),
        172 => Effect::lift(Goal::NextFloorUp, speed, third),
        203 => match fourth {
            1 => Effect::lift(Goal::LowestFloor(0.0), speed, octics(third)),
            2 => Effect::lift(Goal::NextFloorDown, speed, octics(third)),
            3 => Effect::lift(Goal::LowestCeiling(0.0), speed, octics(third)),
            4 => Effect::perpetual_lift(0.0, speed, octics(third)),
            _ => Effect::lift(Goal::OwnFloor(f64::from(fifth) * 8.0), speed, octics(third)),
        },

        20 => Effect::floor(Goal::OwnFloor(-value), speed),
        21 => Effect::floor(Goal::LowestFloor(0.0), speed),
        22 => Effect::floor(Goal::NextFloorDown, speed),
        23 => Effect::floor(Goal::OwnFloor(value), speed),
        24 => Effect::floor(Goal::TopOfLift, speed),
        25 => Effect::floor(Goal::NextFloorUp, speed),
        35 => Effect::floor(Goal::OwnFloor(value * 8.0), speed),
        36 => Effect::floor(Goal::OwnFloor(value * -8.0), speed),
        40 => Effect::ceiling(Goal::OwnCeiling(-value), speed),
        41 => Effect::ceiling(Goal::OwnCeiling(value), speed),
        42 => Effect::crusher(speed),
        44 => Effect::stop(Action::CEILING),

        // Horizons, exits, scrolling, lights, and what acts only on things.
        9 | 72..=76 | 100..=103 | 109..=117 | 119 | 120 | 128 | 130..=137 | 139 | 140 => Effect::Nothing,
        157 | 159 | 173..=180 | 182..=191 | 208..=214 | 216 | 218..=225 | 227 | 232..=234 | 243 | 244 => {
            Effect::Nothing
        }
        // Portals.
        57 | 107 | 156 | 301 => Effect::NotSupported,
        _ => Effect::NotRun,
    }
}
