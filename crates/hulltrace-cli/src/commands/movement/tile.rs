//! `move` in a tile level: a start, then the buttons held in each frame.

use super::args::Args;
use super::recorded;
use crate::table::Table;
use crate::table::tile::{BUTTONS, OPTIONAL, buttons, first_player};
use crate::tiles::draw;
use crate::{output, rows};
use anyhow::Result;
use hulltrace::tile::{Command, Footing, Hits, Player};
use hulltrace_inspect::picture::tile::Path;
use hulltrace_maps::rules::LoadedTiles;
use std::io::{self, Write};

const HEADER: &str =
    "left,right,up,down,jump,x,y,vx,vy,width,height,on_ground,on_pole,hit_north,hit_east,hit_south,hit_west";

pub(super) fn play(args: &Args) -> Result<()> {
    let loaded = args.level.load_tiles()?;
    let world = loaded.world();
    let mut table = Table::open(&args.inputs, &BUTTONS, &[&OPTIONAL[..], &recorded::COLUMNS].concat())?;
    if args.svg.is_none() {
        table.start()?;
    } else if !table.advance()? {
        // A table with only its header asks for a picture of the whole level.
        rows::output(HEADER, true)?.flush()?;
        return draw(&args.level, &loaded.map, &Path::default(), args.svg.as_deref());
    }
    let mut player = start(&table, &loaded)?;
    if let Some(given) = recorded::state::<Player>(&table)? {
        recorded::check_start(&table, &player.actor().bounds().feet(), &given.actor().bounds().feet());
        player = given;
    }
    let unplayed = buttons(&table)?;

    let mut out = rows::output(HEADER, args.svg.is_some())?;
    let mut path = Path::default();
    write_row(&mut out, &unplayed, &player)?;
    rows::answer_each(&mut table, &mut out, |table, out| {
        let command = buttons(table)?;
        let from = player.actor().bounds();
        recorded::forgive(table, loaded.movement.frame(&world, &mut player, &command))?;
        player = recorded::state(table)?.unwrap_or(player);
        path.push(from, player.actor());
        Ok(write_row(out, &command, &player)?)
    })?;
    draw(&args.level, &loaded.map, &path, args.svg.as_deref())
}

/// The player of the first row, with a warning if it is inside a wall.
fn start(table: &Table, loaded: &LoadedTiles) -> Result<Player> {
    let player = first_player(table, &loaded.map)?;
    let bounds = player.actor().bounds();
    if !loaded.world().is_free(&bounds).map_err(|cause| table.error(cause))? {
        output::note(
            "warning",
            table.error("the start is inside a wall; x, y is the middle of the box's bottom edge, in units"),
        );
    }
    Ok(player)
}

fn write_row(out: &mut impl Write, command: &Command, player: &Player) -> io::Result<()> {
    let Hits { north, east, south, west } = player.actor().hits();
    let [x, y] = player.actor().bounds().feet();
    let [width, height] = player.actor().bounds().size();
    let [vx, vy] = player.velocity();
    let [left, right, up, down, jump] =
        [command.left, command.right, command.up, command.down, command.jump].map(u8::from);
    let [on_ground, on_pole] = [Footing::Ground, Footing::Pole].map(|footing| u8::from(player.footing() == footing));
    write!(out, "{left},{right},{up},{down},{jump},{x},{y},{vx},{vy},{width},{height}")?;
    writeln!(out, ",{on_ground},{on_pole},{north},{east},{south},{west}")
}
