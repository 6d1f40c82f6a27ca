//! The workloads of play in a Doom level, in f32.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn program() -> ! {
    hulltrace_firmware::run(hulltrace_workloads::sector_play::run::<f32>)
}
