//! A level's objects, from each kind of map and from its baked file.

use hulltrace::baked::{Baked, BakedError, raw};
use hulltrace::objects::{Coordinate, Objects};
use hulltrace::tile::Rect;
use hulltrace::{Fixed, Scalar};
use hulltrace_maps::bake::Baker;
use hulltrace_maps::bsp::{Bsp, Placement};
use hulltrace_maps::tiles::Options;
use hulltrace_maps::{HullMap, Mode, SectorMap, TileMap};
use hulltrace_tests::data::{corpus, fixture};
use hulltrace_tests::exercise::Aligned;
use hulltrace_tests::in_both_backends;
use hulltrace_tests::raw_map::{EMPTY, QUAKE, RawMap, SOLID};
use hulltrace_tests::sector::draft::{Draft, load, rectangle, wad};
use hulltrace_tests::sector::{each_real_map, exact};
use serde_json::json;

in_both_backends!(a_bsps_entities_are_its_objects, a_wads_things_are_its_objects, golden_files_keep_their_objects);

fn bsp() -> Bsp {
    let mut map = RawMap::empty();
    for (bounds, inside, outside) in [([[-512.0; 3], [512.0; 3]], EMPTY, SOLID), ([[-8.0; 3], [8.0; 3]], SOLID, EMPTY)]
    {
        let root = map.cuboid(bounds, inside, outside);
        map.model(root, bounds);
    }
    map.entity(&[("classname", "func_wall"), ("targetname", "gate"), ("model", "*1"), ("origin", "100 0 0")]);
    map.entity(&[("classname", "info_player_deathmatch"), ("origin", "1 2.5 3"), ("angle", "-90")]);
    map.entity(&[("classname", "item_health"), ("health", "5"), ("health", "25"), ("angles", "10 20 -30")]);
    map.entity(&[("classname", "info_player_start"), ("origin", "0 0 40000"), ("message", "café")]);
    Bsp::parse(&map.bytes()).unwrap()
}

fn things() -> Draft {
    let mut draft = Draft::room([0, 0], [512, 512]);
    draft.island(0, &rectangle([256, 256], [384, 384]), 24, 512);
    draft.thing(11, [64, 64]).set("angle", 180);
    draft.thing(3001, [300, 300]).set("angle", 270).set("id", 7).set("arg1", 9);
    draft.thing(2012, [310, 350]).set("skill4", false);
    draft.thing(1, [128, 64]).set("angle", 90);
    draft
}

const TMX: &str = r#"<map width="8" height="4" tilewidth="16" tileheight="16">
 <tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="2" type="Slug"><properties>
  <property name="speed" type="int" value="2"/><property name="hurts" type="bool" value="true"/></properties></tile></tileset>
 <group offsetx="16"><objectgroup name="Things">
  <object id="4" name="Sid" gid="2147483651" x="16" y="48" width="32" height="16">
   <properties><property name="speed" type="int" value="3"/></properties></object>
  <object id="9" type="Player" x="8" y="32"><properties><property name="facing" value="left"/></properties><point/></object>
  <object id="10" name="route" x="0" y="16" visible="0"><polyline points="0,0 32,8"/></object>
  <object id="11" type="Sign" x="64" y="0" width="16" height="8" rotation="90"><properties>
   <property name="says">Fish &amp; chips&#10;ahead</property>
   <property name="lock" type="class"><properties><property name="key" value="red"/></properties></property>
  </properties></object>
 </objectgroup></group>
</map>"#;

fn tile_map(text: &str) -> TileMap {
    TileMap::parse(text.as_bytes(), &Options::default()).unwrap()
}

/// Checks that a baked file has these objects, in place and once it is loaded again by `reload`.
#[track_caller]
fn survive_baking<N: Coordinate>(objects: Objects<'_, N>, file: &[u8], reload: impl Fn(&[u8]) -> String) {
    let file = Aligned::new(file);
    let listing = format!("{objects:?}");
    assert_eq!(format!("{:?}", Baked::new(file.bytes()).unwrap().objects::<N>().unwrap()), listing);
    assert_eq!(reload(file.bytes()), listing);
}

fn a_bsps_entities_are_its_objects<S: Scalar>() {
    let map = HullMap::<S>::from_bsp(&bsp(), 0, &Placement::default()).unwrap();
    let objects = map.objects();
    let [world, gate, start, health, far] = objects.iter().collect::<Vec<_>>()[..] else { panic!("{objects:?}") };
    assert_eq!((world.class(), world.model()), ("worldspawn", Some(0)));
    assert_eq!((gate.class(), gate.name(), gate.model(), gate.id()), ("func_wall", "gate", Some(1), 1));
    assert_eq!([gate.bounds().min, gate.bounds().max].map(exact), [[92.0, -8.0, -8.0], [108.0, 8.0, 8.0]]);
    assert_eq!((exact(start.origin()), start.yaw().into(), start.model()), ([1.0, 2.5, 3.0], 270.0, None));
    assert_eq!([start.bounds().min, start.bounds().max], [start.origin(); 2]);
    assert_eq!((health.get("health"), health.get("armor"), health.keys().len()), (Some("25"), None, 4));
    assert_eq!((exact(health.angles()), far.get("message")), ([10.0, 20.0, 330.0], Some("café")));
    assert_eq!(objects.named("gate").map(|object| object.index()).collect::<Vec<_>>(), [1]);
    assert_eq!(objects.of_class("item_health").count(), 1);

    // A start beyond the backend's range is no spawn point, but is still an object.
    assert_eq!(
        (far.is_spawn_point(), far.origin()[2].into()),
        if S::RANGE > 40_000 { (true, 40_000.0) } else { (false, 32_767.0) }
    );
    let starts = objects.spawn_points().map(|object| (object.origin(), object.yaw()));
    assert!(starts.eq(map.spawn_points().iter().map(|point| (point.origin, point.yaw))));

    let reload = |file: &[u8]| HullMap::<S>::from_baked(file, &Placement::default()).unwrap();
    survive_baking(objects, &map.bake(), |file| format!("{:?}", reload(file).objects()));
    let bare = reload(&Baker::default().without_objects().bake::<S>(&bsp()).unwrap());
    assert!(bare.objects().is_empty() && bare.spawn_points() == map.spawn_points());
}

fn a_wads_things_are_its_objects<S: Scalar>() {
    for (file, key) in [(things().udmf(), ("arg1", "9")), (wad(&things().lumps(true)), ("arg1", "9"))] {
        let map = load::<S>(&file);
        let objects = map.objects();
        let [_, imp, medikit, _] = objects.iter().collect::<Vec<_>>()[..] else { panic!("{objects:?}") };
        assert_eq!((imp.class(), imp.name(), imp.yaw().into(), imp.get(key.0)), ("3001", "7", 270.0, Some(key.1)));
        assert_eq!([imp.bounds().min, imp.bounds().max].map(exact), [[280.0, 280.0, 24.0], [320.0, 320.0, 80.0]]);
        assert_eq!((medikit.name(), exact(medikit.origin())), ("", [310.0, 350.0, 24.0]));
        let starts: Vec<_> = objects.spawn_points().map(|start| (start.class(), start.yaw().into())).collect();
        assert_eq!(starts, [("1", 90.0), ("11", 180.0)]);
        assert!(
            objects.spawn_points().map(|start| start.origin()).eq(map.spawn_points().iter().map(|point| point.origin))
        );

        survive_baking(objects, &map.bake(), |file| {
            format!("{:?}", SectorMap::<S>::from_baked(file).unwrap().objects())
        });
        let bare = SectorMap::<S>::from_baked(&map.without_objects().bake()).unwrap();
        assert_eq!((bare.objects().len(), bare.spawn_points().len(), bare.things().iter().count()), (0, 2, 1));
    }
}

#[test]
fn a_thing_of_another_skill_is_listed_and_says_so() {
    let map = load::<f32>(&things().udmf());
    assert_eq!(map.objects().iter().map(|thing| thing.is_in_mode()).collect::<Vec<_>>(), [true, true, false, true]);
}

#[test]
fn tileds_objects_have_what_they_inherit() {
    let map = tile_map(TMX);
    let objects = map.objects();
    let [slug, player, route, sign] = objects.iter().collect::<Vec<_>>()[..] else { panic!("{objects:?}") };
    assert_eq!((slug.id(), slug.class(), slug.name(), slug.yaw()), (4, "Slug", "Sid", 180));
    assert_eq!((slug.origin(), slug.rect()), ([768, 767, 0], Rect::new(512, 512, 1023, 767)));
    let keys = [("layer", "Things"), ("shape", "tile"), ("gid", "3"), ("hurts", "true"), ("speed", "3")];
    assert_eq!(slug.keys().collect::<Vec<_>>(), keys);
    assert_eq!((player.yaw(), player.rect()), (180, Rect::new(384, 511, 384, 511)));
    assert_eq!(objects.spawn_points().map(|start| start.id()).collect::<Vec<_>>(), [9]);
    assert_eq!(map.spawn_points(), [[384, 511]]);
    assert_eq!(
        (route.origin(), route.get("points"), route.get("visible")),
        ([512, 383, 0], Some("-256,-127 256,1"), Some("false"))
    );
    assert_eq!((sign.angles(), sign.rect()), ([0, 0, 90], Rect::new(1152, 0, 1279, 255)));
    assert_eq!((sign.get("says"), sign.get("lock.key")), (Some("Fish & chips\nahead"), Some("red")));

    let reload = |file: &[u8]| TileMap::parse(file, &Options::default()).unwrap();
    survive_baking(objects, &map.bake(), |file| format!("{:?}", reload(file).objects()));
    let bare = reload(&map.without_objects().bake());
    assert_eq!((bare.objects().len(), bare.spawn_points()), (0, &[[384, 511]][..]));
}

#[test]
fn tileds_json_gives_the_same_keys() {
    let properties = json!([
        {"name": "says", "type": "string", "value": "a\0b\n"},
        {"name": "lock", "type": "class", "value": {"key": "red", "tries": {"most": 3}}},
        {"name": "loot", "type": "list", "value": [{"type": "string", "value": "gem"}, {"type": "int", "value": 2}]},
    ]);
    let object =
        json!({"id": 1, "class": "Sign", "width": 8, "height": 8, "text": {"text": "Hi"}, "properties": properties});
    let layer = json!({"type": "objectgroup", "name": "Words", "objects": [object]});
    let map =
        tile_map(&json!({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [layer]}).to_string());
    let sign = map.objects().get(0).unwrap();
    let values = ["text", "says", "lock.key", "lock.tries.most", "loot.0", "loot.1"].map(|key| sign.get(key).unwrap());
    assert_eq!((sign.class(), values), ("Sign", ["Hi", "a\u{FFFD}b\n", "red", "3", "gem", "2"]));
}

#[test]
fn ldtks_entities_are_moved_by_their_pivots_and_their_layers_offset() {
    let fields = [("direction", json!("Left")), ("target", json!({"cx": 1, "cy": 2})), ("unset", json!(null))];
    let fields = fields.map(|(name, value)| json!({"__identifier": name, "__value": value}));
    let entities = json!([
        {"__identifier": "Chest", "iid": "a-1", "px": [0, 0], "__pivot": [0, 0], "width": 16, "height": 8, "__tags": ["loot", "wood"]},
        {"__identifier": "Player", "px": [40, 96], "__pivot": [0.5, 1], "width": 16, "height": 16, "fieldInstances": fields},
    ]);
    let layer = json!({"__identifier": "Things", "__type": "Entities", "__pxTotalOffsetX": 32, "__pxTotalOffsetY": 16, "entityInstances": entities});
    let map =
        tile_map(&format!("{:#}", json!({"identifier": "One", "pxWid": 128, "pxHei": 128, "layerInstances": [layer]})));
    let [chest, player] = map.objects().iter().collect::<Vec<_>>()[..] else { panic!("{map:?}") };
    assert_eq!((chest.class(), chest.name(), chest.rect()), ("Chest", "a-1", Rect::new(512, 256, 767, 383)));
    assert_eq!(chest.keys().collect::<Vec<_>>(), [("layer", "Things"), ("tags", "loot wood")]);
    assert_eq!((player.yaw(), player.get("target"), player.get("unset")), (180, Some(r#"{"cx": 1,"cy": 2}"#), None));
    assert_eq!(map.spawn_points(), [[72 * 16, 112 * 16 - 1]]);
}

/// The class of each object of a golden file, and the origin and the last key of the second.
fn golden<N: Coordinate>(name: &str) -> String {
    let file = Aligned::new(&std::fs::read(fixture(&format!("baked/{name}.baked"))).unwrap());
    let objects = Baked::new(file.bytes()).unwrap().objects::<N>().unwrap();
    let classes: Vec<_> = objects.iter().map(|object| object.class()).collect();
    let second = objects.get(1).unwrap();
    let (name, value) = second.keys().last().unwrap();
    format!("{}; {:?}; {name}={value}", classes.join(","), exact(second.origin()))
}

fn golden_files_keep_their_objects<S: Scalar>() {
    assert_eq!(
        golden::<S>(&format!("entities.v2.{}", S::NAME)),
        "worldspawn,func_wall,info_player_deathmatch,item_health,info_player_start; [100.0, 0.0, 0.0]; origin=100 0 0"
    );
    assert_eq!(golden::<S>(&format!("things.v2.{}", S::NAME)), "11,3001,2012,1; [300.0, 300.0, 24.0]; arg1=9");
}

#[test]
fn the_golden_tile_level_keeps_its_objects() {
    assert_eq!(golden::<i32>("tiled-objects.v2"), "Slug,Player,,Sign; [384.0, 511.0, 0.0]; facing=left");
}

#[test]
fn a_start_beyond_the_range_is_left_out_with_a_warning() {
    let mut source = RawMap::parse(hulltrace_maps::builtin::COURSE);
    source.entities.clear();
    source.entity(&[("classname", "info_player_start"), ("origin", "20000 0 0")]);
    let bsp = Bsp::parse(&source.bytes()).unwrap();
    let float = HullMap::<f32>::from_bsp(&bsp, 0, &Placement::default()).unwrap();
    assert_eq!((float.spawn_points().len(), float.warnings()), (1, &[][..]));
    let fixed = HullMap::<Fixed>::from_bsp(&bsp, 0, &Placement::default()).unwrap();
    assert!(fixed.spawn_points().is_empty());
    assert!(fixed.warnings()[0].to_string().contains("beyond the fixed range of ±16384, and is no spawn point"));
}

#[test]
fn an_entity_of_another_mode_is_listed_and_is_no_spawn_point() {
    let mut source = RawMap { version: QUAKE, ..RawMap::parse(hulltrace_maps::builtin::COURSE) };
    source.entities.clear();
    source.entity(&[("classname", "info_player_start"), ("spawnflags", "2048")]);
    let bsp = Bsp::parse(&source.bytes()).unwrap();
    for (mode, exists) in [(Mode::Deathmatch, false), (Mode::Easy, true)] {
        let map = HullMap::<f32>::from_bsp(&bsp, 0, &Placement::default().with_mode(mode)).unwrap();
        let start = map.objects().get(0).unwrap();
        assert_eq!([start.is_in_mode(), start.is_spawn_point(), map.spawn_points().len() == 1], [exists; 3]);
    }
}

#[test]
fn a_baked_file_of_version_1_has_no_objects_and_the_number_type_must_fit() {
    let [course, yard, meadow] = ["course.v1.f32", "yard.v1.fixed", "meadow.v1"]
        .map(|name| Aligned::new(&std::fs::read(fixture(&format!("baked/{name}.baked"))).unwrap()));
    let [course, yard, meadow] = [&course, &yard, &meadow].map(|file| Baked::new(file.bytes()).unwrap());
    assert!(course.objects::<f32>().unwrap().is_empty());
    assert!(yard.objects::<Fixed>().unwrap().is_empty());
    assert!(meadow.objects::<i32>().unwrap().is_empty());
    assert_eq!(course.objects::<Fixed>().err(), Some(BakedError::WrongBackend("f32")));
    assert_eq!(yard.objects::<f32>().err(), Some(BakedError::WrongBackend("fixed")));
    assert_eq!(course.objects::<i32>().err(), Some(BakedError::WrongKind));
    assert_eq!(meadow.objects::<Fixed>().err(), Some(BakedError::WrongKind));
}

#[test]
fn damage_behind_a_good_checksum_is_refused_or_harmless() {
    let sound = HullMap::<f32>::from_bsp(&bsp(), 0, &Placement::default()).unwrap().bake();
    let mut refused = 0;
    for (at, value) in (raw::CHECKED_FROM..sound.len()).flat_map(|at| [0, 3, 0x7F, 0xFF].map(|value| (at, value))) {
        let mut file = Aligned::new(&sound);
        file.bytes_mut()[at] = value;
        file.reseal();
        let Ok(objects) = Baked::new(file.bytes()).and_then(|baked| baked.objects::<f32>()) else {
            refused += 1;
            continue;
        };
        let text = objects.parts().text;
        for object in objects.iter().chain(objects.spawn_points()) {
            assert!(object.origin().iter().all(|number| number.is_finite()));
            // C reads each string where it lies, up to its NUL.
            for string in object.keys().flat_map(|(name, value)| [name, value]).chain([object.class(), object.name()]) {
                assert_eq!(text.as_bytes()[string.as_ptr().addr() - text.as_ptr().addr() + string.len()], 0);
            }
        }
    }
    assert!(refused > 500, "{refused}");
}

#[test]
#[ignore = "needs HULLTRACE_CORPUS and Freedoom"]
fn real_maps_list_all_that_they_place() {
    for file in std::fs::read_dir(corpus("bsp/maps")).unwrap().map(|file| file.unwrap().path()) {
        let Ok(bsp) = Bsp::open(&file) else { continue };
        let map = HullMap::<Fixed>::from_bsp(&bsp, 0, &Placement::default()).unwrap();
        assert_eq!(map.objects().len(), bsp.entities().len());
        assert!(map.objects().iter().zip(bsp.entities()).all(|(object, entity)| object.keys().eq(entity.pairs())));
        assert_eq!(map.objects().spawn_points().count(), map.spawn_points().len());
    }
    each_real_map(|name, source| {
        let map = SectorMap::<f32>::new(source).unwrap();
        assert_eq!(map.objects().len(), source.thing_count(), "{name}");
        assert_eq!(map.objects().spawn_points().count(), map.spawn_points().len(), "{name}");
    });
    let ldtk =
        TileMap::open(corpus("tiles/maps/ldtk/Typical_2D_platformer_example.ldtk"), &Options::default()).unwrap();
    assert_eq!(ldtk.objects().spawn_points().map(|start| start.class()).collect::<Vec<_>>(), ["Player"]);
}
