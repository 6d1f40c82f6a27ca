//! The constants and types of mechanisms that both backends share.

use crate::status::Status;
use hulltrace::mechanism::{StateError, Switch};

/// The bytes that a level's mechanisms take before the words of their state.
pub const HT_MECHANISMS_BASE_SIZE: usize = 256;

/// A command's button: the use key is held. Only `scene_frame` takes this button.
pub const HT_BUTTON_USE: u32 = 4;

/// For `scene_fire`: switch over. Only wall toggles, toggling lifts, track trains and tracks treat this differently
/// from HT_SWITCH_OFF and HT_SWITCH_ON.
pub const HT_SWITCH_TOGGLE: u32 = 0;
/// For `scene_fire`: switch off, if on.
pub const HT_SWITCH_OFF: u32 = 1;
/// For `scene_fire`: switch on, if off.
pub const HT_SWITCH_ON: u32 = 2;

/// For restarting a scene: put back only what a new round of Counter-Strike does.
pub const HT_RESTART_ROUND: u32 = 1;

/// A mechanism's flag: the mechanism is neither switched off, nor broken, nor removed.
pub const HT_MECHANISM_ON: u32 = 1;
/// A mechanism's flag: the mechanism is on its way somewhere, or turns.
pub const HT_MECHANISM_MOVING: u32 = 2;
/// A mechanism's flag: the game has locked the mechanism.
pub const HT_MECHANISM_LOCKED: u32 = 4;
/// A mechanism's flag: the mechanism is gone for good.
pub const HT_MECHANISM_REMOVED: u32 = 8;

/// An event of a kind that this header has no number for.
pub const HT_EVENT_OTHER: u32 = 0;
/// An event: the mechanism has set out.
pub const HT_EVENT_STARTED: u32 = 1;
/// An event: the mechanism has reached the end of a move, or has stopped.
pub const HT_EVENT_ARRIVED: u32 = 2;
/// An event: the mechanism has been switched. `value` is 1 if it is now on.
pub const HT_EVENT_SWITCHED: u32 = 3;
/// An event: everything with the event's `name` is being used. Use your own entities of that name.
pub const HT_EVENT_FIRED: u32 = 4;
/// An event: everything with the event's `name` is being removed. Remove your own entities of that name.
pub const HT_EVENT_KILLED: u32 = 5;
/// An event: the rider's use key has picked the mechanism.
pub const HT_EVENT_USED: u32 = 6;
/// An event: the rider has set off a trigger, or is in a zone such as `trigger_hurt`.
pub const HT_EVENT_TOUCHED: u32 = 7;
/// An event: the mechanism ignored a use or a touch, as the game or its master has locked it.
pub const HT_EVENT_LOCKED: u32 = 8;
/// An event: the rider has touched a door that needs a key. `value` is 1 for silver and 2 for gold. If the rider has
/// it, fire the door.
pub const HT_EVENT_NEEDS_KEY: u32 = 9;
/// An event: the rider is in the mechanism's way and has nowhere to go. `value` is the crushing damage that is due.
pub const HT_EVENT_BLOCKED: u32 = 10;
/// An event: the rider has touched something that spins, and has been flung away. `value` is the damage that is due.
pub const HT_EVENT_HURT: u32 = 11;
/// An event: the rider is in a push field.
pub const HT_EVENT_PUSHED: u32 = 12;
/// An event: the rider has been teleported, and its view must take the event's `angles`.
pub const HT_EVENT_TELEPORTED: u32 = 13;
/// An event: another rider has been teleported into this one, which in Quake kills it.
pub const HT_EVENT_TELEFRAGGED: u32 = 14;
/// An event: the mechanism has carried the rider round. Add the event's `angles` to its view.
pub const HT_EVENT_TURNED: u32 = 15;
/// An event: the mechanism has broken.
pub const HT_EVENT_BROKE: u32 = 16;
/// An event: the mechanism has been removed.
pub const HT_EVENT_REMOVED: u32 = 17;
/// An event: signals or touches were dropped, as there were more than the limits allow. A loop of relays does that.
pub const HT_EVENT_OVERLOADED: u32 = 18;

/// What a level's mechanisms need.
#[repr(C)]
pub struct MechanismsInfo {
    /// The number of mechanisms. They are numbered from 0, in the order of the map's entities.
    pub count: u32,
    /// The 32-bit words that the state of the mechanisms takes. Pass this to HT_MECHANISMS_SIZE.
    pub state_words: u32,
    pub reserved: [u32; 6],
}

pub(crate) fn switch_from_c(number: u32) -> Result<Switch, Status> {
    match number {
        HT_SWITCH_TOGGLE => Ok(Switch::Toggle),
        HT_SWITCH_OFF => Ok(Switch::Off),
        HT_SWITCH_ON => Ok(Switch::On),
        _ => Err(Status::UnknownFlag),
    }
}

impl From<StateError> for Status {
    fn from(error: StateError) -> Self {
        match error {
            StateError::Newer(_) => Self::NewerState,
            StateError::WrongBackend | StateError::WrongLevel => Self::WrongState,
            _ => Self::BadState,
        }
    }
}
