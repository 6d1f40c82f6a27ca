//! The workloads of the hull world.

mod answers;
mod games;
mod inputs;
pub mod mechanisms;
pub mod operations;
pub mod rules;
mod scene;

pub use inputs::{Backend, DEPTH, Inputs};
pub use scene::{Error, Scene, World};

use crate::checksum::Checksum;
use crate::{Job, Meter};
use hulltrace::hull::{Contents, Query, Trace};
use hulltrace::movement::{Movement, Player, Report};
use inputs::{MAP, Stretch};

/// Runs each workload on the indexed level, and then on the plain one.
pub fn run<S: Backend>(meter: &mut impl Meter) -> Result<(), Error> {
    run_level::<S>(false, meter)?;
    run_level::<S>(true, meter)
}

#[inline(never)]
fn run_level<S: Backend>(plain: bool, meter: &mut impl Meter) -> Result<(), Error> {
    let mut slots = Scene::<S>::EMPTY_SLOTS;
    let scene = Scene::load(if plain { S::INPUTS.plain } else { S::INPUTS.indexed }, &mut slots)?;
    let (world, job) = (scene.world(), |workload| Job { workload, map: MAP, plain });
    let checksum = traces(&world, S::INPUTS.short_moves, meter)?;
    meter.finish(job("trace-short"), checksum);
    let checksum = traces(&world, S::INPUTS.long_moves, meter)?;
    meter.finish(job("trace-long"), checksum);
    let checksum = contents(&world, S::INPUTS.points, meter)?;
    meter.finish(job("point-contents"), checksum);
    let checksum = frames(&world, S::INPUTS.play, meter)?;
    meter.finish(job("player-frame"), checksum);
    Ok(())
}

// Each input is copied out of ROM before it is timed, since a game's would be in RAM.

#[inline(never)]
fn traces<S: Backend>(world: &World<'_, S>, queries: &[Query<S>], meter: &mut impl Meter) -> Result<u32, Error> {
    let mut checksum = Checksum::new();
    for &query in queries {
        let mut answer = Ok(Trace::default());
        meter.measure(operations::trace, world, &query, &mut answer);
        checksum.add_trace(&answer?);
    }
    Ok(checksum.finish())
}

#[inline(never)]
fn contents<S: Backend>(world: &World<'_, S>, points: &[[S; 3]], meter: &mut impl Meter) -> Result<u32, Error> {
    let mut checksum = Checksum::new();
    for &point in points {
        let mut answer = Ok(Contents::EMPTY);
        meter.measure(operations::contents, world, &point, &mut answer);
        checksum.add(answer?.code() as u32);
    }
    Ok(checksum.finish())
}

#[inline(never)]
fn frames<S: Backend>(world: &World<'_, S>, play: &[Stretch<S>], meter: &mut impl Meter) -> Result<u32, Error> {
    let mut checksum = Checksum::new();
    let rules = (world, &Movement::default());
    for stretch in play {
        let player = Player::new(stretch.origin).with_velocity(stretch.velocity).with_ducked(stretch.ducked);
        let mut state = (player, Report::default(), Ok(()));
        for &command in stretch.commands {
            meter.measure(operations::frame, &rules, &command, &mut state);
            state.2?;
            checksum.add_frame(&state.0, &state.1);
        }
    }
    Ok(checksum.finish())
}
