//! One player alone in a level, moved just as `hulltrace move` moves it.

use super::hull::HullSolo;
use super::sector::SectorSolo;
use super::tile::TileSolo;
use crate::{Arena, Error};
use hulltrace::saved::State;
use hulltrace::{Fixed, Scalar};
use hulltrace_ecs::{Backend, Input, Level, Rules};
use hulltrace_maps::bsp::Bsp;
use hulltrace_maps::builtin;
use hulltrace_maps::rules::Loaded;
use hulltrace_maps::text::exact;

pub(super) trait Solo {
    /// The columns that `move` has for this kind of level.
    fn columns(&self) -> &'static str;

    /// The last frame's inputs and the player's state, under those columns.
    fn cells(&self) -> String;

    /// If not, each frame is one step of time.
    fn has_frames_of_any_length(&self) -> bool {
        false
    }

    /// Lets the level's time pass, and plays a frame. Returns false if the player would leave the range of the numbers.
    fn frame(&mut self, level_time: u16, input: &Input, steps: u16) -> bool;

    fn player(&self) -> State;

    /// Takes on a player's words. Returns whether they were news.
    fn set_player(&mut self, body: &[u32]) -> bool;

    /// The words of the doors and lifts: here, and in a match's level.
    fn level_words<'a>(&'a self, _other: &'a Level) -> Option<[&'a [u32]; 2]> {
        None
    }

    /// Returns whether the words were taken.
    fn set_level(&mut self, _words: &[u32]) -> bool {
        false
    }
}

pub(super) fn load(arena: &Arena, rules: &Rules) -> Result<Box<dyn Solo>, Error> {
    let load = if rules.backend == Backend::Fixed { load_in::<Fixed> } else { load_in::<f32> };
    load(arena, &arena.with_own_choices(rules)).map_err(|cause| Error::Level(cause.into()))
}

fn load_in<S: Scalar>(arena: &Arena, rules: &Rules) -> Result<Box<dyn Solo>, hulltrace_maps::Error> {
    let Some(file) = arena.file() else {
        return Ok(Box::new(HullSolo::new(rules.load_bsp::<S>(&Bsp::parse(builtin::COURSE)?)?)));
    };
    Ok(match rules.load::<S>(file)? {
        Loaded::Hull(level) => Box::new(HullSolo::new(*level)),
        Loaded::Sector(level) => Box::new(SectorSolo::new(*level)),
        Loaded::Tiles(level) => Box::new(TileSolo::new(*level)),
    })
}

/// Puts the doors and lifts as they are in a match's level. Returns the changes, each as `PLACE=WORD`.
pub(super) fn match_level(solo: &mut dyn Solo, level: &Level) -> String {
    let Some([own, other]) = solo.level_words(level).filter(|[own, other]| own != other) else { return String::new() };
    let changed = own.iter().zip(other).enumerate().filter(|(_, (own, other))| own != other);
    let changes = Vec::from_iter(changed.map(|(place, (_, word))| format!("{place}={word:x}")));
    let words = other.to_vec();
    if solo.set_level(&words) { changes.join(" ") } else { String::new() }
}

/// A share of a speed, rounded as a tick rounds it.
pub(super) fn scaled<S: Scalar>(share: f32, full: f64) -> S {
    S::from_f64(f64::from(share) * full).unwrap_or_default()
}

/// Numbers as cells, spelled as `move` spells them.
pub(super) fn numbers<S: Scalar>(values: &[S]) -> String {
    // Adding zero turns -0, which means nothing here, into 0.
    Vec::from_iter(values.iter().map(|&value| exact::<S>(value + S::default()).to_string())).join(",")
}

/// Switches as cells.
pub(super) fn flags(values: &[bool]) -> String {
    Vec::from_iter(values.iter().map(|&value| if value { "1" } else { "0" })).join(",")
}
