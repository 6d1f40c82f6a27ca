//! Epic's `cando` and `trymove`.

use super::world::{TileWorld, view};
use super::*;
use crate::pointer::{in_out, input, output};
use crate::status::status;
use core::mem::MaybeUninit;
use hulltrace::tile::{Board, Object};

/// A permission of `ht_tile_cando`, which a tile with no wall and no ceiling grants.
pub const HT_TILE_PASSABLE: u32 = 1;
/// A permission of `ht_tile_cando`, which every tile but a one-way platform grants.
pub const HT_TILE_NOT_STAIR: u32 = 2;
/// A permission of `ht_tile_cando`, which every tile but a pole grants.
pub const HT_TILE_NOT_VINE: u32 = 4;

/// Something that `ht_tile_trymove` moves as in Epic's Xargon, in whole pixels.
#[repr(C)]
pub struct TileObject {
    /// The x of its top left pixel.
    pub x: i32,
    /// The y of its top left pixel.
    pub y: i32,
    /// Its width in pixels.
    pub width: i32,
    /// Its height in pixels.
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

/// Looks at the tiles that an object would cover at `x`, `y`, and sets `granted` to the permissions that all of them
/// grant: any of HT_TILE_PASSABLE, HT_TILE_NOT_STAIR and HT_TILE_NOT_VINE. Null `rules` are the defaults.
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

/// Moves an object to `x`, `y` if the tiles there allow it, or else along y alone, or else along x alone. Sets `moved`
/// to 1, 2 or 4 for those, or else to 0. Null `rules` are the defaults.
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
