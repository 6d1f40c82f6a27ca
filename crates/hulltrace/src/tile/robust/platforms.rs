//! A box among platforms.

use super::sweep::Stop;
use super::{Mover, Passing};
use crate::tile::{Faces, Platform, Rect};

impl<'w> Mover<'w, '_> {
    /// Each platform that counts, with its index. Unlike the mover's own box, theirs are in the map's units.
    #[inline(always)]
    pub(super) fn platforms(&self) -> impl Iterator<Item = (usize, &'w Platform)> + use<'w> {
        let platforms: &'w [Platform] = self.world.platforms;
        let ignored = self.world.ignored;
        let pusher = self.pusher as usize;
        platforms.iter().enumerate().filter(move |&(index, _)| index != ignored && index + 1 != pusher)
    }

    #[inline(always)]
    pub(super) fn is_in_platform(&self) -> bool {
        !self.world.platforms.is_empty() && self.platform_at(0, 0).is_some()
    }

    /// The index of the first solid platform that the box would overlap after a shift.
    #[inline(never)]
    pub(super) fn platform_at(&self, dx: i32, dy: i32) -> Option<usize> {
        let area = self.bounds().shifted(dx, dy);
        let found = self.platforms().find(|(_, platform)| platform.is_solid() && platform.bounds().overlaps(&area));
        found.map(|(index, _)| index)
    }

    /// Brings `stop` forward to any platform that comes before it.
    #[inline(never)]
    pub(super) fn look_at_platforms(&self, down: bool, stop: &mut Stop) {
        let at = self.bounds();
        for (index, platform) in self.platforms() {
            let bounds = platform.bounds();
            let room = if down { bounds.top - at.bottom } else { at.top - bounds.bottom } - 1;
            if (0..stop.room).contains(&room)
                && bounds.shares_columns(&at)
                && (platform.is_solid() || (down && self.passing == Passing::None))
            {
                *stop = Stop { room, face: if down { Faces::PLATFORM } else { 1 }, platform: index as u32 + 1 };
            }
        }
    }

    /// How much of `run` the box can go sideways.
    #[inline(never)]
    pub(super) fn room_beside_platforms(&self, east: bool, mut run: i32) -> i32 {
        let at = self.bounds();
        for (_, platform) in self.platforms() {
            let bounds = platform.bounds();
            if platform.is_solid() && bounds.shares_rows(&at) {
                let room = if east { bounds.left - at.right } else { at.left - bounds.right } - 1;
                run = if room >= 0 { run.min(room) } else { run };
            }
        }
        run
    }

    /// Lets the platforms' last moves carry, lift and push the box. Returns false if they crush it.
    #[inline(never)]
    pub(super) fn follow_platforms(&mut self) -> bool {
        let mut at = self.bounds();
        let hits = self.hits;
        let mut carrier = usize::MAX;
        for (index, platform) in self.platforms() {
            let [dx, dy] = platform.motion();
            let was = platform.bounds().shifted(-dx, -dy);
            if was.top == at.bottom + 1 && dx | dy != 0 && was.shares_columns(&at) {
                carrier = index;
                self.pusher = index as u32 + 1;
                self.travel(dx, dy, false, 0);
                self.pusher = 0;
                at = self.bounds();
                break;
            }
        }
        let mut is_touched = carrier != usize::MAX;
        for (index, platform) in self.platforms() {
            // Whatever it passed on its way counts, so a fast platform cannot skip a box.
            if platform.has_touched(&at) && index != carrier {
                is_touched = true;
                self.pusher = index as u32 + 1;
                self.be_pushed(platform);
                self.pusher = 0;
                at = self.bounds();
            }
        }
        // Being carried against a wall is not the actor's own hit.
        self.hits = hits;
        self.platform = 0;
        !(is_touched && self.is_in_platform())
    }

    #[inline(never)]
    fn be_pushed(&mut self, platform: &Platform) {
        let at = self.bounds();
        let now = platform.bounds();
        let [dx, dy] = platform.motion();
        let [up, down] = [now.top - 1 - at.bottom, now.bottom + 1 - at.top];
        let [west, east] = [now.left - 1 - at.right, now.right + 1 - at.left];
        // A side pushes if it was clear of the box before the move, and is not now.
        let shares_columns = west < 0 && east > 0;
        let shares_rows = up < 0 && down > 0;
        let [dx, dy] = match () {
            () if (dy..0).contains(&up) && shares_columns => [0, up],
            () if !platform.is_solid() => return,
            () if (1..=dy).contains(&down) && shares_columns => [0, down],
            () if (dx..0).contains(&west) && shares_rows => [west, 0],
            () if (1..=dx).contains(&east) && shares_rows => [east, 0],
            () if shares_columns && shares_rows => return self.step_aside(&Rect::new(west, up, east, down)),
            () => return,
        };
        self.travel(dx, dy, false, 0);
    }

    /// Leaves a platform that the box was already in, by the nearest side that has room. Each edge of `exits` is the
    /// shift that takes the box out on that side.
    #[inline(always)]
    fn step_aside(&mut self, exits: &Rect) {
        let [near, far] = self.by_preference([exits.left, exits.right], 0);
        let mut best = self.at;
        let mut shortest = i32::MAX;
        for &[dx, dy] in &[[0, exits.top], [near, 0], [far, 0], [0, exits.bottom]] {
            let length = (dx + dy).abs();
            if length < shortest {
                let mut trial = *self;
                trial.travel(dx, dy, false, 0);
                let [x, y] = [trial.at.left - self.at.left, trial.at.top - self.at.top];
                if x <= exits.left || x >= exits.right || y <= exits.top || y >= exits.bottom {
                    best = trial.at;
                    shortest = length;
                }
            }
        }
        self.is_in_open = false;
        self.at = best;
    }
}
