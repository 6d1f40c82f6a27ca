//! The moves of a box that are made of several sweeps.

use super::search::Contact;
use super::{Body, QueryError, Size};
use crate::scalar::Scalar;

/// The most solids that a box is pushed out of, one after another.
const MAX_PUSHES: usize = 8;

/// Whatever can sweep a box: a whole world, or the part of it that is near one mover.
pub(super) trait Solids<S: Scalar> {
    /// What a move meets first, or starts deepest inside.
    fn contact(&self, size: Size<S>, start: [S; 3], end: [S; 3]) -> Result<Option<Contact<S>>, QueryError>;

    /// Where a box is once it has been pushed out of all that it is in, if it can be.
    #[inline(never)]
    fn free_place(&self, size: Size<S>, mut origin: [S; 3]) -> Result<Option<[S; 3]>, QueryError> {
        let mut previous = origin;
        for _ in 0..=MAX_PUSHES {
            let Some(contact) = self.contact(size, origin, origin)? else { return Ok(Some(origin)) };
            match contact.way_out(origin) {
                // A box that is wedged between two solids would only go to and fro.
                Some(place) if contact.body != Body::Void && place != previous => {
                    previous = origin;
                    origin = place;
                }
                _ => break,
            }
        }
        Ok(None)
    }

    /// Moves a box straight up or down towards height `z`, and returns the height reached and what is in the way.
    /// Level surfaces have no skin here, so that a mover fits an opening of exactly its height.
    #[inline(never)]
    fn shift(&self, size: Size<S>, origin: [S; 3], z: S) -> Result<(S, Option<Contact<S>>), QueryError> {
        let [x, y, from] = origin;
        let Some(contact) = self.contact(size, origin, [x, y, z])? else { return Ok((z, None)) };
        if let Some(level) = contact.level_height().filter(|_| contact.depth.is_none()) {
            let falls_short = if z < from { level < z } else { level > z };
            let stop = if falls_short { z } else { level };
            if stop == from || self.contact(size, [x, y, stop], [x, y, stop])?.is_none() {
                return Ok((stop, (!falls_short).then_some(contact)));
            }
        }
        Ok((S::lerp(from, z, contact.fraction()), Some(contact)))
    }
}
