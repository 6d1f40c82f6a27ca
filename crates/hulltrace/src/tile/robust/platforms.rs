//! A box among platforms.

use super::sweep::Stop;
use super::{Mover, Passing};
use crate::tile::{Faces, Platform, Rect};

impl<'w> Mover<'w, '_> {
    /// Each platform that counts, with its index and its box in the mover's frame.
    #[inline(always)]
    pub(super) fn platforms(&self) -> impl Iterator<Item = (usize, &'w Platform, Rect)> + use<'w> {
        let platforms: &'w [Platform] = self.world.platforms;
        let ignored = self.world.ignored;
        let [x, y] = self.world.level.corner;
        let pusher = self.pusher as usize;
        let counted = platforms.iter().enumerate().filter(move |&(index, _)| index != ignored && index + 1 != pusher);
        counted.map(move |(index, platform)| (index, platform, platform.bounds().shifted(-x, -y)))
    }

    #[inline(always)]
    pub(in crate::tile) fn is_in_platform(&self) -> bool {
        !self.world.platforms.is_empty() && self.platform_at(&self.at).is_some()
    }

    /// The index of the first solid platform that a box overlaps.
    #[inline(never)]
    pub(super) fn platform_at(&self, area: &Rect) -> Option<usize> {
        let area = self.world.level.global(area);
        for (index, platform) in self.world.platforms.iter().enumerate() {
            if platform.is_solid() && platform.bounds().overlaps(&area) && self.counts(index) {
                return Some(index);
            }
        }
        None
    }

    #[inline(always)]
    fn counts(&self, index: usize) -> bool {
        index != self.world.ignored && index + 1 != self.pusher as usize
    }

    /// Brings `stop` forward to any platform that comes before it.
    #[inline(never)]
    pub(super) fn look_at_platforms(&self, down: bool, stop: &mut Stop) {
        for (index, platform, bounds) in self.platforms() {
            let room = if down { bounds.top - 1 - self.at.bottom } else { self.at.top - 1 - bounds.bottom };
            let blocks = platform.is_solid() || (down && self.passing == Passing::None);
            if blocks && (0..stop.room).contains(&room) && bounds.shares_columns(&self.at) {
                *stop = Stop { room, face: if down { Faces::PLATFORM } else { 1 }, platform: index as u32 + 1 };
            }
        }
    }

    /// How much of `run` the box can go sideways.
    #[inline(never)]
    pub(super) fn room_beside_platforms(&self, east: bool, run: i32) -> i32 {
        let beside =
            self.platforms().filter(|(_, platform, bounds)| platform.is_solid() && bounds.shares_rows(&self.at));
        let rooms =
            beside.map(|(.., bounds)| if east { bounds.left - self.at.right } else { self.at.left - bounds.right } - 1);
        rooms.filter(|&room| room >= 0).fold(run, i32::min)
    }

    /// Lets the platforms' last moves carry, lift and push the box. Returns false if they crush it.
    #[inline(never)]
    pub(super) fn follow_platforms(&mut self) -> bool {
        let start = self.at;
        let hits = self.hits;
        let previous = |platform: &Platform, bounds: Rect| bounds.shifted(-platform.motion()[0], -platform.motion()[1]);
        let carrier = self.platforms().find(|&(_, platform, bounds)| {
            let was = previous(platform, bounds);
            platform.motion() != [0; 2] && was.top == start.bottom + 1 && was.shares_columns(&start)
        });
        if let Some((index, platform, _)) = carrier {
            self.pusher = index as u32 + 1;
            self.be_moved(platform.motion());
            self.pusher = 0;
        }
        for (index, platform, bounds) in self.platforms() {
            let was = previous(platform, bounds);
            // Whatever it passed on its way counts, so a fast platform cannot skip a box.
            if was.union(&bounds).overlaps(&self.at) && carrier.is_none_or(|carrier| carrier.0 != index) {
                self.pusher = index as u32 + 1;
                self.be_pushed(&was, &bounds, platform.is_solid());
                self.pusher = 0;
            }
        }
        // Being carried against a wall is not the actor's own hit.
        self.hits = hits;
        self.platform = 0;
        !self.is_in_platform()
    }

    #[inline(never)]
    fn be_pushed(&mut self, was: &Rect, now: &Rect, solid: bool) {
        let at = self.at;
        let [up, down] = [now.top - 1 - at.bottom, now.bottom + 1 - at.top];
        let [west, east] = [now.left - 1 - at.right, now.right + 1 - at.left];
        let push = match () {
            () if was.top > at.bottom && up < 0 && now.shares_columns(&at) => [0, up],
            () if !solid => return,
            () if was.bottom < at.top && down > 0 && now.shares_columns(&at) => [0, down],
            () if was.left > at.right && west < 0 && now.shares_rows(&at) => [west, 0],
            () if was.right < at.left && east > 0 && now.shares_rows(&at) => [east, 0],
            () if now.overlaps(&at) => return self.step_aside(now, [up, down], [west, east]),
            () => return,
        };
        self.be_moved(push);
    }

    /// Leaves a platform that the box was already in, by the nearest side that has room.
    #[cold]
    #[inline(never)]
    fn step_aside(&mut self, platform: &Rect, [up, down]: [i32; 2], sideways: [i32; 2]) {
        let [near, far] = self.by_preference(sideways, 0);
        let mut best: Option<(i32, Rect)> = None;
        for push in [[0, up], [near, 0], [far, 0], [0, down]] {
            let mut trial = *self;
            let length = (push[0] + push[1]).abs();
            if best.is_none_or(|best| length < best.0) {
                trial.be_moved(push);
                best = if trial.at.overlaps(platform) { best } else { Some((length, trial.at)) };
            }
        }
        self.is_in_open = false;
        self.at = best.map_or(self.at, |best| best.1);
    }

    #[inline(never)]
    fn be_moved(&mut self, [dx, dy]: [i32; 2]) {
        self.travel(dx, dy, false, 0);
    }
}
