//! Doom's rules of movement.

use super::super::{Scalar, Unit};
use super::SectorWorld;
use crate::common::{check_flags, flag};
use crate::pointer::{in_out, input, offer, optional, output};
use crate::sector::*;
use crate::status::{Status, status};
use core::ffi::c_void;
use hulltrace::sector::{Command, Movement, Mover, Settings, Size};

/// All that carries over from one tic to the next. Speeds are in units a tic.
#[repr(C)]
pub struct SectorMover {
    /// The middle of its underside. If it has a thing, the thing's origin counts instead.
    pub origin: [Scalar; 3],
    pub velocity: [Scalar; 3],
    pub radius: Scalar,
    pub height: Scalar,
    /// One of HT_CLASS_*, but not none.
    pub mover_class: u32,
    /// The id of the thing by which other movers and moving geometry know it, or 0.
    pub thing: u32,
    /// 0 at first. Test it for HT_SECTOR_ON_GROUND, and leave it as it is.
    pub state: u32,
    pub reserved: [u32; 4],
}

/// The bits that a mover's `state` may have.
const STATE_BITS: u32 = HT_SECTOR_ON_GROUND | 0b110;

/// What a mover asks for during one tic.
#[repr(C)]
pub struct SectorCommand {
    pub yaw: Scalar,
    /// The pushes ahead and to the right: 25 walks and 50 runs.
    pub forward: Scalar,
    pub side: Scalar,
    /// Any of HT_SECTOR_JUMP and HT_SECTOR_USE.
    pub buttons: u32,
    pub reserved: [u32; 4],
}

/// What happened during a tic.
#[repr(C)]
pub struct SectorReport {
    /// Any of HT_SECTOR_IN_SOLID, HT_SECTOR_JUMPED and HT_SECTOR_TELEPORT.
    pub flags: u32,
    /// After a teleport, the direction to face.
    pub yaw: Scalar,
    /// What the mover stands on.
    pub ground: SectorBody,
    pub reserved: [u32; 4],
}

/// The constants of movement, as `hulltrace::sector::Settings` documents them.
#[repr(C)]
pub struct SectorSettings {
    pub gravity: Scalar,
    pub thrust: Scalar,
    pub friction: Unit,
    pub stop_speed: Scalar,
    pub max_speed: Scalar,
    pub jump_speed: Scalar,
    pub step_height: Scalar,
    pub max_drop: Scalar,
    pub floor_normal: Unit,
    pub use_range: Scalar,
    pub reserved: [u32; 8],
}

macro_rules! settings {
    ($($field:ident),+) => {
        impl SectorSettings {
            fn of(settings: &Settings<Scalar>) -> Self {
                Self { $($field: settings.$field,)+ reserved: [0; _] }
            }

            #[inline(never)]
            fn movement(&self) -> Result<Movement<Scalar>, Status> {
                let mut settings = Settings::default();
                $(settings.$field = self.$field;)+
                Movement::new(settings).map_err(|_| Status::BadSetting)
            }
        }
    };
}
settings!(gravity, thrust, friction, stop_speed, max_speed, jump_speed, step_height, max_drop, floor_normal, use_range);

/// Doom's constants of movement.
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
        mover.with_state_bits(self.state).ok_or(Status::OutOfRange)
    }
}

/// Advances a mover by one tic, and moves its thing with it. Each special line that it uses, crosses or bumps is
/// told to `allow`, in order, and goes off unless that returns 0. `settings`, `allow` and `report` may be null.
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
        let (movement, mut moved) =
            (settings.map_or(Ok(Movement::default()), SectorSettings::movement)?, mover.to_core()?);

        // SAFETY: the caller vouches for its handler, which does not use the world.
        let ask = |event| allow.is_none_or(|handler| unsafe { handler(context, &SectorEvent::of(event, level)) } != 0);
        let done = movement.play(level, state, things, &mut moved, &wish, ask)?;
        mover.origin = moved.origin();
        mover.velocity = moved.velocity();
        mover.state = moved.state_bits();
        let flags = flag(done.stuck(), HT_SECTOR_IN_SOLID)
            | flag(done.jumped(), HT_SECTOR_JUMPED)
            | flag(done.teleported().is_some(), HT_SECTOR_TELEPORT);
        let (yaw, ground) = (done.teleported().unwrap_or_default(), done.ground().into());
        offer(report, SectorReport { flags, yaw, ground, reserved: [0; _] });
        Ok(())
    })
}
