//! The commonest moves of all: short ones through tiles with no face, perhaps along a flat floor.
//!
//! A game spends most of its time here, so these functions are shaped for a small CPU. Each calls nothing, and gives up
//! rather than hold more values than there are registers. In the GBA's kit they are ARM code among Thumb code, which
//! the compiler does not inline into them, so they keep to plain loops and arithmetic.

use super::open::{is_usual_step, is_usual_trace, is_within, reach, with_grace};
use crate::tile::face::is_flat;
use crate::tile::world::byte;
use crate::tile::{Actor, Hits, RANGE, Rect, World};

/// How an attempt at a shortcut ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attempt {
    Done,
    Failed,
    /// A platform or an altered cell may be in the way, which takes a closer look to tell.
    Doubtful,
}

/// The `dy` of a step and three flags in one word, so that every argument of a move has a register.
#[derive(Clone, Copy)]
pub(super) struct Vertical(i32);

impl Vertical {
    const STICK: i32 = 1;
    const PAST_PLATFORMS: i32 = 2;
    const PAST_CHANGES: i32 = 4;

    /// `dy` must be in range.
    #[inline(always)]
    pub(super) fn new(dy: i32, stick: bool) -> Self {
        Self(dy << 3 | stick as i32)
    }

    /// The same move, as if there were no platforms.
    #[inline(always)]
    pub(super) fn past_platforms(self) -> Self {
        Self(self.0 | Self::PAST_PLATFORMS)
    }

    /// The same move, as if there were no changes.
    #[inline(always)]
    fn past_changes(self) -> Self {
        Self(self.0 | Self::PAST_CHANGES)
    }

    #[inline(always)]
    fn has(self, flag: i32) -> bool {
        self.0 & flag != 0
    }

    #[inline(always)]
    fn dy(self) -> i32 {
        self.0 >> 3
    }
}

impl World<'_> {
    /// Makes a robust step that neither drops nor changes its box, if it is valid and meets nothing but a flat floor
    /// under its centre. The platform at `ignored` is left out.
    #[doc(hidden)]
    #[inline(always)]
    pub fn step_in_blank(&self, actor: &mut Actor, [dx, dy]: [i32; 2], stick: bool, ignored: usize) -> bool {
        if !is_within(dy, RANGE - 1) {
            return false;
        }
        let vertical = Vertical::new(dy, stick);
        match self.move_in_blank(actor, dx, vertical) {
            Attempt::Done => true,
            Attempt::Failed => false,
            Attempt::Doubtful => {
                let reach = reach(dx, vertical.dy(), vertical.has(Vertical::STICK));
                self.is_undisturbed(&actor.bounds, dx, reach, ignored)
                    && matches!(self.move_in_blank(actor, dx, vertical.past_platforms().past_changes()), Attempt::Done)
            }
        }
    }

    /// Whether a trace is valid and short, and meets no tile with a face and no platform but the one at `ignored`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_way_blank(&self, bounds: &Rect, [dx, dy]: [i32; 2], ignored: usize) -> bool {
        match self.look_along_blank(bounds, dx, dy) {
            Attempt::Done => true,
            Attempt::Failed => false,
            Attempt::Doubtful => self.is_undisturbed(bounds, dx, dy, ignored),
        }
    }

    /// Whether the path of a small box meets no platform and no altered cell.
    #[inline(always)]
    fn is_undisturbed(&self, bounds: &Rect, dx: i32, dy: i32, ignored: usize) -> bool {
        !self.is_platform_near(bounds, dx, dy, ignored)
            && (self.is_as_loaded() || self.is_path_unaltered(bounds, dx, dy))
    }

    #[inline(never)]
    fn is_path_unaltered(&self, bounds: &Rect, dx: i32, dy: i32) -> bool {
        let path = with_grace(&bounds.swept(dx, dy), bounds, dy);
        self.is_unaltered(&self.level.local(&path).in_cells(self.level.shift & 15))
    }

    /// Whether a platform has touched the path of a box, or could carry it.
    #[inline(never)]
    fn is_platform_near(&self, bounds: &Rect, dx: i32, dy: i32, ignored: usize) -> bool {
        // A platform carries a box that is one unit above it.
        let path = bounds.swept(dx, dy).swept(0, 1);
        self.platforms.iter().enumerate().any(|(index, platform)| platform.has_touched(&path) && index != ignored)
    }

    #[inline(never)]
    #[cfg_attr(gba_tile_kit, instruction_set(arm::a32))]
    pub(super) fn move_in_blank(&self, actor: &mut Actor, dx: i32, vertical: Vertical) -> Attempt {
        let level = &self.level;
        let shift = level.shift & 15;
        let stick = vertical.has(Vertical::STICK);
        let mut fall = if stick { 0 } else { vertical.dy() };
        if !is_usual_step(self, &actor.bounds, dx, fall, false) {
            return Attempt::Failed;
        }
        let reach = reach(dx, fall, stick);
        let path = actor.bounds.swept(dx, reach);
        if self.may_be_near_platform(&path) && !vertical.has(Vertical::PAST_PLATFORMS) {
            return Attempt::Doubtful;
        }
        let path = level.local(&path);
        let cells = path.in_cells(shift);
        if !level.has_all(&cells) {
            return Attempt::Failed;
        }
        if self.may_have_altered(&cells) && !vertical.has(Vertical::PAST_CHANGES) {
            return Attempt::Doubtful;
        }
        let mut last_row = cells.bottom * level.width as i32;
        let mut north = 0;

        // How far the move would take the feet into their last row.
        let depth = path.bottom - (cells.bottom << shift);
        if depth < reach {
            // The face nearest to the centre counts. Two are as near if the centre is on a joint.
            let centre = path.left + path.right + dx;
            let [west, east] = [centre >> 1 >> shift, (centre + 1) >> 1 >> shift];
            let floor = self.floor_at(last_row + west);
            if is_flat(floor) && (west == east || self.floor_at(last_row + east) == floor) {
                north = floor;
                fall = reach - depth - 1;
                last_row -= level.width as i32;
            }
        }
        if !self.is_blank(&cells, last_row) {
            return Attempt::Failed;
        }
        actor.bounds = actor.bounds.shifted(dx, fall);
        (actor.hits, actor.platform, actor.stuck, actor.pushed) = (Hits::NONE, 0, 0, 0);
        if north != 0 {
            actor.hits.north = north;
        }
        Attempt::Done
    }

    /// Here `Doubtful` means that the level's own tiles are blank.
    #[inline(never)]
    #[cfg_attr(gba_tile_kit, instruction_set(arm::a32))]
    fn look_along_blank(&self, bounds: &Rect, dx: i32, dy: i32) -> Attempt {
        if !is_usual_trace(self, bounds, dx, dy) {
            return Attempt::Failed;
        }
        let level = &self.level;
        let path = with_grace(&bounds.swept(dx, dy), bounds, dy);
        let cells = level.local(&path).in_cells(level.shift & 15);
        if !level.has_all(&cells) {
            return Attempt::Failed;
        }
        let is_doubtful = self.may_be_near_platform(&path) || self.may_have_altered(&cells);
        let outcome = if is_doubtful { Attempt::Doubtful } else { Attempt::Done };
        if self.is_blank(&cells, cells.bottom * level.width as i32) { outcome } else { Attempt::Failed }
    }

    #[inline(always)]
    fn may_be_near_platform(&self, path: &Rect) -> bool {
        path.shares_rows(&self.near_platforms) && path.shares_columns(&self.near_platforms)
    }

    /// The level's own floor in the cell with this index, or 0.
    #[inline(always)]
    pub(super) fn floor_at(&self, index: i32) -> u8 {
        let level = &self.level;
        let index = index as usize;
        if index < level.cells.len() { byte(level.properties.north, level.number(level.cells[index])) } else { 0 }
    }

    /// Whether a block of cells has no face, down to the row whose first cell has the index `last_row`.
    #[inline(always)]
    fn is_blank(&self, cells: &Rect, last_row: i32) -> bool {
        let width = self.level.width as usize;
        let mut top = cells.top as usize * width + cells.left as usize;
        let last_top = top + (cells.right - cells.left) as usize;
        let Some((block, _)) = self.level.cells.split_at_checked((last_row + cells.right + 1) as usize) else {
            return false;
        };
        loop {
            let mut index = top;
            while index < block.len() {
                let tile = self.level.number(block[index]);
                if tile != 0 && byte(self.telltale, tile) != 0 {
                    return false;
                }
                index += width;
            }
            if top == last_top {
                return true;
            }
            top += 1;
        }
    }
}
