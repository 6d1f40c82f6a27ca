//! A hull level's seams, each with its pixelwalk played out.

use crate::protocol::Bounds;
use crate::stage::hull::bounds_of;
use crate::{Error, widen};
use hulltrace::Scalar;
use hulltrace_inspect::seams::{Replay, Scan};
use hulltrace_maps::rules::LoadedHull;
use serde::Serialize;

/// A seam as the page shows it.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Seam {
    pub(crate) hull: usize,
    pub(crate) ends: [[f64; 3]; 2],
    pub(crate) normal: [f64; 2],
    pub(crate) holds: bool,
    reason: String,
    push_yaw: f64,
    /// The heights of the falls from rest that it catches.
    drops: Vec<u16>,
    /// The player's box, about its origin.
    player: Bounds,
    /// If it holds: the player's origin at each frame of a fall onto it.
    path: Vec<[f64; 3]>,
    /// Beside another build: `came` if only this one holds here, and `went` if only the other does.
    pub(crate) change: Option<&'static str>,
}

/// Every seam, in the order and so with the numbers of `hulltrace seams --all`.
pub(crate) fn scan<S: Scalar>(level: &LoadedHull<S>) -> Result<Vec<Seam>, Error> {
    let scan = Scan::default().with_profile(level.profile).with_movement(level.movement);
    let mut seams = scan.run(&level.map, |_, _| {})?;
    seams.sort_by_key(|seam| !seam.holds());
    let describe = |seam: &hulltrace_inspect::seams::Seam<S>| {
        Ok(Seam {
            hull: seam.hull.index(),
            ends: seam.ends,
            normal: seam.normal,
            holds: seam.holds(),
            reason: seam.reason(),
            push_yaw: seam.push_yaw(),
            drops: seam.drops.iter().filter(|fall| fall.lands).map(|fall| fall.height).collect(),
            player: bounds_of(level.map.level().hull_box(seam.hull)),
            path: seam.replay.as_ref().map_or(Ok(Vec::new()), |replay| path(level, replay))?,
            change: None,
        })
    };
    seams.iter().map(describe).collect()
}

fn path<S: Scalar>(level: &LoadedHull<S>, replay: &Replay<S>) -> Result<Vec<[f64; 3]>, Error> {
    let world = level.world();
    let mut player = level.movement.locate(&world, replay.start).map_err(Error::refused)?;
    let mut path = vec![widen(player.origin())];
    for _ in 0..replay.frames {
        level.movement.frame(&world, &mut player, &replay.command).map_err(Error::refused)?;
        path.push(widen(player.origin()));
    }
    Ok(path)
}
