//! Baked sector levels.

use crate::specials::{after, set_off, strip};
use crate::{Game, PLAYER, RAY, assert_near, sweep, yard};
use hulltrace::baked::{Baked, BakedError};
use hulltrace::sector::{Class, Filter, Part, World};
use hulltrace::{Fixed, Scalar, include_baked};
use hulltrace_maps::SectorMap;
use hulltrace_maps::nav::{Builder, OwnedGraph};
use hulltrace_tests::data::{fixture, golden};
use hulltrace_tests::in_both_backends;
use hulltrace_tests::sector::draft::rectangle;
use hulltrace_tests::sector::random::moves;
use hulltrace_tests::sector::yard::sectors;
use hulltrace_tests::trusted;

in_both_backends!(
    a_baked_level_answers_as_its_source,
    the_golden_file_still_plays,
    what_version_two_added_still_plays,
    a_state_of_the_first_release_goes_on_as_it_did
);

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

/// Three rooms, and a graph. Line 2 lowers the second room's floor by 10, and line 0 raises it to the next floor, each
/// again and again. The first room has a thin 3D floor at 50, and one from 70 to 80 that stops only bullets.
fn with_all_that_version_two_added<S: Scalar>() -> Vec<u8> {
    let mut draft = strip(&[[32, 128], [16, 160], [64, 200]]);
    draft.lines[2].fields.special(20, &[2, 24, 10]).flags("playeruse repeatspecial passuse");
    draft.lines[0].fields.special(25, &[2, 64]).flags("playeruse repeatspecial");
    for (left, [floor, ceiling], args) in [(512, [40, 50], [1, 1, 8]), (640, [70, 80], [1, 3 + 32, 0])] {
        draft.sector(&rectangle([left, 0], [left + 64, 64]), floor, ceiling);
        draft.line([left, 0], [left, 64]).special(160, &args);
    }
    let map = draft.load::<S>();
    Builder::default().build(map.level()).unwrap().bake(&map)
}

fn what_version_two_added_still_plays<S: Scalar>() {
    let bytes = golden(&format!("baked/switches.v2.{}.baked", S::NAME), with_all_that_version_two_added::<S>);
    let mut map = SectorMap::<S>::from_baked(&bytes).unwrap();
    assert!(OwnedGraph::from_baked(&bytes, map.level()).unwrap().is_some());
    for (class, top) in [(Class::Player, 50), (Class::Hitscan, 80)] {
        let world = map.world().with_filter(Filter::ALL.for_class(class));
        assert_near(sweep(&world, RAY, [64, 64, 120], [64, 64, 0]).end(), [64, 64, top]);
    }
    assert_near(sweep(&map.world(), RAY, [64, 64, 33], [64, 64, 60]).end(), [64, 64, 50]);
    for (line, floor) in [(2, 6.0), (2, -4.0), (0, 32.0), (0, 64.0)] {
        assert!(set_off(&mut map, line));
        assert_eq!(after(&mut map, 30, 1)[0], floor);
    }
}

/// Release 0.1 wrote these files. Each has the words of the yard's state 10 tics after every line was set off, and
/// then its words 150 tics later.
fn a_state_of_the_first_release_goes_on_as_it_did<S: Scalar>() {
    let bytes = std::fs::read(fixture(&format!("sector/yard.v1.{}.state", S::NAME))).unwrap();
    let words = Vec::from_iter(bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)));
    let (saved, later) = words.split_at(words.len() / 2);
    let baked = std::fs::read(fixture(&format!("baked/yard.v1.{}.baked", S::NAME))).unwrap();
    for mut map in [SectorMap::<S>::from_baked(&baked).unwrap(), yard()] {
        let (level, state, _) = map.parts_mut();
        state.load(level, saved).unwrap();
        assert!(state.is_moving(sectors::DOOR, Part::Ceiling));
        after(&mut map, 150, 0);
        assert_eq!(map.state().words(), later);
    }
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
