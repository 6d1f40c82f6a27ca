//! LDtk projects: the grids and the entities of one level. The other levels are passed over, and take no memory.

mod choice;
mod definitions;
mod entities;
mod layer;

use super::Options;
use super::budget::Budget;
use super::document::{ANY, Node, Value};
use super::grid::{Grid, Tables};
use super::marks::Marks;
use super::notes::Notes;
use super::parts::Parts;
use crate::Error;
use crate::error::quoted;
use definitions::Definitions;
use entities::Entities;
use layer::Layer;
use std::path::{Path, PathBuf};

const MAX_LAYERS: usize = 1024;

/// A project, or one level that was saved apart.
pub(super) fn recognises(root: &Node<'_>) -> bool {
    ["__header__", "defs", "layerInstances"].iter().any(|name| root.json(name).is_some())
}

pub(super) fn read(root: &Node<'_>, parts: &Parts<'_>, options: &Options, notes: &mut Notes) -> Result<Tables, Error> {
    notes.format = "LDtk";
    if root.json("layerInstances").is_some() {
        notes.choose(vec![(0, root.text("identifier").into())], options)?;
        let mut read = |project: &Node<'_>| read_level(project, root, root, options, notes);
        return match parts.map().and_then(project_of) {
            Some(path) => parts.with_document("project", &path.to_string_lossy(), &path, read),
            None => read(root),
        };
    }
    let level = Node::object(choose_level(root, options, notes)?)?;
    let external = level.text("externalRelPath");
    if external.is_empty() || level.json("layerInstances").is_some() {
        return read_level(root, &level, &level, options, notes);
    }
    let path = Parts::locate(parts.map(), "level file", &external)?;
    parts.with_document("level file", &external, &path, |file| read_level(root, &level, file, options, notes))
}

/// The project of a level that was saved apart, which has the names of its values. LDtk puts such levels in a folder
/// that is named after the project and lies beside it.
fn project_of(level: &Path) -> Option<PathBuf> {
    let project = level.canonicalize().ok()?.parent()?.with_added_extension("ldtk");
    project.is_file().then_some(project)
}

/// The level that the user asks for, among those of the project and of its worlds.
fn choose_level<'a>(project: &Node<'a>, options: &Options, notes: &mut Notes) -> Result<Value<'a>, Error> {
    let mut levels = Vec::new();
    let mut names = Vec::new();
    let mut add_levels = |world: &Node<'a>| {
        world.for_each_value("levels", |level| {
            let name = Node::object(level)?.field("identifier").map(String::from);
            let place = format_args!("level {}", levels.len());
            names.push((levels.len(), name.ok_or_else(|| Error::damaged(place, "identifier is missing"))?));
            levels.push(level);
            Ok(())
        })
    };
    add_levels(project)?;
    project.for_each_in("worlds", |world| add_levels(&world))?;
    Ok(levels[notes.choose(names, options)?])
}

/// Reads a level, whose layers are in `contents`: the level itself, or the file that it was saved in.
fn read_level(
    project: &Node<'_>,
    level: &Node<'_>,
    contents: &Node<'_>,
    options: &Options,
    notes: &mut Notes,
) -> Result<Tables, Error> {
    let place = format!("level {}", quoted(&level.text("identifier")));
    let marks = Marks::new(options);
    let budget = Budget::default();
    let definitions = Definitions::read(project)?;
    let mut layers = Vec::new();
    let mut entity_layers = Vec::new();
    contents.for_each_in("layerInstances", |node| {
        if layers.len() + entity_layers.len() == MAX_LAYERS {
            return Err(Error::too_large(&place, format_args!("it has more layers than the limit of {MAX_LAYERS}")));
        }
        match &*node.text("__type") {
            "Entities" => entity_layers.push(node.clone()),
            _ => layers.push(Layer::read(node.clone(), &definitions, &marks, &budget, &place)?),
        }
        Ok(())
    })?;
    // The file has the top layer first.
    layers.reverse();
    let used = choice::choose(&layers, &place, &mut notes.warnings);

    let grid_size = match used.iter().map(|layer| layer.grid_size).min().or(layers.first().map(|layer| layer.grid_size))
    {
        Some(pixels) => pixels,
        None => project.whole("defaultGridSize", 1..=1 << 16, Some(16), "project")?,
    };
    let cells = |side| Ok::<_, Error>((level.whole(side, ANY, None, &place)? + grid_size - 1) / grid_size);
    let mut grid = Grid::new([0; 2], [cells("pxWid")?, cells("pxHei")?], grid_size, &place)?;
    for layer in &used {
        layer.draw(&mut grid, grid_size, &budget, notes)?;
    }
    let mut entities = Entities::new(&marks, grid_size as f64, !used.is_empty());
    for layer in &entity_layers {
        entities.add_layer(layer, &place)?;
    }
    entities.finish(&mut grid, &budget, &place, notes)?;
    notes.finish(grid, Vec::new(), &marks)
}
