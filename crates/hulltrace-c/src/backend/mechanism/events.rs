//! What a game hears of its mechanisms.

use super::Scalar;
use crate::common::HT_NO_INDEX;
use crate::mechanism::*;
use core::ffi::c_char;
use hulltrace::mechanism::{self as core_mechanism, EventKind, Key};

/// Something that happened in a scene.
#[repr(C)]
pub struct Event {
    /// The name that was fired or killed, which is not terminated, or null. It comes from the map: escape it before
    /// showing it.
    pub name: *const c_char,
    /// The length of `name`, in bytes.
    pub name_length: u32,
    /// One of HT_EVENT_*.
    pub kind: u32,
    /// The mechanism that caused the event, or HT_NO_INDEX if the game did.
    pub mechanism: u32,
    /// The rider to whom the event happened, or else the one who set it off, or HT_NO_INDEX.
    pub rider: u32,
    /// The damage, key or state that the comment of the event's HT_EVENT_* describes, or else 0.
    pub value: i32,
    /// Pitch, yaw and roll in degrees, for HT_EVENT_TELEPORTED and HT_EVENT_TURNED.
    pub angles: [Scalar; 3],
    pub reserved: [u32; 2],
}

impl Event {
    pub(super) fn new(event: core_mechanism::Event<Scalar>, tables: &core_mechanism::Mechanisms<'_, Scalar>) -> Self {
        let (kind, value) = match event.kind {
            EventKind::Started => (HT_EVENT_STARTED, 0),
            EventKind::Arrived => (HT_EVENT_ARRIVED, 0),
            EventKind::Switched { on } => (HT_EVENT_SWITCHED, on.into()),
            EventKind::Fired { .. } => (HT_EVENT_FIRED, 0),
            EventKind::Killed { .. } => (HT_EVENT_KILLED, 0),
            EventKind::Used => (HT_EVENT_USED, 0),
            EventKind::Touched => (HT_EVENT_TOUCHED, 0),
            EventKind::Locked => (HT_EVENT_LOCKED, 0),
            EventKind::NeedsKey { key } => (HT_EVENT_NEEDS_KEY, if key == Key::Gold { 2 } else { 1 }),
            EventKind::Blocked { damage } => (HT_EVENT_BLOCKED, damage),
            EventKind::Hurt { damage } => (HT_EVENT_HURT, damage),
            EventKind::Pushed => (HT_EVENT_PUSHED, 0),
            EventKind::Teleported { .. } => (HT_EVENT_TELEPORTED, 0),
            EventKind::Telefragged => (HT_EVENT_TELEFRAGGED, 0),
            EventKind::Turned { .. } => (HT_EVENT_TURNED, 0),
            EventKind::Broke => (HT_EVENT_BROKE, 0),
            EventKind::Removed => (HT_EVENT_REMOVED, 0),
            EventKind::Overloaded => (HT_EVENT_OVERLOADED, 0),
            _ => (HT_EVENT_OTHER, 0),
        };
        let name = match event.kind {
            EventKind::Fired { name } | EventKind::Killed { name } => Some(tables.text(name)),
            _ => None,
        };
        let angles = match event.kind {
            EventKind::Teleported { angles } => angles,
            EventKind::Turned { yaw } => [Scalar::default(), yaw, Scalar::default()],
            _ => Default::default(),
        };
        Self {
            name: name.map_or(core::ptr::null(), |name| name.as_ptr().cast()),
            name_length: name.map_or(0, |name| name.len() as u32),
            kind,
            mechanism: event.mechanism.map_or(HT_NO_INDEX, |id| id.index() as u32),
            rider: event.rider.map_or(HT_NO_INDEX, |rider| rider as u32),
            value,
            angles,
            reserved: [0; _],
        }
    }
}
