//! Which of a game's components and entities reach its clients.

use crate::Error;
use crate::protocol;
use bevy_ecs::prelude::*;
use hulltrace_ecs::{Layers, Mode, Pace, Size};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::any::TypeId;

/// The most bytes that a replicated component may take. A longer one is left out, and the server logs that.
pub const MAX_COMPONENT_BYTES: usize = 4096;

/// A component's number takes one byte.
const MAX_KINDS: usize = 256;

/// Has an entity's registered components sent to clients. A player needs none.
///
/// A shared system may spawn such an entity. The client's own then stands in until the server's takes its place.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Replicated {
    /// Where the entity is in world space, for the [`Interest`](super::Interest). It is not sent.
    pub origin: Option<[f64; 3]>,
}

impl Replicated {
    /// An entity that has no place, such as the score of the teams.
    pub const EVERYWHERE: Self = Self { origin: None };

    /// An entity at this point.
    pub const fn at(origin: [f64; 3]) -> Self {
        Self { origin: Some(origin) }
    }
}

/// What the server and its clients all call an entity; an `Entity` differs from world to world. A player has one from
/// the start, and a [`Replicated`] entity from the end of the tick that spawned it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NetId(pub(crate) u32);

impl NetId {
    /// The id of the player in this seat.
    pub const fn of_seat(seat: u16) -> Self {
        Self(seat as u32)
    }
}

/// The components that a game sends. Only their changes travel. [`Layers`], [`Mode`], [`Pace`] and [`Size`] are
/// replicated from the start, since no client could predict without them.
#[derive(Debug)]
pub struct Registry {
    kinds: Vec<Kind>,
}

/// One registered component.
#[derive(Debug)]
pub(crate) struct Kind {
    type_id: TypeId,
    pub(crate) name: &'static str,
    /// Whether a player's goes to the other clients too.
    pub(crate) is_public: bool,
    pub(crate) is_predicted: bool,
    /// An entity's component, encoded, if it has one.
    pub(crate) save: fn(EntityRef<'_>) -> Option<Result<Vec<u8>, Error>>,
    /// Inserts the component that the bytes hold, or removes it. `None` if they are malformed.
    pub(crate) load: fn(&mut EntityWorldMut<'_>, Option<&[u8]>) -> Option<()>,
}

impl Registry {
    pub(super) fn new() -> Self {
        let mut registry = Self { kinds: Vec::new() };
        registry.replicate::<Layers>().replicate::<Mode>().replicate::<Pace>().replicate::<Size>();
        registry
    }

    /// Sends this component to every client that is told of its entity. Only the server may change it, unless it is
    /// predicted as well.
    pub fn replicate<C: Component + Serialize + DeserializeOwned>(&mut self) -> &mut Self {
        self.kind::<C>().is_public = true;
        self
    }

    /// Lets shared systems change this component. Where the server's differs, the client takes that and runs its
    /// later orders again. A player's is sent only to its own client, unless it is replicated as well.
    pub fn predict<C: Component + Serialize + DeserializeOwned>(&mut self) -> &mut Self {
        self.kind::<C>().is_predicted = true;
        self
    }

    /// Each component with its number.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = (u8, &Kind)> {
        (0..=u8::MAX).zip(&self.kinds)
    }

    pub(crate) fn get(&self, number: u8) -> Option<&Kind> {
        self.kinds.get(usize::from(number))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        match self.kinds.len() {
            ..=MAX_KINDS => Ok(()),
            count => Err(Error::Unplayable(format!("{count} components are registered, and the limit is {MAX_KINDS}"))),
        }
    }

    fn kind<C: Component + Serialize + DeserializeOwned>(&mut self) -> &mut Kind {
        let place = self.kinds.iter().position(|kind| kind.type_id == TypeId::of::<C>()).unwrap_or_else(|| {
            self.kinds.push(Kind {
                type_id: TypeId::of::<C>(),
                name: std::any::type_name::<C>(),
                is_public: false,
                is_predicted: false,
                save: |entity| Some(protocol::encode_within(entity.get::<C>()?, MAX_COMPONENT_BYTES)),
                load: load::<C>,
            });
            self.kinds.len() - 1
        });
        &mut self.kinds[place]
    }
}

fn load<C: Component + DeserializeOwned>(entity: &mut EntityWorldMut<'_>, bytes: Option<&[u8]>) -> Option<()> {
    match bytes {
        Some(bytes) => entity.insert(protocol::decode::<C>(bytes)?),
        None => entity.remove::<C>(),
    };
    Some(())
}
