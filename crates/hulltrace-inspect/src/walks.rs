//! Checks a navigation graph by having a bot walk its routes.

use crate::widen;
use hulltrace::Scalar;
use hulltrace::nav::raw::{NONE, rest};
use hulltrace::nav::{End, Follower, Graph, Navigator, RouteError, TIC_COST, Visit, Waypoint};
use hulltrace::sector::{Class, Filter, Level, Mover, Part, Report, Slot, State, TIC_RATE, Thing, Things, World};
use hulltrace_maps::SectorMap;

/// The search for a pair ends after this many in a row that the graph does not connect.
const MAX_MISSES: usize = 20_000;

/// A bot has this many times what its route should take, and this many tics more.
const SLACK: (u32, u32) = (4, 120 * TIC_RATE);

/// Why a bot did not arrive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The bot's follower found no way, or gave up.
    #[error(transparent)]
    Route(#[from] RouteError),
    /// The bot took four times as long as its route should, and two minutes more.
    #[error("the bot ran out of time")]
    TooSlow,
    /// The bot's follower took it to be at the goal, and it was not.
    #[error("the bot stopped somewhere else")]
    Astray,
}

/// A player in its own copy of a level, moved only by a [`Follower`]'s commands. Every line that it crosses or uses
/// goes off, and it has every key.
#[derive(Clone, Debug)]
pub struct Bot<'a, S: Scalar> {
    graph: &'a Graph<'a, S>,
    level: &'a Level<'a, S>,
    state: State<S, Vec<u32>>,
    things: Things<S, Vec<Slot<S>>>,
    mover: Mover<S>,
    follower: Follower<S, Vec<Waypoint<S>>>,
    visits: Vec<Visit>,
}

/// Enough waypoints for any route that is not far longer than the graph is large.
pub fn waypoints_for<S: Scalar>(graph: &Graph<'_, S>) -> Vec<Waypoint<S>> {
    vec![Waypoint::EMPTY; graph.node_count() + 256]
}

impl<'a, S: Scalar> Bot<'a, S> {
    /// A bot at `start` in the map as it starts, but with none of its things.
    pub fn new(map: &'a SectorMap<S>, graph: &'a Graph<'a, S>, start: [S; 3]) -> Result<Self, RouteError> {
        Self::among(map, graph, start, Things::new(vec![Slot::EMPTY]))
    }

    /// A bot at `start` in the map as it starts, among `things`, which must have a slot to spare for the bot.
    pub fn among(
        map: &'a SectorMap<S>,
        graph: &'a Graph<'a, S>,
        start: [S; 3],
        mut things: Things<S, Vec<Slot<S>>>,
    ) -> Result<Self, RouteError> {
        let mover = Mover::new(start).with_size(graph.size());
        let mover =
            graph.movement().locate(&World::new(map.level()), mover).map_err(|_| RouteError::Outside(End::Start))?;
        let mover =
            mover.with_thing(things.insert(Thing::new(graph.size(), mover.origin())).map_err(|_| RouteError::Full)?);
        let (follower, visits) = (Follower::new(waypoints_for(graph)), vec![Visit::EMPTY; graph.node_count()]);
        Ok(Self { graph, level: map.level(), state: map.new_state(), things, mover, follower, visits })
    }

    /// The bot's mover, which says where it is.
    pub fn mover(&self) -> &Mover<S> {
        &self.mover
    }

    /// How many times the bot planned again on its last walk.
    pub fn replans(&self) -> u32 {
        self.follower.replans()
    }

    /// Walks until it stands within a unit of where a route to `goal` ends, and returns the tics that it took. `watch`
    /// is called after each tic.
    pub fn walk(&mut self, goal: [S; 3], mut watch: impl FnMut(&Mover<S>, &Report<S>)) -> Result<u32, Failure> {
        let Self { graph, level, state, things, mover, follower, visits } = self;
        let (navigator, mut waypoints) = (Navigator::new(graph, level, state), waypoints_for(graph));
        let route = navigator.route(mover.origin(), goal, visits, &mut waypoints)?;
        let (end, node) = (route.waypoints().last().map_or(goal, Waypoint::point), navigator.node_at(goal)?);
        follower.go(&navigator, mover, goal, visits)?;

        for tic in 0..route.cost() / TIC_COST * SLACK.0 + SLACK.1 {
            let world = World::new(level).with_state(state).with_things(things);
            let Some(command) = follower.command(&Navigator::new(graph, level, state), &world, mover, visits)? else {
                let end = now(graph, &world, node, end).ok_or(Failure::Astray)?;
                return (mover.on_ground() && widen(mover.origin()).distance(widen(end)) <= 1.0)
                    .then_some(tic)
                    .ok_or(Failure::Astray);
            };
            state.tic(level, things, |_| ());
            let report = graph.movement().play(level, state, things, mover, &command, |_| true);
            watch(mover, &report.map_err(|_| Failure::Astray)?);
        }
        Err(Failure::TooSlow)
    }
}

/// Where a point by a node is, now that its floor may have moved; or `None` if there is no room there.
fn now<S: Scalar>(graph: &Graph<'_, S>, world: &World<'_, S>, node: u32, point @ [x, y, _]: [S; 3]) -> Option<[S; 3]> {
    let support = graph.parts().nodes.get(node as usize)?.support.get();
    if support == NONE {
        return Some(point);
    }
    let floor =
        world.height(support / 2, if support.is_multiple_of(2) { Part::Floor } else { Part::Ceiling }, [x, y])?;
    Some([x, y, rest(&world.with_filter(Filter::WORLD_ONLY.for_class(Class::Player)), graph.size(), [x, y, floor])?])
}

/// Starts and goals, drawn evenly from all the pairs of different nodes that have a route between them as the level
/// starts. There is no end to them, unless next to no pair has one.
pub fn pairs<'a, S: Scalar>(
    map: &'a SectorMap<S>,
    graph: &'a Graph<'a, S>,
    seed: u64,
) -> impl Iterator<Item = [[S; 3]; 2]> + 'a {
    let (mut rng, state) = (fastrand::Rng::with_seed(seed), map.new_state());
    let (mut visits, mut waypoints) = (vec![Visit::EMPTY; graph.node_count()], waypoints_for(graph));
    std::iter::from_fn(move || {
        let (navigator, count) = (Navigator::new(graph, map.level(), &state), graph.node_count() as u32);
        (0..if count > 1 { MAX_MISSES } else { 0 }).find_map(|_| {
            let (start, goal) = (graph.point(rng.u32(..count))?, graph.point(rng.u32(..count))?);
            // A bot cannot start in a door that is shut.
            let has_room = World::new(map.level()).test_position(graph.size(), start) == Ok(None);
            let mut is_connected =
                || matches!(navigator.route(start, goal, &mut visits, &mut waypoints), Ok(_) | Err(RouteError::Full));
            (start != goal && has_room && is_connected()).then_some([start, goal])
        })
    })
}
