//! The work that every target does: the same queries on the same baked levels.
//!
//! Each kind of world has a module here, and one in `build/` that bakes its level and makes its queries,
//! so a target only runs them. A module's `run` passes the calls of its `operations` through a [`Meter`].
//! The xtask learns of a workload from the log, so a new one is a loop of [`Meter::measure`] and one
//! [`Meter::finish`] in the `run` of its program. A new program is a file for each backend in `firmware/src/bin`,
//! and a variant of the xtask's `World`.

#![no_std]

mod checksum;
pub mod hull;
pub mod own;
pub mod sector;
pub mod sector_play;
pub mod tile;

pub use checksum::Bits;
pub use hull::{Backend, Error, Scene, operations};

/// Something that can count the cost of a call.
pub trait Meter {
    /// Calls `operation` once, and counts nothing but that call.
    fn measure<C, I, O>(&mut self, operation: fn(&C, &I, &mut O), context: &C, input: &I, output: &mut O);

    /// Does other work between the operations of a workload, whose stack must not be taken for theirs.
    fn aside<T>(&mut self, work: impl FnOnce() -> T) -> T;

    /// Calls `operation` once, and counts it only if `is_timed`.
    #[inline(always)]
    fn measure_if<C, I, O>(
        &mut self,
        is_timed: bool,
        operation: fn(&C, &I, &mut O),
        context: &C,
        input: &I,
        output: &mut O,
    ) {
        if is_timed {
            self.measure(operation, context, input, output)
        } else {
            self.aside(|| operation(context, input, output))
        }
    }

    /// Logs the operations since the last such call as one workload, with a checksum of their answers.
    fn finish(&mut self, job: Job, checksum: u32);
}

/// What a list of operations was.
#[derive(Clone, Copy)]
pub struct Job {
    /// The name in tables and baselines.
    pub workload: &'static str,
    /// The name of the level.
    pub map: &'static str,
    /// Whether this repeats an earlier job on the level baked with no index.
    pub plain: bool,
}
