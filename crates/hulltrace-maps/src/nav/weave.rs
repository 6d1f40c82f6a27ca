//! Chooses the nodes, and the pairs of them between which an edge is tried.
//!
//! The middles of neighbouring subsectors are tried first, which settles most borders. Where that fails, or a sliver
//! has no middle, the points at which the mover can cross the border become nodes too. Each of those is joined to
//! the middles beside it; and where that fails, to a node off the corner in the way and to the other nodes nearby.

use super::partition::{Border, Subsector, partition};
use super::places::Place;
use super::proof::{Link, Places, Proof};
use super::site::Site;
use super::{Progress, exact, flat};
use crate::Error;
use hulltrace::Scalar;
use rustc_hash::FxHashMap;

/// How many other nodes one is joined to, in each subsector whose middle it cannot be joined to.
const NEIGHBOURS: usize = 7;

/// A place from which a line is used.
pub(super) struct Stand<S> {
    pub(super) line: u32,
    pub(super) place: u32,
    pub(super) yaw: S,
}

pub(super) struct Weave<'s, 'a, S: Scalar> {
    site: &'s Site<'a, S>,
    pub(super) places: Places,
    pub(super) links: Vec<Link>,
    pub(super) stands: Vec<Stand<S>>,
    /// For each subsector: its middles, its other places, and the subsectors into which the mover can cross.
    middles: Vec<Vec<u32>>,
    members: Vec<Vec<u32>>,
    neighbours: Vec<Vec<u32>>,
    /// For each pair that has been tried, whether it gave an edge and whether it failed.
    tried: FxHashMap<[u32; 2], (bool, bool)>,
}

impl<'s, 'a, S: Scalar> Weave<'s, 'a, S> {
    pub(super) fn new(site: &'s Site<'a, S>, progress: &mut Progress<'_>) -> Result<Self, Error> {
        let lines = (0..site.level.line_count() as u32).filter_map(|line| {
            site.level.line(line).filter(|_| site.machinery.matters(line)).map(|own| own.ends.map(flat))
        });
        let lines = lines.filter(|[a, b]| a != b).collect();
        let (subsectors, borders) = partition(lines, |at| site.level.sector_at(exact(at)))?;
        let none = vec![Vec::new(); subsectors.len()];
        let mut weave = Self {
            site,
            places: Places { all: Vec::new(), arrivals: FxHashMap::default() },
            links: Vec::new(),
            stands: Vec::new(),
            middles: Vec::new(),
            members: none.clone(),
            neighbours: none,
            tried: FxHashMap::default(),
        };
        for middles in site.survey(&subsectors, &mut progress.stage(8), |own, subsector| own.middles(subsector)) {
            let middles = middles.into_iter().map(|place| weave.add(place)).collect();
            weave.middles.push(middles);
        }
        weave.add_machinery(&subsectors);
        weave.cross_borders(&subsectors, &borders, progress);
        weave.join_members(progress);
        Ok(weave)
    }

    fn add(&mut self, place: Place) -> u32 {
        self.places.all.push(place);
        self.places.all.len() as u32 - 1
    }

    /// Adds the places at switches and past teleporters.
    fn add_machinery(&mut self, subsectors: &[Subsector]) {
        let switches: Vec<_> = self.site.machinery.switches.iter().collect();
        let found = self.site.survey(&switches, &mut |_| (), |own, &(&line, switch)| {
            let stands = if switch.is_used { own.stands(line, switch) } else { Vec::new() };
            let arrival = switch
                .effect
                .destination
                .filter(|_| switch.is_crossed)
                .and_then(|(sector, at)| own.arrival(sector, at));
            (line, stands, arrival)
        });
        // No subsector is wider than a cell, so a point's has its middle in the point's cell or in one beside it.
        let cell = |at: glam::DVec2| (at / super::partition::MAX_WIDTH).floor().as_ivec2();
        let mut cells = FxHashMap::<_, Vec<usize>>::default();
        (0..subsectors.len()).for_each(|index| cells.entry(cell(subsectors[index].middle)).or_default().push(index));
        let mut known = FxHashMap::default();
        let mut add = |weave: &mut Self, place: Place| {
            *known.entry(key(&place)).or_insert_with(|| {
                let index = weave.add(place);
                let around =
                    (0..9).filter_map(|own| cells.get(&(cell(place.at) + glam::IVec2::new(own % 3 - 1, own / 3 - 1))));
                for &subsector in around.flatten().filter(|&&own| subsectors[own].holds(place.at)) {
                    weave.members[subsector].push(index);
                }
                index
            })
        };
        for (line, stands, arrival) in found {
            for (place, yaw) in stands {
                let place = add(self, place);
                self.stands.push(Stand { line, place, yaw });
            }
            if let Some(place) = arrival.map(|place| add(self, place)) {
                self.places.arrivals.insert(line, place);
            }
        }
    }

    fn cross_borders(&mut self, subsectors: &[Subsector], borders: &[Border], progress: &mut Progress<'_>) {
        let crossings = self.site.survey(borders, &mut progress.stage(20), |own, border| {
            own.crossings(border, border.subsectors.map(|index| subsectors[index as usize].sector))
        });
        let crossings = || {
            borders.iter().zip(&crossings).flat_map(|(own, places)| places.iter().map(|place| (own.subsectors, place)))
        };
        let pair = |weave: &Self, [a, b]: [u32; 2], place: &Place| {
            Some([weave.middle_under(a, place)?, weave.middle_under(b, place)?])
        };
        let pairs = crossings().filter_map(|(sides, place)| pair(self, sides, place)).collect();
        self.join(pairs, true, &mut progress.stage(55));

        for (sides @ [a, b], place) in crossings() {
            self.neighbours[a as usize].push(b);
            self.neighbours[b as usize].push(a);
            if !pair(self, sides, place).is_some_and(|pair| self.is_settled(pair)) {
                let index = self.add(*place);
                sides.iter().for_each(|&side| self.members[side as usize].push(index));
            }
        }
    }

    fn join_members(&mut self, progress: &mut Progress<'_>) {
        let members: Vec<_> = (0..)
            .zip(&self.members)
            .flat_map(|(own, members)| members.iter().map(move |&member| (own, member)))
            .collect();
        let pair = |weave: &Self, (subsector, member): (u32, u32)| {
            Some([member, weave.middle_under(subsector, &weave.places.all[member as usize])?])
        };
        self.join(members.iter().filter_map(|&member| pair(self, member)).collect(), true, &mut progress.stage(68));

        let is_loose = |weave: &Self, member| !pair(weave, member).is_some_and(|pair| weave.is_settled(pair));
        let mut loose: Vec<_> = members.into_iter().filter(|&member| is_loose(self, member)).collect();
        let hidden: Vec<_> = loose.iter().filter_map(|&member| Some((member.0, pair(self, member)?))).collect();
        let bends = self.site.survey(&hidden, &mut |_| (), |own, &(_, [a, b])| {
            own.bend(&self.places.all[a as usize], &self.places.all[b as usize])
        });
        let mut pairs = Vec::new();
        let mut known = FxHashMap::default();
        for ((subsector, [a, b]), place) in hidden.into_iter().zip(bends).filter_map(|(own, bend)| Some((own, bend?))) {
            let bend = *known.entry(key(&place)).or_insert_with(|| self.add(place));
            if !self.members[subsector as usize].contains(&bend) {
                self.members[subsector as usize].push(bend);
                loose.push((subsector, bend));
            }
            pairs.extend([[a, bend], [bend, b]]);
        }
        self.join(pairs, false, &mut progress.stage(72));

        let mut pairs = Vec::new();
        for (subsector, member) in loose.into_iter().filter(|&member| is_loose(self, member)) {
            let place = |index: u32| self.places.all[index as usize].at.extend(self.places.all[index as usize].z);
            let middles = self.neighbours[subsector as usize].iter().flat_map(|&own| &self.middles[own as usize]);
            let mut others: Vec<_> = self.members[subsector as usize].iter().chain(middles).copied().collect();
            others.sort();
            others.dedup();
            others.retain(|&other| other != member);
            if others.len() > NEIGHBOURS {
                // The bits of a distance are in the order of its value.
                others.select_nth_unstable_by_key(NEIGHBOURS, |&other| {
                    (place(other).distance(place(member)).to_bits(), other)
                });
            }
            pairs.extend(others.into_iter().take(NEIGHBOURS).map(|other| [member, other]));
        }
        self.join(pairs, false, &mut progress.stage(88));
    }

    /// The middle of the storey of a subsector onto which a mover comes from a place.
    fn middle_under(&self, subsector: u32, place: &Place) -> Option<u32> {
        let middles = &self.middles[subsector as usize];
        let z = |index: u32| self.places.all[index as usize].z;
        let below = middles.iter().filter(|&&index| z(index) <= place.z + self.site.step());
        below.max_by(|&&a, &&b| z(a).total_cmp(&z(b))).or(middles.first()).copied()
    }

    /// Whether two places are joined in each direction that is not too steep a climb.
    fn is_settled(&self, [a, b]: [u32; 2]) -> bool {
        let [there, back] = [[a, b], [b, a]].map(|pair| self.tried.get(&pair).copied().unwrap_or_default());
        (there.0 || back.0) && !(there.1 || back.1)
    }

    /// Tries each pair that is new, both ways.
    fn join(&mut self, pairs: Vec<[u32; 2]>, are_adjacent: bool, progress: &mut dyn FnMut(f64)) {
        let mut pairs: Vec<_> = pairs.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        pairs.sort_unstable();
        pairs.dedup();
        pairs.retain(|pair| !self.tried.contains_key(pair));
        let models = self.models(&pairs);
        let prove = |chosen: &[usize], progress: &mut dyn FnMut(f64)| {
            let proofs =
                self.site.survey(chosen, progress, |own, &index| own.prove(&self.places, pairs[index], are_adjacent));
            FxHashMap::from_iter(chosen.iter().copied().zip(proofs))
        };
        let (originals, copies): (Vec<_>, Vec<_>) = (0..pairs.len()).partition(|&index| models[index] == index);
        let mut proofs = prove(&originals, progress);
        let (plain, others): (Vec<_>, Vec<_>) =
            copies.into_iter().partition(|&index| proofs[&models[index]].is_plain());
        proofs.extend(prove(&others, &mut |_| ()));
        for index in plain {
            let [from, to] = pairs[index];
            let link = Link { from, to, ..proofs[&models[index]].links[0].clone() };
            proofs.insert(index, Proof { links: vec![link], has_failed: false });
        }
        for (index, pair) in pairs.into_iter().enumerate() {
            let Some(Proof { links, has_failed }) = proofs.remove(&index) else { continue };
            self.tried.insert(pair, (!links.is_empty(), has_failed));
            self.links.extend(links);
        }
    }

    /// For each pair, the first whose walk is the same: as far and in the same direction, over the open ground of one
    /// sector. A vast hall has few different walks.
    fn models(&self, pairs: &[[u32; 2]]) -> Vec<usize> {
        let walks = self.site.survey(pairs, &mut |_| (), |own, pair| {
            let path @ [from, to] = pair.map(|place| self.places.all[place as usize].at);
            Some((own.site.open_ground(path)?, (to - from).to_array().map(f64::to_bits)))
        });
        let mut firsts = FxHashMap::default();
        let model = |(index, walk): (usize, Option<_>)| walk.map_or(index, |walk| *firsts.entry(walk).or_insert(index));
        walks.into_iter().enumerate().map(model).collect()
    }
}

fn key(place: &Place) -> [u64; 3] {
    place.at.extend(place.z).to_array().map(f64::to_bits)
}
