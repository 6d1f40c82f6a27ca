//! What the reports on every kind of level share.

use crate::output::printable;
use anyhow::Result;
use serde_json::Value;
use std::io::{self, Write};
use std::time::Instant;

/// What `load` gives, and the milliseconds that it took.
pub(super) fn timed<T>(load: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let start = Instant::now();
    Ok((load()?, (start.elapsed().as_secs_f64() * 1e4).round() / 10.0))
}

/// Prints an object as JSON, or a line for each key.
pub(super) fn print(report: &Value, as_json: bool) -> Result<()> {
    let mut out = io::stdout().lock();
    if as_json {
        return Ok(writeln!(out, "{report}")?);
    }
    for (key, value) in report.as_object().into_iter().flatten() {
        let text = match value {
            // A baked level does not keep the counts of its source.
            Value::Null => continue,
            // Their text has gone to standard error.
            Value::Array(warnings) if key == "warnings" => warnings.len().to_string(),
            Value::Array(items) => items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
            Value::Object(counts) if counts.is_empty() => continue,
            Value::Object(counts) => {
                Vec::from_iter(counts.iter().map(|(name, count)| format!("{name} {count}"))).join(", ")
            }
            Value::String(text) => printable(text),
            other => other.to_string(),
        };
        writeln!(out, "{:<16}{text}", key.replace('_', " "))?;
    }
    Ok(())
}
