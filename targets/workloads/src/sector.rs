//! The workload of the sector world.

use crate::checksum::Checksum;
use crate::{Bits, Job, Meter};
use hulltrace::baked::{Baked, BakedError};
use hulltrace::sector::{Class, Filter, Query, QueryError, Size, Slot, State, StateError, ThingError, Things, World};
use hulltrace::{Fixed, include_baked};

/// The words of the level's state, and its things.
const SIZES: [usize; 2] = include!(concat!(env!("OUT_DIR"), "/sector-sizes.rs"));

/// A number backend, with the level and the moves in its numbers. They lie in ROM.
pub trait Backend: Bits {
    /// The baked level.
    const LEVEL: &'static [u8];
    /// The start and the end of each move.
    const MOVES: &'static [[[Self; 3]; 2]];
}

impl Backend for Fixed {
    const LEVEL: &'static [u8] = include_baked!(concat!(env!("OUT_DIR"), "/sector-fixed.baked"));
    const MOVES: &'static [[[Self; 3]; 2]] = include!(concat!(env!("OUT_DIR"), "/sector-fixed.rs"));
}

impl Backend for f32 {
    const LEVEL: &'static [u8] = include_baked!(concat!(env!("OUT_DIR"), "/sector-f32.baked"));
    const MOVES: &'static [[[Self; 3]; 2]] = include!(concat!(env!("OUT_DIR"), "/sector-f32.rs"));
}

/// Why the workload stopped.
#[derive(Debug)]
#[cfg_attr(not(target_family = "wasm"), derive(defmt::Format))]
pub enum Error {
    /// The level was refused.
    Baked(BakedError),
    /// Its state did not fit.
    State(StateError),
    /// A thing was refused.
    Thing(ThingError),
    /// A query was refused.
    Query(QueryError),
}

/// The calls that are timed.
mod operations {
    use hulltrace::Scalar;
    use hulltrace::sector::{Query, QueryError, Trace, World};

    #[inline(never)]
    pub(super) fn sweep<S: Scalar>(world: &World<'_, S>, query: &Query<S>, answer: &mut Result<Trace<S>, QueryError>) {
        *answer = world.trace(query);
    }
}

/// Sweeps a player among the level's geometry, flags, polyobjects and things.
pub fn run<S: Backend>(meter: &mut impl Meter) -> Result<(), Error> {
    let baked = Baked::new(S::LEVEL).map_err(Error::Baked)?;
    let level = baked.sector_level::<S>().map_err(Error::Baked)?;
    let (mut words, mut slots) = ([0; SIZES[0]], [Slot::EMPTY; SIZES[1]]);
    let state = State::new(&level, words.as_mut_slice()).map_err(Error::State)?;
    let mut things = Things::new(slots.as_mut_slice());
    baked.things().try_for_each(|thing| things.insert(thing).map(drop)).map_err(Error::Thing)?;
    let filter = Filter::ALL.for_class(Class::Player);
    let world = World::new(&level).with_state(&state).with_things(&things).with_filter(filter);

    let mut checksum = Checksum::new();
    for &[start, end] in S::MOVES {
        let mut answer = Err(QueryError::OutOfRange);
        meter.measure(operations::sweep, &world, &Query::new(Size::player(), start, end), &mut answer);
        let trace = answer.map_err(Error::Query)?;
        checksum.add_all(trace.end().map(S::bits));
        checksum.add_all(trace.normal().unwrap_or_default().map(S::unit_bits));
        checksum.add_all([S::unit_bits(trace.fraction()), trace.line().unwrap_or(u32::MAX)]);
    }
    meter.finish(Job { workload: "sector-sweep", map: "yard", plain: false }, checksum.finish());
    Ok(())
}
