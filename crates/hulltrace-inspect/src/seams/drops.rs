//! The heights from which a fall ends a frame exactly at a seam.

use super::habits::FreeFall;
use super::probe::{GAP, Outcome, Prober};
use super::{Fall, Replay};
use crate::{Allowance, Error};
use hulltrace::Scalar;

/// Rounding over a whole fall is less than this, in units. It can also save a fall that just misses.
const ROUNDING: f64 = 1.0 / 128.0;

/// A replay shows the highest fall that lands from no more than this: a doubleduck and a crouch.
const REPLAY_HEIGHT: u16 = 36;

/// Tries the falls onto a place that holds, and picks a replay.
pub(super) fn try_falls<S: Scalar>(
    prober: &Prober<'_, S>,
    s: f64,
    allowance: &mut Allowance,
) -> Result<(Vec<Fall>, Option<Replay<S>>), Error> {
    let free_fall = FreeFall::new(&prober.scan.movement, prober.scan.msec);
    let mut falls = Vec::new();
    let mut replay = None;
    for height in 0..=prober.scan.highest_fall {
        // A resting player is one gap above its floor, and must end a frame within one gap of the seam.
        let arrives = |slack: f64| {
            free_fall.first_drop_past((f64::from(height) - slack).max(0.0)) <= f64::from(height) + GAP + slack
        };
        if !arrives(ROUNDING) {
            continue;
        }
        match prober.fall(s, height, allowance)? {
            Outcome::Held(held) => {
                replay = if height <= REPLAY_HEIGHT { Some(held) } else { replay.or(Some(held)) };
                falls.extend((height > 0).then_some(Fall { height, lands: true }));
            }
            Outcome::Passed if height > 0 && arrives(1e-9) => falls.push(Fall { height, lands: false }),
            Outcome::Passed | Outcome::Hindered => {}
        }
    }
    Ok((falls, replay))
}
