//! The records of the collision lumps, widened to one form for every format.

use super::lumps::{Directory, Format, Lump, i32_at};
use crate::{Error, Warning};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    pub(crate) normal: [f32; 3],
    pub(crate) dist: f32,
    /// The axis that the plane's type names. The engines then measure by it, whatever the normal says.
    pub(crate) axis: Option<usize>,
}

impl Plane {
    /// Whether the type names an axis that is not the normal, by more than the sign of a zero.
    pub(super) fn is_mistyped(&self) -> bool {
        self.axis.is_some_and(|axis| self.normal != unit_vector(axis))
    }
}

fn unit_vector(axis: usize) -> [f32; 3] {
    [0, 1, 2].map(|other| f32::from(other == axis))
}

/// A clip node, or a render node with its leaves replaced by their contents. Not yet checked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) plane: i32,
    /// Front, then back: a node of the same lump, or negative for contents.
    pub(crate) children: [i32; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Model {
    /// The lowest and highest corner as stored. Nothing promises that they enclose the model.
    pub(crate) bounds: [[f32; 3]; 2],
    /// For each hull, a node or contents. A root past the end of its lump is an empty hull.
    pub(crate) roots: [i32; 4],
}

/// Every plane, not yet checked.
pub(super) fn planes(directory: &Directory<'_>, warnings: &mut Vec<Warning>) -> Result<Vec<Plane>, Error> {
    let plane = |record| Plane {
        normal: vector_at(record, 0),
        dist: f32_at(record, 12),
        axis: usize::try_from(i32_at(record, 16)).ok().filter(|&axis| axis < 3),
    };
    Ok(directory.records(Lump::Planes, 20, warnings)?.map(plane).collect())
}

pub(super) fn clip_nodes(directory: &Directory<'_>, warnings: &mut Vec<Warning>) -> Result<Vec<Node>, Error> {
    /// In a lump too long for signed children, contents start here.
    const UNSIGNED_CONTENTS: u16 = 0xFFF0;

    let wide = directory.format() == Format::Bsp2;
    let records = directory.records(Lump::ClipNodes, if wide { 12 } else { 8 }, warnings)?;
    let unsigned = !wide && records.len() > i16::MAX as usize;
    if unsigned {
        let oddity =
            format!("{} clip nodes are more than GoldSrc's 32,767; children are read as unsigned", records.len());
        warnings.push(Warning::new(Lump::ClipNodes, oddity));
    }
    let narrow = |child: u16| if unsigned && child < UNSIGNED_CONTENTS { child.into() } else { (child as i16).into() };
    Ok(records.map(|record| node(record, wide, narrow)).collect())
}

pub(super) fn render_nodes(directory: &Directory<'_>, warnings: &mut Vec<Warning>) -> Result<Vec<Node>, Error> {
    let wide = directory.format() == Format::Bsp2;
    let records = directory.records(Lump::Nodes, if wide { 44 } else { 24 }, warnings)?;
    // Only the warning is wanted: leaves are read as nodes name them.
    directory.records(Lump::Leaves, leaf_size(directory), warnings).map(drop)?;

    // Later Quake engines count nodes up from 0 and leaves down from 65,535, wherever the two meet.
    let count = records.len();
    let narrow = |child: u16| match child {
        _ if usize::from(child) < count.max(0x8000) => child.into(),
        _ => i32::from(child) - 0x1_0000,
    };
    let nodes = records.enumerate().map(|(index, record)| {
        let Node { plane, children: [front, back] } = node(record, wide, narrow);
        let resolve = |child| resolve_leaf(directory, child, || Lump::Nodes.record(index));
        Ok(Node { plane, children: [resolve(front)?, resolve(back)?] })
    });
    nodes.collect()
}

/// Hexen II has Quake's version numbers, but eight hulls of other sizes, which make a model 80 bytes instead of 64.
pub(super) fn refuse_hexen2(directory: &Directory<'_>) -> Result<(), Error> {
    let models = directory.bytes(Lump::Models);
    let face_size = if directory.format() == Format::Bsp2 { 28 } else { 20 };
    let face_count = (directory.bytes(Lump::Faces).len() / face_size) as i64;
    // A model ends with its first face and its number of faces, and the world's faces come first.
    let is_sound = |size: usize| {
        let faces = |record| [size - 8, size - 4].map(|at| i64::from(i32_at(record, at)));
        let mut ranges = models.chunks_exact(size).map(faces);
        ranges.next().is_some_and(|[first, count]| first == 0 && (1..=face_count).contains(&count))
            && ranges.all(|[first, count]| first >= 0 && count >= 0 && first + count <= face_count)
    };
    let fits_hexen2 = models.len().is_multiple_of(80) && (is_sound(80) || !models.len().is_multiple_of(64));
    if directory.format().has_quake_boxes() && fits_hexen2 && !is_sound(64) {
        return Err(Error::Unsupported("it is a Hexen II map, whose hulls are not those of Quake or GoldSrc".into()));
    }
    Ok(())
}

pub(super) fn models(directory: &Directory<'_>, warnings: &mut Vec<Warning>) -> Result<Vec<Model>, Error> {
    let records = directory.records(Lump::Models, 64, warnings)?;
    if records.len() == 0 {
        return Err(Error::damaged(Lump::Models, "it is empty, so the map has no world"));
    }
    let models = records.enumerate().map(|(index, record)| {
        let mut roots = [36, 40, 44, 48].map(|at| i32_at(record, at));
        roots[0] = resolve_leaf(directory, roots[0], || Lump::Models.record(index))?;
        Ok(Model { bounds: [vector_at(record, 0), vector_at(record, 12)], roots })
    });
    models.collect()
}

fn node(record: &[u8], wide: bool, narrow: impl Fn(u16) -> i32) -> Node {
    let children = if wide {
        [4, 8].map(|at| i32_at(record, at))
    } else {
        [4, 6].map(|at| narrow(u16::from_le_bytes([record[at], record[at + 1]])))
    };
    Node { plane: i32_at(record, 0), children }
}

fn leaf_size(directory: &Directory<'_>) -> usize {
    if directory.format() == Format::Bsp2 { 44 } else { 28 }
}

/// A child in hull 0, with a leaf replaced by its contents.
fn resolve_leaf(directory: &Directory<'_>, child: i32, place: impl Fn() -> String) -> Result<i32, Error> {
    let Ok(leaf) = usize::try_from(!child) else {
        return Ok(child);
    };
    let mut leaves = directory.bytes(Lump::Leaves).chunks_exact(leaf_size(directory));
    let count = leaves.len();
    match leaves.nth(leaf).map(|record| i32_at(record, 0)) {
        Some(contents @ ..0) => Ok(contents),
        Some(other) => {
            Err(Error::damaged(Lump::Leaves.record(leaf), format_args!("its contents ({other}) are not negative")))
        }
        None => Err(Error::damaged(place(), format_args!("leaf {leaf} is out of range; there are {count}"))),
    }
}

fn f32_at(record: &[u8], at: usize) -> f32 {
    f32::from_bits(i32_at(record, at) as u32)
}

fn vector_at(record: &[u8], at: usize) -> [f32; 3] {
    [at, at + 4, at + 8].map(|at| f32_at(record, at))
}
