//! `move` in a sector level.

use super::args::Args;
use super::recorded;
use crate::output::{self, exact};
use crate::rows;
use crate::sector_bodies::name_of;
use crate::table::Table;
use anyhow::Result;
use hulltrace::Scalar;
use hulltrace::sector::{Command, Event, Filter, Movement, Mover, Side, Thing, Trigger};
use hulltrace_inspect::picture::sector::{Path, draw_path};
use hulltrace_maps::SectorMap;
use hulltrace_maps::rules::LoadedSector;
use std::io::{self, Write};

const REQUIRED: [&str; 6] = ["yaw", "forward", "side", "x", "y", "z"];
const OPTIONAL: [&str; 6] = ["msec", "jump", "use", "vx", "vy", "vz"];

/// Those of a hull level's replay, and then ours.
const HEADER: &str = "msec,pitch,yaw,forward,side,up,jump,duck,x,y,z,vx,vy,vz,on_ground,ducked,water_level,use,events";

/// A tic, to the nearest millisecond.
const TIC_MSEC: u16 = 29;

pub(super) fn play<S: Scalar>(args: &Args) -> Result<()> {
    let LoadedSector { mut map, source, movement, .. } = args.level.load_sector::<S>(None)?;
    let mut table = Table::open(&args.inputs, &REQUIRED, &[&OPTIONAL[..], &recorded::COLUMNS].concat())?;
    table.start()?;
    let unplayed = command::<S>(&table, or_zero)?;
    let start = Mover::new(table.vector(["x", "y", "z"])?);
    let start = start.with_velocity([or_zero(&table, "vx")?, or_zero(&table, "vy")?, or_zero(&table, "vz")?]);
    if recorded::is_of_a_match(&table) {
        // On a server, monsters and other things block nothing.
        let things = map.parts_mut().2;
        Vec::from_iter(things.iter().map(|(id, _)| id)).into_iter().for_each(|id| _ = things.remove(id));
    }
    follow_level(&table, &mut map)?;
    let start = match recorded::state::<Mover<S>>(&table)? {
        Some(mover) => {
            recorded::check_start(&table, &start.origin(), &mover.origin());
            mover
        }
        None => locate(&table, &map, &movement, start)?,
    };
    let own = map.parts_mut().2.insert(Thing::new(start.size(), start.origin()))?;
    let mut mover = start.with_thing(own);

    let mut out = rows::output(HEADER, args.svg.is_some())?;
    let mut path = args.svg.as_ref().map(|file| (file, Path::new(&mover)));
    write_row(&mut out, 0, &unplayed, &mover, &[])?;
    let mut events = Vec::new();
    let mut has_warned = false;
    rows::answer_each(&mut table, &mut out, |table, out| {
        if !(has_warned || table.is_blank("msec") || matches!(table.whole("msec", 0..=1000)?, 28 | 29)) {
            output::note(
                "warning",
                table.error("column msec is ignored: in a sector level each row is a tic of 1/35 s"),
            );
            has_warned = true;
        }
        let command = command(table, Table::scalar)?;
        let (level, state, things) = map.parts_mut();
        events.clear();
        (0..recorded::level_time(table)?.unwrap_or(1)).for_each(|_| state.tic(level, things, drop));
        let note = |event| {
            events.push(event);
            true
        };
        let report = recorded::forgive(table, movement.play(level, state, things, &mut mover, &command, note))?;
        if let Some(given) = recorded::state::<Mover<S>>(table)? {
            mover = given.with_thing(own);
            things.place(own, mover.origin()).map_err(|cause| table.error(cause))?;
        }
        follow_level(table, &mut map)?;
        path.iter_mut().zip(report).for_each(|((_, path), report)| path.push(&mover, &report, &events));
        Ok(write_row(out, TIC_MSEC, &command, &mover, &events)?)
    })?;

    let Some((file, path)) = path else { return Ok(()) };
    let title = source.map_or(args.level.title(), |source| format!("{} {}", args.level.title(), source.name()));
    map.parts_mut().2.remove(own);
    output::replace_file(file, draw_path(&map, &path, &title).as_bytes())
}

/// The player at the start, on whatever ground is there.
fn locate<S: Scalar>(table: &Table, map: &SectorMap<S>, movement: &Movement<S>, start: Mover<S>) -> Result<Mover<S>> {
    let geometry = map.world().with_filter(Filter::WORLD_ONLY);
    if let Some(body) = geometry.test_position(start.size(), start.origin()).map_err(|cause| table.error(cause))? {
        let (word, number) = name_of(body);
        let body = number.map_or("it is outside the map".into(), |number| format!("{word} {number}"));
        return Err(table.error(format_args!("the start is inside solid: {body}; x, y, z is at the player's feet")));
    }
    movement.locate(&map.world(), start).map_err(|cause| table.error(cause))
}

/// Puts the doors and lifts where the current row says, if it does.
fn follow_level<S: Scalar>(table: &Table, map: &mut SectorMap<S>) -> Result<()> {
    let (level, state, _) = map.parts_mut();
    let words = recorded::level_state(table, state.words())?;
    words.map_or(Ok(()), |words| state.load(level, &words).map_err(|_| recorded::misfit(table)))
}

fn or_zero<S: Scalar>(table: &Table, column: &str) -> Result<S> {
    if table.is_blank(column) { Ok(S::default()) } else { table.scalar(column) }
}

/// Only the start's row, whose inputs are not played, may leave a number blank.
fn command<S: Scalar>(table: &Table, number: fn(&Table, &str) -> Result<S>) -> Result<Command<S>> {
    let held = |column| if table.is_blank(column) { Ok(false) } else { table.flag(column) };
    let command = Command::new().jumping(held("jump")?).using(held("use")?);
    Ok(command.looking(number(table, "yaw")?).moving(number(table, "forward")?, number(table, "side")?))
}

fn write_row<S: Scalar>(
    out: &mut impl Write,
    msec: u16,
    command: &Command<S>,
    mover: &Mover<S>,
    events: &[Event],
) -> io::Result<()> {
    let [yaw, forward, side] = [command.yaw, command.forward, command.side].map(exact::<S>);
    write!(out, "{msec},0,{yaw},{forward},{side},0,{},0", u8::from(command.jump))?;
    for &value in [mover.origin(), mover.velocity()].as_flattened() {
        // Adding zero turns -0, which means nothing here, into 0.
        write!(out, ",{}", exact::<S>(value + S::default()))?;
    }
    write!(out, ",{},0,0,{},", u8::from(mover.on_ground()), u8::from(command.using))?;
    for (index, event) in events.iter().enumerate() {
        let trigger = match event.trigger {
            Trigger::Cross => "cross",
            Trigger::Bump => "bump",
            _ => "use",
        };
        let side = if event.side == Side::Front { "front" } else { "back" };
        write!(out, "{}{trigger}:{}:{side}", if index == 0 { "" } else { " " }, event.line)?;
    }
    writeln!(out)
}
