//! A server's settings.

mod map_choice;
mod rule_keys;

pub use map_choice::MapChoice;

use crate::{Error, files};
use hulltrace_ecs::{Backend, Profile, Rules};
use rule_keys::WithRules;
use serde::{Deserialize, Deserializer, de};
use std::fmt::{self, Display};
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// The most players in a match, which is the transport's limit.
pub(crate) const MAX_PLAYERS: u32 = 1024;

pub(crate) const MAX_REWIND_MSEC: u32 = 2000;

pub(crate) const TICK_RATES: RangeInclusive<u32> = 10..=1000;

/// A server's settings. Each field is a key of the TOML file, as is each choice of the [`Rules`], and every key is
/// optional.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Config {
    version: FormatVersion,
    /// What server browsers show, in at most 63 bytes.
    pub name: String,
    /// A map or a baked level; the built-in course by default.
    pub level: Option<PathBuf>,
    /// The level to take from a file that holds several.
    pub map: Option<String>,
    /// The number backend.
    pub scalar: Backend,
    /// Whose rules to follow; by default those usual for the kind of level.
    pub profile: Option<Profile>,
    /// Ticks a second, from 10 to 1,000; 100 by default.
    pub tick_rate: u32,
    /// The most snapshots a second for each client, from 5 to 1,000; 25 by default.
    pub snapshot_rate: u32,
    /// The most players at once, from 1 to 1,024; 64 by default.
    pub max_players: u32,
    /// How far back a shot may reach, at most 2,000 ms; 500 by default.
    pub max_rewind_msec: u32,
    /// The threads that move players, from 1 to 256; 1 by default.
    pub threads: u32,
    /// The UDP address for players and A2S queries; 127.0.0.1:27015 by default.
    pub listen: SocketAddr,
    /// The address that tokens name, if it is not `listen`.
    pub public_address: Option<SocketAddr>,
    /// The file that holds the [`Key`](crate::Key).
    pub key_file: Option<PathBuf>,
    /// The TCP address for `/metrics` and `/healthz`; none by default.
    pub metrics: Option<SocketAddr>,
    /// A new file to record the match in, or a folder for a file of each map. A folder must exist or end in a slash.
    pub record: Option<PathBuf>,
    /// The match ends after this many seconds.
    pub seconds: Option<u32>,
    /// The match ends once it has been empty for this many seconds, counted only after it has had players or Agones has
    /// allocated it.
    pub empty_seconds: Option<u32>,
    /// Whether to report to the Agones sidecar on the port in `AGONES_SDK_HTTP_PORT`.
    pub agones: bool,
    /// More addresses that a token may name, for a machine that has several.
    pub other_addresses: Vec<SocketAddr>,
    /// The file in which a [`Host`](crate::Host) with a key notes the tokens that have been used, so that none works
    /// again after a restart. By default it is in `hulltrace` under the user's folder for state.
    pub used_tokens: Option<PathBuf>,
    /// The maps that follow one another, round and round. Without a `level` the match starts in the first.
    pub rotation: Vec<MapChoice>,
    /// Each map is played for this many seconds, at least 1.
    pub map_seconds: Option<u32>,
    /// The file of banned ids. The console writes it.
    pub bans: Option<PathBuf>,
    /// The rules, but for `map`, `scalar` and `profile`, which are left at their defaults here.
    other_rules: Rules,
}

/// How the keys that are not rules are read.
#[derive(Deserialize)]
#[serde(remote = "Config", default = "Config::default", deny_unknown_fields)]
struct OwnKeys {
    version: FormatVersion,
    name: String,
    level: Option<PathBuf>,
    tick_rate: u32,
    snapshot_rate: u32,
    max_players: u32,
    max_rewind_msec: u32,
    threads: u32,
    #[serde(deserialize_with = "parsed")]
    listen: SocketAddr,
    #[serde(deserialize_with = "some_parsed")]
    public_address: Option<SocketAddr>,
    key_file: Option<PathBuf>,
    #[serde(deserialize_with = "some_parsed")]
    metrics: Option<SocketAddr>,
    record: Option<PathBuf>,
    seconds: Option<u32>,
    empty_seconds: Option<u32>,
    agones: bool,
    other_addresses: Vec<SocketAddr>,
    used_tokens: Option<PathBuf>,
    rotation: Vec<MapChoice>,
    map_seconds: Option<u32>,
    bans: Option<PathBuf>,
    #[serde(skip)]
    map: Option<String>,
    #[serde(skip)]
    scalar: Backend,
    #[serde(skip)]
    profile: Option<Profile>,
    #[serde(skip)]
    other_rules: Rules,
}

/// A version of the file's format that this program reads. Version 2 only adds keys, so nothing depends on which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "u32")]
struct FormatVersion;

impl TryFrom<u32> for FormatVersion {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            0 => Err("there is no version 0; this program reads 1 and 2".into()),
            1 | 2 => Ok(Self),
            _ => Err(format!("{version} is from a later release; this program reads 1 and 2")),
        }
    }
}

impl<'de> Deserialize<'de> for Config {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ConfigVisitor)
    }
}

struct ConfigVisitor;

impl<'de> de::Visitor<'de> for ConfigVisitor {
    type Value = Config;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of settings")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Config, A::Error> {
        let mut rules = Rules::default();
        let mut config =
            OwnKeys::deserialize(de::value::MapAccessDeserializer::new(WithRules::new(table, &mut rules)))?;
        config.set_rules(rules);
        Ok(config)
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            version: FormatVersion,
            name: "hulltrace".into(),
            level: None,
            map: None,
            scalar: Backend::F32,
            profile: None,
            tick_rate: 100,
            snapshot_rate: 25,
            max_players: 64,
            max_rewind_msec: 500,
            threads: 1,
            listen: (Ipv4Addr::LOCALHOST, 27015).into(),
            public_address: None,
            key_file: None,
            metrics: None,
            record: None,
            seconds: None,
            empty_seconds: None,
            agones: false,
            other_addresses: Vec::new(),
            used_tokens: None,
            rotation: Vec::new(),
            map_seconds: None,
            bans: None,
            other_rules: Rules::default(),
        }
    }
}

impl Config {
    /// Reads and checks a TOML file's text. An error names the line, the key and the cause.
    pub fn parse(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Head {
            #[serde(default, rename = "version")]
            _version: FormatVersion,
        }

        // A later version is named as such, and not by the first of its new keys.
        read_toml::<Head>(text)?;
        let config: Self = read_toml(text)?;
        config.check().map(|()| config)
    }

    /// Reads and checks a TOML file; `-` is standard input. The paths in it count from its folder.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let text = files::read_text(path).map_err(Error::io(path.display()))?;
        let mut config = Self::parse(&text).map_err(|cause| Error::config(path.display(), cause))?;
        let Self { level, key_file, record, used_tokens, bans, rotation, other_rules, .. } = &mut config;
        let keen_files = [&mut other_rules.tiles.maphead, &mut other_rules.tiles.tileinfo];
        let maps = rotation.iter_mut().map(|choice| &mut choice.level);
        for file in [level, key_file, record, used_tokens, bans].into_iter().chain(keen_files).chain(maps).flatten() {
            *file = path.parent().unwrap_or(path).join(&*file);
        }
        Ok(config)
    }

    /// Checks that every value is in its range.
    pub fn check(&self) -> Result<(), Error> {
        let numbers = [
            ("tick_rate", self.tick_rate, TICK_RATES),
            ("snapshot_rate", self.snapshot_rate, 5..=1000),
            ("max_players", self.max_players, 1..=MAX_PLAYERS),
            ("max_rewind_msec", self.max_rewind_msec, 0..=MAX_REWIND_MSEC),
            ("threads", self.threads, 1..=256),
            ("map_seconds", self.map_seconds.unwrap_or(1), 1..=u32::MAX),
        ];
        if let Some((key, value, range)) = numbers.into_iter().find(|(_, value, range)| !range.contains(value)) {
            return Err(Error::config(key, format_args!("{value} is not from {} to {}", range.start(), range.end())));
        }
        if self.name.len() > 63 || self.name.contains(char::is_control) {
            return Err(Error::config("name", "it is longer than 63 bytes, or holds a control character"));
        }
        Ok(())
    }

    /// The map that a match starts in.
    pub(crate) fn first_map(&self) -> MapChoice {
        match self.rotation.first().filter(|_| self.level.is_none()) {
            Some(first) => MapChoice { map: first.map.clone().or(self.map.clone()), ..first.clone() },
            None => MapChoice { level: self.level.clone(), map: self.map.clone() },
        }
    }

    /// Every address that a token may name. The first is the main one.
    pub(crate) fn public_addresses(&self) -> Vec<SocketAddr> {
        [&[self.public_address.unwrap_or(self.listen)], &*self.other_addresses].concat()
    }

    /// How the level is to be loaded and played.
    pub fn rules(&self) -> Rules {
        let mut rules = self.other_rules.clone();
        rules.backend = self.scalar;
        rules.profile = self.profile;
        rules.map.clone_from(&self.map);
        rules
    }

    /// Replaces all the rules, and so also [`Config::map`], [`Config::scalar`] and [`Config::profile`].
    pub fn set_rules(&mut self, mut rules: Rules) {
        self.scalar = std::mem::take(&mut rules.backend);
        self.profile = rules.profile.take();
        self.map = rules.map.take();
        self.other_rules = rules;
    }
}

fn read_toml<T: de::DeserializeOwned>(text: &str) -> Result<T, Error> {
    // The parser's own messages show the line itself, where someone may have put a key.
    let explain = |error: &toml::de::Error, key: String| {
        let before = error.span().and_then(|span| text.as_bytes().get(..span.start)).unwrap_or_default();
        let line = before.iter().filter(|&&byte| byte == b'\n').count();
        let written = text.lines().nth(line).and_then(|line| line.split_once('=')).map(|(key, _)| key.trim());
        let key = Some(&*key).filter(|&key| key != ".").or(written).map_or(String::new(), |key| format!(": {key}"));
        Error::config(without_keys(&format!("line {}{key}", line + 1)), without_keys(error.message()))
    };
    let document = toml::Deserializer::parse(text).map_err(|error| explain(&error, ".".into()))?;
    serde_path_to_error::deserialize(document).map_err(|error| explain(error.inner(), error.path().to_string()))
}

/// Text with every long run of hexadecimal digits left out.
pub(crate) fn without_keys(text: &str) -> String {
    let chars: Vec<_> = text.chars().collect();
    let runs = chars.chunk_by(|a, b| a.is_ascii_hexdigit() && b.is_ascii_hexdigit());
    runs.map(|run| if run.len() < 32 { String::from_iter(run) } else { "(hidden)".into() }).collect()
}

fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(deserializer: D) -> Result<T, D::Error> {
    let text = String::deserialize(deserializer)?;
    text.trim().parse().map_err(|cause| de::Error::custom(format_args!("{text:?} cannot be used: {cause}")))
}

fn some_parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(deserializer: D) -> Result<Option<T>, D::Error> {
    parsed(deserializer).map(Some)
}
