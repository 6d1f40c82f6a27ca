//! The workloads of play in a Doom level, in fixed point.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn program() -> ! {
    hulltrace_firmware::run(hulltrace_workloads::sector_play::run::<hulltrace::Fixed>)
}
