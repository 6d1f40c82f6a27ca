//! The queries of the sector world.

use core::hint::black_box;
use hulltrace::baked::Baked;
use hulltrace::movement::Sweep;
use hulltrace::sector::{Crush, Event, Level, Movement, Report, Slot, State, Things, World};
use hulltrace::{Plane, Scalar, convex};

type Words = &'static mut [u32];
type Slots<S> = &'static mut [Slot<S>];

pub(super) fn keep<S: Scalar>() {
    keep!(
        convex::sweep::<S> as fn([Plane<S>; 6], _, _, _) -> Result<Sweep<S, usize>, _>,
        convex::push_out::<S> as fn([Plane<S>; 6], _, _) -> _,
        Baked::sector_level::<S>,
        Level::<S>::sector_at,
        Level::<S>::line,
        Things::<S, Slots<S>>::new,
        Things::<S, Slots<S>>::insert,
        Things::<S, Slots<S>>::place,
        Things::<S, Slots<S>>::remove,
        State::<S, Words>::new,
        State::<S, Words>::load,
        State::<S, Words>::activate,
        State::<S, Words>::is_moving,
        State::<S, Words>::set_height,
        State::<S, Words>::shift::<Slots<S>>,
        State::<S, Words>::shift_polyobject::<Slots<S>>,
        State::<S, Words>::tic::<Slots<S>> as fn(_, _, _, fn(Crush)),
        World::<S>::with_shapes,
        World::<S>::trace,
        World::<S>::test_position,
        World::<S>::push_out,
        World::<S>::height,
        World::<S>::usable_line,
        Movement::<S>::new,
        Movement::<S>::locate,
        Movement::<S>::teleport,
        Movement::<S>::frame,
        Movement::<S>::play::<Words, Slots<S>> as fn(_, _, _, _, _, _, fn(Event) -> bool) -> _,
    );
    black_box::<fn(&Level<'static, S>, _, _) -> _>(|level, start, end| level.crossings(start, end).map(Iterator::last));
    black_box::<fn(&Level<'static, S>, _) -> _>(|level, line| level.special(line)?.actions().last());
    black_box::<fn(&Report<S>) -> _>(|report| report.touches().last());
}
