//! One connected client.

use super::backlog::Backlog;
use super::frames::Frames;
use crate::Player;
use crate::metrics::Refusal;
use crate::protocol::{self, Channel, MAX_COMMANDS, Request, Side, Update, Wire, delta};
use hulltrace_ecs::raw::{self, MOVER_WORDS, VERSION_1_MOVER_WORDS};
use std::collections::VecDeque;
use std::net::SocketAddr;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    /// The client may not know that it is connected. A payload would stop netcode from telling it again.
    Accepted,
    /// It has been told why it cannot play, and is cut off after this tick unless it leaves.
    Refused {
        until: u64,
    },
    Loading,
    Playing,
}

pub(super) struct Session {
    pub(super) id: u64,
    pub(super) address: SocketAddr,
    pub(super) name: String,
    pub(super) phase: Phase,
    /// Whether the client speaks only version 1 of the protocol.
    pub(super) is_version_1: bool,
    pub(super) wire: Wire,
    pub(super) backlog: Backlog,
    /// The newest snapshot that the client has.
    seen: u64,
    /// Its own mover in each snapshot since.
    sent: VecDeque<(u64, [u32; MOVER_WORDS])>,
}

impl Session {
    pub(super) fn new(id: u64, address: SocketAddr, name: String, tick_rate: u32) -> Self {
        let wire = Wire::new(Side::Server);
        let backlog = Backlog::new(tick_rate);
        Self {
            id,
            address,
            name,
            phase: Phase::Accepted,
            is_version_1: false,
            wire,
            backlog,
            seen: 0,
            sent: VecDeque::new(),
        }
    }

    /// The request in a genuine datagram's payload, if it has one. It may not have more.
    pub(super) fn request_in(&mut self, payload: &[u8]) -> Result<Option<Request>, Refusal> {
        let is_well_formed = self.wire.receive(payload).is_some();
        let mut messages = std::iter::from_fn(|| self.wire.next_message(Channel::Unreliable));
        let first = messages.next();
        if messages.count() > 0 || !is_well_formed {
            return Err(Refusal::BadMessage);
        }
        match first.map(|message| protocol::decode(&message).ok_or(Refusal::BadMessage)).transpose()? {
            Some(Request::Play { first, commands, .. }) if commands.len() > MAX_COMMANDS || first > u64::MAX / 2 => {
                Err(Refusal::BadMessage)
            }
            request => Ok(request),
        }
    }

    /// Notes the newest snapshot that the client says it has.
    pub(super) fn acknowledge(&mut self, seen: u64) {
        if self.sent.iter().any(|sent| sent.0 == seen) {
            self.seen = self.seen.max(seen);
        }
    }

    /// Whether it has been told the setup, and may be told more.
    pub(super) fn is_welcome(&self) -> bool {
        self.phase >= Phase::Loading
    }

    /// Queues this tick's snapshot, as a delta from the newest that the client has.
    pub(super) fn send_update(&mut self, frames: &mut Frames, player: &Player) {
        let tick = frames.tick();
        let oldest = self.seen.max(tick.saturating_sub(frames.max_age()));
        while self.sent.pop_front_if(|sent| sent.0 < oldest).is_some() {}
        let base = self.sent.front().filter(|sent| sent.0 == self.seen);
        let (age, old) = base.map_or((0, [0; MOVER_WORDS]), |&(then, words)| ((tick - then) as u32, words));
        let words = raw::mover_words(&player.mover).unwrap_or_default();
        let count = if self.is_version_1 { VERSION_1_MOVER_WORDS } else { MOVER_WORDS };
        let own = &delta::encode(&old[..count], &words[..count]);
        let shared = frames.delta(age, self.is_version_1);
        self.wire.send(
            Channel::Unreliable,
            protocol::encode(&Update { tick, age, applied: self.backlog.applied, own, shared }),
        );
        self.sent.push_back((tick, words));
    }
}
