//! The workloads of every other rule of the hull world, in f32.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn program() -> ! {
    hulltrace_firmware::run(hulltrace_workloads::hull::rules::run::<f32>)
}
