//! The calls for an existing engine, and making a level with no heap.

use core::hint::black_box;
use hulltrace::Scalar;
use hulltrace::hull::MAX_DEPTH;
use hulltrace::hull::build::{self, BspFile};
use hulltrace::hull::engine::{BodyState, Link, Links, Walker};

type Linked<S> = Links<S, &'static mut [Link<S>]>;
type State<S> = fn(u32) -> Option<BodyState<S>>;

pub(super) fn keep<S: Scalar>() {
    keep!(
        BspFile::new,
        Walker::<S>::new,
        Walker::<S>::walk,
        Walker::<S>::walk_box,
        Walker::<S>::contents,
        Walker::<S>::link_bounds,
        Linked::<S>::new::<MAX_DEPTH>,
        Linked::<S>::link,
        Linked::<S>::unlink,
    );
    black_box::<fn(&BspFile<'static>) -> _>(build::memory_needed);
    black_box::<fn(&BspFile<'static>, &'static mut [u8]) -> _>(|map, memory| build::level::<S, MAX_DEPTH>(map, memory));
    black_box::<fn(&Walker<'static, S>, &Linked<S>, _, State<S>) -> _>(|walker, links, wanted, state| {
        walker.trace(links, wanted, state)
    });
    black_box::<fn(&Walker<'static, S>, &Linked<S>, _, State<S>) -> _>(|walker, links, point, state| {
        walker.point_contents(links, point, state)
    });
}
