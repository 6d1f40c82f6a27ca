//! What every client is told about each player.

/// Positions travel in these parts of a unit.
const STEPS: f64 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SeatState {
    pub(crate) origin: [f64; 3],
    pub(crate) crouched: bool,
    pub(crate) pitch: f32,
    pub(crate) yaw: f32,
    pub(crate) score: u32,
}

impl SeatState {
    pub(crate) const WORDS: usize = 5;

    pub(crate) fn to_words(self) -> [u32; Self::WORDS] {
        let [x, y, z] = self.origin.map(|coordinate| (coordinate * STEPS).round() as i32 as u32);
        let view = (self.yaw / 360.0 * 1024.0).round() as i32 & 1023 | (self.pitch.round() as i32) << 10;
        [x, y, z, view as u32, 1 | u32::from(self.crouched) << 1 | self.score << 2]
    }

    /// `None` for a vacant seat, which is all zeros.
    pub(crate) fn from_words(&[x, y, z, view, rest]: &[u32; Self::WORDS]) -> Option<Self> {
        (rest & 1 != 0).then(|| Self {
            origin: [x, y, z].map(|word| f64::from(word as i32) / STEPS),
            crouched: rest & 2 != 0,
            pitch: (view as i32 >> 10) as f32,
            yaw: (view & 1023) as f32 * 360.0 / 1024.0,
            score: rest >> 2,
        })
    }
}
