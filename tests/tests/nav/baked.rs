//! Baked graphs: the released files, and damaged ones.

use crate::{Course, point};
use hulltrace::Scalar;
use hulltrace::baked::raw::{CHECKED_FROM, checksum};
use hulltrace_inspect::walks::Bot;
use hulltrace_maps::SectorMap;
use hulltrace_maps::nav::OwnedGraph;
use hulltrace_tests::data::fixture;
use hulltrace_tests::in_both_backends;
use hulltrace_tests::nav::exercise;

in_both_backends!(
    a_baked_graph_is_the_one_that_was_built,
    the_first_versions_file_is_still_walked,
    no_damage_makes_a_search_or_a_follower_panic,
);

fn open<S: Scalar>(bytes: &[u8]) -> Result<Course<S>, hulltrace_maps::Error> {
    let map = SectorMap::from_baked(bytes)?;
    Ok(Course { graph: OwnedGraph::from_baked(bytes, map.level())?.expect("a graph"), map })
}

fn a_baked_graph_is_the_one_that_was_built<S: Scalar>() {
    let course = Course::<S>::yard();
    let bytes = course.graph.bake(&course.map);
    let copy = open::<S>(&bytes).unwrap();
    assert!(
        copy.graph.bake(&copy.map) == bytes
            && Course::new(copy.map, &Default::default()).graph.bake(&course.map) == bytes
    );
    assert!(OwnedGraph::from_baked(&course.map.bake(), course.map.level()).unwrap().is_none());

    let other = crate::corridor(&[[256, 0, 128]]).load::<S>();
    let error = OwnedGraph::from_baked(&bytes, other.level()).unwrap_err();
    assert!(error.to_string().contains("that of another level"), "{error}");
}

fn the_first_versions_file_is_still_walked<S: Scalar>() {
    let course = open::<S>(&std::fs::read(fixture(&format!("baked/yard-nav.v1.{}.baked", S::NAME))).unwrap()).unwrap();
    assert_eq!(course.walk([1900, 640, 0], [640, 1280, 128]), ["teleporter", "lift 3"]);
    assert_eq!(course.failures(50, 2), 0);
}

fn no_damage_makes_a_search_or_a_follower_panic<S: Scalar>() {
    let (course, mut rng) = (Course::<S>::yard(), fastrand::Rng::with_seed(8));
    let sound = course.graph.bake(&course.map);
    let (words, graph_words, mut opened) = (sound.len() / 4, course.graph.bytes() / 4, 0);
    for _ in 0..200 {
        let mut bytes = sound.clone();
        for _ in 0..rng.usize(1..6) {
            // The header and the ways are a small share of the words, and the most delicate.
            let at = words
                - [rng.usize(1..graph_words), rng.usize(1..800), graph_words - rng.usize(..24).min(graph_words)]
                    [rng.usize(..3)]
                .max(1);
            let word = [0, 1, u32::MAX, 1 << 31, rng.u32(..200), rng.u32(..)][rng.usize(..6)];
            bytes[4 * at..][..4].copy_from_slice(&word.to_le_bytes());
        }
        let sum = checksum(&bytes[CHECKED_FROM..]);
        bytes[CHECKED_FROM - 4..CHECKED_FROM].copy_from_slice(&sum.to_le_bytes());
        assert_eq!(exercise::baked(&bytes), open::<S>(&bytes).is_ok());
        if let Ok(course) = open::<S>(&bytes) {
            let mut bot = Bot::new(&course.map, course.graph(), point([1400, 512, 0])).unwrap();
            opened += usize::from(bot.walk(point([640, 1280, 128]), |_, _| ()).is_ok());
        }
    }
    assert!((10..190).contains(&opened), "{opened}");
}

#[test]
fn the_fuzzers_seeds_and_finds_replay() {
    let files =
        std::fs::read_dir(fixture("fuzz/nav")).unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
    assert!(files.filter(|file| exercise::baked(file)).count() >= 2);
}
