//! Each link-time proof must fail for a program that breaks its rule, on every target.

use std::time::Duration;
use xtask::cross::{Subject, prove};
use xtask::target::Target;
use xtask::{emulate, firmware};

fn check_refused(example: &str, targets: impl IntoIterator<Item = Target>, reason: &str) {
    for target in targets {
        let outcome = prove(&[target], &[Subject { name: example, is_example: true, is_fixed: true }]);
        let error = outcome.expect_err(&format!("{example} passed on {target}"));
        assert!(error.chain().any(|cause| cause.to_string().starts_with(reason)), "{target}: {error:#}");
    }
}

#[test]
#[ignore = "needs the cross tools: `cargo xtask setup`"]
fn a_program_that_allocates_is_refused() {
    check_refused("allocates", Target::ALL, "a program needs an allocator");
}

#[test]
#[ignore = "needs the cross tools: `cargo xtask setup`"]
fn a_program_that_can_panic_is_refused() {
    check_refused("panics", Target::ALL, "a program can panic");
}

/// The emulator must give the stale value too, or it could hide such a fault in the workloads.
#[test]
#[ignore = "needs the cross tools: `cargo xtask setup`"]
fn a_load_delay_fault_is_refused_and_shows_on_the_emulator() {
    check_refused("load-delay", [Target::Psx], "a loaded value is used too soon");
    let program = firmware::built(Target::Psx, "examples/load-delay").unwrap();
    emulate::succeed(Target::Psx, &program, Duration::from_secs(30)).unwrap();
}

#[test]
#[ignore = "needs the cross tools: `cargo xtask setup`"]
fn a_fixed_point_program_that_calls_soft_float_is_refused() {
    let targets = Target::ALL.into_iter().filter(|target| target.has_soft_float());
    check_refused("uses-float", targets, "a fixed-point program calls soft float");
}
