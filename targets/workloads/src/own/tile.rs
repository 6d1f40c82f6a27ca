//! A game's own steps and frames in a tile level.

use super::{Error, JOB, Scene};
use crate::Meter;
use crate::checksum::Checksum;
use hulltrace::baked::Baked;
use hulltrace::tile::{
    Actor, Command, Edge, Facing, Hits, Level, Movement, Player, Profile, QueryError, Rect, Step, World,
};

/// A row is a box, a move, and the step's options.
#[inline(always)]
pub fn steps(mut scene: Scene, profile: Profile, edge: Edge, meter: &mut impl Meter) -> Result<(), Error> {
    let level = open(scene.level)?;
    let world = World::new(&level).with_profile(profile).with_edge(edge);
    let mut checksum = Checksum::new();
    while let Some([numbers @ .., nudge, flags]) = scene.take::<8>() {
        let [left, top, right, bottom, dx, dy] = numbers.map(|word| word as i32);
        let [stick, drop, player, north] = flags.to_le_bytes();
        let facing = (player != 0).then_some(if player as i8 > 0 { Facing::East } else { Facing::West });
        let wanted = Step::new(dx, dy).sticking(stick != 0).dropping(drop != 0).facing(facing).nudging(nudge as u16);
        let actor = Actor::new(Rect { left, top, right, bottom }).with_hits(Hits { north, ..Hits::NONE });
        let mut state = (actor, Ok(()));
        meter.measure(step, &world, &wanted, &mut state);
        state.1.or(Err(Error::Row))?;
        checksum.add_all(state.0.bounds().feet().map(|units| units as u32));
    }
    meter.finish(JOB, checksum.finish());
    Ok(())
}

/// The player's state comes first. A row is the buttons.
#[inline(always)]
pub fn frames(
    mut scene: Scene,
    profile: Profile,
    edge: Edge,
    movement: impl FnOnce(&Level<'_>) -> Option<Movement>,
    meter: &mut impl Meter,
) -> Result<(), Error> {
    let level = open(scene.level)?;
    let world = World::new(&level).with_profile(profile).with_edge(edge);
    let rules = (&world, &movement(&level).ok_or(Error::Constant)?);
    let mut state = (scene.take_state::<Player>()?, Ok(()));
    let mut checksum = Checksum::new();
    while let Some([directions, jump]) = scene.take() {
        let [left, right, up, down] = directions.to_le_bytes().map(|flag| flag != 0);
        let command = Command::NONE.running(left, right).climbing(up, down).jumping(jump != 0);
        meter.measure(frame, &rules, &command, &mut state);
        state.1.or(Err(Error::Row))?;
        checksum.add_all(state.0.actor().bounds().feet().map(|units| units as u32));
    }
    meter.finish(JOB, checksum.finish());
    Ok(())
}

#[inline(never)]
fn open(bytes: &'static [u8]) -> Result<Level<'static>, Error> {
    Baked::new(bytes).and_then(|baked| baked.tile_level()).map_err(Error::Baked)
}

#[inline(never)]
fn step(world: &World<'_>, step: &Step, (actor, outcome): &mut (Actor, Result<(), QueryError>)) {
    *outcome = world.step(actor, step);
}

#[inline(never)]
fn frame(
    &(world, movement): &(&World<'_>, &Movement),
    command: &Command,
    (player, outcome): &mut (Player, Result<(), QueryError>),
) {
    *outcome = movement.frame(world, player, command).map(drop);
}
