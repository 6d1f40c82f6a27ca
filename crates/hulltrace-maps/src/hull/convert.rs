//! A map's records as the core's, with no bounds and no index yet.

use super::tables::{AlignedNode, Tables, to_words};
use crate::Error;
use crate::bsp::lumps::Lump;
use crate::bsp::records::Model;
use crate::bsp::{Bsp, Forest};
use hulltrace::hull::Contents;
use hulltrace::hull::raw::{self, Grid, MAX_BOUND, Node, OddPlane, Source, Tree, Word};
use hulltrace::{Plane, Scalar};

pub(super) fn tables<S: Scalar>(bsp: &Bsp) -> Result<Tables, Error> {
    let mut tables = Tables {
        nodes: Vec::with_capacity(bsp.node_count() + bsp.clip_node_count()),
        own_nodes: bsp.node_count() + bsp.clip_node_count(),
        models: bsp.models.iter().map(|model| convert_model::<S>(bsp, model)).collect(),
        cells: Vec::new(),
        odd_planes: Vec::new(),
        quake_boxes: bsp.format().has_quake_boxes(),
        has_crouch_hull: bsp.has_crouch_hull,
    };
    for forest in &bsp.forests {
        append::<S>(&mut tables, bsp, forest)?;
    }
    Ok(tables)
}

fn convert_model<S: Scalar>(bsp: &Bsp, model: &Model) -> raw::Model {
    let [min, max] = model.bounds;
    let sensible = (0..3).all(|axis| min[axis] <= max[axis]) && min != max;
    let limit = f64::from(S::RANGE - 1);
    let corner = |corner: [f32; 3]| {
        raw::words(corner.map(|bound| S::from_f64(f64::from(bound).clamp(-limit, limit)).unwrap_or_default()))
    };
    let stored_bounds = if sensible { model.bounds } else { [[-4096.0; 3], [4096.0; 3]] }.map(corner);
    raw::Model { trees: [0, 1, 2, 3].map(|hull| tree(bsp, model, hull)), stored_bounds }
}

fn tree(bsp: &Bsp, model: &Model, hull: usize) -> Tree {
    let count = bsp.forest(hull).nodes.len() as i32;
    let first = if hull == 0 { 0 } else { bsp.node_count() as i32 };
    let root = match model.roots[hull] {
        root if root >= count || !bsp.hulls().contains(&hull) => Contents::EMPTY.code(),
        root => renumber(root, first),
    };
    Tree {
        root: Word::from_signed(root),
        goldsrc_root: Word::from_signed(if root >= 0 && model.roots[hull] == count - 1 {
            Contents::EMPTY.code()
        } else {
            root
        }),
        bounds: to_words([[-MAX_BOUND; 3], [MAX_BOUND; 3]]),
        grid: Grid::default(),
    }
}

/// A child or root of a lump whose nodes start at `first` in the level.
fn renumber(child: i32, first: i32) -> i32 {
    if child < 0 { child } else { first + child }
}

fn append<S: Scalar>(tables: &mut Tables, bsp: &Bsp, forest: &Forest) -> Result<(), Error> {
    let first = tables.nodes.len() as i32;
    for ((record, &size), number) in forest.nodes.iter().zip(&forest.sizes).zip(0..) {
        let stored = &bsp.planes[record.plane as usize];
        let too_long = || {
            let cause = format_args!("its normal {:?} is too long for the {} backend", stored.normal, S::NAME);
            Error::too_large(Lump::Planes.record(record.plane as usize), cause)
        };
        let [Some(x), Some(y), Some(z)] = stored.normal.map(|component| S::unit_from_f64(component.into())) else {
            return Err(too_long());
        };
        let plane = Plane { normal: [x, y, z], dist: nearest_distance::<S>(stored.dist) };
        let children = record.children.map(|child| renumber(child, first));
        if !Node::new(plane, None, Source::File(number), children, size).has_valid_plane::<S>() {
            return Err(too_long());
        }
        let source = if stored.is_odd() {
            tables.odd_planes.push(OddPlane::new::<S>(plane.normal, number));
            Source::Odd(tables.odd_planes.len() as u32 - 1)
        } else {
            Source::File(number)
        };
        tables.nodes.push(AlignedNode(Node::new(plane, stored.axis, source, children, size)));
    }
    Ok(())
}

/// A plane too distant for the fixed backend moves in to twice its range, where no query reaches it either.
fn nearest_distance<S: Scalar>(dist: f32) -> S {
    let furthest = if S::NAME == f32::NAME { f64::MAX } else { f64::from(S::RANGE) * 2.0 - 1.0 };
    S::from_f64(f64::from(dist).clamp(-furthest, furthest)).unwrap_or_default()
}
