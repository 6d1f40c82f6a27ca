//! The ECS layer, used as a server author uses it.

mod crowds;
mod events;
mod machinery;
mod mechanisms;
mod modifiers;
mod objects;
mod placing;
mod props;
mod rollback;
mod sectors;
mod sending;
mod state;
mod traces;
mod traits;

use bevy_ecs::prelude::*;
use hulltrace::Aabb;
use hulltrace_ecs::{Backend, Input, Level, Mover, Profile, Rules, Settings, Tick};
use hulltrace_maps::bsp::Bsp;
use hulltrace_maps::{LevelFile, builtin};
use std::sync::LazyLock;

const BACKENDS: [Backend; 2] = [Backend::F32, Backend::Fixed];

fn rules(backend: Backend, profile: Option<Profile>) -> Rules {
    let mut rules = Rules::default();
    rules.backend = backend;
    rules.profile = profile;
    rules
}

fn load(bytes: &[u8], rules: &Rules) -> Level {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Level::load(&LevelFile::open(&file).unwrap(), rules).unwrap().0
}

/// The room of `hulltrace_tests::works`, in each backend under GoldSrc's trace and ours, and last under version 1
/// of the rules.
fn works() -> impl Iterator<Item = Level> {
    static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
        let bsp = Bsp::parse(&hulltrace_tests::works::works()).unwrap();
        let all = BACKENDS.map(|backend| [None, Some(Profile::Robust)].map(|profile| rules(backend, profile)));
        let mut version_1 = Rules::default();
        version_1.version = 1;
        all.as_flattened().iter().chain([&version_1]).map(|rules| Level::from_bsp(&bsp, rules).unwrap()).collect()
    });
    LEVELS.iter().cloned()
}

/// A level of every kind, backend and profile.
fn all_kinds() -> impl Iterator<Item = Level> {
    static OTHERS: LazyLock<Vec<Level>> = LazyLock::new(|| {
        let tile = [None, Some(Profile::Keen4)].map(|profile| load(builtin::MEADOW, &rules(Backend::F32, profile)));
        [tile, BACKENDS.map(|backend| load(builtin::YARD, &rules(backend, None)))].concat()
    });
    works().chain(OTHERS.iter().cloned())
}

/// A hull, a tile and a sector level.
fn one_of_each_kind() -> impl Iterator<Item = Level> {
    let mut kinds = Vec::new();
    all_kinds().filter(move |level| {
        let is_new = !kinds.contains(&level.kind());
        kinds.push(level.kind());
        is_new
    })
}

/// A world with a level in it.
struct Scene(World);

impl Scene {
    fn new(level: Level) -> Self {
        Self::with(level, 100, 1)
    }

    fn with(level: Level, tick_rate: u32, threads: usize) -> Self {
        let (mut world, mut settings) = (World::new(), Settings::default());
        (settings.tick_rate, settings.threads) = (tick_rate, threads);
        hulltrace_ecs::install(&mut world, level, &settings).unwrap();
        Self(world)
    }

    fn add(&mut self, origin: [f64; 3], input: Input) -> Entity {
        self.0.spawn((Mover::at(origin), input)).id()
    }

    fn crowd(&mut self, count: u32) -> Vec<Entity> {
        (0..count).map(|number| self.0.spawn(Mover::at_spawn_point(number)).id()).collect()
    }

    fn run(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.0.run_schedule(Tick));
    }

    /// Runs ticks and returns their messages of one kind.
    fn collect<M: Message>(&mut self, ticks: usize) -> Vec<M> {
        self.0.resource_mut::<Messages<M>>().clear();
        let tick = |_| {
            self.run(1);
            self.0.resource_mut::<Messages<M>>().drain().collect::<Vec<_>>()
        };
        (0..ticks).flat_map(tick).collect()
    }

    fn mover(&self, entity: Entity) -> Mover {
        *self.0.get(entity).unwrap()
    }

    fn steer(&mut self, entity: Entity, input: Input) {
        *self.0.get_mut(entity).unwrap() = input;
    }

    /// Gives some of the movers new random inputs.
    fn stir(&mut self, movers: &[Entity], random: &mut fastrand::Rng) {
        for &mover in movers {
            if random.u8(..25) == 0 {
                let input = walking(random.f32() * 360.0).jumping(random.u8(..4) == 0).ducking(random.u8(..6) == 0);
                self.steer(mover, input.using(random.bool()));
            }
        }
    }

    #[track_caller]
    fn assert_apart(&self, movers: &[Entity]) {
        let placed = movers.iter().map(|&entity| self.mover(entity)).filter(Mover::is_placed);
        let boxes: Vec<_> = placed.map(|mover| mover.bounds()).collect();
        for (index, a) in boxes.iter().enumerate() {
            let other = boxes[..index].iter().find(|b| overlap(a, b));
            assert!(other.is_none(), "{a:?} overlaps {other:?} in {:?}", self.0.resource::<Level>());
        }
    }
}

fn overlap(a: &Aabb<f64>, b: &Aabb<f64>) -> bool {
    (0..3).all(|axis| a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis])
}

fn walking(yaw: f32) -> Input {
    Input::default().looking(0.0, yaw).moving(1.0, 0.0, 0.0)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}
