//! The sections of a baked navigation graph, which follow those of its sector level.

use super::{Baked, BakedError, raw};
use crate::nav::Graph;
use crate::nav::raw::{Header, Parts, SECTIONS, VERSION, Word};
use crate::scalar::Scalar;
use crate::sector::Level;

impl<'a> Baked<'a> {
    /// The navigation graph, if one was baked with the level. `level` is the file's own. This reads every edge, so
    /// keep the result.
    pub fn graph<S: Scalar>(&self, level: &Level<'_, S>) -> Result<Option<Graph<'a, S>>, BakedError> {
        self.expect::<S>(raw::SECTOR_KIND)?;
        let [header, nodes, cells, edges, ways, conditions, lists] = SECTIONS;
        if self.sections().iter().all(|section| section.tag != header) {
            return Ok(None);
        }
        match self.section::<Word>(header)?.first().map(|version| version.get()) {
            Some(VERSION) => {}
            Some(version) if version > VERSION => return Err(BakedError::Newer(version)),
            _ => return Err(BakedError::BadSection),
        }
        let parts = Parts {
            header: self.section::<Header>(header)?.first().ok_or(BakedError::BadSection)?,
            nodes: self.section(nodes)?,
            cells: self.section(cells)?,
            edges: self.section(edges)?,
            ways: self.section(ways)?,
            conditions: self.section(conditions)?,
            lists: self.section(lists)?,
        };
        Graph::from_parts(parts, level).map(Some).map_err(BakedError::Unsound)
    }
}
