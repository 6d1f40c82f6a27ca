//! The arithmetic of movement, and its `f32` form. Where GoldSrc works in double precision, so does this.

/// Speeds and lengths are `Self`; directions, times and factors are unit numbers `U`.
/// Fixed-point results saturate.
#[doc(hidden)]
pub trait Kinematics<U>: Sized {
    /// A dot product of two vectors of lengths, good only for comparing.
    type Product: PartialOrd + Default;

    /// `count / 1000`, for a count of at most 1,999.
    fn thousandths(count: u16) -> U;

    /// The product of two numbers.
    fn times(self, other: Self) -> Self;

    /// The product of a number and a unit number.
    fn scaled(self, factor: U) -> Self;

    /// How far a velocity goes in a time. In fixed point z rounds down, so that a fall of a whole number
    /// of units never ends above its mark, where it would miss a seam.
    fn displacement(velocity: [Self; 3], time: U) -> [Self; 3];

    /// `self * thousandths / 1000`, in double precision.
    fn scaled_precisely(self, thousandths: u16) -> Self;

    /// `unit * thousandths / 1000`, in double precision.
    fn unit_scaled_precisely(unit: U, thousandths: u16) -> U;

    /// `self / whole`, for a positive `whole` that is no smaller.
    fn ratio(self, whole: Self) -> U;

    fn product(a: [Self; 3], b: [Self; 3]) -> Self::Product;

    fn squared(self) -> Self::Product;

    fn length(vector: [Self; 3]) -> Self;

    /// A vector's direction and its length. A zero vector stays zero.
    fn direction(vector: [Self; 3]) -> ([U; 3], Self);

    /// The direction of a vector of unit numbers.
    fn unit_direction(vector: [U; 3]) -> [U; 3];
}

impl Kinematics<f32> for f32 {
    type Product = f32;

    #[inline]
    fn thousandths(count: u16) -> f32 {
        f32::from(count) / 1000.0
    }

    #[inline]
    fn times(self, other: Self) -> Self {
        self * other
    }

    #[inline]
    fn scaled(self, factor: f32) -> Self {
        self * factor
    }

    #[inline]
    fn displacement([x, y, z]: [Self; 3], time: f32) -> [Self; 3] {
        [x * time, y * time, z * time]
    }

    #[inline]
    fn scaled_precisely(self, thousandths: u16) -> Self {
        (f64::from(self) * (f64::from(thousandths) / 1000.0)) as f32
    }

    #[inline]
    fn unit_scaled_precisely(unit: f32, thousandths: u16) -> f32 {
        unit.scaled_precisely(thousandths)
    }

    #[inline]
    fn ratio(self, whole: Self) -> f32 {
        self / whole
    }

    #[inline]
    fn product(a: [Self; 3], b: [Self; 3]) -> f32 {
        (a[0] * b[0] + a[1] * b[1]) + a[2] * b[2]
    }

    #[inline]
    fn squared(self) -> f32 {
        self * self
    }

    #[inline]
    fn length(vector: [Self; 3]) -> Self {
        libm::sqrtf(Self::product(vector, vector))
    }

    #[inline]
    fn direction(vector @ [x, y, z]: [Self; 3]) -> ([f32; 3], Self) {
        let length = Self::length(vector);
        let inverse = if length == 0.0 { 0.0 } else { 1.0 / length };
        ([x * inverse, y * inverse, z * inverse], length)
    }

    #[inline]
    fn unit_direction(vector: [f32; 3]) -> [f32; 3] {
        Self::direction(vector).0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// GoldSrc finds a frame's length and a crouch's progress in these other ways.
    #[test]
    fn thousandths_are_the_engines_doubles() {
        for count in 0..=1000 {
            assert_eq!(f32::thousandths(count), (f64::from(count) * 0.001) as f32);
            assert_eq!(f32::thousandths(1000 - count), (1.0 - f64::from(count) / 1000.0) as f32);
        }
    }
}
