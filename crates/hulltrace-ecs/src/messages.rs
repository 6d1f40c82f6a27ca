//! What a tick reports. Each message can be read during its own tick and the next.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use hulltrace::mechanism::EventKind;

/// A mover ran into something.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touched {
    /// The mover.
    pub mover: Entity,
    /// A mover, a solid or a brush model; `None` for the level itself.
    pub other: Option<Entity>,
    /// Out of the surface, in world space. A sector level does not give it.
    pub normal: Option<[f64; 3]>,
}

/// A mover was in a [`Trigger`](crate::Trigger) at some time during the tick, however fast it went.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Triggered {
    /// The mover.
    pub mover: Entity,
    /// The trigger.
    pub trigger: Entity,
    /// Whether the mover began the tick outside.
    pub entered: bool,
    /// Whether its move ended outside.
    pub left: bool,
}

/// How a mover met a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contact {
    /// It passed over the line.
    Crossed,
    /// It ran into the line.
    Bumped,
    /// It pressed use at the line.
    Used,
}

/// A mover met a special line of a sector level. A mover's lines come in the order met.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crossed {
    /// The mover.
    pub mover: Entity,
    /// The line's number in the map.
    pub line: u32,
    /// Whether the mover came from the line's front.
    pub from_front: bool,
    /// What the mover did.
    pub contact: Contact,
}

/// Something that moves had no room to push a mover, and so did not move.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crushed {
    /// The mover.
    pub mover: Entity,
    /// A solid or a brush model; `None` for a part of a sector level.
    pub by: Option<Entity>,
}

/// A mover fell out of the level. It has been sent to the first spawn point.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fell {
    /// The mover.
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
}

impl Outbox<'_> {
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
        add(world, Triggered { mover, trigger: mover, entered: false, left: false }, 64);
        add(world, Crossed { mover, line: 0, from_front: false, contact: Contact::Used }, 32);
        add(world, Crushed { mover, by: None }, 32);
        add(world, Fell { mover }, 32);
        add(world, MechanismEvent { kind: EventKind::Started, mechanism: None, mover: None }, 64);
    }

    /// Drops the messages of the tick before last.
    pub(crate) fn turn_over(&mut self) {
        self.touched.update();
        self.triggered.update();
        self.crossed.update();
        self.crushed.update();
        self.fell.update();
        self.mechanisms.update();
    }
}
