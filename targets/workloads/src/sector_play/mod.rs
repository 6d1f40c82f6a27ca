//! The workloads of play in a Doom level: routes, a bot that walks them through a door, a teleporter and a lift,
//! and true shapes. The levels are the golden files of the baked format, so the inputs never change.

mod shapes;
mod walks;

use crate::{Bits, Meter};
use hulltrace::baked::BakedError;
use hulltrace::nav::RouteError;
use hulltrace::sector::{QueryError, StateError, ThingError};
use hulltrace::shape::PoseError;
use hulltrace::{Fixed, include_baked};

/// A number backend, with the level in its numbers.
pub trait Backend: Bits {
    /// `yard`, baked with its navigation graph.
    const LEVEL: &'static [u8];
}

impl Backend for Fixed {
    const LEVEL: &'static [u8] = include_baked!("../../../../tests/fixtures/baked/yard-nav.v1.fixed.baked");
}

impl Backend for f32 {
    const LEVEL: &'static [u8] = include_baked!("../../../../tests/fixtures/baked/yard-nav.v1.f32.baked");
}

/// Runs each workload.
pub fn run<S: Backend>(meter: &mut impl Meter) -> Result<(), Error> {
    walks::run::<S>(meter)?;
    shapes::run::<S>(meter)
}

/// Why a workload stopped.
#[derive(Debug)]
#[cfg_attr(not(target_family = "wasm"), derive(defmt::Format))]
pub enum Error {
    /// A level or a shape was refused.
    Baked(BakedError),
    /// The level's state did not fit.
    State(StateError),
    /// A thing was refused.
    Thing(ThingError),
    /// A query was refused.
    Query(QueryError),
    /// There was no route, or the bot gave up.
    Route(RouteError),
    /// A shape did not take its pose.
    Pose(PoseError),
    /// The workload never met what it is there to measure.
    Missed,
}
