//! `move` in a tile level: a start, then the buttons held in each frame.

use super::args::Args;
use super::recorded;
use crate::table::Table;
use crate::tiles::{draw, units};
use crate::{output, rows};
use anyhow::Result;
use hulltrace::tile::{Command, Footing, Hits, Player, Rect};
use hulltrace_inspect::picture::tile::Path;
use hulltrace_maps::rules::LoadedTiles;
use std::io::{self, Write};

const BUTTONS: [&str; 3] = ["left", "right", "jump"];
const OPTIONAL: [&str; 8] = ["up", "down", "x", "y", "vx", "vy", "width", "height"];
const HEADER: &str =
    "left,right,up,down,jump,x,y,vx,vy,width,height,on_ground,on_pole,hit_north,hit_east,hit_south,hit_west";

pub(super) fn play(args: &Args) -> Result<()> {
    let loaded = args.level.load_tiles()?;
    let world = loaded.world();
    let mut table = Table::open(&args.inputs, &BUTTONS, &[&OPTIONAL[..], &recorded::COLUMNS].concat())?;
    if args.svg.is_none() {
        rows::start(&mut table)?;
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

/// The player of the first row, which may leave anything to the level.
fn start(table: &Table, loaded: &LoadedTiles) -> Result<Player> {
    let feet = match (table.is_blank("x") && table.is_blank("y"), loaded.map.spawn_points().first()) {
        (false, _) => [units(table, "x")?, units(table, "y")?],
        (true, Some(&feet)) => feet,
        (true, None) => return Err(table.error("the level has no place to start; give the columns x and y")),
    };
    let [width, height] = Player::standing(loaded.map.level(), feet).actor().bounds().size();
    let limit = i64::from(u16::MAX);
    let or = |column, least, default| {
        Ok::<_, anyhow::Error>(if table.is_blank(column) {
            default
        } else {
            table.whole(column, least..=limit)? as i32
        })
    };
    let size = [or("width", 1, width)?, or("height", 1, height)?];
    let velocity = [or("vx", -limit, 0)?, or("vy", -limit, 0)?];
    let bounds = Rect::standing(feet, size);
    if !loaded.world().is_free(&bounds).map_err(|cause| table.error(cause))? {
        output::note(
            "warning",
            table.error("the start is inside a wall; x, y is the middle of the box's bottom edge, in units"),
        );
    }
    Ok(Player::new(bounds).with_velocity(velocity))
}

/// A blank button is not held.
fn buttons(table: &Table) -> Result<Command> {
    let [left, right, up, down, jump] = ["left", "right", "up", "down", "jump"]
        .map(|column| if table.is_blank(column) { Ok(false) } else { table.flag(column) });
    Ok(Command::NONE.running(left?, right?).climbing(up?, down?).jumping(jump?))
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
