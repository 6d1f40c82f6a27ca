//! Epic's `cando` and `trymove`, from Xargon: test the destination first, and move only if it is allowed.

use super::world::check;
use super::{PIXEL, QueryError, RANGE, Rect, World};

/// Something that moves on a [`Board`], in whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Object {
    /// The top left pixel.
    pub position: [i32; 2],
    /// The width and the height.
    pub size: [i32; 2],
    /// The usual height of its kind, which decides the row of its feet. Only stairs below that row hold it.
    pub standard_height: i32,
}

impl Object {
    /// An object of its kind's usual height.
    pub const fn new(position: [i32; 2], size: [i32; 2]) -> Self {
        Self { position, size, standard_height: size[1] }
    }
}

/// How much of a move [`Board::trymove`] made. The numbers are Epic's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Moved {
    /// The object did not move.
    Not = 0,
    /// It made the whole move.
    Both = 1,
    /// It made only the part along y.
    Vertically = 2,
    /// It made only the part along x.
    Horizontally = 4,
}

/// A world seen as Epic's games see it: each tile grants permissions, and there are no slopes and no pushes.
#[derive(Clone, Copy, Debug)]
pub struct Board<'a> {
    world: World<'a>,
    flags: Option<&'a [u16]>,
}

impl<'a> Board<'a> {
    /// The permission of a tile that an object may be in.
    pub const PASSABLE: u16 = 1;
    /// The permission of a tile that is not a one-way platform.
    pub const NOT_STAIR: u16 = 2;
    /// The permission of a tile that cannot be climbed.
    pub const NOT_VINE: u16 = 4;

    /// Takes the permissions from the faces: a tile with a wall or a ceiling is not passable, one with a floor alone
    /// is a stair, and a pole is a vine. Every higher bit is granted.
    pub fn new(world: World<'a>) -> Self {
        Self { world, flags: None }
    }

    /// Takes the permissions from a table of your own, indexed by tile number. A tile past its end grants nothing.
    #[must_use]
    pub fn with_flags(self, flags: &'a [u16]) -> Self {
        Self { flags: Some(flags), ..self }
    }

    /// Looks at the tiles that the object would cover at `position`, and returns the bits of `wanted` that all of them
    /// grant.
    pub fn cando(&self, object: &Object, position: [i32; 2], wanted: u16) -> Result<u16, QueryError> {
        let level = &self.world.level;
        let there = level.local(&bounds(position, object.size)?);
        let feet = level.local(&bounds(object.position, [object.size[0], object.standard_height])?).bottom;
        let mut granted = wanted;
        for row in level.cell(there.top)..level.cell(there.bottom) + 1 {
            let always = if row <= level.cell(feet) { Self::NOT_STAIR } else { 0 };
            for column in level.cell(there.left)..level.cell(there.right) + 1 {
                granted &= self.grants(column, row) | always;
            }
        }
        Ok(granted)
    }

    /// Moves the object to `position`, or else along y alone, or else along x alone, and then keeps it on the
    /// board. Only destinations are tested, so a long move jumps a thin wall.
    pub fn trymove(&self, object: &mut Object, position: [i32; 2]) -> Result<Moved, QueryError> {
        let [x, y] = object.position;
        let [new_x, new_y] = position;
        let wanted = Self::PASSABLE | if new_y > y { Self::NOT_STAIR } else { 0 };
        for (to, moved) in [(position, Moved::Both), ([x, new_y], Moved::Vertically), ([new_x, y], Moved::Horizontally)]
        {
            if self.cando(object, to, wanted)? == wanted {
                let board = self.world.level.bounds();
                let keep = |at: i32, size: i32, low: i32, high: i32| at.min((high + 1) / PIXEL - size).max(low / PIXEL);
                let [width, height] = object.size;
                object.position =
                    [keep(to[0], width, board.left, board.right), keep(to[1], height, board.top, board.bottom)];
                return Ok(moved);
            }
        }
        Ok(Moved::Not)
    }

    fn grants(&self, column: i32, row: i32) -> u16 {
        if let Some(flags) = self.flags {
            return flags.get(usize::from(self.world.current(column, row))).copied().unwrap_or(0);
        }
        let faces = self.world.local_faces(column, row);
        let blocks = faces.east | faces.south | faces.west != 0;
        let denied = |denies: bool, bit: u16| if denies { bit } else { 0 };
        !(denied(blocks, Self::PASSABLE)
            | denied(faces.north != 0 && !blocks, Self::NOT_STAIR)
            | denied(faces.is_pole(), Self::NOT_VINE))
    }
}

/// A box of pixels, in units.
fn bounds(position: [i32; 2], size: [i32; 2]) -> Result<Rect, QueryError> {
    let [[left, top], [width, height]] =
        [position, size].map(|pair| pair.map(|pixels| pixels.clamp(-RANGE / 2, RANGE / 2) * PIXEL));
    let bounds = Rect::new(left, top, left + width - 1, top + height - 1);
    check(&bounds, [0; 2]).map(|()| bounds)
}
