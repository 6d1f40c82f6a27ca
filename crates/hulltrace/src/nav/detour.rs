//! Steps round the things that stand on a route.

use super::Navigator;
use super::steer::across;
use crate::geometry::{add, stretch};
use crate::scalar::Scalar;
use crate::sector::{Body, Class, Filter, Mover, Query, Thing, World};

/// How far ahead a mover looks, in units: more than it needs to stop.
const FORESIGHT: i16 = 80;

/// The room that it leaves beside a thing.
const BERTH: i16 = 3;

/// What to do about the things on the way to a point.
pub(super) enum Obstacle<S> {
    /// Nothing: there is none, or no way round it.
    None,
    /// Go by this point.
    Around([S; 3]),
    /// A thing stands on the point itself.
    Occupied,
}

impl<S: Scalar> Navigator<'_, S> {
    pub(super) fn obstacle(&self, world: &World<'_, S>, mover: &Mover<S>, target: [S; 3]) -> Obstacle<S> {
        let filter = Filter::ALL.for_class(Class::Player);
        let world = world.with_filter(mover.thing().map_or(filter, |own| filter.ignoring(own)));
        let Some(thing) = self.thing_ahead(&world, mover, target) else { return Obstacle::None };
        let [x, y, _] = thing.origin();
        let origin = mover.origin();
        let reach = thing.size().radius.plus(mover.size().radius);
        if across(thing.origin(), target).iter().all(|part| part.magnitude() <= reach) {
            return Obstacle::Occupied;
        }
        let reach = reach.plus(S::from_int(BERTH));
        let mut best = None::<(S, [S; 3])>;
        for corner in [[reach, reach], [reach, -reach], [-reach, reach], [-reach, -reach]] {
            let corner = [x.plus(corner[0]), y.plus(corner[1]), origin[2]];
            let there = S::length(across(origin, corner));
            let length = there.plus(S::length(across(corner, target)));
            if there > S::from_int(BERTH)
                && best.is_none_or(|(least, _)| length < least)
                && self.is_walk(world, origin, corner)
            {
                best = Some((length, corner));
            }
        }
        best.map_or(Obstacle::None, |(_, corner)| Obstacle::Around(corner))
    }

    /// The thing that the mover is about to run into, unless it can step onto it.
    fn thing_ahead(&self, world: &World<'_, S>, mover: &Mover<S>, target: [S; 3]) -> Option<Thing<S>> {
        let origin = mover.origin();
        let (direction, distance) = S::direction(across(mover.origin(), target));
        origin.iter().all(|part| part.in_range()).then_some(())?;
        let ahead = add(origin, stretch(direction, distance.at_most(S::from_int(FORESIGHT))));
        let trace = world.trace(&Query::new(mover.size(), origin, ahead)).ok().filter(|trace| !trace.start_solid())?;
        let Body::Thing(id) = trace.hit()? else { return None };
        let is_tall = |thing: &Thing<S>| {
            thing.origin()[2].plus(thing.size().height) > origin[2].plus(self.graph.gait.step_height())
        };
        world.thing(id).filter(is_tall)
    }
}
