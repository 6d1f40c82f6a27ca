//! Opening a baked tile level in the caller's memory, and what moves in it.

use super::*;
use crate::common::HT_WORLD_ALIGN;
use crate::pointer::{check, filled, in_out, input, inputs, optional, output, outputs};
use crate::status::status;
use core::ffi::c_void;

use hulltrace::baked::Baked;
use hulltrace::tile::{Change, ChangeError, Changes, Edge, Level, Platform, RANGE, World};

/// The platform has only a top, which can be jumped and dropped through.
pub const HT_TILE_PLATFORM_ONE_WAY: u32 = 1;

/// An open tile level, its changed tiles and its platforms. It lives in the memory that it was opened in, and needs
/// no closing.
pub struct TileWorld {
    baked: Baked<'static>,
    pub(super) level: Level<'static>,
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
    /// Tile numbers are less than this.
    pub tile_count: u32,
    pub spawn_point_count: u32,
    pub reserved: [u32; 5],
}

/// What is in a cell.
#[repr(C)]
pub struct Tile {
    /// For tables of your own.
    pub number: u32,
    pub faces: TileFaces,
    /// 1 for a pole, 3 for a deadly tile, and otherwise the game's. At most 255.
    pub misc: u32,
    pub reserved: [u32; 1],
}

/// A moving platform, a crate or another actor.
#[repr(C)]
pub struct TilePlatform {
    /// Where it is now.
    pub bounds: TileBox,
    /// How far it moved this frame. The next step of each actor carries or pushes the actor by that.
    pub dx: i32,
    pub dy: i32,
    /// Any of HT_TILE_PLATFORM_ONE_WAY.
    pub flags: u32,
    pub reserved: [u32; 5],
}

/// Checks a baked tile level, with room for this many changed tiles and platforms.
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
    status(|| {
        // SAFETY: the pointer contract, under which the bytes outlive every use of the world.
        let (bytes, handle) = unsafe { (inputs(baked.cast(), baked_size)?, output(world)?) };
        check(memory)?;
        if !memory.addr().is_multiple_of(HT_WORLD_ALIGN) {
            return Err(Status::Misaligned);
        }
        let slots =
            u64::from(changes) * HT_TILE_CHANGE_SIZE as u64 + u64::from(platforms) * HT_TILE_PLATFORM_SIZE as u64;
        if (memory_size as u64) < HT_TILE_WORLD_BASE_SIZE as u64 + slots {
            return Err(Status::MemoryTooSmall);
        }
        let baked = Baked::new(bytes)?;
        let level = baked.tile_level()?;

        // SAFETY: the memory is the world's from here on, by the pointer contract. The checks above and the assertions
        // on the layout show that the three parts are inside it, aligned and disjoint.
        let (place, platforms, changes) = unsafe {
            let first_platform = memory.byte_add(HT_TILE_WORLD_BASE_SIZE).cast::<Platform>();
            let first_change = first_platform.add(platforms as usize).cast::<Change>();
            (
                output(memory.cast())?,
                outputs(first_platform, platforms as usize)?,
                outputs(first_change, changes as usize)?,
            )
        };
        let changes = Changes::new(filled(changes, Change::EMPTY));
        let platforms = filled(platforms, vacant());
        place.write(TileWorld { baked, level, changes, platforms, used: 0 });
        handle.write(memory.cast());
        Ok(())
    })
}

/// A platform that is inside out, and so never in the way.
fn vacant() -> Platform {
    Platform::one_way(Rect::new(RANGE, -RANGE, -RANGE, -RANGE))
}

/// The size of a level and of its tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_info(world: *const TileWorld, info: *mut TileInfo) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (TileWorld { baked, level, .. }, info) = unsafe { (input(world)?, output(info)?) };
        info.write(TileInfo {
            bounds: level.bounds().into(),
            tile_size: level.tile_size(),
            tile_count: level.properties().north.len() as u32,
            spawn_point_count: baked.tile_spawn_points().len() as u32,
            reserved: [0; _],
        });
        Ok(())
    })
}

/// The box of a player who fits wherever the level has a gap, standing at the spawn point with this number, from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_spawn_point(world: *const TileWorld, index: u32, bounds: *mut TileBox) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, bounds) = unsafe { (input(world)?, output(bounds)?) };
        let feet = world.baked.tile_spawn_points().nth(index as usize).ok_or(Status::NoSuchSpawnPoint)?;
        bounds.write(tile::Player::standing(&world.level, feet).actor().bounds().into());
        Ok(())
    })
}

/// The tile that is now in a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_get(world: *const TileWorld, column: i32, row: i32, found: *mut Tile) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, found) = unsafe { (input(world)?.view(None)?, output(found)?) };
        let number = world.tile([column, row]).ok_or(Status::OutsideLevel)?.into();
        let tile::Faces { north, east, south, west, misc } = world.faces([column, row]);
        found.write(Tile {
            number,
            faces: TileFaces { north, east, south, west },
            misc: misc.into(),
            reserved: [0; _],
        });
        Ok(())
    })
}

/// Puts another tile in a cell. Putting the level's own tile back frees the cell's slot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_set(world: *mut TileWorld, column: i32, row: i32, number: u32) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let world = unsafe { in_out(world)? };
        let number = number.try_into().map_err(|_| Status::NoSuchTile)?;
        world.changes.set(&world.level, [column, row], number).map_err(|error| match error {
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
        *slot = match platform {
            None => vacant(),
            Some(&TilePlatform { bounds, dx, dy, flags, .. }) => {
                check_flags(flags, HT_TILE_PLATFORM_ONE_WAY)?;
                let was = Rect::from(bounds).shifted(dx.wrapping_neg(), dy.wrapping_neg());
                let placed = if flags == 0 { Platform::solid(was) } else { Platform::one_way(was) }.moved(dx, dy);
                if bounds.left > bounds.right || bounds.top > bounds.bottom || placed.bounds() != bounds.into() {
                    return Err(Status::BadBox);
                }
                placed
            }
        };
        world.used = world.used.max(id as usize);
        Ok(())
    })
}

impl TileWorld {
    /// What a query under `rules` sees.
    pub(super) fn view(&self, rules: Option<&TileRules>) -> Result<World<'_>, Status> {
        let platforms = self.platforms.get(..self.used).unwrap_or_default();
        let world = World::new(&self.level).with_changes(&self.changes).with_platforms(platforms);
        let Some(rules) = rules else {
            return Ok(world);
        };
        check_flags(rules.flags, HT_TILE_RULES_SOLID_EDGE)?;
        let mut world = world;
        crate::tile_profiles::choose(&mut world, rules.profile)?;
        let edge = if rules.flags == 0 { Edge::Open } else { Edge::Solid };
        Ok(world.with_edge(edge).ignoring((rules.ignore as usize).wrapping_sub(1)))
    }
}

/// # Safety
///
/// The pointer contract.
pub(super) unsafe fn view<'a>(world: *const TileWorld, rules: *const TileRules) -> Result<World<'a>, Status> {
    // SAFETY: the caller vouches for both.
    unsafe { input(world)?.view(optional(input(rules))?) }
}
