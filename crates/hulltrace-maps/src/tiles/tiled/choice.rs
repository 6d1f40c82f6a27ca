//! Decides which layers collide, and whether by their tiles' marks or as a whole.

use super::layers::{Layer, LayerKind};
use super::survey::Contents;
use crate::Warning;
use crate::tiles::Role;
use crate::tiles::marks::list;
use crate::tiles::words::Hint;

/// What is solid in a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Usage {
    /// The tiles or objects that are marked so.
    Marked,
    /// All that is not marked otherwise.
    Whole,
}

/// A layer, what is in it, and how it is used, if at all.
pub(super) struct Choice<'a> {
    pub(super) layer: Layer<'a>,
    pub(super) contents: Contents,
    pub(super) usage: Option<Usage>,
}

impl Choice<'_> {
    /// The role of all in it that has no label of its own.
    pub(super) fn whole_role(&self) -> Option<Role> {
        (self.usage == Some(Usage::Whole)).then(|| self.layer.special_role().unwrap_or(Role::Solid))
    }

    /// Whether it has something solid that is not called a platform.
    pub(super) fn has_plain_solids(&self) -> bool {
        let is_solid_unmarked = self.whole_role() == Some(Role::Solid) || self.contents.has_shapes;
        self.usage.is_some() && (self.contents.has_marks || (self.contents.has_plain && is_solid_unmarked))
    }

    /// Whether the layer itself is taken as solid by a name that often means something else.
    pub(super) fn is_guess(&self) -> bool {
        let labels = &self.layer.labels;
        self.usage == Some(Usage::Whole)
            && self.layer.is_chosen.is_none()
            && labels.clues.iter().all(|clue| clue.is_guess || clue.hint == Hint::Ground)
    }

    fn holds_objects(&self) -> bool {
        self.layer.kind == LayerKind::Objects
    }

    /// Whether its labels have this hint, and nothing that overrules it.
    fn is_named(&self, hint: Hint) -> bool {
        let layer = &self.layer;
        self.contents.is_filled && !layer.is_scenery() && layer.special_role().is_none() && layer.labels.has(hint)
    }

    /// Whether it is named as a layer that is both seen and solid.
    fn is_named_solid(&self) -> bool {
        let by_kind = if self.holds_objects() {
            // Among objects platforms move, and ground is only ground if it is drawn as bare shapes.
            self.is_named(Hint::Ground) && self.contents.has_bare_shapes && !self.contents.has_marks
        } else {
            self.is_named(Hint::Platform)
        };
        by_kind || self.is_named(Hint::SOLID) || self.is_named(Hint::Slope)
    }

    fn has_faces(&self) -> bool {
        self.contents.has_marks || self.contents.has_shapes
    }

    /// Whether something that may well be collision is left out.
    fn is_doubtful(&self) -> bool {
        if self.layer.kind == LayerKind::Image {
            return self.layer.labels.has(Hint::Collision);
        }
        let is_unexplained =
            !self.layer.is_scenery() && self.layer.labels.clues.iter().all(|clue| clue.hint != Hint::SOLID);
        let is_suggestive =
            self.is_named(Hint::Ground) || self.is_named(Hint::Platform) || self.is_named(Hint::Collision);
        match self.usage {
            Some(Usage::Whole) => false,
            None if self.has_faces() => true,
            _ if self.has_faces() => false,
            _ => {
                is_suggestive
                    || (is_unexplained && (self.contents.has_bare_shapes || self.contents.has_collision_tileset))
            }
        }
    }
}

/// Sets how each layer is used.
pub(super) fn choose(layers: &mut [Choice<'_>]) {
    // A layer that exists for collision alone leaves the others, even one named "walls", to be looked at.
    let has_collision_layer = layers.iter().any(|choice| choice.is_named(Hint::Collision));
    let is_solid =
        |choice: &Choice<'_>| choice.is_named(Hint::Collision) || (choice.is_named_solid() && !has_collision_layer);
    let has_collision = |choice: &Choice<'_>| {
        let by_contents = if choice.holds_objects() { choice.contents.has_marks } else { choice.contents.matters };
        is_solid(choice) || (!choice.layer.is_scenery() && by_contents)
    };
    let only_scenery_has_marks = !layers.iter().any(has_collision);

    for choice in layers {
        let Choice { layer, contents, .. } = &*choice;
        // Among objects, a box with no class is as solid as its neighbour that has one.
        let is_partly_marked = contents.has_marks && !choice.holds_objects();
        let by_marks = if is_partly_marked { Usage::Marked } else { Usage::Whole };
        choice.usage = match (layer.is_chosen, layer.labels.role) {
            _ if layer.kind == LayerKind::Image => None,
            (Some(false), _) | (_, Some(Role::Empty)) => None,
            (_, Some(_)) => Some(Usage::Whole),
            (Some(true), _) if contents.has_shapes && !is_solid(choice) && !choice.holds_objects() => {
                Some(Usage::Marked)
            }
            (Some(true), _) => Some(by_marks),
            _ if layer.is_scenery() => {
                let is_only_named_so = !layer.labels.is_denied && !layer.has_parallax;
                (only_scenery_has_marks && is_only_named_so && contents.has_marks).then_some(Usage::Marked)
            }
            _ if layer.special_role().is_some() => Some(Usage::Whole),
            _ if is_solid(choice) => Some(by_marks),
            _ => (contents.has_users_marks || contents.matters).then_some(Usage::Marked),
        };
    }
}

/// Warns of layers that were merged, and of those that may be collision and were left out.
pub(super) fn warn(layers: &[Choice<'_>], warnings: &mut Vec<Warning>) {
    let names = |is_wanted: &dyn Fn(&Choice<'_>) -> bool| {
        let unmarked = layers.iter().filter(|choice| choice.layer.labels.role.is_none());
        Vec::from_iter(unmarked.filter(|choice| is_wanted(choice)).map(|choice| &choice.layer.name))
    };
    let merged = names(&|choice| {
        let is_marked_tiles = choice.usage.is_some() && choice.has_faces() && !choice.holds_objects();
        choice.layer.special_role().is_none() && (choice.usage == Some(Usage::Whole) || is_marked_tiles)
    });
    if merged.len() > 1 {
        let oddity = format!("the layers {} all collide; to use only some, choose them (--layer NAME)", list(&merged));
        warnings.push(Warning::new("map", oddity));
    }
    let doubtful = names(&|choice| choice.is_doubtful());
    // A map in which nothing collides has a warning of its own, which lists every layer.
    if !doubtful.is_empty() && layers.iter().any(|choice| choice.usage.is_some()) {
        let advice = "if they collide, choose them too (--layer NAME)";
        warnings
            .push(Warning::new("map", format_args!("the layers {} are taken as scenery; {advice}", list(doubtful))));
    }
}
