//! One of a level's objects.

use super::Coordinate;
use super::raw::{Key, Parts, Record, text_at};
use crate::geometry::{Aabb, each};
use crate::records::Word;
use crate::tile::Rect;
use core::fmt;
use core::marker::PhantomData;

/// An entity, thing or object, as its map describes it. Its text comes from the file: escape it before showing it.
#[derive(Clone, Copy)]
pub struct Object<'a, N> {
    index: usize,
    record: &'a Record,
    keys: &'a [Key],
    text: &'a str,
    number: PhantomData<N>,
}

impl<'a, N: Coordinate> Object<'a, N> {
    pub(super) fn new(parts: &Parts<'a>, index: usize, record: &'a Record) -> Self {
        let keys = parts.keys_of(record).unwrap_or_default();
        Self { index, record, keys, text: parts.text, number: PhantomData }
    }

    /// The object's index among the level's [`Objects`](super::Objects).
    pub const fn index(&self) -> usize {
        self.index
    }

    /// The number by which the editor knows the object: Tiled's object ID, and in the other formats its index in the
    /// file.
    pub const fn id(&self) -> u32 {
        self.record.id.get()
    }

    /// The object's class: an entity's `classname`, a Doom thing's type number in decimal, a Tiled object's class or an
    /// LDtk entity's identifier. It may be empty.
    pub fn class(&self) -> &'a str {
        text_at(self.text, self.record.class)
    }

    /// The name by which other objects refer to this one: an entity's `targetname`, a Doom thing's ID in decimal, a
    /// Tiled object's name or an LDtk entity's `iid`. It may be empty, and several objects may share it.
    pub fn name(&self) -> &'a str {
        text_at(self.text, self.record.name)
    }

    /// The object's position: an entity's `origin`, the feet of a Doom thing, and in a tile level its
    /// [feet](Rect::feet), with z 0.
    pub fn origin(&self) -> [N; 3] {
        vector(&self.record.origin)
    }

    /// The object's pitch, [yaw](Self::yaw) and roll, in degrees from 0 to 360. In a tile level the roll is its
    /// clockwise turn.
    pub fn angles(&self) -> [N; 3] {
        vector(&self.record.angles)
    }

    /// The direction that the object faces, in degrees: 0 is +x and 90 is +y. In a tile level it is 0 for east or 180
    /// for west.
    pub fn yaw(&self) -> N {
        let [_, yaw, _] = self.angles();
        yaw
    }

    /// The box that the object takes up, in world space. For an object with no size, both corners are its origin.
    pub fn bounds(&self) -> Aabb<N> {
        Aabb { min: vector(&self.record.min), max: vector(&self.record.max) }
    }

    /// The number of the object's brush model, if it is a brush entity of a hull level.
    pub const fn model(&self) -> Option<u32> {
        if self.has(Record::HAS_MODEL) { Some(self.record.model.get()) } else { None }
    }

    /// Whether the object is one of the level's [spawn points](super::Objects::spawn_points).
    pub const fn is_spawn_point(&self) -> bool {
        self.has(Record::SPAWN_POINT)
    }

    /// Whether the game has the object in the mode or skill that the level was loaded for. In a tile level every object
    /// is.
    pub const fn is_in_mode(&self) -> bool {
        !self.has(Record::NOT_IN_MODE)
    }

    /// Every key and its value, in the order of the file.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = (&'a str, &'a str)> + Clone + use<'a, N> {
        let text = self.text;
        self.keys.iter().map(move |key| (text_at(text, key.name), text_at(text, key.value)))
    }

    /// The value of a key. As in the engines, the last of several counts.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        let found = self.keys.iter().rfind(|found| text_at(self.text, found.name) == key)?;
        Some(text_at(self.text, found.value))
    }

    const fn has(&self, flag: u32) -> bool {
        self.record.flags.get() & flag != 0
    }
}

impl Object<'_, i32> {
    /// The object's [bounds](Self::bounds), as a box of a tile level.
    pub fn rect(&self) -> Rect {
        let Aabb { min: [left, top, _], max: [right, bottom, _] } = self.bounds();
        Rect::new(left, top, right, bottom)
    }
}

fn vector<N: Coordinate>(words: &[Word; 3]) -> [N; 3] {
    each(|axis| N::from_stored(words[axis]))
}

impl<N: Coordinate> fmt::Debug for Object<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Object")
            .field("id", &self.id())
            .field("class", &self.class())
            .field("name", &self.name())
            .field("origin", &self.origin())
            .field("angles", &self.angles())
            .field("bounds", &self.bounds())
            .field("model", &self.model())
            .field("is_spawn_point", &self.is_spawn_point())
            .field("is_in_mode", &self.is_in_mode())
            .field("keys", &fmt::from_fn(|f| f.debug_map().entries(self.keys()).finish()))
            .finish()
    }
}
