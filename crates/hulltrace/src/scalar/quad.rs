//! A point and its fraction as one value, so that a CPU with vector registers can keep it in one.

use super::{Arithmetic, Number};

/// Where two points lie against a plane that has some thickness. Its low two bits say which are in front of the
/// plane's front face, and the next two which are in front of its back face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Side(pub(super) i32);

impl Side {
    /// Both points are in front of the plane.
    pub(crate) const FRONT: Self = Self(0b1111);
    /// Both points are behind the plane.
    pub(crate) const BACK: Self = Self(0);
}

/// Three lengths and a unit number. Every implementation gives the bits of [`Portable`].
#[doc(hidden)]
pub trait Quad<S, U>: Copy + core::fmt::Debug {
    /// Whether the value is one register, so that working on all its parts costs as much as working on one.
    const IS_VECTOR: bool;

    fn new(at: [S; 3], fraction: U) -> Self;
    fn at(self) -> [S; 3];

    /// One of [`Quad::at`], for an axis below 3. From memory that is one load, and needs no branch on the axis.
    fn coordinate(&self, axis: usize) -> S;

    fn fraction(self) -> U;
    fn from_words(words: [u32; 4]) -> Self;
    fn to_words(self) -> [u32; 4];

    /// The value `t` of the way to `other`.
    fn towards(self, other: Self, t: U) -> Self;

    /// The point's dot product with the normal of a plane, given as the words of normal and distance.
    fn along(self, plane: [u32; 4]) -> S;

    /// [`Quad::along`] for two points.
    #[inline(always)]
    fn both_along(self, other: Self, plane: [u32; 4]) -> (S, S) {
        (self.along(plane), other.along(plane))
    }

    /// [`Quad::both_along`], and where that puts the points against the plane if it reaches `clearance` to each side.
    fn side(self, other: Self, plane: [u32; 4], clearance: S) -> (Side, S, S);

    /// Takes this for a normal and a distance, and turns the plane round if `is_turned`. Its normal is then subtracted
    /// from zero, or with `negates` negated, which gives its zeros the other sign.
    fn turned_if(self, is_turned: bool, negates: bool) -> Self;

    /// The lowest corner of the box around two points, in whole units, if its sides are no longer than
    /// `lengths` and the corner lies within `±bound`, a power of two.
    fn corner_if_within(self, other: Self, lengths: [u32; 3], bound: i32) -> Option<[i32; 3]>;

    /// Whether two points lie in a box or on it.
    fn both_within(self, other: Self, min: [S; 3], max: [S; 3]) -> bool;
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[doc(hidden)]
pub struct Portable<S, U> {
    at: [S; 3],
    fraction: U,
}

impl<S: Number + Arithmetic<U>, U: Number> Quad<S, U> for Portable<S, U> {
    const IS_VECTOR: bool = false;

    #[inline(always)]
    fn new(at: [S; 3], fraction: U) -> Self {
        Self { at, fraction }
    }

    #[inline(always)]
    fn at(self) -> [S; 3] {
        self.at
    }

    #[inline(always)]
    fn coordinate(&self, axis: usize) -> S {
        self.at[axis.min(2)]
    }

    #[inline(always)]
    fn fraction(self) -> U {
        self.fraction
    }

    #[inline(always)]
    fn from_words([x, y, z, fraction]: [u32; 4]) -> Self {
        Self { at: [S::from_word(x), S::from_word(y), S::from_word(z)], fraction: U::from_word(fraction) }
    }

    #[inline(always)]
    fn to_words(self) -> [u32; 4] {
        [self.at[0].to_word(), self.at[1].to_word(), self.at[2].to_word(), self.fraction.to_word()]
    }

    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn towards(self, other: Self, t: U) -> Self {
        // A mover that rests on a surface has no way to go. In `f32` the sum can still change the sign of a zero.
        if !S::FLOAT && !cfg!(tiny) && t == U::ZERO {
            return self;
        }
        let at = crate::geometry::each(|axis| S::lerp(self.at[axis], other.at[axis], t));
        Self { at, fraction: S::lerp_unit(self.fraction, other.fraction, t) }
    }

    #[inline(always)]
    fn along(self, [x, y, z, _]: [u32; 4]) -> S {
        S::dot(self.at, [U::from_word(x), U::from_word(y), U::from_word(z)])
    }

    #[inline(always)]
    fn side(self, other: Self, plane: [u32; 4], clearance: S) -> (Side, S, S) {
        let (near, far) = self.both_along(other, plane);
        let dist = S::from_word(plane[3]);
        let bits = |face: S| i32::from(near >= face) | i32::from(far >= face) << 1;
        (Side(bits(dist + clearance) | bits(dist - clearance) << 2), near, far)
    }

    #[inline(always)]
    fn turned_if(self, is_turned: bool, negates: bool) -> Self {
        let zero = if negates { -U::ZERO } else { U::ZERO };
        let [x, y, z, dist] = self.to_words();
        let turn = |word| (zero - U::from_word(word)).to_word();
        if is_turned { Self::from_words([turn(x), turn(y), turn(z), (-S::from_word(dist)).to_word()]) } else { self }
    }

    #[inline(always)]
    fn corner_if_within(self, other: Self, lengths: [u32; 3], bound: i32) -> Option<[i32; 3]> {
        let (a, b) = (self.at, other.at);
        if !(a[0].differs_by_at_most(b[0], lengths[0])
            && a[1].differs_by_at_most(b[1], lengths[1])
            && a[2].differs_by_at_most(b[2], lengths[2]))
        {
            return None;
        }
        let corner = crate::geometry::each(|axis| if a[axis] < b[axis] { a[axis] } else { b[axis] }.whole());
        let above_bound = |axis: usize| corner[axis].wrapping_add(bound) as u32;
        ((above_bound(0) | above_bound(1) | above_bound(2)) < 2 * bound as u32).then_some(corner)
    }

    #[inline(always)]
    fn both_within(self, other: Self, min: [S; 3], max: [S; 3]) -> bool {
        let is_within = |axis: usize| {
            let (from, to) = (self.at[axis], other.at[axis]);
            min[axis] <= from && from <= max[axis] && min[axis] <= to && to <= max[axis]
        };
        is_within(0) && is_within(1) && is_within(2)
    }
}
