//! Sector levels for tests: a way to draw them, and a second opinion on what is solid in them.

pub mod brute_force;
pub mod crowd;
pub mod draft;
pub mod exercise;
pub mod overlap;
pub mod random;
pub mod yard;

use hulltrace::Scalar;
use hulltrace_maps::doom::{Map, Wad};
use std::path::PathBuf;

/// The maps of the corpus, each in a file of its own.
pub const SAMPLES: [&str; 5] =
    ["cottoncandy-map01", "cryogenics-map02", "hilsidbr-e1m1", "lastermaul-map01", "zpolyobject-map01"];

/// The WADs of Debian's `freedoom` and `freedm`.
pub const IWADS: [&str; 3] = ["freedoom1", "freedoom2", "freedm"];

/// The bytes of one of [`SAMPLES`] or [`IWADS`]. `DOOMWADDIR` may say where the latter are.
pub fn real_wad(name: &str) -> Vec<u8> {
    let folder = || std::env::var_os("DOOMWADDIR").map_or("/usr/share/games/doom".into(), PathBuf::from);
    let file = format!("{name}.wad");
    let path =
        if IWADS.contains(&name) { folder().join(file) } else { crate::data::corpus(&format!("doom/maps/{file}")) };
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Visits each of the 105 real maps, with a name for messages.
pub fn each_real_map(mut visit: impl FnMut(&str, &Map)) {
    let mut count = 0;
    for file in IWADS.into_iter().chain(SAMPLES) {
        let bytes = real_wad(file);
        let wad = Wad::parse(&bytes).unwrap();
        for name in wad.map_names() {
            visit(&format!("{file} {name}"), &wad.map(Some(name)).unwrap());
            count += 1;
        }
    }
    assert_eq!(count, 105);
}

/// The nearest number of a backend.
pub fn number<S: Scalar>(value: impl Into<f64>) -> S {
    S::from_f64(value.into()).unwrap()
}

/// The nearest vector of a backend.
pub fn vector<S: Scalar>(values: [impl Into<f64>; 3]) -> [S; 3] {
    values.map(number)
}

/// Lengths or unit numbers, exactly.
pub fn exact<const N: usize>(values: [impl Into<f64>; N]) -> [f64; N] {
    values.map(Into::into)
}
