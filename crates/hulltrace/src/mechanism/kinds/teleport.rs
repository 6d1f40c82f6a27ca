//! `trigger_teleport`.

use super::Behaviour;
use crate::geometry::{each, in_range};
use crate::hull::{Hull, Query};
use crate::mechanism::bodies::Bodies;
use crate::mechanism::numbers::{grown, overlap, placed, sum};
use crate::mechanism::queue::Signal;
use crate::mechanism::records::{PoseRecord, Quantity, Record, fields, vector};
use crate::mechanism::run::Run;
use crate::mechanism::sensing::playable;
use crate::mechanism::status::Mechanism;
use crate::mechanism::{EventKind, Switch};
use crate::scalar::Scalar;

/// A named teleporter in Quake works for this long after each use.
const ARMED_MSEC: u32 = 200;

/// Under the robust profile, a destination in solid gives way to a free place this far off along each axis.
const SEARCH_DISTANCES: [i16; 8] = [1, 2, 4, 8, 16, 24, 36, 48];

/// The most riders that one teleport reports as telefragged.
const MAX_TELEFRAGS: usize = 16;

fields! {
    /// A teleporter.
    struct Teleport {
        /// Where it sends a player, and the view there.
        destination: PoseRecord,
        velocity: [Quantity; 3],
    }
}

impl Teleport {
    /// The destination is for the player's feet, and not for its origin.
    pub const PLACES_FEET: u32 = Record::OWN;
    /// It works only for a moment after each use.
    pub const NEEDS_USE: u32 = Record::OWN << 1;
}

/// The free place nearest to `wanted` that no wall hides from it, trying upwards first.
fn find_room<S: Scalar>(bodies: &dyn Bodies<S>, hull: Hull, wanted: [S; 3]) -> Option<[S; 3]> {
    let is_in_sight = |place| {
        let ray = bodies.trace(&Query::new(Hull::Point, wanted, place), None);
        ray.is_some_and(|ray| ray.hit().is_none() || ray.start_solid())
    };
    let around = |distance: i16| {
        // Each direction is three digits in base 3: none, more or less of z, y and x.
        (1..27).map(move |direction: i16| {
            let digits = [direction / 9, direction / 3 % 3, direction % 3];
            sum(wanted, each(|axis| S::from_int(if digits[axis] == 2 { -distance } else { digits[axis] * distance })))
        })
    };
    let mut places = core::iter::once(wanted).chain(SEARCH_DISTANCES.into_iter().flat_map(around));
    places.find(|&place| bodies.is_free(hull, place) && is_in_sight(place))
}

fn report_telefrags<S: Scalar>(
    run: &mut Run<'_, S>,
    this: &Mechanism<'_, S>,
    rider: usize,
    hull: Hull,
    origin: [S; 3],
) {
    let space = placed(&run.bodies.hull_box(hull), origin);
    let mut victims = heapless::Vec::<usize, MAX_TELEFRAGS>::new();
    let mut are_all_listed = true;
    run.riders.near(&grown(&space, 36), &mut |index, other| {
        if index != rider && overlap(&space, &placed(&run.bodies.hull_box(other.player.hull()), other.player.origin()))
        {
            are_all_listed &= victims.push(index).is_ok();
        }
    });
    for &victim in &victims {
        run.report(EventKind::Telefragged, Some(this.id), Some(victim));
    }
    if !are_all_listed {
        run.report(EventKind::Overloaded, Some(this.id), Some(rider));
    }
}

impl<S: Scalar> Behaviour<S> for Teleport {
    fn used<'a>(&self, _: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, _: &Signal) {
        if this.has(Self::NEEDS_USE) {
            this.status.timer_msec = ARMED_MSEC;
        }
    }

    fn entered<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, rider: usize) {
        let is_armed = !this.has(Self::NEEDS_USE) || this.status.timer_msec > 0;
        let Some(hull) = run.player(rider).filter(|_| is_armed).map(|player| player.hull()) else { return };
        let mut destination = self.destination.get::<S>();
        if this.has(Self::PLACES_FEET) {
            destination.origin[2] = destination.origin[2].minus(run.bodies.hull_box(hull).min[2]);
        }
        let origin =
            if run.is_robust() { find_room(run.bodies, hull, destination.origin) } else { Some(destination.origin) };
        let Some(origin) = origin.filter(|&origin| in_range(origin)) else {
            return run.report(EventKind::Blocked { damage: 0 }, Some(this.id), Some(rider));
        };

        if let Some(own) = run.riders.get(rider) {
            own.player = own.player.teleported(origin, playable(vector(&self.velocity)));
            own.yaw = destination.angles[1];
        }
        run.riders.moved(rider);
        run.report(EventKind::Teleported { angles: destination.angles }, Some(this.id), Some(rider));
        if run.is_quake() {
            report_telefrags(run, this, rider, hull, origin);
        }
    }
}
