//! Hands a file to the reader of its format.

use super::document::{MAX_TEXT, Node, is_text};
use super::grid::Tables;
use super::notes::Notes;
use super::parts::Parts;
use super::{Options, keen, ldtk, tiled};
use crate::container::with_baked;
use crate::error::quoted;
use crate::objects::ObjectTable;
use crate::{Error, Warning, foreign, text};
use hulltrace::baked::Baked;
use std::path::Path;

/// Reads a map or a baked level. The files that it refers to lie beside `path`.
pub(crate) fn read(bytes: &[u8], path: Option<&Path>, options: &Options) -> Result<(Tables, Notes), Error> {
    let mut notes = Notes::default();
    let parts = Parts::new(path);
    let tables = if Baked::is_baked(bytes) {
        read_baked(bytes, options, &mut notes)?
    } else if keen::recognises(bytes, path) || (options.maphead.is_some() && !is_text(bytes)) {
        ignore_marks(options, "a Keen level", &mut notes);
        keen::read(bytes, &parts, options, &mut notes)?
    } else {
        read_text(bytes, &parts, options, &mut notes)?
    };
    notes.files = parts.into_paths();

    let mut warn = |oddity: String| notes.warnings.push(Warning::new("file", oddity));
    if let Some(name) = options.map.as_ref().filter(|_| notes.levels.is_empty()) {
        warn(format!("it holds one level, so the name {} is not used", quoted(name)));
    }
    let keen_flags = [
        ("--maphead", options.maphead.is_some()),
        ("--tileinfo", options.tileinfo.is_some()),
        ("--background-tiles", options.background_tiles.is_some()),
    ];
    for (flag, _) in keen_flags.into_iter().filter(|&(_, is_given)| is_given && notes.format != keen::FORMAT) {
        warn(format!("it is not one of Keen's, so {flag} does nothing"));
    }
    Ok((tables, notes))
}

fn read_baked(bytes: &[u8], options: &Options, notes: &mut Notes) -> Result<Tables, Error> {
    ignore_marks(options, "a baked level", notes);
    notes.format = "baked tile level";
    with_baked(bytes, |baked| {
        let tables = Tables::copy_of(&baked.tile_level()?);
        notes.spawn_points = baked.tile_spawn_points().collect();
        notes.objects = ObjectTable::copy_of(baked.objects()?);
        Ok(tables)
    })
}

fn read_text(bytes: &[u8], parts: &Parts<'_>, options: &Options, notes: &mut Notes) -> Result<Tables, Error> {
    if bytes.len() > MAX_TEXT {
        return Err(Error::too_large("file", format_args!("it is larger than the limit of {MAX_TEXT} bytes")));
    }
    foreign::refuse(bytes)?;
    let text = text::decode(bytes);
    let root = Node::root(&text)?;
    let read = if ldtk::recognises(&root) { ldtk::read } else { tiled::read };
    let tables = read(&root, parts, options, notes)?;
    let origins = notes.objects.view().spawn_points().map(|object| object.origin());
    notes.spawn_points = origins.map(|[x, y, _]| [x, y]).collect();
    Ok(tables)
}

/// Warns of each layer and mark that the user named, in a level that has no names.
fn ignore_marks(options: &Options, what: &str, notes: &mut Notes) {
    for name in options.layers.iter().chain(options.marks.iter().map(|(name, _)| name)) {
        let oddity = format!("{what} has its own faces, and nothing named {} to mark", quoted(name));
        notes.warnings.push(Warning::new("file", oddity));
    }
}
