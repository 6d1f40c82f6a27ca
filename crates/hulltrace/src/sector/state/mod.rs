//! All that moves in a level's geometry, as a run of words that the caller owns.

mod activation;
mod busy;
mod displaced;
mod machinery;
mod outlook;
mod polyobject;
mod pusher;
mod shove;

pub use activation::Activation;
pub use polyobject::Pose;
pub(super) use shove::footing;

use super::level::{are_in_range, pose_is_valid};
use super::raw::{self, Word, records, word};
use super::{Body, Level, Part, ThingId};
use crate::scalar::Scalar;
use busy::Busy;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::Range;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, transmute_mut, transmute_ref};

/// The heights of a level's floors and ceilings, the poses of its polyobjects, what each is doing, and which
/// lines are used up.
///
/// `B` is the storage: `[u32; N]`, `&mut [u32]` or `Vec<u32>`, of at least [`Level::state_words`] words. To take
/// a snapshot, clone the state or copy its [words](State::words). Pass the same level to every method; with
/// another, nothing panics.
#[derive(Clone, Debug)]
pub struct State<S, B> {
    words: B,
    layout: Layout,
    busy: Busy,
    scalar: PhantomData<S>,
}

/// Why words cannot be a level's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum StateError {
    /// There are too few words, or [`State::load`] was given too many.
    #[error("the level's state takes {needed} words, and there are {found}")]
    WrongLength {
        /// The number of words that the level needs, which is [`Level::state_words`].
        needed: usize,
        /// The number of words that were given.
        found: usize,
    },
    /// A height or a pose is out of range.
    #[error("the words hold a height or a pose that is out of range")]
    OutOfRange,
}

/// A thing that moving geometry could not get out of its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Crush {
    /// The thing that has nowhere to go.
    pub thing: ThingId,
    /// The floor, ceiling or polyobject that tried to move.
    pub by: Body,
}

/// Why a floor, a ceiling or a polyobject did not move. The state and the things are left as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ShiftError {
    /// A thing is in the way and has nowhere to go.
    #[error("thing {} would be crushed", .0.thing.index())]
    Crush(Crush),
    /// The level has no such sector or polyobject.
    #[error("the level has no such sector or polyobject")]
    NoSuchBody,
    /// The height or the pose is not finite, or puts some part out of range.
    #[error("the height or the pose is not finite or is out of range")]
    OutOfRange,
}

records! {
    /// What a polyobject is doing.
    struct PolyobjectMotion {
        thinker: Word,
        /// How far it has come from `base`.
        progress: Word,
        /// Its x, y and angle when it set out.
        base: [Word; 3],
    }
}

const POSE_WORDS: usize = size_of::<raw::Pose>() / size_of::<Word>();
const MOTION_WORDS: usize = size_of::<PolyobjectMotion>() / size_of::<Word>();

#[derive(Clone, Copy, Debug)]
struct Layout {
    sectors: usize,
    polyobjects: usize,
    specials: usize,
}

/// The words, cut into their tables in the order that they have.
struct Tables<'a> {
    heights: &'a mut [[Word; 2]],
    poses: &'a mut [raw::Pose],
    /// What each floor and ceiling is doing.
    thinkers: &'a mut [[Word; 2]],
    motions: &'a mut [PolyobjectMotion],
    /// A bit for each special that is used up.
    spent: &'a mut [Word],
}

impl Layout {
    fn of(parts: &raw::Parts<'_>) -> Self {
        Self { sectors: parts.sectors.len(), polyobjects: parts.polyobjects.len(), specials: parts.specials.len() }
    }

    fn words(&self) -> usize {
        self.motion(self.polyobjects) + self.specials.div_ceil(32)
    }

    /// Where a polyobject's pose begins among the words.
    #[inline(always)]
    fn pose(&self, polyobject: usize) -> usize {
        2 * self.sectors + polyobject * POSE_WORDS
    }

    /// Where the thinkers of the planes lie among the words.
    #[inline(always)]
    fn thinkers(&self) -> Range<usize> {
        let first = self.pose(self.polyobjects);
        first..first + 2 * self.sectors
    }

    /// Where a polyobject's motion begins among the words. Its thinker comes first.
    #[inline(always)]
    fn motion(&self, polyobject: usize) -> usize {
        self.thinkers().end + polyobject * MOTION_WORDS
    }

    #[inline(always)]
    fn geometry<'a>(&self, words: &'a [u32]) -> Option<(&'a [[Word; 2]], &'a [raw::Pose])> {
        let words: &[Word] = transmute_ref!(words);
        let (heights, rest) = words.split_at_checked(2 * self.sectors)?;
        let heights = heights.as_chunks().0;
        if self.polyobjects == 0 {
            return Some((heights, &[]));
        }
        Some((heights, <[raw::Pose]>::ref_from_prefix_with_elems(rest.as_bytes(), self.polyobjects).ok()?.0))
    }

    fn tables<'a>(&self, words: &'a mut [u32]) -> Tables<'a> {
        fn take<'a, T: FromBytes + IntoBytes + Immutable>(rest: &mut &'a mut [u8], count: usize) -> &'a mut [T] {
            let table;
            (table, *rest) = <[T]>::mut_from_prefix_with_elems(core::mem::take(rest), count).unwrap_or_default();
            table
        }
        let rest = &mut words.as_mut_bytes();
        Tables {
            heights: take(rest, self.sectors),
            poses: take(rest, self.polyobjects),
            thinkers: take(rest, self.sectors),
            motions: take(rest, self.polyobjects),
            spent: take(rest, self.specials.div_ceil(32)),
        }
    }
}

impl<S: Scalar> Level<'_, S> {
    /// The number of 32-bit words of storage that a [`State`] of this level needs.
    pub fn state_words(&self) -> usize {
        Layout::of(&self.parts).words()
    }
}

impl<S: Scalar, B: AsRef<[u32]>> State<S, B> {
    /// The whole state as words, to save or send and later give to [`State::load`]. Each word is little-endian, so
    /// their bytes are the same on every machine.
    pub fn words(&self) -> &[u32] {
        self.words.as_ref().get(..self.layout.words()).unwrap_or_default()
    }

    /// Whether [`State::tic`] is known to have nothing to do.
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        self.busy.is_idle()
    }

    #[inline(always)]
    pub(super) fn geometry(&self) -> (&[[Word; 2]], &[raw::Pose]) {
        self.layout.geometry(self.words.as_ref()).unwrap_or_default()
    }
}

impl<S: Scalar, B: AsRef<[u32]> + AsMut<[u32]>> State<S, B> {
    /// The state in which the level starts, with everything at rest, stored in `words`. It fails if there are fewer
    /// than [`Level::state_words`].
    pub fn new(level: &Level<'_, S>, mut words: B) -> Result<Self, StateError> {
        let needed = level.state_words();
        let found = words.as_ref().len();
        if found < needed {
            return Err(StateError::WrongLength { needed, found });
        }
        words.as_mut().fill(0);
        let layout = Layout::of(&level.parts);
        let mut state = Self { words, layout, busy: Busy::idle(2 * layout.sectors), scalar: PhantomData };
        let tables = state.tables();
        tables.heights.iter_mut().zip(level.parts.heights).for_each(|(own, first)| *own = *first);
        tables.poses.iter_mut().zip(level.parts.poses).for_each(|(own, first)| *own = *first);
        Ok(state)
    }

    /// Restores what [`State::words`] gave. After an error the state is as it was.
    pub fn load(&mut self, level: &Level<'_, S>, words: &[u32]) -> Result<(), StateError> {
        let needed = self.layout.words();
        let found = words.len();
        let wrong_length = StateError::WrongLength { needed, found };
        let (heights, poses) = self.layout.geometry(words).filter(|_| found == needed).ok_or(wrong_length)?;
        let mut poses = poses.iter().zip(level.parts.polyobjects);
        if !(are_in_range::<S>(heights.as_flattened()) && poses.all(|(pose, own)| pose_is_valid::<S>(pose, own))) {
            return Err(StateError::OutOfRange);
        }
        self.words.as_mut().iter_mut().zip(words).for_each(|(own, new)| *own = *new);
        let mut busy = Busy::idle(2 * self.layout.sectors);
        busy.set_polyobjects(self.layout.polyobjects > 0);
        let thinkers = self.thinkers().iter().enumerate();
        thinkers.filter(|(_, thinker)| thinker.get() != 0).for_each(|(plane, _)| busy.set(plane, true));
        self.busy = busy;
        Ok(())
    }

    /// Puts a sector's floor or ceiling at a height, without pushing or carrying any thing. A slope keeps its tilt.
    pub fn set_height(&mut self, sector: u32, part: Part, height: S) -> Result<(), ShiftError> {
        let heights = self.heights().get_mut(sector as usize).ok_or(ShiftError::NoSuchBody)?;
        heights[part as usize] = word(Some(height).filter(|height| height.in_range()).ok_or(ShiftError::OutOfRange)?);
        Ok(())
    }

    /// One table, for less than all of them cost.
    #[inline(always)]
    fn heights(&mut self) -> &mut [[Word; 2]] {
        let words: &mut [Word] = transmute_mut!(self.words.as_mut());
        words.as_chunks_mut().0.get_mut(..self.layout.sectors).unwrap_or_default()
    }

    /// What each plane is doing.
    #[inline(always)]
    fn thinkers(&mut self) -> &mut [Word] {
        let words: &mut [Word] = transmute_mut!(self.words.as_mut());
        words.get_mut(self.layout.thinkers()).unwrap_or_default()
    }

    /// The word with this index.
    #[inline(always)]
    fn word_mut(&mut self, index: usize) -> Option<&mut Word> {
        self.words.as_mut().get_mut(index).map(|word| transmute_mut!(word))
    }

    fn tables(&mut self) -> Tables<'_> {
        self.layout.tables(self.words.as_mut())
    }
}

impl<S: Scalar, B: AsRef<[u32]>> Hash for State<S, B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self.words().as_bytes());
    }
}

impl<S: Scalar, B: AsRef<[u32]>> PartialEq for State<S, B> {
    fn eq(&self, other: &Self) -> bool {
        self.words() == other.words()
    }
}
