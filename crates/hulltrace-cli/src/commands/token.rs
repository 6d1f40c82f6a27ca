//! `token`: what lets one player join one server.

use crate::output;
use anyhow::Result;
use hulltrace_server::process::Log;
use hulltrace_server::{Config, Key, Ticket, Token, unix_time};
use std::net::SocketAddr;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The server's public address.
    #[arg(long, value_name = "ADDR", default_value_t = Config::default().listen)]
    server: SocketAddr,
    /// The server's key. [default: the digits in HULLTRACE_KEY; without either, only loopback can be named]
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// The player's name, in at most 31 bytes.
    #[arg(long, default_value = "player")]
    name: String,
    /// The player's identity. A server admits each only once at a time, and bans by it. [default: random]
    #[arg(long, value_name = "N")]
    id: Option<u64>,
    /// For how long the token can be used to connect.
    #[arg(long, value_name = "N", default_value_t = 300)]
    seconds: u32,
    /// A new file that only you can read. [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let _log = Log::start(tracing::Level::WARN)?;
    let mut ticket = Ticket::new(args.server, &args.name);
    ticket.id = args.id.unwrap_or(ticket.id);
    ticket.seconds = args.seconds;
    let token = Token::issue(Key::find(args.key_file.as_deref())?.as_ref(), &ticket, unix_time())?;
    output::secret(args.output.as_deref(), &token.to_base64())
}
