//! The file of tokens that have been used, which keeps them out after a restart.
//!
//! A second connection with one token would repeat the first one's keys and nonces. Each line of the file has a token's
//! tag in hexadecimal and the second at which the token expires. Neither is secret.

use crate::server::Transport;
use crate::spool::Spool;
use crate::token::UsedToken;
use crate::{Config, Error, files, unix_time};
use data_encoding::HEXLOWER;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

const HEADER: &str = "hulltrace used tokens 1";

/// How far the disk may fall behind, in bytes.
const BACKLOG: usize = 1 << 20;

/// Has the transport refuse the tokens of earlier runs, and note its own. If there is no file, or the usual one cannot be
/// used, the transport goes on refusing every token that is older than the server.
pub(super) fn keep(config: &Config, listen: SocketAddr, transport: &mut Transport) -> Result<(), Error> {
    let Some(path) = config.used_tokens.clone().or_else(|| usual_file(listen)) else { return Ok(()) };
    let (earlier, spool) = match open(&path) {
        Ok(opened) => opened,
        Err(error) if config.used_tokens.is_some() => {
            return Err(Error::io(format_args!("used_tokens: {}", path.display()))(error));
        }
        Err(error) => {
            tracing::info!(file = ?path, %error, "used tokens cannot be noted, so all that are older than the server are refused");
            return Ok(());
        }
    };
    let mut is_failing = false;
    let note = move |token| {
        let outcome = spool.push(line(token).as_bytes());
        if let (false, Err(error)) = (is_failing, &outcome) {
            tracing::error!(file = ?path, %error, "used tokens are not being noted; change the key before a restart");
        }
        is_failing = outcome.is_err();
    };
    transport.remember(earlier, Box::new(note));
    Ok(())
}

/// The file for a server that listens here. If the system chooses its port, no token can be issued before it starts.
fn usual_file(listen: SocketAddr) -> Option<PathBuf> {
    let named = ["XDG_STATE_HOME", "LOCALAPPDATA"].into_iter().filter_map(std::env::var_os).map(PathBuf::from);
    let state =
        named.chain(std::env::home_dir().map(|home| home.join(".local/state"))).find(|path| path.is_absolute())?;
    let name = format!("used-tokens-{listen}").replace(['[', ']'], "").replace(':', "-");
    (listen.port() != 0).then(|| state.join("hulltrace").join(name))
}

/// Returns the tokens that have not expired, and leaves only those in the file.
fn open(path: &Path) -> io::Result<(Vec<UsedToken>, Spool)> {
    let tokens = match File::open(path) {
        Ok(file) => read(BufReader::new(file), unix_time().as_secs())?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        Err(error) => return Err(error),
    };
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = files::replace(path, &format!("{HEADER}\n{}", String::from_iter(tokens.iter().copied().map(line))))?;
    Ok((tokens, Spool::new(Durable(file), BACKLOG)?))
}

fn read(file: impl BufRead, now: u64) -> io::Result<Vec<UsedToken>> {
    let mut lines = file.split(b'\n');
    if lines.next().transpose()?.is_some_and(|first| first != HEADER.as_bytes()) {
        return Err(io::Error::other("it is not a file of used tokens that this program reads"));
    }
    let mut tokens = Vec::new();
    for line in lines {
        // A power cut may have left half a line.
        tokens.extend(parse(&line?).filter(|token| token.expires >= now));
    }
    Ok(tokens)
}

fn line(token: UsedToken) -> String {
    format!("{} {}\n", HEXLOWER.encode(&token.tag), token.expires)
}

fn parse(line: &[u8]) -> Option<UsedToken> {
    let (tag, expires) = str::from_utf8(line).ok()?.split_once(' ')?;
    Some(UsedToken { tag: HEXLOWER.decode(tag.as_bytes()).ok()?.try_into().ok()?, expires: expires.parse().ok()? })
}

/// A file whose flush waits for the disk.
struct Durable(File);

impl Write for Durable {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.sync_data()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_version_1_gives_its_unexpired_tokens_and_no_other_file_is_taken_for_one() {
        let file = "hulltrace used tokens 1\n07070707070707070707070707070707 100\n09090909090909090909090909090909 99\n0a0a\0\0";
        assert_eq!(read(file.as_bytes(), 100).unwrap(), [UsedToken { tag: [7; 16], expires: 100 }]);
        assert!(read(&b"tick_rate = 60\n"[..], 100).is_err());
    }
}
