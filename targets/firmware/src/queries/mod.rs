//! Every query of the core, for the link-time proofs. Add each new one here.

/// Takes the address of each function, so that it is linked in full, for any arguments.
macro_rules! keep {
    ($($function:expr),+ $(,)?) => { $(core::hint::black_box($function as *const ());)+ };
}

mod engine;
mod extension;
mod hull;
mod mechanism;
mod nav;
mod sector;
mod shape;
mod tile;

/// Links every query of one backend.
pub fn keep_every_query<S: hulltrace::Scalar>() {
    extension::keep::<S>();
    hull::keep::<S>();
    engine::keep::<S>();
    mechanism::keep::<S>();
    nav::keep::<S>();
    sector::keep::<S>();
    shape::keep::<S>();
    tile::keep();
}
