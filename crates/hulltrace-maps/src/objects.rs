//! The owner of a level's objects, and how the readers fill it.

use crate::Error;
use hulltrace::objects::raw::{Key, Parts, Record, section};
use hulltrace::objects::{Coordinate, Objects};
use hulltrace::records::{Tag, Word};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use std::marker::PhantomData;
use zerocopy::IntoBytes;

const MAX_OBJECTS: usize = 1 << 21;
const MAX_KEYS: usize = 1 << 24;
const MAX_TEXT_BYTES: usize = 1 << 28;

/// The owned form of [`Objects`].
#[derive(Clone)]
pub(crate) struct ObjectTable<N> {
    objects: Vec<Record>,
    keys: Vec<Key>,
    text: String,
    spawn_points: Vec<Word>,
    number: PhantomData<N>,
}

impl<N> Default for ObjectTable<N> {
    fn default() -> Self {
        Self {
            objects: Vec::new(),
            keys: Vec::new(),
            text: String::new(),
            spawn_points: Vec::new(),
            number: PhantomData,
        }
    }
}

impl<N: Coordinate> ObjectTable<N> {
    pub(crate) fn copy_of(objects: Objects<'_, N>) -> Self {
        let Parts { objects, keys, text, spawn_points } = objects.parts();
        Self {
            objects: objects.into(),
            keys: keys.into(),
            text: text.into(),
            spawn_points: spawn_points.into(),
            number: PhantomData,
        }
    }

    pub(crate) fn view(&self) -> Objects<'_, N> {
        let Self { objects, keys, text, spawn_points, .. } = self;
        Objects::from_parts(Parts { objects, keys, text, spawn_points })
    }

    /// The sections of a baked file. There are none if there is no object.
    pub(crate) fn sections(&self) -> impl Iterator<Item = (Tag, &[u8])> {
        let sections = [
            (section::OBJECTS, self.objects.as_bytes()),
            (section::KEYS, self.keys.as_bytes()),
            (section::TEXT, self.text.as_bytes()),
            (section::SPAWN_POINTS, self.spawn_points.as_bytes()),
        ];
        sections.into_iter().filter(|_| !self.objects.is_empty())
    }
}

impl<N> std::fmt::Debug for ObjectTable<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} objects", self.objects.len())
    }
}

/// An object as a reader finds it. Each number becomes the nearest that the level's number type holds.
#[derive(Default)]
pub(crate) struct NewObject<'a> {
    pub(crate) id: u32,
    pub(crate) class: &'a str,
    pub(crate) name: &'a str,
    pub(crate) origin: [f64; 3],
    /// Pitch, yaw and roll, in degrees.
    pub(crate) angles: [f64; 3],
    /// The lowest and the highest corner, if it has a size.
    pub(crate) bounds: Option<[[f64; 3]; 2]>,
    pub(crate) model: Option<u32>,
    pub(crate) is_absent_in_mode: bool,
}

/// An [`ObjectTable`] that is being filled. It stores each different string once.
pub(crate) struct ObjectWriter<N> {
    table: ObjectTable<N>,
    /// Where a string with each hash starts in the text.
    offsets: FxHashMap<u32, u32>,
}

impl<N: Coordinate> ObjectWriter<N> {
    pub(crate) fn new() -> Self {
        Self { table: ObjectTable::default(), offsets: FxHashMap::default() }
    }

    /// Adds an object with no keys, and returns its index.
    pub(crate) fn add(&mut self, object: &NewObject<'_>) -> Result<usize, Error> {
        let index = self.table.objects.len();
        check_limit(index + 1, MAX_OBJECTS, "objects")?;
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        let flags =
            flag(object.model.is_some(), Record::HAS_MODEL) | flag(object.is_absent_in_mode, Record::NOT_IN_MODE);
        let [min, max] = object.bounds.unwrap_or([object.origin; 2]);
        let record = Record {
            class: self.string(object.class)?,
            name: self.string(object.name)?,
            id: Word::new(object.id),
            flags: Word::new(flags),
            model: Word::new(object.model.unwrap_or(0)),
            first_key: Word::new(self.table.keys.len() as u32),
            key_count: Word::new(0),
            origin: object.origin.map(N::nearest_word),
            // Adding zero turns -0 into 0.
            angles: object.angles.map(|degrees| N::nearest_word(degrees.rem_euclid(360.0) + 0.0)),
            min: min.map(N::nearest_word),
            max: max.map(N::nearest_word),
        };
        push(&mut self.table.objects, record);
        Ok(index)
    }

    /// Adds a key to the last object.
    pub(crate) fn add_key(&mut self, name: &str, value: &str) -> Result<(), Error> {
        check_limit(self.table.keys.len() + 1, MAX_KEYS, "keys")?;
        let key = Key { name: self.string(name)?, value: self.string(value)? };
        push(&mut self.table.keys, key);
        let object = self.table.objects.last_mut().expect("a key follows its object");
        object.key_count = Word::new(object.key_count.get() + 1);
        Ok(())
    }

    /// Makes an object the level's next spawn point.
    pub(crate) fn add_spawn_point(&mut self, index: usize) {
        let flags = &mut self.table.objects[index].flags;
        *flags = Word::new(flags.get() | Record::SPAWN_POINT);
        self.table.spawn_points.push(Word::new(index as u32));
    }

    pub(crate) fn finish(mut self) -> ObjectTable<N> {
        self.table.objects.shrink_to_fit();
        self.table.keys.shrink_to_fit();
        self.table.text.shrink_to_fit();
        self.table
    }

    /// The offset of a string in the text. A NUL would end it early, and so becomes U+FFFD.
    fn string(&mut self, string: &str) -> Result<Word, Error> {
        if string.contains('\0') {
            return self.string(&string.replace('\0', "\u{FFFD}"));
        }
        let text = &mut self.table.text;
        let is_stored_at =
            |offset: u32| text[offset as usize..].strip_prefix(string).is_some_and(|after| after.starts_with('\0'));
        // Strings with one hash take the next free one, so the result does not depend on the machine's hasher.
        let mut hash = FxBuildHasher.hash_one(string) as u32;
        while let Some(&offset) = self.offsets.get(&hash) {
            if is_stored_at(offset) {
                return Ok(Word::new(offset));
            }
            hash = hash.wrapping_add(1);
        }
        check_limit(text.len() + string.len() + 1, MAX_TEXT_BYTES, "bytes of text")?;
        let offset = text.len() as u32;
        text.push_str(string);
        text.push('\0');
        self.offsets.insert(hash, offset);
        Ok(Word::new(offset))
    }
}

/// Grows a table by a quarter at a time, where `Vec::push` would double it.
fn push<T>(table: &mut Vec<T>, item: T) {
    if table.len() == table.capacity() {
        table.reserve_exact(table.len() / 4 + 4);
    }
    table.push(item);
}

fn check_limit(count: usize, limit: usize, what: &str) -> Result<(), Error> {
    if count > limit {
        return Err(Error::too_large("objects", format_args!("there are more {what} than the limit of {limit}")));
    }
    Ok(())
}
