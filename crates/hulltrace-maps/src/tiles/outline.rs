//! Drawn shapes, and the tile that comes nearest to them.

use glam::DVec2;
use hulltrace::tile::Faces;

/// The columns at which a cell is measured.
const SAMPLES: usize = 16;

/// The mean error, in tiles, up to which a shape counts as the tile that it snaps to.
const CLOSE: f64 = 0.1;

/// A polygon or an open line, in tiles.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub(super) points: Vec<DVec2>,
    /// An open line is a floor, and a wall where it is steep.
    pub(super) closed: bool,
}

impl Outline {
    pub(super) fn map(&self, place: impl Fn(DVec2) -> DVec2) -> Self {
        Self { points: self.points.iter().copied().map(place).collect(), closed: self.closed }
    }

    /// The least and the greatest corner.
    pub(super) fn extent(&self) -> [DVec2; 2] {
        self.points
            .iter()
            .fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[low, high], &point| [low.min(point), high.max(point)])
    }

    /// The two ends of each side of a polygon, or of each segment of a line.
    pub(super) fn segments(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let closing = self.points.last().zip(self.points.first()).filter(|_| self.closed);
        self.points.array_windows().copied().chain(closing.map(|(&last, &first)| [last, first]))
    }

    /// Whether a segment of a line is a wall, being too tall and too steep to be a floor.
    pub(super) fn is_steep(from: DVec2, to: DVec2) -> bool {
        let size = (to - from).abs();
        size.y >= 0.5 && size.y > 2.0 * size.x
    }

    /// A polygon that has no inside to speak of, such as a plank at a slant, as the line around it.
    pub(super) fn into_line_if_thin(mut self) -> Self {
        let [low, high] = self.extent();
        let size = high - low;
        if !self.closed || size.max_element() <= 0.0 {
            return self;
        }
        if size.min_element() == 0.0 {
            return Self { points: vec![low, high], closed: false };
        }
        let area = self.segments().map(|[from, to]| (from - low).perp_dot(to - low)).sum::<f64>().abs() / 2.0;
        let perimeter: f64 = self.segments().map(|[from, to]| from.distance(to)).sum();
        let thickness = 2.0 * area / perimeter;
        if size.min_element() >= 0.5 && thickness < 0.3 && area < 0.25 * size.x * size.y {
            self.points.push(self.points[0]);
            self.closed = false;
        }
        self
    }

    /// Calls `cover` with each sample of the column of cells that starts at `west`, and the top and bottom of each
    /// span that the outline has inside. A line has none where it is steep.
    pub(super) fn sample(&self, west: f64, mut cover: impl FnMut(usize, [f64; 2])) {
        // A line drawn by hand along the top of a row may stray into the row above.
        let is_level = !self.closed && self.points.iter().all(|point| (point.y - self.points[0].y).abs() < 0.25);
        let is_level_segment = |run: DVec2| run.y.abs() < 0.25 && run.x.abs() >= 1.0;
        let is_in_column = |&[from, to]: &[DVec2; 2]| from.x.max(to.x) > west && from.x.min(to.x) < west + 1.0;
        let segments: Vec<_> = self.segments().filter(is_in_column).collect();
        let mut crossings = Vec::new();
        for sample in 0..SAMPLES {
            let x = west + (sample as f64 + 0.5) / SAMPLES as f64;
            crossings.clear();
            for &[from, to] in segments.iter().filter(|[from, to]| (from.x <= x) != (to.x <= x)) {
                let y = from.y + (x - from.x) / (to.x - from.x) * (to.y - from.y);
                if self.closed {
                    crossings.push(y);
                } else if !Self::is_steep(from, to) {
                    let floor = if is_level || is_level_segment(to - from) { y.round() } else { y };
                    cover(sample, [floor, floor.floor() + 1.0]);
                }
            }
            crossings.sort_by(f64::total_cmp);
            crossings.as_chunks().0.iter().for_each(|&span| cover(sample, span));
        }
    }
}

/// The top and bottom of what covers a cell, at each sample, in tiles from the cell's top.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cover([Option<[f32; 2]>; SAMPLES]);

/// What a [`Cover`] comes nearest to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Snapped {
    pub(super) faces: Faces,
    pub(super) is_close: bool,
}

impl Cover {
    /// What some outlines cover of cell 0, 0.
    pub(super) fn of<'a>(outlines: impl IntoIterator<Item = &'a Outline>) -> Self {
        let mut cover = Self::default();
        outlines.into_iter().for_each(|outline| outline.sample(0.0, |sample, span| cover.add(sample, span)));
        cover
    }

    pub(super) fn add(&mut self, sample: usize, span: [f64; 2]) {
        let [top, bottom] = span.map(|y| y.clamp(0.0, 1.0) as f32);
        if top < bottom {
            let [old_top, old_bottom] = self.0[sample].unwrap_or([top, bottom]);
            self.0[sample] = Some([top.min(old_top), bottom.max(old_bottom)]);
        }
    }

    pub(super) fn join(&mut self, other: &Self) {
        for (sample, span) in other.0.iter().enumerate() {
            span.iter().for_each(|span| self.add(sample, span.map(f64::from)));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0 == [None; SAMPLES]
    }

    pub(super) fn is_full(&self) -> bool {
        self.0 == [Some([0.0, 1.0]); SAMPLES]
    }

    /// The mean distance from a floor of this shape, or from a ceiling.
    fn error(&self, shape: u8, is_floor: bool) -> f64 {
        const LARGE: i32 = 1 << 16;
        let at = |(sample, span): (usize, &Option<[f32; 2]>)| {
            let [top, bottom] =
                span.map_or([1.0; 2], |[top, bottom]| if is_floor { [top, bottom] } else { [1.0 - bottom, 1.0 - top] });
            // In a large tile, the steps of a slope are too small to matter.
            let depth = Faces::depth(shape, (2 * sample as i32 + 1) * LARGE / (2 * SAMPLES as i32), LARGE);
            (f64::from(top) - f64::from(depth) / f64::from(LARGE)).abs() + f64::from(1.0 - bottom)
        };
        self.0.iter().enumerate().map(at).sum::<f64>() / SAMPLES as f64
    }

    /// The nearest tile. A shape that was drawn on a tile is never nothing, but one that strays into a cell may be.
    pub(super) fn snap(&self, on_tile: bool) -> Snapped {
        let heights = self.0.map(|span| span.map_or(0.0, |[top, bottom]| f64::from(bottom - top)));
        let [west, east] =
            [0, 1].map(|half| heights[half * SAMPLES / 2..][..SAMPLES / 2].iter().sum::<f64>() / SAMPLES as f64);
        let area = west + east;
        let slopes =
            (2..8).flat_map(|shape| [true, false].map(|is_floor| (self.error(shape, is_floor), shape, is_floor)));
        let (error, shape, is_floor) = slopes.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((1.0, 1, true));

        // An upright block at one side is lopsided too, but has no top that tilts.
        let covered = || heights.iter().copied().filter(|&height| height > 0.0);
        let tilts = covered().fold(0.0, f64::max) - covered().fold(1.0, f64::min) > 0.2 && (west - east).abs() > 0.05;
        let is_along = |edge: f32, end: usize| self.0.iter().flatten().all(|span| (span[end] - edge).abs() < 0.3);
        let is_thin = area < 0.35 && covered().count() > SAMPLES / 2;
        let snapped = |faces, error| Snapped { faces, is_close: error <= CLOSE };
        if area == 0.0 {
            snapped(Faces::EMPTY, 0.0)
        } else if tilts && error < 1.0 - area && (on_tile || error < area) {
            snapped(slope(shape, is_floor), error)
        } else if !on_tile && area < 0.5 {
            snapped(Faces::EMPTY, area)
        } else if is_thin && is_along(0.0, 0) {
            snapped(Faces::ONE_WAY, 0.0)
        } else if is_thin && is_along(1.0, 1) {
            // Shape 0 is a floor at the bottom of the tile.
            snapped(Faces { north: 8, ..Faces::EMPTY }, area)
        } else {
            snapped(Faces::SOLID, 1.0 - area)
        }
    }
}

/// A solid slope: it has a flat back, and a wall on each side that has any height.
pub(super) fn slope(shape: u8, is_floor: bool) -> Faces {
    let (north, south) = if is_floor { (shape, 1) } else { (1, shape) };
    Faces { north, east: u8::from(!matches!(shape, 3 | 4)), south, west: u8::from(!matches!(shape, 6 | 7)), misc: 0 }
}
