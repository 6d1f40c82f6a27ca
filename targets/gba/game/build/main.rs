//! Draws the program's pictures, in the forms that video memory takes.

#[path = "../src/art.rs"]
mod art;
mod plan;
mod side;

use anyhow::{Result, ensure};
use art::{FIRST_CHARACTER, LIFT_TILE, MAP_PIXELS, MEADOW_PIXELS, RUNNER_TILE};
use hulltrace::Fixed;
use hulltrace_maps::bake::Baker;
use hulltrace_maps::bsp::Bsp;
use hulltrace_maps::tiles::Options;
use hulltrace_maps::{TileMap, builtin};
use std::path::PathBuf;
use std::{array, env, fs};

/// Eight rows of eight pixels, at four bits each.
type Tile = [u8; 32];

/// The map with a door and a lift.
const LOBBY: &str = "../../../tests/fixtures/maps/lobby.bsp";

/// A background can name no more than this.
const MAX_TILES: usize = 1024;

/// A background is stored in square blocks of this many tiles a side.
const BLOCK: i32 = 32;

// The palette of the text and the sprites.
const PAPER: u8 = 1;
const INK: u8 = 2;
const BODY: u8 = 3;
const COLOURS: [[u8; 3]; 4] = [[0, 0, 0], [16, 16, 24], [248, 248, 248], [248, 64, 40]];

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=src/art.rs");
    // The xtask finishes the link, once it knows which functions to put in IWRAM.
    println!("cargo::rustc-link-arg=--relocatable");
    println!("cargo::rustc-link-arg=--no-gc-sections");
    println!("cargo::rustc-link-arg=-Tdefmt.x");

    let (tiles, layout) = background(&plan::draw(&Bsp::parse(builtin::COURSE)?)?, MAP_PIXELS, in_blocks())?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("map-tiles"), tiles.as_flattened())?;
    fs::write(out.join("map-layout"), layout)?;
    fs::write(out.join("map-palette"), palette(&plan::COLOURS))?;

    println!("cargo::rerun-if-changed={LOBBY}");
    let lobby = Bsp::open(LOBBY)?;
    let (tiles, layout) = background(&plan::draw(&lobby)?, MAP_PIXELS, in_blocks())?;
    fs::write(out.join("lobby.baked"), Baker::default().with_budget(0).bake::<Fixed>(&lobby)?)?;
    fs::write(out.join("lobby-tiles"), tiles.as_flattened())?;
    fs::write(out.join("lobby-layout"), layout)?;

    let meadow = TileMap::parse(builtin::MEADOW, &Options::default())?;
    let [columns, rows] = MEADOW_PIXELS.map(|pixels| pixels / 8);
    let in_rows = (0..columns * rows).map(|place| (place % columns, place / columns));
    let (tiles, layout) = background(&side::draw(&meadow.world())?, MEADOW_PIXELS[0], in_rows)?;
    fs::write(out.join("meadow.baked"), meadow.without_objects().bake())?;
    fs::write(out.join("meadow-tiles"), tiles.as_flattened())?;
    fs::write(out.join("meadow-layout"), layout)?;
    fs::write(out.join("meadow-palette"), palette(&side::COLOURS))?;

    fs::write(out.join("font"), font().as_flattened())?;
    fs::write(out.join("sprites"), sprites().as_flattened())?;
    Ok(fs::write(out.join("palette"), palette(&COLOURS))?)
}

fn tile(pixel: impl Fn(i32, i32) -> u8) -> Tile {
    array::from_fn(|byte| {
        let (x, y) = (byte as i32 % 4 * 2, byte as i32 / 4);
        pixel(x, y) | pixel(x + 1, y) << 4
    })
}

/// The column and row of each tile of the square map, in the order of video memory.
fn in_blocks() -> impl Iterator<Item = (i32, i32)> {
    let blocks = MAP_PIXELS / 8 / BLOCK;
    let places = (0..blocks * blocks).flat_map(|block| (0..BLOCK * BLOCK).map(move |place| (block, place)));
    places.map(move |(block, place)| (block % blocks * BLOCK + place % BLOCK, block / blocks * BLOCK + place / BLOCK))
}

/// The distinct tiles of a picture that is `width` pixels wide, and the number of the one at each place.
fn background(picture: &[u8], width: i32, places: impl Iterator<Item = (i32, i32)>) -> Result<(Vec<Tile>, Vec<u8>)> {
    let (mut tiles, mut layout) = (Vec::new(), Vec::new());
    for (left, top) in places {
        let tile = tile(|x, y| picture[((top * 8 + y) * width + left * 8 + x) as usize]);
        let number = tiles.iter().position(|&known| known == tile).unwrap_or_else(|| {
            tiles.push(tile);
            tiles.len() - 1
        });
        layout.extend((number as u16).to_le_bytes());
    }
    ensure!(tiles.len() <= MAX_TILES, "the map needs {} tiles", tiles.len());
    Ok((tiles, layout))
}

/// A clear tile, then the characters.
fn font() -> Vec<Tile> {
    let glyphs = &font8x8::legacy::BASIC_LEGACY[FIRST_CHARACTER.into()..=b'_'.into()];
    let letters = glyphs.iter().map(|rows| tile(|x, y| if rows[y as usize] >> x & 1 == 1 { INK } else { PAPER }));
    [Tile::default()].into_iter().chain(letters).collect()
}

/// The player's shadow, the player standing and the player crouched; then the side view's player and lift.
fn sprites() -> Vec<Tile> {
    let edge = |x: i32, y: i32| x.min(y).min(7 - x).min(7 - y);
    let mut tiles = vec![
        tile(|_, _| PAPER),
        tile(|x, y| if edge(x, y) == 0 { INK } else { BODY }),
        tile(|x, y| if edge(x, y) <= 1 { INK } else { BODY }),
    ];
    // A box of 12 by 15 pixels with an eye, at the bottom of a sprite of 16 by 16.
    let runner = |x: i32, y: i32| match (x - 2).min(13 - x).min(y - 1).min(15 - y) {
        ..0 => 0,
        0 => PAPER,
        _ if (9..12).contains(&x) && (4..7).contains(&y) => INK,
        _ => BODY,
    };
    tiles.resize(RUNNER_TILE.into(), Tile::default());
    tiles.extend([(0, 0), (8, 0), (0, 8), (8, 8)].map(|(left, top)| tile(|x, y| runner(left + x, top + y))));
    tiles.resize(LIFT_TILE.into(), Tile::default());
    tiles.extend([tile(|x, y| if edge(x, y) == 0 { PAPER } else { INK }); 4]);
    tiles
}

fn palette(colours: &[[u8; 3]]) -> Vec<u8> {
    let five_bits = |colour: &[u8; 3]| colour.iter().rev().fold(0, |bits, &part| bits << 5 | u16::from(part >> 3));
    colours.iter().flat_map(|colour| five_bits(colour).to_le_bytes()).collect()
}
