//! The plain recursive hull check, with no index and no culling.
//!
//! It is both the oracle of the property tests and the baseline of the benchmarks. The recorded
//! vectors check it in turn.

use crate::raw_map::{EMPTY, RawMap, SOLID};
use hulltrace::Scalar;
use hulltrace::hull::{Query, Trace};

/// Everything that a trace reports.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the fields are those of `Trace`")]
pub struct Answer {
    pub fraction: f32,
    pub end: [f32; 3],
    pub normal: [f32; 3],
    pub dist: f32,
    pub start_solid: bool,
    pub all_solid: bool,
    pub in_open: bool,
    pub in_water: bool,
    /// -1 for none.
    pub model: i32,
    /// -1 for none.
    pub node: i32,
}

impl Answer {
    /// A move that reached `end`.
    pub fn clear(end: [f32; 3]) -> Self {
        let (start_solid, all_solid, in_open, in_water) = (false, false, false, false);
        Self {
            fraction: 1.0,
            end,
            normal: [0.0; 3],
            dist: 0.0,
            start_solid,
            all_solid,
            in_open,
            in_water,
            model: -1,
            node: -1,
        }
    }

    /// What the library answered; exact for `f32`.
    pub fn of<S: Scalar>(trace: &Trace<S>) -> Self {
        let float = |vector: [f64; 3]| vector.map(|value| value as f32);
        let number = |index: Option<u32>| index.map_or(-1, |index| index as i32);
        Self {
            fraction: trace.fraction().into() as f32,
            end: float(crate::widen(trace.end())),
            normal: trace.plane().map_or([0.0; 3], |plane| float(crate::widen(plane.normal))),
            dist: trace.plane().map_or(0.0, |plane| plane.dist.into() as f32),
            start_solid: trace.start_solid(),
            all_solid: trace.all_solid(),
            in_open: trace.in_open(),
            in_water: trace.in_water(),
            model: number(trace.model()),
            node: number(trace.clip_node()),
        }
    }

    /// What the library answered to a whole move, with the number of the body in place of the model, and no node.
    pub fn of_move<S: Scalar>(trace: &Trace<S>) -> Self {
        Self { model: trace.body_number().map_or(-1, |body| body as i32), node: -1, ..Self::of(trace) }
    }

    /// The answer without what the player trace's vector files leave out.
    pub fn as_recorded(self) -> Self {
        Self { in_open: false, in_water: false, node: -1, ..self }
    }

    fn bits(&self) -> impl PartialEq + use<> {
        let floats = [[self.fraction, self.dist, 0.0], self.end, self.normal].map(|row| row.map(f32::to_bits));
        (floats, [self.start_solid, self.all_solid, self.in_open, self.in_water], self.model, self.node)
    }
}

/// Bit for bit, so 0 is not -0.
impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

/// A model and its origin.
pub type Placed = (u32, [f32; 3]);

/// A map's trees. Each node holds its own plane, which spares the walk a bounds check that C does not make.
pub struct Plain {
    /// The nodes of hull 0, then those of the other hulls.
    lumps: [Vec<Node>; 2],
    /// For each model, the roots under GoldSrc's rules and under QuakeWorld's.
    roots: Vec<[[i32; 4]; 2]>,
}

#[repr(align(32))]
struct Node {
    normal: [f32; 3],
    dist: f32,
    kind: u32,
    children: [i32; 2],
}

impl Node {
    /// How far a point lies along the normal.
    #[inline(always)]
    fn along(&self, p: &[f32; 3]) -> f32 {
        match p.get(self.kind as usize) {
            Some(&coordinate) => coordinate,
            None => (p[0] * self.normal[0] + p[1] * self.normal[1]) + p[2] * self.normal[2],
        }
    }
}

impl Plain {
    /// Takes the trees of a well-formed map.
    pub fn new(map: &RawMap) -> Self {
        let lumps = [&map.nodes, &map.clip_nodes].map(|lump| {
            let nodes = lump.iter().map(|node| (map.planes[node.plane as usize], node.children));
            nodes
                .map(|(plane, children)| Node {
                    normal: plane.normal,
                    dist: plane.dist,
                    kind: plane.kind as u32,
                    children,
                })
                .collect::<Vec<_>>()
        });
        let unless_hollow = |roots: [i32; 4], spare: i32| {
            [0, 1, 2, 3].map(|hull| {
                if roots[hull] >= 0.max(lumps[hull.min(1)].len() as i32 - spare) { EMPTY } else { roots[hull] }
            })
        };
        let roots =
            map.models.iter().map(|model| [unless_hollow(model.roots, 1), unless_hollow(model.roots, 0)]).collect();
        Self { lumps, roots }
    }

    /// Traces through `models`, of which the first should be the world.
    #[inline(never)]
    pub fn trace<const QUAKEWORLD: bool>(&self, models: &[Placed], query: &Query<f32>) -> Answer {
        let mut best = Answer::clear(query.end);
        for &(model, origin) in models {
            let offset = if QUAKEWORLD { origin } else { [0.0 + origin[0], 0.0 + origin[1], 0.0 + origin[2]] };
            let local = |point: &[f32; 3]| [point[0] - offset[0], point[1] - offset[1], point[2] - offset[2]];
            let mut walk = self.walk::<QUAKEWORLD>(model, query.hull.index());
            walk.visit(walk.root, 0.0, 1.0, &local(&query.start), &local(&query.end));
            if walk.start_solid || walk.impact.is_some() {
                walk.report(query, model, &offset, &mut best);
            }
        }
        best
    }

    /// NetQuake's check of one model in its own space, before the engine's loop has touched the answer.
    #[inline(never)]
    pub fn check(&self, model: u32, query: &Query<f32>) -> Answer {
        self.walk::<true>(model, query.hull.index()).check(model as i32, query)
    }

    /// The contents of one hull of a model at a point in the model's space, under GoldSrc's rules.
    pub fn contents(&self, model: u32, hull: usize, point: [f32; 3]) -> i32 {
        let walk = self.walk::<false>(model, hull);
        walk.contents(walk.root, &point)
    }

    #[inline(always)]
    fn walk<const QUAKEWORLD: bool>(&self, model: u32, hull: usize) -> Walk<'_, QUAKEWORLD> {
        let (nodes, root) = (&self.lumps[hull.min(1)], self.roots[model as usize][usize::from(QUAKEWORLD)][hull]);
        Walk::new(nodes, root)
    }
}

/// The six nodes of a solid box, whose distances are set for each check.
pub struct BoxHull([Node; 6]);

impl Default for BoxHull {
    fn default() -> Self {
        Self(std::array::from_fn(|face| {
            let inward = if face == 5 { SOLID } else { face as i32 + 1 };
            let mut normal = [0.0; 3];
            normal[face / 2] = 1.0;
            let children = if face % 2 == 0 { [EMPTY, inward] } else { [inward, EMPTY] };
            Node { normal, dist: 0.0, kind: face as u32 / 2, children }
        }))
    }
}

impl BoxHull {
    /// [`Plain::check`] for the box with these corners.
    #[inline(never)]
    pub fn check(&mut self, [min, max]: [[f32; 3]; 2], query: &Query<f32>) -> Answer {
        for axis in 0..3 {
            self.0[2 * axis].dist = max[axis];
            self.0[2 * axis + 1].dist = min[axis];
        }
        Walk::<true>::new(&self.0, 0).check(-1, query)
    }
}

#[inline(always)]
fn between(a: &[f32; 3], b: &[f32; 3], t: f32) -> [f32; 3] {
    [(b[0] - a[0]) * t + a[0], (b[1] - a[1]) * t + a[1], (b[2] - a[2]) * t + a[2]]
}

struct Impact {
    node: i32,
    back: bool,
    fraction: f32,
    at: [f32; 3],
}

struct Walk<'a, const QUAKEWORLD: bool> {
    nodes: &'a [Node],
    root: i32,
    start_solid: bool,
    in_open: bool,
    in_water: bool,
    impact: Option<Impact>,
}

impl<'a, const QUAKEWORLD: bool> Walk<'a, QUAKEWORLD> {
    #[inline(always)]
    fn new(nodes: &'a [Node], root: i32) -> Self {
        Self { nodes, root, start_solid: false, in_open: false, in_water: false, impact: None }
    }

    /// Walks a move in the tree's own space, and answers as the engine's check does.
    #[inline(always)]
    fn check(mut self, model: i32, query: &Query<f32>) -> Answer {
        self.visit(self.root, 0.0, 1.0, &query.start, &query.end);
        let Self { start_solid, in_open, in_water, .. } = self;
        let mut answer =
            Answer { start_solid, all_solid: !(in_open | in_water), in_open, in_water, ..Answer::clear(query.end) };
        if start_solid || self.impact.is_some() {
            answer.model = model;
        }
        if let Some(impact) = &self.impact {
            answer.fraction = impact.fraction;
            answer.end = impact.at;
            self.report_plane(impact, &mut answer);
        }
        answer
    }

    /// Replaces `best` if this walk ended strictly sooner.
    #[inline(never)]
    fn report(&self, query: &Query<f32>, model: u32, offset: &[f32; 3], best: &mut Answer) {
        let &Self { start_solid, in_open, in_water, .. } = self;
        let fraction = self.impact.as_ref().filter(|_| !start_solid).map_or(0.0, |impact| impact.fraction);
        if fraction >= best.fraction {
            return;
        }
        let end = if QUAKEWORLD {
            let at = self.impact.as_ref().map_or(query.end, |impact| impact.at);
            [at[0] + offset[0], at[1] + offset[1], at[2] + offset[2]]
        } else {
            between(&query.start, &query.end, fraction)
        };
        let all_solid = !(in_open | in_water);
        *best =
            Answer { fraction, start_solid, all_solid, in_open, in_water, model: model as i32, ..Answer::clear(end) };
        if let Some(impact) = &self.impact {
            self.report_plane(impact, best);
        }
    }

    #[inline(always)]
    fn report_plane(&self, &Impact { node, back, .. }: &Impact, answer: &mut Answer) {
        let Node { normal: n, dist, .. } = self.nodes[node as usize];
        answer.normal = if back { [0.0 - n[0], 0.0 - n[1], 0.0 - n[2]] } else { n };
        answer.dist = if back { -dist } else { dist };
        answer.node = node;
    }

    #[inline(always)]
    fn contents(&self, mut child: i32, point: &[f32; 3]) -> i32 {
        while let Some(node) = self.nodes.get(child as u32 as usize) {
            child = node.children[usize::from(node.along(point) < node.dist)];
        }
        child
    }

    /// Returns whether the walk goes on.
    fn visit(&mut self, mut child: i32, fa: f32, fb: f32, a: &[f32; 3], b: &[f32; 3]) -> bool {
        while let Some(node) = self.nodes.get(child as u32 as usize) {
            let (from, to) = (node.along(a), node.along(b));
            if from >= node.dist {
                if to < node.dist {
                    return self.split(child, fa, fb, a, b);
                }
                child = node.children[0];
            } else {
                if to >= node.dist {
                    return self.split(child, fa, fb, a, b);
                }
                child = node.children[1];
            }
        }
        match child {
            SOLID => self.start_solid = true,
            EMPTY => self.in_open = true,
            _ => self.in_water = true,
        }
        true
    }

    #[inline(never)]
    fn split(&mut self, number: i32, fa: f32, fb: f32, a: &[f32; 3], b: &[f32; 3]) -> bool {
        let node = &self.nodes[number as usize];
        let (da, db) = (node.along(a) - node.dist, node.along(b) - node.dist);
        let back = da < 0.0;
        let margin = if back { -0.03125 } else { 0.03125 };
        let t = if QUAKEWORLD {
            ((f64::from(da) - margin) / f64::from(da - db)) as f32
        } else {
            (da - margin as f32) / (da - db)
        };
        let mut t = t.clamp(0.0, 1.0);
        let (mut fm, mut m) = ((fb - fa) * t + fa, between(a, b, t));
        if !self.visit(node.children[usize::from(back)], fa, fm, a, &m) {
            return false;
        }
        let far = node.children[usize::from(!back)];
        if self.contents(far, &m) != SOLID {
            return self.visit(far, fm, fb, &m, b);
        }
        if !(self.in_open | self.in_water) {
            return false;
        }

        while self.contents(self.root, &m) == SOLID {
            t = (f64::from(t) - if QUAKEWORLD { 0.1 } else { 0.05 }) as f32;
            if t < 0.0 {
                break;
            }
            (fm, m) = ((fb - fa) * t + fa, between(a, b, t));
        }
        self.impact = Some(Impact { node: number, back, fraction: fm, at: m });
        false
    }
}
