//! A bot that walks routes through a sector level.

use super::brain::{Brain, Wanderer, shooting};
use crate::{Action, Arena, Client};
use hulltrace::nav::{Follower, Navigator, Visit, Waypoint};
use hulltrace::sector::{Command, Movement, Size, Slot, TIC_RATE, Thing, Things, World};
use hulltrace::{Fixed, Scalar};
use hulltrace_ecs::{Backend, Clock, Input, Level, Rules, raw};
use hulltrace_maps::nav::{Builder, OwnedGraph};
use hulltrace_maps::{Error, LevelKind, SectorMap};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};
use std::time::Duration;

/// The most waypoints in a route. A goal that needs more is passed over.
const WAYPOINTS: usize = 512;

/// A bot steps round at most this many other players, of those within this many units.
const MAX_OTHERS: usize = 16;
const NEARBY: f64 = 192.0;

/// A bot that has no route wanders for this many tics, and then looks again.
const WANDERING: u32 = TIC_RATE;

/// It shoots in one of this many tics.
const SHOTS: u32 = 24;

/// Once connected, a bot waits this long for a graph. After that it wanders until the graph is ready.
const PATIENCE: Duration = Duration::from_secs(2);

/// In a sector level it walks from one random place to the next, through doors, lifts and teleporters, and shoots at
/// whom it sees. Elsewhere it wanders.
pub(super) struct RouteBot {
    seed: u64,
    wanderer: Wanderer,
    /// Made once the server has named a map and its graph is ready, and kept with that map's number.
    brain: Option<(u32, Box<dyn Brain>)>,
}

/// Where a graph appears once it is built. It stays empty if none can be.
type Pending<S> = Arc<OnceLock<Arc<SharedGraph<S>>>>;

/// A level's graph, and the scratch space for searching it. All the bots of an arena share one.
struct SharedGraph<S: Scalar> {
    graph: OwnedGraph<S>,
    visits: Mutex<Vec<Visit>>,
}

/// The brain of a [`RouteBot`] in one backend.
struct RouteBrain<S: Scalar> {
    shared: Arc<SharedGraph<S>>,
    follower: Follower<S, Vec<Waypoint<S>>>,
    random: fastrand::Rng,
    wanderer: Wanderer,
    /// Tics for which it is still to wander.
    wandering: u32,
    held: Input,
}

impl RouteBot {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, wanderer: Wanderer::new(seed), brain: None }
    }

    /// A brain for a sector level, if its graph is ready.
    fn start(&self, arena: &Arena, rules: &Rules, level: &Level, patience: Duration) -> Option<Box<dyn Brain>> {
        let start = if rules.backend == Backend::Fixed { start::<Fixed> } else { start::<f32> };
        (level.kind() == LevelKind::Sector).then(|| start(arena, rules, level, patience, self.seed))?
    }
}

impl Brain for RouteBot {
    fn prepare(&mut self, arena: &Arena, rules: &Rules) {
        // If the level cannot be loaded, the client will say so.
        if let Ok(level) = arena.level(rules) {
            self.start(arena, rules, &level, Duration::MAX);
        }
    }

    fn think(&mut self, client: &Client) -> Action {
        self.brain.take_if(|(map, _)| *map != client.map_number());
        if let (None, Some(rules), Some(level)) = (&self.brain, client.rules(), client.level()) {
            self.brain = self.start(client.arena(), rules, level, PATIENCE).map(|brain| (client.map_number(), brain));
        }
        match &mut self.brain {
            Some((_, brain)) => brain.think(client),
            None => self.wanderer.think(client),
        }
    }
}

/// Starts to build a level's graph on another thread, and waits a while for it.
fn build<S: Scalar>(arena: &Arena, level: &Level, patience: Duration) -> std::io::Result<Pending<S>> {
    let pending = Pending::default();
    let (arena, level, place) = (arena.clone(), level.clone(), pending.clone());
    let (working, done) = mpsc::channel::<()>();
    std::thread::Builder::new().name("graph".into()).spawn(move || {
        let _working = working;
        let Some((map, movement)) = level.sector_map::<S>().zip(level.sector_movement()) else { return };
        match SharedGraph::new(&arena, map, movement) {
            Ok(graph) => _ = place.set(Arc::new(graph)),
            Err(error) => tracing::warn!(%error, "there is no graph, so the bots wander"),
        }
    })?;
    _ = done.recv_timeout(patience);
    Ok(pending)
}

fn start<S: Scalar>(
    arena: &Arena,
    rules: &Rules,
    level: &Level,
    patience: Duration,
    seed: u64,
) -> Option<Box<dyn Brain>> {
    let pending = arena.derived(rules, || build::<S>(arena, level, patience)).ok()?;
    Some(Box::new(RouteBrain {
        shared: pending.get()?.clone(),
        follower: Follower::new(vec![Waypoint::EMPTY; WAYPOINTS]),
        random: fastrand::Rng::with_seed(seed),
        wanderer: Wanderer::new(seed),
        wandering: 0,
        held: Input::default(),
    }))
}

impl<S: Scalar> SharedGraph<S> {
    /// The level's baked graph, if that is for the match's player, or else a new one.
    fn new(arena: &Arena, map: &SectorMap<S>, movement: &Movement<S>) -> Result<Self, Error> {
        let baked = match arena.file() {
            Some(file) if file.is_baked() => OwnedGraph::from_baked(file.bytes(), map.level())?,
            _ => None,
        };
        let suits = |own: &OwnedGraph<S>| own.view().size() == Size::player() && own.view().movement() == movement;
        let build = || Builder::default().with_movement(*movement).build(map.level());
        let graph = baked.filter(suits).map_or_else(build, Ok)?;
        let visits = Mutex::new(vec![Visit::EMPTY; graph.view().node_count()]);
        Ok(Self { graph, visits })
    }
}

impl<S: Scalar> RouteBrain<S> {
    /// The command for the next tic, or `None` if there is nowhere to go.
    fn command(&mut self, client: &Client) -> Option<Command<S>> {
        let predicted = client.level()?;
        let level = predicted.sector_map::<S>()?.level();
        let state = predicted.sector_state::<S>()?;
        let mover = predicted.sector_mover::<S>(client.mover()?)?;
        let graph = self.shared.graph.view();

        let here = client.mover()?.origin();
        let is_near = |origin: &[f64; 3]| (0..2).all(|axis| (origin[axis] - here[axis]).abs() < NEARBY);
        let mut others = Things::new([Slot::EMPTY; MAX_OTHERS]);
        for origin in client.others().map(|other| other.pose.origin()).filter(is_near).take(MAX_OTHERS) {
            others.insert(Thing::new(graph.size(), origin.map(|own| S::from_f64(own).unwrap_or_default()))).ok()?;
        }
        let world = World::new(level).with_state(state).with_things(&others);
        let navigator = Navigator::new(graph, level, state);
        let visits = &mut *self.shared.visits.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(Some(command)) = self.follower.command(&navigator, &world, &mover, visits) {
            return Some(command);
        }
        let reachable: Vec<_> = navigator.reachable(mover.origin(), visits).ok()?.collect();
        self.follower.go(&navigator, &mover, graph.point(self.random.choice(reachable)?)?, visits).ok()?;
        self.follower.command(&navigator, &world, &mover, visits).ok()?
    }
}

impl<S: Scalar> Brain for RouteBrain<S> {
    fn think(&mut self, client: &Client) -> Action {
        let (Some(world), Some(level), Some(mover)) = (client.world(), client.level(), client.mover()) else {
            return Action::default();
        };
        // The server ticks faster than Doom does. A command is for the tick in which the next tic falls.
        if !raw::steps_in_next_tick(level, mover, world.resource::<Clock>().rate()) {
            return if self.wandering > 0 { self.wanderer.think(client) } else { Action::new(self.held, false) };
        }
        let Some(command) = (self.wandering == 0).then(|| self.command(client)).flatten() else {
            self.wandering = self.wandering.checked_sub(1).unwrap_or(WANDERING);
            return self.wanderer.think(client);
        };
        let run = f64::from(Command::<S>::RUN);
        let [forward, side] = [command.forward, command.side].map(|push| (push.into() / run) as f32);
        let input = Input::default().looking(0.0, command.yaw.into() as f32).moving(forward, side, 0.0);
        self.held = input.jumping(command.jump).using(command.using);
        // A shot turns the bot, which would make it miss a switch.
        if !command.using && self.random.u32(..SHOTS) == 0 {
            shooting(client, self.held)
        } else {
            Action::new(self.held, false)
        }
    }
}
