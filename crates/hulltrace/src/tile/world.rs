//! Queries over a level and what moves in it.

use super::face::Sides;
use super::rect::in_range;
use super::{Actor, Change, Changes, Faces, Level, Platform, QueryError, Rect, Step, keen, robust};

/// The rules that a step follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Profile {
    /// The profile for a new game. No box passes through a face at any speed or size, a step that starts free ends free, a box inside a
    /// wall leaves it at once, and left and right behave alike.
    #[default]
    Robust,
    /// The normal step of Commander Keen 4 and 5, quirks included. Moves are limited to about a tile, a box can
    /// pass through a corner, and one inside a wall is pushed east a tile at a time. Tiles must have 16 pixels.
    Keen4,
    /// Commander Keen's step for swimmers: a tile with any face is solid, and a blocked axis does not move at all. Tiles
    /// must have 16 pixels.
    FullBox,
}

impl Profile {
    /// The step of any profile but the default.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn step_method(self) -> Option<StepMethod> {
        match self {
            Self::Robust => None,
            Self::Keen4 if cfg!(gba_tile_kit) => Some(keen::step),
            Self::Keen4 => Some(keen::step_quickly),
            Self::FullBox => Some(keen::step_full_box),
        }
    }
}

/// What lies outside a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Edge {
    /// Empty tiles: an actor can walk off the side and fall out of the bottom.
    #[default]
    Open,
    /// Solid tiles, which keep every actor inside the level.
    Solid,
}

/// The step of one profile. It does not look at which profile its world has.
#[doc(hidden)]
pub type StepMethod = fn(&World<'_>, &mut Actor, &Step) -> Result<(), QueryError>;

/// What a solid edge is made of. No level has properties for it.
const BEYOND: u16 = u16::MAX;

const EVERYWHERE: Rect = Rect::new(i32::MIN, i32::MIN, i32::MAX, i32::MAX);
const NOWHERE: Rect = Rect::new(i32::MAX, i32::MAX, i32::MIN, i32::MIN);

/// A level, what moves in it and the rules to query it by. It only borrows, so make one where needed.
///
/// No query panics, allocates or loops without bound.
#[derive(Clone, Copy, Debug)]
pub struct World<'a> {
    pub(super) level: Level<'a>,
    /// The columns whose faces may be read straight from the level: all, or none once any have been altered.
    pub(super) plain_width: u32,
    /// As in [`Changes`].
    altered_columns: u32,
    altered_rows: u32,
    /// A byte for each tile that is 0 only if the tile has no face. It is empty if no one face tells that.
    pub(super) telltale: &'a [u8],
    changes: &'a [Change],
    pub(super) platforms: &'a [Platform],
    /// A move whose path lies outside this neither meets a platform nor is carried by one.
    pub(super) near_platforms: Rect,
    pub(super) ignored: usize,
    pub(super) profile: Profile,
    /// The step of any profile but the default, so that a program links only those that it chooses.
    other_step: Option<StepMethod>,
    pub(super) edge: Edge,
}

impl<'a> World<'a> {
    /// The level alone, under [`Profile::Robust`] and with an open edge.
    #[inline]
    pub fn new(level: &Level<'a>) -> Self {
        Self {
            level: *level,
            plain_width: level.width,
            altered_columns: 0,
            altered_rows: 0,
            telltale: if level.floors_tell_all { level.properties.north } else { &[] },
            changes: &[],
            platforms: &[],
            near_platforms: NOWHERE,
            ignored: usize::MAX,
            profile: Profile::default(),
            other_step: None,
            edge: Edge::default(),
        }
    }

    /// The same world, whose steps follow another profile.
    #[must_use]
    #[inline(always)]
    pub fn with_profile(mut self, profile: Profile) -> Self {
        self.set_profile(profile, profile.step_method());
        self
    }

    /// Follows a profile whose [`Profile::step_method`] the caller has, and so links no other.
    #[doc(hidden)]
    #[inline(always)]
    pub fn set_profile(&mut self, profile: Profile, other_step: Option<StepMethod>) {
        self.profile = profile;
        self.other_step = other_step;
    }

    /// [`World::with_edge`] and [`World::ignoring`] in place.
    #[doc(hidden)]
    #[inline(always)]
    pub fn set_edge_and_ignored(&mut self, edge: Edge, ignored: usize) {
        self.edge = edge;
        self.ignored = ignored;
    }

    /// The same world with empty or solid tiles outside the level.
    #[must_use]
    pub fn with_edge(self, edge: Edge) -> Self {
        Self { edge, ..self }
    }

    /// The same world with the tiles that `changes` has put in it. They must have been made for this level.
    #[must_use]
    pub fn with_changes<B: AsRef<[Change]>>(mut self, changes: &'a Changes<B>) -> Self {
        self.set_changes(changes);
        self
    }

    /// [`World::with_changes`] in place.
    #[doc(hidden)]
    pub fn set_changes<B: AsRef<[Change]>>(&mut self, changes: &'a Changes<B>) {
        self.changes = changes.as_slice();
        self.altered_columns = changes.altered_columns;
        self.altered_rows = changes.altered_rows;
        self.plain_width = if changes.altered_columns == 0 { self.level.width } else { 0 };
    }

    /// The same world with these platforms in it. Traces see them, and so do steps under [`Profile::Robust`]. A query
    /// looks at each one, so if you have hundreds, pass only those nearby.
    #[must_use]
    #[inline]
    pub fn with_platforms(mut self, platforms: &'a [Platform]) -> Self {
        self.set_platforms(platforms);
        self
    }

    /// [`World::with_platforms`] in place, at a cost that does not grow with their number.
    #[doc(hidden)]
    #[inline]
    pub fn set_platforms(&mut self, platforms: &'a [Platform]) {
        self.platforms = platforms;
        self.near_platforms = match platforms {
            [] => NOWHERE,
            [only] => only.path().swept(0, -1),
            _ => EVERYWHERE,
        };
    }

    /// The same world without the platform at this index. Where actors block each other, use it to leave out the box of
    /// the one that steps.
    #[must_use]
    pub fn ignoring(self, platform: usize) -> Self {
        Self { ignored: platform, ..self }
    }

    /// The level, without its changes.
    pub fn level(&self) -> &Level<'a> {
        &self.level
    }

    /// The profile that its steps follow.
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

    /// [`World::step`] with no shortcut, for tests to compare with.
    #[doc(hidden)]
    #[inline]
    pub fn step_plainly(&self, actor: &mut Actor, step: &Step) -> Result<(), QueryError> {
        match self.profile {
            Profile::Robust => robust::step(self, actor, step, robust::Shortcuts::None),
            Profile::Keen4 => keen::step(self, actor, step),
            Profile::FullBox => keen::step_full_box(self, actor, step),
        }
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
        self.level.index(column, row).map(|_| self.current(column, row))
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

    // Below, cells are counted from the level's first.

    /// Whether a block of cells, whose corners are in order and less than 32 cells apart, lies in the level and has
    /// the level's own faces. A shortcut may then read them with no further check.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn is_unaltered(&self, cells: &Rect) -> bool {
        self.level.has_all(cells)
            && (!self.may_have_altered(cells)
                || !self.is_altered(cells.left, cells.right, cells.top << 16 | cells.bottom))
    }

    /// Whether no face anywhere is altered.
    #[inline(always)]
    pub(super) fn is_as_loaded(&self) -> bool {
        self.altered_columns == 0
    }

    /// Whether a block of cells, less than 32 each way, shares a column and a row with altered ones, counting both
    /// round at 32.
    #[inline(always)]
    pub(super) fn may_have_altered(&self, cells: &Rect) -> bool {
        self.altered_columns != 0
            && has_any_bit(self.altered_columns, cells.left, cells.right)
            && has_any_bit(self.altered_rows, cells.top, cells.bottom)
    }

    /// The first and the last row share a word, so that every argument has a register.
    #[cold]
    #[inline(never)]
    fn is_altered(&self, left: i32, right: i32, rows: i32) -> bool {
        let rows = [rows >> 16, rows & 0xFFFF];
        (left..right + 1).any(|column| self.may_be_altered(column) && Change::alters(self.changes, column, rows))
    }

    #[inline(always)]
    fn may_be_altered(&self, column: i32) -> bool {
        self.altered_columns >> (column & 31) & 1 != 0
    }

    /// A tile that has the four faces of the one now in a cell.
    #[inline(always)]
    pub(super) fn number(&self, column: i32, row: i32) -> u16 {
        // In the GBA's kit this is part of one function in fast memory, which has no need of a shortcut.
        if !cfg!(gba_tile_kit)
            && (column as u32) < self.plain_width
            && (row as u32) < self.level.height
            && let Some(&stored) = self.level.cells.get((row as u32 * self.plain_width + column as u32) as usize)
        {
            return self.level.number(stored);
        }
        self.altered_or_outside(column, row)
    }

    #[cfg_attr(gba_tile_kit, inline(always))]
    #[cfg_attr(not(gba_tile_kit), cold, inline(never))]
    fn altered_or_outside(&self, column: i32, row: i32) -> u16 {
        if self.may_be_altered(column) && self.altered_rows >> (row & 31) & 1 != 0 {
            self.current(column, row)
        } else {
            self.as_loaded(column, row)
        }
    }

    /// The tile now in a cell.
    #[inline(never)]
    pub(super) fn current(&self, column: i32, row: i32) -> u16 {
        let is_inside = self.level.index(column, row).is_some();
        let changed =
            if is_inside && !self.changes.is_empty() { Change::find(self.changes, column, row) } else { None };
        changed.unwrap_or_else(|| self.as_loaded(column, row))
    }

    /// The level's own tile in a cell.
    #[inline(always)]
    fn as_loaded(&self, column: i32, row: i32) -> u16 {
        let level = &self.level;
        let index = (row as u32).wrapping_mul(level.width).wrapping_add(column as u32) as usize;
        if (column as u32) < level.width && (row as u32) < level.height && index < level.cells.len() {
            level.number(level.cells[index])
        } else if matches!(self.edge, Edge::Solid) {
            BEYOND
        } else {
            0
        }
    }

    #[inline(never)]
    pub(super) fn local_faces(&self, column: i32, row: i32) -> Faces {
        self.level.properties.get(self.current(column, row)).unwrap_or(Faces::SOLID)
    }

    /// Whether the tile now in a cell can be climbed.
    #[inline(never)]
    pub(super) fn is_pole(&self, column: i32, row: i32) -> bool {
        let misc = self.level.properties.misc.get(usize::from(self.current(column, row)));
        misc.is_some_and(|&misc| Faces { misc, ..Faces::EMPTY }.is_pole())
    }

    /// The column or row that holds a coordinate.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn cell(&self, value: i32) -> i32 {
        self.level.cell(value)
    }

    /// The four faces of the tile now in a cell. Where this is inlined, only those that the caller uses are read.
    #[cfg_attr(gba_tile_kit, inline(never), instruction_set(arm::a32))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn sides_at(&self, column: i32, row: i32) -> Sides {
        match self.number(column, row) {
            0 => Sides::NONE,
            tile => self.level.properties.read_sides(tile),
        }
    }

    /// Whether any cell that a box overlaps has a face. The box is measured from the level's corner.
    #[inline(never)]
    pub(super) fn has_face_in(&self, area: &Rect) -> bool {
        self.any_tile_in(area, Sides::has_face)
    }

    /// Whether `test` accepts any tile that a box overlaps. The box is measured from the level's corner.
    #[inline(always)]
    pub(super) fn any_tile_in(&self, area: &Rect, test: impl Fn(Sides) -> bool) -> bool {
        let cells = self.level.cells_of(area);
        for row in cells.top..cells.bottom + 1 {
            for column in cells.left..cells.right + 1 {
                if test(self.sides_at(column, row)) {
                    return true;
                }
            }
        }
        false
    }
}

/// Whether any of the bits from `first` to `last` is set, counting round at 32.
#[inline(always)]
fn has_any_bit(bits: u32, first: i32, last: i32) -> bool {
    // This is `rotate_right`, which the kit's ARM code could not inline.
    let rotated = bits.wrapping_shr(first as u32) | bits.wrapping_shl(first.wrapping_neg() as u32);
    rotated << (31 - (last - first)) != 0
}

/// One face of a tile.
#[inline(always)]
pub(super) fn byte(faces: &[u8], tile: u16) -> u8 {
    faces.get(usize::from(tile)).copied().unwrap_or(1)
}

#[cfg_attr(gba_tile_kit, inline(never))]
#[cfg_attr(not(gba_tile_kit), inline(always))]
pub(super) fn check(bounds: &Rect, [dx, dy]: [i32; 2]) -> Result<(), QueryError> {
    if !in_range([bounds.left, bounds.top, dx, dy]) {
        return Err(QueryError::OutOfRange);
    }
    if bounds.has_valid_size() { Ok(()) } else { Err(QueryError::BadBox) }
}

#[inline(always)]
pub(super) fn check_step(actor: &Actor, step: &Step) -> Result<(), QueryError> {
    check(&actor.bounds, [step.dx, step.dy])?;
    step.new_box.as_ref().map_or(Ok(()), |bounds| check_new_box(&actor.bounds, bounds))
}

#[cold]
#[inline(never)]
fn check_new_box(old: &Rect, new: &Rect) -> Result<(), QueryError> {
    check(new, [new.left.saturating_sub(old.left), new.top.saturating_sub(old.top)])
}
