//! Snapshots that outlast spawns and despawns, and hold the game's own components.

use crate::{Scene, assert_near, load, one_of_each_kind, walking, works};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use hulltrace::Aabb;
use hulltrace_ecs::{BrushModel, Clock, Door, Input, Level, MapObject, Mover, RestoreError, Returned, Rollback, Rules};
use hulltrace_ecs::{Size, Snapshot, Tick, TickSet, Trigger, Triggered};
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Fuse(u32);

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Blasts(u32);

#[derive(Component, Clone)]
struct Chasing(#[entities] Entity);

/// Throws a grenade in every third tick, into a heap where they jostle. Each goes off after its own time.
fn grenades(
    mut commands: Commands,
    level: Res<Level>,
    clock: Res<Clock>,
    mut blasts: ResMut<Blasts>,
    mut fuses: Query<(Entity, &mut Fuse)>,
) {
    let tick = clock.tick() as u32;
    if tick.is_multiple_of(3) {
        let grenade = (Mover::at(level.spawn_points()[0]), Size::new(10.0, 10.0).unwrap(), walking(tick as f32 * 70.0));
        commands.spawn((grenade, Fuse(10 + tick * 7 % 20), Rollback));
    }
    for (entity, mut fuse) in &mut fuses {
        fuse.0 -= 1;
        if fuse.0 == 0 {
            blasts.0 += 1;
            commands.entity(entity).despawn();
        }
    }
}

fn grenade_game(level: Level) -> Scene {
    let mut scene = Scene::new(level);
    scene.0.init_resource::<Blasts>();
    scene.0.resource_mut::<Schedules>().add_systems(Tick, grenades.in_set(TickSet::React));
    Snapshot::register_saved::<Fuse>(&mut scene.0, "fuse");
    Snapshot::register_saved::<Blasts>(&mut scene.0, "blasts");
    scene
}

impl Scene {
    fn hashes(&mut self, ticks: usize) -> Vec<u64> {
        (0..ticks).map(|_| (self.run(1), Snapshot::take(&mut self.0).hash()).1).collect()
    }

    fn returned(&mut self) -> Vec<Returned> {
        self.0.resource_mut::<Messages<Returned>>().drain().collect()
    }
}

#[test]
fn ticks_with_projectiles_play_the_same_after_each_of_several_rollbacks() {
    for level in one_of_each_kind() {
        let mut scene = grenade_game(level);
        scene.run(30);
        let early = Snapshot::take(&mut scene.0);
        let first = scene.hashes(10);
        let late = Snapshot::take(&mut scene.0);
        let second = scene.hashes(30);
        for _ in 0..2 {
            late.restore(&mut scene.0).unwrap();
            assert_eq!(scene.hashes(2), second[..2]);
            early.restore(&mut scene.0).unwrap();
            assert!(!scene.returned().is_empty());
            assert_eq!(Snapshot::take(&mut scene.0).hash(), early.hash());
            assert_eq!(scene.hashes(40), [&first[..], &second[..]].concat());
        }
        scene.0.resource_mut::<Blasts>().0 += 1;
        assert_ne!(Snapshot::take(&mut scene.0).hash(), second[29]);
    }
}

#[test]
fn a_snapshot_that_is_sent_makes_another_world_play_the_same() {
    for level in one_of_each_kind() {
        let mut server = grenade_game(level.clone());
        let mut client = Scene(World::new());
        (0..7).for_each(|_| _ = client.0.spawn_empty());
        hulltrace_ecs::install(&mut client.0, level.clone(), &Default::default()).unwrap();
        server.crowd(3).into_iter().for_each(|mover| server.steer(mover, walking(0.0)));
        server.run(20);
        let send = |server: &mut Scene| {
            serde_json::from_str::<Snapshot>(&serde_json::to_string(&Snapshot::take(&mut server.0)).unwrap()).unwrap()
        };
        let mut names = EntityHashMap::new();
        assert_eq!(send(&mut server).restore_mapped(&mut client.0, &mut names), Err(RestoreError::Unregistered));

        client.0.init_resource::<Blasts>();
        client.0.resource_mut::<Schedules>().add_systems(Tick, grenades.in_set(TickSet::React));
        Snapshot::register_saved::<Blasts>(&mut client.0, "blasts");
        Snapshot::register_saved::<Fuse>(&mut client.0, "fuse");
        for _ in 0..2 {
            send(&mut server).restore_mapped(&mut client.0, &mut names).unwrap();
            assert_eq!(client.hashes(20), server.hashes(20));
        }
    }
}

#[test]
fn a_despawned_mover_comes_back_in_its_turn_and_references_follow_it() {
    let mut scene = Scene::new(works().next().unwrap());
    Snapshot::register::<Chasing>(&mut scene.0);
    let movers = scene.crowd(4);
    scene.steer(movers[1], walking(45.0));
    scene.0.entity_mut(movers[0]).insert(Chasing(movers[1]));
    let zone = scene.0.spawn(Trigger::new(Aabb { min: [-200.0; 3], max: [190.0; 3] })).id();
    scene.run(5);
    let saved = Snapshot::take(&mut scene.0);
    let first = scene.hashes(30);

    scene.0.entity_mut(movers[0]).remove::<Chasing>();
    scene.0.entity_mut(movers[2]).insert(Chasing(movers[0]));
    scene.0.despawn(movers[1]);
    scene.run(1);
    saved.restore(&mut scene.0).unwrap();
    let [Returned { was, now, .. }] = scene.returned()[..] else { panic!("not one return") };
    assert_eq!((was, scene.0.get::<Chasing>(movers[0]).unwrap().0), (movers[1], now));
    assert!(scene.0.get::<Chasing>(movers[2]).is_none());
    assert_eq!(scene.ask(|traces| traces.pose_at(3, now).is_some()), scene.mover(now).is_placed());
    assert!(scene.collect::<Triggered>(1).iter().all(|message| message.trigger == zone && !message.entered));
    assert_eq!(scene.hashes(29), first[1..]);

    saved.restore(&mut scene.0).unwrap();
    assert!(scene.returned().is_empty() && scene.0.query::<&Mover>().iter(&scene.0).count() == 4);
    assert!(serde_json::to_string(&saved).unwrap_err().to_string().contains("Chasing"));
}

#[test]
fn a_despawned_door_of_the_map_comes_back_and_works() {
    for level in works() {
        let mut scene = Scene::new(level);
        let find = |world: &mut World| {
            let mut doors = world.query_filtered::<(Entity, &BrushModel), (With<Door>, With<MapObject>)>();
            doors.iter(world).find(|(_, brush)| brush.model() == 1).map(|(entity, _)| entity)
        };
        let mover = scene.add([40.0, 0.0, 37.0], Input::default());
        scene.run(2);
        let saved = Snapshot::take(&mut scene.0);
        scene.steer(mover, walking(0.0));
        let first = scene.hashes(60);

        let door = find(&mut scene.0).unwrap();
        scene.0.despawn(door);
        scene.run(5);
        saved.restore(&mut scene.0).unwrap();
        assert_eq!(scene.hashes(60), first);
        let door = find(&mut scene.0).unwrap();
        assert_near(scene.0.get::<Door>(door).unwrap().openness(), 0.5, 0.45);
    }
}

#[test]
fn a_snapshot_of_another_level_is_refused_and_one_with_other_constants_is_not() {
    let cliff = std::fs::read_to_string(hulltrace_tests::data::fixture("maps/cliff.tmx")).unwrap();
    let tiles = [cliff.clone(), cliff.replace("0,0,0,0,0,1,0", "0,0,0,0,0,0,0")];
    let hulls = ["pixelwalk", "pixelwalk_rounding"].map(hulltrace_tests::data::own_map);
    for files in [tiles.map(String::into_bytes), hulls] {
        let mut other_rules = Rules::default();
        other_rules.constants.set("gravity", 3.0);
        other_rules.budget = files[0].starts_with(&[30]).then_some(0);
        let saved = Snapshot::take(&mut Scene::new(load(&files[0], &Rules::default())).0);
        let results = files.map(|file| saved.restore(&mut Scene::new(load(&file, &other_rules)).0));
        assert_eq!(results, [Ok(()), Err(RestoreError::OtherLevel)]);
    }
}
