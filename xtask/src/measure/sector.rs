//! Scenes in a Doom level.

use super::scene::{Bits, Rows, Scene, Work, is_set, open, or_zero};
use super::seeded;
use super::source::{self, OWN};
use anyhow::{Context, Result};
use hulltrace::sector::{Class, Command, Filter, Mover, Query, Size, Thing, World};
use hulltrace_maps::rules::{LoadedSector, Rules};
use std::path::Path;

const QUERY: [&str; 8] = ["radius", "height", "x0", "y0", "z0", "x1", "y1", "z1"];
const INPUT: [&str; 6] = ["yaw", "forward", "side", "x", "y", "z"];
const OPTIONAL: [&str; 5] = ["jump", "use", "vx", "vy", "vz"];

const ADVICE: &str =
    "in a Doom level, give --inputs a table of `hulltrace move`, or --queries one of `hulltrace sweep`";

pub(super) fn scene<S: Bits>(mut level: LoadedSector<S>, rules: &Rules, work: &Work) -> Result<Scene> {
    // Playing adds the player to the level's things, and moves its doors.
    let baked = level.map.bake();
    let words = level.map.level().state_words();
    let slots = level.map.things().iter().count() + 1;
    let storage = format!(
        "{OWN}::sector::Storage {{ words: {}, slots: {} }}",
        source::words(words),
        source::slots::<S>("sector", slots)
    );
    let movement = source::movement(
        "sector",
        &format!("hulltrace::sector::Settings::<{}>::default()", source::scalar::<S>()),
        &rules.constants,
    );
    let play = format!("{OWN}::sector::tics(scene, {storage}, {movement}, meter)");
    let (rows, call) = match work {
        Work::Queries(path) => {
            (sweeps(&level.map.world(), path)?, format!("{OWN}::sector::sweeps(scene, {storage}, meter)"))
        }
        Work::Inputs(path) => (tics(&mut level, path)?, play),
        Work::Seeded => {
            let path = seeded::in_sector_level(start(&level)?)?;
            (tics(&mut level, &path)?, play)
        }
    };
    Ok(Scene::new(S::NAME, baked, rows, call, format!("{words} words of state and {slots} thing slots")))
}

fn sweeps<S: Bits>(world: &World<'_, S>, path: &Path) -> Result<Rows> {
    Rows::new(path).read_each(&mut open(path, &QUERY, &[], ADVICE)?, |table, rows| {
        let size = Size::new(table.scalar("radius")?, table.scalar("height")?);
        let query = Query::new(size, table.vector(["x0", "y0", "z0"])?, table.vector(["x1", "y1", "z1"])?);
        let class = if size.radius == S::default() { Class::Hitscan } else { Class::Player };
        let trace =
            world.with_filter(Filter::ALL.for_class(class)).trace(&query).map_err(|cause| table.error(cause))?;
        rows.push_numbers(&[size.radius, size.height]);
        rows.push_numbers([query.start, query.end].as_flattened());
        rows.checksum.add(S::unit_bits(trace.fraction()));
        rows.checksum.add_all(trace.end().map(S::bits));
        Ok(())
    })
}

fn tics<S: Bits>(LoadedSector { map, movement, .. }: &mut LoadedSector<S>, path: &Path) -> Result<Rows> {
    let mut table = open(path, &INPUT, &OPTIONAL, ADVICE)?;
    table.start()?;
    let start = Mover::new(table.vector(["x", "y", "z"])?).with_velocity(or_zero(&table, ["vx", "vy", "vz"])?);
    let geometry = map.world().with_filter(Filter::WORLD_ONLY);
    if geometry.test_position(start.size(), start.origin()).map_err(|cause| table.error(cause))?.is_some() {
        return Err(table.error("the start is inside solid or outside the map; is the table of this level?"));
    }
    let start = movement.locate(&map.world(), start).map_err(|cause| table.error(cause))?;
    let (level, state, things) = map.parts_mut();
    let mut mover = start.with_thing(things.insert(Thing::new(start.size(), start.origin()))?);

    let mut rows = Rows::new(path);
    rows.push_state(&start);
    rows.read_each(&mut table, |table, rows| {
        let [yaw, forward, side] = table.vector(["yaw", "forward", "side"])?;
        let command = Command::new().looking(yaw).moving(forward, side);
        let command = command.jumping(is_set(table, "jump")?).using(is_set(table, "use")?);
        rows.push_flags([command.jump, command.using, false, false].map(u8::from));
        rows.push_numbers(&[yaw, forward, side]);
        state.tic(level, things, drop);
        movement.play(level, state, things, &mut mover, &command, |_| true).map_err(|cause| table.error(cause))?;
        rows.checksum.add_all(mover.origin().map(S::bits));
        rows.checksum.add_all(mover.velocity().map(S::bits));
        Ok(())
    })
}

/// The first spawn point that is free.
fn start<S: Bits>(level: &LoadedSector<S>) -> Result<[f64; 3]> {
    let origins = level.map.spawn_points().iter().map(|spawn| spawn.origin);
    let mut free = origins.filter(|&origin| level.map.world().test_position(Size::player(), origin) == Ok(None));
    Ok(free.next().context(seeded::NO_START)?.map(Into::into))
}
