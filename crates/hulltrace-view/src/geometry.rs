//! Faces, packed for the page to draw and to pick from.

use crate::protocol::packed;
use hulltrace::sector::Body;
use hulltrace_inspect::mesh::{Face, Material, Source};
use serde_json::{Value, json};

/// The arrays that `page/geometry.mjs` reads. All are of floats, which hold every index that a level can have.
#[derive(Default)]
pub(crate) struct Geometry {
    /// For each corner: x, y and z about its body, and that body.
    corners: Vec<f32>,
    /// For each face: its number of corners, its paint, its normal, a kind of source, and that source's two numbers.
    faces: Vec<f32>,
    /// For each crease: its face, and its edge of that face.
    creases: Vec<f32>,
    /// The names of the paints and of the kinds of source.
    words: Vec<&'static str>,
    face_count: usize,
}

impl Geometry {
    /// Adds a face that belongs to one body, and is given about it.
    pub(crate) fn add(&mut self, face: &Face, paint: &'static str, body: usize) {
        self.add_corners(face, paint, face.corners().map(|corner| (corner, body)), face.normal());
    }

    /// Adds a face with other corners, each about a body of its own. The normal is about the first corner's body.
    pub(crate) fn add_corners(
        &mut self,
        face: &Face,
        paint: &'static str,
        corners: impl Iterator<Item = ([f64; 3], usize)>,
        normal: [f64; 3],
    ) {
        let (kind, numbers) = match face.source() {
            Source::Node { node, .. } => ("node", [node.into(), 0.0]),
            Source::Sector(body) => (name_of(body).0, [name_of(body).1.into(), 0.0]),
            Source::Tile(cell) => ("tile", cell.map(f64::from)),
            _ => ("", [0.0; 2]),
        };
        self.creases.extend(face.creases().flat_map(|edge| [self.face_count as f32, edge as f32]));
        self.add_polygon(corners, paint, normal, kind, numbers);
    }

    /// Adds a polygon of the world that comes from no one part of the map.
    pub(crate) fn add_patch(&mut self, corners: &[[f64; 3]], normal: [f64; 3], paint: &'static str) {
        self.add_polygon(corners.iter().map(|&corner| (corner, 0)), paint, normal, "", [0.0; 2]);
    }

    fn add_polygon(
        &mut self,
        corners: impl Iterator<Item = ([f64; 3], usize)>,
        paint: &'static str,
        [x, y, z]: [f64; 3],
        kind: &'static str,
        [first, second]: [f64; 2],
    ) {
        let before = self.corners.len();
        for ([x, y, z], body) in corners {
            self.corners.extend([x as f32, y as f32, z as f32, body as f32]);
        }
        let count = (self.corners.len() - before) / 4;
        let record = [count as f64, self.word(paint), x, y, z, self.word(kind), first, second];
        self.faces.extend(record.map(|number| number as f32));
        self.face_count += 1;
    }

    fn word(&mut self, word: &'static str) -> f64 {
        if !self.words.contains(&word) {
            self.words.push(word);
        }
        self.words.iter().take_while(|&&known| known != word).count() as f64
    }

    pub(crate) fn to_json(&self) -> Value {
        let [corners, faces, creases] = [&self.corners, &self.faces, &self.creases].map(|numbers| packed(numbers));
        json!({"corners": corners, "faces": faces, "creases": creases, "words": self.words})
    }
}

/// The paint of a face that is solid in its own model, when a brush entity fills that model with `contents`.
pub(crate) fn paint_of(face: &Face, contents: hulltrace::hull::Contents) -> &'static str {
    use hulltrace::hull::Contents;
    match contents {
        // An entity that starts switched off is solid once it is on.
        Contents::SOLID | Contents::EMPTY => face.material().name(),
        Contents::LADDER => Material::Ladder.name(),
        _ => Material::Liquid.name(),
    }
}

/// What a solid of a Doom level is called, and the number that follows those words.
pub(crate) fn name_of(body: Body) -> (&'static str, u32) {
    match body {
        Body::Floor(sector) => ("floor of sector", sector),
        Body::Ceiling(sector) => ("ceiling of sector", sector),
        Body::Slab(control) => ("3D floor of control sector", control),
        Body::Wall(line) => ("line", line),
        Body::Polyobject(index) => ("polyobject", index),
        Body::Thing(id) => ("thing", id.index() as u32),
        _ => ("outside the map", 0),
    }
}
