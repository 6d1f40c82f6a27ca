//! A seat in a live match: the predicting client, on a thread of its own, steered by the page.

use crate::Error;
use crate::protocol::{Controls, Moment, Other, Pose, Walker, changes};
use crate::stage::Stage;
use crate::walk::hull::yaw_after;
use bevy_ecs::message::Messages;
use hulltrace_ecs::{Input, MechanismEvent, Mover};
use hulltrace_maps::LevelKind;
use hulltrace_maps::rules::Rules;
use hulltrace_server::{Action, Arena, Client, Status, Token};
use std::net::{SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

/// The keys count as released when the page has been silent for this long.
const SILENCE: Duration = Duration::from_millis(500);

/// A client that is further behind than this does not catch up.
const MAX_LAG: Duration = Duration::from_millis(250);

/// The most datagrams that are read before a tick.
const MAX_READS: usize = 256;

/// More than any datagram of the protocol.
const DATAGRAM_BYTES: usize = 2048;

/// A player's connection to a server. It stays in the match until this is dropped.
#[derive(Debug)]
pub struct Connection {
    seat: Arc<Mutex<Seat>>,
    server: SocketAddr,
    /// The map that the match was in when this was made.
    map_number: u32,
    pub(crate) arena: Arena,
    pub(crate) rules: Rules,
}

#[derive(Debug)]
struct Seat {
    client: Client,
    socket: UdpSocket,
    /// What the page last asked for, and when.
    action: (Action, Instant),
    /// When the last tick ran.
    ticked: Instant,
    /// The yaw that a teleporter or a turning floor has given the view, until the page is told.
    yaw: Option<f64>,
}

impl Connection {
    /// Joins the token's server, and returns once the player is in the match. `arena` must hold the same file as the
    /// server's. Setting `stop` gives up.
    pub fn join(token: &Token, arena: &Arena, stop: &AtomicBool) -> Result<Self, Error> {
        let server = token.server();
        let socket = token.open_socket().map_err(|cause| Error::Socket(server, cause))?;
        let now = Instant::now();
        let seat = Seat {
            client: Client::new(token, arena),
            socket,
            action: (Action::default(), now),
            ticked: now,
            yaw: None,
        };
        let seat = Arc::new(Mutex::new(seat));
        let ticked = Arc::downgrade(&seat);
        std::thread::spawn(move || keep_ticking(&ticked));
        Self::once_playing(&seat, server, stop)
    }

    /// The same connection in the map that the server is in now. It waits until the player is in that map.
    pub(crate) fn in_current_map(&self, stop: &AtomicBool) -> Result<Self, Error> {
        Self::once_playing(&self.seat, self.server, stop)
    }

    fn once_playing(seat: &Arc<Mutex<Seat>>, server: SocketAddr, stop: &AtomicBool) -> Result<Self, Error> {
        loop {
            std::thread::sleep(Duration::from_millis(10));
            let client = &lock(seat).client;
            match (client.status(), client.rules()) {
                (Status::Playing, Some(rules)) => {
                    let (map_number, arena, rules) = (client.map_number(), client.arena().clone(), rules.clone());
                    return Ok(Self { seat: seat.clone(), server, map_number, arena, rules });
                }
                (Status::Connecting, _) if !stop.load(Ordering::Relaxed) => {}
                (status, _) => return Err(Error::refused(format_args!("{server}: {}", why_out(status)))),
            }
        }
    }

    /// Whether the server has gone on to another map since this was made.
    pub(crate) fn is_map_over(&self) -> bool {
        lock(&self.seat).has_left_map(self.map_number)
    }

    /// Hands the keys to the client, and tells how the match stands. `told` has the poses that the page knows.
    /// There is nothing to tell once the map is over.
    pub(crate) fn advance(
        &self,
        controls: &Controls,
        stage: &dyn Stage,
        told: &mut Vec<Pose>,
    ) -> Result<Option<Moment>, Error> {
        let mut seat = lock(&self.seat);
        if seat.has_left_map(self.map_number) {
            return Ok(None);
        }
        let is_side_view = seat.client.level().is_some_and(|level| level.kind() == LevelKind::Tile);
        let [forward, side, up] = controls.moves.map(|share| share as f32);
        let input = if is_side_view {
            let yaw = if side == 0.0 { seat.action.0.input.yaw } else { 90.0 - 90.0 * side.signum() };
            Input::default().moving(side.abs(), 0.0, up).looking(0.0, yaw)
        } else {
            Input::default().moving(forward, side, up).looking(controls.pitch as f32, controls.yaw as f32)
        };
        let input = input.jumping(controls.jump).ducking(controls.duck).using(controls.using);
        seat.action = (Action::new(input.clamped(), controls.fire), Instant::now());

        let yaw = seat.yaw.take();
        let client = &seat.client;
        let (Status::Playing, Some(mover), Some(world)) = (client.status(), client.mover(), client.world()) else {
            return Err(Error::refused(why_out(client.status())));
        };
        let mut walker = walker(mover);
        let share = seat.ticked.elapsed().div_duration_f64(client.tick_length());
        walker.eye = client.eye_at(share).unwrap_or(walker.eye);
        let others = client.others_at(share).map(|other| {
            let bounds = other.pose.bounds();
            Other { name: other.name.into(), bounds: [bounds.min, bounds.max], yaw: other.yaw, score: other.score }
        });
        let poses = stage.poses_in(world);
        let moved = changes(told, &poses);
        *told = poses;
        let stats = client.stats();
        let corrections = format!("{} of {} snapshots", stats.mispredictions, stats.snapshots);
        let facts = vec![("Score", stats.score.to_string()), ("Corrected", corrections)];
        Ok(Some(Moment { walker, yaw, poses: moved, others: others.collect(), facts }))
    }

    /// Says goodbye to the server.
    pub(crate) fn leave(&self) {
        lock(&self.seat).leave();
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.leave();
    }
}

fn lock(seat: &Mutex<Seat>) -> MutexGuard<'_, Seat> {
    seat.lock().unwrap_or_else(PoisonError::into_inner)
}

fn why_out(status: Status) -> String {
    match status {
        Status::Failed(cause) => cause,
        Status::Closed => "the match is over".into(),
        _ => "the player is not in the match".into(),
    }
}

fn walker(mover: &Mover) -> Walker {
    let bounds = mover.bounds();
    Walker {
        origin: mover.origin(),
        eye: mover.eye(),
        bounds: [bounds.min, bounds.max],
        velocity: mover.velocity(),
        footing: if mover.on_ground() { "on the ground" } else { "in the air" },
        touches: Vec::new(),
    }
}

/// Ticks a client at its own rate, for as long as anyone holds it.
fn keep_ticking(seat: &Weak<Mutex<Seat>>) {
    let mut due = Instant::now();
    while let Some(length) = seat.upgrade().map(|seat| lock(&seat).tick()) {
        let now = Instant::now();
        due = if now.saturating_duration_since(due) > MAX_LAG { now } else { due + length };
        std::thread::sleep(due.saturating_duration_since(now));
    }
}

impl Seat {
    fn has_left_map(&self, map_number: u32) -> bool {
        self.client.map_number() != map_number || self.client.status() == Status::Connecting
    }

    fn leave(&mut self) {
        self.client.leave(&mut |datagram| _ = self.socket.send(datagram));
    }

    /// Returns the time until the next tick.
    fn tick(&mut self) -> Duration {
        let mut buffer = [0; DATAGRAM_BYTES];
        for _ in 0..MAX_READS {
            let Ok(length) = self.socket.recv(&mut buffer) else { break };
            self.client.receive(&mut buffer[..length]);
        }
        self.ticked = Instant::now();
        let (mut action, asked) = self.action;
        if asked.elapsed() > SILENCE {
            action = Action::new(Input::default().looking(action.input.pitch, action.input.yaw), false);
        }
        self.client.tick(|_| action, &mut |datagram| _ = self.socket.send(datagram));
        let events = self.client.world().and_then(|world| world.get_resource::<Messages<MechanismEvent>>());
        let events = events.into_iter().flat_map(Messages::iter_current_update_messages);
        for event in events.filter(|event| event.mover.is_some()) {
            self.yaw = yaw_after(event.kind, self.yaw.unwrap_or(action.input.yaw.into())).or(self.yaw);
        }
        self.client.tick_length()
    }
}
