//! The `report` job: a baseline and a history as one HTML page that needs no other file.

mod chart;
mod saved;

use crate::figures::budgets::Budget;
use crate::figures::history::{self, Entry};
use crate::figures::project::Project;
use crate::figures::table::number;
use crate::figures::{Figures, Row, TOLERANCE, baseline, percent_change};
use crate::folders;
use anyhow::{Result, ensure};
use chart::Point;
use html_escape::encode_text as escape;
use std::collections::BTreeMap;
use std::path::PathBuf;

const HEAD: &str = concat!(
    r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>hulltrace: cost on each target</title>
<style>
"#,
    include_str!("style.css"),
    r#"</style>
<h1>hulltrace: cost on each target</h1>
<p>Every cost is from an emulator, for one operation; sizes are in bytes. Bars and charts show the
<b class="mean">mean</b> and the <b class="worst">worst case</b>. A chart follows each through the recorded runs, as a
percentage of its latest value, with a grey band at ±2%; point at a dot for its revision. A change is from the run
before.
"#
);

/// What a part with nothing to show says.
const NONE: &str = "<p>None.\n";

/// The flags of `cargo xtask report`.
#[derive(clap::Args)]
pub struct Options {
    /// A game's folder, as `measure` was given [default: hulltrace's own figures]
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// The file that `--record` adds to [default: history.jsonl of the project]
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    /// The page to write [default: report.html in the build folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Writes the page.
pub fn run(options: Options) -> Result<()> {
    // A history that is named alone may be anyone's, so our own baseline is not shown beside it.
    let shows_baseline = options.project.is_some() || options.history.is_none();
    let project = options.project.map_or(Project::Hulltrace, Project::Game);
    let saved = if shows_baseline { project.baseline()? } else { None };
    let (source, entries) = match options.history {
        Some(path) => (path.clone(), history::load(&path)?),
        None => (project.history_path(), project.history()?),
    };
    ensure!(
        !entries.is_empty() || saved.is_some(),
        "{} is missing or empty: run `cycles` or `measure` with --record",
        source.display()
    );
    let output = options.output.unwrap_or_else(|| folders::build().join("report.html"));
    folders::replace(&output, page(saved.as_ref(), &entries, &project.budgets(&latest(&entries))?))?;
    eprintln!("Wrote {}", output.display());
    Ok(())
}

/// Each run as it was last recorded.
pub fn latest(entries: &[Entry]) -> Figures {
    entries.iter().fold(Figures::default(), |figures, entry| baseline::merge(figures, &entry.figures))
}

/// The page for a history, and for the saved baseline if there is one.
pub fn page(saved: Option<&Figures>, entries: &[Entry], budgets: &[Budget]) -> String {
    let latest = latest(entries);
    let tracks: Vec<_> = latest.rows.iter().map(|row| Track::new(row, entries)).collect();
    let mut workloads = BTreeMap::<_, Vec<_>>::new();
    for track in tracks.iter().filter(|track| track.row.per_op.is_some()) {
        workloads.entry((&track.row.map, &track.row.workload)).or_default().push(track);
    }

    let mut index = String::new();
    let mut sections = String::new();
    let mut changes = Vec::new();
    for (number, ((map, workload), tracks)) in workloads.iter().enumerate() {
        let title = format!("{} on {}", escape(workload), escape(map));
        let link = format!(r##"<a href="#workload-{number}">{title}</a>"##);
        index += &format!("<li>{link}\n");
        sections += &format!("<h3 id=\"workload-{number}\">{title}</h3>\n{}", workload_table(tracks));
        changes.extend(tracks.iter().flat_map(|track| track.large_changes(&link)));
    }

    let parts = [
        ("baseline", "Baseline", saved.map_or(NONE.into(), saved::tables)),
        ("changes", "Changes of 2% or more", table(["Workload", "Run", "Figure", "Before", "Now", "Change"], changes)),
        ("budgets", "Budgets", budget_table(budgets)),
        ("workloads", "Workloads", sections),
        ("sizes", "Sizes", size_table(&tracks)),
        ("revisions", "Revisions", revision_table(entries)),
    ];
    let links = parts.each_ref().map(|(id, title, _)| format!(r##"<a href="#{id}">{title}</a>"##)).join(" · ");
    let body: String = parts.iter().map(|(id, title, html)| format!("<h2 id=\"{id}\">{title}</h2>\n{html}")).collect();
    format!("{HEAD}<nav>\n<p>{links}\n<ul>\n{index}</ul>\n</nav>\n{body}</html>\n")
}

/// One row of the latest figures, and that row in each entry that has it.
struct Track<'a> {
    row: &'a Row,
    /// The entry's place, from 0 to 1, its revision, and the row.
    past: Vec<(f64, &'a str, &'a Row)>,
}

/// Takes one figure from a row.
type Figure = fn(&Row) -> Option<f64>;

const MEAN: Figure = |row| row.per_op;
const WORST: Figure = |row| row.worst.map(|cost| cost as f64);
const CODE: Figure = |row| Some(row.code_bytes as f64);

impl<'a> Track<'a> {
    fn new(row: &'a Row, entries: &'a [Entry]) -> Self {
        let found: Vec<_> =
            entries.iter().filter_map(|entry| Some((&*entry.revision, entry.figures.find(row)?))).collect();
        let steps = (found.len() - 1).max(1) as f64;
        let past = found.iter().enumerate().map(|(place, &(revision, row))| (place as f64 / steps, revision, row));
        Self { row, past: past.collect() }
    }

    fn run(&self) -> String {
        format!("{}, {}, {}", self.row.target, escape(&self.row.scalar), self.row.unit)
    }

    fn before(&self) -> Option<&'a Row> {
        self.past.iter().rev().nth(1).map(|&(.., row)| row)
    }

    fn points(&self, figure: Figure) -> Vec<Point<'a>> {
        self.past
            .iter()
            .filter_map(|&(time, revision, row)| Some(Point { time, revision, value: figure(row)? }))
            .collect()
    }

    fn change(&self, figure: Figure) -> String {
        show_change(percent_change(self.before().and_then(figure), figure(self.row)))
    }

    fn large_changes(&self, link: &str) -> Vec<[String; 6]> {
        let pairs = self.before().into_iter().flat_map(|before| before.costs().into_iter().zip(self.row.costs()));
        let line = |((name, old), (_, new)): ((&str, _), _)| {
            let percent = percent_change(old, new).filter(|percent| percent.abs() >= TOLERANCE)?;
            Some([link.into(), self.run(), name.into(), number(old), number(new), show_change(Some(percent))])
        };
        pairs.filter_map(line).collect()
    }
}

fn show_change(percent: Option<f64>) -> String {
    match percent {
        None => "-".into(),
        Some(percent) if percent >= TOLERANCE => format!(r#"<b class="worse">{percent:+.1}%</b>"#),
        Some(percent) if percent <= -TOLERANCE => format!(r#"<b class="better">{percent:+.1}%</b>"#),
        Some(percent) => format!("{percent:+.1}%"),
    }
}

/// One workload across targets. Each backend's bars have a scale of their own.
fn workload_table(tracks: &[&Track<'_>]) -> String {
    let mut tracks = tracks.to_vec();
    tracks.sort_by_key(|track| (track.row.scalar != "fixed", track.row.target, track.row.unit));
    let line = |track: &&Track<'_>| {
        let row = track.row;
        let peers = tracks.iter().filter(|peer| peer.row.scalar == row.scalar);
        let largest = peers.filter_map(|peer| WORST(peer.row)).fold(0.0, f64::max);
        [
            track.run(),
            chart::bars(&[("worst", WORST(row)), ("mean", MEAN(row))], largest),
            number(MEAN(row)),
            track.change(MEAN),
            number(row.p99.map(|cost| cost as f64)),
            number(WORST(row)),
            track.change(WORST),
            number(row.stack_bytes.map(|bytes| bytes as f64)),
            chart::history(&[("worst", track.points(WORST)), ("mean", track.points(MEAN))]),
        ]
    };
    table(["Run", "", "Mean", "Change", "99%", "Worst", "Change", "Stack", "History"], tracks.iter().map(line))
}

fn size_table(tracks: &[Track<'_>]) -> String {
    let mut programs = BTreeMap::new();
    for track in tracks {
        programs.entry((&track.row.program, track.row.flash_bytes, track.row.target)).or_insert(track);
    }
    let mut programs: Vec<_> = programs.into_values().collect();
    programs.sort_by_key(|track| (&track.row.program, &track.row.map, track.row.target));
    let largest = programs.iter().filter_map(|track| CODE(track.row)).fold(0.0, f64::max);
    let line = |track: &Track<'_>| {
        let row = track.row;
        [
            format!("{} on {}", escape(&row.program), escape(&row.map)),
            row.target.to_string(),
            chart::bars(&[("mean", CODE(row))], largest),
            number(CODE(row)),
            track.change(CODE),
            number(Some(row.flash_bytes as f64)),
            chart::history(&[("mean", track.points(CODE))]),
        ]
    };
    table(["Program", "Target", "", "Code", "Change", "Flash", "History of the code"], programs.into_iter().map(line))
}

fn budget_table(budgets: &[Budget]) -> String {
    let line = |budget: &Budget| {
        let verdict = if budget.is_met()? { "met" } else { r#"<b class="worse">missed</b>"# };
        Some([escape(&budget.name).into(), number(budget.measured), number(Some(budget.limit)), verdict.into()])
    };
    table(["Budget", "Measured", "Limit", "Verdict"], budgets.iter().filter_map(line))
}

fn revision_table(entries: &[Entry]) -> String {
    let line = |entry: &Entry| {
        let [revision, date, rustc] =
            [&entry.revision, &entry.date, &entry.figures.rustc].map(|text| escape(text).into());
        [revision, date, rustc, format!(r#"<span class="faults worse">{}</span>"#, escape(&entry.faults.join("\n")))]
    };
    table(["Revision", "Date", "rustc", "Failed checks"], entries.iter().rev().map(line))
}

/// The cells are HTML already.
fn table<const N: usize>(header: [&str; N], lines: impl IntoIterator<Item = [String; N]>) -> String {
    let body: String = lines.into_iter().map(|cells| format!("<tr><td>{}\n", cells.join("<td>"))).collect();
    if body.is_empty() {
        return NONE.into();
    }
    format!("<section><table>\n<tr><th>{}\n{body}</table></section>\n", header.join("<th>"))
}
