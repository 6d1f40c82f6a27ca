//! The quick tests against the exact one, a line at a time.

use super::*;
use crate::Fixed;
use crate::sector::raw::{self, Cell, Grid, Parts, Word, word};
use crate::sector::{Class, Filter, Level, Size};
use fastrand::Rng;

/// A length within `reach` of 0. Half are multiples of 8, so that things often touch exactly.
fn length<S: Scalar>(rng: &mut Rng, reach: f64) -> S {
    let value = (2.0 * rng.f64() - 1.0) * reach;
    S::from_f64(if rng.bool() { value } else { (value / 8.0).round() * 8.0 }).unwrap()
}

fn any_line<S: Scalar>(rng: &mut Rng) -> raw::Line {
    let a = [length::<S>(rng, 64.0), length(rng, 64.0)];
    let b = [a[0] + length(rng, 24.0), a[1] + S::from_int(rng.i16(1..200))];
    let ends = if rng.bool() { [a, b] } else { [[a[1], a[0]], [b[1], b[0]]] };
    let (normal, _) = S::direction([ends[1][1] - ends[0][1], ends[0][0] - ends[1][0], S::ZERO]);
    let [x, y, _] = normal.map(|part| part.at_most(S::Unit::ONE).at_least(-S::Unit::ONE));
    raw::Line {
        flags: Word::new([0, 0, Class::Player.bit(), raw::Line::RAILING][rng.usize(..4)]),
        sectors: [0, if rng.u8(..4) == 0 { NONE } else { 1 }].map(Word::new),
        ends: ends.map(|end| end.map(word)),
        normal: [word(x), word(y)],
        dist: word(S::flat_dot(ends[0], [x, y])),
        special: Word::new(NONE),
    }
}

fn any_query<S: Scalar>(rng: &mut Rng) -> Query<S> {
    let start = [length::<S>(rng, 96.0), length(rng, 96.0), length(rng, 40.0)];
    let reach = [2.0, 32.0, 400.0][rng.usize(..3)];
    let end = start.map(|from| if rng.u8(..4) == 0 { from } else { from + length(rng, reach) });
    Query::new(if rng.bool() { Size::player() } else { Size::POINT }, start, end)
}

fn check<S: Scalar>() {
    let rng = &mut Rng::with_seed(1);
    let mut contacts = 0;
    for _ in 0..100_000 {
        let line = any_line::<S>(rng);
        let heights = [(); 2].map(|()| [length::<S>(rng, 32.0), S::from_int(64) + length(rng, 64.0)].map(word));
        let parts = Parts {
            lines: &[line],
            sectors: &[raw::Sector { slopes: [Word::new(NONE); 2], ..Default::default() }; 2],
            heights: &heights,
            slopes: &[],
            slabs: &[],
            polyobjects: &[],
            poses: &[],
            outlines: &[],
            specials: &[],
            actions: &[],
            grid: Grid { size: [Word::new(1); 2], ..Default::default() },
            cells: &[Cell { root: Word::from_signed(!0), ..Default::default() }],
            entries: &[],
            nodes: &[],
        };
        let level = Level::<S>::from_parts(parts).unwrap();
        let world = World::new(&level).with_filter(Filter::ALL.for_class(Class::ALL[rng.usize(..6)]));
        let query = any_query::<S>(rng);
        let mut exact = Search::new(&world, &query);
        exact.line(0);

        // Another solid may have been hit at the very same time, and the line must still be tried.
        let mut quick = Search::new(&world, &query);
        let time = exact.found.map_or(S::Unit::ONE, |contact| contact.time);
        quick.extent = Extent::new(&query, lerp(query.start, query.end, time));
        let [start, end] = [query.start, query.end].map(|[x, y, _]| [x, y]);
        let corridor = (!Walk::new(start, end, query.size.radius).is_short).then(|| Corridor::new(&query));
        let is_tried = quick.may_block(0, corridor.as_ref());
        assert!(is_tried || exact.found.is_none(), "{query:?} {line:?} {heights:?}");
        contacts += usize::from(exact.found.is_some());

        let [a, b] = line.ends.map(raw::pair::<S>);
        let stop = quick.point_at(time);
        let is_left = |from: [S; 2], to: [S; 2], at: [S; 2]| {
            S::turns_left([to[0] - from[0], to[1] - from[1]], [at[0] - from[0], at[1] - from[1]])
        };
        let crosses = is_left(a, b, start) != is_left(a, b, stop) && is_left(start, stop, a) != is_left(start, stop, b);
        assert!(quick.may_cross || !crosses || line.sectors[1].get() == NONE, "{query:?} {line:?}");
    }
    assert!(contacts > 5000, "{contacts}");
}

#[test]
fn the_quick_tests_keep_every_line_that_is_hit_or_crossed() {
    check::<f32>();
    check::<Fixed>();
}
