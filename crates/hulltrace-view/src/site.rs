//! A viewer on a loopback port.

use crate::http::{self, Request};
use crate::{Error, Viewer, page, session};
use hulltrace_server::Key;
use std::collections::HashMap;
use std::fmt;
use std::io;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

/// The most connections at one time. Any more are closed.
const MAX_CONNECTIONS: usize = 64;

/// An idle site looks this often for a connection, and whether it is to stop.
const POLL: Duration = Duration::from_millis(5);

/// The hexadecimal digits of the secret.
const SECRET_DIGITS: usize = 32;

/// A [`Viewer`] with its port open. It serves the page's own files and the viewer's data, and nothing else.
pub struct Site {
    listener: TcpListener,
    shared: Arc<Shared>,
}

/// What each connection's thread holds.
struct Shared {
    address: SocketAddr,
    secret: String,
    edition: Mutex<Arc<Edition>>,
    is_closed: AtomicBool,
}

/// The viewer as its files stood at one time, with the data that has been made of it.
struct Edition {
    viewer: Viewer,
    stamps: Vec<Option<(SystemTime, u64)>>,
    made: Mutex<HashMap<String, Arc<str>>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Site {
    /// Opens a port, which must be on loopback. Port 0 takes any that is free.
    pub fn open(viewer: Viewer, address: SocketAddr) -> Result<Self, Error> {
        if !address.ip().is_loopback() {
            return Err(Error::NotLoopback(address));
        }
        let listen = || {
            let listener = TcpListener::bind(address)?;
            listener.set_nonblocking(true)?;
            Ok((listener.local_addr()?, listener))
        };
        let (address, listener) = listen().map_err(|cause| Error::Socket(address, cause))?;
        let secret = Key::generate().to_hex()[..SECRET_DIGITS].into();
        let edition = Mutex::new(Arc::new(Edition::new(stamps(&viewer), viewer)));
        Ok(Self { listener, shared: Arc::new(Shared { address, secret, edition, is_closed: AtomicBool::new(false) }) })
    }

    /// The address of the page. It holds a secret, without which nothing is served.
    pub fn url(&self) -> String {
        format!("http://{}/{}/", self.shared.address, self.shared.secret)
    }

    /// Serves until `stop` is set. A page that is loaded after its level's file has changed, or after its match
    /// has changed map, shows the new level.
    pub fn run(self, stop: &AtomicBool) {
        while !stop.load(Ordering::Relaxed) {
            match self.listener.accept() {
                Ok((stream, _)) if Arc::strong_count(&self.shared) <= MAX_CONNECTIONS => {
                    let shared = self.shared.clone();
                    // A connection that fails is the browser's to report.
                    _ = std::thread::Builder::new().spawn(move || shared.serve(stream));
                }
                Ok(_) => {}
                Err(_) => std::thread::sleep(POLL),
            }
        }
        self.shared.is_closed.store(true, Ordering::Relaxed);
        lock(&self.shared.edition).viewer.connection.iter().for_each(crate::Connection::leave);
    }
}

/// It holds the secret, so this shows little.
impl fmt::Debug for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Site").field("address", &self.shared.address).finish_non_exhaustive()
    }
}

impl Shared {
    fn serve(&self, mut stream: TcpStream) -> io::Result<()> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        let refuse = |stream: &mut TcpStream, status| http::respond(stream, status, "text/plain", status);
        let request = match Request::read(&mut stream) {
            Ok(request) => request,
            Err(_) => return refuse(&mut stream, "400 Bad Request"),
        };
        let name = match request.admit(self.address, &self.secret) {
            Ok(name) => name,
            Err(status) => return refuse(&mut stream, status),
        };
        if let Some((kind, text)) = page::file(name) {
            return http::respond(&mut stream, "200 OK", kind, text);
        }
        if let ("socket", Some(key)) = (name, request.header("Sec-WebSocket-Key")) {
            http::upgrade(&mut stream, key)?;
            let edition = lock(&self.edition).clone();
            return session::attend(stream, &edition.viewer, &self.is_closed).map_err(io::Error::other);
        }
        // What cannot be made is an answer for the page to show, and no fault of the request.
        let explain = |cause: Error| Some(cause.to_json().to_string().into());
        match name.strip_prefix("data/").and_then(|name| self.data(name).unwrap_or_else(explain)) {
            Some(text) => http::respond(&mut stream, "200 OK", "application/json", &text),
            None => refuse(&mut stream, "404 Not Found"),
        }
    }

    fn data(&self, name: &str) -> Result<Option<Arc<str>>, Error> {
        let edition = {
            let mut edition = lock(&self.edition);
            // A page asks for this first, so the rest of its data is of the same edition.
            if name == "level" {
                let stamps = stamps(&edition.viewer);
                if stamps != edition.stamps {
                    *edition = Arc::new(Edition::new(stamps, edition.viewer.reopened()?));
                }
                if let Some(connection) = edition.viewer.connection.as_ref().filter(|joined| joined.is_map_over()) {
                    let viewer = Viewer::of_match(connection.in_current_map(&self.is_closed)?, &edition.viewer.rules)?;
                    *edition = Arc::new(Edition::new(Vec::new(), viewer));
                }
            }
            edition.clone()
        };
        if let Some(text) = lock(&edition.made).get(name) {
            return Ok(Some(text.clone()));
        }
        let Some(value) = edition.viewer.data(name)? else { return Ok(None) };
        Ok(Some(lock(&edition.made).entry(name.into()).or_insert(value.to_string().into()).clone()))
    }
}

impl Edition {
    fn new(stamps: Vec<Option<(SystemTime, u64)>>, viewer: Viewer) -> Self {
        Self { viewer, stamps, made: Mutex::default() }
    }
}

/// When each of a viewer's levels was last written, and its length.
fn stamps(viewer: &Viewer) -> Vec<Option<(SystemTime, u64)>> {
    let stamp =
        |path: &std::path::Path| path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())));
    viewer.level_paths().into_iter().map(stamp).collect()
}
