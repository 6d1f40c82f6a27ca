//! Reads any bytes as a PK3 or a PAK, and the maps in it.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    hulltrace_tests::archive::exercise(file);
});
