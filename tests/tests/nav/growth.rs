//! The shortcuts that keep a large build quick.

use crate::Course;
use hulltrace::Scalar;
use hulltrace::sector::{Filter, Query, World};
use hulltrace_maps::nav::Builder;
use hulltrace_tests::in_both_backends;
use hulltrace_tests::nav::sprawl::{Feature, bays, tower};
use hulltrace_tests::sector::draft::{Draft, rectangle};
use std::collections::BTreeSet;
use std::num::NonZero;

in_both_backends!(
    a_walk_on_open_ground_stands_only_for_others_that_are_open,
    errands_leave_no_trace_on_one_another,
    each_storey_of_a_tower_has_its_own_walks
);

fn a_walk_on_open_ground_stands_only_for_others_that_are_open<S: Scalar>() {
    // A hall with a pillar, and a polyobject that stands between nodes and cuts no subsector.
    let mut hall = Draft::room([0, 0], [4096, 4096]);
    hall.pillar(0, &rectangle([3072, 3072], [3328, 3328]));
    let workshop = hall.sector(&rectangle([0, -1024], [4096, -512]), 0, 128);
    let first = hall.pillar(workshop, &rectangle([64, -1000], [96, -600]));
    hall.lines[first].fields.special(1, &[1]);
    hall.thing(9300, [80, -800]).set("angle", 1);
    hall.thing(9301, [1536, 1536]).set("angle", 1);
    let course = Course::<S>::of(&hall);
    let graph = course.graph();
    let world = World::new(course.map.level()).with_filter(Filter::WORLD_ONLY);
    assert!(graph.edge_count() > 3 * graph.node_count() && graph.node_count() > 200);
    for node in 0..graph.node_count() as u32 {
        for edge in graph.edges(node) {
            let query =
                Query::new(hulltrace::sector::Size::POINT, graph.point(node).unwrap(), graph.point(edge.to()).unwrap());
            assert_eq!(world.trace(&query).unwrap().hit(), None, "{query:?}");
        }
    }
    assert_eq!(course.failures(30, 1), 0);
}

/// Errands share a state, and threads share them out differently.
fn errands_leave_no_trace_on_one_another<S: Scalar>() {
    for feature in [Feature::Door, Feature::SharedDoor, Feature::Lift, Feature::Slab] {
        let [alone, shared] = [1, 3].map(|threads| {
            let builder = Builder::default().with_threads(NonZero::new(threads).unwrap());
            Course::<S>::new(bays(feature, 40).load(), &builder)
        });
        assert!(alone.graph.bake(&alone.map) == shared.graph.bake(&shared.map), "{feature:?}");
        let needs = alone.walk([96, 64, 0], [1120, 256, 0]);
        let least = match feature {
            Feature::Door | Feature::Lift => 4,
            // One line opens every door on the way.
            Feature::SharedDoor | Feature::SharedLift => 1,
            Feature::Slab => 0,
        };
        assert!(needs.len() >= least, "{feature:?}: {needs:?}");
    }
}

/// A build looks only at the 3D floors near each walk, and must still see the one underfoot and the one overhead.
fn each_storey_of_a_tower_has_its_own_walks<S: Scalar>() {
    let course = Course::<S>::of(&tower(12));
    let graph = course.graph();
    let height = |node: u32| -> f64 { graph.point(node).unwrap()[2].into() };
    let mut storeys = BTreeSet::new();
    for node in 0..graph.node_count() as u32 {
        assert!(graph.edges(node).count() > 0 && graph.edges(node).all(|edge| height(edge.to()) == height(node)));
        storeys.insert(height(node) as i32);
    }
    assert_eq!(storeys, (0..=12).map(|storey| 72 * storey).collect());
    assert_eq!(course.failures(10, 1), 0);
}

#[test]
fn progress_rises_from_nothing_to_all() {
    let mut shown = Vec::new();
    let map = bays(Feature::Door, 20).load::<f32>();
    Builder::default().build_with_progress(map.level(), |done, all| shown.push(100 * done / all)).unwrap();
    assert!(shown.is_sorted() && shown.len() > 4 && (shown[0], shown[shown.len() - 1]) == (0, 100), "{shown:?}");
}
