//! Opening a baked sector level in the caller's memory.

mod geometry;
mod movement;
mod queries;
mod things;

use super::Scalar;
use super::world::SpawnPoint;
use crate::common::*;
use crate::opening::baked_file;
use crate::pointer::{check, input, inputs, output, outputs};
use crate::sector::*;
use crate::status::{Status, status};
use core::ffi::c_void;
use core::mem::MaybeUninit;
use hulltrace::baked::Baked;
use hulltrace::sector::{Level, Slot, State, Things, World};

/// An open sector level, its moving geometry and its things. It lives in the memory that it was opened in, and
/// needs no closing.
pub struct SectorWorld {
    baked: Baked<'static>,
    level: Level<'static, Scalar>,
    state: State<Scalar, &'static mut [u32]>,
    things: Things<Scalar, &'static mut [Slot<Scalar>]>,
}

// The memory holds the world, then the slots, then the words of the state.
const _: () = {
    assert!(size_of::<SectorWorld>() <= HT_SECTOR_WORLD_BASE_SIZE && align_of::<SectorWorld>() <= HT_WORLD_ALIGN);
    assert!(size_of::<Slot<Scalar>>() <= HT_SECTOR_SLOT_SIZE && align_of::<Slot<Scalar>>() == align_of::<u32>());
    assert!(HT_SECTOR_WORLD_BASE_SIZE.is_multiple_of(HT_WORLD_ALIGN));
};

/// Checks a baked sector level, and writes to `info` the counts from which to size its world's memory.
#[unsafe(export_name = symbol!("sector_inspect"))]
pub unsafe extern "C" fn sector_inspect(baked: *const c_void, baked_size: usize, info: *mut SectorInfo) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (bytes, info) = unsafe { (inputs(baked.cast(), baked_size)?, output(info)?) };
        let baked = Baked::new(bytes)?;
        let level = baked.sector_level::<Scalar>()?;
        info.write(SectorInfo {
            line_count: level.line_count() as u32,
            sector_count: level.sector_count() as u32,
            polyobject_count: level.polyobject_count() as u32,
            thing_count: baked.things::<Scalar>().len() as u32,
            spawn_point_count: baked.sector_spawn_points::<Scalar>().len() as u32,
            state_words: level.state_words() as u32,
            reserved: [0; _],
        });
        Ok(())
    })
}

/// Checks a baked sector level and places its solid things, with ids from 1. `flags` is any of HT_OPEN_*, and
/// HT_OPEN_WITHOUT_ENTITIES leaves the things out.
///
/// `baked` is aligned to 4 and is read in place. `memory` is aligned to HT_WORLD_ALIGN and holds at least
/// HT_SECTOR_WORLD_SIZE(slots, state_words) bytes. Neither may move or be written to while the world is in use.
#[unsafe(export_name = symbol!("sector_open"))]
pub unsafe extern "C" fn sector_open(
    baked: *const c_void,
    baked_size: usize,
    memory: *mut c_void,
    memory_size: usize,
    slots: u32,
    flags: u32,
    world: *mut *mut SectorWorld,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract, under which the bytes outlive every use of the world.
        let (bytes, handle) = unsafe { (inputs(baked.cast(), baked_size)?, output(world)?) };
        check_flags(flags, HT_OPEN_WITHOUT_ENTITIES | HT_OPEN_TRUSTED)?;
        check(memory)?;
        memory.addr().is_multiple_of(HT_WORLD_ALIGN).then_some(()).ok_or(Status::Misaligned)?;
        let baked = baked_file(bytes, flags)?;
        let (level, slots) = (baked.sector_level()?, slots as usize);
        let for_slots = memory_size.checked_sub(HT_SECTOR_WORLD_BASE_SIZE + level.state_words() * size_of::<u32>());
        if for_slots.is_none_or(|room| room / HT_SECTOR_SLOT_SIZE < slots) {
            return Err(Status::MemoryTooSmall);
        }
        let mut own = baked.things().take(if flags & HT_OPEN_WITHOUT_ENTITIES == 0 { usize::MAX } else { 0 });
        if own.len() > slots {
            return Err(Status::EntitiesFull);
        }

        // SAFETY: the memory is the world's from here on, by the pointer contract. The checks above and the
        // assertions on the layout show that the three parts are inside it, aligned and disjoint. Each element
        // of the two arrays is written before it is assumed to be.
        let (place, slots, words) = unsafe {
            let first_slot = memory.byte_add(HT_SECTOR_WORLD_BASE_SIZE).cast::<Slot<Scalar>>();
            let words = outputs(first_slot.add(slots).cast::<u32>(), level.state_words())?;
            let slots = outputs(first_slot, slots)?;
            slots.fill(MaybeUninit::new(Slot::EMPTY));
            words.fill(MaybeUninit::new(0));
            (output(memory.cast())?, slots.assume_init_mut(), words.assume_init_mut())
        };
        let (state, mut things) = (State::new(&level, words)?, Things::new(slots));
        own.try_for_each(|thing| things.insert(thing).map(drop))?;
        place.write(SectorWorld { baked, level, state, things });
        handle.write(memory.cast());
        Ok(())
    })
}

/// Reads the level's spawn point with this index. Index 0 is player 1's start. The origin is where the feet go.
#[unsafe(export_name = symbol!("sector_spawn_point"))]
pub unsafe extern "C" fn sector_spawn_point(world: *const SectorWorld, index: u32, point: *mut SpawnPoint) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, point) = unsafe { (input(world)?, output(point)?) };
        let found = world.baked.sector_spawn_points().nth(index as usize).ok_or(Status::NoSuchSpawnPoint)?;
        point.write(SpawnPoint { origin: found.origin, yaw: found.yaw, reserved: [0; _] });
        Ok(())
    })
}

impl SectorWorld {
    /// What a query under `rules` sees.
    fn view(&self, rules: Option<&SectorRules>) -> Result<World<'_, Scalar>, Status> {
        let world = World::new(&self.level).with_state(&self.state).with_things(&self.things);
        rules.map_or(Ok(world), |rules| Ok(world.with_filter(rules.filter()?)))
    }
}
