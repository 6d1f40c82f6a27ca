//! Which of several solids stops a move.

use crate::motion::Sweep;
use crate::scalar::Scalar;

/// Where along a move a solid stops it. A start inside comes before every hit.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Stop<F> {
    Inside,
    /// After this part of the move.
    At(F),
}

impl<F: Copy> Stop<F> {
    /// Where a sweep stops, unless it is clear.
    #[inline]
    pub fn of<S: Scalar<Unit = F>, T>(sweep: &Sweep<S, T>) -> Option<Self> {
        match *sweep {
            Sweep::Clear => None,
            Sweep::Hit { fraction, .. } => Some(Self::At(fraction)),
            Sweep::StartSolid { .. } => Some(Self::Inside),
        }
    }
}

/// The hit that stops a move first, and of equals the first given. None is asked for after a start inside.
#[doc(hidden)]
#[inline]
pub fn earliest<F: PartialOrd, T>(hits: impl IntoIterator<Item = (Stop<F>, T)>) -> Option<T> {
    let mut first: Option<(Stop<F>, T)> = None;
    for (stop, hit) in hits {
        if matches!(stop, Stop::Inside) {
            return Some(hit);
        }
        if first.as_ref().is_none_or(|(least, _)| stop < *least) {
            first = Some((stop, hit));
        }
    }
    first.map(|(_, hit)| hit)
}
