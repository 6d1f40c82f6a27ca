//! Edges that work a door or a lift: each sets off a line, and then walks on to where that lets the mover go.

use super::machinery::{Heights, Switch, height_in};
use super::places::Place;
use super::proof::{Draft, Link};
use super::site::{Site, Surveyor};
use super::weave::Weave;
use hulltrace::Scalar;
use hulltrace::nav::raw::{NONE, Way, word};
use hulltrace::nav::{Edge, Follower, Graph, Navigator, TIC_COST, Waypoint};
use hulltrace::sector::{Event, Mover, Slot, TIC_RATE, Thing, Things, World};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

/// The longest walk from a line to a door or a lift that returns, and to one that stays.
const NEAR: u32 = 5 * TIC_RATE * TIC_COST;
const FAR: u32 = 8 * TIC_RATE * TIC_COST;

/// An errand must save this much on another way to the same place, since it is likely to have to wait.
const SAVING: u32 = TIC_RATE * TIC_COST;

/// An errand goes this far out of its way to depend on one link fewer that other lines might shut.
const FICKLE: u32 = 12 * TIC_COST;

/// The most errands from one start, and the most starts on each side of a line that is crossed.
const MAX_EXITS: usize = 8;
const MAX_STARTS: usize = 2;

/// The most doors in its way that are tried for a switch which has no errand as the level starts.
const MAX_RELEASES: usize = 4;

/// The longest errand, waiting included, in tics.
const MAX_TICS: u32 = 60 * TIC_RATE;

/// How far from an errand's path, in units, a door or a lift is still run while the errand is timed.
const SURROUNDINGS: f64 = 64.0;

/// How a line is set off.
#[derive(Clone, Copy)]
enum Start<S> {
    /// By using it from a place, facing a yaw.
    Press(u32, S),
    /// By taking a link.
    Cross(u32),
}

/// The cost of each place that has been reached, and the link by which it was.
type Reached = FxHashMap<u32, (u32, u32)>;

struct Planner<'w, 's, 'a, S: Scalar> {
    site: &'s Site<'a, S>,
    weave: &'w Weave<'s, 'a, S>,
    /// For each place, the links that leave it.
    leaving: Vec<Vec<u32>>,
}

/// Errands that may work, each with the planes that must have moved first. Their costs are guesses until [`time`] has
/// run them.
pub(super) fn propose<'s, 'a, S: Scalar>(
    site: &'s Site<'a, S>,
    weave: &Weave<'s, 'a, S>,
    progress: &mut dyn FnMut(f64),
) -> Vec<(Link, Heights)> {
    let mut planner = Planner { site, weave, leaving: vec![Vec::new(); weave.places.all.len()] };
    let mut crossings = BTreeMap::<_, Vec<u32>>::new();
    for (index, link) in (0..).zip(&weave.links) {
        planner.leaving[link.from as usize].push(index);
        let Some(way) = link.way.as_ref().filter(|_| planner.is_open(link, &Vec::new())) else { continue };
        for &line in &way.fires {
            let [a, b] = site.machinery.switches[&line].ends;
            let is_behind = (b - a).perp_dot(weave.places.all[link.from as usize].at - a) > 0.0;
            crossings.entry((line, is_behind)).or_default().push(index);
        }
    }
    let mut starts: Vec<_> = weave.stands.iter().map(|own| (own.line, Start::Press(own.place, own.yaw))).collect();
    for ((line, _), mut links) in crossings {
        links.sort_by_key(|&link| weave.links[link as usize].cost);
        starts.extend(links.into_iter().take(MAX_STARTS).map(|link| (line, Start::Cross(link))));
    }
    let errands = site.survey(&starts, progress, |own, &(line, start)| {
        let mut errands = |before: Heights| -> Vec<(Link, Heights)> {
            planner.errands(own, line, start, &before).into_iter().map(|link| (link, before.clone())).collect()
        };
        let mut found = errands(Vec::new());
        let mut befores = site.machinery.upsets(&site.machinery.switches[&line]);
        if let (true, Start::Press(place, _)) = (found.is_empty(), start) {
            befores.extend(planner.release(place, &site.machinery.switches[&line]));
        }
        found.extend(befores.into_iter().flat_map(errands));
        found
    });
    errands.concat()
}

impl<S: Scalar> Planner<'_, '_, '_, S> {
    fn errands(&self, surveyor: &mut Surveyor<'_, '_, S>, line: u32, start: Start<S>, before: &Heights) -> Vec<Link> {
        let links = &self.weave.links;
        let switch = &self.site.machinery.switches[&line];
        let (from, first) = match start {
            Start::Press(place, _) => (place, place),
            Start::Cross(link) => (links[link as usize].from, links[link as usize].to),
        };
        let budget = if switch.is_lasting { FAR } else { NEAR };
        let [moved, after] = [&switch.during, &switch.after].map(|own| {
            let mut heights: Heights =
                before.iter().filter(|other| height_in(own, other.0).is_none()).chain(own).copied().collect();
            heights.sort_by_key(|&(plane, _)| plane);
            heights
        });
        let mut during = Reached::default();
        self.flood(first, 0, budget, &moved, &mut during);
        let is_new = |link: u32| link != NONE && !self.is_open(&links[link as usize], before);
        let mut exits: Vec<_> =
            during.iter().filter(|(_, own)| is_new(own.1)).map(|(&place, own)| (own.0, place)).collect();
        if exits.is_empty() {
            return Vec::new();
        }
        exits.sort_unstable();

        let mut otherwise = Reached::default();
        let mut errands = Vec::new();
        self.flood(from, 0, budget + SAVING, before, &mut otherwise);
        for (cost, to) in exits {
            let place = &self.weave.places.all[to as usize];
            if otherwise.get(&to).is_some_and(|other| other.0 <= cost + SAVING)
                || surveyor.with(&after, |own| own.stand(place.at, place.support, 0.0)).is_none()
            {
                continue;
            }
            let back = |&link: &u32| Some(during[&links[link as usize].from].1).filter(|&link| link != NONE);
            let mut steps: Vec<_> = std::iter::successors(Some(during[&to].1), back).collect();
            steps.extend(if let Start::Cross(link) = start { Some(link) } else { None });
            steps.reverse();
            let mut draft = self.draft(line, switch, start, steps);
            draft.conditions.extend(before.iter().map(|&(plane, height)| (plane, [height; 2])));
            errands.push(Link { from, to, cost, way: Some(draft.into()) });
            if errands.len() == MAX_EXITS {
                break;
            }
            self.flood(to, cost, budget + SAVING, &after, &mut otherwise);
        }
        errands
    }

    /// What opens the nearest ways on, for a switch that is cut off from its door by another which starts shut.
    fn release(&self, place: u32, switch: &Switch) -> Vec<Heights> {
        let mut reached = Reached::default();
        let at_start = Vec::new();
        let mut found = Vec::<Heights>::new();
        self.flood(place, 0, NEAR, &at_start, &mut reached);
        let mut places: Vec<(u32, u32)> = reached.iter().map(|(&place, own)| (own.0, place)).collect();
        places.sort_unstable();
        let links =
            places.iter().flat_map(|own| &self.leaving[own.1 as usize]).map(|&link| &self.weave.links[link as usize]);
        for link in links.filter(|link| !reached.contains_key(&link.to) && !self.is_open(link, &at_start)) {
            for &(plane, _) in link.way.iter().flat_map(|way| &way.conditions) {
                for effect in self.site.machinery.final_effects(plane) {
                    if self.is_open(link, effect) && effect.iter().all(|own| height_in(&switch.during, own.0).is_none())
                    {
                        let is_new = found.len() < MAX_RELEASES && !found.contains(effect);
                        found.extend(is_new.then(|| effect.clone()));
                    }
                }
            }
        }
        found
    }

    fn draft(&self, line: u32, switch: &Switch, start: Start<S>, steps: Vec<u32>) -> Draft {
        let mut draft = Draft { line, ..Draft::default() };
        draft.flags = if switch.is_once { Way::ONCE } else { 0 } | if switch.is_lasting { Way::LASTING } else { 0 };
        if let Start::Press(_, yaw) = start {
            draft.flags |= Way::PRESS;
            draft.aim = word(yaw).get();
            draft.fires = vec![line];
        }
        for &step in &steps {
            let Some(way) = &self.weave.links[step as usize].way else { continue };
            draft.flags |= way.flags & (Way::LASTING | Way::ONCE);
            draft.fires.extend(&way.fires);
            for condition @ &(plane, _) in &way.conditions {
                if height_in(&switch.during, plane).is_some() && !matches!(start, Start::Cross(link) if link == step) {
                    draft.plane = plane;
                } else if !draft.conditions.contains(condition) {
                    draft.conditions.push(*condition);
                }
            }
        }
        Draft { steps, ..draft }
    }

    /// Whether a link is open with some planes moved, and the others as they start.
    fn is_open(&self, link: &Link, moved: &Heights) -> bool {
        let height = |plane| height_in(moved, plane).unwrap_or_else(|| self.site.machinery.height(plane));
        link.way
            .iter()
            .flat_map(|way| &way.conditions)
            .all(|&(plane, [low, high])| (low..=high).contains(&height(plane)))
    }

    /// Dijkstra's search, which lowers the costs that `reached` already has.
    fn flood(&self, from: u32, cost: u32, budget: u32, moved: &Heights, reached: &mut Reached) {
        let mut queue = BinaryHeap::from([Reverse((cost, from))]);
        reached.insert(from, (cost, NONE));
        while let Some(Reverse((cost, place))) = queue.pop() {
            for &index in
                self.leaving[place as usize].iter().take(if reached[&place].0 == cost { usize::MAX } else { 0 })
            {
                let link = &self.weave.links[index as usize];
                let is_fickle =
                    link.way.as_ref().is_some_and(|way| !(way.conditions.is_empty() && way.fires.is_empty()));
                let total = cost + link.cost + if is_fickle { FICKLE } else { 0 };
                if total <= budget
                    && reached.get(&link.to).is_none_or(|known| total < known.0)
                    && self.is_open(link, moved)
                {
                    reached.insert(link.to, (total, index));
                    queue.push(Reverse((total, link.to)));
                }
            }
        }
    }
}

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
        surveyor.state.reset_line(surveyor.site.level, line);
    }
    cost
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
    let Site { level, size, .. } = *surveyor.site;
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
        let note = |event: Event| {
            fired.insert(event.line);
            true
        };
        movement.play(level, state, &mut things, &mut mover, &command, note).ok()?;
    }
    None
}
