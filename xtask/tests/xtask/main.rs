//! Tests of the xtask. Those that need its tools are ignored, and `.ci/run` runs them.

mod corpus;
mod figures;
mod kit;
mod measure;
mod porting;
mod project;
mod proofs;
mod rom;
