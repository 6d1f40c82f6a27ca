//! A summary of what may be moving, so that a tic need not look at every sector. It is no part of a state's words.

use core::ops::Range;

const WORDS: usize = 8;
const WORD_BITS: usize = u32::BITS as usize;

/// A bit for each group of planes, which is set if any of them is moving. It may be set for longer than that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Busy {
    groups: [u32; WORDS],
    /// A group has two to the power of this many planes.
    shift: u32,
    /// Whether any polyobject may be moving.
    pub(super) polyobjects: bool,
}

impl Busy {
    /// Nothing moves in a level with this many planes.
    pub(super) fn idle(planes: usize) -> Self {
        let shift = planes.div_ceil(WORDS * WORD_BITS).next_power_of_two().trailing_zeros();
        Self { groups: [0; WORDS], shift, polyobjects: false }
    }

    #[inline(always)]
    pub(super) fn is_idle(&self) -> bool {
        self.groups.iter().fold(u32::from(self.polyobjects), |all, word| all | word) == 0
    }

    /// Notes whether any plane in the group of this one is moving.
    pub(super) fn set(&mut self, plane: usize, is_moving: bool) {
        let group = plane >> self.shift;
        let bit = 1 << (group % WORD_BITS);
        let word = &mut self.groups[group / WORD_BITS % WORDS];
        *word = if is_moving { *word | bit } else { *word & !bit };
    }

    /// The planes of the first busy group that starts at `plane` or later. The last group may pass the level's end.
    pub(super) fn next_group(&self, plane: usize) -> Option<Range<usize>> {
        let mut group = plane >> self.shift;
        loop {
            let rest = self.groups.get(group / WORD_BITS)? >> (group % WORD_BITS);
            if rest != 0 {
                group += rest.trailing_zeros() as usize;
                return Some(group << self.shift..(group + 1) << self.shift);
            }
            group = (group / WORD_BITS + 1) * WORD_BITS;
        }
    }
}
