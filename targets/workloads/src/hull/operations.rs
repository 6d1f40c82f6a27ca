//! The calls that are timed.

use super::{Backend, World};
use hulltrace::hull::{Contents, Query, QueryError, Trace};
use hulltrace::movement::{Command, MoveError, Movement, Player, Report};

/// One hull trace.
#[inline(never)]
pub fn trace<S: Backend>(world: &World<'_, S>, query: &Query<S>, answer: &mut Result<Trace<S>, QueryError>) {
    *answer = world.trace(query);
}

/// One point lookup.
#[inline(never)]
pub fn contents<S: Backend>(world: &World<'_, S>, point: &[S; 3], answer: &mut Result<Contents, QueryError>) {
    *answer = world.contents(*point);
}

/// One frame of one player.
#[inline(never)]
pub fn frame<S: Backend>(
    &(world, movement): &(&World<'_, S>, &Movement<S>),
    command: &Command<S>,
    (player, report, outcome): &mut (Player<S>, Report<S>, Result<(), MoveError>),
) {
    *outcome = movement.frame_into(world, player, command, report);
}
