//! `demo`: a server and bots on loopback, and a picture of their match.

use super::{bots, replay};
use crate::rule_flags::RuleFlags;
use anyhow::{Result, anyhow, ensure};
use clap::value_parser;
use hulltrace_server::bots::Impairment;
use hulltrace_server::{Arena, Config, Host, Key, process};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const BOTS: u16 = 12;

/// In each direction.
const NETWORK: Impairment = Impairment::new(Duration::from_millis(25), Duration::from_millis(5), 0.02);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How long to play.
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
    seconds: u16,
    /// Where to put the picture.
    #[arg(long, value_name = "FILE", default_value = "hulltrace-demo.svg")]
    svg: PathBuf,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let interrupted = process::stop_flag()?;
    let is_over = AtomicBool::new(false);
    let folder = tempfile::tempdir()?;
    let arena = Arena::builtin().with_local_rules(&args.rules.rules());
    let key = Key::generate();
    let recording = folder.path().join("match");
    let mut config = Config::default();
    config.set_rules(args.rules.rules());
    config.record = Some(recording.clone());
    config.listen.set_port(0);
    let Some(host) = Host::open(&config, &arena, Some(&key), &interrupted)? else { return Ok(()) };
    let swarm = bots::swarm(&arena, &bots::issue(Some(&key), host.address(), BOTS)?, NETWORK, 0)?;

    let mut out = io::stdout();
    let address = host.address();
    let scalar = config.scalar;
    let rate = config.tick_rate;
    writeln!(out, "A server on {address} runs the built-in course in {scalar}, at {rate} ticks a second.")?;
    let ping = 2 * NETWORK.delay.as_millis();
    let loss = 100.0 * NETWORK.loss;
    writeln!(
        out,
        "{BOTS} bots play for {} s over encrypted UDP, with a ping of {ping} ms and {loss}% loss.\n",
        args.seconds
    )?;
    let (report, summary) = std::thread::scope(|scope| {
        let server = scope.spawn(|| host.run(&is_over));
        let report = scope.spawn(|| swarm.run(Duration::from_secs(args.seconds.into()), &interrupted)).join();
        is_over.store(true, Ordering::Relaxed);
        report.ok().zip(server.join().ok()).ok_or_else(|| anyhow!("the match broke off"))
    })?;
    ensure!(report.played > 0, "no bot could reach the server on {address}");
    writeln!(out, "{report}\n{summary}")?;

    let outcome = replay::replay(&recording, &arena, Some(&args.svg))?;
    ensure!(outcome.hash == summary.hash, "the recording replays to another hash: {:016x}", outcome.hash);
    writeln!(out, "replay      the recording gives the same hash at every tick")?;
    writeln!(out, "picture     {}\n", args.svg.display())?;
    writeln!(out, "`hulltrace view MAP` shows a map's collision, and `hulltrace serve MAP` runs a server in it.")?;
    Ok(writeln!(out, "Next: `hulltrace play`, to play against the bots yourself in a browser.")?)
}
