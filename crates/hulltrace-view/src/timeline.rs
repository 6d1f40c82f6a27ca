//! A recorded match, played through once and laid out for the page to scrub.

use crate::protocol::{Pose, changes, packed};
use crate::stage::Stage;
use bevy_ecs::message::{Message, Messages};
use bevy_ecs::world::World;
use hulltrace_ecs::{Crushed, Fell};
use hulltrace_server::{Player, Replay};
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};

/// Tracks keep about this many samples between them. Past that each keeps every second tick, and so on.
const MAX_SAMPLES: usize = 1 << 21;

/// The most events that are listed.
const MAX_EVENTS: usize = 10_000;

/// A landing this far below where the player last stood is listed as a fall, in units.
const LONG_FALL: f64 = 128.0;

/// What one player or one body did: its values at each tick at which they changed.
#[derive(Default)]
struct Track {
    samples: Vec<(u64, [f32; 8])>,
}

impl Track {
    /// Adds a sample in place of any since the last multiple of `stride`. Returns by how many samples it has grown.
    fn push(&mut self, tick: u64, values: [f64; 8], stride: u64) -> usize {
        let values = values.map(|value| value as f32);
        let before = self.samples.len();
        match self.samples.last_mut() {
            Some(last) if last.1 == values => {}
            Some(last) if before > 1 && last.0.div_ceil(stride) == tick.div_ceil(stride) => *last = (tick, values),
            _ => self.samples.push((tick, values)),
        }
        self.samples.len() - before
    }

    /// Keeps the last sample up to each multiple of `stride`. Returns how many are left.
    fn thin(&mut self, stride: u64) -> usize {
        let old = std::mem::take(&mut self.samples);
        old.into_iter().map(|(tick, values)| self.push(tick, values.map(f64::from), stride)).sum()
    }

    fn packed(&self) -> String {
        packed(&Vec::from_iter(self.samples.iter().flat_map(|&(tick, values)| [tick as f32].into_iter().chain(values))))
    }
}

/// One player's time in the match.
struct Stay {
    name: String,
    ticks: [u64; 2],
    /// Its origin, pitch and yaw, and the heights of its feet, its head and its eye above the origin.
    track: Track,
    radius: f64,
    /// When it last stood, and at what height.
    last_stood: (u64, f64),
    last_crushed: Option<u64>,
}

#[derive(Serialize)]
struct Event {
    /// For a fall, the last tick on the ground.
    tick: u64,
    /// Its place among the players.
    player: usize,
    text: String,
}

#[derive(Default)]
struct Timeline {
    stays: Vec<Stay>,
    /// The place in `stays` of each seat and tick of joining.
    places: HashMap<(u16, u64), usize>,
    /// The origin, the angles and the visibility of each body that ever moves.
    bodies: BTreeMap<usize, Track>,
    events: Vec<Event>,
    samples: usize,
    /// The ticks for each sample.
    stride: u64,
}

/// Plays a match to its end, or to the damage in its file.
pub(crate) fn lay_out(mut replay: Replay<'_>, tick_rate: u32, stage: &dyn Stage) -> Value {
    let mut timeline = Timeline { stride: 1, ..Timeline::default() };
    let mut poses = stage.describe().poses;
    let mut notes = Vec::new();
    let mut ticks = 0;
    let outcome = loop {
        match replay.step() {
            Ok(true) => ticks = replay.tick(),
            end => break end,
        }
        for player in replay.players() {
            let view = replay.inputs(player.seat).last().map(|input| [input.pitch, input.yaw]);
            timeline.add_player(ticks, player, view, replay.world());
        }
        let now = stage.poses_in(replay.world());
        for (body, Pose { origin: [x, y, z], angles: [pitch, yaw, roll], shown }) in changes(&poses, &now) {
            let values = [x, y, z, pitch, yaw, roll, u8::from(shown).into(), 0.0];
            timeline.samples += timeline.bodies.entry(body).or_default().push(ticks, values, timeline.stride);
        }
        poses = now;
        if timeline.samples > MAX_SAMPLES {
            timeline.thin();
        }
    };
    match outcome {
        Err(cause) => notes.push(format!("The recording is shown up to tick {ticks}: {cause}")),
        Ok(_) => {
            let outcome = replay.outcome();
            notes.extend((!outcome.is_complete).then(|| format!("The recording is cut short after tick {ticks}.")));
            let differs = |tick| format!("An earlier release recorded it, and from tick {tick} it plays otherwise.");
            notes.extend(outcome.first_difference.map(differs));
        }
    }
    notes.extend((timeline.stride > 1).then(|| format!("It is long, so one tick in {} is shown.", timeline.stride)));
    notes.extend((timeline.events.len() == MAX_EVENTS).then(|| format!("The first {MAX_EVENTS} events are listed.")));
    timeline.events.sort_by_key(|event| event.tick);
    let player = |stay: &Stay| json!({"name": stay.name, "ticks": stay.ticks, "radius": stay.radius, "track": stay.track.packed()});
    json!({
        "ticks": ticks,
        "tickRate": tick_rate,
        "players": Vec::from_iter(timeline.stays.iter().map(player)),
        "bodies": Vec::from_iter(timeline.bodies.iter().map(|(body, track)| (body, track.packed()))),
        "events": timeline.events,
        "notes": notes,
    })
}

/// Whether the last tick sent such a message.
fn has_sent<M: Message>(world: &World, is_wanted: impl FnMut(&M) -> bool) -> bool {
    world.get_resource::<Messages<M>>().is_some_and(|messages| messages.iter_current_update_messages().any(is_wanted))
}

impl Timeline {
    fn add_player(&mut self, tick: u64, player: &Player, view: Option<[f32; 2]>, world: &World) {
        let mover = &player.mover;
        let known = self.places.get(&(player.seat, player.joined)).copied();
        let [x, y, z] = mover.origin();
        let bounds = mover.bounds();
        let Some(place) = known.or_else(|| mover.is_placed().then_some(self.stays.len())) else { return };
        if known.is_none() {
            self.places.insert((player.seat, player.joined), place);
            self.stays.push(Stay {
                name: player.name.clone(),
                ticks: [tick; 2],
                track: Track::default(),
                radius: bounds.max[0] - x,
                last_stood: (tick, z),
                last_crushed: None,
            });
        }
        let stay = &mut self.stays[place];
        let mut tell = |tick, text: String| {
            if self.events.len() < MAX_EVENTS {
                self.events.push(Event { tick, player: place, text });
            }
        };
        stay.ticks[1] = tick;
        // A crush that goes on is one event.
        if has_sent(world, |crushed: &Crushed| crushed.mover == player.entity)
            && stay.last_crushed.replace(tick).is_none_or(|last| tick > last + 50)
        {
            tell(tick, "is crushed".into());
        }
        if has_sent(world, |fell: &Fell| fell.mover == player.entity) {
            tell(stay.last_stood.0, "falls out of the level".into());
            stay.last_stood = (tick, f64::NEG_INFINITY);
        }
        if !mover.is_placed() {
            return;
        }
        if mover.on_ground() {
            let (since, height) = std::mem::replace(&mut stay.last_stood, (tick, z));
            // A teleporter takes no time.
            if height - z >= LONG_FALL && tick > since + 2 {
                tell(since, format!("falls {:.0} units", height - z));
            }
        }
        let last_view = stay.track.samples.last().map(|(_, values)| [values[3], values[4]]);
        let [pitch, yaw] = view.or(last_view).unwrap_or_default().map(f64::from);
        let values = [x, y, z, pitch, yaw, bounds.min[2] - z, bounds.max[2] - z, mover.eye()[2] - z];
        self.samples += stay.track.push(tick, values, self.stride);
    }

    fn thin(&mut self) {
        self.stride = self.stride.saturating_mul(2);
        let tracks = self.stays.iter_mut().map(|stay| &mut stay.track).chain(self.bodies.values_mut());
        self.samples = tracks.map(|track| track.thin(self.stride)).sum();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thinned_track_keeps_its_start_its_end_and_one_sample_a_stride() {
        let mut track = Track::default();
        assert_eq!((1..=10).map(|tick| track.push(tick, [tick as f64; 8], 1)).sum::<usize>(), 10);
        assert_eq!(track.push(11, [10.0; 8], 1), 0);
        assert_eq!(track.thin(4), 4);
        assert_eq!(Vec::from_iter(track.samples.iter().map(|sample| sample.0)), [1, 4, 8, 10]);
    }
}
