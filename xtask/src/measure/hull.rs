//! Scenes in a hull level.

use super::scene::{Bits, Rows, Scene, Work, is_set, open, or_zero};
use super::seeded;
use super::source::{self, OWN};
use crate::cli::table::Table;
use anyhow::{Context, Result};
use hulltrace::hull::{Hull, Query, World};
use hulltrace::mechanism::Rider;
use hulltrace::movement::{Command, Movement, Player};
use hulltrace::saved::Save;
use hulltrace_maps::rules::LoadedHull;
use std::path::Path;

const QUERY: [&str; 7] = ["hull", "x0", "y0", "z0", "x1", "y1", "z1"];
const INPUT: [&str; 11] = ["msec", "pitch", "yaw", "forward", "side", "up", "jump", "duck", "x", "y", "z"];
const VELOCITY: [&str; 3] = ["vx", "vy", "vz"];
const PUSH: [&str; 3] = ["push_x", "push_y", "push_z"];
const BELT: [&str; 3] = ["belt_x", "belt_y", "belt_z"];
const PLAYER: [&str; 6] = ["use", "ducked", "long_jump", "max_speed", "gravity", "friction"];

const ADVICE: &str =
    "in a hull level, give --inputs a table of `hulltrace move`, or --queries one of `hulltrace trace`";

/// Spare slots sharpen the broad phase, but each takes RAM.
const MIN_SLOTS: usize = 16;

pub(super) fn scene<S: Bits>(mut level: LoadedHull<S>, work: &Work) -> Result<Scene> {
    // Playing moves the level's entities.
    let baked = level.map.bake();
    let depth = level.map.level().depth();
    let slots = level.map.entities().iter().count().max(MIN_SLOTS);
    let mut needs = format!("a DEPTH of {depth} and {slots} entity slots");
    let mut arguments =
        format!("scene, {}, hulltrace::hull::Profile::{:?}", source::slots::<S>("hull", slots), level.profile);
    let (mut function, rows) = match work {
        Work::Queries(path) => ("traces", traces(&level.world(), path)?),
        Work::Inputs(path) => ("frames", frames(&mut level, path)?),
        Work::Seeded => {
            let path = seeded::in_hull_level(start(&level)?)?;
            ("frames", frames(&mut level, &path)?)
        }
    };
    if !matches!(work, Work::Queries(_)) {
        arguments += &format!(", {}", movement_source(&level.movement));
        if !level.map.mechanisms().is_empty() {
            let words = level.map.mechanisms().state_words();
            function = "frames_among_mechanisms";
            arguments += &format!(", {}", source::words(words));
            needs = format!("{words} words of state, {needs}");
        }
    }
    let call = format!("{OWN}::hull::{function}::<{}, {depth}>({arguments}, meter)", source::scalar::<S>());
    Ok(Scene { index_bytes: level.map.storage().index_bytes(), ..Scene::new(S::NAME, baked, rows, call, needs) })
}

fn movement_source<S: Bits>(movement: &Movement<S>) -> String {
    let rules = movement.rules();
    let usual = Movement::<S>::for_rules(rules).constants();
    let changed = movement.constants().zip(usual).filter(|(own, usual)| own != usual);
    let set =
        |((name, value), _)| format!(".and_then(|movement| movement.with_constant({name:?}, {value:?}_f64).ok())");
    let changes: String = changed.map(set).collect();
    format!("Some(hulltrace::movement::Movement::for_rules(hulltrace::movement::Rules::{rules:?})){changes}")
}

fn traces<S: Bits>(world: &World<'_, S>, path: &Path) -> Result<Rows> {
    Rows::new(path).read_each(&mut open(path, &QUERY, &[], ADVICE)?, |table, rows| {
        let hull = table.whole("hull", 0..=3)? as usize;
        let query = Query::new(Hull::ALL[hull], table.vector(["x0", "y0", "z0"])?, table.vector(["x1", "y1", "z1"])?);
        let trace = world.trace(&query).map_err(|cause| table.error(cause))?;
        rows.push([hull as u32]);
        rows.push_numbers([query.start, query.end].as_flattened());
        rows.checksum.add(S::unit_bits(trace.fraction()));
        rows.checksum.add_all(trace.end().map(S::bits));
        Ok(())
    })
}

fn frames<S: Bits>(LoadedHull { map, profile, movement, .. }: &mut LoadedHull<S>, path: &Path) -> Result<Rows> {
    let mut scene = map.scene().with_profile(*profile);
    let world = scene.world();
    let mut table = open(path, &INPUT, &[&VELOCITY[..], &PUSH, &BELT, &PLAYER].concat(), ADVICE)?;
    table.start()?;
    if table.whole("msec", 0..=Command::<S>::MAX_MSEC.into())? != 0 {
        return Err(table.error("column msec: the first row gives the start and is not a frame, so it must be 0"));
    }
    let start = Player::new(table.vector(["x", "y", "z"])?).with_velocity(or_zero(&table, VELOCITY)?);
    let start = start.with_ducked(is_set(&table, "ducked")?);
    if world.test_position(start.hull(), start.origin()).map_err(|cause| table.error(cause))?.is_some() {
        return Err(table.error("the start is inside solid; is the table of this level?"));
    }
    let mut riders = [Rider::new(movement.locate(&world, start).map_err(|cause| table.error(cause))?)];

    let mut rows = Rows::new(path);
    rows.push_state(&riders[0].player);
    rows.read_each(&mut table, |table, rows| {
        let command = command(table)?;
        let use_held = is_set(table, "use")?;
        let player = as_the_row_says(riders[0].player, table)?;
        let has_state = player.save() != riders[0].player.save();
        rows.push([command.msec.into()]);
        rows.push_flags([command.jump, command.duck, use_held, has_state].map(u8::from));
        rows.push_numbers(&[command.pitch, command.yaw, command.forward, command.side, command.up]);
        if has_state {
            rows.push_state(&player);
        }
        riders[0].player = player;
        scene.frame(movement, &mut riders, 0, &command, use_held, &mut drop).map_err(|cause| table.error(cause))?;
        scene.tick(command.msec, &mut riders, &mut drop);
        rows.checksum.add_all(riders[0].player.save().body().iter().copied());
        Ok(())
    })
}

fn command<S: Bits>(table: &Table) -> Result<Command<S>> {
    let command = Command::new(table.whole("msec", 1..=Command::<S>::MAX_MSEC.into())? as u16);
    let command = command.looking(table.scalar("pitch")?, table.scalar("yaw")?);
    let [forward, side, up] = table.vector(["forward", "side", "up"])?;
    Ok(command.moving(forward, side, up).jumping(table.flag("jump")?).ducking(table.flag("duck")?))
}

/// The player with what the row's optional columns do to it before its frame.
fn as_the_row_says<S: Bits>(mut player: Player<S>, table: &Table) -> Result<Player<S>> {
    type Setter<S> = fn(Player<S>, S) -> Player<S>;
    let setters: [(_, Setter<S>); 3] = [
        ("max_speed", Player::with_speed_limit),
        ("gravity", Player::with_gravity_scale),
        ("friction", Player::with_friction_scale),
    ];
    for (column, set) in setters {
        if !table.is_blank(column) {
            player = set(player, table.scalar(column)?);
        }
    }
    if !table.is_blank("long_jump") {
        player = player.with_long_jump(table.flag("long_jump")?);
    }
    let unless_zero = |columns| or_zero(table, columns).map(|vector| (vector != [S::default(); 3]).then_some(vector));
    player = unless_zero(PUSH)?.map_or(player, |push| player.pushed(push));
    Ok(unless_zero(BELT)?.map_or(player, |belt| player.conveyed(belt)))
}

/// The place at the first spawn point that has room.
fn start<S: Bits>(LoadedHull { map, .. }: &LoadedHull<S>) -> Result<[f64; 3]> {
    let origin = map.spawn_points().iter().find_map(|point| map.room_at(point));
    Ok(origin.context(seeded::NO_START)?.map(Into::into))
}
