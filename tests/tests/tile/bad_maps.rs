//! Maps that are refused, and with what words.

use crate::ldtk::project;
use crate::tiled::{layer, tmx};
use data_encoding::BASE64;
use fastrand::Rng;
use hulltrace_maps::TileMap;
use hulltrace_maps::tiles::Options;
use hulltrace_tests::data::fixture;
use hulltrace_tests::tile::exercise;
use std::fs;

/// The error for the first of these files.
fn refusal(files: &[(&str, &[u8])]) -> String {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    TileMap::open(folder.path().join(files[0].0), &Options::default()).unwrap_err().to_string()
}

#[test]
fn a_bad_tiled_map_names_the_place_and_the_cause() {
    let good = tmx("", &layer("solid", "1,0,0,0,0,0,0,0"));
    let bomb = BASE64.encode(&hulltrace_tests::data::zlib(&vec![0; 1 << 20]));
    let csv = r#""csv">1,0,0,0,0,0,0,0"#;
    for (from, to, message) in [
        (r#"name="set""#, r#"source="gone.tsx""#, r#"tileset "gone.tsx": cannot read it"#),
        (r#"name="set""#, r#"source=".""#, "it is not a file"),
        (r#"name="set""#, r#"source="map""#, "the file is not a tileset"),
        ("orthogonal", "isometric", r#"its orientation is "isometric""#),
        ("orthogonal", "hexagonal", r#"its orientation is "hexagonal""#),
        (r#"tileheight="16""#, r#"tileheight="8""#, "16 by 8 pixels, and must be square"),
        (r#""16""#, r#""256""#, "256 pixels a side; the limits are 8 and 128"),
        (r#"width="4""#, r#"width="20000""#, "map: 20000 by 2 tiles is past the limit of 16384 a side"),
        (r#"width="4""#, r#"width="four""#, r#"map: width is "four", which is not a number"#),
        (r#"firstgid="1""#, r#"firstgid="2""#, r#"layer "solid", column 0, row 0: tile number 1 is out of range"#),
        ("1,0,", "1,", r#"layer "solid": it has 7 tiles, but its size needs 8"#),
        ("1,0,", "1,\u{1b}x,", r#""\u{1b}x" is not a tile ID"#),
        (csv, r#""csv">"#, "it has no tile data"),
        (csv, r#""base64" compression="zlib">AAAA"#, "its zlib data is corrupt"),
        (csv, &format!(r#""base64" compression="zlib">{bomb}"#), "more than the 8 tiles"),
        ("</layer>", "", "line 2: bad XML"),
        (r#"name="solid""#, r#"name="&solid;""#, "line 2: bad XML"),
        ("</map>", "", "the file ends too soon"),
        ("</map>", &"<group>".repeat(100), "nested more than 64 deep"),
        ("map", "html", "neither a Tiled map nor an LDtk project"),
    ] {
        let found = refusal(&[("map", good.replace(from, to).as_bytes())]);
        assert!(found.contains(message), "{found}");
    }
}

#[test]
fn a_bad_ldtk_project_names_the_place_and_the_cause() {
    let good = project(&[("Walls", &[""], [1, 0, 0, 0])]).to_string();
    for (from, to, message) in [
        ("[1,0,0,0]", "[1,0,0]", r#"level "One", layer "Walls": it has 3 cells, but its size needs 4"#),
        ("[1,0,0,0]", "[1,-1,0,0]", r#"cell 1: the value "-1" is out of range"#),
        (r#""pxWid":32"#, r#""pxWid":2000000"#, "past the limit"),
        ("}]}]}", "", "JSON: EOF"),
    ] {
        let found = refusal(&[("map", good.replace(from, to).as_bytes())]);
        assert!(found.contains(message), "{found}");
    }
}

fn keen_files() -> [Vec<u8>; 3] {
    ["GAMEMAPS", "MAPHEAD", "TILEINFO"].map(|name| fs::read(fixture(&format!("tiles/{name}.HC4"))).unwrap())
}

#[test]
fn bad_keen_files_name_the_place_and_the_cause() {
    let [maps, head, info] = keen_files();
    let with = |maps: &[u8], head: &[u8], info: &[u8]| {
        refusal(&[("gamemaps.ck4", maps), ("MapHead.CK4", head), ("TILEINFO.ck4", info)])
    };
    let word = |bytes: &[u8], at: usize| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
    let (header, patched) =
        (word(&head, 2), |at: usize, bytes: &[u8]| [&maps[..at], bytes, &maps[at + bytes.len()..]].concat());
    let plane = word(&maps, header + 4);
    for (found, message) in [
        (refusal(&[("GAMEMAPS.CK4", &maps)]), "MAPHEAD: there is no such file beside this one"),
        (refusal(&[("GAMEMAPS.CK4", &maps), ("MAPHEAD.CK4", &head)]), "TILEINFO: there is no such file"),
        (with(&maps, &head[..5], &info), "MAPHEAD: it has 5 bytes, too few for one level"),
        (with(&maps, &head, &info[..1000]), "TILEINFO: its 1000 bytes fit none"),
        (with(&maps[..100], &head, &info), "level 0: its header lies outside GAMEMAPS"),
        (
            with(&patched(plane + 2, &[9, 0xA7, 5]), &head, &info),
            "foreground plane: the Carmack copy at word 0 starts outside",
        ),
        (with(&patched(header + 14, &[20, 0]), &head, &info), "the Carmack data ends too soon"),
        (with(&patched(plane + 6, &[0xFF, 0x7F]), &head, &info), "the RLEW run at word 0 runs past"),
        (with(&patched(plane + 8, &[0xFF, 0x7F]), &head, &info), "column 0, row 0: tile number 32767 is out of range"),
    ] {
        assert!(found.contains(message), "{found}");
    }
}

#[test]
fn tileinfo_may_follow_maphead() {
    let ([maps, head, info], folder) = (keen_files(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("levels"), maps).unwrap();
    fs::write(folder.path().join("head"), [head, info].concat()).unwrap();
    let options = Options::default().with_maphead(folder.path().join("head")).with_map("SHAFTS");
    assert_eq!(TileMap::open(folder.path().join("levels"), &options).unwrap().level().width(), 54);
}

#[test]
fn keen_files_from_other_editors_open() {
    let [maps, head, info] = keen_files();
    let without_level_0 = [&head[..2], &[0; 4], &head[6..]].concat();
    for (signature, head, names, width) in [
        (b"TOMv0.8 ", &head[..], ["GAMEMAPS.CK4", "MAPHEAD.CK4", "TILEINFO.CK4"], 58),
        (b"TOMv0.8 ", &without_level_0, ["GAMEMAPS.CK4", "MAPHEAD.CK4", "TILEINFO.CK4"], 54),
        (b"{by hand", &head[..14], ["gamemaps.ck5", "maphead.ck5", "mod.tli"], 58),
        (b"\x1E\0\0\0\0\0\0\0", &head, ["my_gamemaps.ck4", "my_maphead.ck4", "my_tileinfo.ck4"], 58),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let paths = names.map(|name| folder.path().join(name));
        for (path, bytes) in paths.iter().zip([&[signature, &maps[8..]].concat(), head, &info]) {
            fs::write(path, bytes).unwrap();
        }
        for path in &paths[..2] {
            assert_eq!(TileMap::open(path, &Options::default()).unwrap().level().width(), width, "{path:?}");
        }
    }
}

#[test]
fn damaged_maps_are_refused_or_sound() {
    let (mut rng, mut loaded) = (Rng::with_seed(4), 0);
    let words = ["-1", "0", "1e300", "4294967295", "2147483647", "99", "0.5", "", "true", "null", "[]", "{}"];
    for seed in fs::read_dir(fixture("fuzz/tiles")).unwrap() {
        let seed = fs::read(seed.unwrap().path()).unwrap();
        assert!(exercise::map(&seed));
        let digits: Vec<_> = (0..seed.len()).filter(|&at| seed[at].is_ascii_digit()).collect();
        for _ in 0..600 {
            let mut bytes = seed.clone();
            if rng.u8(..4) == 0 {
                bytes[rng.usize(..seed.len())] = rng.u8(..);
            } else {
                let at = digits[rng.usize(..digits.len())];
                bytes.splice(at..=at, words[rng.usize(..words.len())].bytes());
            }
            loaded += usize::from(exercise::map(&bytes));
        }
    }
    assert!(loaded > 300, "only {loaded} loaded");
}
