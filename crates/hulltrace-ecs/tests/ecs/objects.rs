//! A level's objects and spawn points.

use crate::{Scene, all_kinds, load};
use hulltrace_ecs::{BrushModel, Level, MapObject, Rules};
use hulltrace_maps::builtin;

#[test]
fn every_object_is_a_component_and_every_spawn_point_has_a_class() {
    for level in all_kinds() {
        let mut scene = Scene::new(level.clone());
        let mut spawned = Vec::from_iter(scene.0.query::<&MapObject>().iter(&scene.0).cloned());
        spawned.sort_by_key(MapObject::id);
        assert!(!spawned.is_empty() && spawned == level.objects(), "{level:?}");

        let starts = Vec::from_iter(level.objects().iter().filter(|object| object.is_spawn_point()));
        assert_eq!(starts.len(), level.spawn_points().len(), "{level:?}");
        for number in 0..starts.len() {
            let point = level.spawn_point(number).unwrap();
            let is_here =
                |object: &&&MapObject| (0..3).all(|axis| (object.origin()[axis] - point.origin[axis]).abs() < 0.1);
            let object = starts.iter().find(is_here).unwrap_or_else(|| panic!("{point:?} is none of {starts:?}"));
            assert_eq!((point.class, point.yaw), (object.class(), object.angles()[1]));
        }
        assert_eq!(level.spawn_point(starts.len()), None);
    }
}

#[test]
fn doom_starts_face_as_the_map_says() {
    let level = load(builtin::YARD, &Rules::default());
    let starts =
        Vec::from_iter((0..3).filter_map(|number| level.spawn_point(number)).map(|point| (point.class, point.yaw)));
    assert_eq!(starts, [("1", 0.0), ("11", 180.0), ("11", 0.0)]);
}

#[test]
fn a_brush_model_is_on_the_entity_of_its_object_and_leaves_with_the_level() {
    for version in [1, 2] {
        let mut rules = Rules::default();
        rules.version = version;
        let mut scene = Scene::new(load(&hulltrace_tests::works::works(), &rules));
        let mut brushes = scene.0.query::<(&BrushModel, &MapObject)>();
        let mut classes = Vec::from_iter(brushes.iter(&scene.0).map(|(brush, object)| (brush.model(), object.class())));
        classes.sort_unstable();
        assert_eq!(
            classes,
            [(1, "func_door"), (2, "func_plat"), (4, "func_button"), (5, "func_door"), (6, "func_door_rotating")]
        );

        let course = Level::builtin(&rules).unwrap();
        hulltrace_ecs::install(&mut scene.0, course.clone(), &Default::default()).unwrap();
        assert_eq!(scene.0.query::<&MapObject>().iter(&scene.0).count(), course.objects().len());
    }
}
