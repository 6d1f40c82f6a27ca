//! The `cycles` job: builds, runs, prints and checks.

use crate::emulate::{self, Line, Run};
use crate::figures::project::{Keeping, Project};
use crate::figures::{CORPUS_MAP, Figures, Row, budgets, mean, table};
use crate::firmware;
use crate::program::Sizes;
use crate::target::{Target, Unit, World};
use crate::{folders, games, tools};
use anyhow::{Context, Result, ensure};
use std::io::{self, Write};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

/// The flags of `cargo xtask cycles`.
#[derive(clap::Args)]
pub struct Options {
    /// Only this group of workloads; may be repeated [default: all]
    #[arg(long = "world", value_name = "NAME")]
    worlds: Vec<World>,
    /// Only this backend [default: both]
    #[arg(long, value_name = "NAME", value_parser = ["fixed", "f32"])]
    scalar: Option<String>,
    /// Print the rows as a JSON array
    #[arg(long)]
    json: bool,
    /// Also run third-party maps on the GBA, from $HULLTRACE_CORPUS
    #[arg(long)]
    corpus: bool,
    #[command(flatten)]
    games: games::Options,
    #[command(flatten)]
    keeping: Keeping,
    /// Take an emulator to have hung after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    time_limit: u64,
}

/// Measures `targets` and does what `options` ask with the figures.
pub fn run(targets: &[Target], options: &Options) -> Result<()> {
    // Whatever can fail quickly comes before the builds.
    Project::Hulltrace.prepare(options.keeping)?;
    let worlds = match &options.worlds[..] {
        [] if options.games.names_any() => &[World::Games],
        [] => &World::ALL[..],
        chosen => chosen,
    };
    let programs = |worlds: &[World]| -> Vec<_> {
        let all = worlds.iter().flat_map(|world| world.programs()).copied();
        all.filter(|(scalar, _)| options.scalar.as_ref().is_none_or(|chosen| chosen == scalar)).collect()
    };
    let names = |worlds: &[World]| programs(worlds).into_iter().map(|(_, name)| name).collect::<Vec<_>>();
    let has_firmware = !names(worlds).is_empty();
    let has_games = (worlds.contains(&World::Games) || options.games.names_any())
        && targets.contains(&Target::Gba)
        && options.scalar.as_deref() != Some("f32");
    ensure!(has_firmware || has_games, "nothing is left to run: tiles and games are `fixed`, and games need the gba");
    ensure!(!options.corpus || targets.contains(&Target::Gba), "--corpus needs the target gba");
    let corpus_map = (options.corpus && worlds.contains(&World::Hull)).then(corpus_map).transpose()?;
    let limit = Duration::from_secs(options.time_limit);

    let mut figures = Figures { rustc: tools::rustc_version()?, trace_code_bytes: None, rows: Vec::new() };
    if has_firmware {
        tools::require(targets)?;
        firmware::build(targets, &names(worlds), None)?;
    }
    for &world in worlds {
        for &target in targets {
            figures.rows.extend(measure(target, &programs(&[world]), limit)?);
        }
    }
    if targets.contains(&Target::CortexM0) && worlds.contains(&World::Hull) {
        firmware::build(&[Target::CortexM0], &["trace-alone"], None)?;
        figures.trace_code_bytes = Some(firmware::built(Target::CortexM0, "trace-alone")?.sizes()?.flash);
    }
    if let Some(map) = corpus_map {
        firmware::build(&[Target::Gba], &names(&[World::Hull]), Some(&map))?;
        figures.rows.extend(measure(Target::Gba, &programs(&[World::Hull]), limit)?);
    }
    if has_games {
        figures.rows.extend(games::measure(&options.games, options.corpus, limit)?);
    }

    figures.sort();
    if options.json {
        writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&figures.rows)?)?;
        eprint!("{}", table::budgets(&budgets::of(&figures)));
    } else {
        write!(io::stdout(), "{}", table::all(&figures))?;
    }
    Project::Hulltrace.keep(&figures, options.keeping)
}

fn corpus_map() -> Result<PathBuf> {
    let path = folders::corpus().join(format!("bsp/maps/{CORPUS_MAP}.bsp"));
    ensure!(path.is_file(), "{} is missing: run `cargo xtask corpus`", path.display());
    Ok(path)
}

/// Runs these programs at once, as they were last built for `target`. Each is a backend and a name.
fn measure(target: Target, programs: &[(&str, &str)], limit: Duration) -> Result<Vec<Row>> {
    let mut all = Vec::new();
    for &unit in target.units() {
        let one = |scalar, name| {
            eprintln!("Running {name} on {target} ({unit})");
            let program = firmware::placed(target, name, firmware::SPARE_IWRAM, limit)?;
            let subject = Subject { target, unit, scalar, program: name, sizes: program.sizes()? };
            subject.rows(&emulate::run(target, unit, &program, limit)?)
        };
        thread::scope(|scope| {
            let start = |&(scalar, name)| (name, scope.spawn(move || one(scalar, name)));
            for (name, run) in programs.iter().map(start).collect::<Vec<_>>() {
                all.extend(run.join().expect("a run does not panic").with_context(|| format!("{name} on {target}"))?);
            }
            anyhow::Ok(())
        })?;
    }
    Ok(all)
}

/// What one run was of.
struct Subject<'a> {
    target: Target,
    unit: Unit,
    scalar: &'a str,
    program: &'a str,
    sizes: Sizes,
}

#[derive(Clone, Copy)]
struct Cost {
    mean: f64,
    worst: u64,
}

impl Subject<'_> {
    /// Pairs each workload's line for the indexed level with its line for the plain one, if the world has one.
    fn rows(&self, run: &Run) -> Result<Vec<Row>> {
        let mut counts = run.counts.as_deref();
        let (mut indexed, mut plain) = (Vec::new(), Vec::new());
        for line in &run.lines {
            let cost = (self.unit != Unit::None).then(|| cost(line, counts.as_mut())).transpose()?;
            if line.get("plain")? { &mut plain } else { &mut indexed }.push((line, cost));
        }
        ensure!(counts.is_none_or(<[u64]>::is_empty), "the emulator counted more operations than the program ran");
        ensure!(!indexed.is_empty() && (plain.is_empty() || plain.len() == indexed.len()), "the log is incomplete");

        let mut plain = plain.into_iter();
        let rows = indexed.into_iter().map(|(line, cost)| {
            let (workload, checksum) = (line.get("workload")?, line.get::<u32>("checksum")?);
            let (plain_line, plain_cost) = plain.next().unwrap_or((line, None));
            ensure!(checksum == plain_line.get::<u32>("checksum")?, "the index changes the answers of {workload}");
            Ok(Row {
                target: self.target,
                workload,
                scalar: self.scalar.to_owned(),
                unit: self.unit,
                per_op: cost.map(|cost| cost.mean),
                checksum: format!("{checksum:08x}"),
                map: line.get("map")?,
                ops: line.get("ops")?,
                worst: cost.map(|cost| cost.worst),
                plain_per_op: plain_cost.map(|cost| cost.mean),
                plain_worst: plain_cost.map(|cost| cost.worst),
                stack_bytes: cost.map(|_| line.get("stack")).transpose()?,
                code_bytes: self.sizes.code,
                flash_bytes: self.sizes.flash,
                program: self.program.to_owned(),
                iwram_bytes: None,
                p99: None,
                worst_row: None,
            })
        });
        rows.collect()
    }
}

/// A workload's cost: from its line, or else from the front of the emulator's `counts`.
fn cost(line: &Line, counts: Option<&mut &[u64]>) -> Result<Cost> {
    let ops: usize = line.get("ops")?;
    let (total, worst): (u64, u64) = match counts {
        None => (line.get("total")?, line.get("worst")?),
        Some(counts) => {
            let own = counts.split_off(..=ops).context("the emulator counted fewer operations than the program ran")?;
            let costs = own[1..].iter().map(|count| count.saturating_sub(own[0]));
            (costs.clone().sum(), costs.max().unwrap_or(0))
        }
    };
    ensure!(ops > 0 && total > 0, "nothing was counted");
    ensure!(total != u64::from(u32::MAX), "the program's counter overflowed");
    Ok(Cost { mean: mean(total, ops), worst })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(plain_checksum: u32, counts: &[u64]) -> Result<Vec<Row>> {
        let line =
            |plain, sum| Line::new(&format!("workload=w map=m plain={plain} checksum={sum} ops=2 total=0 stack=8"));
        let run = Run { lines: vec![line(false, 7), line(true, plain_checksum)], counts: Some(counts.into()) };
        let sizes = Sizes { code: 1, flash: 2 };
        Subject { target: Target::N64, unit: Unit::Instructions, scalar: "f32", program: "p", sizes }.rows(&run)
    }

    #[test]
    fn the_empty_measurement_is_taken_off_each_count() {
        let [row] = &rows(7, &[10, 30, 51, 11, 111, 311]).unwrap()[..] else { panic!("not one row") };
        assert_eq!((row.per_op, row.worst), (Some(30.5), Some(41)));
        assert_eq!((row.plain_per_op, row.plain_worst), (Some(200.0), Some(300)));
    }

    #[test]
    fn a_run_that_does_not_add_up_is_refused() {
        let error = |checksum, counts| rows(checksum, counts).unwrap_err().to_string();
        assert!(error(8, &[1, 2, 3, 1, 2, 3]).contains("the index changes the answers of w"));
        assert!(error(7, &[1, 2, 3, 1, 2]).contains("fewer operations"));
        assert!(error(7, &[1, 2, 3, 1, 2, 3, 4]).contains("more operations"));
        assert!(error(7, &[1; 6]).contains("nothing was counted"));
    }
}
