//! Times an errand by having a follower run it, with the doors and lifts near its path at work.

use super::places::Place;
use super::proof::{Draft, Link};
use super::site::{Site, Surveyor};
use hulltrace::Scalar;
use hulltrace::nav::raw::{Way, Word};
use hulltrace::nav::{Edge, Follower, Graph, Navigator, TIC_COST, Waypoint};
use hulltrace::sector::{Event, Mover, Slot, TIC_RATE, Thing, Things, World};
use std::collections::BTreeSet;

/// The longest errand, waiting included, in tics.
const MAX_TICS: u32 = 60 * TIC_RATE;

/// How far from an errand's path, in units, a door or a lift is still run while the errand is timed.
const SURROUNDINGS: f64 = 64.0;

/// The planes that can have a bearing on an errand, in order. Its line may move any number of others, far away.
pub(super) fn planes_near<S: Scalar>(site: &Site<'_, S>, places: &[Place], links: &[Link], errand: &Draft) -> Vec<u32> {
    let mut planes: Vec<_> = errand.conditions.iter().map(|&(plane, _)| plane).collect();
    for link in errand.steps.iter().map(|&step| &links[step as usize]) {
        let teleport = link.way.as_ref().filter(|way| way.flags & Way::TELEPORT != 0);
        planes.extend(link.way.iter().flat_map(|way| &way.conditions).map(|&(plane, _)| plane));
        for path in [[link.from, teleport.map_or(link.to, |way| way.aim)], [link.to; 2]] {
            let path = path.map(|place| places[place as usize].at);
            site.machinery.add_planes(path, site.radius() + SURROUNDINGS, &mut planes);
        }
    }
    planes
}

/// The cost of an errand, found by having a follower run it with the machinery of the `near` planes at work; or `None`
/// if it does not get there.
pub(super) fn time<S: Scalar>(
    surveyor: &mut Surveyor<'_, '_, S>,
    graph: &Graph<'_, S>,
    node: u32,
    edge: &Edge,
    steps: usize,
    near: &[u32],
) -> Option<u32> {
    let mut fired = BTreeSet::new();
    let cost = run(surveyor, graph, node, edge, steps, near, &mut fired);
    // Undoing what happened costs less than a fresh state, which grows with the level.
    for line in fired {
        let runs = near_runs(surveyor.site, line, near);
        surveyor.state.reset_line(surveyor.site.level, line, runs.as_deref());
    }
    cost
}

/// Those of a line's actions that work the `near` planes, if it works floors or ceilings at all.
fn near_runs<S: Scalar>(site: &Site<'_, S>, line: u32, near: &[u32]) -> Option<Vec<[Word; 2]>> {
    site.machinery.effect_of(line).filter(|effect| effect.works_planes()).map(|effect| effect.runs_for(near))
}

/// Runs an errand in the surveyor's own state, and adds each line that it meets to `fired`.
fn run<S: Scalar>(
    surveyor: &mut Surveyor<'_, '_, S>,
    graph: &Graph<'_, S>,
    node: u32,
    edge: &Edge,
    steps: usize,
    near: &[u32],
    fired: &mut BTreeSet<u32>,
) -> Option<u32> {
    let site @ &Site { level, size, .. } = surveyor.site;
    let movement = graph.movement();
    let start = graph.point(node)?;
    let mut things = Things::new([Slot::EMPTY]);
    let mover = Mover::new(start).with_size(size).with_thing(things.insert(Thing::new(size, start)).ok()?);
    let mut mover = movement.locate(&surveyor.world(), mover).ok()?;
    let state = &mut surveyor.state;
    let mut follower = Follower::new(vec![Waypoint::EMPTY; steps + 1]);
    follower.take(&Navigator::new(graph, level, state), node, edge).ok()?;
    for tic in 0..MAX_TICS {
        let navigator = Navigator::new(graph, level, state);
        let Some(command) = follower.command(&navigator, &World::new(level).with_state(state), &mover, &mut []).ok()?
        else {
            return Some(tic * TIC_COST);
        };
        state.tic_planes(level, &mut things, near.iter().copied());
        // A line may work every door of the level, so only its near ones are started, once the mover has moved.
        let mut deferred = Vec::new();
        let goes_off_whole = |event: Event| {
            fired.insert(event.line);
            near_runs(site, event.line, near).map(|runs| deferred.push((event, runs))).is_none()
        };
        movement.play(level, state, &mut things, &mut mover, &command, goes_off_whole).ok()?;
        for (event, runs) in deferred {
            state.activate_runs(level, event, &runs);
        }
    }
    None
}
