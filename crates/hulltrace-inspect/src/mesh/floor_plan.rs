//! The area of each sector as convex polygons, from the very trees by which a query finds its sector.

use crate::{Allowance, Error, polygon};
use glam::{DVec2, DVec3};
use hulltrace::Scalar;
use hulltrace::sector::Level;
use hulltrace::sector::raw::{CELL_SHIFT, Parts, VOID, number, pair};

/// Takes a sector and a part of its area, anticlockwise and at height 0.
type Visit<'a> = &'a mut dyn FnMut(u32, &[DVec3]) -> Result<(), Error>;

/// Visits each part of each sector.
pub(super) fn areas<S: Scalar>(level: &Level<'_, S>, visit: Visit<'_>) -> Result<(), Error> {
    let parts = level.parts();
    let columns = parts.grid.size[0].get() as usize;
    let first_cell = DVec2::from(parts.grid.corner.map(|word| f64::from(word.signed())));
    let mut roots = Vec::from_iter(parts.cells.iter().map(|cell| cell.root.signed()));
    let mut allowance = Allowance::new();
    for cell in 0..roots.len() {
        let root = roots[cell];
        if root == VOID {
            continue;
        }
        let [width, height] = take_rectangle(&mut roots, columns, cell);
        let (west, south) = (cell % columns, cell / columns);
        let rectangle = [[0, 0], [width, 0], [width, height], [0, height]].map(|[column, row]| {
            let cells = first_cell + DVec2::new((west + column) as f64, (south + row) as f64);
            (cells * f64::from(1 << CELL_SHIFT)).extend(0.0)
        });
        divide::<S>(parts, root, rectangle.to_vec(), &mut allowance, visit)?;
    }
    Ok(())
}

/// Grows a rectangle of cells with one root, east and then north from `first`, and marks them as done. Returns its
/// columns and rows.
fn take_rectangle(roots: &mut [i32], columns: usize, first: usize) -> [usize; 2] {
    let root = roots[first];
    let rest_of_row = &roots[first..(first / columns + 1) * columns];
    let width = rest_of_row.iter().take_while(|&&other| other == root).count();
    let mut height = 0;
    while let Some(run) = roots.get_mut(first + height * columns..first + height * columns + width)
        && run.iter().all(|&other| other == root)
    {
        run.fill(VOID);
        height += 1;
    }
    [width, height]
}

fn divide<S: Scalar>(
    parts: &Parts<'_>,
    root: i32,
    corners: Vec<DVec3>,
    allowance: &mut Allowance,
    visit: Visit<'_>,
) -> Result<(), Error> {
    let mut waiting = vec![(corners, root)];
    while let Some((corners, child)) = waiting.pop() {
        allowance.spend(100)?;
        if corners.is_empty() || child == VOID {
            continue;
        }
        let Ok(node) = usize::try_from(child).map(|index| &parts.nodes[index]) else {
            visit(!child as u32, &corners)?;
            continue;
        };
        let line = &parts.lines[node.line.get() as usize];
        let normal = DVec2::from(pair::<S::Unit>(line.normal).map(Into::<f64>::into));
        // The line's own vertex is exact, where its stored distance is rounded.
        let vertex = DVec2::from(line.ends[0].map(|word| Into::<f64>::into(number::<S>(word))));
        let ahead = |point: DVec3| (point.truncate() - vertex).dot(normal);
        waiting.push((polygon::clipped(corners.clone(), |point| -ahead(point)), node.children[0].signed()));
        waiting.push((polygon::clipped(corners, ahead), node.children[1].signed()));
    }
    Ok(())
}

/// What some edges enclose by the even-odd rule, as anticlockwise trapezoids.
pub(super) fn enclosed(edges: &[[DVec2; 2]]) -> Vec<[DVec2; 4]> {
    let mut levels = Vec::from_iter(edges.as_flattened().iter().map(|end| end.y));
    levels.sort_by(f64::total_cmp);
    levels.dedup();
    let mut strips = Vec::new();
    for band in levels.windows(2) {
        let spanning = edges.iter().filter(|[a, b]| a.y.min(b.y) <= band[0] && band[1] <= a.y.max(b.y));
        let cut = |&[a, b]: &[DVec2; 2]| [band[0], band[1]].map(|y| a.lerp(b, (y - a.y) / (b.y - a.y)));
        let mut cuts = Vec::from_iter(spanning.map(cut));
        cuts.sort_by(|a, b| (a[0].x + a[1].x).total_cmp(&(b[0].x + b[1].x)));
        strips.extend(cuts.as_chunks().0.iter().map(|[west, east]| [west[0], east[0], east[1], west[1]]));
    }
    strips
}
