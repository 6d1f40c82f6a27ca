//! The C ABI of hulltrace. `include/hulltrace.h` is generated from these files, and `docs/c-api.md`
//! explains it.
//!
//! # The pointer contract
//!
//! Every `unsafe` function here has the same one, which the header states for C. A pointer may be null or
//! misaligned. If it is neither, it points to a live value of its type, initialised unless it is only
//! written. What a call writes overlaps no other argument and is in use by no other thread. A world is
//! one that `hull_open` gave, whose memory and baked bytes have not since moved or been changed from outside. A
//! player or a movement is zeroed, or holds only what this library wrote into one.

#![no_std]
#![allow(unsafe_code, reason = "a C ABI is raw pointers and exported symbols")]
#![allow(clippy::duplicate_mod, reason = "backend/ is compiled once for each number type")]
#![allow(unreachable_pub, reason = "`pub` marks what C reaches, and cbindgen exports nothing less")]
#![cfg_attr(gba_tile_kit, allow(unused, reason = "that build leaves both backends out"))]

#[cfg(any(unix, windows))]
extern crate std;

mod build_options;
mod common;
mod engine;
mod map_tables;
mod mechanism;
mod objects;
mod opaque;
mod opening;
mod optional;
mod pointer;
mod saved;
mod sector;
mod status;
mod tile;
#[cfg(gba_tile_kit)]
mod tile_builtins;
mod tile_profiles;

#[cfg(not(gba_tile_kit))]
#[path = "."]
mod float {
    use core::primitive::{f32 as Scalar, f32 as Unit};

    macro_rules! symbol {
        ($name:literal) => {
            concat!("ht_f32_", $name)
        };
    }

    mod backend;
}

#[cfg(not(gba_tile_kit))]
#[path = "."]
mod fixed {
    use hulltrace::{Fixed as Scalar, FixedUnit as Unit};

    macro_rules! symbol {
        ($name:literal) => {
            concat!("ht_fixed_", $name)
        };
    }

    mod backend;
}

/// No panic path survives a release build, so a program that links one needs no `abort`.
#[cfg(not(any(unix, windows)))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
