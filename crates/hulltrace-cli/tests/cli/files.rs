//! Listing a level's objects, naming files that are not levels, and keeping inputs safe.

use crate::Sandbox;
use hulltrace_maps::builtin;
use hulltrace_tests::sector::draft::{Draft, wad};
use serde_json::Value;

const MAP: &str = r#"<map width="2" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="set.tsx"/>
    <layer name="Collision" width="2" height="1"><data encoding="csv">1,0</data></layer><objectgroup name="o">
    <object id="7" type="=1+1" name="a,&quot;b&#155;" x="16" y="16"><point/></object></objectgroup></map>"#;
const TILESET: &str = r#"<tileset tilewidth="16" tileheight="16"/>"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("map.tmx", MAP);
    sandbox.write("set.tsx", TILESET);
    sandbox.write("yard.wad", builtin::YARD);
    sandbox
}

#[test]
fn objects_are_listed_and_counted_alike_from_a_map_and_its_baked_file() {
    let sandbox = sandbox();
    let json = |line: String| serde_json::from_str::<Value>(&sandbox.run(&line, "").success()).unwrap();
    for level in ["course.bsp --budget 0", "yard.wad", "map.tmx"] {
        let listed = json(format!("objects {level} --json"));
        let count = listed.as_array().unwrap().len();
        assert!(count > 0 && json(format!("info {level} --json"))["objects"] == count, "{level}");
        assert_eq!(sandbox.run(&format!("objects {level}"), "").success().lines().count(), count + 1);
        sandbox.run(&format!("bake {level} -o all.baked"), "").success();
        assert_eq!(json("objects all.baked --json".into()), listed);

        sandbox.run(&format!("bake {level} --no-objects -o bare.baked"), "").success();
        assert!(sandbox.read("bare.baked").len() < sandbox.read("all.baked").len());
        assert!(sandbox.run("objects bare.baked", "").err.contains("baked with no objects"));
    }
    assert_eq!(json("objects yard.wad --json --spawn-points".into())[0]["class"], "1");
    assert_eq!(json("objects course.bsp --budget 0 --json --class WorldSpawn".into()).as_array().unwrap().len(), 1);
    assert!(sandbox.run("objects yard.wad --class imp", "").err.contains(r#"no object has the class "imp""#));
}

#[test]
fn an_objects_text_stays_text() {
    let sandbox = sandbox();
    let row =
        r#"0,7,'=1+1,"a,""b\u{9b}",256,255,0,0,0,0,256,255,0,256,255,0,,0,1,"{""layer"":""o"",""shape"":""point""}""#;
    assert_eq!(sandbox.run("objects map.tmx", "").success().lines().nth(1), Some(row));
    assert!(sandbox.run("objects map.tmx --json", "").success().contains(r#""name":"a,\"b\u009b""#));
}

#[test]
fn a_file_that_is_no_level_is_named_for_what_it_is() {
    let sandbox = sandbox();
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    let every_format = ["BSP 30", "WAD", "PK3", "PAK", "Tiled", "LDtk", "GAMEMAPS", "MD3", "baked"];
    let doom64 =
        wad(&[Draft::room([0, 0], [64, 64]).lumps(false), vec![("LEAFS", vec![]), ("LIGHTS", vec![])]].concat());
    for (bytes, parts) in [
        (&b"\x89PNG\r\n"[..], &every_format[..]),
        (b"<html></html>", &every_format),
        (b"{\"name\": \"x\"}", &every_format),
        (b"{\r\n\"classname\" \"worldspawn\"\r\n}", &["compile it"]),
        (b"// Game: Quake\n// entity 0\n{\n", &["compile it"]),
        (b"\xCD\xCC\x0C\x40RMF", &["compile it"]),
        (b"WAD3\0\0\0\0", &["textures"]),
        (br#"{"type": "world", "maps": []}"#, &["Tiled world"]),
        (pointer.as_bytes(), &["Git LFS"]),
        (&doom64, &["Doom 64"]),
    ] {
        sandbox.write("level", bytes);
        sandbox.run("info level", "").refusal(parts);
    }
    sandbox.write("set.tsx", pointer);
    sandbox.run("info map.tmx", "").refusal(&["set.tsx", "Git LFS"]);
}

#[test]
fn a_flag_that_does_nothing_is_a_warning() {
    let sandbox = sandbox();
    for (line, flag) in [
        ("info map.tmx --tileinfo set.tsx", "--tileinfo"),
        ("info map.tmx --map two", "\"two\""),
        ("info yard.wad --ladder x", "--ladder"),
    ] {
        let run = sandbox.run(line, "");
        assert!(run.code == 0 && run.err.starts_with("warning") && run.err.contains(flag), "{}", run.err);
    }
}

#[test]
fn no_output_replaces_a_file_that_a_map_refers_to() {
    let sandbox = sandbox();
    for (line, table) in [
        ("bake map.tmx -o set.tsx", ""),
        ("clip map.tmx --steps - --svg ./set.tsx", "left,top,right,bottom,dx,dy"),
        ("move map.tmx --inputs - --svg set.tsx", "left,right,jump"),
    ] {
        sandbox.run(line, table).refusal(&["set.tsx: the output would replace an input"]);
        assert_eq!(sandbox.read("set.tsx"), TILESET.as_bytes());
    }
}

#[test]
fn a_table_with_only_its_header_draws_the_whole_level() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run("move map.tmx --inputs - --svg all.svg", "left,right,jump").success().lines().count(), 1);
    assert!(String::from_utf8(sandbox.read("all.svg")).unwrap().contains("<svg"));
}
