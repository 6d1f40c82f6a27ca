//! Whole moves and point contents among linked bodies, and which of those a move leaves out.

use super::{BodyState, Link, Links, Merge, WORLD, Walker};
use crate::geometry::{Aabb, in_range, sub};
use crate::hull::piece::{are_in_range, ends};
use crate::hull::profile::EntityRules;
use crate::hull::{Contents, Hull, Query, QueryError, Trace};
use crate::scalar::Scalar;

/// Half the size of the box with which a missile meets monsters, in units.
const MISSILE_RADIUS: i16 = 15;

/// A move of any box along a straight line, as a game asks its engine for one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move<S> {
    /// Where the mover's origin starts, in world space.
    pub start: [S; 3],
    /// Where it would end if nothing were in the way.
    pub end: [S; 3],
    /// The mover's box, about its origin. Its size chooses the hull in which it meets brush models.
    pub mover: Aabb<S>,
    /// Which bodies the move meets, and how.
    pub kind: MoveKind,
    /// The entity that the move passes through, usually the mover or the shooter.
    pub pass: Option<Pass>,
    /// In GoldSrc, leaves out see-through bodies that are not world brushes. A missile is then a normal move.
    pub ignore_glass: bool,
    /// In GoldSrc, meets the brushes that are monster clip.
    pub monster_clip: bool,
    /// In GoldSrc, a missile looks for bodies only along its own line, as in `UTIL_TraceLine`.
    pub line: bool,
    /// In GoldSrc, meets only world brushes, whatever the kind, the pass entity and the other options say.
    pub world_brushes_only: bool,
}

/// The engines' move types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveKind {
    /// Meets brush bodies and boxes.
    #[default]
    Normal,
    /// Meets no box, except in GoldSrc a pushable one.
    NoMonsters,
    /// Meets monsters with a box of ±15 in place of the mover's.
    Missile,
}

/// The entity that a move passes through, together with its owner and all that it owns. It need not be linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pass {
    /// The entity's number.
    pub body: u32,
    /// The number of the entity's owner.
    pub owner: Option<u32>,
    /// Whether the entity has no width in x. If it has some, it passes through bodies that have none.
    pub point_sized: bool,
}

impl Pass {
    /// The entity with this number, with some width and no owner.
    pub const fn new(body: u32) -> Self {
        Self { body, owner: None, point_sized: false }
    }
}

impl<S: Scalar> Move<S> {
    /// A normal move of a box, with no pass entity and no option set.
    pub const fn new(start: [S; 3], end: [S; 3], mover: Aabb<S>) -> Self {
        Self {
            start,
            end,
            mover,
            kind: MoveKind::Normal,
            pass: None,
            ignore_glass: false,
            monster_clip: false,
            line: false,
            world_brushes_only: false,
        }
    }

    /// A normal move of a point, with no pass entity, made as GoldSrc makes a line trace.
    pub const fn line(start: [S; 3], end: [S; 3]) -> Self {
        Self { line: true, ..Self::new(start, end, Aabb { min: [S::ZERO; 3], max: [S::ZERO; 3] }) }
    }

    #[inline(always)]
    fn is_missile(&self, rules: &EntityRules) -> bool {
        self.kind == MoveKind::Missile && !(rules.has_brush_filters && (self.ignore_glass || self.world_brushes_only))
    }

    /// Whether the move leaves out the body with this number, whatever its state.
    #[inline(always)]
    fn passes(&self, number: u32, rules: &EntityRules) -> bool {
        self.pass.is_some_and(|pass| number == pass.body || Some(number) == pass.owner)
            && !(rules.has_brush_filters && self.world_brushes_only)
    }

    /// Whether the move meets a body that it does not pass by its number.
    #[inline(always)]
    fn meets(&self, body: &BodyState<S>, rules: &EntityRules) -> bool {
        let is_brush = body.model.is_some();
        if rules.has_brush_filters {
            if self.world_brushes_only {
                return body.solid && is_brush && body.world_brush;
            }
            let is_unwanted_clip = is_brush && body.monster_clip && !self.monster_clip;
            let is_ignored_glass = self.ignore_glass && body.see_through && !body.world_brush;
            if is_unwanted_clip || is_ignored_glass {
                return false;
            }
        }
        let counts_as_monster = !(is_brush || (rules.has_brush_filters && body.pushable));
        let owner = body.owner.or(rules.world_owns_the_rest.then_some(WORLD));
        let is_passed =
            self.pass.is_some_and(|pass| owner == Some(pass.body) || (body.point_sized && !pass.point_sized));
        body.solid && !is_passed && !(self.kind == MoveKind::NoMonsters && counts_as_monster)
    }
}

impl<S: Scalar, const DEPTH: usize> Walker<'_, S, DEPTH> {
    /// Makes a whole move through the world and the linked bodies, under [`Profile::NetQuake`] or
    /// [`Profile::GoldSrcEntity`]. [`Trace::body_number`] says what it met.
    ///
    /// `state` is called with the number of each linked body in reach, in the engine's order, until the answer is
    /// final. It gives that body as it is now, or `None` to leave it out. The engine's own rules on owners, move types
    /// and flags are applied to what it gives. The pass entity and its owner are left out without a call.
    ///
    /// [`Profile::NetQuake`]: crate::hull::Profile::NetQuake
    /// [`Profile::GoldSrcEntity`]: crate::hull::Profile::GoldSrcEntity
    #[inline(always)]
    pub fn trace<B: AsRef<[Link<S>]>>(
        &self,
        links: &Links<S, B>,
        wanted: &Move<S>,
        state: impl FnMut(u32) -> Option<BodyState<S>>,
    ) -> Result<Trace<S>, QueryError> {
        Trace::filled(
            wanted.end,
            #[inline(always)]
            |best| self.trace_into(links, wanted, state, best),
        )
    }

    /// [`Self::trace`], given the answer for a move that hits nothing.
    #[inline(never)]
    fn trace_into<B: AsRef<[Link<S>]>>(
        &self,
        links: &Links<S, B>,
        wanted: &Move<S>,
        mut state: impl FnMut(u32) -> Option<BodyState<S>>,
        best: &mut Trace<S>,
    ) -> Result<(), QueryError> {
        let rules = self.entity_rules()?;
        if !are_in_range::<S>(ends(wanted.start, wanted.end)) {
            return Err(QueryError::OutOfRange);
        }
        if !wanted.mover.is_valid() {
            return Err(QueryError::BadMover);
        }
        let hull = rules.hulls.for_mover(&wanted.mover);
        let mut merge = Merge::through_world(*self, &Query::new(hull, wanted.start, wanted.end), &wanted.mover, best)?;

        if !merge.is_final() {
            let radius = S::from_int(MISSILE_RADIUS);
            let missile = Aabb { min: [-radius; 3], max: [radius; 3] };
            let is_missile = wanted.is_missile(rules);
            let reaches_as_missile = is_missile && !(rules.has_brush_filters && wanted.line);
            for number in links.touching(merge.reach(if reaches_as_missile { &missile } else { &wanted.mover })) {
                if wanted.passes(number, rules) {
                    continue;
                }
                let Some(body) = state(number).filter(|body| wanted.meets(body, rules)) else {
                    continue;
                };
                let mover = if is_missile && body.monster { &missile } else { &wanted.mover };
                merge.clip(number, &body, rules.hulls.for_mover(mover), mover)?;
                if merge.is_final() {
                    break;
                }
            }
        }
        merge.finish();
        Ok(())
    }

    /// What fills a point in world space, under [`Profile::NetQuake`] or [`Profile::GoldSrcEntity`]. A current is
    /// reported as water.
    ///
    /// NetQuake asks only the world. GoldSrc also calls `state` for the linked bodies at the point, and answers with
    /// the `contents` of the first brush that holds the point and is not solid. That code is given as it stands, even
    /// if it is 0.
    ///
    /// [`Profile::NetQuake`]: crate::hull::Profile::NetQuake
    /// [`Profile::GoldSrcEntity`]: crate::hull::Profile::GoldSrcEntity
    pub fn point_contents<B: AsRef<[Link<S>]>>(
        &self,
        links: &Links<S, B>,
        point: [S; 3],
        mut state: impl FnMut(u32) -> Option<BodyState<S>>,
    ) -> Result<Contents, QueryError> {
        let rules = self.entity_rules()?;
        let in_world = self.contents(0, Hull::Point, point)?.without_current();
        if in_world == Contents::SOLID || !rules.has_volumes {
            return Ok(in_world);
        }
        for number in links.touching(Aabb { min: point, max: point }) {
            let Some(BodyState { model: Some(model), solid: false, origin, contents, .. }) = state(number) else {
                continue;
            };
            let local = in_range(origin).then(|| sub(point, origin)).filter(|&local| in_range(local));
            if self.contents(model, Hull::Point, local.ok_or(QueryError::OutOfModelRange)?)? != Contents::EMPTY {
                return Ok(if contents == Contents::EMPTY.code() { in_world } else { Contents(contents) });
            }
        }
        Ok(in_world)
    }
}
