//! A small SVG canvas, and the scales and axes of its panels.

use glam::DVec2;
use std::fmt::{Display, Write};

pub(super) const WIDTH: f64 = 1200.0;
pub(super) const INK: &str = "#1f2933";
pub(super) const FAINT_INK: &str = "#616e7c";

/// Room for the labels of a panel's vertical axis, and the matching room on the right.
pub(super) const LEFT: f64 = 72.0;
pub(super) const RIGHT: f64 = 32.0;

#[derive(Default)]
pub(super) struct Svg(String);

impl Svg {
    /// Appends markup, which must hold no text from a file or a user.
    pub(super) fn markup(&mut self, markup: impl Display) {
        let _ = writeln!(self.0, "{markup}");
    }

    /// Appends any text, at its baseline.
    pub(super) fn text(&mut self, at: DVec2, attributes: &str, text: &str) {
        let escaped = text.chars().fold(String::new(), |mut escaped, c| {
            match c {
                '&' | '<' | '>' => _ = write!(escaped, "&#{};", u32::from(c)),
                // XML cannot hold these at all.
                _ if c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}') => escaped.push('\u{FFFD}'),
                _ => escaped.push(c),
            }
            escaped
        });
        self.markup(format_args!(r#"<text x="{:.1}" y="{:.1}" {attributes}>{escaped}</text>"#, at.x, at.y));
    }

    pub(super) fn heading(&mut self, title: &str, subtitle: &str) {
        self.text(DVec2::new(LEFT, 38.0), r#"font-size="24" font-weight="bold""#, title);
        self.text(DVec2::new(LEFT, 62.0), &format!(r#"font-size="15" fill="{FAINT_INK}""#), subtitle);
    }

    /// A row of the legend: for each entry, the attributes of a sample line and its name.
    pub(super) fn legend(&mut self, y: f64, entries: &[(String, &str)]) {
        let mut x = LEFT;
        for (stroke, name) in entries {
            self.markup(format_args!(r#"<path d="M{x} {}h26" {stroke}/>"#, y - 5.0));
            self.text(DVec2::new(x + 34.0, y), r#"font-size="14""#, name);
            x += 62.0 + 7.4 * name.len() as f64;
        }
    }

    pub(super) fn finish(self, height: f64) -> String {
        let size = format!(r#"width="{WIDTH}" height="{height:.0}""#);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} viewBox=\"0 0 {WIDTH} {height:.0}\" font-family=\"sans-serif\" \
             fill=\"{INK}\" stroke-linejoin=\"round\">\n<rect {size} fill=\"#fff\"/>\n{}</svg>\n",
            self.0
        )
    }
}

pub(super) fn stroke(colour: &str, width: f64) -> String {
    format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#)
}

/// The data of a path through points. Those that land on the one before are left out.
pub(super) fn polyline(points: impl IntoIterator<Item = DVec2>) -> String {
    let mut rounded: Vec<_> = points.into_iter().map(|point| (point * 10.0).round() / 10.0).collect();
    rounded.dedup();
    rounded.iter().enumerate().fold(String::new(), |mut data, (index, point)| {
        let _ = write!(data, "{}{} {}", if index == 0 { 'M' } else { 'L' }, point.x, point.y);
        data
    })
}

/// A rectangle of the picture that shows a range of values, with the second value upwards.
#[derive(Clone, Copy)]
pub(super) struct Panel {
    pub(super) corner: DVec2,
    pub(super) size: DVec2,
    pub(super) low: DVec2,
    pub(super) high: DVec2,
}

impl Panel {
    pub(super) fn place(&self, value: DVec2) -> DVec2 {
        let share = (value - self.low) / (self.high - self.low);
        self.corner + DVec2::new(share.x, 1.0 - share.y) * self.size
    }

    /// Whether a point of the picture lies in the panel.
    pub(super) fn contains(&self, point: DVec2) -> bool {
        point.cmpge(self.corner).all() && point.cmple(self.corner + self.size).all()
    }

    pub(super) fn bottom(&self) -> f64 {
        self.corner.y + self.size.y
    }

    pub(super) fn rectangle(&self) -> String {
        format!(r#"x="{}" y="{}" width="{}" height="{:.1}""#, self.corner.x, self.corner.y, self.size.x, self.size.y)
    }

    /// Draws the frame, a grid at round values, and the names of the axes.
    pub(super) fn axes(&self, svg: &mut Svg, [across, up]: [&str; 2], round: fn(f64) -> f64) {
        let (grid, label) =
            (format!(r#"{} opacity="0.12""#, stroke(INK, 1.0)), format!(r#"font-size="12" fill="{FAINT_INK}""#));
        for axis in 0..2 {
            let (least, most) = (self.low.min(self.high)[axis], self.low.max(self.high)[axis]);
            let step = round((most - least) / self.size[axis] * 56.0);
            for count in (least / step).ceil() as i64..=(most / step).floor() as i64 {
                let value = (count as f64 * step * 1e6).round() / 1e6;
                let at = self.place(DVec2::splat(value));
                let (line, text_at, anchor) = if axis == 0 {
                    (
                        format!("M{:.1} {}v{:.1}", at.x, self.corner.y, self.size.y),
                        DVec2::new(at.x, self.bottom() + 17.0),
                        "middle",
                    )
                } else {
                    (
                        format!("M{} {:.1}h{}", self.corner.x, at.y, self.size.x),
                        DVec2::new(self.corner.x - 7.0, at.y + 4.0),
                        "end",
                    )
                };
                svg.markup(format_args!(r#"<path d="{line}" {grid}/>"#));
                svg.text(text_at, &format!(r#"{label} text-anchor="{anchor}""#), &value.to_string());
            }
        }
        svg.markup(format_args!("<rect {} {}/>", self.rectangle(), stroke(FAINT_INK, 1.0)));
        let name = r#"font-size="13" text-anchor="middle""#;
        svg.text(DVec2::new(self.corner.x + self.size.x / 2.0, self.bottom() + 36.0), name, across);
        svg.text(
            DVec2::new(-(self.corner.y + self.size.y / 2.0), 20.0),
            &format!(r#"{name} transform="rotate(-90)""#),
            up,
        );
    }
}

/// The next power of two, as maps are drawn on.
pub(super) fn binary_step(least: f64) -> f64 {
    least.log2().ceil().exp2()
}

/// The next 1, 2 or 5 times a power of ten.
pub(super) fn decimal_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}
