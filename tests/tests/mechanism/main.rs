//! Mechanisms, each on a small map, against the times and positions that its keys call for.

mod bad_input;
mod baked;
mod buttons;
mod corpus;
mod doors;
mod fields;
mod lifts;
mod logic;
mod pushing;
mod quake_doors;
mod spawning;
mod spinning;
mod state;
mod trains;

use hulltrace::Scalar;
use hulltrace_tests::mechanism::{Corners, Game, Sketch};
use hulltrace_tests::{in_both_backends, widen};

/// A door across the x axis, from x = 64 to 80.
const SLAB: Corners = [[64.0, -64.0, 0.0], [80.0, 64.0, 128.0]];

/// A floor about the origin, with its top at z = 16.
const PLATE: Corners = [[-64.0, -64.0, 0.0], [64.0, 64.0, 16.0]];

/// A volume about the origin, on the floor.
const FIELD: Corners = [[-64.0, -64.0, 0.0], [64.0, 64.0, 128.0]];

fn play<S: Scalar>(sketch: Sketch) -> Game<S> {
    Game::new(&sketch.bytes())
}

#[track_caller]
fn assert_near(found: [f64; 3], expected: [f64; 3]) {
    assert_within(found, expected, 0.01);
}

#[track_caller]
fn assert_within(found: [f64; 3], expected: [f64; 3], tolerance: f64) {
    assert!((0..3).all(|axis| (found[axis] - expected[axis]).abs() <= tolerance), "{found:?} is not {expected:?}");
}

/// The point that a player stands on: under its origin, and 1/32 unit under its box.
fn feet<S: Scalar>(game: &Game<S>, rider: usize) -> [f64; 3] {
    let player = game.riders[rider].player;
    let [x, y, z] = widen(player.origin());
    [x, y, z + game.map.level().hull_box(player.hull()).min[2].into() - 0.03125]
}

fn velocity<S: Scalar>(game: &Game<S>) -> [f64; 3] {
    widen(game.player().velocity())
}

fn warnings<S: Scalar>(game: &Game<S>) -> Vec<String> {
    game.map.warnings().iter().map(ToString::to_string).collect()
}
