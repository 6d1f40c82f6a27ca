//! What a tick reports. Each message can be read during its own tick and the next.

use crate::{Incident, IncidentKind, Incidents};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use glam::DVec3;
use hulltrace::mechanism::EventKind;

/// A mover ran into something.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touched {
    /// The mover that ran into something.
    pub mover: Entity,
    /// What the mover ran into: another mover, a solid, a prop or a brush model. It is `None` for the level itself.
    pub other: Option<Entity>,
    /// The normal of the surface that was hit, in world space. A sector level does not give it.
    pub normal: Option<[f64; 3]>,
}

/// A mover was in a [`Trigger`](crate::Trigger) at some time during the tick, however fast it went.
///
/// Each message with `entered` is followed by one with `left`, which may be the same one. That holds also if the mover
/// is teleported or replaced, or if either is despawned; the next tick then says that it left.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Triggered {
    /// The mover that was in the trigger.
    pub mover: Entity,
    /// The entity that has the trigger.
    pub trigger: Entity,
    /// Whether the mover entered the trigger in this tick.
    pub entered: bool,
    /// Whether the mover left the trigger in this tick.
    pub left: bool,
    /// When the mover entered, as a share of the tick from 0 to 1. With an [`InputQueue`](crate::InputQueue) it is
    /// counted in inputs: 1.5 is halfway through the second. If the mover was inside already, it is the start of its
    /// move.
    pub enter_fraction: f64,
    /// When the mover left, counted as [`Triggered::enter_fraction`] is. If it is still inside, this is the end of its
    /// move.
    pub leave_fraction: f64,
}

/// The fractions are always numbers.
impl Eq for Triggered {}

/// A mover came down on a floor.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landed {
    /// The mover that landed.
    pub mover: Entity,
    /// How fast the mover was falling, in units a second.
    pub speed: f64,
    /// What the mover landed on: another mover, a solid, a prop or a brush model. It is `None` for the level itself.
    pub ground: Option<Entity>,
}

/// A mover jumped.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Jumped {
    /// The mover that jumped.
    pub mover: Entity,
}

/// A map's teleporter, or a [`Teleport`](crate::Teleport), has moved a mover.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Teleported {
    /// The mover that was teleported.
    pub mover: Entity,
    /// The mover's origin before the teleport, in world space.
    pub from: [f64; 3],
    /// The mover's origin now, in world space. It is beside the teleporter's far end if that was taken.
    pub to: [f64; 3],
    /// The way that the far end faces, in degrees, if the map says.
    pub yaw: Option<f64>,
}

/// [`Snapshot::restore`](crate::Snapshot::restore) has brought back a despawned entity. Bevy never uses an [`Entity`]
/// twice, so it has another.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Returned {
    /// The entity as the snapshot has it.
    pub was: Entity,
    /// The entity that stands for it from now on.
    pub now: Entity,
}

/// How a mover met a special line of a sector level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contact {
    /// The mover passed over the line.
    Crossed,
    /// The mover ran into the line.
    Bumped,
    /// The mover pressed use at the line.
    Used,
}

/// A mover met a special line of a sector level. A mover's lines come in the order met.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crossed {
    /// The mover that met the line.
    pub mover: Entity,
    /// The line's number in the map.
    pub line: u32,
    /// Whether the mover came from the line's front.
    pub from_front: bool,
    /// Whether the mover crossed the line, bumped it or used it.
    pub contact: Contact,
}

/// Something that moves had no room to push a mover, and so did not move.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crushed {
    /// The mover that was in the way.
    pub mover: Entity,
    /// The solid or the brush model that could not move. It is `None` for a part of a sector level.
    pub by: Option<Entity>,
}

/// A mover fell out of the level. It has been sent back to the spawn point at which it started, or to the nearest
/// if it started at none.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fell {
    /// The mover that fell.
    pub mover: Entity,
}

/// One of a hull level's [`Mechanism`](crate::Mechanism)s did something, or was made to. Damage, keys and scoring are the
/// game's: it hears of them here.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MechanismEvent {
    /// What happened. [`Level::name`](crate::Level::name) spells a name in it.
    pub kind: EventKind<f64>,
    /// The mechanism that did it, unless the game did.
    pub mechanism: Option<Entity>,
    /// The mover to whom it happened, or else the one who set it off.
    pub mover: Option<Entity>,
}

/// Every kind of message.
#[derive(SystemParam)]
pub(crate) struct Outbox<'w> {
    pub(crate) touched: ResMut<'w, Messages<Touched>>,
    pub(crate) triggered: ResMut<'w, Messages<Triggered>>,
    pub(crate) crossed: ResMut<'w, Messages<Crossed>>,
    pub(crate) crushed: ResMut<'w, Messages<Crushed>>,
    pub(crate) fell: ResMut<'w, Messages<Fell>>,
    pub(crate) mechanisms: ResMut<'w, Messages<MechanismEvent>>,
    pub(crate) landed: ResMut<'w, Messages<Landed>>,
    pub(crate) jumped: ResMut<'w, Messages<Jumped>>,
    pub(crate) teleported: ResMut<'w, Messages<Teleported>>,
    returned: ResMut<'w, Messages<Returned>>,
    incidents: ResMut<'w, Messages<Incident>>,
    pub(crate) tally: ResMut<'w, Incidents>,
}

impl Outbox<'_> {
    /// Adds each kind of message to a world, with room for as many as a tick usually sends.
    pub(crate) fn install(world: &mut World) {
        fn add<M: Message + Copy>(world: &mut World, sample: M, room: usize) {
            // Filling both buffers once is the only way to reserve their memory.
            let mut messages = Messages::default();
            for _ in 0..2 {
                messages.write_batch(std::iter::repeat_n(sample, room));
                messages.update();
            }
            messages.clear();
            world.insert_resource(messages);
        }
        let mover = Entity::PLACEHOLDER;
        add(world, Touched { mover, other: None, normal: None }, 64);
        let triggered =
            Triggered { mover, trigger: mover, entered: false, left: false, enter_fraction: 0.0, leave_fraction: 0.0 };
        add(world, triggered, 64);
        add(world, Crossed { mover, line: 0, from_front: false, contact: Contact::Used }, 32);
        add(world, Crushed { mover, by: None }, 32);
        add(world, Fell { mover }, 32);
        add(world, MechanismEvent { kind: EventKind::Started, mechanism: None, mover: None }, 64);
        add(world, Landed { mover, speed: 0.0, ground: None }, 64);
        add(world, Jumped { mover }, 64);
        add(world, Teleported { mover, from: [0.0; 3], to: [0.0; 3], yaw: None }, 32);
        add(world, Returned { was: mover, now: mover }, 0);
        add(world, Incident { mover, kind: IncidentKind::Fell, origin: [0.0; 3] }, 32);
    }

    /// Notes that a mover is in trouble, and sends an [`Incident`] if that is news.
    pub(crate) fn report(&mut self, mover: Entity, kind: IncidentKind, origin: DVec3) {
        if self.tally.note(mover, kind) {
            self.incidents.write(Incident { mover, kind, origin: origin.into() });
        }
    }

    pub(crate) fn crush(&mut self, mover: Entity, by: Option<Entity>, origin: DVec3) {
        self.crushed.write(Crushed { mover, by });
        self.report(mover, IncidentKind::Crushed, origin);
    }

    /// Drops the messages of the tick before last.
    pub(crate) fn turn_over(&mut self) {
        self.touched.update();
        self.triggered.update();
        self.crossed.update();
        self.crushed.update();
        self.fell.update();
        self.mechanisms.update();
        self.landed.update();
        self.jumped.update();
        self.teleported.update();
        self.returned.update();
        self.incidents.update();
        self.tally.begin_tick();
    }
}
