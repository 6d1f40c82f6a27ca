//! A game's messages to the server, until an update confirms them.

use crate::Error;
use crate::protocol::{MAX_MESSAGES, MAX_TO_SERVER_BYTES};
use std::collections::VecDeque;

/// The most messages that may wait.
const CAPACITY: usize = 256;

#[derive(Default)]
pub(super) struct Outbox {
    /// How many have been confirmed.
    pub(super) confirmed: u64,
    waiting: VecDeque<Vec<u8>>,
}

impl Outbox {
    pub(super) fn push(&mut self, message: Vec<u8>) -> Result<(), Error> {
        if self.waiting.len() == CAPACITY {
            return Err(Error::Unsendable(format!("{CAPACITY} messages are already waiting for the server")));
        }
        self.waiting.push_back(message);
        Ok(())
    }

    /// Notes that the server has `heard` this many in all.
    pub(super) fn confirm(&mut self, heard: u64) {
        while self.confirmed < heard && self.waiting.pop_front().is_some() {
            self.confirmed += 1;
        }
    }

    /// As many of the oldest as one request may hold.
    pub(super) fn oldest(&self) -> Vec<&[u8]> {
        let mut bytes = 0;
        let fitting = self.waiting.iter().take(MAX_MESSAGES).take_while(|message| {
            bytes += message.len();
            bytes <= MAX_TO_SERVER_BYTES
        });
        fitting.map(Vec::as_slice).collect()
    }
}
