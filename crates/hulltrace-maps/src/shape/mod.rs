//! Reads MD2 and MD3 files, and builds the [`Shape`](hulltrace::shape::Shape) of their frames.
//!
//! ```
//! use hulltrace::movement::Sweep;
//! use hulltrace::shape::Pose;
//! use hulltrace::Aabb;
//! use hulltrace_maps::builtin;
//! use hulltrace_maps::shape::{Mesh, OwnedShape};
//!
//! let mesh = Mesh::parse(builtin::FIGURE)?; // or Mesh::open("lower.md3")
//! let shape = OwnedShape::new(&mesh)?;
//! let figure = shape.view().place(Pose::at([100.0, 0.0, 0.0]))?;
//!
//! // A small box passes between the legs, and the same box higher up meets the chest.
//! let small = Aabb { min: [-2.0; 3], max: [2.0; 3] };
//! assert_eq!(figure.sweep(&small, [150.0, 0.0, 8.0], [50.0, 0.0, 8.0])?, Sweep::Clear);
//! let Sweep::Hit { end, normal, .. } = figure.sweep(&small, [150.0, 0.0, 40.0], [50.0, 0.0, 40.0])? else {
//!     panic!("the chest is in the way");
//! };
//! assert_eq!((end[0], normal), (100.0 + 5.0 + 2.0 + 1.0 / 32.0, [1.0, 0.0, 0.0]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod closed;
mod md2;
mod md3;
mod mesh;
mod read;
mod records;
mod tree;

pub use crate::owned::shape::OwnedShape;
pub(crate) use build::Tables;
pub use mesh::{Format, Mesh};
pub(crate) use read::recognises;
