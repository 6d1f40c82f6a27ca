//! A body as the engine has it now.

use super::Walker;
use crate::geometry::{Aabb, add, each, in_range, sub};
use crate::hull::profile::{EntityRules, Method};
use crate::hull::{Contents, QueryError};
use crate::scalar::Scalar;

/// What a whole move reads of a body. Games change all of it without linking the body again.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState<S> {
    /// The level's brush model that the body collides as, or `None` if it collides as its box.
    pub model: Option<u32>,
    /// The body's box, about its origin. A brush body ignores it.
    pub aabb: Aabb<S>,
    /// The body's origin, in world space.
    pub origin: [S; 3],
    /// Pitch, yaw and roll in degrees. Only GoldSrc turns a body by them, and only a brush body.
    pub angles: [S; 3],
    /// Whether the body blocks moves.
    pub solid: bool,
    /// The number of the entity that owns the body. NetQuake takes `None` for the world.
    pub owner: Option<u32>,
    /// A missile meets the body with a box of ±15 in place of its own.
    pub monster: bool,
    /// The body has no width in x, like a missile, so a pass entity that has some goes through it.
    pub point_sized: bool,
    /// NetQuake links the body with wider bounds, so that it is easier to pick up.
    pub item: bool,
    /// In GoldSrc, the body's box blocks even a move that ignores monsters.
    pub pushable: bool,
    /// In GoldSrc, the brush blocks only the moves that ask for monster clip.
    pub monster_clip: bool,
    /// In GoldSrc, the body has any render mode but the normal one, so a move can ignore it as glass.
    pub see_through: bool,
    /// In GoldSrc, the brush counts as a part of the world.
    pub world_brush: bool,
    /// In GoldSrc, the code of the [`Contents`] that fill a brush which is not solid: the entity's `skin`.
    pub contents: i32,
}

impl<S: Scalar> BodyState<S> {
    /// A solid box at the world's origin, with no owner and no flag set.
    #[inline]
    pub const fn from_box(aabb: Aabb<S>) -> Self {
        Self {
            model: None,
            aabb,
            origin: [S::ZERO; 3],
            angles: [S::ZERO; 3],
            solid: true,
            owner: None,
            monster: false,
            point_sized: false,
            item: false,
            pushable: false,
            monster_clip: false,
            see_through: false,
            world_brush: false,
            contents: Contents::EMPTY.code(),
        }
    }

    /// The level's brush model with this number, solid, where the map has it, with no owner and no flag set.
    #[inline]
    pub const fn brush(model: u32) -> Self {
        Self { model: Some(model), ..Self::from_box(Aabb { min: [S::ZERO; 3], max: [S::ZERO; 3] }) }
    }
}

impl<S: Scalar, const DEPTH: usize> Walker<'_, S, DEPTH> {
    /// The bounds that the engine links a body with, in world space, for a game that does not work them out itself.
    ///
    /// They are the body's box grown by 1, where a brush model's box is its stored bounds grown by 1 already.
    /// NetQuake grows an item by 15 in x and y instead, and GoldSrc gives a turned solid brush a cube about its origin.
    pub fn link_bounds(&self, body: &BodyState<S>) -> Result<Aabb<S>, QueryError> {
        let rules = self.entity_rules()?;
        let mut aabb = match body.model {
            Some(model) => grown(&self.level.model_bounds(model).ok_or(QueryError::NoSuchModel)?, [S::ONE; 3]),
            None => body.aabb,
        };
        let is_box_valid = body.model.is_some() || (in_range(aabb.min) && in_range(aabb.max));
        if !in_range(body.origin) || !is_box_valid {
            return Err(QueryError::OutOfRange);
        }
        if body.solid && body.model.is_some() && self.turns(body) {
            let radius = aabb.min.iter().chain(&aabb.max).fold(S::ZERO, |most, side| most.at_least(side.magnitude()));
            aabb = Aabb { min: [-radius; 3], max: [radius; 3] };
        }
        let item_margin = [S::from_int(15), S::from_int(15), S::ZERO];
        let margin = if body.item && rules.widens_items { item_margin } else { [S::ONE; 3] };
        Ok(grown(&Aabb { min: add(body.origin, aabb.min), max: add(body.origin, aabb.max) }, margin))
    }

    /// Whether a brush body is turned for collision.
    #[inline(always)]
    pub(super) fn turns(&self, body: &BodyState<S>) -> bool {
        self.profile.rules().turns_models && body.angles != [S::ZERO; 3]
    }

    #[inline(always)]
    pub(super) fn entity_rules(&self) -> Result<&'static EntityRules, QueryError> {
        match self.profile.rules().method {
            Method::Entity(rules) => Ok(rules),
            Method::Player | Method::Robust => Err(QueryError::WrongProfile),
        }
    }
}

/// A box grown by a small margin. It stops at the edge of the range, where nothing lies beyond, so that the sum of
/// a corner and a coordinate always fits the fixed backend.
#[inline(always)]
pub(super) fn grown<S: Scalar>(aabb: &Aabb<S>, margin: [S; 3]) -> Aabb<S> {
    let edge = S::from_sixty_fourths(64 * S::RANGE);
    let within_range = |corner: [S; 3]| each(|axis| corner[axis].at_most(edge).at_least(-edge));
    Aabb {
        min: within_range(sub(within_range(aabb.min), margin)),
        max: within_range(add(within_range(aabb.max), margin)),
    }
}
