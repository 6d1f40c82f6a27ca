//! `move` in a hull level.

use super::args::Args;
use super::events::{self, EventColumns};
use super::modifiers::{self, Modifiers};
use super::recorded;
use crate::table::Table;
use crate::{output, replay, rows};
use anyhow::{Context, Result};
use hulltrace::Scalar;
use hulltrace::hull::Slot;
use hulltrace::mechanism::{Rider, Scene};
use hulltrace::movement::{Player, Rules};
use hulltrace_inspect::picture::{Path, draw_path};
use hulltrace_maps::bsp::Order;
use hulltrace_maps::rules::LoadedHull;

pub(super) fn play<S: Scalar>(args: &Args) -> Result<()> {
    let mut loaded = args.level.load_hull::<S>(Order::Server)?;
    let movement = loaded.movement;
    let mut table =
        replay::open(&args.inputs, &[&modifiers::columns()[..], &events::COLUMNS, &recorded::COLUMNS].concat())?;
    let columns = EventColumns::new(&table, &loaded.map);
    let mut modifiers = Modifiers::new(&table, movement.rules());
    let (start, unplayed) = replay::start::<S>(&mut table)?;
    let start = modifiers.start(&table, start)?;
    let player = match recorded::state::<Player<S>>(&table)? {
        Some(player) => {
            recorded::check_start(&table, &start.origin(), &player.origin());
            player
        }
        None => locate(&table, &loaded, start)?,
    };

    let mut out = rows::output(&(replay::header() + &modifiers.header() + &columns.header()), args.svg.is_some())?;
    let mut path = args.svg.as_ref().map(|file| (file, Path::new(&player)));
    replay::write_cells(&mut out, &unplayed, &player)?;
    modifiers.write_cells(&mut out, &player, &player)?;
    let mut scene = loaded.scene();
    follow_level(&table, &mut scene)?;
    columns.end_row(&mut out, events::use_key(&table)?, &[], scene.mechanisms())?;
    let mut riders = [Rider::new(player)];
    let mut happened = Vec::new();
    rows::answer_each(&mut table, &mut out, |table, out| {
        let command = replay::command(table)?;
        let use_held = events::use_key(table)?;
        happened.clear();
        let hear = &mut |event| happened.push(event);
        let level_time = recorded::level_time(table)?;
        level_time.inspect(|&msec| scene.tick(msec, &mut riders, hear));
        let before = modifiers.apply(table, riders[0].player)?;
        riders[0].player = before;
        let report = recorded::forgive(table, scene.frame(&movement, &mut riders, 0, &command, use_held, hear))?;
        let report = report.unwrap_or_default();
        if level_time.is_none() {
            scene.tick(command.msec, &mut riders, hear);
        }
        riders[0].player = recorded::state(table)?.unwrap_or(riders[0].player);
        follow_level(table, &mut scene)?;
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

/// The player at the start, on whatever ground is there.
fn locate<S: Scalar>(table: &Table, loaded: &LoadedHull<S>, start: Player<S>) -> Result<Player<S>> {
    let world = loaded.world();
    let movement = loaded.movement;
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
    Ok(player)
}

/// Puts the doors and lifts where the current row says, if it does.
fn follow_level<S: Scalar>(table: &Table, scene: &mut Scene<'_, S, Vec<u32>, Vec<Slot<S>>>) -> Result<()> {
    let words = recorded::level_state(table, scene.state().words())?;
    words.map_or(Ok(()), |words| scene.restore(&words).map_err(|_| recorded::misfit(table)))
}
