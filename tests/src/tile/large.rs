//! Text maps of any size, in each of the forms that are costly to read.

use data_encoding::BASE64;
use hulltrace_maps::TileMap;

/// Writes a map that is this many tiles a side.
pub type Writer = fn(usize) -> String;

/// Each form, by name.
pub const FORMS: [(&str, Writer); 9] = [
    ("LDtk world of 16 levels", |side| ldtk(side / 4, 16)),
    ("LDtk, one level", |side| ldtk(side, 1)),
    ("Tiled JSON, arrays", json_arrays),
    ("TMX, CSV", |side| tmx(side, &layers(side, 4, &format!(r#"<data encoding="csv">{}</data>"#, csv(side))))),
    ("TMX, an element a tile", |side| tmx(side, &layers(side, 1, &elements(side)))),
    ("TMX, 8 zlib layers", |side| tmx(side, &layers(side, 8, &zlib(side)))),
    ("TMX, a box for each 16 cells", boxes),
    ("TMX, one rectangle", one_rectangle),
    ("TMX, two far chunks", far_chunks),
];

/// The bytes that a loaded map needs: its cells, its tiles' faces and its objects.
pub fn level_bytes(map: &TileMap) -> usize {
    map.bake().len()
}

fn ids(side: usize) -> impl Iterator<Item = u32> {
    (0..side * side).map(move |cell| u32::from((cell / side).is_multiple_of(3)))
}

fn csv(side: usize) -> String {
    ids(side).map(|id| id.to_string()).collect::<Vec<_>>().join(",")
}

fn elements(side: usize) -> String {
    let tiles: String = ids(side).map(|id| if id == 0 { "<tile/>" } else { r#"<tile gid="1"/>"# }).collect();
    format!("<data>{tiles}</data>")
}

fn zlib(side: usize) -> String {
    let packed = crate::data::zlib(&ids(side).flat_map(u32::to_le_bytes).collect::<Vec<_>>());
    format!(r#"<data encoding="base64" compression="zlib">{}</data>"#, BASE64.encode(&packed))
}

fn layers(side: usize, count: usize, data: &str) -> String {
    format!(r#"<layer name="main" width="{side}" height="{side}">{data}</layer>"#).repeat(count)
}

fn tmx(side: usize, layers: &str) -> String {
    format!(
        r#"<map width="{side}" height="{side}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilecount="1"><tile id="0" type="solid"/></tileset>{layers}</map>"#
    )
}

fn boxes(side: usize) -> String {
    let corners = (0..side / 4).flat_map(|row| (0..side / 4).map(move |column| [column, row].map(|at| 64 * at + 3)));
    let boxes: String = corners.map(|[x, y]| format!(r#"<object x="{x}" y="{y}" width="40" height="24"/>"#)).collect();
    tmx(side, &format!(r#"<objectgroup name="Collision">{boxes}</objectgroup>"#))
}

fn one_rectangle(side: usize) -> String {
    let object = format!(r#"<object x="0" y="16" width="{0}" height="{0}"/>"#, 16 * side);
    tmx(side, &format!(r#"<objectgroup name="Collision">{object}</objectgroup>"#))
}

fn far_chunks(side: usize) -> String {
    let chunks = [0, side - 1].map(|at| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>"#)).concat();
    tmx(1, &format!(r#"<layer><data encoding="csv">{chunks}</data></layer>"#)).replace("<map", r#"<map infinite="1""#)
}

fn json_arrays(side: usize) -> String {
    let size = format!(r#""width":{side},"height":{side}"#);
    let layer = format!(r#"{{"type":"tilelayer","name":"Collision",{size},"data":[{}]}}"#, csv(side));
    format!(r#"{{{size},"tilewidth":16,"tileheight":16,"tilesets":[{{"firstgid":1}}],"layers":[{layer},{layer}]}}"#)
}

fn ldtk(side: usize, levels: usize) -> String {
    let size = format!(r#""__cWid":{side},"__cHei":{side},"__gridSize":16"#);
    let grid = format!(r#"{{"__identifier":"Collisions","__type":"IntGrid",{size},"intGridCsv":[{}]}}"#, csv(side));
    let tile = |cell| {
        format!(r#"{{"px":[{},{}],"src":[0,0],"f":0,"t":0,"d":[1,{cell}]}}"#, cell % side * 16, cell / side * 16)
    };
    let tiles = (0..side * side).step_by(3).map(tile).collect::<Vec<_>>().join(",");
    let art = format!(r#"{{"__identifier":"Art","__type":"AutoLayer",{size},"autoLayerTiles":[{tiles}]}}"#);
    let level =
        format!(r#"{{"identifier":"Level","pxWid":{0},"pxHei":{0},"layerInstances":[{art},{grid}]}}"#, 16 * side);
    format!(r#"{{"defs":{{}},"levels":[{}]}}"#, vec![level; levels].join(","))
}
