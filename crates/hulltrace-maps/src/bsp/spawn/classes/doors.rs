//! Doors and buttons.

use crate::bsp::spawn::draft::Pose;
use crate::bsp::spawn::spawner::{Spawner, view_vectors};
use glam::DVec3;
use hulltrace::hull::Contents;
use hulltrace::mechanism::raw::{Button, Door, LinkedDoor, MomentaryButton, MomentaryDoor, NONE, Record, SecretDoor};
use hulltrace::records::Word;

/// The flags that doors, and most buttons, share.
const STARTS_OPEN: u32 = 1;
const TURNS_BACKWARDS: u32 = 2;
const PASSABLE: u32 = 8;
const TOGGLES: u32 = 32;

/// The flags that make a turn one of roll, and one of pitch.
pub(super) const AXES: [u32; 2] = [64, 128];

/// Where the map drew it, and the far end of its slide.
fn slide(spawner: &mut Spawner<'_, '_>, default_lip: f64) -> [Pose; 2] {
    let (direction, size) = (spawner.direction(), spawner.size());
    let length = if spawner.is_quake() { direction.dot(size).abs() } else { direction.abs().dot(size - 2.0) };
    let drawn = spawner.draft.pose;
    [drawn, drawn.moved(direction * (length - spawner.number_or("lip", default_lip)))]
}

/// Where the map drew it, and the far end of its turn.
fn turn(spawner: &mut Spawner<'_, '_>) -> [Pose; 2] {
    spawner.stand_turned();
    let sign = if spawner.flag(TURNS_BACKWARDS) { -1.0 } else { 1.0 };
    let drawn = spawner.draft.pose;
    [drawn, drawn.turned(DVec3::AXES[spawner.axis(AXES)] * spawner.number("distance") * sign)]
}

/// Closed, then open.
fn ordered(spawner: &Spawner<'_, '_>, [drawn, far]: [Pose; 2]) -> [Pose; 2] {
    if spawner.flag(STARTS_OPEN) { [far, drawn] } else { [drawn, far] }
}

pub(super) fn sliding_door(spawner: &mut Spawner<'_, '_>) {
    let ends = slide(spawner, 0.0);
    let is_solid = !spawner.flag(PASSABLE) && spawner.number("skin").trunc() == 0.0;
    spawner.solid_if(is_solid);
    door(spawner, ordered(spawner, ends));
}

pub(super) fn turning_door(spawner: &mut Spawner<'_, '_>) {
    let ends @ [drawn, far] = turn(spawner);
    let is_one_way = spawner.flag(16);
    spawner.solid_if(!spawner.flag(PASSABLE));
    spawner.mark(Door::TWO_WAY, !is_one_way && spawner.axis(AXES) == 1);
    // One that starts open has both of its ends where it was drawn.
    door(spawner, if spawner.flag(STARTS_OPEN) { [drawn; 2] } else { ends });
    if spawner.flag(STARTS_OPEN) {
        spawner.draft.pose = far;
    }
    if spawner.draft.usable_in.is_some() {
        spawner.usable_between(ends);
    }
}

fn door(spawner: &mut Spawner<'_, '_>, ends: [Pose; 2]) {
    let answers_use_key = spawner.flag(256);
    let wait = spawner.number("wait");
    if answers_use_key {
        spawner.usable_between(ends);
    }
    let is_solid = spawner.draft.contents[0] == Contents::SOLID;
    spawner.mark(Record::TOUCHABLE, is_solid && !answers_use_key && !spawner.is_named());
    spawner.mark(Record::RESTARTS, true);
    spawner.mark(Door::TOGGLES, spawner.flag(TOGGLES));
    spawner.mark(Door::DRAWN_OPEN, spawner.flag(STARTS_OPEN));
    spawner.mark(Door::REVERSES, wait >= 0.0);
    spawner.fires_targets();
    spawner.obeys_master();
    let door = Door {
        ends: spawner.travels(ends),
        speed: spawner.speed(100.0),
        wait_msec: if wait > 0.0 { spawner.wait(0.0) } else { NONE },
        damage: spawner.damage(0.0),
        drawn_target: spawner.target("netname"),
    };
    spawner.draft.signals += usize::from(door.drawn_target != NONE);
    spawner.runs_as(door);
}

pub(super) fn linked_door(spawner: &mut Spawner<'_, '_>) {
    let Some(&membership) = spawner.survey.doors.get(&spawner.draft.source) else { return };
    let (needs_gold, needs_silver) = (spawner.flag(8), spawner.flag(16));
    let ends = slide(spawner, 8.0);
    spawner.solid_if(true);
    spawner.mark(Record::TOUCHABLE | LinkedDoor::GOLD, needs_gold);
    spawner.mark(Record::TOUCHABLE | LinkedDoor::SILVER, needs_silver);
    spawner.mark(LinkedDoor::TOGGLES, spawner.flag(TOGGLES));
    spawner.mark(LinkedDoor::REPEATS_NAME, membership.repeats_name);
    spawner.takes_health();
    spawner.fires_targets();
    spawner.draft.field = membership.field;
    spawner.draft.group = spawner.names.group(membership.leader);
    let door = LinkedDoor {
        ends: spawner.travels(ordered(spawner, ends)),
        speed: spawner.speed(100.0),
        wait_msec: if needs_gold || needs_silver { NONE } else { spawner.wait(3.0) },
        damage: spawner.damage(2.0),
        group: spawner.draft.group,
    };
    spawner.runs_as(door);
}

pub(super) fn secret_door(spawner: &mut Spawner<'_, '_>) {
    let (stays_open, starts_left, starts_down) = (spawner.flag(1), spawner.flag(2), spawner.flag(4));
    let is_shootable = !spawner.is_named() || spawner.flag(16);
    let ([forward, right, up], size) = (view_vectors(spawner.angles()), spawner.size());
    let aside = match (starts_down, starts_left) {
        (true, _) => -up,
        (false, true) => -right,
        (false, false) => right,
    };
    let closed = spawner.draft.pose.origin;
    let bend = closed + aside * spawner.number_or("t_width", aside.dot(size).abs());
    let open = bend + forward * spawner.number_or("t_length", forward.dot(size).abs());
    spawner.solid_if(true);
    spawner.fires_targets();
    spawner.draft.moves = true;
    spawner.draft.record.health = Word::new(is_shootable.into());
    let door = SecretDoor {
        stops: [closed, bend, open].map(|stop| spawner.vector("coordinate", stop)),
        wait_msec: if stays_open { NONE } else { spawner.wait(5.0) },
        damage: spawner.damage(2.0),
    };
    spawner.runs_as(door);
}

pub(super) fn quake_button(spawner: &mut Spawner<'_, '_>) {
    let ends = slide(spawner, 4.0);
    let is_shot = spawner.takes_health();
    spawner.solid_if(true);
    spawner.mark(Record::TOUCHABLE, !is_shot);
    button(spawner, ends);
}

pub(super) fn sliding_button(spawner: &mut Spawner<'_, '_>) {
    let ends @ [out, pressed] = slide(spawner, 4.0);
    let stays_put = spawner.flag(1) || out.origin.distance(pressed.origin) < 1.0;
    spawner.solid_if(true);
    goldsrc_button(spawner, if stays_put { [out; 2] } else { ends });
}

pub(super) fn turning_button(spawner: &mut Spawner<'_, '_>) {
    let ends = turn(spawner);
    let is_passable = spawner.flag(1);
    spawner.solid_if(!is_passable);
    goldsrc_button(spawner, ends);
}

fn goldsrc_button(spawner: &mut Spawner<'_, '_>, ends: [Pose; 2]) {
    let answers_touch = spawner.flag(256);
    if !answers_touch {
        spawner.usable_between(ends);
    }
    spawner.mark(Record::TOUCHABLE | Button::IGNORES_USE, answers_touch);
    spawner.mark(Button::TOGGLES, spawner.flag(TOGGLES));
    // Any damage presses one that has health.
    spawner.draft.record.health = Word::new(spawner.takes_health().into());
    spawner.obeys_master();
    button(spawner, ends);
}

fn button(spawner: &mut Spawner<'_, '_>, ends: [Pose; 2]) {
    spawner.fires_targets();
    let button = Button { ends: spawner.travels(ends), speed: spawner.speed(40.0), wait_msec: spawner.wait(1.0) };
    spawner.runs_as(button);
}

pub(super) fn momentary_door(spawner: &mut Spawner<'_, '_>) {
    let ends = slide(spawner, 0.0);
    spawner.solid_if(true);
    let door = MomentaryDoor { ends: spawner.travels(ordered(spawner, ends)), damage: spawner.damage(0.0) };
    spawner.runs_as(door);
}

pub(super) fn momentary_button(spawner: &mut Spawner<'_, '_>) {
    let (is_solid, returns) = (spawner.flag(1), spawner.flag(16));
    let ends = turn(spawner);
    let degrees = ends[0].angles.distance(ends[1].angles);
    let rate = |speed: f64| Word::new((f64::from(1 << 30) * speed.abs() / degrees / 1000.0).ceil().min(1e9) as u32);
    spawner.solid_if(is_solid);
    spawner.usable_between(ends);
    spawner.draft.record.target = spawner.target("target");
    let button = MomentaryButton {
        ends: spawner.travels(ends),
        rate: rate(spawner.number_or("speed", 100.0)),
        return_rate: if returns { rate(spawner.number("returnspeed")) } else { NONE },
    };
    spawner.runs_as(button);
}
