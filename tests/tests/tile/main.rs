//! The tile world: its profiles, its controller and its readers.

mod bad_maps;
mod baked;
mod cost;
mod epic;
mod keen;
mod ladders;
mod ldtk;
mod movement;
mod moving;
mod properties;
mod real_maps;
mod robust;
mod shortcuts;
mod tiled;
mod tiled_objects;

use hulltrace::tile::{Actor, Faces, Facing, Hits, Level, Rect, Step, World};
use hulltrace_maps::TileMap;
use hulltrace_tests::tile::{KINDS, Sketch, mirror};

fn stepped(world: &World<'_>, start: Rect, step: Step) -> Actor {
    let mut actor = Actor::new(start);
    world.step(&mut actor, &step).unwrap();
    actor
}

/// A robust step, which must give the mirrored answer in the mirrored level.
#[track_caller]
fn both_ways(sketch: &Sketch, start: Rect, step: Step) -> Actor {
    mirrored_alike([&sketch.level(), &sketch.mirrored().level()], start, step, sketch)
}

#[track_caller]
fn mirrored_alike([level, image]: [&Level<'_>; 2], start: Rect, step: Step, sketch: &Sketch) -> Actor {
    let mut back = step;
    back.dx = -step.dx;
    back.new_box = step.new_box.map(|bounds| mirror(level, bounds));
    back.player = step.player.map(|facing| if facing == Facing::East { Facing::West } else { Facing::East });
    let (actor, other) =
        (stepped(&World::new(level), start, step), stepped(&World::new(image), mirror(level, start), back));
    // A slope's mirror image has another shape.
    let fold = |face: u8| if face & 7 > 4 { face - 3 } else { face };
    let folded = |hits: Hits| Hits { north: fold(hits.north), south: fold(hits.south), ..hits };
    let hits = folded(Hits { east: other.hits().west, west: other.hits().east, ..other.hits() });
    // One who is in the very middle, and has no direction, must be sent one way or the other.
    if step.dx != 0 || start != mirror(level, start) {
        assert_eq!(
            (mirror(level, other.bounds()), hits),
            (actor.bounds(), folded(actor.hits())),
            "{sketch:?}{start:?} {step:?}"
        );
    }
    actor
}

/// A map in the letters of a [`Sketch`], with `!` for a deadly tile, `T` for a ladder's floor and `?` for a tile that has
/// no letter.
fn letters(map: &TileMap) -> Vec<String> {
    let (level, [left, top]) = (map.level(), map.level().first_cell());
    let letter = |cell| match map.world().faces(cell) {
        Faces { north: 0, east: 0, south: 0, west: 0, misc: Faces::DEADLY } => '!',
        Faces { north: Faces::LADDER_FLOOR, east: 0, south: 0, west: 0, misc: Faces::POLE } => 'T',
        Faces { north: 8, east: 0, south: 0, west: 0, misc: 0 } => '_',
        // A drawn slope has no wall at its low end.
        Faces { north: north @ (3 | 6), south: 1, .. } => {
            if north == 3 {
                'D'
            } else {
                'A'
            }
        }
        Faces { north, east, south, west, misc } => {
            KINDS.iter().find(|kind| kind.2 == [north, east, south, west, misc]).map_or('?', |kind| kind.0)
        }
    };
    (top..)
        .take(level.height())
        .map(|row| (left..).take(level.width()).map(|column| letter([column, row])).collect())
        .collect()
}

#[track_caller]
fn assert_looks_like(map: &TileMap, picture: &str) {
    assert_eq!(letters(map), picture.split_whitespace().collect::<Vec<_>>(), "{map:?}");
}

fn warnings(map: &TileMap) -> String {
    map.warnings().iter().map(|warning| format!("{warning}\n")).collect()
}
