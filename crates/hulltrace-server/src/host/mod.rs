//! A server on a UDP socket, in real time.

mod agones;
mod bans;
mod console;
mod http;
mod recordings;
mod rotation;
mod status;
mod summary;
mod used_tokens;

pub use console::Console;
pub use summary::Summary;

use crate::game::Plugin;
use crate::metrics::Metrics;
use crate::pace::{Pace, unix_time};
use crate::server::NextMap;
use crate::{Arena, Config, Error, Game, Key, MapChoice, Server};
use agones::Sidecar;
use bans::BanFile;
use console::Job;
use recordings::Recordings;
use renetcode::NETCODE_MAX_PACKET_BYTES;
use rotation::Rotation;
use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fmt, io};
use summary::Tally;

/// The socket is emptied this often between ticks, so that a flood does not fill it.
const POLL: Duration = Duration::from_millis(1);

/// The buffers asked of the system for the socket, in bytes. It may give less.
const SOCKET_BUFFER: usize = 4 << 20;

/// A server that has not ticked for this long is not healthy.
const STALL: Duration = Duration::from_secs(2);

/// A [`Server`] with its sockets open. It also follows the rotation, records each map, and obeys a [`Console`].
pub struct Host {
    server: Server,
    config: Config,
    socket: UdpSocket,
    listener: Option<TcpListener>,
    sidecar: Option<Sidecar>,
    rotation: Rotation,
    recordings: Option<Recordings>,
    console: Console,
    jobs: Receiver<Job>,
    is_told_to_quit: bool,
}

impl Host {
    /// Loads the level and opens the sockets and the recording. With [`Config::agones`] it first waits up to
    /// a minute for the sidecar to give its public address, and returns `None` if `stop` is set meanwhile.
    pub fn open(config: &Config, arena: &Arena, key: Option<&Key>, stop: &AtomicBool) -> Result<Option<Self>, Error> {
        Self::open_plugin(config, arena, key, stop, Plugin::default())
    }

    /// Opens a host as [`Host::open`] does, for game `G`.
    pub fn open_with_game<G: Game>(
        config: &Config,
        arena: &Arena,
        key: Option<&Key>,
        stop: &AtomicBool,
    ) -> Result<Option<Self>, Error> {
        Self::open_plugin(config, arena, key, stop, Plugin::of::<G>())
    }

    pub(crate) fn open_plugin(
        config: &Config,
        arena: &Arena,
        key: Option<&Key>,
        stop: &AtomicBool,
        plugin: Plugin,
    ) -> Result<Option<Self>, Error> {
        Server::check(config, key)?;
        let sidecar = config.agones.then(Sidecar::from_environment).transpose()?;
        let ban_file = config.bans.clone().map(BanFile);
        let bans = ban_file.as_ref().map(BanFile::read).transpose()?;
        let first = NextMap::load(config, arena, plugin)?;

        let asked_for = config.listen;
        let mut config = config.clone();
        let socket = open_socket(config.listen).map_err(Error::io(format_args!("listen: {}", config.listen)))?;
        config.listen = socket.local_addr().map_err(Error::io("listen"))?;
        let listener =
            config.metrics.map(|address| http::listen(address).map_err(Error::io(format_args!("metrics: {address}"))));
        let listener = listener.transpose()?;
        config.metrics = listener.as_ref().and_then(|listener| listener.local_addr().ok());
        if let Some(sidecar) = sidecar.filter(|_| config.public_address.is_none()) {
            let [main, ref others @ ..] = sidecar.public_addresses(stop)?[..] else { return Ok(None) };
            config.public_address = Some(main);
            config.other_addresses.extend(others);
            Server::check(&config, key)?;
        }

        let mut server = Server::starting_in(first, &config, key, unix_time());
        if key.is_some() {
            used_tokens::keep(&config, asked_for, &mut server.transport)?;
        }
        let mut recordings = config.record.as_deref().map(Recordings::new).transpose()?;
        recordings.iter_mut().try_for_each(|recordings| recordings.begin(&mut server))?;
        if let Some((file, bans)) = config.bans.as_ref().zip(bans) {
            tracing::info!(?file, count = bans.len(), "bans");
            server.set_bans(bans);
        }
        let (sender, jobs) = mpsc::channel();
        let current = MapChoice { level: arena.file().map(|file| file.path().into()), map: config.map.clone() };
        Ok(Some(Self {
            rotation: Rotation::new(&config, current),
            console: Console::new(sender, ban_file),
            is_told_to_quit: false,
            server,
            config,
            socket,
            listener,
            sidecar,
            recordings,
            jobs,
        }))
    }

    /// The address of the UDP socket, with the port that the system chose if 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.config.listen
    }

    /// The address of the metrics and the health check, with the port that the system chose if 0 was asked for.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.config.metrics
    }

    /// A way for other threads to give the host commands while it runs.
    pub fn console(&self) -> Console {
        self.console.clone()
    }

    /// Runs the match until `stop` is set, or it ends as its configuration or its console says.
    pub fn run(mut self, stop: &AtomicBool) -> Summary {
        let metrics = &self.server.metrics.clone();
        let is_over = &AtomicBool::new(false);
        let is_allocated = &AtomicBool::new(false);
        let listener = self.listener.take();
        let sidecar = self.sidecar;
        let watched = self.config.empty_seconds.map(|_| is_allocated);
        std::thread::scope(|scope| {
            // Even a panic must end the other threads, or the process would never exit.
            let _ending = SetOnDrop(is_over);
            listener.map(|listener| scope.spawn(|| http::serve(listener, metrics, is_over)));
            sidecar.map(|sidecar| scope.spawn(move || sidecar.attend(metrics, watched, is_over)));
            self.announce();
            let tally = self.play(stop, is_allocated);
            self.server.stop(&mut outlet(&self.socket));
            self.recordings.take().into_iter().for_each(|recordings| recordings.finish(&self.server));
            tally.summary(&mut self.server)
        })
    }

    fn announce(&self) {
        let config = &self.config;
        let public = config.public_address.unwrap_or(config.listen);
        tracing::info!(address = %config.listen, %public, tick_rate = config.tick_rate, "listening");
        config.other_addresses.iter().for_each(|address| tracing::info!(%address, "tokens may also name"));
        config.metrics.inspect(|address| tracing::info!(%address, "serving /metrics and /healthz"));
        self.server.announce_map();
    }

    fn play(&mut self, stop: &AtomicBool, is_allocated: &AtomicBool) -> Tally {
        let metrics = self.server.metrics.clone();
        let length = self.server.tick_length();
        let [most_ticks, most_empty_ticks] = [self.config.seconds, self.config.empty_seconds]
            .map(|seconds| seconds.map_or(u64::MAX, |seconds| u64::from(seconds) * u64::from(self.config.tick_rate)));

        let epoch = unix_time();
        let start = Instant::now();
        let mut pace = Pace { due: start };
        let mut tally = Tally::new();
        let mut busy = Duration::ZERO;
        let mut empty_ticks = 0;
        while !stop.load(Ordering::Relaxed)
            && !self.is_told_to_quit
            && metrics.ticks.get() < most_ticks
            && empty_ticks <= most_empty_ticks
        {
            let began = Instant::now();
            // However much arrives, a tick is late by at most a quarter of its length.
            let deadline = pace.due.max(began + length / 4);
            let is_drained = drain(&self.socket, &mut self.server, deadline, &mut outlet(&self.socket));
            if pace.take(Instant::now(), length) {
                self.server.tick(epoch + start.elapsed(), &mut outlet(&self.socket));
                // Players who are loading the next map have not left.
                let is_empty = self.server.connections().next().is_none();
                if let Ok(job) = self.jobs.try_recv() {
                    job(self);
                }
                self.rotate();
                tally.add(std::mem::take(&mut busy) + began.elapsed(), &metrics);
                let has_begun = tally.most_players > 0 || is_allocated.load(Ordering::Relaxed);
                empty_ticks = if is_empty && has_begun { empty_ticks + 1 } else { 0 };
            } else {
                busy += began.elapsed();
            }
            if is_drained {
                std::thread::sleep(POLL.min(pace.due.saturating_duration_since(Instant::now())));
            }
        }
        tally
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").field("server", &self.server).field("config", &self.config).finish_non_exhaustive()
    }
}

/// A full buffer or an unreachable client is just a lost datagram.
fn outlet(socket: &UdpSocket) -> impl FnMut(SocketAddr, &[u8]) {
    |address, datagram| _ = socket.send_to(datagram, address)
}

fn open_socket(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = UdpSocket::bind(address)?;
    socket.set_nonblocking(true)?;
    let options = socket2::SockRef::from(&socket);
    _ = (options.set_recv_buffer_size(SOCKET_BUFFER), options.set_send_buffer_size(SOCKET_BUFFER));
    Ok(socket)
}

/// Reads datagrams until the `deadline`. Returns whether they ran out first.
fn drain(socket: &UdpSocket, server: &mut Server, deadline: Instant, send: &mut dyn FnMut(SocketAddr, &[u8])) -> bool {
    // The spare byte shows a datagram that is too long.
    let mut buffer = [0; NETCODE_MAX_PACKET_BYTES + 1];
    loop {
        match socket.recv_from(&mut buffer) {
            Ok((length, from)) => server.receive(from, &mut buffer[..length], send),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return true,
            // Windows reports long datagrams and unreachable clients here.
            Err(_) => {}
        }
        if Instant::now() >= deadline {
            return false;
        }
    }
}

pub(crate) struct SetOnDrop<'a>(pub(crate) &'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Tells from another thread whether the ticks go on.
struct Pulse {
    ticks: u64,
    since: Instant,
}

impl Pulse {
    fn new() -> Self {
        Self { ticks: 0, since: Instant::now() }
    }

    /// It must be asked several times a second.
    fn is_healthy(&mut self, metrics: &Metrics) -> bool {
        if std::mem::replace(&mut self.ticks, metrics.ticks.get()) != self.ticks {
            self.since = Instant::now();
        }
        self.since.elapsed() < STALL
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_is_healthy_only_while_it_ticks() {
        let metrics = Metrics::new();
        let mut pulse = Pulse { ticks: 0, since: Instant::now() - STALL };
        assert!(!pulse.is_healthy(&metrics));
        metrics.ticks.inc();
        assert!(pulse.is_healthy(&metrics));
    }
}
