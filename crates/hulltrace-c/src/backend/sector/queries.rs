//! Sweeps and point queries in a sector level.

use super::super::{Scalar, Unit};
use super::SectorWorld;
use crate::common::flag;
use crate::pointer::{input, optional, output};
use crate::sector::*;
use crate::status::{Status, status};
use hulltrace::sector::{Query, Size};

/// A move of an upright box along a straight line. A box with no radius and no height is a ray.
#[repr(C)]
pub struct SectorQuery {
    /// Half of the box's width.
    pub radius: Scalar,
    pub height: Scalar,
    /// Where the middle of the box's underside starts.
    pub start: [Scalar; 3],
    /// Where the middle of the box's underside would end if nothing were in the way.
    pub end: [Scalar; 3],
    pub reserved: [u32; 4],
}

/// How far a move got, and what stopped it.
#[repr(C)]
pub struct SectorTrace {
    /// HT_SECTOR_IN_SOLID if the box started inside something, or else 0.
    pub flags: u32,
    /// The part of the move that was made, from 0 to 1.
    pub fraction: Unit,
    /// Where the middle of the box's underside ended.
    pub end: [Scalar; 3],
    /// The unit normal of the surface that was hit. It is zero if nothing was hit or the box started in solid.
    pub normal: [Unit; 3],
    /// The body that stopped the move, or the one that the box started deepest inside.
    pub body: SectorBody,
    /// The number of the line that was hit from the side, or HT_NO_INDEX.
    pub line: u32,
    pub reserved: [u32; 4],
}

/// Moves a box along a straight line until it hits something. A move of no length tests whether a position is free.
/// With a null `rules`, every thing blocks and no line's flags do.
#[unsafe(export_name = symbol!("sector_trace"))]
pub unsafe extern "C" fn sector_trace(
    world: *const SectorWorld,
    rules: *const SectorRules,
    query: *const SectorQuery,
    trace: *mut SectorTrace,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, rules, query, trace) =
            unsafe { (input(world)?, optional(input(rules))?, input(query)?, output(trace)?) };
        let size = Size::new(query.radius, query.height);
        let found = world.view(rules)?.trace_inline(&Query::new(size, query.start, query.end))?;
        trace.write(SectorTrace {
            flags: flag(found.start_solid(), HT_SECTOR_IN_SOLID),
            fraction: found.fraction(),
            end: found.end(),
            normal: found.normal().unwrap_or_default(),
            body: found.hit().into(),
            line: index_to_c(found.line()),
            reserved: [0; _],
        });
        Ok(())
    })
}

/// Writes to `push`, which holds three numbers, a move that frees the query's box at its start: zero if it is
/// free. Fails with HT_STATUS_OUTSIDE_LEVEL if there is none nearby. `rules` may be null.
#[unsafe(export_name = symbol!("sector_push_out"))]
pub unsafe extern "C" fn sector_push_out(
    world: *const SectorWorld,
    rules: *const SectorRules,
    query: *const SectorQuery,
    push: *mut Scalar,
) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, rules, query, push) =
            unsafe { (input(world)?, optional(input(rules))?, input(query)?, output(push.cast::<[Scalar; 3]>())?) };
        let found = world.view(rules)?.push_out(Size::new(query.radius, query.height), query.start)?;
        push.write(found.ok_or(Status::OutsideLevel)?);
        Ok(())
    })
}

/// A sector, and the heights of its floor and ceiling over a point.
#[repr(C)]
pub struct SectorPlace {
    pub sector: u32,
    /// The tag by which specials name the sector.
    pub tag: i32,
    pub floor: Scalar,
    pub ceiling: Scalar,
    pub reserved: [u32; 4],
}

/// Finds the sector that holds a point, with the heights of its floor and ceiling there. Fails with
/// HT_STATUS_OUTSIDE_LEVEL if the point is in no sector.
#[unsafe(export_name = symbol!("sector_at"))]
pub unsafe extern "C" fn sector_at(world: *const SectorWorld, x: Scalar, y: Scalar, place: *mut SectorPlace) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (world, place) = unsafe { (input(world)?, output(place)?) };
        let (sector, view) = (world.level.sector_at([x, y]).ok_or(Status::OutsideLevel)?, world.view(None)?);
        let height = |part| view.height(sector, part_from_c(part)?, [x, y]).ok_or(Status::OutOfRange);
        let (floor, ceiling) = (height(HT_SECTOR_FLOOR)?, height(HT_SECTOR_CEILING)?);
        place.write(SectorPlace {
            sector,
            tag: world.level.tag(sector).unwrap_or(0),
            floor,
            ceiling,
            reserved: [0; _],
        });
        Ok(())
    })
}
