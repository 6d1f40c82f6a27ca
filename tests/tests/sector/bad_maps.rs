//! Damaged and odd maps: an error, or a warning and a level that plays.

use crate::formats::{extended_nodes, rooms, vanilla_nodes};
use crate::specials::strip;
use crate::{Game, PLAYER, assert_near, sweep, yard};
use fastrand::Rng;
use hulltrace::Fixed;
use hulltrace::sector::{Action, Body};
use hulltrace_maps::doom::Wad;
use hulltrace_maps::{SectorMap, builtin};
use hulltrace_tests::data::fixture;
use hulltrace_tests::sector::draft::{Draft, Lump, load, rectangle, text_wad, wad};
use hulltrace_tests::sector::exercise;

#[track_caller]
fn refused(file: &[u8], message: &str) {
    let error = Wad::parse(file).and_then(|wad| SectorMap::<Fixed>::new(&wad.map(None)?)).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[track_caller]
fn warned(file: &[u8], message: &str) -> SectorMap<Fixed> {
    let map = load(file);
    assert!(map.warnings().iter().any(|warning| warning.to_string().contains(message)), "{:?}", map.warnings());
    map
}

fn changed(name: &str, change: impl Fn(&mut Vec<u8>)) -> Vec<u8> {
    let mut lumps = [rooms().lumps(false), vanilla_nodes()].concat();
    change(&mut lumps.iter_mut().find(|lump| lump.0 == name).unwrap().1);
    wad(&lumps)
}

#[test]
fn a_damaged_directory_is_refused() {
    let file = wad(&rooms().lumps(false));
    refused(&file[..8], "header: it is truncated");
    refused(&file[..file.len() - 1], "directory: it is truncated");
    refused(&[&file[..4], &[0xFF; 4], &file[8..]].concat(), "directory: it is truncated");
    refused(&wad(&[("PLAYPAL", vec![0; 9])]), "holds no Doom, Hexen or UDMF map");
    refused(&wad(&rooms().lumps(false)[..5]), "MAP01: SECTORS: the lump is missing");
    refused(&wad(&[("MAP01", vec![]), ("TEXTMAP", vec![])]), "no ENDMAP");

    // The last entry is that of SECTORS, and the one before it that of VERTEXES.
    let (mut long, mut overlapping, last) = (file.clone(), file.clone(), file.len() - 16);
    long[last + 6] = 1;
    refused(&long, "MAP01: SECTORS: it is truncated");
    overlapping[last - 12] += 4;
    warned(&overlapping, "VERTEXES: it overlaps lump SECTORS");
}

#[test]
fn a_map_of_doom_64_is_named() {
    let map = wad(&[rooms().lumps(false), vec![("LEAFS", vec![]), ("LIGHTS", vec![]), ("MACROS", vec![])]].concat());
    refused(&map, "MAP01: it is a map of Doom 64");
    refused(&wad(&[("MAP01", map), ("MAP02", vec![])]), "it is a map of Doom 64");
}

#[test]
fn bad_indices_are_refused_or_walled_off() {
    refused(&changed("LINEDEFS", |lines| lines[14] = 99), "MAP01: line 1: it names vertex 99, but there are 6");
    refused(&changed("LINEDEFS", Vec::clear), "it has no lines");
    warned(&changed("LINEDEFS", |lines| lines.push(0)), "LINEDEFS: it is truncated");
    warned(&changed("LINEDEFS", |lines| lines[10..12].fill(0xFF)), "line 0: it has no front side");
    for (file, message) in [
        (changed("LINEDEFS", |lines| lines[2 * 14 + 12] = 99), "line 2: it names side 99"),
        (changed("SIDEDEFS", |sides| sides[3 * 30 + 28] = 99), "line 2: side 3 names sector 99"),
    ] {
        assert_eq!(sweep(&warned(&file, message).world(), PLAYER, [32, 32, 9], [96, 32, 9]).hit(), Some(Body::Wall(2)));
    }
}

#[test]
fn damaged_nodes_and_bombs_are_ignored() {
    let with_nodes = |nodes: Vec<u8>| wad(&[rooms().lumps(false), vec![("NODES", nodes) as Lump]].concat());
    let bomb = [b"ZNOD".to_vec(), hulltrace_tests::data::zlib(&vec![0; 4 << 20])].concat();
    for (file, message) in [
        (changed("NODES", |node| node[24..26].fill(0)), "NODES: node 0 has a child"),
        (changed("SEGS", |segs| segs[6] = 99), "seg 0 names a line"),
        (changed("SSECTORS", |leaves| leaves[4] = 99), "subsector 1 names segs"),
        (with_nodes(extended_nodes("XNOD")[..40].to_vec()), "truncated in its segs"),
        (with_nodes([&b"XNOD"[..], &[0xFF; 8]].concat()), "truncated in its vertices"),
        (with_nodes(extended_nodes("ZNOD")[..20].to_vec()), "compressed data is damaged"),
        (with_nodes(bomb), "inflates to more than the limit"),
    ] {
        assert!(warned(&file, message).without_objects().bake() == rooms().load::<Fixed>().without_objects().bake());
    }
}

#[test]
fn malformed_udmf_is_refused_with_its_line() {
    for (text, message) in [
        ("\n\nvertex { x = 1; y = 2 }", "TEXTMAP: line 3: expected \";\", found \"}\""),
        ("vertex { x = 1; y = 2;", "line 1: the block \"vertex\" is never closed"),
        ("\nvertex { x = 1; }", "line 2: the vertex has no y"),
        ("vertex { x = \"1\"; y = 2; }", "x: \"1\" is not a finite number"),
        ("vertex { x = 089; y = 2; }", "x: \"089\" is not an octal number"),
        ("vertex { x = nan; y = 2; }", "is not a finite number"),
        ("vertex { x = 1e9; y = 2; }", "is not within ±65000"),
        ("linedef { v1 = -1; v2 = 0.5; }", "v1: \"-1\" is not an index"),
        ("linedef { v1 = 0; v2 = 1; blocking = maybe; }", "is not true or false"),
        ("a = \"b\\", "the string is never closed"),
        ("/* a", "the comment is never closed"),
        ("a { b { } }", "expected \"=\""),
        ("\x1b[2J", "found \"\\u{1b}[2J\""),
    ] {
        refused(&text_wad(text), message);
    }
}

#[test]
fn a_map_beyond_the_range_needs_f32() {
    let file = Draft::room([20_000, 0], [30_000, 512]).udmf();
    refused(&file, "line 0: it reaches beyond ±16383, the range of the fixed backend; use the f32 backend");
    assert_near(sweep(&load::<f32>(&file).world(), PLAYER, [25_000, 64, 0], [31_000, 64, 0]).end(), [29_984, 64, 0]);
    let mut tall = rooms();
    tall.sectors[0].set("heightceiling", 32_767);
    warned(&tall.udmf(), "sector 0: heights beyond ±16383 are cut");
}

#[test]
fn odd_geometry_plays() {
    let mut draft = Draft::room([0, 0], [1024, 1024]);
    draft.add_line([99.0, 99.0], [99.0, 99.0], [Some(0), None]);
    let map = warned(&draft.udmf(), "line 4: it has zero length");
    assert_eq!(sweep(&map.world(), PLAYER, [50, 99, 0], [150, 99, 0]).hit(), None);

    // A lone wall is solid from both sides, with floor all round it.
    draft.add_line([512.0, 256.0], [512.0, 768.0], [Some(0), None]);
    for (x, way) in [(400, 1), (600, -1)] {
        let mut game = Game::new(warned(&draft.udmf(), "sector 0: it is not closed"), [x, 512, 0]);
        assert_near(game.fling([300 * way, 0, 0]).at(), [512 - 16 * way, 512, 0]);
    }

    // With a wall missing, a mover still never leaves the map.
    let mut open = Draft::room([0, 0], [1024, 1024]);
    open.lines.remove(0);
    let mut game = Game::new(warned(&open.udmf(), "breaks off at (0, 0)"), [512, 512, 0]);
    assert!(game.run(100, 180).at()[0] >= -128.0 && game.mover.on_ground());
}

#[test]
fn what_is_solid_but_unsupported_gets_a_warning() {
    let with = |change: fn(&mut Draft)| {
        let mut draft = rooms();
        change(&mut draft);
        draft.udmf()
    };
    warned(&with(|draft| _ = draft.lines[2].fields.flags("midtex3d")), "line 2: its middle texture is solid");
    warned(&with(|draft| _ = draft.lines[2].fields.special(156, &[])), "which are not supported: 156");
    warned(&with(|draft| _ = draft.lines[2].fields.special(240, &[])), "reported but not run: 240");
    warned(&with(|draft| _ = draft.lines[0].fields.special(1, &[4])), "polyobject 4: it lacks an anchor");
    warned(&with(|draft| _ = draft.thing(9600, [9, 9])), "these block nothing: 9600");
    warned(&with(|draft| _ = draft.lines[2].fields.special(218, &[])), "friction or gravity, and are not run: 218");
    warned(&with(|draft| _ = draft.lines[2].fields.special(70, &[5])), "no destination in this mode");
    warned(&with(|draft| _ = draft.sectors[1].set("special", 79)), "push or make ice, and are not run: 79");
    warned(&with(|draft| _ = draft.sectors[1].set("portalfloor", 1)), "sector 1: it has a portal");
    let patched = |patch: &str| wad(&[rooms().lumps(false), vec![("DEHACKED", patch.into())]].concat());
    warned(&patched("Thing 12\r\nWidth = 65536\r\n"), "DEHACKED: it may change which things are solid");
    assert_eq!(load::<f32>(&patched("Frame 47\nDuration = 4\n")).warnings(), []);
    warned(&with(|draft| _ = draft.thing(11, [-99, 9])), "the start at (-99, 9): a player does not fit");
    warned(&with(|draft| _ = draft.add_line([8.0, 8.0], [16.0, 8.0], [Some(1); 2])), "sector 1 is on both its sides");
}

/// Stairs, a donut, an elevator, a generalised floor and a 3D floor, around a self-referencing sector.
fn boom_map() -> Draft {
    let mut draft = crate::specials::strip(&[[0, 256], [0, 200], [16, 256], [64, 256]]);
    for (line, special) in [7, 9, 229, 0x63CB, 281, 211, 62].into_iter().enumerate() {
        draft.lines[line].fields.special(special, &[2]).set("bits", 0x200);
    }
    draft.island(4, &hulltrace_tests::sector::draft::rectangle([32, 32], [96, 96]), 24, 256);
    draft.thing(1, [16, 16]);
    draft
}

/// What the fuzzer starts from.
fn seeds() -> [(&'static str, Vec<u8>); 6] {
    let mut drawn = hulltrace_tests::sector::yard::yard();
    drawn.thing(9502, [1400, 300]).set("arg0", 80);
    [
        ("seed-doom.wad", wad(&[rooms().lumps(false), vanilla_nodes()].concat())),
        ("seed-hexen.wad", wad(&drawn.lumps(true))),
        ("seed-nodes.wad", wad(&[rooms().lumps(false), vec![("SSECTORS", extended_nodes("XGL3"))]].concat())),
        ("seed-boom.wad", wad(&boom_map().lumps(false))),
        ("seed-udmf.wad", builtin::YARD.to_vec()),
        ("seed-fixed.baked", yard::<Fixed>().bake()),
    ]
}

#[test]
fn the_fuzzers_seeds_and_finds_replay() {
    if std::env::var_os("HULLTRACE_WRITE_YARD").is_some() {
        seeds().iter().for_each(|(name, bytes)| std::fs::write(fixture(&format!("fuzz/wad/{name}")), bytes).unwrap());
    }
    let files =
        std::fs::read_dir(fixture("fuzz/wad")).unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
    assert!(files.filter(|file| exercise::wad(file)).count() >= seeds().len());
}

#[test]
fn no_mutation_panics() {
    let mut rng = Rng::with_seed(9);
    for (name, seed) in seeds().into_iter().chain([("f32", yard::<f32>().bake())]) {
        let mut loaded = 0;
        for _ in 0..150 {
            let mut file = seed.clone();
            for _ in 0..rng.u8(1..4) {
                let at = rng.usize(..file.len());
                file[at] = [0, 1, 0x3F, 0x7F, 0x80, 0xFF, b'9', rng.u8(..)][rng.usize(..8)];
            }
            loaded += usize::from(exercise::wad(&file));
        }
        assert!((1..150).contains(&loaded), "{name}: {loaded}");
    }
}

#[test]
fn a_wait_past_the_limit_is_cut_with_a_warning() {
    let lift = |wait| {
        let mut draft = strip(&[[0, 128], [64, 128]]);
        draft.lines[2].fields.special(62, &[2, 32, wait]).flags("playeruse");
        draft.udmf()
    };
    assert_eq!(load::<Fixed>(&lift(4095)).warnings(), []);
    let map = warned(&lift(5000), "specials: waits of up to 5000 tics are cut to the limit of 4095");
    assert!(matches!(map.level().special(2).unwrap().actions().next(), Some(Action::Move { wait: 4095, .. })));
}

#[test]
fn a_destination_in_a_sector_with_too_many_tags_gets_a_warning() {
    let mut draft = strip(&[[0, 128]]);
    let tags = Vec::from_iter((2..=17).map(|tag| tag.to_string())).join(" ");
    draft.sectors[0].set("moreids", format!("\"{tags}\""));
    assert_eq!(draft.load::<Fixed>().warnings(), []);
    draft.thing(14, [64, 64]);
    warned(&draft.udmf(), "sector 0: teleporters find it only by the first 16 of its tags");
}

#[test]
fn a_chain_of_mirrors_past_the_limit_is_cut_with_a_warning() {
    let mut draft = Draft::room([0, 0], [4400, 128]);
    let workshop = draft.sector(&rectangle([0, 256], [4400, 384]), 0, 128);
    for number in 1..=65 {
        let x = 64 * number;
        let first = draft.pillar(workshop, &rectangle([x, 300], [x + 32, 332]));
        draft.lines[first].fields.special(1, &[number, number + 1]);
        draft.thing(9300, [x, 300]).set("angle", number);
        draft.thing(9301, [x, 50]).set("angle", number);
    }
    draft.lines[0].fields.special(2, &[1, 8, 64]).flags("playeruse");
    let map = warned(&draft.udmf(), "polyobject 65: it does not follow its chain of mirrors");
    assert_eq!(map.level().special(0).unwrap().actions().count(), 64);
}
