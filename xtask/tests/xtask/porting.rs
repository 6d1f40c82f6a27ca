//! The example firmware of docs/embedded.md.

use std::time::Duration;
use xtask::target::Target;
use xtask::{emulate, firmware};

#[test]
#[ignore = "needs QEMU: `cargo xtask setup`"]
fn a_tiled_map_is_baked_into_a_cortex_m_program_that_runs() {
    let (target, name) = (Target::CortexM0, "hulltrace-tile-example");
    firmware::finish(firmware::cargo("build", &[target]).unwrap().args(["--package", name])).unwrap();
    emulate::succeed(target, &firmware::built(target, name).unwrap(), Duration::from_secs(30)).unwrap();
}
