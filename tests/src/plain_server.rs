//! NetQuake's whole move in its plain form: the recursive walk of the world, and then of each body that a recursive
//! search of the tree of areas finds. It is the baseline of the benchmarks, and the recorded moves check it.

use crate::engine::{BODIES, Call};
use crate::raw_map::RawMap;
use crate::reference::{Answer, BoxHull, Plain};
use hulltrace::Aabb;
use hulltrace::hull::engine::{BodyState, Move, MoveKind, WORLD};
use hulltrace::hull::{Hull, Query};
use std::array::from_fn;

/// The areas that are cut in two. The halves of area `n` are `2n + 1`, which is the higher, and `2n + 2`.
const CUTS: usize = 15;
const AREAS: usize = 2 * CUTS + 1;

/// The box with which a missile meets monsters.
const MISSILE: Aabb<f32> = Aabb { min: [-15.0; 3], max: [15.0; 3] };

/// A place in an area's circular list. The first [`BODIES`] are the bodies', and the rest the lists' heads.
#[derive(Clone, Copy)]
struct Link {
    previous: usize,
    next: usize,
    bounds: Aabb<f32>,
}

/// A map, and the bodies that a recording has put in it so far.
pub struct PlainServer {
    plain: Plain,
    box_hull: BoxHull,
    /// The axis and the coordinate at which each area is cut.
    cuts: [(usize, f32); CUTS],
    links: Vec<Link>,
    states: Vec<Option<BodyState<f32>>>,
}

/// A move that is being tested against bodies.
struct Search<'a> {
    wanted: &'a Move<f32>,
    reach: Aabb<f32>,
    best: Answer,
}

impl PlainServer {
    /// A map with no body linked.
    pub fn new(map: &RawMap) -> Self {
        let [min, max] = map.models[0].bounds;
        let mut areas = [Aabb { min: min.map(|bound| bound - 1.0), max: max.map(|bound| bound + 1.0) }; AREAS];
        let cuts = from_fn(|number| {
            let area = areas[number];
            let axis = usize::from(area.max[0] - area.min[0] <= area.max[1] - area.min[1]);
            let middle = 0.5 * (area.max[axis] + area.min[axis]);
            areas[2 * number + 1..=2 * number + 2].fill(area);
            areas[2 * number + 1].min[axis] = middle;
            areas[2 * number + 2].max[axis] = middle;
            (axis, middle)
        });
        let links = (0..BODIES + AREAS).map(|own| Link { previous: own, next: own, bounds: MISSILE }).collect();
        Self { plain: Plain::new(map), box_hull: BoxHull::default(), cuts, links, states: vec![None; BODIES] }
    }

    /// Does what the game did before a move.
    #[inline]
    pub fn apply(&mut self, call: &Call<f32>) {
        for change in &call.changes {
            let body = change.body as usize;
            self.states[body] = change.state;
            match (change.state, change.linked) {
                (None, _) => self.unlink(body),
                (_, Some(bounds)) => self.link(body, bounds),
                (_, None) => {}
            }
        }
    }

    fn unlink(&mut self, body: usize) {
        let Link { previous, next, .. } = self.links[body];
        self.links[previous].next = next;
        self.links[next].previous = previous;
        self.links[body].previous = body;
        self.links[body].next = body;
    }

    fn link(&mut self, body: usize, bounds: Aabb<f32>) {
        self.unlink(body);
        let mut area = 0;
        while let Some(&(axis, middle)) = self.cuts.get(area) {
            area = match () {
                () if bounds.min[axis] > middle => 2 * area + 1,
                () if bounds.max[axis] < middle => 2 * area + 2,
                () => break,
            };
        }
        let head = BODIES + area;
        let previous = std::mem::replace(&mut self.links[head].previous, body);
        self.links[previous].next = body;
        self.links[body] = Link { previous, next: head, bounds };
    }

    /// Makes a whole move. The answer has the number of the body in place of the model.
    #[inline(never)]
    pub fn trace(&mut self, wanted: &Move<f32>) -> Answer {
        let best = self.clip(WORLD, &BodyState::brush(0), wanted, &wanted.mover);
        let mover = if wanted.kind == MoveKind::Missile { &MISSILE } else { &wanted.mover };
        let reach = Aabb {
            min: from_fn(|axis| lesser(wanted.start[axis], wanted.end[axis]) + mover.min[axis] - 1.0),
            max: from_fn(|axis| greater(wanted.start[axis], wanted.end[axis]) + mover.max[axis] + 1.0),
        };
        let mut search = Search { wanted, reach, best };
        self.search(0, &mut search);
        search.best
    }

    fn search(&mut self, area: usize, search: &mut Search<'_>) {
        let mut body = self.links[BODIES + area].next;
        while body < BODIES {
            let Link { next, bounds, .. } = &self.links[body];
            let (next, reach) = (*next, &search.reach);
            if (0..3).all(|axis| reach.min[axis] <= bounds.max[axis] && reach.max[axis] >= bounds.min[axis]) {
                if search.best.all_solid {
                    return;
                }
                self.meet(body as u32, search);
            }
            body = next;
        }
        if let Some(&(axis, middle)) = self.cuts.get(area) {
            if search.reach.max[axis] > middle {
                self.search(2 * area + 1, search);
            }
            if search.reach.min[axis] < middle {
                self.search(2 * area + 2, search);
            }
        }
    }

    #[inline(always)]
    fn meet(&mut self, number: u32, Search { wanted, best, .. }: &mut Search<'_>) {
        let Some(body) = &self.states[number as usize] else {
            return;
        };
        let is_passed = wanted.pass.is_some_and(|pass| {
            number == pass.body
                || Some(number) == pass.owner
                || body.owner.unwrap_or(WORLD) == pass.body
                || (body.point_sized && !pass.point_sized)
        });
        if !body.solid || is_passed || (wanted.kind == MoveKind::NoMonsters && body.model.is_none()) {
            return;
        }
        let mover = if wanted.kind == MoveKind::Missile && body.monster { &MISSILE } else { &wanted.mover };
        let answer = self.clip(number, &{ *body }, wanted, mover);
        if answer.start_solid || answer.fraction < best.fraction {
            *best = Answer { start_solid: answer.start_solid | best.start_solid, ..answer };
        }
    }

    #[inline(always)]
    fn clip(&mut self, number: u32, body: &BodyState<f32>, wanted: &Move<f32>, mover: &Aabb<f32>) -> Answer {
        let (hull, corner) = match mover.max[0] - mover.min[0] {
            ..3.0 => (Hull::Point, [0.0; 3]),
            ..=32.0 => (Hull::Standing, [-16.0, -16.0, -24.0]),
            _ => (Hull::Large, [-32.0, -32.0, -24.0]),
        };
        let offset: [f32; 3] = match body.model {
            Some(_) => from_fn(|axis| corner[axis] - mover.min[axis] + body.origin[axis]),
            None => body.origin,
        };
        let local = |point: [f32; 3]| from_fn(|axis| point[axis] - offset[axis]);
        let query = Query::new(hull, local(wanted.start), local(wanted.end));
        let mut answer = match body.model {
            Some(model) => self.plain.check(model, &query),
            None => {
                let min = from_fn(|axis| body.aabb.min[axis] - mover.max[axis]);
                let max = from_fn(|axis| body.aabb.max[axis] - mover.min[axis]);
                self.box_hull.check([min, max], &query)
            }
        };
        answer.end = if answer.fraction < 1.0 { from_fn(|axis| answer.end[axis] + offset[axis]) } else { wanted.end };
        answer.model = if answer.fraction < 1.0 || answer.start_solid { number as i32 } else { -1 };
        answer
    }
}

/// Unlike `f32::min`, this spends nothing on NaN.
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
