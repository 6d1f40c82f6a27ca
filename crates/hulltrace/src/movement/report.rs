//! What happened during a frame.

use super::surroundings::Surface;
use crate::hull::{Body, EntityId};
use crate::scalar::Scalar;

/// A surface that a player ran into.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch<S: Scalar> {
    /// The body that the surface belongs to.
    pub body: Body,
    /// The surface's node, as in [`Trace::clip_node`](crate::hull::Trace::clip_node).
    pub clip_node: Option<u32>,
    /// The surface's normal in world space, towards the player. It is zero if the player was inside the body.
    pub normal: [S::Unit; 3],
}

const MAX_TOUCHES: usize = 6;

/// What a player touched and did during one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Report<S: Scalar> {
    touches: heapless::Vec<Touch<S>, MAX_TOUCHES>,
    overflowed: bool,
    pub(super) ground: Option<Body>,
    pub(super) ladder: Option<Body>,
    pub(super) jumped: bool,
    pub(super) stuck: bool,
}

/// A frame in which nothing happened.
impl<S: Scalar> Default for Report<S> {
    #[inline]
    fn default() -> Self {
        // With `Vec::new`, the optimiser clears all the room for touches.
        let touches = heapless::Vec::from_array([]);
        Self { touches, overflowed: false, ground: None, ladder: None, jumped: false, stuck: false }
    }
}

impl<S: Scalar> Report<S> {
    /// Becomes the default, without writing the room for touches.
    pub(super) fn clear(&mut self) {
        let Self { touches, overflowed, ground, ladder, jumped, stuck } = self;
        touches.clear();
        *overflowed = false;
        *ground = None;
        *ladder = None;
        *jumped = false;
        *stuck = false;
    }

    /// What a slide tells its hits to. It is one type for every stage and game, so the slide is compiled once.
    #[inline(always)]
    pub(super) fn recorder(&mut self) -> impl FnMut(Surface, [S::Unit; 3]) {
        |surface, normal| self.touch(surface, normal)
    }

    #[inline(never)]
    fn touch(&mut self, (body, clip_node): Surface, normal: [S::Unit; 3]) {
        if !self.touches.iter().any(|known| (known.body, known.clip_node) == (body, clip_node)) {
            self.overflowed |= self.touches.push(Touch { body, clip_node, normal }).is_err();
        }
    }

    /// The first six surfaces that the player ran into, each once, in order.
    pub fn touches(&self) -> &[Touch<S>] {
        &self.touches
    }

    /// Whether there were more surfaces than [`Report::touches`] holds.
    pub fn has_more_touches(&self) -> bool {
        self.overflowed
    }

    /// What the player stands on.
    pub fn ground(&self) -> Option<Body> {
        self.ground
    }

    /// The ladder that the player is in contact with, if it is one of the level's entities.
    pub fn ladder(&self) -> Option<EntityId> {
        if let Some(Body::Entity(id)) = self.ladder { Some(id) } else { None }
    }

    /// The ladder that the player is in contact with, whatever kind of body it is.
    pub fn ladder_body(&self) -> Option<Body> {
        self.ladder
    }

    /// Whether the player jumped off the ground.
    pub fn jumped(&self) -> bool {
        self.jumped
    }

    /// Whether the player is inside solid and no nudge freed it. Counter-Strike and Half-Life then skip the
    /// frame, and QuakeWorld runs it all the same.
    pub fn stuck(&self) -> bool {
        self.stuck
    }
}
