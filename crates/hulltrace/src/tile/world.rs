//! Queries over a level and what moves in it.

use super::rect::in_range;
use super::{Actor, Change, Changes, Faces, Level, Platform, QueryError, Rect, Step, keen, robust};

/// Whose rules a step follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Profile {
    /// Ours. No box passes through a face at any speed or size, a step that starts free ends free, a box inside a
    /// wall leaves it at once, and left and right behave alike.
    #[default]
    Robust,
    /// The normal step of Commander Keen 4 and 5, with its speed limits, its zipping and its tunnelling.
    Keen4,
    /// Keen's step for swimmers: a tile with any face is solid, and a blocked axis does not move at all.
    FullBox,
}

/// What lies outside a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Edge {
    /// Empty tiles: an actor can walk off the side and fall out of the bottom.
    #[default]
    Open,
    /// Solid tiles.
    Solid,
}

type StepMethod = fn(&World<'_>, &mut Actor, &Step) -> Result<(), QueryError>;

/// What a solid edge is made of. No level has properties for it.
const BEYOND: u16 = u16::MAX;

/// A level, what moves in it and the rules to query it by. It only borrows, so make one where needed.
///
/// No query panics, allocates or loops without bound.
#[derive(Clone, Copy, Debug)]
pub struct World<'a> {
    pub(super) level: Level<'a>,
    /// The columns whose cells may be read straight from the level: all, or none once a tile has changed.
    pub(super) plain_width: u32,
    /// Where a step may take a shortcut: a tile or more from the edge of a level that is unchanged, and whose tile size
    /// is a power of two.
    interior: Rect,
    /// What to take from `row * width + column` of a cell of the map to get its place in the level.
    pub(super) first_index: i32,
    changes: &'a [Change],
    pub(super) platforms: &'a [Platform],
    pub(super) ignored: usize,
    pub(super) profile: Profile,
    /// The step of any profile but the default, so that a program links only those that it chooses.
    other_step: Option<StepMethod>,
    edge: Edge,
}

impl<'a> World<'a> {
    /// The level alone, under [`Profile::Robust`] and with an open edge.
    #[inline]
    pub fn new(level: &Level<'a>) -> Self {
        let [column, row] = level.first_cell();
        Self {
            level: *level,
            plain_width: level.width,
            interior: interior(level),
            first_index: row * level.width as i32 + column,
            changes: &[],
            platforms: &[],
            ignored: usize::MAX,
            profile: Profile::default(),
            other_step: None,
            edge: Edge::default(),
        }
    }

    /// Follows other rules.
    #[must_use]
    #[inline(always)]
    pub fn with_profile(self, profile: Profile) -> Self {
        let other_step: Option<StepMethod> = match profile {
            Profile::Robust => None,
            Profile::Keen4 => Some(keen::step_quickly),
            Profile::FullBox => Some(|world, actor, step| world.step_as_keen(actor, step, keen::step_full_box)),
        };
        Self { profile, other_step, ..self }
    }

    /// Chooses what lies outside the level.
    #[must_use]
    pub fn with_edge(self, edge: Edge) -> Self {
        Self { edge, ..self }
    }

    /// Adds the changes that were made to this level.
    #[must_use]
    pub fn with_changes<B: AsRef<[Change]>>(self, changes: &'a Changes<B>) -> Self {
        let plain_width = if changes.is_empty() { self.level.width } else { 0 };
        let interior = if changes.is_empty() { interior(&self.level) } else { NOWHERE };
        Self { changes: changes.as_slice(), plain_width, interior, ..self }
    }

    /// Adds platforms, which only the robust profile sees. Each step looks at all of them, so of thousands pass
    /// only those nearby.
    #[must_use]
    pub fn with_platforms(self, platforms: &'a [Platform]) -> Self {
        Self { platforms, ..self }
    }

    /// Leaves out the platform at this index: the actor's own box, where actors block each other.
    #[must_use]
    pub fn ignoring(self, platform: usize) -> Self {
        Self { ignored: platform, ..self }
    }

    /// The level, without its changes.
    pub fn level(&self) -> &Level<'a> {
        &self.level
    }

    /// The rules that it follows.
    pub fn profile(&self) -> Profile {
        self.profile
    }

    /// Moves an actor as far as the faces let it, and sets its hits. No velocity is involved: the game reacts to
    /// the hits afterwards.
    #[inline]
    pub fn step(&self, actor: &mut Actor, step: &Step) -> Result<(), QueryError> {
        match self.other_step {
            None => robust::step_quickly(self, actor, step),
            Some(other_step) => other_step(self, actor, step),
        }
    }

    /// The robust profile first tries a quicker way for its usual case, and leaves all else, bad input included, to this.
    #[inline(never)]
    pub(super) fn step_anywhere(&self, actor: &mut Actor, step: &Step) -> Result<(), QueryError> {
        check_step(actor, step)?;
        robust::step(self, actor, step);
        Ok(())
    }

    /// Checks a step under one of Keen's profiles, and has `method` make it.
    #[inline(never)]
    pub(super) fn step_as_keen(
        &self,
        actor: &mut Actor,
        step: &Step,
        method: impl FnOnce(&Self, &mut Actor, &Step),
    ) -> Result<(), QueryError> {
        check_step(actor, step)?;
        if self.level.size != keen::TILE {
            return Err(QueryError::TileSize);
        }
        method(self, actor, step);
        Ok(())
    }

    /// Whether a box is outside every wall and solid platform, as the robust profile judges it. A wall is a tile
    /// with an `east` or a `west` face, less what lies above its slope. A box may reach up to half way into the open back
    /// of a wall that has only one of the two.
    pub fn is_free(&self, bounds: &Rect) -> Result<bool, QueryError> {
        check(bounds, [0; 2])?;
        Ok(robust::is_free(self, bounds))
    }

    /// The number of the tile now in the cell at `[column, row]`, or `None` outside the level. Use it to index
    /// tables of your own.
    pub fn tile(&self, cell: [i32; 2]) -> Option<u16> {
        let [column, row] = self.level.local_cell(cell);
        self.level.index(column, row).map(|_| self.number(column, row))
    }

    /// The bytes of the tile now in the cell at `[column, row]`, which may be outside the level.
    pub fn faces(&self, cell: [i32; 2]) -> Faces {
        let [column, row] = self.level.local_cell(cell);
        self.local_faces(column, row)
    }

    /// The cell and the tile number of each tile of the level that a box overlaps, row by row: the bonuses, keys and
    /// spikes that an actor touches.
    pub fn touching(&self, bounds: &Rect) -> impl Iterator<Item = ([i32; 2], u16)> + use<'_, 'a> {
        let all = self.level.bounds();
        let [left, top] = self.level.cell_at([bounds.left.max(all.left), bounds.top.max(all.top)]);
        let [right, bottom] = self.level.cell_at([bounds.right.min(all.right), bounds.bottom.min(all.bottom)]);
        let cells = (top..bottom + 1).flat_map(move |row| (left..right + 1).map(move |column| [column, row]));
        cells.filter_map(|cell| Some((cell, self.tile(cell)?)))
    }

    /// Whether a valid step may take a shortcut.
    #[inline(always)]
    pub(super) fn is_interior(&self, at: &Rect, step: &Step) -> bool {
        let Rect { left, top, right, bottom } = self.interior;
        at.left >= left
            && at.top >= top
            && at.right <= right
            && at.bottom <= bottom
            && at.left <= at.right
            && at.top <= at.bottom
            && at.has_valid_size()
            && step.new_box.is_none()
    }

    // Below, cells are counted from the level's first.

    #[inline(always)]
    pub(super) fn number(&self, column: i32, row: i32) -> u16 {
        if (column as u32) < self.plain_width
            && (row as u32) < self.level.height
            && let Some(&stored) = self.level.cells.get((row as u32 * self.plain_width + column as u32) as usize)
        {
            return self.level.number(stored);
        }
        self.changed_or_outside(column, row)
    }

    #[cold]
    #[inline(never)]
    fn changed_or_outside(&self, column: i32, row: i32) -> u16 {
        let Some(index) = self.level.index(column, row) else {
            return if self.edge == Edge::Solid { BEYOND } else { 0 };
        };
        let own = || self.level.cells.get(index as usize).map_or(0, |&stored| self.level.number(stored));
        Change::find(self.changes, index).unwrap_or_else(own)
    }

    pub(super) fn local_faces(&self, column: i32, row: i32) -> Faces {
        self.level.properties.get(self.number(column, row)).unwrap_or(Faces::SOLID)
    }
}

const NOWHERE: Rect = Rect::new(i32::MAX, i32::MAX, i32::MIN, i32::MIN);

#[inline]
fn interior(level: &Level<'_>) -> Rect {
    let Rect { left, top, right, bottom } = level.bounds();
    let size = level.size;
    if level.shift == 0 { NOWHERE } else { Rect::new(left + size, top + size, right - size, bottom - size) }
}

/// One face of a tile.
#[inline(always)]
pub(super) fn byte(faces: &[u8], tile: u16) -> u8 {
    faces.get(usize::from(tile)).copied().unwrap_or(1)
}

#[inline(always)]
pub(super) fn check(bounds: &Rect, [dx, dy]: [i32; 2]) -> Result<(), QueryError> {
    if !in_range([bounds.left, bounds.top, dx, dy]) {
        return Err(QueryError::OutOfRange);
    }
    if bounds.has_valid_size() { Ok(()) } else { Err(QueryError::BadBox) }
}

#[inline(always)]
fn check_step(actor: &Actor, step: &Step) -> Result<(), QueryError> {
    check(&actor.bounds, [step.dx, step.dy])?;
    step.new_box.as_ref().map_or(Ok(()), |bounds| check_new_box(&actor.bounds, bounds))
}

#[cold]
#[inline(never)]
fn check_new_box(old: &Rect, new: &Rect) -> Result<(), QueryError> {
    check(new, [new.left.saturating_sub(old.left), new.top.saturating_sub(old.top)])
}
