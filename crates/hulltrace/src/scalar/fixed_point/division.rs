//! Division in fixed point. A 32-bit CPU's own routine for 64 bits is several times as slow as these, and as large.

use super::UNIT_BITS;

/// `part / whole` as 2.30, rounded down, and at most 1.
#[inline]
pub(in crate::scalar) fn quotient(part: u32, whole: u32) -> u32 {
    match part {
        _ if part >= whole => 1 << UNIT_BITS,
        _ if cfg!(tiny) => long_division(part, whole),
        // A mover that rests on a surface has no way to go.
        0 if cfg!(small) => 0,
        _ if cfg!(small) => division_by_reciprocal(part, whole),
        _ => ((u64::from(part) << UNIT_BITS) / u64::from(whole)) as u32,
    }
}

/// One bit at a time, for a CPU with no long multiplication. `part` is less than `whole`.
#[inline(never)]
pub(super) fn long_division(mut part: u32, whole: u32) -> u32 {
    if part == 0 {
        return 0;
    }
    // The leading 1 counts the steps. Unlike a counter, it keeps the compiler from writing all 30 out.
    let mut bits = 1;
    while bits < 1 << UNIT_BITS {
        // Doubling `part` could overflow, so compare it with what the whole has beyond it.
        let beyond = whole - part;
        let bit = part >= beyond;
        part = if bit { part - beyond } else { part.wrapping_mul(2) };
        bits = bits * 2 + u32::from(bit);
    }
    bits - (1 << UNIT_BITS)
}

/// Multiplies by an estimate of the reciprocal that is never too high, and then makes up the few steps that are
/// missing. `part` is less than `whole`.
#[inline(never)]
pub(super) fn division_by_reciprocal(part: u32, whole: u32) -> u32 {
    /// For a divisor from 2^31 up, by its next seven bits: 2^46 over the middle of that range.
    static GUESSES: [u16; 128] = {
        let mut guesses = [0; 128];
        let mut step = 0;
        while step < guesses.len() {
            guesses[step] = ((1 << 23) / (257 + 2 * step as u32)) as u16;
            step += 1;
        }
        guesses
    };
    let times = |a: u32, b: u32, shift: u32| ((u64::from(a) * u64::from(b)) >> shift) as u32;

    let shift = (whole | 1).leading_zeros();
    let (part, whole) = (part << shift, whole << shift);
    // Newton's method for 2^62 over the divisor: a guess within 2^-8 is within 2^-16, and then the last two bits.
    let mut reciprocal = u32::from(GUESSES[(whole >> 24) as usize % GUESSES.len()]) << 16;
    for _ in 0..2 {
        reciprocal = times(reciprocal, (1 << 31) - 1 - times(whole, reciprocal, 32), 30);
    }

    let mut quotient = times(part, reciprocal, 32);
    let mut remainder = (u64::from(part) << UNIT_BITS) - u64::from(quotient) * u64::from(whole);
    while remainder >= u64::from(whole) {
        remainder -= u64::from(whole);
        quotient += 1;
    }
    quotient
}
