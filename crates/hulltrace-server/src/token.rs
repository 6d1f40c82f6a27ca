//! The server's key, and the connect tokens made with it.

use crate::config::without_keys;
use crate::{Error, files, protocol};
use data_encoding::{BASE64, HEXLOWER_PERMISSIVE};
use renetcode::{ConnectToken, NETCODE_KEY_BYTES, NETCODE_USER_DATA_BYTES};
use std::fmt;
use std::io::{self, Read};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::path::Path;
use std::time::Duration;

/// A connection that is silent for this long is over.
const TIMEOUT_SECONDS: i32 = 10;

/// The longest name, in bytes.
const MAX_NAME: usize = 31;

/// The private data of a token ends with this mark, and then the time of its issue in milliseconds since 1970.
const ISSUE_MARK: [u8; 8] = *b"ISSUED\0\0";

/// Holds the key where no file does.
const KEY_VARIABLE: &str = "HULLTRACE_KEY";

/// The authentication tag of a token's sealed part, which tells it from every other token.
pub(crate) type Tag = [u8; protocol::TAG_BYTES];

/// What is remembered of a token, so that it works only once. Neither part is secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UsedToken {
    pub(crate) tag: Tag,
    /// In seconds since 1970.
    pub(crate) expires: u64,
}

/// The secret that a server shares with whoever issues its tokens. Printing it shows nothing.
#[derive(Clone)]
pub struct Key(pub(crate) [u8; NETCODE_KEY_BYTES]);

impl Key {
    /// A new key from the system's random numbers.
    pub fn generate() -> Self {
        Self(renetcode::generate_random_bytes())
    }

    /// Reads 64 hexadecimal digits, with any white space around them.
    pub fn from_hex(text: &str) -> Result<Self, Error> {
        let digits = text.trim_start_matches('\u{FEFF}').trim();
        let bytes = HEXLOWER_PERMISSIVE.decode(digits.as_bytes()).ok().and_then(|bytes| bytes.try_into().ok());
        match bytes {
            None => Err(Error::Token("a key must be 64 hexadecimal digits; `hulltrace key` makes one".into())),
            Some(bytes) if bytes == [0; NETCODE_KEY_BYTES] => Err(Error::Token("a key of zeros is no secret".into())),
            Some(bytes) => Ok(Self(bytes)),
        }
    }

    /// Reads a file that holds a key as 64 hexadecimal digits. It logs a warning if every user of the machine can read
    /// that file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        // Someone may give the key itself in place of its file.
        let name = without_keys(&path.display().to_string());
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| file.take(1024).read_to_end(&mut bytes));
        read.map_err(Error::io(format_args!("the key file {name}")))?;
        let key = Self::from_hex(&hulltrace_maps::text::decode(&bytes));
        if key.is_ok() && is_readable_by_all(path) {
            tracing::warn!(file = ?name, "every user of this machine can read the key; `chmod 600` keeps it yours");
        }
        key.map_err(|cause| Error::Token(format!("{name}: {cause}")))
    }

    /// The key in a file if one is named, or else the digits in `HULLTRACE_KEY` if that is set.
    pub fn find(file: Option<&Path>) -> Result<Option<Self>, Error> {
        let from_variable = |digits: std::ffi::OsString| {
            Self::from_hex(&digits.to_string_lossy()).map_err(|cause| Error::Token(format!("{KEY_VARIABLE}: {cause}")))
        };
        file.map(Self::open).or_else(|| std::env::var_os(KEY_VARIABLE).map(from_variable)).transpose()
    }

    /// The secret itself, as [`Key::from_hex`] reads it.
    pub fn to_hex(&self) -> String {
        HEXLOWER_PERMISSIVE.encode(&self.0)
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Key").finish_non_exhaustive()
    }
}

/// What a token is to allow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ticket {
    /// The server's public address.
    pub server: SocketAddr,
    /// The player's name: at most 31 bytes, with no control character.
    pub name: String,
    /// The player's identity, by which it is banned; random by default. A server admits each only once at a time.
    pub id: u64,
    /// For how long the token can be used to connect, from 1 to 86,400 seconds; 300 by default.
    pub seconds: u32,
}

impl Ticket {
    /// A ticket for a player of this name to join this server.
    pub fn new(server: SocketAddr, name: impl Into<String>) -> Self {
        Self { server, name: name.into(), id: u64::from_le_bytes(renetcode::generate_random_bytes()), seconds: 300 }
    }
}

/// Lets one player connect to one server, once. It holds that connection's keys, so hand it over in secret.
#[derive(Clone)]
pub struct Token(pub(crate) Box<ConnectToken>);

impl Token {
    /// Makes a token at `now`, the time since 1970. One made without a key suits only a server without one.
    pub fn issue(key: Option<&Key>, ticket: &Ticket, now: Duration) -> Result<Self, Error> {
        let &Ticket { server, ref name, id, seconds } = ticket;
        let refusal = match () {
            () if name.len() > MAX_NAME || name.contains(char::is_control) => {
                format!("a name must have at most {MAX_NAME} bytes, and no control character")
            }
            () if !(1..=86_400).contains(&seconds) => "a token must last from 1 to 86400 seconds".into(),
            () if server.ip().is_unspecified() || server.port() == 0 => format!("no client can connect to {server}"),
            () if key.is_none() && !is_loopback(server) => format!("a token for {server} needs the server's key"),
            () => {
                let mut data = [0; NETCODE_USER_DATA_BYTES];
                data[..name.len()].copy_from_slice(name.as_bytes());
                let issued = [ISSUE_MARK, (now.as_millis() as u64).to_le_bytes()];
                data[NETCODE_USER_DATA_BYTES - size_of_val(&issued)..].copy_from_slice(issued.as_flattened());
                let key = key.map_or([0; NETCODE_KEY_BYTES], |key| key.0);
                let seconds = seconds.into();
                match ConnectToken::generate(
                    now,
                    protocol::ID,
                    seconds,
                    id,
                    TIMEOUT_SECONDS,
                    vec![server],
                    Some(&data),
                    &key,
                ) {
                    Ok(token) => return Ok(Self(Box::new(token))),
                    Err(cause) => cause.to_string(),
                }
            }
        };
        Err(Error::Token(refusal))
    }

    /// Reads what [`Token::to_base64`] wrote.
    pub fn from_base64(text: &str) -> Result<Self, Error> {
        let bytes = BASE64.decode(text.trim().as_bytes()).ok();
        let token = bytes.and_then(|bytes| ConnectToken::read(&mut &*bytes).ok());
        match token
            .filter(|token| token.server_addresses[0].is_some() && token.create_timestamp < token.expire_timestamp)
        {
            None => Err(Error::Token("this is not a connect token".into())),
            Some(token) if token.protocol_id != protocol::ID => {
                Err(Error::Token("the token is for another protocol".into()))
            }
            Some(token) => Ok(Self(Box::new(token))),
        }
    }

    /// Reads a text file with a token on each line; `-` is standard input.
    pub fn open_all(path: &Path) -> Result<Vec<Self>, Error> {
        let text = files::read_text(path).map_err(Error::io(path.display()))?;
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let read = |(number, line)| {
            Self::from_base64(line).map_err(|cause| Error::Token(format!("{}: line {number}: {cause}", path.display())))
        };
        lines.map(read).collect()
    }

    /// The token as one line of text.
    pub fn to_base64(&self) -> String {
        let mut bytes = Vec::new();
        self.0.write(&mut bytes).expect("writing to memory cannot fail");
        BASE64.encode(&bytes)
    }

    /// The address of the server that the token is for.
    pub fn server(&self) -> SocketAddr {
        self.0.server_addresses[0].expect("a token is checked for an address")
    }

    /// Opens a non-blocking UDP socket that talks only to the token's server. It is on loopback if that server is.
    pub fn open_socket(&self) -> io::Result<UdpSocket> {
        let server = self.server();
        let local: IpAddr = match server.ip() {
            address if address.is_loopback() => address,
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let socket = UdpSocket::bind((local, 0))?;
        socket.connect(server)?;
        socket.set_nonblocking(true)?;
        Ok(socket)
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Token").field("server", &self.server()).finish_non_exhaustive()
    }
}

pub(crate) fn is_loopback(address: SocketAddr) -> bool {
    address.ip().to_canonical().is_loopback()
}

/// The name in a token's private data, which another issuer may have filled with anything.
pub(crate) fn name_in(data: &[u8; NETCODE_USER_DATA_BYTES]) -> String {
    let text = String::from_utf8_lossy(data[..MAX_NAME].split(|&byte| byte == 0).next().unwrap_or_default());
    text.replace(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER, "?")
}

/// When a token was issued, in milliseconds since 1970, if its private data says.
pub(crate) fn issue_time_in(data: &[u8; NETCODE_USER_DATA_BYTES]) -> Option<u64> {
    let &[mark, time] = data.as_chunks().0.last_chunk()?;
    (mark == ISSUE_MARK).then(|| u64::from_le_bytes(time))
}

#[cfg(unix)]
fn is_readable_by_all(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o004 != 0)
}

#[cfg(not(unix))]
fn is_readable_by_all(_: &Path) -> bool {
    false
}
