//! One page's WebSocket: its walk, its traces, or its part in a match.

use crate::protocol::{AdvanceRequest, Controls, Pose, Request, TraceRequest, WALK_CHOICES, WalkRequest};
use crate::walk::{Outing, Start};
use crate::{Connection, Error, Viewer, stage};
use hulltrace::hull::Hull;
use serde_json::{Value, json};
use std::io::ErrorKind;
use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

/// The longest request, in bytes.
const MAX_REQUEST: usize = 4096;

/// A session that is asked nothing looks this often whether the site has closed.
const POLL: Duration = Duration::from_millis(200);

struct Session<'a> {
    viewer: &'a Viewer,
    outing: Option<Outing>,
    /// In a match: the poses that the page knows.
    told: Vec<Pose>,
}

/// Answers each request, until the page or the site closes.
pub(crate) fn attend(stream: TcpStream, viewer: &Viewer, is_closed: &AtomicBool) -> tungstenite::Result<()> {
    stream.set_read_timeout(Some(POLL))?;
    let config = WebSocketConfig::default().max_message_size(Some(MAX_REQUEST)).max_frame_size(Some(MAX_REQUEST));
    let mut socket = WebSocket::from_raw_socket(stream, Role::Server, Some(config.read_buffer_size(MAX_REQUEST)));
    let mut session = Session { viewer, outing: None, told: Vec::new() };
    while !is_closed.load(Ordering::Relaxed) {
        match socket.read() {
            Ok(Message::Text(text)) => {
                let answer = session.answer(&text).unwrap_or_else(|cause| cause.to_json());
                socket.send(Message::text(answer.to_string()))?;
            }
            Ok(_) => {}
            Err(tungstenite::Error::Io(cause))
                if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
            Err(cause) => return Err(cause),
        }
    }
    socket.close(None)
}

impl Session<'_> {
    fn answer(&mut self, request: &str) -> Result<Value, Error> {
        let Viewer { file, rules, stage, connection, .. } = self.viewer;
        let no_walk = || Error::refused("no walk has been started");
        Ok(match (Request::parse(request).map_err(Error::refused)?, connection) {
            (Request::Walk(_), Some(connection)) => {
                self.told.clear();
                self.play(connection, &Controls::default())?
            }
            (Request::Advance(AdvanceRequest { controls, .. }), Some(connection)) => {
                self.play(connection, &controls)?
            }
            (Request::Walk(WalkRequest { near, spawn, choices }), None) => {
                let mut rules = rules.clone();
                for (key, value) in &choices {
                    if !WALK_CHOICES.contains(&key.as_str()) {
                        return Err(Error::refused(format_args!("{key:?} is not the page's to choose")));
                    }
                    rules.set(key, value).map_err(Error::refused)?;
                }
                let walk = stage::load(file, &rules)?.into_walk(&Start { near, spawn })?;
                json!(self.outing.insert(Outing::new(walk)).advance(0.0, Controls::default())?)
            }
            (Request::Advance(AdvanceRequest { msec, controls }), None) => {
                json!(self.outing.as_mut().ok_or_else(no_walk)?.advance(msec, controls)?)
            }
            (Request::Table, _) => json!({"table": self.outing.as_ref().ok_or_else(no_walk)?.table()}),
            (Request::Trace(TraceRequest { hull, start, end }), _) => {
                let hull = Hull::from_index(hull).ok_or_else(|| Error::refused("a hull's number is from 0 to 3"))?;
                stage.trace(hull, [start, end])?
            }
        })
    }

    fn play(&mut self, connection: &Connection, controls: &Controls) -> Result<Value, Error> {
        let moment = connection.advance(controls, &*self.viewer.stage, &mut self.told)?;
        Ok(moment.map_or_else(|| json!({"isMapOver": true}), |moment| json!(moment)))
    }
}
