//! The whole units along a straight move.

/// A place on a line. Each unit along its longer axis has one, and the other axis is rounded towards the start.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// The signs of the move.
    pub(super) heading: [i32; 2],
    /// Whether y is the longer axis.
    is_steep: bool,
    /// The whole move along the longer axis and along the shorter, without its signs.
    length: i32,
    rise: i32,
    /// What is left of each.
    length_left: i32,
    rise_left: i32,
    /// What rounding has taken from the shorter axis so far, in `length`ths of a unit.
    remainder: i32,
}

impl Line {
    /// The start of a move.
    #[cfg_attr(gba_tile_kit, inline(never))]
    #[cfg_attr(not(gba_tile_kit), inline(always))]
    pub(super) fn new(dx: i32, dy: i32) -> Self {
        let is_steep = dy.abs() > dx.abs();
        let [length, rise] = if is_steep { [dy.abs(), dx.abs()] } else { [dx.abs(), dy.abs()] };
        Self {
            heading: [dx.signum(), dy.signum()],
            is_steep,
            length,
            rise,
            length_left: length,
            rise_left: rise,
            remainder: 0,
        }
    }

    /// The move that goes so far along x and y.
    #[inline(always)]
    pub(super) fn signed(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        [self.heading[0] * x, self.heading[1] * y]
    }

    /// The units left along the longer axis.
    #[inline(always)]
    pub(super) fn rest(&self) -> i32 {
        self.length_left
    }

    /// Goes on to the last place that takes no more than `room` along x and y, and returns how far along each that is.
    #[inline(never)]
    pub(super) fn advance(&mut self, room: [i32; 2]) -> [i32; 2] {
        let [most_units, most_rise] = if self.is_steep { [room[1], room[0]] } else { room };
        let most_units = most_units.min(self.length_left);
        let [units, rise] = if self.rise == 0 || (most_units == self.length_left && most_rise >= self.rise_left) {
            [most_units, self.rise_left]
        } else {
            self.advance_by_halves(most_units, most_rise)
        };
        self.length_left -= units;
        self.rise_left -= rise;
        if self.is_steep { [rise, units] } else { [units, rise] }
    }

    /// Doubles a stride until it is long enough, and then takes each of its halves that fits. A small CPU can neither
    /// divide nor multiply into 64 bits, and this needs neither.
    #[inline(always)]
    fn advance_by_halves(&mut self, most_units: i32, most_rise: i32) -> [i32; 2] {
        let length = self.length;
        // The stride rises by `whole + part / length`.
        let mut stride = 1;
        let (mut whole, mut part) = if self.rise == length { (1, 0) } else { (0, self.rise) };
        while 2 * stride <= most_units {
            (stride, whole, part) = (2 * stride, 2 * whole, 2 * part);
            if part >= length {
                (whole, part) = (whole + 1, part - length);
            }
        }
        let (mut units, mut rise) = (0, 0);
        while stride > 0 {
            let carries = self.remainder + part >= length;
            if units + stride <= most_units && rise + whole + i32::from(carries) <= most_rise {
                units += stride;
                rise += whole + i32::from(carries);
                self.remainder += if carries { part - length } else { part };
            }
            (stride, whole, part) = (stride >> 1, whole >> 1, (part + (whole & 1) * length) >> 1);
        }
        [units, rise]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_rounded_towards_its_start_and_goes_as_far_as_its_room_allows() {
        for [x, y] in [[48, 0], [0, 5], [30, 30], [100, 7], [13, 90], [4000, 2999], [1 << 26, (1 << 26) - 3]] {
            let length: i32 = x.max(y);
            let place = |units: i32| [x, y].map(|part| (i64::from(part) * i64::from(units) / i64::from(length)) as i32);
            let mut line = Line::new(-x, y);
            for turn in 0..500 {
                let room = [turn * 7 % 23, turn * 5 % 19];
                let done = length - line.rest();
                let ahead = |units| [0, 1].map(|axis| place(done + units)[axis] - place(done)[axis]);
                let fits = |ahead: &[i32; 2]| ahead[0] <= room[0] && ahead[1] <= room[1];
                let expected = (0..=line.rest()).map(ahead).take_while(fits).last();
                assert_eq!(Some(line.advance(room)), expected, "{x}, {y} from {done} within {room:?}");
            }
        }
    }
}
