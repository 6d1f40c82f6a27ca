//! A Doom level. Its bodies are the world, and each floor, ceiling, polyobject and thing that can move.

use super::{Description, Spawn, Stage};
use crate::geometry::{Geometry, name_of};
use crate::protocol::{Bounds, Pose, normal_text, packed};
use crate::walk::{self, Start, Walk};
use crate::{Error, narrow, widen};
use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::hull::Hull;
use hulltrace::sector::{Class, Filter, Query, Size, World};
use hulltrace_inspect::mesh::{Anchor, Face, Mesh};
use hulltrace_maps::nav::Builder;
use hulltrace_maps::rules::LoadedSector;
use serde_json::{Value, json};
use std::collections::HashMap;

pub(crate) struct SectorStage<S: Scalar> {
    pub(crate) level: LoadedSector<S>,
    mesh: Mesh,
    /// The bodies after the world.
    anchors: Vec<Anchor>,
    body_of: HashMap<Anchor, usize>,
}

/// A box about its feet.
pub(crate) fn bounds_of<S: Scalar>(size: Size<S>) -> Bounds {
    let [radius, height]: [f64; 2] = [size.radius.into(), size.height.into()];
    [[-radius, -radius, 0.0], [radius, radius, height]]
}

impl<S: Scalar> SectorStage<S> {
    pub(super) fn new(level: LoadedSector<S>) -> Result<Self, hulltrace_inspect::Error> {
        let mesh = Mesh::rigged(&level.map)?;
        let anchors = mesh.faces().iter().flat_map(|face| (0..face.corners().len()).filter_map(|at| face.anchor(at)));
        let mut anchors = Vec::from_iter(anchors);
        // A walk in the other backend must number the bodies alike, whatever the order of its faces.
        anchors.sort_unstable_by_key(|anchor| match *anchor {
            Anchor::Plane(sector, part) => (part as u8, sector as usize),
            Anchor::Polyobject(index) => (2, index as usize),
            Anchor::Thing(id) => (3, id.index()),
        });
        anchors.dedup();
        let body_of = anchors.iter().copied().zip(1..).collect();
        Ok(Self { level, mesh, anchors, body_of })
    }

    /// Where the bodies are in this copy of the level.
    pub(crate) fn poses(&self) -> Vec<Pose> {
        self.poses_of(&self.level.map.world(), true)
    }

    fn poses_of(&self, world: &World<'_, S>, has_things: bool) -> Vec<Pose> {
        let pose = |anchor: &Anchor| match *anchor {
            Anchor::Plane(sector, part) => {
                // Any one point of a slope tells how far it has moved.
                let [x, y] = world.level().parts().sectors[sector as usize].bounds[0].map(|word| word.signed().into());
                let [x, y, _] = narrow([x, y, 0.0]).ok()?;
                Some(Pose::at([0.0, 0.0, world.height(sector, part, [x, y])?.into()]))
            }
            Anchor::Polyobject(index) => {
                let pose = world.pose(index)?;
                let origin = widen([pose.origin[0], pose.origin[1], S::default()]);
                Some(Pose { angles: [0.0, pose.angle.into(), 0.0], ..Pose::at(origin) })
            }
            Anchor::Thing(id) => {
                Some(Pose { shown: has_things, ..Pose::at(widen(self.level.map.things().get(id)?.origin())) })
            }
        };
        [Pose::WORLD].into_iter().chain(self.anchors.iter().map(|anchor| pose(anchor).unwrap_or(Pose::WORLD))).collect()
    }
}

impl<S: Scalar> Stage for SectorStage<S> {
    fn describe(&self) -> Description {
        let corners = self.mesh.faces().iter().flat_map(Face::corners).map(DVec3::from);
        let bounds = corners.map(|corner| [corner; 2]).reduce(|[low, high], [at, _]| [low.min(at), high.max(at)]);
        let spawns = self.level.map.spawn_points().iter();
        Description {
            bounds: bounds.unwrap_or_default().map(Into::into),
            hulls: vec![(0, Bounds::default())],
            player: bounds_of(Size::<S>::player()),
            spawns: spawns.map(|point| Spawn { origin: widen(point.origin), yaw: point.yaw.into() }).collect(),
            bodies: Vec::new(),
            poses: self.poses(),
            warnings: self.level.warnings.iter().map(ToString::to_string).collect(),
        }
    }

    fn geometry(&self, _: Hull) -> Result<Geometry, Error> {
        let poses = self.poses();
        let mut geometry = Geometry::default();
        for face in self.mesh.faces() {
            let body_at = |corner| face.anchor(corner).map_or(0, |anchor| self.body_of[&anchor]);
            let corners = face.corners().enumerate().map(|(corner, at)| match body_at(corner) {
                0 => (at, 0),
                body => (poses[body].point_to_local(at.into()).into(), body),
            });
            let normal = poses[body_at(0)].direction_to_local(face.normal().into());
            geometry.add_corners(face, face.material().name(), corners, normal.into());
        }
        Ok(geometry)
    }

    fn poses_in(&self, world: &bevy_ecs::world::World) -> Vec<Pose> {
        let state = world.get_resource::<hulltrace_ecs::Level>().and_then(|level| level.sector_state::<S>());
        // A match has none of the map's things.
        state.map_or(Vec::new(), |state| self.poses_of(&World::new(self.level.map.level()).with_state(state), false))
    }

    fn into_walk(self: Box<Self>, start: &Start) -> Result<Box<dyn Walk>, Error> {
        Ok(Box::new(walk::sector::SectorWalk::new(*self, start)?))
    }

    fn trace(&self, _: Hull, [start, end]: [[f64; 3]; 2]) -> Result<Value, Error> {
        let world = self.level.map.world().with_filter(Filter::ALL.for_class(Class::Player));
        let trace = world.trace(&Query::new(Size::POINT, narrow(start)?, narrow(end)?)).map_err(Error::refused)?;
        let hit = trace.hit().map(name_of).map_or("nothing".into(), |(name, number)| format!("{name} {number}"));
        let mut facts = vec![("Fraction", trace.fraction().to_string()), ("Hit", hit)];
        facts.extend(trace.start_solid().then(|| ("Start", "inside solid".into())));
        facts.extend(trace.normal().map(|normal| ("Normal", normal_text(widen(normal)))));
        Ok(json!({"end": widen(trace.end()), "facts": facts, "steps": []}))
    }

    fn graph(&self) -> Result<Value, Error> {
        let builder = Builder::default().with_movement(self.level.movement);
        let owned = builder.build(self.level.map.level()).map_err(Error::refused)?;
        let graph = owned.view();
        let point = |node| widen(graph.point(node).unwrap_or_default()).map(|value| value as f32);
        // The ends of the plain walks, of the jumps, and of what needs a door, a lift or a teleporter.
        let mut kinds = [const { Vec::new() }; 3];
        for node in 0..graph.node_count() as u32 {
            for edge in graph.edges(node) {
                let kind = if edge.need().is_some() { 2 } else { usize::from(edge.jumps()) };
                let is_drawn_already =
                    kind == 0 && edge.to() < node && graph.edges(edge.to()).any(|back| back.to() == node);
                if !is_drawn_already {
                    kinds[kind].extend([point(node), point(edge.to())].as_flattened());
                }
            }
        }
        Ok(json!(kinds.map(|ends: Vec<f32>| packed(&ends))))
    }
}
