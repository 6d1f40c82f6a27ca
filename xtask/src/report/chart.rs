//! The report's small pictures, as inline SVG.

use crate::figures::table::number;
use crate::figures::{TOLERANCE, percent_change};
use html_escape::encode_text as escape;

/// The size of a history's chart and the margin inside it, in pixels.
const WIDTH: f64 = 200.0;
const HEIGHT: f64 = 44.0;
const MARGIN: f64 = 4.0;

/// The length of the longest bar, in pixels.
const BAR: f64 = 160.0;

/// One figure of one run.
pub(super) struct Point<'a> {
    /// From 0 for the oldest run to 1 for the latest.
    pub(super) time: f64,
    pub(super) revision: &'a str,
    pub(super) value: f64,
}

/// Lines, each with its class in the style sheet, as percentages of their own last values. A band marks the
/// tolerance on either side, and the scale is never closer than twice that.
pub(super) fn history(lines: &[(&str, Vec<Point<'_>>)]) -> String {
    let percents = |points: &[Point<'_>]| -> Vec<_> {
        let last = points.last().map(|point| point.value);
        points.iter().map(|point| percent_change(last, Some(point.value)).unwrap_or(0.0)).collect()
    };
    let all: Vec<_> = lines.iter().flat_map(|(_, points)| percents(points)).collect();
    let top = all.iter().copied().fold(2.0 * TOLERANCE, f64::max);
    let bottom = all.iter().copied().fold(-2.0 * TOLERANCE, f64::min);
    let y = |percent: f64| MARGIN + (HEIGHT - 2.0 * MARGIN) * (top - percent) / (top - bottom);

    let band = y(-TOLERANCE) - y(TOLERANCE);
    let mut svg = format!(r#"<svg width="{WIDTH}" height="{HEIGHT}">"#);
    svg += &format!(r#"<rect class="band" y="{:.1}" width="{WIDTH}" height="{band:.1}"/>"#, y(TOLERANCE));
    for (class, points) in lines {
        let mut corners = Vec::new();
        let mut dots = String::new();
        for (point, percent) in points.iter().zip(percents(points)) {
            let x = MARGIN + (WIDTH - 2.0 * MARGIN) * point.time;
            let title = format!("{}: {}", escape(point.revision), number(Some(point.value)));
            corners.push(format!("{x:.1},{:.1}", y(percent)));
            dots += &format!(r#"<circle cx="{x:.1}" cy="{:.1}" r="2.5"><title>{title}</title></circle>"#, y(percent));
        }
        svg += &format!(r#"<g class="{class}"><polyline points="{}"/>{dots}</g>"#, corners.join(" "));
    }
    svg + "</svg>"
}

/// Bars from zero, each with its class in the style sheet. A later one is drawn over an earlier one.
pub(super) fn bars(values: &[(&str, Option<f64>)], largest: f64) -> String {
    let bar = |&(class, value): &(&str, Option<f64>)| {
        Some(format!(r#"<rect class="{class}" width="{:.1}" height="10"/>"#, BAR * value? / largest.max(1.0)))
    };
    format!(r#"<svg width="{BAR}" height="10">{}</svg>"#, values.iter().filter_map(bar).collect::<String>())
}
