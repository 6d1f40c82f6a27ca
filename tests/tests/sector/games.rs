//! The four games: how each is told from its file, and its things and flags in each mode.

use crate::specials::strip;
use crate::{PLAYER, sweep};
use hulltrace::sector::{Action, Class, Filter};
use hulltrace_maps::doom::{Game, Map, Options, Wad};
use hulltrace_maps::{Mode, SectorMap};
use hulltrace_tests::sector::draft::{Draft, Lump, text_wad, wad};

fn read(file: &[u8], options: Options) -> Map {
    Wad::parse(file).unwrap().map_with(None, &options).unwrap()
}

fn level(file: &[u8], options: Options) -> SectorMap<f32> {
    SectorMap::new(&read(file, options)).unwrap()
}

fn room_with(types: &[i32]) -> Draft {
    let mut draft = Draft::room([0, 0], [1024, 512]);
    types.iter().for_each(|&kind| _ = draft.thing(kind, [512, 256]));
    draft
}

fn named(name: &'static str, mut lumps: Vec<Lump>, others: &[&'static str]) -> Vec<u8> {
    lumps[0].0 = name;
    lumps.extend(others.iter().map(|&other| (other, Vec::new())));
    wad(&lumps)
}

#[test]
fn the_game_is_told_from_the_file() {
    for (name, is_hexen, types, floor, others, game) in [
        ("E1M1", false, &[16, 2001][..], "", &[][..], Game::Doom),
        ("E1M1", false, &[16, 90], "", &[], Game::Heretic),
        ("E1M1", false, &[3001, 3004, 90], "", &[], Game::Doom),
        ("E1M1", false, &[16], "FLOOR04", &[], Game::Heretic),
        ("E1M1", false, &[16, 3001], "FLOOR04", &[], Game::Doom),
        ("E1M1", false, &[16], "", &["MUS_E1M1"], Game::Heretic),
        ("MAP01", false, &[], "", &["SCRIPT01"], Game::Strife),
        ("MAP01", false, &[3002, 142], "", &[], Game::Strife),
        ("MAP01", false, &[3002], "F_CONCRP", &[], Game::Strife),
        ("MAP01", false, &[3002, 150, 151], "FLOOR4_8", &[], Game::Doom),
        ("MAP01", false, &[3002, 150, 151], "", &["DEHACKED"], Game::Doom),
        ("MAP01", false, &[12_345], "", &[], Game::Doom),
        ("MAP01", true, &[3001], "", &["SCRIPT01"], Game::Doom),
        ("MAP01", true, &[3000, 3001], "", &[], Game::Hexen),
        ("MAP01", true, &[10_030, 31], "", &[], Game::Hexen),
        ("MAP01", true, &[31], "F_022", &[], Game::Hexen),
    ] {
        let mut draft = room_with(types);
        draft.sectors[0].set("texturefloor", floor);
        let file = named(name, draft.lumps(is_hexen), others);
        assert_eq!(read(&file, Options::default()).game(), game, "{name} {types:?} {floor} {others:?}");
    }
    for game in [Game::Doom, Game::Heretic, Game::Hexen, Game::Strife] {
        let file = text_wad(&room_with(&[90]).text().replace("zdoom", &game.to_string()));
        assert_eq!(read(&file, Options::default()).game(), game);
        assert_eq!(read(&file, Options::default().with_game(Game::Strife)).game(), Game::Strife);
    }
}

/// The radius, the height and the height of the feet of the first solid thing.
fn solid(draft: &Draft, game: Game) -> Option<[f32; 3]> {
    let map = level(&draft.udmf(), Options::default().with_game(game));
    assert_eq!(map.warnings(), []);
    map.things().iter().next().map(|(_, thing)| [thing.size().radius, thing.size().height, thing.origin()[2]])
}

#[test]
fn each_game_has_its_own_things() {
    for (game, kind, expected) in [
        (Game::Doom, 16, Some([40.0, 110.0, 0.0])),
        (Game::Heretic, 16, None),
        (Game::Hexen, 16, None),
        (Game::Doom, 5, None),
        (Game::Heretic, 5, Some([16.0, 36.0, 0.0])),
        (Game::Hexen, 5, Some([10.0, 62.0, 0.0])),
        (Game::Heretic, 51, Some([8.0, 104.0, 408.0])),
        (Game::Hexen, 9011, Some([10.0, 62.0, 0.0])),
        (Game::Strife, 3005, Some([40.0, 56.0, 0.0])),
        (Game::Doom, 9055, Some([30.0, 56.0, 0.0])),
        (Game::Doom, 118, Some([36.0, 4.0, 0.0])),
        (Game::Hexen, 118, Some([32.0, 2.0, 0.0])),
        (Game::Strife, 118, None),
        (Game::Heretic, 5064, Some([16.0, 8.0, 0.0])),
    ] {
        assert_eq!(solid(&room_with(&[kind]), game), expected, "{game} {kind}");
    }
    for (game, fifth) in [(Game::Doom, 4001), (Game::Hexen, 9100), (Game::Strife, 5)] {
        assert_eq!(level(&room_with(&[fifth]).udmf(), Options::default().with_game(game)).spawn_points().len(), 1);
    }
}

#[test]
fn a_bridge_has_the_size_of_its_arguments() {
    for (kind, args, size) in [
        (9990, [0, 0, 0], [32.0, 4.0]),
        (9990, [48, 0, 0], [48.0, 4.0]),
        (9991, [0, 0, 0], [36.0, 4.0]),
        (9991, [0, 0, 3], [32.0, 2.0]),
        (9991, [64, 8, 3], [64.0, 8.0]),
    ] {
        let mut draft = room_with(&[]);
        draft.thing(kind, [512, 256]).special(0, &args).set("height", 20);
        assert_eq!(solid(&draft, Game::Doom), Some([size[0], size[1], 20.0]), "{kind} {args:?}");
    }
}

#[test]
fn the_start_is_the_one_for_entering_the_game() {
    let mut draft = room_with(&[1]);
    draft.thing(1, [64, 64]).set("arg0", 2);
    assert_eq!(draft.load::<f32>().spawn_points()[0].origin, [512.0, 256.0, 0.0]);
}

#[test]
fn a_thing_is_in_the_modes_that_its_flags_name() {
    let modes = [Mode::Easy, Mode::Medium, Mode::Hard, Mode::Coop, Mode::Deathmatch];
    let found = |file: &[u8], game| {
        modes.map(|mode| level(file, Options::default().with_game(game).with_mode(mode)).things().iter().count())
    };
    for (game, is_hexen, bits, expected) in [
        (Game::Doom, false, 0x01, [1, 0, 0, 0, 0]),
        (Game::Doom, false, 0x06, [0, 1, 1, 1, 1]),
        (Game::Doom, false, 0x17, [0, 0, 0, 1, 1]),
        (Game::Doom, false, 0x27, [1, 1, 1, 1, 0]),
        (Game::Doom, false, 0x47, [1, 1, 1, 0, 1]),
        (Game::Doom, false, 0x167, [1; 5]),
        (Game::Strife, false, 0x67, [1; 5]),
        (Game::Doom, true, 0x104, [0, 0, 1, 0, 0]),
        (Game::Doom, true, 0x407, [0, 0, 0, 0, 1]),
    ] {
        let mut draft = room_with(&[3001]);
        draft.things[0].set("bits", bits);
        assert_eq!(found(&wad(&draft.lumps(is_hexen)), game), expected, "{game} {bits:#x}");
    }
    let mut draft = room_with(&[3001]);
    draft.things[0].flags("skill2 coop");
    assert_eq!(found(&draft.udmf(), Game::Doom), [1, 0, 1, 1, 0]);
}

#[test]
fn a_teleporter_leads_to_the_lowest_sector_that_has_a_destination_in_the_mode() {
    let mut draft = strip(&[[0, 128]; 4]);
    draft.sectors[1..].iter_mut().for_each(|sector| _ = sector.set("id", 9));
    draft.lines[2].fields.special(97, &[9]);
    for (x, bits) in [(448, 7), (320, 6), (192, 2), (330, 7)] {
        draft.thing(14, [x, 64]).set("bits", bits);
    }
    for (mode, x) in [(Mode::Easy, 330.0), (Mode::Medium, 192.0), (Mode::Hard, 320.0)] {
        let map = level(&wad(&draft.lumps(false)), Options::default().with_mode(mode));
        let action = map.level().special(2).unwrap().actions().next();
        assert!(matches!(action, Some(Action::Teleport { point, .. }) if point[0] == x), "{mode:?}: {action:?}");
    }
}

#[test]
fn each_game_has_its_own_line_flags() {
    use Class::{Floater, Missile, Monster, Player};
    for (game, bits, height, stopped) in [
        (Game::Doom, 0x200, 0, &[][..]),
        (Game::Doom, 0x1000, 40, &[Monster]),
        (Game::Doom, 0x2000, 40, &[Player]),
        (Game::Doom, 0xFE02, 40, &[Monster, Floater]),
        (Game::Strife, 0x200, 31, &[Player, Monster, Floater]),
        (Game::Strife, 0x200, 33, &[]),
        (Game::Strife, 0x400, 40, &[Floater]),
        (Game::Strife, 0x3000, 0, &[]),
    ] {
        let mut draft = strip(&[[0, 128]; 2]);
        draft.lines[2].fields.set("bits", bits);
        let map = level(&wad(&draft.lumps(false)), Options::default().with_game(game));
        assert_eq!(map.warnings(), []);
        let is_stopped = |&class: &Class| {
            let world = map.world().with_filter(Filter::ALL.for_class(class));
            sweep(&world, PLAYER, [64, 64, height], [192, 64, height]).hit().is_some()
        };
        assert_eq!(
            Vec::from_iter([Player, Monster, Floater, Missile].into_iter().filter(is_stopped)),
            stopped,
            "{game} {bits:#x}"
        );
    }
    let mut draft = strip(&[[0, 128]; 2]);
    draft.lines[2].fields.set("bits", 0x400);
    assert!(level(&wad(&draft.lumps(false)), Options::default()).warnings()[0].to_string().contains("middle texture"));
}
