//! What both backends share of the calls for an existing Quake or GoldSrc engine.

use crate::common::{Body, HT_BODY_NONE, HT_BODY_WORLD};
use hulltrace::hull::engine::WORLD;

/// The bytes that a set of links takes before its bodies.
pub const HT_HULL_LINKS_BASE_SIZE: usize = 448;
/// The bytes that each body adds to a set of links.
pub const HT_HULL_LINK_SIZE: usize = 36;

/// A kind of move: it meets brush bodies and boxes.
pub const HT_MOVE_NORMAL: u32 = 0;
/// A kind of move: it meets no box, except in GoldSrc a pushable one.
pub const HT_MOVE_NO_MONSTERS: u32 = 1;
/// A kind of move: it meets monsters with a box of 15 units each way in place of its own.
pub const HT_MOVE_MISSILE: u32 = 2;

/// A move's flag: in GoldSrc, the move leaves out see-through bodies that are not world brushes. A missile is then a
/// normal move.
pub const HT_MOVE_IGNORE_GLASS: u32 = 1;
/// A move's flag: in GoldSrc, the move meets the brushes that are monster clip.
pub const HT_MOVE_MONSTER_CLIP: u32 = 2;
/// A move's flag: in GoldSrc, a missile looks for bodies only along its own line, as in UTIL_TraceLine.
pub const HT_MOVE_LINE: u32 = 4;
/// A move's flag: in GoldSrc, the move meets only world brushes, whatever its type, its pass entity and its other flags
/// say.
pub const HT_MOVE_WORLD_BRUSHES_ONLY: u32 = 8;
/// A move's flag: the pass entity has no width in x. Without this flag, the move passes through bodies that have
/// HT_BODY_POINT_SIZED.
pub const HT_MOVE_PASS_POINT_SIZED: u32 = 16;

/// A linked body's flag: a missile meets the body with a box of 15 units each way in place of its own.
pub const HT_BODY_MONSTER: u32 = 1;
/// A linked body's flag: the body has no width in x, so a pass entity that has some goes through it.
pub const HT_BODY_POINT_SIZED: u32 = 2;
/// A linked body's flag: in GoldSrc, the body's box blocks even a move that ignores monsters.
pub const HT_BODY_PUSHABLE: u32 = 4;
/// A linked body's flag: in GoldSrc, the brush blocks only the moves that ask for monster clip.
pub const HT_BODY_MONSTER_CLIP: u32 = 8;
/// A linked body's flag: in GoldSrc, the body has any render mode but the normal one, so a move can ignore it as glass.
pub const HT_BODY_SEE_THROUGH: u32 = 16;
/// A linked body's flag: in GoldSrc, the brush counts as a part of the world.
pub const HT_BODY_WORLD_BRUSH: u32 = 32;
/// A linked body's flag: the body collides as a brush model, and not as its box.
pub const HT_BODY_BRUSH: u32 = 64;
/// A linked body's flag: the body blocks no move. In GoldSrc such a brush fills points with its contents.
pub const HT_BODY_NOT_SOLID: u32 = 128;

/// The engine's own number for a body.
pub(crate) fn number_from_c(body: Body) -> Option<u32> {
    match body {
        HT_BODY_NONE => None,
        HT_BODY_WORLD => Some(WORLD),
        number => Some(number),
    }
}

pub(crate) fn number_to_c(number: Option<u32>) -> Body {
    match number {
        None => HT_BODY_NONE,
        Some(WORLD) => HT_BODY_WORLD,
        Some(number) => number,
    }
}
