//! Queries over a level, its moving geometry and its things together.

use super::raw::{self, Word};
use super::search::{Contact, Overlaps, Search};
use super::solids::Solids;
use super::things::Lists;
use super::{Body, Filter, Level, Part, Pose, Query, QueryError, Size, Slot, State, Things, Trace};
use crate::convex::Outlines;
use crate::geometry::{add, in_range, lerp, stretch, sub};
use crate::motion::{Sweep, Sweeper};
use crate::scalar::{Number, Scalar};

/// Answers queries about a [`Level`], with its doors where a [`State`] has them and its [`Things`] in place. It only
/// borrows those, so it is cheap to make one wherever it is needed.
///
/// No query panics, allocates or loops without bound. That holds even with another level's state, though the answers
/// are then wrong.
#[derive(Clone, Copy, Debug)]
pub struct World<'a, S: Scalar> {
    pub(super) level: &'a Level<'a, S>,
    pub(super) heights: &'a [[Word; 2]],
    pub(super) poses: &'a [raw::Pose],
    pub(super) things: Lists<'a, S>,
    pub(super) shapes: Option<&'a dyn Outlines<S>>,
    pub(super) filter: Filter,
    pub(super) overlaps: Overlaps,
    /// A line is a barrier if the ground beside it, at or below the second height, is lower than the first.
    pub(super) brink: Option<[S; 2]>,
    /// The only sector whose floor, ceiling and slab are solid.
    pub(super) focus: Option<u32>,
    pub(super) takes_shortcuts: bool,
    /// One for each of the level's slabs, or none.
    pub(super) slab_bounds: &'a [raw::SlabBounds],
}

impl<'a, S: Scalar> World<'a, S> {
    /// A world with every floor, ceiling and polyobject where the map starts it, and with no things.
    #[inline]
    pub fn new(level: &'a Level<'a, S>) -> Self {
        Self {
            level,
            heights: level.parts.heights,
            poses: level.parts.poses,
            things: Lists::NONE,
            shapes: None,
            filter: Filter::ALL,
            overlaps: Overlaps::Count,
            brink: None,
            focus: None,
            takes_shortcuts: true,
            slab_bounds: &[],
        }
    }

    /// Puts doors, lifts and polyobjects where `state` has them.
    #[must_use]
    #[inline(always)]
    pub fn with_state<B: AsRef<[u32]>>(self, state: &'a State<S, B>) -> Self {
        let (heights, poses) = state.geometry();
        Self { heights, poses, ..self }
    }

    /// Makes queries hit these things.
    #[must_use]
    #[inline(always)]
    pub fn with_things<B: AsRef<[Slot<S>]>>(self, things: &'a Things<S, B>) -> Self {
        Self { things: things.lists(), ..self }
    }

    /// Gives the meshes that [things name](super::Thing::with_shape), as an array or a slice of
    /// [`Instance`](crate::shape::Instance)s. Without them, those things are boxes.
    #[must_use]
    pub fn with_shapes(self, shapes: &'a dyn Outlines<S>) -> Self {
        Self { shapes: Some(shapes), ..self }
    }

    /// Chooses the things and the blocking flags that every query sees.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The level that this world is in.
    pub fn level(&self) -> &'a Level<'a, S> {
        self.level
    }

    /// The height of a sector's floor or ceiling at a point. The point matters only on a slope. It is `None` if there
    /// is no such sector or the point is out of range.
    pub fn height(&self, sector: u32, part: Part, point: [S; 2]) -> Option<S> {
        let surface = self.surface(sector, part as usize).filter(|_| point[0].in_range() && point[1].in_range())?;
        Some(surface.height_at(point))
    }

    /// Where the polyobject with this index is, or `None` if there is no such polyobject.
    pub fn pose(&self, polyobject: u32) -> Option<Pose<S>> {
        self.poses.get(polyobject as usize).map(Pose::of)
    }

    /// Each line of a polyobject, with its number and its ends in world space.
    pub fn outline(&self, polyobject: u32) -> impl Iterator<Item = (u32, [[S; 2]; 2])> {
        self.segments(polyobject as usize).map(|segment| (segment.line, segment.ends))
    }

    /// Moves a box along a straight line until it hits something. It fails if a position or the box's size is out of
    /// range.
    #[inline]
    pub fn trace(&self, query: &Query<S>) -> Result<Trace<S>, QueryError> {
        self.trace_inline(query)
    }

    /// [`World::trace`] as part of its caller, which then copies neither the query nor the trace. It is for the C ABI.
    #[doc(hidden)]
    #[inline(always)]
    pub fn trace_inline(&self, query: &Query<S>) -> Result<Trace<S>, QueryError> {
        query.check()?;
        if self.shapes.is_some() {
            return Ok(self.trace_among_shapes(query));
        }
        let mut search = Search::new(self, query);
        search.walk();
        Ok(answer(query, search.found.as_ref()))
    }

    #[inline(never)]
    fn trace_among_shapes(&self, query: &Query<S>) -> Trace<S> {
        answer(query, self.contact_among_shapes(query).as_ref())
    }

    /// As [`Solids::contact`], for a caller that needs no way out of what the box starts inside.
    #[inline(always)]
    fn obstacle(&self, size: Size<S>, start: [S; 3], end: [S; 3]) -> Result<Option<Contact<S>>, QueryError> {
        if self.shapes.is_none() {
            return self.contact(size, start, end);
        }
        let query = Query::new(size, start, end);
        query.check()?;
        Ok(self.contact_among_shapes(&query))
    }

    /// The body that a box with its feet at `origin` is deepest inside, or `None` if the box is free. A box that only
    /// touches a surface is free.
    pub fn test_position(&self, size: Size<S>, origin: [S; 3]) -> Result<Option<Body>, QueryError> {
        Ok(self.obstacle(size, origin, origin)?.map(|contact| contact.body))
    }

    /// A displacement that frees a box with its feet at `origin`. It is zero if the box is free already.
    ///
    /// The box is pushed the shortest way out of the solid that it is deepest in, up to eight times. If it is still not
    /// free, the answer is `None`. It ends exactly on a level floor or ceiling, and 1/32 unit from any other surface.
    pub fn push_out(&self, size: Size<S>, origin: [S; 3]) -> Result<Option<[S; 3]>, QueryError> {
        Ok(self.free_place(size, origin)?.map(|place| sub(place, origin)))
    }

    /// Sweeps of a box of one size through this world, to give to [`slide`](crate::motion::slide) and
    /// [`step`](crate::motion::step).
    pub fn sweeper(&self, size: Size<S>) -> impl Sweeper<S, Surface = Body, Error = QueryError> {
        BoxIn { world: self, size }
    }

    /// Lets queries pass over the 3D floors that are far above or below them. The bounds must hold in this state.
    #[doc(hidden)]
    #[must_use]
    pub fn with_slab_bounds(self, slab_bounds: &'a [raw::SlabBounds]) -> Self {
        Self { slab_bounds, ..self }
    }

    /// Makes a tic search the grid afresh for each of its sweeps, to test that its shortcuts change nothing.
    #[doc(hidden)]
    #[must_use]
    pub fn without_shortcuts(self) -> Self {
        Self { takes_shortcuts: false, ..self }
    }

    #[inline(always)]
    pub(super) fn sees_things(&self) -> bool {
        !self.things.slots.is_empty() && !self.filter.world_only
    }
}

impl<S: Scalar> Solids<S> for World<'_, S> {
    #[inline(never)]
    fn contact(&self, size: Size<S>, start: [S; 3], end: [S; 3]) -> Result<Option<Contact<S>>, QueryError> {
        let query = Query::new(size, start, end);
        query.check()?;
        let mut search = Search::new(self, &query);
        search.walk();
        Ok(search.found)
    }
}

#[inline(always)]
fn answer<S: Scalar>(query: &Query<S>, contact: Option<&Contact<S>>) -> Trace<S> {
    let Some(contact) = contact else { return Trace::clear(query.end) };
    let fraction = contact.fraction();
    let start_solid = contact.depth.is_some();
    let end = lerp(query.start, query.end, fraction);
    Trace { end, fraction, normal: contact.normal, hit: Some(contact.body), line: contact.line, start_solid }
}

impl<S: Scalar> Contact<S> {
    /// Where a box that is inside by this contact is out, if that is in range.
    #[inline(never)]
    pub(super) fn way_out(&self, origin @ [x, y, _]: [S; 3]) -> Option<[S; 3]> {
        let distance = self.depth?.plus(S::SKIN);
        let place = match self.level_height() {
            Some(z) => [x, y, z],
            None if distance.in_range() => add(origin, stretch(self.normal, distance)),
            None => return None,
        };
        in_range(place).then_some(place)
    }

    /// As a sweeper tells it, for a box that got to `end`.
    pub(super) fn as_sweep<T>(&self, fraction: S::Unit, end: [S; 3], surface: T) -> Sweep<S, T> {
        match self.depth {
            Some(_) => Sweep::StartSolid { trapped: true, normal: [S::Unit::ZERO; 3], surface },
            None => Sweep::Hit { fraction, end, normal: self.normal, surface },
        }
    }
}

struct BoxIn<'w, 'a, S: Scalar> {
    world: &'w World<'a, S>,
    size: Size<S>,
}

impl<S: Scalar> Sweeper<S> for BoxIn<'_, '_, S> {
    type Surface = Body;
    type Error = QueryError;

    fn sweep(&self, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, Body>, QueryError> {
        Ok(self.world.obstacle(self.size, start, end)?.map_or(Sweep::Clear, |contact| {
            let fraction = contact.fraction();
            contact.as_sweep(fraction, lerp(start, end, fraction), contact.body)
        }))
    }
}
