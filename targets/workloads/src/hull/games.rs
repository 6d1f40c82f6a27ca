//! The workloads of the other games' players, and of base velocity. Each plays a third of `player-frame`'s commands.

use super::inputs::{MAP, Stretch};
use super::{Backend, Error, World, operations};
use crate::checksum::Checksum;
use crate::{Job, Meter};
use hulltrace::hull::Profile;
use hulltrace::movement::{Movement, Player, Report, Rules};

pub(super) fn run<S: Backend>(world: &World<'_, S>, meter: &mut impl Meter) -> Result<(), Error> {
    let job = |workload| Job { workload, map: MAP, plain: false };
    let third = |first| S::INPUTS.play.iter().skip(first).step_by(3);

    let mut checksum = Checksum::new();
    let halflife = Movement::for_rules(Rules::HalfLife);
    for stretch in third(0) {
        play(world, &halflife, stretch, &|player| player.with_long_jump(true), &mut checksum, meter)?;
    }
    meter.finish(job("player-frame-halflife"), checksum.finish());

    let mut checksum = Checksum::new();
    let quakeworld = Movement::for_rules(Rules::QuakeWorld);
    // QuakeWorld has no crouch, so a crouched start would stand in the floor.
    for stretch in third(1).filter(|stretch| !stretch.ducked) {
        play(&world.with_profile(Profile::QuakeWorld), &quakeworld, stretch, &|player| *player, &mut checksum, meter)?;
    }
    meter.finish(job("player-frame-quakeworld"), checksum.finish());

    let mut checksum = Checksum::new();
    for (stretch, movement) in third(2).zip([&Movement::default(), &halflife].into_iter().cycle()) {
        play(world, movement, stretch, &carried, &mut checksum, meter)?;
    }
    meter.finish(job("player-frame-base-velocity"), checksum.finish());
    Ok(())
}

/// The player with each scale and a speed limit, on a conveyor while on the ground and in a push field while rising.
fn carried<S: Backend>(player: &Player<S>) -> Player<S> {
    let player = player
        .with_gravity_scale(S::from_int(2))
        .with_friction_scale(hulltrace::math::div(S::from_int(3), S::from_int(10)))
        .with_speed_limit(S::from_int(210));
    if player.on_ground() {
        player.conveyed([100, -50, 0].map(S::from_int))
    } else if player.velocity()[2] > S::default() {
        player.pushed([-40, 70, 900].map(S::from_int))
    } else {
        player
    }
}

/// Plays one stretch. `prepare` changes the player before each frame.
#[inline(never)]
fn play<S: Backend>(
    world: &World<'_, S>,
    movement: &Movement<S>,
    stretch: &Stretch<S>,
    prepare: &dyn Fn(&Player<S>) -> Player<S>,
    checksum: &mut Checksum,
    meter: &mut impl Meter,
) -> Result<(), Error> {
    let player = Player::new(stretch.origin).with_velocity(stretch.velocity).with_ducked(stretch.ducked);
    let mut state = (player, Report::default(), Ok(()));
    for &command in stretch.commands {
        state.0 = prepare(&state.0);
        meter.measure(operations::frame, &(world, movement), &command, &mut state);
        state.2?;
        checksum.add_frame(&state.0, &state.1);
        checksum.add_all(state.0.base_velocity().map(S::bits));
    }
    Ok(())
}
