//! Whether a box that crosses no one triangle is in solid all the same, as it is inside a closed part.
//!
//! A ray goes up from the middle of the box, and counts the triangles that it leaves by less those that it
//! enters by. Anything but zero is inside, so parts may overlap. The count is exact.

use super::Instance;
use super::grid::to_bits;
use super::probe::Probe;
use super::raw::Triangle;
use super::triangle::Corners;
use crate::convex::Cast;
use crate::geometry::{all, each};
use crate::scalar::Scalar;
use core::convert::Infallible;
use core::ops::ControlFlow;

impl<S: Scalar> Instance<'_, S> {
    /// A triangle of whatever holds the box at the start of its move, if that is not plain from crossing it.
    #[inline]
    pub(super) fn holding(&self, cast: &Cast<S>) -> Option<u32> {
        let is_flat = each(|axis| cast.mover.max[axis] - cast.mover.min[axis] <= S::HALF_MARGIN);
        let straddled = if is_flat == [is_flat[0]; 3] { None } else { self.straddled(cast, is_flat) };
        straddled.or_else(|| self.enclosing(cast))
    }

    /// A flat box that cuts through a mesh level with its edges only touches the triangles on either side. But
    /// it crosses some if it is moved a little one way, and some if it is moved the other.
    #[cold]
    fn straddled(&self, cast: &Cast<S>, is_flat: [bool; 3]) -> Option<u32> {
        let crossed = |axis: usize, by: S| {
            let at = each(|other| if other == axis { cast.start[other] + by } else { cast.start[other] });
            self.first_contact(&Cast { start: at, end: at, ..*cast }).break_value()
        };
        let by = S::HALF_MARGIN - S::TOUCH;
        (0..3).filter(|&axis| is_flat[axis]).find_map(|axis| crossed(axis, by).and_then(|_| crossed(axis, -by)))
    }

    /// A triangle of the closed part that the box is inside, if there is one.
    #[inline]
    fn enclosing(&self, cast: &Cast<S>) -> Option<u32> {
        if self.pose().hollow || !self.root.link.is_closed() {
            return None;
        }
        let [low, high] = [cast.mover.min, cast.mover.max]
            .map(|corner| each(|axis| to_bits(cast.start[axis]) + to_bits(corner[axis])));
        let middle = each(|axis| (low[axis] + high[axis]) >> 1);
        // An enclosed box sticks out of the bounds no further than a box may overlap what it touches.
        let within = |point: [i64; 3], by: i64| {
            all(|axis| {
                (i64::from(self.extent[0][axis]) - by..=i64::from(self.extent[1][axis]) + by).contains(&point[axis])
            })
        };
        let by = to_bits(S::SKIN);
        if within(low, by) && within(high, by) && within(middle, 0) {
            self.around(middle.map(|at| at as i32))
        } else {
            None
        }
    }

    #[inline(never)]
    fn around(&self, point: [i32; 3]) -> Option<u32> {
        let rise = i64::from(self.extent[1][2]) - i64::from(point[2]);
        let mut winding = 0;
        let mut nearest = None;
        let count = |_: &mut Probe, triangle: &Triangle| {
            let crossing = crossing(&Corners::new(&self.grid, triangle), point);
            if crossing != 0 {
                winding += crossing;
                nearest.get_or_insert(triangle.number());
            }
            ControlFlow::<Infallible>::Continue(())
        };
        let mut ray = Probe::from_bits(&self.grid, point.map(i64::from), point.map(i64::from), [0, 0, rise]);
        let ControlFlow::Continue(()) = ray.walk(&self.shape().parts, self.root, true, count);
        nearest.filter(|_| winding != 0)
    }
}

/// 1 or -1, by the way that it winds, if the triangle is straight above the point; else 0.
fn crossing(corners: &Corners, point: [i32; 3]) -> i32 {
    let towards = |corner: usize| each(|axis| i64::from(corners.0[corner][axis]) - i64::from(point[axis]));
    let [first, second, third] = each(|from| {
        let [x, y, _] = corners.edge(from).map(i64::from);
        let [to_x, to_y, _] = towards(from);
        // A point on an edge's line is taken to lie a hair towards +x, and far less towards +y. So of the
        // triangles that meet over it, just one counts.
        let side = [y * to_x - x * to_y, -y, x].into_iter().find(|&side| side != 0);
        side.unwrap_or(0).signum() as i32
    });
    if first != second || second != third {
        return 0;
    }
    let area = corners.area();
    let towards = towards(0);
    let [x, y, z] = each(|axis| i128::from(area[axis]) * i128::from(towards[axis]));
    if (x + y + z).signum() == i128::from(first) { first } else { 0 }
}
