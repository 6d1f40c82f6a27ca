//! A map's own nodes and models as the level's records, checked. Only integers touch the map's floats, so the fixed
//! backend links no float routine.

use super::{BuildError, Lump, MapModel, MapPlane, Tables};
use crate::geometry::{Plane, all, each};
use crate::hull::bounds::Bounds;
use crate::hull::raw::{Grid, MAX_LEAVES, MAX_NODES, Model, Node, OddPlane, Size, Source, Tree};
use crate::hull::{Contents, LevelError, MAX_DEPTH};
use crate::records::{Word, words};
use crate::scalar::Scalar;

const MAX_MODELS: usize = 1 << 16;

/// The bounds of a model whose stored ones make no sense.
const USUAL_EXTENT: i16 = 4096;

/// The size of a node that measuring has not reached.
const UNMEASURED: Size = Size { leaves: 0, ..Size::LEAF };

/// The size of a node above the one that is being measured.
const ON_PATH: Size = Size::LEAF;

/// The records of a level with no index.
pub(super) struct Counts {
    pub(super) nodes: usize,
    pub(super) models: usize,
    pub(super) odd_planes: usize,
}

impl Counts {
    pub(super) fn of(tables: &impl Tables) -> Result<Self, BuildError> {
        let nodes = tables.node_count(Lump::Nodes).saturating_add(tables.node_count(Lump::ClipNodes));
        let models = tables.model_count();
        if nodes > MAX_NODES || models > MAX_MODELS {
            return Err(BuildError::TooManyRecords);
        }
        let mut odd_planes = 0;
        for lump in [Lump::Nodes, Lump::ClipNodes] {
            for index in 0..tables.node_count(lump) {
                odd_planes += usize::from(is_odd(&plane_of(tables, lump, index)?));
            }
        }
        Ok(Self { nodes, models, odd_planes })
    }

    pub(super) fn bytes(&self) -> usize {
        self.nodes * size_of::<Node>() + self.models * size_of::<Model>() + self.odd_planes * size_of::<OddPlane>()
    }
}

fn plane_of(tables: &impl Tables, lump: Lump, index: usize) -> Result<MapPlane, BuildError> {
    let plane = tables.node(lump, index).and_then(|node| tables.plane(usize::try_from(node.plane).ok()?));
    plane.ok_or(BuildError::BadIndex(lump, index))
}

fn axis_of(plane: &MapPlane) -> Option<usize> {
    usize::try_from(plane.kind).ok().filter(|&axis| axis < 3)
}

/// Whether the type names an axis that is not, bit for bit, the normal.
fn is_odd(plane: &MapPlane) -> bool {
    let unit = |along: bool| if along { 1f32.to_bits() } else { 0 };
    axis_of(plane).is_some_and(|axis| !all(|other| plane.normal[other].to_bits() == unit(other == axis)))
}

fn is_finite(value: f32) -> bool {
    value.to_bits() << 1 < f32::INFINITY.to_bits() << 1
}

/// Where a lump's nodes start in the level.
fn first_of(tables: &impl Tables, lump: Lump) -> usize {
    if lump == Lump::Nodes { 0 } else { tables.node_count(Lump::Nodes) }
}

/// Fills `nodes` with the map's nodes and then its clip nodes.
pub(super) fn copy_nodes<S: Scalar>(
    tables: &impl Tables,
    nodes: &mut [Node],
    odd_planes: &mut [OddPlane],
) -> Result<(), BuildError> {
    let mut odd_planes = odd_planes.iter_mut().zip(0..);
    for lump in [Lump::Nodes, Lump::ClipNodes] {
        let first = first_of(tables, lump);
        let count = tables.node_count(lump);
        for (index, node) in nodes.iter_mut().skip(first).take(count).enumerate() {
            let stored =
                tables.node(lump, index).filter(|node| node.children.iter().all(|&child| child < count as i32));
            let children = stored.ok_or(BuildError::BadIndex(lump, index))?.children;
            *node = node.with_children(children.map(|child| renumber(child, first)), UNMEASURED);
        }
        for index in first..first + count {
            measure(nodes, index).map_err(|(fault, node)| fault(lump, node.wrapping_sub(first)))?;
        }
        for (index, node) in nodes.iter_mut().skip(first).take(count).enumerate() {
            let stored = plane_of(tables, lump, index)?;
            let plane = convert_plane::<S>(&stored).ok_or(BuildError::BadPlane(lump, index))?;
            let mut source = Source::File(index as u32);
            if is_odd(&stored) {
                // Tables that change while they are read can have more than were counted.
                let (odd_plane, number) = odd_planes.next().ok_or(BuildError::BadPlane(lump, index))?;
                *odd_plane = OddPlane::new::<S>(plane.normal, index as u32);
                source = Source::Odd(number);
            }
            *node = Node::new(plane, axis_of(&stored), source, [node.child(false), node.child(true)], node.size());
        }
    }
    Ok(())
}

/// A child or root of a lump whose nodes start at `first` in the level.
fn renumber(child: i32, first: usize) -> i32 {
    if child < 0 { child } else { child + first as i32 }
}

fn convert_plane<S: Scalar>(stored: &MapPlane) -> Option<Plane<S>> {
    let component = |axis: usize| S::unit_from_single(Some(stored.normal[axis]).filter(|&value| is_finite(value))?);
    let plane = Plane { normal: [component(0)?, component(1)?, component(2)?], dist: S::from_single(stored.dist) };
    (is_finite(stored.dist) && S::plane_is_valid(plane.normal, plane.dist)).then_some(plane)
}

/// An error, and the node of the level that it is about.
type Fault = (fn(Lump, usize) -> BuildError, usize);

/// Gives a size to each node at or below `top` that has none, after its children. The way back up is kept in the
/// nodes' planes, which are not yet written.
fn measure(nodes: &mut [Node], top: usize) -> Result<(), Fault> {
    let mut index = top;
    if Size::of(top as i32, nodes) != Some(UNMEASURED) {
        return Ok(());
    }
    while let Some(&node) = nodes.get(index) {
        let children = [node.child(false), node.child(true)];
        let set_size =
            |nodes: &mut [Node], size| nodes.get_mut(index).map(|node| *node = node.with_children(children, size));
        set_size(nodes, ON_PATH);
        let size_of = |child: i32| nodes.get(child as usize).map(Node::size);
        if children.iter().any(|&child| size_of(child) == Some(ON_PATH)) {
            return Err((BuildError::Cycle, index));
        }
        if let Some(&child) = children.iter().find(|&&child| size_of(child) == Some(UNMEASURED)) {
            if let Some(below) = nodes.get_mut(child as usize) {
                below.plane[0] = Word::new(index as u32);
            }
            index = child as usize;
            continue;
        }

        let [front, back] = children.map(|child| Size::of(child, nodes).unwrap_or(Size::LEAF));
        let size = Size::above(front, back);
        if size.height as usize > MAX_DEPTH || size.leaves > MAX_LEAVES {
            return Err((BuildError::TreeTooLarge, index));
        }
        set_size(nodes, size);
        if index == top {
            break;
        }
        index = node.plane[0].get() as usize;
    }
    Ok(())
}

/// Fills `models`, with no index and with bounds that hold everything.
pub(super) fn copy_models<S: Scalar>(
    tables: &impl Tables,
    nodes: &[Node],
    models: &mut [Model],
) -> Result<(), BuildError> {
    let hulls = if tables.has_crouch_hull() { 4 } else { 3 };
    for (index, model) in models.iter_mut().enumerate() {
        let stored = tables.model(index).ok_or(BuildError::Level(LevelError::BadModel(index)))?;
        for (hull, (tree, root)) in model.trees.iter_mut().zip(stored.roots).enumerate() {
            let lump = if hull == 0 { Lump::Nodes } else { Lump::ClipNodes };
            let count = tables.node_count(lump) as i32;
            let is_hollow = root >= 0 && root == count - 1;
            let root =
                if root < count && hull < hulls { renumber(root, first_of(tables, lump)) } else { Contents::EMPTY.0 };
            *tree = Tree {
                root: Word::from_signed(root),
                goldsrc_root: Word::from_signed(if is_hollow { Contents::EMPTY.0 } else { root }),
                bounds: if index == 0 { Bounds::EVERYTHING } else { outer_bounds::<S>(nodes, root) }.to_words(),
                grid: Grid::default(),
            };
        }
        model.stored_bounds = stored_bounds::<S>(&stored).map(words);
    }
    Ok(())
}

/// Bounds for a [`Tree`], from the axial planes at its top that have nothing but empty space on one side. Compilers put
/// those of a door or a lift there.
fn outer_bounds<S: Scalar>(nodes: &[Node], root: i32) -> Bounds {
    let height = Size::of(root, nodes).map_or(0, |size| size.height);
    // A walk goes 1/32 unit past a plane, and drifts by less than that at each split. Planes and moves are rounded too.
    let margin = 3 + height as i32 / 32;
    let mut bounds = Bounds::EVERYTHING;
    let mut child = root;
    for _ in 0..height {
        let Some(node) = nodes.get(child as u32 as usize) else {
            break;
        };
        let is_behind = node.child(false) == Contents::EMPTY.0;
        if node.child(!is_behind) != Contents::EMPTY.0 {
            break;
        }
        if let Some(axis) = node.axis().filter(|_| node.dist::<S>().in_range()) {
            let dist = node.dist::<S>().whole();
            if is_behind {
                bounds.max[axis] = bounds.max[axis].min(dist + margin);
            } else {
                bounds.min[axis] = bounds.min[axis].max(dist - margin);
            }
        }
        child = node.child(is_behind);
    }
    bounds
}

/// A model's bounds, brought within the range.
fn stored_bounds<S: Scalar>(model: &MapModel) -> [[S; 3]; 2] {
    let is_nan = |value: &f32| value.to_bits() << 1 > f32::INFINITY.to_bits() << 1;
    let [min, max] = model.bounds.map(|corner| corner.map(S::from_single));
    if model.bounds.as_flattened().iter().any(is_nan) || !all(|axis| min[axis] <= max[axis]) || min == max {
        return [[-S::from_int(USUAL_EXTENT); 3], [S::from_int(USUAL_EXTENT); 3]];
    }
    let limit = S::from_sixty_fourths(64 * (S::RANGE - 1));
    [min, max].map(|corner| each(|axis| corner[axis].at_most(limit).at_least(-limit)))
}
