//! Actors and players as plain words, for a network, a hash or the C ABI.

use super::{Footing, Player};
use crate::tile::rect::in_range;
use crate::tile::{Actor, Facing, Hits, Rect};

impl Actor {
    /// How far its last step pushed it sideways. The C ABI keeps that in the open.
    #[doc(hidden)]
    #[inline]
    pub fn pushed(&self) -> i32 {
        self.pushed
    }

    /// The same actor with this [`Actor::pushed`], or `None` if that or the size of its box is out of range.
    #[doc(hidden)]
    #[inline]
    pub fn with_pushed(self, pushed: i32) -> Option<Self> {
        (in_range([pushed]) && self.bounds.has_valid_size()).then_some(Self { pushed, ..self })
    }

    /// Every bit of the state, as the body of a [saved state](crate::saved).
    #[doc(hidden)]
    pub fn to_words(&self) -> [u32; 7] {
        let Rect { left, top, right, bottom } = self.bounds;
        let Hits { north, east, south, west } = self.hits;
        let [left, top, right, bottom, pushed] = [left, top, right, bottom, self.pushed].map(i32::cast_unsigned);
        [
            left,
            top,
            right,
            bottom,
            u32::from_le_bytes([north, east, south, west]),
            pushed,
            self.platform << 1 | self.stuck,
        ]
    }

    /// The actor of these words, or `None` if no step could have left them.
    #[doc(hidden)]
    pub fn from_words(words: &[u32; 7]) -> Option<Self> {
        let [left, top, right, bottom, _, pushed, _] = words.map(u32::cast_signed);
        let bounds = Rect { left, top, right, bottom };
        let [north, east, south, west] = words[4].to_le_bytes();
        let actor = Self {
            bounds,
            hits: Hits { north, east, south, west },
            pushed,
            platform: words[6] >> 1,
            stuck: words[6] & 1,
        };
        actor.with_pushed(pushed)
    }
}

impl Player {
    /// Every bit of the state, as the body of a [saved state](crate::saved).
    #[doc(hidden)]
    pub fn to_words(&self) -> [u32; 10] {
        let [left, top, right, bottom, hits, pushed, platform] = self.actor.to_words();
        let [vx, vy] = self.velocity;
        let flags =
            u8::from(self.facing == Facing::West) | u8::from(self.jump_was_held) << 1 | u8::from(self.jumping) << 2;
        let rest = u32::from_le_bytes([self.footing as u8, flags, self.late_jump, 0]);
        [left, top, right, bottom, hits, pushed, platform, vx as u32, vy as u32, rest]
    }

    /// The player of these words, or `None` if no frame could have left them.
    #[doc(hidden)]
    pub fn from_words(words: &[u32; 10]) -> Option<Self> {
        let [actor @ .., vx, vy, rest] = *words;
        let velocity = [vx as i32, vy as i32];
        let [footing, flags @ 0..8, late_jump, 0] = rest.to_le_bytes() else {
            return None;
        };
        let player = Self {
            actor: Actor::from_words(&actor)?,
            velocity,
            footing: *[Footing::Ground, Footing::Air, Footing::Pole].get(usize::from(footing))?,
            facing: if flags & 1 == 0 { Facing::East } else { Facing::West },
            late_jump,
            jump_was_held: flags & 2 != 0,
            jumping: flags & 4 != 0,
        };
        velocity.iter().all(|speed| speed.unsigned_abs() <= u32::from(u16::MAX)).then_some(player)
    }
}
