//! Tiled's objects as collision: tiles placed as objects, templates, lines, and what is not understood.

use crate::tiled::{layer, read, tmx, with_properties, with_shape};
use crate::{assert_looks_like, letters, warnings};
use hulltrace_maps::TileMap;
use hulltrace_maps::tiles::{Options, Role};
use serde_json::json;

const FULL: &str = r#"<object x="0" y="0" width="16" height="16"/>"#;
const CLIMBING_SLOPE: &str = r#"<object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object>"#;
const FLIPPED: u32 = 1 << 31;

fn objects(layer: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{layer}">{objects}</objectgroup>"#)
}

fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

/// A box that fills a cell of the top row, with these attributes and this content.
fn in_column(column: i32, attributes: &str, content: &str) -> String {
    format!(r#"<object x="{}" y="0" width="16" height="16" {attributes}>{content}</object>"#, 16 * column)
}

/// A map whose tileset has these attributes in place of its tile size.
fn with_tileset(attributes: &str, tiles: &str, layers: &str) -> TileMap {
    read(&tmx(tiles, layers).replace(r#"name="set" tilewidth="16" tileheight="16""#, attributes))
}

#[test]
fn a_tile_object_has_its_tiles_class_and_properties_unless_it_has_its_own() {
    let tiles = [r#"<tile id="0" type="solid"/>"#.into(), with_properties(1, &[("oneWay", "true")])].concat();
    let placed = [
        r#"<object gid="1" x="0" y="16" width="16" height="16"/>"#,
        r#"<object gid="2" x="16" y="16" width="16" height="16"/>"#,
        r#"<object gid="1" type="coin" x="32" y="16" width="16" height="16"/>"#,
        &format!(r#"<object gid="2" x="48" y="16" width="16" height="16">{}</object>"#, property("oneWay", "false")),
        // Old files give no size.
        r#"<object gid="1" x="48" y="32"/>"#,
    ];
    let map = read(&tmx(&tiles, &objects("Props", &placed.concat())));
    assert_looks_like(&map, "#-.. ...#");
    assert_eq!(warnings(&map), "");
}

#[test]
fn a_tile_objects_shapes_are_scaled_flipped_and_turned_with_it() {
    let placed = |object: &str| read(&tmx(&with_shape(0, CLIMBING_SLOPE), &objects("Things", object)));
    assert_looks_like(&placed(r#"<object gid="1" x="16" y="32" width="16" height="16"/>"#), ".... .J..");
    assert_looks_like(&placed(r#"<object gid="1" x="16" y="32" width="32" height="32"/>"#), "..J. .J#.");
    assert_looks_like(&placed(r#"<object gid="1" x="16" y="32" width="32" height="16"/>"#), ".... .AB.");
    assert_looks_like(&placed(&format!(r#"<object gid="{}" x="0" y="16"/>"#, FLIPPED | 1)), "L... ....");
    assert_looks_like(&placed(r#"<object gid="1" x="16" y="16" rotation="90"/>"#), ".... .L..");
}

#[test]
fn a_tile_object_hangs_from_its_tilesets_alignment() {
    for (alignment, [x, y]) in [
        ("unspecified", [16, 32]),
        ("topleft", [16, 16]),
        ("top", [24, 16]),
        ("topright", [32, 16]),
        ("left", [16, 24]),
        ("center", [24, 24]),
        ("right", [32, 24]),
        ("bottomleft", [16, 32]),
        ("bottom", [24, 32]),
        ("bottomright", [32, 32]),
    ] {
        let placed = objects("Collision", &format!(r#"<object gid="1" x="{x}" y="{y}" width="16" height="16"/>"#));
        let map = with_tileset(&format!(r#"objectalignment="{alignment}""#), "", &placed);
        assert_eq!(letters(&map), ["....", ".#.."], "{alignment}");
    }
}

#[test]
fn a_tilesets_offset_moves_its_tiles() {
    let first = layer("x", "1,0,0,0,0,0,0,0");
    let moved = |offset: &str, tile: &str, layers: &str| read(&tmx(&format!("<tileoffset {offset}/>{tile}"), layers));
    for tile in [&with_shape(0, FULL), r#"<tile id="0" type="solid"/>"#] {
        assert_looks_like(&moved(r#"x="32" y="16""#, tile, &first), ".... ..#.");
        assert_looks_like(&moved(r#"x="16""#, tile, &objects("o", r#"<object gid="1" x="0" y="16"/>"#)), ".#.. ....");
        assert!(warnings(&moved(r#"y="3""#, tile, &first)).contains(r#"tileset "set": its offset is rounded"#));
        assert!(warnings(&moved(r#"x="-16""#, tile, &first)).contains("column -1, row 0: this collision lies outside"));
    }
    // The offset is scaled with the picture.
    let doubled = objects("Collision", r#"<object gid="1" x="0" y="16" width="32" height="16"/>"#);
    assert_looks_like(&moved(r#"x="8""#, "", &doubled), ".##. ....");
}

#[test]
fn a_tile_has_the_size_at_which_it_is_drawn() {
    let placed = layer("x", "0,0,0,0,0,1,0,0");
    let large = with_shape(0, r#"<object x="0" y="0" width="32" height="32"/>"#);
    let sized = r#"tilewidth="32" tileheight="32""#;
    assert_looks_like(&with_tileset(sized, &large, &placed), ".##. .##.");
    assert_looks_like(&with_tileset(&format!(r#"{sized} tilerendersize="grid""#), &large, &placed), ".... .#..");

    let part = with_shape(0, FULL)
        .replace(r#"id="0">"#, r#"id="0" x="16" width="16" height="16"><image width="64" height="64"/>"#);
    assert_looks_like(&read(&tmx(&part, &placed)), ".... .#..");

    let wide = objects("o", r#"<object gid="1" x="0" y="32" width="48" height="16"/>"#);
    assert_looks_like(&with_tileset("", &with_shape(0, FULL), &wide), ".... ###.");
    assert_looks_like(&with_tileset(r#"fillmode="preserve-aspect-fit""#, &with_shape(0, FULL), &wide), ".... .#..");

    let shapeless = with_tileset(sized, r#"<tile id="0" type="solid"/>"#, &placed);
    assert_looks_like(&shapeless, ".... .#..");
    assert!(warnings(&shapeless).contains("tile 0: it is larger than a cell"), "{shapeless:?}");
}

#[test]
fn an_instance_adds_to_its_template_whose_tile_is_of_its_own_tileset() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("kinds")).unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("planks.tsx", r#"<tileset tilewidth="16" tileheight="16"><tile id="1" type="oneway"/></tileset>"#);
    write("kinds/plank.tx", r#"<template><tileset firstgid="1" source="../planks.tsx"/><object gid="2"/></template>"#);
    let solid = json!([{"name": "solid", "type": "bool", "value": true}]);
    write(
        "kinds/crate.tj",
        &json!({"type": "template", "object": {"width": 16, "height": 16, "properties": solid}}).to_string(),
    );
    let placed = [
        format!(r#"<object template="kinds/crate.tj" x="0" y="0">{}</object>"#, property("loot", "apple")),
        format!(r#"<object template="kinds/crate.tj" x="16" y="0">{}</object>"#, property("solid", "false")),
        r#"<object template="kinds/plank.tx" x="32" y="16"/>"#.into(),
        r#"<object template="kinds/crate.tj" x="0" y="16" width="48"/>"#.into(),
        r#"<object template="gone.tx" x="48" y="0"/>"#.into(),
    ];
    write("map.tmx", &tmx(r#"<tile id="1" type="solid"/>"#, &objects("Things", &placed.concat())));
    let map = TileMap::open(folder.path().join("map.tmx"), &Options::default()).unwrap();
    assert_looks_like(&map, "#.-. ###.");
    assert!(warnings(&map).contains(r#"template "gone.tx": cannot read it"#), "{map:?}");
    let files: Vec<_> = map.other_files().iter().map(|file| file.file_name().unwrap()).collect();
    assert_eq!(files, ["crate.tj", "plank.tx", "planks.tsx"]);
}

#[test]
fn a_capsule_has_round_ends() {
    let shaped = |shape: &str| {
        let object = format!(r#"<object x="0" y="0" width="128" height="96">{shape}</object>"#);
        let text =
            tmx("", &objects("Collision", &object)).replacen(r#"width="4" height="2""#, r#"width="8" height="6""#, 1);
        letters(&read(&text))
    };
    let capsule = shaped("<capsule/>");
    assert!(capsule[0].starts_with('.') && capsule[0].ends_with('.') && &capsule[0][3..5] == "##", "{capsule:?}");
    assert_eq!(capsule[2], "########");
    assert_ne!(capsule, shaped("<ellipse/>"));
}

#[test]
fn an_upright_line_is_a_wall_on_the_solid_side_of_its_floors() {
    let line = |points: &str| format!(r#"<object x="0" y="0"><polyline points="{points}"/></object>"#);
    for (object, picture) in [
        (line("32,0 32,32"), "..#. ..#."),
        (line("24,32 25,0"), ".#.. .#.."),
        (line("64,0 64,32"), "...# ...#"),
        (line("0,16 32,16 32,0 64,0"), "..#- --.."),
        (line("0,0 32,0 32,16 64,16"), "-#.. ..--"),
        (line("0,0 32,0").replace(r#"x="0" y="0""#, r#"x="16" y="0" rotation="90""#), ".#.. .#.."),
        (r#"<object x="16" y="0" height="32"/><object x="32" y="16" width="32"/>"#.into(), ".#.. .#--"),
        (line("20,0 20,32").replace("<object", r#"<object type="rope""#), ".|.. .|.."),
    ] {
        assert_looks_like(&read(&tmx("", &objects("Collision", &object))), picture);
    }
    assert_looks_like(&read(&tmx(&with_shape(0, &line("0,0 0,16")), &layer("x", "1,0,0,0,0,0,0,0"))), "#... ....");
}

#[test]
fn a_thin_plank_at_a_slant_is_a_slope() {
    let plank = r#"<object x="0" y="0"><polygon points="0,32 32,0 32,1 1,32"/></object>"#;
    assert_looks_like(&read(&tmx("", &objects("Collision", plank))), "./.. /...");
}

#[test]
fn a_platform_among_plain_solids_is_one_way() {
    let platform = in_column(1, r#"type="Platform""#, "");
    let among_boxes = read(&tmx("", &objects("Collisions", &[in_column(0, "", ""), platform.clone()].concat())));
    let among_tiles = read(&tmx(r#"<tile id="1" type="Platform"/>"#, &layer("Collisions", "1,2,0,0,0,0,0,0")));
    for map in [among_boxes, among_tiles] {
        assert_looks_like(&map, "#-.. ....");
        assert!(warnings(&map).contains(r#"class "Platform" is taken as one-way"#), "{map:?}");
    }
    assert_looks_like(&read(&tmx("", &objects("Collisions", &platform))), ".#.. ....");
}

#[test]
fn a_class_beats_a_word_in_the_name_of_a_property() {
    for (class, name, value, letter, is_guess) in [
        ("climbable", "blockAtTop", "true", '|', false),
        ("ladder", "blocked", "true", '|', false),
        ("solid", "blocksLight", "false", '#', false),
        ("solid", "ladderSound", "2", '#', false),
        ("coin", "wallBounce", "true", '.', false),
        // A property that is nothing but a mark still counts.
        ("solid", "isOneWay", "true", '-', false),
        ("solid", "collides", "false", '.', false),
        ("decoration", "solid", "true", '#', true),
        // With no class, a mere word decides, and is a guess.
        ("", "blockAtTop", "true", '#', true),
    ] {
        let as_object = objects("Things", &in_column(0, &format!(r#"type="{class}""#), &property(name, value)));
        let as_tile = format!(r#"<tile id="0" type="{class}">{}</tile>"#, property(name, value));
        for map in [read(&tmx("", &as_object)), read(&tmx(&as_tile, &layer("x", "1,0,0,0,0,0,0,0")))] {
            assert_eq!(letters(&map)[0].chars().next(), Some(letter), "{class} {name} {map:?}");
            assert_eq!(warnings(&map).contains("is taken as"), is_guess, "{class} {name} {map:?}");
        }
    }
}

#[test]
fn a_static_body_is_solid_and_one_that_moves_is_the_games() {
    let sensor = r#"<properties><property name="bodyType" value="static"/><property name="isSensor" value="true"/></properties>"#;
    let bodies = [
        in_column(0, "", &property("bodyType", "static")),
        in_column(1, r#"name="block""#, &property("bodyType", "dynamic")),
        in_column(2, "", sensor),
        in_column(3, r#"gid="1""#, "").replace(r#"y="0""#, r#"y="16""#),
    ];
    let text = tmx("", &objects("ground", &bodies.concat()));
    let map = read(&text);
    assert_looks_like(&map, "#... ....");
    assert!(warnings(&map).contains(r#""block" is left for the game to place"#), "{map:?}");
    let marked = TileMap::parse(text.as_bytes(), &Options::default().with_mark("block", Role::Solid)).unwrap();
    assert_looks_like(&marked, "##.. ....");
}

#[test]
fn a_tile_past_its_tilesets_count_is_plain() {
    let placed = layer("Collision", "1,12,0,0,0,0,0,0");
    let stale = read(&tmx("", &placed));
    assert_looks_like(&stale, "##.. ....");
    assert!(warnings(&stale).contains("column 1, row 0: tile number 12 is past the count"), "{stale:?}");
    assert_eq!(warnings(&read(&tmx(r#"<image width="64" height="48"/>"#, &placed))), "");
}

#[test]
fn what_may_be_collision_and_is_not_understood_gets_a_warning() {
    let solid = layer("Collision", "0,0,0,0,1,1,1,1");
    let enemy = r#"<object gid="2" type="Enemy" x="0" y="16"/>"#;
    for (other, warning) in [
        (objects("Geometry", &in_column(0, "", "")), r#""Geometry" are taken as scenery"#),
        (objects("Platforms", &in_column(0, r#"name="a""#, "")), r#""Platforms" are taken as scenery"#),
        (objects("Things", &in_column(0, r#"type="rock""#, "")), r#""rock" is left for the game"#),
        (objects("Things", &in_column(0, r#"type="MovingWall""#, "")), r#""MovingWall" is left for the game"#),
        (objects("Things", enemy), r#""Enemy" is left for the game"#),
        (objects("Things", &in_column(9, r#"type="solid""#, "")), "lies outside the map"),
        (r#"<imagelayer name="Collision mask"/>"#.into(), r#""Collision mask" are taken as scenery"#),
    ] {
        let map = read(&tmx(&with_shape(1, FULL), &[solid.clone(), other].concat()));
        assert_looks_like(&map, ".... ####");
        assert!(warnings(&map).contains(warning), "{warning} {map:?}");
    }
    let unknown = read(&tmx("", &objects("Collision", &in_column(0, r#"type="Exit""#, ""))));
    assert!(warnings(&unknown).contains(r#"class "Exit" is taken as solid"#), "{unknown:?}");
    let ground = read(&tmx("", &objects("Ground", &in_column(0, "", ""))));
    assert_looks_like(&ground, "#... ....");
    assert!(warnings(&ground).contains(r#"layer "Ground" is taken as solid"#), "{ground:?}");
}

#[test]
fn a_tilesets_own_marks_serve_its_tiles() {
    let tiles = format!(r#"{}<tile id="1" type="oneway"/>"#, property("collides", "true"));
    assert_looks_like(&read(&tmx(&tiles, &layer("x", "1,2,3,0,0,0,0,0"))), "#-#. ....");
}

#[test]
fn an_infinite_map_grows_to_hold_its_shapes() {
    let far = objects("Collision", &[in_column(-2, "", ""), in_column(1, "", "")].concat());
    let map = read(&tmx("", &far).replace("<map ", r#"<map infinite="1" "#));
    assert_looks_like(&map, "#..#");
    assert_eq!(map.level().first_cell(), [-2, 0]);
}
