//! An `f32` [`Quad`] in one SSE2 register. Left to itself the compiler keeps the four numbers apart,
//! and spends more on shuffling them than on arithmetic.

use super::float::SHIFTER;
use super::quad::{Quad, Side};
use safe_arch::*;

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Sse(m128);

impl Quad<f32, f32> for Sse {
    const IS_VECTOR: bool = true;

    #[inline(always)]
    fn new([x, y, z]: [f32; 3], fraction: f32) -> Self {
        Self(m128::from_array([x, y, z, fraction]))
    }

    #[inline(always)]
    fn at(self) -> [f32; 3] {
        let [x, y, z, _] = self.0.to_array();
        [x, y, z]
    }

    #[inline(always)]
    fn coordinate(&self, axis: usize) -> f32 {
        self.at()[axis.min(2)]
    }

    #[inline(always)]
    fn fraction(self) -> f32 {
        self.0.to_array()[3]
    }

    #[inline(always)]
    fn from_words(words: [u32; 4]) -> Self {
        Self(m128::from_bits(words))
    }

    #[inline(always)]
    fn to_words(self) -> [u32; 4] {
        self.0.to_bits()
    }

    #[inline(always)]
    fn towards(self, other: Self, t: f32) -> Self {
        Self((other.0 - self.0) * set_splat_m128(t) + self.0)
    }

    #[inline(always)]
    fn along(self, plane: [u32; 4]) -> f32 {
        let [x, y, z, _] = (self.0 * m128::from_bits(plane)).to_array();
        (x + y) + z
    }

    #[inline(always)]
    fn both_along(self, other: Self, plane: [u32; 4]) -> (f32, f32) {
        // With the two points interleaved, which a loop over nodes does once, each sum serves both.
        let plane = m128::from_bits(plane);
        let xy = unpack_low_m128(self.0, other.0) * unpack_low_m128(plane, plane);
        let z = unpack_high_m128(self.0, other.0) * unpack_high_m128(plane, plane);
        let [near, far, ..] = ((xy + move_high_low_m128(xy, xy)) + z).to_array();
        (near, far)
    }

    #[inline(always)]
    fn side(self, other: Self, plane: [u32; 4], clearance: f32) -> (Side, f32, f32) {
        // The lanes hold the first point, the second, and both again: for the plane's front face, then for its back.
        let plane = m128::from_bits(plane);
        let xy = unpack_low_m128(self.0, other.0) * lanes::<0b01_01_00_00>(plane);
        let z = lanes::<0b01_00_01_00>(unpack_high_m128(self.0, other.0)) * lanes::<0b10_10_10_10>(plane);
        let along = (lanes::<0b01_00_11_10>(xy) + xy) + z;
        let faces = lanes::<0b11_11_11_11>(plane) + m128::from_array([clearance, clearance, -clearance, -clearance]);
        let side = Side(move_mask_m128(cmp_le_mask_m128(faces, along)));
        let [near, far, ..] = along.to_array();
        (side, near, far)
    }

    #[inline(always)]
    fn turned_if(self, is_turned: bool, negates: bool) -> Self {
        // Adding -0 changes no number, and adding 0 to an opposite is the same as subtracting from 0.
        static SIGNS_AND_ADDENDS: [[[f32; 4]; 2]; 3] =
            [[[0.0; 4], [-0.0; 4]], [[-0.0; 4], [0.0, 0.0, 0.0, -0.0]], [[-0.0; 4], [-0.0; 4]]];
        let [signs, addends] = &SIGNS_AND_ADDENDS[usize::from(is_turned) << u32::from(negates)];
        Self((self.0 ^ load_unaligned_m128(signs)) + load_unaligned_m128(addends))
    }

    #[inline(always)]
    fn corner_if_within(self, other: Self, lengths: [u32; 3], bound: i32) -> Option<[i32; 3]> {
        // Where an end is NaN, one of these two is; the fractions always pass.
        let (low, high) = (min_m128(self.0, other.0), max_m128(other.0, self.0));
        let [x, y, z] = lengths;
        let short = cmp_le_mask_m128(high - low, m128::from_array([x as f32, y as f32, z as f32, 1.0]));
        let shifted = cast_to_m128i_from_m128(low + set_splat_m128(SHIFTER));
        let corner = sub_i32_m128i(shifted, set_splat_i32_m128i(SHIFTER.to_bits() as i32));
        let excess = bitand_m128i(add_i32_m128i(corner, set_splat_i32_m128i(bound)), set_splat_i32_m128i(-2 * bound));
        let inside = cast_to_m128_from_m128i(cmp_eq_mask_i32_m128i(excess, zeroed_m128i()));
        let [x, y, z, _]: [i32; 4] = corner.into();
        (move_mask_m128(short & inside) == 0b1111).then_some([x, y, z])
    }

    #[inline(always)]
    fn both_within(self, other: Self, min: [f32; 3], max: [f32; 3]) -> bool {
        // Where a point is NaN, one of these two is.
        let (low, high) = (min_m128(self.0, other.0), max_m128(other.0, self.0));
        let inside = cmp_le_mask_m128(Self::new(min, 0.0).0, low) & cmp_le_mask_m128(high, Self::new(max, 0.0).0);
        move_mask_m128(inside) & 0b111 == 0b111
    }
}

/// Picks four lanes, by two bits each from the lowest up. Unlike the shuffle of floats, this one keeps its source.
#[inline(always)]
fn lanes<const PICKS: i32>(value: m128) -> m128 {
    cast_to_m128_from_m128i(shuffle_ai_f32_all_m128i::<PICKS>(cast_to_m128i_from_m128(value)))
}

#[cfg(test)]
mod tests {
    use super::super::quad::Portable;
    use super::*;
    use fastrand::Rng;

    #[test]
    fn every_operation_gives_the_portable_bits() {
        let mut rng = Rng::with_seed(5);
        let mut corners = 0;
        for _ in 0..100_000 {
            let mut any = |scale: f32| match rng.u8(..40) {
                0 => [f32::NAN, f32::INFINITY, -0.0, 0.0, 12.0, -12.0, 32_767.5, -32_768.5][rng.usize(..8)],
                _ => (rng.f32() - 0.5) * scale,
            };
            let a = [(); 3].map(|()| any(70_000.0));
            let (b, t, plane) = (a.map(|a| a + any(26.0)), any(1.0).abs(), [(); 4].map(|()| any(2.0).to_bits()));
            let (sse, portable) =
                ([Sse::new(a, 0.0), Sse::new(b, 1.0)], [Portable::new(a, 0.0), Portable::new(b, 1.0)]);
            let corner = sse[0].corner_if_within(sse[1], [12; 3], 32_768);
            assert_eq!(corner, portable[0].corner_if_within(portable[1], [12; 3], 32_768), "{a:?} {b:?}");
            let (min, max) = (a.map(|a| a - 10.0), a.map(|a| a + 12.0));
            assert_eq!(sse[0].both_within(sse[1], min, max), portable[0].both_within(portable[1], min, max));
            corners += usize::from(corner.is_some());

            let same = |a: u32, b: u32| a == b || (f32::from_bits(a).is_nan() && f32::from_bits(b).is_nan());
            let (found, expected) =
                (sse[0].towards(sse[1], t).to_words(), portable[0].towards(portable[1], t).to_words());
            assert!((0..4).all(|lane| same(found[lane], expected[lane])));
            let (found, expected) = (sse[0].both_along(sse[1], plane), portable[0].both_along(portable[1], plane));
            assert!(same(found.0.to_bits(), expected.0.to_bits()) && same(found.1.to_bits(), expected.1.to_bits()));

            if expected.0.is_finite() && expected.1.is_finite() {
                let near_plane = [plane[0], plane[1], plane[2], (expected.0 + (rng.f32() - 0.5) * 8.0).to_bits()];
                assert_eq!(sse[0].side(sse[1], near_plane, 1.0), portable[0].side(portable[1], near_plane, 1.0));
            }
            let (is_turned, negates) = (rng.bool(), rng.bool());
            let found = Sse::from_words(plane).turned_if(is_turned, negates).to_words();
            let expected = Portable::<f32, f32>::from_words(plane).turned_if(is_turned, negates).to_words();
            assert!((0..4).all(|lane| same(found[lane], expected[lane])));
        }
        assert!(corners > 30_000);
    }
}
