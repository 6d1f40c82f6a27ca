//! LDtk's integer grids.

use crate::{assert_looks_like, warnings};
use hulltrace_maps::TileMap;
use hulltrace_maps::tiles::{Options, Role};
use serde_json::{Value, json};

/// A project of one level of 4 by 1 tiles. Each layer has a name, the names of its values, and its cells.
pub(crate) fn project(layers: &[(&str, &[&str], [u8; 4])]) -> Value {
    let values = |names: &[&str]| {
        Vec::from_iter((1..).zip(names).map(|(value, name)| json!({"value": value, "identifier": name})))
    };
    let definitions: Vec<_> =
        (0..).zip(layers).map(|(uid, layer)| json!({"uid": uid, "intGridValues": values(layer.1)})).collect();
    let instance = |(uid, (name, _, cells)): (i32, &(&str, &[&str], [u8; 4]))| json!({"__identifier": name, "__type": "IntGrid", "__cWid": 4, "__cHei": 1, "__gridSize": 8, "layerDefUid": uid, "intGridCsv": cells});
    let level = json!({"identifier": "One", "pxWid": 32, "pxHei": 8, "layerInstances": Vec::from_iter((0..).zip(layers).map(instance))});
    json!({"__header__": {}, "defs": {"layers": definitions}, "levels": [level]})
}

fn read(project: &Value, options: Options) -> TileMap {
    TileMap::parse(project.to_string().as_bytes(), &options).unwrap()
}

#[test]
fn values_mean_what_they_are_named() {
    let named =
        project(&[("Decor", &["wall"], [0, 0, 0, 1]), ("Level", &["dirt", "oneWay", "ladder", "water"], [1, 2, 3, 4])]);
    let map = read(&named, Options::default());
    assert_looks_like(&map, "#-T.");
    assert!(map.level().tiles().eq(1..=4) && map.warnings().is_empty(), "{map:?}");
}

#[test]
fn unnamed_values_are_a_guess_until_they_are_marked() {
    let unnamed = project(&[("IntGrid", &["", ""], [1, 2, 0, 0])]);
    let guessed = read(&unnamed, Options::default());
    assert_looks_like(&guessed, "##..");
    assert!(warnings(&guessed).contains(r#"the values "1", "2" are taken as solid"#), "{guessed:?}");
    assert_looks_like(&read(&unnamed, Options::default().with_mark("2", Role::Solid)), ".#..");
    assert_looks_like(&read(&unnamed, Options::default().with_mark("value:2", Role::Pole)), "#|..");
}

#[test]
fn grids_that_could_each_be_collision_are_named() {
    let two = project(&[("A", &[""], [1, 0, 0, 0]), ("B", &[""], [0, 1, 0, 0])]);
    assert!(
        warnings(&read(&two, Options::default()))
            .contains(r#"no collision; to make something solid (--solid NAME), choose from layers "A", "B""#)
    );
    assert_looks_like(&read(&two, Options::default().with_layer("b")), ".#..");
}

#[test]
fn levels_may_be_in_worlds_and_in_files_of_their_own() {
    let (folder, mut root) = (tempfile::tempdir().unwrap(), project(&[("Collisions", &[""], [1, 0, 0, 1])]));
    std::fs::write(folder.path().join("two.ldtkl"), root["levels"][0].to_string()).unwrap();
    let stub =
        json!({"identifier": "Two", "pxWid": 32, "pxHei": 8, "layerInstances": null, "externalRelPath": "two.ldtkl"});
    root["worlds"] = json!([{"levels": [stub]}]);
    std::fs::write(folder.path().join("game.ldtk"), root.to_string()).unwrap();

    let open = |file: &str, options| TileMap::open(folder.path().join(file), &options);
    let second = open("game.ldtk", Options::default().with_map("two")).unwrap();
    assert_eq!(second.name(), Some("Two"));
    assert_looks_like(&second, "#..#");
    assert_looks_like(&open("two.ldtkl", Options::default()).unwrap(), "#..#");
    assert!(warnings(&open("game.ldtk", Options::default()).unwrap()).contains(r#""One", "Two"; this is the first"#));
    assert_eq!(
        open("game.ldtk", Options::default().with_map("9")).unwrap_err().to_string(),
        r#"it has no level "9"; it has "One", "Two""#
    );
}

#[test]
fn a_level_that_was_saved_apart_has_its_projects_names() {
    let folder = tempfile::tempdir().unwrap();
    let root = project(&[("Collisions", &["wall", "water"], [1, 2, 0, 0])]);
    std::fs::create_dir(folder.path().join("game")).unwrap();
    std::fs::write(folder.path().join("game/One.ldtkl"), root["levels"][0].to_string()).unwrap();
    std::fs::write(folder.path().join("game.ldtk"), root.to_string()).unwrap();
    assert_looks_like(&TileMap::open(folder.path().join("game/One.ldtkl"), &Options::default()).unwrap(), "#...");
}

/// Adds a layer of this type to the one level of a project.
fn add_layer(project: &mut Value, name: &str, kind: &str, list: &str, items: Value) {
    let layer = json!({"__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 1, "__gridSize": 8, "__tilesetDefUid": 9, list: items});
    project["levels"][0]["layerInstances"].as_array_mut().unwrap().push(layer);
}

#[test]
fn tiles_collide_by_their_tags_or_their_layers_name() {
    let tiles = json!([{"px": [0, 0], "t": 3}, {"px": [8, 0], "t": 4}, {"px": [16, 0], "t": 5}]);
    let tags = json!([{"enumValueId": "Solid", "tileIds": [3]}, {"enumValueId": "OneWay", "tileIds": [4]}]);
    let with = |grids: &[(&str, &[&str], [u8; 4])], name: &str, tags: &Value| {
        let mut root = project(grids);
        root["defs"]["tilesets"] = json!([{"uid": 9, "enumTags": tags}]);
        add_layer(&mut root, name, "Tiles", "gridTiles", tiles.clone());
        read(&root, Options::default())
    };
    assert_looks_like(&with(&[], "Art", &tags), "#-..");
    assert_looks_like(&with(&[], "Collision", &json!([])), "###.");
    let beside_a_grid = with(&[("Level", &["wall"], [0, 0, 0, 1])], "Art", &tags);
    assert_looks_like(&beside_a_grid, "...#");
    assert!(warnings(&beside_a_grid).contains(r#""Art" are taken as scenery"#), "{beside_a_grid:?}");
}

#[test]
fn an_entity_collides_only_if_it_is_plainly_named_or_marked() {
    let mut root = project(&[("Collisions", &[""], [1, 0, 0, 0])]);
    let entity =
        |name: &str, x: i32| json!({"__identifier": name, "px": [x, 0], "__pivot": [0, 0], "width": 8, "height": 8});
    let entities = json!([entity("OneWayPlatform", 8), entity("SecretWall", 16), entity("Chest", 24)]);
    add_layer(&mut root, "Entities", "Entities", "entityInstances", entities);
    let map = read(&root, Options::default());
    assert_looks_like(&map, "#-..");
    assert!(warnings(&map).contains(r#"entity "SecretWall": it is left for the game"#), "{map:?}");
    assert_looks_like(&read(&root, Options::default().with_mark("SecretWall", Role::Solid)), "#-#.");
}

#[test]
fn a_platform_among_plain_values_is_one_way_and_a_grid_left_out_is_named() {
    let root = project(&[("Collisions", &["", "platform"], [1, 2, 0, 0]), ("Extra", &[""], [0, 0, 1, 0])]);
    let map = read(&root, Options::default());
    assert_looks_like(&map, "#-..");
    assert!(warnings(&map).contains(r#""Extra" are taken as scenery"#), "{map:?}");
}
