//! Decides which of a level's layers collide.

use super::layer::{Layer, LayerKind};
use crate::Warning;
use crate::tiles::Role;
use crate::tiles::marks::list;
use crate::tiles::words::Hint;

/// How good a layer's claim is to be the level's collision, from the weakest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    None,
    /// It is a layer of tiles whose name or tags suggest collision.
    KnownTiles,
    /// It is an integer grid whose name or values suggest collision, or the only one. Tiles mostly show such a grid.
    KnownGrid,
    /// It is named for collision.
    Collision,
}

impl Layer<'_> {
    /// Whether it is for us to decide about it.
    fn is_undecided(&self) -> bool {
        self.is_chosen.is_none() && self.hint != Some(Hint::EMPTY)
    }

    fn is_marked(&self) -> bool {
        self.role.is_some() || self.values.values().any(|value| value.role.is_some())
    }

    fn claim(&self, is_only_grid: bool) -> Claim {
        let is_grid = self.kind == LayerKind::IntGrid;
        let mut values = self.values.values().filter(|value| is_grid || value.is_used);
        let has_known_values = values.any(|value| value.hint.is_some_and(|hint| hint != Hint::EMPTY));
        match (self.kind, self.hint) {
            (LayerKind::IntGrid | LayerKind::Tiles, Some(Hint::Collision)) => Claim::Collision,
            (LayerKind::IntGrid, hint) if hint.is_some() || has_known_values || is_only_grid => Claim::KnownGrid,
            (LayerKind::Tiles, Some(hint)) if hint != Hint::Ground => Claim::KnownTiles,
            _ if has_known_values => Claim::KnownTiles,
            _ => Claim::None,
        }
    }

    /// Whether it holds something other than solid, and so adds to whichever layer holds that.
    fn adds_to_any(&self) -> bool {
        let is_special = match self.hint {
            Some(Hint::Is(role)) => !matches!(role, Role::Empty | Role::Solid),
            hint => matches!(hint, Some(Hint::Platform | Hint::Slope)),
        };
        is_special && self.kind == LayerKind::IntGrid
    }
}

/// The layers that the user chose or marked, and those that have the best claim to be collision. It warns of others
/// that may be.
pub(super) fn choose<'l, 'a>(layers: &'l [Layer<'a>], place: &str, warnings: &mut Vec<Warning>) -> Vec<&'l Layer<'a>> {
    let undecided = || layers.iter().filter(|layer| layer.is_undecided());
    let is_only_grid = undecided().filter(|layer| layer.kind == LayerKind::IntGrid).count() == 1;
    let claim = |layer: &Layer<'_>| layer.claim(is_only_grid);
    let best = undecided().filter(|layer| !layer.adds_to_any()).map(claim).max().unwrap_or(Claim::None);
    let is_used = |layer: &&Layer<'_>| {
        let has_best_claim = best != Claim::None && claim(layer) == best;
        layer
            .is_chosen
            .unwrap_or(layer.is_marked() || (layer.is_undecided() && (has_best_claim || layer.adds_to_any())))
    };
    let used: Vec<_> = layers.iter().filter(is_used).collect();

    let may_collide = |layer: &&Layer<'_>| {
        let is_candidate = match layer.kind {
            LayerKind::IntGrid => true,
            LayerKind::Tiles => claim(layer) != Claim::None,
            LayerKind::AutoLayer => false,
        };
        is_candidate && !is_used(layer) && layer.values.values().any(|value| value.is_used)
    };
    let doubtful = list(undecided().filter(may_collide).map(|layer| &layer.name));
    // A level in which nothing collides has a warning of its own, which lists every layer.
    if !doubtful.is_empty() && !used.is_empty() {
        let oddity =
            format!("the layers {doubtful} are taken as scenery; if they collide, choose them too (--layer NAME)");
        warnings.push(Warning::new(place, oddity));
    }
    used
}
