//! Files that must be refused, with a message that names the place and the cause.

use crate::{ROOM, room};
use fastrand::Rng;
use hulltrace::hull::raw::{Node, Parts, Size, Word};
use hulltrace::hull::{Level, LevelError};
use hulltrace::{Fixed, Scalar};
use hulltrace_maps::bsp::{Bsp, Placement};
use hulltrace_maps::{Error, HullLevel};
use hulltrace_tests::data::{fixture, own_map};
use hulltrace_tests::raw_map::{BSP2, EMPTY, GOLDSRC, Plane, QUAKE, RawMap, SOLID, assemble};
use hulltrace_tests::{Scene, exercise};

fn load<S: Scalar>(file: &[u8]) -> Result<(), Error> {
    let bsp = Bsp::parse(file)?;
    Placement::default().place(&bsp, HullLevel::<S>::new(&bsp)?.view()).map(drop)
}

#[track_caller]
fn refused(file: &[u8], parts: &[&str]) {
    for error in [load::<f32>(file), load::<Fixed>(file)] {
        let message = error.expect_err("the map loaded").to_string();
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
}

fn changed(change: impl FnOnce(&mut RawMap)) -> Vec<u8> {
    let mut map = room();
    change(&mut map);
    map.bytes()
}

#[test]
fn every_truncation_is_refused() {
    let file = room().bytes();
    for length in 0..file.len() {
        refused(&file[..length], &["truncated"]);
    }
}

#[test]
fn other_formats_are_named() {
    refused(b"IBSP&\0\0\0", &["Quake II"]);
    refused(&[31, 0, 0, 0], &["version is 31"]);
    refused(b"\x1B[2J and more", &[r#"starts with "\x1b[2J""#]);
}

#[test]
fn hexen_2_is_refused_by_name() {
    // Four models of 80 bytes are as long as five of Quake's.
    for count in [1, 2, 4] {
        let mut lumps = RawMap { version: QUAKE, ..room() }.lumps();
        let model =
            |first_face: i32| [&lumps[14][..52], &[0; 20], &first_face.to_le_bytes(), &6_i32.to_le_bytes()].concat();
        lumps[14] = (0..count).flat_map(|number| model(6 * number)).collect();
        lumps[7] = vec![0; 20 * 6 * count as usize];
        refused(&assemble(QUAKE, &lumps), &["Hexen II"]);
    }
}

#[test]
fn a_lump_outside_the_file_is_refused() {
    for (at, value, cause) in
        [(76, -4, "negative"), (80, -8, "negative"), (76, i32::MAX, "truncated"), (80, i32::MAX, "truncated")]
    {
        let mut file = room().bytes();
        file[at..at + 4].copy_from_slice(&value.to_le_bytes());
        refused(&file, &["clipnodes lump", cause]);
    }
}

#[test]
fn an_index_out_of_range_is_refused() {
    refused(&changed(|map| map.clip_nodes[3].plane = 14), &["clip node 3", "plane 14 is out of range; there are 14"]);
    refused(&changed(|map| map.nodes[3].plane = u32::MAX), &["nodes lump, node 3", "plane -1"]);
    refused(&changed(|map| map.clip_nodes[2].children[1] = 14), &["clip node 2", "child 14"]);
    refused(&changed(|map| map.nodes[2].children[0] = 999), &["node 2", "child 999"]);
    refused(&changed(|map| map.nodes[2].children[0] = -17), &["node 2", "leaf 16 is out of range"]);
    refused(&changed(|map| map.models[1].roots[0] = i32::MIN), &["model 1", "leaf 2147483647"]);
    refused(&changed(|map| map.models.clear()), &["models lump", "no world"]);
    refused(
        &changed(|map| map.entity(&[("classname", "func_wall"), ("model", "*2")])),
        &["line 2", "func_wall", "no model 2"],
    );

    let mut lumps = room().lumps();
    lumps[10][..4].fill(0);
    refused(&assemble(GOLDSRC, &lumps), &["leaf 0", "contents (0)"]);
}

#[test]
fn a_cycle_is_refused() {
    refused(&changed(|map| map.clip_nodes[0].children[0] = 0), &["clip node 0", "cycle"]);
    refused(&changed(|map| map.clip_nodes[0].children[0] = 5), &["clipnodes lump", "cycle"]);
    refused(&changed(|map| map.nodes[7].children[1] = 12), &["nodes lump", "cycle"]);
}

#[test]
fn a_plane_that_is_not_finite_or_would_overflow_is_refused() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        refused(&changed(|map| map.planes[4].dist = bad), &["plane 4", "not finite"]);
        refused(&changed(|map| map.planes[4].normal[1] = bad), &["plane 4", "not finite"]);
    }
    refused(&changed(|map| map.planes[4] = Plane::slanted([1e30; 3], 0.0)), &["plane 4", "too long"]);
}

#[test]
fn an_origin_out_of_range_is_refused() {
    for origin in ["1e9 0 0", "0 nan 0", "0 0 -inf"] {
        let file = changed(|map| map.entity(&[("classname", "func_wall"), ("model", "*1"), ("origin", origin)]));
        refused(&file, &["func_wall", "origin", "range"]);
    }
}

#[test]
fn a_tree_too_deep_is_refused() {
    for depth in [1025, 200_000] {
        let mut map = RawMap { version: BSP2, ..RawMap::empty() };
        let root = (0..depth).fold(SOLID, |below, x| map.node(Plane::axial(0, x as f32), EMPTY, below));
        map.model(root, ROOM);
        refused(&map.bytes(), &["too deep", "1024"]);
    }
}

#[test]
fn shared_subtrees_that_expand_exponentially_are_refused() {
    let doubling = |levels: i32, models: usize| {
        let mut map = RawMap::empty();
        let root = (0..levels).fold(SOLID, |below, x| map.node(Plane::axial(0, x as f32), below, below));
        (0..models).for_each(|_| _ = map.model(root, ROOM));
        map.bytes()
    };
    refused(&doubling(100, 1), &["node 20", "shared subtrees"]);
    refused(&doubling(20, 9), &["model 4", "shared subtrees"]);
}

#[test]
fn malformed_entity_text_ends_the_entities_with_a_warning() {
    for (text, cause) in [
        ("{\n\"a\" \"b\"\n", "line 3: the entity that starts on line 1 has no \"}\""),
        ("{ \"a\" }", "the key \"a\" has no value"),
        ("{\n\"a\" \"b }", "line 2: a quoted string never ends"),
        ("oops { }", "must start with \"{\""),
    ] {
        let bsp =
            Bsp::parse(&changed(|map| map.entities = format!("{{ classname worldspawn }}{text}").into())).unwrap();
        let [warning] = bsp.warnings() else { panic!("{:?}", bsp.warnings()) };
        assert!(
            ["entities lump", cause, "left out"].iter().all(|part| warning.to_string().contains(part)),
            "{warning}"
        );
        assert_eq!(bsp.entities().len(), 1);
    }
}

#[test]
fn too_many_records_are_refused() {
    refused(&changed(|map| map.models = vec![map.models[0]; 65_537]), &["models lump", "the limit is 65536"]);
}

#[test]
fn a_view_is_refused_unless_its_tables_are_sound() {
    let scene = Scene::<f32>::new(&own_map("course"));
    let (parts, depth) = (*scene.level.view().parts(), scene.level.view().depth());
    let check = |parts: Parts<'_>| Level::<f32>::from_parts(parts).map(drop);
    assert_eq!(Level::<f32, 8>::from_parts(parts).unwrap_err(), LevelError::TooDeep { needed: depth, capacity: 8 });
    assert_eq!(check(Parts { models: &[], ..parts }), Err(LevelError::NoModels));
    assert_eq!(check(Parts { cells: &[], ..parts }), Err(LevelError::BadModel(0)));

    let cyclic = parts.nodes[0].with_children([0, -1], parts.nodes[0].size());
    let dangling = parts.nodes[0].with_children([i32::MAX, -1], Size::above(Size::LEAF, Size::LEAF));
    for bad in [cyclic, dangling] {
        let nodes: Vec<Node> = [&[bad], &parts.nodes[1..]].concat();
        assert_eq!(check(Parts { nodes: &nodes, ..parts }), Err(LevelError::BadNode(0)));
    }
    for bad in [parts.nodes.len() as i32, i32::MAX] {
        let cells = [&[Word::from_signed(bad)], &parts.cells[1..]].concat();
        assert_eq!(check(Parts { cells: &cells, ..parts }), Err(LevelError::BadCell(0)));
    }
}

/// The fuzz target's checks, on seeded damage.
#[test]
fn damaged_files_load_soundly_or_are_refused() {
    let original = RawMap::parse(&own_map("pixelwalk")).bytes();
    let mut rng = Rng::with_seed(11);
    let mut loaded = 0;
    for _ in 0..400 {
        let mut file = original.clone();
        for _ in 0..rng.u8(1..4) {
            file[rng.usize(..original.len())] = rng.u8(..);
        }
        loaded += usize::from(exercise::bsp(&file));
    }
    assert!((40..390).contains(&loaded), "{loaded}");
}

/// Each file of the folder is a seed for the fuzzer or an input that it once found a fault with.
#[test]
fn the_fuzz_inputs_pass() {
    let files: Vec<_> = std::fs::read_dir(fixture("fuzz/bsp")).unwrap().map(|entry| entry.unwrap().path()).collect();
    let loaded = files.iter().filter(|path| exercise::bsp(&std::fs::read(path).unwrap())).count();
    assert!(loaded > 0, "{files:?}");
}
