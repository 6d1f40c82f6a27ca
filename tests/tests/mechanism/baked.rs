//! Mechanisms in a baked level.

use crate::{SLAB, in_both_backends, warnings};
use fastrand::Rng;
use hulltrace::Scalar;
use hulltrace::baked::Baked;
use hulltrace::hull::{Entities, Level, Slot};
use hulltrace::mechanism::{Scene, State};
use hulltrace_maps::bsp::{Order, Placement};
use hulltrace_maps::{HullMap, Mode};
use hulltrace_tests::data::{fixture, own_map};
use hulltrace_tests::exercise::{self, Aligned};
use hulltrace_tests::mechanism::{Game, Sketch, factory, lobby};

in_both_backends!(a_baked_level_plays_as_its_source, version_two_still_opens, forged_tables_are_refused_or_safe);

/// Checks that a baked factory plays as the map does: in place, in arrays, and copied in another order.
fn check<S: Scalar>(file: &[u8]) {
    let mut source = Game::<S>::new(&factory()).with_player([0.0; 3]);
    let mut riders = [source.riders[0]];
    let mut copy = Game::<S>::on(HullMap::from_baked(file, &Placement::default().with_order(Order::Server)).unwrap());
    copy.riders = riders.into();

    let file = Aligned::new(file);
    let baked = Baked::new(file.bytes()).unwrap();
    let (level, mechanisms): (Level<S, 16>, _) = (baked.hull_level().unwrap(), baked.mechanisms().unwrap());
    let mut entities = Entities::new(&level, [Slot::EMPTY; 32]);
    baked.entities().for_each(|entity| _ = entities.insert(&level, entity).unwrap());
    assert!(entities.iter().eq(source.map.entities().iter()));
    let mut state = State::new(&mechanisms, [0; 1024]).unwrap();
    let mut scene = Scene::new(&level, &mechanisms, &mut state, &mut entities);

    source.steer(0, 250).until(6000);
    let mut events = Vec::new();
    for _ in 0..600 {
        scene.frame(&source.movement, &mut riders, 0, &source.command, false, &mut |event| events.push(event)).unwrap();
        scene.tick(10, &mut riders, &mut |event| events.push(event));
    }
    assert!(state.words() == source.map.state().words() && riders[..] == source.riders);
    assert!(events.len() > 20 && events.iter().eq(source.events.iter().map(|(_, event)| event)));
    assert!(copy.steer(0, 250).until(6000).map.state() == source.map.state() && copy.riders == source.riders);
    assert!(!copy.map.entities().iter().eq(source.map.entities().iter()), "the order is another");
}

fn a_baked_level_plays_as_its_source<S: Scalar>() {
    let mut game = Game::<S>::new(&factory());
    let file = game.map.bake();
    check::<S>(&file);
    assert!(game.fire("start").until(1000).map.bake() == file, "a level is baked as it was at load");
}

/// These files were written by version 2 and must never be written again.
fn version_two_still_opens<S: Scalar>() {
    let file = std::fs::read(fixture(&format!("baked/factory.v2.{}.baked", S::NAME))).unwrap();
    assert_eq!(Baked::new(Aligned::new(&file).bytes()).unwrap().version(), 2);
    check::<S>(&file);
}

#[test]
fn the_maps_in_the_fixtures_are_those_that_the_sketches_make() {
    assert!(own_map("factory") == factory() && own_map("lobby") == lobby());
}

#[test]
fn a_baked_level_keeps_its_placement_and_says_so() {
    let baked = Game::<f32>::new(&Sketch::quake().brush(SLAB, "func_door").bytes()).map.bake();
    let warned = |placement| warnings(&Game::on(HullMap::<f32>::from_baked(&baked, &placement).unwrap())).concat();
    assert_eq!(warned(Placement::default()) + &warned(Placement::default().with_mode(Mode::Deathmatch)), "");
    for placement in [Placement::drawn(), Placement::default().with_mode(Mode::Hard)] {
        assert!(warned(placement).contains("baked with another placement or mode"));
    }
    assert!(HullMap::<f32>::from_baked(&baked, &Placement::default().world_only()).unwrap().mechanisms().is_empty());

    let first = std::fs::read(fixture("baked/works.v1.f32.baked")).unwrap();
    assert!(HullMap::<f32>::from_baked(&first, &Placement::default()).unwrap().mechanisms().is_empty());
}

/// The fuzz target's checks, on seeded damage to the mechanisms' tables behind a correct checksum.
fn forged_tables_are_refused_or_safe<S: Scalar>() {
    let map = Game::<S>::new(&factory()).map;
    let file = map.bake();
    let records = zerocopy::IntoBytes::as_bytes(map.mechanisms().parts().records);
    let start = file.windows(records.len()).position(|window| window == records).unwrap() - 32;
    let mut rng = Rng::with_seed(5);
    let opened = (0..600).filter(|_| {
        let mut file = file.clone();
        for _ in 0..3 {
            let at = rng.usize(start / 4..file.len() / 4) * 4;
            let word =
                [0, 1, u32::MAX, 0x7FFF_FFFF, 0x3FFF_FFFF, 0xC000_0001, rng.u32(..), rng.u32(..30)][rng.usize(..8)];
            file[at..at + 4].copy_from_slice(&word.to_le_bytes());
        }
        exercise::baked(&file)
    });
    assert!((60..540).contains(&opened.count()));
}
