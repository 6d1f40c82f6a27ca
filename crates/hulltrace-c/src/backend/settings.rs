//! The constants of movement.

use super::{BACKEND, Scalar, Unit};
use crate::common::{HT_SETTINGS_EXTENDED, check_flags};
use crate::opaque::{self, Opaque};
use crate::pointer::{input, offer, optional, output};
use crate::status::{Status, status};
use core::mem::offset_of;
use hulltrace::movement::{self, Rules};

/// The constants of movement. Where a field gives three values, they are those of Counter-Strike, Half-Life and
/// QuakeWorld.
#[repr(C)]
pub struct Settings {
    /// The downward acceleration, in units a second each second: 800. From 0 to 4,096.
    pub gravity: Scalar,
    /// The fastest that a player can ask to go, in units a second: 250, 320, 320. From 0 to 4,096.
    pub max_speed: Scalar,
    /// The fastest that a player can go along any one axis, in units a second: 2,000, 2,000, 4,096.
    /// From 0 to 4,096.
    pub max_velocity: Scalar,
    /// The multiple of the wanted speed that is gained in a second, on the ground and in water: 5, 10, 10.
    /// From 0 to 200.
    pub acceleration: Scalar,
    /// The multiple of the wanted speed that is gained in a second in the air: 10. From 0 to 200.
    pub air_acceleration: Scalar,
    /// The speed along the wanted direction up to which a player accelerates in the air, in units a second: 30.
    /// From 0 to 4,096.
    pub air_speed: Scalar,
    /// The multiple of the speed that ground and water take away in a second: 4. From 0 to 200.
    pub friction: Scalar,
    /// The multiple of the speed that the ground takes away in a second near a ledge: 8. From 0 to 200.
    pub edge_friction: Scalar,
    /// Ground friction treats any lower speed as this one, in units a second: 75, 100, 100. From 0 to 4,096.
    pub stop_speed: Scalar,
    /// The highest step, in units: 18. From 0 to 4,096.
    pub step_height: Scalar,
    /// The least z of a floor's normal: 0.7 in Counter-Strike, and the next number above it in the others.
    /// Above 0 and at most 1.
    pub floor_normal: Unit,
    /// The upward speed of a jump, in units a second: 268.328156, 268.328156, 270. From 0 to 4,096.
    pub jump_speed: Scalar,
    /// The hop cap of a Counter-Strike player who has no speed limit of its own, in units a second: 300.
    /// A jump from a higher speed is slowed first. From 0 to 4,096.
    pub hop_speed: Scalar,
    /// The milliseconds for which a jump slows a Counter-Strike player: 1,315.789429. From 0 to 4,096.
    pub jump_stamina: Scalar,
    /// The speed on a ladder, in units a second: 200. From 0 to 4,096.
    pub climb_speed: Scalar,
    /// The speed of a jump off a ladder, in units a second: 270. From 0 to 4,096.
    pub ladder_jump_speed: Scalar,
    /// The speed at which an idle swimmer asks to sink, in units a second: 60. From 0 to 4,096.
    pub sink_speed: Scalar,
    /// The upward speed of a swimmer who holds jump, in units a second: 100 in water, 80 in slime and 50 in lava.
    /// Each from 0 to 4,096.
    pub paddle_speeds: [Scalar; 3],
    /// The upward speed of a jump out of water, in units a second: 225, 225, 310. From 0 to 4,096.
    pub water_jump_speed: Scalar,
    /// The thousandths of the hop cap that a jump from above the cap is slowed to: 800 in Counter-Strike and 650
    /// in Half-Life. From 0 to 1,000.
    pub hop_keeps: u16,
    /// The percentage of speed that a Counter-Strike player loses for each second of stamina left: 19.
    /// From 0 to 24.
    pub stamina_percent: u16,
    /// The thousandths of the wanted speed that are left when crouching: 333. From 0 to 1,000.
    pub duck_keeps: u16,
    /// The thousandths of the wanted speed that are left when swimming: 800, 800, 700. From 0 to 1,000.
    pub swim_keeps: u16,
    /// Any of HT_SETTINGS_*.
    pub flags: u32,
    /// The hop cap as a multiple of the speed limit, for every Half-Life player (1.7) and for a Counter-Strike
    /// player with a limit of its own (1.2). A jump from a higher speed is slowed first. From 0 to 200.
    pub hop_factor: Scalar,
    /// The base velocity that a current adds for each water level, whenever a Counter-Strike or Half-Life frame
    /// finds that level, in units a second: 50. From 0 to 4,096.
    pub current_speed: Scalar,
    /// Half-Life's long jump leaves at 1.6 times this speed along the view, in units a second: 350.
    /// From 0 to 4,096.
    pub long_jump_speed: Scalar,
    /// The upward speed of Half-Life's long jump, in units a second: 299.332581. From 0 to 4,096.
    pub long_jump_rise: Scalar,
    pub reserved: [u32; 12],
}

/// A game's rules and checked settings, which move players. It may be copied within one run of a program.
#[repr(C)]
pub struct Movement {
    pub opaque: [u32; 48],
}

impl Opaque for Movement {
    type Value = movement::Movement<Scalar>;
    const SEAL: u32 = u32::from_be_bytes(*b"MOVE") ^ BACKEND;
}

// Each game has functions of its own, so that a program links only the games that it calls for.

/// Fills in Counter-Strike's constants. Start from these and change what you need.
#[unsafe(export_name = symbol!("settings_default"))]
pub unsafe extern "C" fn settings_default(settings: *mut Settings) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { fill(settings, Rules::CounterStrike) })
}

/// Makes a movement by Counter-Strike's rules, with `settings`, or with its own constants if that is null. On
/// HT_STATUS_BAD_SETTING, `bad_offset` gets the `offsetof` of the field at fault, unless it is null.
#[unsafe(export_name = symbol!("movement_init"))]
pub unsafe extern "C" fn movement_init(
    movement: *mut Movement,
    settings: *const Settings,
    bad_offset: *mut usize,
) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { init(movement, Rules::CounterStrike, settings, bad_offset) })
}

/// Fills in Half-Life's constants. Start from these and change what you need.
#[unsafe(export_name = symbol!("settings_halflife"))]
pub unsafe extern "C" fn settings_halflife(settings: *mut Settings) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { fill(settings, Rules::HalfLife) })
}

/// Makes a movement by Half-Life's rules, with `settings`, or with its own constants if that is null. On
/// HT_STATUS_BAD_SETTING, `bad_offset` gets the `offsetof` of the field at fault, unless it is null.
#[unsafe(export_name = symbol!("movement_init_halflife"))]
pub unsafe extern "C" fn movement_init_halflife(
    movement: *mut Movement,
    settings: *const Settings,
    bad_offset: *mut usize,
) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { init(movement, Rules::HalfLife, settings, bad_offset) })
}

/// Fills in QuakeWorld's constants. Start from these and change what you need.
#[unsafe(export_name = symbol!("settings_quakeworld"))]
pub unsafe extern "C" fn settings_quakeworld(settings: *mut Settings) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { fill(settings, Rules::QuakeWorld) })
}

/// Makes a movement by QuakeWorld's rules, with `settings`, or with its own constants if that is null. On
/// HT_STATUS_BAD_SETTING, `bad_offset` gets the `offsetof` of the field at fault, unless it is null.
#[unsafe(export_name = symbol!("movement_init_quakeworld"))]
pub unsafe extern "C" fn movement_init_quakeworld(
    movement: *mut Movement,
    settings: *const Settings,
    bad_offset: *mut usize,
) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { init(movement, Rules::QuakeWorld, settings, bad_offset) })
}

/// # Safety
///
/// The pointer contract.
#[inline(always)]
unsafe fn fill(settings: *mut Settings, rules: Rules) -> Result<(), Status> {
    // SAFETY: the pointer contract.
    unsafe { output(settings)? }.write(Settings::new(&rules.settings()));
    Ok(())
}

/// # Safety
///
/// The pointer contract.
#[inline(always)]
unsafe fn init(
    movement: *mut Movement,
    rules: Rules,
    settings: *const Settings,
    bad_offset: *mut usize,
) -> Result<(), Status> {
    // SAFETY: the pointer contract.
    let (settings, bad_offset) = unsafe { (optional(input(settings))?, optional(output(bad_offset))?) };
    let mut constants = rules.settings();
    if let Some(settings) = settings {
        check_flags(settings.flags, HT_SETTINGS_EXTENDED)?;
        settings.copy_into(&mut constants);
    }
    match movement::Movement::with_rules(rules, constants) {
        // SAFETY: the pointer contract.
        Ok(checked) => unsafe { opaque::store(movement, checked) },
        Err(error) => {
            offer(bad_offset, Settings::offset(error.field));
            Err(Status::BadSetting)
        }
    }
}

/// Converts both ways, given the fields that have the same type in both structs. Those after the semicolon are
/// read only under HT_SETTINGS_EXTENDED.
macro_rules! conversions {
    ($($field:ident),+; $($extended:ident),+) => {
        impl Settings {
            fn new(core: &movement::Settings<Scalar>) -> Self {
                Self {
                    $($field: core.$field,)+
                    $($extended: core.$extended,)+
                    stamina_percent: core.stamina_percent.into(),
                    flags: HT_SETTINGS_EXTENDED,
                    reserved: [0; _],
                }
            }

            fn copy_into(&self, core: &mut movement::Settings<Scalar>) {
                $(core.$field = self.$field;)+
                core.stamina_percent = self.stamina_percent.try_into().unwrap_or(u8::MAX);
                if self.flags & HT_SETTINGS_EXTENDED != 0 {
                    $(core.$extended = self.$extended;)+
                }
            }

            fn offset(field: &str) -> usize {
                match field {
                    $(stringify!($field) => offset_of!(Self, $field),)+
                    $(stringify!($extended) => offset_of!(Self, $extended),)+
                    "stamina_percent" => offset_of!(Self, stamina_percent),
                    _ => offset_of!(Self, reserved),
                }
            }
        }
    };
}

conversions! {
    gravity, max_speed, max_velocity, acceleration, air_acceleration, air_speed, friction, edge_friction,
    stop_speed, step_height, floor_normal, jump_speed, hop_speed, jump_stamina, climb_speed, ladder_jump_speed,
    sink_speed, paddle_speeds, water_jump_speed, hop_keeps, duck_keeps, swim_keeps;
    hop_factor, current_speed, long_jump_speed, long_jump_rise
}
