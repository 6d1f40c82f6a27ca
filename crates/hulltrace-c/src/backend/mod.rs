//! The functions and types of one backend. The parent module gives the number types, and the `symbol!`
//! macro that prefixes each exported name.
//!
//! A `reserved` field is room to grow. It is written as zeros, and read only under a flag that a later
//! release defines.

mod engine;
mod entities;
mod frame;
mod mechanism;
mod neighbourhood;
mod objects;
mod player;
mod profiles;
mod queries;
mod sector;
mod settings;
mod world;

use super::{Scalar, Unit};

/// A number that differs between the backends.
const BACKEND: u32 = <Scalar as hulltrace::Scalar>::RANGE as u32;
