//! Baked levels: they answer as their source, and are refused when unsound.

use crate::{answers, in_both_backends};
use fastrand::Rng;
use hulltrace::baked::{Baked, BakedError, SpawnPoint, raw};
use hulltrace::hull::{Entities, Hull, Level, LevelError, MAX_DEPTH, Profile, Query, Slot, World};
use hulltrace::mechanism::{Kind, Rider, Switch};
use hulltrace::{Fixed, Scalar, include_baked};
use hulltrace_maps::HullMap;
use hulltrace_maps::bake::Baker;
use hulltrace_maps::bsp::{Bsp, Placement};
use hulltrace_tests::data::{self, REAL_MAPS, corpus, fixture, own_map, real_map};
use hulltrace_tests::exercise::{self, Aligned};
use hulltrace_tests::raw_map::{EMPTY, Plane, QUAKE, RawMap, SOLID};
use hulltrace_tests::reference::Answer;
use hulltrace_tests::{Scene, narrow, random, trusted};

in_both_backends!(
    a_baked_level_answers_as_its_source,
    version_one_with_doors_and_lifts_still_opens,
    version_two_with_an_index_and_quakes_doors_still_opens
);

const GOLDEN_F32: &[u8] = include_baked!("../../fixtures/baked/course.v1.f32.baked");
const GOLDEN_FIXED: &[u8] = include_baked!("../../fixtures/baked/course.v1.fixed.baked");

/// Checks a baked file, read in place and copied, against its source.
fn check<S: Scalar>(file: &[u8], source: &[u8], queries: &[Query<f32>]) {
    let scene = Scene::<S>::with_budget(source, 0);
    let baked = Baked::new(file).unwrap();
    let level: Level<S> = baked.hull_level().unwrap();
    let mut entities = Entities::new(&level, vec![Slot::EMPTY; baked.entities::<S>().len()]);
    baked.entities().for_each(|entity| _ = entities.insert(&level, entity).unwrap());
    assert!(entities.iter().eq(scene.entities.iter()));
    assert!(baked.spawn_points::<S>().eq(scene.bsp.spawn_points()));

    let copy = HullMap::<S>::from_baked(file, &Placement::default()).unwrap();
    for profile in [Profile::GoldSrc, Profile::QuakeWorld] {
        let [in_place, copied, expected] = [World::new(&level).with_entities(&entities), copy.world(), scene.world()]
            .map(|world| answers(&world.with_profile(profile), queries).iter().map(Answer::of).collect::<Vec<_>>());
        assert!(in_place == expected && copied == expected);
    }
}

fn bake<S: Scalar>(source: &[u8], budget: usize) -> Aligned {
    Aligned::new(
        &Baker::default()
            .with_placement(Placement::drawn())
            .with_budget(budget)
            .bake::<S>(&Bsp::parse(source).unwrap())
            .unwrap(),
    )
}

fn queries(name: &str) -> Vec<Query<f32>> {
    data::rows(&fixture(&format!("vectors/{name}.trace.csv"))).iter().map(data::query).collect()
}

fn a_baked_level_answers_as_its_source<S: Scalar>() {
    let plain = bake::<S>(&own_map("course"), 0).bytes().len();
    for budget in [0, 10_000, 1_000_000] {
        let file = bake::<S>(&own_map("course"), budget);
        assert!(file.bytes().len() <= plain + budget + raw::SECTION_ALIGNMENT);
        check::<S>(file.bytes(), &own_map("course"), &queries("course"));
    }

    // This one has odd planes and a moved entity.
    let mut rng = Rng::with_seed(1);
    let mut map = random::map(&mut rng, [0.0; 3], 300.0, 1);
    map.entity(&[("classname", "func_wall"), ("model", "*1"), ("origin", "3.5 0 -9"), ("rendermode", "4")]);
    let moves: Vec<_> = (0..2000).map(|_| random::query(&mut rng, &map, [0.0; 3], 300.0)).collect();
    check::<S>(bake::<S>(&map.bytes(), 100_000).bytes(), &map.bytes(), &moves);
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn baked_real_maps_answer_as_their_source() {
    for name in REAL_MAPS {
        let queries: Vec<_> =
            data::rows(&corpus(&format!("bsp/vectors/{name}.trace.csv"))).iter().map(data::query).collect();
        check::<f32>(bake::<f32>(&real_map(name), 500_000).bytes(), &real_map(name), &queries);
        check::<Fixed>(bake::<Fixed>(&real_map(name), 500_000).bytes(), &real_map(name), &queries);
    }
}

/// These files were written by version 1 and must never be written again.
#[test]
fn version_one_still_opens() {
    check::<f32>(GOLDEN_F32, &own_map("course"), &queries("course"));
    check::<Fixed>(GOLDEN_FIXED, &own_map("course"), &queries("course"));
    let baked = Baked::new(GOLDEN_F32).unwrap();
    assert!(
        baked.version() == 1 && baked.spawn_points().eq([SpawnPoint::<f32>::new(narrow([-896.0, 256.0, 37.0]), 0.0)])
    );
    assert!(HullMap::<f32>::from_baked(GOLDEN_F32, &Placement::default()).unwrap().storage().index_bytes() > 0);
}

/// The first release's `bake` wrote these, of maps with doors, lifts, a button and a teleporter.
fn version_one_with_doors_and_lifts_still_opens<S: Scalar>() {
    for name in ["works", "plat-rest"] {
        let file = Aligned::new(&std::fs::read(fixture(&format!("baked/{name}.v1.{}.baked", S::NAME))).unwrap());
        let baked = Baked::new(file.bytes()).unwrap();
        assert!(baked.version() == 1 && baked.entities::<S>().len() >= 2);

        let mut rng = Rng::with_seed(1);
        let mut point = || random::near(&mut rng, [0.0, 0.0, 100.0], 400.0);
        let moves = Vec::from_iter((0..2000).map(|number| Query::new(Hull::ALL[number % 3], point(), point())));
        check::<S>(file.bytes(), &own_map(name), &moves);
    }
}

/// A Quake map with enough crates to need an index, a plane whose normal is not its axis, and both of Quake's doors.
fn quake_map() -> Bsp {
    let mut map = RawMap { version: QUAKE, ..RawMap::empty() };
    let floor = map.node(Plane::axial(2, 0.0), EMPTY, SOLID);
    let world = [-80.0, -40.0, 0.0, 40.0].into_iter().fold(floor, |further_west, x| {
        let add_crate = |outside, y| map.cuboid([[x, y, 0.0], [x + 30.0, y + 30.0, 30.0]], SOLID, outside);
        let row = [-80.0, -40.0, 0.0].into_iter().fold(floor, add_crate);
        map.node(Plane::axial(0, x - 5.0), row, further_west)
    });
    map.model(world, [[-512.0; 3], [512.0; 3]]);
    let leaf = [[100.0, -64.0, 0.0], [116.0, 64.0, 128.0]];
    let door = map.cuboid(leaf, SOLID, EMPTY);
    map.model(door, leaf);
    map.planes.iter_mut().find(|plane| plane.kind == 2).unwrap().normal = [0.01, 0.0, 1.0];
    map.entities.clear();
    map.entity(&[("classname", "worldspawn")]);
    map.entity(&[("classname", "func_door"), ("model", "*1"), ("targetname", "gate"), ("angle", "-1")]);
    map.entity(&[("classname", "func_door_secret"), ("model", "*1"), ("targetname", "gate"), ("origin", "0 0 64")]);
    Bsp::parse(&map.bytes()).unwrap()
}

/// In `f32` the budget is the least that gives the index its columns.
fn version_two_with_an_index_and_quakes_doors_still_opens<S: Scalar>() {
    let (bsp, placement) = (quake_map(), Placement::default());
    let bake = || Baker::default().with_budget(1 << 17).bake::<S>(&bsp).unwrap();
    let file = data::golden(&format!("baked/quake-doors.v2.{}.baked", S::NAME), bake);
    let mut maps =
        [HullMap::<S>::from_baked(&file, &placement), HullMap::from_bsp(&bsp, 0, &placement)].map(Result::unwrap);
    let (parts, mechanisms) = (maps[0].level().parts(), maps[0].mechanisms());
    assert!(!parts.cells.is_empty() && !parts.odd_planes.is_empty() && parts.columns.is_empty() != S::FLOAT);
    assert!(mechanisms.ids().filter_map(|id| mechanisms.kind(id)).eq([Kind::LinkedDoor, Kind::SecretDoor]));

    let mut rng = Rng::with_seed(1);
    let moves = Vec::from_iter((0..2000).map(|number| {
        let start = random::near(&mut rng, [0.0, 0.0, 50.0], 150.0);
        let drop = [start[0], start[1], start[2] - 150.0];
        let end = if number % 2 == 0 { drop } else { random::near(&mut rng, start, 10.0) };
        Query::new(Hull::ALL[number % 3], start, end)
    }));
    let [baked, source] = maps.each_mut().map(|map| {
        let mut riders: [Rider<S>; 0] = [];
        assert_eq!(map.scene().fire("gate", Switch::Toggle, &mut |_| ()), 2);
        map.scene().tick(200, &mut riders, &mut |_| ());
        (map.state().words().to_vec(), Vec::from_iter(answers(&map.world(), &moves).iter().map(Answer::of)))
    });
    assert!(baked == source);
}

fn open(file: &[u8]) -> Result<(), BakedError> {
    Baked::new(file)?.hull_level::<Fixed, MAX_DEPTH>().map(drop)
}

#[test]
fn every_truncation_and_every_changed_byte_is_refused() {
    let mut file = Aligned::new(GOLDEN_FIXED);
    for at in (0..GOLDEN_FIXED.len()).filter(|at| *at < 256 || at % 97 == 0) {
        assert!(matches!(open(&GOLDEN_FIXED[..at]), Err(BakedError::Truncated { found, .. }) if found == at));
        file.bytes_mut()[at] ^= 1;
        match (at, open(file.bytes())) {
            (..8, Err(BakedError::NotBaked)) | (9..12, Err(BakedError::Newer(_))) => {}
            (16..20, Err(BakedError::Truncated { .. })) | (8.., Err(BakedError::Checksum)) => {}
            other => panic!("{other:?}"),
        }
        file.bytes_mut()[at] ^= 1;
    }
    assert_eq!(open(Aligned::new(&[GOLDEN_FIXED, &[0xFF; 100]].concat()).bytes()), Ok(()), "ROMs are padded");
}

#[test]
fn each_mismatch_has_its_own_error() {
    for shift in 1..4 {
        assert_eq!(
            open(&Aligned::new(&[&[0; 3][..shift], GOLDEN_FIXED].concat()).bytes()[shift..]),
            Err(BakedError::Misaligned)
        );
    }
    assert_eq!(open(&own_map("course")), Err(BakedError::NotBaked));
    assert_eq!(open(GOLDEN_F32), Err(BakedError::WrongBackend("f32")));
    assert_eq!(Baked::new(GOLDEN_F32).unwrap().entities::<Fixed>().len(), 0);
    let shallow = Baked::new(GOLDEN_FIXED).unwrap().hull_level::<Fixed, 6>();
    assert!(matches!(shallow, Err(BakedError::Level(LevelError::TooDeep { capacity: 6, .. }))));

    let patched = |at: usize, bytes: &[u8]| {
        let mut file = Aligned::new(GOLDEN_FIXED);
        file.bytes_mut()[at..][..bytes.len()].copy_from_slice(bytes);
        file.reseal();
        open(file.bytes())
    };
    assert_eq!(patched(8, &[3]), Err(BakedError::Newer(3)));
    assert_eq!(patched(20, b"TILE"), Err(BakedError::WrongKind));
    assert_eq!(patched(28, &[0xFF; 4]), Err(BakedError::BadSection));
    assert_eq!(patched(32, b"????"), Err(BakedError::BadSection));
    assert_eq!(patched(36, &[0xFF; 4]), Err(BakedError::BadSection));
}

/// The fuzz target's checks, on seeded damage behind a correct checksum.
#[test]
fn forged_files_are_refused_or_safe_to_query() {
    let mut rng = Rng::with_seed(2);
    let opened = (0..3000).filter(|round| {
        let mut file = [GOLDEN_F32, GOLDEN_FIXED][round % 2].to_vec();
        let at = rng.usize(4..file.len() / 4) * 4;
        let word = [0, 1, 0x8000_0000, 0x7FFF_FFFF, u32::MAX, 1 << 30, rng.u32(..), rng.u32(..200)][rng.usize(..8)];
        file[at..at + 4].copy_from_slice(&word.to_le_bytes());
        exercise::baked(&file)
    });
    assert!((300..2700).contains(&opened.count()));
}

#[test]
fn a_trusted_level_answers_as_a_checked_one_and_survives_damage() {
    trusted::check(GOLDEN_FIXED, trusted::in_hull_level, 60);
    trusted::check(bake::<Fixed>(&own_map("course"), 20_000).bytes(), trusted::in_hull_level, 60);
}

#[test]
fn a_trusted_level_is_still_refused_if_it_does_not_fit() {
    let baked = Baked::trusted(GOLDEN_FIXED).unwrap();
    let too_deep = Baked::new(GOLDEN_FIXED).unwrap().hull_level::<Fixed, 6>().unwrap_err();
    assert_eq!(baked.hull_level::<Fixed, 6>().unwrap_err(), too_deep);
    assert_eq!(baked.hull_level::<f32, MAX_DEPTH>().unwrap_err(), BakedError::WrongBackend("fixed"));
    assert!(matches!(Baked::trusted(&GOLDEN_FIXED[..1000]), Err(BakedError::Truncated { .. })));
}
