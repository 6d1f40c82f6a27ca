//! A player's input for one tick, as it travels and as it is recorded.

use super::{append, take};
use hulltrace_ecs::{Input, Moment};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The most bytes that a game's command may take.
pub const MAX_COMMAND_BYTES: usize = 32;

/// Each request repeats up to this many commands, so that a lost one does not matter.
pub(crate) const MAX_COMMANDS: usize = 8;

const FULL_SPEED: f32 = 127.0;

const JUMP: u8 = 1;
const DUCK: u8 = 2;
const USE: u8 = 4;

// The bits that say which fields a packed command has.
const HAS_MOVES: u8 = 1;
const HAS_BUTTONS: u8 = 2;
const HAS_PITCH: u8 = 4;
const HAS_YAW: u8 = 8;
const HAS_SHOT: u8 = 16;
const HAS_GAME: u8 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct UserCommand {
    pub(crate) controls: Controls,
    pub(crate) game: GameCommand,
}

/// The part of a command that every game has. It is the whole command in version 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Controls {
    /// Forward, to the right and up, from -127 to 127.
    pub(crate) moves: [i8; 3],
    pub(crate) buttons: u8,
    pub(crate) pitch: f32,
    pub(crate) yaw: f32,
    /// What the player saw, if it fires.
    pub(crate) shot: Option<Sight>,
}

/// A game's own command, encoded. No bytes stand for its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameCommand {
    length: u8,
    bytes: [u8; MAX_COMMAND_BYTES],
}

/// The tick that a client draws, and how far behind and ahead of that lie the snapshots that it blends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sight {
    pub(crate) tick: u64,
    pub(crate) behind: u16,
    pub(crate) ahead: u16,
}

impl From<Controls> for UserCommand {
    fn from(controls: Controls) -> Self {
        Self { controls, game: GameCommand::default() }
    }
}

impl Controls {
    /// The nearest controls to an input.
    pub(crate) fn new(input: Input, shot: Option<Sight>) -> Self {
        let Input { forward, side, up, pitch, yaw, jump, duck, using, .. } = input.clamped();
        let moves = [forward, side, up].map(|share| (share * FULL_SPEED).round() as i8);
        let buttons = (u8::from(jump) * JUMP) | (u8::from(duck) * DUCK) | (u8::from(using) * USE);
        Self { moves, buttons, pitch, yaw, shot }
    }

    /// These controls with every field in its range.
    pub(crate) fn clamped(&self) -> Self {
        Self::new(self.input(), self.shot)
    }

    /// The input, clamped.
    pub(crate) fn input(&self) -> Input {
        let [forward, side, up] = self.moves.map(|count| f32::from(count) / FULL_SPEED);
        let [jump, duck, using] = [JUMP, DUCK, USE].map(|button| self.buttons & button != 0);
        let input = Input::default().moving(forward, side, up).looking(self.pitch, self.yaw);
        input.jumping(jump).ducking(duck).using(using).clamped()
    }
}

impl GameCommand {
    pub(crate) const NONE: Self = Self { length: 0, bytes: [0; MAX_COMMAND_BYTES] };

    /// `None` if there are too many bytes.
    pub(crate) fn new(bytes: &[u8]) -> Option<Self> {
        let mut command = Self { length: bytes.len() as u8, ..Self::default() };
        command.bytes.get_mut(..bytes.len())?.copy_from_slice(bytes);
        Some(command)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

impl Serialize for GameCommand {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.bytes())
    }
}

impl<'de> Deserialize<'de> for GameCommand {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(<&[u8]>::deserialize(deserializer)?).ok_or_else(|| de::Error::custom("the command is too long"))
    }
}

impl Sight {
    pub(crate) fn at(tick: u64) -> Self {
        Self { tick, behind: 0, ahead: 0 }
    }

    /// The ticks of the two snapshots.
    pub(crate) fn span(&self) -> (u64, u64) {
        (self.tick.saturating_sub(self.behind.into()), self.tick.saturating_add(self.ahead.into()))
    }

    /// How far from the first to the second it is.
    pub(crate) fn share(&self) -> f64 {
        f64::from(self.behind) / (f64::from(self.behind) + f64::from(self.ahead)).max(1.0)
    }

    pub(crate) fn moment(&self) -> Moment {
        let (from, to) = self.span();
        Moment::between(from, to, self.share())
    }
}

/// Writes each command as its difference from the one before. Not a bit is lost.
pub(crate) fn pack(commands: impl IntoIterator<Item = UserCommand>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut last = UserCommand::default();
    for command in commands {
        let (old, new) = (last.controls, command.controls);
        let turn = |old: f32, new: f32| new.to_bits().wrapping_sub(old.to_bits()) as i32;
        let flags_at = bytes.len();
        bytes.push(0);
        let mut flags = 0;
        let mut has = |flag: u8, is_present: bool| {
            flags |= flag * u8::from(is_present);
            is_present
        };
        if has(HAS_MOVES, new.moves != old.moves) {
            append(&mut bytes, &new.moves);
        }
        if has(HAS_BUTTONS, new.buttons != old.buttons) {
            append(&mut bytes, &new.buttons);
        }
        for (flag, change) in [(HAS_PITCH, turn(old.pitch, new.pitch)), (HAS_YAW, turn(old.yaw, new.yaw))] {
            if has(flag, change != 0) {
                append(&mut bytes, &change);
            }
        }
        if has(HAS_SHOT, new.shot.is_some()) {
            append(&mut bytes, &new.shot.unwrap_or_default());
        }
        if has(HAS_GAME, command.game != last.game) {
            append(&mut bytes, &command.game);
        }
        bytes[flags_at] = flags;
        last = command;
    }
    bytes
}

/// Takes back what [`pack`] wrote, unless it is malformed or has too many commands.
pub(crate) fn unpack(mut bytes: &[u8]) -> Option<Vec<UserCommand>> {
    let mut commands = Vec::with_capacity(MAX_COMMANDS);
    let mut command = UserCommand::default();
    while !bytes.is_empty() {
        let flags: u8 = take(&mut bytes)?;
        if flags >= 2 * HAS_GAME || commands.len() == MAX_COMMANDS {
            return None;
        }
        let has = |flag: u8| flags & flag != 0;
        let controls = &mut command.controls;
        if has(HAS_MOVES) {
            controls.moves = take(&mut bytes)?;
        }
        if has(HAS_BUTTONS) {
            controls.buttons = take(&mut bytes)?;
        }
        for (flag, angle) in [(HAS_PITCH, &mut controls.pitch), (HAS_YAW, &mut controls.yaw)] {
            if has(flag) {
                *angle = f32::from_bits(angle.to_bits().wrapping_add_signed(take(&mut bytes)?));
            }
        }
        controls.shot = if has(HAS_SHOT) { Some(take(&mut bytes)?) } else { None };
        if has(HAS_GAME) {
            command.game = take(&mut bytes)?;
        }
        commands.push(command);
    }
    Some(commands)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_keeps_every_bit() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut command = UserCommand::default();
        for count in (0..=MAX_COMMANDS).cycle().take(200) {
            let commands = Vec::from_iter((0..count).map(|_| {
                match random.u8(..6) {
                    0 => command.controls.moves[random.usize(..3)] = random.i8(..),
                    1 => command.controls.buttons = random.u8(..),
                    2 => command.controls.pitch = random.f32() * 180.0 - 90.0,
                    3 => command.controls.yaw = random.f32() * 720.0 - 360.0,
                    4 => command.controls.shot = random.bool().then(|| Sight::at(random.u64(..))),
                    _ => command.game = GameCommand::new(&vec![7; random.usize(..=MAX_COMMAND_BYTES)]).unwrap(),
                }
                command
            }));
            assert_eq!(unpack(&pack(commands.clone())), Some(commands));
        }
        assert_eq!(unpack(&[0; MAX_COMMANDS + 1]), None);
        assert_eq!(unpack(&[&[HAS_GAME, 33][..], &[0; 33]].concat()), None);
    }
}
