//! Checks that neither the grid nor the lists of things change a trace.

use super::exact;
use hulltrace::Scalar;
use hulltrace::sector::raw::{CELL_SHIFT, Cell, Entry, Parts, Polyobject, Word, number};
use hulltrace::sector::{Body, Filter, Level, Query, Slot, Thing, Things, Trace, World};
use hulltrace_maps::SectorMap;

/// An overlap of this much is touching.
const TOUCH: f64 = 1.0 / 100.0;

/// Traces a move, and panics unless the answer is, to the bit, that of a level in which every line and polyobject is
/// tried, and unless it keeps out of every thing. The filter must see all things.
pub fn checked_trace<S: Scalar>(
    map: &SectorMap<S>,
    things: &Things<S, Vec<Slot<S>>>,
    filter: Filter,
    query: &Query<S>,
) -> Trace<S> {
    let trace_in =
        |level| World::new(level).with_state(map.state()).with_things(things).with_filter(filter).trace(query);
    let parts = *map.level().parts();

    // The cell that the move starts in, or the nearest, lists every line in reverse, and no other lists any.
    let lines = (0..parts.lines.len() as u32).rev().filter(|&line| map.level().line(line).is_some());
    let entries = Vec::from_iter(lines.map(|line| Entry { insets: Word::new(0), line: Word::new(line) }));
    let mut cells = Vec::from_iter(parts.cells.iter().map(|cell| Cell { entries: Default::default(), ..*cell }));
    let [column, row] = [0, 1].map(|axis| {
        let cell = exact(query.start)[axis].floor() as i32 >> CELL_SHIFT;
        (cell - parts.grid.corner[axis].signed()).clamp(0, parts.grid.size[axis].signed() - 1)
    });
    let first = (row * parts.grid.size[0].signed() + column) as usize;
    cells[first].entries = [0, entries.len() as u32].map(Word::new);
    // Each polyobject claims all the room that the range leaves it.
    let polyobjects = Vec::from_iter(parts.polyobjects.iter().zip(parts.poses).map(|(polyobject, pose)| {
        let [x, y] = exact(pose.origin.map(number::<S>));
        let room = f64::from(S::RANGE) - x.abs().max(y.abs()) - 4.0;
        Polyobject { radius: Word::new(polyobject.radius.get().max(room as u32)), ..*polyobject }
    }));
    let gridless = Level::from_parts(Parts { cells: &cells, entries: &entries, polyobjects: &polyobjects, ..parts });
    let gridless = gridless.unwrap();

    let trace = trace_in(map.level()).unwrap();
    assert_eq!(Ok(trace), trace_in(&gridless), "{query:?}");
    for (id, thing) in things.iter() {
        let is_hit = trace.hit() == Some(Body::Thing(id));
        assert!(trace.start_solid() || !enters(query, trace.end(), thing, -TOUCH), "{query:?} passes {thing:?}");
        assert!(!is_hit || enters(query, query.end, thing, 0.0625), "{query:?} is far from {thing:?}");
    }
    trace
}

/// Whether a query's box, on its way to `end`, enters a thing that has been grown by `margin`.
fn enters<S: Scalar>(query: &Query<S>, end: [S; 3], thing: &Thing<S>, margin: f64) -> bool {
    let [start, end, feet] = [query.start, end, thing.origin()].map(exact);
    let reach = query.size.radius.into() + thing.size().radius.into();
    let below = [reach, reach, query.size.height.into()];
    let above = [reach, reach, thing.size().height.into()];
    let mut enter = 0.0f64;
    let mut leave = 1.0f64;
    for axis in 0..3 {
        let low = feet[axis] - below[axis] - margin - start[axis];
        let high = feet[axis] + above[axis] + margin - start[axis];
        let travel = end[axis] - start[axis];
        if low >= high || (travel == 0.0 && (low >= 0.0 || high <= 0.0)) {
            return false;
        } else if travel != 0.0 {
            enter = enter.max((low / travel).min(high / travel));
            leave = leave.min((low / travel).max(high / travel));
        }
    }
    enter < leave
}
