//! The crowd's movers, as the riders that the core's mechanisms act on.

use super::{lifted, rider_lift, show};
use crate::bounds::{Bounds, narrow};
use crate::crowd::Crowd;
use crate::level::Properties;
use crate::mover::player_of;
use hulltrace::mechanism::{Rider, Riders};
use hulltrace::movement::Player;
use hulltrace::{Aabb, Scalar};

/// The riders that the core has asked for during one call. It is empty between calls.
pub(super) struct Cache<S> {
    /// For each place in the crowd, where its rider is in `entries`.
    indices: Vec<Option<u32>>,
    entries: Vec<Entry<S>>,
}

struct Entry<S> {
    place: usize,
    rider: Rider<S>,
    /// Its player when the crowd was last told of it.
    known: Player<S>,
}

pub(super) struct CrowdRiders<'a, S: Scalar> {
    crowd: &'a mut Crowd,
    properties: &'a Properties,
    cache: &'a mut Cache<S>,
}

impl<S> Default for Cache<S> {
    fn default() -> Self {
        Self { indices: Vec::new(), entries: Vec::new() }
    }
}

impl<S: Scalar> Cache<S> {
    fn rider(&mut self, crowd: &Crowd, properties: &Properties, place: usize) -> Option<&mut Rider<S>> {
        if let Some(index) = *self.indices.get(place)? {
            return Some(&mut self.entries[index as usize].rider);
        }
        let mover = Some(crowd.mover(place)).filter(|mover| mover.is_placed() && !mover.is_noclip)?;
        let mut rider = Rider::new(lifted(player_of(&mover.state)?, rider_lift(mover, &properties.sizes)));
        rider.yaw = S::from_f64(crowd.yaw(place).into())?;
        rider.use_held = mover.use_held;
        rider.layers = crowd.layers(place).member;
        rider.blocked_by = crowd.layers(place).blocked_by;
        self.indices[place] = Some(self.entries.len() as u32);
        Some(&mut self.entries.push_mut(Entry { place, rider, known: rider.player }).rider)
    }
}

impl<'a, S: Scalar> CrowdRiders<'a, S> {
    pub(super) fn new(crowd: &'a mut Crowd, properties: &'a Properties, cache: &'a mut Cache<S>) -> Self {
        cache.indices.resize(crowd.mover_count(), None);
        cache.entries.reserve(crowd.mover_count());
        Self { crowd, properties, cache }
    }

    /// Gives the crowd all that has become of the riders.
    pub(super) fn finish(mut self) {
        while let Some(&Entry { place, .. }) = self.cache.entries.last() {
            self.write_back(place);
            self.cache.indices[place] = None;
            self.cache.entries.pop();
        }
    }

    fn write_back(&mut self, place: usize) {
        let Some(index) = self.cache.indices[place] else { return };
        let Entry { rider, known, .. } = &mut self.cache.entries[index as usize];
        let old = self.crowd.mover(place);
        if rider.player != *known || rider.use_held != old.use_held {
            let mut player = rider.player;
            if let Some(lift) = rider_lift(old, &self.properties.sizes) {
                // Lifting it and lowering it again might round its origin.
                let unmoved = narrow(old.origin).filter(|_| player.origin() == known.origin());
                player = unmoved.map_or(lifted(player, Some(-lift)), |origin| player.with_origin(origin));
            }
            *known = rider.player;
            let mut new = *old;
            new.use_held = rider.use_held;
            show(&mut new, &player, &self.properties.sizes);
            self.crowd.update(self.properties, place, new);
        }
    }
}

/// The core knows a rider by a number that lasts from tick to tick, which a place in the crowd does not.
impl<S: Scalar> Riders<S> for CrowdRiders<'_, S> {
    fn get(&mut self, number: usize) -> Option<&mut Rider<S>> {
        self.cache.rider(self.crowd, self.properties, self.crowd.place_of_rider(number)?)
    }

    fn near(&mut self, area: &Aabb<S>, visit: &mut dyn FnMut(usize, &mut Rider<S>)) {
        let crowd = &*self.crowd;
        crowd.movers_near(&Bounds::of(*area), |place| {
            if let Some(rider) = self.cache.rider(crowd, self.properties, place) {
                visit(crowd.rider_at(place), rider);
            }
        });
    }

    fn moved(&mut self, number: usize) {
        if let Some(place) = self.crowd.place_of_rider(number) {
            self.write_back(place);
        }
    }

    fn is_obstructed(&mut self, number: usize) -> bool {
        self.crowd.place_of_rider(number).is_some_and(|place| self.crowd.has_entered_a_solid(place))
    }
}
