//! Many traces at once.

#[cfg(feature = "simd")]
mod finish;
#[cfg(feature = "simd")]
mod lanes;
#[cfg(feature = "simd")]
mod step;

use super::{Query, QueryError, Trace, World};
use crate::scalar::Scalar;

/// Why a batch is not fully answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BatchError {
    /// There are fewer results than queries. Nothing was written.
    #[error("there is room for fewer results than there are queries")]
    Full,
    /// At least one query has no answer. The result of every valid query was still written.
    #[error("query {index}: {cause}")]
    Query {
        /// The position of the first such query.
        index: usize,
        /// What is wrong with it.
        cause: QueryError,
    },
}

impl<S: Scalar, const DEPTH: usize> World<'_, S, DEPTH> {
    /// Writes the answer to each query at the same position of `results`, with the same bits as
    /// [`World::trace`].
    ///
    /// With the `simd` feature, long moves are walked side by side in the widest vector registers that
    /// the CPU has. That pays from about a hundred queries, and takes about 100 KB of stack.
    /// That is under the two player profiles. Under the others, or with a mover's own box, queries go one by one.
    pub fn trace_batch(&self, queries: &[Query<S>], results: &mut [Trace<S>]) -> Result<(), BatchError> {
        let results = results.get_mut(..queries.len()).ok_or(BatchError::Full)?;
        let mut batch = Batch { world: self, queries, results, failure: None };
        batch.run();
        batch.failure.map_or(Ok(()), |(index, cause)| Err(BatchError::Query { index, cause }))
    }
}

/// Queries and the places for their answers, which may be given in any order.
struct Batch<'a, S: Scalar, const DEPTH: usize> {
    world: &'a World<'a, S, DEPTH>,
    queries: &'a [Query<S>],
    results: &'a mut [Trace<S>],
    failure: Option<(usize, QueryError)>,
}

impl<S: Scalar, const DEPTH: usize> Batch<'_, S, DEPTH> {
    fn run(&mut self) {
        #[cfg(feature = "simd")]
        if self.queries.len() >= lanes::FEWEST_QUERIES && self.world.is_plain() {
            return lanes::run(self, fearless_simd::Level::new());
        }
        for index in 0..self.queries.len() {
            self.trace_singly(index);
        }
    }

    #[inline(never)]
    fn trace_singly(&mut self, index: usize) {
        if let (Some(query), Some(best)) = (self.queries.get(index), self.results.get_mut(index)) {
            *best = Trace::clear(query.end);
            let outcome = self.world.trace_into(query, best);
            self.note(index, outcome);
        }
    }

    #[inline(always)]
    fn note(&mut self, index: usize, outcome: Result<(), QueryError>) {
        if let Err(cause) = outcome
            && self.failure.is_none_or(|(first, _)| index < first)
        {
            self.failure = Some((index, cause));
        }
    }
}
