//! Error codes and their text.

use core::ffi::{CStr, c_char};
use hulltrace::baked::BakedError;
use hulltrace::hull::build::BuildError;
use hulltrace::hull::engine::LinkError;
use hulltrace::hull::{EntityError, LevelError, QueryError};
use hulltrace::movement::MoveError;
use zerocopy::TryFromBytes;

/// What a call returns: zero, or why it failed. Later releases may add codes.
#[derive(Clone, Copy, PartialEq, Eq, TryFromBytes)]
#[repr(i32)]
pub enum Status {
    /// Success.
    Ok = 0,
    /// A required pointer is null.
    NullPointer = 1,
    /// A pointer is not aligned for what it points to.
    Misaligned = 2,
    /// The memory is too small for what is to be made in it.
    MemoryTooSmall = 3,
    /// A flag, tag or button is not one that this library knows.
    UnknownFlag = 4,
    /// The player or movement was not initialized for this backend.
    NotInitialized = 5,
    /// The call failed for a cause that has no code of its own.
    Other = 6,
    /// This is not a baked level.
    NotBaked = 100,
    /// The baked level is truncated.
    Truncated = 101,
    /// The baked level needs a newer hulltrace.
    NewerFormat = 102,
    /// The baked level is damaged: its checksum does not match.
    BadChecksum = 103,
    /// The baked level is damaged: a section is missing or invalid.
    BadSection = 104,
    /// The level was baked for the other backend.
    WrongBackend = 105,
    /// The baked level is of another kind.
    WrongKind = 106,
    /// The baked level is damaged: its geometry or index is unsound.
    BadGeometry = 107,
    /// A tree of the level is deeper than HULLTRACE_DEPTH was when the library was built.
    TooDeep = 108,
    /// The level has no spawn point with that number.
    NoSuchSpawnPoint = 109,
    /// The level has no object at that index.
    NoSuchObject = 110,
    /// The object has no such key.
    NoSuchKey = 111,
    /// This is not a map of BSP 29, BSP 30 or BSP2.
    NotBsp = 150,
    /// The map is truncated.
    MapTruncated = 151,
    /// A node of the map names a plane, a child or a leaf that does not exist.
    BadIndex = 152,
    /// A node of the map has a child that is also above it.
    Cycle = 153,
    /// A plane of the map is not finite, or its normal is too long.
    BadPlane = 154,
    /// The map has too many nodes or models, or a tree that is too deep or too large.
    MapTooLarge = 155,
    /// A table's stride is less than the fields that are read of each record.
    BadStride = 156,
    /// There are too few entity slots.
    EntitiesFull = 200,
    /// There is no entity with that id.
    NoSuchEntity = 201,
    /// The level has no model with that number.
    NoSuchModel = 202,
    /// The box is inside out or out of range.
    BadBox = 203,
    /// The contents code is positive.
    BadContents = 204,
    /// The level has no such mechanism.
    NoSuchMechanism = 205,
    /// A coordinate or an entity's angle is not finite or is out of range.
    OutOfRange = 300,
    /// A coordinate is out of range when measured from the origin of a model in the way.
    OutOfModelRange = 301,
    /// The hull number is not 0 to 3.
    BadHull = 302,
    /// The level was compiled without that hull.
    MissingHull = 303,
    /// The profile is not one that this library knows, or has no such query.
    BadProfile = 304,
    /// A movement setting is not finite or is out of range.
    BadSetting = 400,
    /// The frame is longer than 1000 ms.
    FrameTooLong = 401,
    /// A view angle is not finite or is out of range.
    BadAngle = 402,
    /// A speed is not finite or is beyond 4096.
    BadSpeed = 403,
    /// A player's base velocity, gravity scale, friction scale or speed limit is not finite or is out of range.
    BadModifier = 404,
    /// The saved state needs a newer hulltrace.
    NewerState = 405,
    /// The saved state is of another kind of mover, or of the other backend.
    WrongState = 406,
    /// The saved state is damaged.
    BadState = 407,
    /// The level has no sector with that number.
    NoSuchSector = 500,
    /// The level has no line with that number.
    NoSuchLine = 501,
    /// The level has no polyobject with that number.
    NoSuchPolyobject = 502,
    /// The level has no tile with that number.
    NoSuchTile = 600,
    /// The place is outside the level.
    OutsideLevel = 601,
    /// There is no room for another changed tile.
    ChangesFull = 602,
    /// That profile needs tiles of 16 pixels.
    BadTileSize = 603,
}

/// The cause that a status stands for, in English. The string is static, and there is one for any number.
#[unsafe(no_mangle)]
pub extern "C" fn ht_status_text(status: i32) -> *const c_char {
    Status::try_read_from_bytes(&status.to_ne_bytes()).map_or(c"unknown status", Status::text).as_ptr()
}

/// Runs the body of an exported function.
#[inline(always)]
pub(crate) fn status(body: impl FnOnce() -> Result<(), Status>) -> Status {
    body().err().unwrap_or(Status::Ok)
}

impl Status {
    fn text(self) -> &'static CStr {
        match self {
            Self::Ok => c"success",
            Self::NullPointer => c"a required pointer is null",
            Self::Misaligned => c"a pointer is not aligned for what it points to",
            Self::MemoryTooSmall => c"the memory is too small for what is to be made in it",
            Self::UnknownFlag => c"a flag, tag or button is not one that this library knows",
            Self::NotInitialized => c"the player or movement was not initialized for this backend",
            Self::Other => c"the call failed for a cause that has no code of its own",
            Self::NotBaked => c"this is not a baked level",
            Self::Truncated => c"the baked level is truncated",
            Self::NewerFormat => c"the baked level needs a newer hulltrace",
            Self::BadChecksum => c"the baked level is damaged: its checksum does not match",
            Self::BadSection => c"the baked level is damaged: a section is missing or invalid",
            Self::WrongBackend => c"the level was baked for the other backend",
            Self::WrongKind => c"the baked level is of another kind",
            Self::BadGeometry => c"the baked level is damaged: its geometry or index is unsound",
            Self::TooDeep => c"a tree of the level is deeper than HULLTRACE_DEPTH was when the library was built",
            Self::NoSuchSpawnPoint => c"the level has no spawn point with that number",
            Self::NoSuchObject => c"the level has no object at that index",
            Self::NoSuchKey => c"the object has no such key",
            Self::NotBsp => c"this is not a map of BSP 29, BSP 30 or BSP2",
            Self::MapTruncated => c"the map is truncated",
            Self::BadIndex => c"a node of the map names a plane, a child or a leaf that does not exist",
            Self::Cycle => c"a node of the map has a child that is also above it",
            Self::BadPlane => c"a plane of the map is not finite, or its normal is too long",
            Self::MapTooLarge => c"the map has too many nodes or models, or a tree that is too deep or too large",
            Self::BadStride => c"a table's stride is less than the fields that are read of each record",
            Self::EntitiesFull => c"there are too few entity slots",
            Self::NoSuchEntity => c"there is no entity with that id",
            Self::NoSuchModel => c"the level has no model with that number",
            Self::BadBox => c"the box is inside out or out of range",
            Self::BadContents => c"the contents code is positive",
            Self::NoSuchMechanism => c"the level has no such mechanism",
            Self::OutOfRange => c"a coordinate or an entity's angle is not finite or is out of range",
            Self::OutOfModelRange => {
                c"a coordinate is out of range when measured from the origin of a model in the way"
            }
            Self::BadHull => c"the hull number is not 0 to 3",
            Self::MissingHull => c"the level was compiled without that hull",
            Self::BadProfile => c"the profile is not one that this library knows, was left out, or has no such query",
            Self::BadSetting => c"a movement setting is not finite or is out of range",
            Self::FrameTooLong => c"the frame is longer than 1000 ms",
            Self::BadAngle => c"a view angle is not finite or is out of range",
            Self::BadSpeed => c"a speed is not finite or is beyond 4096",
            Self::BadModifier => {
                c"a player's base velocity, gravity scale, friction scale or speed limit is out of range"
            }
            Self::NewerState => c"the saved state needs a newer hulltrace",
            Self::WrongState => c"the saved state is of another kind of mover, or of the other backend",
            Self::BadState => c"the saved state is damaged",
            Self::NoSuchSector => c"the level has no sector with that number",
            Self::NoSuchLine => c"the level has no line with that number",
            Self::NoSuchPolyobject => c"the level has no polyobject with that number",
            Self::NoSuchTile => c"the level has no tile with that number",
            Self::OutsideLevel => c"the place is outside the level",
            Self::ChangesFull => c"there is no room for another changed tile",
            Self::BadTileSize => c"that profile needs tiles of 16 pixels",
        }
    }
}

impl From<BakedError> for Status {
    fn from(error: BakedError) -> Self {
        match error {
            BakedError::NotBaked => Self::NotBaked,
            BakedError::Misaligned => Self::Misaligned,
            BakedError::Truncated { .. } => Self::Truncated,
            BakedError::Newer(_) => Self::NewerFormat,
            BakedError::Checksum => Self::BadChecksum,
            BakedError::BadSection => Self::BadSection,
            BakedError::WrongBackend(_) => Self::WrongBackend,
            BakedError::WrongKind => Self::WrongKind,
            BakedError::Level(LevelError::TooDeep { .. }) => Self::TooDeep,
            BakedError::Level(_) | BakedError::Unsound(_) => Self::BadGeometry,
            _ => Self::Other,
        }
    }
}

impl From<BuildError> for Status {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::TooSmall { .. } => Self::MemoryTooSmall,
            BuildError::NotBsp => Self::NotBsp,
            BuildError::Truncated => Self::MapTruncated,
            BuildError::BadIndex(..) | BuildError::Level(LevelError::BadModel(_)) => Self::BadIndex,
            BuildError::Cycle(..) => Self::Cycle,
            BuildError::BadPlane(..) => Self::BadPlane,
            BuildError::TreeTooLarge(..) | BuildError::TooManyRecords => Self::MapTooLarge,
            BuildError::Level(LevelError::TooDeep { .. }) => Self::TooDeep,
            BuildError::Level(LevelError::NoModels) => Self::NoSuchModel,
            _ => Self::Other,
        }
    }
}

impl From<LinkError> for Status {
    fn from(error: LinkError) -> Self {
        match error {
            LinkError::NoSuchBody(_) => Self::NoSuchEntity,
            LinkError::BadBounds => Self::BadBox,
            _ => Self::Other,
        }
    }
}

impl From<EntityError> for Status {
    fn from(error: EntityError) -> Self {
        match error {
            EntityError::Full => Self::EntitiesFull,
            EntityError::NoSuchEntity(_) => Self::NoSuchEntity,
            EntityError::NoSuchModel(_) => Self::NoSuchModel,
            EntityError::OutOfRange => Self::OutOfRange,
            EntityError::BadBox => Self::BadBox,
            _ => Self::Other,
        }
    }
}

impl From<QueryError> for Status {
    fn from(error: QueryError) -> Self {
        match error {
            QueryError::OutOfRange => Self::OutOfRange,
            QueryError::OutOfModelRange => Self::OutOfModelRange,
            QueryError::MissingHull(_) => Self::MissingHull,
            QueryError::BadMover => Self::BadBox,
            QueryError::NoSuchModel => Self::NoSuchModel,
            QueryError::WrongProfile => Self::BadProfile,
            _ => Self::Other,
        }
    }
}

impl From<MoveError> for Status {
    fn from(error: MoveError) -> Self {
        match error {
            MoveError::TooLong => Self::FrameTooLong,
            MoveError::BadAngle => Self::BadAngle,
            MoveError::BadSpeed => Self::BadSpeed,
            MoveError::BadBaseVelocity | MoveError::BadGravity | MoveError::BadFriction | MoveError::BadSpeedLimit => {
                Self::BadModifier
            }
            MoveError::Query(cause) => cause.into(),
            _ => Self::Other,
        }
    }
}
