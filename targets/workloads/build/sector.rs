//! Bakes the sector level and makes its workload's inputs.

use crate::literal::{Literal, slice, vector};
use anyhow::Result;
use fastrand::Rng;
use hulltrace::Fixed;
use hulltrace::sector::{Class, Filter, Part, Size, World};
use hulltrace_maps::doom::{Map, Wad};
use hulltrace_maps::{SectorMap, builtin};
use std::fs;
use std::path::Path;

const MOVES: usize = 500;

/// The longest move, and how far from a line a box's side may start. In units.
const REACH: f32 = 32.0;

pub fn write(out: &Path) -> Result<()> {
    let map = Wad::parse(builtin::YARD)?.map(None)?;
    let level = SectorMap::<f32>::new(&map)?;
    let (world, rng) = (level.world().with_filter(Filter::ALL.for_class(Class::Player)), &mut Rng::with_seed(5));
    let moves: Vec<_> = std::iter::repeat_with(|| short_move(&world, rng)).flatten().take(MOVES).collect();
    write_backend::<Fixed>(out, &map, &moves)?;
    write_backend::<f32>(out, &map, &moves)?;
    let sizes = [level.level().state_words(), level.things().iter().count()];
    Ok(fs::write(out.join("sector-sizes.rs"), format!("{sizes:?}"))?)
}

/// A move of a player from beside a line and near the floor, if one fits there. Half of them are level.
fn short_move(world: &World<'_, f32>, rng: &mut Rng) -> Option<[[f32; 3]; 2]> {
    let [a, b] = world.level().line(rng.u32(..world.level().line_count() as u32))?.ends;
    let (along, is_level) = (rng.f32(), rng.bool());
    let mut within = |reach: f32| (rng.f32() * 2.0 - 1.0) * reach;
    let [x, y] = [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * along + within(16.0 + REACH));
    let floor = world.height(world.level().sector_at([x, y])?, Part::Floor, [x, y])?;
    let start = [x, y, floor + 16.0 + within(15.0)];
    let step = [within(REACH), within(REACH), if is_level { 0.0 } else { within(REACH) }];
    let is_short = step.iter().map(|part| part * part).sum::<f32>() <= REACH * REACH;
    let is_free = world.test_position(Size::player(), start) == Ok(None);
    (is_short && is_free).then_some([start, [0, 1, 2].map(|axis| start[axis] + step[axis])])
}

fn write_backend<S: Literal>(out: &Path, map: &Map, moves: &[[[f32; 3]; 2]]) -> Result<()> {
    fs::write(out.join(format!("sector-{}.baked", S::NAME)), SectorMap::<S>::new(map)?.without_objects().bake())?;
    let moves = slice(moves, |[start, end]| format!("[{}, {}]", vector::<S>(start), vector::<S>(end)));
    Ok(fs::write(out.join(format!("sector-{}.rs", S::NAME)), moves)?)
}
