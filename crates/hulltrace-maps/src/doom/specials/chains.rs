//! The specials that spread from one sector to others: stairs and donuts.

use super::meaning::Chain;
use crate::Error;
use crate::doom::records::Records;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// The most lines that all of them together may look at.
const MAX_WORK: usize = 1 << 27;

/// The sector specials that mark the steps of Hexen's stairs, by turns.
const STEP_MARKS: [i32; 2] = [26, 27];

pub(super) struct Chains<'a> {
    records: &'a Records,
    /// For each sector, in the order of its two-sided lines: the other sector, and whether that is behind the line.
    borders: Vec<Vec<(u32, bool)>>,
    work: usize,
}

impl<'a> Chains<'a> {
    pub(super) fn new(records: &'a Records) -> Self {
        let mut borders = vec![Vec::new(); records.sectors.len()];
        for line in &records.lines {
            if let [Some(front), Some(back)] = line.sectors
                && front != back
            {
                borders[front as usize].push((back, true));
                borders[back as usize].push((front, false));
            }
        }
        Self { records, borders, work: 0 }
    }

    fn borders(&mut self, sector: u32) -> Result<&[(u32, bool)], Error> {
        self.work += 1 + self.borders[sector as usize].len();
        if self.work > MAX_WORK {
            let cause = format_args!("the stairs and donuts involve more lines than the limit of {MAX_WORK}");
            return Err(Error::too_large("specials", cause));
        }
        Ok(&self.borders[sector as usize])
    }

    /// Each step of the stairs that begin in some sectors: its sector, the one that its flight begins in, and its
    /// place in the flight, from 1.
    pub(super) fn steps(&mut self, firsts: &[u32], chain: Chain) -> Result<Vec<[u32; 3]>, Error> {
        let sectors = &self.records.sectors;
        let mut taken = FxHashSet::default();
        if chain == Chain::Marked {
            // Hexen starts every flight before it follows any, and Doom builds one flight after another.
            taken.extend(firsts);
        }
        let mut steps = Vec::new();
        for &first in firsts {
            if !taken.insert(first) && chain != Chain::Marked {
                continue;
            }
            let mut queue = VecDeque::from([(first, 1)]);
            while let Some((sector, place)) = queue.pop_front() {
                steps.push([sector, first, place]);
                let is_next = |&&(other, is_behind): &&(u32, bool)| {
                    let other = &sectors[other as usize];
                    let is_alike = other.floor_texture == sectors[first as usize].floor_texture;
                    match chain {
                        Chain::SameTexture => is_behind && is_alike,
                        Chain::AnyTexture => is_behind,
                        Chain::Marked => is_alike && other.special & 0xFF == STEP_MARKS[(place as usize - 1) % 2],
                    }
                };
                let next = self.borders(sector)?.iter().filter(is_next).filter(|(other, _)| taken.insert(*other));
                let branches = if chain == Chain::Marked { usize::MAX } else { 1 };
                queue.extend(next.take(branches).map(|&(other, _)| (other, place + 1)));
            }
        }
        Ok(steps)
    }

    /// The pool around a donut's pillar, and the sector beyond that.
    pub(super) fn donut(&mut self, pillar: u32) -> Result<Option<[u32; 2]>, Error> {
        let Some(&(pool, _)) = self.borders(pillar)?.first() else { return Ok(None) };
        Ok(self.borders(pool)?.iter().find(|&&(other, _)| other != pillar).map(|&(beyond, _)| [pool, beyond]))
    }
}
