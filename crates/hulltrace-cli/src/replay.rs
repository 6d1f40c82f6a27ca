//! Replay tables: a start, then a player's input and state for each frame.

use crate::output::exact;
use crate::table::Table;
use anyhow::Result;
use hulltrace::Scalar;
use hulltrace::hull::Hull;
use hulltrace::movement::{Command, Player};
use std::io::{self, Write};
use std::path::Path;

const REQUIRED: [&str; 11] = ["msec", "pitch", "yaw", "forward", "side", "up", "jump", "duck", "x", "y", "z"];
const OPTIONAL: [&str; 4] = ["vx", "vy", "vz", "ducked"];

/// Opens a table that may also have the `extra` columns.
pub(crate) fn open(path: &Path, extra: &[&'static str]) -> Result<Table> {
    Table::open(path, &REQUIRED, &[&OPTIONAL, extra].concat())
}

/// Reads the first row: the player at the start, and the row's inputs, which are not played.
pub(crate) fn start<S: Scalar>(table: &mut Table) -> Result<(Player<S>, Command<S>)> {
    table.start()?;
    if table.whole("msec", 0..=Command::<S>::MAX_MSEC.into())? != 0 {
        return Err(table.error("column msec: the first row gives the start and is not a frame, so it must be 0"));
    }
    let or_zero = |column| if table.is_blank(column) { Ok(S::default()) } else { table.scalar(column) };
    let [pitch, yaw, forward, side, up, vx, vy, vz] =
        ["pitch", "yaw", "forward", "side", "up", "vx", "vy", "vz"].map(or_zero);
    let or_false = |column| if table.is_blank(column) { Ok(false) } else { table.flag(column) };
    let [jump, duck, ducked] = ["jump", "duck", "ducked"].map(or_false);
    let command = Command::new(0).looking(pitch?, yaw?).moving(forward?, side?, up?).jumping(jump?).ducking(duck?);
    Ok((Player::new(table.vector(["x", "y", "z"])?).with_velocity([vx?, vy?, vz?]).with_ducked(ducked?), command))
}

/// The inputs of the frame in the current row.
pub(crate) fn command<S: Scalar>(table: &Table) -> Result<Command<S>> {
    let command = Command::new(table.whole("msec", 1..=Command::<S>::MAX_MSEC.into())? as u16);
    let command = command.looking(table.scalar("pitch")?, table.scalar("yaw")?);
    let [forward, side, up] = table.vector(["forward", "side", "up"])?;
    Ok(command.moving(forward, side, up).jumping(table.flag("jump")?).ducking(table.flag("duck")?))
}

/// The columns that every replay has.
pub(crate) fn header() -> String {
    format!("{},vx,vy,vz,on_ground,ducked,water_level", REQUIRED.join(","))
}

/// Writes the cells under [`header`], without ending the row.
pub(crate) fn write_cells<S: Scalar>(out: &mut impl Write, command: &Command<S>, player: &Player<S>) -> io::Result<()> {
    let &Command { msec, pitch, yaw, forward, side, up, jump, duck, .. } = command;
    write!(out, "{msec}")?;
    [pitch, yaw, forward, side, up].iter().try_for_each(|&value| write!(out, ",{}", exact::<S>(value)))?;
    write!(out, ",{},{}", u8::from(jump), u8::from(duck))?;
    write_numbers(out, &player.origin())?;
    write_numbers(out, &player.velocity())?;
    let ducked = player.hull() == Hull::Crouched;
    write!(out, ",{},{},{}", u8::from(player.on_ground()), u8::from(ducked), player.water_level())
}

/// Writes each number after a comma.
pub(crate) fn write_numbers<S: Scalar>(out: &mut impl Write, numbers: &[S]) -> io::Result<()> {
    // Adding zero turns -0, which means nothing here, into 0.
    numbers.iter().try_for_each(|&value| write!(out, ",{}", exact::<S>(value + S::default())))
}
