//! The inputs as a Rust expression.

use super::play::{Frame, Stretch};
use super::queries::Queries;
use crate::literal::{Literal, slice, vector};
use hulltrace::hull::Query;

/// An expression of type `Inputs<S>`.
pub fn inputs<S: Literal>(queries: &Queries, play: &[Stretch]) -> String {
    let level = |name| format!(r#"hulltrace::include_baked!(concat!(env!("OUT_DIR"), "/{}-{name}.baked"))"#, S::NAME);
    format!(
        "Inputs {{ indexed: {}, plain: {}, factory: {}, short_moves: {}, long_moves: {}, points: {}, play: {} }}",
        level("indexed"),
        level("plain"),
        level("factory"),
        slice(&queries.short_moves, query::<S>),
        slice(&queries.long_moves, query::<S>),
        slice(&queries.points, vector::<S>),
        slice(play, stretch::<S>),
    )
}

fn query<S: Literal>(query: &Query<f32>) -> String {
    format!("Query::new(Hull::{:?}, {}, {})", query.hull, vector::<S>(&query.start), vector::<S>(&query.end))
}

fn stretch<S: Literal>(Stretch { start, frames }: &Stretch) -> String {
    format!(
        "Stretch {{ origin: {}, velocity: {}, ducked: {}, commands: {} }}",
        vector::<S>(&[start.x, start.y, start.z]),
        vector::<S>(&[start.vx, start.vy, start.vz]),
        start.ducked != 0,
        slice(frames, command::<S>),
    )
}

fn command<S: Literal>(frame: &Frame) -> String {
    let [pitch, yaw, forward, side, up] = [frame.pitch, frame.yaw, frame.forward, frame.side, frame.up].map(S::literal);
    let (msec, jump, duck) = (frame.msec, frame.jump != 0, frame.duck != 0);
    format!(
        "Command::new({msec}).looking({pitch}, {yaw}).moving({forward}, {side}, {up}).jumping({jump}).ducking({duck})"
    )
}
