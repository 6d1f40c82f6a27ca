//! `play`: a person in a match, from the viewer's page.

use super::{bots, view};
use crate::rule_flags::RuleFlags;
use crate::serving;
use anyhow::{Result, bail};
use clap::value_parser;
use hulltrace_maps::rules::choices::CHOICES;
use hulltrace_server::bots::Impairment;
use hulltrace_server::{Arena, Config, Host, Key, Ticket, Token, process, unix_time};
use hulltrace_view::{Connection, Viewer};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A map or a baked level; to join a server, the same file as its own. [default: the built-in course]
    level: Option<PathBuf>,
    /// Join the server at this public address. [default: start one on loopback, with bots]
    #[arg(long, value_name = "ADDR")]
    server: Option<SocketAddr>,
    /// That server's key, to make a token with. [default: the digits in HULLTRACE_KEY, if it is set]
    #[arg(long, value_name = "FILE", requires = "server")]
    key_file: Option<PathBuf>,
    /// Join with the token in this file instead; - is standard input.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["server", "name"])]
    token: Option<PathBuf>,
    /// The name that the other players see.
    #[arg(long, default_value = "player")]
    name: String,
    /// How many bots play on the server that is started, from 0 to 63.
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u16).range(0..=63))]
    #[arg(conflicts_with_all = ["server", "token"])]
    bots: u16,
    /// The address of the page, which must be on loopback. Port 0 takes any that is free.
    #[arg(long, value_name = "ADDR", default_value = view::DEFAULT_ADDRESS)]
    listen: SocketAddr,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let stop = process::stop_flag()?;
    let _log = process::Log::start(tracing::Level::WARN)?;
    let rules = args.rules.rules();
    let arena = serving::arena(args.level.as_deref())?.with_local_rules(&rules);
    let token = match (&args.token, args.server) {
        (Some(path), _) => match &Token::open_all(path)?[..] {
            [token] => token.clone(),
            tokens => bail!("{}: it must hold one token, and has {}", path.display(), tokens.len()),
        },
        (_, Some(server)) => args.issue(Key::find(args.key_file.as_deref())?.as_ref(), server)?,
        _ => return host_and_play(args, &arena, &stop),
    };
    if let Some(choice) = CHOICES.iter().find(|choice| !choice.is_local && !choice.is_default(&rules)) {
        bail!("--{}: the server chooses the rules", choice.flag());
    }
    args.play(&token, &arena, &stop)
}

impl Args {
    fn issue(&self, key: Option<&Key>, server: SocketAddr) -> Result<Token> {
        Ok(Token::issue(key, &Ticket::new(server, &self.name), unix_time())?)
    }

    fn play(&self, token: &Token, arena: &Arena, stop: &AtomicBool) -> Result<()> {
        let connection = Connection::join(token, arena, stop)?;
        view::serve(Viewer::of_match(connection, &self.rules.rules())?, self.listen, stop)
    }
}

/// Runs a server and its bots on loopback for as long as the page is served.
fn host_and_play(args: &Args, arena: &Arena, stop: &AtomicBool) -> Result<()> {
    let key = Key::generate();
    let mut config = Config::default();
    config.set_rules(args.rules.rules());
    config.listen.set_port(0);
    let Some(host) = Host::open(&config, arena, Some(&key), stop).map_err(serving::naming_the_level(arena))? else {
        return Ok(());
    };
    let token = args.issue(Some(&key), host.address())?;
    let swarm = bots::swarm(arena, &bots::issue(Some(&key), host.address(), args.bots)?, Impairment::default(), 0)?;
    let is_over = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| host.run(&is_over));
        scope.spawn(|| swarm.run(Duration::MAX, &is_over));
        let outcome = args.play(&token, arena, stop);
        is_over.store(true, Ordering::Relaxed);
        outcome
    })
}
