//! One entity as it spawns: its keys, read as its game reads them, and the draft that they make.

use super::census::{Census, Corners, joined, moved, origin};
use super::draft::{Backend, Draft, Pose};
use super::groups::Membership;
use super::names::Names;
use super::notes::{Notes, Topic};
use super::paths::Paths;
use crate::bsp::MapEntity;
use crate::error::quoted;
use glam::DVec3;
use hulltrace::hull::Contents;
use hulltrace::mechanism::raw::{NONE, Parameters, PoseRecord, Quantity, Record};
use hulltrace::records::Word;
use rustc_hash::FxHashMap;
use std::fmt::Display;

/// The slowest that anything moves, in units or degrees a second. Fixed point holds it.
const SLOWEST: f64 = 1.0 / 1024.0;

/// A trigger fires at most this often unless its map says otherwise, in milliseconds.
const USUAL_PERIOD_MSEC: u32 = 200;

/// What is known of the whole map before any entity spawns.
pub(super) struct Survey<'a> {
    pub(super) census: Census<'a>,
    pub(super) backend: Backend,
    pub(super) paths: Paths,
    pub(super) doors: FxHashMap<usize, Membership>,
    /// For each name that a `multisource` has, the sources of the entities that fire it.
    pub(super) master_inputs: FxHashMap<&'a str, Vec<usize>>,
    /// The number of each mechanism, by its source.
    pub(super) ids: FxHashMap<usize, u32>,
}

pub(super) struct Spawner<'s, 'a> {
    pub(super) survey: &'s Survey<'a>,
    pub(super) names: &'s mut Names<'a>,
    notes: &'s mut Notes<'a>,
    pub(super) entity: &'a MapEntity,
    pub(super) draft: Draft,
}

/// Reading keys.
impl<'s, 'a> Spawner<'s, 'a> {
    pub(super) fn new(
        survey: &'s Survey<'a>,
        names: &'s mut Names<'a>,
        notes: &'s mut Notes<'a>,
        source: usize,
    ) -> Self {
        let entity = survey.census.entity(source);
        Self {
            survey,
            names,
            notes,
            entity,
            draft: Draft::new(source, Pose { origin: origin(entity), angles: DVec3::ZERO }),
        }
    }

    pub(super) fn is_quake(&self) -> bool {
        self.survey.census.quake
    }

    pub(super) fn is_named(&self) -> bool {
        self.entity.name().is_some()
    }

    /// Whether `spawnflags` has this bit.
    pub(super) fn flag(&self, bit: u32) -> bool {
        self.entity.spawnflags() & bit != 0
    }

    pub(super) fn warn(&mut self, topic: Topic<'a>, oddity: impl Display) {
        self.notes.add(topic, self.entity, oddity);
    }

    /// The number that the games make of a key's text, with a warning if that is not all of it.
    pub(super) fn read(&mut self, key: &str, text: &str) -> f64 {
        let number = MapEntity::number_in(text);
        if !text.trim().is_empty() && text.trim().parse() != Ok(number) {
            self.warn(
                Topic::Number,
                format_args!("its {} {} is not a number; it counts as {number}", quoted(key), quoted(text)),
            );
        }
        number
    }

    /// A key's number, or 0.
    pub(super) fn number(&mut self, key: &str) -> f64 {
        self.read(key, self.entity.get(key).unwrap_or_default())
    }

    /// A key's number. As in the games, 0 means the default too.
    pub(super) fn number_or(&mut self, key: &str, default: f64) -> f64 {
        Some(self.number(key)).filter(|&number| number != 0.0).unwrap_or(default)
    }

    pub(super) fn speed(&mut self, default: f64) -> Quantity {
        let speed = self.number_or("speed", default);
        if speed < 0.0 {
            self.warn(Topic::Number, format_args!("its speed {speed} is negative; the sign is ignored"));
        }
        self.quantity("speed", speed.abs().max(SLOWEST))
    }

    pub(super) fn damage(&mut self, default: f64) -> Word {
        Word::from_signed(self.number_or("dmg", default).round() as i32)
    }

    /// The `wait`, in milliseconds. A negative one is for ever.
    pub(super) fn wait(&mut self, default: f64) -> Word {
        Some(self.number_or("wait", default)).filter(|&wait| wait >= 0.0).map_or(NONE, msec)
    }

    /// The pitch, yaw and roll of this or another entity, from the last of `angles` and `angle`.
    pub(super) fn angles_of(&mut self, entity: &MapEntity) -> DVec3 {
        let mut angles = DVec3::ZERO;
        for (key, text) in entity.pairs() {
            match key {
                "angles" => {
                    let numbers = Vec::from_iter(text.split_ascii_whitespace().map(MapEntity::number_in));
                    angles = [0, 1, 2].map(|axis| numbers.get(axis).copied().unwrap_or_default()).into();
                    if !text.split_ascii_whitespace().map(str::parse).eq(angles.to_array().map(Ok)) {
                        let oddity =
                            format_args!("its angles {} are not three numbers; they count as {angles}", quoted(text));
                        self.notes.add(Topic::Number, entity, oddity);
                    }
                }
                "angle" => {
                    angles = match self.read(key, text) {
                        yaw if self.is_quake() => DVec3::Y * yaw,
                        yaw if yaw >= 0.0 => angles.with_y(yaw),
                        yaw if yaw.trunc() == -1.0 => DVec3::X * -90.0,
                        _ => DVec3::X * 90.0,
                    }
                }
                _ => {}
            }
        }
        angles
    }

    pub(super) fn angles(&mut self) -> DVec3 {
        self.angles_of(self.entity)
    }

    /// The direction that the angles stand for.
    pub(super) fn direction(&mut self) -> DVec3 {
        match self.angles() {
            angles if angles == DVec3::NEG_Y => DVec3::Z,
            angles if angles == DVec3::NEG_Y * 2.0 => DVec3::NEG_Z,
            angles => view_vectors(angles)[0],
        }
    }

    /// The angle that changes: roll with the first of two flags, pitch with the second, and otherwise yaw.
    pub(super) fn axis(&self, [roll, pitch]: [u32; 2]) -> usize {
        [(roll, 2), (pitch, 0)].into_iter().find(|&(flag, _)| self.flag(flag)).map_or(1, |(_, axis)| axis)
    }

    /// The bounds of its model, about its origin.
    pub(super) fn bounds(&self) -> Corners {
        self.survey.census.bounds(self.entity).unwrap_or_default()
    }

    pub(super) fn size(&self) -> DVec3 {
        let [min, max] = self.bounds();
        max - min
    }

    /// The name that a key fires or removes. One that no entity has gets a warning, and is still told to the game.
    pub(super) fn target(&mut self, key: &str) -> Word {
        self.entity.text(key).map_or(NONE, |name| self.target_named(key, name))
    }

    pub(super) fn target_named(&mut self, key: &str, name: &'a str) -> Word {
        if !self.survey.census.knows(name) {
            self.warn(Topic::Target, format_args!("its {key} {} is the name of no entity", quoted(name)));
        }
        self.names.number(name)
    }

    /// The number of the mechanism that an entity is.
    pub(super) fn id_of(&self, source: Option<usize>) -> Word {
        source.and_then(|source| self.survey.ids.get(&source)).map_or(NONE, |&id| Word::new(id))
    }
}

/// Filling in the draft.
impl Spawner<'_, '_> {
    /// A number for the tables, with a warning if the backend cannot hold it.
    pub(super) fn quantity(&mut self, what: &str, value: f64) -> Quantity {
        let Backend { name, limit, .. } = self.survey.backend;
        if value.abs() > limit {
            self.warn(Topic::Range, format_args!("its {what} of {value} is limited to the {name} range of ±{limit}"));
        }
        self.survey.backend.quantity(value)
    }

    pub(super) fn vector(&mut self, what: &str, vector: DVec3) -> [Quantity; 3] {
        vector.to_array().map(|value| self.quantity(what, value))
    }

    pub(super) fn pose(&mut self, pose: Pose) -> PoseRecord {
        PoseRecord { origin: self.vector("coordinate", pose.origin), angles: self.vector("angle", pose.angles) }
    }

    /// The two ends of its travel. It spawns at the first.
    pub(super) fn travels(&mut self, ends: [Pose; 2]) -> [PoseRecord; 2] {
        self.draft.moves = true;
        self.draft.pose = ends[0];
        ends.map(|end| self.pose(end))
    }

    /// Turns it by its angles.
    pub(super) fn stand_turned(&mut self) {
        self.draft.pose.angles = self.angles();
    }

    /// Makes it solid, or else the volume that its `skin` names, if any.
    pub(super) fn solid_if(&mut self, is_solid: bool) {
        self.draft.contents[0] = if is_solid { Contents::SOLID } else { self.volume() };
    }

    pub(super) fn volume(&mut self) -> Contents {
        match Contents::from_code(self.number("skin") as i32).filter(|_| !self.is_quake()) {
            Some(Contents::SOLID) => {
                self.warn(Topic::Number, "its skin of -2 is a volume of solid that blocks nothing; it is left out");
                Contents::EMPTY
            }
            skin => skin.unwrap_or(Contents::EMPTY),
        }
    }

    /// Makes it a mechanism.
    pub(super) fn runs_as<P: Parameters>(&mut self, parameters: P) {
        self.draft.kind = Some(P::KIND);
        let (words, _) = parameters.as_bytes().as_chunks();
        self.draft.parameters = words.iter().map(|&bytes| Word::new(u32::from_le_bytes(bytes))).collect();
    }

    /// Gives its record a flag, on a condition.
    pub(super) fn mark(&mut self, flag: u32, condition: bool) {
        if condition {
            self.draft.record.flags = Word::new(self.draft.record.flags.get() | flag);
        }
    }

    /// Has it fire its `target` and remove its `killtarget`, after its `delay`.
    pub(super) fn fires_targets(&mut self) {
        self.draft.record.kill_target = self.target("killtarget");
        // In Quake an entity that has a killtarget never gets to its target.
        if !self.is_quake() || self.draft.record.kill_target == NONE {
            self.draft.record.target = self.target("target");
        }
        self.draft.record.delay_msec = msec(self.number("delay"));
        let Record { target, kill_target, delay_msec, .. } = self.draft.record;
        let names = usize::from(target != NONE) + usize::from(kill_target != NONE);
        self.draft.signals += names * overlapping_runs(delay_msec);
    }

    /// Lets the `multisource` that its `master` names lock it.
    pub(super) fn obeys_master(&mut self) {
        let census = &self.survey.census;
        let Some(name) = self.entity.text("master").filter(|_| !census.quake) else { return };
        let master =
            census.find(self.entity, "master").filter(|&master| census.entity(master).class() == "multisource");
        self.draft.record.master = self.id_of(master);
        if master.is_none() {
            self.warn(Topic::Target, format_args!("its master {} is no multisource, and locks nothing", quoted(name)));
        }
    }

    /// Has damage of its `health` set it off, if it has any. Returns whether it has.
    pub(super) fn takes_health(&mut self) -> bool {
        let health = self.number("health");
        self.draft.record.health = Word::new(health.ceil() as u32);
        health > 0.0
    }

    /// Has it notice a player who is in its brush.
    pub(super) fn senses_in_brush(&mut self) {
        self.draft.field = self.survey.census.bounds(self.entity).map(|bounds| moved(bounds, self.draft.pose.origin));
        self.mark(Record::TRUE_SHAPE, !self.is_quake());
    }

    /// Lets the use key pick it, anywhere between two ends.
    pub(super) fn usable_between(&mut self, ends: [Pose; 2]) {
        let bounds @ [min, max] = self.bounds();
        let radius = DVec3::splat(min.abs().max(max.abs()).length());
        let bounds = if ends.iter().all(|end| end.angles == DVec3::ZERO) { bounds } else { [-radius, radius] };
        self.draft.usable_in = Some(joined(moved(bounds, ends[0].origin), moved(bounds, ends[1].origin)));
    }
}

/// A time in whole milliseconds. A negative one is none.
pub(super) fn msec(seconds: f64) -> Word {
    Word::new((seconds * 1000.0).round().clamp(0.0, i32::MAX.into()) as u32)
}

/// How many firings that each wait this long to leave room for, as a trigger may start one before the last is over.
pub(super) fn overlapping_runs(delay_msec: Word) -> usize {
    match delay_msec.get() {
        0 => 0,
        delay => (2 + delay / USUAL_PERIOD_MSEC).min(64) as usize,
    }
}

/// The directions forward, right and up of a pitch, yaw and roll.
pub(super) fn view_vectors(angles: DVec3) -> [DVec3; 3] {
    let [(sp, cp), (sy, cy), (sr, cr)] = angles.to_array().map(|degrees| libm::sincos(degrees.to_radians()));
    let forward = DVec3::new(cp * cy, cp * sy, -sp);
    let right = DVec3::new(cr * sy - sr * sp * cy, -cr * cy - sr * sp * sy, -sr * cp);
    // Rounding leaves what slides along an axis exactly on it.
    [forward, right, right.cross(forward)].map(|vector| (vector * 1e12).round() / 1e12)
}
