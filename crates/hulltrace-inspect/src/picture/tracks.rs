//! Where the players of a match went.

use super::faces::faces;
use super::svg::{Panel, Svg, polyline, stroke};
use super::{names, plan, sector, tile};
use crate::Error;
use glam::{DVec2, DVec3};
use hulltrace::Scalar;
use hulltrace::tile::{PIXEL, Rect, World};
use hulltrace_maps::{HullMap, SectorMap};

/// Tracks keep about this many points between them; past that each keeps every second, and so on.
const MAX_POINTS: usize = 1 << 17;

/// Later players are not drawn.
const MAX_TRACKS: usize = 4096;

/// A track is broken where it goes further than this in one step, as at a teleporter; in units.
const LONGEST_STEP: f64 = 128.0;

/// Room around the tracks, in units.
const AROUND: f64 = 192.0;

/// Names are shown for at most this many players.
const MAX_NAMED: usize = 24;

const COLOURS: [&str; 8] = ["#d7263d", "#1b5fd0", "#f08c00", "#2f9e44", "#9c36b5", "#0c8599", "#a0522d", "#e64980"];

#[derive(Clone, Debug)]
struct Track {
    name: String,
    /// Unbroken runs of points. Each ends with its newest.
    runs: Vec<Vec<DVec3>>,
    steps: u64,
}

/// The paths of many players, in bounded memory.
#[derive(Clone, Debug, Default)]
pub struct Tracks {
    tracks: Vec<Track>,
    points: usize,
    /// Every step is kept whose number is a multiple of 2 to this power.
    thinning: u32,
}

impl Tracks {
    /// Starts a track for another player, and returns its number. The first 4,096 are drawn.
    pub fn start(&mut self, name: &str) -> usize {
        if self.tracks.len() == MAX_TRACKS {
            return MAX_TRACKS;
        }
        self.tracks.push(Track { name: name.into(), runs: Vec::new(), steps: 0 });
        self.tracks.len() - 1
    }

    /// Adds where a player's origin is after one more tick, in world space.
    pub fn push(&mut self, track: usize, origin: [f64; 3]) {
        let (Some(track), at) = (self.tracks.get_mut(track), DVec3::from(origin)) else { return };
        match track.runs.last_mut().filter(|run| run[run.len() - 1].distance(at) <= LONGEST_STEP) {
            Some(run) => {
                if run.len() > 1 && track.steps.trailing_zeros() < self.thinning {
                    (_, self.points) = (run.pop(), self.points - 1);
                }
                run.push(at);
            }
            None => track.runs.push(vec![at]),
        }
        (track.steps, self.points) = (track.steps + 1, self.points + 1);
        if self.points > MAX_POINTS {
            self.thin();
        }
    }

    fn thin(&mut self) {
        for track in &mut self.tracks {
            // A run with nothing left to lose goes, unless it is the newest.
            let newest = track.runs.pop();
            track.runs.retain(|run| run.len() > 1);
            track.runs.extend(newest);
            track.runs.iter_mut().for_each(|run| *run = run.iter().copied().rev().step_by(2).rev().collect());
        }
        (self.points, self.thinning) = (self.all_points().count(), self.thinning + 1);
    }

    fn all_points(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.tracks.iter().flat_map(|track| &track.runs).flatten().copied()
    }

    /// Draws each track in a colour, with a dot at its end.
    fn draw(&self, svg: &mut Svg, panel: &Panel, value: impl Fn(DVec3) -> DVec2) {
        let place = |&point: &DVec3| panel.place(value(point));
        let mut dots = Vec::new();
        // A player can leave a tile level, and its panel with it.
        svg.markup(format_args!(r#"<clipPath id="tracks"><rect {}/></clipPath>"#, panel.rectangle()));
        for (track, &colour) in self.tracks.iter().zip(COLOURS.iter().cycle()) {
            let data: String = track.runs.iter().map(|run| polyline(run.iter().map(place))).collect();
            let style = stroke(colour, 2.0);
            svg.markup(format_args!(r#"<path d="{data}" {style} opacity="0.8" clip-path="url(#tracks)"/>"#));
            let name = if self.tracks.len() <= MAX_NAMED { track.name.as_str() } else { "" };
            dots.extend(track.runs.last().and_then(|run| run.last()).map(|end| (place(end), colour, name)));
        }
        names::draw(svg, panel, &dots);
    }

    /// A picture with its heading, and the box around the tracks.
    fn begin(&self, title: &str) -> (Svg, [DVec3; 2]) {
        let (mut svg, covered) = (Svg::default(), plan::extent(self.all_points()).unwrap_or_default());
        svg.heading(title, &format!("The paths of {} players. A dot marks where each ends.", self.tracks.len()));
        (svg, covered)
    }

    /// Draws, as SVG, the tracks from above, on the part of a hull level that they cover.
    pub fn draw_on_hull<S: Scalar>(&self, map: &HullMap<S>, title: &str) -> Result<String, Error> {
        /// What is this far above every track is taken for a roof, in units.
        const HEADROOM: f64 = 256.0;
        let (mut svg, [low, high]) = self.begin(title);
        let above = plan::panel(84.0, [low.truncate() - AROUND, high.truncate() + AROUND], 900.0);
        plan::draw(&mut svg, &above, &faces(map)?, high.z + HEADROOM);
        self.draw(&mut svg, &above, DVec3::truncate);
        svg.legend(above.bottom() + 68.0, &plan::legend());
        Ok(svg.finish(above.bottom() + 90.0))
    }

    /// Draws, as SVG, the tracks from above, on the part of a sector level that they cover.
    pub fn draw_on_sectors<S: Scalar>(&self, map: &SectorMap<S>, title: &str) -> String {
        let (mut svg, [low, high]) = self.begin(title);
        let above = plan::panel(84.0, [low.truncate() - AROUND, high.truncate() + AROUND], 900.0);
        sector::plan::draw(&mut svg, &above, map, |_| None);
        self.draw(&mut svg, &above, DVec3::truncate);
        svg.legend(above.bottom() + 68.0, &sector::plan::legend());
        svg.finish(above.bottom() + 90.0)
    }

    /// Draws, as SVG, the tracks from the side, on the part of a tile level that they cover. They are in pixels, with x
    /// east and z up.
    pub fn draw_on_tiles(&self, world: &World<'_>, title: &str) -> String {
        let (mut svg, [low, high]) = self.begin(title);
        let edges = [low.x, -high.z, high.x, -low.z];
        let [left, top, right, bottom] = edges.map(|pixels| (pixels * f64::from(PIXEL)) as i32);
        let (side, legend) = tile::draw_level(&mut svg, world, Rect { left, top, right, bottom });
        self.draw(&mut svg, &side, |point| DVec2::new(point.x, -point.z));
        svg.legend(side.bottom() + 68.0, &legend);
        svg.finish(side.bottom() + 90.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_match_keeps_bounded_memory_and_every_end() {
        let mut tracks = Tracks::default();
        let [walker, jumper] = ["walker", "jumper"].map(|name| tracks.start(name));
        for step in (0..600_000).map(f64::from) {
            tracks.push(walker, [step, 0.0, 0.0]);
            tracks.push(jumper, [step * 1000.0, 0.0, 0.0]);
        }
        assert!((MAX_POINTS / 1000..=MAX_POINTS).contains(&tracks.all_points().count()));
        assert_eq!(tracks.tracks[walker].runs.len(), 1);
        assert_eq!(tracks.tracks[walker].runs[0].last(), Some(&DVec3::new(599_999.0, 0.0, 0.0)));
    }
}
