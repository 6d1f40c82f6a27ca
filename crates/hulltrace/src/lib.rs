//! Exact collision queries for classic game worlds, with no heap and no I/O.
//!
//! | Module | Holds |
//! |---|---|
//! | [`hull`], [`movement`] | The clip-node trace of GoldSrc and Quake maps, and the players of Counter-Strike, Half-Life and QuakeWorld. |
//! | [`mechanism`], [`push`] | The doors, lifts, trains and triggers of those maps, and how they push and carry. |
//! | [`sector`] | Swept boxes and movement in Doom levels. |
//! | [`convex`], [`shape`] | The one sweep behind that, and a mesh's true shape. |
//! | [`nav`] | Routes through Doom levels, and a bot that walks them. |
//! | [`tile`] | Commander Keen's clipping, and a platformer's player. |
//! | [`objects`] | The entities, things and objects that a map places, for the game. |
//! | [`baked`] | Any of those levels, opened in place. |
//! | [`motion`], [`math`] | Sliding, stepping and arithmetic, for rules of your own. |
//! | [`saved`] | A mover's state as words, for a network or a file. |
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
pub mod math;
pub mod mechanism;
pub mod motion;
pub mod movement;
pub mod nav;
pub mod objects;
pub mod push;
mod query_error;
#[doc(hidden)]
pub mod records;
pub mod saved;
mod scalar;
pub mod sector;
pub mod shape;
mod spawn_point;
mod tags;
pub mod tile;

pub use geometry::{Aabb, Plane};
pub use scalar::{Fixed, FixedUnit, Scalar};
