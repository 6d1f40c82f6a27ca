//! What lies on each side of each line, in maps whose sectors are closed and in those whose are not.

use crate::doom::Warnings;
use crate::doom::records::Records;
use hulltrace::sector::raw::VOID;
use rustc_hash::FxHashMap;

/// For each line, the leaves in front of it and behind it; or `None` if it tells nothing.
///
/// A line with one sector on both sides bounds nothing. Behind a wall lies the void, but only if the wall is part of
/// closed loops: a lone one has its own sector all round it.
pub(super) fn leaves(records: &Records, warnings: &mut Warnings) -> Vec<Option<[i32; 2]>> {
    let merged = records.merged_vertices();
    let ends = |line: usize| records.lines[line].vertices.map(|vertex| merged[vertex as usize]);

    // In a closed outline as many edges leave each vertex as arrive. The void counts as one more sector.
    let mut balance =
        FxHashMap::<(Option<u32>, u32), i32>::with_capacity_and_hasher(merged.len() * 2, Default::default());
    let mut walls = Groups((0..merged.len() as u32).collect());

    for (number, line) in records.lines.iter().enumerate() {
        let [a, b] = ends(number);
        let [front, back] = line.spaces();
        for (sector, sign) in [(front, 1), (back, -1)] {
            *balance.entry((sector, a)).or_default() += sign;
            *balance.entry((sector, b)).or_default() -= sign;
        }
        if front.is_some() != back.is_some() {
            walls.join(a, b);
        }
    }

    let mut gaps: Vec<_> = balance.into_iter().filter(|&(_, sum)| sum != 0).map(|(gap, _)| gap).collect();
    gaps.sort_unstable();
    let mut is_open = vec![false; merged.len()];
    for group in gaps.chunk_by(|a, b| a.0 == b.0) {
        match group[0] {
            (None, _) => group.iter().for_each(|&(_, vertex)| is_open[walls.find(vertex) as usize] = true),
            (Some(sector), vertex) => {
                let at = records.vertices[vertex as usize].at;
                let oddity = format_args!("it is not closed: its outline breaks off at ({}, {})", at.x, at.y);
                warnings.note_as("unclosed", format_args!("sector {sector}"), oddity);
            }
        }
    }

    let leaves = records.lines.iter().enumerate().map(|(number, line)| {
        let [front, back] = line.spaces().map(|sector| sector.map(|sector| !(sector as i32)));
        let beyond = if is_open[walls.find(ends(number)[0]) as usize] { front.or(back)? } else { VOID };
        (front != back).then(|| [front.unwrap_or(beyond), back.unwrap_or(beyond)])
    });
    leaves.collect()
}

/// Vertices, joined into groups.
struct Groups(Vec<u32>);

impl Groups {
    fn find(&mut self, mut vertex: u32) -> u32 {
        while self.0[vertex as usize] != vertex {
            self.0[vertex as usize] = self.0[self.0[vertex as usize] as usize];
            vertex = self.0[vertex as usize];
        }
        vertex
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
