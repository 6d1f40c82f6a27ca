//! A client's messages to the game, between arriving and being delivered.
//!
//! A client repeats each message until an update confirms it. So one that comes too fast is simply not taken yet.

use crate::protocol::MAX_TO_SERVER_BYTES;

/// A client may send this many messages a second, and save up for one second.
const MESSAGE_RATE: u32 = 32;

pub(super) struct Inbox {
    /// How many messages have been taken since the client connected.
    pub(super) heard: u64,
    /// Those for the next tick. Together they have at most [`MAX_TO_SERVER_BYTES`].
    waiting: Vec<Vec<u8>>,
    /// It grows by [`MESSAGE_RATE`] each tick, and a message costs the tick rate.
    credit: u32,
    tick_rate: u32,
}

impl Inbox {
    pub(super) fn new(tick_rate: u32) -> Self {
        Self { heard: 0, waiting: Vec::new(), credit: MESSAGE_RATE * tick_rate, tick_rate }
    }

    /// Takes those of `messages` that are next in order, as far as it may. `earlier` others came before them.
    pub(super) fn push(&mut self, earlier: u64, messages: &[&[u8]]) {
        let Some(known) = self.heard.checked_sub(earlier) else { return };
        for &message in messages.iter().skip(known.try_into().unwrap_or(usize::MAX)) {
            let bytes = self.waiting.iter().map(Vec::len).sum::<usize>() + message.len();
            if self.credit < self.tick_rate || bytes > MAX_TO_SERVER_BYTES {
                break;
            }
            self.credit -= self.tick_rate;
            self.heard += 1;
            self.waiting.push(message.into());
        }
    }

    /// Hands out the messages for one tick.
    pub(super) fn take(&mut self) -> impl Iterator<Item = Vec<u8>> {
        self.credit = (self.credit + MESSAGE_RATE).min(MESSAGE_RATE * self.tick_rate);
        self.waiting.drain(..)
    }
}
