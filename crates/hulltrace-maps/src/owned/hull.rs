//! A level together with its entities, mechanisms and spawn points, from a map file or a baked one.

use super::mechanisms::OwnedMechanisms;
use crate::bsp::{self, Brush, Bsp, MechanismTables, Order, Placement, Spawned};
use crate::container::{container, with_baked};
use crate::objects::ObjectTable;
use crate::{Error, HullLevel, LevelFile, LevelKind, Warning};
use hulltrace::Scalar;
use hulltrace::baked::SpawnPoint;
use hulltrace::baked::raw::{self, EntityRecord, ShapeRecord, SpawnRecord};
use hulltrace::hull::raw::{Word, words};
use hulltrace::hull::{Body, Entities, Hull, Level, Slot, Tags, World};
use hulltrace::mechanism::{Mechanisms, Scene, State};
use hulltrace::objects::Objects;
use zerocopy::IntoBytes;

/// A hull level with its entities placed and its mechanisms ready: all that a [`World`] or a [`Scene`] borrows.
#[derive(Debug)]
pub struct HullMap<S: Scalar> {
    level: HullLevel<S>,
    entities: Entities<S, Vec<Slot<S>>>,
    /// The entities as they were placed at load.
    brushes: Vec<Brush<S>>,
    /// How they were placed, as a baked level says it.
    placement_code: u32,
    /// Whether the caller has chosen their order, or may have changed them since.
    keeps_order: bool,
    mechanisms: OwnedMechanisms<S>,
    state: State<S, Vec<u32>>,
    spawn_points: Vec<SpawnPoint<S>>,
    objects: ObjectTable<S>,
    warnings: Vec<Warning>,
}

impl<S: Scalar> HullMap<S> {
    /// Loads a BSP file or a baked level, and for a BSP file also returns the [`Bsp`] that was read. A baked level
    /// keeps the index that it has, whatever the `budget`.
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
        let mut spawned = placement.spawn(bsp, level.view())?;
        spawned.warnings.extend(bsp::lost_spawn_points::<S>(bsp.entities()));
        let spawn_points = bsp.spawn_points_of(|entity| placement.admits(bsp, entity));
        let objects = bsp.objects(|entity| placement.admits(bsp, entity))?;
        Ok(Self { objects, ..Self::new(level, spawned, spawn_points, placement)? })
    }

    /// Copies a baked level, at any alignment. Its entities were chosen when it was baked, so
    /// `placement` can only order them or leave them all out.
    pub fn from_baked(bytes: &[u8], placement: &Placement) -> Result<Self, Error> {
        with_baked(bytes, |baked| {
            let level = HullLevel::copy_of(&baked.hull_level()?)?;
            let brushes = baked.entities().zip(baked.entity_records::<S>());
            let brushes = brushes.map(|(entity, record)| Brush { entity, spawned: record.spawned.get() });
            let tables = MechanismTables::copy_of(baked.mechanisms::<S>()?.parts());
            let placement_code = baked.placement_code();
            let spawned = Spawned { brushes: brushes.collect(), tables, warnings: Vec::new() };
            let spawned = placement.take_baked(spawned, placement_code)?;
            let objects = ObjectTable::copy_of(baked.objects()?);
            Ok(Self {
                placement_code,
                objects,
                ..Self::new(level, spawned, baked.spawn_points().collect(), placement)?
            })
        })
    }

    fn new(
        level: HullLevel<S>,
        mut spawned: Spawned<S>,
        spawn_points: Vec<SpawnPoint<S>>,
        placement: &Placement,
    ) -> Result<Self, Error> {
        let entities = placement.arrange(&mut spawned, level.view())?;
        let Spawned { brushes, tables, warnings } = spawned;
        let mechanisms = OwnedMechanisms::new(tables)?;
        let state = State::new(mechanisms.view(), vec![0; mechanisms.view().state_words()]);
        let state = state.map_err(|cause| Error::damaged("entities", cause))?;
        Ok(Self {
            level,
            entities,
            brushes,
            placement_code: placement.code(),
            keeps_order: placement.chooses_order(),
            mechanisms,
            state,
            spawn_points,
            objects: ObjectTable::default(),
            warnings,
        })
    }

    /// This map with its entities in [`Order::Server`], unless its placement chose an order or they may have been changed.
    #[doc(hidden)]
    pub fn in_server_order_by_default(self) -> Self {
        if self.keeps_order {
            return self;
        }
        let tables = MechanismTables::copy_of(self.mechanisms().parts());
        let spawned = Spawned { brushes: self.brushes, tables, warnings: self.warnings };
        let placement = Placement::default().with_order(Order::Server);
        let ordered =
            Self::new(self.level, spawned, self.spawn_points, &placement).expect("they were placed once already");
        Self { placement_code: self.placement_code, objects: self.objects, ..ordered }
    }

    /// The level with its mechanisms, ready to run. What they do shows in [`HullMap::world`] afterwards.
    ///
    /// ```
    /// # use hulltrace::mechanism::Rider;
    /// # use hulltrace::movement::{Command, Movement, Player};
    /// # use hulltrace_maps::{HullMap, bsp::{Bsp, Placement}, builtin};
    /// let mut map = HullMap::<f32>::from_bsp(&Bsp::parse(builtin::COURSE)?, 0, &Placement::default())?;
    /// let mut riders = [Rider::new(Player::new(map.spawn_points()[0].origin))];
    /// let (mut scene, mut events) = (map.scene(), Vec::new());
    /// for _ in 0..100 {
    ///     let run = Command::new(10).moving(250.0, 0.0, 0.0);
    ///     scene.frame(&Movement::default(), &mut riders, 0, &run, false, &mut |event| events.push(event))?;
    ///     scene.tick(10, &mut riders, &mut |event| events.push(event));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scene(&mut self) -> Scene<'_, S, Vec<u32>, Vec<Slot<S>>> {
        self.keeps_order = true;
        Scene::new(self.level.view(), self.mechanisms.view(), &mut self.state, &mut self.entities)
    }

    /// The doors, lifts and triggers. There are none if the entities stand as they were drawn.
    pub fn mechanisms(&self) -> &Mechanisms<'_, S> {
        self.mechanisms.view()
    }

    /// The number in the map file of a body's model, also if it collides as a box of that model's bounds.
    pub fn model_of(&self, body: Body) -> Option<u32> {
        let Body::Entity(id) = body else { return (body == Body::World).then_some(0) };
        self.entities.get(id)?.model().or_else(|| self.mechanisms().model(self.mechanisms().of_entity(id)?))
    }

    /// What the mechanisms are doing.
    pub fn state(&self) -> &State<S, Vec<u32>> {
        &self.state
    }

    /// What was odd about the entities as they spawned, such as a class or a target that is not known.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The level and its entities, ready for queries.
    pub fn world(&self) -> World<'_, S> {
        World::new(self.level.view()).with_entities(&self.entities)
    }

    /// The level's geometry, without its entities.
    pub fn level(&self) -> &Level<'_, S> {
        self.level.view()
    }

    /// The owner of the level, which knows its memory.
    pub fn storage(&self) -> &HullLevel<S> {
        &self.level
    }

    /// The level's brush models and boxes, where they are now.
    pub fn entities(&self) -> &Entities<S, Vec<Slot<S>>> {
        &self.entities
    }

    /// The entities to change, with the level that their methods ask for.
    pub fn entities_mut(&mut self) -> (&mut Entities<S, Vec<Slot<S>>>, &Level<'_, S>) {
        self.keeps_order = true;
        (&mut self.entities, self.level.view())
    }

    /// Where players may start.
    pub fn spawn_points(&self) -> &[SpawnPoint<S>] {
        &self.spawn_points
    }

    /// Where a standing player has room at a spawn point. That is 1 unit above it, as in the engines, unless the point is
    /// sunk in the floor: it is then lifted by as little as it takes, up to half a player's height more.
    #[doc(hidden)]
    pub fn room_at(&self, point: &SpawnPoint<S>) -> Option<[S; 3]> {
        const MOST_LIFT: u8 = 1 + 36;
        let [x, y, z] = point.origin;
        let height: f64 = z.into();
        let mut origins = (1..=MOST_LIFT).filter_map(|lift| Some([x, y, S::from_f64(height + f64::from(lift))?]));
        origins.find(|&origin| self.world().test_position(Hull::Standing, origin) == Ok(None))
    }

    /// Every entity of the map with its keys, whether or not it collides. This costs nothing.
    pub fn objects(&self) -> Objects<'_, S> {
        self.objects.view()
    }

    /// The map with no [objects](Self::objects), whose baked file is smaller. It collides and plays as before.
    #[must_use]
    pub fn without_objects(self) -> Self {
        Self { objects: ObjectTable::default(), ..self }
    }

    /// The baked file of this map, with its entities and mechanisms as they were at load.
    pub fn bake(&self) -> Vec<u8> {
        let parts = self.level().parts();
        let flags = u32::from(parts.quake_boxes) * raw::QUAKE_BOXES
            + u32::from(parts.has_crouch_hull) * raw::CROUCH_HULL
            + u32::from(self.level().has_unit_normals()) * raw::UNIT_NORMALS;
        let info = [flags, parts.own_nodes as u32, self.placement_code].map(Word::new);
        let entities: Vec<_> = self.brushes.iter().map(entity_record).collect();
        let shapes: Vec<_> = self.brushes.iter().map(shape_record).collect();
        let spawn_points = self.spawn_points().iter();
        let spawn_points: Vec<_> = spawn_points
            .map(|point| SpawnRecord { origin: words(point.origin), yaw: words([point.yaw; 3])[0] })
            .collect();
        let mut sections = vec![
            (raw::INFO, info.as_bytes()),
            (raw::NODES, parts.nodes.as_bytes()),
            (raw::MODELS, parts.models.as_bytes()),
            (raw::CELLS, parts.cells.as_bytes()),
            (raw::ODD_PLANES, parts.odd_planes.as_bytes()),
            (raw::ENTITIES, entities.as_bytes()),
            (raw::SPAWN_POINTS, spawn_points.as_bytes()),
        ];
        if shapes.iter().any(|shape| *shape != ShapeRecord::default()) {
            sections.push((raw::ENTITY_SHAPES, shapes.as_bytes()));
        }
        if !parts.columns.is_empty() {
            sections.push((raw::COLUMNS, parts.columns.as_bytes()));
        }
        sections.extend(self.mechanisms.tables().sections());
        sections.extend(self.objects.sections());
        container(raw::HULL_KIND, raw::scalar_tag::<S>(), &sections)
    }
}

fn entity_record<S: Scalar>(Brush { entity, spawned }: &Brush<S>) -> EntityRecord {
    let flags = u32::from(entity.tags().intersects(Tags::SEE_THROUGH)) * EntityRecord::SEE_THROUGH
        + u32::from(entity.is_switched_off()) * EntityRecord::SWITCHED_OFF
        + u32::from(entity.aabb().is_some()) * EntityRecord::BOX;
    EntityRecord {
        model: Word::new(entity.model().unwrap_or_default()),
        origin: words(entity.origin()),
        contents: Word::from_signed(entity.contents().code()),
        flags: Word::new(flags),
        spawned: Word::new(*spawned),
    }
}

fn shape_record<S: Scalar>(Brush { entity, .. }: &Brush<S>) -> ShapeRecord {
    let corners = entity.aabb().map(|aabb| [aabb.min, aabb.max].map(words)).unwrap_or_default();
    ShapeRecord { angles: words(entity.angles()), corners }
}
