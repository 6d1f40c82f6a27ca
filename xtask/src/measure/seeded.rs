//! Random play from a fixed seed, written as a table that `hulltrace move` takes too.

use crate::folders;
use anyhow::Result;
use fastrand::Rng;
use hulltrace::tile::{Command, Player};
use hulltrace_maps::rules::LoadedTiles;
use std::path::PathBuf;

pub(super) const NO_START: &str =
    "the level has no free place for seeded play to start: give --inputs a table whose first row says where";

const SEED: u64 = 1996;
const FRAMES: usize = 1000;

/// The player keeps to each choice of keys for this many frames.
const HOLD: usize = 20;

/// How many runs are tried in a tile level, for one in which the player does not fall out.
const TRIES: u64 = 100;

/// A player who runs and turns at 60 frames a second, and now and then strafes, jumps or ducks.
pub(super) fn in_hull_level([x, y, z]: [f64; 3]) -> Result<PathBuf> {
    let mut text = format!("msec,pitch,yaw,forward,side,up,jump,duck,x,y,z\n0,0,0,0,0,0,0,0,{x},{y},{z}\n");
    for Keys { yaw, side, jump, other } in running() {
        text += &format!("17,0,{yaw},400,{},0,{jump},{},,,\n", side * 400, u8::from(other == 0));
    }
    write(text)
}

/// A player who runs and turns, now and then strafes, and tries what is ahead of it.
pub(super) fn in_sector_level([x, y, z]: [f64; 3]) -> Result<PathBuf> {
    let run = i32::from(hulltrace::sector::Command::<f32>::RUN);
    let mut text = format!("yaw,forward,side,use,x,y,z\n0,0,0,0,{x},{y},{z}\n");
    for Keys { yaw, side, other, .. } in running() {
        text += &format!("{yaw},{run},{},{},,,\n", side * run, other % 2);
    }
    write(text)
}

/// A player who runs either way and jumps. Of several runs, this is the first that stays longest in the level, and it
/// ends when the player leaves.
pub(super) fn in_tile_level(level: &LoadedTiles, feet @ [x, y]: [i32; 2]) -> Result<PathBuf> {
    let longest = (0..TRIES).rev().map(|run| platforming(level, feet, Rng::with_seed(SEED + run))).max_by_key(Vec::len);
    let mut text = format!("left,right,jump,x,y\n0,0,0,{x},{y}\n");
    for command in longest.unwrap_or_default() {
        let [left, right, jump] = [command.left, command.right, command.jump].map(u8::from);
        text += &format!("{left},{right},{jump},,\n");
    }
    write(text)
}

fn platforming(level: &LoadedTiles, feet: [i32; 2], mut rng: Rng) -> Vec<Command> {
    let world = level.world();
    let mut player = Player::standing(level.map.level(), feet);
    let mut commands = Vec::new();
    let mut is_eastward = true;
    while commands.len() < FRAMES && player.actor().bounds().top <= level.map.level().bounds().bottom {
        is_eastward ^= rng.u8(..5) == 0;
        let command = Command::NONE.running(!is_eastward, is_eastward).jumping(rng.u8(..3) == 0);
        for _ in 0..HOLD {
            if level.movement.frame(&world, &mut player, &command).is_err() {
                return commands;
            }
            commands.push(command);
        }
    }
    commands
}

/// What a running player does in one frame.
#[derive(Clone, Copy)]
struct Keys {
    /// In degrees.
    yaw: i32,
    /// -1, 0 or 1.
    side: i32,
    jump: u8,
    /// From 0 to 9, for a key that only one kind of level has.
    other: u8,
}

fn running() -> Vec<Keys> {
    let mut rng = Rng::with_seed(SEED);
    let mut frames = Vec::new();
    let mut yaw = 0;
    while frames.len() < FRAMES {
        let turn = rng.i32(-5..=5);
        let keys = Keys { yaw, side: rng.i32(-2..=2) / 2, jump: u8::from(rng.u8(..5) == 0), other: rng.u8(..10) };
        for _ in 0..HOLD {
            yaw = (yaw + turn).rem_euclid(360);
            frames.push(Keys { yaw, ..keys });
        }
    }
    frames
}

fn write(text: String) -> Result<PathBuf> {
    let path = folders::scenes().join("seeded-play.csv");
    folders::replace(&path, text)?;
    Ok(path)
}
