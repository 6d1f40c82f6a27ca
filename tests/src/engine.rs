//! Whole moves among changing bodies, as recorded from the engines.

use crate::data::{self, Row};
use crate::narrow;
use crate::reference::Answer;
use hulltrace::hull::Profile;
use hulltrace::hull::engine::{BodyState, Link, Links, Move, MoveKind, Pass};
use hulltrace::{Aabb, Scalar};

/// More than the highest number of a body in any recording.
pub const BODIES: usize = 1024;

/// Each recording's map, the rest of its files' names, and its engine.
pub const RECORDINGS: [(&str, &str, Profile); 5] = [
    ("lq_e0m2", "netquake-play", Profile::NetQuake),
    ("lq_e1m2", "netquake-play", Profile::NetQuake),
    ("lq_e1m2", "netquake-scene", Profile::NetQuake),
    ("nzp_hangar", "goldsrc-scene", Profile::GoldSrcEntity),
    ("nzp_house", "goldsrc-scene", Profile::GoldSrcEntity),
];

/// What a game does to one body between two moves.
#[derive(Clone, Copy)]
pub struct Change<S> {
    /// The body's number.
    pub body: u32,
    /// The body from now on, or `None` if it is unlinked.
    pub state: Option<BodyState<S>>,
    /// The bounds that the body is linked with, unless it changes without linking.
    pub linked: Option<Aabb<S>>,
}

/// One move of a game.
pub struct Call<S> {
    /// What the game did since the move before.
    pub changes: Vec<Change<S>>,
    /// The move.
    pub wanted: Move<S>,
    /// The engine's answer, with the number of the body in place of the model.
    pub answer: Answer,
    /// The engine's contents at the start of the move.
    pub contents: i32,
}

impl<S: Scalar> Call<S> {
    /// Does what the game did before this move.
    #[inline]
    pub fn apply(&self, links: &mut Links<S, Vec<Link<S>>>, states: &mut [Option<BodyState<S>>]) {
        for change in &self.changes {
            states[change.body as usize] = change.state;
            match (change.state, &change.linked) {
                (None, _) => links.unlink(change.body).unwrap(),
                (_, Some(bounds)) => links.link(change.body, bounds).unwrap(),
                (_, None) => {}
            }
        }
    }
}

/// The rows of a file of the engines' vectors in the corpus.
pub fn rows(name: &str) -> Vec<Row> {
    data::rows(&data::corpus(&format!("bsp/engine-vectors/{name}.csv")))
}

/// The answer of a row of the engines' vectors. They do not record the node.
pub fn answer(row: &Row) -> Answer {
    Answer { in_open: row["in_open"] != 0.0, in_water: row["in_water"] != 0.0, ..data::answer(row) }
}

/// Reads one of [`RECORDINGS`].
pub fn calls<S: Scalar>(map: &str, kind: &str) -> Vec<Call<S>> {
    let call = |mut row: Row| {
        row.insert("model".into(), row["body"]);
        Call { changes: Vec::new(), wanted: wanted(&row), answer: answer(&row), contents: row["contents"] as i32 }
    };
    let mut calls: Vec<_> = rows(&format!("{map}.{kind}.moves")).into_iter().map(call).collect();
    let mut linked_at = [0.0; BODIES];
    for row in rows(&format!("{map}.{kind}.bodies")) {
        let body = row["body"] as u32;
        let is_linked_again = std::mem::replace(&mut linked_at[body as usize], row["linked"]) != row["linked"];
        calls[row["call"] as usize].changes.push(Change {
            body,
            state: (row["linked"] != 0.0).then(|| state(&row)),
            linked: is_linked_again.then(|| aabb(&row, "lo_", "hi_")),
        });
    }
    calls
}

fn vector<S: Scalar>(row: &Row, prefix: &str, suffix: &str) -> [S; 3] {
    narrow(["x", "y", "z"].map(|axis| row[&format!("{prefix}{axis}{suffix}")]))
}

fn aabb<S: Scalar>(row: &Row, min: &str, max: &str) -> Aabb<S> {
    Aabb { min: vector(row, min, ""), max: vector(row, max, "") }
}

fn number(cell: f32) -> Option<u32> {
    (cell >= 0.0).then_some(cell as u32)
}

fn state<S: Scalar>(row: &Row) -> BodyState<S> {
    let has = |flag: u32| row["flags"] as u32 & flag != 0;
    let mut body = BodyState::from_box(aabb(row, "min_", "max_"));
    body.model = number(row["model"]);
    body.origin = vector(row, "", "");
    body.angles = narrow(["pitch", "yaw", "roll"].map(|name| row[name]));
    body.solid = row["solid"] != 0.0;
    body.owner = number(row["owner"]);
    body.monster = has(1);
    body.point_sized = has(2);
    body.pushable = has(4);
    body.monster_clip = has(8);
    body.see_through = has(16);
    body.world_brush = has(32);
    body.contents = row["contents"] as i32;
    body
}

fn wanted<S: Scalar>(row: &Row) -> Move<S> {
    let has = |option: u32| row["options"] as u32 & option != 0;
    let mut wanted = Move::new(vector(row, "", "0"), vector(row, "", "1"), aabb(row, "min_", "max_"));
    wanted.kind = [MoveKind::Normal, MoveKind::NoMonsters, MoveKind::Missile][row["type"] as usize];
    wanted.pass = number(row["pass"]).map(|body| {
        let mut pass = Pass::new(body);
        pass.owner = number(row["pass_owner"]);
        pass.point_sized = row["pass_wide"] == 0.0;
        pass
    });
    wanted.ignore_glass = has(1);
    wanted.monster_clip = has(2);
    wanted.line = has(4);
    wanted.world_brushes_only = has(8);
    wanted
}
