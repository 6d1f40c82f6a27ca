//! Traces, and lag compensation.

use crate::{Scene, all_kinds, assert_near, walking, works};
use bevy_ecs::system::SystemState;
use hulltrace::Aabb;
use hulltrace_ecs::{BrushModel, Clock, Input, Layers, Mode, Moment, Mover, Probe, Snapshot, TraceError, Traces};

impl Scene {
    pub(crate) fn ask<T>(&mut self, question: impl FnOnce(&Traces) -> T) -> T {
        question(&SystemState::<Traces>::new(&mut self.0).get(&self.0).unwrap())
    }

    fn tick(&self) -> u64 {
        self.0.resource::<Clock>().tick()
    }
}

#[test]
fn a_trace_meets_the_level_a_brush_model_and_a_mover() {
    for level in works() {
        let mut scene = Scene::new(level);
        let [near, far] = [0.0, -100.0].map(|x| scene.add([x, 0.0, 37.0], Input::default()));
        scene.run(1);
        let (mover, eye) = (scene.mover(near), scene.mover(near).eye());
        let mut trace = |probe: Probe| scene.ask(|traces| traces.trace(&probe)).unwrap().unwrap();

        let inside = trace(Probe::ray(eye, [0.0, 0.0, 1000.0]));
        assert_eq!((inside.entity, inside.fraction, inside.normal), (Some(near), 0.0, None));
        let roof = trace(Probe::ray(eye, [0.0, 0.0, 1000.0]).ignoring(near));
        assert_eq!((roof.entity, roof.normal), (None, Some([0.0, 0.0, -1.0])));
        assert_near(roof.end[2], 399.968_75, 0.001);
        let body = trace(Probe::of_mover(&mover, [-300.0, 0.0, 40.0]).ignoring(near));
        assert_eq!((body.entity, body.normal), (Some(far), Some([1.0, 0.0, 0.0])));
        assert_near(body.end[0], -67.968_75, 1e-9);
        let door = trace(Probe::ray(eye, [300.0, 0.0, 50.0]).ignoring(near));
        assert_eq!(scene.0.get::<BrushModel>(door.entity.unwrap()).unwrap().model(), 1);
    }
}

/// ReHLDS rewinds a player's origin but not the crouch, so that fair shots miss.
#[test]
fn a_rewound_trace_sees_the_stance_and_size_of_then_and_changes_nothing() {
    for level in works() {
        let mut scene = Scene::new(level);
        let target = scene.add([0.0, 0.0, 37.0], Input::default().ducking(true));
        scene.run(20);
        let mid_crouch = scene.tick();
        scene.run(30);
        let crouched = scene.tick();
        scene.steer(target, Input::default());
        scene.run(10);

        let before = Snapshot::take(&mut scene.0);
        let [high, low] = [60.0, 20.0].map(|z| Probe::ray([0.0, -150.0, z], [0.0, 150.0, z]));
        let mut hits = |tick: u64, probe| scene.ask(|traces| traces.trace_at(tick, &probe)).unwrap().is_some();
        assert_eq!([mid_crouch, crouched, 60].map(|tick| hits(tick, high)), [true, false, true]);
        assert_eq!([mid_crouch, crouched, 60].map(|tick| hits(tick, low)), [true; 3]);
        assert!(scene.ask(|traces| traces.pose_at(crouched, target)).unwrap().is_crouched());
        assert_eq!(Snapshot::take(&mut scene.0), before);
    }
}

#[test]
fn every_tick_of_the_history_holds_the_pose_of_just_that_tick() {
    for level in all_kinds() {
        let mut scene = Scene::new(level);
        let target = scene.crowd(1)[0];
        scene.steer(target, walking(0.0));
        let poses = Vec::from_iter((0..120).map(|_| (scene.run(1), scene.tick(), scene.mover(target).pose())));
        scene.ask(|traces| {
            for &((), tick, pose) in &poses {
                assert_eq!(traces.pose_at(tick, target), (tick >= 20).then_some(pose));
            }
            let (early, late) = (poses[29].2, poses[39].2);
            assert_eq!(traces.pose_at(Moment::between(30, 40, 0.25), target), Some(early.blend(&late, 0.25)));
            let bounds = early.bounds();
            let down = Probe::ray([bounds.min[0] + 0.5, early.origin()[1], bounds.max[2] + 1.0], early.origin());
            assert_eq!(traces.trace_at(30, &down).unwrap().unwrap().entity, Some(target));
            assert_ne!(traces.trace(&down).unwrap().and_then(|hit| hit.entity), Some(target));
            assert_eq!([19, 121].map(|tick| traces.trace_at(tick, &down)), [Err(TraceError::NotInHistory); 2]);
            assert_eq!(traces.trace(&Probe::ray([0.0; 3], [f64::NAN; 3])), Err(TraceError::OutOfRange));
        });
    }
}

#[test]
fn a_probe_ignores_every_entity_that_it_is_told_to() {
    let mut scene = Scene::new(works().next().unwrap());
    let [first, second] = [0.0, 50.0].map(|x| scene.add([x, 0.0, 37.0], Input::default()));
    scene.0.spawn(BrushModel::new(1, [100.0, 0.0, 0.0]));
    scene.run(1);
    let mut probe = Probe::ray([-100.0, 0.0, 40.0], [600.0, 0.0, 40.0]);
    let mut hits = Vec::new();
    while let Some(entity) = scene.ask(|traces| traces.trace(&probe)).unwrap().unwrap().entity {
        assert!(!hits.contains(&entity));
        hits.push(entity);
        probe = probe.ignoring(entity);
    }
    assert!(hits.len() == 4 && hits.starts_with(&[first, second]));
    let full = (4..Probe::MAX_IGNORED).fold(probe, |probe, _| probe.ignoring(first));
    assert!(scene.ask(|traces| traces.trace(&full)).is_ok());
    assert_eq!(scene.ask(|traces| traces.trace(&full.ignoring(first))), Err(TraceError::TooManyIgnored));
}

#[test]
fn a_probe_hits_only_the_layers_that_it_meets() {
    let mut scene = Scene::new(works().next().unwrap());
    scene.0.spawn((Mover::at([-50.0, 0.0, 37.0]), Mode::Noclip));
    let [red, blue] =
        [(0.0, 2), (50.0, 4)].map(|(x, layer)| scene.0.spawn((Mover::at([x, 0.0, 37.0]), Layers::new(layer, 1))).id());
    scene.run(1);
    let ray = Probe::ray([-100.0, 0.0, 40.0], [100.0, 0.0, 40.0]);
    let probes = [ray, ray.with_layers(Layers::new(0, 4)), ray.with_layers(Layers::NONE)];
    let hits = probes.map(|probe| scene.ask(|traces| traces.trace(&probe)).unwrap().and_then(|hit| hit.entity));
    assert_eq!(hits, [Some(red), Some(blue), None]);
}

#[test]
fn a_probe_of_any_box_stops_with_its_underside_on_the_floor() {
    for level in all_kinds() {
        let mut scene = Scene::new(level);
        let mover = scene.crowd(1)[0];
        scene.run(30);
        let ([x, y, _], Aabb { min, max }) = (scene.mover(mover).origin(), scene.mover(mover).bounds());
        for scale in [0.125, 0.5, 1.25] {
            let (radius, height) = (scale * (max[0] - min[0]) / 2.0, scale * (max[2] - min[2]));
            let size = Aabb { min: [-radius, -radius, -3.0], max: [radius, radius, height] };
            let probe = Probe::of_box(size, [x, y, min[2] + 10.0], [x, y, min[2] - 10.0]).ignoring(mover);
            let hit = scene.ask(|traces| traces.trace(&probe)).unwrap().unwrap();
            assert_near(hit.end[2], min[2] + 3.0, 0.07);
            assert_eq!(hit.normal, Some([0.0, 0.0, 1.0]));
        }
        let inside_out = Probe::of_box(Aabb { min: [1.0; 3], max: [0.0; 3] }, [x, y, 0.0], [x, y, 1.0]);
        assert_eq!(scene.ask(|traces| traces.trace(&inside_out)), Err(TraceError::BadBox));
    }
}

#[test]
fn a_wide_box_meets_a_door_with_its_very_edge() {
    let mut scene = Scene::new(works().next().unwrap());
    let size = Aabb { min: [-20.0, -50.0, 0.0], max: [20.0, 50.0, 40.0] };
    let stops = [113.5, 114.5].map(|y| {
        let probe = Probe::of_box(size, [0.0, y, 1.0], [300.0, y, 1.0]);
        scene.ask(|traces| traces.trace(&probe)).unwrap().map(|hit| hit.end[0].round())
    });
    assert_eq!(stops, [Some(108.0), None]);
}
