//! The REST API of the Agones sidecar: <https://agones.dev/site/docs/guides/client-sdks/rest/>.
//!
//! The sidecar may start after the server, so every call is tried again.

use super::Pulse;
use crate::Error;
use crate::metrics::Metrics;
use minreq::{Method, Request, Response};
use serde_json::Value;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";

const RETRY: Duration = Duration::from_millis(100);
const HEALTH_PERIOD: Duration = Duration::from_secs(1);
const START_PATIENCE: Duration = Duration::from_secs(60);
const SHUTDOWN_TRIES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sidecar {
    port: u16,
}

impl Sidecar {
    /// Agones names the port in the environment. No other is ever tried.
    pub(super) fn from_environment() -> Result<Self, Error> {
        let port =
            std::env::var(PORT_VARIABLE).ok().and_then(|port| port.trim().parse().ok()).filter(|&port| port != 0);
        let unset = || Error::config("agones", format_args!("{PORT_VARIABLE} does not hold the sidecar's port"));
        port.map(|port| Self { port }).ok_or_else(unset)
    }

    /// The node's addresses, the main one first, with the first port that Agones gave this server. There are none if
    /// `stop` was set.
    pub(super) fn public_addresses(self, stop: &AtomicBool) -> Result<Vec<SocketAddr>, Error> {
        let start = Instant::now();
        while !stop.load(Ordering::Relaxed) {
            match self.status().and_then(|status| addresses_in(&status).ok_or("it names no address and port".into())) {
                Ok(addresses) => return Ok(addresses),
                Err(cause) if start.elapsed() > START_PATIENCE => {
                    return Err(Error::config("agones", format_args!("{}: {cause}", self.url("gameserver"))));
                }
                Err(_) => sleep(RETRY),
            }
        }
        Ok(Vec::new())
    }

    /// Says that the server is ready, then healthy for as long as it ticks, and at last that it has shut down.
    /// If there is an `is_allocated`, it sets that once a matchmaker has taken the server.
    pub(super) fn attend(self, metrics: &Metrics, is_allocated: Option<&AtomicBool>, is_over: &AtomicBool) {
        let mut pulse = Pulse::new();
        let mut is_ready = false;
        let mut due = Instant::now();
        let mut was_heard = true;
        while !is_over.load(Ordering::Relaxed) {
            if pulse.is_healthy(metrics) && Instant::now() >= due {
                let path = if is_ready { "health" } else { "ready" };
                match self.post(path) {
                    Ok(()) if is_ready => {
                        due = Instant::now() + HEALTH_PERIOD;
                        was_heard = true;
                        is_allocated.inspect(|flag| self.look_for_allocation(flag));
                    }
                    Ok(()) => {
                        tracing::info!("ready in Agones");
                        is_ready = true;
                        was_heard = true;
                    }
                    Err(cause) if std::mem::take(&mut was_heard) => {
                        tracing::warn!(path, cause, "Agones does not answer")
                    }
                    Err(_) => {}
                }
            }
            sleep(RETRY);
        }
        if !(0..SHUTDOWN_TRIES).any(|_| self.post("shutdown").inspect_err(|_| sleep(RETRY)).is_ok()) {
            tracing::warn!("Agones was not told of the shutdown");
        }
    }

    fn look_for_allocation(self, is_allocated: &AtomicBool) {
        if !is_allocated.load(Ordering::Relaxed) && self.status().is_ok_and(|status| status["state"] == "Allocated") {
            tracing::info!("allocated in Agones");
            is_allocated.store(true, Ordering::Relaxed);
        }
    }

    /// The `status` of this server's GameServer.
    fn status(self) -> Result<Value, String> {
        let answer = self.call(Request::new(Method::Get, self.url("gameserver")))?;
        let game_server: Value = serde_json::from_slice(answer.as_bytes()).map_err(|error| error.to_string())?;
        Ok(game_server["status"].clone())
    }

    fn url(self, path: &str) -> String {
        format!("http://127.0.0.1:{}/{path}", self.port)
    }

    fn post(self, path: &str) -> Result<(), String> {
        let request = Request::new(Method::Post, self.url(path)).with_header("Content-Type", "application/json");
        self.call(request.with_body("{}")).map(drop)
    }

    fn call(self, request: Request) -> Result<Response, String> {
        let response =
            request.with_timeout(2).with_follow_redirects(false).send().map_err(|error| error.to_string())?;
        if response.status_code == 200 { Ok(response) } else { Err(format!("status {}", response.status_code)) }
    }
}

/// `None` if there are none.
fn addresses_in(status: &Value) -> Option<Vec<SocketAddr>> {
    let port: u16 = status["ports"][0]["port"].as_u64()?.try_into().ok()?;
    // Some clouds give a node's name here, which inside the cluster may stand for another number than outside.
    let main = status["address"].as_str().filter(|host| !host.is_empty());
    let mut addresses = Vec::from_iter(main.and_then(|host| (host, port).to_socket_addrs().ok()).into_iter().flatten());
    let listed = status["addresses"].as_array().into_iter().flatten();
    for number in listed.filter_map(|entry| entry["address"].as_str()?.parse::<IpAddr>().ok()) {
        addresses.extend(Some(SocketAddr::new(number, port)).filter(|address| !addresses.contains(address)));
    }
    Some(addresses).filter(|addresses| !addresses.is_empty())
}
