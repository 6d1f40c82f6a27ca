//! A server on a UDP socket, in real time.

mod agones;
mod http;
mod used_tokens;

use crate::game::{Game, Plugin};
use crate::metrics::{Metrics, Parting};
use crate::pace::{Pace, unix_time};
use crate::{Arena, Config, Error, Key, PointAHit, Server};
use agones::Sidecar;
use hdrhistogram::Histogram;
use renetcode::NETCODE_MAX_PACKET_BYTES;
use std::fs::File;
use std::io;
use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The socket is emptied this often between ticks, so that a flood does not fill it.
const POLL: Duration = Duration::from_millis(1);

/// The buffers asked of the system for the socket, in bytes. It may give less.
const SOCKET_BUFFER: usize = 4 << 20;

/// A server that has not ticked for this long is not healthy.
const STALL: Duration = Duration::from_secs(2);

/// A longer tick counts as one of this length: a minute.
const LONGEST_TIMED_NANOS: u64 = 60_000_000_000;

/// A [`Server`] with its sockets open.
#[derive(Debug)]
pub struct Host {
    server: Server,
    config: Config,
    socket: UdpSocket,
    listener: Option<TcpListener>,
    sidecar: Option<Sidecar>,
}

/// How a match went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The ticks run.
    pub ticks: u64,
    /// The state hash after the last.
    pub hash: u64,
    /// The most players at one time.
    pub most_players: usize,
    /// Connections that timed out or broke the protocol.
    pub dropped: u64,
    /// The shots fired.
    pub shots: u64,
    /// Those that hit a player.
    pub hits: u64,
    /// The median time of a tick, with the reading of the datagrams before it, to within 1%.
    pub median_tick: Duration,
    /// The 99th percentile of the time of a tick.
    pub p99_tick: Duration,
    /// Bytes of UDP payload sent, for each player and second.
    pub sent_rate: f64,
    /// Bytes of UDP payload received, for each player and second.
    pub received_rate: f64,
}

impl Host {
    /// Loads the level and opens the sockets and the recording. With [`Config::agones`] it first waits up to
    /// a minute for the sidecar to give its public address, and returns `None` if `stop` is set meanwhile.
    pub fn open(config: &Config, arena: &Arena, key: Option<&Key>, stop: &AtomicBool) -> Result<Option<Self>, Error> {
        Self::open_with_game::<PointAHit>(config, arena, key, stop)
    }

    /// Likewise for a match of any game.
    pub fn open_with_game<G: Game>(
        config: &Config,
        arena: &Arena,
        key: Option<&Key>,
        stop: &AtomicBool,
    ) -> Result<Option<Self>, Error> {
        Self::open_with_plugin(Plugin::of::<G>(), config, arena, key, stop)
    }

    pub(crate) fn open_with_plugin(
        plugin: Plugin,
        config: &Config,
        arena: &Arena,
        key: Option<&Key>,
        stop: &AtomicBool,
    ) -> Result<Option<Self>, Error> {
        Server::check(config, key)?;
        let sidecar = config.agones.then(Sidecar::from_environment).transpose()?;
        arena.level(&plugin.rules_for(config))?;
        let mut config = config.clone();
        let asked_for = config.listen;
        let socket = open_socket(config.listen).map_err(Error::io(format_args!("listen: {}", config.listen)))?;
        config.listen = socket.local_addr().map_err(Error::io("listen"))?;
        let listener =
            config.metrics.map(|address| http::listen(address).map_err(Error::io(format_args!("metrics: {address}"))));
        let listener = listener.transpose()?;
        config.metrics = listener.as_ref().and_then(|listener| listener.local_addr().ok());
        if let Some(sidecar) = sidecar.filter(|_| config.public_address.is_none()) {
            let Some(address) = sidecar.public_address(stop)? else { return Ok(None) };
            config.public_address = Some(address);
        }
        let mut server = Server::with_plugin(plugin, &config, arena, key, unix_time())?;
        if key.is_some() {
            used_tokens::keep(&config, asked_for, &mut server.transport)?;
        }
        if let Some(path) = &config.record {
            let file = File::create_new(path).map_err(Error::io(format_args!("record: {}", path.display())))?;
            server.record(Box::new(file))?;
        }
        Ok(Some(Self { server, config, socket, listener, sidecar }))
    }

    /// The address of the UDP socket, with the port that the system chose if 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.config.listen
    }

    /// The address of the metrics and the health check, with the port that the system chose if 0 was asked for.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.config.metrics
    }

    /// Runs the match until `stop` is set, or it ends as its configuration says.
    pub fn run(mut self, stop: &AtomicBool) -> Summary {
        let metrics = self.server.metrics.clone();
        let is_over = AtomicBool::new(false);
        let listener = self.listener.take();
        let sidecar = self.sidecar;
        std::thread::scope(|scope| {
            // Even a panic must end the other threads, or the process would never exit.
            let _ending = SetOnDrop(&is_over);
            listener.map(|listener| scope.spawn(|| http::serve(listener, &metrics, &is_over)));
            sidecar.map(|sidecar| {
                let metrics = &metrics;
                let is_over = &is_over;
                scope.spawn(move || sidecar.attend(metrics, is_over))
            });
            self.play(stop)
        })
    }

    fn play(&mut self, stop: &AtomicBool) -> Summary {
        let Self { server, config, socket, .. } = self;
        let metrics = server.metrics.clone();
        let length = server.tick_length();
        let public = config.public_address.unwrap_or(config.listen);
        tracing::info!(address = %config.listen, %public, tick_rate = config.tick_rate, "listening");
        config.metrics.inspect(|address| tracing::info!(%address, "serving /metrics and /healthz"));
        if let Some(flags) = server.room.flags_for_version_1() {
            tracing::info!("clients of release 0.1 cannot play here; they need a server with {flags}");
        }
        // A full buffer or an unreachable client is just a lost datagram.
        let mut send = |address, datagram: &[u8]| _ = socket.send_to(datagram, address);
        let in_ticks =
            |seconds: Option<u32>| seconds.map_or(u64::MAX, |seconds| u64::from(seconds) * u64::from(config.tick_rate));

        let epoch = unix_time();
        let start = Instant::now();
        let mut pace = Pace { due: start };
        let mut tick_nanos = Histogram::<u64>::new_with_max(LONGEST_TIMED_NANOS, 2).expect("the bounds are valid");
        let mut busy = Duration::ZERO;
        let mut most_players = 0;
        let mut player_ticks = 0;
        let mut empty_ticks = 0;
        while !stop.load(Ordering::Relaxed)
            && server.ticks() < in_ticks(config.seconds)
            && empty_ticks <= in_ticks(config.empty_seconds)
        {
            let began = Instant::now();
            // However much arrives, a tick is late by at most a quarter of its length.
            let is_drained = drain(socket, server, pace.due.max(began + length / 4), &mut send);
            if pace.take(Instant::now(), length) {
                server.tick(epoch + start.elapsed(), &mut send);
                let spent = std::mem::take(&mut busy) + began.elapsed();
                tick_nanos.saturating_record(spent.as_nanos() as u64);
                metrics.tick_seconds.observe(spent.as_secs_f64());
                let players = metrics.players.get() as usize;
                most_players = most_players.max(players);
                player_ticks += players as u64;
                empty_ticks = if players == 0 && most_players > 0 { empty_ticks + 1 } else { 0 };
            } else {
                busy += began.elapsed();
            }
            if is_drained {
                std::thread::sleep(POLL.min(pace.due.saturating_duration_since(Instant::now())));
            }
        }
        server.stop(&mut send);
        let player_seconds = (player_ticks as f64 / f64::from(config.tick_rate)).max(1.0);
        Summary {
            ticks: server.ticks(),
            hash: server.hash(),
            most_players,
            dropped: metrics.parted(Parting::TimedOut).get() + metrics.parted(Parting::Faulty).get(),
            shots: metrics.shots.get(),
            hits: metrics.hits.get(),
            median_tick: Duration::from_nanos(tick_nanos.value_at_quantile(0.5)),
            p99_tick: Duration::from_nanos(tick_nanos.value_at_quantile(0.99)),
            sent_rate: metrics.sent_bytes.get() as f64 / player_seconds,
            received_rate: metrics.received_bytes.get() as f64 / player_seconds,
        }
    }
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
