//! Ladders, which unlike poles lead onto floors.

use crate::assert_looks_like;
use crate::movement::play;
use crate::tiled::read;
use hulltrace::tile::{Footing, Player, Profile};
use hulltrace_maps::TileMap;

/// A Tiled map from a picture: `#` is solid, `-` one-way, `|` has the class `climbable`, and `%` is both `#` and `|`.
fn map(picture: &str, climbable: &str) -> TileMap {
    let rows: Vec<_> = picture.split_whitespace().collect();
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    let layer = |id_of: fn(char) -> &'static str| {
        let ids: Vec<_> = rows.concat().chars().map(id_of).collect();
        format!(r#"<layer {size}><data encoding="csv">{}</data></layer>"#, ids.join(","))
    };
    let floors = layer(|letter| match letter {
        '#' | '%' => "1",
        '-' => "2",
        _ => "0",
    });
    let ladders = layer(|letter| if matches!(letter, '|' | '%') { "3" } else { "0" });
    read(&format!(
        r#"<map {size} tilewidth="16" tileheight="16"><tileset firstgid="1"><tile id="0" type="solid"/>
        <tile id="1" type="oneway"/><tile id="2" type="{climbable}"/></tileset>{floors}{ladders}</map>"#
    ))
}

/// The y of the feet, and the footing, of one who starts at the foot of the ladder in column 1.
fn ends(map: &TileMap, profile: Profile, script: &[(&str, usize)]) -> (i32, Footing) {
    let floor = 256 * (map.level().height() as i32 - 1) - 1;
    let last =
        *play(&map.world().with_profile(profile), Player::standing(map.level(), [384, floor]), script).last().unwrap();
    (last.actor().bounds().bottom, last.footing())
}

#[test]
fn a_ladder_is_climbed_onto_the_floor_at_its_top_and_down_again() {
    for top in ["#|##", "#%##", "----"] {
        let map = map(&format!(".... .... {top} .|.. .|.. ####"), "ladder");
        assert_looks_like(&map, &format!(".... .... {}T{} .|.. .|.. ####", &top[..1], &top[2..]));
        for profile in [Profile::Robust, Profile::Keen4] {
            assert_eq!(ends(&map, profile, &[("", 2), ("^", 200)]), (511, Footing::Ground), "{top} {profile:?}");
            assert_eq!(ends(&map, profile, &[("", 2), ("^", 200), (">", 15)]), (511, Footing::Ground), "{top}");
            let and_down = [("", 2), ("^", 200), ("v", 200)];
            assert_eq!(ends(&map, profile, &and_down), (1279, Footing::Ground), "{top} {profile:?}");
        }
    }
}

#[test]
fn a_ladder_that_stands_out_above_a_floor_is_stepped_off() {
    let map = map(".... .|.. #|## .|.. ####", "ladder");
    assert_eq!(ends(&map, Profile::Robust, &[("^", 200)]), (495, Footing::Pole));
    assert_eq!(ends(&map, Profile::Robust, &[("^", 200), (">", 20)]), (511, Footing::Ground));
}

#[test]
fn one_hangs_at_the_top_of_a_pole_and_of_a_ladder_that_meets_no_floor() {
    for (top, class) in [("#|##", "pole"), (".|..", "ladder")] {
        let picture = format!(".... .... {top} .|.. .|.. ####");
        let map = map(&picture, class);
        assert_looks_like(&map, &picture);
        assert_eq!(ends(&map, Profile::Robust, &[("^", 200), (">", 20)]), (751, Footing::Pole), "{class}");
    }
}

#[test]
fn a_low_ceiling_stops_the_climb_onto_a_floor() {
    let map = map(".... #### #|## .|.. ####", "ladder");
    assert_eq!(ends(&map, Profile::Robust, &[("^", 200)]), (751, Footing::Pole));
}

#[test]
fn a_ladder_keeps_its_tile_number_below_its_floor() {
    let map = map("... #|# .|. ###", "ladder");
    assert_eq!([1, 2].map(|row| map.world().tile([1, row])), [Some(4), Some(3)]);
}
