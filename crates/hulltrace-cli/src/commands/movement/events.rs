//! The `use` and `events` columns of `move` in a hull level.

use crate::output::exact;
use crate::table::Table;
use anyhow::Result;
use hulltrace::Scalar;
use hulltrace::mechanism::{Event, EventKind, Key, Mechanisms};
use hulltrace_maps::HullMap;
use std::io::{self, Write};

const USE: &str = "use";
const EVENTS: &str = "events";
pub(super) const COLUMNS: [&str; 2] = [USE, EVENTS];

/// Which of the two columns the output has: `use` if the input has it, and `events` if anything can happen in the level
/// or the input has either. So a replay in a level where nothing moves comes out as it went in.
pub(super) struct EventColumns {
    has_use: bool,
    has_events: bool,
}

impl EventColumns {
    pub(super) fn new<S: Scalar>(table: &Table, map: &HullMap<S>) -> Self {
        let is_still = map.mechanisms().ignores_riders() && map.state().is_idle();
        Self { has_use: table.has(USE), has_events: !is_still || COLUMNS.iter().any(|column| table.has(column)) }
    }

    /// The columns, each after a comma.
    pub(super) fn header(&self) -> String {
        [(self.has_use, ",use"), (self.has_events, ",events")].map(|(has, name)| if has { name } else { "" }).concat()
    }

    /// Writes the cells under [`Self::header`], and ends the row.
    pub(super) fn end_row<S: Scalar>(
        &self,
        out: &mut impl Write,
        use_held: bool,
        events: &[Event<S>],
        mechanisms: &Mechanisms<'_, S>,
    ) -> io::Result<()> {
        if self.has_use {
            write!(out, ",{}", u8::from(use_held))?;
        }
        if self.has_events {
            write!(out, ",{}", Vec::from_iter(events.iter().map(|event| describe(event, mechanisms))).join(" "))?;
        }
        writeln!(out)
    }
}

/// Whether the current row holds the use key.
pub(super) fn use_key(table: &Table) -> Result<bool> {
    if table.is_blank(USE) { Ok(false) } else { table.flag(USE) }
}

/// The event's kind, its mechanism and any detail, with colons between them.
fn describe<S: Scalar>(event: &Event<S>, mechanisms: &Mechanisms<'_, S>) -> String {
    let mechanism = event.mechanism.and_then(|id| match mechanisms.model(id) {
        Some(model) => Some(format!("*{model}")),
        None => mechanisms.source(id).map(|source| format!("#{source}")),
    });
    let detail = match event.kind {
        EventKind::Switched { on } => Some(if on { "on" } else { "off" }.into()),
        EventKind::Fired { name } | EventKind::Killed { name } => Some(escaped(mechanisms.text(name))),
        EventKind::NeedsKey { key } => Some(if key == Key::Gold { "gold" } else { "silver" }.into()),
        EventKind::Blocked { damage } | EventKind::Hurt { damage } => Some(damage.to_string()),
        EventKind::Teleported { angles } => Some(angles.map(|angle| exact::<S>(angle).to_string()).join(":")),
        EventKind::Turned { yaw } => Some(exact::<S>(yaw).to_string()),
        _ => None,
    };
    Vec::from_iter([Some(event.kind.name().into()), mechanism, detail].into_iter().flatten()).join(":")
}

/// A name from a map as one word, which cannot end its cell or act on a terminal: anything but letters, digits, `_`,
/// `-` and `.` is percent-encoded.
fn escaped(name: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
    name.bytes().map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") }).collect()
}
