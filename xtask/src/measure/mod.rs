//! The `measure` job: what a game's own level and play cost on each target.

mod hull;
mod results;
mod run;
mod scene;
mod sector;
mod seeded;
mod source;
mod tile;

use crate::cli::rule_flags::RuleFlags;
use crate::figures::project::{Keeping, Project};
use crate::figures::{Figures, table};
use crate::target::Target;
use crate::{folders, inputs, tools};
use anyhow::{Context, Result, ensure};
use hulltrace::Fixed;
use hulltrace::baked::BakedError;
use hulltrace_maps::rules::{Backend, Loaded, Rules};
use hulltrace_maps::text::printable;
use hulltrace_maps::{Error, LevelFile, LevelKind};
use results::Measured;
use scene::{Bits, Scene, Work};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The most ROM that a hull level's index gets unless `--budget` says otherwise, in bytes.
const INDEX_BUDGET: usize = 1_000_000;

/// The flags of `cargo xtask measure`.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("keeps").args(["check", "save_baseline", "record"]).multiple(true).requires("project"))]
#[command(mut_arg("scalar", |flag| flag.default_value(None).help("Only this number backend [default: both]")))]
#[command(mut_arg("budget", |flag| flag.help("The most ROM for a hull level's index [default: 1000000, or what fits]")))]
pub struct Options {
    /// The machine to run on; may be repeated
    #[arg(long = "target", value_name = "NAME", default_value = "gba")]
    targets: Vec<Target>,
    /// A map or a baked level
    #[arg(long, value_name = "FILE")]
    level: PathBuf,
    /// A table that `hulltrace move` takes [default: seeded play]
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// A table that `hulltrace trace`, `sweep` or `clip` takes
    #[arg(long, value_name = "FILE", conflicts_with = "inputs")]
    queries: Option<PathBuf>,
    /// The workload's name in results and budgets [default: that of the table's file, or seeded-play]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// Print the rows as a JSON array
    #[arg(long)]
    json: bool,
    /// Write the cycles by function as folded stacks, which speedscope and flamegraph.pl open
    #[arg(long, value_name = "FILE")]
    flame: Option<PathBuf>,
    /// The folder of the game's budgets.toml, baseline.json and history.jsonl
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    #[command(flatten)]
    keeping: Keeping,
    /// Take an emulator to have hung after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    time_limit: u64,
    #[command(flatten)]
    rules: RuleFlags,
}

/// Measures the level and does what `options` ask with the figures.
pub fn run(options: &Options) -> Result<()> {
    // Whatever can fail quickly comes before the builds.
    let targets: Vec<_> = Target::ALL.into_iter().filter(|target| options.targets.contains(target)).collect();
    let project = options.project.clone().map(Project::Game);
    project.iter().try_for_each(|project| project.prepare(options.keeping))?;
    let can_profile = targets.iter().any(|target| target.has_profiler());
    ensure!(options.flame.is_none() || can_profile, "--flame needs --target gba or --target cortex-m0");
    let _turn = take_turn()?;
    let scenes = scenes(options, &targets)?;
    inputs::note(&options.level);
    options.flame.iter().try_for_each(|path| inputs::refuse_as_output(path))?;
    tools::require(&targets)?;

    let mut measured: Vec<Measured> = Vec::new();
    for &target in &targets {
        for scene in &scenes {
            measured.extend(run::scene(scene, target, Duration::from_secs(options.time_limit))?);
        }
    }
    let rows = measured.iter().map(|one| one.row.clone()).collect();
    let figures = Figures { rustc: tools::rustc_version()?, trace_code_bytes: None, rows };
    let budgets = project.as_ref().map(|project| project.budgets(&figures)).transpose()?.unwrap_or_default();
    if options.json {
        writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&measured)?)?;
        eprint!("{}", table::budgets(&budgets));
    } else {
        write!(io::stdout(), "{}", results::tables(&measured, &budgets))?;
    }
    if let Some(path) = &options.flame {
        folders::replace(path, results::folded(&measured))?;
    }
    project.map_or(Ok(()), |project| project.keep(&figures, options.keeping))
}

/// Waits until no other `measure` is using this checkout's folder of scenes, and keeps it until the file is dropped.
fn take_turn() -> Result<File> {
    let folder = folders::scenes();
    let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")));
    lock.and_then(|file| file.lock().map(|()| file)).with_context(|| format!("cannot use {}", folder.display()))
}

/// A scene for each backend that is chosen, or else for each that the level suits.
fn scenes(options: &Options, targets: &[Target]) -> Result<Vec<Scene>> {
    let file = LevelFile::open(&options.level).with_context(|| options.level.display().to_string())?;
    let work = work(options)?;
    let in_backend = |backend| match backend {
        Backend::Fixed => scene::<Fixed>(options, &file, &work, targets),
        Backend::F32 => scene::<f32>(options, &file, &work, targets),
    };
    // Tile levels use only integers, which count as `fixed`.
    if let Some(backend) = (file.kind() == LevelKind::Tile).then_some(Backend::Fixed).or(chosen_backend(options)) {
        return Ok(vec![warned(in_backend(backend)?)]);
    }
    match (in_backend(Backend::Fixed), in_backend(Backend::F32)) {
        (Ok(fixed), Ok(float)) => Ok(vec![warned(fixed), float]),
        (Err(fixed), Err(float)) => Err(if is_of_other_backend(&fixed) { float } else { fixed }),
        (Ok(scene), Err(error)) | (Err(error), Ok(scene)) => {
            if !is_of_other_backend(&error) {
                eprintln!("warning: only {} is measured: {}", scene.scalar, printable(&format!("{error:#}")));
            }
            Ok(vec![warned(scene)])
        }
    }
}

/// The flags leave a choice as they find it unless it was given.
fn chosen_backend(options: &Options) -> Option<Backend> {
    let [first, second] = [Backend::Fixed, Backend::F32].map(|backend| {
        let mut rules = Rules::default();
        rules.backend = backend;
        options.rules.overriding(rules).backend
    });
    (first == second).then_some(first)
}

fn is_of_other_backend(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error::Baked(BakedError::WrongBackend(_))))
}

fn warned(scene: Scene) -> Scene {
    scene.warnings.iter().for_each(|warning| eprintln!("warning: {}", printable(warning)));
    scene
}

/// Each backend reads the table, so one that can be read only once is copied first.
fn work(options: &Options) -> Result<Work> {
    let lasting = |path: &PathBuf| {
        let is_standard_input = path == Path::new("-");
        if !is_standard_input && fs::metadata(path).is_ok_and(|metadata| metadata.is_file()) {
            return anyhow::Ok(path.clone());
        }
        let bytes = if is_standard_input { folders::read_standard_input() } else { fs::read(path) };
        let copy = folders::scenes().join("input.csv");
        folders::replace(&copy, bytes.with_context(|| format!("cannot read {}", path.display()))?)?;
        Ok(copy)
    };
    Ok(match (&options.inputs, &options.queries) {
        (Some(path), _) => Work::Inputs(lasting(path)?),
        (_, Some(path)) => Work::Queries(lasting(path)?),
        _ => Work::Seeded,
    })
}

fn scene<S: Bits>(options: &Options, file: &LevelFile, work: &Work, targets: &[Target]) -> Result<Scene> {
    let mut rules = options.rules.rules();
    let is_index_ours = rules.budget.is_none() && file.kind() == LevelKind::Hull && !file.is_baked();
    if is_index_ours {
        rules.budget = Some(INDEX_BUDGET);
    }
    let mut scene = prepare::<S>(file, &rules, work)?;
    if let Some(budget) = scene.smaller_index_for(targets).filter(|_| is_index_ours) {
        rules.budget = Some(budget);
        scene = prepare::<S>(file, &rules, work)?;
        scene.warnings.push(format!("the index has a budget of only {budget} bytes, so that the level fits"));
    }
    targets
        .iter()
        .try_for_each(|&target| scene.check_fit(target))
        .with_context(|| file.path().display().to_string())?;

    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    scene.map = rules.map.map_or_else(|| stem(file.path()), |map| format!("{}:{map}", stem(file.path())));
    scene.workload = match (&options.name, work) {
        (Some(name), _) => name.clone(),
        (None, Work::Inputs(path) | Work::Queries(path)) => stem(path),
        (None, Work::Seeded) => "seeded-play".into(),
    };
    Ok(scene)
}

fn prepare<S: Bits>(file: &LevelFile, rules: &Rules, work: &Work) -> Result<Scene> {
    let name = file.path().display();
    let loaded = rules.load::<S>(file).with_context(|| name.to_string())?;
    let warnings = loaded.warnings().iter().map(|warning| format!("{name}: {warning}")).collect();
    let scene = match loaded {
        Loaded::Hull(level) => hull::scene(*level, work),
        Loaded::Sector(level) => sector::scene(*level, rules, work),
        Loaded::Tiles(level) => tile::scene(&level, rules, work),
    };
    Ok(Scene { warnings, ..scene? })
}
