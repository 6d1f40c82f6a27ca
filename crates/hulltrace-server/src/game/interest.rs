//! Who is told of what.

use bevy_ecs::prelude::*;
use std::fmt;

type Rule = dyn Fn(&World, &Subject, &Subject) -> bool + Send + Sync;

/// A player, or an entity that is [`Replicated`](super::Replicated).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subject {
    /// The subject's entity in the server's world.
    pub entity: Entity,
    /// The subject's seat, if it is a player.
    pub seat: Option<u16>,
    /// Where the subject is, in world space. A player that is not placed is where it last was.
    pub origin: Option<[f64; 3]>,
    pub(crate) id: u32,
}

impl Subject {
    /// Whether two subjects are at most this far apart. One that is nowhere is within any distance.
    pub fn is_within(&self, distance: f64, other: &Self) -> bool {
        self.squared_distance(other) <= distance * distance
    }

    fn squared_distance(&self, other: &Self) -> f64 {
        let (Some(from), Some(to)) = (self.origin, other.origin) else { return 0.0 };
        (0..3).map(|axis| (to[axis] - from[axis]).powi(2)).sum()
    }
}

/// Which players and replicated entities each client is told of. Insert it into the server's world as a resource;
/// without one, every client is told of everything. A client is always told of its own player and of the level.
#[derive(Resource)]
pub struct Interest {
    rule: Box<Rule>,
    most_players: usize,
}

impl Interest {
    /// Tells each client of what is within this distance of its player.
    pub fn within(distance: f64) -> Self {
        Self::by(move |_, viewer, subject| viewer.is_within(distance, subject))
    }

    /// Tells a client of each subject for which `rule` holds. It is given the world, the client's player and the subject.
    pub fn by(rule: impl Fn(&World, &Subject, &Subject) -> bool + Send + Sync + 'static) -> Self {
        Self { rule: Box::new(rule), most_players: usize::MAX }
    }

    /// Limits the other players that a client is told of to this many: the nearest of those that the rule allows. That
    /// bounds the client's traffic in a crowd.
    #[must_use]
    pub fn nearest(self, players: usize) -> Self {
        Self { most_players: players, ..self }
    }

    /// The numbers of those among `subjects` that `viewer` is told of, in order.
    pub(crate) fn choose(&self, world: &World, viewer: &Subject, subjects: &[Subject]) -> Vec<u32> {
        let passing = subjects.iter().filter(|subject| subject.id != viewer.id && (self.rule)(world, viewer, subject));
        let (mut players, things): (Vec<&Subject>, Vec<_>) = passing.partition(|subject| subject.seat.is_some());
        if players.len() > self.most_players {
            let distance = |subject: &Subject| subject.origin.map_or(f64::MAX, |_| viewer.squared_distance(subject));
            players.select_nth_unstable_by(self.most_players, |a, b| distance(a).total_cmp(&distance(b)));
            players.truncate(self.most_players);
        }
        let mut ids = Vec::from_iter(players.into_iter().chain(things).chain([viewer]).map(|subject| subject.id));
        ids.sort_unstable();
        ids
    }
}

impl fmt::Debug for Interest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interest").field("most_players", &self.most_players).finish_non_exhaustive()
    }
}
