//! Tiles that are placed flipped or turned.

use glam::DVec2;
use hulltrace::tile::Faces;

/// The bits of an ID that are not flips.
pub(super) const ID_BITS: u32 = 0x0FFF_FFFF;

/// The top bits of a placed ID. Tiled swaps the axes first, and then mirrors.
#[derive(Clone, Copy)]
pub(super) struct Flips {
    horizontal: bool,
    vertical: bool,
    diagonal: bool,
}

impl Flips {
    pub(super) fn of(id: u32) -> Self {
        Self { horizontal: id >> 31 & 1 != 0, vertical: id >> 30 & 1 != 0, diagonal: id >> 29 & 1 != 0 }
    }

    /// Whether a tile that was drawn facing east now faces west.
    pub(super) fn is_mirrored(self) -> bool {
        self.horizontal
    }

    /// The size of a tile once it is placed.
    pub(super) fn size(self, size: DVec2) -> DVec2 {
        if self.diagonal { DVec2::new(size.y, size.x) } else { size }
    }

    /// Where a point of a tile of this size goes.
    pub(super) fn point(self, point: DVec2, size: DVec2) -> DVec2 {
        let point = self.size(point);
        let size = self.size(size);
        DVec2::new(
            if self.horizontal { size.x - point.x } else { point.x },
            if self.vertical { size.y - point.y } else { point.y },
        )
    }

    /// The faces once flipped, and whether they are exact: a gentle slope on its side is no shape of ours.
    pub(super) fn faces(self, mut faces: Faces) -> (Faces, bool) {
        let mut exact = true;
        if self.diagonal {
            let Faces { north, east, south, west, misc } = faces;
            let flat = |face: u8| if face & 7 > 1 { 1 } else { face };
            faces = match (north & 7, south & 7) {
                // A steep slope stays one, in the corner that is across the diagonal.
                (7, 0 | 1) => Faces { north, east: south, south: east, west, misc },
                (4, 0 | 1) => Faces { north: west, east: south, south: north | 7, west: east, misc },
                (0 | 1, 7) => Faces { north: south & !3, east: west, south: east, west: north, misc },
                (0 | 1, 4) => Faces { north: west, east, south, west: north, misc },
                (floor, ceiling) => {
                    exact = floor < 2 && ceiling < 2;
                    Faces { north: west, east: flat(south), south: east, west: flat(north), misc }
                }
            };
        }
        if self.horizontal {
            let mirror = |face: u8| face & !7 | [0, 1, 5, 6, 7, 2, 3, 4][usize::from(face & 7)];
            faces = Faces {
                north: mirror(faces.north),
                east: faces.west,
                south: mirror(faces.south),
                west: faces.east,
                ..faces
            };
        }
        if self.vertical {
            std::mem::swap(&mut faces.north, &mut faces.south);
        }
        (faces, exact)
    }
}
