//! The three formats of a map, and every format of nodes.

use crate::{PLAYER, sweep};
use hulltrace::sector::{Class, Filter};
use hulltrace_maps::doom::{Format, Map, Wad};
use hulltrace_tests::sector::draft::{Draft, Lump, load, rectangle, shorts, text_wad, wad};

/// Two square rooms. Line 2 joins them, on x = 64.
pub(crate) fn rooms() -> Draft {
    let mut draft = Draft::room([0, 0], [64, 64]);
    draft.sector(&rectangle([64, 0], [128, 64]), 8, 128);
    draft.line([64, 64], [64, 0]).flags("blockmonsters");
    draft.thing(1, [32, 32]).set("angle", 90);
    draft
}

fn read(file: &[u8]) -> Map {
    Wad::parse(file).unwrap().map(None).unwrap()
}

#[test]
fn the_three_formats_give_one_level() {
    let files = [wad(&rooms().lumps(false)), wad(&rooms().lumps(true)), rooms().udmf()];
    assert_eq!(files.each_ref().map(|file| read(file).format()), [Format::Doom, Format::Hexen, Format::Udmf]);
    let maps = files.map(|file| load::<f32>(&file).without_objects());
    assert!(maps.iter().all(|map| map.bake() == maps[0].bake() && map.warnings().is_empty()));
    assert_eq!((maps[0].spawn_points()[0].origin, maps[0].spawn_points()[0].yaw), ([32.0, 32.0, 0.0], 90.0));
    let world = maps[0].world().with_filter(Filter::ALL.for_class(Class::Monster));
    assert_eq!(sweep(&world, PLAYER, [32, 32, 9], [96, 32, 9]).line(), Some(2));
}

#[test]
fn udmf_is_read_however_it_is_written() {
    let text = rooms().text();
    let unknown = "custom { a = \"}\\\";\"; }\nglobal = 0x1F;\nvertex_count = -1.5e3;\n";
    for variant in [
        text.to_uppercase(),
        text.replace('\n', "\r\n"),
        text.replace('\n', " // a comment\r"),
        text.replace(' ', ""),
        text.replace(" = ", " /* { */ =\n"),
        text.replace("sideback = -1;", "").replace("= 64;", "= +6.4e1;").replace("= 128;", "= 0x80;"),
        text.replace("= 64;", "= 0100;").replace("= 8;", "= +010;").replace("= 128;", "= 0128.0;"),
        text.replace('}', "comment = \"caf\u{e9}\"; user_x = 1.5; }"),
        format!("\u{FEFF}{unknown}{text}\0"),
    ] {
        assert!(
            load::<f32>(&text_wad(&variant)).without_objects().bake() == rooms().load::<f32>().without_objects().bake(),
            "{variant}"
        );
    }
}

#[test]
fn udmf_integers_have_a_sign_and_a_base() {
    for (text, height) in
        [("020", 16.0), ("-020", -16.0), ("-0x10", -16.0), ("020.5", 20.5), ("0", 0.0), ("01e1", 10.0)]
    {
        let mut draft = rooms();
        draft.sectors[0].set("heightfloor", text);
        assert_eq!(
            draft.load::<f32>().world().height(0, hulltrace::sector::Part::Floor, [0.0; 2]),
            Some(height),
            "{text}"
        );
    }
}

#[test]
fn a_map_is_chosen_by_name() {
    let named = |name, draft: Draft| [vec![(name, vec![])], draft.lumps(false)[1..].to_vec()].concat();
    let file =
        wad(&[named("E1M1", rooms()), named("E1M2", rooms()), named("E1M1", Draft::room([0, 0], [9, 9]))].concat());
    let wad = Wad::parse(&file).unwrap();
    assert_eq!(wad.map(Some("e1m2")).unwrap().vertex_count(), 6);
    assert_eq!(wad.map(Some("E1M1")).unwrap().vertex_count(), 4, "the last of two wins");
    assert!(wad.map(None).unwrap_err().to_string().contains("choose one of E1M1, E1M2"));
    assert!(wad.map(Some("MAP01")).unwrap_err().to_string().contains("no map \"MAP01\"; the WAD holds E1M1, E1M2"));
}

fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// Each seg of [`rooms`], as its first vertex, line and side.
const SEGS: [[u32; 3]; 8] = [[0, 0, 0], [1, 1, 0], [2, 2, 0], [3, 3, 0], [3, 2, 1], [2, 4, 0], [4, 5, 0], [5, 6, 0]];

/// The nodes of [`rooms`] in an extended format.
pub(crate) fn extended_nodes(tag: &str) -> Vec<u8> {
    let mut body = words(&[6, 0, 2, 4, 4, 8]);
    for [vertex, line, side] in SEGS {
        let line = if tag.ends_with(['2', '3']) { words(&[line]) } else { shorts(&[line as i32]) };
        body.extend([words(&[vertex, 0]), line, vec![side as u8]].concat());
    }
    let partition = if tag.ends_with('3') { words(&[64 << 16, 0, 0, 64 << 16]) } else { shorts(&[64, 0, 0, 64]) };
    body.extend([words(&[1]), partition, vec![0; 16], words(&[1 << 31 | 1, 1 << 31])].concat());
    [tag.as_bytes().to_vec(), if tag.starts_with('Z') { hulltrace_tests::data::zlib(&body) } else { body }].concat()
}

pub(crate) fn vanilla_nodes() -> Vec<Lump> {
    let segs =
        SEGS.iter().flat_map(|&[vertex, line, side]| shorts(&[vertex as i32, 0, 0, line as i32, side as i32, 0]));
    let node = [shorts(&[64, 0, 0, 64]), vec![0; 16], shorts(&[0x8001, 0x8000])].concat();
    vec![("SEGS", segs.collect()), ("SSECTORS", shorts(&[4, 0, 4, 4])), ("NODES", node)]
}

#[test]
fn every_format_of_nodes_gives_the_subsectors() {
    let binary = |nodes: Vec<Lump>| wad(&[rooms().lumps(false), nodes].concat());
    let mut files = vec![("vanilla", binary(vanilla_nodes()))];
    for tag in ["XNOD", "ZNOD", "XGLN", "ZGLN", "XGL2", "ZGL2", "XGL3", "ZGL3"] {
        files.push((tag, binary(vec![(if tag.ends_with("NOD") { "NODES" } else { "SSECTORS" }, extended_nodes(tag))])));
        let text = rooms().text().into_bytes();
        files.push((
            tag,
            wad(&[("MAP01", vec![]), ("TEXTMAP", text), ("ZNODES", extended_nodes(tag)), ("ENDMAP", vec![])]),
        ));
    }
    for (format, file) in files {
        let map = read(&file);
        assert_eq!((map.nodes().map(|nodes| nodes.format()), map.warnings()), (Some(format), &[][..]));
        assert_eq!(map.subsectors().len(), 2);
        for (sector, subsector) in (0..).zip(map.subsectors()) {
            let mut corners = Vec::from_iter(subsector.corners.iter().map(|at| at.map(|own| own.round() as i32)));
            corners.sort_unstable();
            corners.dedup();
            let left = 64 * sector as i32;
            assert_eq!(corners, [[left, 0], [left, 64], [left + 64, 0], [left + 64, 64]], "{format}");
            assert_eq!(subsector.sector, Some(sector));
        }
    }
}
