//! Hull levels: the movement of GoldSrc's games and of QuakeWorld, among brush models.

use super::dry::DryMap;
use super::{Event, Level, Properties, Simulation, Surface};
use crate::bounds::{Bounds, Impact, narrow, widen};
use crate::crowd::Near;
use crate::mover::{STATE_WORDS, state_of};
use crate::solid::Place;
use crate::{BrushModel, Input, Modifiers, Mover, Pose, TraceError};
use glam::DVec3;
use hulltrace::hull::{
    Body, Contents, Entities, Entity, EntityId, Filter, Hull, Ladder, Query, QueryError, Slot, World,
};
use hulltrace::movement::{Command, Movement, Player, Surroundings, Sweep};
use hulltrace::saved::Save;
use hulltrace::{Aabb, Scalar, hull};
use hulltrace_maps::bsp::Mechanisms;
use hulltrace_maps::{HullMap, LevelKind};
use std::any::Any;
use std::sync::Arc;

/// A mover this far under the level has fallen out of it, in units.
const ABYSS: f64 = 1024.0;

#[derive(Clone)]
struct HullSimulation<S: Scalar> {
    map: Arc<HullMap<S>>,
    profile: hull::Profile,
    movement: Movement<S>,
    sizes: [Bounds; 2],
    entities: Entities<S, Vec<Slot<S>>>,
    /// The id of each brush model that could be placed, and the brush model of each id.
    ids: Vec<Option<EntityId>>,
    owners: Vec<usize>,
    dry: Arc<DryMap>,
    /// Whether any brush model is filled with liquid, of which `dry` knows nothing.
    has_pools: bool,
}

impl Level {
    /// A hull level with constants of your own. The `mechanisms` come from
    /// [`Bsp::mechanisms`](hulltrace_maps::bsp::Bsp::mechanisms); with the default, nothing moves by itself.
    pub fn hull<S: Scalar>(
        map: HullMap<S>,
        mechanisms: Mechanisms,
        profile: hull::Profile,
        movement: Movement<S>,
    ) -> Self {
        let (level, settings) = (map.level(), movement.settings());
        let sizes = [Hull::Standing, Hull::Crouched].map(|hull| Bounds::of(level.hull_box(hull)));
        let brushes = map.entities().iter().filter_map(|(_, entity)| {
            Some(BrushModel::new(entity.model()?, widen(entity.origin()).into()).with_contents(entity.contents()))
        });
        let speeds = [settings.max_speed, settings.jump_speed, settings.climb_speed, settings.ladder_jump_speed];
        let properties = Properties {
            kind: LevelKind::Hull,
            step_rate: 1000,
            range: S::RANGE.into(),
            smallest_move: None,
            lowest: level.model_bounds(0).map_or(0.0, |bounds| bounds.min[2].into()) - ABYSS,
            sizes,
            max_speed_gain: speeds.map(Into::into).into_iter().fold(0.0, f64::max),
            // Standing up raises the head by 36 units.
            max_instant_shift: DVec3::new(0.25, 0.25, settings.step_height.into().max(36.0) + 2.0),
            spawn_points: map.spawn_points().iter().map(|point| widen(point.origin).into()).collect(),
            brushes: brushes.collect(),
            mechanisms,
        };
        let (entities, ids, owners) = (Entities::new(level, Vec::new()), Vec::new(), Vec::new());
        let dry = Arc::new(DryMap::new(level).unwrap_or_default());
        let simulation = HullSimulation {
            map: Arc::new(map),
            profile,
            movement,
            sizes,
            entities,
            ids,
            owners,
            dry,
            has_pools: false,
        };
        Self::new(Box::new(simulation), Arc::new(properties))
    }
}

impl<S: Scalar> HullSimulation<S> {
    fn world(&self) -> World<'_, S> {
        World::new(self.map.level()).with_entities(&self.entities).with_profile(self.profile)
    }

    fn mover(&self, player: &Player<S>) -> Mover {
        let crouched = player.hull() == Hull::Crouched;
        Mover {
            state: state_of(player),
            origin: widen(player.origin()),
            velocity: widen(player.velocity()),
            size: self.sizes[usize::from(crouched)],
            eye: player.eye_height().into(),
            on_ground: player.on_ground(),
            crouched,
            ..Mover::BLANK
        }
    }

    fn player(state: &[u32; STATE_WORDS]) -> Option<Player<S>> {
        Player::from_body(state)
    }

    fn brush(&self, body: Body) -> Option<usize> {
        if let Body::Entity(id) = body { self.owners.get(id.index()).copied() } else { None }
    }

    fn surface(&self, body: Body) -> Surface {
        match body {
            Body::Foreign(place) => Surface::Body(place),
            _ => self.brush(body).map_or(Surface::Level, Surface::Brush),
        }
    }
}

fn hull_of(pose: &Pose) -> Hull {
    match pose.crouched {
        _ if pose.size == Bounds::POINT => Hull::Point,
        true => Hull::Crouched,
        false => Hull::Standing,
    }
}

fn placed<S: Scalar>(entity: Entity<S>, place: &Place) -> Option<Entity<S>> {
    Some(entity.with_origin(narrow(place.origin)?).with_angles(narrow(place.angles % 360.0)?))
}

impl<S: Scalar> Simulation for HullSimulation<S> {
    fn fork(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }

    fn map(&self) -> &dyn Any {
        &*self.map
    }

    fn describe(&self, state: &[u32; STATE_WORDS]) -> Option<Mover> {
        Some(self.mover(&Self::player(state)?))
    }

    fn put(&self, like: Option<&Mover>, origin: DVec3, velocity: DVec3) -> Option<Mover> {
        let player = like.map_or(Some(Player::new([S::default(); 3])), |like| Self::player(&like.state))?;
        self.describe(&state_of(&player.with_origin(narrow(origin)?).with_velocity(narrow(velocity)?)))
    }

    fn modifiers(&self, mover: &Mover) -> Option<Modifiers> {
        let player = Self::player(&mover.state)?;
        Some(Modifiers {
            gravity_scale: player.gravity_scale().into(),
            friction_scale: player.friction_scale().into(),
            speed_limit: player.speed_limit().map(Into::into),
            base_velocity: widen(player.base_velocity()).into(),
            long_jump: player.has_long_jump(),
        })
    }

    fn with_modifiers(&self, mover: &Mover, modifiers: &Modifiers) -> Option<Mover> {
        let mut player = Self::player(&mover.state)?
            .with_gravity_scale(S::from_f64(modifiers.gravity_scale)?)
            .with_friction_scale(S::from_f64(modifiers.friction_scale)?)
            .with_speed_limit(S::from_f64(modifiers.speed_limit.unwrap_or(0.0))?)
            .with_long_jump(modifiers.long_jump);
        // Setting it, even to what it is, would take the player off a conveyor.
        if widen(player.base_velocity()) != modifiers.base_velocity.into() {
            player = player.with_base_velocity(narrow(modifiers.base_velocity.into())?);
        }
        self.describe(&state_of(&player))
    }

    fn holder(&self, mover: &Mover) -> Option<Surface> {
        match narrow(mover.origin).map(|origin| self.world().test_position(hull_of(&mover.pose()), origin)) {
            Some(Ok(body)) => body.map(|body| self.surface(body)),
            _ => Some(Surface::Level),
        }
    }

    fn step(&self, mover: &Mover, input: &Input, msec: u32, near: Near<'_>, events: &mut Vec<Event>) -> Option<Mover> {
        let mut player = Self::player(&mover.state)?;
        let full_speed: f64 = player.speed_limit().unwrap_or(self.movement.settings().max_speed).into();
        let [forward, side, up] = narrow(widen([input.forward, input.side, input.up]) * full_speed)?;
        let command = Command::new(msec as u16)
            .looking(S::from_f64(input.pitch.into())?, S::from_f64(input.yaw.into())?)
            .moving(forward, side, up)
            .jumping(input.jump)
            .ducking(input.duck);
        let dry = (!self.has_pools).then_some(&*self.dry);
        let world = Crowded { world: self.world(), near, sizes: &self.sizes, dry };
        let report = self.movement.frame(&world, &mut player, &command).ok()?;
        events.extend(
            report.touches().iter().map(|touch| Event::Touch(self.surface(touch.body), Some(widen(touch.normal)))),
        );
        Some(self.mover(&player))
    }

    fn trace(
        &self,
        start: &Pose,
        end: DVec3,
        ignored_brush: Option<usize>,
    ) -> Result<Option<(Impact, Option<usize>)>, TraceError> {
        let ignored = ignored_brush.and_then(|index| self.ids[index]);
        let world = self.world().with_filter(ignored.map_or(Filter::ALL, |id| Filter::ALL.ignoring(id)));
        let (from, to) = narrow(start.origin).zip(narrow(end)).ok_or(TraceError::OutOfRange)?;
        let trace = world.trace(&Query::new(hull_of(start), from, to)).map_err(|_| TraceError::OutOfRange)?;
        let impact = trace
            .plane()
            .filter(|_| !trace.start_solid())
            .map_or(Impact::INSIDE, |plane| Impact { fraction: trace.fraction().into(), normal: widen(plane.normal) });
        Ok(trace.hit().map(|body| (impact, self.brush(body))))
    }

    fn set_brushes(&mut self, brushes: &[BrushModel]) -> u64 {
        let level = self.map.level();
        self.entities = Entities::new(level, vec![Slot::EMPTY; brushes.len().next_multiple_of(64)]);
        let insert = |brush: &BrushModel| {
            let entity = placed(Entity::brush(brush.model).with_contents(brush.contents), &brush.course.now)?;
            self.entities.insert(level, entity).ok()
        };
        self.has_pools = brushes.iter().any(|brush| ![Contents::SOLID, Contents::LADDER].contains(&brush.contents));
        self.ids = brushes.iter().map(insert).collect();
        self.owners = (0..brushes.len()).filter(|&index| self.ids[index].is_some()).collect();
        (brushes.len() - self.owners.len()) as u64
    }

    fn move_brush(&mut self, index: usize, place: &Place) -> Option<Bounds> {
        let (level, id) = (self.map.level(), self.ids[index]?);
        let entity = placed(*self.entities.get(id)?, place)?;
        let bounds = Bounds::of(level.model_bounds(entity.model()?)?);
        self.entities.set(level, id, entity).ok()?;
        // A mover's box turns with the model, so its corners reach further.
        let radius = bounds.min.abs().max(bounds.max.abs()).length() + self.sizes[0].max.length();
        let bounds = if place.angles == DVec3::ZERO { bounds } else { Bounds::POINT.grown(DVec3::splat(radius)) };
        Some(bounds.moved(place.origin))
    }
}

/// The world, and the bodies near one mover.
struct Crowded<'a, S: Scalar> {
    world: World<'a, S>,
    near: Near<'a>,
    sizes: &'a [Bounds; 2],
    /// Where there is no liquid, unless brush models hold some.
    dry: Option<&'a DryMap>,
}

impl<S: Scalar> Crowded<'_, S> {
    fn space(&self, hull: Hull, origin: [S; 3]) -> Bounds {
        self.sizes[usize::from(hull == Hull::Crouched)].moved(widen(origin))
    }
}

impl<S: Scalar> Surroundings<S> for Crowded<'_, S> {
    #[inline]
    fn is_robust(&self) -> bool {
        self.world.is_robust()
    }

    #[inline]
    fn hull_box(&self, hull: Hull) -> Option<Aabb<S>> {
        Surroundings::hull_box(&self.world, hull)
    }

    #[inline]
    fn sweep(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, (Body, Option<u32>)>, QueryError> {
        if self.near.is_empty() {
            return self.world.sweep(hull, start, end);
        }
        let surface = |body| (Body::Foreign(body), None);
        self.near.sweep_with(&self.space(hull, start), start, end, surface, |end| self.world.sweep(hull, start, end))
    }

    #[inline]
    fn is_clear(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<bool, QueryError> {
        Ok(self.world.is_clear(hull, start, end)?
            && self.near.sweep(&self.space(hull, start), widen(end) - widen(start)).is_none())
    }

    #[inline]
    fn is_free(&self, hull: Hull, origin: [S; 3]) -> Result<bool, QueryError> {
        Ok((self.near.is_empty() || !self.near.overlaps(&self.space(hull, origin)))
            && self.world.is_free(hull, origin)?)
    }

    #[inline]
    fn contents(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        self.world.contents(point)
    }

    #[inline]
    fn liquid(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        if self.dry.is_some_and(|map| map.is_dry(widen(point))) { Ok(Contents::EMPTY) } else { self.contents(point) }
    }

    #[inline]
    fn ladder(&self, hull: Hull, origin: [S; 3]) -> Result<Option<Ladder<S>>, QueryError> {
        Surroundings::ladder(&self.world, hull, origin)
    }
}
