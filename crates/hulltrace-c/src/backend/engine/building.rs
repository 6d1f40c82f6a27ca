//! Making a hull world from a map, in the caller's memory.

use super::world::{HullWorld, check_memory};
use crate::common::*;
use crate::map_tables::{EngineTables, MapTables};
use crate::pointer::{filled, inputs, offer, optional, output, outputs};
use crate::status::{Status, status};
use core::ffi::c_void;
use hulltrace::hull::build::{self, BspFile, Tables};

/// Makes a world from the bytes of a BSP file, which may be freed afterwards. It has `slots` entity slots, all empty,
/// and no spawn points.
///
/// `memory` is aligned to HT_WORLD_ALIGN and holds at least the bytes that `ht_hull_bsp_size` gives. Up to half of
/// what it has beyond those becomes the index, and the rest is used to build that. `used`, which may be null, gets the
/// bytes from the start of `memory` that the world keeps. A call that fails may have written to `memory`.
#[unsafe(export_name = symbol!("hull_open_bsp"))]
pub unsafe extern "C" fn hull_open_bsp(
    bsp: *const c_void,
    bsp_size: usize,
    memory: *mut c_void,
    memory_size: usize,
    slots: u32,
    used: *mut usize,
    world: *mut *mut HullWorld,
) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { open(&BspFile::new(inputs(bsp.cast(), bsp_size)?)?, memory, memory_size, slots, used, world) })
}

/// Makes a world from the tables that an engine has loaded, which may be freed afterwards. It has `slots` entity slots,
/// all empty, and no spawn points.
///
/// `memory` is aligned to HT_WORLD_ALIGN and holds at least the bytes that `ht_hull_tables_size` gives. Up to half of
/// what it has beyond those becomes the index, and the rest is used to build that. `used`, which may be null, gets the
/// bytes from the start of `memory` that the world keeps. A call that fails may have written to `memory`.
#[unsafe(export_name = symbol!("hull_open_tables"))]
pub unsafe extern "C" fn hull_open_tables(
    tables: *const MapTables,
    memory: *mut c_void,
    memory_size: usize,
    slots: u32,
    used: *mut usize,
    world: *mut *mut HullWorld,
) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { open(&EngineTables::new(tables)?, memory, memory_size, slots, used, world) })
}

/// # Safety
///
/// The pointer contract.
unsafe fn open(
    tables: &impl Tables,
    memory: *mut c_void,
    memory_size: usize,
    slots: u32,
    used: *mut usize,
    world: *mut *mut HullWorld,
) -> Result<(), Status> {
    // SAFETY: the pointer contract.
    let (used, handle) = unsafe { (optional(output(used))?, output(world)?) };
    let slots = slots as usize;
    check_memory(memory, memory_size, slots)?;
    let level_start = HT_HULL_WORLD_BASE_SIZE + HT_HULL_SLOT_SIZE * slots;
    // SAFETY: the memory is the world's from here on, and `check_memory` shows that the level's part is inside it.
    let level_memory = unsafe { outputs(memory.byte_add(level_start).cast::<u8>(), memory_size - level_start)? };
    let built = build::level(tables, filled(level_memory, 0))?;
    // SAFETY: `check_memory` has accepted the memory, and the level lies beyond the slots.
    unsafe { HullWorld::place(memory, slots, built.level, None)? };
    offer(used, level_start + built.bytes_used);
    handle.write(memory.cast());
    Ok(())
}
