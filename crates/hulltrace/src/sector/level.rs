//! The checked view of a map.

use super::raw::{self, MAX_ACTIONS, MAX_RECORDS, MAX_WAIT, NONE, Parts, VOID, Word, number, pair, run};
use super::{Class, Special};
use crate::records::vector;
use crate::scalar::{Number, Scalar};
use core::marker::PhantomData;

/// The lines and sectors of a map and their grid, checked and borrowed. Query it through a
/// [`World`](super::World).
#[derive(Clone, Copy, Debug)]
pub struct Level<'a, S: Scalar> {
    pub(super) parts: Parts<'a>,
    scalar: PhantomData<S>,
}

/// Why a level's tables cannot be queried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[error("{0}")]
pub struct LevelError(pub(crate) &'static str);

/// A sector's floor or its ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Part {
    /// The sector's floor.
    Floor = 0,
    /// The sector's ceiling.
    Ceiling = 1,
}

/// A linedef of the map, from [`Level::line`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<S> {
    /// The x and y of the line's first vertex and of its second.
    pub ends: [[S; 2]; 2],
    /// The sector on the line's right, looking from its first vertex to its second.
    pub front: Option<u32>,
    /// The sector on the line's left. A line that lacks a front or a back sector is a solid wall.
    pub back: Option<u32>,
    flags: u32,
}

impl<S> Line<S> {
    /// Whether the line's flags block this class of mover at every height.
    pub fn blocks(&self, class: Class) -> bool {
        self.flags & class.bit() != 0
    }
}

impl<'a, S: Scalar> Level<'a, S> {
    /// Checks everything that a query relies on, in one pass over the tables.
    #[doc(hidden)]
    pub fn from_parts(parts: Parts<'a>) -> Result<Self, LevelError> {
        let level = Self::from_trusted_parts(parts)?;
        require(parts.lines.iter().all(|line| line_is_valid::<S>(line, &parts)), "a line is invalid")?;
        require(parts.heights.iter().all(|heights| are_in_range::<S>(heights)), "a height is invalid")?;
        let sector_is_valid = |sector: &raw::Sector| {
            sector.slopes.iter().all(|&slope| is_none_or_in(slope, parts.slopes))
                && run(parts.slabs, sector.slabs).is_some()
        };
        require(parts.sectors.iter().all(sector_is_valid), "a sector is invalid")?;
        require(parts.slopes.iter().all(slope_is_valid::<S>), "a slope is invalid")?;
        let slab_is_valid = |slab: &raw::Slab| {
            let known = raw::Slab::UPRIGHT | raw::Slab::THIN | raw::Slab::PASSABLE | raw::Slab::EXCEPTIONS;
            is_in(slab.control, parts.sectors) && slab.flags.get() & !known == 0
        };
        require(parts.slabs.iter().all(slab_is_valid), "a 3D floor is invalid")?;
        let polyobject_is_valid = |(polyobject, pose): (&raw::Polyobject, &raw::Pose)| {
            run(parts.outlines, polyobject.lines).is_some() && pose_is_valid::<S>(pose, polyobject)
        };
        require(
            parts.polyobjects.iter().zip(parts.poses).all(polyobject_is_valid)
                && parts.outlines.iter().all(|&line| is_in(line, parts.lines)),
            "a polyobject is invalid",
        )?;
        require(
            parts.actions.iter().all(|action| action_is_valid::<S>(action, &parts))
                && parts.specials.iter().all(|special| run(parts.actions, special.actions).is_some()),
            "a special is invalid",
        )?;
        require(grid_is_valid(&parts), "the grid is invalid")?;
        Ok(level)
    }

    /// Checks only the lengths of the tables.
    pub(crate) fn from_trusted_parts(parts: Parts<'a>) -> Result<Self, LevelError> {
        let (sectors, polyobjects) = (parts.sectors.len(), parts.polyobjects.len());
        require(parts.lines.len().max(sectors).max(polyobjects) <= MAX_RECORDS, "a table is too long")?;
        require(parts.heights.len() == sectors, "a height is invalid")?;
        require(parts.poses.len() == polyobjects, "a polyobject is invalid")?;
        require(parts.actions.len() <= MAX_ACTIONS, "a special is invalid")?;
        require(grid_fits_its_cells(&parts), "the grid is invalid")?;
        Ok(Self { parts, scalar: PhantomData })
    }

    #[doc(hidden)]
    pub fn parts(&self) -> &Parts<'a> {
        &self.parts
    }

    /// The number of lines in the level, including those of polyobjects.
    pub fn line_count(&self) -> usize {
        self.parts.lines.len()
    }

    /// The number of sectors in the level.
    pub fn sector_count(&self) -> usize {
        self.parts.sectors.len()
    }

    /// The number of polyobjects in the level. They are indexed from 0, in the order of their numbers in the map.
    pub fn polyobject_count(&self) -> usize {
        self.parts.polyobjects.len()
    }

    /// The index of the polyobject that has this number in the map.
    pub fn polyobject(&self, number: u32) -> Option<u32> {
        self.parts.polyobjects.iter().position(|polyobject| polyobject.number.get() == number).map(|at| at as u32)
    }

    /// The line with this number. It is `None` for a line that belongs to a polyobject or has no length or no side.
    pub fn line(&self, line: u32) -> Option<Line<S>> {
        let line = self.parts.lines.get(line as usize).filter(|line| line.flags.get() & raw::Line::LOOSE == 0)?;
        let side = |side: Word| Some(side.get()).filter(|&sector| sector != NONE);
        let (front, back) = (side(line.sectors[0]), side(line.sectors[1]));
        Some(Line { ends: [pair(line.ends[0]), pair(line.ends[1])], front, back, flags: line.flags.get() })
    }

    /// The special of the line with this number, or `None` if it has none.
    pub fn special(&self, line: u32) -> Option<Special<'a, S>> {
        let record = self.parts.specials.get(self.parts.lines.get(line as usize)?.special.get() as usize)?;
        Some(Special::new(record, run(self.parts.actions, record.actions)?))
    }

    /// The tag of the sector with this number. Specials name the sectors that they act on by their tags.
    pub fn tag(&self, sector: u32) -> Option<i32> {
        self.parts.sectors.get(sector as usize).map(|sector| sector.tag.signed())
    }

    /// The number of the sector that holds a point, or `None` outside the map. A point exactly on a line may count as
    /// being on either side.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline)]
    pub fn sector_at(&self, point: [S; 2]) -> Option<u32> {
        let mut child = self.parts.cell_at([point[0].whole(), point[1].whole()])?.root.signed();
        while child >= 0 {
            let node = self.parts.nodes.get(child as usize)?;
            let line = self.parts.lines.get(node.line.get() as usize)?;
            let behind = S::flat_dot(point, pair(line.normal)) < number(line.dist);
            // Children come after their parents, so this ends. As unsigned numbers, leaves come after every node.
            child = Some(node.children[usize::from(behind)].signed()).filter(|&next| next as u32 > child as u32)?;
        }
        (child != VOID).then_some(!child as u32)
    }
}

fn require(is_sound: bool, cause: &'static str) -> Result<(), LevelError> {
    if is_sound { Ok(()) } else { Err(LevelError(cause)) }
}

fn is_in<T>(index: Word, records: &[T]) -> bool {
    (index.get() as usize) < records.len()
}

fn is_none_or_in<T>(index: Word, records: &[T]) -> bool {
    index.get() == NONE || is_in(index, records)
}

pub(super) fn are_in_range<S: Scalar>(words: &[Word]) -> bool {
    words.iter().all(|&word| number::<S>(word).in_range())
}

/// Whether a level vector is no longer than 1, give or take rounding.
fn is_direction<S: Scalar>(words: [Word; 2]) -> bool {
    let [x, y]: [S::Unit; 2] = pair(words);
    let within = |component| -S::Unit::ONE <= component && component <= S::Unit::ONE;
    within(x) && within(y) && S::mul_unit(x, x) - S::thousandths(1) <= S::Unit::ONE - S::mul_unit(y, y)
}

fn line_is_valid<S: Scalar>(line: &raw::Line, parts: &Parts<'_>) -> bool {
    are_in_range::<S>(line.ends.as_flattened())
        && is_direction::<S>(line.normal)
        && S::plane_is_valid([S::Unit::ZERO; 3], number(line.dist))
        && line.sectors.iter().all(|&sector| is_none_or_in(sector, parts.sectors))
        && is_none_or_in(line.special, parts.specials)
}

fn slope_is_valid<S: Scalar>(slope: &raw::Slope) -> bool {
    let normal = vector(slope.normal);
    S::plane_is_valid(normal, number(slope.dist)) && S::is_unit_normal(normal) && normal[2] > S::Unit::ZERO
}

/// Whether every point of a polyobject is in range in this pose.
pub(super) fn pose_is_valid<S: Scalar>(pose: &raw::Pose, polyobject: &raw::Polyobject) -> bool {
    let room = (S::RANGE as u32).saturating_sub(polyobject.radius.get());
    are_in_range::<S>(&[pose.origin[0], pose.origin[1], pose.angle, pose.heights[0], pose.heights[1]])
        && pose.origin.iter().all(|&word| number::<S>(word).whole().unsigned_abs() + 1 < room)
        && is_direction::<S>(pose.turn)
        && number::<S>(pose.heights[0]) <= number(pose.heights[1])
}

fn action_is_valid<S: Scalar>(action: &raw::Action, parts: &Parts<'_>) -> bool {
    let has_target = match action.kind.get() {
        raw::Action::FLOOR | raw::Action::CEILING | raw::Action::TELEPORT => is_in(action.target, parts.sectors),
        raw::Action::SLIDE | raw::Action::TURN => is_in(action.target, parts.polyobjects),
        _ => false,
    };
    has_target
        && action.course.get() <= raw::Action::ALTERNATIVE
        && action.wait.get() <= MAX_WAIT
        && are_in_range::<S>(&action.values)
        && (action.kind.get() == raw::Action::TELEPORT || number::<S>(action.values[2]) >= S::ZERO)
}

fn grid_fits_its_cells(parts: &Parts<'_>) -> bool {
    /// The cells that the range of `f32` spans.
    const MOST: u32 = 2048;
    let raw::Grid { corner, size } = parts.grid;
    (0..2).all(|axis| corner[axis].signed().unsigned_abs() <= MOST && size[axis].get() <= MOST)
        && (size[0].get() * size[1].get()) as usize == parts.cells.len()
}

fn grid_is_valid(parts: &Parts<'_>) -> bool {
    let child_is_valid = |child: Word, after: usize| match child.signed() {
        VOID => true,
        leaf @ ..0 => (!leaf as usize) < parts.sectors.len(),
        node => (after..parts.nodes.len()).contains(&(node as usize)),
    };
    let node_is_valid = |(index, node): (usize, &raw::Node)| {
        is_in(node.line, parts.lines) && node.children.iter().all(|&child| child_is_valid(child, index + 1))
    };
    parts.cells.iter().all(|cell| run(parts.entries, cell.entries).is_some() && child_is_valid(cell.root, 0))
        && parts.entries.iter().all(|entry| is_in(entry.line, parts.lines))
        && parts.nodes.iter().enumerate().all(node_is_valid)
}
