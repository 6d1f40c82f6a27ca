//! A map with room for 10,000 players, which none of the corpus has: a hall of 8,192 by 8,192 units with 256 pillars.

use hulltrace_tests::raw_map::{EMPTY, Model, Plane, RawMap, SOLID};

/// Half the side of the hall, of the square around each pillar, and of a pillar.
const HALL: f32 = 4096.0;
const BAY: f32 = 256.0;
const PILLAR: f32 = 64.0;

const HEIGHT: f32 = 256.0;

/// The half-widths and half-heights of the four hulls.
const HULLS: [[f32; 2]; 4] = [[0.0; 2], [16.0, 36.0], [32.0; 2], [16.0, 18.0]];

/// The bytes of its BSP file.
pub(crate) fn hall() -> Vec<u8> {
    let mut map = RawMap::empty();
    let roots = HULLS.map(|[radius, half_height]| {
        let inside = bays(&mut map, [0.0; 2], [HALL; 2], radius);
        let side = HALL - radius;
        map.cuboid([[-side, -side, half_height], [side, side, HEIGHT - half_height]], inside, SOLID)
    });
    map.models.push(Model { bounds: [[-HALL, -HALL, 0.0], [HALL, HALL, HEIGHT]], roots });
    // A tree whose root is the last node counts as empty.
    map.node(Plane::axial(0, 0.0), EMPTY, EMPTY);
    map.entity(&[("classname", "info_player_start"), ("origin", "0 0 37")]);
    map.bytes()
}

/// Adds the tree of a rectangle of bays for a hull of this radius, and returns its root.
fn bays(map: &mut RawMap, middle: [f32; 2], mut half_sides: [f32; 2], radius: f32) -> i32 {
    let axis = usize::from(half_sides[1] > half_sides[0]);
    if half_sides[axis] <= BAY {
        let [x, y] = middle;
        let side = PILLAR + radius;
        return map.cuboid([[x - side, y - side, -HEIGHT], [x + side, y + side, 2.0 * HEIGHT]], SOLID, EMPTY);
    }
    half_sides[axis] /= 2.0;
    let [front, back] = [1.0, -1.0].map(|sign| {
        let mut part = middle;
        part[axis] += sign * half_sides[axis];
        bays(map, part, half_sides, radius)
    });
    map.node(Plane::axial(axis, middle[axis]), front, back)
}
