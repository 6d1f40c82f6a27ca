//! Whole games on the GBA, from `targets/games`: each in C against the kit, and in Rust against the crate.

mod link;
mod list;
mod log;

use crate::emulate::gba;
use crate::figures::{Row, mean, table};
use crate::profile::Profile;
use crate::program::Program;
use crate::sdk::{self, Kind, Machine};
use crate::target::{Target, Unit};
use crate::{firmware, folders, placement, tools};
use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use link::Linker;
use list::GAMES;
use log::Part;
use std::fmt;
use std::path::Path;
use std::time::Duration;

/// The flags of `cargo xtask cycles` that are about whole games.
#[derive(clap::Args)]
#[group(id = "game_options")]
pub struct Options {
    /// Only this whole game; may be repeated
    #[arg(long = "game", value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(GAMES.iter().map(|game| game.name)))]
    names: Vec<String>,
    /// Run the whole games in only this language [default: both]
    #[arg(long, value_name = "NAME")]
    language: Option<Language>,
    /// List the dearest functions of each part of a whole game, and of its worst operation
    #[arg(long)]
    functions: bool,
}

impl Options {
    /// Whether `--game` was given.
    pub(crate) fn names_any(&self) -> bool {
        !self.names.is_empty()
    }
}

/// What a game is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Language {
    /// Thumb code in the cartridge, which calls the kit's library
    C,
    /// ARM code, placed by a profile of its own run
    Rust,
}

impl Language {
    const BOTH: &[Self] = &[Self::C, Self::Rust];
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A program and the level that it plays.
struct Game {
    /// What its rows' names begin with.
    name: &'static str,
    /// The name of its file in `targets/games/c`, and of its twin in `targets/games/src/bin`.
    source: &'static str,
    /// What the source sees as `VARIANT`.
    variant: u32,
    /// Whose placement it has.
    kind: Kind,
    /// The level's name in tables.
    map: &'static str,
    /// Whether the level is a third party's, and so is played only with `--corpus` or by name.
    needs_corpus: bool,
    languages: &'static [Language],
    /// Makes the level's bytes.
    bake: fn() -> Result<Vec<u8>>,
}

/// Builds and plays the chosen games, and returns a row for each part of each.
pub(crate) fn measure(options: &Options, has_corpus: bool, limit: Duration) -> Result<Vec<Row>> {
    let is_chosen = |game: &&Game| match &options.names[..] {
        [] => has_corpus || !game.needs_corpus,
        names => names.iter().any(|name| name == game.name),
    };
    let is_played_in = |game: &Game, language| {
        game.languages.contains(&language) && options.language.is_none_or(|chosen| chosen == language)
    };
    let games = || GAMES.iter().filter(is_chosen);

    // Whatever can fail quickly comes before the builds.
    let machine = Machine::of(Target::Gba)?;
    machine.compiler()?;
    tools::require(&[Target::Gba])?;
    let levels = games().map(|game| (game.bake)().with_context(|| format!("the level of {}", game.name)));
    let levels = levels.collect::<Result<Vec<_>>>()?;

    let kit = tempfile::tempdir()?;
    sdk::write_texts(machine, kit.path())?;
    let is_called_from_c = |kind: &Kind| games().any(|game| game.kind == *kind && is_played_in(game, Language::C));
    let kinds: Vec<_> = Kind::ALL.into_iter().filter(is_called_from_c).collect();
    if !kinds.is_empty() {
        sdk::write_libraries(machine, kit.path(), &kinds)?;
    }
    let sources: Vec<_> = games().filter(|game| is_played_in(game, Language::Rust)).map(|game| game.source).collect();
    if !sources.is_empty() {
        firmware::build_games(&sources)?;
    }

    let mut rows = Vec::new();
    for (game, level) in games().zip(&levels) {
        let mut twins = Vec::new();
        for &language in Language::BOTH.iter().filter(|&&language| is_played_in(game, language)) {
            let name = format!("{}-{language}", game.name);
            eprintln!("Running {name} on gba");
            let run = game.run(language, kit.path(), level, limit).with_context(|| name.clone())?;
            rows.extend(run.rows(game, language, level.len() as u64).context(name.clone())?);
            if options.functions {
                eprint!("{}", run.functions(&name));
            }
            twins.push(run.parts);
        }
        if let [in_c, in_rust] = &twins[..] {
            log::check_same_answers(in_c, in_rust).with_context(|| format!("{} differs in C and Rust", game.name))?;
        }
    }
    ensure!(!rows.is_empty(), "none of those games is written in that language");
    Ok(rows)
}

impl Game {
    /// Links the game and plays it. The program is left in the build folder, for `cargo xtask profile`.
    fn run(&self, language: Language, kit: &Path, level: &[u8], limit: Duration) -> Result<Run> {
        let linker = Linker::new(self, kit, level)?;
        let program = match language {
            Language::C => linker.link_c()?,
            Language::Rust => {
                let object = firmware::output_of_cargo(Target::Gba, self.source)?;
                let in_rom = Run::of(linker.link_rust(&object, &[])?, limit)?;
                let fixed_bytes = iwram_bytes(&in_rom.program)?;
                let taken = |hot: &[_]| Ok(iwram_bytes(&linker.link_rust(&object, hot)?)? - fixed_bytes);
                let candidates = placement::candidates(&object, &[in_rom.profile])?;
                linker.link_rust(&object, &placement::fit(&candidates, self.kind.iwram_room(), taken)?)?
            }
        };
        Run::of(program.moved_to(folders::cross().join(format!("games/{}-{language}.elf", self.name)))?, limit)
    }
}

/// The fast memory that a game's code and variables take.
fn iwram_bytes(program: &Program) -> Result<u64> {
    Ok(program.address_of("bss_end")? - program.address_of("iwram_start")?)
}

/// A game that was played to its end.
struct Run {
    program: Program,
    parts: Vec<Part>,
    /// It has two workloads for each part: all its operations, and then its worst.
    profile: Profile,
}

impl Run {
    fn of(program: Program, limit: Duration) -> Result<Self> {
        let (finished, mut profile) = gba::profile_with_log(&program, limit)?;
        let (base, image) = program.based_image()?;
        let parts = log::parts(&finished.stdout, base, &image)?;
        ensure!(finished.status.success(), "the game failed ({}):\n{}", finished.status, finished.stderr);
        ensure!(!parts.is_empty(), "the game counted nothing");
        ensure!(profile.lowest_stack() >= program.address_of("bss_end")?, "the stack ran into the game's variables");
        profile.regroup(parts.iter().flat_map(|part| [&part.operations[..], std::slice::from_ref(&part.dearest)]));
        Ok(Self { program, parts, profile })
    }

    fn rows(&self, game: &Game, language: Language, level_bytes: u64) -> Result<Vec<Row>> {
        let sizes = self.program.sizes()?;
        let stack_bytes = Some(self.program.address_of("stack_top")? - self.profile.lowest_stack());
        let iwram_bytes = Some(iwram_bytes(&self.program)?);
        let row = |part: &Part| Row {
            target: Target::Gba,
            workload: format!("{}-{}-{language}", game.name, part.name),
            scalar: "fixed".into(),
            unit: Unit::Cycles,
            per_op: Some(mean(part.total, part.operations.len())),
            checksum: format!("{:08x}", part.checksum),
            map: game.map.into(),
            ops: part.operations.len() as u32,
            worst: Some(part.worst),
            plain_per_op: None,
            plain_worst: None,
            stack_bytes,
            code_bytes: sizes.code,
            flash_bytes: sizes.flash - level_bytes,
            program: format!("{}-{language}", game.name),
            iwram_bytes,
            p99: None,
            worst_row: None,
        };
        Ok(self.parts.iter().map(row).collect())
    }

    /// Two tables for each part, or one if it ran once. A part that only adds up other parts has no cycles of its
    /// own, and so no tables.
    fn functions(&self, name: &str) -> String {
        let mut text = String::new();
        for (number, part) in self.parts.iter().enumerate() {
            let tables = [(2 * number, part.operations.len(), "Mean"), (2 * number + 1, 1, "Worst")];
            for (workload, count, heading) in tables.into_iter().take(part.operations.len()) {
                let table = table::functions(&self.profile.shares_of(workload), count as u64, heading);
                if !table.is_empty() {
                    text += &format!("\n{name}, {}:\n\n{table}", part.name);
                }
            }
        }
        text
    }
}
