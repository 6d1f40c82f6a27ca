//! From keys to commands. The test of the ROM compiles this file for the host too.

use hulltrace::movement::Command;
use hulltrace::{Fixed, Scalar, tile};

// The bits of the key register.
pub(crate) const A: u16 = 1 << 0;
pub(crate) const B: u16 = 1 << 1;
pub(crate) const SELECT: u16 = 1 << 2;
pub(crate) const START: u16 = 1 << 3;
pub(crate) const RIGHT: u16 = 1 << 4;
pub(crate) const LEFT: u16 = 1 << 5;
pub(crate) const UP: u16 = 1 << 6;
pub(crate) const DOWN: u16 = 1 << 7;
pub(crate) const R: u16 = 1 << 8;
pub(crate) const L: u16 = 1 << 9;

/// A video frame lasts 16.74 ms.
const FRAME_MSEC: u16 = 17;

const RUN_SPEED: i16 = 250;

/// The pad runs the way that it points, with north up the screen. A jumps and B ducks.
pub(crate) fn command(keys: u16) -> Command<Fixed> {
    let held = |key| keys & key != 0;
    let axis = |plus, minus| i8::from(held(plus)) - i8::from(held(minus));
    let (speed, yaw) = match (axis(RIGHT, LEFT), axis(UP, DOWN)) {
        (0, 0) => (0, 0),
        (1, north) => (RUN_SPEED, 45 * i16::from(north)),
        (0, north) => (RUN_SPEED, 90 * i16::from(north)),
        (_, north) => (RUN_SPEED, 180 - 45 * i16::from(north)),
    };
    Command::new(FRAME_MSEC)
        .looking(Fixed::ZERO, Fixed::from_int(yaw))
        .moving(Fixed::from_int(speed), Fixed::ZERO, Fixed::ZERO)
        .jumping(held(A))
        .ducking(held(B))
}

/// In the side view the pad runs and climbs, and A jumps.
pub(crate) fn side_command(keys: u16) -> tile::Command {
    let held = |key| keys & key != 0;
    tile::Command::NONE.running(held(LEFT), held(RIGHT)).climbing(held(UP), held(DOWN)).jumping(held(A))
}
