//! The tables that all kinds of mechanism share. Every field is a little-endian word.
#![allow(missing_docs, reason = "these serve the other hulltrace crates")]

use super::Pose;
use crate::geometry::{Aabb, each};
use crate::records::Word;
use crate::scalar::Scalar;

/// The most mechanisms in a level.
pub const MAX_MECHANISMS: usize = 16_384;

/// The most [`Name`]s in a level.
pub const MAX_NAMES: usize = 65_535;

/// The most signals that a level may ask room for.
pub const MAX_SIGNALS: usize = 65_535;

/// In place of an index: there is none. In place of a wait: for ever.
pub const NONE: Word = Word::new(u32::MAX);

/// The index in a word, unless it is [`NONE`].
#[inline]
pub fn index(word: Word) -> Option<u32> {
    (word != NONE).then_some(word.get())
}

/// A field that knows whether it is sound.
pub trait Field {
    fn is_valid<S: Scalar>(&self) -> bool;
}

/// A time, a count, flags or an index. Any value is safe, as indices are checked where they are used.
impl Field for Word {
    fn is_valid<S: Scalar>(&self) -> bool {
        true
    }
}

impl<T: Field, const N: usize> Field for [T; N] {
    fn is_valid<S: Scalar>(&self) -> bool {
        self.iter().all(T::is_valid::<S>)
    }
}

/// Declares records of [`Field`]s, each of which is checked when the tables are.
macro_rules! fields {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        #[derive(zerocopy::FromBytes, zerocopy::IntoBytes, zerocopy::Immutable, zerocopy::KnownLayout)]
        #[repr(C)]
        #[allow(missing_docs)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl $crate::mechanism::records::Field for $name {
            fn is_valid<S: $crate::scalar::Scalar>(&self) -> bool {
                true $(&& self.$field.is_valid::<S>())*
            }
        }
    )*};
}
pub(super) use fields;

/// A length, a speed or an angle in the backend's numbers, within its range.
#[derive(
    Clone, Copy, Debug, Default, zerocopy::FromBytes, zerocopy::IntoBytes, zerocopy::Immutable, zerocopy::KnownLayout,
)]
#[repr(transparent)]
pub struct Quantity(Word);

impl Quantity {
    pub fn new<S: Scalar>(value: S) -> Self {
        Self(Word::new(value.to_word()))
    }

    #[inline]
    pub fn get<S: Scalar>(self) -> S {
        S::from_word(self.0.get())
    }
}

impl Field for Quantity {
    fn is_valid<S: Scalar>(&self) -> bool {
        self.get::<S>().in_range()
    }
}

#[inline]
pub(super) fn vector<S: Scalar>(quantities: &[Quantity; 3]) -> [S; 3] {
    each(|axis| quantities[axis].get())
}

/// The borrowed tables, not yet checked.
#[derive(Clone, Copy, Debug)]
pub struct Parts<'a> {
    pub info: &'a Info,
    /// In the order of the map's entities.
    pub records: &'a [Record],
    /// What each kind keeps for itself.
    pub parameters: &'a [Word],
    /// Those with no text are groups.
    pub names: &'a [Name],
    /// The mechanisms of each name, in order.
    pub members: &'a [Word],
    /// The UTF-8 of all names.
    pub text: &'a [u8],
    /// For each entity, its mechanism or [`NONE`].
    pub owners: &'a [Word],
    /// A tree of the boxes that notice a player's box.
    pub triggers: &'a [Node],
    /// A tree of the boxes from which the use key may reach a mechanism.
    pub usables: &'a [Node],
}

fields! {
    struct Info {
        flags: Word,
        /// How many mechanisms can move.
        motions: Word,
        /// How many signals can wait at once.
        signals: Word,
    }

    struct PoseRecord {
        origin: [Quantity; 3],
        angles: [Quantity; 3],
    }

    /// What every mechanism has.
    struct Record {
        /// Its [`Kind`](super::Kind).
        kind: Word,
        flags: Word,
        /// Where its kind's own record starts among the parameters.
        parameters: Word,
        /// Its place among the map's entities.
        source: Word,
        /// Its brush model, its entity and its place among those that can move. Each may be [`NONE`].
        model: Word,
        entity: Word,
        motion: Word,
        /// What fills its entity while it is on, and while it is off.
        contents: [Word; 2],
        /// Where it starts.
        pose: PoseRecord,
        /// Its own [`Name`], the one that it fires and the one that it removes. Each may be [`NONE`].
        name: Word,
        target: Word,
        kill_target: Word,
        /// How long its targets wait.
        delay_msec: Word,
        /// The mechanism that locks it, or [`NONE`].
        master: Word,
        /// The damage that sets it off, or 0 if it takes none.
        health: Word,
        /// When it acts by itself after spawning, or 0 for never.
        start_msec: Word,
    }

    struct Name {
        /// The start and the end of its bytes in the text.
        text: [Word; 2],
        /// The start and the end of its mechanisms among the members.
        members: [Word; 2],
        /// The name that has this place when all are sorted by their text.
        sorted: Word,
    }

    /// A box in a tree that is laid out in pre-order.
    struct Node {
        /// The lowest and the highest corner, in world space.
        bounds: [[Quantity; 3]; 2],
        /// The first node after its subtree.
        after: Word,
        /// A leaf's mechanism, or [`NONE`].
        mechanism: Word,
    }
}

impl Info {
    /// The map follows Quake's rules, and not GoldSrc's.
    pub const QUAKE: u32 = 1;
    /// A player's friction goes back to 1 outside a friction volume, as in single player.
    pub const RESETS_FRICTION: u32 = 2;
}

impl Record {
    /// It answers a player who runs into it or stands on it.
    pub const TOUCHABLE: u32 = 1;
    /// It starts switched off.
    pub const STARTS_OFF: u32 = 2;
    /// Its box in the triggers' tree only bounds it: the player must be in its model's hull as well.
    pub const TRUE_SHAPE: u32 = 4;
    /// It goes back to its start at each of Counter-Strike's rounds.
    pub const RESTARTS: u32 = 8;
    /// A jump from it gains its velocity in Counter-Strike.
    pub const THROWS_IN_COUNTER_STRIKE: u32 = 16;
    /// A jump from it gains its velocity in Half-Life.
    pub const THROWS_IN_HALF_LIFE: u32 = 32;
    /// Its kind's own flags start at this bit.
    pub const OWN: u32 = 1 << 16;

    #[inline]
    pub fn has(&self, flag: u32) -> bool {
        self.flags.get() & flag != 0
    }
}

impl PoseRecord {
    pub fn get<S: Scalar>(&self) -> Pose<S> {
        Pose::new(vector(&self.origin), vector(&self.angles))
    }
}

impl Node {
    #[inline]
    pub(super) fn aabb<S: Scalar>(&self) -> Aabb<S> {
        Aabb { min: vector(&self.bounds[0]), max: vector(&self.bounds[1]) }
    }
}
