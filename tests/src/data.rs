//! Finds and reads the fixtures and the corpus.

use crate::reference::Answer;
use hulltrace::hull::{Hull, Query};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The third-party maps of the corpus.
pub const REAL_MAPS: [&str; 9] = [
    "lq_1m1_bsp2",
    "lq_dm2",
    "lq_e0m2",
    "lq_e1m2",
    "lq_e4m1",
    "nzp_boxxer",
    "nzp_hangar",
    "nzp_house",
    "nzp_warehouse2",
];

/// A file under `tests/fixtures`.
pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

/// A golden file under `tests/fixtures`, which never changes once it has been released. If it is missing and
/// `HULLTRACE_WRITE_GOLDEN` is set, it is first made by `make`.
pub fn golden(name: &str, make: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
    let path = fixture(name);
    if !path.exists() && std::env::var_os("HULLTRACE_WRITE_GOLDEN").is_some() {
        std::fs::write(&path, make()).unwrap();
    }
    std::fs::read(path).unwrap()
}

/// A file of the corpus. Panics if it is missing.
pub fn corpus(name: &str) -> PathBuf {
    let path = corpus_folder().join(name);
    assert!(path.exists(), "{} is missing: `cargo xtask corpus` fetches the maps (docs/testing.md)", path.display());
    path
}

/// Whether the corpus has a file. That of `cargo xtask corpus` has the maps, but no recorded queries or answers.
pub fn is_in_corpus(name: &str) -> bool {
    corpus_folder().join(name).exists()
}

fn corpus_folder() -> PathBuf {
    let in_repository = || Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("corpus");
    std::env::var_os("HULLTRACE_CORPUS").map_or_else(in_repository, PathBuf::from)
}

/// The bytes of one of our own maps.
pub fn own_map(name: &str) -> Vec<u8> {
    match name {
        "course" => hulltrace_maps::builtin::COURSE.to_vec(),
        _ => std::fs::read(fixture(&format!("maps/{name}.bsp"))).unwrap(),
    }
}

/// The bytes of one of [`REAL_MAPS`].
pub fn real_map(name: &str) -> Vec<u8> {
    std::fs::read(corpus(&format!("bsp/maps/{name}.bsp"))).unwrap()
}

/// A row of a clean table of numbers, by column name.
pub type Row = HashMap<String, f32>;

/// Parses a clean table of numbers. Panics if it has no rows.
pub fn parse_rows(text: &str) -> Vec<Row> {
    let mut lines = text.lines();
    let header: Vec<_> = lines.next().unwrap().split(',').collect();
    let row = |line: &str| {
        header.iter().zip(line.split(',')).map(|(&name, cell)| (name.into(), cell.parse().unwrap())).collect()
    };
    let rows: Vec<_> = lines.map(row).collect();
    assert!(!rows.is_empty(), "the table has no rows");
    rows
}

/// Reads a clean table of numbers.
pub fn rows(path: &Path) -> Vec<Row> {
    parse_rows(&std::fs::read_to_string(path).unwrap())
}

/// The query of a row of trace vectors.
pub fn query(row: &Row) -> Query<f32> {
    let hull = Hull::from_index(row["hull"] as usize).unwrap();
    Query::new(hull, ["x0", "y0", "z0"].map(|name| row[name]), ["x1", "y1", "z1"].map(|name| row[name]))
}

/// The answer of a row of trace vectors. They do not record the node or the leaves passed.
pub fn answer(row: &Row) -> Answer {
    Answer {
        fraction: row["fraction"],
        end: ["x", "y", "z"].map(|name| row[name]),
        normal: ["nx", "ny", "nz"].map(|name| row[name]),
        dist: row["dist"],
        start_solid: row["start_solid"] != 0.0,
        all_solid: row["all_solid"] != 0.0,
        model: row["model"] as i32,
        ..Answer::clear([0.0; 3])
    }
}

/// Some bytes, compressed as a zlib stream.
pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    std::io::copy(&mut flate2::read::ZlibEncoder::new(bytes, flate2::Compression::default()), &mut packed).unwrap();
    packed
}
