//! The seam scan.
//!
//! A seam is where the top edge of one model is flush with the side of another that goes on above it.
//! GoldSrc's trace can report the buried top there, and a falling player who pushes at the wall is then
//! held in the air: a pixelwalk. The scan finds seams in the clip trees and simulates a player on each.

mod drops;
mod edges;
mod flush;
mod habits;
mod probe;

use crate::solid::{Solid, Stretch};
use crate::{Allowance, Error};
use flush::Flush;
use hulltrace::Scalar;
use hulltrace::hull::{Contents, Hull, Profile};
use hulltrace::movement::{Command, Movement, Player};
use hulltrace_maps::HullMap;
use probe::Prober;

/// A stretch of a seam that behaves alike all along, for one hull.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seam<S: Scalar> {
    /// The hull that meets the seam: [`Hull::Standing`] or [`Hull::Crouched`].
    pub hull: Hull,
    /// The model whose top edge makes the seam.
    pub lower_model: u32,
    /// The model whose side carries the wall on above the seam.
    pub upper_model: u32,
    /// The line of the player's origin, in world space and without the trace's 1/32 gaps.
    pub ends: [[f64; 3]; 2],
    /// The wall's normal, level and of length 1. A player pushes the opposite way.
    pub normal: [f64; 2],
    /// The normal of the lower model's buried top, which may slope.
    pub top_normal: [f64; 3],
    /// The lower model's clip node for the side.
    pub side_node: u32,
    /// The lower model's clip node for the top.
    pub top_node: u32,
    /// Whether traces test the lower model before the upper.
    pub lower_first: bool,
    /// What the simulation showed, and why.
    pub verdict: Verdict,
    /// For a seam that holds, the falls from rest onto its middle that arrive within the trace's margin, lowest first.
    pub drops: Vec<Fall>,
    /// For a seam that holds, inputs that end in a pixelwalk on it.
    pub replay: Option<Replay<S>>,
}

impl<S: Scalar> Seam<S> {
    /// Whether a simulated player was held.
    pub fn holds(&self) -> bool {
        self.verdict == Verdict::Holds
    }

    /// Why the seam holds a player or does not, in words.
    pub fn reason(&self) -> String {
        let &Self { lower_model: lower, upper_model: upper, side_node: side, top_node: top, .. } = self;
        match self.verdict {
            Verdict::Holds => format!(
                "model {lower} reports its top (clip node {top}) and not its side ({side}), ahead of model {upper}'s wall"
            ),
            Verdict::UpperModelFirst => {
                format!("model {upper}, above, is tested before model {lower}, so its wall wins")
            }
            Verdict::TopNodeFirst => {
                format!(
                    "in model {lower}, under model {upper}, the top (clip node {top}) comes before the side ({side})"
                )
            }
            Verdict::FallsAnyway => format!(
                "model {lower} is tested before model {upper} and its side (clip node {side}) before its top ({top}), yet the player falls"
            ),
        }
    }

    /// The yaw that faces the wall, in degrees from 0 to 360.
    pub fn push_yaw(&self) -> f64 {
        probe::yaw_towards(self.normal)
    }
}

/// Whether a seam holds a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The seam holds: the side's node lies above the top's, and the lower model is tested first.
    Holds,
    /// The seam does not hold: the upper model is tested first, so its wall wins the tie.
    UpperModelFirst,
    /// The seam does not hold: the top's node lies above the side's, so the side is reported.
    TopNodeFirst,
    /// The order of the models and of the nodes would let the seam hold, yet the player is not held: the profile is
    /// robust, the frame is too short to cross the gap, the faces are not quite flush, or a floor, a slope or water
    /// takes over.
    FallsAnyway,
}

/// A fall from rest that arrives at a seam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fall {
    /// The height of the fall in whole units, from a floor to the seam.
    pub height: u16,
    /// Whether the simulated player was caught. If not, rounding spoiled it.
    pub lands: bool,
}

/// A player who holds one command until long after a seam has caught it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay<S: Scalar> {
    /// The player at the start.
    pub start: Player<S>,
    /// The input of every frame.
    pub command: Command<S>,
    /// The number of frames.
    pub frames: u32,
}

/// The options of a scan. By default: GoldSrc's trace, Counter-Strike's player, frames of 10 ms and
/// falls of up to 144 units.
#[derive(Clone, Copy, Debug)]
pub struct Scan<S: Scalar> {
    profile: Profile,
    movement: Movement<S>,
    msec: u16,
    highest_fall: u16,
}

impl<S: Scalar> Default for Scan<S> {
    fn default() -> Self {
        Self { profile: Profile::GoldSrc, movement: Movement::default(), msec: 10, highest_fall: 144 }
    }
}

/// A seam is probed this often along its length, in units.
const PROBE_SPACING: f64 = 1.0;

impl<S: Scalar> Scan<S> {
    /// Simulates with another profile of the trace.
    #[must_use]
    pub fn with_profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    /// Simulates another game's player, or other constants. Only the stances that its rules have are scanned.
    #[must_use]
    pub fn with_movement(self, movement: Movement<S>) -> Self {
        Self { movement, ..self }
    }

    /// Simulates frames of this many milliseconds, from 1 to 50.
    #[must_use]
    pub fn with_frame_msec(self, msec: u16) -> Self {
        Self { msec, ..self }
    }

    /// Tries falls of up to this many units.
    #[must_use]
    pub fn with_highest_fall(self, highest_fall: u16) -> Self {
        Self { highest_fall, ..self }
    }

    /// Every seam of the map, whether it holds or not, by hull and then by models. Boxes and turned models
    /// take part in the simulation but have no seams. `progress` hears of steps done, and of the total.
    pub fn run(&self, map: &HullMap<S>, mut progress: impl FnMut(usize, usize)) -> Result<Vec<Seam<S>>, Error> {
        if !(1..=50).contains(&self.msec) {
            return Err(Error::BadFrameLength);
        }
        let mut hulls = vec![Hull::Standing];
        hulls.extend(habits::crouches(&self.movement).then_some(Hull::Crouched));
        hulls.retain(|&hull| map.level().has_hull(hull));
        let mut seams = Vec::new();
        let mut allowance = Allowance::new();
        for (round, &hull) in hulls.iter().enumerate() {
            let mut solids = Solid::all(map, hull);
            solids.retain(|solid| solid.contents == Contents::SOLID);
            for lower in 0..solids.len() {
                progress(round * solids.len() + lower, hulls.len() * solids.len());
                for flush in flush::under_others(&solids, lower, &mut allowance)? {
                    let prober = Prober::new(self, map.world().with_profile(self.profile), hull, &flush);
                    for (stretch, holds) in runs(flush.stretch, &prober, &mut allowance)? {
                        seams.push(describe(&prober, &flush, &solids, stretch, holds, &mut allowance)?);
                    }
                }
            }
        }
        progress(1, 1);
        seams.sort_by_key(|seam| (seam.hull, seam.lower_model, seam.upper_model));
        Ok(seams)
    }
}

/// Cuts a stretch where the answer changes from one probe to the next.
fn runs<S: Scalar>(
    (from, to): Stretch,
    prober: &Prober<'_, S>,
    allowance: &mut Allowance,
) -> Result<Vec<(Stretch, bool)>, Error> {
    let count = ((to - from) / PROBE_SPACING).ceil();
    let mut runs: Vec<(Stretch, bool)> = Vec::new();
    for step in 0..count as usize {
        let [low, high] = [step, step + 1].map(|step| from + (to - from) * step as f64 / count);
        let holds = prober.holds(low.midpoint(high), allowance)?;
        match runs.last_mut() {
            Some((last, same)) if *same == holds => last.1 = high,
            _ => runs.push(((low, high), holds)),
        }
    }
    Ok(runs)
}

fn describe<S: Scalar>(
    prober: &Prober<'_, S>,
    flush: &Flush,
    solids: &[Solid<'_, S>],
    (from, to): Stretch,
    holds: bool,
    allowance: &mut Allowance,
) -> Result<Seam<S>, Error> {
    // The probe nearest the middle, so that the replay starts where a player was seen to be held.
    let count = ((to - from) / PROBE_SPACING - 1e-6).ceil().max(1.0);
    let middle = from + (to - from) * ((count / 2.0).floor() + 0.5) / count;
    let (side_node, top_node, side_first) = flush.nodes_at(&solids[flush.lower], middle);
    let lower_first = flush.lower < flush.upper;
    let verdict = match () {
        () if holds => Verdict::Holds,
        () if !lower_first => Verdict::UpperModelFirst,
        () if !side_first => Verdict::TopNodeFirst,
        () => Verdict::FallsAnyway,
    };
    let (drops, replay) = if holds { drops::try_falls(prober, middle, allowance)? } else { (Vec::new(), None) };
    let tidy = |steps: f64| move |value: f64| (value * steps).round() / steps + 0.0;
    Ok(Seam {
        hull: prober.hull,
        lower_model: solids[flush.lower].model,
        upper_model: solids[flush.upper].model,
        ends: [from, to].map(|s| flush.edge.line.at(s).to_array().map(tidy(1e4))),
        normal: flush.edge.facing().map(tidy(1e7)),
        top_normal: flush.edge.top.normal.to_array().map(tidy(1e7)),
        side_node,
        top_node,
        lower_first,
        verdict,
        drops,
        replay,
    })
}
