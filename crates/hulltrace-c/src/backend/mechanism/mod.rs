//! A baked hull level's mechanisms and their state, in the caller's memory.

mod events;
mod riders;
mod scene;
mod targets;

use super::Scalar;
use super::world::HullWorld;
use crate::common::*;
use crate::mechanism::*;
use crate::pointer::{self, filled, input, inputs, output, outputs};
use crate::status::{Status, status};
use core::ffi::{c_char, c_void};
use hulltrace::baked::Baked;
use hulltrace::mechanism::{self as core_mechanism, MechanismId, State};

/// The doors, lifts and triggers of an open hull world, and their state. It lives in the memory that it was opened in,
/// and needs no closing.
pub struct Mechanisms {
    tables: core_mechanism::Mechanisms<'static, Scalar>,
    state: State<Scalar, &'static mut [u32]>,
}

// The memory holds the mechanisms, then the words of their state.
const _: () = assert!(size_of::<Mechanisms>() <= HT_MECHANISMS_BASE_SIZE && align_of::<Mechanisms>() <= HT_WORLD_ALIGN);

/// What can be read of a mechanism.
#[repr(C)]
pub struct MechanismState {
    /// The mechanism's `targetname`, which is not terminated, or null. It comes from the map: escape it before showing
    /// it.
    pub name: *const c_char,
    /// The length of `name`, in bytes.
    pub name_length: u32,
    /// The code of the mechanism's kind, as docs/baked-format.md lists it.
    pub kind: u32,
    /// Any of HT_MECHANISM_*.
    pub flags: u32,
    /// The mechanism's brush model, or HT_NO_INDEX.
    pub model: u32,
    /// The entity that the mechanism moves or switches, or HT_BODY_NONE.
    pub body: Body,
    /// The mechanism's place among the entities of its map file, from 0.
    pub source: u32,
    /// Where the mechanism is now, in world space.
    pub origin: [Scalar; 3],
    /// Pitch, yaw and roll, in degrees.
    pub angles: [Scalar; 3],
    pub reserved: [u32; 4],
}

/// Checks the mechanisms of a baked hull level and says what they need. A level may have none.
#[unsafe(export_name = symbol!("mechanisms_inspect"))]
pub unsafe extern "C" fn mechanisms_inspect(
    baked: *const c_void,
    baked_size: usize,
    info: *mut MechanismsInfo,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (bytes, info) = unsafe { (inputs(baked.cast(), baked_size)?, output(info)?) };
        let tables = Baked::new(bytes)?.mechanisms::<Scalar>()?;
        info.write(MechanismsInfo {
            count: tables.len() as u32,
            state_words: tables.state_words() as u32,
            reserved: [0; _],
        });
        Ok(())
    })
}

/// Starts the mechanisms of a world that was opened from a baked level, with its entities. Do not remove those.
///
/// `memory` is aligned to HT_WORLD_ALIGN and holds at least HT_MECHANISMS_SIZE(state_words) bytes. It may not move or
/// be written to while the mechanisms are in use.
#[unsafe(export_name = symbol!("mechanisms_open"))]
pub unsafe extern "C" fn mechanisms_open(
    world: *const HullWorld,
    memory: *mut c_void,
    memory_size: usize,
    mechanisms: *mut *mut Mechanisms,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, handle) = unsafe { (input(world)?, output(mechanisms)?) };
        pointer::check(memory.cast::<u8>())?;
        if !memory.addr().is_multiple_of(HT_WORLD_ALIGN) {
            return Err(Status::Misaligned);
        }
        let baked = world.baked.ok_or(Status::NotBaked)?;
        let tables = baked.mechanisms()?;
        if !tables.ids().filter_map(|id| tables.entity(id)).all(|entity| world.entities.get(entity).is_some()) {
            return Err(Status::NoSuchEntity);
        }
        if memory_size.checked_sub(HT_MECHANISMS_BASE_SIZE).is_none_or(|rest| rest / 4 < tables.state_words()) {
            return Err(Status::MemoryTooSmall);
        }
        // SAFETY: the memory is the mechanisms' from here on, by the pointer contract. The checks above and the
        // assertion on the layout show that both parts are inside it, aligned and disjoint.
        let (place, words) = unsafe {
            (output(memory.cast())?, outputs(memory.byte_add(HT_MECHANISMS_BASE_SIZE).cast(), tables.state_words())?)
        };
        let state = State::new(&tables, filled(words, 0))?;
        place.write(Mechanisms { tables, state });
        handle.write(memory.cast());
        Ok(())
    })
}

/// Points at every bit of the state, to save, hash or send. The words change as the mechanisms run.
#[unsafe(export_name = symbol!("mechanisms_words"))]
pub unsafe extern "C" fn mechanisms_words(
    mechanisms: *const Mechanisms,
    words: *mut *const u32,
    count: *mut usize,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (mechanisms, words, count) = unsafe { (input(mechanisms)?, output(words)?, output(count)?) };
        words.write(mechanisms.state.words().as_ptr());
        count.write(mechanisms.state.words().len());
        Ok(())
    })
}

/// Reads the mechanism with this number.
#[unsafe(export_name = symbol!("mechanism_get"))]
pub unsafe extern "C" fn mechanism_get(
    mechanisms: *const Mechanisms,
    number: u32,
    found: *mut MechanismState,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (mechanisms @ Mechanisms { tables, state }, found) = unsafe { (input(mechanisms)?, output(found)?) };
        let id = mechanisms.id(number)?;
        let pose = state.pose(tables, id).ok_or(Status::NoSuchMechanism)?;
        let name = tables.name(id);
        found.write(MechanismState {
            name: name.map_or(core::ptr::null(), |name| name.as_ptr().cast()),
            name_length: name.map_or(0, |name| name.len() as u32),
            kind: tables.kind(id).map_or(HT_NO_INDEX, |kind| kind as u32),
            flags: flag(state.is_on(id), HT_MECHANISM_ON)
                | flag(state.is_moving(tables, id), HT_MECHANISM_MOVING)
                | flag(state.is_locked(id), HT_MECHANISM_LOCKED)
                | flag(state.is_removed(id), HT_MECHANISM_REMOVED),
            model: tables.model(id).unwrap_or(HT_NO_INDEX),
            body: tables.entity(id).map_or(HT_BODY_NONE, entity_to_c),
            source: tables.source(id).map_or(HT_NO_INDEX, |source| source as u32),
            origin: pose.origin,
            angles: pose.angles,
            reserved: [0; _],
        });
        Ok(())
    })
}

/// Sets `number` to the number of the mechanism that a body belongs to, such as one that a shot has hit, or else
/// HT_NO_INDEX.
#[unsafe(export_name = symbol!("mechanism_of_body"))]
pub unsafe extern "C" fn mechanism_of_body(
    world: *const HullWorld,
    mechanisms: *const Mechanisms,
    body: Body,
    number: *mut u32,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, mechanisms, number) = unsafe { (input(world)?, input(mechanisms)?, output(number)?) };
        let owner = world.record(body).ok().and_then(|record| mechanisms.tables.of_entity(record.id));
        number.write(owner.map_or(HT_NO_INDEX, |id| id.index() as u32));
        Ok(())
    })
}

impl Mechanisms {
    fn id(&self, number: u32) -> Result<MechanismId, Status> {
        self.tables.id(number as usize).ok_or(Status::NoSuchMechanism)
    }
}
