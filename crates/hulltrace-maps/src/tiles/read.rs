//! Hands a file to the reader of its format.

use super::grid::Tables;
use super::notes::Notes;
use super::{Options, document, keen, ldtk, tiled};
use crate::container::with_baked;
use crate::error::quoted;
use crate::{Error, Warning};
use hulltrace::baked::Baked;
use std::path::Path;

/// Reads a map or a baked level. The files that it refers to lie beside `path`.
pub(crate) fn read(bytes: &[u8], path: Option<&Path>, options: &Options) -> Result<(Tables, Notes), Error> {
    let mut notes = Notes::default();
    let tables = if Baked::is_baked(bytes) {
        refuse_marks(options, "a baked level")?;
        with_baked(bytes, |baked| {
            (notes.format, notes.spawn_points) = ("baked tile level", baked.tile_spawn_points().collect());
            Ok(Tables::copy_of(&baked.tile_level()?))
        })?
    } else if keen::recognises(bytes) {
        refuse_marks(options, "a Keen level")?;
        keen::read(bytes, path, options, &mut notes)?
    } else {
        let (root, folder) = (document::parse(bytes)?, path.and_then(Path::parent));
        let read = if ldtk::recognises(&root) { ldtk::read } else { tiled::read };
        read(&root, folder, options, &mut notes)?
    };
    if let Some(name) = options.map.as_ref().filter(|_| notes.levels.is_empty()) {
        notes
            .warnings
            .push(Warning::new("file", format_args!("it holds one level, so the name {} is not used", quoted(name))));
    }
    Ok((tables, notes))
}

fn refuse_marks(options: &Options, what: &str) -> Result<(), Error> {
    match options.layers.first().or(options.marks.first().map(|(name, _)| name)) {
        Some(name) => {
            Err(Error::Choice(format!("{what} has its own faces, and nothing named {} to mark", quoted(name))))
        }
        None => Ok(()),
    }
}
