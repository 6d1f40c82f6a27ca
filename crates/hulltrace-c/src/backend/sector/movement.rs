//! Doom's rules of movement.

use super::super::{Scalar, Unit};
use super::SectorWorld;
use crate::common::{check_flags, flag};
use crate::pointer::{in_out, input, offer, optional, output};
use crate::sector::*;
use crate::status::{Status, status};
use core::ffi::c_void;
use hulltrace::sector::{Command, Movement, Mover, Settings, Size};

/// The state of one player or monster in a sector level: all that carries over from one tic to the next.
#[repr(C)]
pub struct SectorMover {
    /// The middle of the mover's underside. A mover that has a thing starts each tic from the thing's origin instead.
    pub origin: [Scalar; 3],
    /// The mover's velocity, in units a tic.
    pub velocity: [Scalar; 3],
    /// Half of the width of the mover's box.
    pub radius: Scalar,
    pub height: Scalar,
    /// One of HT_CLASS_*, other than HT_CLASS_NONE.
    pub mover_class: u32,
    /// The id of the mover's own thing, which other movers collide with and which lifts carry; or 0.
    pub thing: u32,
    /// Set this to 0 for a new mover, and then leave it to the library. Test it for HT_SECTOR_ON_GROUND.
    pub state: u32,
    pub reserved: [u32; 4],
}

/// The bits that a mover's `state` may have.
const STATE_BITS: u32 = HT_SECTOR_ON_GROUND | 0b110;

/// A mover's input for one tic in a sector level.
#[repr(C)]
pub struct SectorCommand {
    /// The direction that the mover faces, in degrees: 0 faces +x and 90 faces +y.
    pub yaw: Scalar,
    /// The push ahead, in Doom's numbers: 25 walks and 50 runs.
    pub forward: Scalar,
    /// The push to the right, in Doom's numbers: up to 50 either way.
    pub side: Scalar,
    /// Any of HT_SECTOR_JUMP and HT_SECTOR_USE.
    pub buttons: u32,
    pub reserved: [u32; 4],
}

/// What happened to a mover during one tic in a sector level.
#[repr(C)]
pub struct SectorReport {
    /// Any of HT_SECTOR_IN_SOLID, HT_SECTOR_JUMPED and HT_SECTOR_TELEPORT.
    pub flags: u32,
    /// After a teleport, the direction that the mover should face, in degrees.
    pub yaw: Scalar,
    /// The body that the mover stands on. Its kind is 0 in the air.
    pub ground: SectorBody,
    pub reserved: [u32; 4],
}

/// The constants of movement in a sector level. Speeds are in units a tic, and both speeds and lengths must be from 0
/// to 2,048.
#[repr(C)]
pub struct SectorSettings {
    /// The speed gained in a tic of falling. The default is 1.
    pub gravity: Scalar,
    /// The speed gained in a tic for each unit of a command's push, from 0 to 1. The default is 1/32.
    pub thrust: Scalar,
    /// The share of its speed that a mover on the ground keeps in each tic. The default is 29/32.
    pub friction: Unit,
    /// A mover on the ground with no input stops once it is slower than this in both x and y. The default is 1/16.
    pub stop_speed: Scalar,
    /// The highest speed along each axis. The default is 2,048.
    pub max_speed: Scalar,
    /// The upward speed with which a jump starts. The default is 8. With 0 there is no jumping.
    pub jump_speed: Scalar,
    /// The highest ledge that a mover steps onto. The default is 24.
    pub step_height: Scalar,
    /// The deepest drop that a walking monster walks off. The default is 24.
    pub max_drop: Scalar,
    /// A surface can be stood on if the z of its normal is at least this. The default is 0.7.
    pub floor_normal: Unit,
    /// How far from its middle a mover can use a line. The default is 64.
    pub use_range: Scalar,
    pub reserved: [u32; 8],
}

macro_rules! settings {
    ($($field:ident),+) => {
        impl SectorSettings {
            fn of(settings: &Settings<Scalar>) -> Self {
                Self { $($field: settings.$field,)+ reserved: [0; _] }
            }

            /// Checks the settings, and gives them to `movement`.
            #[inline(never)]
            fn apply(&self, movement: &mut Movement<Scalar>) -> Result<(), Status> {
                let mut settings = Settings::default();
                $(settings.$field = self.$field;)+
                *movement = Movement::new(settings).map_err(|_| Status::BadSetting)?;
                Ok(())
            }
        }
    };
}
settings!(gravity, thrust, friction, stop_speed, max_speed, jump_speed, step_height, max_drop, floor_normal, use_range);

/// Fills `settings` with the default constants of movement, which a game can then change.
#[unsafe(export_name = symbol!("sector_settings_default"))]
pub unsafe extern "C" fn sector_settings_default(settings: *mut SectorSettings) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { output(settings) }.map(|settings| _ = settings.write(SectorSettings::of(&Settings::default()))))
}

impl SectorMover {
    #[inline(always)]
    fn to_core(&self) -> Result<Mover<Scalar>, Status> {
        check_flags(self.state, STATE_BITS)?;
        let mover = Mover::new(self.origin).with_velocity(self.velocity).with_size(Size::new(self.radius, self.height));
        let mover = mover.with_class(class_from_c(self.mover_class)?).with_thing(thing_from_c(self.thing));
        Ok(mover.with_state_bits(self.state))
    }
}

/// Advances a mover by one tic, and moves its thing with it. `allow` is called with `context` for each special line
/// that the mover uses, crosses or bumps, in order, and the special goes off unless it returns 0.
///
/// A null `settings` means the defaults, a null `allow` lets every special go off, and `report` may be null.
#[unsafe(export_name = symbol!("sector_move"))]
pub unsafe extern "C" fn sector_move(
    world: *mut SectorWorld,
    settings: *const SectorSettings,
    mover: *mut SectorMover,
    command: *const SectorCommand,
    allow: SectorEventHandler,
    context: *mut c_void,
    report: *mut SectorReport,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (SectorWorld { level, state, things, .. }, settings, mover, command, report) = unsafe {
            (in_out(world)?, optional(input(settings))?, in_out(mover)?, input(command)?, optional(output(report))?)
        };
        check_flags(command.buttons, HT_SECTOR_JUMP | HT_SECTOR_USE)?;
        let held = |button: u32| command.buttons & button != 0;
        let wish = Command::new().looking(command.yaw).moving(command.forward, command.side);
        let wish = wish.jumping(held(HT_SECTOR_JUMP)).using(held(HT_SECTOR_USE));
        let mut movement = Movement::default();
        if let Some(settings) = settings {
            settings.apply(&mut movement)?;
        }
        let mut moved = mover.to_core()?;

        // SAFETY: the caller vouches for its handler, which does not use the world.
        let ask = |event| allow.is_none_or(|handler| unsafe { handler(context, &SectorEvent::of(event, level)) } != 0);
        let done =
            movement.play_in_place(level, state, things, &mut moved, &wish, ask).map_err(|_| Status::OutOfRange)?;
        mover.origin = moved.origin();
        mover.velocity = moved.velocity();
        mover.state = moved.state_bits();
        let flags = flag(done.stuck(), HT_SECTOR_IN_SOLID)
            | flag(done.jumped(), HT_SECTOR_JUMPED)
            | flag(done.teleported().is_some(), HT_SECTOR_TELEPORT);
        let (yaw, ground) = (done.teleported().unwrap_or_default(), SectorBody::of_ground(done.ground()));
        offer(report, SectorReport { flags, yaw, ground, reserved: [0; _] });
        Ok(())
    })
}
