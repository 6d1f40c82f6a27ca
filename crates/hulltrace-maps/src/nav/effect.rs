//! What a line does to the level. Lines with one tag share this, so it is worked out once however many there are.

use super::real;
use glam::DVec2;
use hulltrace::Scalar;
use hulltrace::sector::Level;
use hulltrace::sector::raw::{Action, Word, number, run};
use std::sync::OnceLock;

/// Some planes and their heights, in the order of the planes.
pub(super) type Heights = Vec<(u32, f64)>;

#[derive(Default)]
pub(super) struct Effect {
    /// Whether the level does not return to how it started.
    pub(super) is_lasting: bool,
    /// Where the planes go, and where they end.
    pub(super) during: Heights,
    pub(super) after: Heights,
    /// The sector and the place to which it teleports.
    pub(super) destination: Option<(u32, DVec2)>,
    /// What `Machinery::upsets` has found.
    pub(super) upsets: OnceLock<Vec<Heights>>,
    /// Each plane that it moves or stops, with the run of actions that does so, in the order of the planes.
    runs: Vec<(u32, [Word; 2])>,
}

impl Effect {
    /// The effect of a run of the level's actions.
    pub(super) fn new<S: Scalar>(level: &Level<'_, S>, actions: [Word; 2]) -> Self {
        let parts = level.parts();
        let mut effect = Self::default();
        let mut first = actions[0].get();
        for choices in run(parts.actions, actions).unwrap_or_default().chunk_by(|_, next| next.is_alternative()) {
            let action = &choices[0];
            let [to, back] = [0, 1].map(|index| real(number::<S>(action.values[index])));
            let kind = action.kind.get();
            let course = action.course.get();
            let target = action.target.get();
            if kind == Action::TELEPORT {
                effect.destination = Some((target, DVec2::new(to, back)));
            } else if kind <= Action::CEILING {
                let plane = 2 * target + kind;
                let at_start = real(number::<S>(parts.heights.as_flattened()[plane as usize]));
                effect.is_lasting |= course != Action::RETURN || back != at_start;
                effect.runs.push((plane, [first, choices.len() as u32].map(Word::new)));
                if course != Action::STOP {
                    effect.during.push((plane, to));
                    effect.after.push((plane, if action.stays() { to } else { back }));
                }
            }
            first += choices.len() as u32;
        }
        effect.during.sort_by_key(|&(plane, _)| plane);
        effect.after.sort_by_key(|&(plane, _)| plane);
        effect.runs.sort_by_key(|&(plane, _)| plane);
        effect
    }

    /// Whether it works floors or ceilings, rather than a teleporter or a polyobject.
    pub(super) fn works_planes(&self) -> bool {
        !self.runs.is_empty()
    }

    /// The runs of its actions that work any of these planes.
    pub(super) fn runs_for(&self, planes: &[u32]) -> Vec<[Word; 2]> {
        let of_plane = |&plane: &u32| {
            let rest = &self.runs[self.runs.partition_point(|own| own.0 < plane)..];
            rest.iter().take_while(move |own| own.0 == plane).map(|own| own.1)
        };
        planes.iter().flat_map(of_plane).collect()
    }
}
