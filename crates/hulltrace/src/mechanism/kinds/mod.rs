//! The kinds of mechanism. Each is a record of parameters that implements [`Behaviour`].
//!
//! To add one, write it in a file here, give it the next code in the list below, and read it from a map's keys in
//! `hulltrace-maps`.

mod behaviour;
mod breakable;
mod button;
mod door;
mod field;
mod linked_door;
mod logic;
mod momentary;
mod plat;
mod secret_door;
mod spinning;
mod teleport;
mod track_train;
mod train;
mod trigger;
mod wall;

pub(super) use behaviour::{Behaviour, Contact};

use super::Mechanisms;
use super::records::{Field, Record};
use crate::records::Word;
use crate::scalar::Scalar;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

macro_rules! kinds {
    ($($(#[$doc:meta])* $code:literal $name:literal $file:ident::$kind:ident,)*) => {
        /// What a mechanism is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $kind = $code,)*
        }

        impl Kind {
            /// The kind's name in lower case, such as `secret_door`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }

            pub(super) const fn from_code(code: u32) -> Option<Self> {
                match code {
                    $($code => Some(Self::$kind),)*
                    _ => None,
                }
            }
        }

        /// The record of each kind.
        pub(super) mod parameters {
            pub use super::Parameters;
            $(pub use super::$file::$kind;)*
        }

        $(impl Parameters for $file::$kind {
            const KIND: Kind = Kind::$kind;
        })*

        /// The parameters of a mechanism, as the rules that it follows.
        #[inline(never)]
        pub(super) fn behaviour<'a, S: Scalar>(
            mechanisms: &Mechanisms<'a, S>,
            record: &Record,
        ) -> Option<&'a dyn Behaviour<S>> {
            match Kind::from_code(record.kind.get())? {
                $(Kind::$kind => Some(read::<$file::$kind>(record, mechanisms.parts.parameters)?),)*
            }
        }

        pub(super) fn parameters_are_valid<S: Scalar>(record: &Record, parameters: &[Word]) -> bool {
            Kind::from_code(record.kind.get()).is_some_and(|kind| match kind {
                $(Kind::$kind => read::<$file::$kind>(record, parameters).is_some_and(Field::is_valid::<S>),)*
            })
        }
    };
}

// The codes are stored in baked levels.
kinds! {
    /// A wall or a volume that stands still, and may be switched or removed.
    0 "wall" wall::Wall,
    /// GoldSrc's sliding or turning door, or its moving water.
    1 "door" door::Door,
    /// Quake's door, which moves with those that it touches.
    2 "linked_door" linked_door::LinkedDoor,
    /// Quake's secret door, which slides back and then aside.
    3 "secret_door" secret_door::SecretDoor,
    /// A sliding or turning button.
    4 "button" button::Button,
    /// A lift.
    5 "plat" plat::Plat,
    /// A train that goes from corner to corner.
    6 "train" train::Train,
    /// A corner of a train's path.
    7 "corner" train::Corner,
    /// A train that steers along a track.
    8 "track_train" track_train::TrackTrain,
    /// A point of a track, which may be closed or branch.
    9 "track" track_train::Track,
    /// A brush that spins.
    10 "rotator" spinning::Rotator,
    /// A brush that swings.
    11 "pendulum" spinning::Pendulum,
    /// A wheel or a lever that turns while the use key is held.
    12 "momentary_button" momentary::MomentaryButton,
    /// A door that follows a [momentary button](Self::MomentaryButton).
    13 "momentary_door" momentary::MomentaryDoor,
    /// Something solid that can break.
    14 "breakable" breakable::Breakable,
    /// Something that the game moves, with [`Scene::move_to`](super::Scene::move_to): a vehicle, a crate or a gun.
    15 "prop" breakable::Prop,
    /// A belt that carries who stands on it.
    16 "conveyor" field::Conveyor,
    /// A field that pushes.
    17 "push" field::Push,
    /// A trigger that sets a player's gravity.
    18 "gravity" field::Gravity,
    /// A trigger that sets a player's friction.
    19 "friction" field::Friction,
    /// A teleporter.
    20 "teleport" teleport::Teleport,
    /// A trigger that fires its target, once or again and again.
    21 "trigger" trigger::Trigger,
    /// A volume whose effect is the game's, such as `trigger_hurt`.
    22 "zone" trigger::Zone,
    /// A relay, which passes a use on to its targets.
    23 "relay" logic::Relay,
    /// A counter, which fires after a number of uses.
    24 "counter" logic::Counter,
    /// GoldSrc's `multi_manager`, which fires several targets, each after its own delay.
    25 "manager" logic::Manager,
    /// GoldSrc's `multisource`, which locks others until all of its inputs are on.
    26 "master" logic::Master,
}

/// The record of one kind of mechanism.
pub trait Parameters: Field + FromBytes + IntoBytes + Immutable + KnownLayout {
    /// The kind.
    const KIND: Kind;
}

/// A mechanism's parameters, if it is of their kind.
#[inline]
fn read<'a, P: Parameters>(record: &Record, parameters: &'a [Word]) -> Option<&'a P> {
    let words = parameters.get(record.parameters.get() as usize..).filter(|_| record.kind.get() == P::KIND as u32)?;
    P::ref_from_prefix(words.as_bytes()).ok().map(|(parameters, _)| parameters)
}
