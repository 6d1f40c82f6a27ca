//! A tile level, seen from the side in pixels: x is east and z is up. Its only body is the world.

use super::{Description, Spawn, Stage};
use crate::Error;
use crate::geometry::Geometry;
use crate::protocol::{Bounds, Pose};
use crate::walk::{self, Start, Walk};
use hulltrace::hull::Hull;
use hulltrace::tile::{PIXEL, Player, Rect};
use hulltrace_inspect::mesh::Mesh;
use hulltrace_maps::rules::LoadedTiles;
use std::path::PathBuf;

pub(crate) struct TileStage(pub(crate) LoadedTiles);

/// A point in the map's units, in the page's space.
fn in_space([x, y]: [i32; 2]) -> [f64; 3] {
    [x, 0, -y].map(|units| f64::from(units) / f64::from(PIXEL))
}

/// The underside of the unit at a box's feet.
pub(crate) fn origin_of([x, y]: [i32; 2]) -> [f64; 3] {
    in_space([x, y + 1])
}

pub(crate) fn bounds_of(rect: Rect) -> Bounds {
    [[rect.left, rect.bottom + 1], [rect.right + 1, rect.top]].map(in_space)
}

impl Stage for TileStage {
    fn describe(&self) -> Description {
        let level = self.0.map.level();
        let spawns = self.0.map.spawn_points().iter();
        Description {
            bounds: bounds_of(level.bounds()),
            hulls: vec![(0, Bounds::default())],
            player: bounds_of(Player::standing(level, [0, -1]).actor().bounds()),
            spawns: spawns.map(|&feet| Spawn { origin: origin_of(feet), yaw: 0.0 }).collect(),
            bodies: Vec::new(),
            poses: vec![Pose::WORLD],
            warnings: self.0.warnings.iter().map(ToString::to_string).collect(),
        }
    }

    fn other_files(&self) -> &[PathBuf] {
        self.0.map.other_files()
    }

    fn geometry(&self, _: Hull) -> Result<Geometry, Error> {
        let mut geometry = Geometry::default();
        for face in Mesh::of_tiles(&self.0.world())?.faces() {
            geometry.add(face, face.material().name(), 0);
        }
        Ok(geometry)
    }

    fn poses_in(&self, _: &bevy_ecs::world::World) -> Vec<Pose> {
        vec![Pose::WORLD]
    }

    fn into_walk(self: Box<Self>, start: &Start) -> Result<Box<dyn Walk>, Error> {
        Ok(Box::new(walk::tile::TileWalk::new(self.0, start)?))
    }
}
