//! Seams as a table for people, as CSV, and as JSON.

use hulltrace::Scalar;
use hulltrace::hull::Hull;
use hulltrace_inspect::seams::{Seam, Verdict};
use serde_json::{Map, Value, json};
use std::io::{self, Write};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    /// For reading.
    Table,
    /// A row for each seam.
    Csv,
    /// An array with an object for each seam, keyed as the CSV is.
    Json,
}

const COLUMNS: [&str; 20] = [
    "hull",
    "lower_model",
    "upper_model",
    "x0",
    "y0",
    "x1",
    "y1",
    "z",
    "nx",
    "ny",
    "walkable",
    "z1",
    "seam",
    "side_node",
    "top_node",
    "lower_first",
    "reason",
    "push_yaw",
    "drops",
    "spoiled_drops",
];

pub(super) fn write<S: Scalar>(out: &mut impl Write, format: Format, seams: &[Seam<S>]) -> io::Result<()> {
    let mut numbered = (1..).zip(seams);
    match format {
        Format::Table if seams.is_empty() => writeln!(out, "No seam holds a player."),
        Format::Table => numbered.try_for_each(|(number, seam)| write_entry(out, number, seam)),
        Format::Csv => {
            writeln!(out, "{}", COLUMNS.join(","))?;
            numbered.try_for_each(|(number, seam)| {
                writeln!(out, "{}", cells(number, seam).map(|cell| plain(&cell)).join(","))
            })
        }
        Format::Json => {
            let object =
                |(number, seam)| Map::from_iter(COLUMNS.map(String::from).into_iter().zip(cells(number, seam)));
            writeln!(out, "{}", Value::from_iter(numbered.map(object)))
        }
    }
}

/// A number to `places` decimals, without a fraction if it is whole.
fn rounded(value: f64, places: i32) -> Value {
    let value = (value * 10f64.powi(places)).round() / 10f64.powi(places);
    if value.fract() == 0.0 { json!(value as i64) } else { json!(value) }
}

fn plain(cell: &Value) -> String {
    match cell {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

fn heights<S: Scalar>(seam: &Seam<S>, lands: bool) -> Value {
    seam.drops.iter().filter(|fall| fall.lands == lands).map(|fall| fall.height).collect()
}

fn cells<S: Scalar>(number: usize, seam: &Seam<S>) -> [Value; COLUMNS.len()] {
    let [[x0, y0, z0], [x1, y1, z1]] = seam.ends.map(|end| end.map(|coordinate| rounded(coordinate, 3)));
    let [nx, ny] = seam.normal.map(|component| rounded(component, 6));
    let reason = match seam.verdict {
        Verdict::Holds => "holds",
        Verdict::UpperModelFirst => "upper_model_first",
        Verdict::TopNodeFirst => "top_node_first",
        _ => "falls_anyway",
    };
    [
        json!(seam.hull.index()),
        json!(seam.lower_model),
        json!(seam.upper_model),
        x0,
        y0,
        x1,
        y1,
        z0,
        nx,
        ny,
        json!(u8::from(seam.holds())),
        z1,
        json!(number),
        json!(seam.side_node),
        json!(seam.top_node),
        json!(u8::from(seam.lower_first)),
        json!(reason),
        rounded(seam.push_yaw(), 3),
        heights(seam, true),
        heights(seam, false),
    ]
}

fn write_entry<S: Scalar>(out: &mut impl Write, number: usize, seam: &Seam<S>) -> io::Result<()> {
    let stance = if seam.hull == Hull::Crouched { "crouched" } else { "standing" };
    let [from, to] = seam.ends.map(|end| end.map(|coordinate| rounded(coordinate, 2).to_string()).join(", "));
    let verdict = if seam.holds() { "holds" } else { "does not hold" };
    writeln!(out, "{number:>3}  {stance}  ({from}) to ({to})  {verdict}")?;
    writeln!(out, "     why    {}", seam.reason())?;
    if seam.holds() {
        let [x, y] = seam.normal.map(|component| rounded(-component, 3));
        writeln!(out, "     push   towards ({x}, {y}): face yaw {} and hold forward", rounded(seam.push_yaw(), 2))?;
        let [landing, spoiled] = [true, false].map(|lands| plain(&heights(seam, lands)));
        let spoiled = if spoiled.is_empty() { spoiled } else { format!("; spoiled by rounding: {spoiled}") };
        writeln!(out, "     drops  {}{spoiled}", if landing.is_empty() { "none from rest" } else { &landing })?;
    }
    Ok(())
}
