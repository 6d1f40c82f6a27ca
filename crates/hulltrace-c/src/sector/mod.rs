//! The constants and types of sector levels that both backends share.

use crate::common::{HT_NO_INDEX, check_flags, flag, tags_from_c};
use crate::status::Status;
use core::ffi::c_void;
use hulltrace::sector::{self, Class, Filter, Part, Side, ThingId, Trigger};

/// The bytes that a sector world takes before its thing slots and its state.
pub const HT_SECTOR_WORLD_BASE_SIZE: usize = 512;
/// The bytes that each slot for a thing adds to a sector world.
pub const HT_SECTOR_SLOT_SIZE: usize = 128;

/// The class of a query that no line's blocking flags stop.
pub const HT_CLASS_NONE: u32 = 0;
/// The class of a player.
pub const HT_CLASS_PLAYER: u32 = 1;
/// The class of a monster that walks, and so keeps away from ledges.
pub const HT_CLASS_MONSTER: u32 = 2;
/// The class of a monster that flies.
pub const HT_CLASS_FLOATER: u32 = 3;
/// The class of a projectile.
pub const HT_CLASS_MISSILE: u32 = 4;
/// The class of a bullet's ray.
pub const HT_CLASS_HITSCAN: u32 = 5;
/// The class of a line of sight.
pub const HT_CLASS_SIGHT: u32 = 6;

/// A sector's floor, as a kind of body or as the part to shift. A body's index is the sector's number.
pub const HT_SECTOR_FLOOR: u32 = 1;
/// A sector's ceiling, as a kind of body or as the part to shift. A body's index is the sector's number.
pub const HT_SECTOR_CEILING: u32 = 2;
/// The kind of body that is a 3D floor. Its index is the number of the control sector.
pub const HT_SECTOR_SLAB: u32 = 3;
/// The kind of body that is the side of a line. Its index is the line's number.
pub const HT_SECTOR_WALL: u32 = 4;
/// The kind of body that is a polyobject. Its index is the polyobject's.
pub const HT_SECTOR_POLYOBJECT: u32 = 5;
/// The kind of body that is a thing. Its index is the thing's id.
pub const HT_SECTOR_THING: u32 = 6;
/// The kind of body that is the space outside every sector.
pub const HT_SECTOR_VOID: u32 = 7;

/// The trigger of an event in which the middle of a mover passes through a line.
pub const HT_TRIGGER_CROSS: u32 = 0;
/// The trigger of an event in which a mover is stopped by a line.
pub const HT_TRIGGER_BUMP: u32 = 1;
/// The trigger of an event in which a mover presses "use" within reach of a line.
pub const HT_TRIGGER_USE: u32 = 2;

/// The jump button of a sector command.
pub const HT_SECTOR_JUMP: u32 = 1;
/// The "use" button of a sector command. It acts when it is first pressed.
pub const HT_SECTOR_USE: u32 = 2;

/// A flag of a trace that started in solid, or of the report of a mover that is stuck in solid.
pub const HT_SECTOR_IN_SOLID: u32 = 1;
/// A flag of a report: the mover jumped off the ground.
pub const HT_SECTOR_JUMPED: u32 = 2;
/// A flag of a report whose mover was teleported, or of an activation whose mover should be.
pub const HT_SECTOR_TELEPORT: u32 = 4;
/// A flag of an activation: the line's special went off.
pub const HT_SECTOR_STARTED: u32 = 8;

/// The bit of a mover's `state` that says that it stands on something.
pub const HT_SECTOR_ON_GROUND: u32 = 1;

// The conversions below rely on these numbers.
const _: () = {
    assert!(HT_CLASS_PLAYER == Class::Player as u32 + 1 && HT_CLASS_MONSTER == Class::Monster as u32 + 1);
    assert!(HT_CLASS_FLOATER == Class::Floater as u32 + 1 && HT_CLASS_MISSILE == Class::Missile as u32 + 1);
    assert!(HT_CLASS_HITSCAN == Class::Hitscan as u32 + 1 && HT_CLASS_SIGHT == Class::Sight as u32 + 1);
    assert!(HT_TRIGGER_CROSS == Trigger::Cross as u32 && HT_TRIGGER_BUMP == Trigger::Bump as u32);
    assert!(HT_TRIGGER_USE == Trigger::Use as u32);
};

/// The counts of a baked sector level, from which to size its world's memory.
#[repr(C)]
pub struct SectorInfo {
    pub line_count: u32,
    pub sector_count: u32,
    pub polyobject_count: u32,
    /// The number of solid things that the map places. Each needs a slot.
    pub thing_count: u32,
    pub spawn_point_count: u32,
    /// The number of 32-bit words that hold the state of the level's doors, lifts and polyobjects.
    pub state_words: u32,
    pub reserved: [u32; 4],
}

/// A solid part of a sector level, or a thing, that a query can hit.
#[derive(Default)]
#[repr(C)]
pub struct SectorBody {
    /// One of HT_SECTOR_FLOOR to HT_SECTOR_VOID, or 0 for none.
    pub kind: u32,
    /// The number of a sector, a line or a polyobject, or the id of a thing.
    pub index: u32,
}

/// Chooses the things and the blocking flags of lines that stop a query in a sector level. With all zeros, every thing
/// blocks and no line's flags do.
#[repr(C)]
pub struct SectorRules {
    /// HT_RULES_WORLD_ONLY to pass through every thing, or 0.
    pub flags: u32,
    /// One of HT_CLASS_*. A line blocks if its flags stop this class.
    pub mover_class: u32,
    /// The id of a thing to pass through, usually the mover's own, or 0.
    pub ignore: u32,
    /// Any of HT_TAG_*. The query passes through things that have one of these tags.
    pub skip_tags: u32,
    pub reserved: [u32; 4],
}

/// A mover has crossed, bumped or used a line that has a special.
#[repr(C)]
pub struct SectorEvent {
    /// The line's number in the map.
    pub line: u32,
    /// 0 if the mover came from the front, and 1 from the back.
    pub side: u32,
    /// One of HT_TRIGGER_*.
    pub trigger: u32,
    /// One of HT_CLASS_*.
    pub mover_class: u32,
    /// The special's number in the map. The library fills in this field, `args` and `lock`, and never reads them.
    pub special: u32,
    /// The special's arguments. In Doom's format the first is the line's tag.
    pub args: [i32; 5],
    /// The key that the special needs, or 0. In ZDoom's numbers, 1, 2 and 3 are red, blue and yellow.
    pub lock: u32,
    pub reserved: [u32; 4],
}

/// Called for each special line that a mover uses, crosses or bumps. It returns 0 to keep the special from going off,
/// as for a missing key. It must not use the world.
pub type SectorEventHandler = Option<unsafe extern "C" fn(context: *mut c_void, event: *const SectorEvent) -> i32>;

/// Called with the id of a thing that blocks a door, a lift or a polyobject, and with the body that it blocks. It must
/// not use the world.
pub type SectorCrushHandler = Option<unsafe extern "C" fn(context: *mut c_void, thing: u32, by: *const SectorBody)>;

/// Ids count from 1, so that 0 is none.
pub(crate) fn thing_from_c(id: u32) -> ThingId {
    ThingId::from_index(id.wrapping_sub(1))
}

pub(crate) fn thing_to_c(id: ThingId) -> u32 {
    id.index() as u32 + 1
}

pub(crate) fn class_from_c(number: u32) -> Result<Class, Status> {
    Class::ALL.get((number as usize).wrapping_sub(1)).copied().ok_or(Status::UnknownFlag)
}

pub(crate) fn part_from_c(number: u32) -> Result<Part, Status> {
    match number {
        HT_SECTOR_FLOOR => Ok(Part::Floor),
        HT_SECTOR_CEILING => Ok(Part::Ceiling),
        _ => Err(Status::UnknownFlag),
    }
}

pub(crate) fn index_to_c(index: Option<u32>) -> u32 {
    index.unwrap_or(HT_NO_INDEX)
}

impl From<Option<sector::Body>> for SectorBody {
    fn from(body: Option<sector::Body>) -> Self {
        let (kind, index) = match body {
            None => (0, 0),
            Some(sector::Body::Floor(sector)) => (HT_SECTOR_FLOOR, sector),
            Some(sector::Body::Ceiling(sector)) => (HT_SECTOR_CEILING, sector),
            Some(sector::Body::Slab(control)) => (HT_SECTOR_SLAB, control),
            Some(sector::Body::Wall(line)) => (HT_SECTOR_WALL, line),
            Some(sector::Body::Polyobject(index)) => (HT_SECTOR_POLYOBJECT, index),
            Some(sector::Body::Thing(id)) => (HT_SECTOR_THING, thing_to_c(id)),
            Some(_) => (HT_SECTOR_VOID, 0),
        };
        Self { kind, index }
    }
}

impl SectorBody {
    /// What a mover stands on. That is nearly always a floor, so other bodies are kept out of the code of a move.
    #[inline(always)]
    pub(crate) fn of_ground(ground: Option<sector::Body>) -> Self {
        #[inline(never)]
        fn of_other(ground: Option<sector::Body>) -> SectorBody {
            ground.into()
        }
        if let Some(sector::Body::Floor(index)) = ground {
            Self { kind: HT_SECTOR_FLOOR, index }
        } else {
            of_other(ground)
        }
    }
}

impl SectorRules {
    pub(crate) fn filter(&self) -> Result<Filter, Status> {
        check_flags(self.flags, crate::common::HT_RULES_WORLD_ONLY)?;
        let filter = if self.flags == 0 { Filter::ALL } else { Filter::WORLD_ONLY };
        let filter = filter.ignoring(thing_from_c(self.ignore)).skipping(tags_from_c(self.skip_tags)?);
        Ok(if self.mover_class == HT_CLASS_NONE { filter } else { filter.for_class(class_from_c(self.mover_class)?) })
    }
}

impl SectorEvent {
    pub(crate) fn of<S: hulltrace::Scalar>(event: sector::Event, level: &sector::Level<'_, S>) -> Self {
        let special = level.special(event.line);
        Self {
            line: event.line,
            side: flag(event.side == Side::Back, 1),
            trigger: event.trigger as u32,
            mover_class: event.class as u32 + 1,
            special: special.map_or(0, |special| special.number()),
            args: special.map_or([0; 5], |special| special.args()),
            lock: special.and_then(|special| special.lock()).unwrap_or(0),
            reserved: [0; _],
        }
    }

    pub(crate) fn to_core(&self) -> Result<sector::Event, Status> {
        let side = [Side::Front, Side::Back].get(self.side as usize).copied();
        let trigger = [Trigger::Cross, Trigger::Bump, Trigger::Use].get(self.trigger as usize).copied();
        let (side, trigger) = side.zip(trigger).ok_or(Status::UnknownFlag)?;
        Ok(sector::Event::new(self.line, side, trigger, class_from_c(self.mover_class)?))
    }
}

impl From<sector::ThingError> for Status {
    fn from(error: sector::ThingError) -> Self {
        match error {
            sector::ThingError::Full => Self::EntitiesFull,
            sector::ThingError::NoSuchThing(_) => Self::NoSuchEntity,
            sector::ThingError::OutOfRange => Self::OutOfRange,
            _ => Self::BadBox,
        }
    }
}

impl From<sector::StateError> for Status {
    fn from(error: sector::StateError) -> Self {
        if error == sector::StateError::OutOfRange { Self::OutOfRange } else { Self::MemoryTooSmall }
    }
}
