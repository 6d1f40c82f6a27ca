//! The columns with which `replay --player` has `move` follow a recorded match.

use crate::output;
use crate::table::Table;
use anyhow::Result;
use hulltrace::saved::Save;
use std::fmt::Display;

/// The level's own steps of time that pass before the row's frame, as on a server.
const LEVEL_TIME: &str = "level_time";

/// The player's whole state after the frame, as the words of [`Save::save`].
const STATE: &str = "state";

/// The words of the level's doors and lifts that differ after the frame, each as `PLACE=WORD`.
const LEVEL_STATE: &str = "level_state";

pub(super) const COLUMNS: [&str; 3] = [LEVEL_TIME, STATE, LEVEL_STATE];

/// Whether the table is to be played in a server's way.
pub(super) fn is_of_a_match(table: &Table) -> bool {
    table.has(LEVEL_TIME)
}

/// The time that passes for the level before the current row's frame, if the table is of a match.
pub(super) fn level_time(table: &Table) -> Result<Option<u16>> {
    is_of_a_match(table).then(|| Ok(table.whole(LEVEL_TIME, 0..=60_000)? as u16)).transpose()
}

/// The player that the current row gives, if it does.
pub(super) fn state<T: Save>(table: &Table) -> Result<Option<T>> {
    let refuse = |cause: &dyn Display| table.error(format_args!("column {STATE}: {cause}"));
    let words = table.field(STATE).split_whitespace().map(|word| u32::from_str_radix(word, 16));
    let words = words.collect::<Result<Vec<_>, _>>().map_err(|_| refuse(&"it is not as `replay` wrote it"))?;
    (!words.is_empty()).then(|| T::restore(&words).map_err(|cause| refuse(&cause))).transpose()
}

/// Warns if someone has moved the start, which has no effect while the row has a state.
pub(super) fn check_start(table: &Table, written: &[impl Into<f64> + Copy], restored: &[impl Into<f64> + Copy]) {
    if written.iter().zip(restored).any(|(&written, &restored)| (written.into() - restored.into()).abs() > 0.01) {
        output::note(
            "warning",
            table.error(format_args!("column {STATE} gives another start, and counts; clear it to move the start")),
        );
    }
}

/// The level's words with the current row's changes, if it has any.
pub(super) fn level_state(table: &Table, words: &[u32]) -> Result<Option<Vec<u32>>> {
    if table.is_blank(LEVEL_STATE) {
        return Ok(None);
    }
    let mut words = words.to_vec();
    for change in table.field(LEVEL_STATE).split_whitespace() {
        let mut apply = || {
            let (place, word) = change.split_once('=')?;
            *words.get_mut(place.parse::<usize>().ok()?)? = u32::from_str_radix(word, 16).ok()?;
            Some(())
        };
        apply().ok_or_else(|| misfit(table))?;
    }
    Ok(Some(words))
}

pub(super) fn misfit(table: &Table) -> anyhow::Error {
    table.error(format_args!("column {LEVEL_STATE}: it does not fit this level under these rules"))
}

/// The outcome of a frame. If the row gives the state after it, it does not matter that the player left the range.
pub(super) fn forgive<T>(table: &Table, outcome: Result<T, impl Display>) -> Result<Option<T>> {
    outcome.map(Some).or_else(|cause| if table.is_blank(STATE) { Err(table.error(cause)) } else { Ok(None) })
}
