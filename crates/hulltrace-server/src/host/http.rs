//! `/metrics` and `/healthz`. One thread serves a bounded number of callers, and waits for none of them.

use super::Pulse;
use crate::metrics::Metrics;
use httparse::Status;
use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A new caller beyond this many takes the place of the oldest.
const MAX_CALLERS: usize = 64;
const MAX_REQUEST: usize = 8192;
const MAX_HEADERS: usize = 100;
const PATIENCE: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(20);

struct Caller {
    stream: TcpStream,
    since: Instant,
    request: Vec<u8>,
    /// What is still to be written, once the request is whole.
    reply: Option<Vec<u8>>,
}

pub(super) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let listener = TcpListener::bind(address)?;
    listener.set_nonblocking(true).map(|()| listener)
}

pub(super) fn serve(listener: TcpListener, metrics: &Metrics, is_over: &AtomicBool) {
    let mut callers = VecDeque::<Caller>::new();
    let mut pulse = Pulse::new();
    while !is_over.load(Ordering::Relaxed) {
        for stream in listener.incoming().map_while(Result::ok).take(MAX_CALLERS) {
            if stream.set_nonblocking(true).is_ok() {
                callers.drain(..callers.len().saturating_sub(MAX_CALLERS - 1));
                callers.push_back(Caller { stream, since: Instant::now(), request: Vec::new(), reply: None });
            }
        }
        let is_healthy = pulse.is_healthy(metrics);
        callers.retain_mut(|caller| {
            let must_wait =
                caller.advance(metrics, is_healthy).is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock);
            must_wait && caller.since.elapsed() < PATIENCE
        });
        std::thread::sleep(POLL);
    }
}

impl Caller {
    /// Reads and writes as far as it can. `Ok` means done.
    fn advance(&mut self, metrics: &Metrics, is_healthy: bool) -> io::Result<()> {
        let mut buffer = [0; 1024];
        while self.reply.is_none() {
            let count = self.stream.read(&mut buffer)?;
            self.request.extend(&buffer[..count]);
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&self.request) {
                Ok(Status::Partial) if count == 0 || self.request.len() > MAX_REQUEST => return Ok(()),
                Ok(Status::Partial) => {}
                Ok(Status::Complete(_)) => self.reply = Some(reply(Some(&request), metrics, is_healthy).into()),
                Err(_) => self.reply = Some(reply(None, metrics, is_healthy).into()),
            }
        }
        while let Some(reply) = self.reply.as_mut().filter(|reply| !reply.is_empty()) {
            reply.drain(..self.stream.write(reply)?.max(1));
        }
        Ok(())
    }
}

/// The `request` is `None` if it is not HTTP.
fn reply(request: Option<&httparse::Request<'_, '_>>, metrics: &Metrics, is_healthy: bool) -> String {
    const TEXT: &str = "text/plain; charset=utf-8";
    let method = request.and_then(|request| request.method);
    let path = request.and_then(|request| request.path?.split('?').next());
    let (status, kind, body) = match path {
        None => ("400 Bad Request", TEXT, "this is not HTTP\n".into()),
        _ if !matches!(method, Some("GET" | "HEAD")) => ("405 Method Not Allowed", TEXT, "use GET\n".into()),
        Some("/metrics") => ("200 OK", "application/openmetrics-text; version=1.0.0; charset=utf-8", metrics.text()),
        Some("/healthz") if is_healthy => ("200 OK", TEXT, "ok\n".into()),
        Some("/healthz") => ("503 Service Unavailable", TEXT, "the ticks have stalled\n".into()),
        _ => ("404 Not Found", TEXT, "there are /metrics and /healthz\n".into()),
    };
    let length = body.len();
    let body = if method == Some("HEAD") { "" } else { &body };
    format!("HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}")
}
