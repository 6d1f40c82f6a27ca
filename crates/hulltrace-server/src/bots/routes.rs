//! A bot that walks routes through a sector level.

use super::brain::{Brain, Wanderer, shooting};
use crate::{Action, Arena, Client};
use hulltrace::nav::{Follower, Navigator, Visit, Waypoint};
use hulltrace::sector::{Command, Movement, Size, Slot, TIC_RATE, Thing, Things, World};
use hulltrace::{Fixed, Scalar};
use hulltrace_ecs::{Backend, Clock, Input, raw};
use hulltrace_maps::nav::{Builder, OwnedGraph};
use hulltrace_maps::{Error, SectorMap};
use std::sync::{Arc, Mutex, PoisonError};

/// The most waypoints in a route. A goal that needs more is passed over.
const WAYPOINTS: usize = 512;

/// A bot steps round at most this many other players, of those within this many units.
const MAX_OTHERS: usize = 16;
const NEARBY: f64 = 192.0;

/// A bot that has no route wanders for this many tics, and then looks again.
const WANDERING: u32 = TIC_RATE;

/// It shoots in one of this many tics.
const SHOTS: u32 = 24;

/// Walks from one random place to the next, through doors, lifts and teleporters, and shoots at whom it sees.
pub(super) struct RouteBot {
    arena: Arena,
    seed: u64,
    /// Chosen once the server has named the map and the backend.
    brain: Option<Box<dyn Brain>>,
}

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
    pub(super) fn new(arena: &Arena, seed: u64) -> Self {
        Self { arena: arena.clone(), seed, brain: None }
    }
}

impl Brain for RouteBot {
    fn think(&mut self, client: &Client) -> Action {
        let (Self { arena, seed, brain }, Some(rules)) = (self, client.rules()) else { return Action::default() };
        let start = if rules.backend == Backend::Fixed { start::<Fixed> } else { start::<f32> };
        brain.get_or_insert_with(|| start(arena, client, *seed).unwrap_or(Box::new(Wanderer::new(*seed)))).think(client)
    }
}

fn start<S: Scalar>(arena: &Arena, client: &Client, seed: u64) -> Option<Box<dyn Brain>> {
    let level = client.level()?;
    let map = level.sector_map::<S>()?;
    let movement = level.sector_movement::<S>()?;
    let shared = arena.derived(client.rules()?, || SharedGraph::new(arena, map, movement));
    Some(Box::new(RouteBrain {
        shared: shared.inspect_err(|error| tracing::warn!(%error, "there is no graph, so the bot wanders")).ok()?,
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
