//! Conversions between a backend's numbers and the builder's `f64`.

use glam::DVec2;
use hulltrace::Scalar;
use hulltrace::sector::{Command, Settings};

/// The speed that a running player gains in a tic.
pub(super) fn running_push<S: Scalar>(settings: &Settings<S>) -> f64 {
    f64::from(Command::<S>::RUN) * real(settings.thrust)
}

pub(super) fn real<S: Scalar>(value: S) -> f64 {
    value.into()
}

/// A number that the backend cannot hold becomes 0. No place is that far out.
pub(super) fn length<S: Scalar>(value: f64) -> S {
    S::from_f64(value).unwrap_or_default()
}

pub(super) fn flat<S: Scalar>(point: [S; 2]) -> DVec2 {
    point.map(real).into()
}

pub(super) fn exact<S: Scalar>(point: DVec2) -> [S; 2] {
    point.to_array().map(length)
}
