//! `bots`: headless clients against a server.

use crate::output;
use crate::rule_flags::LocalFlags;
use crate::serving;
use anyhow::{Result, ensure};
use clap::value_parser;
use hulltrace_server::bots::{Impairment, Report, Swarm, brain_for};
use hulltrace_server::{Arena, Config, Key, Ticket, Token, process, unix_time};
use serde_json::json;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The same file as the server's. [default: the built-in course]
    level: Option<PathBuf>,
    /// Another map that the server may change to. Those beside LEVEL are found without this.
    #[arg(long, value_name = "FILE")]
    also: Vec<PathBuf>,
    /// The server's public address.
    #[arg(long, value_name = "ADDR", default_value_t = Config::default().listen)]
    server: SocketAddr,
    /// How many bots, from 1 to 1024.
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u16).range(1..=1024))]
    count: u16,
    /// The server's key, to make their tokens with. [default: the digits in HULLTRACE_KEY, if it is set]
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// Run one bot for each line of this file of tokens instead; - is standard input.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["server", "count", "key_file"])]
    tokens: Option<PathBuf>,
    /// How long to play.
    #[arg(long, value_name = "N", default_value_t = 10)]
    seconds: u32,
    /// Hold each datagram for this long, in each direction.
    #[arg(long, value_name = "MSEC", default_value_t = 0)]
    delay: u16,
    /// Vary the delay by up to this much either way.
    #[arg(long, value_name = "MSEC", default_value_t = 0)]
    jitter: u16,
    /// Lose this share of datagrams, in each direction.
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0)]
    loss: f64,
    /// Chooses what the bots do.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the report as JSON.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    local: LocalFlags,
}

/// Returns whether any bot did not play to the end.
pub(crate) fn run(args: &Args) -> Result<bool> {
    ensure!((0.0..=100.0).contains(&args.loss), "--loss: {} is not from 0 to 100", args.loss);
    let stop = process::stop_flag()?;
    let _log = process::Log::start(tracing::Level::WARN)?;
    let tokens = match &args.tokens {
        Some(path) => read_tokens(path)?,
        None => issue(Key::find(args.key_file.as_deref())?.as_ref(), args.server, args.count)?,
    };
    let [delay, jitter] = [args.delay, args.jitter].map(|msec| Duration::from_millis(msec.into()));
    let open = |path| serving::arena(path).map(|arena| arena.with_local_rules(&args.local.rules()));
    let impairment = Impairment::new(delay, jitter, args.loss / 100.0);
    let mut swarm = swarm(&open(args.level.as_deref())?, &tokens, impairment, args.seed)?;
    for path in &args.also {
        swarm.add_arena(&open(Some(path))?);
    }
    let report = swarm.run(Duration::from_secs(args.seconds.into()), &stop);

    let Report { played, snapshots, mispredictions, hits, ref unfinished, .. } = report;
    let bots = tokens.len();
    let failed = unfinished.len();
    if let Some(cause) = unfinished.first() {
        let what = match played {
            0 => "no bot got into the match".into(),
            _ => format!("{failed} of {bots} bots did not play to the end; the first"),
        };
        output::note("error", format_args!("{}: {what}: {cause}", tokens[0].server()));
    }
    let object = json!({"bots": bots, "played": played, "failed": failed, "snapshots": snapshots,
        "mispredictions": mispredictions, "hits": hits});
    process::print(if args.json { format!("{object:#}") } else { report.to_string() });
    Ok(failed > 0)
}

pub(crate) fn issue(key: Option<&Key>, server: SocketAddr, count: u16) -> Result<Vec<Token>> {
    (1..=count)
        .map(|number| Ok(Token::issue(key, &Ticket::new(server, format!("bot {number}")), unix_time())?))
        .collect()
}

pub(crate) fn swarm(arena: &Arena, tokens: &[Token], impairment: Impairment, seed: u64) -> Result<Swarm> {
    let mut swarm = Swarm::new(arena, impairment);
    for (number, token) in (0..).zip(tokens) {
        swarm.add(token, brain_for(arena, seed.rotate_left(32) ^ number))?;
    }
    Ok(swarm)
}

fn read_tokens(path: &Path) -> Result<Vec<Token>> {
    let tokens = Token::open_all(path)?;
    ensure!((1..=1024).contains(&tokens.len()), "{}: it must hold from 1 to 1024 tokens", path.display());
    Ok(tokens)
}
