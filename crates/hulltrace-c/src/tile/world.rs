//! Opening a baked tile level in the caller's memory, and what moves in it.

use super::*;
use crate::common::{HT_OPEN_TRUSTED, HT_WORLD_ALIGN};
use crate::opening::baked_file;
use crate::pointer::{check, filled, in_out, input, inputs, optional, output, outputs, zeroed};
use crate::status::status;
use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::ptr;

use hulltrace::baked::Baked;
use hulltrace::tile::{Change, ChangeError, Changes, Edge, Platform, World};

/// A flag of HtTilePlatform: the platform has only a top, which can be jumped and dropped through.
pub const HT_TILE_PLATFORM_ONE_WAY: u32 = 1;

/// An open tile level, its changed tiles and its platforms. It lives in the memory that it was opened in, and needs
/// no closing.
pub struct TileWorld {
    baked: Baked<'static>,
    /// What a query with no rules sees, kept ready. Whatever writes to the slots below lends them to it anew.
    pub(super) view: World<'static>,
    changes: Changes<&'static mut [Change]>,
    platforms: &'static mut [Platform],
    /// No slot from this one on has been used.
    used: usize,
}

// The memory holds the world, then the platforms, then the changes.
const _: () = {
    assert!(size_of::<TileWorld>() <= HT_TILE_WORLD_BASE_SIZE && align_of::<TileWorld>() <= HT_WORLD_ALIGN);
    assert!(size_of::<Platform>() <= HT_TILE_PLATFORM_SIZE && size_of::<Change>() <= HT_TILE_CHANGE_SIZE);
    assert!(
        HT_TILE_WORLD_BASE_SIZE.is_multiple_of(align_of::<Platform>())
            && align_of::<Change>() <= align_of::<Platform>()
    );
    assert!(HT_TILE_PIXEL == tile::PIXEL);
};

/// What a tile level holds.
#[repr(C)]
pub struct TileInfo {
    /// The box that its cells cover.
    pub bounds: TileBox,
    /// The side of a tile, in units. Cell `column`, `row` has its top left corner at that many times this.
    pub tile_size: i32,
    /// How many kinds of tile there are. Tile numbers are less than this.
    pub tile_count: u32,
    /// How many places `ht_tile_spawn_point` has for players to start.
    pub spawn_point_count: u32,
    pub reserved: [u32; 5],
}

/// What is in a cell of a tile level.
#[repr(C)]
pub struct Tile {
    /// The tile's number, with which you can index tables of your own.
    pub number: u32,
    /// Its floor, ceiling and walls.
    pub faces: TileFaces,
    /// 1 for a pole, 3 for a deadly tile, and otherwise the game's. At most 255.
    pub misc: u32,
    pub reserved: [u32; 1],
}

/// A box that moves among the tiles and blocks actors: a platform, a crate or another actor. Steps see it only under the
/// robust profile.
#[repr(C)]
pub struct TilePlatform {
    /// Where it is now.
    pub bounds: TileBox,
    /// How far it moved east this frame. The next step of each actor that it carries or pushes follows that move.
    pub dx: i32,
    /// How far it moved down this frame.
    pub dy: i32,
    /// HT_TILE_PLATFORM_ONE_WAY, or 0 for a box that blocks from all four sides.
    pub flags: u32,
    pub reserved: [u32; 5],
}

/// Checks and opens a baked tile level, with room for this many changed tiles and platforms, and sets `world` to it.
///
/// `baked` is aligned to 4 and is read in place. `memory` is aligned to HT_WORLD_ALIGN and holds at least
/// HT_TILE_WORLD_SIZE(changes, platforms) bytes. Neither may move or be written to while the world is in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_open(
    baked: *const c_void,
    baked_size: usize,
    memory: *mut c_void,
    memory_size: usize,
    changes: u32,
    platforms: u32,
    world: *mut *mut TileWorld,
) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { open(baked, baked_size, memory, memory_size, [changes, platforms], 0, world) })
}

/// Opens a baked tile level without checking its checksum or its cells, which is much quicker. Use it only for a level
/// that the game itself carries: see HT_OPEN_TRUSTED. The arguments are those of `ht_tile_open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_open_trusted(
    baked: *const c_void,
    baked_size: usize,
    memory: *mut c_void,
    memory_size: usize,
    changes: u32,
    platforms: u32,
    world: *mut *mut TileWorld,
) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { open(baked, baked_size, memory, memory_size, [changes, platforms], HT_OPEN_TRUSTED, world) })
}

/// Inlined, so that a program which only trusts its levels links no checksum.
///
/// # Safety
///
/// The pointer contract.
#[inline(always)]
unsafe fn open(
    baked: *const c_void,
    baked_size: usize,
    memory: *mut c_void,
    memory_size: usize,
    [changes, platforms]: [u32; 2],
    flags: u32,
    world: *mut *mut TileWorld,
) -> Result<(), Status> {
    // SAFETY: the pointer contract, under which the bytes outlive every use of the world.
    let (bytes, handle) = unsafe { (inputs(baked.cast(), baked_size)?, output(world)?) };
    check(memory)?;
    if !memory.addr().is_multiple_of(HT_WORLD_ALIGN) {
        return Err(Status::Misaligned);
    }
    let slots = u64::from(changes) * HT_TILE_CHANGE_SIZE as u64 + u64::from(platforms) * HT_TILE_PLATFORM_SIZE as u64;
    if (memory_size as u64) < HT_TILE_WORLD_BASE_SIZE as u64 + slots {
        return Err(Status::MemoryTooSmall);
    }
    let baked = baked_file(bytes, flags)?;
    let level = baked.tile_level()?;

    // SAFETY: the memory is the world's from here on, by the pointer contract. The checks above and the assertions
    // on the layout show that the three parts are inside it, aligned and disjoint.
    let (place, platforms, changes) = unsafe {
        let first_platform = memory.byte_add(HT_TILE_WORLD_BASE_SIZE).cast::<Platform>();
        let first_change = first_platform.add(platforms as usize).cast::<Change>();
        (output(memory.cast())?, outputs(first_platform, platforms as usize)?, outputs(first_change, changes as usize)?)
    };
    let changes = Changes::new(filled(changes, Change::EMPTY));
    let platforms = filled(platforms, Platform::VACANT);
    place.write(TileWorld { baked, view: World::new(&level), changes, platforms, used: 0 });
    handle.write(memory.cast());
    Ok(())
}

/// Fills `info` with the size of a tile level and of its tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_info(world: *const TileWorld, info: *mut TileInfo) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (TileWorld { baked, view, .. }, info) = unsafe { (input(world)?, output(info)?) };
        let level = view.level();
        // SAFETY: the struct holds only integers.
        let info = unsafe { zeroed(info) };
        info.bounds = level.bounds().into();
        info.tile_size = level.tile_size();
        info.tile_count = level.properties().north.len() as u32;
        info.spawn_point_count = baked.tile_spawn_points().len() as u32;
        Ok(())
    })
}

/// Sets `bounds` to the box of a player who stands at the spawn point with this index, from 0. The box is a little smaller
/// than a tile, and so fits any gap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_spawn_point(world: *const TileWorld, index: u32, bounds: *mut TileBox) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, bounds) = unsafe { (input(world)?, output(bounds)?) };
        let feet = world.baked.tile_spawn_points().nth(index as usize).ok_or(Status::NoSuchSpawnPoint)?;
        bounds.write(tile::Player::standing(world.view.level(), feet).actor().bounds().into());
        Ok(())
    })
}

/// Fills `found` with the tile that is now in a cell, counting any change by `ht_tile_set`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_get(world: *const TileWorld, column: i32, row: i32, found: *mut Tile) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, found) = unsafe { (&input(world)?.view, output(found)?) };
        let number = world.tile([column, row]).ok_or(Status::OutsideLevel)?;
        let tile::Faces { north, east, south, west, misc } = world.level().properties().get(number).unwrap_or_default();
        found.write(Tile {
            number: number.into(),
            faces: TileFaces { north, east, south, west },
            misc: misc.into(),
            reserved: [0; _],
        });
        Ok(())
    })
}

/// Puts the tile with this number in a cell, as when a door opens. That takes one of the world's slots for changed tiles,
/// and putting the level's own tile back frees it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_set(world: *mut TileWorld, column: i32, row: i32, number: u32) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let world = unsafe { in_out(world)? };
        let number = number.try_into().map_err(|_| Status::NoSuchTile)?;
        let outcome = world.changes.set(world.view.level(), [column, row], number);
        // SAFETY: the world does not move, and nothing writes to its changes before they are lent again here.
        world.view.set_changes(unsafe { &*ptr::from_ref(&world.changes) });
        outcome.map_err(|error| match error {
            ChangeError::Full => Status::ChangesFull,
            ChangeError::Outside => Status::OutsideLevel,
            _ => Status::NoSuchTile,
        })
    })
}

/// Places the platform with this id, from 1 to the number of slots, or removes it if `platform` is null. Do so each
/// frame for those that move or have just stopped, before the actors step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_set_platform(world: *mut TileWorld, id: u32, platform: *const TilePlatform) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, platform) = unsafe { (in_out(world)?, optional(input(platform))?) };
        let slot = world.platforms.get_mut((id as usize).wrapping_sub(1)).ok_or(Status::NoSuchEntity)?;
        match platform {
            None => *slot = Platform::VACANT,
            Some(platform) => {
                check_flags(platform.flags, HT_TILE_PLATFORM_ONE_WAY)?;
                if !slot.set_after_move(platform.bounds.as_core(), [platform.dx, platform.dy], platform.flags == 0) {
                    return Err(Status::BadBox);
                }
            }
        }
        world.used = world.used.max(id as usize);
        let used = world.platforms.get(..world.used).unwrap_or_default();
        // SAFETY: the slots do not move, and nothing writes to them before they are lent again here.
        world.view.set_platforms(unsafe { &*ptr::from_ref(used) });
        Ok(())
    })
}

/// What a query under `rules` sees. If they differ from the defaults, that is a copy of the world in `room`.
///
/// # Safety
///
/// The pointer contract.
#[inline(always)]
pub(super) unsafe fn view<'a>(
    world: *const TileWorld,
    rules: *const TileRules,
    room: &'a mut MaybeUninit<World<'static>>,
) -> Result<&'a World<'static>, Status> {
    // SAFETY: the caller vouches for both.
    let (world, rules) = unsafe { (&input(world)?.view, optional(input(rules))?) };
    match rules {
        Some(rules) if rules.profile | rules.flags | rules.ignore != 0 => rules.apply(world, room),
        _ => Ok(world),
    }
}

impl TileRules {
    #[inline(never)]
    fn apply<'a>(
        &self,
        world: &World<'static>,
        room: &'a mut MaybeUninit<World<'static>>,
    ) -> Result<&'a World<'static>, Status> {
        check_flags(self.flags, HT_TILE_RULES_SOLID_EDGE)?;
        let (profile, method) = crate::tile_profiles::choose(self.profile)?;
        let edge = if self.flags == 0 { Edge::Open } else { Edge::Solid };
        let copy = room.write(*world);
        copy.set_profile(profile, method);
        copy.set_edge_and_ignored(edge, self.ignored());
        Ok(copy)
    }

    /// The index of the platform to leave out, which may be none's.
    #[inline(always)]
    pub(super) fn ignored(&self) -> usize {
        (self.ignore as usize).wrapping_sub(1)
    }
}
