//! What a tick says of a mover: triggers, landings, teleports, liquids and trouble.

use crate::{Scene, all_kinds, assert_near, load, one_of_each_kind, walking, works};
use bevy_ecs::prelude::*;
use hulltrace::Aabb;
use hulltrace_ecs::{
    Contents, Incident, IncidentKind, Incidents, Input, InputQueue, Jumped, Landed, Level, Mode, Mover,
};
use hulltrace_ecs::{Rules, Solid, Teleport, Teleported, Trigger, Triggered};
use hulltrace_maps::builtin;

fn around([x, y]: [f64; 2]) -> Trigger {
    Trigger::new(Aabb { min: [x - 10.0, y - 10.0, 0.0], max: [x + 10.0, y + 10.0, 100.0] })
}

impl Scene {
    /// Runs ticks, and spells each entry to a trigger as `(` and each exit as `)`.
    fn passages(&mut self, trigger: Entity, ticks: usize) -> String {
        let messages = self.collect::<Triggered>(ticks).into_iter().filter(|message| message.trigger == trigger);
        messages.flat_map(|message| [message.entered.then_some('('), message.left.then_some(')')]).flatten().collect()
    }
}

#[test]
fn every_entry_gets_one_exit_however_the_mover_comes_and_goes() {
    let mut scene = Scene::new(works().next().unwrap());
    let mover = scene.add([-100.0, 100.0, 37.0], Input::default());
    scene.run(5);
    let zone = scene.0.spawn(around([-100.0, 100.0])).id();
    assert_eq!(scene.passages(zone, 5), "(", "a trigger is put on a standing mover");
    scene.0.entity_mut(mover).insert(Mover::at([-100.0, -100.0, 37.0]));
    assert_eq!(scene.passages(zone, 5), ")", "the mover is replaced");

    let teleporter = scene.0.spawn((around([-100.0, -100.0]), Teleport([-100.0, 100.0, 37.0]))).id();
    assert_eq!(scene.passages(zone, 5), "(", "it is teleported in");
    scene.0.entity_mut(zone).insert(around([0.0, 0.0]));
    assert_eq!(scene.passages(zone, 5), ")", "the trigger is moved away");
    scene.0.entity_mut(mover).insert(Mover::at([-100.0, -100.0, 37.0]));
    assert_eq!(scene.passages(teleporter, 5), "()", "it is teleported out");

    scene.0.entity_mut(mover).insert(Mover::at([0.0, 0.0, 37.0]));
    assert_eq!(scene.passages(zone, 5), "(");
    scene.0.entity_mut(mover).insert(Mode::Noclip);
    assert_eq!(scene.passages(zone, 5), ")");
    scene.0.entity_mut(mover).insert(Mode::Walk);
    assert_eq!(scene.passages(zone, 5), "(");
    scene.0.despawn(mover);
    assert_eq!(scene.passages(zone, 5), ")", "the mover is despawned");
}

#[test]
fn a_trigger_that_needs_use_is_left_when_the_key_is_let_go_and_not_while_inputs_are_late() {
    let mut scene = Scene::new(works().next().unwrap());
    let button = scene.0.spawn(around([0.0, 0.0]).needing_use(true)).id();
    let mover = scene.0.spawn((Mover::at_spawn_point(0), InputQueue::default())).id();
    let spelled = [Some(false), Some(true), None, Some(true), Some(false)].map(|using| {
        let mut queue = scene.0.get_mut::<InputQueue>(mover).unwrap();
        using.into_iter().for_each(|using| queue.push(Input::default().using(using)).unwrap());
        scene.passages(button, 1)
    });
    assert_eq!(spelled, ["", "(", "", "", ")"]);
}

#[test]
fn the_times_of_entry_and_exit_are_finer_than_a_tick_however_inputs_are_bunched() {
    for bunch in [1, 3] {
        let mut scene = Scene::with(works().next().unwrap(), 20, 1);
        let trigger = scene.0.spawn(around([-101.0, 150.0])).id();
        let mover = scene.0.spawn((Mover::at([-400.0, 150.0, 37.0]), InputQueue::default())).id();
        let mut times = Vec::new();
        for inputs_run in (0..39).step_by(bunch) {
            let mut queue = scene.0.get_mut::<InputQueue>(mover).unwrap();
            (0..bunch).for_each(|_| queue.push(walking(0.0)).unwrap());
            for message in scene.collect::<Triggered>(1).into_iter().filter(|message| message.trigger == trigger) {
                let fractions = [(message.entered, message.enter_fraction), (message.left, message.leave_fraction)];
                times.extend(fractions.iter().filter(|pair| pair.0).map(|pair| (inputs_run as f64 + pair.1) / 20.0));
            }
        }
        // At 250 units a second, through 20 units of trigger and 32 of mover.
        assert_eq!(times.len(), 2);
        assert_near(times[1] - times[0], 52.0 / 250.0, 1e-5);
        assert_near(times[1] + (scene.mover(mover).origin()[0] + 75.0) / 250.0, 39.0 / 20.0, 1e-5);
    }
}

#[test]
fn every_fall_lands_once_with_its_speed() {
    for level in one_of_each_kind() {
        let [x, y, z] = level.spawn_points()[0];
        let mut scene = Scene::new(level);
        let mover = scene.crowd(1)[0];
        for height in (5..40).step_by(3) {
            scene.0.entity_mut(mover).insert(Mover::at([x, y, z + f64::from(height)]));
            let mut fastest = 0.0;
            let mut landings = Vec::new();
            for _ in 0..40 {
                fastest = f64::max(fastest, -scene.mover(mover).velocity()[2]);
                landings.extend(scene.collect::<Landed>(1).iter().map(|landed| (landed.speed, landed.ground)));
            }
            assert!(fastest > 30.0 && landings == [(fastest, None)], "{landings:?} from {height}");
        }
    }
}

#[test]
fn a_mover_says_when_it_jumps_and_what_it_stands_on() {
    for level in all_kinds() {
        let [x, y, z] = level.spawn_points()[0];
        let mut scene = Scene::new(level);
        let mover = scene.crowd(1)[0];
        scene.run(20);
        let floor = scene.mover(mover).bounds().min[2];
        let slab =
            scene.0.spawn(Solid::new(Aabb { min: [-20.0, -20.0, 0.0], max: [20.0, 20.0, 4.0] }, [x, y, floor])).id();
        scene.0.entity_mut(mover).insert(Mover::at([x, y, z + 10.0]));
        assert_eq!(Vec::from_iter(scene.collect::<Landed>(40).iter().map(|landed| landed.ground)), [Some(slab)]);
        assert_eq!(scene.mover(mover).ground(), Some(slab));

        scene.steer(mover, Input::default().jumping(true));
        assert_eq!(Vec::from_iter(scene.collect::<Jumped>(15).iter().map(|jumped| jumped.mover)), [mover]);
        assert_eq!(scene.mover(mover).ground(), None);
    }
}

#[test]
fn every_kind_of_teleporter_is_reported() {
    let yard = (load(builtin::YARD, &Rules::default()), [1900.0, 736.0, 0.0], 0.0, [192.0, 256.0]);
    let rooms = works().map(|level| (level, [0.0, 150.0, 37.0], 90.0, [300.0, 300.0]));
    for (level, start, yaw, end) in rooms.chain([yard]) {
        let mut scene = Scene::new(level);
        let mover = scene.add(start, walking(yaw));
        let [teleported] = scene.collect::<Teleported>(100)[..] else { panic!("not one teleport") };
        assert_eq!((teleported.mover, &teleported.to[..2]), (mover, &end[..]));
        assert!((teleported.from[0] - start[0]).hypot(teleported.from[1] - start[1]) < 200.0);
    }
}

#[test]
fn a_level_has_contents_and_a_mover_a_water_level() {
    let mut scene = Scene::new(Level::builtin(&Rules::default()).unwrap());
    let [dry, swimmer] =
        [[400.0, 700.0, 37.0], [700.0, 700.0, -100.0]].map(|origin| scene.add(origin, Input::default()));
    scene.run(2);
    let level = scene.0.resource::<Level>();
    let state = |mover| (scene.mover(mover).water_level(), level.liquid(&scene.mover(mover)));
    assert_eq!([state(dry), state(swimmer)], [(0, Contents::EMPTY), (3, Contents::WATER)]);
    for level in all_kinds() {
        let [x, y, z] = level.spawn_points()[0];
        let found = [[x, y, z + 4.0], [f64::NAN; 3]].map(|point| level.contents(point));
        assert_eq!(found, [Contents::EMPTY, Contents::SOLID]);
        assert!((0..48).any(|depth| level.contents([x, y, z - f64::from(depth)]) == Contents::SOLID));
    }
    assert_eq!(works().next().unwrap().contents([136.0, 0.0, 50.0]), Contents::SOLID, "a door");
}

#[test]
fn a_swimmer_jumps_out_onto_a_solid() {
    let mut scene = Scene::new(Level::builtin(&Rules::default()).unwrap());
    let raft = scene.0.spawn(Solid::new(Aabb { min: [700.0, 600.0, -160.0], max: [890.0, 800.0, 0.0] }, [0.0; 3])).id();
    let mover = scene.add([660.0, 700.0, -30.0], walking(0.0).jumping(true));
    assert!(scene.collect::<Landed>(200).iter().any(|landed| (landed.mover, landed.ground) == (mover, Some(raft))));
}

#[test]
fn an_upward_kick_lifts_a_standing_mover_only_above_180() {
    let leaves = [180.0, 200.0].map(|speed| {
        let mut scene = Scene::new(works().next().unwrap());
        let mover = scene.crowd(1)[0];
        scene.run(5);
        let kicked = scene.0.resource::<Level>().with_velocity(&scene.mover(mover), [0.0, 0.0, speed]).unwrap();
        scene.0.entity_mut(mover).insert(kicked);
        scene.run(5);
        !scene.mover(mover).on_ground()
    });
    assert_eq!(leaves, [false, true]);
}

#[test]
fn a_long_crush_is_one_incident_with_its_place() {
    let mut scene = Scene::new(load(builtin::YARD, &Rules::default()));
    let victim = scene.add([1990.0, 270.0, 0.0], Input::default());
    scene.add([1890.0, 270.0, 0.0], walking(0.0));
    let incidents = scene.collect::<Incident>(350).into_iter();
    let crushes = incidents.filter(|incident| (incident.mover, incident.kind) == (victim, IncidentKind::Crushed));
    assert_eq!(Vec::from_iter(crushes.map(|incident| incident.origin[1])), [270.0]);
}

#[test]
fn a_mover_inside_a_brush_model_is_reported_as_stuck() {
    let mut scene = Scene::new(works().next().unwrap());
    let mover = scene.crowd(1)[0];
    scene.run(5);
    scene.0.spawn(hulltrace_ecs::BrushModel::new(1, [-136.0, 0.0, 0.0]));
    let [incident] = scene.collect::<Incident>(100)[..] else { panic!("not one incident") };
    assert_eq!((incident.mover, incident.kind, incident.origin[0]), (mover, IncidentKind::Stuck, 0.0));
    assert_eq!(scene.0.resource::<Incidents>().count(IncidentKind::Stuck), 1);
}

#[test]
fn a_drawn_pose_moves_evenly_where_the_level_steps_less_often_than_the_clock() {
    let mut scene = Scene::new(load(builtin::YARD, &Rules::default()));
    let mover = scene.0.spawn((Mover::at_spawn_point(0), Mode::Fly, Input::default().moving(0.1, 0.0, 0.0))).id();
    scene.run(10);
    let mut drawn = Vec::new();
    let mut real = Vec::new();
    for _ in 0..20 {
        scene.run(1);
        let level = scene.0.resource::<Level>();
        drawn.extend([0.5, 1.0].map(|share| level.drawn_pose(&scene.mover(mover), 100, share).origin()[0]));
        real.push(scene.mover(mover).origin()[0]);
    }
    assert!(real.windows(2).any(|pair| pair[0] == pair[1]));
    drawn.windows(2).for_each(|pair| assert_near(pair[1] - pair[0], scene.mover(mover).velocity()[0] / 200.0, 1e-3));
}
