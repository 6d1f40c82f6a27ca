//! Speed as a ratio within one run.
//!
//! Criterion times one function after another, so on a shared machine the ratio of its means drifts
//! with the load. These ratios come from alternating the two sides instead.

use std::time::Instant;

const ROUNDS: usize = 61;

/// The times of two sides of a comparison.
pub struct Comparison {
    /// The median time of the other side, in nanoseconds for each operation.
    pub theirs: f64,
    /// The same for ours.
    pub ours: f64,
    /// The median of the rounds' ratios of their time to ours.
    pub ratio: f64,
}

/// Times both sides in turn, each after a run to warm the caches. One run does `operations` operations.
pub fn compare(operations: usize, mut theirs: impl FnMut(), mut ours: impl FnMut()) -> Comparison {
    let time = |run: &mut dyn FnMut()| {
        run();
        let start = Instant::now();
        run();
        start.elapsed().as_secs_f64() * 1e9 / operations as f64
    };
    let rounds = [(); ROUNDS].map(|()| (time(&mut theirs), time(&mut ours)));
    let median = |of: fn((f64, f64)) -> f64| {
        let mut values = rounds.map(of);
        values.sort_by(f64::total_cmp);
        values[ROUNDS / 2]
    };
    Comparison {
        theirs: median(|round| round.0),
        ours: median(|round| round.1),
        ratio: median(|round| round.0 / round.1),
    }
}

/// Prints the head of a Markdown table with columns for these maps.
pub fn print_header(maps: &[&str]) {
    let columns: String = maps.iter().map(|map| format!(" `{map}`, ns: theirs / ours | Times |")).collect();
    println!("| Work |{columns} Mean times |\n|---|{}---|", "---|---|".repeat(maps.len()));
}

/// Prints a row of that table: the times and their ratio on each map, then the geometric mean of the ratios.
pub fn print_row(work: &str, maps: &[Comparison]) {
    let cells = |map: &Comparison| format!(" {:.0} / {:.0} | {:.2} |", map.theirs, map.ours, map.ratio);
    let mean = maps.iter().map(|map| map.ratio).product::<f64>().powf(1.0 / maps.len() as f64);
    println!("| {work} |{} {mean:.2} |", maps.iter().map(cells).collect::<String>());
}

/// Whether the arguments ask for the table of ratios: none do, and so does the filter `ratios`.
pub fn wanted() -> bool {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    arguments.iter().any(|argument| argument == "--bench")
        && arguments.iter().all(|argument| argument == "--bench" || argument == "ratios")
}
