//! Looks a map over: finds its pixelwalk seams, checks its spawn points, draws it, and turns it into a mesh.
//!
//! ```
//! use hulltrace_inspect::seams::Scan;
//! use hulltrace_maps::bsp::{Bsp, Order, Placement};
//! use hulltrace_maps::{HullMap, builtin};
//!
//! let placement = Placement::default().with_order(Order::Server);
//! let map = HullMap::<f32>::from_bsp(&Bsp::parse(builtin::COURSE)?, 1_000_000, &placement)?;
//! let seams = Scan::default().run(&map, |_done, _total| {})?;
//! assert_eq!(seams.iter().filter(|seam| seam.holds()).count(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod boundary;
pub mod descent;
pub mod difference;
pub mod mesh;
pub mod picture;
mod polygon;
pub mod seams;
mod solid;
mod spawns;
mod tile_outline;
pub mod walks;

pub use spawns::blocked_spawn_points;

use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::hull::Hull;

/// Why a map could not be inspected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The work passed a limit set a hundred times above what real maps need.
    #[error("the map's trees are too intricate to inspect")]
    TooIntricate,
    /// The frame length of a scan is not from 1 to 50 ms.
    #[error("the frame length must be from 1 to 50 ms")]
    BadFrameLength,
    /// A mesh would have more than [`mesh::MAX_FACES`] faces.
    #[error("the mesh would pass the limit of {} faces", mesh::MAX_FACES)]
    TooManyFaces,
    /// The map was not compiled for this hull.
    #[error("the map has no hull {}", .0.index())]
    MissingHull(Hull),
    /// The map has no brush model with this number.
    #[error("the map has no model {0}")]
    MissingModel(u32),
    /// A trace would take more than [`descent::MAX_STEPS`] steps to show.
    #[error("the trace takes more than the limit of {} steps to show; try a shorter one", descent::MAX_STEPS)]
    TooManySteps,
}

/// Steps of work still allowed, so that no map can make an inspection run on and on.
struct Allowance(u64);

impl Allowance {
    fn new() -> Self {
        Self(2_000_000_000)
    }

    fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.0 = self.0.checked_sub(steps as u64).ok_or(Error::TooIntricate)?;
        Ok(())
    }
}

fn widen<N: Into<f64>>(vector: [N; 3]) -> DVec3 {
    vector.map(Into::into).into()
}

fn narrow<S: Scalar>(vector: DVec3) -> Option<[S; 3]> {
    Some([S::from_f64(vector.x)?, S::from_f64(vector.y)?, S::from_f64(vector.z)?])
}
