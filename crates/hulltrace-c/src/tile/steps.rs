//! Steps, poles and traces.

use super::world::{TileWorld, view};
use super::*;
use crate::pointer::{in_out, input, output};
use crate::status::status;
use crate::tile_profiles;
use core::mem::MaybeUninit;
use hulltrace::tile::{Climb, Facing, Query, Reach, Step, StepMethod, Trace, World, step_among_faces};

/// A flag of HtTileStep: ignore `dy` and follow the floor, as one who walks does.
pub const HT_TILE_STEP_STICK: u32 = 1;
/// A flag of HtTileStep: pass down through one-way platforms. Only the robust profile heeds it.
pub const HT_TILE_STEP_DROP: u32 = 2;
/// A flag of HtTileStep: give the actor the step's `new_box`. The robust profile keeps the old box if there is no room.
pub const HT_TILE_STEP_NEW_BOX: u32 = 4;

/// An outcome of `ht_tile_climb`: the actor went the whole way, and still holds the pole.
pub const HT_TILE_CLIMB_HOLDING: u32 = 0;
/// An outcome of `ht_tile_climb`: the actor still holds the pole, and can go no higher.
pub const HT_TILE_CLIMB_TOP: u32 = 1;
/// An outcome of `ht_tile_climb`: the actor slid off the end of the pole, and is in the air.
pub const HT_TILE_CLIMB_FELL: u32 = 2;
/// An outcome of `ht_tile_climb`: the actor stands on a floor.
pub const HT_TILE_CLIMB_LANDED: u32 = 3;

/// The move that an actor wants, in units.
#[repr(C)]
pub struct TileStep {
    /// How far to go east.
    pub dx: i32,
    /// How far to go down.
    pub dy: i32,
    /// Any of HT_TILE_STEP_*.
    pub flags: u32,
    /// Positive for the player facing east, negative for the player facing west, and 0 for any other actor. Under
    /// the keen4 profile a player also catches ledges.
    pub player: i32,
    /// How far the robust profile may shift the box to get it round a corner that it barely hits. At most 65535.
    pub nudge: u32,
    /// With HT_TILE_STEP_NEW_BOX, the box of a new animation frame, placed where the actor is before the move.
    pub new_box: TileBox,
    pub reserved: [u32; 3],
}

/// The outcome of `ht_tile_trace`.
#[repr(C)]
pub struct TileTrace {
    /// The last place on the line that the box reached.
    pub end: TileBox,
    /// The faces that stopped the box. All are 0 if it went the whole way or started solid.
    pub hits: TileFaces,
    /// The id of the platform that stopped the box or that it started in, or 0.
    pub platform: u32,
    /// HT_TRACE_START_SOLID if the box started inside a wall or a solid platform, and so did not move.
    pub flags: u32,
    pub reserved: [u32; 5],
}

/// Moves an actor as far as the faces let it, and sets its hits. Null `rules` are the defaults.
#[unsafe(no_mangle)]
#[cfg_attr(gba_tile_kit, instruction_set(arm::a32))]
pub unsafe extern "C" fn ht_tile_step(
    world: *const TileWorld,
    rules: *const TileRules,
    actor: *mut TileActor,
    step: *const TileStep,
) -> Status {
    if are_usable([world.addr(), actor.addr(), step.addr()]) && world.addr() & (align_of::<TileWorld>() - 1) == 0 {
        // SAFETY: the pointer contract.
        let (world, actor, step) = unsafe { (&(*world).view, &mut *actor, &*step) };
        let is_usual = step.flags <= HT_TILE_STEP_STICK && u16::try_from(step.nudge).is_ok() && actor.is_sound();
        if is_usual
            // SAFETY: the pointer contract.
            && let Some(ignored) = unsafe { ignored_under(rules, HT_TILE_PROFILE_ROBUST) }
            && world.step_in_blank(actor.as_core(), [step.dx, step.dy], step.flags != 0, ignored)
        {
            // SAFETY: it is a field of a reference.
            unsafe { clear(&raw mut actor.reserved) };
            return Status::Ok;
        }
        // SAFETY: the pointer contract.
        if is_usual && unsafe { step_by_profile_alone(world, rules, actor, step) } {
            return Status::Ok;
        }
    }
    // SAFETY: the pointer contract.
    unsafe { step_in_full(world, rules, actor, step) }
}

/// Makes a step that has no flag but HT_TILE_STEP_STICK, if it is valid and the rules choose no more than a profile.
///
/// # Safety
///
/// The pointer contract.
#[inline(never)]
#[cfg_attr(gba_tile_kit, instruction_set(arm::a32))]
unsafe fn step_by_profile_alone(
    world: &World<'_>,
    rules: *const TileRules,
    actor: &mut TileActor,
    step: &TileStep,
) -> bool {
    let mut method: StepMethod = step_among_faces;
    if !rules.is_null() {
        if rules.addr() & (align_of::<TileRules>() - 1) != 0 {
            return false;
        }
        // SAFETY: it is neither null nor misaligned, and the caller vouches for any other.
        let rules = unsafe { &*rules };
        match tile_profiles::choose(rules.profile) {
            Ok((_, other)) if rules.flags | rules.ignore == 0 => method = other.unwrap_or(method),
            _ => return false,
        }
    }
    let wanted = Step::new(step.dx, step.dy).sticking(step.flags != 0).facing(step.facing()).nudging(step.nudge as u16);
    let is_done = method(world, actor.as_core(), &wanted).is_ok();
    if is_done {
        // SAFETY: it is a field of a reference.
        unsafe { clear(&raw mut actor.reserved) };
    }
    is_done
}

impl TileStep {
    #[inline(always)]
    fn facing(&self) -> Option<Facing> {
        match self.player {
            0 => None,
            1.. => Some(Facing::East),
            _ => Some(Facing::West),
        }
    }
}

/// Whether no address is null or misaligned for words.
#[inline(always)]
fn are_usable(addresses: [usize; 3]) -> bool {
    let [first, second, third] = addresses;
    (first | second | third).is_multiple_of(align_of::<u32>()) && first != 0 && second != 0 && third != 0
}

/// The platform that these rules leave out, if they are valid and their profile is at most `last_profile`.
///
/// # Safety
///
/// The pointer contract.
#[inline(always)]
unsafe fn ignored_under(rules: *const TileRules, last_profile: u32) -> Option<usize> {
    if rules.is_null() {
        return Some(usize::MAX);
    }
    if rules.addr() & (align_of::<TileRules>() - 1) != 0 {
        return None;
    }
    // SAFETY: it is neither null nor misaligned, and the caller vouches for any other.
    let rules = unsafe { &*rules };
    let is_known = rules.profile <= last_profile && tile_profiles::choose(rules.profile).is_ok();
    if is_known && rules.flags <= HT_TILE_RULES_SOLID_EDGE { Some(rules.ignored()) } else { None }
}

/// All of `ht_tile_step` but its shortcuts, which leave every error to this.
///
/// # Safety
///
/// The pointer contract.
#[inline(never)]
unsafe fn step_in_full(
    world: *const TileWorld,
    rules: *const TileRules,
    actor: *mut TileActor,
    step: *const TileStep,
) -> Status {
    status(|| {
        let mut room = MaybeUninit::uninit();
        // SAFETY: the pointer contract.
        let (world, actor, step) = unsafe { (view(world, rules, &mut room)?, in_out(actor)?, input(step)?) };
        check_flags(step.flags, HT_TILE_STEP_STICK | HT_TILE_STEP_DROP | HT_TILE_STEP_NEW_BOX)?;
        let has = |bit| step.flags & bit != 0;
        let mut wanted = Step::new(step.dx, step.dy).sticking(has(HT_TILE_STEP_STICK)).dropping(has(HT_TILE_STEP_DROP));
        wanted.player = step.facing();
        wanted.nudge = step.nudge.try_into().map_err(|_| Status::OutOfRange)?;
        if has(HT_TILE_STEP_NEW_BOX) {
            wanted.new_box = Some(step.new_box.into());
        }
        actor.update(|actor| world.step(actor, &wanted))
    })
}

/// Lines an actor up with a pole at its hands, or under its feet if `down` is not 0. Sets `grabbed` to 1 if there is
/// one, or else to 0. Then move the actor with `ht_tile_climb`. Null `rules` are the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_grab_pole(
    world: *const TileWorld,
    rules: *const TileRules,
    actor: *mut TileActor,
    down: u32,
    grabbed: *mut u32,
) -> Status {
    status(|| {
        let mut room = MaybeUninit::uninit();
        // SAFETY: the pointer contract.
        let (world, actor, grabbed) = unsafe { (view(world, rules, &mut room)?, in_out(actor)?, output(grabbed)?) };
        grabbed.write(
            actor.update(|actor| world.grab_pole(actor, if down == 0 { Reach::Up } else { Reach::Down }))?.into(),
        );
        // Reaching for a pole lets go of a platform, whether or not there is one.
        (actor.platform, actor.flags) = (0, 0);
        Ok(())
    })
}

/// Moves an actor `dy` units down the pole that it holds, or up if that is negative. Sets `outcome` to one of
/// HT_TILE_CLIMB_*. Null `rules` are the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_tile_climb(
    world: *const TileWorld,
    rules: *const TileRules,
    actor: *mut TileActor,
    dy: i32,
    outcome: *mut u32,
) -> Status {
    status(|| {
        let mut room = MaybeUninit::uninit();
        // SAFETY: the pointer contract.
        let (world, actor, outcome) = unsafe { (view(world, rules, &mut room)?, in_out(actor)?, output(outcome)?) };
        outcome.write(match actor.update(|actor| world.climb(actor, dy))? {
            Climb::Top => HT_TILE_CLIMB_TOP,
            Climb::Fell => HT_TILE_CLIMB_FELL,
            Climb::Landed => HT_TILE_CLIMB_LANDED,
            _ => HT_TILE_CLIMB_HOLDING,
        });
        Ok(())
    })
}

/// Moves a box along a line until it meets anything, as for a shot. It does not slide, and behaves alike under every
/// profile. A move of 0, 0 tells whether the box is inside a wall. Null `rules` are the defaults.
#[unsafe(no_mangle)]
#[cfg_attr(gba_tile_kit, instruction_set(arm::a32))]
pub unsafe extern "C" fn ht_tile_trace(
    world: *const TileWorld,
    rules: *const TileRules,
    bounds: *const TileBox,
    dx: i32,
    dy: i32,
    trace: *mut TileTrace,
) -> Status {
    if are_usable([world.addr(), bounds.addr(), trace.addr()]) && world.addr() & (align_of::<TileWorld>() - 1) == 0 {
        // SAFETY: the pointer contract.
        let (world, bounds, ignored) = unsafe { (&(*world).view, (*bounds).as_core(), ignored_under(rules, u32::MAX)) };
        if let Some(ignored) = ignored
            && world.is_way_blank(bounds, [dx, dy], ignored)
        {
            // SAFETY: the pointer contract.
            unsafe { TileTrace::write(trace, &Trace::reaching(bounds.shifted(dx, dy))) };
            return Status::Ok;
        }
    }
    // SAFETY: the pointer contract.
    unsafe { trace_in_full(world, rules, bounds, [dx, dy], trace) }
}

/// All of `ht_tile_trace` but its shortcut.
///
/// # Safety
///
/// The pointer contract.
#[inline(never)]
unsafe fn trace_in_full(
    world: *const TileWorld,
    rules: *const TileRules,
    bounds: *const TileBox,
    [dx, dy]: [i32; 2],
    trace: *mut TileTrace,
) -> Status {
    // A trace is the same under every profile, so rules that choose no more than one need no copy of the world.
    // SAFETY: the pointer contract.
    let rules = match unsafe { input(rules) } {
        Ok(given) if given.flags | given.ignore == 0 && tile_profiles::choose(given.profile).is_ok() => ptr::null(),
        _ => rules,
    };
    status(|| {
        let mut room = MaybeUninit::uninit();
        // SAFETY: the pointer contract.
        let (world, bounds, trace) = unsafe { (view(world, rules, &mut room)?, input(bounds)?, output(trace)?) };
        let found = world.trace_among_faces(&Query::new((*bounds).into(), dx, dy))?;
        // SAFETY: it is a reference to room for one.
        unsafe { TileTrace::write(trace.as_mut_ptr(), &found) };
        Ok(())
    })
}

impl TileTrace {
    /// # Safety
    ///
    /// `place` is room for one, which need not be initialised.
    #[inline(always)]
    unsafe fn write(place: *mut Self, trace: &Trace) {
        // SAFETY: the caller vouches for the room, and no field is read or has a destructor.
        unsafe {
            (*place).end = trace.end().into();
            (*place).hits = trace.hits().into();
            (*place).platform = platform_id(trace.platform());
            (*place).flags = flag(trace.start_solid(), crate::common::HT_TRACE_START_SOLID);
            clear(&raw mut (*place).reserved);
        }
    }
}
