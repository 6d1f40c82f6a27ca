//! What collides in a level, as polygons: for a renderer, or for an OBJ or glTF file.
//!
//! ```
//! use hulltrace::hull::{Hull, Profile};
//! use hulltrace_inspect::mesh::Mesh;
//! use hulltrace_maps::bsp::Bsp;
//! use hulltrace_maps::{builtin, rules::Rules};
//!
//! let level = Rules::default().load_bsp::<f32>(&Bsp::parse(builtin::COURSE)?)?;
//! let mesh = Mesh::of_hull(&level.map, Hull::Standing, Profile::GoldSrc)?;
//! let triangles: Vec<[[f64; 3]; 3]> = mesh.faces().iter().flat_map(|face| face.triangles()).collect();
//! assert!(triangles.len() > mesh.faces().len());
//! assert!(mesh.to_glb().starts_with(b"glTF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod export;
mod floor_plan;
mod hull;
mod sector;
mod tile;

use crate::{Error, polygon};
use glam::DVec3;

#[doc(hidden)]
pub use sector::Anchor;

/// The most faces in a mesh.
pub const MAX_FACES: usize = 1 << 21;

/// A face with less area than this is left out, in square units.
const LEAST_AREA: f64 = 1e-3;

/// Convex polygons in a level's own units, with z up.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    faces: Vec<Face>,
}

/// A flat convex polygon, with its [`Material`] behind it.
#[derive(Clone, Debug)]
pub struct Face {
    corners: Vec<DVec3>,
    normal: DVec3,
    material: Material,
    source: Source,
    /// A bit for each of the first 64 edges at which the surface bends or ends.
    creases: u64,
    /// What each corner moves with. It is empty if none moves.
    anchors: Vec<Option<Anchor>>,
}

/// What lies behind a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Material {
    /// The level's own solid.
    Solid,
    /// A solid brush entity, polyobject or thing.
    Entity,
    /// Water, slime or lava. It blocks nothing.
    Liquid,
    /// A ladder's volume, or a tile level's pole. It blocks nothing.
    Ladder,
    /// A Doom line that stops players by its flags. It has no thickness.
    Barrier,
    /// A tile that kills. It blocks nothing.
    Deadly,
    /// A mark along a tile's floor, with an arrow the way that it pushes.
    PushesUp,
    /// A mark along a tile's wall that pushes east, with an arrow that way.
    PushesEast,
    /// A mark along a tile's ceiling, with an arrow that points down.
    PushesDown,
    /// A mark along a tile's wall that pushes west, with an arrow that way.
    PushesWest,
}

/// The part of the map that a face comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// A node of a brush model's tree.
    Node {
        /// The model's number; 0 is the world.
        model: u32,
        /// The node's number in the map file: a clip node, or a render node in the point hull.
        node: u32,
    },
    /// A solid of a Doom level.
    Sector(hulltrace::sector::Body),
    /// The column and the row of a tile. A row of plain ground is one face, with the cell at its west end.
    Tile([i32; 2]),
}

impl Mesh {
    /// Every face.
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// Adds a face, unless it stands still and is too small to see.
    fn add(&mut self, face: Face) -> Result<(), Error> {
        if self.faces.len() == MAX_FACES {
            return Err(Error::TooManyFaces);
        }
        if !face.anchors.is_empty() || polygon::facing_area(&face.corners).length() >= LEAST_AREA {
            self.faces.push(face);
        }
        Ok(())
    }
}

impl Face {
    /// A face with no creases, that does not move.
    fn new(corners: Vec<DVec3>, normal: DVec3, material: Material, source: Source) -> Self {
        // Adding zero turns -0 into 0.
        Self { corners, normal: normal + 0.0, material, source, creases: 0, anchors: Vec::new() }
    }

    /// The face's corners, anticlockwise as seen from outside.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = [f64; 3]> + Clone {
        self.corners.iter().map(DVec3::to_array)
    }

    /// Triangles that cover the face, each anticlockwise as seen from outside.
    pub fn triangles(&self) -> impl Iterator<Item = [[f64; 3]; 3]> {
        self.corners.windows(2).skip(1).map(|pair| [self.corners[0], pair[0], pair[1]].map(Into::into))
    }

    /// The edges at which the surface bends or ends, which make a clean outline. Edge `n` runs from corner `n` to the
    /// next.
    pub fn creases(&self) -> impl Iterator<Item = usize> {
        (0..self.corners.len().min(64)).filter(|edge| self.creases >> edge & 1 != 0)
    }

    /// The face's normal, of length 1, which points away from its material.
    pub fn normal(&self) -> [f64; 3] {
        self.normal.into()
    }

    /// What lies behind the face.
    pub fn material(&self) -> Material {
        self.material
    }

    /// The part of the map that the face comes from.
    pub fn source(&self) -> Source {
        self.source
    }

    /// What a corner of a [rigged](Mesh::rigged) mesh moves with.
    #[doc(hidden)]
    pub fn anchor(&self, corner: usize) -> Option<Anchor> {
        self.anchors.get(corner).copied().flatten()
    }
}

impl Material {
    /// The material's name in an exported file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::Entity => "entity",
            Self::Liquid => "liquid",
            Self::Ladder => "ladder",
            Self::Barrier => "barrier",
            Self::Deadly => "deadly",
            Self::PushesUp => "pushes_up",
            Self::PushesEast => "pushes_east",
            Self::PushesDown => "pushes_down",
            Self::PushesWest => "pushes_west",
        }
    }
}
