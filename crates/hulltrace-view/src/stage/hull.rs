//! A GoldSrc or Quake map. Its bodies are the world, each brush entity in the order of traces, and each trigger.

use super::{Description, Spawn, Stage};
use crate::geometry::{Geometry, paint_of};
use crate::protocol::{Bounds, Pose, normal_text};
use crate::walk::{self, Start, Walk};
use crate::{Error, comparison, narrow, seams, widen};
use bevy_ecs::world::World;
use hulltrace::hull::{Contents, Entity, Hull, Query};
use hulltrace::objects::Object;
use hulltrace::{Aabb, Scalar};
use hulltrace_ecs::BrushModel;
use hulltrace_inspect::descent::{self, Action, Step};
use hulltrace_inspect::difference::only_in;
use hulltrace_inspect::mesh::Mesh;
use hulltrace_maps::rules::LoadedHull;
use serde_json::{Value, json};
use std::any::Any;

pub(crate) struct HullStage<S: Scalar>(pub(crate) LoadedHull<S>);

pub(crate) fn bounds_of<S: Scalar>(aabb: Aabb<S>) -> Bounds {
    [aabb.min, aabb.max].map(widen)
}

impl<S: Scalar> HullStage<S> {
    /// Each brush entity with its model.
    fn brushes(&self) -> impl Iterator<Item = (u32, &Entity<S>)> {
        self.0.map.entities().iter().filter_map(|(_, entity)| Some((entity.model()?, entity)))
    }

    /// Each trigger with its model.
    fn triggers(&self) -> impl Iterator<Item = (u32, Object<'_, S>)> {
        let objects = self.0.map.objects().iter();
        let triggers = objects.filter(|object| object.is_in_mode() && object.class().starts_with("trigger_"));
        triggers.filter_map(|object| Some((object.model()?, object)))
    }

    /// Where the world and each brush entity stand. Triggers never move.
    pub(crate) fn poses(&self) -> Vec<Pose> {
        let brushes = self
            .brushes()
            .map(|(_, entity)| self.pose(widen(entity.origin()), widen(entity.angles()), entity.contents()));
        [Pose::WORLD].into_iter().chain(brushes).collect()
    }

    fn pose(&self, origin: [f64; 3], angles: [f64; 3], contents: Contents) -> Pose {
        let angles = if self.0.profile.turns_models() { angles } else { [0.0; 3] };
        Pose { origin, angles, shown: contents != Contents::EMPTY }
    }

    fn facts_of(&self, model: u32) -> Vec<(&'static str, String)> {
        let mut facts = vec![("Model", model.to_string())];
        if let Some(object) = self.0.map.objects().iter().find(|object| object.model() == Some(model)) {
            let texts =
                [("Class", object.class()), ("Name", object.name()), ("Target", object.get("target").unwrap_or(""))];
            facts
                .extend(texts.into_iter().filter(|(_, text)| !text.is_empty()).map(|(name, text)| (name, text.into())));
        }
        facts
    }
}

impl<S: Scalar> Stage for HullStage<S> {
    fn describe(&self) -> Description {
        let level = self.0.map.level();
        let hulls = Hull::ALL.into_iter().filter(|&hull| level.has_hull(hull));
        let models = [0].into_iter().chain(self.brushes().map(|own| own.0)).chain(self.triggers().map(|own| own.0));
        let spawns = self.0.map.spawn_points().iter();
        let mut poses = self.poses();
        poses.extend(self.triggers().map(|(_, object)| Pose::at(widen(object.origin()))));
        Description {
            bounds: level.model_bounds(0).map(bounds_of).unwrap_or_default(),
            hulls: hulls.map(|hull| (hull.index(), bounds_of(level.hull_box(hull)))).collect(),
            player: bounds_of(level.hull_box(Hull::Standing)),
            spawns: spawns.map(|point| Spawn { origin: widen(point.origin), yaw: point.yaw.into() }).collect(),
            bodies: models.map(|model| self.facts_of(model)).collect(),
            poses,
            warnings: self.0.warnings.iter().map(ToString::to_string).collect(),
        }
    }

    fn geometry(&self, hull: Hull) -> Result<Geometry, Error> {
        let brushes = self.brushes().map(|(model, entity)| (model, Some(entity.contents())));
        let triggers = self.triggers().map(|(model, _)| (model, None));
        let mut geometry = Geometry::default();
        for (body, (model, contents)) in
            [(0, Some(Contents::SOLID))].into_iter().chain(brushes).chain(triggers).enumerate()
        {
            for face in Mesh::of_model(&self.0.map, model, hull, self.0.profile)?.faces() {
                geometry.add(face, contents.map_or("trigger", |contents| paint_of(face, contents)), body);
            }
        }
        Ok(geometry)
    }

    fn poses_in(&self, world: &World) -> Vec<Pose> {
        let mut placed = Vec::new();
        if let Some(mut query) = world.try_query::<(bevy_ecs::entity::Entity, &BrushModel)>() {
            placed.extend(query.iter(world).map(|(entity, brush)| (brush.model(), entity.index_u32(), *brush)));
        }
        placed.sort_unstable_by_key(|&(model, entity, _)| (model, entity));
        // Entities that share a model are spawned in their order.
        let mut take = |model: u32| {
            let first = placed.partition_point(|other| other.0 < model);
            placed.get(first).is_some_and(|other| other.0 == model).then(|| placed.remove(first).2)
        };
        let brushes = self.brushes().map(|(model, _)| match take(model) {
            Some(brush) => self.pose(brush.origin(), brush.angles(), brush.contents()),
            None => Pose { shown: false, ..Pose::WORLD },
        });
        [Pose::WORLD].into_iter().chain(brushes).collect()
    }

    fn into_walk(self: Box<Self>, start: &Start) -> Result<Box<dyn Walk>, Error> {
        Ok(Box::new(walk::hull::HullWalk::new(*self, start)?))
    }

    fn trace(&self, hull: Hull, [start, end]: [[f64; 3]; 2]) -> Result<Value, Error> {
        let query = Query::new(hull, narrow::<S>(start)?, narrow(end)?);
        let trace = self.0.world().trace(&query).map_err(Error::refused)?;
        let mut facts = vec![("Fraction", trace.fraction().to_string())];
        facts.extend(trace.start_solid().then(|| ("Start", "inside solid".into())));
        facts.extend(trace.model().map_or_else(|| vec![("Hit", "nothing".into())], |model| self.facts_of(model)));
        facts.extend(trace.normal().map(|normal| ("Normal", normal_text(widen(normal)))));
        facts.extend(trace.clip_node().map(|node| ("Clip node", node.to_string())));
        let steps = descent::steps(&self.0.map, &query, self.0.profile)?;
        Ok(json!({"end": widen(trace.end()), "facts": facts, "steps": Vec::from_iter(steps.iter().map(tell))}))
    }

    fn seams(&self) -> Result<Vec<seams::Seam>, Error> {
        seams::scan(&self.0)
    }

    fn differences(&self, other: &dyn Stage, hull: Hull) -> Result<Value, Error> {
        let other = (other as &dyn Any).downcast_ref::<Self>();
        let other = other.ok_or_else(|| Error::refused("only hull levels can be compared"))?;
        let only_here = only_in(&self.0.map, &other.0.map, hull, self.0.profile)?;
        let only_there = only_in(&other.0.map, &self.0.map, hull, self.0.profile)?;
        Ok(comparison::differences(&only_here, &only_there))
    }
}

/// A step of a trace, with a sentence about it.
fn tell(step: &Step) -> Value {
    let what = match step.action {
        Action::Front => "the piece lies in front of the plane.",
        Action::Back => "the piece lies behind the plane.",
        Action::Split => "the piece crosses the plane. It is split, and its near part goes first.",
        Action::Cross => "the near part got through, and the far side is not solid, so the far part goes on.",
        Action::Hit => "the far side is solid. The move ends at this plane.",
        Action::Trapped => "the far side is solid too, and the move has never been free.",
        Action::Leaf(Contents::SOLID) => "solid.",
        Action::Leaf(Contents::EMPTY) => "empty.",
        _ => "not solid.",
    };
    let place = match &step.node {
        Some(node) => format!("Node {}, plane {} at {:.2}", node.number, normal_text(node.normal), node.dist),
        None => "Leaf".into(),
    };
    json!({
        "model": step.model,
        "depth": step.depth,
        "text": format!("{place}: {what}"),
        "piece": step.piece,
        "polygon": step.node.as_ref().map_or(&[][..], |node| &node.polygon),
    })
}
