//! Edges that work a door or a lift: each sets off a line, and then walks on to where that lets the mover go.

use super::effect::Heights;
use super::machinery::{Switch, height_in};
use super::places::Place;
use super::proof::{Draft, Link};
use super::site::{Site, Surveyor};
use super::trial::planes_near;
use super::weave::Weave;
use hulltrace::Scalar;
use hulltrace::nav::TIC_COST;
use hulltrace::nav::raw::{NONE, Way, word};
use hulltrace::sector::TIC_RATE;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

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

/// If more planes than this must have moved before an errand, it checks only those near its path.
const MAX_PRECONDITIONS: usize = 64;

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

/// Sets of heights laid over those of the start. The first that has a plane decides its height.
type Layers<'h> = [&'h Heights];

struct Planner<'w, 's, 'a, S: Scalar> {
    site: &'s Site<'a, S>,
    weave: &'w Weave<'s, 'a, S>,
    /// For each place, the links that leave it.
    leaving: Vec<Vec<u32>>,
}

/// Errands that may work, each with the planes that must have moved first. Their costs are guesses until
/// [`time`](super::trial::time) has run them.
pub(super) fn propose<'s, 'a, S: Scalar>(
    site: &'s Site<'a, S>,
    weave: &Weave<'s, 'a, S>,
    progress: &mut dyn FnMut(f64),
) -> Vec<(Link, Heights)> {
    let mut planner = Planner { site, weave, leaving: vec![Vec::new(); weave.places.all.len()] };
    let mut crossings = BTreeMap::<_, Vec<u32>>::new();
    for (index, link) in (0..).zip(&weave.links) {
        planner.leaving[link.from as usize].push(index);
        let Some(way) = link.way.as_ref().filter(|_| planner.is_open(link, &[])) else { continue };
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
        let switch = &site.machinery.switches[&line];
        let mut found = planner.errands(own, line, start, &Vec::new());
        let mut befores: Vec<_> = site.machinery.upsets(switch).iter().collect();
        if let (true, Start::Press(place, _)) = (found.is_empty(), start) {
            befores.extend(planner.release(place, switch));
        }
        found.extend(befores.into_iter().flat_map(|before| planner.errands(own, line, start, before)));
        found
    });
    errands.concat()
}

impl<S: Scalar> Planner<'_, '_, '_, S> {
    /// The errands from one start, once the planes of `before` have moved. Each comes with the heights that it needs.
    fn errands(
        &self,
        surveyor: &mut Surveyor<'_, '_, S>,
        line: u32,
        start: Start<S>,
        before: &Heights,
    ) -> Vec<(Link, Heights)> {
        let links = &self.weave.links;
        let switch = &self.site.machinery.switches[&line];
        let (from, first) = match start {
            Start::Press(place, _) => (place, place),
            Start::Cross(link) => (links[link as usize].from, links[link as usize].to),
        };
        let budget = if switch.effect.is_lasting { FAR } else { NEAR };
        let moved = [&switch.effect.during, before];
        let after = [&switch.effect.after, before];
        let mut during = Reached::default();
        self.flood(first, 0, budget, &moved, &mut during);
        let is_new = |link: u32| link != NONE && !self.is_open(&links[link as usize], &[before]);
        let mut exits: Vec<_> =
            during.iter().filter(|(_, own)| is_new(own.1)).map(|(&place, own)| (own.0, place)).collect();
        if exits.is_empty() {
            return Vec::new();
        }
        exits.sort_unstable();

        let mut otherwise = Reached::default();
        let mut errands = Vec::new();
        self.flood(from, 0, budget + SAVING, &[before], &mut otherwise);
        for (cost, to) in exits {
            let place = &self.weave.places.all[to as usize];
            if otherwise.get(&to).is_some_and(|other| other.0 <= cost + SAVING)
                || !self.has_room(surveyor, place, &after)
            {
                continue;
            }
            let back = |&link: &u32| Some(during[&links[link as usize].from].1).filter(|&link| link != NONE);
            let mut steps: Vec<_> = std::iter::successors(Some(during[&to].1), back).collect();
            steps.extend(if let Start::Cross(link) = start { Some(link) } else { None });
            steps.reverse();
            let mut draft = self.draft(line, switch, start, steps);
            let needed = self.preconditions(&draft, before);
            draft.conditions.extend(needed.iter().map(|&(plane, height)| (plane, [height; 2])));
            errands.push((Link { from, to, cost, way: Some(draft.into()) }, needed));
            if errands.len() == MAX_EXITS {
                break;
            }
            self.flood(to, cost, budget + SAVING, &after, &mut otherwise);
        }
        errands
    }

    /// Whether the mover fits at a place once some planes have moved.
    fn has_room(&self, surveyor: &mut Surveyor<'_, '_, S>, place: &Place, moved: &Layers<'_>) -> bool {
        let mut planes = Vec::new();
        self.site.machinery.add_planes([place.at; 2], self.site.radius() + 1.0, &mut planes);
        surveyor.with(&heights_of(&planes, moved), |own| own.stand(place.at, place.support, 0.0)).is_some()
    }

    fn preconditions(&self, errand: &Draft, before: &Heights) -> Heights {
        if before.len() <= MAX_PRECONDITIONS {
            return before.clone();
        }
        heights_of(&planes_near(self.site, &self.weave.places.all, &self.weave.links, errand), &[before])
    }

    /// What opens the nearest ways on, for a switch that is cut off from its door by another which starts shut.
    fn release(&self, place: u32, switch: &Switch) -> Vec<&Heights> {
        let mut reached = Reached::default();
        let mut found = Vec::<&Heights>::new();
        self.flood(place, 0, NEAR, &[], &mut reached);
        let mut places: Vec<(u32, u32)> = reached.iter().map(|(&place, own)| (own.0, place)).collect();
        places.sort_unstable();
        let links =
            places.iter().flat_map(|own| &self.leaving[own.1 as usize]).map(|&link| &self.weave.links[link as usize]);
        for link in links.filter(|link| !reached.contains_key(&link.to) && !self.is_open(link, &[])) {
            for &(plane, _) in link.way.iter().flat_map(|way| &way.conditions) {
                for effect in self.site.machinery.final_effects(plane) {
                    let is_new = found.len() < MAX_RELEASES && found.iter().all(|&other| !std::ptr::eq(other, effect));
                    if is_new && self.is_open(link, &[effect]) && are_disjoint(effect, &switch.effect.during) {
                        found.push(effect);
                    }
                }
            }
        }
        found
    }

    fn draft(&self, line: u32, switch: &Switch, start: Start<S>, steps: Vec<u32>) -> Draft {
        let mut draft = Draft { line, ..Draft::default() };
        draft.flags =
            if switch.is_once { Way::ONCE } else { 0 } | if switch.effect.is_lasting { Way::LASTING } else { 0 };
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
                if height_in(&switch.effect.during, plane).is_some()
                    && !matches!(start, Start::Cross(link) if link == step)
                {
                    draft.plane = plane;
                } else if !draft.conditions.contains(condition) {
                    draft.conditions.push(*condition);
                }
            }
        }
        Draft { steps, ..draft }
    }

    /// Whether a link is open with some planes moved, and the others as they start.
    fn is_open(&self, link: &Link, moved: &Layers<'_>) -> bool {
        let height = |plane| height_among(moved, plane).unwrap_or_else(|| self.site.machinery.height(plane));
        link.way
            .iter()
            .flat_map(|way| &way.conditions)
            .all(|&(plane, [low, high])| (low..=high).contains(&height(plane)))
    }

    /// Dijkstra's search, which lowers the costs that `reached` already has.
    fn flood(&self, from: u32, cost: u32, budget: u32, moved: &Layers<'_>, reached: &mut Reached) {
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

fn height_among(layers: &Layers<'_>, plane: u32) -> Option<f64> {
    layers.iter().find_map(|heights| height_in(heights, plane))
}

/// Those of some planes that have moved, with their heights.
fn heights_of(planes: &[u32], moved: &Layers<'_>) -> Heights {
    planes.iter().filter_map(|&plane| Some((plane, height_among(moved, plane)?))).collect()
}

/// Whether two sets of heights have no plane in common.
fn are_disjoint(a: &Heights, b: &Heights) -> bool {
    let (fewer, more) = if a.len() < b.len() { (a, b) } else { (b, a) };
    fewer.iter().all(|&(plane, _)| height_in(more, plane).is_none())
}
