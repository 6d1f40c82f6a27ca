//! Hull levels: the movement of GoldSrc's games and of QuakeWorld, among brush models and the core's mechanisms.

mod brushes;
mod cache;
mod coarse;
mod cover;
mod crowded;
mod frames;
mod machinery;
mod neighbour_boxes;
mod riders;
mod start;

pub(crate) use cache::PlaneCache;
pub(crate) use frames::Frames;
pub(super) use start::Moving;

use super::{Event, Log, Machinery, Simulation, Step, Surface};
use crate::bounds::{Bounds, Impact, narrow, widen};
use crate::mover::{STATE_WORDS, player_of};
use crate::snapshot::Hash;
use crate::solid::Place;
use crate::{BrushModel, Input, Level, Modifiers, Mover, Pace, Pose, TraceError};
use brushes::Brushes;
use coarse::CoarseMap;
use cover::Cover;
use crowded::Crowded;
use frames::Frame;
use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::hull::{Body, Contents, Filter, Hull, Profile, World};
use hulltrace::mechanism::{NameId, State, Target};
use hulltrace::movement::{Command, Movement, Player, Report, Sweep};
use hulltrace_maps::HullMap;
use machinery::Running;
use neighbour_boxes::NeighbourBoxes;
use std::any::Any;
use std::sync::Arc;
use zerocopy::IntoBytes;

/// The most that the rules take for a speed, in units a second, or for gravity.
const TOP_SPEED: f64 = 4096.0;

struct HullSimulation<S: Scalar> {
    map: Arc<HullMap<S>>,
    profile: Profile,
    movement: Movement<S>,
    sizes: [Bounds; 2],
    /// Where a player is in no trigger.
    untriggered: Arc<CoarseMap>,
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

    /// The mover with another player, unless no frame could have left that one.
    fn with_player(&self, mover: &Mover, player: &Player<S>) -> Option<Mover> {
        let mut mover = *mover;
        show(&mut mover, player, &self.sizes);
        Self::player(&mover.state).map(|_| mover)
    }

    /// Gives a player the speed limit of this pace, and returns the rules with its gravity.
    #[cold]
    fn paced(&self, player: &mut Player<S>, pace: Pace) -> Option<Movement<S>> {
        let mut settings = *self.movement.settings();
        let scaled = |value: S, factor: f64| S::from_f64((value.into() * factor).min(TOP_SPEED));
        settings.gravity = scaled(settings.gravity, pace.gravity())?;
        // A player's own limit cannot be 0, which stands for none.
        let limit = scaled(player.speed_limit().unwrap_or(settings.max_speed), pace.speed())?;
        *player = player.with_speed_limit(limit);
        Movement::with_rules(self.movement.rules(), settings).ok()
    }

    #[inline]
    fn player(state: &[u32; STATE_WORDS]) -> Option<Player<S>> {
        player_of(state)
    }

    /// Whether the mechanisms would make nothing of a frame that has left a player so, as they do of most.
    #[inline]
    fn is_uneventful(&self, player: &Player<S>, report: &Report<S>) -> bool {
        let mut bodies = report.ground().into_iter().chain(report.touches().iter().map(|touch| touch.body));
        !report.jumped()
            && !bodies.any(|body| matches!(body, Body::Entity(_)))
            && player.friction_scale().into() == 1.0
            && player.base_velocity()[2].into() <= 0.0
            && self.untriggered.is_clear(widen(player.origin()))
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

/// Stores a player in a mover, with all that follows from it. `sizes` are the boxes of a standing and of a crouched player.
#[inline]
fn show<S: Scalar>(mover: &mut Mover, player: &Player<S>, sizes: &[Bounds; 2]) {
    mover.hold(player);
    mover.origin = widen(player.origin());
    mover.velocity = widen(player.velocity());
    mover.on_ground = player.on_ground();
    mover.crouched = player.hull() == Hull::Crouched;
    mover.water_level = player.water_level();
    if mover.own_size.is_none() {
        mover.size = sizes[usize::from(mover.crouched)];
        mover.eye = player.eye_height().into();
    }
}

/// How far a mover's origin is below that of the player that mechanisms see in its place, whose feet are level with its own.
#[inline]
fn rider_lift(mover: &Mover, sizes: &[Bounds; 2]) -> Option<DVec3> {
    mover.own_size.map(|_| DVec3::Z * (mover.size.min.z - sizes[0].min.z))
}

/// The player moved by `lift`, if there is one and it stays in range.
#[inline]
fn lifted<S: Scalar>(player: Player<S>, lift: Option<DVec3>) -> Player<S> {
    lift.and_then(|lift| narrow(widen(player.origin()) + lift)).map_or(player, |origin| player.with_origin(origin))
}

impl<S: Scalar> Simulation for HullSimulation<S> {
    fn fork(&self) -> Box<dyn Simulation> {
        Box::new(Self {
            map: self.map.clone(),
            untriggered: self.untriggered.clone(),
            brushes: Brushes::new(&self.map),
            running: self.running.as_ref().map(|_| Running::new(&self.map)),
            ..*self
        })
    }

    fn map(&self) -> &dyn Any {
        &*self.map
    }

    fn hash_geometry(&self, hash: &mut Hash) {
        let parts = self.map.level().parts();
        for node in &parts.nodes[..parts.own_nodes] {
            // The dry marks are left out, since a file of version 1 holds the same level without them.
            let size = hulltrace::hull::raw::Size { is_dry: false, ..node.size() };
            hash.bytes(node.with_children([node.child(false), node.child(true)], size).as_bytes());
        }
    }

    fn describe(&self, mover: &Mover) -> Option<Mover> {
        self.with_player(mover, &Self::player(&mover.state)?)
    }

    fn put(&self, mover: &Mover, origin: DVec3, velocity: DVec3) -> Option<Mover> {
        let mut player = if mover.is_placed() { Self::player(&mover.state)? } else { Player::new([S::default(); 3]) };
        if mover.own_size.is_some() {
            player = player.with_ducked(false);
        }
        self.with_player(mover, &player.with_origin(narrow(origin)?).with_velocity(narrow(velocity)?))
    }

    fn airborne(&self, mover: &Mover) -> Option<Mover> {
        let player = Self::player(&mover.state)?;
        let lifted = if player.on_ground() { player.teleported(player.origin(), player.velocity()) } else { player };
        self.with_player(mover, &lifted)
    }

    fn contents(&self, point: DVec3) -> Contents {
        let world = self.world();
        let filling = |point| match world.test_position(Hull::Point, point) {
            Ok(None) => world.contents(point).ok(),
            _ => None,
        };
        narrow(point).and_then(filling).unwrap_or(Contents::SOLID)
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
        self.with_player(mover, &player)
    }

    fn holder(&self, mover: &Mover) -> Option<Surface> {
        let cover = Cover::new(self.map.level(), &mover.size);
        match cover.zip(narrow(mover.origin)).map(|(cover, origin)| cover.holder(&self.world(), origin)) {
            Some(Ok(body)) => body.map(|body| self.surface(body)),
            _ => Some(Surface::Level),
        }
    }

    fn step(&self, mover: &mut Mover, step: &Step<'_>, cache: &mut PlaneCache, log: &mut Log) -> Option<()> {
        let before = Self::player(&mover.state)?;
        let mut player = before;
        let mut input = *step.input;
        let paced;
        let movement = if step.pace == Pace::NORMAL {
            &self.movement
        } else {
            paced = self.paced(&mut player, step.pace)?;
            if player.speed_limit().is_none() {
                input = input.moving(0.0, 0.0, 0.0);
            }
            &paced
        };
        let command = self.command(&player, &input, step.count)?;
        let own = mover.own_size.and_then(|_| Some((Cover::new(self.map.level(), &mover.size)?, [mover.size; 2])));
        let world = self.world();
        // A neighbourhood holds the planes of a player's hull, which a mover with a size of its own does not use.
        let level = if own.is_none() {
            cache.neighbourhood()?.around(&world, &player, &command)
        } else {
            world.around(&player, &command)
        };
        let sizes = own.as_ref().map_or(&self.sizes, |(_, sizes)| sizes);
        let point = if step.is_version_1 { &self.sizes[0] } else { &Bounds::POINT };
        let crowded = Crowded {
            world: &world,
            level: &level,
            near: step.near,
            neighbour_boxes: NeighbourBoxes::new(&step.near, &sizes[0].union(sizes[1]).union(*point)),
            sizes,
            cover: own.as_ref().map(|(cover, _)| cover),
            point,
        };
        let mut report = Report::default();
        movement.frame_into(&crowded, &mut player, &command, &mut report).ok()?;
        player = player.with_speed_limit(before.speed_limit().unwrap_or_default());

        for touch in report.touches() {
            log.events.push(Event::Touch(self.surface(touch.body), Some(widen(touch.normal))));
        }
        let ground = report.ground().map_or(Surface::Level, |body| self.surface(body));
        if report.jumped() && !mover.on_ground {
            // The frame found a floor, and left it at once.
            log.note_footing(mover, Some(ground), false);
            mover.on_ground = true;
        }
        log.note_footing(mover, player.on_ground().then_some(ground), report.jumped());
        if report.stuck() {
            log.events.push(Event::Stuck);
        }
        let may_skip = mover.own_size.is_none() && !step.may_teleport;
        if self.running.is_some() && !(may_skip && self.is_uneventful(&player, &report)) {
            log.frames.push(Frame { before: lifted(before, rider_lift(mover, &self.sizes)), command, report });
        }
        show(mover, &player, &self.sizes);
        Some(())
    }

    fn trace(
        &self,
        start: &Pose,
        end: DVec3,
        ignored_brushes: &[usize],
    ) -> Result<Option<(Impact, Option<usize>)>, TraceError> {
        let fewer;
        let world = match ignored_brushes {
            [] => self.world(),
            &[index] => {
                self.world().with_filter(self.brushes.id_of(index).map_or(Filter::ALL, |id| Filter::ALL.ignoring(id)))
            }
            // A filter leaves out only one entity.
            several => {
                fewer = self.brushes.entities_without(several);
                self.world().with_entities(&fewer)
            }
        };
        let cover = Cover::new(self.map.level(), &start.size).ok_or(TraceError::BadBox)?;
        let (from, to) = narrow(start.origin).zip(narrow(end)).ok_or(TraceError::OutOfRange)?;
        Ok(match cover.sweep(&world, from, to).map_err(|_| TraceError::OutOfRange)? {
            Sweep::Clear => None,
            Sweep::Hit { fraction, normal, surface: (body, _), .. } => {
                Some((Impact { fraction: fraction.into(), normal: widen(normal) }, self.brush(body)))
            }
            Sweep::StartSolid { surface: (body, _), .. } => Some((Impact::INSIDE, self.brush(body))),
        })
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
