//! The checks on a datagram that come before any cryptography: its shape, its sender's allowance, its token.
//!
//! renetcode does not say why it refuses a packet, and would take a token again from the same address.

use super::handshake::SendKey;
use crate::metrics::Refusal;
use crate::protocol;
use crate::token::{Tag, UsedToken};
use renetcode::NETCODE_MAX_PACKET_BYTES;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, SocketAddr};

const REQUEST_BYTES: usize = 1078;

/// Senders without a connection share this many allowances, by a keyed hash of their IP address.
const STRANGERS: usize = 1024;

/// Each may send this many datagrams a tick, and save up this many.
const STRANGER_RATE: u32 = 4;
const STRANGER_BURST: u32 = 32;

/// The most queries, and the most steps of handshakes, that all of them get in one tick.
const TICK_LIMIT: u32 = 64;

/// The most unexpired tokens that are remembered. Only the holder of the key can make that many.
const MAX_TOKENS: usize = 1 << 16;

/// A response is tried against this many of the tokens that its sender has shown.
const MAX_HANDSHAKES: usize = 4;

/// What a datagram claims to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Query,
    Request(Claim),
    Response,
    Payload,
    /// A keep-alive or a goodbye.
    Signal,
}

/// The part of a connection request that can be read without the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    protocol: u64,
    pub(super) token: UsedToken,
}

pub(super) fn shape(datagram: &[u8]) -> Result<Shape, Refusal> {
    if datagram.len() > NETCODE_MAX_PACKET_BYTES {
        return Err(Refusal::Oversized);
    }
    if datagram.starts_with(&[0xFF; 4]) {
        return Ok(Shape::Query);
    }
    let (kind, body) = protocol::sealed_body(datagram).ok_or(Refusal::Junk)?;
    let number = |at: usize| u64::from_le_bytes(std::array::from_fn(|index| datagram[at + index]));
    match (kind, body, datagram.last_chunk()) {
        (0, _, Some(&tag)) if datagram.len() == REQUEST_BYTES && datagram.starts_with(b"\0NETCODE 1.02\0") => {
            Ok(Shape::Request(Claim { protocol: number(14), token: UsedToken { tag, expires: number(22) } }))
        }
        (3, 308, _) => Ok(Shape::Response),
        (5, 1.., _) => Ok(Shape::Payload),
        (4, 8, _) | (6, 0, _) => Ok(Shape::Signal),
        _ => Err(Refusal::Junk),
    }
}

/// A budget that refills as ticks pass.
#[derive(Clone, Copy, Default)]
pub(super) struct Allowance {
    spent: u32,
    tick: u64,
}

impl Allowance {
    pub(super) fn spend(&mut self, tick: u64, rate: u32, burst: u32) -> Result<(), Refusal> {
        let refill = (tick - std::mem::replace(&mut self.tick, tick)).saturating_mul(rate.into());
        self.spent = u64::from(self.spent).saturating_sub(refill) as u32;
        (self.spent < burst).then(|| self.spent += 1).ok_or(Refusal::Flood)
    }
}

/// A token that has proved genuine.
struct Seen {
    expires: u64,
    /// Who may still use it, and the key for replies. That is the first to show it, until that one has connected.
    holder: Option<(SocketAddr, SendKey)>,
}

pub(super) struct Gate {
    hasher: RandomState,
    strangers: Vec<Allowance>,
    /// For queries, and for handshakes.
    totals: [Allowance; 2],
    tokens: HashMap<Tag, Seen>,
    /// The tokens that each address has shown in its handshake, oldest first.
    pending: HashMap<SocketAddr, Vec<Tag>>,
}

impl Gate {
    pub(super) fn new() -> Self {
        let strangers = vec![Allowance::default(); STRANGERS];
        let totals = Default::default();
        Self { hasher: RandomState::new(), strangers, totals, tokens: HashMap::new(), pending: HashMap::new() }
    }

    /// Whether a datagram from an address with no connection is worth any work. `now` is in seconds.
    pub(super) fn admit(&mut self, from: SocketAddr, shape: Shape, tick: u64, now: u64) -> Result<(), Refusal> {
        match shape {
            Shape::Query => {}
            Shape::Request(claim) if claim.protocol != protocol::ID => return Err(Refusal::WrongVersion),
            Shape::Request(claim) if claim.token.expires <= now => return Err(Refusal::ExpiredToken),
            Shape::Request(claim) => match self.tokens.get(&claim.token.tag) {
                Some(seen) if seen.holder.is_none_or(|(holder, _)| holder != from) => {
                    return Err(Refusal::ReplayedToken);
                }
                None if self.tokens.len() >= MAX_TOKENS => return Err(Refusal::Flood),
                _ => {}
            },
            Shape::Response if self.pending.contains_key(&from) => {}
            _ => return Err(Refusal::Unauthentic),
        }
        // One IPv6 customer has a whole /64.
        let sender = match from.ip().to_canonical() {
            IpAddr::V4(address) => u64::from(address.to_bits()),
            IpAddr::V6(address) => (address.to_bits() >> 64) as u64,
        };
        self.strangers[self.hasher.hash_one(sender) as usize % STRANGERS].spend(tick, STRANGER_RATE, STRANGER_BURST)?;
        self.totals[usize::from(shape != Shape::Query)].spend(tick, TICK_LIMIT, TICK_LIMIT)
    }

    /// Notes that a request's token is genuine. Returns whether it is new.
    pub(super) fn answered(&mut self, from: SocketAddr, token: UsedToken, send_key: SendKey) -> bool {
        let shown = self.pending.entry(from).or_default();
        shown.retain(|&tag| tag != token.tag);
        shown.push(token.tag);
        self.tokens.insert(token.tag, Seen { expires: token.expires, holder: Some((from, send_key)) }).is_none()
    }

    /// The last few tokens that an address has shown, newest first, each with its send key.
    pub(super) fn handshakes_of(&self, from: SocketAddr) -> Vec<(Tag, SendKey)> {
        let tags = self.pending.get(&from).into_iter().flatten().rev().take(MAX_HANDSHAKES);
        tags.filter_map(|&tag| Some((tag, self.tokens.get(&tag)?.holder?.1))).collect()
    }

    /// Refuses a token from now on.
    pub(super) fn use_up(&mut self, token: UsedToken) {
        self.tokens.insert(token.tag, Seen { expires: token.expires, holder: None });
    }

    /// Uses up every token that an address has shown. It has connected with one of them, whose keys must not serve
    /// a second connection.
    pub(super) fn connected(&mut self, from: SocketAddr) {
        for tag in self.pending.remove(&from).unwrap_or_default() {
            self.tokens.entry(tag).and_modify(|seen| seen.holder = None);
        }
    }

    pub(super) fn forget_expired(&mut self, now: u64) {
        self.tokens.retain(|_, seen| seen.expires >= now);
        self.pending.retain(|_, tags| {
            tags.retain(|tag| self.tokens.contains_key(tag));
            !tags.is_empty()
        });
    }
}
