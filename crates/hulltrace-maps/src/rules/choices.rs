//! The table of choices: each field of [`Rules`] by name. The command line's flags, the keys of the server's
//! configuration, and what a client and a recording are told all come from it.

pub use super::text::Form;

use super::names::Named;
use super::text::Field;
use super::{PlacementRule, Rules};
use crate::LevelKind::{self, Hull, Sector, Shape, Tile};
use crate::Mode;
use crate::bsp::Order;
use crate::doom::Game;
use crate::error::{Error, quoted};
use hulltrace::movement;
use hulltrace::tile::Edge;

/// A row of [`CHOICES`]: the key, the field, the placeholder for a value, the kinds of level, and the help.
macro_rules! choice {
    ($key:literal, $($field:ident).+, $placeholder:literal, $kinds:expr, $help:literal) => {
        Choice {
            key: $key,
            placeholder: $placeholder,
            help: $help,
            kinds: &$kinds,
            is_local: false,
            field: |rules| &rules.$($field).+,
            field_mut: |rules| &mut rules.$($field).+,
        }
    };
}

const ANY: [LevelKind; 4] = [Hull, Sector, Tile, Shape];

/// Every choice, in the order in which help lists them.
#[rustfmt::skip]
pub static CHOICES: &[Choice] = &[
    choice!("map", map, "NAME", ANY, "The level to take from a file that holds several"),
    choice!("scalar", backend, "SCALAR", ANY, "The number backend"),
    choice!("profile", profile, "PROFILE", ANY,
        "Whose collision to follow. [default: goldsrc in a hull level, else robust]"),
    choice!("rules", movement, "GAME", [Hull], "Whose player movement to follow, with that game's constants"),
    choice!("constants", constants, "NAME=VALUE", [Hull, Sector, Tile],
        "Constants of movement, such as gravity=400,air_acceleration=100"),
    choice!("placement", placement, "PLACEMENT", [Hull], "Where a map's entities start. [default: spawned]"),
    choice!("mode", mode, "MODE", [Hull, Sector],
        "Which entities and things exist. [default: deathmatch in a hull level, hard in a Doom level]"),
    choice!("game", game, "GAME", [Sector], "Whose things and specials a Doom level has. [default: told from the file]"),
    choice!("solid", solid, "NAME", [Hull, Tile],
        "Make the brush entities of this class solid too; in a tile level, the layer, tile class, property or grid \
         value of this name. May be repeated"),
    choice!("world_only", world_only, "", [Hull], "Leave out every brush entity"),
    choice!("order", order, "ORDER", [Hull],
        "The order in which brush entities are tested. [default: server for move, seams and serve, else index]"),
    choice!("budget", budget, "BYTES", ANY,
        "The most memory for the index; 0 builds none. Answers never depend on it. [default: 8000000]").local(),
    choice!("rules_version", version, "N", ANY, "The version of the rules. With 1, a level plays as in release 0.1"),
    choice!("layer", tiles.layers, "NAME", [Tile],
        "Take collision only from this layer. May be repeated, like the next five"),
    choice!("one_way", tiles.one_way, "NAME", [Tile], "As --solid, but make it a one-way platform"),
    choice!("pole", tiles.pole, "NAME", [Tile], "As --solid, but make it a pole"),
    choice!("ladder", tiles.ladder, "NAME", [Tile], "As --solid, but make it a ladder, which leads onto the floor at its top"),
    choice!("deadly", tiles.deadly, "NAME", [Tile], "As --solid, but give it no faces and the misc byte 3"),
    choice!("empty", tiles.empty, "NAME", [Tile], "As --solid, but make it empty"),
    choice!("edge", tiles.edge, "EDGE", [Tile], "What lies outside the level"),
    choice!("maphead", tiles.maphead, "FILE", [Tile], "Keen's MAPHEAD. [default: the one beside GAMEMAPS]").local(),
    choice!("tileinfo", tiles.tileinfo, "FILE", [Tile],
        "Keen's TILEINFO. [default: the one beside GAMEMAPS, or the end of MAPHEAD]").local(),
    choice!("background_tiles", tiles.background_tiles, "N", [Tile],
        "The number of background tiles in a TILEINFO that is not of Keen 4, 5 or 6"),
];

impl Named for movement::Rules {
    fn names() -> Vec<(Self, &'static str, &'static str)> {
        Self::ALL.iter().map(|&rules| (rules, rules.name(), "")).collect()
    }
}

impl Named for Mode {
    fn names() -> Vec<(Self, &'static str, &'static str)> {
        vec![
            (Self::Deathmatch, "deathmatch", "Players against each other"),
            (Self::Coop, "coop", "Players together"),
            (Self::Easy, "easy", "One player, on the easy skill"),
            (Self::Medium, "medium", "One player, on the medium skill"),
            (Self::Hard, "hard", "One player, on the hard skill"),
        ]
    }
}

impl Named for Game {
    fn names() -> Vec<(Self, &'static str, &'static str)> {
        vec![
            (Self::Doom, "doom", "Doom, with Boom, MBF21 and ZDoom"),
            (Self::Heretic, "heretic", "Heretic"),
            (Self::Hexen, "hexen", "Hexen"),
            (Self::Strife, "strife", "Strife"),
        ]
    }
}

impl Named for Order {
    fn names() -> Vec<(Self, &'static str, &'static str)> {
        vec![(Self::Index, "index", "By model number"), (Self::Server, "server", "As a GoldSrc server lists them")]
    }
}

impl Named for PlacementRule {
    fn names() -> Vec<(Self, &'static str, &'static str)> {
        vec![
            (Self::Spawned, "spawned", "As the game starts them, and running"),
            (Self::Drawn, "drawn", "Six solid classes, ladders and water, still, at their origin"),
        ]
    }
}

impl Named for Edge {
    fn names() -> Vec<(Self, &'static str, &'static str)> {
        vec![(Self::Open, "open", "Empty tiles"), (Self::Solid, "solid", "Solid tiles")]
    }
}

/// One field of [`Rules`], by name.
#[derive(Debug)]
pub struct Choice {
    /// The choice's key in a configuration file.
    pub key: &'static str,
    /// What help shows in place of a value.
    pub placeholder: &'static str,
    pub help: &'static str,
    /// The kinds of level in which the choice does something.
    pub kinds: &'static [LevelKind],
    /// Whether the choice is about this machine's files or memory. It is then never told to a client, or recorded.
    pub is_local: bool,
    field: fn(&Rules) -> &dyn Field,
    field_mut: fn(&mut Rules) -> &mut dyn Field,
}

impl Choice {
    pub fn find(key: &str) -> Option<&'static Self> {
        CHOICES.iter().find(|choice| choice.key == key)
    }

    const fn local(self) -> Self {
        Self { is_local: true, ..self }
    }

    /// The choice's flag, without the two dashes.
    pub fn flag(&self) -> String {
        self.key.replace('_', "-")
    }

    pub fn form(&self) -> Form {
        (self.field)(&Rules::default()).form()
    }

    /// Each name with its line of help, if a value must be one of some names.
    pub fn possible_names(&self) -> Vec<(&'static str, &'static str)> {
        (self.field)(&Rules::default()).possible_names()
    }

    /// The choice's values in some rules.
    pub fn get(&self, rules: &Rules) -> Vec<String> {
        (self.field)(rules).texts()
    }

    /// Whether some rules leave it at its default.
    pub fn is_default(&self, rules: &Rules) -> bool {
        self.get(rules) == self.get(&Rules::default())
    }

    /// Gives it these values. A list is replaced, and a table keeps the names that are not given. The error is
    /// the cause alone, without the key.
    pub fn set(&self, rules: &mut Rules, values: &[impl AsRef<str>]) -> Result<(), String> {
        (self.field_mut)(rules).clear_list();
        values.iter().try_for_each(|value| self.add(rules, value.as_ref()))
    }

    fn add(&self, rules: &mut Rules, value: &str) -> Result<(), String> {
        (self.field_mut)(rules).add(value).map_err(|cause| format!("{} cannot be used: {cause}", quoted(value)))
    }
}

impl Rules {
    /// Makes a choice from text, by its key in the server's configuration. A list such as `solid` gains the value,
    /// and `constants` takes `NAME=VALUE`.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let Some(choice) = Choice::find(key) else {
            let known = Vec::from_iter(CHOICES.iter().map(|choice| choice.key)).join(", ");
            return Err(Error::rule(quoted(key), format_args!("there is no such rule; there are {known}")));
        };
        choice.add(self, value).map_err(|cause| Error::rule(key, cause))
    }

    /// The keys and values for [`Rules::set`] that turn the default rules into these.
    pub fn changes(&self) -> Vec<(&'static str, String)> {
        let changed = CHOICES.iter().filter(|choice| !choice.is_default(self));
        changed.flat_map(|choice| choice.get(self).into_iter().map(|value| (choice.key, value))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_choice_survives_being_written_as_text() {
        for choice in CHOICES {
            let names = Vec::from_iter(choice.possible_names().into_iter().map(|(name, _)| name));
            let samples = match choice.form() {
                _ if !names.is_empty() => names,
                Form::Switch => vec!["true"],
                Form::Table => vec!["gravity=0.1"],
                Form::One | Form::List => vec!["1"],
            };
            let mut changes_something = false;
            for sample in samples {
                let mut rules = Rules::default();
                rules.set(choice.key, sample).unwrap();
                assert_eq!(choice.get(&rules), [sample]);

                let mut copy = Rules::default();
                rules.changes().iter().for_each(|(key, value)| copy.set(key, value).unwrap());
                assert_eq!(copy, rules);
                assert!(rules.changes().iter().all(|&(key, _)| key == choice.key), "two choices share a field");
                changes_something |= rules != Rules::default();
            }
            assert!(changes_something, "{}", choice.key);
        }
    }

    #[test]
    fn an_unknown_rule_or_value_is_named() {
        let message = |key, value| Rules::default().set(key, value).unwrap_err().to_string();
        assert!(message("weather", "wet").starts_with("\"weather\": there is no such rule; there are map, "));
        assert_eq!(message("order", "random"), "order: \"random\" cannot be used: it must be one of index, server");
        assert!(message("constants", "gravity").contains("a name and a number"));
    }
}
