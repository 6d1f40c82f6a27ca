//! Self-referencing sectors, the kinds of 3D floor, and copied slopes.

use crate::specials::strip;
use crate::{Game, PLAYER, RAY, assert_near, sweep};
use hulltrace::Scalar;
use hulltrace::sector::{Action, Body, Class, Filter, Part};
use hulltrace_maps::SectorMap;
use hulltrace_tests::in_both_backends;
use hulltrace_tests::sector::draft::{Draft, load, polygon, rectangle, wad};
use hulltrace_tests::sector::number;

in_both_backends!(
    a_self_referencing_sector_fills_its_outline,
    a_3d_floor_stops_what_its_type_says,
    a_thin_3d_floor_is_only_its_top,
    a_copied_plane_has_its_vertex_heights,
);

/// Adds a sector that is on both sides of its lines.
fn self_referencing(draft: &mut Draft, corners: &[[f64; 2]], floor: i32) -> usize {
    draft.island(draft.sectors.len(), corners, floor, 512)
}

fn sectors_at<S: Scalar, const N: usize>(map: &SectorMap<S>, points: [[i32; 2]; N]) -> [u32; N] {
    assert_eq!(map.warnings(), []);
    points.map(|point| map.level().sector_at(point.map(number)).unwrap())
}

fn a_self_referencing_sector_fills_its_outline<S: Scalar>() {
    // Deep water with a pillar, an ordinary island and an invisible bridge in it, whose lines face either way.
    let mut draft = Draft::room([0, 0], [2048, 2048]);
    let water = self_referencing(
        &mut draft,
        &polygon(&[[256, 256], [200, 1800], [1000, 1200], [1800, 1800], [1700, 256]]),
        -20,
    );
    draft.pillar(water, &rectangle([400, 400], [464, 464]));
    draft.island(water, &rectangle([1400, 400], [1500, 500]), 8, 512);
    self_referencing(&mut draft, &rectangle([600, 400], [1200, 800]), 64);
    draft.line([600, 800], [600, 400]);
    let map = draft.load::<S>();
    let points = [[100, 100], [1000, 1600], [300, 1000], [1450, 450], [900, 600], [1300, 600]];
    assert_eq!(sectors_at(&map, points), [0, 0, 1, 2, 3, 1]);
    assert_near(sweep(&map.world(), PLAYER, [900, 600, 200], [900, 600, -99]).end(), [900, 600, 64]);
    assert_near(sweep(&map.world(), PLAYER, [500, 600, 0], [900, 600, 0]).end(), [584, 600, 0]);
    let mut game = Game::new(map, [900, 100, 0]);
    assert_near(game.run(80, 90).at(), [900, 384, -20]);
    assert_eq!(game.run(40, 270).at()[2], 0.0);

    // One that spans a corridor has ordinary walls, and is no neighbour of the sectors around it.
    let mut draft = strip(&[[0, 128], [24, 128], [0, 128]]);
    for x in [128, 256] {
        let line = draft.line_number([x, 0], [x, 128]);
        draft.lines[line].sectors = [Some(1); 2];
    }
    draft.lines[0].fields.special(21, &[2, 8]).flags("playeruse");
    let map = draft.load::<S>();
    assert_eq!(sectors_at(&map, [[120, 64], [136, 64], [250, 64], [260, 64]]), [0, 1, 1, 2]);
    assert!(
        matches!(map.level().special(0).unwrap().actions().next(), Some(Action::Move { to, .. }) if to == number(24))
    );

    // A loop of lines within their own sector changes nothing.
    let mut draft = Draft::room([0, 0], [512, 512]);
    for (a, b) in [([64, 64], [64, 256]), ([64, 256], [256, 64]), ([256, 64], [64, 64]), ([0, 0], [64, 64])] {
        draft.add_line(a.map(f64::from), b.map(f64::from), [Some(0); 2]);
    }
    assert_eq!(sectors_at(&draft.load::<S>(), [[99, 99], [400, 400]]), [0, 0]);
}

/// A room with a 3D floor from 64 to 100 in its eastern half. Sector 2 controls it.
fn with_slab(special: i32, args: &[i32]) -> Draft {
    let mut draft = strip(&[[0, 256]; 2]);
    draft.sector(&rectangle([-256, 0], [-192, 64]), 64, 100);
    draft.line([-256, 0], [-256, 64]).special(special, &[&[2], args].concat());
    draft
}

fn a_3d_floor_stops_what_its_type_says<S: Scalar>() {
    use Class::{Hitscan, Missile, Player, Sight};
    let stopped = |map: &SectorMap<S>| {
        let is_stopped = |&class: &Class| {
            let world = map.world().with_filter(Filter::ALL.for_class(class));
            let [from_above, from_beside] =
                [[192, 64, 200], [64, 64, 80]].map(|start| sweep(&world, RAY, start, [192, 64, 70]).hit());
            assert_eq!(from_above, from_beside);
            from_above == Some(Body::Slab(2))
        };
        let stopped = Vec::from_iter([Player, Missile, Hitscan, Sight].into_iter().filter(is_stopped));
        assert_eq!(sweep(&map.world(), RAY, [192, 64, 200], [192, 64, 70]).hit().is_some(), stopped.contains(&Player));
        stopped
    };
    for (kind, options, expected) in [
        (1, 0, &[Player, Missile, Hitscan, Sight][..]),
        (1 + 16, 0, &[Player, Missile, Hitscan]),
        (1 + 32, 0, &[Player, Missile, Sight]),
        (2, 0, &[]),
        (3 + 16, 0, &[Sight]),
        (3 + 32, 0, &[Hitscan]),
        (3 + 32, 128, &[]),
        (4, 0, &[]),
    ] {
        let map = with_slab(160, &[kind, options]).load::<S>();
        assert_eq!(stopped(&map), expected, "{kind}");
        assert_eq!(stopped(&SectorMap::from_baked(&map.bake()).unwrap()), expected, "{kind}");
    }
    for (special, count) in [(281, 4), (400, 4), (301, 0)] {
        assert_eq!(stopped(&load(&wad(&with_slab(special, &[]).lumps(false)))).len(), count, "{special}");
    }

    let mut vavoom = with_slab(160, &[0]);
    vavoom.sectors[2].set("heightfloor", 100).set("heightceiling", 64);
    assert_eq!(stopped(&vavoom.load()).len(), 4);
    vavoom.line([-256, 64], [-192, 64]).special(161, &[1]);
    assert_eq!(stopped(&vavoom.load()), [], "it is water");
}

fn a_thin_3d_floor_is_only_its_top<S: Scalar>() {
    for map in [with_slab(160, &[1, 8]).load::<S>(), load(&wad(&with_slab(413, &[]).lumps(false)))] {
        assert_eq!(sweep(&map.world(), PLAYER, [64, 64, 40], [192, 64, 40]).hit(), None);
        assert_near(sweep(&map.world(), PLAYER, [64, 64, 60], [192, 64, 60]).end(), [112, 64, 60]);
        assert_near(sweep(&map.world(), PLAYER, [192, 64, 0], [192, 64, 150]).end(), [192, 64, 44]);
        assert_near(sweep(&map.world(), RAY, [192, 64, 200], [192, 64, 0]).end(), [192, 64, 100]);

        // Its ceiling moves both of its faces.
        let mut game = Game::new(map, [192, 64, 100]);
        let (level, state, things) = game.map.parts_mut();
        state.shift(level, things, 2, Part::Ceiling, number(120)).unwrap();
        state.shift(level, things, 2, Part::Floor, number(130)).unwrap();
        assert_eq!(game.wait(2).at()[2], 120.0);
    }
}

fn a_copied_plane_has_its_vertex_heights<S: Scalar>() {
    let mut draft = Draft::default();
    draft.sector(&polygon(&[[0, 0], [0, 128], [128, 0]]), 0, 256);
    draft.sector(&polygon(&[[128, 0], [0, 128], [0, 256], [128, 256]]), 0, 256);
    draft.sectors[0].set("id", 1);
    draft.thing(9510, [100, 200]).set("arg0", 1);
    draft.thing(1504, [128, 0]).set("height", 32);
    assert_near(sweep(&draft.load::<S>().world(), RAY, [100, 100, 200], [100, 100, 0]).end(), [100, 100, 25]);

    // A vertex's own height comes after that of a thing.
    draft.vertices[2].1.set("zfloor", 64);
    assert_near(sweep(&draft.load::<S>().world(), RAY, [100, 100, 200], [100, 100, 0]).end(), [100, 100, 50]);
}
