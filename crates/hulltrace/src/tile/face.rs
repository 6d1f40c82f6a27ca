//! What the bytes of a tile mean.

/// The units in a pixel.
pub const PIXEL: i32 = 16;

/// The bytes of one tile. 0 means no face.
///
/// Any other `east` or `west` is a wall. The low three bits of `north` and `south` choose a shape, and the higher
/// ones are yours: a step reports them untouched.
///
/// | Shape | Floor | Depth at the west and the east end, in tiles |
/// |---|---|---|
/// | 1 | flat | 0, 0 |
/// | 2, 3 | descends gently | 0, ½ and ½, 1 |
/// | 4 | descends steeply | 0, 1 |
/// | 6, 5 | climbs gently | 1, ½ and ½, 0 |
/// | 7 | climbs steeply | 1, 0 |
/// | 0 | flat, at the bottom of the tile | 1, 1 |
///
/// A ceiling is the floor of the same shape upside down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Faces {
    /// A floor. Alone, it makes a one-way platform.
    pub north: u8,
    /// A wall that pushes actors east.
    pub east: u8,
    /// A ceiling.
    pub south: u8,
    /// A wall that pushes actors west.
    pub west: u8,
    /// A byte for the game, which no step or trace reads. [`Faces::POLE`] here makes the tile a pole.
    pub misc: u8,
}

impl Faces {
    /// No face at all.
    pub const EMPTY: Self = Self { north: 0, east: 0, south: 0, west: 0, misc: 0 };
    /// Four flat faces.
    pub const SOLID: Self = Self { north: 1, east: 1, south: 1, west: 1, misc: 0 };
    /// A flat floor alone.
    pub const ONE_WAY: Self = Self { north: 1, ..Self::EMPTY };

    /// The `north` or `south` of a flat face that a pole leads through.
    pub const POLE_HOLE: u8 = 17;
    /// The `north` that an actor hits when it stands on a moving platform.
    pub const PLATFORM: u8 = 25;
    /// The `north` of a ladder where it meets a floor. It is a one-way platform that one can climb onto, and down through.
    pub const LADDER_FLOOR: u8 = 129;
    /// The `misc` of a pole or a ladder. The top bit is ignored.
    pub const POLE: u8 = 1;
    /// The `misc` that Keen, and the map readers, give to a tile that kills.
    pub const DEADLY: u8 = 3;

    /// Whether the tile has any of the four faces.
    #[inline]
    pub const fn collides(&self) -> bool {
        self.north | self.east | self.south | self.west != 0
    }

    /// Whether the tile is a pole or a ladder, and so can be climbed.
    #[inline]
    pub const fn is_pole(&self) -> bool {
        self.misc & 127 == Self::POLE
    }

    /// How far a floor lies below the top of its tile, or a ceiling above the bottom, in units. `face` is the
    /// byte, `x` counts units from the tile's west side, and `size` is the tile's in units.
    #[inline(always)]
    pub const fn depth(face: u8, x: i32, size: i32) -> i32 {
        let shape = face & 7;
        if shape < 2 {
            return if shape == 0 { size } else { 0 };
        }
        // A bit for each of the gentle shapes that lie in the lower half.
        let low = 0b0100_1000 >> shape & 1 != 0;
        let pixel = x & -PIXEL;
        let run = if shape > 4 { size.wrapping_sub(PIXEL).wrapping_sub(pixel) } else { pixel };
        run.wrapping_add(if low { size } else { 0 }) >> is_gentle(shape) as u32
    }
}

/// [`Faces::depth`] for a face that is usually flat.
#[inline(always)]
pub(super) fn depth_of(face: u8, x: i32, size: i32) -> i32 {
    if is_flat(face) { 0 } else { depth_of_slope(face, x, size) }
}

#[cfg_attr(gba_tile_kit, inline(never))]
#[cfg_attr(not(gba_tile_kit), inline(always))]
pub(super) fn depth_of_slope(face: u8, x: i32, size: i32) -> i32 {
    Faces::depth(face, x, size)
}

/// One of a tile's four faces.
#[derive(Clone, Copy)]
pub(super) enum Side {
    North,
    East,
    South,
    West,
}

/// The four faces of a tile in one word, which a small CPU passes and tests at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Sides(pub(super) u32);

impl Sides {
    pub(super) const NONE: Self = Self(0);

    /// From north, east, south and west.
    #[inline(always)]
    pub(super) const fn new(faces: [u8; 4]) -> Self {
        Self(u32::from_le_bytes(faces))
    }

    #[inline(always)]
    pub(super) const fn face(self, side: Side) -> u8 {
        (self.0 >> (8 * side as u32)) as u8
    }

    /// The floor, or else the ceiling.
    #[inline(always)]
    pub(super) const fn surface(self, down: bool) -> u8 {
        (if down { self.0 } else { self.0 >> 16 }) as u8
    }

    /// The wall that stops a move east, or else one west.
    #[inline(always)]
    pub(super) const fn wall(self, east: bool) -> u8 {
        (if east { self.0 >> 24 } else { self.0 >> 8 }) as u8
    }

    #[inline(always)]
    pub(super) const fn has_face(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub(super) const fn has_wall(self) -> bool {
        self.0 & 0xFF00_FF00 != 0
    }

    /// Whether it has no face, or only a flat floor. Such a tile does nothing to a box that is well inside it.
    #[inline(always)]
    pub(super) const fn is_open(self) -> bool {
        self.0 == 0 || self.0 & !0xF8 == 1
    }

    /// Whether it has both walls and no slope, and so holds any box whose foot is in it.
    #[inline(always)]
    pub(super) const fn is_block(self) -> bool {
        self.wall(true) != 0 && self.wall(false) != 0 && self.is_square()
    }

    #[inline(always)]
    pub(super) const fn has_slope(self) -> bool {
        self.0 & 0x0006_0006 != 0
    }

    /// Whether its floor and its ceiling are each flat or missing.
    #[inline(always)]
    pub(super) const fn is_square(self) -> bool {
        // Each of the two bytes must be odd or 0. Adding 255 to one carries unless it is 0.
        let is_there = ((self.0 & 0x00FF_00FF) + 0x00FF_00FF) >> 8;
        !self.has_slope() && is_there & !self.0 & 0x0001_0001 == 0
    }
}

#[inline(always)]
pub(super) const fn is_slope(face: u8) -> bool {
    face & 7 > 1
}

/// Whether a face is a slope that rises by half a tile.
#[inline(always)]
pub(super) const fn is_gentle(face: u8) -> bool {
    0b0110_1100 >> (face & 7) & 1 != 0
}

/// Whether a face is flat and lies along the side of its tile.
#[inline(always)]
pub(super) const fn is_flat(face: u8) -> bool {
    face & 7 == 1
}

/// Whether a slope's depth is least at its east end.
#[inline(always)]
pub(super) const fn peaks_east(face: u8) -> bool {
    face & 7 > 4
}

/// An order of faces in which a slope and its mirror image are equal.
pub(super) const fn rank(face: u8) -> u8 {
    if peaks_east(face) { face - 3 } else { face }
}
