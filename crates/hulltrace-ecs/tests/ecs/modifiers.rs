//! A mover's own gravity, friction, speed limit and base velocity.

use crate::{Scene, all_kinds, assert_near, walking, works};
use bevy_ecs::prelude::*;
use hulltrace::Aabb;
use hulltrace_ecs::{Input, Level, Modifiers, Snapshot, Teleport, Trigger};
use hulltrace_maps::LevelKind;

impl Scene {
    /// A mover at rest on the floor in the south-west of the works, with its modifiers changed.
    fn modified(level: Level, change: impl FnOnce(&mut Modifiers)) -> (Self, Entity) {
        let mut scene = Self::new(level);
        let entity = scene.add([-400.0, -400.0, 37.0], Input::default());
        scene.run(20);
        let level = scene.0.resource::<Level>();
        let mut modifiers = level.modifiers(&scene.mover(entity)).unwrap();
        assert_eq!(modifiers, Modifiers::default());
        change(&mut modifiers);
        let mover = level.with_modifiers(&scene.mover(entity), &modifiers).unwrap();
        scene.0.entity_mut(entity).insert(mover);
        (scene, entity)
    }
}

#[test]
fn half_the_gravity_doubles_a_jump() {
    for level in works() {
        let (mut scene, mover) = Scene::modified(level, |own| own.gravity_scale = 0.5);
        scene.steer(mover, Input::default().jumping(true));
        scene.run(67);
        assert_near(scene.mover(mover).origin()[2], 36.0 + 2.0 * 45.0, 0.5);
    }
}

#[test]
fn a_speed_limit_may_be_below_or_above_that_of_the_rules() {
    for (level, limit) in works().zip([100.0, 400.0, 400.0, 100.0]) {
        let (mut scene, mover) = Scene::modified(level, |own| own.speed_limit = Some(limit));
        scene.steer(mover, walking(0.0));
        scene.run(100);
        assert_near(scene.mover(mover).velocity()[0], limit, 0.5);
    }
}

#[test]
fn a_base_velocity_throws_a_mover_which_slides_on_without_friction() {
    for level in works() {
        let (mut scene, mover) = Scene::modified(level, |own| {
            own.base_velocity = [200.0, 0.0, 0.0];
            own.friction_scale = 0.0;
        });
        scene.run(100);
        assert_near(scene.mover(mover).origin()[0], -200.0, 4.0);
    }
}

#[test]
fn modifiers_are_hashed_and_restored_and_outlast_a_teleport() {
    let level = works().next().unwrap();
    let (mut plain, _) = Scene::modified(level.clone(), |_| {});
    let (mut scene, mover) = Scene::modified(level, |own| own.gravity_scale = 0.25);
    let snapshot = Snapshot::take(&mut scene.0);
    assert_ne!(snapshot.hash(), Snapshot::take(&mut plain.0).hash());

    let around = Aabb { min: [-450.0, -450.0, 0.0], max: [-350.0, -350.0, 100.0] };
    scene.0.spawn((Trigger::new(around), Teleport([0.0, 0.0, 37.0])));
    scene.run(1);
    assert_eq!(scene.mover(mover).origin(), [0.0, 0.0, 37.0]);
    assert_eq!(scene.0.resource::<Level>().modifiers(&scene.mover(mover)).unwrap().gravity_scale, 0.25);
    snapshot.restore(&mut scene.0).unwrap();
    assert_eq!(Snapshot::take(&mut scene.0), snapshot);
}

#[test]
fn modifiers_are_refused_out_of_range_and_in_other_kinds_of_level() {
    for level in all_kinds() {
        let mut scene = Scene::new(level.clone());
        let entity = scene.crowd(1)[0];
        scene.run(2);
        let mut modifiers = Modifiers::default();
        assert_eq!(level.with_modifiers(&scene.mover(entity), &modifiers).is_some(), level.kind() == LevelKind::Hull);
        for scale in [65.0, f64::NAN] {
            modifiers.gravity_scale = scale;
            assert_eq!(level.with_modifiers(&scene.mover(entity), &modifiers), None);
        }
    }
}
