//! What a game extends the core with: saved states, and the arithmetic for rules of its own.

use hulltrace::saved::{Save, State};
use hulltrace::{Scalar, math, movement, sector, tile};

pub(super) fn keep<S: Scalar>() {
    keep_saving::<movement::Player<S>>();
    keep_saving::<sector::Mover<S>>();
    keep_saving::<tile::Actor>();
    keep_saving::<tile::Player>();
    keep!(State::as_words, State::body);
    keep!(
        math::thousandths::<S>,
        math::mul::<S>,
        math::mul_unit::<S>,
        math::div::<S>,
        math::ratio::<S>,
        math::clamp::<S>,
        math::sin_cos::<S>,
        math::add::<S>,
        math::sub::<S>,
        math::scale::<S>,
        math::along::<S>,
        math::lerp::<S>,
        math::dot::<S>,
        math::cross::<S>,
        math::length::<S>,
        math::normalize::<S>,
        math::in_range::<S>,
    );
}

fn keep_saving<T: Save>() {
    keep!(T::save, T::restore, T::from_body);
}
