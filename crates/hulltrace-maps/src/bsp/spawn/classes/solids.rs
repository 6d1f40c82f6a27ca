//! Walls, volumes, breakables and the other brushes that do not move by themselves.

use crate::bsp::spawn::notes::Topic;
use crate::bsp::spawn::spawner::{Spawner, msec};
use glam::DVec3;
use hulltrace::hull::Contents;
use hulltrace::mechanism::raw::{Breakable, Conveyor, Prop, Record, Wall};
use hulltrace::records::Word;

/// The `material` of glass that never breaks.
const UNBREAKABLE_GLASS: f64 = 7.0;

pub(super) fn wall(spawner: &mut Spawner<'_, '_>) {
    spawner.solid_if(true);
}

pub(super) fn passable(spawner: &mut Spawner<'_, '_>) {
    if spawner.entity.model().is_some() {
        spawner.solid_if(false);
    }
}

pub(super) fn ladder(spawner: &mut Spawner<'_, '_>) {
    spawner.draft.contents[0] = Contents::LADDER;
}

pub(super) fn wall_toggle(spawner: &mut Spawner<'_, '_>) {
    let starts_off = spawner.flag(1);
    spawner.draft.contents = [Contents::SOLID, spawner.volume()];
    spawner.mark(Wall::TOGGLES, true);
    spawner.mark(Record::STARTS_OFF, starts_off);
    spawner.runs_as(Wall {});
}

/// A solid that keeps its angles.
pub(super) fn fixture(spawner: &mut Spawner<'_, '_>) {
    spawner.stand_turned();
    spawner.solid_if(true);
}

/// The game hears when a player uses it.
pub(super) fn charger(spawner: &mut Spawner<'_, '_>) {
    fixture(spawner);
    spawner.usable_between([spawner.draft.pose; 2]);
    spawner.runs_as(Wall {});
}

pub(super) fn prop(spawner: &mut Spawner<'_, '_>) {
    fixture(spawner);
    spawner.draft.moves = true;
    spawner.runs_as(Prop {});
}

/// A class that moves by itself in its game, and does not here.
pub(super) fn stalled_prop(spawner: &mut Spawner<'_, '_>) {
    prop(spawner);
    spawner.warn(Topic::Class(spawner.entity.class()), "this class is solid, but moves only if the game moves it");
}

pub(super) fn pushable(spawner: &mut Spawner<'_, '_>) {
    let is_breakable = spawner.flag(128);
    stalled_prop(spawner);
    spawner.draft.pose.angles = DVec3::ZERO;
    spawner.draft.pose.origin.z += 1.0;
    spawner.draft.box_corners = Some(spawner.bounds());
    if is_breakable {
        spawner.draft.record.health = fragile(spawner.number("health"));
        spawner.fires_targets();
    }
}

/// With no health, any damage breaks it.
fn fragile(health: f64) -> Word {
    Word::new(health.ceil().max(1.0) as u32)
}

pub(super) fn breakable(spawner: &mut Spawner<'_, '_>) {
    let is_unbreakable = spawner.number("material") == UNBREAKABLE_GLASS;
    let breaks_only_by_use = spawner.flag(1) || is_unbreakable;
    let breaks_on_impact = spawner.flag(2) && !breaks_only_by_use;
    let breaks_under_weight = spawner.flag(4) && !breaks_only_by_use;
    let health = spawner.number("health");
    fixture(spawner);
    spawner.draft.pose.angles.y = 0.0;
    if !breaks_only_by_use {
        spawner.draft.record.health = fragile(health);
    }
    spawner.mark(Breakable::UNBREAKABLE, is_unbreakable);
    spawner.mark(Record::TOUCHABLE | Breakable::BREAKS_ON_IMPACT, breaks_on_impact);
    spawner.mark(Record::TOUCHABLE | Breakable::BREAKS_UNDER_WEIGHT, breaks_under_weight);
    spawner.mark(Record::RESTARTS, true);
    spawner.fires_targets();
    let bearing_msec = msec(spawner.number_or("delay", 0.1));
    spawner.runs_as(Breakable { impact_speed: spawner.survey.backend.quantity(100.0 * health), bearing_msec });
}

pub(super) fn exploding_box(spawner: &mut Spawner<'_, '_>, height: f64) {
    spawner.solid_if(true);
    spawner.draft.box_corners = Some([DVec3::ZERO, DVec3::new(32.0, 32.0, height)]);
    spawner.draft.drops = true;
    spawner.draft.record.health = Word::new(20);
    // It ignores every use.
    spawner.mark(Breakable::UNBREAKABLE, true);
    spawner.runs_as(Breakable::default());
}

pub(super) fn conveyor(spawner: &mut Spawner<'_, '_>) {
    let (only_scrolls, is_passable) = (spawner.flag(1), spawner.flag(2));
    if is_passable {
        return;
    }
    spawner.solid_if(true);
    if !only_scrolls {
        let velocity = spawner.direction() * spawner.number_or("speed", 100.0);
        let velocity = spawner.vector("speed", velocity);
        spawner.mark(Record::TOUCHABLE, true);
        spawner.runs_as(Conveyor { velocity });
    }
}
