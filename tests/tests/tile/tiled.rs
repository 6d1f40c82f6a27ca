//! The ways in which Tiled maps are stored and marked.

use crate::{assert_looks_like, letters, warnings};
use data_encoding::BASE64;
use hulltrace_maps::TileMap;
use hulltrace_maps::tiles::{Options, Role};
use serde_json::json;

/// A map of 4 by 2 tiles of 16 pixels.
pub(crate) fn tmx(tiles: &str, layers: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="9">{tiles}</tileset>{layers}</map>"#
    )
}

pub(crate) fn layer(name: &str, ids: &str) -> String {
    format!(r#"<layer name="{name}" width="4" height="2"><data encoding="csv">{ids}</data></layer>"#)
}

pub(crate) fn with_properties(id: u32, properties: &[(&str, &str)]) -> String {
    let properties = properties.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!(r#"<tile id="{id}"><properties>{}</properties></tile>"#, properties.collect::<String>())
}

pub(crate) fn with_shape(id: u32, object: &str) -> String {
    format!(r#"<tile id="{id}"><objectgroup>{object}</objectgroup></tile>"#)
}

fn polygon(points: &str) -> String {
    format!(r#"<object x="0" y="0"><polygon points="{points}"/></object>"#)
}

pub(crate) fn read(text: &str) -> TileMap {
    TileMap::parse(text.as_bytes(), &Options::default()).unwrap()
}

const ALL: &str = "1,2,3,4,5,6,7,8";

#[test]
fn classes_and_properties_are_recognised() {
    let tiles = [
        r#"<tile id="0" type="Solid"/><tile id="1" class="one_way"/><tile id="2" type="Spikes"/>"#.into(),
        with_properties(3, &[("isLadder", "true"), ("collides", "false")]),
        with_properties(4, &[("collision", "platform")]),
        with_properties(5, &[("walkable", "false")]),
        with_properties(6, &[("collides", "false"), ("coin", "true")]),
        with_properties(7, &[("North", "7"), ("east", "true"), ("south", "1")]),
    ];
    let map = read(&tmx(&tiles.concat(), &layer("Tile Layer 1", ALL)));
    assert_looks_like(&map, "#-!| -#.J");
    assert!(map.level().tiles().eq(1..=8), "the editor's numbers are kept");
}

#[test]
fn layers_are_recognised_by_name_and_by_property() {
    let (one, two, three) = ("1,0,0,0,0,0,0,0", "0,2,0,0,0,0,0,0", "0,0,3,0,0,0,0,0");
    let named = |names: [&str; 3]| {
        read(&tmx("", &[layer(names[0], one), layer(names[1], two), layer(names[2], three)].concat()))
    };
    assert_looks_like(&named(["Platforms", "Ladders", "Coins"]), "#T.. ....");
    assert_looks_like(&named(["Walls", "Collision", "One-way platforms"]), ".#-. ....");
    let flagged = layer("Main", one)
        .replace("<data", r#"<properties><property name="collides" type="bool" value="true"/></properties><data"#);
    assert_looks_like(&read(&tmx("", &flagged)), "#... ....");
    assert_looks_like(
        &read(&tmx("", &format!(r#"<group name="Solid" offsetx="16" offsety="16">{}</group>"#, layer("a", one)))),
        ".... .#..",
    );
}

#[test]
fn marked_tiles_in_scenery_do_not_collide() {
    let layers = [layer("Background", "1,1,1,1,0,0,0,0"), layer("World", "0,0,0,0,1,2,1,2")].concat();
    let map = read(&tmx(r#"<tile id="0" type="Collision"/>"#, &layers));
    assert_looks_like(&map, ".... #.#.");
    assert!(warnings(&map).contains("\"Background\" are taken as scenery"), "{map:?}");
}

#[test]
fn options_say_what_is_not_obvious() {
    let text = tmx(
        r#"<tile id="0" type="Mauer"/><tile id="1" type="Brett"/>"#,
        &[layer("A", "1,2,3,0,0,0,0,0"), layer("B", "0,0,0,0,1,2,3,0")].concat(),
    );
    let said = warnings(&read(&text));
    assert!(
        ["no collision", r#"layers "A", "B""#, r#"classes "Brett", "Mauer""#].iter().all(|part| said.contains(part)),
        "{said}"
    );

    let with = |options: Options| TileMap::parse(text.as_bytes(), &options);
    let marks = Options::default()
        .with_mark("mauer", Role::Solid)
        .with_mark("class:Brett", Role::OneWay)
        .with_mark("tile:3", Role::Pole);
    assert_looks_like(&with(marks.clone()).unwrap(), "#-|. #-|.");
    assert_looks_like(&with(marks.with_layer("B")).unwrap(), ".... #-|.");
    assert_looks_like(&with(Options::default().with_layer("A")).unwrap(), "###. ....");
    assert_looks_like(&with(Options::default().with_mark("B", Role::OneWay)).unwrap(), ".... ---.");
    for options in [Options::default().with_layer("Mauer"), Options::default().with_mark("tile:10", Role::Solid)] {
        let said = warnings(&with(options).unwrap());
        assert!(said.contains("it has nothing named") && said.contains(r#"layers "A", "B""#), "{said}");
    }
}

#[test]
fn drawn_shapes_snap_to_the_nearest_tile() {
    let shapes = [
        polygon("0.3,15.6 16,0.4 15.8,16"),
        polygon("0,16 16,8 16,16"),
        polygon("0,8 16,0 16,16 0,16"),
        polygon("0,0 16,0 0,16"),
        r#"<object x="0" y="0" width="8" height="16"/><object x="8" y="0" width="8" height="16"/>"#.into(),
        r#"<object x="0" y="0" width="16" height="3"/>"#.into(),
        r#"<object x="0" y="0"><polyline points="0,0 16,16"/></object>"#.into(),
        r#"<object x="16" y="0" width="16" height="16" rotation="90"/>"#.into(),
    ];
    let map =
        read(&tmx(&(0..).zip(&shapes).map(|(id, shape)| with_shape(id, shape)).collect::<String>(), &layer("x", ALL)));
    assert_looks_like(&map, r"JABF #-\#");
    assert_eq!(warnings(&map), "");

    let ball = read(&tmx(
        &with_shape(0, r#"<object x="0" y="0" width="16" height="16"><ellipse/></object>"#),
        &layer("x", ALL),
    ));
    assert!(warnings(&ball).contains("tile 0: no tile shape is close to the drawn one, which becomes a full tile"));
}

#[test]
fn flips_turn_shapes_and_faces_alike() {
    let ids = (0..8u32).map(|flips| (flips << 29 | 1).to_string()).collect::<Vec<_>>().join(",");
    for (points, faces) in [
        ("0,16 16,0 16,16", [("north", "7"), ("east", "1"), ("south", "1")]),
        ("0,0 16,16 0,16", [("north", "4"), ("west", "1"), ("south", "1")]),
        ("0,0 16,0 16,16", [("south", "7"), ("east", "1"), ("north", "1")]),
        ("0,0 16,0 0,16", [("south", "4"), ("west", "1"), ("north", "1")]),
    ] {
        let [drawn, marked] = [with_shape(0, &polygon(points)), with_properties(0, &faces)]
            .map(|tile| read(&tmx(&tile, &layer("x", &ids))));
        assert_eq!(letters(&drawn), letters(&marked), "{points}");
    }
    assert_looks_like(&read(&tmx(&with_shape(0, &polygon("0,16 16,0 16,16")), &layer("x", &ids))), "JJ77 LLFF");
}

#[test]
fn an_object_layer_is_laid_on_the_grid() {
    let objects = [
        r#"<object x="0.5" y="17" width="47" height="15"/>"#,
        &polygon("0,16 16,0 16,16"),
        r#"<object type="oneway" x="32" y="1" width="32" height="2"/>"#,
        r#"<object name="Player" x="56" y="32"><point/></object>"#,
    ];
    let map = read(&tmx("", &format!(r#"<objectgroup name="Collisions">{}</objectgroup>"#, objects.concat())));
    assert_looks_like(&map, "J.-- ###.");
    assert_eq!(map.spawn_points(), [[56 * 16, 511]]);
}

#[test]
fn a_slope_by_name_leans_on_its_neighbour() {
    assert_looks_like(
        &read(&tmx(r#"<tile id="0" type="solid"/><tile id="1" type="slope"/>"#, &layer("x", "2,1,2,0,1,1,1,1"))),
        "J#L. ####",
    );
}

#[test]
fn every_encoding_gives_the_same_level() {
    let ids = [0u32, 1, 0, 1, 1, 1, 0, 0];
    let bytes: Vec<_> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut gzip = Vec::new();
    std::io::copy(&mut flate2::read::GzEncoder::new(&bytes[..], flate2::Compression::default()), &mut gzip).unwrap();
    // A frame of one raw block.
    let zstd = [&[0x28, 0xB5, 0x2F, 0xFD, 0x20, 32, 1, 1, 0][..], &bytes].concat();
    let in_json = |mut layer: serde_json::Value| {
        layer
            .as_object_mut()
            .unwrap()
            .extend(json!({"type": "tilelayer", "name": "x", "width": 4, "height": 2}).as_object().cloned().unwrap());
        let tileset = json!({"firstgid": 1, "tileproperties": {"0": {"solid": true}}});
        json!({"width": 4, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": [layer], "tilesets": [tileset]})
            .to_string()
    };
    let in_xml = |data: String| {
        tmx(r#"<tile id="0" type="solid"/>"#, &format!(r#"<layer name="x" width="4" height="2">{data}</layer>"#))
    };
    let elements: String = ids.iter().map(|&id| if id == 0 { "<tile/>" } else { r#"<tile gid="1"/>"# }).collect();
    let mut texts = vec![in_json(json!({"data": ids})), in_xml(format!("<data>{elements}</data>"))];
    for (compression, packed) in
        [("zlib", hulltrace_tests::data::zlib(&bytes)), ("gzip", gzip), ("zstd", zstd), ("", bytes)]
    {
        let data = BASE64.encode(&packed);
        texts.push(in_xml(format!("<data encoding=\"base64\" compression=\"{compression}\">\r\n  {data}\r\n</data>")));
        texts.push(in_json(json!({"data": data, "encoding": "base64", "compression": compression})));
    }
    for text in texts {
        let utf16: Vec<_> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), format!("\u{FEFF}{text}").as_bytes(), &utf16] {
            assert_looks_like(&TileMap::parse(bytes, &Options::default()).unwrap(), ".#.# ##..");
        }
    }
}

#[test]
fn an_infinite_map_keeps_the_editors_coordinates() {
    let chunks =
        r#"<chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="0" y="0" width="2" height="1">0,1</chunk>"#;
    let map = read(&tmx("", &layer("solid", chunks)).replace("<map ", r#"<map infinite="1" "#));
    assert_looks_like(&map, "#... ...#");
    assert_eq!((map.level().bounds().left, map.level().bounds().top), (-512, -256));
}

#[test]
fn tilesets_and_templates_are_found_beside_the_map() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("art")).unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write(
        "art/set.tsj",
        r#"{"type": "tileset", "tilecount": 1, "tiles": [{"id": 30, "properties": [{"name": "solid", "type": "bool", "value": true}]}]}"#,
    );
    write("wall.tx", r#"<template><object type="solid" width="16" height="32"/></template>"#);
    let layers = layer("x", "40,0,0,0,0,0,0,0")
        + r#"<objectgroup name="things"><object template="wall.tx" x="48" y="0"/></objectgroup>"#;
    write("map.tmx", &tmx("", &format!(r#"<tileset firstgid="10" source="art\set.tsj"/>{layers}"#)));
    assert_looks_like(&TileMap::open(folder.path().join("map.tmx"), &Options::default()).unwrap(), "#..# ...#");
}
