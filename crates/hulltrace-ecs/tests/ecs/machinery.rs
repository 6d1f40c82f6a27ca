//! Doors, lifts, platforms and triggers.

use crate::{Scene, all_kinds, assert_near, overlap, walking, works};
use bevy_ecs::prelude::*;
use hulltrace::Aabb;
use hulltrace_ecs::{BrushModel, Crushed, Door, Faults, Input, Level, Solid, Touched, Trigger, Triggered};
use hulltrace_maps::bsp::Bsp;
use hulltrace_tests::raw_map::{QUAKE, RawMap};

impl Scene {
    pub(crate) fn brush(&mut self, model: u32) -> (Entity, BrushModel) {
        let mut brushes = self.0.query::<(Entity, &BrushModel)>();
        brushes.iter(&self.0).find(|(_, brush)| brush.model() == model).map(|(entity, &brush)| (entity, brush)).unwrap()
    }
}

#[test]
fn a_maps_doors_and_triggers_are_read() {
    let bytes = hulltrace_tests::works::works();
    let read = Bsp::parse(&bytes).unwrap().mechanisms().unwrap();
    let doors = read.doors.iter().map(|door| (door.model, door.origins, door.angles[1][1], door.travel_msec));
    let none = [0.0; 3];
    let expected = [
        (1, [none, [0.0, 0.0, 120.0]], 0.0, 600),
        (2, [[0.0, 0.0, -120.0], none], 0.0, 800),
        (4, [none, [0.0, -12.0, 0.0]], 0.0, 300),
        (5, [none, [-200.0, 0.0, 0.0]], 0.0, 2000),
        (6, [[300.0, -300.0, 0.0]; 2], 90.0, 900),
    ];
    assert_eq!(Vec::from_iter(doors), expected);
    let triggers = read.triggers.iter().map(|trigger| (&*trigger.opens, trigger.needs_use, trigger.destination));
    let expected: [(&[usize], _, _); 5] = [
        (&[0], false, None),
        (&[1], false, None),
        (&[], false, Some([300.0, 300.0, 37.0])),
        (&[2, 3], false, None),
        (&[4], true, None),
    ];
    assert_eq!(Vec::from_iter(triggers), expected);

    // In Quake a door opens from afar, with any that it touches.
    let mut map = RawMap { version: QUAKE, ..RawMap::parse(&bytes) };
    map.entity(&[("classname", "func_door"), ("model", "*1"), ("origin", "0 128 0"), ("angle", "90"), ("wait", "-1")]);
    let read = Bsp::parse(&map.bytes()).unwrap().mechanisms().unwrap();
    assert_eq!((read.triggers[0].bounds.min, &*read.triggers[0].opens), ([67.0, -125.0, -9.0], &[0, 5][..]));
    assert_eq!((read.doors[5].origins[1], read.doors[5].wait_msec), ([0.0, 250.0, 0.0], None));

    (0..4096).for_each(|_| map.entity(&[("classname", "trigger_relay")]));
    assert!(Bsp::parse(&map.bytes()).unwrap().mechanisms().unwrap_err().to_string().contains("limit of 4096"));
}

#[test]
fn a_door_blocks_opens_when_touched_and_shuts_again() {
    for level in works() {
        let mut scene = Scene::new(level);
        let (mover, door) = (scene.add([0.0, 0.0, 37.0], walking(0.0)), scene.brush(1).0);
        assert!(scene.collect::<Touched>(80).iter().any(|touch| touch.other == Some(door)));
        assert_near(scene.mover(mover).origin()[0], 112.0, 0.05);
        scene.run(100);
        assert!(scene.mover(mover).origin()[0] > 160.0);
        assert_eq!(scene.brush(1).1.origin(), [0.0, 0.0, 120.0]);
        scene.run(200);
        assert_eq!(scene.brush(1).1.origin(), [0.0; 3]);
    }
}

#[test]
fn a_lift_carries_a_stack_of_movers_up_and_down() {
    for level in works() {
        let mut scene = Scene::new(level);
        let stack = [44.1, 116.2].map(|z| scene.add([-256.0, 0.0, z], Input::default()));
        assert_eq!(scene.collect::<Crushed>(100), []);
        assert_near(scene.mover(stack[0]).origin()[2], 164.03, 0.05);
        assert_near(scene.mover(stack[1]).origin()[2], 236.06, 0.05);

        let lift = scene.brush(2).0;
        for _ in 0..80 {
            scene.0.get_mut::<Door>(lift).unwrap().shut();
            scene.run(1);
            assert_near(scene.mover(stack[0]).origin()[2], 164.03 + scene.brush(2).1.origin()[2], 0.05);
            scene.assert_apart(&stack);
        }
        assert_eq!(scene.brush(2).1.origin()[2], -120.0);
    }
}

#[test]
fn a_ram_pushes_a_row_of_movers_to_the_wall_and_turns_back() {
    for level in works() {
        let mut scene = Scene::new(level);
        let row = [-350.0, -400.0].map(|x| scene.add([x, 350.0, 37.0], Input::default()));
        scene.add([0.0, -183.0, 37.0], walking(270.0));
        let (ram, mut crushes) = (scene.brush(5).0, Vec::new());
        for _ in 0..400 {
            crushes = scene.collect::<Crushed>(1);
            scene.assert_apart(&row);
            if !crushes.is_empty() {
                break;
            }
        }
        assert!(crushes[0].by == Some(ram) && row.contains(&crushes[0].mover));
        assert_near(scene.mover(row[1]).origin()[0], -496.0, 1.1);
        assert_near(scene.brush(5).1.origin()[0], -132.0, 2.5);
        let furthest = scene.brush(5).1.origin()[0];
        scene.run(1);
        assert_near(scene.brush(5).1.origin()[0], furthest + 1.0, 1e-3);
    }
}

#[test]
fn a_turning_door_needs_use_and_sweeps_a_mover_aside() {
    for level in works() {
        let mut scene = Scene::new(level);
        let (user, bystander) =
            (scene.add([380.0, -340.0, 37.0], Input::default()), scene.add([360.0, -240.0, 37.0], Input::default()));
        scene.run(20);
        assert_eq!(scene.brush(6).1.angles(), [0.0; 3]);
        scene.steer(user, Input::default().looking(0.0, 90.0).using(true));
        assert_eq!(scene.collect::<Crushed>(100), []);
        assert_eq!(scene.brush(6).1.angles(), [0.0, 90.0, 0.0]);
        assert!(scene.mover(bystander).origin()[0] < 280.0);
    }
}

#[test]
fn a_teleporter_puts_each_mover_in_room_of_its_own() {
    for level in works() {
        let mut scene = Scene::new(level);
        let movers = [-20.0, 20.0].map(|x| scene.add([x, 190.0, 37.0], Input::default()));
        scene.run(1);
        assert_eq!(movers.iter().filter(|&&mover| scene.mover(mover).origin() == [300.0, 300.0, 37.0]).count(), 1);
        assert!(movers.iter().all(|&mover| scene.mover(mover).origin()[0] > 260.0));
        scene.assert_apart(&movers);
    }
}

#[test]
fn a_trigger_notices_entering_leaving_and_a_mover_that_is_through_in_one_tick() {
    let mut scene = Scene::with(works().next().unwrap(), 10, 1);
    let trigger = scene.0.spawn(Trigger::new(Aabb { min: [-20.0, 90.0, 0.0], max: [-19.0, 150.0, 400.0] })).id();
    let mover = scene.add([-100.0, 120.0, 37.0], walking(0.0));
    let passage = |scene: &mut Scene, ticks| {
        let messages = scene.collect::<Triggered>(ticks).into_iter().filter(|message| message.trigger == trigger);
        Vec::from_iter(messages.map(|message| (message.entered, message.left)))
    };
    let slow = passage(&mut scene, 10);
    assert_eq!((slow[0], slow[slow.len() - 1]), ((true, false), (false, true)));

    let [x, ..] = scene.mover(mover).origin();
    let thrown =
        scene.0.resource::<Level>().with_velocity(&scene.mover(mover), [-(x + 80.0) * 10.0, 0.0, 200.0]).unwrap();
    scene.0.entity_mut(mover).insert((thrown, Input::default()));
    assert_eq!(passage(&mut scene, 1), [(true, true)]);
}

#[test]
fn a_solid_blocks_carries_pushes_and_crushes_in_every_kind_of_level() {
    for level in all_kinds() {
        let mut scene = Scene::new(level);
        let mover = scene.crowd(1)[0];
        scene.run(50);
        let (start, Aabb { min, max }) = (scene.mover(mover).origin(), scene.mover(mover).bounds());
        let (width, height) = (max[0] - min[0], max[2] - min[2]);
        let slab = Aabb { min: [-width, -width * 1.5, -height], max: [width, width * 1.5, 0.0] };
        let mut at = [start[0], start[1], min[2] - 1.0];
        let solid = scene.0.spawn(Solid::new(slab, at)).id();
        let mut shift = |scene: &mut Scene, ticks, [x, z]: [f64; 2]| {
            let tick = |_| {
                at = [at[0] + x / f64::from(ticks), at[1], at[2] + z / f64::from(ticks)];
                scene.0.get_mut::<Solid>(solid).unwrap().move_to(at);
                let crushes = scene.collect::<Crushed>(1).len();
                let origin = scene.0.get::<Solid>(solid).unwrap().origin();
                let [min, max] = [slab.min, slab.max].map(|corner| [0, 1, 2].map(|axis| corner[axis] + origin[axis]));
                assert!(!overlap(&Aabb { min, max }, &scene.mover(mover).bounds()));
                crushes
            };
            (0..ticks).map(tick).sum::<usize>()
        };

        // Up out of the floor, sideways, and away under the floor again.
        assert_eq!(shift(&mut scene, 40, [0.0, 9.0]) + shift(&mut scene, 30, [7.0, 0.0]), 0);
        assert!(scene.mover(mover).on_ground());
        assert_near(scene.mover(mover).origin()[0], start[0] + 7.0, 0.1);
        assert_near(scene.mover(mover).origin()[2], start[2] + 8.0, 0.2);
        assert_eq!(shift(&mut scene, 40, [0.0, -9.0]) + shift(&mut scene, 5, [-3.0 * width, 0.0]), 0);
        // Up beside it, and into it in a single tick.
        assert_eq!(shift(&mut scene, 5, [0.0, height]) + shift(&mut scene, 1, [2.0 * width, 0.0]), 0);
        let pushed = scene.mover(mover).origin()[0];
        assert!(pushed >= start[0] + 7.0 + width / 2.0 - 0.1);
        scene.steer(mover, walking(180.0));
        scene.run(40);
        assert_near(scene.mover(mover).origin()[0], start[0] + 7.0 + width / 2.0, 0.2);
        scene.steer(mover, Input::default());
        // Over it, and down.
        assert_eq!(
            shift(&mut scene, 5, [-1.0, 0.0])
                + shift(&mut scene, 5, [0.0, height + 4.0])
                + shift(&mut scene, 5, [width, 0.0]),
            0
        );
        assert!(shift(&mut scene, 20, [0.0, -10.0]) > 0);
    }
}

#[test]
fn bodies_that_make_no_sense_are_counted_and_harm_nothing() {
    for level in all_kinds() {
        let mut scene = Scene::new(level);
        let (mover, inside_out) = (scene.crowd(1)[0], Aabb { min: [1.0; 3], max: [f64::NAN, 0.0, 0.0] });
        scene.0.spawn_batch([Solid::new(inside_out, [0.0; 3])]);
        scene.0.spawn_batch([Trigger::new(inside_out)]);
        scene.0.spawn_batch([BrushModel::new(999, [0.0; 3])]);
        let mut lost = Solid::new(Aabb { min: [0.0; 3], max: [1.0; 3] }, [1e5; 3]);
        lost.move_to([f64::NAN; 3]);
        let lost = scene.0.spawn(lost).id();
        scene.run(10);
        assert_eq!(scene.0.resource::<Faults>().bodies, 31);
        assert!(scene.mover(mover).is_placed() && scene.0.get::<Solid>(lost).unwrap().origin() == [1e5; 3]);
    }
}
