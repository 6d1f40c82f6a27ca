//! The faces of the tiles in a view.

use super::super::svg::{Svg, polyline, stroke};
use super::View;
use hulltrace::tile::{Faces, PIXEL, World};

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
        let faces = world.faces([column, row]);
        let at = |x: f64, y: f64| {
            view.place([f64::from(column) + x, f64::from(row) + y].map(|tiles| tiles * f64::from(size)))
        };
        let [floor_west, floor_east] = ends(faces.north, size);
        let ceiling = ends(faces.south, size).map(|depth| 1.0 - depth);
        let corners = [at(0.0, floor_west), at(1.0, floor_east), at(1.0, ceiling[1]), at(0.0, ceiling[0])];
        let is_slope = |face: u8| face & 7 > 1;
        if (faces.north != 0 && faces.south != 0)
            || faces.east | faces.west != 0
            || is_slope(faces.north)
            || is_slope(faces.south)
        {
            filled += &(polyline(corners) + "Z");
        }
        let sides = [(faces.north, [0, -1]), (faces.east, [1, 0]), (faces.south, [0, 1]), (faces.west, [-1, 0])];
        for (side, (face, [dx, dy])) in sides.into_iter().enumerate() {
            let from = corners[side];
            let to = corners[(side + 1) % 4];
            let is_inner = !(dx == 0 && is_slope(face)) && covers(world.faces([column + dx, row + dy]), side);
            if face != 0 && !is_inner && from != to {
                let middle = from.midpoint(to);
                lines[side] += &(polyline([from, to])
                    + &polyline([middle, middle - (to - from).perp().normalize() * scale * 0.22]));
            }
        }
        if faces.is_pole() {
            lines[4] += &polyline([at(0.5, 0.0), at(0.5, 1.0)]);
        }
        if faces.misc & 127 == Faces::DEADLY || faces.north == 9 {
            lines[5] +=
                &polyline((0..5).map(|point| at(f64::from(point) / 4.0, if point % 2 == 0 { 0.8 } else { 0.3 })));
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

/// The depth of a floor or ceiling at the west and the east end, in tiles.
fn ends(face: u8, size: i32) -> [f64; 2] {
    let half_tiles = |x| (f64::from(Faces::depth(face, x, size)) / f64::from(size) * 2.0).round() / 2.0;
    if face == 0 { [0.0; 2] } else { [0, size - PIXEL].map(half_tiles) }
}

/// Whether a tile hides the side of its neighbour that points at it: 0 for a north side, and so on clockwise.
fn covers(tile: Faces, side: usize) -> bool {
    let [floor, ceiling] = [tile.north & 7, tile.south & 7];
    let is_full = floor == 1 && ceiling == 1 && tile.east != 0 && tile.west != 0;
    let fills_side = match side {
        0 => floor > 1,
        1 => [floor, ceiling].iter().any(|shape| matches!(shape, 2 | 4)),
        2 => ceiling > 1,
        _ => [floor, ceiling].iter().any(|shape| matches!(shape, 5 | 7)),
    };
    is_full || fills_side
}
