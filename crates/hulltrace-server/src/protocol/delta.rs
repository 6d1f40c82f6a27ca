//! The difference between two equally long runs of words.
//!
//! Words go in groups of eight. For each group that changed there is the number of groups skipped, a byte
//! with a bit for each word that changed, and the change in each of those.

use super::{append, take};

const GROUP: usize = 8;

pub(crate) fn encode(old: &[u32], new: &[u32]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut skipped = 0u32;
    for (old, new) in old.chunks(GROUP).zip(new.chunks(GROUP)) {
        if old == new {
            skipped += 1;
            continue;
        }
        let changes = old.iter().zip(new).map(|(old, new)| new.wrapping_sub(*old) as i32);
        let mask = changes.clone().rev().fold(0, |mask, change| mask << 1 | u8::from(change != 0));
        append(&mut bytes, &(std::mem::take(&mut skipped), mask));
        for change in changes.filter(|&change| change != 0) {
            append(&mut bytes, &change);
        }
    }
    bytes
}

/// Turns the old words into the new ones, unless the bytes do not fit them.
pub(crate) fn apply(mut bytes: &[u8], words: &mut [u32]) -> Option<()> {
    let mut groups = words.chunks_mut(GROUP);
    while !bytes.is_empty() {
        let (skipped, mask): (u32, u8) = take(&mut bytes)?;
        let group = groups.nth(skipped as usize)?;
        for index in (0..GROUP).filter(|index| mask >> index & 1 != 0) {
            let word = group.get_mut(index)?;
            *word = word.wrapping_add_signed(take(&mut bytes)?);
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delta_turns_the_old_words_into_the_new() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..100 {
            let mut old: Vec<_> = (0..length).map(|_| random.u32(..)).collect();
            let new: Vec<_> = old.iter().map(|&word| if random.u8(..9) == 0 { random.u32(..) } else { word }).collect();
            assert_eq!(apply(&encode(&old, &new), &mut old), Some(()));
            assert_eq!(old, new);
        }
        assert_eq!(apply(&encode(&[0; 10], &[1; 10]), &mut [0; 9]), None);
    }
}
