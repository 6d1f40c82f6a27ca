//! One HTTP request on a connection: reading it, deciding whether it may be answered, and answering.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

/// The longest request, in bytes. A browser sends the cookies of everything else that runs on this host.
const MAX_REQUEST: usize = 64 << 10;
const MAX_HEADERS: usize = 64;

/// A request must have come within this time, and a write must make progress as often.
const PATIENCE: Duration = Duration::from_secs(10);

pub(crate) struct Request {
    method: String,
    target: String,
    headers: Vec<(String, String)>,
}

/// A status line's code and words.
pub(crate) type Status = &'static str;

impl Request {
    pub(crate) fn read(stream: &mut TcpStream) -> io::Result<Self> {
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        let start = Instant::now();
        let mut bytes = Vec::new();
        while bytes.len() < MAX_REQUEST && start.elapsed() < PATIENCE {
            let mut chunk = [0; 4096];
            match stream.read(&mut chunk)? {
                0 => break,
                length => bytes.extend(&chunk[..length]),
            }
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut parsed = httparse::Request::new(&mut headers);
            if parsed.parse(&bytes).map_err(io::Error::other)?.is_complete() {
                let own =
                    |header: &httparse::Header| (header.name.into(), String::from_utf8_lossy(header.value).into());
                let [method, target] = [parsed.method, parsed.path].map(|text| text.unwrap_or_default().into());
                return Ok(Self { method, target, headers: parsed.headers.iter().map(own).collect() });
            }
        }
        Err(io::ErrorKind::InvalidData.into())
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.0.eq_ignore_ascii_case(name)).map(|header| header.1.as_str())
    }

    /// The name that it asks for under the secret, if it comes from the viewer's own page or from the address bar.
    ///
    /// A page from elsewhere that has pointed its own name at loopback fails by its Host, and any other by its Origin.
    pub(crate) fn admit(&self, address: SocketAddr, secret: &str) -> Result<&str, Status> {
        let host = self.header("Host").unwrap_or_default();
        // A browser leaves out the default port.
        let is_host = |own: &str| host.eq_ignore_ascii_case(own) || own.strip_suffix(":80") == Some(host);
        let is_own_host = is_host(&address.to_string()) || is_host(&format!("localhost:{}", address.port()));
        let is_own_origin = self.header("Origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
        let path = self.target.split('?').next().unwrap_or_default();
        let (given, name) = path.strip_prefix('/').and_then(|path| path.split_once('/')).unwrap_or_default();
        if !(is_own_host && is_own_origin && is_same_secret(given, secret)) {
            return Err("403 Forbidden");
        }
        if self.method == "GET" { Ok(name) } else { Err("405 Method Not Allowed") }
    }
}

/// Compares in a time that does not tell how much of a guess was right.
fn is_same_secret(given: &str, secret: &str) -> bool {
    given.len() == secret.len() && given.bytes().zip(secret.bytes()).fold(0, |differs, (a, b)| differs | (a ^ b)) == 0
}

/// Answers, and has the browser keep the page to itself.
pub(crate) fn respond(stream: &mut TcpStream, status: Status, kind: &str, body: &str) -> io::Result<()> {
    let length = body.len();
    let head = format!(
        "HTTP/1.1 {status}\r\n\
         Content-Type: {kind}; charset=utf-8\r\n\
         Content-Length: {length}\r\n\
         Content-Security-Policy: default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'\r\n\
         Cross-Origin-Resource-Policy: same-origin\r\n\
         Referrer-Policy: no-referrer\r\n\
         X-Content-Type-Options: nosniff\r\n\
         Cache-Control: no-store\r\n\
         Connection: close\r\n\r\n"
    );
    stream.write_all(head.as_bytes())?;
    stream.write_all(body.as_bytes())
}

/// Agrees to a WebSocket.
pub(crate) fn upgrade(stream: &mut TcpStream, key: &str) -> io::Result<()> {
    let accept = tungstenite::handshake::derive_accept_key(key.as_bytes());
    let head = format!(
        "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: {accept}\r\n\r\n"
    );
    stream.write_all(head.as_bytes())
}
