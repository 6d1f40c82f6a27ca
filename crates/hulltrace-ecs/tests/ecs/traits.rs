//! Layers, modes, pace and size.

use crate::{Scene, all_kinds, assert_near, one_of_each_kind, walking, works};
use hulltrace::Aabb;
use hulltrace_ecs::{
    IncidentKind, Incidents, Input, Layers, Level, Mode, Mover, Pace, Size, Solid, Trigger, Triggered,
};

const RED: Layers = Layers::new(2, 4 | 1);
const BLUE: Layers = Layers::new(4, 2 | 1);

impl Scene {
    /// A level with one mover, which has come to rest at the first spawn point.
    fn settled(level: Level, extras: impl bevy_ecs::bundle::Bundle) -> (Self, bevy_ecs::entity::Entity) {
        let mut scene = Self::new(level);
        let mover = scene.0.spawn((Mover::at_spawn_point(0), extras)).id();
        scene.run(40);
        (scene, mover)
    }
}

#[test]
fn a_team_passes_through_itself_and_is_blocked_by_the_other() {
    for level in one_of_each_kind() {
        let ends = [RED, BLUE].map(|layers| {
            let (mut scene, runner) = Scene::settled(level.clone(), RED);
            let Aabb { min, max } = scene.mover(runner).bounds();
            let [x, y, z] = scene.mover(runner).origin();
            let other = scene.0.spawn((Mover::at([x + 1.5 * (max[0] - min[0]), y, z]), layers, Mode::Frozen)).id();
            scene.steer(runner, walking(0.0));
            scene.run(50);
            scene.mover(runner).origin()[0] - scene.mover(other).origin()[0]
        });
        assert!(ends[0] > 0.0 && ends[1] < -11.0, "{ends:?} in {level:?}");
    }
}

#[test]
fn layers_choose_whom_a_solid_blocks_and_pushes_and_whom_a_trigger_notices() {
    let against_blue = Layers::new(0, BLUE.member());
    let mut scene = Scene::new(works().next().unwrap());
    let [red, blue] = [(RED, -100.0), (BLUE, -150.0)]
        .map(|(layers, y)| scene.0.spawn((Mover::at([-100.0, y, 37.0]), walking(0.0), layers)).id());
    let slab = Aabb { min: [0.0, -180.0, 0.0], max: [8.0, -70.0, 100.0] };
    let gate = scene.0.spawn((Solid::new(slab, [0.0; 3]), against_blue)).id();
    scene.0.spawn((Trigger::new(Aabb { min: [-60.0, -180.0, 0.0], ..slab }), against_blue));
    let noticed = scene.collect::<Triggered>(70);
    assert!(!noticed.is_empty() && noticed.iter().all(|message| message.mover == blue));
    assert_near(scene.mover(blue).origin()[0], -16.03125, 0.01);
    assert!(scene.mover(red).origin()[0] > 30.0);

    scene.0.entity_mut(red).insert((Mover::at([-30.0, -100.0, 37.0]), Input::default()));
    scene.steer(blue, Input::default());
    scene.0.get_mut::<Solid>(gate).unwrap().move_to([-60.0, 0.0, 0.0]);
    scene.run(1);
    assert!(scene.mover(red).origin()[0] == -30.0 && scene.mover(blue).origin()[0] < -76.0);
}

#[test]
fn team_mates_share_a_spawn_point_and_part_when_they_come_to_meet() {
    let mut scene = Scene::new(works().next().unwrap());
    let pair = [(); 2].map(|()| scene.0.spawn((Mover::at_spawn_point(0), RED)).id());
    scene.run(5);
    assert_eq!(scene.mover(pair[0]).origin(), scene.mover(pair[1]).origin());
    scene.0.entity_mut(pair[1]).insert(BLUE);
    scene.run(2);
    assert!(pair.iter().all(|&mover| scene.mover(mover).is_placed()));
    scene.assert_apart(&pair);
}

#[test]
fn pace_scales_speed_and_gravity_in_every_kind_of_level() {
    for level in one_of_each_kind() {
        let [normal, slow, still] = [Pace::NORMAL, Pace::new(0.5, 0.5), Pace::new(0.0, 1.0)].map(|pace| {
            let (mut scene, mover) = Scene::settled(level.clone(), pace);
            let rest = scene.mover(mover);
            scene.steer(mover, walking(0.0));
            let top_speed = (0..45).map(|_| (scene.run(1), scene.mover(mover).velocity()[0]).1).fold(0.0, f64::max);
            scene.0.entity_mut(mover).insert((rest, Input::default().jumping(true)));
            let top = (0..80).map(|_| (scene.run(1), scene.mover(mover).origin()[2]).1).fold(f64::MIN, f64::max);
            [top_speed, top - rest.origin()[2]]
        });
        assert_near(slow[0] / normal[0], 0.5, 0.06);
        assert!(slow[1] > 1.4 * normal[1], "{slow:?} {normal:?} in {level:?}");
        assert_eq!(still, [0.0, normal[1]]);
    }
    assert_eq!(Pace::new(f64::NAN, 1e9), Pace::new(1.0, 16.0));
}

#[test]
fn a_mover_flies_freezes_and_passes_through_the_floor() {
    for level in one_of_each_kind() {
        let (mut scene, mover) = Scene::settled(level, Mode::Walk);
        let [_, _, floor] = scene.mover(mover).origin();
        let play = |scene: &mut Scene, mode: Mode, up: f32, ticks| {
            scene.0.entity_mut(mover).insert((mode, Input::default().moving(0.0, 0.0, up)));
            scene.run(ticks);
            scene.mover(mover).origin()[2] - floor
        };
        let height = play(&mut scene, Mode::Fly, 0.5, 20);
        assert!(height > 8.0 && !scene.mover(mover).on_ground());
        assert_eq!(play(&mut scene, Mode::Fly, 0.0, 20), height);
        assert_eq!(play(&mut scene, Mode::Frozen, 1.0, 20), height);
        assert_near(play(&mut scene, Mode::Fly, -1.0, 40), 0.0, 0.1);
        assert!(play(&mut scene, Mode::Noclip, -1.0, 30) < -25.0);

        // It takes no room, and has to find some before it walks again.
        let other = scene.crowd(1)[0];
        play(&mut scene, Mode::Noclip, 1.0, 30);
        assert!(crate::overlap(&scene.mover(mover).bounds(), &scene.mover(other).bounds()));
        play(&mut scene, Mode::Walk, 0.0, 40);
        assert!(scene.mover(mover).on_ground() && scene.mover(other).on_ground());
        scene.assert_apart(&[mover, other]);
        assert_eq!(scene.0.resource::<Incidents>().count(IncidentKind::Stuck), 0);
    }
}

#[test]
fn a_mover_of_any_size_rests_on_the_floor_and_stops_at_the_wall() {
    for level in works() {
        for (width, height) in [(8.0, 8.0), (20.0, 50.0), (40.0, 40.0), (90.0, 100.0)] {
            let mut scene = Scene::with(level.clone(), 50, 1);
            let size = Size::new(width, height).unwrap();
            let mover = scene.0.spawn((Mover::at([420.0, 100.0, 60.0]), size, walking(0.0).ducking(true))).id();
            scene.run(60);
            let Aabb { min, max } = scene.mover(mover).bounds();
            assert_near(max[0], 512.0 - 0.03125, 0.035);
            assert_near(min[2], 0.03125, 0.035);
            assert_eq!([max[0] - min[0], max[2] - min[2]], [width, height]);
            assert!(scene.mover(mover).on_ground());
        }
    }
    assert_eq!([Size::new(0.1, 1.0), Size::new(1.0, 257.0), Size::new(f64::NAN, 1.0)], [None; 3]);
}

#[test]
fn a_mover_changes_size_about_its_feet_once_it_has_the_room() {
    for level in all_kinds() {
        let (mut scene, mover) = Scene::settled(level, ());
        let usual = scene.mover(mover).bounds();
        scene.0.entity_mut(mover).insert(Size::new(6.0, 4.0).unwrap());
        scene.run(10);
        let small = scene.mover(mover).bounds();
        assert_near(small.min[2], usual.min[2], 0.04);
        assert_eq!([small.max[0] - small.min[0], small.max[2] - small.min[2]], [6.0, 4.0]);

        let lid = Aabb { min: [usual.min[0], usual.min[1], usual.min[2] + 8.0], ..usual };
        let lid = scene.0.spawn(Solid::new(lid, [0.0; 3])).id();
        scene.0.entity_mut(mover).remove::<Size>();
        scene.run(5);
        assert_eq!(scene.mover(mover).bounds(), small);
        scene.0.despawn(lid);
        scene.run(1);
        assert_near(scene.mover(mover).bounds().max[2], usual.max[2], 0.04);
    }
}

#[test]
fn a_lift_carries_a_small_mover() {
    let mut scene = Scene::new(works().next().unwrap());
    let mover = scene.0.spawn((Mover::at([-256.0, 0.0, 14.0]), Size::new(8.0, 8.0).unwrap())).id();
    scene.run(150);
    assert_near(scene.mover(mover).bounds().min[2], 128.0, 0.1);
}
