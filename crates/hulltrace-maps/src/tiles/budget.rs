//! A bound on the work that a small file can ask for.

use crate::Error;
use std::cell::Cell;
use std::fmt::Display;

/// A few seconds' work. A step is about one corner of a shape measured against one column of cells.
const MAX_STEPS: usize = 1 << 25;

/// The work that a map's shapes and templates have taken so far.
#[derive(Default)]
pub(super) struct Budget(Cell<usize>);

impl Budget {
    /// Accounts for work that is about to be done at `place`, or refuses it.
    pub(super) fn spend(&self, steps: usize, place: &(impl Display + ?Sized)) -> Result<(), Error> {
        self.0.set(self.0.get().saturating_add(steps));
        if self.0.get() > MAX_STEPS {
            return Err(Error::too_large(place, "the map's shapes are too many or too intricate to measure"));
        }
        Ok(())
    }
}
