//! The roles that the user gives to the names in a map, and the names that the map offers.

use super::{Options, Role};
use crate::Warning;
use crate::error::quoted;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

/// The most names of one kind that are kept to offer in a message.
const MAX_OFFERED: usize = 1024;

/// What a name is the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Layer,
    Class,
    Property,
    Value,
    Tile,
}

impl Kind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Layer => "layer",
            Self::Class => "class",
            Self::Property => "property",
            Self::Value => "value",
            Self::Tile => "tile",
        }
    }
}

/// The user's choices, and the names that the map offers to choose from.
pub(super) struct Marks<'o> {
    options: &'o Options,
    /// Whether each of the user's marks has named something.
    used_marks: Vec<Cell<bool>>,
    /// Whether each of the user's layers has been found.
    found_layers: Vec<Cell<bool>>,
    /// By [`Kind`].
    offered: RefCell<[BTreeSet<String>; 5]>,
}

impl<'o> Marks<'o> {
    pub(super) fn new(options: &'o Options) -> Self {
        Self {
            options,
            used_marks: vec![Cell::new(false); options.marks.len()],
            found_layers: vec![Cell::new(false); options.layers.len()],
            offered: RefCell::default(),
        }
    }

    /// Notes that the map has this name, and returns the last role that the user gave it.
    pub(super) fn role(&self, kind: Kind, name: &str) -> Option<Role> {
        if name.is_empty() {
            return None;
        }
        let offered = &mut self.offered.borrow_mut()[kind as usize];
        if offered.len() < MAX_OFFERED && !offered.contains(name) {
            offered.insert(name.chars().take(256).collect());
        }
        let mut last = None;
        for ((mark, role), is_used) in self.options.marks.iter().zip(&self.used_marks) {
            if names(mark, kind, name) {
                is_used.set(true);
                last = Some(*role);
            }
        }
        last
    }

    /// The IDs of the Tiled tiles that the user marked.
    pub(super) fn tiles(&self) -> impl Iterator<Item = u32> {
        self.options.marks.iter().filter_map(|(mark, _)| mark.strip_prefix("tile:")?.trim().parse().ok())
    }

    /// Whether the user chose any layer.
    pub(super) fn chooses_layers(&self) -> bool {
        !self.options.layers.is_empty()
    }

    /// Whether the user chose the layer of this name, or `None` if no layer is chosen.
    pub(super) fn is_chosen(&self, layer: &str) -> Option<bool> {
        let mut is_chosen = false;
        for (mark, is_found) in self.options.layers.iter().zip(&self.found_layers) {
            if names(mark, Kind::Layer, layer) {
                is_found.set(true);
                is_chosen = true;
            }
        }
        self.chooses_layers().then_some(is_chosen)
    }

    /// A warning for each choice of something that the map does not have.
    pub(super) fn unmatched(&self) -> impl Iterator<Item = Warning> {
        let layers = self.options.layers.iter().zip(&self.found_layers);
        let marks = self.options.marks.iter().map(|(mark, _)| mark).zip(&self.used_marks);
        layers.chain(marks).filter(|(_, is_used)| !is_used.get()).map(|(mark, _)| {
            Warning::new("map", format_args!("it has nothing named {}; it has {}", quoted(mark), self.candidates()))
        })
    }

    /// All that the user could mark.
    pub(super) fn candidates(&self) -> String {
        let offered = self.offered.borrow();
        let kinds = [
            (Kind::Layer, "layers"),
            (Kind::Class, "classes"),
            (Kind::Property, "properties"),
            (Kind::Value, "values"),
        ];
        let kinds = kinds.into_iter().filter(|&(kind, _)| !offered[kind as usize].is_empty());
        let lists: Vec<_> = kinds.map(|(kind, plural)| format!("{plural} {}", list(&offered[kind as usize]))).collect();
        if lists.is_empty() { "no layers".into() } else { lists.join("; ") }
    }
}

/// Whether a mark of the user's, with or without a prefix such as `layer:`, is for this name.
fn names(mark: &str, kind: Kind, name: &str) -> bool {
    let is_same = |mark: &str| mark.trim().to_lowercase() == name.trim().to_lowercase();
    let narrowed = mark.strip_prefix(kind.name()).and_then(|rest| rest.strip_prefix(':'));
    (kind != Kind::Tile && is_same(mark)) || narrowed.is_some_and(is_same)
}

/// Names from a file, quoted, and no more of them than suits a message.
pub(super) fn list<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 24;
    let mut names = names.into_iter();
    let shown = names.by_ref().take(MOST).map(|name| quoted(name.as_ref())).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
