//! What a server and its clients say to each other. `docs/protocol.md` gives the bytes.

mod command;
pub(crate) mod delta;
mod seat;
mod wire;

pub(crate) use command::{Sight, UserCommand};
pub(crate) use seat::Seat;
pub(crate) use wire::{Channel, Side, Wire};

use crate::setup::{Setup, SetupV1};
use serde::{Deserialize, Serialize};

/// The newest version of the protocol. A server also speaks version 1 with a client that knows no other.
pub const VERSION: u32 = 2;

/// What netcode knows the protocol by. It is the same in every version, so that a token serves any client.
pub(crate) const ID: u64 = (u32::from_be_bytes(*b"HULL") as u64) << 32 | 1;

pub(crate) static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// Each message repeats up to this many inputs, so that a lost one does not matter.
pub(crate) const MAX_COMMANDS: usize = 8;

/// The authentication tag that ends a netcode packet.
pub(crate) const TAG_BYTES: usize = 16;

/// A goodbye is sent this often, in case one is lost.
pub(crate) const GOODBYES: usize = 3;

/// From a client, unreliably, once a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Request {
    /// It is connected, speaks only version 1, and waits to be welcomed.
    HelloV1,
    /// It has loaded the level.
    Play {
        /// The tick of the newest snapshot that it has, or 0.
        seen: u64,
        /// The number of the first of `commands`. They count from 1.
        first: u64,
        commands: Vec<UserCommand>,
    },
    /// It is connected, speaks up to this version, and waits to be welcomed.
    Hello { version: u32 },
}

/// From the server, reliably and in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Notice {
    WelcomeV1(Welcome<SetupV1>),
    Name { seat: u16, name: String },
    Welcome(Welcome<Setup>),
}

/// The first thing that a client is told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Welcome<T> {
    pub(crate) setup: T,
    pub(crate) seat: u16,
    /// Ticks between updates.
    pub(crate) snapshot_ticks: u32,
}

/// From the server, unreliably.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Update<'a> {
    pub(crate) tick: u64,
    /// How many ticks older the snapshot is that both deltas start from; 0 for the start of the match.
    pub(crate) age: u32,
    /// The number of the client's last input that has been run or dropped.
    pub(crate) applied: u64,
    /// The delta of the words of its own mover.
    pub(crate) own: &'a [u8],
    /// The delta of the words of every seat, and then of the level.
    pub(crate) shared: &'a [u8],
}

/// The type of a netcode packet and the length of its body, if it is long enough to have one. renetcode
/// trusts the first byte, and panics on some that lie.
pub(crate) fn sealed_body(datagram: &[u8]) -> Option<(u8, usize)> {
    let prefix = datagram.first()?;
    // A sequence number of eight bytes could overflow the replay guard.
    let sequence_bytes = Some(usize::from(prefix >> 4)).filter(|&count| count < 8)?;
    Some((prefix & 0xF, datagram.len().checked_sub(1 + sequence_bytes + TAG_BYTES)?))
}

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every message has a known length")
}

/// A message that takes up all of `bytes`.
pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().filter(|(_, rest)| rest.is_empty()).map(|(message, _)| message)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// These are the examples of `docs/protocol.md`. Other bytes would be another version.
    #[test]
    fn messages_have_these_bytes() {
        let sight = Sight { tick: 300, behind: 1, ahead: 3 };
        let command = UserCommand { moves: [127, 0, -127], buttons: 1, pitch: 0.0, yaw: 90.0, shot: Some(sight) };
        let request = Request::Play { seen: 304, first: 7, commands: vec![command] };
        let hex = |bytes: Vec<u8>| data_encoding::HEXLOWER.encode(&bytes);
        assert_eq!(hex(encode(&request)), "01b00207017f008101000000000000b44201ac020103");
        let shared = delta::encode(&[0; 20], &[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 80, 0, u32::MAX, 0]);
        let update = Update { tick: 304, age: 24, applied: 7, own: &[], shared: &shared };
        assert_eq!(hex(encode(&update)), "b002180700050205a00101");
        assert_eq!(hex(encode(&Notice::Name { seat: 2, name: "ada".into() })), "010203616461");
        assert_eq!(hex(encode(&Request::Hello { version: VERSION })), "0202");
        assert_eq!(ID, 0x4855_4C4C_0000_0001);
    }
}
