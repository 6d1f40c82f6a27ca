//! The faces of the tiles in a view.

use super::super::svg::{Svg, polyline, stroke};
use super::View;
use crate::tile_outline::Outline;
use glam::DVec2;
use hulltrace::tile::World;

/// The colour and the name of each kind of line.
const STYLES: [(&str, &str); 6] = [
    ("#2f9e44", "floor"),
    ("#1b5fd0", "pushes east"),
    ("#8a4fd3", "ceiling"),
    ("#f08c00", "pushes west"),
    ("#9c6b30", "pole"),
    ("#e64980", "deadly"),
];

/// Draws them, and returns the legend of those that there are.
pub(super) fn draw(svg: &mut Svg, world: &World<'_>, view: &View) -> Vec<(String, &'static str)> {
    let size = world.level().tile_size();
    let mut filled = String::new();
    let mut lines = STYLES.map(|_| String::new());
    let scale = view.panel.size.x / f64::from(view.area.size()[0]) * f64::from(size);
    for ([column, row], _) in world.touching(&view.area) {
        let outline = Outline::of(world, [column, row]);
        let at = |point: DVec2| view.place(((DVec2::new(column.into(), row.into()) + point) * f64::from(size)).into());
        if outline.is_filled {
            filled += &(polyline(outline.corners.map(at)) + "Z");
        }
        for (side, ends) in outline.sides() {
            let [from, to] = ends.map(at);
            let middle = from.midpoint(to);
            lines[side] += &polyline([from, to]);
            lines[side] += &polyline([middle, middle - (to - from).perp().normalize() * scale * 0.22]);
        }
        if outline.is_pole {
            lines[4] += &polyline([0.0, 1.0].map(|y| at(DVec2::new(0.5, y))));
        }
        if outline.is_deadly {
            let spike = |point: i32| DVec2::new(f64::from(point) / 4.0, if point % 2 == 0 { 0.8 } else { 0.3 });
            lines[5] += &polyline((0..5).map(spike).map(at));
        }
    }
    svg.markup(format_args!(r##"<path d="{filled}" fill="#dde2e8"/>"##));
    let used = STYLES.iter().zip(&lines).filter(|(_, data)| !data.is_empty());
    let draw = |(&(colour, name), data)| {
        svg.markup(format_args!(r#"<path d="{data}" {}/>"#, stroke(colour, (scale / 8.0).clamp(0.6, 2.5))));
        (stroke(colour, 2.5), name)
    };
    used.map(draw).collect()
}
