//! What an operator can see of a server's players, and do to them.

use super::Server;
use crate::metrics::Parting;
use std::net::SocketAddr;
use std::time::Duration;

/// A reason for a kick or a ban is cut to this many characters.
const MAX_REASON: usize = 120;

/// A client that is connected.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Connection {
    /// The client's seat, which it keeps from one map to the next.
    pub seat: u16,
    /// The id in the client's token.
    pub id: u64,
    /// The name in the client's token. Escape it before showing it.
    pub name: String,
    /// Where the client's datagrams come from.
    pub address: SocketAddr,
    /// The round trip, once it has been measured.
    pub ping: Option<Duration>,
    /// The share of recent packets to the client that it has not confirmed, from 0 to 1.
    pub loss: f64,
    /// Whether the client is in the match. If not, it is loading the map or has been told to leave.
    pub is_playing: bool,
}

impl Server {
    /// The clients, by seat.
    pub fn connections(&self) -> impl Iterator<Item = Connection> {
        self.room.guests().filter_map(|(seat, guest)| {
            Some(Connection {
                seat,
                id: guest.id,
                name: guest.name.into(),
                address: self.transport.address_of(guest.id)?,
                ping: guest.ping,
                loss: guest.loss,
                is_playing: guest.is_playing,
            })
        })
    }

    /// Takes the player with this id out of the match, and tells it the reason, which may be empty. It can come back
    /// with a new token. Returns whether it was connected.
    pub fn kick(&mut self, id: u64, reason: &str) -> bool {
        self.dismiss(id, "kicked", &plain(reason), Parting::Kicked)
    }

    /// Kicks the player with this id, and turns away every token with that id from now on. Returns whether it was
    /// connected.
    pub fn ban(&mut self, id: u64, reason: &str) -> bool {
        self.bans.insert(id, plain(reason));
        self.dismiss_if_banned(id)
    }

    /// Lifts a ban. Returns whether there was one.
    pub fn unban(&mut self, id: u64) -> bool {
        self.bans.remove(&id).is_some()
    }

    /// Each banned id with its reason, in the order of the ids.
    pub fn bans(&self) -> impl Iterator<Item = (u64, &str)> {
        self.bans.iter().map(|(&id, reason)| (id, &**reason))
    }

    /// Bans just these ids.
    pub(crate) fn set_bans(&mut self, bans: Vec<(u64, String)>) {
        self.bans = bans.into_iter().map(|(id, reason)| (id, plain(&reason))).collect();
        for id in Vec::from_iter(self.room.guests().map(|(_, guest)| guest.id)) {
            self.dismiss_if_banned(id);
        }
    }

    pub(super) fn dismiss_if_banned(&mut self, id: u64) -> bool {
        self.bans.get(&id).cloned().is_some_and(|reason| self.dismiss(id, "banned", &reason, Parting::Banned))
    }

    fn dismiss(&mut self, id: u64, verb: &str, reason: &str, parting: Parting) -> bool {
        let Some((seat, guest)) = self.room.guests().find(|(_, guest)| guest.id == id) else { return false };
        tracing::info!(seat, id, name = ?guest.name, ?reason, "{verb}");
        let notice = if reason.is_empty() { verb.into() } else { format!("{verb}: {reason}") };
        self.room.dismiss(seat, &notice, parting);
        true
    }

    /// Brings each player's ping and loss in the metrics up to date.
    pub(super) fn measure_links(&self) {
        for (seat, guest) in self.room.guests() {
            self.metrics.set_link(seat, guest.ping.map(|ping| (ping, guest.loss)));
        }
    }
}

/// A reason as one short line.
pub(crate) fn plain(reason: &str) -> String {
    reason.trim().chars().map(|c| if c.is_control() { ' ' } else { c }).take(MAX_REASON).collect()
}
