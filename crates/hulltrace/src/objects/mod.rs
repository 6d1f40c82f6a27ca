//! What a level's author placed in it: a BSP's entities, Doom's things, and Tiled's and LDtk's objects.
//!
//! They play no part in collision. A game reads them to place its own monsters, items and exits.
//!
//! ```
//! use hulltrace::objects::Objects;
//!
//! fn spawn_all(objects: Objects<'_, f32>, mut spawn_medkit: impl FnMut([f32; 3], u32)) {
//!     for medkit in objects.of_class("item_healthkit").filter(|object| object.is_in_mode()) {
//!         let health = medkit.get("health").and_then(|text| text.parse().ok());
//!         spawn_medkit(medkit.origin(), health.unwrap_or(15));
//!     }
//! }
//! ```

mod object;
#[doc(hidden)]
pub mod raw;

pub use object::Object;

use crate::scalar::Scalar;
use core::fmt;
use core::marker::PhantomData;
use raw::Parts;

/// The number type of a level's objects: the [`Scalar`] of a hull or sector level, or `i32` for a tile level's units.
/// The trait is sealed.
pub trait Coordinate: Copy + fmt::Debug + fmt::Display + PartialOrd + Into<f64> + raw::Stored {}

impl<S: Scalar> Coordinate for S {}
impl Coordinate for i32 {}

/// The objects of a level, in the order of its file. This is a checked view: it copies and allocates nothing.
///
/// It comes from [`Baked::objects`](crate::baked::Baked::objects), or from a map that `hulltrace-maps` has loaded.
#[derive(Clone, Copy)]
pub struct Objects<'a, N> {
    parts: Parts<'a>,
    number: PhantomData<N>,
}

impl<'a, N: Coordinate> Objects<'a, N> {
    /// The objects of a level that has none.
    pub const EMPTY: Self = Self::from_parts(Parts::EMPTY);

    /// A view of tables that [`Parts::is_sound`] accepts. With others it gives empty text, and still never panics.
    #[doc(hidden)]
    pub const fn from_parts(parts: Parts<'a>) -> Self {
        Self { parts, number: PhantomData }
    }

    #[doc(hidden)]
    pub const fn parts(&self) -> Parts<'a> {
        self.parts
    }

    /// The number of objects.
    pub const fn len(&self) -> usize {
        self.parts.objects.len()
    }

    /// Whether the level has no objects.
    pub const fn is_empty(&self) -> bool {
        self.parts.objects.is_empty()
    }

    /// The object at this index, from 0.
    pub fn get(&self, index: usize) -> Option<Object<'a, N>> {
        self.parts.objects.get(index).map(|record| Object::new(&self.parts, index, record))
    }

    /// Every object.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Object<'a, N>> + Clone + use<'a, N> {
        let parts = self.parts;
        parts.objects.iter().enumerate().map(move |(index, record)| Object::new(&parts, index, record))
    }

    /// The objects whose [class](Object::class) is exactly this. It looks at every object.
    pub fn of_class<'c>(&self, class: &'c str) -> impl Iterator<Item = Object<'a, N>> + Clone + use<'a, 'c, N> {
        self.iter().filter(move |object| object.class() == class)
    }

    /// The objects whose [name](Object::name) is exactly this. It looks at every object.
    pub fn named<'n>(&self, name: &'n str) -> impl Iterator<Item = Object<'a, N>> + Clone + use<'a, 'n, N> {
        self.iter().filter(move |object| object.name() == name)
    }

    /// The objects that mark where players start, with their classes and facings. They are in the order of the level's
    /// own list of spawn points, and have the same origins.
    pub fn spawn_points(&self) -> impl Iterator<Item = Object<'a, N>> + Clone + use<'a, N> {
        let objects = *self;
        self.parts.spawn_points.iter().filter_map(move |index| objects.get(index.get() as usize))
    }
}

impl<N: Coordinate> fmt::Debug for Objects<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
