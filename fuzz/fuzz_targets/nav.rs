//! Reads any bytes as a baked level with a navigation graph, and searches and walks whatever opens.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    hulltrace_tests::nav::exercise::baked(file);
});
