//! Recordings of matches: the setup, and then each tick's turn with the hash that it led to.

use crate::game::{Game, Turn};
use crate::protocol::{self, CRC};
use crate::setup::{Setup, SetupV1};
use crate::{Arena, Error, Player};
use hulltrace_ecs::Rules;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read, Write};

const MAGIC: &[u8; 8] = b"HULLREC\n";
const VERSION: u32 = 2;

/// Several times what a tick of 1,024 players needs, in bytes.
const MAX_BLOCK: u32 = 1 << 20;

#[derive(Serialize, Deserialize)]
enum Block<'a> {
    SetupV1(SetupV1),
    Tick(Cow<'a, Turn>, [u8; 8]),
    /// The server stopped in good order.
    End,
    Setup(Cow<'a, Setup>),
}

pub(crate) struct Recorder(Box<dyn Write + Send>);

impl Recorder {
    pub(crate) fn new(mut out: Box<dyn Write + Send>, setup: &Setup) -> io::Result<Self> {
        out.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
        let mut recorder = Self(out);
        recorder.write(&Block::Setup(Cow::Borrowed(setup))).map(|()| recorder)
    }

    pub(crate) fn tick(&mut self, turn: &Turn, hash: u64) -> io::Result<()> {
        self.write(&Block::Tick(Cow::Borrowed(turn), hash.to_le_bytes()))
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.write(&Block::End)
    }

    fn write(&mut self, block: &Block<'_>) -> io::Result<()> {
        let body = protocol::encode(block);
        let length = body.len() as u32;
        // With its complement, a damaged length cannot pass for a file that was cut short.
        let head = [length, !length, CRC.checksum(&body)].map(u32::to_le_bytes);
        self.0.write_all(&[head.as_flattened(), &body].concat())?;
        self.0.flush()
    }
}

/// A recorded match, opened at its start.
pub struct Recording<'a> {
    source: Box<dyn Read + 'a>,
    setup: Setup,
    rules: Rules,
    /// The version of the file's format.
    version: u32,
}

/// How a replay ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The ticks that were replayed.
    pub ticks: u64,
    /// The state hash after the last of them.
    pub hash: u64,
    /// The first tick whose hash was not the recorded one. Only a recording of an earlier release can have one, if its
    /// level is now read more rightly; in a current one that is an error.
    pub first_difference: Option<u64>,
    /// Whether the server closed the recording. If not, it was replayed up to its last whole tick.
    pub is_complete: bool,
    /// The shots fired.
    pub shots: u64,
    /// Those that hit a player.
    pub hits: u64,
}

impl<'a> Recording<'a> {
    /// Reads the header. The rest is streamed, so give it a buffered reader.
    pub fn open(source: impl Read + 'a) -> Result<Self, Error> {
        let mut source: Box<dyn Read> = Box::new(source);
        let refuse = |cause: &dyn fmt::Display| Error::recording("header", cause);
        let start = read(&mut source, 12)?.filter(|start| start.starts_with(MAGIC));
        let version = start.and_then(|start| start.last_chunk().copied()).map(u32::from_le_bytes);
        let version = version.ok_or_else(|| refuse(&"this is not a recording of a match"))?;
        if version > VERSION {
            let cause =
                format_args!("it has version {version}, from a later release; this program reads 1 to {VERSION}");
            return Err(refuse(&cause));
        }
        let setup = match (next_block(&mut source, &"header")?, version) {
            (Some(Block::SetupV1(setup)), 1) => setup.into(),
            (Some(Block::Setup(setup)), 2) => setup.into_owned(),
            (Some(_), _) => return Err(refuse(&"it is damaged")),
            (None, _) => return Err(refuse(&"it is cut short")),
        };
        let rules = setup.rules().map_err(|cause| refuse(&cause))?;
        Ok(Self { source, setup, rules, version })
    }

    /// The name of the level's file. Escape it before showing it.
    pub fn level_name(&self) -> &str {
        &self.setup.level
    }

    /// The rules that the match was played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.setup.tick_rate
    }

    /// Plays the match again in the level that it was played in, and checks every tick's hash. `watch` is
    /// called with each tick's number and each player.
    pub fn replay(mut self, arena: &Arena, watch: &mut dyn FnMut(u64, &Player)) -> Result<Outcome, Error> {
        let mut game = Game::new(&self.setup, arena, 1)?;
        let mut first_difference = None;
        let is_complete = loop {
            let tick = game.tick() + 1;
            let place = format_args!("tick {tick}");
            let (turn, recorded) = match next_block(&mut self.source, &place)? {
                Some(Block::Tick(turn, hash)) => (turn, u64::from_le_bytes(hash)),
                Some(Block::Setup(_) | Block::SetupV1(_)) => {
                    return Err(Error::recording(place, "there is a second header"));
                }
                end => break end.is_some(),
            };
            game.play(&turn);
            let hash = game.hash();
            if hash != recorded && self.version < VERSION {
                first_difference.get_or_insert(tick);
            } else if hash != recorded {
                return Err(Error::recording(
                    place,
                    format_args!("the hash is {hash:016x}, and {recorded:016x} was recorded"),
                ));
            }
            game.players().for_each(|player| watch(tick, player));
        };
        Ok(Outcome {
            ticks: game.tick(),
            hash: game.hash(),
            first_difference,
            is_complete,
            shots: game.shots,
            hits: game.hits,
        })
    }
}

impl fmt::Debug for Recording<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording").field("setup", &self.setup).finish_non_exhaustive()
    }
}

/// `None` if the file ends before the block does.
fn next_block(source: &mut dyn Read, place: &dyn fmt::Display) -> Result<Option<Block<'static>>, Error> {
    let Some(head) = read(source, 12)? else { return Ok(None) };
    let [length, complement, checksum] = std::array::from_fn(|index| u32::from_le_bytes(head.as_chunks().0[index]));
    if length != !complement || length > MAX_BLOCK {
        return Err(Error::recording(place, "its length is damaged"));
    }
    let Some(body) = read(source, length)? else { return Ok(None) };
    let block = (CRC.checksum(&body) == checksum).then(|| protocol::decode(&body)).flatten();
    block.map(Some).ok_or_else(|| Error::recording(place, "it is damaged"))
}

fn read(source: &mut dyn Read, length: u32) -> Result<Option<Vec<u8>>, Error> {
    let mut bytes = Vec::new();
    source.take(length.into()).read_to_end(&mut bytes).map_err(Error::io("reading the recording"))?;
    Ok((bytes.len() == length as usize).then_some(bytes))
}
