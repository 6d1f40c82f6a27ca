//! The picture: a scrolling map, the player, and lines of text over both.

use crate::art::{FIRST_CHARACTER, LIFT_TILE, MAP_PIXELS, MEADOW_PIXELS, RUNNER_TILE, UNITS_PER_PIXEL};
use crate::hardware::{address, write};
use crate::meadow::Meadow;
use core::iter;
use hulltrace::hull::Hull;
use hulltrace::movement::Player;
use hulltrace::tile::{Facing, Hits, PIXEL};
use hulltrace::{Aabb, Fixed};

const WIDTH: i32 = 240;
const HEIGHT: i32 = 160;
const COLUMNS: usize = 30;
const SPRITE_SIZE: i32 = 8;

/// The pixels that the text covers, at the top and at the bottom.
const TEXT_ABOVE: i32 = 16;
const TEXT_BELOW: i32 = 8;

const CYCLES_PER_FRAME: u32 = 280_896;

// Tiles are found in steps of 16 KB of video RAM, and layouts in steps of 2 KB.
const FONT_TILES: u16 = 2;
const TEXT_LAYOUT: u16 = 27;
const MAP_LAYOUT: u16 = 28;

const FORCED_BLANK: u16 = 1 << 7;
const SHOW_TEXT_MAP_AND_SPRITES: u16 = 1 << 8 | 1 << 9 | 1 << 12;
const SPRITE_TILES_IN_ORDER: u16 = 1 << 6;
const FOUR_BLOCKS: u16 = 3 << 14;
const BEHIND_TEXT: u16 = 1;
const SECOND_PALETTE: u16 = 1 << 12;
const WIDE_SPRITE: u16 = 1 << 14;
const SECOND_SIZE: u16 = 1 << 14;
const MIRRORED: u16 = 1 << 12;
const HIDDEN_SPRITE: [u16; 4] = [1 << 9, 0, 0, 0];

macro_rules! picture {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name)).as_chunks().0.iter().copied().map(u16::from_le_bytes)
    };
}

fn layout(number: u16) -> usize {
    address::VIDEO_RAM + usize::from(number) * 0x800
}

/// Fills video memory for the view from above, and turns the display on.
pub fn start_course() {
    start(FOUR_BLOCKS, || {
        write(address::PALETTES, picture!("map-palette"));
        write(address::VIDEO_RAM, picture!("map-tiles"));
        write(layout(MAP_LAYOUT), picture!("map-layout"));
        text(20, 1, *b"HEIGHT");
        text(0, 19, *b"A JUMP B DUCK L LIFT R SIDE   ");
    });
}

/// Fills video memory for the room with a door and a lift, and turns the display on.
pub fn start_lobby() {
    start(FOUR_BLOCKS, || {
        write(address::PALETTES, picture!("map-palette"));
        write(address::VIDEO_RAM, picture!("lobby-tiles"));
        write(layout(MAP_LAYOUT), picture!("lobby-layout"));
        text(20, 1, *b"HEIGHT");
        text(0, 19, *b"A JUMP  B DUCK  L BACK        ");
    });
}

/// Fills video memory for the side view, and turns the display on.
pub fn start_meadow() {
    start(0, || {
        write(address::PALETTES, picture!("meadow-palette"));
        write(address::VIDEO_RAM, picture!("meadow-tiles"));
        text(20, 1, *b"HITS");
        text(0, 19, *b"A JUMP  UP CLIMB  R TOP VIEW  ");
    });
}

fn start(map_size: u16, fill: impl FnOnce()) {
    write(address::DISPLAY_CONTROL, [FORCED_BLANK]);
    write(address::PALETTES + 32, picture!("palette"));
    write(address::SPRITE_PALETTES, picture!("palette"));
    write(address::VIDEO_RAM + usize::from(FONT_TILES) * 0x4000, picture!("font"));
    write(address::SPRITE_TILES, picture!("sprites"));
    write(layout(TEXT_LAYOUT), iter::repeat_n(0, 32 * 32));
    write(address::SPRITES, iter::repeat_n(HIDDEN_SPRITE, 128).flatten());
    write(address::TEXT_CONTROL, [TEXT_LAYOUT << 8 | FONT_TILES << 2]);
    write(address::MAP_CONTROL, [map_size | MAP_LAYOUT << 8 | BEHIND_TEXT]);
    text(0, 0, *b"MOVE        CYCLES   % A FRAME");
    text(0, 1, *b"MOST        CYCLES            ");
    fill();
    write(address::DISPLAY_CONTROL, [SHOW_TEXT_MAP_AND_SPRITES | SPRITE_TILES_IN_ORDER]);
}

/// Shows what the last frame of movement cost, and the dearest so far.
pub fn show_cost(cycles: u32, most: u32) {
    text(5, 0, digits::<6>(cycles));
    text(19, 0, digits::<2>((cycles * 100).div_ceil(CYCLES_PER_FRAME)));
    text(5, 1, digits::<6>(most));
}

/// Scrolls to the player. Its sprite rises above its shadow as it rises above `floor`. Returns the pixel of the
/// map that is at the top left of the screen.
pub fn show_player(player: &Player<Fixed>, floor: Fixed) -> [i32; 2] {
    let [x, y, z] = player.origin().map(|coordinate| coordinate.to_bits() >> Fixed::FRAC_NBITS);
    let (x, y) = (MAP_PIXELS / 2 + x / UNITS_PER_PIXEL, MAP_PIXELS / 2 - y / UNITS_PER_PIXEL);
    let left = (x - WIDTH / 2).clamp(0, MAP_PIXELS - WIDTH);
    let top = (y - HEIGHT / 2).clamp(-TEXT_ABOVE, MAP_PIXELS - HEIGHT + TEXT_BELOW);
    write(address::MAP_SCROLL, [left as u16, top as u16]);

    let (x, y) = (x - left - SPRITE_SIZE / 2, y - top - SPRITE_SIZE / 2);
    let lift = (z - (floor.to_bits() >> Fixed::FRAC_NBITS)).clamp(0, 64) / UNITS_PER_PIXEL;
    let sprite = |y: i32, tile: u16| [y as u16 & 0xFF, x as u16 & 0x1FF, BEHIND_TEXT << 10 | tile, 0];
    let (tile, half_height) = if player.hull() == Hull::Crouched { (2, 18) } else { (1, 36) };
    write(address::SPRITES, [sprite(y - lift, tile), sprite(y, 0)].into_iter().flatten());

    let feet = z - half_height;
    text(COLUMNS - 4, 1, [if feet < 0 { b'-' } else { b' ' }]);
    text(COLUMNS - 3, 1, digits::<3>(feet.unsigned_abs()));
    [left, top]
}

/// Covers with sprites each of some boxes, given with its origin. They lie under the player's two.
pub fn show_movers([left, top]: [i32; 2], movers: impl Iterator<Item = (Aabb<Fixed>, [Fixed; 3])>) {
    let pixels = |coordinate: Fixed| (coordinate.to_bits() >> Fixed::FRAC_NBITS) / UNITS_PER_PIXEL;
    let mut next = address::SPRITES + 2 * size_of_val(&HIDDEN_SPRITE);
    for (bounds, [x, y, _]) in movers {
        let [west, east] = [bounds.min[0], bounds.max[0]].map(|side| MAP_PIXELS / 2 - left + pixels(x) + pixels(side));
        let [north, south] = [bounds.max[1], bounds.min[1]].map(|side| MAP_PIXELS / 2 - top - pixels(y) - pixels(side));
        for y in (north..south).step_by(SPRITE_SIZE as usize) {
            for x in (west..east).step_by(SPRITE_SIZE as usize) {
                let in_view = (-SPRITE_SIZE..WIDTH).contains(&x) && (-SPRITE_SIZE..HEIGHT).contains(&y);
                let sprite = [y as u16 & 0xFF, x as u16 & 0x1FF, BEHIND_TEXT << 10 | LIFT_TILE, 0];
                write(next, if in_view { sprite } else { HIDDEN_SPRITE });
                next += size_of_val(&sprite);
            }
        }
    }
}

/// Scrolls to the player. The level is wider than a background can be, so the part in view is copied each frame.
pub fn show_meadow(meadow: &Meadow) {
    const PLACES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/meadow-layout"));
    let (actor, lift) = (meadow.player.actor(), meadow.lift.bounds());
    let [x, y] = actor.bounds().feet().map(|units| (units + 1) / PIXEL);
    let left = (x - WIDTH / 2).clamp(0, MEADOW_PIXELS[0] - WIDTH);
    let top = (y - HEIGHT * 2 / 3).clamp(0, MEADOW_PIXELS[1] - HEIGHT);
    write(address::MAP_SCROLL, [left as u16 % 8, top as u16 % 8]);

    let sprite = |x: i32, y: i32, shape: u16, size: u16, tile: u16| {
        let (x, y) = (x - left, y - top);
        let in_view = (-32..WIDTH).contains(&x) && (-16..HEIGHT).contains(&y);
        if in_view {
            [y as u16 & 0xFF | shape, x as u16 & 0x1FF | size, BEHIND_TEXT << 10 | tile, 0]
        } else {
            HIDDEN_SPRITE
        }
    };
    let facing = if meadow.player.facing() == Facing::West { MIRRORED } else { 0 };
    let runner = sprite(x - 8, y - 16, 0, SECOND_SIZE | facing, RUNNER_TILE);
    let lift = sprite(lift.left / PIXEL, lift.top / PIXEL, WIDE_SPRITE, SECOND_SIZE, LIFT_TILE);
    write(address::SPRITES, [runner, lift].into_iter().flatten());

    let rows = PLACES.as_chunks::<2>().0.chunks(MEADOW_PIXELS[0] as usize / 8).skip(top as usize / 8);
    for (index, row) in rows.take(HEIGHT as usize / 8 + 1).enumerate() {
        let in_view = row.get(left as usize / 8..).unwrap_or_default().iter().take(COLUMNS + 1);
        write(layout(MAP_LAYOUT) + index * 64, in_view.copied().map(u16::from_le_bytes));
    }

    let Hits { north, east, south, west } = actor.hits();
    let hits = [(north, b'N'), (east, b'E'), (south, b'S'), (west, b'W')];
    text(COLUMNS - 4, 1, hits.map(|(face, letter)| if face == 0 { b'-' } else { letter }));
}

fn text<const N: usize>(column: usize, row: usize, characters: [u8; N]) {
    // The font follows one clear tile.
    let tiles = characters.map(|character| SECOND_PALETTE | u16::from(character - FIRST_CHARACTER + 1));
    write(layout(TEXT_LAYOUT) + (row * 32 + column) * 2, tiles);
}

/// The last `N` digits, set to the right.
fn digits<const N: usize>(mut number: u32) -> [u8; N] {
    let mut digits = [b' '; N];
    for digit in digits.iter_mut().rev() {
        *digit = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            break;
        }
    }
    digits
}
