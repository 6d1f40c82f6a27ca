//! What a client shows of the match.

use super::Client;
use super::joined::Joined;
use super::timeline::Frame;
use crate::game::NetId;
use crate::protocol::SeatState;
use bevy_ecs::prelude::*;
use hulltrace_ecs::{Level, Mover, Pose, Rules};

/// Another player, as a client draws it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Other<'a> {
    /// The player's seat.
    pub seat: u16,
    /// The player's name; empty until the server's word of it has come. Escape it before showing it.
    pub name: &'a str,
    /// The player's position, stance and size.
    pub pose: Pose,
    /// The pitch of the player's view in degrees; positive looks down.
    pub pitch: f32,
    /// The yaw of the player's view in degrees; 0 faces +x and 90 faces +y.
    pub yaw: f32,
    /// The player's [`Score`](crate::game::Score): in point-a-hit, its shots that hit.
    pub score: u32,
}

/// Where a method takes a `share`, that is the time since the last [`Client::tick`] as a part of a tick, from 0 to 1.
impl Client {
    /// The level, once the server has named its rules.
    pub fn level(&self) -> Option<&Level> {
        Some(self.joined.as_ref()?.prediction.level())
    }

    /// The rules that the server has named.
    pub fn rules(&self) -> Option<&Rules> {
        Some(&self.joined.as_ref()?.rules)
    }

    /// The predicted world, with the level's brush models and doors where they are to be drawn, and with the game's
    /// replicated entities.
    pub fn world(&self) -> Option<&World> {
        Some(self.joined.as_ref()?.prediction.world())
    }

    /// The entity in the [predicted world](Self::world) of a player or of a replicated entity.
    pub fn entity(&self, id: NetId) -> Option<Entity> {
        self.joined.as_ref()?.prediction.entity(id)
    }

    /// A replicated or predicted component of the player in `seat`.
    pub fn component<C: Component>(&self, seat: u16) -> Option<&C> {
        self.joined.as_ref()?.prediction.component(seat)
    }

    /// Each entity of the predicted world that has this component.
    pub fn components<C: Component>(&self) -> Vec<(Entity, &C)> {
        let found = self.world().and_then(|world| Some(world.try_query::<(Entity, &C)>()?.iter(world).collect()));
        found.unwrap_or_default()
    }

    /// The player's own mover, as predicted after every action so far.
    pub fn mover(&self) -> Option<&Mover> {
        self.joined.as_ref()?.prediction.mover()
    }

    /// Where to draw the player. It moves in every frame, even in a level whose own steps are longer than a tick, and it
    /// eases into a correction from the server.
    pub fn pose_at(&self, share: f64) -> Option<Pose> {
        self.joined.as_ref()?.prediction.drawn(within_tick(share))
    }

    /// Where to put the camera. Like [`Self::pose_at`], it moves in every frame and eases into a correction from the
    /// server.
    pub fn eye_at(&self, share: f64) -> Option<[f64; 3]> {
        let mover = self.mover()?;
        let [x, y, z] = self.pose_at(share)?.origin();
        Some([x, y, z + mover.eye()[2] - mover.origin()[2]])
    }

    /// The other players, blended between two snapshots. A shot is judged against just these poses.
    pub fn others(&self) -> impl Iterator<Item = Other<'_>> {
        self.others_at(0.0)
    }

    /// Where to draw the other players between two ticks.
    pub fn others_at(&self, share: f64) -> impl Iterator<Item = Other<'_>> {
        self.joined.iter().flat_map(move |joined| {
            let (share, frames) = joined.timeline.between(within_tick(share));
            let seats = (0..self.names.len() as u16).filter(|&seat| seat != joined.seat);
            seats.filter_map(move |seat| self.other(joined, seat, frames, share))
        })
    }

    /// The time at which the others are drawn, in the server's ticks: a little before the newest snapshot. Draw a
    /// replicated entity that moves where it was then.
    pub fn drawn_time(&self, share: f64) -> Option<f64> {
        Some(self.joined.as_ref()?.timeline.time(within_tick(share)))
    }

    /// The name of the other player who last took this seat. Escape it before showing it.
    pub fn name(&self, seat: u16) -> Option<&str> {
        self.names.get(usize::from(seat)).map(String::as_str).filter(|name| !name.is_empty())
    }

    fn other(&self, joined: &Joined, seat: u16, frames: [&Frame; 2], share: f64) -> Option<Other<'_>> {
        let [from, to] = frames.map(|frame| SeatState::from_words(&frame.seats()[usize::from(seat)]));
        let from @ SeatState { pitch, yaw, score, .. } = from?;
        let pose = joined.prediction.pose_of(seat, &from);
        let pose = to.map_or(pose, |to| pose.blend(&joined.prediction.pose_of(seat, &to), share));
        Some(Other { seat, name: &self.names[usize::from(seat)], pose, pitch, yaw, score })
    }
}

fn within_tick(share: f64) -> f64 {
    if share > 0.0 { share.min(1.0) } else { 0.0 }
}
