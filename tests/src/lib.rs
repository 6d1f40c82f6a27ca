//! What the tests and the benchmarks share: data, a map writer, and a second implementation of the trace.

pub mod archive;
pub mod data;
pub mod engine;
pub mod exercise;
pub mod mechanism;
pub mod nav;
pub mod plain_server;
pub mod random;
pub mod raw_map;
pub mod reference;
pub mod replay;
mod scene;
pub mod sector;
pub mod seeded;
pub mod shape;
pub mod tile;
pub mod trusted;
pub mod workload;
pub mod works;

pub use scene::{Scene, narrow, widen};

/// Makes a test of a generic function for each backend.
#[macro_export]
macro_rules! in_both_backends {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[test]
            fn float() {
                super::$test::<f32>();
            }

            #[test]
            fn fixed() {
                super::$test::<hulltrace::Fixed>();
            }
        }
    )+};
}
