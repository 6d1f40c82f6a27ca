//! The planes around one mover, kept from tick to tick.
//!
//! A crowd is spread over more of a level's index than a processor's cache holds, so each lookup there waits for memory.
//! A mover's [`Neighbourhood`] answers most of its frames without one.

use crate::prefetch::prefetch_line;
use hulltrace::hull::Neighbourhood;
use hulltrace::{Fixed, Scalar};
use std::any::Any;

/// What a level keeps about one mover's surroundings. It changes no answer, so it is no part of the mover's state.
/// Only the field of the level's backend is used.
#[derive(Default)]
pub(crate) struct PlaneCache {
    float: Option<Box<Neighbourhood<f32>>>,
    fixed: Option<Box<Neighbourhood<Fixed>>>,
}

impl PlaneCache {
    /// The neighbourhood in backend `S`, which is allocated when it is first asked for.
    #[inline]
    pub(super) fn neighbourhood<S: Scalar>(&mut self) -> Option<&mut Neighbourhood<S>> {
        let slots: [&mut dyn Any; 2] = [&mut self.float, &mut self.fixed];
        let slot = slots.into_iter().find_map(|slot| slot.downcast_mut::<Option<Box<Neighbourhood<S>>>>())?;
        Some(slot.get_or_insert_default())
    }

    /// Starts loading it from memory.
    #[inline]
    pub(crate) fn prefetch(&self) {
        self.float.iter().for_each(|kept| kept.visit_first_reads(prefetch_line));
        self.fixed.iter().for_each(|kept| kept.visit_first_reads(prefetch_line));
    }
}
