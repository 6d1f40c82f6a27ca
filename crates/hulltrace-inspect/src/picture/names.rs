//! Dots with names, which stay inside their panel and off one another.

use super::svg::{INK, Panel, Svg, polyline, stroke};
use glam::{DVec2, IVec2};

const DOT_RADIUS: f64 = 5.0;

/// A name's height, and a generous width for each of its letters, in pixels.
const LINE_HEIGHT: f64 = 16.0;
const LETTER_WIDTH: f64 = 9.0;

/// A longer name is cut short.
const MAX_LETTERS: usize = 32;

/// A name is tried this many steps from its dot: to either side, and up and down.
const COLUMNS: i32 = 8;
const ROWS: i32 = 20;

/// A point of the picture, its colour, and its name, which may be empty.
pub(super) type Dot<'a> = (DVec2, &'a str, &'a str);

/// A rectangle of the picture.
#[derive(Clone, Copy, Debug)]
struct Area {
    middle: DVec2,
    half: DVec2,
}

impl Area {
    fn overlaps(&self, other: &Self) -> bool {
        (self.middle - other.middle).abs().cmplt(self.half + other.half).all()
    }
}

/// The dots at the two ends of a path.
pub(super) fn ends<'a>(start: DVec2, end: DVec2) -> [Dot<'a>; 2] {
    [(start, "#fff", "start"), (end, INK, "end")]
}

/// Draws dots and their names. A dot beyond the panel is drawn at its edge, and a name with no room is left out.
pub(super) fn draw(svg: &mut Svg, panel: &Panel, dots: &[Dot<'_>]) {
    let places = Vec::from_iter(dots.iter().map(|dot| dot.0.max(panel.corner).min(panel.corner + panel.size)));
    let mut taken = Vec::from_iter(places.iter().map(|&middle| Area { middle, half: DVec2::splat(DOT_RADIUS) }));
    let mut names = Vec::new();
    for (&at, &(_, _, name)) in places.iter().zip(dots).filter(|(_, dot)| !dot.2.is_empty()) {
        let name = shortened(name);
        let Some(area) = room_for(&name, at, panel, &taken) else { continue };
        let nearest = at.clamp(area.middle - area.half, area.middle + area.half);
        if nearest.distance(at) > LINE_HEIGHT {
            svg.markup(format_args!(r#"<path d="{}" {}/>"#, polyline([at, nearest]), stroke(INK, 0.7)));
        }
        taken.push(area);
        names.push((area.middle, name));
    }
    for (DVec2 { x, y }, (_, fill, _)) in places.into_iter().zip(dots) {
        svg.markup(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{DOT_RADIUS}" fill="{fill}" stroke="{INK}" stroke-width="1.5"/>"#
        ));
    }
    // The white edge keeps a name legible over paths.
    let style = r##"font-size="13" font-weight="bold" text-anchor="middle" stroke="#fff" stroke-width="3" paint-order="stroke""##;
    for (middle, name) in names {
        svg.text(middle + DVec2::Y * 4.5, style, &name);
    }
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(MAX_LETTERS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into(),
    }
}

/// The nearest place to a dot at which a name lies in the panel and covers nothing that is taken.
fn room_for(name: &str, dot: DVec2, panel: &Panel, taken: &[Area]) -> Option<Area> {
    let is_wide = |letter: char| !letter.is_ascii() || "MWmw@%".contains(letter);
    let width: f64 = name.chars().map(|letter| if is_wide(letter) { 1.6 * LETTER_WIDTH } else { LETTER_WIDTH }).sum();
    let half = DVec2::new(width, LINE_HEIGHT) / 2.0;
    // One step in any direction just clears the dot. Of places that are as near, the higher comes first.
    let step = half + DOT_RADIUS + 2.0;
    let offsets = (-ROWS..=ROWS).flat_map(|row| (-COLUMNS..=COLUMNS).map(move |column| IVec2::new(column, row)));
    let areas = offsets.map(|offset| Area { middle: dot + offset.as_dvec2() * step, half });
    let fits = |area: &Area| panel.contains(area.middle - half) && panel.contains(area.middle + half);
    let free = areas.filter(|area| fits(area) && !taken.iter().any(|other| other.overlaps(area)));
    free.min_by_key(|area| area.middle.distance(dot).round() as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_in_a_corner_gets_names_in_the_panel_and_off_one_another() {
        let panel =
            Panel { corner: DVec2::splat(80.0), size: DVec2::new(1000.0, 320.0), low: DVec2::ZERO, high: DVec2::ONE };
        let mut svg = Svg::default();
        draw(&mut svg, &panel, &[(DVec2::new(-500.0, 81.0), INK, "bot 10"); 24]);
        let text = svg.finish(500.0);
        let place = |line: &str| DVec2::from([1, 3].map(|part| line.split('"').nth(part).unwrap().parse().unwrap()));
        let names = Vec::from_iter(text.lines().filter(|line| line.starts_with("<text")).map(place));
        assert_eq!(names.len(), 24);
        for (index, &name) in names.iter().enumerate() {
            assert!(panel.contains(name - DVec2::new(24.0, 11.0)) && panel.contains(name + DVec2::new(24.0, 3.0)));
            assert!(
                names[..index].iter().all(|other| (other.x - name.x).abs() > 48.0 || (other.y - name.y).abs() > 14.0)
            );
        }
    }
}
