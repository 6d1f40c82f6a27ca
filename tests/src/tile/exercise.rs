//! What the fuzz target does with an input. A test feeds the same code with damaged maps.

use fastrand::Rng;
use hulltrace::tile::{Actor, Command, Edge, Movement, Player, Profile, Rect, Step};
use hulltrace_maps::TileMap;
use hulltrace_maps::tiles::Options;

/// Reads a map, bakes it, and moves through it. Panics if baking changes it or a free box ends in a wall. Returns
/// whether the map loaded.
pub fn map(file: &[u8]) -> bool {
    let Ok(map) = TileMap::parse(file, &Options::default()) else { return false };
    let (level, size) = (map.level(), map.level().tile_size());
    let baked = TileMap::parse(&map.bake(), &Options::default()).unwrap();
    assert!(baked.level().tiles().eq(level.tiles()) && baked.level().bounds() == level.bounds());
    assert_eq!((baked.level().properties(), baked.spawn_points()), (level.properties(), map.spawn_points()));
    assert_eq!(format!("{:?}", baked.objects()), format!("{:?}", map.objects()));

    let mut rng = Rng::with_seed(file.len() as u64);
    let (all, world) = (level.bounds(), map.world().with_edge(if rng.bool() { Edge::Open } else { Edge::Solid }));
    for _ in 0..16 {
        let start = Rect::standing(
            [rng.i32(all.left..=all.right), rng.i32(all.top..=all.bottom)],
            [rng.i32(1..3 * size), rng.i32(1..3 * size)],
        );
        let step = Step::new(rng.i32(-4 * size..4 * size), rng.i32(-4 * size..4 * size)).sticking(rng.bool());
        let mut actor = Actor::new(start);
        if world.step(&mut actor, &step).is_ok() {
            assert!(actor.is_stuck() || world.is_free(&actor.bounds()) != Ok(false), "{start:?} {step:?} {actor:?}");
        }
        for profile in [Profile::Keen4, Profile::FullBox] {
            _ = world.with_profile(profile).step(&mut Actor::new(start), &step);
        }
        let command =
            Command::NONE.running(rng.bool(), rng.bool()).climbing(rng.bool(), rng.bool()).jumping(rng.bool());
        _ = Movement::for_level(level).frame(&world, &mut Player::new(start), &command);
    }
    true
}
