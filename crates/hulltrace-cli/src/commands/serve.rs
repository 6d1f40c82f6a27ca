//! `serve`: the dedicated server.

use crate::rule_flags::RuleFlags;
use crate::serving;
use anyhow::Result;
use hulltrace_server::{Config, Host, Key, Summary, process};
use serde_json::json;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;

/// Each flag overrides the key of the same name in the configuration file.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A map or a baked level. [default: the built-in course]
    level: Option<PathBuf>,
    /// A TOML file of settings. The flags override it.
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Ticks a second, from 10 to 1000. [default: 100]
    #[arg(long, value_name = "HZ")]
    tick_rate: Option<u32>,
    /// The most snapshots a second for each client. [default: 25]
    #[arg(long, value_name = "HZ")]
    snapshot_rate: Option<u32>,
    /// The player limit, from 1 to 1024. [default: 64]
    #[arg(long, value_name = "N")]
    max_players: Option<u32>,
    /// How far back a shot may reach. [default: 500]
    #[arg(long, value_name = "MSEC")]
    max_rewind_msec: Option<u32>,
    /// The threads that move players. [default: 1]
    #[arg(long, value_name = "N")]
    threads: Option<u32>,
    /// What server browsers show. [default: hulltrace]
    #[arg(long)]
    name: Option<String>,
    /// The UDP address for players and A2S. Any but loopback needs a key. [default: 127.0.0.1:27015]
    #[arg(long, value_name = "ADDR")]
    listen: Option<SocketAddr>,
    /// The address that tokens name, if it is not the one listened on.
    #[arg(long, value_name = "ADDR")]
    public_address: Option<SocketAddr>,
    /// The file that `hulltrace key` made. [default: the digits in HULLTRACE_KEY, if it is set]
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// The TCP address for /metrics and /healthz. [default: none]
    #[arg(long, value_name = "ADDR")]
    metrics: Option<SocketAddr>,
    /// Record the match in this file, which must not exist.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// End the match after this long.
    #[arg(long, value_name = "N")]
    seconds: Option<u32>,
    /// End the match once the last player has been gone for this long.
    #[arg(long, value_name = "N")]
    empty_seconds: Option<u32>,
    /// Report to the Agones sidecar on the port in AGONES_SDK_HTTP_PORT.
    #[arg(long)]
    agones: bool,
    /// How much to log: error, warn or info.
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: tracing::Level,
    /// Print the summary as JSON.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let stop = process::stop_flag()?;
    let _log = process::Log::start(args.log)?;
    let config = args.config()?;
    let key = Key::find(config.key_file.as_deref())?;
    let arena = serving::arena(config.level.as_deref())?;
    let Some(host) = Host::open(&config, &arena, key.as_ref(), &stop).map_err(serving::naming_the_level(&arena))?
    else {
        return Ok(());
    };
    let summary = host.run(&stop);
    tracing::info!(ticks = summary.ticks, "stopped");
    if args.json {
        return Ok(writeln!(io::stdout(), "{:#}", as_json(&summary))?);
    }
    Ok(print(&summary, &mut io::stdout())?)
}

impl Args {
    fn config(&self) -> Result<Config> {
        let mut config = self.config.as_deref().map(Config::open).transpose()?.unwrap_or_default();
        macro_rules! take {
            ($($field:ident),+; $($optional:ident),+) => {
                $(config.$field = self.$field.clone().unwrap_or(config.$field);)+
                $(config.$optional = self.$optional.clone().or(config.$optional);)+
            };
        }
        take!(tick_rate, snapshot_rate, max_players, max_rewind_msec, threads, name, listen;
            level, public_address, key_file, metrics, record, seconds, empty_seconds);
        config.set_rules(self.rules.overriding(config.rules()));
        config.agones |= self.agones;
        Ok(config)
    }
}

pub(crate) fn print(summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    let Summary { ticks, hash, most_players, dropped, shots, hits, sent_rate, received_rate, .. } = summary;
    let [median, p99] = [summary.median_tick, summary.p99_tick].map(|time| time.as_secs_f64() * 1e3);
    writeln!(out, "ticks       {ticks}, taking {median:.3} ms (median) and {p99:.3} ms (p99)")?;
    writeln!(out, "players     at most {most_players}, and {dropped} dropped")?;
    writeln!(out, "shots       {shots}, of which {hits} hit")?;
    writeln!(out, "traffic     {sent_rate:.0} bytes a second to each player, and {received_rate:.0} from each")?;
    writeln!(out, "state hash  {hash:016x}")
}

fn as_json(summary: &Summary) -> serde_json::Value {
    json!({
        "ticks": summary.ticks,
        "hash": format!("{:016x}", summary.hash),
        "most_players": summary.most_players,
        "dropped": summary.dropped,
        "shots": summary.shots,
        "hits": summary.hits,
        "median_tick_ms": summary.median_tick.as_secs_f64() * 1e3,
        "p99_tick_ms": summary.p99_tick.as_secs_f64() * 1e3,
        "sent_bytes_per_player_second": summary.sent_rate.round(),
        "received_bytes_per_player_second": summary.received_rate.round(),
    })
}
