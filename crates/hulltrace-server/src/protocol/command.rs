//! A player's input for one tick, as it travels and as it is recorded.

use hulltrace_ecs::{Input, Moment};
use serde::{Deserialize, Serialize};

const FULL_SPEED: f32 = 127.0;

const JUMP: u8 = 1;
const DUCK: u8 = 2;
const USE: u8 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct UserCommand {
    /// Forward, to the right and up, from -127 to 127.
    pub(crate) moves: [i8; 3],
    pub(crate) buttons: u8,
    pub(crate) pitch: f32,
    pub(crate) yaw: f32,
    /// What the player saw, if it fires.
    pub(crate) shot: Option<Sight>,
}

/// The tick that a client draws, and how far behind and ahead of that lie the snapshots that it blends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sight {
    pub(crate) tick: u64,
    pub(crate) behind: u16,
    pub(crate) ahead: u16,
}

impl UserCommand {
    /// The nearest command to an input.
    pub(crate) fn new(input: Input, shot: Option<Sight>) -> Self {
        let Input { forward, side, up, pitch, yaw, jump, duck, using, .. } = input.clamped();
        let moves = [forward, side, up].map(|share| (share * FULL_SPEED).round() as i8);
        let buttons = (u8::from(jump) * JUMP) | (u8::from(duck) * DUCK) | (u8::from(using) * USE);
        Self { moves, buttons, pitch, yaw, shot }
    }

    /// The input, clamped.
    pub(crate) fn input(&self) -> Input {
        let [forward, side, up] = self.moves.map(|count| f32::from(count) / FULL_SPEED);
        let [jump, duck, using] = [JUMP, DUCK, USE].map(|button| self.buttons & button != 0);
        let input = Input::default().moving(forward, side, up).looking(self.pitch, self.yaw);
        input.jumping(jump).ducking(duck).using(using).clamped()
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
