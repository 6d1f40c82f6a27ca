//! Reads the log that `targets/games/c/game.c` writes.

use anyhow::{Context, Result, ensure};
use std::ffi::CStr;

/// Every operation that a game counted under one name.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Part {
    pub(super) name: String,
    /// The place of each among all the operations of the game.
    pub(super) operations: Vec<usize>,
    /// The place of the one that took the most cycles.
    pub(super) dearest: usize,
    pub(super) total: u64,
    pub(super) worst: u64,
    /// Of the game's answers up to the last of them.
    pub(super) checksum: u32,
}

/// The parts, in the order in which they first ran. The log names each by an address in `rom`, which starts at `base`.
pub(super) fn parts(log: &[u8], base: u32, rom: &[u8]) -> Result<Vec<Part>> {
    let mut parts: Vec<Part> = Vec::new();
    let (words, _) = log.as_chunks();
    for (place, entry) in words.as_chunks::<3>().0.iter().enumerate() {
        let [address, cycles, checksum] = entry.map(u32::from_le_bytes);
        // A failure has a line and a status in those words.
        ensure!(address != 0, "line {cycles} of the game failed, with status {checksum}");
        let text = address.checked_sub(base).and_then(|offset| rom.get(offset as usize..));
        let name = CStr::from_bytes_until_nul(text.context("a part's name is not in ROM")?)?.to_str()?;
        let number = parts.iter().position(|part| part.name == name).unwrap_or_else(|| {
            parts.push(Part { name: name.into(), dearest: place, ..Part::default() });
            parts.len() - 1
        });
        let part = &mut parts[number];
        part.operations.push(place);
        part.total += u64::from(cycles);
        part.checksum = checksum;
        if u64::from(cycles) > part.worst {
            (part.worst, part.dearest) = (cycles.into(), place);
        }
    }
    Ok(parts)
}

/// Fails unless two programs did the same work and got the same answers.
pub(super) fn check_same_answers(one: &[Part], other: &[Part]) -> Result<()> {
    let summary = |parts: &[Part]| {
        let line = |part: &Part| format!("{} {} times, {:08x}", part.name, part.operations.len(), part.checksum);
        parts.iter().map(line).collect::<Vec<_>>().join("; ")
    };
    let [one, other] = [one, other].map(summary);
    ensure!(one == other, "one counted {one}, and the other {other}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(entries: &[[u32; 3]]) -> Result<Vec<Part>> {
        let log: Vec<_> = entries.as_flattened().iter().flat_map(|word| word.to_le_bytes()).collect();
        parts(&log, 100, b"frame\0door\0")
    }

    #[test]
    fn operations_are_gathered_by_name() {
        let parts = read(&[[100, 5, 1], [106, 70, 2], [100, 9, 3], [100, 7, 4]]).unwrap();
        let frame =
            Part { name: "frame".into(), operations: vec![0, 2, 3], dearest: 2, total: 21, worst: 9, checksum: 4 };
        assert_eq!((&parts[0], &*parts[1].name, parts[1].dearest), (&frame, "door", 1));
    }

    #[test]
    fn a_failure_names_its_line() {
        let error = read(&[[100, 5, 1], [0, 31, 12]]).unwrap_err();
        assert_eq!(error.to_string(), "line 31 of the game failed, with status 12");
    }

    #[test]
    fn twins_may_differ_only_in_cycles() {
        let compare = |other: &[_]| check_same_answers(&read(&[[100, 5, 1]]).unwrap(), &read(other).unwrap());
        assert!(compare(&[[100, 50, 1]]).is_ok());
        assert!(compare(&[[100, 5, 2]]).is_err());
        assert!(compare(&[[100, 5, 1], [100, 5, 1]]).is_err());
    }
}
