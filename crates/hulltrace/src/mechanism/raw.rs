//! The records behind [`Mechanisms`](super::Mechanisms), which `hulltrace-maps` writes.
//!
//! Not part of the stable API; the baked format is, and `docs/baked-format.md` describes it.

pub use super::kinds::parameters::*;
pub use super::records::*;
