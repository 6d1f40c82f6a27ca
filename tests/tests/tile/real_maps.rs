//! The third-party maps, and the `tiled` crate as a second reader.

use crate::{letters, warnings};
use hulltrace::tile::{Command, Footing, Movement, Player};
use hulltrace_maps::TileMap;
use hulltrace_maps::tiles::Options;
use hulltrace_tests::data::{corpus, fixture};
use std::path::Path;

/// Each tile layer, chosen alone, must have the tile numbers that the other reader finds.
fn agrees_with_the_tiled_crate(path: &Path) {
    let theirs = tiled::Loader::new().load_tmx_map(path).unwrap();
    let first_ids =
        theirs.tilesets().iter().scan(1, |next, tileset| Some(std::mem::replace(next, *next + tileset.tilecount)));
    let (first_ids, mut compared) = (first_ids.collect::<Vec<_>>(), 0);
    for (name, layer) in theirs.layers().filter_map(|layer| Some((layer.name.clone(), layer.as_tile_layer()?))) {
        let ours = TileMap::open(path, &Options::default().with_layer(&name)).unwrap();
        for ([column, row], tile) in ours.world().touching(&ours.level().bounds()) {
            let expected = layer.get_tile(column, row).map_or(0, |tile| first_ids[tile.tileset_index()] + tile.id());
            assert_eq!(u32::from(tile), expected, "{} {name} {column} {row}", path.display());
            compared += expected.min(1);
        }
    }
    assert!(compared > 0);
}

#[test]
fn our_levels_read_as_in_the_tiled_crate() {
    agrees_with_the_tiled_crate(&fixture("tiles/hills.tmx"));
}

#[test]
#[ignore = "needs HULLTRACE_CORPUS"]
fn real_maps_read_as_in_the_tiled_crate() {
    for name in [
        "bevy-ecs-tiled/demo",
        "agb-wizard/1-1",
        "agb-book/level_01",
        "rs-tiled/tiled_base64_zlib_infinite",
        "rs-tiled/tiled_flipped",
    ] {
        agrees_with_the_tiled_crate(&corpus(&format!("tiles/maps/{name}.tmx")));
    }
}

#[test]
#[ignore = "needs HULLTRACE_CORPUS"]
fn real_platformers_have_the_collision_that_their_authors_meant() {
    // The counts of solid tiles, steep slopes, ladders and deadly tiles, as a separate script finds them in the files.
    for (name, reason, counts) in [
        ("bevy-ecs-tiled/demo.tmx", "shapes drawn on tiles", [100, 3, 0, 0]),
        ("agb-wizard/1-1.tmx", r#"class "Collision": solid"#, [210, 0, 0, 5]),
        ("agb-book/level_01.tmx", r#"property "COLLISION": solid"#, [71, 0, 0, 0]),
        ("arcade/level_1.json", r#"layer "Platforms": solid"#, [130, 0, 0, 0]),
        ("ldtk/Typical_2D_platformer_example.ldtk", r#"layer "Collisions": "dirt", "stone" solid"#, [636, 0, 21, 0]),
    ] {
        let map = TileMap::open(corpus(&format!("tiles/maps/{name}")), &Options::default()).unwrap();
        assert!(map.collision().iter().any(|found| found == reason), "{map:?}");
        assert_eq!(
            ['#', 'J', '|', '!'].map(|letter| letters(&map).concat().replace('T', "|").matches(letter).count()),
            counts,
            "{name}"
        );

        let mut player = Player::standing(map.level(), map.spawn_points()[0]);
        (0..120)
            .for_each(|_| Movement::for_level(map.level()).frame(&map.world(), &mut player, &Command::NONE).unwrap());
        assert_eq!(player.footing(), Footing::Ground, "{name}");
    }
}

#[test]
#[ignore = "needs HULLTRACE_CORPUS"]
fn format_samples_load_and_say_that_they_define_no_collision() {
    for (name, size) in [("base64_zstandard", [100, 100]), ("base64_zlib_infinite", [64, 64]), ("flipped", [2, 2])] {
        let map = TileMap::open(corpus(&format!("tiles/maps/rs-tiled/tiled_{name}.tmx")), &Options::default()).unwrap();
        assert_eq!([map.level().width(), map.level().height()], size);
        assert!(warnings(&map).contains("it defines no collision"), "{map:?}");
    }
}
