//! How far a build has got.

/// Turns the progress of each stage into that of the whole, in hundredths.
pub(super) struct Progress<'p> {
    pub(super) report: &'p mut dyn FnMut(usize, usize),
    pub(super) done: usize,
}

impl Progress<'_> {
    /// For a stage after which this much is done.
    pub(super) fn stage(&mut self, until: usize) -> impl FnMut(f64) {
        let from = std::mem::replace(&mut self.done, until);
        move |share| (self.report)(from + (share * (until - from) as f64) as usize, 100)
    }
}
