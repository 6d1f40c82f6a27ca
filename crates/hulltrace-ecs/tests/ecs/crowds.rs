//! Movers among movers.

use crate::{Scene, all_kinds, assert_near, rules, walking, works};
use hulltrace::hull::Profile;
use hulltrace::movement::{Command, Movement, Player};
use hulltrace::{Fixed, Scalar};
use hulltrace_ecs::{Backend, Faults, Fell, Input, InputQueue, Level, Mover, Touched};
use hulltrace_maps::bsp::{Bsp, Order, Placement};
use hulltrace_maps::{HullMap, LevelKind, builtin};
use hulltrace_tests::{data, narrow, widen};

#[test]
fn a_lone_mover_has_the_bits_of_the_core() {
    fn check<S: Scalar>(backend: Backend, replay: &str) {
        let placement = Placement::drawn().with_order(Order::Server);
        let map = HullMap::<S>::from_bsp(&Bsp::parse(builtin::COURSE).unwrap(), 0, &placement).unwrap();
        let mut scene = Scene::new(Level::builtin(&rules(backend, None)).unwrap());
        let rows = data::rows(&data::fixture(&format!("replays/course.{replay}.csv")));
        let start = ["x", "y", "z"].map(|name| rows[0][name]);
        let (movers, mut random) = ([scene.add(widen(start), walking(rows[1]["yaw"]))], fastrand::Rng::with_seed(3));
        let mut player = Player::<S>::new(narrow(start));
        let mut got_there = replay == "jump";
        for tick in 0..1500 {
            scene.stir(if tick > 200 { &movers } else { &[] }, &mut random);
            scene.run(1);
            let (input, number) = (scene.0.get::<Input>(movers[0]).unwrap(), |n: f32| S::from_f64(n.into()).unwrap());
            let command =
                Command::new(10).looking(number(0.0), number(input.yaw)).jumping(input.jump).ducking(input.duck);
            let command = command.moving(number(input.forward * 250.0), number(0.0), number(0.0));
            let report =
                Movement::default().frame(&map.world().with_profile(Profile::GoldSrc), &mut player, &command).unwrap();
            got_there |= player.water_level() >= 2 || report.ladder().is_some();
            assert_eq!(Player::from_words(&player.to_words()), Some(player));
            let mover = scene.mover(movers[0]);
            assert_eq!((mover.origin(), mover.velocity()), (widen(player.origin()), widen(player.velocity())));
        }
        assert!(got_there, "{replay}");
    }
    // From where these replays start: on dry ground, at the pool, and at the ladder.
    for replay in ["jump", "swim", "ladder"] {
        check::<f32>(Backend::F32, replay);
        check::<Fixed>(Backend::Fixed, replay);
    }
}

#[test]
fn a_crowd_never_overlaps_in_any_kind_of_level() {
    for level in all_kinds() {
        let (mut scene, mut random) = (Scene::new(level), fastrand::Rng::with_seed(1));
        let (movers, mut bumps) = (scene.crowd(40), 0);
        for _ in 0..800 {
            scene.stir(&movers, &mut random);
            let touches = scene.collect::<Touched>(1);
            bumps += touches.iter().filter(|touch| touch.other.is_some_and(|other| movers.contains(&other))).count();
            scene.assert_apart(&movers);
        }
        assert!(bumps > 100, "only {bumps} bumps");
        assert!(movers.iter().filter(|&&mover| scene.mover(mover).is_placed()).count() >= 36);
    }
}

/// On ReHLDS, at about 200 frames a second and certain yaws, one player wedges into another and pins them.
#[test]
fn no_angle_or_step_length_wedges_one_mover_into_another() {
    for (level, rate) in works().flat_map(|level| [20, 64, 200, 1000].map(|rate| (level.clone(), rate))) {
        let mut scene = Scene::with(level, rate, 1);
        let pair = scene.crowd(2);
        for yaw in (0..360).step_by(37).chain([45, 135]).map(|yaw| yaw as f32) {
            let [x, y, _] = walking(yaw).direction().map(|part| -50.0 * part);
            scene.0.entity_mut(pair[0]).insert((Mover::at([0.0, 0.0, 37.0]), Input::default()));
            scene.0.entity_mut(pair[1]).insert((Mover::at([x, y, 37.0]), walking(yaw)));
            for _ in 0..rate / 3 {
                scene.run(1);
                scene.assert_apart(&pair);
            }
            scene.steer(pair[0], walking(yaw));
            scene.run(rate as usize / 4);
            let [x, y, _] = scene.mover(pair[0]).origin();
            assert!(x.hypot(y) > 15.0, "pinned at yaw {yaw} and {rate} Hz");
        }
    }
}

#[test]
fn movers_stop_each_other_and_stand_on_each_other() {
    for level in works() {
        let mut scene = Scene::new(level);
        let [west, east] = [(-60.0, 0.0), (60.0, 180.0)].map(|(x, yaw)| scene.add([x, 0.0, 37.0], walking(yaw)));
        let touches = scene.collect::<Touched>(100);
        assert_near(scene.mover(east).origin()[0] - scene.mover(west).origin()[0], 32.03125, 0.01);
        assert!(touches.iter().any(|t| (t.mover, t.other, t.normal) == (west, Some(east), Some([-1.0, 0.0, 0.0]))));

        let above = scene.add([16.0, 0.0, 200.0], Input::default());
        scene.run(100);
        assert!(scene.mover(above).on_ground());
        assert_near(scene.mover(above).origin()[2], 108.0625, 0.01);
    }
}

#[test]
fn a_crouched_mover_cannot_stand_up_into_another() {
    for level in works() {
        let mut scene = Scene::new(level);
        let below = scene.add([0.0, 0.0, 37.0], Input::default().ducking(true));
        scene.run(60);
        let above = scene.add([0.0, 0.0, 80.0], Input::default());
        scene.run(30);
        scene.steer(below, Input::default());
        scene.run(30);
        assert!(scene.mover(below).pose().is_crouched());
        scene.0.despawn(above);
        scene.run(1);
        assert!(!scene.mover(below).pose().is_crouched());
    }
}

#[test]
fn a_copied_mover_finds_room_of_its_own() {
    for level in all_kinds() {
        let mut scene = Scene::new(level);
        let first = scene.crowd(1)[0];
        scene.run(20);
        let copy = scene.0.spawn(scene.mover(first)).id();
        scene.run(2);
        assert!(scene.mover(first).is_placed() && scene.mover(copy).is_placed());
        scene.assert_apart(&[first, copy]);
    }
}

#[test]
fn queued_inputs_give_the_same_states_however_they_are_bunched() {
    for level in all_kinds() {
        let inputs: Vec<_> = (0..60).map(|step| walking(step as f32).jumping(step > 30)).collect();
        let ends = [&[1usize][..], &[0, 3, 2, 0, 1]].map(|bunches| {
            let mut scene = Scene::with(level.clone(), 64, 1);
            let (mover, mut rest) =
                (scene.0.spawn((Mover::at_spawn_point(0), InputQueue::default())).id(), &inputs[..]);
            for &count in bunches.iter().cycle() {
                let Some(bunch) = rest.split_off(..count) else { break };
                bunch.iter().for_each(|&input| scene.0.get_mut::<InputQueue>(mover).unwrap().push(input).unwrap());
                scene.run(1);
            }
            scene.mover(mover)
        });
        assert_eq!(ends[0], ends[1]);
        assert!(ends[0].origin()[0] > level.spawn_points()[0][0] + 10.0);
    }
}

#[test]
fn bad_inputs_are_clamped_and_counted_and_a_bad_origin_is_never_placed() {
    for level in all_kinds() {
        let bad = Input::default().moving(1e30, f32::NAN, f32::NEG_INFINITY).looking(f32::INFINITY, 720.0);
        let ends = [(bad, 20), (walking(0.0), 0)].map(|(input, count)| {
            let mut scene = Scene::new(level.clone());
            let (mover, lost) = (scene.crowd(1)[0], scene.add([f64::NAN, 0.0, 1e300], Input::default()));
            scene.steer(mover, input);
            scene.run(20);
            assert_eq!(scene.0.resource::<Faults>().inputs, count);
            assert!(!scene.mover(lost).is_placed());
            scene.mover(mover)
        });
        assert_eq!(ends[0], ends[1]);
    }
}

#[test]
fn a_mover_that_falls_out_returns_to_a_spawn_point() {
    let level = all_kinds().find(|level| level.kind() == LevelKind::Tile).unwrap();
    let (start, mut scene) = (level.spawn_points()[0], Scene::new(level));
    let mover = scene.add([-500.0, 0.0, start[2]], Input::default());
    assert_eq!(Vec::from_iter(scene.collect::<Fell>(500).iter().map(|fell| fell.mover)), [mover]);
    assert_eq!(scene.mover(mover).origin()[0], start[0]);
}

#[test]
#[ignore = "needs the corpus"]
fn crowds_stay_apart_and_set_doors_going_on_real_maps() {
    let mut opened = 0;
    for name in data::REAL_MAPS {
        let bsp = Bsp::parse(&data::real_map(name)).unwrap();
        let mut scene = Scene::new(Level::from_bsp(&bsp, &rules(Backend::F32, None)).unwrap());
        let (movers, mut random) = (scene.crowd(48), fastrand::Rng::with_seed(2));
        for _ in 0..1500 {
            scene.stir(&movers, &mut random);
            scene.run(1);
            scene.assert_apart(&movers);
        }
        assert!(movers.iter().all(|&mover| scene.mover(mover).is_placed()), "{name}");
        assert_eq!(*scene.0.resource::<Faults>(), Faults::default(), "{name}");
        opened += scene.0.query::<&hulltrace_ecs::Door>().iter(&scene.0).filter(|door| door.openness() > 0.0).count();
    }
    assert!(opened >= 10, "only {opened} doors are open");
}
