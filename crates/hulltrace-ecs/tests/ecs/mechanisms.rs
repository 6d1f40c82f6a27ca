//! A map's mechanisms, which the core runs.

use crate::{BACKENDS, Scene, assert_near, load, rules, walking};
use bevy_ecs::prelude::*;
use hulltrace::hull::Contents;
use hulltrace::mechanism::{EventKind, Rider};
use hulltrace::movement::{Command, Player};
use hulltrace::{Fixed, Scalar};
use hulltrace_ecs::{Backend, BrushModel, Door, Input, InputQueue, Level, MapObject, Mechanism, MechanismEvent};
use hulltrace_ecs::{Mover, Profile, Rules, Snapshot, Triggered};
use hulltrace_maps::bsp::Bsp;
use hulltrace_maps::rules::PlacementRule;
use hulltrace_tests::works::busy_works;
use hulltrace_tests::{narrow, widen};
use std::collections::BTreeSet;

const ON_CONVEYOR: [f64; 3] = [-380.0, -260.0, 41.0];

fn busy(rules: &Rules) -> Scene {
    Scene::new(load(&busy_works(), rules))
}

#[test]
fn a_lone_mover_has_the_bits_and_the_events_of_the_cores_scene() {
    fn check<S: Scalar>(backend: Backend, profile: Option<Profile>, kinds: &mut BTreeSet<&'static str>) {
        let rules = rules(backend, profile);
        let bsp = Bsp::parse(&busy_works()).unwrap();
        let starts = [
            [-380.0, -260.0, 41.0],
            [-380.0, -420.0, 47.0],
            [0.0, 150.0, 37.0],
            [380.0, -340.0, 37.0],
            [-256.0, 0.0, 45.0],
        ];
        for (seed, start) in (0..).zip(starts) {
            let mut core = rules.load_bsp::<S>(&bsp).unwrap();
            let movement = core.movement;
            let mut riders = [Rider::new(Player::new(narrow::<S>(start)))];
            let mut scene = Scene::new(Level::from_bsp(&bsp, &rules).unwrap());
            let mover = scene.add(start.map(f64::from), Input::default());
            let mut random = fastrand::Rng::with_seed(seed);
            let mut input = walking(90.0).moving(0.0, 0.0, 0.0);
            for tick in 0..900 {
                if tick >= 100 && tick % 50 == 0 {
                    let yaw = if tick == 100 { 90 } else { random.i16(0..360) };
                    input = walking(yaw.into()).jumping(random.u8(..4) == 0).using(random.bool());
                }
                let full_speed = S::from_int((250.0 * input.forward) as i16);
                let command = Command::new(10).looking(S::default(), S::from_int(input.yaw as i16)).jumping(input.jump);
                let command = command.moving(full_speed, S::default(), S::default());
                let mut expected = Vec::new();
                let mut note = |event: hulltrace::mechanism::Event<S>| expected.push(event.kind.map(Into::into));
                core.scene().tick(10, &mut riders, &mut note);
                core.scene().frame(&movement, &mut riders, 0, &command, input.using, &mut note).unwrap();

                scene.steer(mover, input);
                let events = Vec::from_iter(scene.collect::<MechanismEvent>(1).iter().map(|event| event.kind));
                assert_eq!(events, expected, "{backend} from {start:?}, tick {tick}");
                assert_eq!(
                    scene.mover(mover).origin(),
                    widen(riders[0].player.origin()),
                    "from {start:?}, tick {tick}"
                );
                kinds.extend(events.iter().map(EventKind::name));
            }
        }
    }
    let mut kinds = BTreeSet::new();
    check::<f32>(Backend::F32, None, &mut kinds);
    check::<Fixed>(Backend::Fixed, Some(Profile::Robust), &mut kinds);
    assert!(
        ["started", "arrived", "pushed", "teleported", "used"].iter().all(|kind| kinds.contains(kind)),
        "{kinds:?}"
    );
}

#[test]
fn a_crowd_stays_apart_and_the_components_show_the_core_in_every_tick() {
    let mut scene = busy(&rules(Backend::F32, Some(Profile::Robust)));
    let movers = Vec::from_iter((0..40).map(|number| {
        scene.add(
            [-400.0 + 100.0 * f64::from(number % 8), -400.0 + 150.0 * f64::from(number / 8), 50.0],
            Input::default(),
        )
    }));
    let mut random = fastrand::Rng::with_seed(1);
    let mut moved = BTreeSet::new();
    let mut shown = scene.0.query::<(&Mechanism, &BrushModel)>();
    for _ in 0..1000 {
        scene.stir(&movers, &mut random);
        scene.run(1);
        scene.assert_apart(&movers);
        let level = scene.0.resource::<Level>();
        let tables = level.hull_map::<f32>().unwrap().mechanisms();
        let state = level.hull_state::<f32>().unwrap();
        for (mechanism, brush) in shown.iter(&scene.0) {
            let pose = state.pose(tables, mechanism.id()).unwrap();
            assert_eq!([brush.origin(), brush.angles()], [pose.origin, pose.angles].map(widen));
            moved.extend(state.is_moving(tables, mechanism.id()).then_some(brush.model()));
        }
    }
    assert!(moved.len() >= 5, "{moved:?}");
}

#[test]
fn a_baked_level_plays_as_its_source() {
    for backend in BACKENDS {
        let rules = rules(backend, None);
        let bsp = Bsp::parse(&busy_works()).unwrap();
        let baked = match backend {
            Backend::F32 => rules.load_bsp::<f32>(&bsp).unwrap().map.bake(),
            Backend::Fixed => rules.load_bsp::<Fixed>(&bsp).unwrap().map.bake(),
        };
        let [from_source, from_baked] = [busy_works(), baked].map(|file| {
            let mut scene = Scene::new(load(&file, &rules));
            let movers = scene.crowd(12);
            let mut random = fastrand::Rng::with_seed(3);
            let mut events = 0;
            for _ in 0..500 {
                scene.stir(&movers, &mut random);
                events += scene.collect::<MechanismEvent>(1).len();
            }
            (Snapshot::take(&mut scene.0).hash(), events)
        });
        assert!(from_source == from_baked && from_baked.1 > 10, "{from_source:?} {from_baked:?}");
    }
}

#[test]
fn a_game_locks_damages_and_fires_by_name_and_hears_of_it() {
    let mut scene = busy(&Rules::default());
    let mover = scene.crowd(1)[0];
    let (the_crate, gate) = (scene.brush(10).0, scene.brush(11).0);
    assert_eq!(scene.0.get::<Mechanism>(gate).unwrap().name(), Some("gate"));
    assert_eq!(scene.0.get::<MapObject>(gate).unwrap().get("lip"), Some("28"));
    let happenings = |scene: &mut Scene, ticks| {
        let events = scene.collect::<MechanismEvent>(ticks).into_iter();
        let events = events.filter(|event| event.mechanism.is_none_or(|own| own == gate || own == the_crate));
        let level = scene.0.resource::<Level>();
        Vec::from_iter(events.map(|event| match event.kind {
            EventKind::Fired { name } => format!("fired {}", level.name(name)),
            other => other.name().into(),
        }))
    };

    let mut level = scene.0.resource_mut::<Level>();
    assert_eq!([level.fire("nothing"), level.lock("gate", true), level.fire("gate")], [0, 1, 1]);
    assert_eq!(happenings(&mut scene, 5), ["fired gate", "locked"]);

    let mut level = scene.0.resource_mut::<Level>();
    level.lock("gate", false);
    level.damage("crate", 15, Some(mover));
    assert!(happenings(&mut scene, 5).is_empty());
    assert!(!scene.0.resource::<Level>().is_clear([-80.0, -400.0, 20.0], [-80.0, -505.0, 20.0]));

    scene.0.resource_mut::<Level>().damage("crate", 15, Some(mover));
    let heard = happenings(&mut scene, 110);
    assert!(
        ["broke", "fired gate", "started", "arrived"].iter().all(|word| heard.contains(&word.to_string())),
        "{heard:?}"
    );
    assert!(scene.0.resource::<Level>().is_clear([-80.0, -400.0, 20.0], [-80.0, -505.0, 20.0]));
    assert_eq!(scene.brush(10).1.contents(), Contents::EMPTY);
    assert_eq!((scene.brush(11).1.origin(), scene.0.get::<Door>(gate).unwrap().openness()), ([0.0, 0.0, 100.0], 1.0));
}

#[test]
fn a_snapshot_holds_the_mechanisms_and_what_they_have_been_asked() {
    let mut scene = busy(&Rules::default());
    scene.add(ON_CONVEYOR, Input::default());
    scene.run(30);
    scene.0.resource_mut::<Level>().destroy("crate");
    let snapshot = Snapshot::take(&mut scene.0);
    let outcomes = [(); 2].map(|()| {
        assert_eq!(scene.brush(10).1.contents(), Contents::SOLID);
        assert!(!scene.0.resource::<Level>().is_clear([-80.0, -400.0, 20.0], [-80.0, -505.0, 20.0]));
        scene.run(60);
        assert!(scene.brush(10).1.contents() == Contents::EMPTY && scene.brush(11).1.origin()[2] > 50.0);
        let later = Snapshot::take(&mut scene.0);
        snapshot.restore(&mut scene.0).unwrap();
        later
    });
    assert_eq!(outcomes[0], outcomes[1]);
}

#[test]
fn a_despawned_brush_model_stays_away_and_a_new_one_blocks() {
    let mut scene = busy(&Rules::default());
    scene.run(20);
    let train = scene.brush(9).0;
    let track_is_clear =
        |scene: &Scene| scene.0.resource::<Level>().is_clear([-450.0, -420.0, 6.0], [-130.0, -420.0, 6.0]);
    assert!(!track_is_clear(&scene));
    scene.0.despawn(train);
    scene.run(20);
    assert!(track_is_clear(&scene));
    scene.0.spawn(BrushModel::new(9, [-300.0, -420.0, 6.0]));
    scene.run(1);
    assert!(!track_is_clear(&scene));
}

#[test]
fn a_teleporter_turns_the_view_and_is_a_trigger_too() {
    let mut scene = busy(&Rules::default());
    let mover = scene.add([0.0, 150.0, 37.0], walking(90.0));
    let triggered = scene.collect::<Triggered>(40);
    assert!(scene.mover(mover).origin()[0] >= 300.0 && scene.0.get::<Input>(mover).unwrap().yaw == 0.0);
    assert!(triggered[0].entered && triggered.iter().all(|message| message.trigger == triggered[0].trigger));
    assert_eq!(scene.0.get::<MapObject>(triggered[0].trigger).unwrap().class(), "trigger_teleport");
}

#[test]
fn a_mover_that_catches_up_passes_through_the_same_states() {
    let ends: [Mover; 2] = [1, 3].map(|pace| {
        let mut scene = busy(&Rules::default());
        let mover = scene.add(ON_CONVEYOR, Input::default());
        for _ in 0..240 / pace {
            let mut queue = InputQueue::default();
            (0..pace).for_each(|_| queue.push(Input::default()).unwrap());
            scene.0.entity_mut(mover).insert(queue);
            scene.run(1);
        }
        scene.mover(mover)
    });
    assert_eq!(ends[0], ends[1]);
    assert!(ends[0].origin()[0] > -220.0 && ends[0].origin()[1] > -200.0, "{:?}", ends[0].origin());
}

#[test]
fn as_drawn_nothing_moves_and_version_1_has_only_its_own_doors() {
    let outcome = |change: fn(&mut Rules)| {
        let mut rules = Rules::default();
        change(&mut rules);
        let mut scene = busy(&rules);
        let walker = scene.add([0.0, 0.0, 37.0], walking(0.0));
        let rider = scene.add(ON_CONVEYOR, Input::default());
        scene.run(180);
        (scene.mover(walker).origin()[0] > 160.0, scene.mover(rider).origin()[0] > -300.0)
    };
    assert_eq!(outcome(|_| {}), (true, true));
    assert_eq!(outcome(|rules| rules.placement = Some(PlacementRule::Drawn)), (false, false));
    assert_eq!(outcome(|rules| rules.version = 1), (true, false));
}

#[test]
fn a_tick_changes_only_the_components_of_what_moves() {
    let mut scene = busy(&Rules::default());
    scene.crowd(1);
    scene.run(30);
    scene.0.clear_trackers();
    scene.run(10);
    let mut changed = scene.0.query_filtered::<&BrushModel, Or<(Changed<BrushModel>, Changed<Door>)>>();
    assert_eq!(Vec::from_iter(changed.iter(&scene.0).map(BrushModel::model)), [9]);
    assert_near(scene.brush(9).1.origin()[1], -420.0, 0.0);
}
