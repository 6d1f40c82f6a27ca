//! Turns the frames of a mesh into the tables of a shape.

use super::closed::{self, Member};
use super::tree::{Builder, Item};
use super::{Mesh, mesh};
use crate::Error;
use glam::I64Vec3;
use hulltrace::Fixed;
use hulltrace::hull::raw::{Word, words};
use hulltrace::shape::MAX_REACH;
use hulltrace::shape::raw::{Frame, GRID_BITS, Node, PoseRecord, Triangle};
use std::collections::BTreeSet;

/// The most triangles in all the frames that are built together.
const MAX_BUILT: usize = 1 << 22;

#[derive(Default)]
pub(crate) struct Tables {
    pub(crate) frames: Vec<Frame>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) triangles: Vec<Triangle>,
    pub(crate) poses: Vec<PoseRecord>,
}

impl Tables {
    /// The trees of these frames, given in any order.
    pub(crate) fn build(mesh: &Mesh, frames: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        let known = |number: u32| match mesh.frames.len() {
            count if (number as usize) < count => Ok(number),
            count => Err(Error::Choice(format!("there is no frame {number}; the frames are 0 to {}", count - 1))),
        };
        let numbers = frames.into_iter().map(known).collect::<Result<BTreeSet<_>, _>>()?;
        let (frames, triangles) = (numbers.len(), mesh.triangles.len());
        if frames == 0 {
            return Err(Error::Choice("no frame was chosen".into()));
        }
        if frames.saturating_mul(triangles) > MAX_BUILT {
            let cause =
                format!("{triangles} triangles in {frames} frames are more than the limit of {MAX_BUILT} in all");
            return Err(Error::too_large("frames", format_args!("{cause}; choose fewer frames")));
        }

        let members = closed::members(mesh);
        let mut tables = Tables { triangles: Vec::with_capacity(frames * triangles), ..Tables::default() };
        for number in numbers {
            tables.append(mesh, &members, number)?;
        }
        tables.nodes.shrink_to_fit();
        Ok(tables)
    }

    fn append(&mut self, mesh: &Mesh, members: &[Option<Member>], number: u32) -> Result<(), Error> {
        let frame = &mesh.frames[number as usize];
        let mut corners: Vec<_> =
            mesh.triangles.iter().map(|corners| corners.map(|vertex| frame.vertices[vertex as usize])).collect();
        let [centre, half_size] = spread_over_grid(frame, corners.as_flattened_mut())
            .map_err(|cause| Error::too_large(format_args!("frame {number}"), cause))?;
        wind_alike(&mut corners, members);

        let mut name = [0; 16];
        name[..frame.name.len()].copy_from_slice(frame.name.as_bytes());
        let (number, root) = (Word::new(number), Word::new(self.nodes.len() as u32));
        self.frames.push(Frame { number, root, centre: words(centre), half_size: words(half_size), name });

        let items = corners.iter().zip(members).zip(0..=u16::MAX);
        let mut items: Vec<_> =
            items.map(|((&corners, member), number)| Item::new(corners, number, member.is_some())).collect();
        let step = half_size.map(|half| half.abs().to_num::<f32>()).into();
        Builder { nodes: &mut self.nodes, triangles: &mut self.triangles, step }.append(&mut items);
        Ok(())
    }
}

/// Centres the points on the grid, and doubles them on each axis for as long as they fit, which loses nothing.
/// Returns the grid's centre and half size.
fn spread_over_grid(frame: &mesh::Frame, points: &mut [[i16; 3]]) -> Result<[[Fixed; 3]; 2], String> {
    let [mut centre, mut half_size] = [[Fixed::ZERO; 3]; 2];
    for axis in 0..3 {
        let values = points.iter().map(|point| i32::from(point[axis]));
        let (Some(min), Some(max)) = (values.clone().min(), values.max()) else {
            continue;
        };
        let at = |value: i32| frame.offset[axis] + frame.step[axis] * f64::from(value);
        // The margin covers the rounding to 16.16.
        if let Some(far) = [at(min), at(max)].into_iter().find(|far| far.abs() > f64::from(MAX_REACH) - 1e-3) {
            return Err(format!(
                "a vertex at {} = {:?} is not within the limit of ±{MAX_REACH}",
                ["x", "y", "z"][axis],
                far as f32
            ));
        }
        let middle = (min + max + 1) >> 1;
        centre[axis] = Fixed::from_num(at(middle));
        let fits = |shift: &u32| [min, max].iter().all(|value| i16::try_from((value - middle) << shift).is_ok());
        let shift = (1..=GRID_BITS).take_while(fits).last().unwrap_or(0);
        if min < max {
            half_size[axis] = Fixed::from_num(frame.step[axis] * f64::from(1 << (GRID_BITS - shift)));
        }
        points.iter_mut().for_each(|point| point[axis] = ((i32::from(point[axis]) - middle) << shift) as i16);
    }
    Ok([centre, half_size])
}

/// Winds every closed part the same way round its volume, so that where two overlap they add up and do not cancel.
fn wind_alike(corners: &mut [[[i16; 3]; 3]], members: &[Option<Member>]) {
    let mut volumes = vec![0i128; corners.len()];
    for (corners, member) in corners.iter().zip(members) {
        if let Some(Member { part, reversed }) = *member {
            let [a, b, c] = corners.map(|corner| I64Vec3::from(corner.map(i64::from)));
            volumes[part] += i128::from(a.dot(if reversed { c.cross(b) } else { b.cross(c) }));
        }
    }
    for (corners, member) in corners.iter_mut().zip(members) {
        if member.is_some_and(|Member { part, reversed }| reversed != (volumes[part] < 0)) {
            corners.swap(1, 2);
        }
    }
}
