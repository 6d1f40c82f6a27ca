//! The memory that reading a text map takes.

use hulltrace_maps::TileMap;
use hulltrace_maps::tiles::Options;
use hulltrace_tests::tile::large::{FORMS, level_bytes};

/// The inflater's window and the readers' buffers, which no size of map changes.
const BUFFERS: usize = 96 << 10;

#[test]
fn a_text_map_takes_at_most_eight_times_its_size_plus_the_level() {
    for (form, write) in FORMS {
        let text = write(256);
        let mut map = None;
        let counted = allocation_counter::measure(|| map = TileMap::parse(text.as_bytes(), &Options::default()).ok());
        let map = map.expect(form);
        assert!(map.level().tiles().any(|tile| tile != 0), "{form}");
        let taken = text.len() + counted.bytes_max as usize;
        assert!(taken <= 8 * text.len() + level_bytes(&map) + BUFFERS, "{form}: {taken} bytes for {}", text.len());
    }
}

#[test]
fn a_map_past_a_limit_is_refused_before_its_grid_is_allocated() {
    for (form, write) in &FORMS[7..] {
        let text = write(5000);
        let mut refusal = None;
        let counted =
            allocation_counter::measure(|| refusal = TileMap::parse(text.as_bytes(), &Options::default()).err());
        assert!(refusal.expect(form).to_string().contains("past the limit"), "{form}");
        assert!((counted.bytes_max as usize) < BUFFERS, "{form}: {}", counted.bytes_max);
    }
}
