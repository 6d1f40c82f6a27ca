//! The columns of a tile level's tables.

use super::Table;
use anyhow::Result;
use hulltrace::tile::{Command, Player, RANGE, Rect};
use hulltrace_maps::TileMap;
use std::ops::RangeInclusive;

/// The columns that a table of inputs must have.
pub(crate) const BUTTONS: [&str; 3] = ["left", "right", "jump"];

/// The other columns that a table of inputs may have.
pub(crate) const OPTIONAL: [&str; 8] = ["up", "down", "x", "y", "vx", "vy", "width", "height"];

/// The most that a size, a speed or a nudge may be, in units.
pub(crate) const MOST: i64 = u16::MAX as i64;

/// A position or a distance.
pub(crate) fn units(table: &Table, column: &str) -> Result<i32> {
    let range = i64::from(RANGE);
    Ok(table.whole(column, -range..=range - 1)? as i32)
}

/// The whole number in a column, or `default` if that is blank.
pub(crate) fn whole_or(table: &Table, column: &str, range: RangeInclusive<i64>, default: i32) -> Result<i32> {
    Ok(if table.is_blank(column) { default } else { table.whole(column, range)? as i32 })
}

/// The buttons of the current row. A blank button is not held.
pub(crate) fn buttons(table: &Table) -> Result<Command> {
    let [left, right, up, down, jump] = ["left", "right", "up", "down", "jump"]
        .map(|column| if table.is_blank(column) { Ok(false) } else { table.flag(column) });
    Ok(Command::NONE.running(left?, right?).climbing(up?, down?).jumping(jump?))
}

/// The player of the first row, which may leave anything to the level.
pub(crate) fn first_player(table: &Table, map: &TileMap) -> Result<Player> {
    let feet = match (table.is_blank("x") && table.is_blank("y"), map.spawn_points().first()) {
        (false, _) => [units(table, "x")?, units(table, "y")?],
        (true, Some(&feet)) => feet,
        (true, None) => return Err(table.error("the level has no place to start; give the columns x and y")),
    };
    let [width, height] = Player::standing(map.level(), feet).actor().bounds().size();
    let size = [whole_or(table, "width", 1..=MOST, width)?, whole_or(table, "height", 1..=MOST, height)?];
    let velocity = [whole_or(table, "vx", -MOST..=MOST, 0)?, whole_or(table, "vy", -MOST..=MOST, 0)?];
    Ok(Player::new(Rect::standing(feet, size)).with_velocity(velocity))
}
