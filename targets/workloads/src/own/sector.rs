//! A game's own sweeps and tics in a Doom level.

use super::{Error, JOB, Scene};
use crate::checksum::Checksum;
use crate::{Bits, Meter};
use hulltrace::baked::Baked;
use hulltrace::sector::{
    Class, Command, Filter, Level, Movement, Mover, Query, QueryError, Size, Slot, State, Thing, Things, Trace, World,
};

/// The memory for what moves in a level.
pub struct Storage<S: Bits> {
    /// For its doors, lifts and polyobjects.
    pub words: &'static mut [u32],
    /// For its things, and for the player.
    pub slots: &'static mut [Slot<S>],
}

/// What moves in a level.
struct Moving<S: Bits> {
    state: State<S, &'static mut [u32]>,
    things: Things<S, &'static mut [Slot<S>]>,
}

/// A row is a size, a start and an end. A box is a player's, and a point a shot's.
pub fn sweeps<S: Bits>(mut scene: Scene, storage: Storage<S>, meter: &mut impl Meter) -> Result<(), Error> {
    let (level, moving) = open(scene.level, storage)?;
    let world = World::new(&level).with_state(&moving.state).with_things(&moving.things);
    let mut checksum = Checksum::new();
    while let Some(numbers) = scene.take::<8>() {
        let [radius, height, x0, y0, z0, x1, y1, z1] = numbers.map(S::with_bits);
        let class = if radius == S::default() { Class::Hitscan } else { Class::Player };
        let query = Query::new(Size::new(radius, height), [x0, y0, z0], [x1, y1, z1]);
        let mut answer = Err(QueryError::OutOfRange);
        meter.measure(sweep, &world.with_filter(Filter::ALL.for_class(class)), &query, &mut answer);
        let answer = answer.or(Err(Error::Row))?;
        checksum.add(S::unit_bits(answer.fraction()));
        checksum.add_all(answer.end().map(S::bits));
    }
    meter.finish(JOB, checksum.finish());
    Ok(())
}

/// The player's state comes first. A row is a command.
pub fn tics<S: Bits>(
    mut scene: Scene,
    storage: Storage<S>,
    movement: Option<Movement<S>>,
    meter: &mut impl Meter,
) -> Result<(), Error> {
    let (level, mut moving) = open(scene.level, storage)?;
    let rules = (&level, &movement.ok_or(Error::Constant)?);
    let mover: Mover<S> = scene.take_state()?;
    let thing = moving.things.insert(Thing::new(mover.size(), mover.origin())).or(Err(Error::Storage))?;
    let mut play = Play { moving, mover: mover.with_thing(thing), outcome: Ok(()) };
    let mut checksum = Checksum::new();
    while let Some([flags, numbers @ ..]) = scene.take::<4>() {
        let [jump, using, ..] = flags.to_le_bytes().map(|flag| flag != 0);
        let [yaw, forward, side] = numbers.map(S::with_bits);
        let command = Command::new().looking(yaw).moving(forward, side).jumping(jump).using(using);
        meter.measure(tic, &rules, &command, &mut play);
        play.outcome.or(Err(Error::Row))?;
        checksum.add_all(play.mover.origin().map(S::bits));
        checksum.add_all(play.mover.velocity().map(S::bits));
    }
    meter.finish(JOB, checksum.finish());
    Ok(())
}

#[inline(never)]
fn open<S: Bits>(bytes: &'static [u8], storage: Storage<S>) -> Result<(Level<'static, S>, Moving<S>), Error> {
    let baked = Baked::new(bytes).map_err(Error::Baked)?;
    let level = baked.sector_level::<S>().map_err(Error::Baked)?;
    let state = State::new(&level, storage.words).or(Err(Error::Storage))?;
    let mut things = Things::new(storage.slots);
    baked.things().try_for_each(|thing| things.insert(thing).map(drop)).or(Err(Error::Storage))?;
    Ok((level, Moving { state, things }))
}

/// A player in its level, and what its last tic gave.
struct Play<S: Bits> {
    moving: Moving<S>,
    mover: Mover<S>,
    outcome: Result<(), QueryError>,
}

#[inline(never)]
fn sweep<S: Bits>(world: &World<'_, S>, query: &Query<S>, answer: &mut Result<Trace<S>, QueryError>) {
    *answer = world.trace(query);
}

/// The doors and lifts move, and then the player does.
#[inline(never)]
fn tic<S: Bits>(&(level, movement): &(&Level<'_, S>, &Movement<S>), command: &Command<S>, play: &mut Play<S>) {
    let Moving { state, things } = &mut play.moving;
    state.tic(level, things, drop);
    play.outcome = movement.play(level, state, things, &mut play.mover, command, |_| true).map(drop);
}
