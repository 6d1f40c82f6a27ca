//! The engines' entity trace over a world's own entities.

use super::World;
use crate::geometry::whole;
use crate::hull::bounds::Bounds;
use crate::hull::engine::{BodyState, Merge, Walker};
use crate::hull::entity::Shape;
use crate::hull::{Contents, Query, QueryError, Trace};
use crate::scalar::Scalar;

impl<S: Scalar, const DEPTH: usize> World<'_, S, DEPTH> {
    /// For a valid query, given the answer for a move that hits nothing. Each entity counts as linked where it stands.
    #[inline(never)]
    pub(super) fn trace_as_entity(&self, query: &Query<S>, best: &mut Trace<S>) -> Result<(), QueryError> {
        let walker = Walker::new(self.level, self.profile)?;
        let mover = self.mover.map_or_else(|| self.level.hull_box(query.hull), |mover| *mover);
        let mut merge = Merge::through_world(walker, query, &mover, best)?;
        if self.has_entities() && !merge.is_final() {
            // A start inside one entity can raise the fraction, so those beyond the best hit count too.
            let (start, end) = merge.ends();
            let (from, to) = (whole(start), whole(end));
            let excess = self.mover_excess(query.hull);
            let reach = merge.reach(&mover);
            for ((id, slot), entity) in self.touching(query.hull, Bounds::of_points(from, to).grown(excess)) {
                if entity.contents != Contents::SOLID || !slot.bounds(query.hull).grown(excess).meets_line(from, to) {
                    continue;
                }
                let shape = match entity.shape {
                    Shape::Brush(model) => BodyState::brush(model),
                    Shape::Box(aabb) => BodyState::from_box(aabb),
                };
                let body = BodyState { origin: entity.origin, angles: entity.angles, ..shape };
                if walker.link_bounds(&body).is_ok_and(|bounds| bounds.touches(&reach)) {
                    merge.clip(id.0, &body, query.hull, &mover)?;
                }
                if merge.is_final() {
                    break;
                }
            }
        }
        merge.finish();
        Ok(())
    }
}
