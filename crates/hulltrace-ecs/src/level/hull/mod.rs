//! Hull levels: the movement of GoldSrc's games and of QuakeWorld, among brush models and the core's mechanisms.

mod brushes;
mod crowded;
mod dry;
mod frames;
mod machinery;
mod riders;
mod start;

pub(crate) use frames::Frames;
pub(super) use start::Moving;

use super::{Event, Log, Machinery, Simulation, Surface};
use crate::bounds::{Bounds, Impact, narrow, widen};
use crate::crowd::Near;
use crate::mover::{STATE_WORDS, state_of};
use crate::solid::Place;
use crate::{BrushModel, Input, Level, Modifiers, Mover, Pose, TraceError};
use brushes::Brushes;
use crowded::Crowded;
use dry::DryMap;
use frames::Frame;
use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::hull::{Body, Filter, Hull, Profile, Query, World};
use hulltrace::mechanism::{NameId, State, Target};
use hulltrace::movement::{Command, Movement, Player};
use hulltrace::saved::Save;
use hulltrace_maps::HullMap;
use machinery::Running;
use std::any::Any;
use std::sync::Arc;

struct HullSimulation<S: Scalar> {
    map: Arc<HullMap<S>>,
    profile: Profile,
    movement: Movement<S>,
    sizes: [Bounds; 2],
    dry: Arc<DryMap>,
    brushes: Brushes<S>,
    /// `None` if the core has no mechanisms to run.
    running: Option<Running<S>>,
}

impl Level {
    /// The state of the mechanisms as they stand now, if this is a hull level in backend `S` that runs any. Their
    /// tables are those of [`Level::hull_map`].
    pub fn hull_state<S: Scalar>(&self) -> Option<&State<S, Vec<u32>>> {
        let simulation = (&*self.simulation as &dyn Any).downcast_ref::<HullSimulation<S>>()?;
        Some(simulation.running.as_ref()?.state())
    }
}

impl<S: Scalar> HullSimulation<S> {
    fn world(&self) -> World<'_, S> {
        World::new(self.map.level()).with_entities(&self.brushes.entities).with_profile(self.profile)
    }

    fn mover(&self, player: &Player<S>) -> Mover {
        mover_of(player, &self.sizes)
    }

    fn player(state: &[u32; STATE_WORDS]) -> Option<Player<S>> {
        Player::from_body(state)
    }

    fn brush(&self, body: Body) -> Option<usize> {
        if let Body::Entity(id) = body { self.brushes.index_of(id) } else { None }
    }

    fn surface(&self, body: Body) -> Surface {
        match body {
            Body::Foreign(place) => Surface::Body(place),
            _ => self.brush(body).map_or(Surface::Level, Surface::Brush),
        }
    }

    fn command(&self, player: &Player<S>, input: &Input, msec: u32) -> Option<Command<S>> {
        let full_speed: f64 = player.speed_limit().unwrap_or(self.movement.settings().max_speed).into();
        let [forward, side, up] = narrow(widen([input.forward, input.side, input.up]) * full_speed)?;
        let command = Command::new(msec as u16).moving(forward, side, up).jumping(input.jump).ducking(input.duck);
        Some(command.looking(S::from_f64(input.pitch.into())?, S::from_f64(input.yaw.into())?))
    }
}

/// `sizes` are the boxes of a standing and of a crouched player.
fn mover_of<S: Scalar>(player: &Player<S>, sizes: &[Bounds; 2]) -> Mover {
    let crouched = player.hull() == Hull::Crouched;
    Mover {
        state: state_of(player),
        origin: widen(player.origin()),
        velocity: widen(player.velocity()),
        size: sizes[usize::from(crouched)],
        eye: player.eye_height().into(),
        on_ground: player.on_ground(),
        crouched,
        ..Mover::BLANK
    }
}

fn hull_of(pose: &Pose) -> Hull {
    match pose.crouched {
        _ if pose.size == Bounds::POINT => Hull::Point,
        true => Hull::Crouched,
        false => Hull::Standing,
    }
}

impl<S: Scalar> Simulation for HullSimulation<S> {
    fn fork(&self) -> Box<dyn Simulation> {
        Box::new(Self {
            map: self.map.clone(),
            dry: self.dry.clone(),
            brushes: Brushes::new(&self.map),
            running: self.running.as_ref().map(|_| Running::new(&self.map)),
            ..*self
        })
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

    fn step(&self, mover: &Mover, input: &Input, msec: u32, near: Near<'_>, log: &mut Log) -> Option<Mover> {
        let before = Self::player(&mover.state)?;
        let command = self.command(&before, input, msec)?;
        let dry = (!self.brushes.has_pools).then_some(&*self.dry);
        let world = Crowded { world: self.world(), near, sizes: &self.sizes, dry };
        let mut player = before;
        let report = self.movement.frame(&world, &mut player, &command).ok()?;
        let touches = report.touches().iter();
        log.events.extend(touches.map(|touch| Event::Touch(self.surface(touch.body), Some(widen(touch.normal)))));
        if self.running.is_some() {
            log.frames.push(Frame { before, command, report });
        }
        Some(self.mover(&player))
    }

    fn trace(
        &self,
        start: &Pose,
        end: DVec3,
        ignored_brush: Option<usize>,
    ) -> Result<Option<(Impact, Option<usize>)>, TraceError> {
        let ignored = ignored_brush.and_then(|index| self.brushes.id_of(index));
        let world = self.world().with_filter(ignored.map_or(Filter::ALL, |id| Filter::ALL.ignoring(id)));
        let (from, to) = narrow(start.origin).zip(narrow(end)).ok_or(TraceError::OutOfRange)?;
        let trace = world.trace(&Query::new(hull_of(start), from, to)).map_err(|_| TraceError::OutOfRange)?;
        let impact = trace
            .plane()
            .filter(|_| !trace.start_solid())
            .map_or(Impact::INSIDE, |plane| Impact { fraction: trace.fraction().into(), normal: widen(plane.normal) });
        Ok(trace.hit().map(|body| (impact, self.brush(body))))
    }

    fn set_brushes(&mut self, brushes: &[(Option<usize>, BrushModel)]) -> u64 {
        let misfits = self.brushes.replace(self.map.level(), brushes);
        self.remove_orphans();
        misfits
    }

    fn move_brush(&mut self, index: usize, place: &Place) -> Option<Bounds> {
        let bounds = self.brushes.move_to(self.map.level(), index, place)?;
        // A mover's box turns with the model, so its corners reach further.
        let radius = bounds.min.abs().max(bounds.max.abs()).length() + self.sizes[0].max.length();
        let bounds = if place.angles == DVec3::ZERO { bounds } else { Bounds::POINT.grown(DVec3::splat(radius)) };
        Some(bounds.moved(place.origin))
    }

    fn machinery(&mut self) -> Option<&mut dyn Machinery> {
        if self.running.is_some() { Some(self) } else { None }
    }

    fn count(&self, target: Target<'_>) -> usize {
        let mechanisms = self.map.mechanisms();
        match target {
            _ if self.running.is_none() => 0,
            Target::Name(name) => mechanisms.named(name).count(),
            Target::Id(id) => usize::from(id.index() < mechanisms.len()),
            _ => 0,
        }
    }

    fn name(&self, name: NameId) -> &str {
        self.map.mechanisms().text(name)
    }

    fn save(&self, words: &mut Vec<u32>) {
        words.extend(self.running.iter().flat_map(|running| running.state().words()));
    }

    fn load(&mut self, words: &[u32]) -> Option<()> {
        if self.running.is_some() { self.restore(words) } else { words.is_empty().then_some(()) }
    }
}
