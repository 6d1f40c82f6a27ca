//! What the fuzz targets do with an input. Tests replay their finds through the same code.

use crate::reference::Answer;
use crate::{narrow, random};
use fastrand::Rng;
use hulltrace::baked::{Baked, raw};
use hulltrace::hull::build::{self, BspFile, Built};
use hulltrace::hull::{Entities, Hull, Level, Profile, Query, Slot, Trace, World};
use hulltrace::mechanism::{Rider, Scene, State, Switch};
use hulltrace::movement::{Command, Movement, Player};
use hulltrace::{Fixed, Scalar};
use hulltrace_maps::bsp::{Bsp, Placement};
use hulltrace_maps::{HullLevel, HullMap};
use zerocopy::IntoBytes;

/// Reads a map and traces through it in both backends. Panics if the index or the batch changes an
/// answer. Returns whether the map loaded.
pub fn bsp(file: &[u8]) -> bool {
    // The file's last bytes choose the moves.
    let seed = file.last_chunk().copied().map_or(0, u64::from_le_bytes);
    traces_with_no_heap::<Fixed>(file, seed);
    traces_with_no_heap::<f32>(file, seed);
    let Ok(bsp) = Bsp::parse(file) else {
        return false;
    };
    traces::<Fixed>(&bsp, seed);
    if let Ok(mut map) = HullMap::<Fixed>::from_bsp(&bsp, 0, &Placement::default()) {
        mechanisms(&mut map.scene());
    }
    traces::<f32>(&bsp, seed).is_some()
}

fn traces<S: Scalar>(bsp: &Bsp, seed: u64) -> Option<()> {
    let plain = HullLevel::<S>::with_budget(bsp, 0).ok()?;
    let indexed = HullLevel::<S>::with_budget(bsp, 12_000).expect("the index cannot make a level invalid");
    let entities = Placement::default().place(bsp, plain.view()).ok()?;

    let mut rng = Rng::with_seed(seed);
    let profile = Profile::ALL[rng.usize(..Profile::ALL.len())];
    let [plain, indexed] =
        [&plain, &indexed].map(|level| World::new(level.view()).with_entities(&entities).with_profile(profile));
    let queries = moves(&mut rng);

    let mut batched = [Trace::default(); 48];
    let outcome = indexed.trace_batch(&queries, &mut batched);
    assert_eq!(outcome.is_ok(), queries.iter().all(|query| plain.trace(query).is_ok()));
    for (query, batched) in queries.iter().zip(&batched) {
        let expected = plain.trace(query);
        assert_eq!(indexed.trace(query), expected, "{query:?}");
        assert_eq!(indexed.test_position(query.hull, query.start), plain.test_position(query.hull, query.start));
        assert_eq!(indexed.contents(query.start), plain.contents(query.start));
        if let Ok(trace) = expected {
            assert_eq!(Answer::of(batched), Answer::of(&trace), "{query:?}");
            assert!(
                (0.0..=1.0).contains(&trace.fraction().into()) && trace.end().iter().all(|&x| x.into().is_finite())
            );
        }
    }
    Some(())
}

/// Makes levels with the core's own reader, which nothing has checked the file for.
fn traces_with_no_heap<S: Scalar>(file: &[u8], seed: u64) -> Option<()> {
    let map = BspFile::new(file).ok()?;
    let needed = build::memory_needed(&map).ok()?;
    let [mut least, mut more] = [0, 1 + seed as usize % 20_000].map(|spare| vec![0; needed + spare]);
    let plain: Built<'_, S> = build::level(&map, &mut least).ok()?;
    let indexed: Built<'_, S> = build::level(&map, &mut more).expect("the index cannot make a level invalid");
    for query in moves(&mut Rng::with_seed(seed)) {
        assert_eq!(World::new(&indexed.level).trace(&query), World::new(&plain.level).trace(&query), "{query:?}");
    }
    Some(())
}

fn moves<S: Scalar>(rng: &mut Rng) -> [Query<S>; 48] {
    [(); 48].map(|()| {
        let start = random::near(rng, [0.0, 0.0, 128.0], 512.0);
        let length = [10.0, 40.0, 600.0, 15_000.0][rng.usize(..4)];
        Query::new(Hull::ALL[rng.usize(..4)], narrow(start), narrow(random::near(rng, start, length)))
    })
}

/// Opens bytes as a baked level, with their checksum put right, and queries whatever opens. A forged
/// index may change answers, so this only looks for panics and hangs. Returns whether it opened.
pub fn baked(file: &[u8]) -> bool {
    fn query<S: Scalar>(file: &[u8]) -> Option<()> {
        let baked = Baked::new(file).ok()?;
        let level: Level<S> = baked.hull_level().ok()?;
        let mut entities = Entities::new(&level, vec![Slot::EMPTY; 32]);
        for entity in baked.entities().take(32) {
            entities.insert(&level, entity).expect("the entities of a level that opened can be placed");
        }
        let queries = moves(&mut Rng::with_seed(raw::checksum(file).into()));
        for &profile in Profile::ALL {
            let world = World::new(&level).with_entities(&entities).with_profile(profile);
            let _ = world.trace_batch(&queries, &mut [Trace::default(); 48]);
            for query in &queries {
                let _ = (world.trace(query), world.test_position(query.hull, query.start), world.contents(query.end));
            }
        }
        let tables = baked.mechanisms().ok()?;
        let mut state = State::new(&tables, vec![0; tables.state_words()]).expect("there are enough words");
        mechanisms(&mut Scene::new(&level, &tables, &mut state, &mut entities));
        Some(())
    }
    let mut file = Aligned::new(file);
    file.reseal();
    query::<f32>(file.bytes()).or_else(|| query::<Fixed>(file.bytes())).is_some()
}

/// Sets off the first mechanisms of a scene in every way, each with a player at its origin. This only looks for panics
/// and hangs, and checks that every state that comes of it can be restored.
pub fn mechanisms<S: Scalar>(scene: &mut Scene<'_, S, Vec<u32>, Vec<Slot<S>>>) {
    let (tables, command) = (scene.mechanisms(), Command::new(40).moving(S::from_int(200), S::default(), S::default()));
    for id in tables.ids().take(48) {
        let origin = scene.state().pose(tables, id).expect("every mechanism is somewhere").origin;
        let above = origin.map(|coordinate| coordinate.into() as f32);
        let mut riders = [origin, narrow([above[0], above[1], (above[2] + 45.0).min(16_000.0)])]
            .map(|at| Rider::new(Player::new(at)));
        scene.fire_by(id, Switch::Toggle, &mut riders, 0, &mut |_| {});
        for (rider, msec) in [(0, 10), (1, 1000), (1, 130)] {
            let _ = scene.frame(&Movement::default(), &mut riders, rider, &command, true, &mut |_| {});
            scene.tick(msec, &mut riders, &mut |_| {});
        }
        scene.damage(id, 100, None, &mut |_| {});
    }
    let words = scene.state().words().to_vec();
    assert_eq!(scene.restore(&words), Ok(()));
}

/// Bytes at a multiple of 4.
pub struct Aligned(Vec<u32>, usize);

impl Aligned {
    /// Copies them.
    pub fn new(bytes: &[u8]) -> Self {
        let mut aligned = Self(vec![0; bytes.len().div_ceil(4)], bytes.len());
        aligned.bytes_mut().copy_from_slice(bytes);
        aligned
    }

    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.0.as_bytes()[..self.1]
    }

    /// The bytes, to change.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0.as_mut_bytes()[..self.1]
    }

    /// Puts the checksum of a baked level right.
    pub fn reseal(&mut self) {
        if let Some((start, checked)) = self.bytes_mut().split_at_mut_checked(raw::CHECKED_FROM) {
            start[12..].copy_from_slice(&raw::checksum(checked).to_le_bytes());
        }
    }
}
