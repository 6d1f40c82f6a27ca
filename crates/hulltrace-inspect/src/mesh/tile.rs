//! The mesh of a tile level: a flat figure of its ground and its faces.

use super::{Face, Material, Mesh, Source};
use crate::Error;
use crate::tile_outline::Outline;
use glam::{DVec2, DVec3};
use hulltrace::tile::{PIXEL, World};

/// How far a face's mark reaches into its tile, in tiles.
const MARK_WIDTH: f64 = 0.1;

/// How far a face's arrow reaches out of it, in tiles. It is as wide as it is long.
const ARROW_LENGTH: f64 = 0.22;

const MARKS: [Material; 4] = [Material::PushesUp, Material::PushesEast, Material::PushesDown, Material::PushesWest];

/// A whole tile, clockwise as the level is seen.
const SQUARE: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];

impl Mesh {
    /// A tile level as a flat figure that looks towards -y, in pixels: x is east, z is minus the map's y, and y is 0.
    /// The ground comes first. Over it, each face that can be met has a mark with an arrow the way that it pushes.
    pub fn of_tiles(world: &World<'_>) -> Result<Self, Error> {
        let level = world.level();
        let pixels = f64::from(level.tile_size() / PIXEL);
        let [first_column, first_row] = level.first_cell();
        let mut ground = Self::default();
        let mut marks = Self::default();
        for row in first_row..first_row + level.height() as i32 {
            let mut follows_square = false;
            for column in first_column..first_column + level.width() as i32 {
                let outline = Outline::of(world, [column, row]);
                let face = |clockwise: &[DVec2], material| {
                    let place = |point: &DVec2| (DVec2::new(column.into(), row.into()) + *point) * pixels;
                    let corners = clockwise.iter().rev().map(place).map(|at| DVec3::new(at.x, 0.0, 0.0 - at.y));
                    Face::new(corners.collect(), DVec3::NEG_Y, material, Source::Tile([column, row]))
                };
                let is_square = outline.is_filled && outline.corners == SQUARE;
                match ground.faces.last_mut() {
                    // The two east corners of the row's face move on by a tile.
                    Some(run) if is_square && follows_square => {
                        run.corners[1..3].iter_mut().for_each(|at| at.x += pixels)
                    }
                    _ if outline.is_filled => ground.add(face(&outline.corners, Material::Solid))?,
                    _ => {}
                }
                follows_square = is_square;
                for (clockwise, material) in figures(&outline) {
                    marks.add(face(&clockwise, material))?;
                }
            }
        }
        marks.faces.into_iter().try_for_each(|face| ground.add(face))?;
        Ok(ground)
    }
}

/// The marks of one tile.
fn figures(outline: &Outline) -> Vec<(Vec<DVec2>, Material)> {
    let points = |points: &[[f64; 2]]| Vec::from_iter(points.iter().copied().map(DVec2::from));
    let mut figures = Vec::new();
    if outline.is_pole {
        figures.push((points(&[[0.42, 0.0], [0.58, 0.0], [0.58, 1.0], [0.42, 1.0]]), Material::Ladder));
    }
    if outline.is_deadly {
        let spike = |west: f64| points(&[[west, 0.9], [west + 0.25, 0.3], [west + 0.5, 0.9]]);
        figures.extend([0.0, 0.5].map(|west| (spike(west), Material::Deadly)));
    }
    for (side, [from, to]) in outline.sides() {
        let along = (to - from).normalize();
        let inwards = along.perp();
        let middle = from.midpoint(to);
        let [half_base, tip] = [along * ARROW_LENGTH / 2.0, middle - inwards * ARROW_LENGTH];
        figures.push((vec![from, to, to + inwards * MARK_WIDTH, from + inwards * MARK_WIDTH], MARKS[side]));
        figures.push((vec![middle - half_base, tip, middle + half_base], MARKS[side]));
    }
    figures
}
