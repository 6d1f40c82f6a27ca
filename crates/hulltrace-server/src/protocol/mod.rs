//! What a server and its clients say to each other. `docs/protocol.md` gives the bytes.

pub(crate) mod cells;
pub(crate) mod command;
pub(crate) mod delta;
mod seat_state;
mod wire;

pub(crate) use cells::Cells;
pub(crate) use command::{Controls, GameCommand, MAX_COMMANDS, Sight, UserCommand};
pub(crate) use seat_state::SeatState;
pub(crate) use wire::{Channel, Side, Wire};

use crate::Error;
use crate::game::GameId;
use crate::setup::{Setup, SetupV1};
use serde::{Deserialize, Serialize};
use std::fmt::Display;

/// The newest version of the protocol. A server also speaks version 1 with a client that knows no other.
pub const VERSION: u32 = 2;

/// What netcode knows the protocol by. It is the same in every version, so that a token serves any client.
pub(crate) const ID: u64 = (u32::from_be_bytes(*b"HULL") as u64) << 32 | 1;

pub(crate) static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// The most bytes that a game's message to the server may take.
pub const MAX_TO_SERVER_BYTES: usize = 512;

/// The most bytes that a game's message to a client may take.
pub const MAX_TO_CLIENT_BYTES: usize = 16 * 1024;

/// The most of a game's messages that one request holds. Together they have at most [`MAX_TO_SERVER_BYTES`].
pub(crate) const MAX_MESSAGES: usize = 16;

/// The authentication tag that ends a netcode packet.
pub(crate) const TAG_BYTES: usize = 16;

/// A goodbye is sent this often, in case one is lost.
pub(crate) const GOODBYES: usize = 3;

/// From a client, unreliably.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Request<'a> {
    /// It is connected, speaks only version 1, and waits to be welcomed.
    HelloV1,
    /// It has loaded the level. The fields are those of [`Play`].
    PlayV1 { seen: u64, first: u64, commands: Vec<Controls> },
    /// It is connected, speaks up to this version, has this game, and waits to be welcomed.
    Hello { version: u32, game: GameId },
    /// It has loaded the level.
    Play(#[serde(borrow)] Play<'a>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Play<'a> {
    /// The number of the map that it has loaded.
    pub(crate) map: u32,
    /// The tick of the newest snapshot that it has, or 0.
    pub(crate) seen: u64,
    /// For how many ticks it has had that snapshot.
    pub(crate) held: u8,
    /// The number of the first of `commands`. They count from 1 in each map.
    pub(crate) first: u64,
    /// As [`command::pack`] writes them.
    pub(crate) commands: &'a [u8],
    /// How many of the game's messages came before `messages`.
    pub(crate) earlier_messages: u64,
    /// The oldest that the server has not confirmed.
    #[serde(borrow)]
    pub(crate) messages: Vec<&'a [u8]>,
}

/// From the server, reliably and in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Notice<'a> {
    WelcomeV1(Welcome<SetupV1>),
    Name {
        seat: u16,
        name: String,
    },
    /// It comes again, with the next number, whenever the map changes.
    Welcome {
        map: u32,
        welcome: Welcome<Setup>,
    },
    /// The client cannot play, or no longer, and is to leave.
    Dismissal {
        reason: String,
    },
    /// One of the game's messages.
    Game(&'a [u8]),
}

/// What a client needs to load a map.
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
    #[serde(borrow)]
    pub(crate) bodies: Bodies<'a>,
    /// The number of the map that it is about.
    pub(crate) map: u32,
    /// How many of the client's messages the server has taken.
    pub(crate) heard: u64,
    /// The round trip, or 0 until it is known.
    pub(crate) ping_msec: u16,
    /// The delta of the game's components.
    pub(crate) cells: &'a [u8],
}

/// The part of an update that every game has. It is the whole update in version 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bodies<'a> {
    pub(crate) tick: u64,
    /// How many ticks older the snapshot is that the deltas start from; 0 for the start of the map.
    pub(crate) age: u32,
    /// The number of the client's last input that has been run or dropped.
    pub(crate) applied: u64,
    /// The delta of the words of its own mover.
    pub(crate) own: &'a [u8],
    /// The delta of the words of every seat, and then of the level.
    pub(crate) shared: &'a [u8],
}

impl<'a> From<Bodies<'a>> for Update<'a> {
    fn from(bodies: Bodies<'a>) -> Self {
        Self { bodies, map: 0, heard: 0, ping_msec: 0, cells: &[] }
    }
}

/// The type of a netcode packet and the length of its body, if it is long enough to have one. renetcode
/// trusts the first byte, and panics on some that lie.
pub(crate) fn sealed_body(datagram: &[u8]) -> Option<(u8, usize)> {
    let prefix = datagram.first()?;
    // A sequence number of eight bytes could overflow the replay guard.
    let sequence_bytes = Some(usize::from(prefix >> 4)).filter(|&count| count < 8)?;
    Some((prefix & 0xF, datagram.len().checked_sub(1 + sequence_bytes + TAG_BYTES)?))
}

/// Encodes one of the protocol's own types.
pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    append(&mut bytes, message);
    bytes
}

pub(crate) fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    *bytes = postcard::to_extend(value, std::mem::take(bytes)).expect("every value has a known length");
}

/// Encodes one of a game's values, which may be too long, or of a type that postcard cannot write.
pub(crate) fn encode_within<T: Serialize>(value: &T, limit: usize) -> Result<Vec<u8>, Error> {
    let refuse = |cause: &dyn Display| Error::Unsendable(format!("{}: {cause}", std::any::type_name::<T>()));
    let bytes = postcard::to_allocvec(value).map_err(|cause| refuse(&cause))?;
    if bytes.len() > limit {
        return Err(refuse(&format_args!("it takes {} bytes, and the limit is {limit}", bytes.len())));
    }
    Ok(bytes)
}

/// A message that takes up all of `bytes`.
pub(crate) fn decode<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> Option<T> {
    take(&mut bytes).filter(|_| bytes.is_empty())
}

/// Takes a value from the start of `bytes`.
pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    let value;
    (value, *bytes) = postcard::take_from_bytes(bytes).ok()?;
    Some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// These are the examples of `docs/protocol.md`. Other bytes would be another version.
    #[test]
    fn messages_have_these_bytes() {
        let hex = |bytes: Vec<u8>| data_encoding::HEXLOWER.encode(&bytes);
        let game = GameId { name: "point-a-hit".into(), version: 1 };
        assert_eq!(hex(encode(&Request::Hello { version: VERSION, game })), "02020b706f696e742d612d68697401");
        assert_eq!(hex(encode(&Notice::Name { seat: 2, name: "ada".into() })), "010203616461");
        assert_eq!(ID, 0x4855_4C4C_0000_0001);

        let running = Controls { moves: [127, 0, -127], buttons: 1, pitch: 0.0, yaw: 90.0, shot: None };
        let firing = Controls { shot: Some(Sight { tick: 300, behind: 1, ahead: 3 }), ..running };
        let commands = &command::pack([running.into(), firing.into()]);
        let play = Play { seen: 304, held: 1, first: 7, commands, ..Play::default() };
        assert_eq!(hex(encode(&Request::Play(play))), "0300b00201070f0b7f0081018080a0ab0810ac0201030000");
        let play = Request::PlayV1 { seen: 304, first: 7, commands: vec![firing] };
        assert_eq!(hex(encode(&play)), "01b00207017f008101000000000000b44201ac020103");

        let shared = &delta::encode(&[0; 20], &[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 80, 0, u32::MAX, 0]);
        let bodies = Bodies { tick: 304, age: 24, applied: 7, own: &[], shared };
        assert_eq!(hex(encode(&bodies)), "b002180700050205a00101");
        let cells = &cells::delta([((70, 0), &[1][..])].into_iter(), [((2, 9), &[75][..])].into_iter());
        let update = Update { ping_msec: 40, cells, ..bodies.into() };
        assert_eq!(hex(encode(&update)), "b002180700050205a0010100002808020901014b440000");
    }
}
