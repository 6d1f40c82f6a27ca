//! The constants and types that both backends share.

use crate::status::Status;
use hulltrace::hull::{self, Contents, EntityId, Hull, Profile, Tags};

/// The alignment of a world's memory, in bytes.
pub const HT_WORLD_ALIGN: usize = 16;
/// The bytes that a hull world takes before its entity slots.
pub const HT_HULL_WORLD_BASE_SIZE: usize = 512;
/// The bytes that each entity slot adds to a hull world.
pub const HT_HULL_SLOT_SIZE: usize = 320;

/// For opening a level: leave out the map's own brush entities.
pub const HT_OPEN_WITHOUT_ENTITIES: u32 = 1;

/// For opening a level that the game itself carries: leave out the checksum and the check of each record. With damaged
/// bytes the answers mean nothing, and a hull query may never return, but every call stays within its memory.
pub const HT_OPEN_TRUSTED: u32 = 256;

/// The hull of a point, which has no size.
pub const HT_HULL_POINT: u32 = 0;
/// The hull of a standing player.
pub const HT_HULL_STANDING: u32 = 1;
/// The hull of a large monster.
pub const HT_HULL_LARGE: u32 = 2;
/// The hull of a crouched player. Quake maps do not have this hull.
pub const HT_HULL_CROUCHED: u32 = 3;

/// The profile of GoldSrc's player trace, quirks included.
pub const HT_PROFILE_GOLDSRC: u32 = 0;
/// The profile of QuakeWorld's player trace.
pub const HT_PROFILE_QUAKEWORLD: u32 = 1;
/// hulltrace's own profile: no seam holds a player, and a move that starts free ends free.
pub const HT_PROFILE_ROBUST: u32 = 2;
/// The profile of the one server trace of the original Quake.
pub const HT_PROFILE_NETQUAKE: u32 = 16;
/// The profile of GoldSrc's trace for bullets, monsters and plugins.
pub const HT_PROFILE_GOLDSRC_ENTITY: u32 = 17;

/// Contents: open air. Each contents code is the number that a map file uses; -9 to -14 are water with a current.
pub const HT_CONTENTS_EMPTY: i32 = -1;
/// Contents: solid, such as a wall. Only this blocks a trace.
pub const HT_CONTENTS_SOLID: i32 = -2;
/// Contents: still water.
pub const HT_CONTENTS_WATER: i32 = -3;
/// Contents: slime.
pub const HT_CONTENTS_SLIME: i32 = -4;
/// Contents: lava.
pub const HT_CONTENTS_LAVA: i32 = -5;
/// Contents: the inside of a sky brush.
pub const HT_CONTENTS_SKY: i32 = -6;
/// Contents: one of GoldSrc's see-through, passable brushes.
pub const HT_CONTENTS_TRANSLUCENT: i32 = -15;
/// Contents: a ladder's volume.
pub const HT_CONTENTS_LADDER: i32 = -16;

/// The HtBody that stands for no body at all.
pub const HT_BODY_NONE: u32 = 0;
/// The HtBody that stands for the level's own geometry.
pub const HT_BODY_WORLD: u32 = 0xFFFF_FFFF;
/// Stands in place of a number, such as that of a model, a node or a rider, when there is none.
pub const HT_NO_INDEX: u32 = 0xFFFF_FFFF;

/// An entity's flag: the entity is a box, not a brush model.
pub const HT_ENTITY_BOX: u32 = 1;

/// The 16 tag bits whose meanings are yours.
pub const HT_TAG_CUSTOM_MASK: u32 = 0xFFFF;
/// The tag of an entity that can be seen through, such as glass.
pub const HT_TAG_SEE_THROUGH: u32 = 1 << 16;
/// The tag of a box that stands for a studio model, which is GoldSrc's animated mesh.
pub const HT_TAG_STUDIO: u32 = 1 << 17;

/// A flag of a query's rules: leave out every entity or thing.
pub const HT_RULES_WORLD_ONLY: u32 = 1;

/// A trace's flag: the move started inside the body.
pub const HT_TRACE_START_SOLID: u32 = 1;
/// A trace's flag: the walk never left solid.
pub const HT_TRACE_ALL_SOLID: u32 = 2;
/// A trace's flag: the move passed through an empty leaf of the body that is reported.
pub const HT_TRACE_IN_OPEN: u32 = 4;
/// A trace's flag: the move passed through a leaf that is neither empty nor solid, in the body that is reported.
pub const HT_TRACE_IN_WATER: u32 = 8;

/// A command's button: jump is held.
pub const HT_BUTTON_JUMP: u32 = 1;
/// A command's button: duck is held.
pub const HT_BUTTON_DUCK: u32 = 2;

/// A flag of a player's state: the last frame left the player on a floor.
pub const HT_PLAYER_ON_GROUND: u32 = 1;

/// A flag of a player's modifiers: the player has Half-Life's long jump module.
pub const HT_MODIFIER_LONG_JUMP: u32 = 1;

/// A flag of settings: they have `hop_factor`, `current_speed`, `long_jump_speed` and `long_jump_rise`. Without this
/// flag those fields are not read, and are the game's own.
pub const HT_SETTINGS_EXTENDED: u32 = 2;

/// A report's flag: the player jumped off the ground.
pub const HT_REPORT_JUMPED: u32 = 1;
/// A report's flag: the player is inside solid and no nudge freed it. Counter-Strike and Half-Life then skip the frame.
pub const HT_REPORT_STUCK: u32 = 2;
/// A report's flag: the player ran into more surfaces than the report holds.
pub const HT_REPORT_MORE_TOUCHES: u32 = 4;
/// The most surfaces that a frame's report holds.
pub const HT_MAX_TOUCHES: usize = 6;

/// Names something solid in a hull world: HT_BODY_NONE, HT_BODY_WORLD, or an entity's id, which runs from 1 to the
/// number of slots.
pub type Body = u32;

/// What a baked hull level holds and needs.
#[repr(C)]
pub struct HullInfo {
    /// The smallest HULLTRACE_DEPTH that opens the level.
    pub depth: u32,
    /// The number of brush models, the world included.
    pub model_count: u32,
    /// The number of slots that the map's own entities take.
    pub entity_count: u32,
    /// The number of spawn points.
    pub spawn_point_count: u32,
    /// Bit n is set if the level has hull n.
    pub hulls: u32,
    pub reserved: [u32; 7],
}

/// Whose rules a query follows, and which entities it sees. All zeros, like a null pointer in its place,
/// means GoldSrc's rules and every entity.
#[repr(C)]
pub struct HullRules {
    /// The profile of the trace: one of HT_PROFILE_*.
    pub profile: u32,
    /// Any of HT_RULES_*.
    pub flags: u32,
    /// An entity to leave out, usually the mover's own box, or HT_BODY_NONE.
    pub ignore: Body,
    /// Entities with any of these tags are left out.
    pub skip_tags: u32,
    pub reserved: [u32; 8],
}

const _: () = assert!(
    HT_CONTENTS_EMPTY == Contents::EMPTY.code()
        && HT_CONTENTS_SOLID == Contents::SOLID.code()
        && HT_CONTENTS_WATER == Contents::WATER.code()
        && HT_CONTENTS_SLIME == Contents::SLIME.code()
        && HT_CONTENTS_LAVA == Contents::LAVA.code()
        && HT_CONTENTS_SKY == Contents::SKY.code()
        && HT_CONTENTS_TRANSLUCENT == Contents::TRANSLUCENT.code()
        && HT_CONTENTS_LADDER == Contents::LADDER.code()
);

/// `bit` if `set`, or else 0.
pub(crate) fn flag(set: bool, bit: u32) -> u32 {
    if set { bit } else { 0 }
}

/// Refuses bits outside `known`, so that a later release can give them a meaning.
pub(crate) fn check_flags(flags: u32, known: u32) -> Result<(), Status> {
    if flags & !known == 0 { Ok(()) } else { Err(Status::UnknownFlag) }
}

pub(crate) fn hull_from_c(number: u32) -> Result<Hull, Status> {
    match number {
        HT_HULL_POINT => Ok(Hull::Point),
        HT_HULL_STANDING => Ok(Hull::Standing),
        HT_HULL_LARGE => Ok(Hull::Large),
        HT_HULL_CROUCHED => Ok(Hull::Crouched),
        _ => Err(Status::BadHull),
    }
}

#[inline]
pub(crate) fn profile_from_c(number: u32) -> Result<Profile, Status> {
    match number {
        HT_PROFILE_GOLDSRC => Ok(Profile::GoldSrc),
        HT_PROFILE_QUAKEWORLD => Ok(Profile::QuakeWorld),
        HT_PROFILE_ROBUST => Ok(Profile::Robust),
        HT_PROFILE_NETQUAKE => Ok(Profile::NetQuake),
        HT_PROFILE_GOLDSRC_ENTITY => Ok(Profile::GoldSrcEntity),
        _ => Err(Status::BadProfile),
    }
}

pub(crate) fn tags_from_c(bits: u32) -> Result<Tags, Status> {
    check_flags(bits, HT_TAG_CUSTOM_MASK | HT_TAG_SEE_THROUGH | HT_TAG_STUDIO)?;
    let named = |bit, tag| if bits & bit == 0 { Tags::NONE } else { tag };
    Ok(Tags::custom(bits as u16) | named(HT_TAG_SEE_THROUGH, Tags::SEE_THROUGH) | named(HT_TAG_STUDIO, Tags::STUDIO))
}

pub(crate) fn tags_to_c(tags: Tags) -> u32 {
    let bits = (0..u32::BITS).map(|shift| 1 << shift);
    bits.filter(|&bit| tags_from_c(bit).is_ok_and(|tag| tags.intersects(tag))).sum()
}

pub(crate) fn entity_to_c(id: EntityId) -> Body {
    id.index() as u32 + 1
}

pub(crate) fn body_to_c(body: Option<hull::Body>) -> Body {
    match body {
        None => HT_BODY_NONE,
        Some(hull::Body::Entity(id)) => entity_to_c(id),
        Some(_) => HT_BODY_WORLD,
    }
}
