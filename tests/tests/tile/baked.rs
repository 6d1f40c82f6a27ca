//! Baked tile levels, and the checks of a level's view.

use hulltrace::baked::{Baked, BakedError, raw};
use hulltrace::include_baked;
use hulltrace::tile::{Level, LevelError, Properties};
use hulltrace_tests::exercise::Aligned;
use hulltrace_tests::tile::vectors;
use hulltrace_tests::trusted;

const GOLDEN: &[u8] = include_baked!("../../fixtures/baked/hills.v1.baked");
const HULL: &[u8] = include_baked!("../../fixtures/baked/course.v1.f32.baked");

#[test]
fn the_golden_file_opens_as_its_source() {
    let (baked, source) = (Baked::new(GOLDEN).unwrap(), vectors::level("hills"));
    let level = baked.tile_level().unwrap();
    assert!(level.tiles().eq(source.level().tiles()) && level.bounds() == source.level().bounds());
    assert_eq!(level.properties(), source.level().properties());
    assert!(baked.tile_spawn_points().eq(source.spawn_points().iter().copied()));
}

#[test]
fn a_level_of_another_kind_is_refused() {
    assert_eq!(Baked::new(GOLDEN).unwrap().hull_level::<f32, 64>().err(), Some(BakedError::WrongKind));
    assert_eq!(Baked::new(HULL).unwrap().tile_level().err(), Some(BakedError::WrongKind));
    assert_eq!(Baked::new(HULL).unwrap().tile_spawn_points().len(), 0);
}

#[test]
fn damage_behind_a_good_checksum_is_refused_or_harmless() {
    let mut refused = 0;
    for (at, value) in (raw::CHECKED_FROM..260).flat_map(|at| [0, 3, 0x80, 0xFF].map(|value| (at, value))) {
        let mut bytes = GOLDEN.to_vec();
        bytes[at] = value;
        let checksum = raw::checksum(&bytes[raw::CHECKED_FROM..]);
        bytes[raw::CHECKED_FROM - 4..raw::CHECKED_FROM].copy_from_slice(&checksum.to_le_bytes());
        refused += usize::from(!hulltrace_tests::tile::exercise::map(Aligned::new(&bytes).bytes()));
    }
    assert!(refused > 300, "{refused}");
}

#[test]
fn a_view_checks_its_tables() {
    let same = |faces| Properties { north: faces, east: faces, south: faces, west: faces, misc: faces };
    let error = |cells: &[u16], width, pixels, properties| Level::new(cells, width, pixels, properties).err();
    assert_eq!(error(&[0, 1, 1], 2, 16, same(&[0, 1])), Some(LevelError::Ragged));
    assert_eq!(error(&[0; 20_000], 1, 16, same(&[0])), Some(LevelError::TooLarge));
    assert_eq!(error(&[0], 1, 129, same(&[0])), Some(LevelError::TileSize(129)));
    assert_eq!(error(&[0], 1, 16, same(&[1])), Some(LevelError::Properties));
    assert_eq!(error(&[0], 1, 16, Properties { west: &[0, 0], ..same(&[0]) }), Some(LevelError::Properties));
    assert_eq!(error(&[0, 0, 0, 2], 2, 16, same(&[0, 1])), Some(LevelError::BadTile { column: 1, row: 1, tile: 2 }));
}

#[test]
fn a_trusted_level_answers_as_a_checked_one_and_survives_damage() {
    trusted::check(include_bytes!("../../fixtures/baked/meadow.v1.baked"), trusted::in_tile_level, 200);
}
