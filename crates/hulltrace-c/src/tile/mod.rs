//! Tile levels. They hold only integers, so one set of functions serves both backends.

mod epic;
mod objects;
mod player;
mod steps;
mod world;

use crate::common::{check_flags, flag};
use crate::status::Status;
use core::mem::offset_of;
use core::ptr;
use hulltrace::tile::{self, QueryError, Rect};

/// The units in a pixel. In a tile level x grows east and y grows south.
pub const HT_TILE_PIXEL: i32 = 16;

/// The bytes that a tile world takes with no changed tiles and no platforms. HT_TILE_WORLD_SIZE adds those.
pub const HT_TILE_WORLD_BASE_SIZE: usize = 320;
/// The bytes that each slot for a changed tile adds to a tile world.
pub const HT_TILE_CHANGE_SIZE: usize = 8;
/// The bytes that each slot for a platform adds to a tile world.
pub const HT_TILE_PLATFORM_SIZE: usize = 32;

/// The default tile profile. No box passes through a face, and a step that starts outside every wall ends outside them.
pub const HT_TILE_PROFILE_ROBUST: u32 = 0;
/// The tile profile of Commander Keen 4's normal step, quirks included. It needs tiles of 16 pixels.
pub const HT_TILE_PROFILE_KEEN4: u32 = 1;
/// The tile profile of Commander Keen's swimmers: a tile with any face is solid, and a blocked axis does not move at all.
/// It needs tiles of 16 pixels.
pub const HT_TILE_PROFILE_FULL_BOX: u32 = 2;

/// A flag of HtTileRules: the tiles outside the level are solid, and not empty.
pub const HT_TILE_RULES_SOLID_EDGE: u32 = 1;

/// A flag of HtTileActor: its last step found no room for it, as when a platform crushes it or it is deep in a wall.
pub const HT_TILE_ACTOR_STUCK: u32 = 1;

/// A box in a tile level, in units of 1/16 pixel. All four edges are inclusive.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TileBox {
    /// The least x.
    pub left: i32,
    /// The least y.
    pub top: i32,
    /// The greatest x.
    pub right: i32,
    /// The greatest y.
    pub bottom: i32,
}

/// A byte for each face of a tile, or for each face that was hit. 0 means none.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TileFaces {
    /// The tile's top, which is a floor. Its low three bits choose a slope, and 1 is flat.
    pub north: u8,
    /// The tile's right side: a wall that pushes east, and so is on an actor's left.
    pub east: u8,
    /// The tile's underside, which is a ceiling.
    pub south: u8,
    /// The tile's left side: a wall that pushes west, and so is on an actor's right.
    pub west: u8,
}

/// The rules that a query in a tile level follows. All zeros, like a null pointer in its place, means robust rules, an open edge and
/// every platform.
#[repr(C)]
pub struct TileRules {
    /// One of HT_TILE_PROFILE_*.
    pub profile: u32,
    /// Any of HT_TILE_RULES_*.
    pub flags: u32,
    /// The id of a platform to leave out, usually the actor's own box, or 0.
    pub ignore: u32,
    pub reserved: [u32; 5],
}

/// A box that moves through a tile level, with all that one step leaves for the next. To place one, set `bounds` and zero
/// the rest.
#[repr(C)]
pub struct TileActor {
    /// Where it is.
    pub bounds: TileBox,
    /// The faces that its last step hit.
    pub hits: TileFaces,
    /// The id of the platform that it stands on, or 0.
    pub platform: u32,
    /// Any of HT_TILE_ACTOR_*.
    pub flags: u32,
    /// How far its last keen4 step pushed it sideways, which the next one needs.
    pub pushed: i32,
    pub reserved: [u32; 4],
}

impl TileBox {
    /// The same memory as the core's box.
    #[inline(always)]
    fn as_core(&self) -> &Rect {
        // SAFETY: both are `repr(C)`, with the same fields.
        unsafe { &*ptr::from_ref(self).cast::<Rect>() }
    }
}

impl From<TileBox> for Rect {
    #[inline(always)]
    fn from(TileBox { left, top, right, bottom }: TileBox) -> Self {
        Self { left, top, right, bottom }
    }
}

impl From<Rect> for TileBox {
    #[inline(always)]
    fn from(Rect { left, top, right, bottom }: Rect) -> Self {
        Self { left, top, right, bottom }
    }
}

impl From<tile::Hits> for TileFaces {
    #[inline(always)]
    fn from(tile::Hits { north, east, south, west }: tile::Hits) -> Self {
        Self { north, east, south, west }
    }
}

impl TileActor {
    /// Whether its flags and its push are ones that a step could have left.
    #[inline(always)]
    fn is_sound(&self) -> bool {
        self.flags <= HT_TILE_ACTOR_STUCK && self.pushed >= -tile::RANGE && self.pushed < tile::RANGE
    }

    /// The same memory as the core's actor. Its flags must have been checked.
    #[inline(always)]
    fn as_core(&mut self) -> &mut tile::Actor {
        const {
            assert!(size_of::<tile::Actor>() == offset_of!(Self, reserved));
            assert!(align_of::<tile::Actor>() == align_of::<Self>());
        }
        // SAFETY: both are `repr(C)`, and an `Actor` is the integers that come before `reserved`, in the same order.
        unsafe { &mut *ptr::from_mut(self).cast::<tile::Actor>() }
    }

    /// Runs `change` on the actor in place. The core leaves an actor as it was if it fails.
    #[inline(always)]
    fn update<T>(&mut self, change: impl FnOnce(&mut tile::Actor) -> Result<T, QueryError>) -> Result<T, Status> {
        check_flags(self.flags, HT_TILE_ACTOR_STUCK)?;
        let actor = self.as_core();
        actor.with_pushed(actor.pushed()).ok_or(Status::BadBox)?;
        let outcome = change(actor)?;
        // SAFETY: it is a field of a reference.
        unsafe { clear(&raw mut self.reserved) };
        Ok(outcome)
    }
}

/// Zeroes a few words. The compiler would otherwise call `memset`, which takes a small CPU ten times as long.
///
/// # Safety
///
/// `words` is room for them.
#[inline(always)]
unsafe fn clear<const N: usize>(words: *mut [u32; N]) {
    const { assert!(N == 4 || N == 5) };
    let first = words.cast::<u32>();
    // SAFETY: the caller vouches for the room.
    unsafe {
        first.write_volatile(0);
        first.add(1).write_volatile(0);
        first.add(2).write_volatile(0);
        first.add(3).write_volatile(0);
        if N == 5 {
            first.add(4).write_volatile(0);
        }
    }
}

#[inline(always)]
fn platform_id(index: Option<usize>) -> u32 {
    index.map_or(0, |index| index as u32 + 1)
}

impl From<QueryError> for Status {
    fn from(error: QueryError) -> Self {
        match error {
            QueryError::OutOfRange => Self::OutOfRange,
            QueryError::BadBox => Self::BadBox,
            QueryError::TileSize => Self::BadTileSize,
            _ => Self::Other,
        }
    }
}
