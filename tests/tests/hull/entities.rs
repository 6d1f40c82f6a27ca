//! Boxes, turned models, volumes, filters and the set that holds them.

use crate::{assert_near, in_both_backends, room, trace};
use hulltrace::hull::{Body, Contents, Entities, Entity, EntityError, Filter, Hull, Profile, Slot, Tags, World};
use hulltrace::{Aabb, Scalar};
use hulltrace_maps::bsp::Placement;
use hulltrace_tests::raw_map::QUAKE;
use hulltrace_tests::reference::Answer;
use hulltrace_tests::{Scene, narrow};

in_both_backends!(
    a_box_is_grown_by_the_hull,
    a_box_holds_its_lowest_faces_but_not_its_highest,
    a_model_turns_by_pitch_yaw_and_roll,
    filters_leave_entities_out,
    the_earlier_entity_wins_a_tie,
    volumes_give_contents_and_block_nothing,
    bad_entities_are_refused_and_change_nothing,
    a_map_places_its_solid_classes_by_model_number,
);

fn cube<S: Scalar>(radius: f32) -> Entity<S> {
    Entity::from_box(Aabb { min: narrow([-radius; 3]), max: narrow([radius; 3]) })
}

fn scene_with<S: Scalar>(entities: &[Entity<S>]) -> Scene<S> {
    let mut scene = Scene::new(&room().bytes());
    for &entity in entities {
        scene.entities.insert(scene.level.view(), entity).unwrap();
    }
    scene
}

fn a_box_is_grown_by_the_hull<S: Scalar>() {
    let goldsrc = room();
    let quake = hulltrace_tests::raw_map::RawMap { version: QUAKE, ..room() };
    for (map, feet) in [(goldsrc, [0.0, 36.0, 32.0, 18.0]), (quake, [0.0, 24.0, 24.0, 18.0])] {
        let mut scene = Scene::<S>::new(&map.bytes());
        let id = scene.entities.insert(scene.level.view(), cube(10.0).with_origin(narrow([0.0, 0.0, 50.0]))).unwrap();
        for (hull, feet) in Hull::ALL.into_iter().zip(feet) {
            let hit = trace(&scene.world(), hull, [0.0, 0.0, 256.0], [0.0; 3]);
            assert_eq!((hit.hit(), hit.model(), hit.clip_node()), (Some(Body::Entity(id)), None, Some(4)));
            let answer = Answer::of(&hit);
            assert_eq!((answer.end[2], answer.normal, answer.dist), (60.03125 + feet, [0.0, 0.0, 1.0], 10.0 + feet));
        }
    }
}

fn a_box_holds_its_lowest_faces_but_not_its_highest<S: Scalar>() {
    let scene = scene_with::<S>(&[cube(10.0)]);
    for axis in 0..3 {
        for (side, inside) in [(-10.0, true), (10.0, false)] {
            let point = [0, 1, 2].map(|other| if other == axis { side } else { 0.0 });
            assert_eq!(scene.world().test_position(Hull::Point, narrow(point)).unwrap().is_some(), inside);
        }
    }
}

fn a_model_turns_by_pitch_yaw_and_roll<S: Scalar>() {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    // The angles, where the slab's +x face then looks, and a point that only the turned slab holds.
    for (angles, facing, held) in [
        ([0.0, 90.0, 0.0], [0.0, 1.0, 0.0], [60.0, 0.0, 0.0]),
        ([0.0, 45.0, 0.0], [half, half, 0.0], [-40.0, 40.0, 0.0]),
        ([90.0, 0.0, 0.0], [0.0, 0.0, -1.0], [60.0, 60.0, 0.0]),
        ([0.0, 0.0, 45.0], [1.0, 0.0, 0.0], [0.0, 0.0, 88.0]),
    ] {
        let origin = [100.0, -50.0, 20.0];
        let at = |step: [f32; 3], scale: f32| [0, 1, 2].map(|axis| origin[axis] + step[axis] * scale);
        let scene = scene_with::<S>(&[Entity::brush(1).with_origin(narrow(origin)).with_angles(narrow(angles))]);
        let answer = Answer::of(&trace(&scene.world(), Hull::Standing, at(facing, 200.0), origin));
        assert_near(answer.end, at(facing, 8.03125), 0.001);
        assert_near(answer.normal, facing, 1e-6);
        assert_eq!(answer.dist, 8.0, "the distance stays in the model's space");

        let holds = |profile| {
            scene.world().with_profile(profile).test_position(Hull::Point, narrow(at(held, 1.0))).unwrap().is_some()
        };
        assert_eq!([holds(Profile::GoldSrc), holds(Profile::QuakeWorld)], [true, false]);
    }
}

fn filters_leave_entities_out<S: Scalar>() {
    let at = |x| narrow([x, 0.0, 0.0]);
    let scene = scene_with::<S>(&[
        cube(4.0).with_origin(at(100.0)),
        Entity::brush(1).with_origin(at(200.0)).with_tags(Tags::SEE_THROUGH),
        cube(4.0).with_origin(at(300.0)).with_tags(Tags::STUDIO | Tags::custom(2)),
    ]);
    let ids: Vec<_> = scene.entities.iter().map(|(id, _)| id).collect();
    let not_first = Filter::ALL.ignoring(ids[0]);
    for (filter, expected) in [
        (Filter::ALL, Body::Entity(ids[0])),
        (not_first, Body::Entity(ids[1])),
        (not_first.skipping(Tags::SEE_THROUGH | Tags::custom(1)), Body::Entity(ids[2])),
        (not_first.skipping(Tags::SEE_THROUGH).skipping(Tags::STUDIO), Body::World),
        (not_first.skipping(Tags::SEE_THROUGH).skipping(Tags::custom(2)), Body::World),
        (Filter::WORLD_ONLY, Body::World),
    ] {
        let world = scene.world().with_filter(filter);
        assert_eq!(trace(&world, Hull::Point, [0.0; 3], [999.0, 0.0, 0.0]).hit(), Some(expected));
        assert_eq!(world.test_position(Hull::Point, at(100.0)).unwrap().is_some(), filter == Filter::ALL);
    }
}

fn the_earlier_entity_wins_a_tie<S: Scalar>() {
    let mut scene = scene_with::<S>(&[Entity::brush(1); 3]);
    let ids: Vec<_> = scene.entities.iter().map(|(id, _)| id).collect();
    let hit = |scene: &Scene<S>| trace(&scene.world(), Hull::Point, [99.0, 0.0, 0.0], [0.0; 3]).hit();
    assert_eq!(hit(&scene), Some(Body::Entity(ids[0])));
    scene.entities.remove(ids[0]).unwrap();
    assert_eq!(hit(&scene), Some(Body::Entity(ids[1])));
    assert_eq!(scene.entities.insert(scene.level.view(), Entity::brush(1)), Ok(ids[0]));
    assert_eq!(hit(&scene), Some(Body::Entity(ids[0])));
}

fn volumes_give_contents_and_block_nothing<S: Scalar>() {
    let volume = |contents| Entity::brush(1).with_contents(contents);
    let in_wall = volume(Contents::LAVA).with_origin(narrow([512.0, 0.0, 0.0]));
    let scene = scene_with::<S>(&[volume(Contents::LADDER), volume(Contents::SLIME), in_wall]);
    let world = scene.world();
    assert_eq!(trace(&world, Hull::Standing, [-99.0, 0.0, 0.0], [99.0, 0.0, 0.0]).hit(), None);
    assert_eq!(world.test_position(Hull::Standing, narrow([0.0; 3])), Ok(None));
    let contents = [0.0, 9.0, 510.0, 514.0].map(|x| world.contents(narrow([x, 0.0, 0.0])).unwrap());
    assert_eq!(contents, [Contents::SLIME, Contents::EMPTY, Contents::LAVA, Contents::SOLID]);
}

fn bad_entities_are_refused_and_change_nothing<S: Scalar>() {
    let scene = Scene::<S>::new(&room().bytes());
    let level = scene.level.view();
    let mut entities = Entities::new(level, [Slot::EMPTY; 1]);
    let id = entities.insert(level, Entity::brush(1)).unwrap();
    let far = narrow([S::RANGE as f32, 0.0, 0.0]);
    for (entity, error) in [
        (Entity::brush(2), EntityError::NoSuchModel(2)),
        (Entity::brush(1).with_origin(far), EntityError::OutOfRange),
        (Entity::brush(1).with_angles(far), EntityError::OutOfRange),
        (cube(-1.0), EntityError::BadBox),
        (cube(S::RANGE as f32), EntityError::BadBox),
    ] {
        assert_eq!(entities.set(level, id, entity), Err(error));
    }
    assert_eq!(entities.insert(level, cube(1.0)), Err(EntityError::Full));
    assert_eq!(
        trace(&World::new(level).with_entities(&entities), Hull::Point, [99.0, 0.0, 0.0], [0.0; 3]).model(),
        Some(1)
    );

    assert_eq!(entities.remove(id), Some(Entity::brush(1)));
    assert_eq!(entities.remove(id), None);
    assert_eq!(entities.set(level, id, cube(1.0)), Err(EntityError::NoSuchEntity(id)));
}

fn a_map_places_its_solid_classes_by_model_number<S: Scalar>() {
    let mut map = room();
    map.models.extend([map.models[1]; 5]);
    map.entity(&[("classname", "func_door"), ("model", "*3"), ("origin", "1 -2.5 3e1"), ("angles", "0 90 0")]);
    map.entity(&[("classname", "func_wall"), ("model", "*1"), ("rendermode", "2")]);
    map.entity(&[("classname", "func_train"), ("model", "*2")]);
    map.entity(&[("classname", "func_water"), ("model", "*4"), ("skin", "-4")]);
    map.entity(&[("classname", "func_ladder"), ("model", "*5")]);
    map.entity(&[("classname", "trigger_once"), ("model", "*6")]);
    let scene = Scene::<S>::new(&map.bytes());
    let mut expected = vec![
        Entity::brush(1).with_tags(Tags::SEE_THROUGH),
        Entity::brush(3).with_origin(narrow([1.0, -2.5, 30.0])),
        Entity::brush(4).with_contents(Contents::SLIME),
        Entity::brush(5).with_contents(Contents::LADDER),
    ];
    assert_eq!(scene.entities.iter().map(|(_, &entity)| entity).collect::<Vec<_>>(), expected);

    let with_trains = Placement::drawn().with_solid_class("func_train").place(&scene.bsp, scene.level.view()).unwrap();
    expected.insert(1, Entity::brush(2));
    assert_eq!(with_trains.iter().map(|(_, &entity)| entity).collect::<Vec<_>>(), expected);
}
