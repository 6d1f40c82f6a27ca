//! What the robust profile promises, over every pair of tiles and over random levels.

use crate::{mirrored_alike, stepped};
use fastrand::Rng;
use hulltrace::tile::{Actor, Faces, Facing, Level, Profile, Query, Rect, Step, World};
use hulltrace_tests::tile::vectors::{self, LEVELS};
use hulltrace_tests::tile::{KINDS, Sketch};

/// Checks, without the library's help, that no full tile holds the box's centre line, and that a box in one at all
/// has a slope to thank.
#[track_caller]
fn assert_outside(sketch: &Sketch, level: &Level<'_>, at: Rect, context: impl Fn() -> String) {
    let touched = || World::new(level).touching(&at).map(|(cell, _)| cell).collect::<Vec<_>>();
    let on_slope = || touched().into_iter().any(|cell| "/\\abcdJLABCDyYefgh7F".contains(sketch.letter(cell)));
    for [column, _] in touched().into_iter().filter(|&cell| sketch.letter(cell) == '#') {
        assert!(
            column != level.cell_at(at.feet())[0] && on_slope(),
            "{sketch:?}{at:?} is in a wall after {}",
            context()
        );
    }
}

#[test]
fn every_pair_of_tiles_leaves_a_free_box_free_and_mirrors() {
    let (mut rng, mut free) = (Rng::with_seed(6), 0);
    for (first, second) in KINDS.iter().flat_map(|first| KINDS.iter().map(move |second| (first.0, second.0))) {
        for place in [[3, 2], [2, 3], [3, 3], [3, 1]] {
            let mut rows = vec![vec!['.'; 6]; 6];
            (rows[2][2], rows[place[1]][place[0]]) = (first, second);
            let sketch = Sketch::from_rows(rows, 16);
            let image = sketch.mirrored();
            let (level, image) = (sketch.level(), image.level());
            for _ in 0..6 {
                let size = [[1, 1], [112, 112], [241, 497], [370, 240], [900, 30]][rng.usize(..5)];
                let mut at = Rect::standing([rng.i32(300..1200), rng.i32(300..1300)], size);
                for _ in 0..4 {
                    let step = Step::new(rng.i32(-300..300), rng.i32(-300..300)).sticking(rng.u8(..4) == 0);
                    let start = at;
                    at = mirrored_alike([&level, &image], start, step, &sketch).bounds();
                    assert_eq!(World::new(&level).is_free(&at), Ok(true), "{sketch:?}{start:?} {step:?}");
                    assert_outside(&sketch, &level, at, || format!("{start:?} {step:?}"));
                    free += usize::from(World::new(&level).is_free(&start) == Ok(true));
                }
            }
        }
    }
    assert!(free > 100_000, "only {free} steps started free");
}

#[test]
fn a_random_walk_never_leaves_a_room_or_enters_a_wall() {
    let (mut rng, letters) = (Rng::with_seed(7), String::from_iter(KINDS.map(|kind| kind.0)) + "######");
    let mut walked = 0;
    for _ in 0..1500 {
        let (pixels, sparseness) = ([8, 16, 16, 18, 70, 128][rng.usize(..6)], rng.u32(2..12));
        let sketch = Sketch::room(&mut rng, 12, &letters, sparseness, pixels);
        let image = sketch.mirrored();
        let (level, image) = (sketch.level(), image.level());
        let (world, size) = (World::new(&level), level.tile_size());
        let shape = |rng: &mut Rng| [(); 2].map(|()| rng.i32(1..[20, size, 3 * size][rng.clone().usize(..3)]));
        let mut at = Rect::standing([rng.i32(3 * size..9 * size), rng.i32(4 * size..10 * size)], shape(&mut rng));
        if world.is_free(&at) != Ok(true) {
            continue;
        }
        for _ in 0..150 {
            let speed = [20, size / 2, size, 30 * size][rng.usize(..4)];
            let mut step = Step::new(rng.i32(-speed..=speed), rng.i32(-speed..=speed)).sticking(rng.u8(..3) == 0);
            step = step.dropping(rng.u8(..8) == 0).nudging(if rng.bool() { 0 } else { size as u16 / 4 });
            // A box whose width changes by an odd amount cannot keep its centre in both images.
            let [width, height] = shape(&mut rng);
            let resized = Rect::standing(at.feet(), [width + (width + at.size()[0]) % 2, height]);
            step.new_box = (rng.u8(..20) == 0).then_some(resized);

            let start = at;
            at = mirrored_alike([&level, &image], start, step, &sketch).bounds();
            let [x, y] = at.feet();
            let is_inside = (size..11 * size).contains(&x) && y >= size && at.top < 11 * size;
            assert!(is_inside && world.is_free(&at) == Ok(true), "{sketch:?}{start:?} {step:?} ends at {at:?}");
            assert_outside(&sketch, &level, at, || format!("{start:?} {step:?}"));
            walked += 1;
        }
    }
    assert!(walked > 80_000, "only {walked} steps were made");
}

#[test]
fn a_move_along_one_axis_ends_where_a_unit_at_a_time_does() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..3000 {
        let sketch = Sketch::room(&mut rng, 10, "##-=~", 8, 8);
        let level = sketch.level();
        let world = World::new(&level);
        let start = Rect::standing([rng.i32(300..1000), rng.i32(500..1100)], [rng.i32(1..300), rng.i32(1..300)]);
        // The pixel of grace at a surface is left out.
        let has_grace = start.bottom % 128 < 16 || start.top % 128 >= 112;
        if has_grace || world.is_free(&start) != Ok(true) {
            continue;
        }
        let ([dx, dy], length) = ([[1, 0], [-1, 0], [0, 1], [0, -1]][rng.usize(..4)], rng.i32(1..900));
        let blocks = |faces: Faces| {
            [faces.west, faces.east, faces.north, faces.south][usize::from(dx + dy < 0) + 2 * usize::from(dx == 0)] != 0
        };
        let mut at = start;
        for _ in 0..length {
            let (next, old) = (at.shifted(dx, dy), world.touching(&at).collect::<Vec<_>>());
            if !world.touching(&next).any(|tile| !old.contains(&tile) && blocks(world.faces(tile.0))) {
                at = next;
            }
        }
        assert_eq!(stepped(&world, start, Step::new(dx * length, dy * length)).bounds(), at, "{sketch:?}{start:?}");
        assert_eq!(world.trace(&Query::new(start, dx * length, dy * length)).unwrap().end(), at, "{sketch:?}{start:?}");
    }
}

/// Unbroken ground, of every slope in every order.
fn terrain(rng: &mut Rng, solid_slopes: bool) -> Vec<Vec<char>> {
    let (mut rows, mut halves) = (vec![vec!['.'; 30]; 40], 44);
    for column in 0..30 {
        let choices: &[(&str, i32)] = match halves % 2 {
            _ if column < 5 || halves % 2 == 0 && !(16..70).contains(&halves) => &[("##", 0)],
            0 => &[("##", 0), ("/J", -2), ("\\L", 2), ("aA", -1), ("cC", 1)],
            _ => &[("bB", -1), ("dD", 1), ("bB", -1), ("dD", 1)],
        };
        let (letters, change) = choices[rng.usize(..choices.len())];
        let top = (halves.min(halves + change) / 2) as usize;
        rows[top..].iter_mut().for_each(|row| row[column] = '#');
        rows[top][column] = letters.chars().nth(solid_slopes.into()).unwrap();
        halves += change;
    }
    rows
}

#[test]
fn any_box_walks_any_ground_at_full_speed_with_its_centre_on_the_surface() {
    let mut rng = Rng::with_seed(9);
    for round in 0..600 {
        let sketch = Sketch::from_rows(terrain(&mut rng, round % 2 == 0), [8, 16, 24, 64][rng.usize(..4)]);
        let image = sketch.mirrored();
        let (level, image) = (sketch.level(), image.level());
        let (world, size) = (World::new(&level), level.tile_size());
        let [width, height] = [(); 2].map(|()| rng.i32(1..[size, 4 * size][rng.clone().usize(..2)]));
        let mut at = Rect::standing([5 * size / 2, 22 * size - 1], [width, height]);
        while at.right < 25 * size {
            let dx = rng.i32(-size / 4..[size / 2, 3 * size][rng.clone().usize(..2)]).max(-at.left);
            let actor = mirrored_alike([&level, &image], at, Step::walk(dx), &sketch);
            let (hits, [x, y]) = (actor.hits(), actor.bounds().feet());
            assert!(
                x == at.feet()[0] + dx && hits.north != 0 && hits.east | hits.west == 0,
                "{sketch:?}{at:?} by {dx}: {actor:?}"
            );
            if width % 2 == 1 && width / 2 < height.min(size) {
                let (row, north) =
                    (0..).map(|row| (row, world.faces([x / size, row]).north)).find(|found| found.1 != 0).unwrap();
                assert_eq!(y + 1, row * size + Faces::depth(north, x % size, size), "{sketch:?}{at:?} by {dx}");
            }
            at = actor.bounds();
        }
    }
}

#[test]
fn recorded_steps_end_free_and_most_of_play_goes_as_in_keen() {
    for name in LEVELS {
        let map = vectors::level(name);
        let end = |actor: Actor, step| stepped(&map.world(), actor.bounds(), step).bounds();
        for vector in vectors::steps(name) {
            assert_eq!(map.world().is_free(&end(vector.actor, vector.step)), Ok(true), "{name} {vector:?}");
        }
        let play = vectors::play(name);
        let alike = play.iter().filter(|vector| end(vector.actor, vector.step) == vector.end).count();
        // The rest pass Keen's speed limit, or meet a corner, a slope against a wall, or one of his faults.
        assert!(alike * 100 >= play.len() * 80, "{name}: {alike} of {}", play.len());
    }
}

/// Long walks over hills. `shortcuts.rs` has worlds of every other kind.
#[test]
fn the_quick_ways_give_the_same_bits_as_the_general_ones() {
    let (mut rng, letters) = (Rng::with_seed(10), String::from_iter(KINDS.map(|kind| kind.0)) + "##########");
    for round in 0..400 {
        let mut rows = terrain(&mut rng, round % 2 == 0);
        for _ in 0..[0, 40, 200][round % 3] {
            rows[rng.usize(1..40)][rng.usize(..30)] = letters.as_bytes()[rng.usize(..letters.len())].into();
        }
        let (pixels, profile) = [
            (16, Profile::Keen4),
            (16, Profile::Robust),
            (8, Profile::Robust),
            (16, Profile::Robust),
            (64, Profile::Robust),
        ][round % 5];
        let sketch = Sketch::from_rows(rows, pixels);
        let level = sketch.level();
        let (world, size) = (World::new(&level).with_profile(profile), level.tile_size());
        for _ in 0..25 {
            let shape = [rng.i32(1..2 * size), rng.i32(1..2 * size)];
            let mut actor = Actor::new(Rect::standing([rng.i32(0..30 * size), rng.i32(17 * size..22 * size)], shape));
            for _ in 0..60 {
                let speed = [size / 8, size / 2, size][rng.usize(..3)];
                let step = Step::new(rng.i32(-speed..=speed), rng.i32(-speed / 2..=speed)).sticking(rng.u8(..3) == 0);
                let step = step
                    .facing([None, Some(Facing::East), Some(Facing::West)][rng.usize(..3)])
                    .nudging(rng.u16(..4) / 3 * 40);
                let (start, mut general) = (actor, actor);
                world.step(&mut actor, &step).unwrap();
                world.step_plainly(&mut general, &step).unwrap();
                assert_eq!(actor, general, "{sketch:?}{profile:?} {start:?} {step:?}");
            }
        }
    }
}

#[test]
fn a_box_deep_in_blocks_takes_the_shortest_of_all_ways_out() {
    const SIDE: i32 = 15;
    let mut rng = Rng::with_seed(21);
    let mut far_ways = 0;
    for _ in 0..60 {
        let mut cell = || if rng.u8(..16) == 0 { '.' } else { '#' };
        let sketch = Sketch::from_rows((0..SIDE).map(|_| (0..SIDE).map(|_| cell()).collect()).collect(), 8);
        let level = sketch.level();
        let (world, size) = (World::new(&level), level.tile_size());
        let feet = [(); 2].map(|()| rng.i32(3 * size..(SIDE - 3) * size));
        let start = Rect::standing(feet, [(); 2].map(|()| rng.i32(2..=size)));

        // The box stays where it is along an axis, or puts one of its edges against a side of a tile.
        let shifts = |low: i32, high: i32| {
            (0..=SIDE).flat_map(move |cell| [cell * size - low, cell * size - 1 - high]).chain([0])
        };
        let ways =
            shifts(start.left, start.right).flat_map(|dx| shifts(start.top, start.bottom).map(move |dy| (dx, dy)));
        let is_way_out = |to: Rect| to.overlaps(&level.bounds()) && world.is_free(&to) == Ok(true);
        let lengths = ways.filter(|&(dx, dy)| is_way_out(start.shifted(dx, dy))).map(|(dx, dy)| dx.abs() + dy.abs());
        let shortest = lengths.min().unwrap();

        let end = stepped(&world, start, Step::new(0, 0)).bounds();
        assert!(is_way_out(end), "{sketch:?}{start:?}");
        assert_eq!((end.left - start.left).abs() + (end.top - start.top).abs(), shortest, "{sketch:?}{start:?}");
        far_ways += u32::from(shortest > 3 * size);
    }
    assert!(far_ways > 5, "{far_ways}");
}
