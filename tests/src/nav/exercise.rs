//! What the fuzz target does with a baked level that has a graph. Tests replay its finds through the same code.

use hulltrace::baked::raw::{CHECKED_FROM, checksum};
use hulltrace::nav::{Follower, Navigator, Visit, Waypoint};
use hulltrace::sector::{Mover, Thing, World};
use hulltrace::{Fixed, Scalar};
use hulltrace_maps::SectorMap;
use hulltrace_maps::nav::OwnedGraph;

/// The most tics that a follower is given. A damaged graph can keep one waiting for minutes.
const TICS: usize = 200;

/// Opens a file in the backend that it is for, and searches and walks its graph. The checksum is put right first, so
/// that damage reaches the checks behind it. Returns whether the graph opened.
pub fn baked(file: &[u8]) -> bool {
    let Some(checked) = file.get(CHECKED_FROM..) else { return false };
    let sum = checksum(checked);
    let mut file = file.to_vec();
    file[CHECKED_FROM - 4..CHECKED_FROM].copy_from_slice(&sum.to_le_bytes());
    walk::<f32>(&file, sum).or_else(|| walk::<Fixed>(&file, sum)).is_some()
}

fn walk<S: Scalar>(file: &[u8], seed: u32) -> Option<()> {
    let map = SectorMap::<S>::from_baked(file).ok()?;
    let graph = OwnedGraph::from_baked(file, map.level()).ok()??;
    let graph = graph.view();
    let level = map.level();
    let mut rng = fastrand::Rng::with_seed(seed.into());
    let mut visits = vec![Visit::EMPTY; graph.node_count()];
    for _ in 0..graph.node_count().min(3) {
        let [start, goal] = [(); 2].map(|()| graph.point(rng.u32(..graph.node_count() as u32)).unwrap());
        let mut state = map.new_state();
        let mut things = map.new_things(1);
        let thing = things.insert(Thing::new(graph.size(), start)).unwrap();
        let mut mover = Mover::new(start).with_size(graph.size()).with_thing(thing);
        let mut follower = Follower::new([Waypoint::EMPTY; 128]);
        // Any answer will do: what is checked is that there is one.
        let _ = Navigator::new(graph, level, &state).reachable(start, &mut visits).map(Iterator::count);
        let _ = follower.go(&Navigator::new(graph, level, &state), &mover, goal, &mut visits);
        for _ in 0..TICS {
            let world = World::new(level).with_state(&state).with_things(&things);
            let navigator = Navigator::new(graph, level, &state);
            let Ok(Some(command)) = follower.command(&navigator, &world, &mover, &mut visits) else { break };
            state.tic(level, &mut things, drop);
            let _ = graph.movement().play(level, &mut state, &mut things, &mut mover, &command, |_| true);
        }
    }
    Some(())
}
