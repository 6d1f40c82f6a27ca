//! Ladders.

use super::game::GoldSrc;
use crate::geometry::{add, cross, raised, stretch, sub};
use crate::hull::{Contents, Ladder, QueryError};
use crate::movement::frame::Frame;
use crate::movement::stages::compose;
use crate::movement::surroundings::Surroundings;
use crate::scalar::{Number, Scalar};

impl<S: Scalar, W: Surroundings<S> + ?Sized, G: GoldSrc<S>> Frame<'_, S, W, G> {
    /// Sets the velocity for a player in contact with a ladder. Returns whether the player stays on it.
    #[inline(never)]
    pub(super) fn use_ladder(&mut self, ladder: &Ladder<S>) -> Result<bool, QueryError> {
        let Some(normal) = ladder.normal else {
            return Ok(true);
        };
        let settings = self.settings;
        if self.command.jump {
            self.player.motion.velocity = stretch(normal, settings.ladder_jump_speed);
            return Ok(false);
        }

        // Only the buttons count here, not how hard they are pressed.
        let speed = if self.player.ducked {
            settings.climb_speed.scaled_precisely(settings.duck_keeps)
        } else {
            settings.climb_speed
        };
        let button = |wanted: S| {
            if wanted == S::ZERO {
                S::ZERO
            } else if wanted > S::ZERO {
                speed
            } else {
                -speed
            }
        };
        let wanted = compose(self.view(), [button(self.command.forward), button(self.command.side)]);

        // What points into the ladder goes up it instead.
        let away = S::dot(wanted, normal);
        let across = S::unit_direction(cross::<S>([S::Unit::ZERO, S::Unit::ZERO, S::Unit::ONE], normal));
        let mut velocity = add(sub(wanted, stretch(normal, away)), stretch(cross::<S>(normal, across), -away));
        let underfoot = raised(self.player.motion.origin, self.own_box().min[2] - S::ONE);
        if away > S::ZERO && self.world.contents(underfoot)? == Contents::SOLID {
            velocity = add(velocity, stretch(normal, settings.climb_speed));
        }
        self.player.motion.velocity = velocity;
        Ok(true)
    }

    /// There is no gravity on a ladder, and the ground is not looked for afterwards.
    #[inline(never)]
    pub(super) fn climb(&mut self) -> Result<(), QueryError> {
        self.measure_water()?;
        self.add_base_velocity();
        self.slide(self.sliding(true))?;
        self.remove_base_velocity();
        Ok(())
    }
}
