//! Where teleporters lead.

use crate::Mode;
use crate::doom::index::Index;
use crate::doom::records::{Records, Thing};
use crate::doom::warnings::Warnings;
use rustc_hash::FxHashMap;

/// The types of thing that are destinations. All but the first keep their height above the floor.
const DESTINATIONS: [i32; 3] = [14, 9043, 9044];
/// Map spots, which serve a teleporter that names an id if no destination has it.
const SPOTS: [i32; 2] = [9001, 9013];

/// The most tags of one sector by which a teleporter finds it.
const MAX_TAGS: usize = 16;

/// The destination for each id of a thing and tag of a sector, with its sector. An id or a tag of 0 is any.
pub(in crate::doom) struct Destinations<'a>(FxHashMap<(i32, i32), (&'a Thing, u32)>);

impl<'a> Destinations<'a> {
    /// By an id the first thing wins, where the games draw lots. By a tag alone the lowest sector does.
    pub(in crate::doom) fn new(records: &'a Records, mode: Mode, index: &Index, warnings: &mut Warnings) -> Self {
        let mut found = FxHashMap::<_, (&Thing, u32)>::default();
        let placed = |kinds: &'static [i32]| {
            let things = records.things.iter().filter(move |thing| kinds.contains(&thing.kind) && thing.appears(mode));
            things.filter_map(|thing| Some((thing, index.sector_at(records, thing.at)?)))
        };
        for destination @ (thing, sector) in placed(&DESTINATIONS) {
            let tags = &records.sectors[sector as usize].tags;
            if tags.len() > MAX_TAGS {
                let oddity = format_args!("teleporters find it only by the first {MAX_TAGS} of its tags");
                warnings.note_as("many tags", format_args!("sector {sector}"), oddity);
            }
            for &tag in tags.iter().take(MAX_TAGS).chain(&[0]) {
                found.entry((thing.id, tag)).or_insert(destination);
                let by_tag = found.entry((0, tag)).or_insert(destination);
                if sector < by_tag.1 {
                    *by_tag = destination;
                }
            }
        }
        for spot @ (thing, _) in placed(&SPOTS) {
            found.entry((thing.id, 0)).or_insert(spot);
        }
        found.remove(&(0, 0));
        Self(found)
    }

    /// The sector, and the values of the action that leads there.
    pub(super) fn find(&self, id: i32, tag: i32) -> Option<(u32, [f64; 4])> {
        let &(thing, sector) = self.0.get(&(id, tag))?;
        let height = if DESTINATIONS[1..].contains(&thing.kind) { thing.height } else { 0.0 };
        Some((sector, [thing.at.x, thing.at.y, height, f64::from(thing.angle % 360)]))
    }
}
