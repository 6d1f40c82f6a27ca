//! One hull of one brush model as geometry: in world space and in double precision, with no margins.

use crate::{Allowance, Error, widen};
use glam::{DMat3, DVec3, EulerRot};
use hulltrace::Scalar;
use hulltrace::hull::raw::{Node, Parts, Source};
use hulltrace::hull::{Body, Contents, Hull, Profile};
use hulltrace_maps::HullMap;
use std::marker::PhantomData;

/// The points `p` with `p · normal = dist`, as one side of a node. The normal points away from that side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    pub(crate) normal: DVec3,
    pub(crate) dist: f64,
    /// The node's number in the map file.
    pub(crate) node: u32,
}

impl Side {
    /// How far outside a point is.
    pub(crate) fn gap(&self, point: DVec3) -> f64 {
        point.dot(self.normal) - self.dist
    }

    pub(crate) fn flipped(self) -> Self {
        Self { normal: -self.normal, dist: -self.dist, ..self }
    }
}

/// The points `origin + direction * s`. The direction has length 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub(crate) origin: DVec3,
    pub(crate) direction: DVec3,
}

/// A stretch of a [`Line`].
pub(crate) type Stretch = (f64, f64);

impl Line {
    pub(crate) fn at(&self, s: f64) -> DVec3 {
        self.origin + self.direction * s
    }

    pub(crate) fn shifted(self, by: DVec3) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    /// The part of a stretch that is no further than `slack` outside a side.
    pub(crate) fn clip(&self, (from, to): Stretch, side: &Side, slack: f64) -> Option<Stretch> {
        let (first, last) = (side.gap(self.at(from)) - slack, side.gap(self.at(to)) - slack);
        let crossing = || from + (to - from) * first / (first - last);
        match (first <= 0.0, last <= 0.0) {
            (true, true) => Some((from, to)),
            (true, false) => Some((from, crossing())),
            (false, true) => Some((crossing(), to)),
            (false, false) => None,
        }
    }
}

pub(crate) struct Solid<'a, S> {
    pub(crate) body: Body,
    pub(crate) model: u32,
    pub(crate) contents: Contents,
    pub(crate) root: i32,
    /// A box around all that is not empty.
    pub(crate) bounds: [DVec3; 2],
    origin: DVec3,
    turn: Option<DMat3>,
    parts: &'a Parts<'a>,
    scalar: PhantomData<S>,
}

impl<'a, S: Scalar> Solid<'a, S> {
    /// The world and then each brush entity that is not turned, in the order that traces test them.
    pub(crate) fn all(map: &'a HullMap<S>, hull: Hull) -> Vec<Self> {
        let mut solids = Self::met_by(map, hull, Profile::GoldSrc);
        solids.retain(|solid| solid.turn.is_none());
        solids
    }

    /// The world and then each brush entity, as the traces of a profile meet them and in their order.
    pub(crate) fn met_by(map: &'a HullMap<S>, hull: Hull, profile: Profile) -> Vec<Self> {
        let entities = map.entities().iter().filter_map(|(id, entity)| {
            let solid = Self::of_model(map, entity.model()?, hull, profile)?;
            let angles = if profile.turns_models() { widen(entity.angles()) } else { DVec3::ZERO };
            let solid = solid.placed(widen(entity.origin()), angles);
            Some(Self { body: Body::Entity(id), contents: entity.contents(), ..solid })
        });
        Self::of_model(map, 0, hull, profile).into_iter().chain(entities).collect()
    }

    /// A model about its own origin, if the map has it.
    pub(crate) fn of_model(map: &'a HullMap<S>, model: u32, hull: Hull, profile: Profile) -> Option<Self> {
        let parts = map.level().parts();
        let tree = &parts.models.get(model as usize)?.trees[hull.index()];
        Some(Self {
            body: Body::World,
            model,
            contents: Contents::SOLID,
            root: if profile.has_hollow_hulls() { tree.goldsrc_root } else { tree.root }.signed(),
            bounds: tree.bounds.map(|corner| widen(corner.map(|bound| bound.signed()))),
            origin: DVec3::ZERO,
            turn: None,
            parts,
            scalar: PhantomData,
        })
    }

    /// Moves a model from its own origin, and turns it by a pitch, a yaw and a roll in degrees.
    fn placed(self, origin: DVec3, angles: DVec3) -> Self {
        let [pitch, yaw, roll] = angles.to_array().map(f64::to_radians);
        let turn = (angles != DVec3::ZERO).then(|| DMat3::from_euler(EulerRot::ZYX, yaw, pitch, roll));
        let reach = DVec3::splat(self.bounds[0].abs().max(self.bounds[1].abs()).length());
        let bounds = if turn.is_some() { [-reach, reach] } else { self.bounds };
        Self { bounds: bounds.map(|corner| corner + origin), origin, turn, ..self }
    }

    /// The plane of a node as the boundary of its back child, then its front and back children.
    pub(crate) fn node(&self, child: i32) -> Option<(Side, [i32; 2])> {
        let node: &Node = self.parts.nodes.get(usize::try_from(child).ok()?)?;
        let plane = node.plane::<S>();
        let (normal, dist) = (widen(plane.normal), plane.dist.into());
        let normal = self.turn.map_or(normal, |turn| turn * normal);
        let number = match node.source() {
            Source::File(number) => number,
            Source::Odd(index) => self.parts.odd_planes[index as usize].node.get(),
        };
        let scale = normal.length().max(1e-9).recip();
        let side = Side { normal: normal * scale, dist: (dist + normal.dot(self.origin)) * scale, node: number };
        Some((side, [node.child(false), node.child(true)]))
    }

    /// Calls `visit` with the sides above each node and leaf, from the root down, and the child itself.
    pub(crate) fn descend(&self, visit: &mut impl FnMut(&[Side], i32) -> Result<(), Error>) -> Result<(), Error> {
        let (mut path, mut waiting) = (Vec::new(), vec![(0, None, self.root)]);
        while let Some((depth, side, child)) = waiting.pop() {
            path.truncate(depth);
            path.extend(side);
            visit(&path, child)?;
            if let Some((side, [front, back])) = self.node(child) {
                waiting.extend([(path.len(), Some(side.flipped()), front), (path.len(), Some(side), back)]);
            }
        }
        Ok(())
    }

    /// The sides above the leaf that holds a point, from the root down.
    pub(crate) fn path_to(&self, point: DVec3) -> Vec<Side> {
        let (mut path, mut child) = (Vec::new(), self.root);
        while let Some((side, [front, back])) = self.node(child) {
            let behind = side.gap(point) < 0.0;
            path.push(if behind { side } else { side.flipped() });
            child = if behind { back } else { front };
        }
        path
    }

    /// The code of the contents at a point.
    pub(crate) fn leaf_at(&self, point: DVec3) -> i32 {
        self.leaf_below(self.root, point)
    }

    /// The code of the contents at a point, in the subtree at `child`.
    pub(crate) fn leaf_below(&self, mut child: i32, point: DVec3) -> i32 {
        while let Some((side, [front, back])) = self.node(child) {
            child = if side.gap(point) < 0.0 { back } else { front };
        }
        child
    }

    /// Whether a stretch of a line comes near this body at all.
    pub(crate) fn is_near(&self, line: &Line, (from, to): Stretch) -> bool {
        let (a, b) = (line.at(from), line.at(to));
        self.is_near_box([a.min(b), a.max(b)])
    }

    /// Whether a box comes near this body at all.
    pub(crate) fn is_near_box(&self, [low, high]: [DVec3; 2]) -> bool {
        low.cmple(self.bounds[1] + 1.0).all() && high.cmpge(self.bounds[0] - 1.0).all()
    }

    /// Keeps the parts of `stretches` that are in solid leaves, or else those that are not.
    pub(crate) fn keep(
        &self,
        line: &Line,
        stretches: &mut Vec<Stretch>,
        solid: bool,
        allowance: &mut Allowance,
    ) -> Result<(), Error> {
        let mut waiting: Vec<_> = stretches.drain(..).map(|stretch| (stretch, self.root)).collect();
        while let Some((stretch, child)) = waiting.pop() {
            allowance.spend(4)?;
            match self.node(child) {
                Some((side, [front, back])) => {
                    waiting.extend(line.clip(stretch, &side.flipped(), 0.0).map(|part| (part, front)));
                    waiting.extend(line.clip(stretch, &side, -1e-9).map(|part| (part, back)));
                }
                None if (child == Contents::SOLID.code()) == solid => stretches.push(stretch),
                None => {}
            }
        }
        join(stretches, 1e-4);
        Ok(())
    }
}

/// Sorts stretches, and joins those that are no more than `gap` apart.
pub(crate) fn join(stretches: &mut Vec<Stretch>, gap: f64) {
    stretches.sort_by(|a, b| a.0.total_cmp(&b.0));
    stretches.dedup_by(|next, kept| {
        let joins = next.0 <= kept.1 + gap;
        if joins {
            kept.1 = kept.1.max(next.1);
        }
        joins
    });
}
