//! Epic's `cando` and `trymove`.

use hulltrace::tile::{Board, Change, Changes, Moved, Object, World};
use hulltrace_tests::tile::{KINDS, Sketch};

const ROOM: &str = ".....# ..|..# .--#.# ...... ......";

fn tried(from: [i32; 2], to: [i32; 2]) -> (Moved, [i32; 2]) {
    let (sketch, mut object) = (Sketch::new(ROOM), Object::new(from, [10, 16]));
    (Board::new(World::new(&sketch.level())).trymove(&mut object, to).unwrap(), object.position)
}

#[test]
fn a_move_is_tried_whole_then_along_y_then_along_x() {
    assert_eq!(tried([0, 0], [5, 5]), (Moved::Both, [5, 5]));
    assert_eq!(tried([68, 0], [72, 5]), (Moved::Vertically, [68, 5]));
    assert_eq!(tried([50, 16], [52, 18]), (Moved::Horizontally, [52, 16]));
    assert_eq!(tried([60, 16], [72, 18]), (Moved::Not, [60, 16]));
    assert_eq!(
        [Moved::Not, Moved::Both, Moved::Vertically, Moved::Horizontally].map(|moved| moved as u8),
        [0, 1, 2, 4]
    );
}

#[test]
fn only_a_stair_wholly_below_the_feet_holds() {
    assert_eq!(tried([20, 16], [20, 17]), (Moved::Horizontally, [20, 16]));
    assert_eq!(tried([20, 17], [20, 22]), (Moved::Both, [20, 22]));
    assert_eq!(tried([20, 48], [20, 40]), (Moved::Both, [20, 40]));

    let (sketch, mut crouched) = (Sketch::new(ROOM), Object::new([20, 24], [10, 8]));
    let stair = |object: &Object| Board::new(World::new(&sketch.level())).cando(object, [20, 26], Board::NOT_STAIR);
    assert_eq!(stair(&crouched), Ok(0));
    crouched.standard_height = 16;
    assert_eq!(stair(&crouched), Ok(Board::NOT_STAIR));
}

#[test]
fn a_long_move_jumps_a_wall_and_is_kept_on_the_board() {
    assert_eq!(tried([36, 32], [66, 32]), (Moved::Both, [66, 32]));
    assert_eq!(tried([0, 50], [-9, 90]), (Moved::Both, [0, 64]));
}

#[test]
fn cando_returns_the_bits_that_every_tile_grants() {
    let (sketch, object) = (Sketch::new(ROOM), Object::new([0, 0], [10, 16]));
    let board = Board::new(World::new(&sketch.level()));
    assert_eq!([[22, 8], [23, 8], [44, 20]].map(|at| board.cando(&object, at, 15).unwrap()), [15, 11, 8]);
    let flags: Vec<_> = KINDS.iter().map(|kind| if kind.0 == '|' { 0x103 } else { 0x303 }).collect();
    assert_eq!(board.with_flags(&flags).cando(&object, [23, 8], 0x301), Ok(0x101));
}

#[test]
fn a_table_of_flags_sees_a_changed_tile_that_has_the_same_faces() {
    let (sketch, object) = (Sketch::new(ROOM), Object::new([0, 0], [10, 16]));
    let level = sketch.level();
    let flags = KINDS.map(|kind| if kind.0 == '*' { 0 } else { Board::PASSABLE });
    let mut changes = Changes::new([Change::EMPTY; 1]);
    changes.set(&level, [0, 0], Sketch::tile('*')).unwrap();
    let granted = |world| Board::new(world).with_flags(&flags).cando(&object, [0, 0], Board::PASSABLE);
    assert_eq!(granted(World::new(&level)), Ok(Board::PASSABLE));
    assert_eq!(granted(World::new(&level).with_changes(&changes)), Ok(0));
}
