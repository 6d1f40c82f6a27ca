//! The records behind a [`Level`](super::Level), which the other hulltrace crates write and inspect.
//!
//! Not part of the stable API. Every field is a little-endian 32-bit word. Lengths and unit numbers are in the
//! level's backend, and a *run* is a first index and a count.

use super::class::Class;
pub use crate::records::Word;
use crate::scalar::Number;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// No sector, slope or special.
pub const NONE: u32 = u32::MAX;

/// A cell of the grid is 64 units wide.
pub const CELL_SHIFT: u32 = 6;
/// The leaf that is in no sector. Any other negative child is the complement of a sector's number.
pub const VOID: i32 = i32::MIN;

/// The most lines, sectors or polyobjects in a level.
pub const MAX_RECORDS: usize = 1 << 24;
/// The most actions in a level.
pub const MAX_ACTIONS: usize = (1 << 18) - 1;
/// The longest wait of an action, in tics.
pub const MAX_WAIT: u32 = (1 << 12) - 1;

#[inline(always)]
pub fn number<N: Number>(word: Word) -> N {
    N::from_word(word.get())
}

#[inline(always)]
pub fn word<N: Number>(number: N) -> Word {
    Word::new(number.to_word())
}

#[inline(always)]
pub fn pair<N: Number>([a, b]: [Word; 2]) -> [N; 2] {
    [number(a), number(b)]
}

/// The records of a run, or `None` if it passes their end.
#[inline(always)]
pub fn run<T>(records: &[T], [first, count]: [Word; 2]) -> Option<&[T]> {
    records.get(first.get() as usize..)?.get(..count.get() as usize)
}

/// The tags of a baked level's sections, besides those that it shares with a hull level.
pub mod section {
    use crate::records::Tag;

    pub const LINES: Tag = *b"LINE";
    pub const SECTORS: Tag = *b"SECT";
    pub const HEIGHTS: Tag = *b"HGHT";
    pub const SLOPES: Tag = *b"SLOP";
    pub const SLABS: Tag = *b"SLAB";
    pub const POLYOBJECTS: Tag = *b"POLY";
    pub const POSES: Tag = *b"POSE";
    pub const OUTLINES: Tag = *b"OUTL";
    pub const SPECIALS: Tag = *b"SPEC";
    pub const ACTIONS: Tag = *b"ACTN";
    pub const GRID: Tag = *b"GRID";
    pub const ENTRIES: Tag = *b"ENTR";
    pub const THINGS: Tag = *b"THNG";
}

/// The borrowed tables of a level, not yet checked.
#[derive(Clone, Copy, Debug)]
pub struct Parts<'a> {
    pub lines: &'a [Line],
    pub sectors: &'a [Sector],
    /// Each sector's floor and ceiling at the start.
    pub heights: &'a [[Word; 2]],
    pub slopes: &'a [Slope],
    pub slabs: &'a [Slab],
    pub polyobjects: &'a [Polyobject],
    /// Where each polyobject is at the start.
    pub poses: &'a [Pose],
    /// The numbers of the polyobjects' lines.
    pub outlines: &'a [Word],
    pub specials: &'a [Special],
    pub actions: &'a [Action],
    pub grid: Grid,
    /// Row by row, from the south-west.
    pub cells: &'a [Cell],
    pub entries: &'a [Entry],
    pub nodes: &'a [Node],
}

/// Goes with one of [`Parts::slabs`], so that a query can search a sector's slabs by height. It is never stored.
#[derive(Clone, Copy, Debug)]
pub struct SlabBounds {
    /// In whole units. Neither this slab nor a later one of its sector reaches below this.
    pub lowest: i32,
    /// Neither this slab nor an earlier one of its sector reaches above this.
    pub highest: i32,
}

macro_rules! records {
    ($($record:item)*) => {$(
        #[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
        #[repr(C)]
        $record
    )*};
}
pub(crate) use records;

records! {
    pub struct Line {
        /// A bit for each [`Class`](super::Class) that it stops, and the constants of this type.
        pub flags: Word,
        /// Front and back. A line that lacks one is a wall.
        pub sectors: [Word; 2],
        /// For a polyobject's line these and the plane are measured from the pivot.
        pub ends: [[Word; 2]; 2],
        /// Towards the front.
        pub normal: [Word; 2],
        pub dist: Word,
        pub special: Word,
    }

    pub struct Sector {
        /// Of the floor and the ceiling.
        pub slopes: [Word; 2],
        /// A run of [`Parts::slabs`].
        pub slabs: [Word; 2],
        /// The lowest and highest corner, in whole units, of all that moves with its floor and ceiling.
        pub bounds: [[Word; 2]; 2],
        pub tag: Word,
    }

    /// A floor's or a ceiling's plane, were its sector's height 0. The normal points up.
    pub struct Slope {
        pub normal: [Word; 3],
        pub dist: Word,
    }

    /// A 3D floor that stops something.
    pub struct Slab {
        pub control: Word,
        /// The constants of this type.
        pub flags: Word,
    }

    pub struct Polyobject {
        /// A run of [`Parts::outlines`].
        pub lines: [Word; 2],
        /// In whole units, more than the distance from the pivot to any end of a line.
        pub radius: Word,
        /// 1 if the lines enclose an inside.
        pub closed: Word,
        /// The number that the map gives it.
        pub number: Word,
    }

    pub struct Pose {
        pub origin: [Word; 2],
        /// In degrees, and then its cosine and sine.
        pub angle: Word,
        pub turn: [Word; 2],
        /// Bottom and top.
        pub heights: [Word; 2],
    }

    pub struct Special {
        pub number: Word,
        pub args: [Word; 5],
        /// The constants of this type.
        pub flags: Word,
        /// The key that it needs, or 0.
        pub lock: Word,
        /// A run of [`Parts::actions`].
        pub actions: [Word; 2],
    }

    pub struct Action {
        pub kind: Word,
        pub course: Word,
        /// A sector, or for a slide or a turn a polyobject.
        pub target: Word,
        /// Tics at rest at each end of the course.
        pub wait: Word,
        /// Where it goes, where it returns to, its speed and its direction. A slide's direction is in degrees, and a
        /// polyobject's places are measured from where it starts. A floor's or a ceiling's direction is 1 for up, -1
        /// for down or 0 for either. A teleport has x, y, height above the floor and yaw.
        pub values: [Word; 4],
    }

    /// A solid thing that the map places.
    pub struct Thing {
        pub origin: [Word; 3],
        pub radius: Word,
        pub height: Word,
    }

    pub struct Grid {
        /// The first cell's place, in cells from the origin.
        pub corner: [Word; 2],
        /// Columns and rows.
        pub size: [Word; 2],
    }

    pub struct Cell {
        /// A run of [`Parts::entries`].
        pub entries: [Word; 2],
        /// A node, or a leaf: the tree that finds the sector at any point within 1 unit of the cell.
        pub root: Word,
    }

    /// A line that touches a cell.
    pub struct Entry {
        /// The bounds of its part in the cell, in whole units. From the lowest byte: how far they lie from the
        /// cell's west, south, east and north side.
        pub insets: Word,
        pub line: Word,
    }

    pub struct Node {
        pub line: Word,
        /// Front and back: a later node, or a leaf.
        pub children: [Word; 2],
    }
}

impl Line {
    /// It stops the hand that uses lines.
    pub const BLOCKS_USE: u32 = 1 << 7;
    /// It is a railing, 32 units high.
    pub const RAILING: u32 = 1 << 8;
    /// A sector beside it has a slope or a slab.
    pub const DETAILED: u32 = 1 << 9;
    /// It is not in the grid: it has no length or no side, or belongs to a polyobject.
    pub const LOOSE: u32 = 1 << 10;
}

impl Slab {
    /// Its top is the control sector's ceiling and its underside that one's floor, and not the other way round.
    pub const UPRIGHT: u32 = 1;
    /// It has no thickness: its underside is its top.
    pub const THIN: u32 = 1 << 1;
    /// It is not solid.
    pub const PASSABLE: u32 = 1 << 2;
    /// The bits of the classes for which it may be the opposite: passable if it is solid, and solid if not.
    pub const EXCEPTIONS: u32 = Class::Hitscan.bit() | Class::Sight.bit();

    /// The control sector's planes that are its underside and its top: 0 for the floor and 1 for the ceiling.
    #[inline(always)]
    pub fn planes(&self) -> [usize; 2] {
        let flags = self.flags.get() as usize;
        [(flags >> 1 ^ !flags) & 1, flags & 1]
    }

    /// Whether it stops the classes with these bits, or with none whether it is solid.
    #[inline(always)]
    pub fn stops(&self, classes: u32) -> bool {
        let flags = self.flags.get();
        (flags & classes & Self::EXCEPTIONS == 0) == (flags & Self::PASSABLE == 0)
    }
}

impl Special {
    /// Shifts for the three bits that say whether crossing, bumping and using trigger it.
    pub const PLAYER: u32 = 0;
    pub const MONSTER: u32 = 3;
    pub const MISSILE: u32 = 6;
    pub const SHOT: u32 = 9;
    pub const CROSS: u32 = 1;
    pub const BUMP: u32 = 2;
    pub const USE: u32 = 4;

    pub const REPEATS: u32 = 1 << 12;
    /// Crossing it from the back does nothing.
    pub const FRONT_ONLY: u32 = 1 << 13;
    /// It can be used from the back.
    pub const USABLE_BEHIND: u32 = 1 << 14;
    /// A hand that uses it goes on to the lines behind it.
    pub const PASSES_USE: u32 = 1 << 15;
}

impl Action {
    pub const FLOOR: u32 = 0;
    pub const CEILING: u32 = 1;
    pub const SLIDE: u32 = 2;
    pub const TURN: u32 = 3;
    pub const TELEPORT: u32 = 4;

    /// It goes and stays.
    pub const ONE_WAY: u32 = 0;
    /// It goes, waits and returns; and goes again if it is blocked on the way back.
    pub const RETURN: u32 = 1;
    /// It goes to and fro.
    pub const PERPETUAL: u32 = 2;
    /// It ends a perpetual motion.
    pub const STOP: u32 = 3;
    /// It goes a set distance from wherever it is, and stays: `wait` tics at its speed, and then one step of the second
    /// value. The first value is where that takes it from its height in the map.
    pub const BY_DISTANCE: u32 = 4;
    /// One of several heights that stand in for the action before them. The plane goes to the nearest that lies in its
    /// direction, and stays.
    pub const ALTERNATIVE: u32 = 5;

    /// Whether the body stays where this takes it.
    pub fn stays(&self) -> bool {
        matches!(self.course.get(), Self::ONE_WAY | Self::BY_DISTANCE | Self::ALTERNATIVE)
    }

    pub fn is_alternative(&self) -> bool {
        self.course.get() == Self::ALTERNATIVE
    }
}
