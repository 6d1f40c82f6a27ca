//! Exact collision queries for classic game worlds, with no heap and no I/O.
//!
//! | Module | Holds |
//! |---|---|
//! | [`hull`], [`movement`] | The clip-node trace of GoldSrc and Quake maps, and Counter-Strike's player. |
//! | [`sector`] | Swept boxes and movement in Doom levels. |
//! | [`convex`], [`shape`] | The one sweep behind that, and a mesh's true shape. |
//! | [`nav`] | Routes through Doom levels, and a bot that walks them. |
//! | [`tile`] | Commander Keen's clipping, and a platformer's player. |
//! | [`baked`] | Any of those levels, opened in place. |
//!
//! Each kind has a `Level` that is checked once and never changes, storage of yours for what moves, and a
//! `World` that borrows both and answers queries. The `hulltrace-maps` crate reads map files into levels.
//!
//! Queries are generic over a [`Scalar`], either `f32` or [`Fixed`], and give the same bits on every target.
//! Lengths are in map units, z is up, and vectors are arrays in the order x, y, z. Tile levels use integers.
//!
//! # Features
//!
//! - `defmt`: `defmt::Format` for results and errors.
//! - `glam`: conversions to and from its `Vec3`.
//! - `serde`: `Serialize` and `Deserialize` for queries, commands and the states of movers. What one release
//!   writes, every later one reads.
//! - `simd`: [`hull::World::trace_batch`] uses the CPU's vector instructions. Needs `std`.

#![cfg_attr(not(test), no_std)]

pub mod baked;
pub mod convex;
mod geometry;
#[cfg(feature = "glam")]
pub mod glam;
pub mod hull;
mod hull_size;
pub mod motion;
pub mod movement;
pub mod nav;
mod query_error;
#[doc(hidden)]
pub mod records;
mod scalar;
pub mod sector;
pub mod shape;
mod spawn_point;
#[cfg(feature = "serde")]
mod stored;
mod tags;
pub mod tile;

pub use geometry::{Aabb, Plane};
pub use scalar::{Fixed, FixedUnit, Scalar};
