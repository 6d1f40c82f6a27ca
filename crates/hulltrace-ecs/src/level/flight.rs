//! The move of a mover that flies, which is the same in every kind of level.

use super::{Event, Level, Log, Step, Surface};
use crate::{Mover, Pose};
use glam::DVec3;
use hulltrace_maps::LevelKind;

/// In units a second. Every kind of level can hold this speed.
const TOP_SPEED: f64 = 4000.0;

/// A step slides along at most this many surfaces.
const MAX_SLIDES: usize = 3;

/// A slide turns away from a surface by this much more than it must, so that rounding cannot turn it in.
const REBOUND: f64 = 1.001;

impl Level {
    /// Moves a mover that flies, or passes through everything. At the end of the range it stays where it is.
    pub(crate) fn fly(&self, mover: &mut Mover, step: &Step<'_>, log: &mut Log) {
        let input = step.input;
        let [cos, sin, _] = input.looking(0.0, input.yaw).direction();
        let mut wish = DVec3::from(input.direction()) * f64::from(input.forward)
            + DVec3::new(sin, -cos, 0.0) * f64::from(input.side)
            + DVec3::Z * f64::from(input.up);
        if self.kind() == LevelKind::Tile {
            wish.y = 0.0;
        }
        let velocity = wish.clamp_length_max(1.0) * (self.properties.run_speed * step.pace.speed()).min(TOP_SPEED);
        let seconds = f64::from(step.count) / f64::from(self.properties.step_rate);
        let (origin, velocity) = if mover.is_noclip {
            (mover.origin + velocity * seconds, velocity)
        } else {
            self.slide(mover.pose(), velocity, seconds, step, log)
        };
        let moved = self.simulation.put(mover, origin, velocity);
        let moved = moved.filter(|moved| moved.is_noclip || self.simulation.holder(moved).is_none());
        *mover = self.simulation.airborne(&moved.unwrap_or(*mover)).unwrap_or(*mover);
    }

    /// The origin and the velocity after some seconds of sliding along all that is met.
    fn slide(
        &self,
        mut pose: Pose,
        mut velocity: DVec3,
        mut seconds: f64,
        step: &Step<'_>,
        log: &mut Log,
    ) -> (DVec3, DVec3) {
        for _ in 0..MAX_SLIDES {
            let travel = velocity * seconds;
            let Ok(of_level) = self.simulation.trace(&pose, pose.origin + travel, &[]) else { break };
            let of_level = of_level.map(|(impact, brush)| (impact, brush.map_or(Surface::Level, Surface::Brush)));
            let of_bodies = step.near.sweep(&pose.space(), travel).map(|(impact, body)| (impact, Surface::Body(body)));
            let first = of_level.into_iter().chain(of_bodies).min_by(|a, b| a.0.fraction.total_cmp(&b.0.fraction));
            let Some((impact, surface)) = first else { return (pose.origin + travel, velocity) };
            if impact.starts_inside() {
                log.events.push(Event::Stuck);
                return (pose.origin, DVec3::ZERO);
            }
            log.events.push(Event::Touch(surface, Some(impact.normal)));
            pose.origin += travel * impact.fraction;
            seconds *= 1.0 - impact.fraction;
            velocity -= impact.normal * (velocity.dot(impact.normal).min(0.0) * REBOUND);
        }
        (pose.origin, velocity)
    }
}
