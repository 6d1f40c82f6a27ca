//! A level together with its entities and spawn points, from a map file or a baked one.

use crate::bsp::{Brush, Bsp, Placement};
use crate::container::{container, with_baked};
use crate::{Error, HullLevel, LevelFile, LevelKind};
use hulltrace::Scalar;
use hulltrace::baked::SpawnPoint;
use hulltrace::baked::raw::{self, EntityRecord, SpawnRecord};
use hulltrace::hull::raw::{Word, words};
use hulltrace::hull::{Entities, Level, Slot, Tags, World};
use zerocopy::IntoBytes;

/// A hull level with its entities placed: all that a [`World`] borrows.
#[derive(Debug)]
pub struct HullMap<S: Scalar> {
    level: HullLevel<S>,
    entities: Entities<S, Vec<Slot<S>>>,
    brushes: Vec<Brush<S>>,
    spawn_points: Vec<SpawnPoint<S>>,
}

impl<S: Scalar> HullMap<S> {
    /// Loads a BSP file or a baked level, and returns the former's [`Bsp`] too. A baked level keeps the
    /// index that it has, whatever the `budget`.
    pub fn from_file(file: &LevelFile, budget: usize, placement: &Placement) -> Result<(Self, Option<Bsp>), Error> {
        let bytes = file.expect_kind(LevelKind::Hull)?;
        if file.is_baked() {
            return Ok((Self::from_baked(bytes, placement)?, None));
        }
        let bsp = Bsp::parse(file.unpack(None)?.bytes())?;
        Ok((Self::from_bsp(&bsp, budget, placement)?, Some(bsp)))
    }

    /// Builds a map's level with an index of at most `budget` bytes, and places its entities.
    pub fn from_bsp(bsp: &Bsp, budget: usize, placement: &Placement) -> Result<Self, Error> {
        let level = HullLevel::with_budget(bsp, budget)?;
        Self::new(level, placement.brushes(bsp)?, bsp.spawn_points(), placement)
    }

    /// Copies a baked level, at any alignment. Its entities were chosen when it was baked, so
    /// `placement` can only order them or leave them all out.
    pub fn from_baked(bytes: &[u8], placement: &Placement) -> Result<Self, Error> {
        with_baked(bytes, |baked| {
            let level = HullLevel::copy_of(&baked.hull_level()?)?;
            let brushes = baked.entities().zip(baked.entity_records::<S>());
            let brushes = brushes.map(|(entity, record)| Brush { entity, spawned: record.spawned.get() });
            Self::new(level, placement.baked_brushes(brushes)?, baked.spawn_points().collect(), placement)
        })
    }

    fn new(
        level: HullLevel<S>,
        mut brushes: Vec<Brush<S>>,
        spawn_points: Vec<SpawnPoint<S>>,
        placement: &Placement,
    ) -> Result<Self, Error> {
        let entities = placement.arrange(&mut brushes, level.view())?;
        Ok(Self { level, entities, brushes, spawn_points })
    }

    /// The level and its entities, ready for queries.
    pub fn world(&self) -> World<'_, S> {
        World::new(self.level.view()).with_entities(&self.entities)
    }

    /// The level alone.
    pub fn level(&self) -> &Level<'_, S> {
        self.level.view()
    }

    /// The owner of the level, which knows its memory.
    pub fn storage(&self) -> &HullLevel<S> {
        &self.level
    }

    /// The entities.
    pub fn entities(&self) -> &Entities<S, Vec<Slot<S>>> {
        &self.entities
    }

    /// The entities to change, with the level that their methods ask for.
    pub fn entities_mut(&mut self) -> (&mut Entities<S, Vec<Slot<S>>>, &Level<'_, S>) {
        (&mut self.entities, self.level.view())
    }

    /// Where players may start.
    pub fn spawn_points(&self) -> &[SpawnPoint<S>] {
        &self.spawn_points
    }

    /// The baked file of this map, with its entities as they were placed at load.
    pub fn bake(&self) -> Vec<u8> {
        let parts = self.level().parts();
        let flags =
            u32::from(parts.quake_boxes) * raw::QUAKE_BOXES + u32::from(parts.has_crouch_hull) * raw::CROUCH_HULL;
        let info = [flags, parts.own_nodes as u32].map(Word::new);
        let entities: Vec<_> = self.brushes.iter().map(entity_record).collect();
        let spawn_points = self.spawn_points().iter();
        let spawn_points: Vec<_> = spawn_points
            .map(|point| SpawnRecord { origin: words(point.origin), yaw: words([point.yaw; 3])[0] })
            .collect();
        let sections = [
            (raw::INFO, info.as_bytes()),
            (raw::NODES, parts.nodes.as_bytes()),
            (raw::MODELS, parts.models.as_bytes()),
            (raw::CELLS, parts.cells.as_bytes()),
            (raw::ODD_PLANES, parts.odd_planes.as_bytes()),
            (raw::ENTITIES, entities.as_bytes()),
            (raw::SPAWN_POINTS, spawn_points.as_bytes()),
        ];
        container(raw::HULL_KIND, raw::scalar_tag::<S>(), &sections)
    }
}

fn entity_record<S: Scalar>(Brush { entity, spawned }: &Brush<S>) -> EntityRecord {
    EntityRecord {
        model: Word::new(entity.model().unwrap_or_default()),
        origin: words(entity.origin()),
        contents: Word::from_signed(entity.contents().code()),
        flags: Word::new(entity.tags().intersects(Tags::SEE_THROUGH).into()),
        spawned: Word::new(*spawned),
    }
}
