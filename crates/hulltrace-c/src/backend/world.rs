//! Opening a baked hull level in the caller's memory.

use super::Scalar;
use super::entities::Record;
use super::profiles;
use crate::build_options::DEPTH;
use crate::common::*;
use crate::opening::baked_file;
use crate::pointer::{filled, input, inputs, output, outputs};
use crate::status::{Status, status};
use core::ffi::c_void;
use hulltrace::baked::Baked;
use hulltrace::hull::{Entities, Filter, Hull, Level, MAX_DEPTH, Profile, Slot, World};

/// An open hull level and its entities. It lives in the memory that it was opened in, and needs no closing.
pub struct HullWorld {
    /// The file that the world was opened from, unless it was made from a map.
    pub(super) baked: Option<Baked<'static>>,
    pub(super) level: Level<'static, Scalar, DEPTH>,
    pub(super) entities: Entities<Scalar, &'static mut [Slot<Scalar>]>,
    /// One for each slot.
    pub(super) records: &'static mut [Option<Record>],
}

// The memory holds the world, then the slots, then the records.
const _: () = {
    assert!(size_of::<HullWorld>() <= HT_HULL_WORLD_BASE_SIZE && align_of::<HullWorld>() <= HT_WORLD_ALIGN);
    assert!(size_of::<Slot<Scalar>>() + size_of::<Option<Record>>() <= HT_HULL_SLOT_SIZE);
    assert!(HT_HULL_WORLD_BASE_SIZE.is_multiple_of(HT_WORLD_ALIGN) && align_of::<Slot<Scalar>>() <= HT_WORLD_ALIGN);
    assert!(align_of::<Option<Record>>() <= align_of::<Slot<Scalar>>());
};

/// A place where a map lets players start.
#[repr(C)]
pub struct SpawnPoint {
    /// The origin of a standing player. The Quake engines spawn a player 1 unit above this.
    pub origin: [Scalar; 3],
    /// The direction faced, in degrees: 0 is +x and 90 is +y.
    pub yaw: Scalar,
    pub reserved: [u32; 4],
}

/// Checks a baked hull level and says what it needs, even if it is too deep for this build.
#[unsafe(export_name = symbol!("hull_inspect"))]
pub unsafe extern "C" fn hull_inspect(baked: *const c_void, baked_size: usize, info: *mut HullInfo) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (bytes, info) = unsafe { (inputs(baked.cast(), baked_size)?, output(info)?) };
        let baked = Baked::new(bytes)?;
        let level = baked.hull_level::<Scalar, MAX_DEPTH>()?;
        info.write(HullInfo {
            depth: level.depth() as u32,
            model_count: level.model_count() as u32,
            entity_count: baked.entities::<Scalar>().len() as u32,
            spawn_point_count: baked.spawn_points::<Scalar>().len() as u32,
            hulls: Hull::ALL.into_iter().map(|hull| flag(level.has_hull(hull), 1 << hull.index())).sum(),
            reserved: [0; _],
        });
        Ok(())
    })
}

/// Checks a baked hull level and places its brush entities, with ids from 1. `flags` is any of HT_OPEN_*.
///
/// `baked` is aligned to 4 and is read in place. `memory` is aligned to HT_WORLD_ALIGN and holds at least
/// HT_HULL_WORLD_SIZE(slots) bytes. Neither may move or be written to while the world is in use.
#[unsafe(export_name = symbol!("hull_open"))]
pub unsafe extern "C" fn hull_open(
    baked: *const c_void,
    baked_size: usize,
    memory: *mut c_void,
    memory_size: usize,
    slots: u32,
    flags: u32,
    world: *mut *mut HullWorld,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract, under which the bytes outlive every use of the world.
        let (bytes, handle) = unsafe { (inputs(baked.cast(), baked_size)?, output(world)?) };
        let slots = slots as usize;
        check_flags(flags, HT_OPEN_WITHOUT_ENTITIES | HT_OPEN_TRUSTED)?;
        check_memory(memory, memory_size, slots)?;
        let baked = baked_file(bytes, flags)?;
        let level = baked.hull_level()?;
        let own = baked.entities().take(if flags & HT_OPEN_WITHOUT_ENTITIES == 0 { usize::MAX } else { 0 });
        if own.len() > slots {
            return Err(Status::EntitiesFull);
        }

        // SAFETY: the memory is the world's from here on, by the pointer contract, and `check_memory` has accepted it.
        let world = unsafe { HullWorld::place(memory, slots, level, Some(baked))? };
        for entity in own {
            world.add(entity, entity.aabb().map(|aabb| [aabb.min, aabb.max]).unwrap_or_default())?;
        }
        handle.write(memory.cast());
        Ok(())
    })
}

/// Reads the level's spawn point with this number, from 0.
#[unsafe(export_name = symbol!("hull_spawn_point"))]
pub unsafe extern "C" fn hull_spawn_point(world: *const HullWorld, index: u32, point: *mut SpawnPoint) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, point) = unsafe { (input(world)?, output(point)?) };
        let found =
            world.baked.and_then(|baked| baked.spawn_points().nth(index as usize)).ok_or(Status::NoSuchSpawnPoint)?;
        point.write(SpawnPoint { origin: found.origin, yaw: found.yaw, reserved: [0; _] });
        Ok(())
    })
}

impl HullWorld {
    /// Puts a world with empty slots at the start of `memory`.
    ///
    /// # Safety
    ///
    /// [`check_memory`] has accepted the memory for these slots, and nothing else uses that part of it from here on.
    pub(super) unsafe fn place(
        memory: *mut c_void,
        slots: usize,
        level: Level<'static, Scalar, DEPTH>,
        baked: Option<Baked<'static>>,
    ) -> Result<&'static mut Self, Status> {
        // SAFETY: `check_memory` and the assertions on the layout show that the three parts are inside the memory,
        // aligned and disjoint.
        let (place, slots, records) = unsafe {
            let first_slot = memory.byte_add(HT_HULL_WORLD_BASE_SIZE).cast::<Slot<Scalar>>();
            let first_record = first_slot.add(slots).cast::<Option<Record>>();
            (output(memory.cast())?, outputs(first_slot, slots)?, outputs(first_record, slots)?)
        };
        let entities = Entities::new(&level, filled(slots, Slot::EMPTY));
        Ok(place.write(Self { baked, level, entities, records: filled(records, None) }))
    }

    /// Runs `query` on what it sees under `rules`. The view is lent, since returning it would copy it.
    #[inline(always)]
    pub(super) fn with_view<T>(
        &self,
        rules: Option<&HullRules>,
        query: impl FnOnce(&World<'_, Scalar, DEPTH>) -> Result<T, Status>,
    ) -> Result<T, Status> {
        let mut view = World::new(&self.level).with_entities(&self.entities);
        if cfg!(any(unix, windows)) {
            // A host puts the view together in registers, since copies of it would wait for the stores before them.
            let view = view.with_filter(self.filter(rules)?);
            let profile = rules.map_or(Ok(Profile::GoldSrc), |rules| profile_from_c(rules.profile))?;
            return query(&profiles::chosen(view, profile)?);
        }
        if let Some(rules) = rules {
            self.follow(rules, &mut view)?;
        }
        query(&view)
    }

    /// Puts a view that has the default rules under these.
    #[inline(never)]
    fn follow(&self, rules: &HullRules, view: &mut World<'_, Scalar, DEPTH>) -> Result<(), Status> {
        *view = view.with_filter(self.filter(Some(rules))?);
        profiles::choose(view, profile_from_c(rules.profile)?)
    }

    /// Which entities a query under `rules` sees.
    #[cfg_attr(any(unix, windows), inline(always))]
    #[cfg_attr(not(any(unix, windows)), inline)]
    pub(super) fn filter(&self, rules: Option<&HullRules>) -> Result<Filter, Status> {
        let Some(rules) = rules else {
            return Ok(Filter::ALL);
        };
        check_flags(rules.flags, HT_RULES_WORLD_ONLY)?;
        let mut filter = if rules.flags & HT_RULES_WORLD_ONLY == 0 { Filter::ALL } else { Filter::WORLD_ONLY };
        if rules.ignore != HT_BODY_NONE {
            filter = filter.ignoring(self.record(rules.ignore)?.id);
        }
        Ok(filter.skipping(tags_from_c(rules.skip_tags)?))
    }

    /// A level with no entities, under the profile of `rules`.
    #[inline]
    pub(super) fn bare<'a>(
        level: &'a Level<'a, Scalar, DEPTH>,
        rules: Option<&HullRules>,
    ) -> Result<World<'a, Scalar, DEPTH>, Status> {
        let mut world = World::new(level);
        if let Some(rules) = rules {
            profiles::choose(&mut world, profile_from_c(rules.profile)?)?;
        }
        Ok(world)
    }
}

pub(super) fn check_memory(memory: *const c_void, size: usize, slots: usize) -> Result<(), Status> {
    if memory.is_null() {
        Err(Status::NullPointer)
    } else if !memory.addr().is_multiple_of(HT_WORLD_ALIGN) {
        Err(Status::Misaligned)
    } else if size.checked_sub(HT_HULL_WORLD_BASE_SIZE).is_none_or(|rest| rest / HT_HULL_SLOT_SIZE < slots) {
        Err(Status::MemoryTooSmall)
    } else {
        Ok(())
    }
}
