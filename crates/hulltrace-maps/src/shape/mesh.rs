//! The triangles and frames of a file, whichever its format.

use crate::Warning;
use std::fmt;

/// A kind of mesh file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Quake II's MD2 format, version 8.
    Md2,
    /// Quake III's MD3 format, version 15.
    Md3,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Md2 => "MD2",
            Self::Md3 => "MD3",
        })
    }
}

/// Vertex `v` lies at `offset + step * v`.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub(super) name: String,
    pub(super) step: [f64; 3],
    pub(super) offset: [f64; 3],
    pub(super) vertices: Vec<[i16; 3]>,
}

/// The triangles of an MD2 or MD3 file in each of its frames, checked. [`OwnedShape`](super::OwnedShape)
/// makes them queryable.
#[derive(Clone, Debug)]
pub struct Mesh {
    format: Format,
    /// Indices into the vertices of any frame.
    pub(super) triangles: Vec<[u32; 3]>,
    /// At least one.
    pub(super) frames: Vec<Frame>,
    warnings: Vec<Warning>,
}

impl Mesh {
    pub(super) fn new(
        format: Format,
        triangles: Vec<[u32; 3]>,
        frames: Vec<Frame>,
        mut warnings: Vec<Warning>,
    ) -> Self {
        // Games ship such files, to hold the tags that join other meshes.
        if triangles.is_empty() {
            warnings.push(Warning::new("header", "there are no triangles, so nothing can hit this shape"));
        }
        Self { format, triangles, frames, warnings }
    }

    /// The file's format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The name of each frame, in order, in printable ASCII. Names may be empty, and may repeat.
    pub fn frame_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.frames.iter().map(|frame| frame.name.as_str())
    }

    /// The corners of every triangle in a frame, in units, if there is such a frame. The order is the file's,
    /// surface after surface, and a sweep names what it hit by its place in it.
    pub fn triangles(&self, frame: u32) -> Option<impl ExactSizeIterator<Item = [[f64; 3]; 3]>> {
        let Frame { step, offset, vertices, .. } = self.frames.get(frame as usize)?;
        let corner =
            |vertex: u32| [0, 1, 2].map(|axis| offset[axis] + step[axis] * f64::from(vertices[vertex as usize][axis]));
        Some(self.triangles.iter().map(move |corners| corners.map(corner)))
    }

    /// What was odd about the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
