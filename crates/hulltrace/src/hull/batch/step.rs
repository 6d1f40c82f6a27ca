//! One step down the tree for every lane at once, with no branch that depends on the data.

use super::lanes::LANES;
use crate::hull::raw::Node;
use crate::scalar::{Number, Scalar};
use fearless_simd::prelude::*;

/// The part of each lane's walk that a step reads and writes, as raw words.
#[repr(C, align(64))]
pub(super) struct Descent {
    /// The ends of each lane's piece: x, y, z and the fraction.
    pub(super) from: [[u32; 4]; LANES],
    pub(super) to: [[u32; 4]; LANES],
    /// The node to step through, or a leaf. A step replaces it with the child on the side of `from`.
    pub(super) child: [i32; LANES],
    /// The node that the last step went through.
    pub(super) node: [i32; LANES],
    /// That node's plane, and how far along its normal the two ends lie.
    pub(super) plane: [[u32; 4]; LANES],
    pub(super) near: [u32; LANES],
    pub(super) far: [u32; LANES],
    children: [[u32; 2]; LANES],
}

/// What a step found, with a bit for each lane.
#[derive(Default)]
pub(super) struct Events {
    /// `from` is behind the plane.
    pub(super) back: u64,
    /// The piece crosses the plane.
    pub(super) crossing: u64,
    /// The new child is a leaf.
    pub(super) leaf: u64,
}

impl Descent {
    pub(super) const IDLE: Self = Self {
        from: [[0; 4]; LANES],
        to: [[0; 4]; LANES],
        child: [0; LANES],
        node: [0; LANES],
        plane: [[0; 4]; LANES],
        near: [0; LANES],
        far: [0; LANES],
        children: [[0; 2]; LANES],
    };

    /// Lanes that stand on a leaf get meaningless values, which the caller must not use.
    #[inline(always)]
    pub(super) fn step<S: Scalar, V: Simd>(&mut self, simd: V, nodes: &[Node]) -> Events {
        self.node = self.child;
        // Without the branch this compiles to gather instructions, which are slower.
        for lane in 0..LANES {
            if let Some(node) = nodes.get(self.node[lane].max(0) as usize) {
                self.plane[lane] = node.plane_words();
                self.children[lane] = node.children.map(|word| word.get());
            }
        }
        if !S::FLOAT {
            self.measure_fixed::<S>();
        }

        let width = V::u32s::LEN;
        let mut events = Events::default();
        for first in (0..LANES).step_by(width) {
            let lanes = first..first + width;
            let [nx, ny, nz, dist] = columns(simd, &self.plane[lanes.clone()]);
            let (back, far_back) = if S::FLOAT {
                let [nx, ny, nz, dist]: [V::f32s; 4] = [nx.bitcast(), ny.bitcast(), nz.bitcast(), dist.bitcast()];
                let near = dot::<V>(columns(simd, &self.from[lanes.clone()]), [nx, ny, nz]);
                let far = dot::<V>(columns(simd, &self.to[lanes.clone()]), [nx, ny, nz]);
                near.bitcast::<V::u32s>().store_slice(&mut self.near[lanes.clone()]);
                far.bitcast::<V::u32s>().store_slice(&mut self.far[lanes.clone()]);
                (near.simd_lt(dist), far.simd_lt(dist))
            } else {
                let near: V::i32s = V::u32s::from_slice(simd, &self.near[lanes.clone()]).bitcast();
                let far: V::i32s = V::u32s::from_slice(simd, &self.far[lanes.clone()]).bitcast();
                (near.simd_lt(dist.bitcast::<V::i32s>()), far.simd_lt(dist.bitcast::<V::i32s>()))
            };

            let (low, high) = self.children[lanes.clone()].as_flattened().split_at(width);
            let (front_child, back_child) =
                V::u32s::from_slice(simd, low).deinterleave(V::u32s::from_slice(simd, high));
            let child: V::i32s = back.select(back_child, front_child).bitcast();
            child.store_slice(&mut self.child[lanes]);

            events.back |= back.to_bitmask() << first;
            events.crossing |= (back ^ far_back).to_bitmask() << first;
            events.leaf |= child.simd_lt(0).to_bitmask() << first;
        }
        events
    }

    /// Products of 64 bits have no portable vector form, so this loop is left to the compiler.
    #[inline(always)]
    fn measure_fixed<S: Scalar>(&mut self) {
        for lane in 0..LANES {
            let [x, y, z, _] = self.plane[lane];
            let normal = [x, y, z].map(S::Unit::from_word);
            let along = |[x, y, z, _]: [u32; 4]| S::dot([x, y, z].map(S::from_word), normal).to_word();
            self.near[lane] = along(self.from[lane]);
            self.far[lane] = along(self.to[lane]);
        }
    }
}

/// Turns a row of four words for each lane into four vectors.
#[inline(always)]
fn columns<V: Simd>(simd: V, rows: &[[u32; 4]]) -> [V::u32s; 4] {
    let (words, width) = (rows.as_flattened(), V::u32s::LEN);
    let first = V::u32s::from_slice(simd, &words[..width]);
    let second = V::u32s::from_slice(simd, &words[width..2 * width]);
    let third = V::u32s::from_slice(simd, &words[2 * width..3 * width]);
    let fourth = V::u32s::from_slice(simd, &words[3 * width..]);
    let (low_xz, low_yw) = first.deinterleave(second);
    let (high_xz, high_yw) = third.deinterleave(fourth);
    let (x, z) = low_xz.deinterleave(high_xz);
    let (y, w) = low_yw.deinterleave(high_yw);
    [x, y, z, w]
}

/// The `f32` backend's dot product, in the same order of operations.
#[inline(always)]
fn dot<V: Simd>([x, y, z, _]: [V::u32s; 4], [nx, ny, nz]: [V::f32s; 3]) -> V::f32s {
    (x.bitcast::<V::f32s>() * nx + y.bitcast::<V::f32s>() * ny) + z.bitcast::<V::f32s>() * nz
}
