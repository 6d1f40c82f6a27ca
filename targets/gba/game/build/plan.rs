//! A hull level from above, drawn by tracing down at each pixel.

use crate::art::{MAP_PIXELS, UNITS_PER_PIXEL};
use anyhow::Result;
use hulltrace::hull::{Contents, Hull, Query, World};
use hulltrace_maps::HullMap;
use hulltrace_maps::bsp::{Bsp, Placement};

/// Just below the ceiling, and below the bottom of the pool.
const TOP: f32 = 500.0;
const BOTTOM: f32 = -500.0;

/// The side of a square of the floor's pattern, in units.
const CHEQUER: f32 = 64.0;

// Places in `COLOURS`. The first colour is what shows outside the map.
const FLOOR: u8 = 1;
const SHALLOWS: u8 = 3;
const DEEPS: u8 = 4;
const LADDER: u8 = 5;
const RAISED: u8 = 6;

/// The top of each band of height but the last, in units. The low ones tell one stair from the next.
const BANDS: [f32; 9] = [20.0, 40.0, 58.0, 77.0, 100.0, 135.0, 170.0, 205.0, 235.0];

pub const COLOURS: [[u8; 3]; 16] = [
    [16, 16, 24],
    [48, 64, 64],
    [56, 72, 72],
    [88, 160, 224],
    [40, 96, 192],
    [248, 216, 0],
    [72, 112, 80],
    [88, 136, 88],
    [112, 152, 88],
    [136, 168, 96],
    [168, 184, 104],
    [192, 192, 120],
    [208, 200, 144],
    [224, 208, 168],
    [232, 224, 192],
    [248, 240, 224],
];

/// A place in [`COLOURS`] for each pixel, row by row from the north. What moves is left to the sprites.
pub fn draw(bsp: &Bsp) -> Result<Vec<u8>> {
    let still = |placement: Placement| {
        let mut map = HullMap::<f32>::from_bsp(bsp, 0, &placement)?;
        for id in map.mechanisms().ids() {
            map.scene().destroy(id, &mut |_| {});
        }
        anyhow::Ok(map)
    };
    let map = still(Placement::default())?;
    let with_ladders = still(Placement::default().with_solid_class("func_ladder"))?;
    let centre = |pixel: i32| ((pixel - MAP_PIXELS / 2) as f32 + 0.5) * UNITS_PER_PIXEL as f32;
    let pixel = |at| colour(&map.world(), &with_ladders.world(), centre(at % MAP_PIXELS), -centre(at / MAP_PIXELS));
    (0..MAP_PIXELS * MAP_PIXELS).map(pixel).collect()
}

fn colour(world: &World<'_, f32>, with_ladders: &World<'_, f32>, x: f32, y: f32) -> Result<u8> {
    let down = Query::new(Hull::Point, [x, y, TOP], [x, y, BOTTOM]);
    let surface = world.trace(&down)?.end();
    let height = surface[2];
    Ok(if with_ladders.trace(&down)?.end()[2] > height {
        LADDER
    } else if world.contents(surface)? == Contents::WATER {
        if height > -64.0 { SHALLOWS } else { DEEPS }
    } else if height < 1.0 {
        FLOOR + ((x / CHEQUER).floor() + (y / CHEQUER).floor()).rem_euclid(2.0) as u8
    } else {
        RAISED + BANDS.iter().filter(|&&top| height > top).count() as u8
    })
}
