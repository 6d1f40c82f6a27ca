//! Levels made in the caller's memory, with no heap.

use crate::properties::cases;
use crate::{ROOM, answers, room};
use fastrand::Rng;
use hulltrace::hull::build::{self, BspFile, BuildError, Built, Lump};
use hulltrace::hull::engine::{BodyState, Link, Links, Move, Walker};
use hulltrace::hull::raw::{Node, Parts, Size};
use hulltrace::hull::{Hull, Level, LevelError, Profile, Query, World};
use hulltrace::{Aabb, Scalar};
use hulltrace_tests::data::{self, REAL_MAPS, corpus, own_map, real_map};
use hulltrace_tests::raw_map::{self, BSP2, EMPTY, GOLDSRC, Plane, QUAKE, RawMap, SOLID};
use hulltrace_tests::reference::Plain;
use hulltrace_tests::{Scene, in_both_backends, random};

in_both_backends!(every_format_gives_the_readers_nodes, the_index_fits_any_memory, bad_tables_are_refused);

fn refusal<S: Scalar>(file: &[u8]) -> Option<BuildError> {
    let attempt = || {
        let map = BspFile::new(file)?;
        let mut memory = vec![0; build::memory_needed(&map)?];
        build::level::<S, 1024>(&map, &mut memory).map(drop)
    };
    attempt().err()
}

fn every_format_gives_the_readers_nodes<S: Scalar>() {
    let course = RawMap::parse(&own_map("course"));
    let mut blue_shift = course.lumps();
    blue_shift.swap(0, 1);
    let mut huge = room();
    let root = (0..40_000).map(|x| huge.node(Plane::axial(0, (x % 500) as f32), EMPTY, SOLID)).last().unwrap();
    let above = huge.node(Plane::axial(1, 0.0), root, SOLID);
    huge.model(above, ROOM);

    let versions = [GOLDSRC, QUAKE, BSP2].map(|version| RawMap { version, ..course.clone() }.bytes());
    for file in versions.into_iter().chain([raw_map::assemble(GOLDSRC, &blue_shift), huge.bytes()]) {
        let map = BspFile::new(&file).unwrap();
        let mut memory = vec![0; build::memory_needed(&map).unwrap()];
        let built: Built<'_, S> = build::level(&map, &mut memory).unwrap();
        let scene = Scene::<S>::with_budget(&file, 0);
        let [ours, readers] = [built.level.parts(), scene.level.view().parts()];
        assert!(ours.nodes == readers.nodes);
        assert_eq!((ours.quake_boxes, ours.has_crouch_hull), (readers.quake_boxes, readers.has_crouch_hull));
        for (ours, readers) in ours.models.iter().zip(readers.models) {
            assert_eq!(ours.trees.map(|tree| tree.root), readers.trees.map(|tree| tree.root));
            assert_eq!(ours.stored_bounds, readers.stored_bounds);
        }
    }
}

fn the_index_fits_any_memory<S: Scalar>() {
    let mut indexed = 0;
    for (seed, case) in cases::<S>(6, 1).enumerate() {
        let file = case.map.bytes();
        let map = BspFile::new(&file).unwrap();
        let needed = build::memory_needed(&map).unwrap();
        let scene = Scene::<S>::with_budget(&file, 0);
        let queries = &case.queries[..500];
        let expected = answers(&World::new(scene.level.view()), queries);

        let too_small = build::level::<S, 1024>(&map, &mut vec![0; needed - 1]).map(drop);
        assert_eq!(too_small, Err(BuildError::TooSmall { needed }));
        for spare in [0, 1, 700, 3_001, 20_002, 90_003, 400_000] {
            // The memory starts at any address, and holds anything.
            let mut memory = vec![0xA5; seed + needed + spare];
            let start = memory[seed..].as_ptr_range().start.addr();
            let built: Built<'_, S> = build::level(&map, &mut memory[seed..]).unwrap();
            assert!(answers(&World::new(&built.level), queries) == expected, "seed {seed}, {spare} spare");
            assert_eq!(built.level.parts().cells.as_ptr_range().end.addr(), start + built.bytes_used);
            assert!(built.bytes_used <= needed + spare / 2);
            indexed += usize::from(built.bytes_used > needed + spare / 4);
        }
    }
    assert!(indexed > 15, "{indexed}");
}

/// A whole move skips the brush models whose bounds it misses, and here those are the builder's rough ones.
#[test]
fn whole_moves_meet_every_model_that_the_plain_walk_does() {
    let mut hits = 0;
    for (seed, mut case) in cases::<f32>(12, 1).enumerate() {
        // The model is a random tree inside a box, and stands in a world with nothing else.
        let mut rng = Rng::with_seed(seed as u64);
        let centre = case.queries[0].start;
        let corners = [-1.0, 1.0].map(|side| centre.map(|middle| middle + side * rng.f32() * 200.0));
        case.map.nodes.resize(case.map.nodes.len().max(case.map.clip_nodes.len()), case.map.nodes[0]);
        case.map.clip_nodes.resize(case.map.nodes.len(), case.map.clip_nodes[0]);
        case.map.models[1].roots[0] = case.map.cuboid(corners, case.map.models[0].roots[0], EMPTY);
        case.map.models[0].roots = [EMPTY; 4];

        let file = case.map.bytes();
        let map = BspFile::new(&file).unwrap();
        let mut memory = vec![0; build::memory_needed(&map).unwrap()];
        let built: Built<'_, f32> = build::level(&map, &mut memory).unwrap();
        let [min, max] = built.level.parts().models[1].trees[0].bounds;
        assert!((0..3).all(|axis| max[axis].signed() - min[axis].signed() < 420));

        let walker = Walker::new(&built.level, Profile::NetQuake).unwrap();
        let mut links = Links::new(&built.level, [Link::EMPTY; 2]);
        links.link(1, &Aabb { min: [-70_000.0; 3], max: [70_000.0; 3] }).unwrap();
        let plain = Plain::new(&case.map);
        for _ in 0..2000 {
            // Many of the moves end close to a face.
            let corner = corners[rng.usize(..2)];
            let reach = [2.0, 150.0][rng.usize(..2)];
            let (start, end) = (random::near(&mut rng, centre, 300.0), random::near(&mut rng, corner, reach));
            let found = walker.trace(&links, &Move::line(start, end), |_| Some(BodyState::brush(1))).unwrap();
            let expected = plain.check(1, &Query::new(Hull::Point, start, end));
            assert_eq!((found.fraction(), found.start_solid()), (expected.fraction, expected.start_solid), "{seed}");
            hits += usize::from(found.fraction() < 1.0);
        }
    }
    assert!(hits > 1000, "{hits}");
}

#[test]
fn a_node_is_marked_dry_if_and_only_if_it_is() {
    fn is_dry(nodes: &[Node], child: i32) -> bool {
        let is_subtree_dry = |node: &Node| is_dry(nodes, node.child(false)) && is_dry(nodes, node.child(true));
        nodes.get(child as usize).map_or(child == EMPTY || child == SOLID, is_subtree_dry)
    }
    let scene = Scene::<f32>::with_budget(&own_map("course"), 30_000);
    let parts = *scene.level.view().parts();
    assert!(parts.nodes.iter().zip(0..).all(|(node, number)| node.size().is_dry == is_dry(parts.nodes, number)));

    let wet = parts.nodes.iter().position(|node| !node.size().is_dry).unwrap();
    let mut nodes = parts.nodes.to_vec();
    let children = [nodes[wet].child(false), nodes[wet].child(true)];
    nodes[wet] = nodes[wet].with_children(children, Size { is_dry: true, ..nodes[wet].size() });
    let falsely_marked = Level::<f32>::from_parts(Parts { nodes: &nodes, ..parts });
    assert_eq!(falsely_marked.err(), Some(LevelError::BadNode(wet)));
}

fn bad_tables_are_refused<S: Scalar>() {
    let damaged = |damage: fn(&mut RawMap)| {
        let mut map = room();
        damage(&mut map);
        refusal::<S>(&map.bytes())
    };
    assert_eq!(damaged(|_| {}), None);
    assert_eq!(damaged(|map| map.nodes[2].plane = 99), Some(BuildError::BadIndex(Lump::Nodes, 2)));
    assert_eq!(damaged(|map| map.nodes[2].children[0] = -99), Some(BuildError::BadIndex(Lump::Nodes, 2)));
    assert_eq!(damaged(|map| map.clip_nodes[3].children[1] = 99), Some(BuildError::BadIndex(Lump::ClipNodes, 3)));
    assert_eq!(damaged(|map| map.clip_nodes[3].children[0] = 3), Some(BuildError::Cycle(Lump::ClipNodes, 3)));
    assert_eq!(damaged(|map| map.nodes[0].children[0] = 4), Some(BuildError::Cycle(Lump::Nodes, 1)));
    assert_eq!(damaged(|map| map.planes[1].dist = f32::NAN), Some(BuildError::BadPlane(Lump::Nodes, 1)));
    assert_eq!(damaged(|map| map.planes[1].normal[0] = 2000.0), Some(BuildError::BadPlane(Lump::Nodes, 1)));
    assert_eq!(damaged(|map| map.models.clear()), Some(BuildError::Level(LevelError::NoModels)));
    let too_deep = damaged(|map| _ = (0..1025).fold(SOLID, |below, _| map.node(Plane::axial(0, 0.0), EMPTY, below)));
    assert!(matches!(too_deep, Some(BuildError::TreeTooLarge(Lump::Nodes, _))));
    let too_wide = damaged(|map| _ = (0..30).fold(SOLID, |below, _| map.node(Plane::axial(0, 0.0), below, below)));
    assert!(matches!(too_wide, Some(BuildError::TreeTooLarge(Lump::Nodes, _))));

    let file = room().bytes();
    assert_eq!(refusal::<S>(b"IBSP and more"), Some(BuildError::NotBsp));
    for length in [4, 100, file.len() - 1] {
        assert_eq!(refusal::<S>(&file[..length]), Some(BuildError::Truncated));
    }
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn real_maps_take_at_most_twice_the_engines_own_tables() {
    /// The bytes of a plane, a node and a clip node in a 32-bit engine.
    const ENGINE_BYTES: [usize; 3] = [20, 40, 8];
    for name in REAL_MAPS {
        let file = real_map(name);
        let raw = RawMap::parse(&file);
        let counts = [raw.planes.len(), raw.nodes.len(), raw.clip_nodes.len()];
        let engines: usize = counts.iter().zip(ENGINE_BYTES).map(|(count, bytes)| count * bytes).sum();
        let map = BspFile::new(&file).unwrap();
        let needed = build::memory_needed(&map).unwrap();
        println!("{name}: {needed} bytes, {:.2} times the engine's", needed as f64 / engines as f64);
        assert!(needed * 10 <= engines * 17, "{name}");

        let rows = data::rows(&corpus(&format!("bsp/vectors/{name}.trace.csv")));
        let queries: Vec<_> = rows.iter().map(data::query).collect();
        let scene = Scene::<f32>::with_budget(&file, 0);
        let mut memory = vec![0; needed + 1_000_000];
        let built: Built<'_, f32> = build::level(&map, &mut memory).unwrap();
        assert!(built.bytes_used > needed + 100_000, "{name} has next to no index");
        assert!(answers(&World::new(&built.level), &queries) == answers(&World::new(scene.level.view()), &queries));
    }
}
