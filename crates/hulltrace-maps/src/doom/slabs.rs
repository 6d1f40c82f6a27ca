//! 3D floors.

use super::records::{Records, Tags, limit};
use crate::Error;

/// For each sector, the control sector of each solid slab in it, and whether that one's ceiling is the top.
pub(super) fn find(records: &Records, tags: &Tags) -> Result<Vec<Vec<(u32, bool)>>, Error> {
    let mut slabs = vec![Vec::new(); records.sectors.len()];
    let mut count = 0;
    for line in records.lines.iter().filter(|line| records.hexen_specials && line.special == 160) {
        let [tag, kind, ..] = line.args;
        let [control, _] = line.sectors;
        let Some(control) = control.filter(|_| kind == 0 || kind & 3 == 1) else { continue };
        count += tags.sectors(tag).len();
        limit(count, "map", "3D floors")?;
        tags.sectors(tag).iter().for_each(|&sector| slabs[sector as usize].push((control, kind != 0)));
    }
    for own in &mut slabs {
        own.sort_unstable();
        own.dedup();
    }
    Ok(slabs)
}
