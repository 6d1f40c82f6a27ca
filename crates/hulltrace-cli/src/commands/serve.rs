//! `serve`: the dedicated server.

use crate::rule_flags::RuleFlags;
use anyhow::Result;
use hulltrace_server::{Config, MapChoice, PointAHit, process};
use std::net::SocketAddr;
use std::path::PathBuf;

/// Each flag overrides the key of the same name in the configuration file. While it runs, type `help` for the
/// console's commands.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A map or a baked level. [default: the built-in course]
    level: Option<PathBuf>,
    /// A TOML file of settings. The flags override it.
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Maps to play in turn, each as FILE or FILE:MAP, with commas between them.
    #[arg(long, value_name = "MAPS", value_delimiter = ',')]
    rotation: Vec<MapChoice>,
    /// Go on to the next map after this long.
    #[arg(long, value_name = "N")]
    map_seconds: Option<u32>,
    /// The file of banned ids, which the console's `ban` writes.
    #[arg(long, value_name = "FILE")]
    bans: Option<PathBuf>,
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
    /// More addresses that a token may name, with commas between them.
    #[arg(long, value_name = "ADDRS", value_delimiter = ',')]
    other_addresses: Vec<SocketAddr>,
    /// Where to note used tokens, so that none works again after a restart. [default: in ~/.local/state/hulltrace]
    #[arg(long, value_name = "FILE")]
    used_tokens: Option<PathBuf>,
    /// The file that `hulltrace key` made. [default: the digits in HULLTRACE_KEY, if it is set]
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// The TCP address for /metrics and /healthz. [default: none]
    #[arg(long, value_name = "ADDR")]
    metrics: Option<SocketAddr>,
    /// Record in this new file; or each map in this folder, if it exists or ends in a slash.
    #[arg(long, value_name = "PATH")]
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
    let _log = process::Log::start(args.log)?;
    if let Some(summary) = process::serve::<PointAHit>(&args.config()?)? {
        process::print(if args.json { summary.to_json() } else { summary.to_string() });
    }
    Ok(())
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
            level, public_address, key_file, metrics, record, seconds, empty_seconds, map_seconds, bans, used_tokens);
        if !self.rotation.is_empty() {
            config.rotation.clone_from(&self.rotation);
        }
        if !self.other_addresses.is_empty() {
            config.other_addresses.clone_from(&self.other_addresses);
        }
        config.set_rules(self.rules.overriding(config.rules()));
        config.agones |= self.agones;
        Ok(config)
    }
}
