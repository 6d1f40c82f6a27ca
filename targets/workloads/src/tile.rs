//! The workloads of the tile world.

use crate::checksum::Checksum;
use crate::{Job, Meter};
use hulltrace::baked::{Baked, BakedError};
use hulltrace::tile::{Actor, Facing, Hits, Profile, QueryError, Rect, Step, World};

/// Left, top, right, bottom, dx, dy, stick and player.
type Row = [i16; 8];

/// Each baked level, and its steps for each workload.
const SCENES: &[(&[u8], [&[Row]; 2])] = include!(concat!(env!("OUT_DIR"), "/tile.rs"));

/// Why a workload stopped.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(target_family = "wasm"), derive(defmt::Format))]
pub enum Error {
    /// A level did not open.
    Baked(BakedError),
    /// A step was refused.
    Step(QueryError),
}

/// Runs each workload.
pub fn run(meter: &mut impl Meter) -> Result<(), Error> {
    for (workload, profile) in [("tile-step", Profile::Keen4), ("tile-step-robust", Profile::Robust)] {
        let mut checksum = Checksum::new();
        for &(bytes, [played, freed]) in SCENES {
            let rows = if profile == Profile::Robust { freed } else { played };
            let level = meter.aside(|| Baked::new(bytes)?.tile_level()).map_err(Error::Baked)?;
            steps(&World::new(&level).with_profile(profile), rows, &mut checksum, meter).map_err(Error::Step)?;
        }
        meter.finish(Job { workload, map: "hills+shafts", plain: false }, checksum.finish());
    }
    Ok(())
}

#[inline(always)]
fn steps(world: &World<'_>, rows: &[Row], checksum: &mut Checksum, meter: &mut impl Meter) -> Result<(), QueryError> {
    for row in rows {
        let [left, top, right, bottom, dx, dy, stick, player] = row.map(i32::from);
        let facing = (player != 0).then_some(if player > 0 { Facing::East } else { Facing::West });
        let mut state = (Actor::new(Rect { left, top, right, bottom }), Ok(()));
        meter.measure(operations::step, world, &Step::new(dx, dy).sticking(stick != 0).facing(facing), &mut state);
        state.1?;
        let (Rect { left, top, .. }, Hits { north, east, south, west }) = (state.0.bounds(), state.0.hits());
        checksum.add_all([left as u32, top as u32, u32::from_le_bytes([north, east, south, west])]);
    }
    Ok(())
}

/// The calls that are timed.
mod operations {
    use super::{Actor, QueryError, Step, World};

    #[inline(never)]
    pub(super) fn step(world: &World<'_>, step: &Step, (actor, outcome): &mut (Actor, Result<(), QueryError>)) {
        *outcome = world.step(actor, step);
    }
}
