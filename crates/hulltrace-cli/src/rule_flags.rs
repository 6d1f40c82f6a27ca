//! A flag for each choice of the rules, made from their table.

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use hulltrace_maps::LevelKind;
use hulltrace_maps::rules::Rules;
use hulltrace_maps::rules::choices::{CHOICES, Choice, Form};

/// The rules that the command line gave.
pub(crate) struct RuleFlags<const ONLY_LOCAL: bool = false> {
    given: Vec<(&'static Choice, Vec<String>)>,
}

/// Only the flags about this machine's files and memory, for a command that learns the other rules from a server or
/// a recording.
pub(crate) type LocalFlags = RuleFlags<true>;

impl<const ONLY_LOCAL: bool> RuleFlags<ONLY_LOCAL> {
    /// The default rules, with the flags that were given.
    pub(crate) fn rules(&self) -> Rules {
        self.overriding(Rules::default())
    }

    /// Some rules, with the flags that were given in place of their own choices.
    pub(crate) fn overriding(&self, mut rules: Rules) -> Rules {
        for (choice, values) in &self.given {
            choice.set(&mut rules, values).expect("the values were checked with the command line");
        }
        rules
    }

    fn choices() -> impl Iterator<Item = &'static Choice> {
        CHOICES.iter().filter(|choice| choice.is_local || !ONLY_LOCAL)
    }
}

impl<const ONLY_LOCAL: bool> clap::Args for RuleFlags<ONLY_LOCAL> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::choices().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const ONLY_LOCAL: bool> clap::FromArgMatches for RuleFlags<ONLY_LOCAL> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for choice in Self::choices() {
            if matches.value_source(choice.key) != Some(ValueSource::CommandLine) {
                continue;
            }
            let values = matches.get_raw(choice.key).into_iter().flatten();
            let values = Vec::from_iter(values.map(|value| value.to_string_lossy().into_owned()));
            if let Err(cause) = choice.set(&mut Rules::default(), &values) {
                return Err(clap::Error::raw(ErrorKind::InvalidValue, format!("--{}: {cause}", choice.flag())));
            }
            given.push((choice, values));
        }
        Ok(Self { given })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.given.extend(Self::from_arg_matches(matches)?.given);
        Ok(())
    }
}

fn argument(choice: &'static Choice) -> Arg {
    // clap keeps names for the life of the process.
    let lasting = |text: String| &*text.leak();
    let heading = if choice.kinds == [LevelKind::Tile] { "Tile levels" } else { "Rules" };
    let mut argument = Arg::new(choice.key).long(lasting(choice.flag())).help(choice.help).help_heading(heading);
    argument = match choice.form() {
        Form::Switch => return argument.action(ArgAction::SetTrue),
        Form::One => argument.default_values(choice.get(&Rules::default()).into_iter().map(lasting)),
        Form::List => argument.action(ArgAction::Append),
        Form::Table => argument.action(ArgAction::Append).value_delimiter(','),
    };
    let names = choice.possible_names();
    if !names.is_empty() {
        let values = names.into_iter().map(|(name, help)| match help {
            "" => PossibleValue::new(name),
            _ => PossibleValue::new(name).help(help),
        });
        argument = argument.value_parser(PossibleValuesParser::new(values)).ignore_case(true);
    }
    argument.value_name(choice.placeholder)
}
