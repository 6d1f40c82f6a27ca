//! Straightens a route by sweeps, and works out how fast each of its corners can be taken.

use super::raw::NONE;
use super::route::{Footing, Navigator, Route, Waypoint};
use super::steer::{across, half};
use crate::geometry::{stretch, sub};
use crate::scalar::Scalar;

/// The room that a shortcut leaves on each side, in units. A mover that swings round a corner needs it.
const MARGIN: i16 = 4;

/// The room that a shortcut leaves from lines that set something off, in units along an axis.
const TRIGGER_MARGIN: i16 = 6;

/// The most waypoints that one shortcut stands for.
const MAX_SKIP: usize = 16;

/// No corner is passed faster than this, in units a tic.
const MAX_PACE: i16 = 16;

impl<S: Scalar> Navigator<'_, S> {
    /// Straightens a route by removing each waypoint that the mover can go straight past. A shortcut must leave room at
    /// the mover's sides, pass no ledge, and cross no line that sets something off. Legs with a door, a lift, a drop or
    /// a jump stay as they are.
    pub fn smooth(&self, route: &mut Route<'_, S>) {
        let waypoints = core::mem::take(&mut route.waypoints);
        let mut from = route.start;
        let mut next = 0;
        let mut len = 0;
        while let Some((skipped, waypoint)) = waypoints.get(next..).and_then(|ahead| self.furthest(from, ahead)) {
            if let Some(kept) = waypoints.get_mut(len) {
                *kept = waypoint;
            }
            from = waypoint.point;
            next = next + skipped + 1;
            len += 1;
        }
        route.waypoints = waypoints.get_mut(..len).unwrap_or_default();
        self.set_paces(route);
    }

    /// The waypoint to go straight to, after the number of those before it.
    fn furthest(&self, from: [S; 3], ahead: &[Waypoint<S>]) -> Option<(usize, Waypoint<S>)> {
        let aside = S::from_int(TRIGGER_MARGIN);
        // Few shortcuts cross a line that matters, so only the longest is asked about.
        let mut count = ahead.len().min(MAX_SKIP);
        while let Some(found @ (skipped, waypoint)) = self.furthest_clear(from, ahead.get(..count)?) {
            let is_quiet = |aside| self.is_quiet([from, waypoint.point], aside);
            if waypoint.footing != Footing::Roomy || [S::ZERO, aside, -aside].into_iter().all(is_quiet) {
                return Some(found);
            }
            count = skipped;
        }
        Some((0, *ahead.first()?))
    }

    fn furthest_clear(&self, from: [S; 3], ahead: &[Waypoint<S>]) -> Option<(usize, Waypoint<S>)> {
        let step = self.graph.gait.step_height();
        let mut best = (0, *ahead.first()?);
        let (mut bottom, mut top) = (from[2], from[2]);
        let is_free = |waypoint: &&Waypoint<S>| waypoint.footing != Footing::Delicate && waypoint.support == NONE;
        for (skipped, waypoint) in ahead.iter().take_while(is_free).enumerate() {
            bottom = bottom.at_most(waypoint.point[2]);
            top = top.at_least(waypoint.point[2]);
            // Level ground is tried first, since the mover must slow down early wherever it might fall.
            let is_clear =
                |low: S| self.is_clear(self.geometry(), [from, waypoint.point], [low, top], S::from_int(MARGIN));
            let deepest = top.minus(step);
            if bottom < deepest {
                break;
            } else if !is_clear(bottom) {
                if bottom == deepest || !is_clear(deepest) {
                    // A corner may hide one waypoint and not the next.
                    if skipped > best.0 + 1 {
                        break;
                    }
                    continue;
                }
                bottom = deepest;
            }
            let edge = if skipped == 0 { waypoint.edge } else { NONE };
            best = (skipped, Waypoint { low: bottom, edge, footing: Footing::Roomy, ..*waypoint });
        }
        Some(best)
    }

    /// A mover can shed only so much sideways speed before it strays from the next leg, and must be able to slow
    /// down for the corner after that.
    fn set_paces(&self, route: &mut Route<'_, S>) {
        let limit = S::from_int(MAX_PACE);
        for index in (0..route.waypoints.len().saturating_sub(1)).rev() {
            let before = route.waypoints.get(index.wrapping_sub(1)).map_or(route.start, |waypoint| waypoint.point);
            let Some([corner, next, ..]) = route.waypoints.get_mut(index..) else { continue };
            let swerve = match corner.footing.min(next.footing) {
                Footing::Delicate => continue,
                Footing::Plain => S::ONE.scaled(S::thousandths(750)),
                Footing::Roomy => half(S::from_int(5)),
            };
            let (inward, _) = S::direction(across(before, corner.point));
            let (onward, length) = S::direction(across(corner.point, next.point));
            let turn = S::length(sub(stretch(onward, limit), stretch(inward, limit)));
            let pace = limit.scaled(swerve.ratio(turn.at_least(swerve)));
            let drop = corner.point[2].minus(next.low);
            corner.pace = pace.at_most(self.graph.gait.approach(length.minus(pace), drop, next.pace));
        }
    }
}
