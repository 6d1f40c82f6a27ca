//! Determinism, snapshots and memory.

use crate::{Scene, all_kinds, works};
use bevy_ecs::prelude::*;
use hulltrace_ecs::{BrushModel, Level, Mover, Rules, Settings, SettingsError, Snapshot};

#[derive(Component)]
struct Unrelated;

impl Scene {
    /// Plays seeded inputs, and returns the hash.
    fn play(&mut self, movers: &[Entity], seed: u64, ticks: usize) -> u64 {
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..ticks {
            self.stir(movers, &mut random);
            self.run(1);
        }
        Snapshot::take(&mut self.0).hash()
    }
}

#[test]
fn the_hash_depends_on_the_inputs_and_not_on_threads_or_other_components() {
    for level in all_kinds() {
        let hash = |threads, seed| {
            let mut scene = Scene::with(level.clone(), 100, threads);
            let movers = scene.crowd(130);
            movers.iter().step_by(threads + 1).for_each(|&mover| _ = scene.0.entity_mut(mover).insert(Unrelated));
            scene.play(&movers, seed, 120)
        };
        let alone = hash(1, 1);
        assert_eq!([hash(2, 1), hash(5, 1)], [alone; 2]);
        assert_ne!(hash(1, 2), alone);
    }
}

#[test]
fn a_restored_world_plays_the_same_again() {
    for level in all_kinds() {
        let mut scene = Scene::new(level);
        let movers = scene.crowd(30);
        let saved_hash = scene.play(&movers, 1, 250);
        let saved = Snapshot::take(&mut scene.0);
        let halt = |scene: &mut Scene| movers.iter().for_each(|&mover| scene.steer(mover, Default::default()));
        halt(&mut scene);
        let first = scene.play(&movers, 2, 250);
        let late = scene.crowd(1)[0];
        scene.run(5);

        saved.restore(&mut scene.0).unwrap();
        assert_eq!((saved.tick(), Snapshot::take(&mut scene.0).hash()), (250, saved_hash));
        assert!(scene.0.get::<Mover>(late).is_none());
        halt(&mut scene);
        assert_eq!(scene.play(&movers, 2, 250), first);
    }
}

#[test]
fn a_steady_tick_allocates_nothing() {
    for level in all_kinds() {
        let mut scene = Scene::new(level);
        let (movers, mut random) = (scene.crowd(24), fastrand::Rng::with_seed(9));
        scene.play(&movers, 1, 300);
        let counted = allocation_counter::measure(|| {
            for _ in 0..500 {
                scene.stir(&movers, &mut random);
                scene.run(1);
            }
        });
        assert_eq!(counted.count_total, 0, "{:?}", scene.0.resource::<Level>());
    }
}

#[test]
fn installing_again_changes_the_level() {
    let mut scene = Scene::new(works().next().unwrap());
    let mover = scene.crowd(1)[0];
    scene.run(10);
    let (course, mut settings) = (Level::builtin(&Rules::default()).unwrap(), Settings::default());
    hulltrace_ecs::install(&mut scene.0, course.clone(), &settings).unwrap();
    scene.run(1);
    assert_eq!(scene.mover(mover).origin(), [-896.0, 256.0, 36.03125]);
    assert_eq!(scene.0.query::<&BrushModel>().iter(&scene.0).count(), 3);

    settings.tick_rate = 0;
    assert_eq!(hulltrace_ecs::install(&mut scene.0, course, &settings), Err(SettingsError::OutOfRange("tick_rate")));
}
