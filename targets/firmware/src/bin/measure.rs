//! A game's own level and table. `cargo xtask measure` writes the call that runs them, with the sizes that they need.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn program() -> ! {
    hulltrace_firmware::run_itemised(|meter| include!(env!("HULLTRACE_SCENE")))
}
