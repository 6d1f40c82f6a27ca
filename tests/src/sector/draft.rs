//! Draws a map as polygons, and writes it in any of the three formats.

use hulltrace::Scalar;
use hulltrace_maps::SectorMap;
use hulltrace_maps::doom::Wad;
use std::collections::BTreeMap;
use std::fmt::{Display, Write};

/// x and y.
pub type Point = [f64; 2];

/// A lump's name and content.
pub type Lump = (&'static str, Vec<u8>);

/// One record, as UDMF's keys and values.
#[derive(Clone, Default)]
pub struct Fields(BTreeMap<String, String>);

impl Fields {
    /// Sets a key.
    pub fn set(&mut self, key: &str, value: impl Display) -> &mut Self {
        self.0.insert(key.into(), value.to_string());
        self
    }

    /// Sets a line's special and its first arguments.
    pub fn special(&mut self, number: i32, args: &[i32]) -> &mut Self {
        args.iter().enumerate().for_each(|(index, arg)| _ = self.set(&format!("arg{index}"), arg));
        self.set("special", number)
    }

    /// Sets flags, named with spaces between them.
    pub fn flags(&mut self, names: &str) -> &mut Self {
        names.split(' ').for_each(|name| _ = self.set(name, true));
        self
    }

    fn number(&self, key: &str) -> i32 {
        self.0.get(key).map_or(0, |value| value.parse().unwrap())
    }

    fn bits(&self, flags: &[(&str, i32)]) -> i32 {
        flags.iter().filter(|(name, _)| self.0.contains_key(*name)).map(|(_, bits)| bits).sum()
    }

    fn args(&self) -> [u8; 6] {
        ["special", "arg0", "arg1", "arg2", "arg3", "arg4"].map(|key| self.number(key) as u8)
    }
}

/// A line, with a side of its own for each sector.
#[derive(Clone)]
pub struct Line {
    /// Indices of vertices.
    pub vertices: [usize; 2],
    /// Front and back.
    pub sectors: [Option<usize>; 2],
    /// All else.
    pub fields: Fields,
}

/// A map being drawn.
#[derive(Clone, Default)]
#[allow(missing_docs)]
pub struct Draft {
    pub vertices: Vec<(Point, Fields)>,
    pub lines: Vec<Line>,
    pub sectors: Vec<Fields>,
    pub things: Vec<Fields>,
}

/// The corners of a rectangle, clockwise from the lowest.
pub fn rectangle([left, bottom]: [i32; 2], [right, top]: [i32; 2]) -> Vec<Point> {
    polygon(&[[left, bottom], [left, top], [right, top], [right, bottom]])
}

/// Whole corners as points.
pub fn polygon(corners: &[[i32; 2]]) -> Vec<Point> {
    corners.iter().map(|corner| corner.map(f64::from)).collect()
}

impl Draft {
    /// A map of one rectangular room, from height 0 to 512.
    pub fn room(low: [i32; 2], high: [i32; 2]) -> Self {
        let mut draft = Self::default();
        draft.sector(&rectangle(low, high), 0, 512);
        draft
    }

    /// Adds a sector inside clockwise corners. An edge that another sector has too becomes an opening.
    pub fn sector(&mut self, corners: &[Point], floor: i32, ceiling: i32) -> usize {
        self.add_sector(corners, floor, ceiling, None)
    }

    /// Adds a sector inside clockwise corners that lies within the sector `around`.
    pub fn island(&mut self, around: usize, corners: &[Point], floor: i32, ceiling: i32) -> usize {
        self.add_sector(corners, floor, ceiling, Some(around))
    }

    /// Adds a loop of walls that face out into a sector, from clockwise corners. Returns the first of them.
    pub fn pillar(&mut self, around: usize, corners: &[Point]) -> usize {
        let first = self.lines.len();
        for (index, &corner) in corners.iter().enumerate() {
            self.add_line(corners[(index + 1) % corners.len()], corner, [Some(around), None]);
        }
        first
    }

    fn add_sector(&mut self, corners: &[Point], floor: i32, ceiling: i32, around: Option<usize>) -> usize {
        let sector = self.sectors.len();
        self.sectors.push(Fields::default().set("heightfloor", floor).set("heightceiling", ceiling).clone());
        for (index, &a) in corners.iter().enumerate() {
            let b = corners[(index + 1) % corners.len()];
            match self.find_line(b, a) {
                Some(line) => self.lines[line].sectors[1] = Some(sector),
                None => _ = self.add_line(a, b, [Some(sector), around]),
            }
        }
        sector
    }

    /// Adds one line.
    pub fn add_line(&mut self, a: Point, b: Point, sectors: [Option<usize>; 2]) -> &mut Fields {
        let vertices = [self.vertex(a), self.vertex(b)];
        &mut self.lines.push_mut(Line { vertices, sectors, fields: Fields::default() }).fields
    }

    /// The index of the vertex at a point, which is added if need be.
    pub fn vertex(&mut self, point: Point) -> usize {
        self.vertices.iter().position(|(own, _)| *own == point).unwrap_or_else(|| {
            self.vertices.push((point, Fields::default()));
            self.vertices.len() - 1
        })
    }

    fn find_line(&self, a: Point, b: Point) -> Option<usize> {
        self.lines.iter().position(|line| line.vertices.map(|vertex| self.vertices[vertex].0) == [a, b])
    }

    /// The number of the line between two points, either way round.
    pub fn line_number(&self, a: [i32; 2], b: [i32; 2]) -> usize {
        let (a, b) = (a.map(f64::from), b.map(f64::from));
        self.find_line(a, b).or(self.find_line(b, a)).unwrap()
    }

    /// The line between two points, turned if need be so that it runs from `a` to `b`.
    pub fn line(&mut self, a: [i32; 2], b: [i32; 2]) -> &mut Fields {
        let number = self.line_number(a, b);
        let line = &mut self.lines[number];
        if self.vertices[line.vertices[0]].0 != a.map(f64::from) {
            line.vertices.reverse();
            line.sectors.reverse();
        }
        &mut line.fields
    }

    /// Adds a thing that appears in every game.
    pub fn thing(&mut self, kind: i32, [x, y]: [i32; 2]) -> &mut Fields {
        self.things.push_mut(Fields::default()).set("type", kind).set("x", x).set("y", y).flags("skill4 single")
    }

    /// Each line's two side numbers, or -1, and each side's sector.
    fn sides(&self) -> (Vec<[i32; 2]>, Vec<usize>) {
        let mut sides = Vec::new();
        let mut side = |sector: Option<usize>| {
            sides.extend(sector);
            sector.map_or(-1, |_| sides.len() as i32 - 1)
        };
        (self.lines.iter().map(|line| line.sectors.map(&mut side)).collect(), sides)
    }

    /// The text of its TEXTMAP lump.
    pub fn text(&self) -> String {
        let mut text = String::from("namespace = \"zdoom\";\n");
        let mut block = |kind: &str, fields: &Fields| {
            let fields: String = fields.0.iter().map(|(key, value)| format!("{key} = {value}; ")).collect();
            writeln!(text, "{kind} {{ {fields}}}").unwrap();
        };
        self.vertices.iter().for_each(|([x, y], fields)| block("vertex", fields.clone().set("x", x).set("y", y)));
        let (numbers, sides) = self.sides();
        for (Line { vertices: [a, b], fields, .. }, [front, back]) in self.lines.iter().zip(numbers) {
            block("linedef", fields.clone().set("v1", a).set("v2", b).set("sidefront", front).set("sideback", back));
        }
        sides.iter().for_each(|sector| block("sidedef", Fields::default().set("sector", sector)));
        self.sectors.iter().for_each(|sector| block("sector", sector));
        self.things.iter().for_each(|thing| block("thing", thing));
        text
    }

    /// A WAD that holds it as UDMF.
    pub fn udmf(&self) -> Vec<u8> {
        text_wad(&self.text())
    }

    /// Its lumps in Doom's format, where a line's `arg0` is its tag, or in Hexen's. The key `bits` adds to a
    /// line's flags, and replaces a thing's.
    pub fn lumps(&self, is_hexen: bool) -> Vec<Lump> {
        let (numbers, sides) = self.sides();
        let line = |(Line { vertices: [a, b], fields, .. }, sides): (&Line, [i32; 2])| {
            let of_hexen =
                [("repeatspecial", 0x200), ("playeruse", 0x400), ("playerpush", 0x1000), ("blockeverything", 0x8000)];
            let flags = fields.bits(&[("blocking", 1), ("blockmonsters", 2)])
                + if is_hexen { fields.bits(&of_hexen) } else { 0 };
            let flags = flags + fields.number("bits");
            let tagged = shorts(&[fields.number("special"), fields.number("arg0")]);
            let special = if is_hexen { fields.args().to_vec() } else { tagged };
            [shorts(&[*a as i32, *b as i32, flags]), special, shorts(&sides)].concat()
        };
        let thing = |own: &Fields| {
            let [id, x, y, z, angle, kind] = ["id", "x", "y", "height", "angle", "type"].map(|key| own.number(key));
            let flags = own.0.get("bits").map_or(if is_hexen { 0x107 } else { 7 }, |_| own.number("bits"));
            let hexen = [shorts(&[id, x, y, z, angle, kind, flags]), own.args().to_vec()].concat();
            if is_hexen { hexen } else { shorts(&[x, y, angle, kind, flags]) }
        };
        let sector = |own: &Fields| {
            let heights = shorts(&[own.number("heightfloor"), own.number("heightceiling")]);
            let texture = own.0.get("texturefloor").map_or("", |name| name.trim_matches('"'));
            [heights, format!("{texture:\0<18}").into(), shorts(&[own.number("special"), own.number("id")])].concat()
        };
        let mut lumps = vec![
            ("MAP01", vec![]),
            ("THINGS", self.things.iter().flat_map(thing).collect()),
            ("LINEDEFS", self.lines.iter().zip(numbers).flat_map(line).collect()),
            ("SIDEDEFS", sides.iter().flat_map(|&own| [vec![0; 28], shorts(&[own as i32])].concat()).collect()),
            ("VERTEXES", self.vertices.iter().flat_map(|(at, _)| shorts(&at.map(|own| own as i32))).collect()),
            ("SECTORS", self.sectors.iter().flat_map(sector).collect()),
        ];
        lumps.extend(is_hexen.then_some(("BEHAVIOR", vec![])));
        lumps
    }

    /// Its level, by way of UDMF.
    pub fn load<S: Scalar>(&self) -> SectorMap<S> {
        load(&self.udmf())
    }
}

/// Little-endian 16-bit numbers.
pub fn shorts(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u16).to_le_bytes()).collect()
}

/// A PWAD of these lumps.
pub fn wad(lumps: &[Lump]) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let (mut data, mut directory) = (Vec::new(), Vec::new());
    for (name, bytes) in lumps {
        directory.extend([word(12 + data.len()), word(bytes.len())].as_flattened());
        directory.extend(format!("{name:\0<8}").bytes());
        data.extend(bytes);
    }
    [b"PWAD", &word(lumps.len())[..], &word(12 + data.len()), &data, &directory].concat()
}

/// A PWAD of one UDMF map.
pub fn text_wad(text: &str) -> Vec<u8> {
    wad(&[("MAP01", vec![]), ("TEXTMAP", text.into()), ("ENDMAP", vec![])])
}

/// The level of a WAD's one map.
pub fn load<S: Scalar>(wad: &[u8]) -> SectorMap<S> {
    SectorMap::new(&Wad::parse(wad).unwrap().map(None).unwrap()).unwrap()
}
