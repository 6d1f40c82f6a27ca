//! The names of what can be hit in a sector level, for `sweep` and `move`.

use hulltrace::sector::Body;

/// A word, and the number in the map that goes with it.
pub(crate) fn name_of(body: Body) -> (&'static str, Option<u32>) {
    match body {
        Body::Floor(sector) => ("floor", Some(sector)),
        Body::Ceiling(sector) => ("ceiling", Some(sector)),
        Body::Slab(control) => ("slab", Some(control)),
        Body::Wall(line) => ("line", Some(line)),
        Body::Polyobject(index) => ("polyobject", Some(index)),
        Body::Thing(id) => ("thing", Some(id.index() as u32)),
        _ => ("void", None),
    }
}
