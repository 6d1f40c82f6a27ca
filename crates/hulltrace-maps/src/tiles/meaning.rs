//! Turns labels into faces, and keeps the reasons.

use super::Role;
use super::grid::Cell;
use super::labels::{Clue, Labels};
use super::words::Hint;
use crate::Warning;
use hulltrace::tile::Faces;
use std::collections::BTreeSet;

const MAX_REASONS: usize = 256;
const MAX_GUESSES: usize = 8;

/// What a map's labels have been taken to mean.
#[derive(Default)]
pub(super) struct Meanings {
    /// Whether something in the map is plainly solid, so that a "platform" must be something else.
    has_plain_solids: bool,
    reasons: BTreeSet<String>,
    guesses: BTreeSet<String>,
}

impl Meanings {
    pub(super) fn new(has_plain_solids: bool) -> Self {
        Self { has_plain_solids, ..Self::default() }
    }

    /// What labels make of something that is `otherwise` unless they say so.
    pub(super) fn cell(&mut self, labels: &Labels, otherwise: Option<Role>) -> Cell {
        let has_plain_solids = self.has_plain_solids;
        let role_of = |clue: &Clue| match clue.hint {
            Hint::Is(role) => role,
            Hint::Platform if has_plain_solids => Role::OneWay,
            _ => Role::Solid,
        };
        let clues = || labels.clues.iter().filter(|clue| labels.role.is_none_or(|role| role == role_of(clue)));
        let given = labels.role.or(otherwise.filter(|&role| role != Role::Solid));
        let has = |role| given == Some(role) || clues().any(|clue| role_of(clue) == role);
        let misc = [Role::Ladder, Role::Pole, Role::Deadly].into_iter().find(|&role| has(role));
        let is_denied = labels.is_denied && labels.role.is_none();
        let body = if has(Role::OneWay) {
            Role::OneWay
        } else if has(Role::Solid) && !is_denied && !matches!(otherwise, Some(Role::Ladder | Role::Pole)) {
            Role::Solid
        } else if is_denied || has(Role::Empty) || misc.is_some() {
            Role::Empty
        } else {
            otherwise.unwrap_or(Role::Empty)
        };

        for clue in clues() {
            let role = role_of(clue);
            if role != body && Some(role) != misc {
                continue;
            }
            if role != Role::Empty {
                self.note_reason(format!("{}: {}", clue.source, role.name()));
            }
            let is_doubtful = clue.is_guess || matches!(clue.hint, Hint::Platform | Hint::Ground);
            let is_confirmed = clue.is_guess && clues().any(|other| !other.is_guess && role_of(other) == role);
            if is_doubtful && !is_confirmed && role != otherwise.unwrap_or(Role::Empty) {
                self.note_guess(&clue.source, role);
            }
        }
        let misc = Cell::of(misc.unwrap_or(Role::Empty));
        Cell { faces: Faces { misc: misc.faces.misc, ..body.faces() }, ..misc }
    }

    /// Notes something that gave a cell a byte.
    pub(super) fn note_reason(&mut self, reason: String) {
        if self.reasons.len() < MAX_REASONS {
            self.reasons.insert(reason);
        }
    }

    pub(super) fn note_guess(&mut self, source: &str, role: Role) {
        if self.guesses.len() < MAX_GUESSES {
            self.guesses.insert(format!("{source} is taken as {}", role.name()));
        }
    }

    /// Hands over the reasons, and a warning for each guess so far.
    pub(super) fn report(&mut self, reasons: &mut Vec<String>, warnings: &mut Vec<Warning>) {
        reasons.extend(std::mem::take(&mut self.reasons));
        let advice = "if it is not, mark it (--solid, --one-way or --empty NAME)";
        let guesses = std::mem::take(&mut self.guesses).into_iter();
        warnings.extend(guesses.map(|guess| Warning::new("map", format_args!("{guess}; {advice}"))));
    }
}
