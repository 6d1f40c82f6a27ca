//! Random trees and moves: the index, the culling and the batch change no bit.

use crate::answers;
use fastrand::Rng;
use hulltrace::hull::{Body, Contents, Entities, Entity, Hull, Profile, Query, Slot, World};
use hulltrace::{Aabb, Fixed, Scalar};
use hulltrace_tests::raw_map::{EMPTY, RawMap, SOLID};
use hulltrace_tests::reference::{Answer, Plain};
use hulltrace_tests::{Scene, narrow, random};

const PROFILES: [Profile; 2] = [Profile::GoldSrc, Profile::QuakeWorld];

pub(crate) struct Case {
    rng: Rng,
    pub(crate) map: RawMap,
    centre: [f32; 3],
    radius: f32,
    pub(crate) queries: Vec<Query<f32>>,
}

/// Every third map lies near the edge of the backend's range, where rounding is coarsest.
pub(crate) fn cases<S: Scalar>(count: u64, models: usize) -> impl Iterator<Item = Case> {
    (0..count).map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let radius = [48.0, 200.0, 700.0, 1500.0][seed as usize % 4];
        let far = if seed % 3 == 0 { S::RANGE as f32 - 9.0 * radius } else { 0.0 };
        let centre = [far, -far, far / 2.0];
        let map = random::map(&mut rng, centre, radius, models);
        let queries = (0..3000).map(|_| random::query(&mut rng, &map, centre, radius)).collect();
        Case { rng, map, centre, radius, queries }
    })
}

/// Places every model but the world, half of them off their origin.
pub(crate) fn place<S: Scalar>(scene: &mut Scene<S>, case: &Case, slots: usize) {
    let mut rng = case.rng.clone();
    scene.entities = Entities::new(scene.level.view(), vec![Slot::EMPTY; slots]);
    for model in 1..case.map.models.len() as u32 {
        let origin = if rng.bool() { random::near(&mut rng, [0.0; 3], case.radius / 2.0) } else { [0.0; 3] };
        scene.entities.insert(scene.level.view(), Entity::brush(model).with_origin(narrow(origin))).unwrap();
    }
}

#[test]
fn floats_equal_the_plain_walk() {
    let (mut hits, mut entity_hits, mut solid_starts, mut total) = (0, 0, 0, 0);
    for (seed, case) in cases::<f32>(36, 9).enumerate() {
        let mut scene = Scene::<f32>::with_budget(&case.map.bytes(), [0, 30_000, 600_000, 600_000, 600_000][seed % 5]);
        place(&mut scene, &case, [9, 64][seed % 2]);
        let (plain, models) = (Plain::new(&case.map), scene.solid_models());
        for (profile, expected) in PROFILES.into_iter().zip([Plain::trace::<false>, Plain::trace::<true>]) {
            for (query, trace) in case.queries.iter().zip(answers(&scene.world().with_profile(profile), &case.queries))
            {
                assert_eq!(Answer::of(&trace), expected(&plain, &models, query), "seed {seed}, {profile:?}, {query:?}");
                hits += usize::from(trace.plane().is_some());
                entity_hits += usize::from(trace.plane().is_some() && trace.hit() != Some(Body::World));
                solid_starts += usize::from(trace.start_solid());
                total += 1;
            }
        }
    }
    assert!(
        hits > total / 10 && entity_hits > total / 100 && solid_starts > total / 20,
        "{hits} {entity_hits} {solid_starts}"
    );
}

#[test]
fn fixed_point_is_the_same_with_and_without_the_index() {
    for (seed, case) in cases::<Fixed>(16, 5).enumerate() {
        let scenes = [0, 600_000].map(|budget| {
            let mut scene = Scene::<Fixed>::with_budget(&case.map.bytes(), budget);
            assert_eq!(scene.level.index_bytes() == 0, budget == 0);
            place(&mut scene, &case, 64);
            scene
        });
        for &profile in Profile::ALL {
            let [plain, indexed] =
                scenes.each_ref().map(|scene| answers(&scene.world().with_profile(profile), &case.queries));
            assert!(plain == indexed, "seed {seed}, {profile:?}");
        }
    }
}

#[test]
fn point_queries_equal_the_plain_lookup() {
    for case in cases::<f32>(12, 9) {
        let mut scene = Scene::<f32>::with_budget(&case.map.bytes(), 600_000);
        place(&mut scene, &case, 64);
        let plain = Plain::new(&case.map);
        for &Query { hull, start, .. } in &case.queries {
            let inside = |model, origin: [f32; 3]| {
                plain.contents(model, hull.index(), [0, 1, 2].map(|axis| start[axis] - origin[axis])) == SOLID
            };
            let mut entities = scene.entities.iter();
            let entity = entities.find(|(_, entity)| inside(entity.model().unwrap(), entity.origin()));
            let expected = if inside(0, [0.0; 3]) { Some(Body::World) } else { entity.map(|(id, _)| Body::Entity(id)) };
            assert_eq!(scene.world().test_position(hull, start), Ok(expected));
            assert_eq!(scene.world().contents(start).map(Contents::code), Ok(plain.contents(0, 0, start)));
        }
    }
}

/// A box entity is the same as a brush model of six planes, grown by the mover.
#[test]
fn boxes_equal_their_six_planes_for_any_mover() {
    for mut case in cases::<f32>(12, 0) {
        let rng = &mut case.rng;
        let any_box =
            |rng: &mut Rng| Aabb { min: random::near(rng, [-45.0; 3], 40.0), max: random::near(rng, [45.0; 3], 40.0) };
        let mut scene = Scene::<f32>::with_budget(&case.map.bytes(), 100_000);
        let (mover, hull_box) = (any_box(rng), scene.level.view().hull_box(Hull::Standing));
        let mut models = vec![(0, [0, 1, 2].map(|axis| hull_box.min[axis] - mover.min[axis]))];
        for _ in 0..8 {
            let (aabb, origin) = (any_box(rng), random::near(rng, case.centre, case.radius));
            scene.entities.insert(scene.level.view(), Entity::from_box(aabb).with_origin(origin)).unwrap();
            let grown = [[0, 1, 2].map(|i| aabb.min[i] - mover.max[i]), [0, 1, 2].map(|i| aabb.max[i] - mover.min[i])];
            let root = case.map.cuboid(grown, SOLID, EMPTY);
            models.push((case.map.model(root, grown), origin));
        }

        let plain = Plain::new(&case.map);
        let queries: Vec<_> =
            case.queries.iter().map(|query| Query::new(Hull::Standing, query.start, query.end)).collect();
        for (query, trace) in queries.iter().zip(answers(&scene.world().with_mover(&mover), &queries)) {
            let mut expected = plain.trace::<false>(&models, query);
            if let Some(Body::Entity(id)) = trace.hit() {
                assert_eq!(expected.model as usize, id.index() + 1);
                let root = case.map.models[id.index() + 1].roots[1];
                (expected.model, expected.node) = (-1, if expected.node < 0 { -1 } else { root - expected.node });
            }
            assert_eq!(Answer::of(&trace), expected, "{query:?}");
        }
    }
}

/// Turning a model equals turning the move the other way, so culling must lose no turned model.
#[test]
fn turned_models_equal_the_plain_walk_of_the_turned_move() {
    let (mut hits, mut strays) = (0, 0);
    for mut case in cases::<f32>(12, 3).filter(|case| case.centre == [0.0; 3]) {
        case.map.models[0].roots = [EMPTY; 4];
        let mut scene = Scene::<f32>::with_budget(&case.map.bytes(), 100_000);
        let plain = Plain::new(&case.map);
        for model in 1..4 {
            let (origin, angles) =
                (random::near(&mut case.rng, [0.0; 3], 30.0), random::near(&mut case.rng, [0.0; 3], 360.0));
            let id = scene
                .entities
                .insert(scene.level.view(), Entity::brush(model).with_origin(origin).with_angles(angles))
                .unwrap();

            let [(sp, cp), (sy, cy), (sr, cr)] = angles.map(|degrees| f64::from(degrees).to_radians().sin_cos());
            let forward = [cp * cy, cp * sy, -sp];
            let right = [cr * sy - sr * sp * cy, -cr * cy - sr * sp * sy, -sr * cp];
            let up = [cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp];
            let axes = [forward, right.map(|component| -component), up];
            let turn = |v: [f32; 3]| axes.map(|axis| (0..3).map(|i| axis[i] * f64::from(v[i])).sum::<f64>() as f32);
            let to_world = |v: [f32; 3]| {
                [0, 1, 2].map(|i| (0..3).map(|row| axes[row][i] * f64::from(v[row])).sum::<f64>() as f32 + origin[i])
            };

            for local in &case.queries {
                let query = Query::new(local.hull, to_world(local.start), to_world(local.end));
                let expected = plain.trace::<false>(&[(model, [0.0; 3])], local);
                let found = Answer::of(&scene.world().trace(&query).unwrap());
                let normal = turn(found.normal);
                let agree = (found.fraction - expected.fraction).abs() < 0.01
                    && (0..3).all(|axis| (normal[axis] - expected.normal[axis]).abs() < 1e-4)
                    && found.dist == expected.dist;
                hits += usize::from(expected.node >= 0);
                strays += usize::from(!agree);
            }
            scene.entities.remove(id);
        }
    }
    // Moves aimed exactly at a plane can fall either way once turned.
    assert!(hits > 500 && strays * 20 < hits, "{strays} of {hits}");
}

fn edited_entities_equal_fresh_ones<S: Scalar>() {
    for mut case in cases::<S>(4, 150) {
        let scene = Scene::<S>::with_budget(&case.map.bytes(), 0);
        let level = scene.level.view();
        let mut edited = Entities::new(level, vec![Slot::EMPTY; 140]);
        let mut ids = Vec::new();
        for _ in 0..2000 {
            let rng = &mut case.rng;
            let entity = Entity::brush(rng.u32(1..=150)).with_origin(narrow(random::near(rng, [0.0; 3], case.radius)));
            match rng.u8(..5) {
                0 if !ids.is_empty() => assert!(edited.remove(ids.swap_remove(rng.usize(..ids.len()))).is_some()),
                1 | 2 if !ids.is_empty() => edited.set(level, ids[rng.usize(..ids.len())], entity).unwrap(),
                _ => ids.extend(edited.insert(level, entity)),
            }
        }
        let mut fresh = Entities::new(level, vec![Slot::EMPTY; 192]);
        for (_, &entity) in edited.iter() {
            fresh.insert(level, entity).unwrap();
        }
        assert!(ids.len() > 128 && fresh.iter().count() == ids.len());
        let [edited, fresh] = [&edited, &fresh].map(|entities| {
            answers(&World::new(level).with_entities(entities), &case.queries)
                .iter()
                .map(Answer::of)
                .collect::<Vec<_>>()
        });
        assert!(edited == fresh);
    }
}

crate::in_both_backends!(edited_entities_equal_fresh_ones);
