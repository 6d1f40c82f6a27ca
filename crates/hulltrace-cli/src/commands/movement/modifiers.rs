//! The optional columns of `move` in a hull level: the long jump, a speed limit, and base velocity with the scales.
//!
//! They come in three groups. The output has each group of which the input has any column.

use crate::output;
use crate::replay::write_numbers;
use crate::table::Table;
use anyhow::Result;
use hulltrace::Scalar;
use hulltrace::movement::{Player, Rules};
use std::io::{self, Write};
use std::ops::RangeInclusive;

const PUSH: [&str; 3] = ["push_x", "push_y", "push_z"];
const BELT: [&str; 3] = ["belt_x", "belt_y", "belt_z"];
const BASE: [&str; 3] = ["base_x", "base_y", "base_z"];

const BASE_GROUP: [&str; 11] =
    [PUSH[0], PUSH[1], PUSH[2], BELT[0], BELT[1], BELT[2], "gravity", "friction", BASE[0], BASE[1], BASE[2]];

/// Every column of the three groups.
pub(super) fn columns() -> Vec<&'static str> {
    [&["long_jump", "max_speed"], &BASE_GROUP[..]].concat()
}

/// The groups that a table has, and the inputs of its current row that the player does not keep.
pub(super) struct Modifiers<S> {
    has_long_jump: bool,
    has_max_speed: bool,
    has_base_group: bool,
    push: [S; 3],
    belt: [S; 3],
    /// The gravity scale as the row gives it: a player holds 1 in place of 0.
    gravity: Option<S>,
    rules: Rules,
    /// The inputs that the rules ignore, and that a warning has named.
    ignored: Vec<&'static str>,
}

impl<S: Scalar> Modifiers<S> {
    pub(super) fn new(table: &Table, rules: Rules) -> Self {
        Self {
            has_long_jump: table.has("long_jump"),
            has_max_speed: table.has("max_speed"),
            has_base_group: BASE_GROUP.iter().any(|column| table.has(column)),
            push: [S::default(); 3],
            belt: [S::default(); 3],
            gravity: None,
            rules,
            ignored: Vec::new(),
        }
    }

    /// The columns that follow those of every replay, each after a comma.
    pub(super) fn header(&self) -> String {
        let groups = [
            (self.has_long_jump, &["long_jump"][..]),
            (self.has_max_speed, &["max_speed"]),
            (self.has_base_group, &BASE_GROUP),
        ];
        let columns = groups.into_iter().filter(|&(present, _)| present).flat_map(|(_, columns)| columns);
        columns.flat_map(|&column| [",", column]).collect()
    }

    /// The player of the first row, which may start with a base velocity. That row's push and belt are not played.
    pub(super) fn start(&mut self, table: &Table, player: Player<S>) -> Result<Player<S>> {
        let player = self.read(table, player)?;
        Ok(player.with_base_velocity(velocity(table, BASE)?))
    }

    /// The player as the current row's inputs leave it, before that row's frame.
    pub(super) fn apply(&mut self, table: &Table, player: Player<S>) -> Result<Player<S>> {
        let mut player = self.read(table, player)?;
        let none = [S::default(); 3];
        if self.push != none {
            player = player.pushed(self.push);
        }
        if self.belt != none {
            player = player.conveyed(self.belt);
        }
        if self.rules == Rules::QuakeWorld {
            self.warn_if_given(table, "push", self.push != none);
            self.warn_if_given(table, "belt", self.belt != none);
            self.warn_if_given(table, "friction", !table.is_blank("friction") && player.friction_scale().into() != 1.0);
        }
        if self.rules != Rules::HalfLife {
            self.warn_if_given(table, "long_jump", player.has_long_jump());
        }
        Ok(player)
    }

    /// A blank cell leaves the player's long jump, limit or scale as it is.
    fn read(&mut self, table: &Table, mut player: Player<S>) -> Result<Player<S>> {
        if !table.is_blank("long_jump") {
            player = player.with_long_jump(table.flag("long_jump")?);
        }
        if let Some(limit) = number(table, "max_speed", 0..=4096)? {
            player = player.with_speed_limit(limit);
        }
        if self.has_base_group {
            self.gravity = number(table, "gravity", -64..=64)?;
            if let Some(scale) = self.gravity {
                player = player.with_gravity_scale(scale);
            }
            if let Some(scale) = number(table, "friction", 0..=64)? {
                player = player.with_friction_scale(scale);
            }
            self.push = velocity(table, PUSH)?;
            self.belt = velocity(table, BELT)?;
        }
        Ok(player)
    }

    fn warn_if_given(&mut self, table: &Table, input: &'static str, is_given: bool) {
        if is_given && !self.ignored.contains(&input) {
            self.ignored.push(input);
            output::note("warning", table.error(format_args!("the {} rules ignore {input}", self.rules)));
        }
    }

    /// Writes the cells under [`Self::header`]. `before` is the player as the frame began, and `after` as it ended.
    pub(super) fn write_cells(&self, out: &mut impl Write, before: &Player<S>, after: &Player<S>) -> io::Result<()> {
        if self.has_long_jump {
            write!(out, ",{}", u8::from(before.has_long_jump()))?;
        }
        if self.has_max_speed {
            write_numbers(out, &[before.speed_limit().unwrap_or_default()])?;
        }
        if self.has_base_group {
            write_numbers(out, &self.push)?;
            write_numbers(out, &self.belt)?;
            write_numbers(out, &[self.gravity.unwrap_or(before.gravity_scale()), before.friction_scale()])?;
            write_numbers(out, &after.base_velocity())?;
        }
        Ok(())
    }
}

/// The number in a column, unless it is blank.
fn number<S: Scalar>(table: &Table, column: &str, range: RangeInclusive<i16>) -> Result<Option<S>> {
    if table.is_blank(column) { Ok(None) } else { table.scalar_within(column, range).map(Some) }
}

/// The velocity in three columns, of which a blank one is zero.
fn velocity<S: Scalar>(table: &Table, columns: [&str; 3]) -> Result<[S; 3]> {
    let [x, y, z] = columns.map(|column| number(table, column, -i16::MAX..=i16::MAX).map(Option::unwrap_or_default));
    Ok([x?, y?, z?])
}
