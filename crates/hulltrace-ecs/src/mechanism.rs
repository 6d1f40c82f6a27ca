//! A hull level's mechanisms, as a game sees and commands them. The core runs them.

use crate::crowd::Crowd;
use crate::level::PendingEvent;
use crate::messages::Outbox;
use crate::{BrushModel, Door, Input, Level, MechanismEvent, Mover};
use bevy_ecs::prelude::*;
use hulltrace::mechanism::{EventKind, Kind, MechanismId, NameId, Target};
use std::sync::Arc;

/// Marks the entity of one of a hull level's mechanisms: a door, a train, a trigger, a relay and so on. Its
/// [`BrushModel`] and its [`Door`], if it has them, show how it stands after each tick.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct Mechanism {
    id: MechanismId,
    kind: Kind,
    name: Option<Arc<str>>,
}

impl Mechanism {
    pub(crate) fn new(id: MechanismId, kind: Kind, name: Option<&str>) -> Self {
        Self { id, kind, name: name.map(Into::into) }
    }

    /// The id that picks just this mechanism as the target of [`Level::fire`] and its like, even if it has no name.
    pub fn id(&self) -> MechanismId {
        self.id
    }

    /// The mechanism's kind, such as a door or a train.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The mechanism's `targetname`. It comes from the map: escape it before showing it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

/// Something that the game has asked of some mechanisms.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Request {
    /// With no id, every mechanism of this name is meant.
    pub(crate) id: Option<MechanismId>,
    pub(crate) name: String,
    pub(crate) action: Action,
    /// The mover on whose behalf it is done.
    pub(crate) by: Option<Entity>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Fire,
    SetOpen(bool),
    Lock(bool),
    Destroy,
    Damage(u32),
}

impl Request {
    pub(crate) fn target(&self) -> Target<'_> {
        self.id.map_or(Target::Name(&self.name), Target::Id)
    }
}

/// A target is a name, which stands for every mechanism that has it, or a [`Mechanism::id`]. Each of these methods returns
/// how many mechanisms that is. They take effect in order, at the start of the next [`Move`](crate::TickSet::Move).
impl Level {
    /// Sets off the mechanisms with a name, or the one with a [`Mechanism::id`], as a trigger would. Returns how many
    /// those are. It takes effect in the next [`Move`](crate::TickSet::Move).
    pub fn fire<'t>(&mut self, target: impl Into<Target<'t>>) -> usize {
        self.request(target.into(), Action::Fire, None)
    }

    /// As [`Level::fire`], but on behalf of a mover, from whom a turning door then swings away. Answer
    /// [`EventKind::NeedsKey`] with this if the mover has the key.
    pub fn fire_by<'t>(&mut self, target: impl Into<Target<'t>>, mover: Entity) -> usize {
        self.request(target.into(), Action::Fire, Some(mover))
    }

    /// Locks or unlocks mechanisms, and returns how many the target names. A locked one ignores every use, touch and
    /// hit, but finishes a move that is under way.
    pub fn lock<'t>(&mut self, target: impl Into<Target<'t>>, is_locked: bool) -> usize {
        self.request(target.into(), Action::Lock(is_locked), None)
    }

    /// Breaks mechanisms, even locked ones, and returns how many the target names. A breakable fires its own targets,
    /// and anything else is removed.
    pub fn destroy<'t>(&mut self, target: impl Into<Target<'t>>) -> usize {
        self.request(target.into(), Action::Destroy, None)
    }

    /// Deals damage to mechanisms, and returns how many the target names. One that has lost all its health breaks or is
    /// set off, depending on its class.
    pub fn damage<'t>(&mut self, target: impl Into<Target<'t>>, amount: u32, attacker: Option<Entity>) -> usize {
        self.request(target.into(), Action::Damage(amount), attacker)
    }

    pub(crate) fn request(&mut self, target: Target<'_>, action: Action, by: Option<Entity>) -> usize {
        let count = self.simulation.count(target);
        if count > 0 {
            let id = if let Target::Id(id) = target { Some(id) } else { None };
            let name = if let Target::Name(name) = target { name.into() } else { String::new() };
            self.requests.push(Request { id, name, action, by });
        }
        count
    }
}

impl Level {
    /// The text of a name that a [`MechanismEvent`] gives. It comes from the map: escape it before showing it.
    pub fn name(&self, name: NameId) -> &str {
        self.simulation.name(name)
    }
}

/// Sends the tick's events of mechanisms, and turns the views that they turn.
pub(crate) fn report(
    level: Res<Level>,
    mut crowd: ResMut<Crowd>,
    mut inputs: Query<&mut Input>,
    movers: Query<&Mover>,
    mut outbox: Outbox,
) {
    for PendingEvent { kind, mechanism, mover } in crowd.mechanism_events.drain(..) {
        let mechanism = mechanism.map(|id| level.spawned.mechanisms[id.index()]);
        outbox.mechanisms.write(MechanismEvent { kind, mechanism, mover });
        let Some(mover) = mover else { continue };
        match (kind, inputs.get_mut(mover)) {
            (EventKind::Blocked { .. }, _) => {
                outbox.crush(mover, mechanism, movers.get(mover).map(|own| own.origin).unwrap_or_default())
            }
            (EventKind::Teleported { angles: [pitch, yaw, _] }, Ok(mut input)) => {
                // A map may write a pitch of -10 as 350.
                let pitch = (pitch + 180.0).rem_euclid(360.0) - 180.0;
                *input = input.looking(pitch as f32, yaw as f32).clamped();
            }
            (EventKind::Turned { yaw }, Ok(mut input)) => input.yaw = (input.yaw + yaw as f32) % 360.0,
            _ => {}
        }
    }
}

/// Brings the components of the mechanisms that have changed into line with them.
pub(crate) fn mirror(mut level: ResMut<Level>, mut brushes: Query<&mut BrushModel>, mut doors: Query<&mut Door>) {
    level.take_changes(|entity, brush, openness| {
        if let (Some(brush), Ok(mut component)) = (brush, brushes.get_mut(entity)) {
            component.set_if_neq(brush);
        }
        if let (Some(openness), Ok(mut door)) = (openness, doors.get_mut(entity)) {
            let shown = door.showing(openness);
            door.set_if_neq(shown);
        }
    });
}
