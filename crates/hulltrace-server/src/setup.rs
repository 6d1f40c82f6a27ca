//! All that decides how a match plays. A client is told it, and a recording starts with it.

use crate::config::{MAX_PLAYERS, MAX_REWIND_MSEC, TICK_RATES};
use crate::game::{GameId, Plugin, Registry};
use crate::{Arena, Config, Error};
use bevy_ecs::world::World;
use hulltrace_ecs::{Level, Profile, Rules, Settings, raw};
use hulltrace_maps::rules::choices::Choice;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) game: GameId,
    pub(crate) level: String,
    pub(crate) checksum: u32,
    /// The name and the checksum of each other file that the level is read from. Version 1 does not give them.
    other_files: Option<Vec<(String, u32)>>,
    rules_version: u32,
    /// The key and the value of each other choice that is not the default.
    rules: Vec<(String, String)>,
    pub(crate) tick_rate: u32,
    pub(crate) max_players: u32,
    pub(crate) rewind_msec: u32,
}

/// The setup in version 1 of the protocol and of recordings. It means version 1 of the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SetupV1 {
    level: String,
    checksum: u32,
    map: Option<String>,
    scalar: String,
    profile: Option<String>,
    tick_rate: u32,
    max_players: u32,
    rewind_msec: u32,
}

const VERSION_KEY: &str = "rules_version";

/// The profiles whose names a client of version 1 knows.
const PROFILES_OF_VERSION_1: [Profile; 4] = [Profile::Robust, Profile::GoldSrc, Profile::QuakeWorld, Profile::Keen4];

impl Setup {
    /// It loads the level, to learn which other files belong to it.
    pub(crate) fn new(config: &Config, arena: &Arena, plugin: Plugin) -> Result<Self, Error> {
        let rules = plugin.rules_for(config);
        let shared = rules.changes().into_iter().filter(|&(key, _)| key != VERSION_KEY && !is_local(key));
        Ok(Self {
            game: plugin.id(),
            level: arena.name(),
            checksum: arena.checksum(),
            other_files: Some(arena.other_files(&rules)?),
            rules_version: rules.version,
            rules: shared.map(|(key, value)| (key.into(), value)).collect(),
            tick_rate: config.tick_rate,
            max_players: config.max_players,
            rewind_msec: config.max_rewind_msec,
        })
    }

    /// The rules, if every field makes sense: it may have come from a file or a network.
    pub(crate) fn rules(&self) -> Result<Rules, Error> {
        if !TICK_RATES.contains(&self.tick_rate) || self.max_players > MAX_PLAYERS || self.rewind_msec > MAX_REWIND_MSEC
        {
            return Err(Error::Unplayable("the match's settings are not valid".into()));
        }
        if self.rules_version > Rules::VERSION {
            return Err(Error::Unplayable(format!(
                "the match has version {} of the rules, from a later release; this program has 1 to {}",
                self.rules_version,
                Rules::VERSION
            )));
        }
        let unusable = |cause: &dyn std::fmt::Display| Error::Unplayable(format!("the match's rules: {cause}"));
        let mut rules = Rules::default();
        for (key, value) in &self.rules {
            // Nobody else may say which of this machine's files are read.
            if is_local(key) {
                return Err(unusable(&format_args!("{key} is not a match's to choose")));
            }
            rules.set(key, value).map_err(|cause| unusable(&cause))?;
        }
        rules.version = self.rules_version;
        Ok(rules)
    }

    /// How many ticks back a shot may reach.
    pub(crate) fn rewind_ticks(&self) -> u64 {
        u64::from(self.rewind_msec * self.tick_rate / 1000)
    }

    /// A world at tick 0 with the level and the shared part of the game in it, and what that game sends.
    pub(crate) fn world(
        &self,
        arena: &Arena,
        plugin: Plugin,
        history_msec: u32,
        threads: u32,
    ) -> Result<(World, Registry), Error> {
        if self.game != plugin.id() {
            return Err(Error::Unplayable(format!("the match is of {}, and this is {}", self.game, plugin.id())));
        }
        let rules = self.rules()?;
        if self.checksum != arena.checksum() {
            let Self { level, checksum, .. } = self;
            return Err(Error::Unplayable(format!(
                "the match is in {level:?} (CRC-32 {checksum:08x}), and the level given is {:?} ({:08x})",
                arena.name(),
                arena.checksum()
            )));
        }
        self.check_other_files(&arena.other_files(&rules)?)?;
        let mut settings = Settings::default();
        settings.tick_rate = self.tick_rate;
        settings.history_msec = history_msec;
        settings.threads = threads as usize;
        let mut world = World::new();
        hulltrace_ecs::install(&mut world, arena.level(&rules)?, &settings)
            .map_err(|cause| Error::config("threads", cause))?;
        let registry = plugin.install(&mut world)?;
        Ok((world, registry))
    }

    fn check_other_files(&self, own: &[(String, u32)]) -> Result<(), Error> {
        let Some(needed) = &self.other_files else { return Ok(()) };
        let lacks = |files: &[(String, u32)], file: &(String, u32)| files.iter().all(|other| other.1 != file.1);
        let missing = needed.iter().find(|file| lacks(own, file));
        match missing.or_else(|| own.iter().find(|file| lacks(needed, file))) {
            Some((name, _)) => Err(Error::Unplayable(format!(
                "the level's tileset or other file {name:?} is not the same here as in the match"
            ))),
            None => Ok(()),
        }
    }

    /// This setup for a client of version 1, if that client would predict it rightly. The error is what
    /// the server would need.
    pub(crate) fn for_version_1(&self, level: &Level) -> Result<SetupV1, String> {
        let first_game = Plugin::default().id();
        if self.game != first_game {
            return Err(format!("{first_game}, and not {}", self.game));
        }
        let rules = self.rules().map_err(|error| error.to_string())?;
        let is_known = |key: &str, value: &str| match key {
            "map" | "scalar" => true,
            "profile" => rules.profile.is_none_or(|profile| PROFILES_OF_VERSION_1.contains(&profile)),
            "order" if value == "server" => true,
            _ => Choice::find(key).is_some_and(|choice| !choice.kinds.contains(&level.kind())),
        };
        let unknown = self.rules.iter().filter(|(key, value)| !is_known(key, value));
        let mut flags = Vec::from_iter(unknown.map(|(key, _)| format!("no --{}", key.replace('_', "-"))));
        flags.dedup();
        if !flags.is_empty() {
            return Err(format!("--rules-version 1 and {}", flags.join(", ")));
        }
        if !raw::is_as_in_version_1(level) {
            return Err("--rules-version 1".into());
        }
        Ok(self.in_version_1(&rules))
    }

    /// A setup that a client of version 1 refuses, with a message that holds the `reason`. That client can be told
    /// nothing else: it shows the name of the level if the checksum is not that of its own.
    pub(crate) fn refusal_for_version_1(&self, reason: &str) -> SetupV1 {
        let level = format!("{}, but {reason}", self.level);
        SetupV1 { level, checksum: !self.checksum, ..self.in_version_1(&Rules::default()) }
    }

    fn in_version_1(&self, rules: &Rules) -> SetupV1 {
        SetupV1 {
            level: self.level.clone(),
            checksum: self.checksum,
            map: rules.map.clone(),
            scalar: rules.backend.to_string(),
            profile: rules.profile.map(|profile| profile.to_string()),
            tick_rate: self.tick_rate,
            max_players: self.max_players,
            rewind_msec: self.rewind_msec,
        }
    }
}

impl From<SetupV1> for Setup {
    fn from(old: SetupV1) -> Self {
        let SetupV1 { level, checksum, map, scalar, profile, tick_rate, max_players, rewind_msec } = old;
        let choices = [("map", map), ("scalar", Some(scalar)), ("profile", profile)];
        let rules = choices.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect();
        let game = Plugin::default().id();
        Self { game, level, checksum, other_files: None, rules_version: 1, rules, tick_rate, max_players, rewind_msec }
    }
}

fn is_local(key: &str) -> bool {
    Choice::find(key).is_some_and(|choice| choice.is_local)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_that_cannot_be_followed_are_refused_with_the_reason() {
        let plain = Setup::new(&Config::default(), &Arena::builtin(), Plugin::default()).unwrap();
        let with = |key: &str, value: &str| Setup { rules: vec![(key.into(), value.into())], ..plain.clone() };
        let cases = [
            (with("weather", "wet"), "\"weather\": there is no such rule"),
            (with("profile", "hexen"), "profile: \"hexen\" cannot be used"),
            (with("maphead", "secrets"), "maphead is not a match's to choose"),
            (Setup { rules_version: 3, ..with("weather", "wet") }, "version 3 of the rules, from a later release"),
        ];
        for (setup, reason) in cases {
            let message = setup.rules().unwrap_err().to_string();
            assert!(message.contains(reason), "{message}");
        }
    }

    #[test]
    fn a_server_keeps_its_paths_to_itself() {
        let config = Config::parse("maphead = 'private/MAPHEAD'\nbudget = 5\nedge = 'solid'").unwrap();
        let setup = Setup::new(&config, &Arena::builtin(), Plugin::default()).unwrap();
        assert_eq!(setup.rules, [("edge".into(), "solid".into())]);
    }
}
