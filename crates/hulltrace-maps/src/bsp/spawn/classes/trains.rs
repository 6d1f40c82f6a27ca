//! Trains, and the corners and tracks of their paths.

use super::solids::prop;
use crate::bsp::spawn::census::origin;
use crate::bsp::spawn::notes::Topic;
use crate::bsp::spawn::paths::is_track;
use crate::bsp::spawn::spawner::{Spawner, msec};
use crate::error::quoted;
use glam::DVec3;
use hulltrace::mechanism::raw::{Corner, Record, Track, TrackTrain, Train};

const PASSABLE: u32 = 8;

/// The point of a path that a key names, if it is `accepted`. One that names anything else gets a warning.
fn follow(spawner: &mut Spawner<'_, '_>, key: &str, accepted: fn(&Spawner<'_, '_>, usize) -> bool) -> Option<usize> {
    let name = spawner.entity.text(key)?;
    let point = spawner.survey.census.find(spawner.entity, key).filter(|&point| accepted(spawner, point));
    if point.is_none() {
        spawner
            .warn(Topic::Path, format_args!("its {key} {} is no point of a path, so it leads nowhere", quoted(name)));
    }
    point
}

/// The first point of a train's path. If there is none the train stays where it was drawn.
fn first_point(spawner: &mut Spawner<'_, '_>, accepted: fn(&Spawner<'_, '_>, usize) -> bool) -> Option<usize> {
    if spawner.entity.text("target").is_none() {
        spawner.warn(Topic::Path, "it has no target, and so no path; it stays where it was drawn");
    }
    follow(spawner, "target", accepted)
}

fn is_corner(spawner: &Spawner<'_, '_>, source: usize) -> bool {
    spawner.survey.paths.corners.contains(&source)
}

fn is_on_track(spawner: &Spawner<'_, '_>, source: usize) -> bool {
    is_track(&spawner.survey.census, source) && !is_corner(spawner, source)
}

fn place_of(spawner: &Spawner<'_, '_>, source: usize) -> DVec3 {
    origin(spawner.survey.census.entity(source))
}

pub(super) fn train(spawner: &mut Spawner<'_, '_>) {
    let [min, max] = spawner.bounds();
    let offset = if spawner.is_quake() { -min } else { -min.midpoint(max) };
    let first = first_point(spawner, is_corner);
    if let Some(first) = first {
        spawner.draft.pose.origin = place_of(spawner, first) + offset;
    }
    if !spawner.is_quake() {
        spawner.stand_turned();
        spawner.mark(Record::RESTARTS | Record::THROWS_IN_COUNTER_STRIKE, true);
    }
    spawner.solid_if(spawner.is_quake() || !spawner.flag(PASSABLE));
    spawner.draft.moves = true;
    spawner.mark(Record::STARTS_OFF, spawner.is_named());
    if !spawner.is_named() {
        spawner.draft.record.start_msec = msec(if spawner.is_quake() { 0.2 } else { 0.1 });
    }
    let train = Train {
        first_corner: spawner.id_of(first),
        offset: spawner.vector("coordinate", offset),
        speed: spawner.speed(100.0),
        damage: spawner.damage(2.0),
    };
    spawner.runs_as(train);
}

pub(in crate::bsp::spawn) fn corner(spawner: &mut Spawner<'_, '_>) {
    let next = follow(spawner, "target", is_corner);
    let mut corner = Corner { next: spawner.id_of(next), ..Corner::default() };
    if spawner.is_quake() {
        corner.wait_msec = spawner.wait(0.1);
        if spawner.entity.text("target").is_none() {
            spawner.warn(Topic::Path, "it has no target, which Quake needs; a train's trip ends there");
        }
    } else {
        let speed = spawner.number("speed").abs();
        corner.speed = spawner.quantity("speed", speed);
        corner.wait_msec = spawner.wait(0.0);
        spawner.mark(Corner::STOPS, spawner.flag(1));
        spawner.mark(Corner::JUMPS, spawner.flag(2));
        spawner.mark(Corner::FIRES_ONCE, spawner.flag(4));
        spawner.draft.record.target = spawner.target("message");
    }
    spawner.runs_as(corner);
}

pub(super) fn track_train(spawner: &mut Spawner<'_, '_>) {
    let first = first_point(spawner, is_on_track);
    let [start_speed, height, bank] = ["startspeed", "height", "bank"].map(|key| spawner.number(key));
    let wheels = spawner.number_or("wheels", 100.0).abs();
    let top_speed = spawner.number_or("speed", 100.0);
    spawner.stand_turned();
    if let Some(first) = first {
        // The core turns it to face along the track.
        spawner.draft.pose.origin = place_of(spawner, first) + DVec3::Z * height;
        spawner.draft.pose.angles *= DVec3::Y;
        spawner.draft.record.start_msec = msec(if start_speed == 0.0 { 0.0 } else { 0.1 });
    }
    spawner.solid_if(!spawner.flag(PASSABLE));
    spawner.draft.moves = true;
    spawner.mark(Record::RESTARTS | Record::THROWS_IN_COUNTER_STRIKE, true);
    spawner.mark(TrackTrain::LEVEL, spawner.flag(1));
    spawner.mark(TrackTrain::DRIVERLESS, spawner.flag(2));
    let train = TrackTrain {
        first_track: spawner.id_of(first),
        top_speed: spawner.quantity("speed", top_speed),
        start_speed: spawner.quantity("startspeed", start_speed),
        height: spawner.quantity("height", height),
        wheels: spawner.quantity("wheels", wheels),
        bank: spawner.quantity("bank", bank),
        damage: spawner.damage(0.0),
    };
    spawner.runs_as(train);
}

pub(super) fn track(spawner: &mut Spawner<'_, '_>) {
    let [next, branch] = ["target", "altpath"].map(|key| follow(spawner, key, is_on_track));
    let previous = spawner.survey.paths.previous.get(&spawner.draft.source).copied();
    let speed = spawner.number("speed");
    spawner.mark(Record::STARTS_OFF, spawner.flag(1));
    spawner.mark(Corner::FIRES_ONCE, spawner.flag(2));
    spawner.mark(Track::BRANCHES_BACKWARDS, spawner.flag(4));
    spawner.draft.record.target = spawner.target("message");
    let track = Track {
        next: spawner.id_of(next),
        previous: spawner.id_of(previous),
        branch: spawner.id_of(branch),
        speed: spawner.quantity("speed", speed),
    };
    spawner.runs_as(track);
}

/// It starts on its track, as a track train does, and the game drives it from there.
pub(super) fn vehicle(spawner: &mut Spawner<'_, '_>) {
    prop(spawner);
    spawner.solid_if(!spawner.flag(PASSABLE));
    spawner.mark(Record::RESTARTS | Record::THROWS_IN_COUNTER_STRIKE | Record::THROWS_IN_HALF_LIFE, true);
    let Some(first) = follow(spawner, "target", is_on_track) else { return };
    let start = place_of(spawner, first);
    spawner.draft.pose.origin = start + DVec3::Z * spawner.number("height");
    let census = &spawner.survey.census;
    if let Some(next) = census.find(census.entity(first), "target") {
        let way = place_of(spawner, next) - start;
        spawner.draft.pose.angles = DVec3::Y * ((libm::atan2(way.y, way.x).to_degrees() + 180.0) % 360.0);
    }
}
