//! Files that are odd, but that the engines load.

use crate::{answers, room};
use hulltrace_maps::bsp::{Bsp, Format};
use hulltrace_tests::Scene;
use hulltrace_tests::data::{self, fixture, own_map};
use hulltrace_tests::raw_map::{BSP2, GOLDSRC, Node, Plane, QUAKE, RawMap, assemble};
use hulltrace_tests::reference::Answer;

fn course() -> RawMap {
    RawMap::parse(&own_map("course"))
}

/// Checks that a file answers as `course` does, with this format and exactly these warnings.
#[track_caller]
fn check(file: &[u8], format: Format, warnings: &[&str]) {
    let scene = Scene::<f32>::with_budget(file, 50_000);
    assert_eq!(scene.bsp.format(), format);
    let found: Vec<_> = scene.bsp.warnings().iter().map(ToString::to_string).collect();
    assert!(
        found.len() == warnings.len() && found.iter().zip(warnings).all(|(found, part)| found.contains(part)),
        "{found:?}"
    );

    let rows = data::rows(&fixture("vectors/course.trace.csv"));
    let queries: Vec<_> = rows.iter().map(data::query).collect();
    for (row, trace) in rows.iter().zip(answers(&scene.world(), &queries)) {
        assert_eq!(Answer::of(&trace).as_recorded(), data::answer(row));
    }
}

#[test]
fn every_version_loads() {
    for (version, format) in [(QUAKE, Format::Quake), (GOLDSRC, Format::GoldSrc), (BSP2, Format::Bsp2)] {
        check(&RawMap { version, ..course() }.bytes(), format, &[]);
    }
}

#[test]
fn blue_shift_is_told_by_its_content() {
    let swapped = |map: &RawMap| {
        let mut lumps = map.lumps();
        lumps.swap(0, 1);
        assemble(GOLDSRC, &lumps)
    };
    check(&swapped(&course()), Format::BlueShift, &[]);

    // A first plane that starts with "{", and entities that are absent or start with a comment.
    let mut map = room();
    map.planes[0].normal[0] = f32::from_bits(u32::from_le_bytes(*b"{\n\"\0"));
    for entities in [&b""[..], b"// Game: Half-Life, with a long comment\n{ }"] {
        map.entities = entities.to_vec();
        assert_eq!(Bsp::parse(&map.bytes()).unwrap().format(), Format::GoldSrc);
        assert_eq!(Bsp::parse(&swapped(&map)).unwrap().format(), Format::BlueShift);
    }
}

#[test]
fn partial_records_are_ignored() {
    for (lump, name) in [(1, "planes"), (5, "nodes"), (9, "clipnodes"), (10, "leaves"), (14, "models")] {
        let mut lumps = course().lumps();
        lumps[lump].extend([0xFF; 3]);
        check(&assemble(GOLDSRC, &lumps), Format::GoldSrc, &[&format!("{name} lump: its size is not a whole number")]);
    }
}

#[test]
fn trailing_bytes_are_ignored() {
    check(&[own_map("course"), vec![0; 16]].concat(), Format::GoldSrc, &["16 trailing bytes"]);
}

#[test]
fn a_bspx_directory_is_no_oddity() {
    check(&[course().bytes(), b"BSPX\0\0\0\0".to_vec()].concat(), Format::GoldSrc, &[]);
}

#[test]
fn only_a_plane_that_a_tree_uses_can_be_odd() {
    let opposite = Plane { normal: [-1.0, 0.0, 0.0], dist: 8.0, kind: 0 };
    let mut map = course();
    map.planes.extend([opposite, Plane::axial(0, f32::NAN), opposite]);
    map.clip_nodes.push(Node { plane: map.planes.len() as u32 - 1, children: [-1, -2] });
    check(&map.bytes(), Format::GoldSrc, &[]);

    map.models[1].roots[1] = map.clip_nodes.len() as i32 - 1;
    let warnings = Bsp::parse(&map.bytes()).unwrap().warnings().to_vec();
    assert!(matches!(&warnings[..], [only] if only.to_string().ends_with("traces follow the type")), "{warnings:?}");
}

#[test]
fn a_world_with_no_clip_hulls_is_a_warning() {
    let warnings =
        |map: &RawMap| Vec::from_iter(Bsp::parse(&map.bytes()).unwrap().warnings().iter().map(ToString::to_string));
    let mut map = course();
    map.models[0].roots[2] = -1;
    assert_eq!(warnings(&map), [""; 0]);
    map.clip_nodes.clear();
    map.models.iter_mut().for_each(|model| model.roots[1..].fill(0));
    assert!(
        matches!(&warnings(&map)[..], [only] if only.contains("no clip nodes in hull 1, 2, 3")),
        "{:?}",
        warnings(&map)
    );
}

#[test]
fn sixteen_bit_children_reach_past_32767() {
    for padding in [32_600, 65_000] {
        let mut map = course();
        let shift = |child: i32| if child < 0 { child } else { child + padding };
        for nodes in [&mut map.nodes, &mut map.clip_nodes] {
            nodes.iter_mut().for_each(|node| node.children = node.children.map(shift));
            nodes.splice(..0, vec![Node { plane: 0, children: [-1, -16] }; padding as usize]);
        }
        map.models.iter_mut().for_each(|model| model.roots = model.roots.map(shift));
        check(&map.bytes(), Format::GoldSrc, &["more than GoldSrc's 32,767"]);
        check(&RawMap { version: BSP2, ..map }.bytes(), Format::Bsp2, &[]);
    }
}

#[test]
fn text_that_is_not_utf8_is_replaced_and_warned_of_in_a_name() {
    let mut map = course();
    map.entities.extend(b"{ \"message\" \"caf\xE9\" \"targetname\" \"\xFF\" \"fine\" \"caf\xC3\xA9\" }");
    check(&map.bytes(), Format::GoldSrc, &["is not UTF-8"]);
    let bsp = Bsp::parse(&map.bytes()).unwrap();
    let pairs: Vec<_> = bsp.entities().last().unwrap().pairs().collect();
    assert_eq!(pairs, [("message", "caf\u{FFFD}"), ("targetname", "\u{FFFD}"), ("fine", "café")]);
}

#[test]
fn entity_text_is_read_as_the_engines_read_it() {
    let mut map = room();
    map.entities =
        b"// note\r\n{\"wad\" \"c:\\maps\\\" classname first\r\n\"classname \" \"{last}\" \"origin\" \"1.5x -2\"}\x1A."
            .to_vec();
    let bsp = Bsp::parse(&map.bytes()).unwrap();
    let [entity] = bsp.entities() else { panic!("{:?}", bsp.entities()) };
    assert_eq!((entity.get("wad"), entity.class(), entity.origin()), (Some("c:\\maps\\"), "{last}", [1.5, -2.0, 0.0]));
    let warnings: Vec<_> = bsp.warnings().iter().map(ToString::to_string).collect();
    assert!(
        warnings[0].contains("line 3: text after the last entity") && warnings[1].contains("not three numbers"),
        "{warnings:?}"
    );
}

#[test]
fn stored_bounds_may_be_nonsense() {
    for bound in [f32::NAN, f32::INFINITY, 0.0, 1e30] {
        let mut map = course();
        map.models.iter_mut().for_each(|model| model.bounds = [[-bound; 3], [bound; 3]]);
        check(&map.bytes(), Format::GoldSrc, &[]);
    }
}

#[test]
fn text_from_the_file_is_escaped_in_warnings() {
    let mut map = course();
    map.entity(&[("classname", "\x1B[2J"), ("model", "*\x07")]);
    check(&map.bytes(), Format::GoldSrc, &[r#"("\u{1b}[2J"): its model "*\u{7}" is not one of the map's 4"#]);
}
