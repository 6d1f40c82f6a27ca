//! The splits whose far sides a walk has yet to visit.
//!
//! There is at most one split for each node above the current one, and usually there are far fewer.

use super::piece::{Approach, Ends, Split, Stop};
use crate::scalar::{Quad, Scalar};

/// The most splits that a walk keeps, however deep the tree. On a host they fit in one page of stack.
pub(super) const MAX_PENDING: usize = if cfg!(small) { 32 } else { 64 };

#[cfg(not(tiny))]
pub(super) type Pending<'a, S, const STACK: usize> = Stored<S, STACK>;
#[cfg(tiny)]
pub(super) type Pending<'a, S, const STACK: usize> = Replayed<'a, S, STACK>;

/// Keeps each split whole.
#[cfg(any(test, not(tiny)))]
pub(super) struct Stored<S: Scalar, const STACK: usize>(heapless::Vec<Split<S>, STACK>);

#[cfg(any(test, not(tiny)))]
impl<S: Scalar, const STACK: usize> Stored<S, STACK> {
    #[inline(always)]
    pub(super) fn new(_ends: &Ends<S>) -> Self {
        Self(heapless::Vec::new())
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.0.is_full()
    }

    /// Cuts the piece short, at `t`.
    #[inline(always)]
    pub(super) fn push(&mut self, from: &Stop<S>, to: &mut Stop<S>, approach: Approach, t: S::Unit) {
        let _ = self.0.push(Split { from: *from, to: *to, approach });
        *to = from.towards(*to, t);
    }

    /// Moves the latest split into `split`, or returns false.
    #[inline(always)]
    pub(super) fn pop(&mut self, split: &mut Split<S>) -> bool {
        let Some(latest) = self.0.pop() else {
            return false;
        };
        // Copied whole, the padding after the approach would be loaded with it, and have to wait for its store.
        split.from = latest.from;
        split.to = latest.to;
        split.approach = latest.approach;
        true
    }
}

/// Keeps 8 bytes of each split instead of 36, and finds its ends by cutting the move up again.
#[cfg(any(test, tiny))]
pub(super) struct Replayed<'a, S: Scalar, const STACK: usize> {
    ends: &'a Ends<S>,
    /// Every split above the current node, those already crossed included.
    cuts: heapless::Vec<(Approach, S::Unit), STACK>,
}

#[cfg(any(test, tiny))]
impl<'a, S: Scalar, const STACK: usize> Replayed<'a, S, STACK> {
    #[inline(always)]
    pub(super) fn new(ends: &'a Ends<S>) -> Self {
        Self { ends, cuts: heapless::Vec::new() }
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.cuts.is_full()
    }

    #[inline(never)]
    pub(super) fn push(&mut self, from: &Stop<S>, to: &mut Stop<S>, approach: Approach, t: S::Unit) {
        let _ = self.cuts.push((approach, t));
        *to = from.towards(*to, t);
    }

    #[inline(never)]
    pub(super) fn pop(&mut self, split: &mut Split<S>) -> bool {
        while self.cuts.last().is_some_and(|(approach, _)| approach.is_crossed()) {
            self.cuts.pop();
        }
        let Some(((last, _), above)) = self.cuts.split_last_mut() else {
            return false;
        };
        (split.from, split.to) = *self.ends;
        split.approach = core::mem::replace(last, last.crossed());
        for &(approach, t) in &*above {
            *if approach.is_crossed() { &mut split.from } else { &mut split.to } = split.from.towards(split.to, t);
        }
        true
    }
}

#[cfg(any(test, tiny))]
impl Approach {
    /// No node's number reaches this bit.
    const CROSSED: u32 = 1 << 31;

    fn crossed(self) -> Self {
        Self(self.0 | Self::CROSSED)
    }

    fn is_crossed(self) -> bool {
        self.0 & Self::CROSSED != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hull::piece::{Contact, ends};

    #[test]
    fn replayed_splits_have_the_bits_of_stored_ones() {
        let words = |split: Split<f32>| (split.from.to_words(), split.to.to_words(), split.approach.0);
        let (mut random, mut compared) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..200 {
            let whole = ends::<f32>([random.f32(), -700.3, 12.0], [900.7, random.f32(), -3.1]);
            let (mut stored, mut replayed) = (Stored::<f32, 64>::new(&whole), Replayed::<f32, 64>::new(&whole));
            let (mut from, mut to) = whole;
            let [mut split, mut twin] = [Contact::<f32>::at_start(&whole).split; 2];
            for node in 0..64 {
                assert!(!stored.is_full() && !replayed.is_full());
                if random.u8(..3) > 0 {
                    let (approach, t) = (Approach::new(node, random.bool()), random.f32());
                    replayed.push(&from, &mut { to }, approach, t);
                    stored.push(&from, &mut to, approach, t);
                } else if stored.pop(&mut split) {
                    assert!(replayed.pop(&mut twin));
                    assert_eq!(words(twin), words(split));
                    from = to;
                    to = split.to;
                    compared += 1;
                } else {
                    assert!(!replayed.pop(&mut twin));
                    break;
                }
            }
        }
        assert!(compared > 1000);
    }
}
