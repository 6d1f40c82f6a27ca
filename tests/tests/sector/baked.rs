//! Baked sector levels.

use crate::{Game, PLAYER, assert_near, sweep, yard};
use hulltrace::baked::{Baked, BakedError};
use hulltrace::sector::World;
use hulltrace::{Fixed, Scalar, include_baked};
use hulltrace_maps::SectorMap;
use hulltrace_tests::data::fixture;
use hulltrace_tests::in_both_backends;
use hulltrace_tests::sector::random::moves;
use hulltrace_tests::trusted;

in_both_backends!(a_baked_level_answers_as_its_source, the_golden_file_still_plays);

fn a_baked_level_answers_as_its_source<S: Scalar>() {
    let source = yard::<S>();
    let baked = SectorMap::<S>::from_baked(&source.bake()).unwrap();
    assert!(baked.bake() == source.bake());
    assert_eq!(baked.spawn_points(), source.spawn_points());
    for query in moves(1, &source.world(), crate::size(PLAYER), 0.0..500.0, 500) {
        assert_eq!(baked.world().trace(&query), source.world().trace(&query));
    }
}

/// The files are never written again: a later format adds its own.
fn the_golden_file_still_plays<S: Scalar>() {
    let bytes = std::fs::read(fixture(&format!("baked/yard.v1.{}.baked", S::NAME))).unwrap();
    let mut game = Game::<S>::new(SectorMap::from_baked(&bytes).unwrap(), [1240, 512, 0]);
    assert_eq!((game.map.spawn_points().len(), game.map.things().iter().count()), (5, 4));
    assert_near(game.press(0).wait(40).fling([900, 0, 0]).at(), [1696, 512, 0]);
}

#[test]
fn a_level_is_queried_in_place_and_only_as_what_it_is() {
    let baked = Baked::new(include_baked!("../../fixtures/baked/yard.v1.fixed.baked")).unwrap();
    let level = baked.sector_level::<Fixed>().unwrap();
    assert_near(sweep(&World::new(&level), PLAYER, [512, 768, 150], [512, 768, 0]).end(), [512, 768, 88]);
    assert_eq!(baked.sector_level::<f32>().unwrap_err(), BakedError::WrongBackend("fixed"));
    assert_eq!(baked.hull_level::<Fixed, 64>().unwrap_err(), BakedError::WrongKind);
}

#[test]
fn a_trusted_level_answers_as_a_checked_one_and_survives_damage() {
    trusted::check(include_bytes!("../../fixtures/baked/yard.v1.fixed.baked"), trusted::in_sector_level, 200);
}
