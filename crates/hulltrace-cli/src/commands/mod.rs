//! One module for each subcommand.

pub(crate) mod bake;
pub(crate) mod bench;
pub(crate) mod bots;
pub(crate) mod clip;
pub(crate) mod completions;
pub(crate) mod demo;
pub(crate) mod export;
pub(crate) mod info;
pub(crate) mod key;
pub(crate) mod movement;
pub(crate) mod nav;
pub(crate) mod objects;
pub(crate) mod play;
pub(crate) mod replay;
pub(crate) mod seams;
pub(crate) mod serve;
pub(crate) mod sweep;
pub(crate) mod token;
pub(crate) mod trace;
pub(crate) mod view;
