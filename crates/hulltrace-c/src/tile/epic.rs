//! Epic's `cando` and `trymove`.

use super::world::{TileWorld, view};
use super::*;
use crate::pointer::{in_out, input, output};
use crate::status::status;
use core::mem::MaybeUninit;
use hulltrace::tile::{Board, Object};

/// Granted by a tile with no wall and no ceiling.
pub const HT_TILE_PASSABLE: u32 = 1;
/// Granted by all but a one-way platform.
pub const HT_TILE_NOT_STAIR: u32 = 2;
/// Granted by all but a pole.
pub const HT_TILE_NOT_VINE: u32 = 4;

/// Something that moves as in Epic's games, in whole pixels.
#[repr(C)]
pub struct TileObject {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    /// The usual height of its kind, which decides the row of its feet, or 0 for `height`.
    pub standard_height: i32,
    pub reserved: [u32; 3],
}

impl From<&TileObject> for Object {
    fn from(from: &TileObject) -> Self {
        let mut object = Self::new([from.x, from.y], [from.width, from.height]);
        if from.standard_height != 0 {
            object.standard_height = from.standard_height;
        }
        object
    }
}

/// Sets `granted` to the permissions that every tile grants which the object would cover at `x`, `y`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_cando(
    world: *const TileWorld,
    rules: *const TileRules,
    object: *const TileObject,
    x: i32,
    y: i32,
    granted: *mut u32,
) -> Status {
    status(|| {
        let mut room = MaybeUninit::uninit();
        // SAFETY: the pointer contract.
        let (world, object, granted) = unsafe { (view(world, rules, &mut room)?, input(object)?, output(granted)?) };
        let all = (HT_TILE_PASSABLE | HT_TILE_NOT_STAIR | HT_TILE_NOT_VINE) as u16;
        granted.write(Board::new(*world).cando(&object.into(), [x, y], all)?.into());
        Ok(())
    })
}

/// Moves the object to `x`, `y`, or else along y alone, or else along x alone. Sets `moved` to 1, 2 or 4 for those,
/// or else to 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_trymove(
    world: *const TileWorld,
    rules: *const TileRules,
    object: *mut TileObject,
    x: i32,
    y: i32,
    moved: *mut u32,
) -> Status {
    status(|| {
        let mut room = MaybeUninit::uninit();
        // SAFETY: the pointer contract.
        let (world, object, moved) = unsafe { (view(world, rules, &mut room)?, in_out(object)?, output(moved)?) };
        let mut own = Object::from(&*object);
        moved.write(Board::new(*world).trymove(&mut own, [x, y])? as u32);
        [object.x, object.y] = own.position;
        Ok(())
    })
}
