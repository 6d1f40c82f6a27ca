//! `move` in a hull level.

use super::args::Args;
use super::events::{self, EventColumns};
use super::modifiers::{self, Modifiers};
use crate::{output, replay, rows};
use anyhow::{Context, Result};
use hulltrace::Scalar;
use hulltrace::mechanism::Rider;
use hulltrace::movement::Rules;
use hulltrace_inspect::picture::{Path, draw_path};
use hulltrace_maps::bsp::Order;

pub(super) fn play<S: Scalar>(args: &Args) -> Result<()> {
    let mut loaded = args.level.load_hull::<S>(Order::Server)?;
    let world = loaded.world();
    let movement = loaded.movement;
    let mut table = replay::open(&args.inputs, &[&modifiers::columns()[..], &events::COLUMNS].concat())?;
    let columns = EventColumns::new(&table, &loaded.map);
    let mut modifiers = Modifiers::new(&table, movement.rules());
    let (start, unplayed) = replay::start::<S>(&mut table)?;
    let start = modifiers.start(&table, start)?;
    // Locating the player also stands it up, under rules that have no crouch.
    let player = movement.locate(&world, start).map_err(|cause| table.error(cause))?;
    if let Some(body) = world.test_position(player.hull(), player.origin()).map_err(|cause| table.error(cause))? {
        let body = match loaded.map.model_of(body) {
            Some(0) => "the world".into(),
            Some(model) => format!("model {model}"),
            None => "a box".into(),
        };
        let fault =
            table.error(format_args!("the start is inside solid: {body}; x, y, z is the centre of the player's box"));
        // The other games play frames from inside solid, or may crouch out of it.
        if movement.rules() == Rules::CounterStrike {
            return Err(fault);
        }
        output::note("warning", fault);
    }

    let mut out = rows::output(&(replay::header() + &modifiers.header() + &columns.header()), args.svg.is_some())?;
    let mut path = args.svg.as_ref().map(|file| (file, Path::new(&player)));
    replay::write_cells(&mut out, &unplayed, &player)?;
    modifiers.write_cells(&mut out, &player, &player)?;
    let mut scene = loaded.scene();
    columns.end_row(&mut out, events::use_key(&table)?, &[], scene.mechanisms())?;
    let mut riders = [Rider::new(player)];
    let mut happened = Vec::new();
    rows::answer_each(&mut table, &mut out, |table, out| {
        let command = replay::command(table)?;
        let use_held = events::use_key(table)?;
        let before = modifiers.apply(table, riders[0].player)?;
        riders[0].player = before;
        happened.clear();
        let hear = &mut |event| happened.push(event);
        let report =
            scene.frame(&movement, &mut riders, 0, &command, use_held, hear).map_err(|cause| table.error(cause))?;
        scene.tick(command.msec, &mut riders, hear);
        let [Rider { player, .. }] = &riders;
        path.iter_mut().for_each(|(_, path)| path.push(command.msec, player, &report));
        replay::write_cells(out, &command, player)?;
        modifiers.write_cells(out, &before, player)?;
        Ok(columns.end_row(out, use_held, &happened, scene.mechanisms())?)
    })?;

    // The picture shows the level as the player first saw it.
    scene.restart();
    let Some((file, path)) = path else { return Ok(()) };
    let picture =
        draw_path(&loaded.map, &path, &args.level.title()).with_context(|| args.level.path.display().to_string())?;
    output::replace_file(file, picture.as_bytes())
}
