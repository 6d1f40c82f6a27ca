//! The queries of the hull world.

use core::hint::black_box;
use hulltrace::Scalar;
use hulltrace::baked::Baked;
use hulltrace::hull::{Entities, Level, Slot, World};
use hulltrace::movement::{Movement, Player};

const DEPTH: usize = 64;

pub(super) fn keep<S: Scalar>() {
    type Set<S> = Entities<S, &'static mut [Slot<S>]>;
    keep!(
        Baked::new,
        Baked::hull_level::<S, DEPTH>,
        Level::<S, DEPTH>::hull_box,
        Set::<S>::new::<DEPTH>,
        Set::<S>::insert::<DEPTH>,
        Set::<S>::set::<DEPTH>,
        Set::<S>::remove,
        // With an unknown profile, this links every profile's code.
        World::<S, DEPTH>::with_profile,
        World::<S, DEPTH>::with_filter,
        World::<S, DEPTH>::trace,
        World::<S, DEPTH>::trace_batch,
        World::<S, DEPTH>::test_position,
        World::<S, DEPTH>::is_inside,
        World::<S, DEPTH>::contents,
        Movement::<S>::new,
        // With unknown rules, these link every game's code.
        Movement::<S>::for_rules,
        Movement::<S>::with_rules,
        Player::<S>::pushed,
        Player::<S>::conveyed,
        Player::<S>::teleported,
    );
    black_box::<fn(_, &World<'static, S, DEPTH>, _, _) -> _>(|rules, world, player, command| {
        Movement::<S>::frame(rules, world, player, command)
    });
    black_box::<fn(_, &World<'static, S, DEPTH>, _) -> _>(|rules, world, player| {
        Movement::<S>::locate(rules, world, player)
    });
}
