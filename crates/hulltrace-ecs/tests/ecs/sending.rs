//! State in serde formats, and the example that predicts with it.

#[path = "../../examples/own_network.rs"]
#[expect(dead_code, reason = "its main function")]
mod own_network;

use crate::{Scene, all_kinds, load, one_of_each_kind, walking, works};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use hulltrace::Aabb;
use hulltrace_ecs::{
    Door, Input, InputQueue, Layers, Level, Mode, Mover, MoverState, Opens, Pace, Pose, Prop, Rollback,
};
use hulltrace_ecs::{Rules, Size, Snapshot, Solid, StateError, Teleport, Trigger};
use hulltrace_maps::builtin;
use hulltrace_maps::shape::{Mesh, OwnedShape};
use hulltrace_tests::data::fixture;
use serde::{Deserialize, Serialize};

#[test]
fn the_example_predicts_every_update_but_its_first_and_the_blast() {
    let course = Level::builtin(&Rules::default()).unwrap();
    for level in [course, load(builtin::YARD, &Rules::default()), load(builtin::MEADOW, &Rules::default())] {
        let (predicted, corrected) = own_network::play(&level).unwrap();
        assert_eq!((predicted, corrected), (337, vec![1, 200]), "{level:?}");
    }
}

#[test]
fn a_mover_that_is_sent_in_any_tick_goes_on_with_the_same_bits() {
    for level in all_kinds() {
        let [mut sender, mut receiver] = [(); 2].map(|()| Scene::with(level.clone(), 64, 1));
        let [original, copy] = [&mut sender, &mut receiver].map(|scene| scene.crowd(1)[0]);
        for tick in 0..90 {
            let text = serde_json::to_string(&sender.mover(original).state()).unwrap();
            let received = level.mover(&serde_json::from_str(&text).unwrap()).unwrap();
            assert_eq!(received, sender.mover(original));
            receiver.0.entity_mut(copy).insert(received);
            let input = walking(tick as f32 * 7.0).jumping(tick % 30 > 20).ducking(tick % 40 > 25);
            for (scene, mover) in [(&mut sender, original), (&mut receiver, copy)] {
                scene.0.entity_mut(mover).insert((input, if tick > 80 { Mode::Noclip } else { Mode::Walk }));
                if tick == 60 {
                    scene.0.entity_mut(mover).insert(Size::new(10.25, 12.5).unwrap());
                }
                scene.run(1);
            }
            assert_eq!(receiver.mover(copy), sender.mover(original));
        }
    }
}

#[test]
fn a_state_of_another_kind_backend_or_version_or_with_damage_is_refused_with_the_cause() {
    let state = |level: &Level| {
        let mut scene = Scene::new(level.clone());
        let mover = scene.crowd(1)[0];
        scene.run(1);
        scene.mover(mover).state()
    };
    let float = works().next().unwrap();
    assert_eq!(float.mover(&state(&works().nth(2).unwrap())), Err(StateError::OtherBackend));
    assert_eq!(float.mover(&state(&one_of_each_kind().last().unwrap())), Err(StateError::OtherKind));

    let mut json = serde_json::to_value(state(&float)).unwrap();
    json["words"][0] = f32::NAN.to_bits().into();
    assert_eq!(float.mover(&serde_json::from_value(json.clone()).unwrap()), Err(StateError::Damaged));
    json["version"] = 2.into();
    assert!(serde_json::from_value::<MoverState>(json).unwrap_err().to_string().contains("version 2"));
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Health(u8);

/// The room, with one of everything that a snapshot holds but a prop.
fn furnished() -> (Scene, Entity) {
    let mut scene = Scene::new(works().next().unwrap());
    Snapshot::register_saved::<Health>(&mut scene.0, "health");
    let player = scene.0.spawn((Mover::at_spawn_point(0), walking(0.0), Health(80), Layers::new(2, 5))).id();
    let size = Size::new(8.0, 8.0).unwrap();
    scene.0.spawn((Mover::at([-50.0, 50.0, 90.0]), size, Pace::new(2.0, 0.25), Mode::Fly, walking(90.0), Rollback));
    scene.0.spawn((Mover::at([900.0; 3]), InputQueue::default()));
    let block = Aabb { min: [0.0; 3], max: [30.0; 3] };
    let ends = [[-200.0, -200.0, 0.0], [-200.0, -200.0, 90.0]];
    let door = scene.0.spawn((Solid::new(block, ends[0]), Door::new(ends[0], ends[1], 2000, Some(500)))).id();
    scene.0.spawn((Trigger::new(Aabb { min: [0.0; 3], max: [120.0; 3] }), Opens(vec![door])));
    scene.0.spawn((Trigger::new(Aabb { min: [300.0; 3], max: [310.0; 3] }), Teleport([1.0, 2.0, 40.0])));
    scene.run(70);
    scene.0.resource_mut::<Level>().fire("ram");
    (scene, player)
}

/// One of each type that can be stored, with what a snapshot led to in a hundred ticks.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Golden {
    input: Input,
    pose: Pose,
    mover: MoverState,
    traits: (Layers, Mode, Pace, Size),
    snapshot: Snapshot,
    hashes: [u64; 2],
}

/// With `HULLTRACE_WRITE_GOLDEN` set, files that are missing are written.
#[test]
fn the_golden_files_of_version_1_are_read_and_play_on() {
    let paths = ["json", "postcard"].map(|format| fixture(&format!("ecs/state.v1.{format}")));
    let input = Input::default().moving(1.0, -0.5, 0.25).looking(-10.0, 123.5).jumping(true).using(true);
    let traits = (Layers::new(2, 5), Mode::Frozen, Pace::new(2.0, 0.25), Size::new(8.25, 100.0).unwrap());
    if !paths[0].exists() && std::env::var_os("HULLTRACE_WRITE_GOLDEN").is_some() {
        let (mut scene, player) = furnished();
        let (snapshot, mover) = (Snapshot::take(&mut scene.0), scene.mover(player));
        scene.run(100);
        let hashes = [snapshot.hash(), Snapshot::take(&mut scene.0).hash()];
        let golden = Golden { input, pose: mover.pose(), mover: mover.state(), traits, snapshot, hashes };
        std::fs::create_dir_all(fixture("ecs")).unwrap();
        std::fs::write(&paths[0], serde_json::to_vec(&golden).unwrap()).unwrap();
        std::fs::write(&paths[1], postcard::to_allocvec(&golden).unwrap()).unwrap();
    }
    let [json, binary] = paths.map(|path| std::fs::read(path).unwrap());
    for golden in [serde_json::from_slice::<Golden>(&json).unwrap(), postcard::from_bytes(&binary).unwrap()] {
        assert_eq!((golden.input, golden.traits), (input, traits));
        let mut scene = Scene::new(works().next().unwrap());
        Snapshot::register_saved::<Health>(&mut scene.0, "health");
        golden.snapshot.restore_mapped(&mut scene.0, &mut EntityHashMap::new()).unwrap();
        let (mover, health) = scene.0.query::<(&Mover, &Health)>().single(&scene.0).unwrap();
        assert_eq!((mover.state(), health), (golden.mover, &Health(80)));
        crate::assert_near(mover.origin()[0], golden.pose.origin()[0], 1e-9);
        let before = Snapshot::take(&mut scene.0).hash();
        scene.run(100);
        assert_eq!([before, Snapshot::take(&mut scene.0).hash()], golden.hashes);
    }
}

#[test]
fn props_are_sent_with_their_shapes() {
    let (mut scene, _) = furnished();
    let figure = std::sync::Arc::new(OwnedShape::new(&Mesh::parse(builtin::FIGURE).unwrap()).unwrap());
    for x in [200.0, 400.0] {
        scene.0.spawn(Prop::new(figure.clone(), hulltrace::shape::Pose::at([x, 0.0, 0.0]).with_frame(1)).unwrap());
    }
    let sent = Snapshot::take(&mut scene.0);
    let received: Snapshot = postcard::from_bytes(&postcard::to_allocvec(&sent).unwrap()).unwrap();
    assert_eq!(received.hash(), sent.hash());
}

#[test]
fn a_damaged_snapshot_is_refused_or_played_and_never_panics() {
    let (mut sender, _) = furnished();
    let json = serde_json::to_value(Snapshot::take(&mut sender.0)).unwrap();
    let count = json["words"].as_array().unwrap().len();
    let mut random = fastrand::Rng::with_seed(4);
    let mut outcomes = [0; 2];
    let mut scene = furnished().0;
    let mut names = EntityHashMap::new();
    for _ in 0..400 {
        let mut json = json.clone();
        json["words"][random.usize(..count)] =
            [0, 1, 20, u32::MAX, 0x7FF0_0000, random.u32(..)][random.usize(..6)].into();
        let snapshot = serde_json::from_value::<Snapshot>(json).ok();
        let is_taken = snapshot.is_some_and(|snapshot| snapshot.restore_mapped(&mut scene.0, &mut names).is_ok());
        outcomes[usize::from(is_taken)] += 1;
        scene.run(1);
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}
