//! Levels that have any number of one thing, to see how a build grows.

use crate::sector::draft::{Draft, rectangle};

/// The bays in one row. Rows are joined at their western ends.
const ROW: i32 = 20;

/// What stands in each bay.
#[derive(Clone, Copy, Debug)]
pub enum Feature {
    /// A door that is used from either side.
    Door,
    /// A door whose lines open every other door too.
    SharedDoor,
    /// A lift that is called from either side.
    Lift,
    /// A lift whose lines call every other lift too.
    SharedLift,
    /// A 3D floor that can be jumped onto, with its own control sector.
    Slab,
}

/// Rows of rooms with `count` of a feature between them. It must be a multiple of 20.
pub fn bays(feature: Feature, count: i32) -> Draft {
    let mut draft = Draft::default();
    let tag = |bay: i32| if matches!(feature, Feature::SharedDoor | Feature::SharedLift) { 1 } else { bay + 1 };
    for bay in 0..count {
        let [x, y] = [bay % ROW * 256, bay / ROW * 192];
        draft.sector(&rectangle([x, y], [x + 192, y + 128]), 0, 256);
        if x == 0 && y > 0 {
            draft.sector(&rectangle([0, y - 64], [192, y]), 0, 256);
        }
        let [floor, ceiling] = match feature {
            Feature::Door | Feature::SharedDoor => [0, 0],
            Feature::Lift | Feature::SharedLift => [96, 256],
            Feature::Slab => [0, 256],
        };
        let sector = draft.sector(&rectangle([x + 192, y], [x + 256, y + 128]), floor, ceiling);
        draft.sectors[sector].set("id", tag(bay));
        if matches!(feature, Feature::Slab) {
            draft.sector(&rectangle([-x - 256, y], [-x - 192, y + 64]), 24, 40);
            draft.line([-x - 256, y], [-x - 256, y + 64]).special(160, &[tag(bay), 1]);
        }
    }
    let special = match feature {
        Feature::Door | Feature::SharedDoor => 12,
        Feature::Lift | Feature::SharedLift => 62,
        Feature::Slab => return draft,
    };
    for bay in 0..count {
        let [x, y] = [bay % ROW * 256 + 192, bay / ROW * 192];
        let sides = [[[x, y + 128], [x, y]], [[x + 64, y], [x + 64, y + 128]]];
        for [a, b] in sides.into_iter().take(if bay % ROW == ROW - 1 { 1 } else { 2 }) {
            draft.line(a, b).special(special, &[tag(bay), 32, 105]).flags("playeruse repeatspecial");
        }
    }
    draft
}

/// Two rooms side by side, each with the same `storeys` 3D floors, 72 units apart. The map lists them from the top down.
pub fn tower(storeys: i32) -> Draft {
    let mut draft = Draft::default();
    for x in [0, 256] {
        let sector = draft.sector(&rectangle([x, 0], [x + 256, 256]), 0, 72 * (storeys + 1));
        draft.sectors[sector].set("id", 1);
    }
    for storey in 0..storeys {
        let [x, y] = [-128 - storey % ROW * 128, storey / ROW * 128];
        let top = 72 * (storeys - storey);
        draft.sector(&rectangle([x, y], [x + 64, y + 64]), top - 8, top);
        draft.line([x, y], [x, y + 64]).special(160, &[1, 1]);
    }
    draft
}
