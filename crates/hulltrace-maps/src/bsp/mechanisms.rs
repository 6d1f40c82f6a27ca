//! What moves in a map and what sets it off: doors, lifts, buttons, triggers and teleporters.

use super::{Bsp, MapEntity};
use crate::Error;
use glam::DVec3;
use hulltrace::Aabb;
use rustc_hash::{FxHashMap, FxHashSet};

/// The most doors, triggers and relays in one map.
const MAX_MECHANISMS: usize = 4096;

/// How far from a door or a button a player can use it, in units.
const USE_REACH: f64 = 48.0;

/// A player this close to a door or a button touches it.
const TOUCH_REACH: f64 = 2.0;

/// A map's doors and triggers. A trigger opens at once every door that its chain of targets reaches:
/// delays, counters, keys and damage belong to a game.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mechanisms {
    /// Every `func_door`, `func_door_rotating`, `func_plat` and `func_button`, in the order of the file.
    pub doors: Vec<Door>,
    /// The volumes that open doors, and the teleporters.
    pub triggers: Vec<Trigger>,
}

/// A brush model that travels between two places.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Door {
    /// The number of the brush model.
    pub model: u32,
    /// The door's origin at rest and when open, in world space.
    pub origins: [[f64; 3]; 2],
    /// The door's pitch, yaw and roll at rest and when open, in degrees.
    pub angles: [[f64; 3]; 2],
    /// The time from one end to the other, in milliseconds.
    pub travel_msec: u32,
    /// How long the door stays open, in milliseconds, or `None` for ever.
    pub wait_msec: Option<u32>,
}

/// A volume that acts on a player who touches it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trigger {
    /// The trigger's box, in world space.
    pub bounds: Aabb<f64>,
    /// Whether the player must also hold the use button.
    pub needs_use: bool,
    /// The doors that the trigger opens, as indices into [`Mechanisms::doors`].
    pub opens: Vec<usize>,
    /// Where a teleporter sends the player's origin, in world space.
    pub destination: Option<[f64; 3]>,
}

/// An entity that moves, or passes a signal on.
struct Part<'a> {
    entity: &'a MapEntity,
    /// The corners of its model in world space, if it has one.
    corners: Option<[DVec3; 2]>,
    door: Option<usize>,
    /// The first of the touching doors that open with it.
    group: usize,
}

impl Bsp {
    /// The doors, lifts, buttons and triggers, by the rules of Quake or of GoldSrc as the format suggests.
    /// A map may have 4,096.
    pub fn mechanisms(&self) -> Result<Mechanisms, Error> {
        let quake = self.format().has_quake_boxes();
        let (mut parts, mut doors) = (Vec::new(), Vec::new());
        for entity in self.entities().iter().filter(|entity| is_door(entity) || is_relay(entity)) {
            if parts.len() == MAX_MECHANISMS {
                let cause = format!("there are more doors and triggers than the limit of {MAX_MECHANISMS}");
                return Err(Error::too_large(entity.place(), cause));
            }
            let corners = self.corners(entity, quake);
            let door = corners.filter(|_| is_door(entity)).and_then(|[min, max]| door(entity, max - min, quake));
            parts.push(Part { entity, corners, door: door.is_some().then_some(doors.len()), group: parts.len() });
            doors.extend(door);
        }
        if quake {
            link_touching_doors(&mut parts);
        }

        let mut named = FxHashMap::<&str, Vec<usize>>::default();
        for (index, part) in parts.iter().enumerate() {
            name(part.entity).into_iter().for_each(|name| named.entry(name).or_default().push(index));
        }
        let places = self.entities().iter().rev().filter_map(|entity| Some((name(entity)?, origin(entity))));
        let places: FxHashMap<_, _> = places.collect();
        let triggers = parts.iter().enumerate().filter_map(|(index, part)| {
            let ([min, max], needs_use) = volume(part, &parts, &doors, quake)?;
            let target = part.entity.get("target").filter(|_| part.entity.class() == "trigger_teleport");
            // Quake marks a point just above the floor, and GoldSrc the player's feet.
            let rise = DVec3::Z * if quake { 27.0 } else { 37.0 };
            let destination = target.and_then(|name| places.get(name)).map(|&place| (place + rise).into());
            let bounds = Aabb { min: min.into(), max: max.into() };
            Some(Trigger { bounds, needs_use, opens: reached(index, &parts, &named), destination })
        });
        Ok(Mechanisms { triggers: triggers.collect(), doors })
    }

    fn corners(&self, entity: &MapEntity, quake: bool) -> Option<[DVec3; 2]> {
        let [min, max] = self.models.get(entity.model()? as usize)?.bounds.map(|corner| corner.map(f64::from));
        // Quake's compilers store bounds that are a unit too small all round.
        let spread = f64::from(u8::from(quake));
        let corners = [DVec3::from(min) - spread, DVec3::from(max) + spread].map(|corner| corner + origin(entity));
        corners.iter().all(|corner| corner.is_finite()).then_some(corners)
    }
}

fn is_door(entity: &MapEntity) -> bool {
    matches!(entity.class(), "func_door" | "func_door_rotating" | "func_plat" | "func_button")
}

fn is_relay(entity: &MapEntity) -> bool {
    entity.class().starts_with("trigger_") || entity.class() == "multi_manager"
}

fn name(entity: &MapEntity) -> Option<&str> {
    entity.get("targetname").filter(|name| !name.is_empty())
}

fn origin(entity: &MapEntity) -> DVec3 {
    entity.origin().map(f64::from).into()
}

fn has_flag(entity: &MapEntity, flag: u32) -> bool {
    entity.number("spawnflags") as u32 & flag != 0
}

fn door(entity: &MapEntity, size: DVec3, quake: bool) -> Option<Door> {
    let or = |key, default: f64| Some(entity.number(key)).filter(|&n| n != 0.0 && n.is_finite()).unwrap_or(default);
    let slide = |lip: f64| {
        let direction = direction(entity);
        direction * (direction.abs().dot(size) - or("lip", lip))
    };
    let none = DVec3::ZERO;
    let (shift, turn, speed, wait) = match entity.class() {
        "func_door" => (slide(if quake { 8.0 } else { 0.0 }), none, 100.0, 3.0),
        "func_button" if !quake && has_flag(entity, 1) => (none, none, 40.0, 1.0),
        "func_button" => (slide(4.0), none, 40.0, 1.0),
        "func_plat" => (DVec3::NEG_Z * or("height", size.z - 8.0), none, 150.0, 3.0),
        _ => {
            let axis = [(64, DVec3::Z), (128, DVec3::X)].into_iter().find(|&(flag, _)| has_flag(entity, flag));
            let sign = if has_flag(entity, 2) { -1.0 } else { 1.0 };
            (none, axis.map_or(DVec3::Y, |(_, axis)| axis) * or("distance", 0.0) * sign, 100.0, 3.0)
        }
    };
    let (mut origins, mut angles) = ([origin(entity), origin(entity) + shift], [none, turn]);
    // A lift is drawn at its top, and flag 1 starts a door open.
    if entity.class() == "func_plat" || (entity.class() != "func_button" && has_flag(entity, 1)) {
        origins.reverse();
        angles.reverse();
    }
    let msec = |seconds: f64| (seconds * 1000.0).round() as u32;
    Some(Door {
        model: entity.model().filter(|_| shift.is_finite())?,
        origins: origins.map(Into::into),
        angles: angles.map(Into::into),
        travel_msec: msec((shift + turn).length() / or("speed", speed).abs()),
        wait_msec: Some(or("wait", wait)).filter(|&wait| wait >= 0.0).map(msec),
    })
}

/// A yaw of -1 means up, and -2 down.
fn direction(entity: &MapEntity) -> DVec3 {
    // Rounding leaves a door that slides along an axis exactly on it.
    let tidy = |value: f64| (value * 1e9).round() / 1e9;
    let sin_cos = |degrees: f64| <[f64; 2]>::from(libm::sincos(degrees.to_radians())).map(tidy);
    let [pitch, yaw, _] = entity.vector("angles").map(|angle| angle.map(f64::from));
    match yaw.filter(|&yaw| yaw != 0.0).unwrap_or_else(|| entity.number("angle")) {
        -1.0 => DVec3::Z,
        -2.0 => DVec3::NEG_Z,
        yaw => {
            let ([sin_pitch, cos_pitch], [sin_yaw, cos_yaw]) = (sin_cos(pitch.unwrap_or_default()), sin_cos(yaw));
            DVec3::new(cos_pitch * cos_yaw, cos_pitch * sin_yaw, -sin_pitch)
        }
    }
}

/// In Quake, doors that touch open together, unless they have flag 4.
fn link_touching_doors(parts: &mut [Part<'_>]) {
    let links =
        |part: &Part<'_>| part.corners.filter(|_| part.entity.class() == "func_door" && !has_flag(part.entity, 4));
    let doors: Vec<_> = parts.iter().enumerate().filter_map(|(index, part)| Some((index, links(part)?))).collect();
    for (count, &(late, [min, max])) in doors.iter().enumerate() {
        for &(early, other) in &doors[..count] {
            let (a, b) = (parts[early].group, parts[late].group);
            if a != b && min.cmple(other[1]).all() && other[0].cmple(max).all() {
                parts.iter_mut().filter(|part| part.group == a.max(b)).for_each(|part| part.group = a.min(b));
            }
        }
    }
}

/// The volume in which a player sets a part off, and whether that takes the use button.
fn volume(part: &Part<'_>, parts: &[Part<'_>], doors: &[Door], quake: bool) -> Option<([DVec3; 2], bool)> {
    let (entity, [min, max]) = (part.entity, part.corners?);
    let grown = |by: DVec3| [min - by, max + by];
    let by_hand = |needs_use| (grown(DVec3::splat(if needs_use { USE_REACH } else { TOUCH_REACH })), needs_use);
    match entity.class() {
        "func_button" => Some(by_hand(!quake && !has_flag(entity, 256))),
        "func_plat" => {
            // Only a player well inside a lift's edges calls it.
            let inset = ((max - min) / 2.0 - 1.0).clamp(DVec3::ZERO, DVec3::splat(25.0));
            let [bottom, top] = doors[part.door?].origins.map(|end| end[2] - origin(entity).z + max.z);
            Some(([(min + inset).with_z(bottom), (max - inset).with_z(top + 8.0)], false))
        }
        "func_door" | "func_door_rotating" if !quake && has_flag(entity, 256) => Some(by_hand(true)),
        "func_door" | "func_door_rotating" => {
            let is_remote = parts.iter().any(|other| other.group == part.group && name(other.entity).is_some());
            (!is_remote).then(|| if quake { (grown(DVec3::new(60.0, 60.0, 8.0)), false) } else { by_hand(false) })
        }
        // These bring monsters in.
        "trigger_teleport" if if quake { name(entity).is_some() } else { has_flag(entity, 2) } => None,
        "trigger_teleport" | "trigger_once" | "trigger_multiple" | "trigger_secret" => Some(([min, max], false)),
        _ => None,
    }
}

/// The doors that open when a part is set off.
fn reached(first: usize, parts: &[Part<'_>], named: &FxHashMap<&str, Vec<usize>>) -> Vec<usize> {
    let (mut pending, mut groups, mut names) = (vec![first], FxHashSet::default(), FxHashSet::default());
    let mut is_reached = vec![false; parts.len()];
    while let Some(index) = pending.pop() {
        let Part { entity, door, group, .. } = parts[index];
        if std::mem::replace(&mut is_reached[index], true) {
            continue;
        }
        if door.is_some() && groups.insert(group) {
            pending.extend((group..parts.len()).filter(|&other| parts[other].group == group));
        }
        // A manager's keys are its targets, with a number after `#` where one recurs.
        let keys = entity.pairs().filter(|_| entity.class() == "multi_manager");
        let targets = keys.filter_map(|(key, _)| key.split('#').next()).chain(entity.get("target"));
        pending.extend(targets.filter(|&name| names.insert(name)).filter_map(|name| named.get(name)).flatten());
    }
    parts.iter().zip(is_reached).filter_map(|(part, is_reached)| part.door.filter(|_| is_reached)).collect()
}
