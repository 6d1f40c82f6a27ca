//! The memory and the time that reading a large text map takes, and how the time grows with the map.

use cpu_time::ThreadTime;
use hulltrace_maps::TileMap;
use hulltrace_maps::tiles::Options;
use hulltrace_tests::tile::large::{FORMS, level_bytes};

/// The larger map of each form has this many tiles a side, and the smaller one a quarter of its cells.
const SIDE: usize = 2048;

fn load(text: &str) -> TileMap {
    TileMap::parse(text.as_bytes(), &Options::default()).unwrap()
}

/// The least CPU time of three loads, in seconds.
fn seconds(text: &str) -> f64 {
    let once = |_| {
        let start = ThreadTime::now();
        std::hint::black_box(load(text));
        start.elapsed().as_secs_f64()
    };
    (0..3).map(once).fold(f64::INFINITY, f64::min)
}

fn main() {
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("| Map | File, KB | Level, KB | Peak heap beyond the level, KB | Time for 4 times the cells |");
    println!("|---|---|---|---|---|");
    for (form, write) in FORMS {
        let text = write(SIDE);
        let mut map = None;
        let counted = allocation_counter::measure(|| map = Some(load(&text)));
        let level = level_bytes(&map.unwrap());
        // The file's own bytes are in memory too.
        let beyond = (text.len() + counted.bytes_max as usize).saturating_sub(level);
        let growth = seconds(&text) / seconds(&write(SIDE / 2));
        let [file, level, beyond] = [text.len(), level, beyond].map(|bytes| bytes as f64 / 1e3);
        println!("| {form} | {file:.1} | {level:.0} | {beyond:.0} | {growth:.1} |");
    }
}
