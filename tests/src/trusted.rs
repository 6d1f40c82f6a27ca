//! What must hold of a baked level of any kind that is opened without its checks.

use crate::exercise::Aligned;
use crate::{narrow, random};
use fastrand::Rng;
use hulltrace::baked::{Baked, raw};
use hulltrace::{Fixed, hull, movement, sector, tile};
use std::panic;
use zerocopy::FromBytes;

/// Plays a level from a seed. Returns every answer as text, or `None` if the level is refused.
pub type Play = fn(&Baked<'_>, &mut Rng) -> Option<String>;

/// Checks that a file gives the same answers trusted as checked, and that play in damaged copies of it comes to an end.
pub fn check(file: &[u8], play: Play, rounds: u64) {
    let file = Aligned::new(file);
    let [checked, trusted] =
        [Baked::new, Baked::trusted].map(|open| play(&open(file.bytes()).unwrap(), &mut Rng::with_seed(0)).unwrap());
    assert!(checked == trusted);

    let mut changed = 0;
    for round in 0..rounds {
        let copy = damaged(file.bytes(), &mut Rng::with_seed(round));
        match panic::catch_unwind(|| play(&Baked::trusted(copy.bytes()).ok()?, &mut Rng::with_seed(0))) {
            Ok(answers) => changed += u64::from(answers.is_some_and(|answers| answers != checked)),
            Err(cause) => {
                // Only a build with overflow checks may panic, and only for that.
                let message = cause.downcast_ref::<&str>().map(|text| text.to_string());
                let message = message.or(cause.downcast_ref::<String>().cloned()).unwrap_or_default();
                assert!(cfg!(debug_assertions) && message.contains("overflow"), "round {round}: {message}");
            }
        }
    }
    assert!(changed > rounds / 20, "only {changed} damaged levels were played to other answers");
}

/// A copy with up to an eighth of one section's words replaced, often by numbers that pass for indices.
fn damaged(file: &[u8], rng: &mut Rng) -> Aligned {
    let (header, directory) = raw::Header::read_from_prefix(file).unwrap();
    let sections = directory.chunks(size_of::<raw::Section>()).take(header.sections.get() as usize);
    let sections = sections.map(|bytes| raw::Section::read_from_bytes(bytes).unwrap());
    let section = rng.choice(Vec::from_iter(sections.filter(|section| section.length.get() >= 4))).unwrap();

    let mut copy = Aligned::new(file);
    let bytes = &mut copy.bytes_mut()[section.offset.get() as usize..][..section.length.get() as usize];
    let (words, _) = bytes.as_chunks_mut();
    for _ in 0..=rng.usize(..=words.len() / 8) {
        let word = [0, rng.u32(..8), rng.u32(..200), rng.u32(..), 1 << 30, 1 << 31, u32::MAX >> 1, u32::MAX];
        let (place, word) = (rng.usize(..words.len()), rng.choice(word).unwrap());
        // A hull's node that leads to another can close a cycle, which no walk leaves.
        let is_child = header.kind == raw::HULL_KIND && section.tag == raw::NODES && matches!(place % 8, 4 | 5);
        words[place] = if is_child { word | 1 << 30 } else { word }.to_le_bytes();
    }
    copy
}

/// Traces under each profile, alone and in a batch, and a player's frames, in a hull level in fixed point.
pub fn in_hull_level(baked: &Baked<'_>, rng: &mut Rng) -> Option<String> {
    let level: hull::Level<Fixed> = baked.hull_level().ok()?;
    let mut entities = hull::Entities::new(&level, vec![hull::Slot::EMPTY; 32]);
    baked.entities().try_for_each(|entity| entities.insert(&level, entity).map(drop)).ok()?;
    let world = hull::World::new(&level).with_entities(&entities);
    let queries = [(); 32].map(|()| {
        let start = random::near(rng, [0.0, 0.0, 128.0], 512.0);
        let length = [10.0, 600.0][rng.usize(..2)];
        hull::Query::new(hull::Hull::ALL[rng.usize(..4)], narrow(start), narrow(random::near(rng, start, length)))
    });
    let mut traces = [hull::Trace::default(); 32];
    let outcome = world.trace_batch(&queries, &mut traces);
    let mut answers = format!("{outcome:?}{traces:?}");
    for (query, &profile) in queries.iter().zip(hull::Profile::ALL.iter().cycle()).take(10) {
        let world = world.with_profile(profile);
        let mut player = movement::Player::new(query.start);
        let report = movement::Movement::default().frame(&world, &mut player, &movement::Command::new(20));
        answers += &format!("{:?}{:?}{report:?}{player:?}", world.trace(query), world.contents(query.end));
    }
    Some(answers)
}

/// Sweeps, and a player who sets off every kind of special, in a sector level in fixed point.
pub fn in_sector_level(baked: &Baked<'_>, rng: &mut Rng) -> Option<String> {
    use sector::{Class, Command, Event, Movement, Mover, Query, Side, Size, Trigger};

    let level = baked.sector_level::<Fixed>().ok()?;
    let mut state = sector::State::new(&level, vec![0; level.state_words()]).ok()?;
    let mut things = sector::Things::new(vec![sector::Slot::EMPTY; 32]);
    baked.things().try_for_each(|thing| things.insert(thing).map(drop)).ok()?;
    let mut answers = String::new();
    for _ in 0..32 {
        let [start, end] = [(); 2].map(|()| narrow([rng.f32() * 1500.0, rng.f32() * 1000.0, rng.f32() * 64.0]));
        let world = sector::World::new(&level).with_state(&state).with_things(&things);
        answers += &format!("{:?}", world.trace(&Query::new(Size::player(), start, end)));
        for trigger in [Trigger::Cross, Trigger::Bump, Trigger::Use] {
            let line = rng.u32(..=level.line_count() as u32);
            state.activate(&level, Event::new(line, Side::Front, trigger, Class::Player));
        }
        state.tic(&level, &mut things, drop);
        let mut mover = Mover::new(start).with_velocity(narrow([20.0, -9.0, 0.0]));
        let command = Command::new().using(true);
        let outcome = Movement::default().play(&level, &mut state, &mut things, &mut mover, &command, |_| true);
        answers += &format!("{:?}{mover:?}", outcome.is_ok());
    }
    Some(answers)
}

/// Steps under each profile, and a player's frames, in a tile level.
pub fn in_tile_level(baked: &Baked<'_>, rng: &mut Rng) -> Option<String> {
    use tile::{Actor, Command, Movement, Player, Profile, Rect, Step};

    let level = baked.tile_level().ok()?;
    let (all, size, world) = (level.bounds(), level.tile_size(), tile::World::new(&level));
    let mut answers = String::new();
    for _ in 0..64 {
        let start = Rect::standing([rng.i32(all.left..=all.right), rng.i32(all.top..=all.bottom)], [size, size]);
        let step = Step::new(rng.i32(-size..size), rng.i32(-size..size)).sticking(rng.bool());
        for profile in [Profile::Robust, Profile::Keen4, Profile::FullBox] {
            let mut actor = Actor::new(start);
            answers += &format!("{:?}{actor:?}", world.with_profile(profile).step(&mut actor, &step).is_ok());
        }
        let mut player = Player::new(start);
        let command = Command::NONE.running(rng.bool(), rng.bool()).climbing(rng.bool(), rng.bool());
        let outcome = Movement::for_level(&level).frame(&world, &mut player, &command);
        answers += &format!("{:?}{player:?}", outcome.is_ok());
    }
    Some(answers)
}
