//! A map of boxes, written as a compiler would write it.

use crate::raw_map::{EMPTY, Model, Plane, QUAKE, RawMap, SOLID};

/// The lowest and the highest corner of a box.
pub type Corners = [[f32; 3]; 2];

const GOLDSRC_HULLS: [Corners; 4] = [
    [[0.0; 3]; 2],
    [[-16.0, -16.0, -36.0], [16.0, 16.0, 36.0]],
    [[-32.0; 3], [32.0; 3]],
    [[-16.0, -16.0, -18.0], [16.0, 16.0, 18.0]],
];

const QUAKE_HULLS: [Corners; 3] =
    [[[0.0; 3]; 2], [[-16.0, -16.0, -24.0], [16.0, 16.0, 32.0]], [[-32.0, -32.0, -24.0], [32.0, 32.0, 64.0]]];

/// A room that spans ±1,024, from a floor at 0 to a ceiling at 512, and its entities.
///
/// An entity is written as its class and then its keys, with commas for spaces: `func_door lip=8 origin=0,0,64`.
/// Brush models are numbered from 1, in the order that they are added.
#[derive(Clone)]
pub struct Sketch(RawMap);

impl Sketch {
    const ROOM: Corners = [[-1024.0, -1024.0, 0.0], [1024.0, 1024.0, 512.0]];

    /// An empty room in GoldSrc's format.
    pub fn goldsrc() -> Self {
        Self(RawMap::empty()).with_room()
    }

    /// An empty room in Quake's format, whose stored bounds are a unit too small all round.
    pub fn quake() -> Self {
        Self(RawMap { version: QUAKE, ..RawMap::empty() }).with_room()
    }

    fn with_room(mut self) -> Self {
        let [min, max] = Self::ROOM;
        self.model(Self::ROOM, |map, [low, high]| map.cuboid([minus(min, low), minus(max, high)], EMPTY, SOLID));
        self
    }

    /// Adds an entity whose model is a box, given about its origin.
    #[must_use]
    pub fn brush(mut self, corners @ [min, max]: Corners, entity: &str) -> Self {
        let model =
            self.model(corners, |map, [low, high]| map.cuboid([minus(min, high), minus(max, low)], SOLID, EMPTY));
        self.point(&format!("{entity} model=*{model}"))
    }

    /// Adds an entity whose model is the half of a box in which x + y is less than at its middle.
    #[must_use]
    pub fn wedge(mut self, corners @ [min, max]: Corners, entity: &str) -> Self {
        let half = std::f32::consts::FRAC_1_SQRT_2;
        let model = self.model(corners, |map, [low, high]| {
            let inner = map.cuboid([minus(min, high), minus(max, low)], SOLID, EMPTY);
            let reach = (min[0] + max[0] + min[1] + max[1]) / 2.0 - low[0] - low[1];
            map.node(Plane::slanted([half, half, 0.0], reach * half), EMPTY, inner)
        });
        self.point(&format!("{entity} model=*{model}"))
    }

    /// Adds an entity with no model.
    #[must_use]
    pub fn point(mut self, entity: &str) -> Self {
        let pairs = Vec::from_iter(entity.split_whitespace().map(|word| {
            let (key, value) = word.split_once('=').unwrap_or(("classname", word));
            (key, value.replace(',', " "))
        }));
        self.0.entity(&Vec::from_iter(pairs.iter().map(|(key, value)| (*key, value.as_str()))));
        self
    }

    /// The map file.
    pub fn bytes(&self) -> Vec<u8> {
        self.0.bytes()
    }

    /// Adds a model, given what makes its tree for the box of each hull, and returns its number.
    fn model(&mut self, [min, max]: Corners, tree: impl Fn(&mut RawMap, Corners) -> i32) -> usize {
        let is_quake = self.0.version == QUAKE;
        let hulls = if is_quake { &QUAKE_HULLS[..] } else { &GOLDSRC_HULLS };
        let roots = [0, 1, 2, 3].map(|hull| hulls.get(hull).map_or(0, |&hull| tree(&mut self.0, hull)));
        let shrink = f32::from(is_quake);
        self.0.models.push(Model { bounds: [minus(min, [-shrink; 3]), minus(max, [shrink; 3])], roots });
        // GoldSrc takes a tree whose root is the last node for hollow.
        self.0.node(Plane::axial(0, 0.0), EMPTY, EMPTY);
        self.0.models.len() - 1
    }
}

fn minus(a: [f32; 3], b: [f32; 3]) -> [f32; 3] {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}
