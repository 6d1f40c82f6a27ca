//! The CRC-32 of zip and PNG, arranged for a console that reads its level from a slow cartridge.

use crate::records::Word;
use zerocopy::FromBytes;

type Table = [u32; 256];

/// The checksum of these bytes.
pub fn checksum(bytes: &[u8]) -> u32 {
    let table = &mut [0; 256];
    fill(table);
    let (blocks, rest) = <[[Word; 4]]>::ref_from_prefix(bytes).unwrap_or((&[], bytes));
    !rest.iter().fold(add_blocks(table, u32::MAX, blocks), |sum, &byte| shift_byte(table, sum ^ u32::from(byte)))
}

/// Makes the table each time. That saves a kilobyte of ROM, and the stack is faster memory too.
#[inline(always)]
fn fill(table: &mut Table) {
    const POLYNOMIAL: u32 = crc::CRC_32_ISO_HDLC.poly.reverse_bits();
    let mut entry = 1;
    for place in (0..8).rev() {
        entry = entry >> 1 ^ if entry & 1 == 0 { 0 } else { POLYNOMIAL };
        table[1 << place] = entry;
    }
    // The entry for any other byte is the exclusive or of those for its lowest bit and for the rest.
    for byte in 1..=u8::MAX {
        let rest = byte & (byte - 1);
        table[usize::from(byte)] = table[usize::from(rest)] ^ table[usize::from(byte ^ rest)];
    }
}

/// Reads a word at a time. It is a small function of its own, so that it can run from fast memory.
#[inline(never)]
fn add_blocks(table: &Table, mut sum: u32, blocks: &[[Word; 4]]) -> u32 {
    for block in blocks {
        for word in block {
            sum ^= word.get();
            for _ in 0..size_of::<Word>() {
                sum = shift_byte(table, sum);
            }
        }
    }
    sum
}

#[inline(always)]
fn shift_byte(table: &Table, sum: u32) -> u32 {
    table[usize::from(sum as u8)] ^ sum >> 8
}

#[cfg(test)]
mod tests {
    use super::*;
    use zerocopy::IntoBytes;

    #[test]
    fn any_length_at_any_alignment_gives_the_crc_of_zip() {
        assert_eq!(checksum(b"123456789"), 0xCBF4_3926);
        let mut random = fastrand::Rng::with_seed(1);
        let words = [(); 20].map(|()| random.u32(..));
        let reference = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
        for start in 0..5 {
            for end in start..80 {
                let bytes = &words.as_bytes()[start..end];
                assert_eq!(checksum(bytes), reference.checksum(bytes));
            }
        }
    }
}
