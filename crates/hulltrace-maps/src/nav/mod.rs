//! Builds the navigation [`Graph`](hulltrace::nav::Graph) of a sector level.
//!
//! ```
//! use hulltrace::nav::{Follower, Navigator, Visit, Waypoint};
//! use hulltrace::sector::{Mover, Size, Thing, World};
//! use hulltrace_maps::{SectorMap, builtin, doom::Wad, nav::Builder};
//!
//! let map = SectorMap::<f32>::new(&Wad::parse(builtin::YARD)?.map(None)?)?;
//! let graph = Builder::default().build(map.level())?;
//! let (level, graph) = (map.level(), graph.view());
//!
//! // A player is a thing too, so that lifts carry it.
//! let (mut state, mut things, start) = (map.new_state(), map.new_things(1), map.spawn_points()[0].origin);
//! let mut player = Mover::new(start).with_thing(things.insert(Thing::new(Size::player(), start))?);
//!
//! let mut visits = vec![Visit::EMPTY; graph.node_count()];
//! let mut follower = Follower::new([Waypoint::EMPTY; 256]);
//! follower.go(&Navigator::new(graph, level, &state), &player, [640.0, 1280.0, 128.0], &mut visits)?;
//! loop {
//!     let world = World::new(level).with_state(&state).with_things(&things);
//!     let navigator = Navigator::new(graph, level, &state);
//!     let Some(command) = follower.command(&navigator, &world, &player, &mut visits)? else { break };
//!     state.tic(level, &mut things, |_crush| ());
//!     graph.movement().play(level, &mut state, &mut things, &mut player, &command, |_event| true)?;
//! }
//! assert_eq!(player.origin().map(f32::round), [640.0, 1280.0, 128.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod effect;
mod errands;
mod machinery;
mod numbers;
mod partition;
mod places;
mod progress;
mod proof;
mod site;
mod stacks;
mod tables;
mod trial;
mod weave;

pub use crate::owned::graph::OwnedGraph;
pub(crate) use tables::Tables;

use crate::Error;
use hulltrace::Scalar;
use hulltrace::nav::raw::{self, Gait, Header, Word, word};
use hulltrace::sector::{Level, Movement, Size, State};
use machinery::Machinery;
use numbers::{exact, flat, length, real, running_push};
use progress::Progress;
use site::Site;
use stacks::Stacks;
use std::num::NonZero;
use weave::Weave;

/// Builds a navigation graph for a player of some size and movement. The same level and mover give the same bytes on
/// every machine.
#[derive(Clone, Debug)]
pub struct Builder<S: Scalar> {
    size: Size<S>,
    movement: Movement<S>,
    threads: Option<NonZero<usize>>,
}

impl<S: Scalar> Default for Builder<S> {
    /// Doom's player, with the default movement, on every core.
    fn default() -> Self {
        Self { size: Size::player(), movement: Movement::default(), threads: None }
    }
}

impl<S: Scalar> Builder<S> {
    /// Sets the player's box. Its radius and height must be above 0 and at most 2,048.
    #[must_use]
    pub fn with_size(self, size: Size<S>) -> Self {
        Self { size, ..self }
    }

    /// Sets the rules that the player moves by. With no jump speed, the graph has no jumps.
    #[must_use]
    pub fn with_movement(self, movement: Movement<S>) -> Self {
        Self { movement, ..self }
    }

    /// Limits the threads that a build uses.
    #[must_use]
    pub fn with_threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Builds the graph.
    pub fn build(&self, level: &Level<'_, S>) -> Result<OwnedGraph<S>, Error> {
        self.build_with_progress(level, |_, _| ())
    }

    /// Builds the graph, telling `progress` now and then how many steps of how many are done.
    pub fn build_with_progress(
        &self,
        level: &Level<'_, S>,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<OwnedGraph<S>, Error> {
        let header = self.header(level);
        let needs = "navigation needs a radius and a height above 0 and at most 2048, and some gravity and thrust";
        let stacks = Stacks::new(level);
        let level = &stacks.level(level)?;
        let machinery = Machinery::new(level);
        let site = Site {
            level,
            slab_bounds: stacks::slab_bounds(level.parts(), &machinery),
            machinery,
            gait: Gait::new(&header).ok_or_else(|| Error::Choice(needs.into()))?,
            settings: *self.movement.settings(),
            size: self.size,
            pool: self.pool(),
            state: State::new(level, vec![0; level.state_words()]).map_err(|cause| Error::damaged("level", cause))?,
        };
        let mut progress = Progress { report: &mut progress, done: 0 };
        progress.stage(0)(0.0);
        let weave = Weave::new(&site, &mut progress)?;
        let errands = errands::propose(&site, &weave, &mut progress.stage(91));
        let places = weave.places.all;
        let mut links = weave.links;
        if places.len().max(links.len() + errands.len()) > raw::MAX_RECORDS {
            return Err(Error::too_large(
                "navigation",
                format_args!("the graph has more than {} edges", raw::MAX_RECORDS),
            ));
        }

        // Errands are run in a graph that has them all, and those that work are kept.
        let walks = links.len();
        links.extend(errands.iter().map(|(link, _)| link.clone()));
        let (draft, whereabouts) = Tables::new::<S>(header, &places, &links);
        let draft = OwnedGraph::check(draft, level)?;
        let errands: Vec<_> = errands.into_iter().zip(&whereabouts[walks..]).collect();
        let timed = site.survey(&errands, &mut progress.stage(99), |own, ((link, before), (node, place))| {
            let edge = draft.view().edges(*node).nth(*place)?;
            let errand = link.way.as_ref()?;
            let near = trial::planes_near(&site, &places, &links, errand);
            let cost =
                own.with(before, |own| trial::time(own, draft.view(), *node, &edge, errand.steps.len(), &near))?;
            Some(proof::Link { cost, ..link.clone() })
        });
        links.splice(walks.., timed.into_iter().flatten());
        let (mut tables, _) = Tables::new::<S>(header, &places, &links);
        tables.add_landmarks();
        progress.stage(100)(1.0);
        OwnedGraph::check(tables, level)
    }

    /// `None` for one thread, and where no thread can be started.
    fn pool(&self) -> Option<rayon::ThreadPool> {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok())?.get();
        (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok())?
    }

    fn header(&self, level: &Level<'_, S>) -> Header {
        /// Steering brakes with this share of a run's push, and keeps the rest in hand.
        const BRAKING: f64 = 0.9;
        let own = self.movement.settings();
        let brake = BRAKING * running_push(own);
        Header {
            version: Word::new(raw::VERSION),
            level: [level.line_count(), level.sector_count()].map(|count| Word::new(count as u32)),
            size: [self.size.radius, self.size.height].map(word),
            settings: [
                word(own.gravity),
                word(own.thrust),
                word(own.friction),
                word(own.stop_speed),
                word(own.max_speed),
                word(own.jump_speed),
                word(own.step_height),
                word(own.max_drop),
                word(own.floor_normal),
                word(own.use_range),
            ],
            brake: word(length::<S>(brake)),
            hang: word(length::<S>(2.0 * brake * brake / real(own.gravity))),
            ..Header::default()
        }
    }
}
