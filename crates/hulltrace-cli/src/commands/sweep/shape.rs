//! A swept box against the instances of a shape.

use super::columns::Answer;
use hulltrace::convex::{Stop, earliest};
use hulltrace::movement::Sweep;
use hulltrace::sector::{Query, QueryError, Size};
use hulltrace::shape::Instance;
use hulltrace::{Aabb, Scalar};

/// What stops a move first. Of instances that stop it alike, that is the earliest.
pub(super) fn answer<S: Scalar>(instances: &[Instance<'_, S>], query: &Query<S>) -> Result<Answer<S>, QueryError> {
    let Size { radius, height } = query.size;
    let mover = Aabb { min: [-radius, -radius, S::default()], max: [radius, radius, height] };
    let sweeps = instances.iter().map(|instance| instance.sweep(&mover, query.start, query.end));
    let sweeps = sweeps.collect::<Result<Vec<_>, _>>()?;
    let first = earliest((0..).zip(sweeps).filter_map(|(number, sweep)| Some((Stop::of(&sweep)?, (number, sweep)))));
    let (number, sweep) = first.unwrap_or((0, Sweep::Clear));
    let body =
        |triangle| Some(if instances.len() == 1 { ("triangle", Some(triangle)) } else { ("instance", Some(number)) });
    Ok(match sweep {
        Sweep::Clear => {
            Answer { fraction: S::unit_from_f64(1.0).unwrap_or_default(), end: query.end, normal: None, body: None }
        }
        Sweep::Hit { fraction, end, normal, surface } => {
            Answer { fraction, end, normal: Some(normal), body: body(surface) }
        }
        Sweep::StartSolid { surface, .. } => {
            Answer { fraction: Default::default(), end: query.start, normal: None, body: body(surface) }
        }
    })
}
