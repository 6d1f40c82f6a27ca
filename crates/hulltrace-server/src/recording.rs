//! Recordings of matches: the setup, and then each tick's turn with the hash that it led to.

use crate::game::{Counts, Game, Plugin};
use crate::protocol::{self, CRC, Controls};
use crate::setup::{Setup, SetupV1};
use crate::simulation::{Simulation, Turn};
use crate::{Arena, Error, Player, PointAHit};
use bevy_ecs::world::World;
use hulltrace_ecs::{Input, InputQueue, Rules};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read, Write};

const MAGIC: &[u8; 8] = b"HULLREC\n";
const VERSION: u32 = 2;

/// More than a tick of 1,024 players can need, in bytes.
const MAX_BLOCK: u32 = 1 << 20;

#[derive(Serialize, Deserialize)]
enum Block<'a> {
    SetupV1(SetupV1),
    TickV1(TurnV1, [u8; 8]),
    /// The server stopped in good order.
    End,
    Setup(Cow<'a, Setup>),
    Tick(Cow<'a, Turn>, [u8; 8]),
}

/// A turn in version 1, which has no ids and nothing of a game's own.
#[derive(Serialize, Deserialize)]
struct TurnV1 {
    changes: Vec<(u16, Option<String>)>,
    commands: Vec<(u16, Controls)>,
}

impl From<TurnV1> for Turn {
    fn from(TurnV1 { changes, commands }: TurnV1) -> Self {
        Self {
            changes: changes.into_iter().map(|(seat, name)| (seat, name.map(|name| (0, name)))).collect(),
            commands: commands.into_iter().map(|(seat, controls)| (seat, controls.into())).collect(),
            messages: Vec::new(),
        }
    }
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
    /// The state hash after the last tick that was replayed.
    pub hash: u64,
    /// The first tick whose hash was not the recorded one. Only a recording of an earlier release can have one, if its
    /// level is now read more rightly; in a current one that is an error.
    pub first_difference: Option<u64>,
    /// Whether the server closed the recording. If not, it was replayed up to its last whole tick.
    pub is_complete: bool,
    /// The shots fired.
    pub shots: u64,
    /// The shots that hit a player.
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

    /// The [name](Game::NAME) of the game that was played. Escape it before showing it.
    pub fn game_name(&self) -> &str {
        &self.setup.game.name
    }

    /// The rules that the match was played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.setup.tick_rate
    }

    /// Plays a match of [`PointAHit`] again in the level that it was played in, and checks every tick's hash. `watch`
    /// is called with each tick's number and each player.
    pub fn replay(self, arena: &Arena, watch: &mut dyn FnMut(u64, &Player)) -> Result<Outcome, Error> {
        let mut replay = self.start::<PointAHit>(arena)?;
        while replay.step()? {
            replay.players().for_each(|player| watch(replay.tick(), player));
        }
        Ok(replay.outcome())
    }

    /// Starts to play a match of any game again, a tick at a time, in the level that it was played in.
    pub fn start<G: Game>(self, arena: &Arena) -> Result<Replay<'a>, Error> {
        let simulation = Simulation::new(&self.setup, arena, Plugin::of::<G>(), 1)?;
        Ok(Replay { recording: self, simulation, turn: Turn::default(), first_difference: None, is_complete: None })
    }
}

/// A recorded match that is being played again.
pub struct Replay<'a> {
    recording: Recording<'a>,
    simulation: Simulation,
    turn: Turn,
    first_difference: Option<u64>,
    /// Known once the end has been read.
    is_complete: Option<bool>,
}

impl Replay<'_> {
    /// Plays the next tick and checks its hash. Returns false if the recording has no more whole ticks.
    pub fn step(&mut self) -> Result<bool, Error> {
        if self.is_complete.is_some() {
            return Ok(false);
        }
        let tick = self.tick() + 1;
        let place = format_args!("tick {tick}");
        let recorded;
        (self.turn, recorded) = match next_block(&mut self.recording.source, &place)? {
            Some(Block::Tick(turn, hash)) => (turn.into_owned(), u64::from_le_bytes(hash)),
            Some(Block::TickV1(turn, hash)) => (turn.into(), u64::from_le_bytes(hash)),
            Some(Block::Setup(_) | Block::SetupV1(_)) => {
                return Err(Error::recording(place, "there is a second header"));
            }
            end => {
                self.is_complete = Some(end.is_some());
                return Ok(false);
            }
        };
        self.simulation.play(&self.turn);
        let hash = self.simulation.hash();
        if hash != recorded && self.recording.version < VERSION {
            self.first_difference.get_or_insert(tick);
        } else if hash != recorded {
            let cause = format_args!("the hash is {hash:016x}, and {recorded:016x} was recorded");
            return Err(Error::recording(place, cause));
        }
        Ok(true)
    }

    /// The number of the last tick that was played, or 0.
    pub fn tick(&self) -> u64 {
        self.simulation.tick()
    }

    /// The players after the last tick that was played, by seat.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.simulation.players()
    }

    /// The server's world after the last tick that was played, with that tick's messages.
    pub fn world(&self) -> &World {
        self.simulation.world()
    }

    /// The inputs that the player in `seat` ran in the last tick that was played: at most three.
    pub fn inputs(&self, seat: u16) -> impl Iterator<Item = Input> {
        self.turn.commands_of(seat).take(InputQueue::CAPACITY).map(|command| command.controls.input())
    }

    /// How the replay has gone so far.
    pub fn outcome(&mut self) -> Outcome {
        Outcome {
            ticks: self.tick(),
            hash: self.simulation.hash(),
            first_difference: self.first_difference,
            is_complete: self.is_complete == Some(true),
            shots: self.simulation.counts().get(Counts::SHOTS),
            hits: self.simulation.counts().get(Counts::HITS),
        }
    }
}

impl fmt::Debug for Replay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("recording", &self.recording).field("tick", &self.tick()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Recording<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording").field("setup", &self.setup).finish_non_exhaustive()
    }
}

/// `None` if the file ends before the block does, or has only zeros from somewhere in the block on.
fn next_block(source: &mut dyn Read, place: &dyn fmt::Display) -> Result<Option<Block<'static>>, Error> {
    let Some(head) = read(source, 12)? else { return Ok(None) };
    let [length, complement, checksum] = std::array::from_fn(|index| u32::from_le_bytes(head.as_chunks().0[index]));
    if length != !complement || length > MAX_BLOCK {
        return cut_or_damaged(&head, source, Error::recording(place, "its length is damaged"));
    }
    let Some(body) = read(source, length)? else { return Ok(None) };
    match (CRC.checksum(&body) == checksum).then(|| protocol::decode(&body)).flatten() {
        Some(block) => Ok(Some(block)),
        None => cut_or_damaged(&body, source, Error::recording(place, "it is damaged")),
    }
}

/// Tells what `bad` bytes mean. After a power cut a file can have its full length, with zeros for what was not written.
fn cut_or_damaged(bad: &[u8], rest: &mut dyn Read, damage: Error) -> Result<Option<Block<'static>>, Error> {
    if bad.last() != Some(&0) {
        return Err(damage);
    }
    match io::BufReader::new(rest).bytes().find(|byte| !matches!(byte, Ok(0))) {
        Some(byte) => Err(byte.map_or_else(Error::io("reading the recording"), |_| damage)),
        None => Ok(None),
    }
}

fn read(source: &mut dyn Read, length: u32) -> Result<Option<Vec<u8>>, Error> {
    let mut bytes = Vec::new();
    source.take(length.into()).read_to_end(&mut bytes).map_err(Error::io("reading the recording"))?;
    Ok((bytes.len() == length as usize).then_some(bytes))
}
