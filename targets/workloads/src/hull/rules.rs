//! The workloads of what a program must ask for in the hull world: the other profiles and games, and turned models.
//! They have a program of their own, so that the usual ones show what the defaults cost.

use super::inputs::MAP;
use super::{Backend, Error, Scene, World, frames, games, mechanisms, operations, traces};
use crate::checksum::Checksum;
use crate::{Job, Meter};
use hulltrace::hull::{Body, Entity, EntityId, Profile, Trace};

/// Each profile but the default, with the names of its workloads: short moves, long moves, and turned models.
const PROFILES: [(Profile, [&str; 3]); Profile::ALL.len() - 1] = [
    (Profile::QuakeWorld, ["trace-short-quakeworld", "trace-long-quakeworld", "trace-turned-quakeworld"]),
    (Profile::Robust, ["trace-short-robust", "trace-long-robust", "trace-turned-robust"]),
    (Profile::NetQuake, ["trace-short-netquake", "trace-long-netquake", "trace-turned-netquake"]),
    (
        Profile::GoldSrcEntity,
        ["trace-short-goldsrc-entity", "trace-long-goldsrc-entity", "trace-turned-goldsrc-entity"],
    ),
];

/// Runs each workload.
pub fn run<S: Backend>(meter: &mut impl Meter) -> Result<(), Error> {
    run_on_indexed_level::<S>(meter)?;
    mechanisms::run::<S>(meter)
}

#[inline(never)]
fn run_on_indexed_level<S: Backend>(meter: &mut impl Meter) -> Result<(), Error> {
    let job = |workload| Job { workload, map: MAP, plain: false };
    let mut slots = Scene::<S>::EMPTY_SLOTS;
    let mut scene = Scene::load(S::INPUTS.indexed, &mut slots)?;

    for (profile, [short, long, _]) in PROFILES {
        let world = scene.world().with_profile(profile);
        let checksum = traces(&world, S::INPUTS.short_moves, meter)?;
        meter.finish(job(short), checksum);
        let checksum = traces(&world, S::INPUTS.long_moves, meter)?;
        meter.finish(job(long), checksum);
    }
    let checksum = frames(&scene.world().with_profile(Profile::Robust), S::INPUTS.play, meter)?;
    meter.finish(job("player-frame-robust"), checksum);
    games::run(&scene.world(), meter)?;

    let turned = scene.insert(turned_copy())?;
    let checksum = turned_traces(&scene.world(), turned, meter)?;
    meter.finish(job("trace-turned"), checksum);
    for (profile, [.., name]) in PROFILES {
        let checksum = turned_traces(&scene.world().with_profile(profile), turned, meter)?;
        meter.finish(job(name), checksum);
    }
    Ok(())
}

/// The whole level again, as an entity that is turned about each axis, and lowered to keep its floor out of the way.
fn turned_copy<S: Backend>() -> Entity<S> {
    Entity::brush(0).with_origin([5, 0, -40].map(S::from_int)).with_angles([1, 10, -2].map(S::from_int))
}

/// The long moves, of which some must end on a face of `turned`.
#[inline(never)]
fn turned_traces<S: Backend>(world: &World<'_, S>, turned: EntityId, meter: &mut impl Meter) -> Result<u32, Error> {
    let mut checksum = Checksum::new();
    let mut was_hit = false;
    for &query in S::INPUTS.long_moves {
        let mut answer = Ok(Trace::default());
        meter.measure(operations::trace, world, &query, &mut answer);
        let trace = answer?;
        checksum.add_trace(&trace);
        was_hit |= trace.hit() == Some(Body::Entity(turned)) && trace.plane().is_some();
    }
    if was_hit { Ok(checksum.finish()) } else { Err(Error::Missed) }
}
