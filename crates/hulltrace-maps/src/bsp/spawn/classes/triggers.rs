//! The volumes that notice a player.

use crate::bsp::spawn::census::origin;
use crate::bsp::spawn::draft::Pose;
use crate::bsp::spawn::notes::Topic;
use crate::bsp::spawn::spawner::{Spawner, view_vectors};
use crate::error::quoted;
use glam::DVec3;
use hulltrace::mechanism::raw::{Friction, Gravity, NONE, Push, Record, Teleport, Trigger, Zone};
use hulltrace::records::Word;

/// In GoldSrc, a trigger with this flag does not notice players.
const NO_PLAYERS: u32 = 2;

/// No component of a player's velocity may pass this.
const MAX_SPEED: f64 = 4096.0;

pub(super) fn push(spawner: &mut Spawner<'_, '_>) {
    let velocity = if spawner.is_quake() {
        let velocity = quake_direction(spawner) * 10.0 * spawner.number_or("speed", 1000.0);
        // One that is too fast keeps its direction.
        velocity * (MAX_SPEED / velocity.abs().max_element()).min(1.0)
    } else {
        spawner.mark(Record::STARTS_OFF, spawner.flag(2));
        spawner.direction() * spawner.number_or("speed", 100.0)
    };
    spawner.mark(Push::ONCE, spawner.flag(1));
    spawner.senses_in_brush();
    let velocity = spawner.vector("speed", velocity);
    spawner.runs_as(Push { velocity });
}

/// A Quake trigger with no angles has no direction.
fn quake_direction(spawner: &mut Spawner<'_, '_>) -> DVec3 {
    if spawner.angles() == DVec3::ZERO { DVec3::ZERO } else { spawner.direction() }
}

pub(super) fn gravity(spawner: &mut Spawner<'_, '_>) {
    let scale = spawner.number("gravity");
    spawner.senses_in_brush();
    spawner.runs_as(Gravity { scale: spawner.survey.backend.quantity(scale) });
}

pub(super) fn friction(spawner: &mut Spawner<'_, '_>) {
    let scale = spawner.number("modifier") / 100.0;
    spawner.senses_in_brush();
    spawner.runs_as(Friction { scale: spawner.survey.backend.quantity(scale) });
}

pub(super) fn teleport(spawner: &mut Spawner<'_, '_>) {
    let census = &spawner.survey.census;
    let Some(marker) = census.find(spawner.entity, "target").map(|source| census.entity(source)) else {
        let target = quoted(spawner.entity.get("target").unwrap_or_default());
        return spawner
            .warn(Topic::Target, format_args!("its target {target} is the name of no entity, so it does nothing"));
    };
    let mut destination = Pose { origin: origin(marker), angles: spawner.angles_of(marker) };
    let mut velocity = DVec3::ZERO;
    if spawner.is_quake() {
        destination.origin.z += if marker.class() == "info_teleport_destination" { 27.0 } else { 0.0 };
        velocity = view_vectors(destination.angles)[0] * 300.0;
        spawner.mark(Teleport::NEEDS_USE, spawner.is_named());
    } else {
        destination.origin.z += 1.0;
        spawner.mark(Teleport::PLACES_FEET, true);
    }
    if spawner.is_quake() || !spawner.flag(NO_PLAYERS) {
        spawner.senses_in_brush();
    }
    spawner.obeys_master();
    let teleport = Teleport { destination: spawner.pose(destination), velocity: spawner.vector("speed", velocity) };
    spawner.runs_as(teleport);
}

pub(super) fn multiple(spawner: &mut Spawner<'_, '_>) {
    let wait_msec = spawner.wait(0.2);
    trigger(spawner, wait_msec);
}

pub(super) fn once(spawner: &mut Spawner<'_, '_>) {
    trigger(spawner, NONE);
}

fn trigger(spawner: &mut Spawner<'_, '_>, wait_msec: Word) {
    let has_brush = spawner.survey.census.bounds(spawner.entity).is_some();
    let ignores_touch = spawner.flag(if spawner.is_quake() { 1 } else { NO_PLAYERS });
    if spawner.is_quake() && has_brush && spawner.takes_health() {
        spawner.solid_if(true);
        spawner.draft.box_corners = Some(spawner.bounds());
    } else if !ignores_touch {
        spawner.senses_in_brush();
    }
    spawner.fires_targets();
    spawner.obeys_master();
    let direction = if spawner.is_quake() { quake_direction(spawner) } else { DVec3::ZERO };
    spawner.runs_as(Trigger { wait_msec, direction: spawner.survey.backend.vector(direction) });
}

pub(super) fn zone(spawner: &mut Spawner<'_, '_>) {
    spawner.senses_in_brush();
    if spawner.draft.field.is_some() {
        spawner.runs_as(Zone {});
    }
}

pub(super) fn hurt(spawner: &mut Spawner<'_, '_>) {
    zone(spawner);
    if !spawner.is_quake() {
        spawner.mark(Zone::TOGGLES, true);
        spawner.mark(Record::STARTS_OFF, spawner.flag(2));
    }
}
