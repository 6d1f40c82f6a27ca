//! Keeps a bot in a tile level from running or jumping into an abyss.

use hulltrace::tile::PIXEL;
use hulltrace_ecs::{Level, Mover};

/// The ground ahead is sounded at points this far apart, in pixels.
const SPACING: f64 = 4.0;

/// How far a bot needs to turn round on the ground, and how far a jump can carry it, in pixels beyond its own box.
const BRAKING: f64 = 12.0;
const JUMP: f64 = 128.0;

/// What a bot can do in one direction without falling out of the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Way {
    Closed,
    Walk,
    Jump,
}

/// Looks east if `sign` is 1, and west if it is -1.
pub(super) fn way(level: &Level, mover: &Mover, sign: f64) -> Way {
    let Some(map) = level.tile_map() else { return Way::Jump };
    let below = -f64::from(map.level().bounds().bottom) / f64::from(PIXEL) - 1.0;
    let [x, _, z] = mover.eye();
    let front = mover.bounds().max[0] - x;
    let distances = (0..=(JUMP / SPACING) as u32).map(|step| f64::from(step) * SPACING);
    let is_abyss = |distance: &f64| {
        let x = x + sign * (front + distance);
        level.is_clear([x, 0.0, z], [x, 0.0, below.min(z)])
    };
    match distances.into_iter().find(is_abyss) {
        None => Way::Jump,
        Some(distance) if distance > BRAKING => Way::Walk,
        Some(_) => Way::Closed,
    }
}
