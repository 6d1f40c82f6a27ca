//! What the fuzz target does with a WAD or a baked sector level. Tests replay its finds through the same code.

use super::brute_force::checked_trace;
use super::{number, random, vector};
use fastrand::Rng;
use hulltrace::baked::raw::{CHECKED_FROM, checksum};
use hulltrace::sector::{Class, Command, Event, Filter, Movement, Mover, Side, Size, Thing, Trigger};
use hulltrace::{Fixed, Scalar};
use hulltrace_maps::SectorMap;
use hulltrace_maps::doom::Wad;

/// Loads a file in both backends and plays in it. Panics if the grid changes an answer in a map. Returns whether
/// anything loaded.
pub fn wad(file: &[u8]) -> bool {
    let Ok(wad) = Wad::parse(file) else { return baked(file) };
    let Ok(map) = wad.map(wad.map_names().next()) else { return false };
    map.subsectors();
    let seed = file.iter().map(|&byte| u64::from(byte)).sum();
    let fixed = SectorMap::<Fixed>::new(&map).map(|map| play(map, seed, true));
    SectorMap::<f32>::new(&map).map(|map| play(map, seed, true)).or(fixed).is_ok()
}

/// The checksum is put right first, so that damage reaches the checks behind it.
fn baked(file: &[u8]) -> bool {
    let (Some(checked), mut file) = (file.get(CHECKED_FROM..), file.to_vec()) else { return false };
    let sum = checksum(checked);
    file[CHECKED_FROM - 4..CHECKED_FROM].copy_from_slice(&sum.to_le_bytes());
    let fixed = SectorMap::<Fixed>::from_baked(&file).map(|map| play(map, sum.into(), false));
    SectorMap::<f32>::from_baked(&file).map(|map| play(map, sum.into(), false)).or(fixed).is_ok()
}

fn play<S: Scalar>(mut map: SectorMap<S>, seed: u64, has_sound_grid: bool) {
    let (rng, lines) = (&mut Rng::with_seed(seed), map.level().line_count() as u32);
    if lines == 0 {
        return;
    }
    for _ in 0..24 {
        let (world, size, length) = (map.world(), random::size(rng), [30.0, 300.0, 30_000.0][rng.usize(..3)]);
        let start = random::point(rng, &world, size);
        let query = random::move_from(rng, size, start, 0.0..length);
        let trace = world.trace(&query).unwrap();
        assert!((0.0..=1.0).contains(&trace.fraction().into()), "{query:?}");
        world.push_out(size, start).unwrap();
        // Where sectors are not closed, a slope can be met without crossing any of its sector's lines.
        if has_sound_grid
            && map.warnings().is_empty()
            && map.level().parts().slopes.is_empty()
            && map.level().parts().slabs.is_empty()
        {
            checked_trace(&map, map.things(), Filter::ALL, &query);
        }
    }

    let origin = random::point(rng, &map.world(), Size::player());
    let (level, state, things) = map.parts_mut();
    let mut mover = Mover::new(origin).with_thing(things.insert(Thing::new(Size::player(), origin)).unwrap());
    for _ in 0..16 {
        for trigger in [Trigger::Cross, Trigger::Bump, Trigger::Use] {
            state.activate(level, Event::new(rng.u32(..lines), Side::Front, trigger, Class::Player));
        }
        state.tic(level, things, drop);
        mover = mover.with_velocity(vector([(); 3].map(|()| random::between(rng, -200.0..200.0))));
        let command = Command::new().looking(number(rng.u8(..))).using(rng.bool());
        // A mover may leave the range, which is an answer.
        let _ = Movement::default().play(level, state, things, &mut mover, &command, |_| true);
    }
}
