//! Changing map. The next one is loaded on another thread while the match goes on, so a bad file costs nothing.

use super::Host;
use crate::server::NextMap;
use crate::{Config, Error, MapChoice};
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;

/// As large as a main thread's, so that any map that a server can start in can also follow another.
const LOADER_STACK: usize = 8 << 20;

/// If no map of the rotation can be loaded, it is tried again after this many seconds.
const RETRY_SECONDS: u64 = 30;

/// Told how a change of map has ended.
pub(super) type Reply = Sender<Result<String, Error>>;

pub(super) struct Rotation {
    pub(super) current: MapChoice,
    /// The place in the configuration's list of the map that comes next.
    pub(super) next: usize,
    /// The tick of this map before which the rotation is not tried again, since none of its maps could be loaded.
    retry_tick: u64,
    loading: Option<Loading>,
}

struct Loading {
    choice: MapChoice,
    thread: JoinHandle<Result<NextMap, Error>>,
    /// How many more maps of the rotation are tried if this one fails.
    fallbacks: usize,
    reply: Option<Reply>,
}

impl Rotation {
    pub(super) fn new(config: &Config, current: MapChoice) -> Self {
        let files = config.rotation.iter().filter_map(|choice| choice.level.as_ref());
        for file in files.filter(|file| !file.is_file()) {
            tracing::warn!(?file, "a map of the rotation is not there");
        }
        let next = config.rotation.iter().position(|choice| *choice == current).map_or(0, |place| place + 1);
        Self { current, next: next % config.rotation.len().max(1), retry_tick: 0, loading: None }
    }
}

impl Host {
    /// The seconds until the rotation moves on, if it does so by the clock.
    pub(super) fn seconds_left(&self) -> Option<u64> {
        let rate = u64::from(self.config.tick_rate);
        let end = self.rotation.retry_tick.max(u64::from(self.config.map_seconds?) * rate);
        Some(end.saturating_sub(self.server.ticks()).div_ceil(rate))
    }

    /// Starts to load the next map when it is due, and puts it into play when it is ready. Call it between ticks.
    pub(super) fn rotate(&mut self) {
        let is_over = self.server.is_map_over() && self.server.ticks() >= self.rotation.retry_tick;
        let is_due = is_over || self.seconds_left() == Some(0);
        if let Some(loading) = self.rotation.loading.take_if(|loading| loading.thread.is_finished()) {
            self.conclude(loading);
        } else if is_due && self.rotation.loading.is_none() {
            self.load_next(None);
        }
    }

    /// Starts to load the next map of the rotation that works. With no rotation it is the same map again.
    pub(super) fn load_next(&mut self, reply: Option<Reply>) {
        self.advance(self.config.rotation.len().saturating_sub(1), reply);
    }

    fn advance(&mut self, fallbacks: usize, reply: Option<Reply>) {
        let choice = self.config.rotation.get(self.rotation.next).unwrap_or(&self.rotation.current).clone();
        self.rotation.next = (self.rotation.next + 1) % self.config.rotation.len().max(1);
        self.load(choice, fallbacks, reply);
    }

    /// Starts to load a map, in place of any that is being loaded.
    pub(super) fn load(&mut self, choice: MapChoice, fallbacks: usize, reply: Option<Reply>) {
        if let Some(Loading { choice, reply: Some(reply), .. }) = self.rotation.loading.take() {
            _ = reply.send(Err(Error::Console(format!("{choice}: another map was asked for meanwhile"))));
        }
        let mut config = self.config.clone();
        config.map.clone_from(&choice.map);
        let plugin = self.server.plugin;
        let own = choice.clone();
        let load = move || NextMap::load(&config, &own.open()?, plugin);
        match std::thread::Builder::new().name("loader".into()).stack_size(LOADER_STACK).spawn(load) {
            Ok(thread) => self.rotation.loading = Some(Loading { choice, thread, fallbacks, reply }),
            Err(error) => self.fail(&choice, &Error::io("starting a thread")(error), 0, reply),
        }
    }

    fn conclude(&mut self, Loading { choice, thread, fallbacks, reply }: Loading) {
        let loaded = thread.join().unwrap_or_else(|_| Err(Error::Unplayable("loading it panicked".into())));
        if let Err(error) = loaded.and_then(|next| self.server.enter(next)) {
            return self.fail(&choice, &error, fallbacks, reply);
        }
        if let Some(Err(error)) = self.recordings.as_mut().map(|recordings| recordings.begin(&mut self.server)) {
            tracing::error!(error = ?error.to_string(), "this map is not recorded");
            self.server.metrics.recording_errors.inc();
        }
        reply.inspect(|reply| _ = reply.send(Ok(format!("the map is now {choice}"))));
        self.rotation.current = choice;
        self.rotation.retry_tick = 0;
    }

    fn fail(&mut self, choice: &MapChoice, error: &Error, fallbacks: usize, reply: Option<Reply>) {
        tracing::error!(map = ?choice.to_string(), error = ?error.to_string(), "a map cannot be played, so this one goes on");
        self.server.metrics.map_errors.inc();
        if fallbacks > 0 {
            return self.advance(fallbacks - 1, reply);
        }
        match reply {
            Some(reply) => _ = reply.send(Err(Error::Console(format!("{choice}: {error}")))),
            None => self.rotation.retry_tick = self.server.ticks() + RETRY_SECONDS * u64::from(self.config.tick_rate),
        }
    }
}
