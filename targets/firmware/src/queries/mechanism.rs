//! The mechanisms of the hull world.

use core::hint::black_box;
use hulltrace::Scalar;
use hulltrace::baked::Baked;
use hulltrace::hull::Slot;
use hulltrace::mechanism::{self, Mechanisms, Rider, Riders, Target};

type Words = &'static mut [u32];
type State<S> = mechanism::State<S, Words>;
type Scene<S> = mechanism::Scene<'static, S, Words, &'static mut [Slot<S>], 64>;

pub(super) fn keep<S: Scalar>() {
    keep!(
        Baked::mechanisms::<S>,
        Mechanisms::<S>::name,
        Mechanisms::<S>::ends,
        State::<S>::new,
        State::<S>::pose,
        State::<S>::is_moving,
        Scene::<S>::new,
        Scene::<S>::with_profile,
        Scene::<S>::frame,
        Scene::<S>::use_key,
        Scene::<S>::touch,
        Scene::<S>::tick,
        Scene::<S>::move_to,
        Scene::<S>::restore,
        Scene::<S>::restart,
        Scene::<S>::restart_round,
        <&mut [Rider<S>] as Riders<S>>::near,
    );
    black_box::<fn(&State<S>) -> _>(|state| state.awake().count());
    black_box::<fn(&mut Scene<S>, Target<'_>, _, _, _) -> _>(|scene, target, switch, flag, amount| {
        let events = &mut |event| _ = black_box(event);
        scene.fire(target, switch, events)
            + scene.fire_by(target, switch, &mut [], 0, events)
            + scene.set_open(target, flag, events)
            + scene.lock(target, flag)
            + scene.destroy(target, events)
            + scene.damage(target, amount, None, events)
    });
}
