//! A game's own traces and frames in a hull level.

use super::{Error, JOB, Scene};
use crate::checksum::Checksum;
use crate::{Bits, Meter};
use hulltrace::baked::Baked;
use hulltrace::hull::{Entities, Hull, Level, Profile, Query, QueryError, Slot, Trace, World};
use hulltrace::mechanism::{self, Rider};
use hulltrace::movement::{Command, MoveError, Movement, Player, Report};
use hulltrace::saved::Save;

type Placed<S> = Entities<S, &'static mut [Slot<S>]>;

/// A row is a hull, a start and an end.
#[inline(always)]
pub fn traces<S: Bits, const DEPTH: usize>(
    mut scene: Scene,
    slots: &'static mut [Slot<S>],
    profile: Profile,
    meter: &mut impl Meter,
) -> Result<(), Error> {
    let (level, entities) = open::<S, DEPTH>(scene.level, slots)?;
    let world = World::new(&level).with_entities(&entities).with_profile(profile);
    let mut checksum = Checksum::new();
    while let Some([hull, numbers @ ..]) = scene.take::<7>() {
        let [x0, y0, z0, x1, y1, z1] = numbers.map(S::with_bits);
        let query = Query::new(*Hull::ALL.get(hull as usize).ok_or(Error::Row)?, [x0, y0, z0], [x1, y1, z1]);
        let mut answer = Ok(Trace::default());
        meter.measure(trace, &world, &query, &mut answer);
        let answer = answer.or(Err(Error::Row))?;
        checksum.add(S::unit_bits(answer.fraction()));
        checksum.add_all(answer.end().map(S::bits));
    }
    meter.finish(JOB, checksum.finish());
    Ok(())
}

/// The player's state comes first. A row is a command, and then a new state if the table changes the player.
#[inline(always)]
pub fn frames<S: Bits, const DEPTH: usize>(
    mut scene: Scene,
    slots: &'static mut [Slot<S>],
    profile: Profile,
    movement: Option<Movement<S>>,
    meter: &mut impl Meter,
) -> Result<(), Error> {
    let (level, entities) = open::<S, DEPTH>(scene.level, slots)?;
    let world = World::new(&level).with_entities(&entities).with_profile(profile);
    let rules = (&world, &movement.ok_or(Error::Constant)?);
    let mut play = Play { player: scene.take_state()?, report: Report::default(), outcome: Ok(()) };
    let mut checksum = Checksum::new();
    while let Some(input) = take_input(&mut scene, &mut play.player)? {
        meter.measure(frame, &rules, &input.command, &mut play);
        play.outcome.or(Err(Error::Row))?;
        checksum.add_all(play.player.save().body().iter().copied());
    }
    meter.finish(JOB, checksum.finish());
    Ok(())
}

/// The rows are those of [`frames`], but the level's doors, lifts and triggers run too. `words` holds their state.
#[inline(always)]
pub fn frames_among_mechanisms<S: Bits, const DEPTH: usize>(
    mut scene: Scene,
    slots: &'static mut [Slot<S>],
    profile: Profile,
    movement: Option<Movement<S>>,
    words: &'static mut [u32],
    meter: &mut impl Meter,
) -> Result<(), Error> {
    let (level, mut entities) = open::<S, DEPTH>(scene.level, slots)?;
    let mechanisms = Baked::new(scene.level).and_then(|baked| baked.mechanisms::<S>()).map_err(Error::Baked)?;
    let mut state = mechanism::State::new(&mechanisms, words).or(Err(Error::Storage))?;
    let running = mechanism::Scene::new(&level, &mechanisms, &mut state, &mut entities).with_profile(profile);
    let movement = movement.ok_or(Error::Constant)?;
    let mut game = Game { running, riders: [Rider::new(scene.take_state()?)], outcome: Ok(()) };
    let mut checksum = Checksum::new();
    while let Some(input) = take_input(&mut scene, &mut game.riders[0].player)? {
        meter.measure(frame_and_tick, &movement, &input, &mut game);
        game.outcome.or(Err(Error::Row))?;
        checksum.add_all(game.riders[0].player.save().body().iter().copied());
    }
    meter.finish(JOB, checksum.finish());
    Ok(())
}

/// What a player asks for in one frame.
struct Input<S> {
    command: Command<S>,
    use_held: bool,
}

/// Takes the next row of a player's table, and gives `player` the state that follows it, if one does.
#[inline(always)]
fn take_input<S: Bits>(scene: &mut Scene, player: &mut Player<S>) -> Result<Option<Input<S>>, Error> {
    let Some([msec, flags, numbers @ ..]) = scene.take::<7>() else {
        return Ok(None);
    };
    let [jump, duck, use_held, has_state] = flags.to_le_bytes().map(|flag| flag != 0);
    let [pitch, yaw, forward, side, up] = numbers.map(S::with_bits);
    let command = Command::new(msec as u16).looking(pitch, yaw).moving(forward, side, up).jumping(jump).ducking(duck);
    if has_state {
        *player = scene.take_state()?;
    }
    Ok(Some(Input { command, use_held }))
}

#[inline(never)]
fn open<S: Bits, const DEPTH: usize>(
    bytes: &'static [u8],
    slots: &'static mut [Slot<S>],
) -> Result<(Level<'static, S, DEPTH>, Placed<S>), Error> {
    let baked = Baked::new(bytes).map_err(Error::Baked)?;
    let level = baked.hull_level::<S, DEPTH>().map_err(Error::Baked)?;
    let mut entities = Entities::new(&level, slots);
    for entity in baked.entities::<S>() {
        entities.insert(&level, entity).or(Err(Error::Storage))?;
    }
    Ok((level, entities))
}

/// A player, and what its last frame gave.
struct Play<S: Bits> {
    player: Player<S>,
    report: Report<S>,
    outcome: Result<(), MoveError>,
}

#[inline(never)]
fn trace<S: Bits, const DEPTH: usize>(
    world: &World<'_, S, DEPTH>,
    query: &Query<S>,
    answer: &mut Result<Trace<S>, QueryError>,
) {
    *answer = world.trace(query);
}

#[inline(never)]
fn frame<S: Bits, const DEPTH: usize>(
    &(world, movement): &(&World<'_, S, DEPTH>, &Movement<S>),
    command: &Command<S>,
    play: &mut Play<S>,
) {
    play.outcome = movement.frame_into(world, &mut play.player, command, &mut play.report);
}

/// A player among a level's mechanisms, and what its last frame gave.
struct Game<'a, S: Bits, const DEPTH: usize> {
    running: mechanism::Scene<'a, S, &'static mut [u32], &'static mut [Slot<S>], DEPTH>,
    riders: [Rider<S>; 1],
    outcome: Result<(), MoveError>,
}

#[inline(never)]
fn frame_and_tick<S: Bits, const DEPTH: usize>(
    movement: &Movement<S>,
    input: &Input<S>,
    game: &mut Game<'_, S, DEPTH>,
) {
    let Game { running, riders, outcome } = game;
    *outcome = running.frame(movement, riders, 0, &input.command, input.use_held, &mut drop).map(drop);
    running.tick(input.command.msec, riders, &mut drop);
}
