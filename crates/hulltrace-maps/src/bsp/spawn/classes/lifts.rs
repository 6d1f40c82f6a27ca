//! `func_plat` and `func_platrot`.

use super::doors::AXES;
use crate::bsp::spawn::census::{Corners, moved};
use crate::bsp::spawn::spawner::Spawner;
use glam::DVec3;
use hulltrace::mechanism::raw::Plat;

/// How far a lift's field lies within its edges.
const FIELD_INSET: f64 = 25.0;

/// How far the field reaches above a lift's top.
const FIELD_HEADROOM: f64 = 8.0;

pub(super) fn plat(spawner: &mut Spawner<'_, '_>) {
    lift(spawner, DVec3::ZERO);
}

pub(super) fn turning_plat(spawner: &mut Spawner<'_, '_>) {
    let turn = DVec3::AXES[spawner.axis(AXES)] * spawner.number("rotation");
    lift(spawner, turn);
}

/// A lift that turns by `turn` on its way up. The map draws it at the top.
fn lift(spawner: &mut Spawner<'_, '_>, turn: DVec3) {
    let toggles = spawner.flag(1) && !spawner.is_quake();
    let height = spawner.number_or("height", spawner.size().z - 8.0);
    let drawn = spawner.draft.pose;
    let ends @ [_, top] = [drawn.moved(DVec3::NEG_Z * height), drawn.turned(turn)];
    spawner.solid_if(true);
    spawner.mark(Plat::TOGGLES, toggles);
    spawner.mark(Plat::STARTS_UP, spawner.is_named());
    spawner.draft.field = (!toggles).then(|| moved(field(spawner, height), drawn.origin));
    let plat = Plat { ends: spawner.travels(ends), speed: spawner.speed(150.0) };
    spawner.runs_as(plat);
    if spawner.is_named() {
        spawner.draft.pose = top;
    }
}

/// The box in which a player calls the lift, about where it was drawn.
fn field(spawner: &Spawner<'_, '_>, height: f64) -> Corners {
    let [low, high] = spawner.bounds();
    // GoldSrc moves the far edges outwards, where Quake shrinks the box.
    let far_inset = if spawner.is_quake() { FIELD_INSET } else { -FIELD_INSET };
    let (mut min, mut max) = (low + FIELD_INSET, high - far_inset);
    for axis in (0..2).filter(|&axis| high[axis] - low[axis] <= 2.0 * FIELD_INSET) {
        min[axis] = low[axis].midpoint(high[axis]);
        max[axis] = min[axis] + 1.0;
    }
    min.z = high.z - height;
    let is_low = spawner.is_quake() && spawner.flag(1);
    max.z = if is_low { min.z } else { high.z } + FIELD_HEADROOM;
    [min, max]
}
