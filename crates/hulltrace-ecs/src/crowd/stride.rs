//! One short move of a solid or a brush model among the movers. The core's [`push`](hulltrace::push::push) orders the steps.

use super::Crowd;
use crate::bounds::{Bounds, MARGIN};
use crate::level::Surface;
use crate::solid::Place;
use crate::{Level, Mover};
use glam::DVec3;
use hulltrace::hull::Contents;
use hulltrace::push::Push;

/// A grounded mover this close above a body rides it, in units.
const RIDING_GAP: f64 = 0.25;

/// A brush model's hulls may reach this far past the bounds that the map gives, in units.
const BRUSH_SLACK: f64 = 8.0;

/// One mover's part in a push.
#[derive(Clone, Copy)]
pub(super) struct Shove {
    place: usize,
    was: Mover,
    by: DVec3,
    /// Whether it is only carried, and could as well stay behind.
    is_optional: bool,
}

pub(super) struct Stride<'a> {
    crowd: &'a mut Crowd,
    level: &'a mut Level,
    pusher: Surface,
    from: Place,
    to: Place,
    is_solid: bool,
    /// The box of a pusher that is a solid, before the move.
    was: Bounds,
    /// A box around the pusher after the move.
    area: Bounds,
    /// How many of the shoves have been made.
    done: usize,
}

impl<'a> Stride<'a> {
    pub(super) fn new(crowd: &'a mut Crowd, level: &'a mut Level, pusher: Surface, from: Place, to: Place) -> Self {
        let is_solid = !matches!(pusher, Surface::Brush(index) if level.brushes[index].1.contents != Contents::SOLID);
        let was = if let Surface::Body(place) = pusher { crowd.bodies[place as usize].bounds } else { Bounds::EMPTY };
        Self { crowd, level, pusher, from, to, is_solid, was, area: Bounds::EMPTY, done: 0 }
    }
}

impl Push for Stride<'_> {
    /// A mover's place in the crowd.
    type Rider = usize;

    fn enlist_carried(&mut self) -> bool {
        let area = self.crowd.shift_body(self.level, self.pusher, &self.from, &self.from);
        if let Some(area) = area.filter(|_| self.is_solid) {
            self.crowd.enlist(&area, &carrier(&self.from, &self.to), true, |crowd, place, mover| {
                let lowered = Mover { origin: mover.origin - DVec3::Z * RIDING_GAP, ..*mover };
                mover.on_ground
                    && crowd.blocks(self.pusher, place)
                    && crowd.holds(self.level, self.pusher, &lowered)
                    && !crowd.holds(self.level, self.pusher, mover)
            });
        }
        !self.crowd.pushing.shoves.is_empty()
    }

    fn advance(&mut self) -> bool {
        let area = self.crowd.shift_body(self.level, self.pusher, &self.from, &self.to);
        area.map(|area| self.area = area).is_some()
    }

    fn enlist_overlapped(&mut self) {
        if self.is_solid {
            self.crowd.enlist(&self.area, &carrier(&self.from, &self.to), false, |crowd, place, mover| {
                crowd.blocks(self.pusher, place)
                    && crowd.holds(self.level, self.pusher, mover)
                    && !self.was.overlaps(&mover.space())
            });
        }
    }

    fn next_enlisted(&mut self) -> Option<usize> {
        self.crowd.pushing.shoves.get(self.done).map(|shove| shove.place)
    }

    fn displace(&mut self, place: usize) -> bool {
        let Shove { was, by, is_optional, .. } = self.crowd.pushing.shoves[self.done];
        self.done += 1;
        let ignored = if let Surface::Brush(index) = self.pusher { Some(index) } else { None };
        let Ok(stop) = self.level.simulation.trace(&was.pose(), was.origin + by, ignored.as_slice()) else {
            return false;
        };
        let by = by * stop.map_or(1.0, |(impact, _)| impact.fraction);
        let Some(moved) = self.level.simulation.put(&was, was.origin + by, was.velocity) else { return false };
        self.crowd.relocate(&self.level.properties, place, moved);
        self.crowd.enlist(&moved.space(), &|_| by, is_optional, |crowd, other_place, other| {
            crowd.meet(place, other_place) && other.space().overlaps(&moved.space())
        });
        true
    }

    fn squeezed(&mut self) -> Option<usize> {
        let crowd = &*self.crowd;
        let is_squeezed = |&&Shove { place, was, .. }: &&Shove| {
            let mover = &crowd.members[place].mover;
            let mut squeezed = false;
            crowd.grid.search(&mover.space(), |other| {
                let body = &crowd.bodies[other as usize];
                let is_pusher = self.pusher == Surface::Body(other);
                let is_excused = other as usize >= crowd.members.len() && !is_pusher && body.overlaps(&was.space());
                squeezed |= crowd.meet(place, other as usize) && body.overlaps(&mover.space()) && !is_excused;
            });
            squeezed || self.level.simulation.holder(mover).is_some()
        };
        crowd.pushing.shoves.iter().find(is_squeezed).map(|shove| shove.place)
    }

    fn conclude(&mut self, keep: bool) {
        self.done = 0;
        while let Some(Shove { place, was, .. }) = self.crowd.pushing.shoves.pop() {
            self.crowd.pushing.is_shoved[place] = false;
            if !keep {
                self.crowd.relocate(&self.level.properties, place, was);
            }
        }
        match self.pusher {
            _ if keep => {}
            Surface::Body(place) => self.crowd.set_solid(place, self.was),
            _ => _ = self.crowd.shift_body(self.level, self.pusher, &self.to, &self.from),
        }
    }
}

impl Crowd {
    /// Puts a body in a new place whatever is there, and returns a box around it.
    fn shift_body(&mut self, level: &mut Level, body: Surface, from: &Place, to: &Place) -> Option<Bounds> {
        match body {
            Surface::Brush(index) => Some(level.simulation.move_brush(index, to)?.grown(DVec3::splat(BRUSH_SLACK))),
            Surface::Body(place) => {
                let bounds = self.bodies[place as usize].bounds.moved(to.origin - from.origin);
                bounds.is_valid().then(|| self.set_solid(place, bounds))?;
                Some(bounds)
            }
            Surface::Level => None,
        }
    }

    fn set_solid(&mut self, place: u32, bounds: Bounds) {
        if std::mem::replace(&mut self.bodies[place as usize].bounds, bounds) != bounds {
            self.grid.set(place, &bounds);
        }
    }

    /// Whether the mover at `place` cannot pass through a pusher.
    fn blocks(&self, pusher: Surface, place: usize) -> bool {
        !matches!(pusher, Surface::Body(body) if !self.meet(body as usize, place))
    }

    fn holds(&self, level: &Level, pusher: Surface, mover: &Mover) -> bool {
        match pusher {
            Surface::Body(place) => self.bodies[place as usize].overlaps(&mover.space()),
            _ => level.simulation.holder(mover) == Some(pusher),
        }
    }

    /// Adds the movers in `area` that are `chosen` to the shoves.
    fn enlist(
        &mut self,
        area: &Bounds,
        carry: &impl Fn(DVec3) -> DVec3,
        is_optional: bool,
        chosen: impl Fn(&Self, usize, &Mover) -> bool,
    ) {
        let mut scratch = std::mem::take(&mut self.pushing);
        self.grid.search(area, |place| {
            let place = place as usize;
            if let Some(member) = self.members.get(place)
                && !scratch.is_shoved[place]
                && chosen(self, place, &member.mover)
            {
                let by = carry(member.mover.origin);
                // A mover that is pushed gets a little extra, or rounding might leave it just inside.
                let by = if is_optional { by } else { by + by.normalize_or_zero() * MARGIN };
                scratch.is_shoved[place] = true;
                scratch.shoves.push(Shove { place, was: member.mover, by, is_optional });
            }
        });
        self.pushing = scratch;
    }
}

/// How far a point that is fixed to a body goes when the body moves.
fn carrier(from: &Place, to: &Place) -> impl Fn(DVec3) -> DVec3 + use<> {
    let pivot = from.origin;
    let shift = to.origin - from.origin;
    let turn = (from.angles != to.angles).then(|| to.rotation() * from.rotation().transpose());
    move |point| turn.map_or(shift, |turn| turn * (point - pivot) - (point - pivot) + shift)
}
