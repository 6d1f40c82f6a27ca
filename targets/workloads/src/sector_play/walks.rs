//! Routes through `yard`, and a bot that walks some of them.

use super::{Backend, Error};
use crate::checksum::Checksum;
use crate::{Job, Meter};
use hulltrace::baked::Baked;
use hulltrace::nav::{Follower, Graph, Navigator, RouteError, Visit, Waypoint};
use hulltrace::sector::{Command, Level, Mover, QueryError, Report, Slot, State, Thing, Things, World};

/// Starts and goals. The first walk needs the door, and the second the teleporter and the lift.
const WALKS: [[[i16; 3]; 2]; 2] = [[[1100, 512, 0], [1400, 512, 0]], [[1900, 640, 0], [640, 1280, 128]]];

/// Routes are found from each of these places to each other one.
const PLACES: [[i16; 3]; 5] = [[128, 128, 0], [512, 940, 0], [640, 1280, 128], [1100, 512, 0], [1900, 640, 0]];

/// More than any of the walks takes.
const MAX_TICS: usize = 1000;

// Room for the level's state, its things with the bot, its graph's nodes and a route.
const STATE_WORDS: usize = 256;
const SLOTS: usize = 4;
const NODES: usize = 128;
const WAYPOINTS: usize = 48;

/// The three calls of a tic. A workload times one of them, and makes the others too.
#[derive(Clone, Copy, PartialEq)]
enum Call {
    Steer,
    Tic,
    Move,
}

/// What never changes.
struct Yard<'a, S: Backend> {
    baked: Baked<'a>,
    level: Level<'a, S>,
    graph: Graph<'a, S>,
}

/// What changes during a walk, with the answers of the last calls.
struct Play<'a, S: Backend> {
    state: State<S, &'a mut [u32]>,
    things: Things<S, &'a mut [Slot<S>]>,
    mover: Mover<S>,
    follower: Follower<S, &'a mut [Waypoint<S>]>,
    visits: &'a mut [Visit],
    command: Result<Option<Command<S>>, RouteError>,
    report: Option<Result<Report<S>, QueryError>>,
}

/// The storage of a search, with the cost and the length of the last route.
struct Search<S> {
    visits: [Visit; NODES],
    waypoints: [Waypoint<S>; WAYPOINTS],
    found: Result<(u32, usize), RouteError>,
}

#[inline(never)]
pub(super) fn run<S: Backend>(meter: &mut impl Meter) -> Result<(), Error> {
    let job = |workload| Job { workload, map: "yard", plain: false };
    let baked = Baked::new(S::LEVEL).map_err(Error::Baked)?;
    let level = baked.sector_level::<S>().map_err(Error::Baked)?;
    let graph = baked.graph(&level).map_err(Error::Baked)?.ok_or(Error::Missed)?;
    let yard = Yard { baked, level, graph };

    for (workload, timed) in [("sector-move", Call::Move), ("sector-tic", Call::Tic), ("nav-follow", Call::Steer)] {
        let mut checksum = Checksum::new();
        for ends in WALKS {
            walk(&yard, ends.map(|point| point.map(S::from_int)), timed, &mut checksum, meter)?;
        }
        meter.finish(job(workload), checksum.finish());
    }
    let checksum = routes(&yard, meter)?;
    meter.finish(job("nav-route"), checksum);
    Ok(())
}

#[inline(never)]
fn walk<S: Backend>(
    yard: &Yard<'_, S>,
    [start, goal]: [[S; 3]; 2],
    timed: Call,
    checksum: &mut Checksum,
    meter: &mut impl Meter,
) -> Result<(), Error> {
    let mut words = [0; STATE_WORDS];
    let mut slots = [Slot::EMPTY; SLOTS];
    let mut waypoints = [Waypoint::EMPTY; WAYPOINTS];
    let mut visits = [Visit::EMPTY; NODES];

    let state = new_state(&yard.level, &mut words)?;
    let mut things = Things::new(slots.as_mut_slice());
    yard.baked.things().try_for_each(|thing| things.insert(thing).map(drop)).map_err(Error::Thing)?;
    let locate = || yard.graph.movement().locate(&World::new(&yard.level), Mover::new(start));
    let mover = meter.aside(locate).map_err(Error::Query)?;
    let mover = mover.with_thing(things.insert(Thing::new(mover.size(), mover.origin())).map_err(Error::Thing)?);
    let mut follower = Follower::new(waypoints.as_mut_slice());
    let navigator = Navigator::new(&yard.graph, &yard.level, &state);
    meter.aside(|| follower.go(&navigator, &mover, goal, &mut visits)).map_err(Error::Route)?;
    let mut play = Play { state, things, mover, follower, visits: &mut visits, command: Ok(None), report: None };

    let mut has_moved_geometry = false;
    for _ in 0..MAX_TICS {
        meter.measure_if(timed == Call::Steer, operations::steer, yard, &(), &mut play);
        let Some(command) = play.command.map_err(Error::Route)? else {
            return if has_moved_geometry { Ok(()) } else { Err(Error::Missed) };
        };
        let before = hash(play.state.words());
        meter.measure_if(timed == Call::Tic, operations::tic, yard, &(), &mut play);
        let after = hash(play.state.words());
        has_moved_geometry |= before != after;
        meter.measure_if(timed == Call::Move, operations::play, yard, &command, &mut play);
        let report = play.report.take().ok_or(Error::Missed)?.map_err(Error::Query)?;

        checksum.add(after);
        checksum.add_all([command.yaw, command.forward, command.side].map(S::bits));
        checksum.add_all(play.mover.origin().map(S::bits));
        checksum.add_all(play.mover.velocity().map(S::bits));
        checksum.add_all([play.mover.on_ground(), report.stuck(), report.teleported().is_some()].map(u32::from));
    }
    Err(Error::Route(RouteError::Stuck))
}

#[inline(never)]
fn routes<S: Backend>(yard: &Yard<'_, S>, meter: &mut impl Meter) -> Result<u32, Error> {
    let mut words = [0; STATE_WORDS];
    let state = new_state(&yard.level, &mut words)?;
    let navigator = Navigator::new(&yard.graph, &yard.level, &state);
    let mut search = Search { visits: [Visit::EMPTY; _], waypoints: [Waypoint::EMPTY; _], found: Ok((0, 0)) };
    let mut checksum = Checksum::new();
    for start in PLACES {
        for goal in PLACES.into_iter().filter(|&goal| goal != start) {
            let ends = [start, goal].map(|point| point.map(S::from_int));
            meter.measure(operations::route, &navigator, &ends, &mut search);
            let (cost, length) = search.found.map_err(Error::Route)?;
            checksum.add(cost);
            checksum.add_all(search.waypoints.iter().take(length).flat_map(|waypoint| waypoint.point().map(S::bits)));
        }
    }
    Ok(checksum.finish())
}

fn new_state<'a, S: Backend>(level: &Level<'_, S>, words: &'a mut [u32]) -> Result<State<S, &'a mut [u32]>, Error> {
    let needed = level.state_words().min(words.len());
    State::new(level, &mut words[..needed]).map_err(Error::State)
}

/// The checksum of a state, whose words are little-endian on every machine.
fn hash(words: &[u32]) -> u32 {
    let mut checksum = Checksum::new();
    checksum.add_all(words.iter().copied().map(u32::from_le));
    checksum.finish()
}

/// The calls that are timed.
mod operations {
    use super::{Backend, Command, Navigator, Play, Search, World, Yard};

    #[inline(never)]
    pub(super) fn steer<S: Backend>(yard: &Yard<'_, S>, (): &(), play: &mut Play<'_, S>) {
        let navigator = Navigator::new(&yard.graph, &yard.level, &play.state);
        let world = World::new(&yard.level).with_state(&play.state).with_things(&play.things);
        play.command = play.follower.command(&navigator, &world, &play.mover, play.visits);
    }

    #[inline(never)]
    pub(super) fn tic<S: Backend>(yard: &Yard<'_, S>, (): &(), play: &mut Play<'_, S>) {
        play.state.tic(&yard.level, &mut play.things, drop);
    }

    #[inline(never)]
    pub(super) fn play<S: Backend>(yard: &Yard<'_, S>, command: &Command<S>, play: &mut Play<'_, S>) {
        let Play { state, things, mover, report, .. } = play;
        *report = Some(yard.graph.movement().play(&yard.level, state, things, mover, command, |_| true));
    }

    #[inline(never)]
    pub(super) fn route<S: Backend>(
        navigator: &Navigator<'_, S>,
        &[start, goal]: &[[S; 3]; 2],
        search: &mut Search<S>,
    ) {
        let route = navigator.route(start, goal, &mut search.visits, &mut search.waypoints);
        search.found = route.map(|route| (route.cost(), route.waypoints().len()));
    }
}
