//! Simulates a player who falls along a seam's wall and pushes at it.

use super::edges::Edge;
use super::flush::Flush;
use super::{Replay, Scan};
use crate::{Allowance, Error, narrow, widen};
use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::hull::{Hull, World};
use hulltrace::movement::{Command, Player, Touch};

/// The trace's margin, in units.
pub(super) const GAP: f64 = 1.0 / 32.0;

/// A player counts as held after this many frames, and at least [`HELD_MSEC`], on the seam.
const HELD_FRAMES: u32 = 20;
const HELD_MSEC: u32 = 200;

/// The cost of a simulated frame, in steps of an [`Allowance`].
const FRAME_COST: usize = 40;

pub(super) enum Outcome<S: Scalar> {
    Held(Replay<S>),
    /// The player fell past the seam.
    Passed,
    /// The player started in solid, or met something else first.
    Hindered,
}

pub(super) struct Prober<'a, S: Scalar> {
    pub(super) scan: &'a Scan<S>,
    pub(super) hull: Hull,
    world: World<'a, S>,
    edge: Edge,
    command: Command<S>,
}

/// The yaw, in degrees from 0 to 360, that faces a wall with this normal.
pub(super) fn yaw_towards([x, y]: [f64; 2]) -> f64 {
    (-y).atan2(-x).to_degrees().rem_euclid(360.0) + 0.0
}

impl<'a, S: Scalar> Prober<'a, S> {
    pub(super) fn new(scan: &'a Scan<S>, world: World<'a, S>, hull: Hull, flush: &Flush) -> Self {
        let none = S::default();
        let yaw = S::from_f64(yaw_towards(flush.edge.facing())).unwrap_or_default();
        let command = Command::new(scan.msec).looking(none, yaw).moving(scan.movement.settings().max_speed, none, none);
        Self { scan, hull, world, edge: flush.edge, command: command.ducking(hull == Hull::Crouched) }
    }

    /// Whether a player placed just outside the wall and the top, at a place along the edge, stays there.
    pub(super) fn holds(&self, s: f64, allowance: &mut Allowance) -> Result<bool, Error> {
        Ok(matches!(self.fall(s, 0, allowance)?, Outcome::Held(_)))
    }

    /// Drops a player from rest, `height` units above that place.
    pub(super) fn fall(&self, s: f64, height: u16, allowance: &mut Allowance) -> Result<Outcome<S>, Error> {
        let Edge { line, wall, top } = self.edge;
        let outside_both = (wall.normal + top.normal) * GAP / (1.0 + wall.normal.dot(top.normal));
        let origin = narrow(line.at(s) + outside_both + DVec3::Z * f64::from(height));
        let Some(origin) = origin.filter(|&origin| self.world.test_position(self.hull, origin) == Ok(None)) else {
            return Ok(Outcome::Hindered);
        };

        let start = Player::new(origin).with_ducked(self.hull == Hull::Crouched);
        let needed = HELD_FRAMES.max(HELD_MSEC.div_ceil(self.command.msec.into()));
        let mut player = start;
        let mut held = 0;
        let mut met_top = false;
        // No fall worth trying takes ten seconds.
        for frames in 1..=10_000 / u32::from(self.command.msec) {
            allowance.spend(FRAME_COST)?;
            let report = self.scan.movement.frame(&self.world, &mut player, &self.command);
            let in_the_air =
                report.as_ref().is_ok_and(|report| !report.stuck() && report.ladder().is_none() && !player.on_ground());
            let at = widen(player.origin());
            // A player behind the lower model's side is over its real top, and that is no pixelwalk.
            if !in_the_air || player.water_level() >= 2 || !(-GAP / 8.0..4.0 * GAP).contains(&wall.gap(at)) {
                return Ok(Outcome::Hindered);
            }
            if top.gap(at) < -GAP {
                return Ok(Outcome::Passed);
            }
            held = if top.gap(at) <= 2.0 * GAP { held + 1 } else { 0 };
            // Pushing can also keep a player up on a leaning wall, but then no top is in the way.
            let is_top = |touch: &Touch<S>| widen(touch.normal).dot(top.normal) > 0.999;
            met_top = held > 0 && (met_top || report.is_ok_and(|report| report.touches().iter().any(is_top)));
            if held >= needed {
                return Ok(if met_top {
                    Outcome::Held(Replay { start, command: self.command, frames })
                } else {
                    Outcome::Hindered
                });
            }
        }
        Ok(Outcome::Hindered)
    }
}
