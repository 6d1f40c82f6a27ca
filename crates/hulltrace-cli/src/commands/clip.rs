//! `clip`: steps in a tile level.

use crate::level::LevelArgs;
use crate::table::Table;
use crate::table::tile::units;
use crate::tiles::draw;
use crate::{output, rows};
use anyhow::Result;
use hulltrace::tile::{Actor, Faces, Facing, Hits, Rect, Step};
use hulltrace_inspect::picture::tile::Path;
use std::io::Write;
use std::path::PathBuf;

const REQUIRED: [&str; 6] = ["left", "top", "right", "bottom", "dx", "dy"];
const OPTIONAL: [&str; 5] = ["stick", "player", "drop", "nudge", "riding"];

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// A table with the columns left, top, right, bottom, dx, dy, and perhaps stick, player, drop, nudge, riding;
    /// `-` is standard input. 16 units make a pixel.
    #[arg(long, value_name = "FILE")]
    steps: PathBuf,
    /// Also draw the faces, their polarity and the steps.
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    args.svg.as_deref().map_or(Ok(()), |svg| output::refuse_to_overwrite(svg, [&*args.level.path, &*args.steps]))?;
    let loaded = args.level.load_tiles()?;
    let world = loaded.world();
    let mut table = Table::open(&args.steps, &REQUIRED, &OPTIONAL)?;

    let header = format!("{},stick,player,new_left,new_top,hit_north,hit_east,hit_south,hit_west", REQUIRED.join(","));
    let mut out = rows::output(&header, args.svg.is_some())?;
    let mut path = Path::default();
    rows::answer_each(&mut table, &mut out, |table, out| {
        let (mut actor, step, player) = read_step(table)?;
        let start @ Rect { left, top, right, bottom } = actor.bounds();
        world.step(&mut actor, &step).map_err(|cause| table.error(cause))?;
        path.push(start, &actor);
        let end = actor.bounds();
        let Hits { north, east, south, west } = actor.hits();
        write!(out, "{left},{top},{right},{bottom},{},{},{},{player}", step.dx, step.dy, u8::from(step.stick))?;
        Ok(writeln!(out, ",{},{},{north},{east},{south},{west}", end.left, end.top)?)
    })?;
    draw(&args.level, &loaded.map, &path, args.svg.as_deref())
}

/// The current row's actor and step, and its column `player`.
fn read_step(table: &Table) -> Result<(Actor, Step, i64)> {
    let [left, top, right, bottom, dx, dy] = REQUIRED.map(|column| units(table, column));
    let actor = Actor::new(Rect::new(left?, top?, right?, bottom?));
    let step = Step::new(dx?, dy?);
    let or_zero = |column, range| if table.is_blank(column) { Ok(0) } else { table.whole(column, range) };
    let stick = or_zero("stick", 0..=1)?;
    let player = or_zero("player", -1..=1)?;
    let drop = or_zero("drop", 0..=1)?;
    let nudge = or_zero("nudge", 0..=u16::MAX.into())?;
    let riding = or_zero("riding", 0..=1)?;
    let facing = (player != 0).then_some(if player > 0 { Facing::East } else { Facing::West });
    let hits = Hits { north: riding as u8 * Faces::PLATFORM, ..Hits::NONE };
    Ok((
        actor.with_hits(hits),
        step.sticking(stick == 1).facing(facing).dropping(drop == 1).nudging(nudge as u16),
        player,
    ))
}
