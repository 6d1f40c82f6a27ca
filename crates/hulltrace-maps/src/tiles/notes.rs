//! What a reader finds besides the tiles.

use super::Options;
use super::grid::{Grid, Tables};
use super::marks::{Marks, list};
use crate::error::quoted;
use crate::objects::ObjectTable;
use crate::{Error, Warning};
use hulltrace::tile::Faces;
use std::path::PathBuf;

/// What a reader finds besides the tiles.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    pub(crate) format: &'static str,
    /// The file's levels, if it can hold several, and the one that was read.
    pub(crate) levels: Vec<String>,
    pub(crate) chosen: usize,
    pub(crate) collision: Vec<String>,
    pub(crate) spawn_points: Vec<[i32; 2]>,
    pub(crate) objects: ObjectTable<i32>,
    /// The other files that were read.
    pub(crate) files: Vec<PathBuf>,
    pub(crate) warnings: Vec<Warning>,
}

impl Notes {
    /// Chooses among a file's levels, which are numbered as given, and returns the place of the chosen one.
    pub(super) fn choose(&mut self, levels: Vec<(usize, String)>, options: &Options) -> Result<usize, Error> {
        let all = list(levels.iter().map(|(_, name)| name));
        self.chosen = match &options.map {
            _ if levels.is_empty() => return Err(Error::damaged("file", "it holds no level")),
            None => 0,
            Some(wanted) => {
                let by_name = levels.iter().position(|(_, name)| name.eq_ignore_ascii_case(wanted));
                let by_number = || levels.iter().position(|&(number, _)| wanted.parse() == Ok(number));
                by_name
                    .or_else(by_number)
                    .ok_or_else(|| Error::Choice(format!("it has no level {}; it has {all}", quoted(wanted))))?
            }
        };
        if options.map.is_none() && levels.len() > 1 {
            self.warnings
                .push(Warning::new("file", format_args!("it holds the levels {all}; this is the first (--map NAME)")));
        }
        self.levels = levels.into_iter().map(|(_, name)| name).collect();
        Ok(self.chosen)
    }

    /// Shapes the cells that depend on their neighbours, and numbers the tiles as [`Grid::finish`] does. It warns of
    /// each mark that named nothing, and if no cell has a face.
    pub(super) fn finish(
        &mut self,
        mut grid: Grid,
        defined: Vec<(u32, Faces)>,
        marks: &Marks<'_>,
    ) -> Result<Tables, Error> {
        self.warnings.extend(marks.unmatched());
        if let full @ 1.. = grid.lean_slopes()? {
            let oddity = format!("{full} slope tiles lean on no one side, and are full tiles");
            self.warnings.push(Warning::new("map", oddity));
        }
        grid.join_ladders_to_floors()?;
        let tables = grid.finish(defined)?;
        let collides =
            |&tile: &u16| tile != 0 && tables.properties[..4].iter().any(|faces| faces[usize::from(tile)] != 0);
        if !tables.cells.iter().any(collides) {
            let advice = format!("to make something solid (--solid NAME), choose from {}", marks.candidates());
            self.warnings.push(Warning::new("map", format_args!("it defines no collision; {advice}")));
        }
        Ok(tables)
    }
}
