//! `move` in a hull level.

use super::args::Args;
use super::modifiers::{self, Modifiers};
use crate::{output, replay, rows};
use anyhow::{Context, Result};
use hulltrace::Scalar;
use hulltrace::hull::Body;
use hulltrace::movement::Rules;
use hulltrace_inspect::picture::{Path, draw_path};
use hulltrace_maps::bsp::Order;
use std::io::Write;

pub(super) fn play<S: Scalar>(args: &Args) -> Result<()> {
    let loaded = args.level.load_hull::<S>(Order::Server)?;
    let world = loaded.world();
    let movement = &loaded.movement;
    let mut table = replay::open(&args.inputs, &modifiers::columns())?;
    let mut modifiers = Modifiers::new(&table, movement.rules());
    let (start, unplayed) = replay::start::<S>(&mut table)?;
    let start = modifiers.start(&mut table, start)?;
    // Locating the player also stands it up, under rules that have no crouch.
    let mut player = movement.locate(&world, start).map_err(|cause| table.error(cause))?;
    if let Some(body) = world.test_position(player.hull(), player.origin()).map_err(|cause| table.error(cause))? {
        let model = if let Body::Entity(id) = body {
            loaded.map.entities().get(id).and_then(|entity| entity.model())
        } else {
            None
        };
        let body = model.map_or("the world".into(), |model| format!("model {model}"));
        let fault =
            table.error(format_args!("the start is inside solid: {body}; x, y, z is the centre of the player's box"));
        // The other games play frames from inside solid, or may crouch out of it.
        if movement.rules() == Rules::CounterStrike {
            return Err(fault);
        }
        output::note("warning", fault);
    }

    let mut out = rows::output(&(replay::header() + &modifiers.header()), args.svg.is_some())?;
    let mut path = args.svg.as_ref().map(|file| (file, Path::new(&player)));
    replay::write_cells(&mut out, &unplayed, &player)?;
    modifiers.write_cells(&mut out, &player, &player)?;
    writeln!(out)?;
    rows::answer_each(&mut table, &mut out, |table, out| {
        let command = replay::command(table)?;
        player = modifiers.apply(table, player)?;
        let before = player;
        let report = movement.frame(&world, &mut player, &command).map_err(|cause| table.error(cause))?;
        path.iter_mut().for_each(|(_, path)| path.push(command.msec, &player, &report));
        replay::write_cells(out, &command, &player)?;
        modifiers.write_cells(out, &before, &player)?;
        Ok(writeln!(out)?)
    })?;

    let Some((file, path)) = path else { return Ok(()) };
    let picture =
        draw_path(&loaded.map, &path, &args.level.title()).with_context(|| args.level.path.display().to_string())?;
    output::replace_file(file, picture.as_bytes())
}
