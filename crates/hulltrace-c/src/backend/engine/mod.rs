//! The calls for an existing Quake or GoldSrc engine.

mod building;
mod links;
mod walks;

use super::{Scalar, queries, world};
