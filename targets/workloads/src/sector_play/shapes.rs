//! Boxes against `figure`, scaled and turned.

use super::{Backend, Error};
use crate::checksum::Checksum;
use crate::{Job, Meter};
use hulltrace::baked::Baked;
use hulltrace::movement::Sweep;
use hulltrace::sector::QueryError;
use hulltrace::shape::{Instance, Pose};
use hulltrace::{Aabb, include_baked};

const FIGURE: &[u8] = include_baked!("../../../../tests/fixtures/baked/figure.v1.baked");

const SWEEPS: usize = 100;
const PUSHES: usize = 8;

/// A shape, and the box that meets it.
type Pair<'a, S> = (Instance<'a, S>, Aabb<S>);

#[inline(never)]
pub(super) fn run<S: Backend>(meter: &mut impl Meter) -> Result<(), Error> {
    let shape = Baked::new(FIGURE).and_then(|baked| baked.shape()).map_err(Error::Baked)?;
    let frame = shape.frames().next().map_or(0, |(number, _)| number);
    let pose = Pose::at(point([8, -4, 0])).with_angles(point([10, 35, -5])).with_scale(point([2, 2, 1]));
    let mover = Aabb { min: point([-4, -4, -6]), max: point([4, 4, 6]) };
    let pair = (shape.place::<S>(pose.with_frame(frame)).map_err(Error::Pose)?, mover);

    // A push is not timed, since it can outlast a Cortex-M's timer.
    let mut checksum = Checksum::new();
    checksum.add(pushes(&pair)?);
    checksum.add(sweeps(&pair, meter)?);
    meter.finish(Job { workload: "shape-sweep", map: "figure", plain: false }, checksum.finish());
    Ok(())
}

fn sweeps<S: Backend>(pair: &Pair<'_, S>, meter: &mut impl Meter) -> Result<u32, Error> {
    let mut checksum = Checksum::new();
    let mut scatter = Scatter(1);
    let mut was_hit = false;
    for _ in 0..SWEEPS {
        let mut answer = Ok(Sweep::Clear);
        meter.measure(sweep, pair, &[scatter.within(64), scatter.within(32)], &mut answer);
        match answer.map_err(Error::Query)? {
            Sweep::Clear => checksum.add(0),
            Sweep::Hit { fraction, end, normal, surface } => {
                checksum.add_all([S::unit_bits(fraction), surface]);
                checksum.add_all(end.map(S::bits));
                checksum.add_all(normal.map(S::unit_bits));
                was_hit = true;
            }
            Sweep::StartSolid { trapped, surface, .. } => checksum.add_all([trapped.into(), surface]),
        }
    }
    if was_hit { Ok(checksum.finish()) } else { Err(Error::Missed) }
}

#[inline(never)]
fn pushes<S: Backend>((instance, mover): &Pair<'_, S>) -> Result<u32, Error> {
    let mut checksum = Checksum::new();
    let mut scatter = Scatter(2);
    let mut was_pushed = false;
    for _ in 0..PUSHES {
        match instance.push_out(mover, scatter.within(24)).map_err(Error::Query)? {
            None => checksum.add(0),
            Some(push) => {
                checksum.add_all(push.normal.map(S::unit_bits));
                checksum.add(push.depth.bits());
                was_pushed = true;
            }
        }
    }
    if was_pushed { Ok(checksum.finish()) } else { Err(Error::Missed) }
}

#[inline(never)]
fn sweep<S: Backend>(
    (instance, mover): &Pair<'_, S>,
    &[start, end]: &[[S; 3]; 2],
    answer: &mut Result<Sweep<S, u32>, QueryError>,
) {
    *answer = instance.sweep(mover, start, end);
}

fn point<S: Backend>(units: [i16; 3]) -> [S; 3] {
    units.map(S::from_int)
}

/// Points from a linear congruential generator.
struct Scatter(u32);

impl Scatter {
    /// The next point, within `reach` of the figure's middle on each axis.
    fn within<S: Backend>(&mut self, reach: i32) -> [S; 3] {
        point([8, -4, 28].map(|middle| {
            self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            middle + (((self.0 as i32 >> 16) * reach) >> 15) as i16
        }))
    }
}
