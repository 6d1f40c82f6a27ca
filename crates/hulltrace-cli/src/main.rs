//! The `hulltrace` command: parses arguments, calls the crates, prints.

mod commands;
mod graph;
mod inputs;
mod level;
mod output;
mod queries;
mod replay;
mod rows;
mod rule_flags;
mod sector_bodies;
mod serving;
mod shapes;
#[cfg(test)]
mod snapshot;
mod table;
mod tiles;

use clap::{CommandFactory, Parser};
use std::process::ExitCode;

/// Exact collision in GoldSrc and Quake maps, Doom levels and tile worlds.
#[derive(Parser)]
#[command(name = "hulltrace", version)]
enum Command {
    /// Run a server and bots on loopback for a few seconds, and draw the match.
    Demo(commands::demo::Args),
    /// Show a level's collision in a browser, to fly and walk in.
    View(commands::view::Args),
    /// Play in a browser, against bots or on a server.
    Play(commands::play::Args),
    /// Write a level's collision as an OBJ or glTF mesh.
    Export(commands::export::Args),
    /// Show a level's format, counts, memory and warnings.
    Info(commands::info::Args),
    /// List a level's entities, things or objects, as CSV.
    Objects(commands::objects::Args),
    /// Answer a table of hull traces, as CSV.
    Trace(commands::trace::Args),
    /// Time a table of hull traces on one thread.
    Bench(commands::bench::Args),
    /// Play a table of a player's inputs, as CSV.
    Move(commands::movement::Args),
    /// Find the seams on which a player can pixelwalk.
    Seams(commands::seams::Args),
    /// Find a route through a Doom level, or have a bot walk many.
    Nav(commands::nav::Args),
    /// Write a level in the form that is queried in place, from ROM or for a quick start.
    Bake(commands::bake::Args),
    /// Answer a table of swept boxes, as CSV.
    Sweep(commands::sweep::Args),
    /// Answer a table of steps in a tile level, as CSV.
    Clip(commands::clip::Args),
    /// Run a dedicated server.
    Serve(Box<commands::serve::Args>),
    /// Make a secret key for a server.
    Key(commands::key::Args),
    /// Make a connect token, which lets one player join one server.
    Token(commands::token::Args),
    /// Run headless clients against a server.
    Bots(commands::bots::Args),
    /// Play a recorded match again and check its hashes; draw it, or list one player's moves.
    Replay(commands::replay::Args),
    /// Print completions for a shell.
    Completions(commands::completions::Args),
}

const FINDINGS: u8 = 1;
const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Demo(args) => commands::demo::run(&args),
        Command::View(args) => commands::view::run(&args),
        Command::Play(args) => commands::play::run(&args),
        Command::Export(args) => commands::export::run(&args),
        Command::Info(args) => commands::info::run(&args),
        Command::Objects(args) => commands::objects::run(&args),
        Command::Trace(args) => commands::trace::run(&args),
        Command::Bake(args) => commands::bake::run(&args),
        Command::Move(args) => commands::movement::run(&args),
        Command::Seams(args) => match commands::seams::run(&args) {
            Ok(true) => return ExitCode::from(FINDINGS),
            outcome => outcome.map(drop),
        },
        Command::Nav(args) => commands::nav::run(&args),
        Command::Bench(args) => commands::bench::run(&args),
        Command::Sweep(args) => commands::sweep::run(&args),
        Command::Clip(args) => commands::clip::run(&args),
        Command::Serve(args) => commands::serve::run(&args),
        Command::Key(args) => commands::key::run(&args),
        Command::Token(args) => commands::token::run(&args),
        Command::Bots(args) => match commands::bots::run(&args) {
            Ok(true) => return ExitCode::from(FINDINGS),
            outcome => outcome.map(drop),
        },
        Command::Replay(args) => commands::replay::run(&args),
        Command::Completions(args) => commands::completions::run(&args, Command::command()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as with `| head`.
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::note("error", format_args!("{error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}
