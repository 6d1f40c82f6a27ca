//! Pieces of the Rust expression that runs a scene.

use hulltrace::Scalar;
use hulltrace_maps::rules::Constants;

/// The module of the firmware's functions.
pub(super) const OWN: &str = "hulltrace_workloads::own";

/// The name of a backend's type.
pub(super) fn scalar<S: Scalar>() -> &'static str {
    if S::NAME == f32::NAME { "f32" } else { "hulltrace::Fixed" }
}

/// `count` empty slots of the core's `module`.
pub(super) fn slots<S: Scalar>(module: &str, count: usize) -> String {
    let slot = format!("hulltrace::{module}::Slot");
    format!("hulltrace_workloads::storage!({slot}<{}>, {slot}::EMPTY, {count})", scalar::<S>())
}

/// `count` words of state.
pub(super) fn words(count: usize) -> String {
    format!("hulltrace_workloads::storage!(u32, 0, {count})")
}

/// An `Option` of the `Movement` of the core's `module`, from the `defaults` of its settings and these constants.
/// The loader has checked that each name is a field's.
pub(super) fn movement(module: &str, defaults: &str, constants: &Constants) -> String {
    let set = |(name, value)| format!("settings.{name} = {OWN}::Constant::nearest({value:?}_f64)?; ");
    let changes: String = constants.iter().map(set).collect();
    let binding = if changes.is_empty() { "let" } else { "let mut" };
    format!("(|| {{ {binding} settings = {defaults}; {changes}hulltrace::{module}::Movement::new(settings).ok() }})()")
}
