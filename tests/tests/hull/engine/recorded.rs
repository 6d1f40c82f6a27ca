//! Answers recorded from NetQuake's and ReHLDS's own code.

use crate::answers;
use hulltrace::hull::engine::{Link, Links, Walker};
use hulltrace::hull::{Profile, Trace, World};
use hulltrace::{Fixed, Scalar};
use hulltrace_tests::Scene;
use hulltrace_tests::data::{self, REAL_MAPS, real_map};
use hulltrace_tests::engine::{self, BODIES, RECORDINGS};
use hulltrace_tests::plain_server::PlainServer;
use hulltrace_tests::raw_map::RawMap;
use hulltrace_tests::reference::{Answer, Plain};

const BUDGETS: [usize; 2] = [0, 2_000_000];
const PLAYED_MAPS: [&str; 2] = ["lq_e0m2", "lq_e1m2"];

fn without_node<S: Scalar>(trace: &Trace<S>) -> Answer {
    Answer { node: -1, ..Answer::of(trace) }
}

fn is_stray(found: &Answer, recorded: &Answer) -> bool {
    let squares = (0..3).map(|axis| (f64::from(found.end[axis]) - f64::from(recorded.end[axis])).powi(2));
    squares.sum::<f64>().sqrt() > 1.0 / 32.0
}

/// Our answer beside the recorded one, for every row of single traces. The index must change none.
fn traces<S: Scalar>() -> Vec<(String, Answer, Answer)> {
    let among_models = REAL_MAPS.map(|map| (map, if map.starts_with("lq_") { "netquake" } else { "goldsrc-entity" }));
    let mut compared = Vec::new();
    for (map, kind) in among_models.into_iter().chain(PLAYED_MAPS.map(|map| (map, "play"))) {
        let rows = engine::rows(&format!("{map}.{kind}"));
        let queries: Vec<_> = rows.iter().map(data::query).collect();
        let profile = if kind == "goldsrc-entity" { Profile::GoldSrcEntity } else { Profile::NetQuake };
        let [plain, indexed] = BUDGETS.map(|budget| {
            let scene = Scene::<S>::with_budget(&real_map(map), budget);
            let world = if kind == "play" { World::new(scene.level.view()) } else { scene.world() };
            answers(&world.with_profile(profile), &queries)
        });
        assert!(plain.iter().map(Answer::of).eq(indexed.iter().map(Answer::of)), "the index changed {map}.{kind}");
        let places = (0..).map(|row| format!("{map}.{kind}, row {row}"));
        let pairs = places.zip(&plain).zip(&rows);
        compared.extend(pairs.map(|((place, trace), row)| (place, without_node(trace), engine::answer(row))));
    }
    compared
}

/// Our answer beside the recorded one, for every whole move. The index must change none, and contents must be equal.
fn moves<S: Scalar>() -> Vec<(String, Answer, Answer)> {
    let mut compared = Vec::new();
    for (map, kind, profile) in RECORDINGS {
        let calls = engine::calls::<S>(map, kind);
        let [plain, indexed] = BUDGETS.map(|budget| {
            let scene = Scene::<S>::with_budget(&real_map(map), budget);
            let walker = Walker::new(scene.level.view(), profile).unwrap();
            let mut links = Links::new(scene.level.view(), vec![Link::EMPTY; BODIES]);
            let mut states = [None; BODIES];
            let answer = |(number, call): (usize, &engine::Call<S>)| {
                call.apply(&mut links, &mut states);
                let state = |body: u32| states[body as usize];
                let contents = walker.point_contents(&links, call.wanted.start, state).unwrap();
                assert_eq!(contents.code(), call.contents, "{map}.{kind}, call {number}");
                Answer::of_move(&walker.trace(&links, &call.wanted, state).unwrap())
            };
            Vec::from_iter(calls.iter().enumerate().map(answer))
        });
        assert!(plain == indexed, "the index changed {map}.{kind}");
        let places = (0..).map(|call| format!("{map}.{kind}, call {call}"));
        compared.extend(places.zip(plain).zip(&calls).map(|((place, found), call)| (place, found, call.answer)));
    }
    compared
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn every_trace_and_whole_move_is_exact_in_f32() {
    let compared = [traces::<f32>(), moves::<f32>()];
    assert_eq!(compared.each_ref().map(Vec::len), [53_500, 19_000]);
    for (place, found, recorded) in compared.iter().flatten() {
        assert_eq!(found, recorded, "{place}");
    }
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn fixed_point_ends_near_the_engines() {
    let strays = [traces::<Fixed>(), moves::<Fixed>()].map(|compared| {
        let strays = compared.iter().filter(|(_, found, recorded)| is_stray(found, recorded));
        strays.inspect(|(place, ..)| println!("{place} is more than 1/32 unit off")).count()
    });
    assert!(strays[0] <= 8 && strays[1] == 0, "{strays:?}");
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn single_walks_equal_the_recorded_play_and_the_plain_walk() {
    for map in PLAYED_MAPS {
        let scene = Scene::<f32>::new(&real_map(map));
        let walker = Walker::new(scene.level.view(), Profile::NetQuake).unwrap();
        let plain = Plain::new(&RawMap::parse(&real_map(map)));
        for (number, row) in engine::rows(&format!("{map}.play")).iter().enumerate() {
            let walk = walker.walk(0, &data::query(row)).unwrap();
            assert_eq!(without_node(&walk), engine::answer(row), "{map}, row {number}");
            assert_eq!(Answer::of(&walk), plain.check(0, &data::query(row)), "{map}, row {number}");
        }
    }
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn the_plain_server_equals_the_recorded_play() {
    for map in PLAYED_MAPS {
        let mut server = PlainServer::new(&RawMap::parse(&real_map(map)));
        for (number, call) in engine::calls::<f32>(map, "netquake-play").iter().enumerate() {
            server.apply(call);
            assert_eq!(Answer { node: -1, ..server.trace(&call.wanted) }, call.answer, "{map}, call {number}");
        }
    }
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn link_bounds_are_those_of_the_recorded_scenes() {
    for (map, kind, profile) in RECORDINGS.into_iter().filter(|(_, kind, _)| kind.ends_with("scene")) {
        let scene = Scene::<f32>::with_budget(&real_map(map), 0);
        let walker = Walker::new(scene.level.view(), profile).unwrap();
        let changes = engine::calls::<f32>(map, kind).into_iter().flat_map(|call| call.changes);
        let linked: Vec<_> = changes.filter_map(|change| change.state.zip(change.linked)).collect();
        assert!(linked.len() > 500);
        for (state, bounds) in linked {
            assert_eq!(walker.link_bounds(&state), Ok(bounds), "{map}: {state:?}");
        }
    }
}
