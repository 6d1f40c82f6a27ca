//! A bot that walks routes through a sector level.

use super::brain::{Brain, Wanderer, shooting};
use crate::{Action, Arena, Client};
use hulltrace::nav::{Follower, Navigator, Visit, Waypoint};
use hulltrace::sector::{Command, Mover, Slot, State, TIC_RATE, Thing, Things, World};
use hulltrace::{Fixed, Scalar};
use hulltrace_ecs::{Backend, Input, Rules, raw};
use hulltrace_maps::nav::{Builder, OwnedGraph};
use hulltrace_maps::{Error, LevelFile, SectorMap};
use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError, Weak};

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
pub(super) struct Traveller {
    arena: Arena,
    seed: u64,
    /// Chosen once the server has named the map and the backend.
    brain: Option<Box<dyn Brain>>,
}

/// A level and its graph. All the bots in it share one.
struct Atlas<S: Scalar> {
    arena: Arena,
    rules: Rules,
    map: SectorMap<S>,
    graph: OwnedGraph<S>,
    visits: Mutex<Vec<Visit>>,
}

struct Journey<S: Scalar> {
    atlas: Arc<Atlas<S>>,
    follower: Follower<S, Vec<Waypoint<S>>>,
    /// The level's doors and lifts as the client predicts them, and their words on the way here.
    state: State<S, Vec<u32>>,
    words: Vec<u32>,
    random: fastrand::Rng,
    wanderer: Wanderer,
    /// Tics for which it is still to wander.
    wandering: u32,
    held: Input,
}

impl Traveller {
    pub(super) fn new(arena: &Arena, seed: u64) -> Self {
        Self { arena: arena.clone(), seed, brain: None }
    }

    fn set_out<S: Scalar>(arena: &Arena, rules: &Rules, seed: u64) -> Option<Box<dyn Brain>> {
        let atlas = Atlas::<S>::shared(arena, arena.file()?, rules);
        let atlas = atlas.inspect_err(|error| tracing::warn!(%error, "there is no graph, so the bot wanders")).ok()?;
        Some(Box::new(Journey {
            follower: Follower::new(vec![Waypoint::EMPTY; WAYPOINTS]),
            state: atlas.map.new_state(),
            atlas,
            words: Vec::new(),
            random: fastrand::Rng::with_seed(seed),
            wanderer: Wanderer::new(seed),
            wandering: 0,
            held: Input::default(),
        }))
    }
}

impl Brain for Traveller {
    fn think(&mut self, client: &Client) -> Action {
        let (Self { arena, seed, brain }, Some(rules)) = (self, client.rules()) else { return Action::default() };
        let set_out = if rules.backend == Backend::Fixed { Self::set_out::<Fixed> } else { Self::set_out::<f32> };
        brain
            .get_or_insert_with(|| set_out(arena, rules, *seed).unwrap_or(Box::new(Wanderer::new(*seed))))
            .think(client)
    }
}

impl<S: Scalar> Atlas<S> {
    /// The one that other bots have, or else the level's baked graph, or else a new one.
    fn shared(arena: &Arena, file: &LevelFile, rules: &Rules) -> Result<Arc<Self>, Error> {
        static IN_USE: Mutex<Vec<Weak<dyn Any + Send + Sync>>> = Mutex::new(Vec::new());
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|atlas| atlas.strong_count() > 0);
        let is_same =
            |own: &Arc<Self>| own.arena.file().is_some_and(|own| std::ptr::eq(own, file)) && own.rules == *rules;
        if let Some(atlas) = in_use.iter().filter_map(|atlas| atlas.upgrade()?.downcast().ok()).find(is_same) {
            return Ok(atlas);
        }
        let (map, _) = SectorMap::from_file(file, rules.map.as_deref())?;
        let baked = if file.is_baked() { OwnedGraph::from_baked(file.bytes(), map.level())? } else { None };
        // A match has only the default player.
        let suits = |own: &OwnedGraph<S>| {
            own.view().size() == hulltrace::sector::Size::player() && *own.view().movement() == Default::default()
        };
        let graph = baked.filter(suits).map_or_else(|| Builder::default().build(map.level()), Ok)?;
        let visits = Mutex::new(vec![Visit::EMPTY; graph.view().node_count()]);
        let atlas = Arc::new(Self { arena: arena.clone(), rules: rules.clone(), map, graph, visits });
        in_use.push(Arc::downgrade(&atlas) as Weak<dyn Any + Send + Sync>);
        Ok(atlas)
    }
}

impl<S: Scalar> Journey<S> {
    /// The command for the next tic, or `None` if there is nowhere to go.
    fn command(&mut self, client: &Client, mover: &Mover<S>) -> Option<Command<S>> {
        let (level, graph) = (self.atlas.map.level(), self.atlas.graph.view());
        self.words.clear();
        raw::save_level(client.world()?, &mut self.words);
        self.words.iter_mut().for_each(|word| *word = word.to_le());
        self.state.load(level, &self.words).ok()?;

        let (mut others, here) = (Things::new([Slot::EMPTY; MAX_OTHERS]), client.mover()?.origin());
        let is_near = |origin: &[f64; 3]| (0..2).all(|axis| (origin[axis] - here[axis]).abs() < NEARBY);
        for origin in client.others().map(|other| other.pose.origin()).filter(is_near).take(MAX_OTHERS) {
            others.insert(Thing::new(graph.size(), origin.map(|own| S::from_f64(own).unwrap_or_default()))).ok()?;
        }
        let world = World::new(level).with_state(&self.state).with_things(&others);
        let navigator = Navigator::new(graph, level, &self.state);
        let visits = &mut *self.atlas.visits.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(Some(command)) = self.follower.command(&navigator, &world, mover, visits) {
            return Some(command);
        }
        let reachable: Vec<_> = navigator.reachable(mover.origin(), visits).ok()?.collect();
        self.follower.go(&navigator, mover, graph.point(self.random.choice(reachable)?)?, visits).ok()?;
        self.follower.command(&navigator, &world, mover, visits).ok()?
    }
}

impl<S: Scalar> Brain for Journey<S> {
    fn think(&mut self, client: &Client) -> Action {
        let Some([state @ .., spare_time]) = client.mover().and_then(raw::mover_words) else {
            return Action::default();
        };
        // The server ticks faster than Doom does. A command is for the tick in which the next tic falls.
        let tick_rate = client.tick_length().as_secs_f64().recip().round() as u32;
        if spare_time + TIC_RATE < tick_rate {
            return if self.wandering > 0 { self.wanderer.think(client) } else { Action::new(self.held, false) };
        }
        let mover = state.first_chunk().and_then(|&words| Mover::from_words(words)).filter(|_| self.wandering == 0);
        let Some(command) = mover.and_then(|mover| self.command(client, &mover)) else {
            self.wandering = self.wandering.checked_sub(1).unwrap_or(WANDERING);
            return self.wanderer.think(client);
        };
        let [forward, side] = [command.forward, command.side]
            .map(|push| (push.into() / f64::from(hulltrace::sector::Command::<S>::RUN)) as f32);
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
