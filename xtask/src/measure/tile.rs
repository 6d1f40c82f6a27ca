//! Scenes in a tile level.

use super::scene::{Rows, Scene, Work, is_set, open};
use super::seeded;
use super::source::{self, OWN};
use crate::cli::table::tile::{BUTTONS, MOST, OPTIONAL, buttons, first_player, units, whole_or};
use anyhow::{Context, Result};
use hulltrace::tile::{Actor, Faces, Facing, Hits, PIXEL, Player, Rect, Step, World};
use hulltrace::{Fixed, Scalar};
use hulltrace_maps::rules::{LoadedTiles, Rules};
use std::path::Path;

const STEP: [&str; 6] = ["left", "top", "right", "bottom", "dx", "dy"];
const STEP_OPTIONS: [&str; 5] = ["stick", "player", "drop", "nudge", "riding"];

const ADVICE: &str = "in a tile level, give --inputs a table of `hulltrace move`, or --queries one of `hulltrace clip`";

pub(super) fn scene(level: &LoadedTiles, rules: &Rules, work: &Work) -> Result<Scene> {
    let world =
        format!("scene, hulltrace::tile::Profile::{:?}, hulltrace::tile::Edge::{:?}", level.profile, level.edge);
    let movement = source::movement("tile", "hulltrace::tile::Settings::for_level(level)", &rules.constants);
    let play = format!("{OWN}::tile::frames({world}, |level| {movement}, meter)");
    let (rows, call) = match work {
        Work::Queries(path) => (steps(&level.world(), path)?, format!("{OWN}::tile::steps({world}, meter)")),
        Work::Inputs(path) => (frames(level, path)?, play),
        Work::Seeded => (frames(level, &seeded::in_tile_level(level, start(level)?)?)?, play),
    };
    Ok(Scene::new(Fixed::NAME, level.map.bake(), rows, call, "no storage".into()))
}

fn steps(world: &World<'_>, path: &Path) -> Result<Rows> {
    Rows::new(path).read_each(&mut open(path, &STEP, &STEP_OPTIONS, ADVICE)?, |table, rows| {
        let [left, top, right, bottom, dx, dy] = STEP.map(|column| units(table, column));
        let numbers @ [left, top, right, bottom, dx, dy] = [left?, top?, right?, bottom?, dx?, dy?];
        let player = whole_or(table, "player", -1..=1, 0)?;
        let facing = (player != 0).then_some(if player > 0 { Facing::East } else { Facing::West });
        let step = Step::new(dx, dy).sticking(is_set(table, "stick")?).dropping(is_set(table, "drop")?).facing(facing);
        let step = step.nudging(whole_or(table, "nudge", 0..=MOST, 0)? as u16);
        let north = if is_set(table, "riding")? { Faces::PLATFORM } else { 0 };
        rows.push(numbers.map(|units| units as u32));
        rows.push([step.nudge.into()]);
        rows.push_flags([step.stick.into(), step.drop.into(), player as u8, north]);

        let mut actor = Actor::new(Rect::new(left, top, right, bottom)).with_hits(Hits { north, ..Hits::NONE });
        world.step(&mut actor, &step).map_err(|cause| table.error(cause))?;
        rows.checksum.add_all(actor.bounds().feet().map(|units| units as u32));
        Ok(())
    })
}

fn frames(level: &LoadedTiles, path: &Path) -> Result<Rows> {
    let world = level.world();
    let mut table = open(path, &BUTTONS, &OPTIONAL, ADVICE)?;
    table.start()?;
    let mut player = first_player(&table, &level.map)?;
    // The first row's buttons are not played, but a row that holds something else is no start.
    buttons(&table)?;

    let mut rows = Rows::new(path);
    rows.push_state(&player);
    rows.read_each(&mut table, |table, rows| {
        let command = buttons(table)?;
        rows.push_flags([command.left, command.right, command.up, command.down].map(u8::from));
        rows.push([command.jump.into()]);
        level.movement.frame(&world, &mut player, &command).map_err(|cause| table.error(cause))?;
        rows.checksum.add_all(player.actor().bounds().feet().map(|units| units as u32));
        Ok(())
    })
}

/// The feet of a player at a spawn point that is free, or else on the floor that is nearest to the level's middle.
fn start(level: &LoadedTiles) -> Result<[i32; 2]> {
    let view = level.map.level();
    let is_free = |feet| level.world().is_free(&Player::standing(view, feet).actor().bounds()) == Ok(true);
    if let Some(&feet) = level.map.spawn_points().iter().find(|&&feet| is_free(feet)) {
        return Ok(feet);
    }
    let Rect { left, top, right, bottom } = view.bounds();
    let size = view.tile_size();
    let columns = (left + size / 2..right).step_by(size as usize);
    let places = columns.flat_map(|x| (top + size - 1..bottom).step_by(size as usize).map(move |y| [x, y]));
    let floors = places.filter(|&[x, y]| is_free([x, y]) && !is_free([x, y + PIXEL]));
    floors
        .min_by_key(|[x, y]| x.abs_diff(left.midpoint(right)) + y.abs_diff(top.midpoint(bottom)))
        .context(seeded::NO_START)
}
