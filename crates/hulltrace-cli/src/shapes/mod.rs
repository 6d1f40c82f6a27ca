//! MD2 and MD3 meshes and baked shapes, for the commands that take them.

mod load;
mod options;

pub(crate) use load::{Frames, load};
pub(crate) use options::Options;
