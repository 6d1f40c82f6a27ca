//! The recorded replays, and seeded play to go beyond them.

use crate::data::{self, Row, corpus, fixture};
use crate::{narrow, random};
use fastrand::Rng;
use hulltrace::Scalar;
use hulltrace::movement::{Command, Player, Rules};
use std::path::Path;

/// A player's inputs and states, as the game's own code played them.
pub struct Replay {
    /// The file's name without `.csv`: the map, the rules unless they are the default, and the case, with dots between.
    pub name: String,
    /// The start, then a row for each frame.
    pub rows: Vec<Row>,
}

impl Replay {
    /// The replay of ours with this name.
    pub fn named(name: &str) -> Self {
        let folder = if name.matches('.').count() == 2 { "rules-replays" } else { "replays" };
        Self::read(&fixture(folder), name)
    }

    /// Every replay of plain Counter-Strike, by name.
    pub fn all() -> Vec<Self> {
        Self::read_all(&fixture("replays"), "")
    }

    /// Every replay on our own maps of Half-Life, of QuakeWorld and of base velocity, by name.
    pub fn of_other_rules() -> Vec<Self> {
        Self::read_all(&fixture("rules-replays"), "")
    }

    /// Every replay on the corpus's maps, by name.
    pub fn on_real_maps() -> Vec<Self> {
        Self::read_all(&corpus("movement/rules-replays"), "lq_")
    }

    fn read(folder: &Path, name: &str) -> Self {
        Self { name: name.into(), rows: data::rows(&folder.join(format!("{name}.csv"))) }
    }

    fn read_all(folder: &Path, prefix: &str) -> Vec<Self> {
        let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> =
            files.filter(|file| file.starts_with(prefix) && !file.ends_with(".seams.csv")).collect();
        names.sort();
        names.iter().map(|file| Self::read(folder, file.trim_end_matches(".csv"))).collect()
    }

    /// The rules that it was played by.
    pub fn rules(&self) -> Rules {
        self.name.split('.').nth(1).and_then(Rules::from_name).unwrap_or_default()
    }

    /// The name of its map.
    pub fn map(&self) -> &str {
        self.name.split('.').next().unwrap()
    }

    /// The player at the start.
    pub fn start<S: Scalar>(&self) -> Player<S> {
        Player::new(narrow(origin(&self.rows[0])))
    }
}

/// A row's origin.
pub fn origin(row: &Row) -> [f32; 3] {
    ["x", "y", "z"].map(|name| row[name])
}

/// A row's velocity.
pub fn velocity(row: &Row) -> [f32; 3] {
    ["vx", "vy", "vz"].map(|name| row[name])
}

/// A row's inputs.
pub fn command<S: Scalar>(row: &Row) -> Command<S> {
    let [pitch, yaw, _] = narrow([row["pitch"], row["yaw"], 0.0]);
    let [forward, side, up] = narrow(["forward", "side", "up"].map(|name| row[name]));
    Command::new(row["msec"] as u16)
        .looking(pitch, yaw)
        .moving(forward, side, up)
        .jumping(row["jump"] != 0.0)
        .ducking(row["duck"] != 0.0)
}

/// The vector in a row's columns `name_x`, `name_y` and `name_z`. It is zero if the row lacks them.
pub fn vector(row: &Row, name: &str) -> [f32; 3] {
    ["x", "y", "z"].map(|axis| row.get(&format!("{name}_{axis}")).copied().unwrap_or(0.0))
}

/// The player as a row's optional inputs leave it, before that row's frame.
pub fn prepared<S: Scalar>(player: Player<S>, row: &Row) -> Player<S> {
    let number = |name: &str, absent: f32| S::from_f64(row.get(name).copied().unwrap_or(absent).into()).unwrap();
    let mut player = player
        .with_gravity_scale(number("gravity", 1.0))
        .with_friction_scale(number("friction", 1.0))
        .with_speed_limit(number("max_speed", 0.0))
        .with_long_jump(row.get("long_jump") == Some(&1.0));
    if vector(row, "push") != [0.0; 3] {
        player = player.pushed(narrow(vector(row, "push")));
    }
    if vector(row, "belt") != [0.0; 3] {
        player = player.conveyed(narrow(vector(row, "belt")));
    }
    player
}

/// Endless play at `msec` a frame: running, turning, strafing, jumping and ducking, each for a while.
pub fn random_play<S: Scalar>(seed: u64, msec: u16) -> impl Iterator<Item = Command<S>> {
    let mut rng = Rng::with_seed(seed);
    let (mut held, mut yaw, mut pitch, mut turn, mut left) = (Command::new(msec), 0.0, 0.0, 0.0, 0);
    std::iter::repeat_with(move || {
        if left <= 0 {
            left = rng.i32(30..900);
            let mut key = |choices: [i16; 5]| S::from_int(choices[rng.usize(..5)]);
            held = held.moving(key([250, 250, 250, 0, -250]), key([0, 0, 0, 250, -250]), key([0, 0, 0, 0, 200]));
            held = held.jumping(rng.u8(..4) == 0).ducking(rng.u8(..6) == 0);
            (pitch, turn) =
                (random::spread(&mut rng, 60.0), if rng.bool() { random::spread(&mut rng, 0.2) } else { 0.0 });
            yaw = [yaw, rng.f32() * 360.0, f32::from(rng.u8(..8)) * 45.0][rng.usize(..3)];
        }
        left -= i32::from(msec);
        yaw = (yaw + turn * f32::from(msec)).rem_euclid(360.0);
        let [pitch, yaw, _] = narrow([pitch, yaw, 0.0]);
        held.looking(pitch, yaw)
    })
}
