//! Carmack's and RLEW compression. Each stream starts with its expanded length in bytes, so none passes 64 KiB.

const NEAR: u8 = 0xA7;
const FAR: u8 = 0xA8;

pub(super) fn carmack(stored: &[u8]) -> Result<Vec<u16>, String> {
    let mut bytes = stored.iter().copied();
    let mut next = || bytes.next().ok_or("the Carmack data ends too soon");
    let length = usize::from(u16::from_le_bytes([next()?, next()?])) / 2;
    let mut words = Vec::with_capacity(length);
    while words.len() < length {
        let count = next()?;
        let tag = next()?;
        let start = match tag {
            NEAR | FAR if count == 0 => {
                words.push(u16::from_le_bytes([next()?, tag]));
                continue;
            }
            NEAR => words.len().checked_sub(next()?.into()),
            FAR => Some(u16::from_le_bytes([next()?, next()?]).into()),
            _ => {
                words.push(u16::from_le_bytes([count, tag]));
                continue;
            }
        };
        let at = words.len();
        let start = start
            .filter(|&start| start < at)
            .ok_or(format!("the Carmack copy at word {at} starts outside the output"))?;
        if at + usize::from(count) > length {
            return Err(format!("the Carmack copy at word {at} runs past the {length} words declared"));
        }
        // The ranges may overlap.
        (start..start + usize::from(count)).for_each(|from| words.push(words[from]));
    }
    Ok(words)
}

pub(super) fn rlew(stored: &[u16], tag: u16, length: usize) -> Result<Vec<u16>, String> {
    let mut stored = stored.iter().copied();
    let mut next = || stored.next().ok_or("the RLEW data ends too soon");
    let declared = usize::from(next()?);
    if declared != 2 * length {
        return Err(format!("the RLEW data declares {declared} bytes, but the level's size needs {}", 2 * length));
    }
    let mut words = Vec::with_capacity(length);
    while words.len() < length {
        let (count, value) = match next()? {
            word if word == tag => (next()?.into(), next()?),
            word => (1, word),
        };
        if words.len() + count > length {
            return Err(format!("the RLEW run at word {} runs past the {length} words declared", words.len()));
        }
        words.resize(words.len() + count, value);
    }
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn carmack_copies_overlap_and_tags_are_escaped() {
        let stored = [14, 0, 1, 2, 3, NEAR, 1, 0, FAR, 9, 2, FAR, 3, 0];
        assert_eq!(carmack(&stored).unwrap(), [0x201, 0x201, 0x201, 0x201, 0xA809, 0x201, 0xA809]);
    }

    #[test]
    fn damage_is_named() {
        for (stored, cause) in [
            (&[4, 0, 1, 2][..], "ends too soon"),
            (&[4, 0, 1, 2, 1, NEAR, 0], "starts outside"),
            (&[4, 0, 1, 2, 1, NEAR, 2], "starts outside"),
            (&[4, 0, 1, 2, 1, FAR, 1, 0], "starts outside"),
            (&[4, 0, 1, 2, 2, NEAR, 1], "runs past"),
        ] {
            assert!(carmack(stored).unwrap_err().contains(cause), "{stored:?}");
        }
        assert_eq!(rlew(&[6, 5, 9, 2, 9], 9, 3).unwrap(), [5, 9, 9]);
        for (stored, cause) in
            [(&[6, 5, 9, 3, 1][..], "runs past"), (&[6, 5, 9, 2], "ends too soon"), (&[8, 1], "declares 8")]
        {
            assert!(rlew(stored, 9, 3).unwrap_err().contains(cause), "{stored:?}");
        }
    }
}
