//! The part of the report that lists every figure of the saved baseline.

use super::table;
use crate::figures::table::{number, whole};
use crate::figures::{Figures, Row};
use html_escape::encode_text as escape;
use std::collections::BTreeMap;

const HEADER: [&str; 12] = [
    "Workload",
    "Backend",
    "Mean",
    "99%",
    "Worst",
    "Mean, no index",
    "Worst, no index",
    "Stack",
    "Code",
    "Flash",
    "IWRAM",
    "Checksum",
];

/// A table for each target and unit, folded away until it is opened. The whole games have one of their own.
pub(super) fn tables(figures: &Figures) -> String {
    let mut html = format!(
        "<p>These are the figures that <code>--check</code> compares with, from rustc {}.\n",
        escape(&figures.rustc)
    );
    if let Some(bytes) = figures.trace_code_bytes {
        html += &format!("The fixed-point trace alone takes {} bytes of flash on the Cortex-M0.\n", whole(Some(bytes)));
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for row in &figures.rows {
        groups.entry((!row.is_of_a_game(), row.target, row.unit)).or_default().push(row);
    }
    for ((_, target, unit), rows) in groups {
        let games = if rows[0].is_of_a_game() { "Whole games on " } else { "" };
        let table = table(HEADER, rows.into_iter().map(cells));
        html += &format!("<details><summary>{games}{target}, {unit}</summary>\n{table}</details>\n");
    }
    html
}

fn cells(row: &Row) -> [String; HEADER.len()] {
    [
        format!("{} on {}", escape(&row.workload), escape(&row.map)),
        escape(&row.scalar).into(),
        number(row.per_op),
        whole(row.p99),
        whole(row.worst),
        number(row.plain_per_op),
        whole(row.plain_worst),
        whole(row.stack_bytes),
        whole(Some(row.code_bytes)),
        whole(Some(row.flash_bytes)),
        whole(row.iwram_bytes),
        escape(&row.checksum).into(),
    ]
}
