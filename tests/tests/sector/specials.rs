//! What each kind of special does to the floors and ceilings, tic by tic.

use crate::Game as Play;
use hulltrace::Scalar;
use hulltrace::sector::{Action, Activation, Class, Event, Part, Side, Trigger};
use hulltrace_maps::SectorMap;
use hulltrace_maps::doom::{Game, Options, Wad};
use hulltrace_tests::in_both_backends;
use hulltrace_tests::sector::draft::{Draft, load, rectangle, wad};
use hulltrace_tests::sector::number;

in_both_backends!(
    floors_and_ceilings_go_where_their_numbers_say,
    hexens_and_zdooms_go_where_their_arguments_say,
    a_repeatable_special_goes_on_from_where_the_plane_is,
    a_generalised_lift_waits_and_never_rises,
    stairs_are_built,
    a_use_passes_through_lines_that_say_so,
    a_use_at_the_edge_of_the_range_reaches_what_is_there,
);

/// Square sectors in a row along x, with these floors and ceilings. Each has its number plus one as its tag, and
/// the line between two faces the first. Line 2 is the first of those.
pub(crate) fn strip(heights: &[[i32; 2]]) -> Draft {
    let mut draft = Draft::default();
    for (left, &[floor, ceiling]) in (0..).step_by(128).zip(heights) {
        let sector = draft.sector(&rectangle([left, 0], [left + 128, 128]), floor, ceiling);
        draft.sectors[sector].set("id", sector + 1);
    }
    draft
}

/// A sector between two others, which line 2 moves.
fn between(special: i32, args: &[i32]) -> Draft {
    let mut draft = strip(&[[-32, 128], [16, 160], [64, 200]]);
    draft.lines[2].fields.special(special, &[&[2], args].concat()).flags("playeruse");
    draft
}

fn of_game<S: Scalar>(draft: &Draft, game: Game) -> SectorMap<S> {
    let file = wad(&draft.lumps(false));
    SectorMap::new(&Wad::parse(&file).unwrap().map_with(None, &Options::default().with_game(game)).unwrap()).unwrap()
}

/// Sets off a line as a player can, and returns whether it did anything.
pub(crate) fn set_off<S: Scalar>(map: &mut SectorMap<S>, line: u32) -> bool {
    let (level, state, _) = map.parts_mut();
    let ways = [(Trigger::Use, Class::Player), (Trigger::Cross, Class::Player), (Trigger::Bump, Class::Hitscan)];
    ways.iter().any(|&(trigger, class)| {
        state.activate(level, Event::new(line, Side::Front, trigger, class)) == Activation::Started
    })
}

/// A sector's floor and ceiling after some more tics.
pub(crate) fn after<S: Scalar>(map: &mut SectorMap<S>, tics: u32, sector: u32) -> [f64; 2] {
    let (level, state, things) = map.parts_mut();
    (0..tics).for_each(|_| state.tic(level, things, |crush| panic!("{crush:?}")));
    [Part::Floor, Part::Ceiling].map(|part| map.world().height(sector, part, [number(0); 2]).unwrap().into())
}

/// Boom's number for a generalised floor or ceiling that a switch moves once, at 2 units a tic.
fn generalised(first: i32, is_up: bool, target: i32) -> i32 {
    first | target << 7 | i32::from(is_up) << 6 | 1 << 3 | 2
}

fn floors_and_ceilings_go_where_their_numbers_say<S: Scalar>() {
    let [floor, ceiling] = [0x6000, 0x4000].map(|first| move |is_up, target| generalised(first, is_up, target));
    for (game, special, after_4_tics, at_last) in [
        // Lowered to a higher floor, it is there at once.
        (Game::Doom, 102, [64, 160], [64, 160]),
        (Game::Doom, 221, [12, 160], [-32, 160]),
        (Game::Doom, 161, [20, 160], [40, 160]),
        (Game::Doom, 203, [16, 156], [16, 128]),
        (Game::Doom, 204, [16, 156], [16, 64]),
        (Game::Doom, 151, [12, 164], [-32, 200]),
        (Game::Doom, 229, [32, 176], [64, 208]),
        (Game::Doom, 233, [0, 144], [-32, 112]),
        (Game::Doom, 237, [0, 144], [-32, 112]),
        (Game::Doom, 211, [160, 160], [160, 160]),
        (Game::Doom, floor(true, 0), [24, 160], [64, 160]),
        (Game::Doom, floor(false, 1), [8, 160], [-32, 160]),
        (Game::Doom, floor(true, 1), [-32, 160], [-32, 160]),
        (Game::Doom, floor(false, 2), [8, 160], [-32, 160]),
        (Game::Doom, floor(true, 3), [24, 160], [128, 160]),
        (Game::Doom, floor(true, 4), [24, 160], [160, 160]),
        (Game::Doom, floor(false, 6), [8, 160], [-8, 160]),
        (Game::Doom, floor(true, 7), [24, 160], [48, 160]),
        (Game::Doom, ceiling(true, 0), [16, 168], [16, 200]),
        (Game::Doom, ceiling(false, 0), [16, 200], [16, 200]),
        (Game::Doom, ceiling(false, 1), [16, 152], [16, 128]),
        (Game::Doom, ceiling(true, 2), [16, 168], [16, 200]),
        (Game::Doom, ceiling(false, 3), [16, 152], [16, 64]),
        (Game::Doom, ceiling(false, 4), [16, 152], [16, 16]),
        (Game::Doom, ceiling(false, 6), [16, 152], [16, 136]),
        // A generalised crusher at 4 units a tic is back at the top every 68 tics.
        (Game::Doom, 0x2F92, [16, 144], [16, 160]),
        (Game::Heretic, 49, [16, 156], [16, 24]),
        (Game::Heretic, 107, [20, 160], [32, 160]),
        (Game::Heretic, 105, [16, 160], [16, 160]),
        (Game::Strife, 58, [20, 160], [80, 160]),
        (Game::Strife, 179, [16, 156], [16, 16]),
        (Game::Strife, 155, [24, 160], [16, 160]),
        (Game::Strife, 146, [8, 160], [0, 160]),
    ] {
        let mut map = of_game::<S>(&between(special, &[]), game);
        assert!(set_off(&mut map, 2) && map.warnings().is_empty(), "{game} {special}");
        let found = [4, 336].map(|tics| after(&mut map, tics, 1));
        assert_eq!(found, [after_4_tics, at_last].map(|heights| heights.map(f64::from)), "{game} {special:#x}");
    }

    // Every special of Boom that a player can set off is reported, whether it is run or not.
    let is_passive = |special| matches!(special, 48 | 85 | 213..=218 | 223..=226 | 242 | 245..=255 | 260 | 261);
    for special in (1..=269).filter(|&special| !is_passive(special)) {
        let map = of_game::<S>(&between(special, &[]), Game::Doom);
        let answers = |class| {
            let special = map.level().special(2).unwrap();
            [Trigger::Use, Trigger::Cross, Trigger::Bump].iter().any(|&own| special.answers(own, Side::Front, class))
        };
        assert!([Class::Player, Class::Monster, Class::Hitscan].into_iter().any(answers), "{special}");
    }

    // Heretic's 100 is a door, where Doom's builds stairs; and Strife's 144 slides open the sector behind it.
    for (game, special, speed) in [(Game::Heretic, 100, 6.0), (Game::Strife, 144, 64.0)] {
        let mut draft = strip(&[[0, 128], [0, 0], [0, 128]]);
        draft.lines[2].fields.special(special, &[2]);
        let mut map = of_game::<S>(&draft, game);
        assert!(set_off(&mut map, 2));
        assert_eq!([1, 40, 300].map(|tics| after(&mut map, tics, 1)[1]), [speed, 124.0, 0.0]);
    }
}

fn hexens_and_zdooms_go_where_their_arguments_say<S: Scalar>() {
    for (special, args, after_4_tics, at_last) in [
        (28, &[16][..], [24, 160], [152, 160]),
        (29, &[16, 48], [20, 152], [64, 64]),
        (30, &[16, 8, 16], [12, 168], [8, 176]),
        (37, &[16, 8, 1], [8, 160], [-8, 160]),
        (43, &[16], [16, 152], [16, 24]),
        (45, &[16], [16, 152], [16, 160]),
        (66, &[0, 4], [-16, 160], [-16, 160]),
        (69, &[16, 12], [16, 152], [16, 96]),
        (96, &[16, 20], [24, 168], [36, 180]),
        (200, &[16, 10, 0, 8], [24, 160], [26, 160]),
        (201, &[16, 0, 2, 0], [16, 152], [16, 128]),
        (242, &[16, 136], [72, 160], [72, 160]),
    ] {
        let mut map = between(special, args).load::<S>();
        assert!(set_off(&mut map, 2) && map.warnings().is_empty(), "{special}");
        let found = [4, 336].map(|tics| after(&mut map, tics, 1).map(f64::round));
        assert_eq!(found, [after_4_tics, at_last].map(|heights| heights.map(f64::from)), "{special}");
    }
}

fn a_repeatable_special_goes_on_from_where_the_plane_is<S: Scalar>() {
    // An elevator with a switch to go up and one to go down, and a floor that rises by 24 at 8 units a tic.
    let mut draft = between(230, &[]);
    draft.lines[0].fields.special(234, &[2]);
    draft.lines[1].fields.special(0x635B, &[2]);
    draft.lines[3].fields.special(211, &[2]);
    let mut map = of_game::<S>(&draft, Game::Doom);
    assert!(matches!(map.level().special(1).unwrap().actions().next(), Some(Action::Move { back: None, wait: 0, .. })));
    assert_eq!(map.level().special(2).unwrap().actions().count(), 2);
    for (line, works, heights) in [
        (2, true, [64, 208]),
        (2, false, [64, 208]),
        (0, true, [-32, 112]),
        (2, true, [64, 208]),
        (1, true, [88, 208]),
        (1, true, [112, 208]),
    ] {
        assert_eq!((set_off(&mut map, line), after(&mut map, 30, 1)), (works, heights.map(f64::from)));
    }
    let mut map = of_game::<S>(&draft, Game::Doom);
    assert_eq!(
        [(); 3].map(|()| set_off(&mut map, 3).then(|| after(&mut map, 1, 1)[0])),
        [160.0, 16.0, 160.0].map(Some)
    );

    // The last step is what is left of the distance.
    let mut draft = between(20, &[24, 10]);
    draft.lines[2].fields.flags("repeatspecial");
    let mut map = draft.load::<S>();
    for from in [16.0, 6.0] {
        assert!(set_off(&mut map, 2));
        assert_eq!([3, 1, 1].map(|tics| after(&mut map, tics, 1)[0]), [from - 9.0, from - 10.0, from - 10.0]);
    }
}

fn a_generalised_lift_waits_and_never_rises<S: Scalar>() {
    for (delay, wait) in [35, 105, 175, 350].into_iter().enumerate() {
        let mut map = of_game::<S>(&between(0x341B | (delay as i32) << 6, &[]), Game::Doom);
        assert!(set_off(&mut map, 2));
        assert_eq!((0..400).filter(|_| after(&mut map, 1, 1)[0] == -32.0).count(), wait + 1);
    }
    for mut map in [of_game::<S>(&between(0x361B, &[]), Game::Doom), between(203, &[128, 8, 3]).load()] {
        assert!(set_off(&mut map, 2));
        assert_eq!(after(&mut map, 20, 1)[0], 16.0);
    }
}

fn stairs_are_built<S: Scalar>() {
    let floors = |map: &mut SectorMap<S>, tics| {
        after(map, tics, 0);
        [1, 2, 3, 4, 5].map(|sector| after(map, 0, sector)[0] as i32)
    };
    let flight = |special, args: &[i32]| {
        let mut draft = strip(&[[0, 256]; 6]);
        draft.lines[2].fields.special(special, args).flags("playeruse");
        for (sector, special) in [(2, 26), (3, 27), (4, 26)] {
            draft.sectors[sector].set("special", special);
        }
        draft.sectors[4].set("texturefloor", "\"OTHER\"");
        draft
    };
    for (special, after_32_tics, at_last) in [
        (7, [8, 8, 8, 0, 0], [8, 16, 24, 0, 0]),
        (127, [16, 32, 48, 0, 0], [16, 32, 48, 0, 0]),
        // Generalised: down by 4, and up by 24 whatever the texture.
        (0x3002, [-4, -8, -8, 0, 0], [-4, -8, -12, 0, 0]),
        (0x33D2, [24, 48, 64, 64, 64], [24, 48, 72, 96, 120]),
    ] {
        let mut map = of_game::<S>(&flight(special, &[2]), Game::Doom);
        assert!(set_off(&mut map, 2));
        assert_eq!([32, 200].map(|tics| floors(&mut map, tics)), [after_32_tics, at_last], "{special}");
    }
    for (special, args, after_4_tics, at_last) in [
        (27, [2, 16, 8, 0, 0], [8, 8, 8, 0, 0], [8, 16, 24, 0, 0]),
        (31, [2, 8, 8, 0, 0], [-4, -8, -12, 0, 0], [-8, -16, -24, 0, 0]),
        (217, [2, 16, 8, 0, 70], [8, 8, 8, 0, 0], [0; 5]),
    ] {
        let mut map = flight(special, &args).load::<S>();
        assert!(set_off(&mut map, 2));
        assert_eq!([4, 200].map(|tics| floors(&mut map, tics)), [after_4_tics, at_last], "{special}");
    }

    // Doom's stairs go only through lines that face the step before.
    let mut draft = flight(127, &[2]);
    draft.line([384, 0], [384, 128]);
    let mut map = of_game::<S>(&draft, Game::Doom);
    assert!(set_off(&mut map, 2));
    assert_eq!(floors(&mut map, 50), [16, 32, 0, 0, 0]);

    let mut donut = Draft::room([0, 0], [512, 512]);
    let pool = donut.island(0, &rectangle([128, 128], [384, 384]), -16, 512);
    let pillar = donut.island(pool, &rectangle([224, 224], [288, 288]), 64, 512);
    donut.sectors[pillar].set("id", 1);
    donut.lines[0].fields.special(9, &[1]);
    let mut map = of_game::<S>(&donut, Game::Doom);
    assert!(set_off(&mut map, 0));
    assert_eq!(
        [(16, 1), (0, 2), (200, 1), (0, 2)].map(|(tics, sector)| after(&mut map, tics, sector)[0]),
        [-8.0, 56.0, 0.0, 0.0]
    );
}

fn a_use_passes_through_lines_that_say_so<S: Scalar>() {
    let used = |file: Vec<u8>| {
        let mut play = Play::<S>::new(load(&file), [100, 256, 0]);
        Vec::from_iter(play.press(0).events.iter().map(|event| event.line))
    };
    let lines = |special, flags: [&str; 3], bits: [i32; 3]| {
        let mut draft = Draft::room([0, 0], [512, 512]);
        for (x, (flags, bits)) in [140.0, 120.0, 130.0].into_iter().zip(flags.into_iter().zip(bits)) {
            draft.add_line([x, 300.0], [x, 200.0], [Some(0); 2]).special(special, &[9]).flags(flags).set("bits", bits);
        }
        draft
    };
    let none = ["comment"; 3];
    assert_eq!(used(wad(&lines(138, none, [0; 3]).lumps(false))), [5]);
    assert_eq!(used(wad(&lines(138, none, [0x200, 0x200, 0]).lumps(false))), [5, 6]);
    assert_eq!(used(wad(&lines(138, none, [0x200; 3]).lumps(false))), [5, 6, 4]);
    assert_eq!(used(wad(&lines(112, none, [0x400, 0x1800, 0x400]).lumps(true))), [5, 6]);
    assert_eq!(used(lines(112, ["playeruse", "playeruse passuse", "playeruse"], [0; 3]).udmf()), [5, 6]);
}

fn a_use_at_the_edge_of_the_range_reaches_what_is_there<S: Scalar>() {
    let mut draft = Draft::room([16_000, -16_380], [16_380, -16_000]);
    draft.lines[2].fields.special(112, &[]).flags("playeruse");
    let mut play = Play::<S>::new(draft.load(), [16_350, -16_350, 0]);
    assert_eq!(play.press(-90).wait(1).events, []);
    assert_eq!(play.press(10).events, [Event::new(2, Side::Front, Trigger::Use, Class::Player)]);
}

/// A state that release 0.1 saved names the action of each moving plane by its number.
#[test]
fn the_actions_that_release_0_1_ran_keep_their_numbers() {
    let mut draft = between(62, &[]);
    draft.lines[0].fields.special(7, &[2]);
    draft.lines[1].fields.special(69, &[2]);
    let map = of_game::<f32>(&draft, Game::Doom);
    assert_eq!(map.level().parts().specials[2].actions.map(|word| word.get()), [1, 1]);
}
