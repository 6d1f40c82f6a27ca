//! What changes how a player moves: conveyors, push fields, gravity and friction.

use super::{Behaviour, Contact};
use crate::geometry::each;
use crate::mechanism::numbers::{sum, within};
use crate::mechanism::queue::Signal;
use crate::mechanism::records::{Quantity, Record, fields, vector};
use crate::mechanism::run::Run;
use crate::mechanism::sensing::playable;
use crate::mechanism::status::Mechanism;
use crate::mechanism::{EventKind, Switch};
use crate::movement::Player;
use crate::scalar::Scalar;

/// The largest scale that a player takes.
const MAX_SCALE: i16 = 64;

fields! {
    /// `func_conveyor`.
    struct Conveyor {
        velocity: [Quantity; 3],
    }

    /// `trigger_push`.
    struct Push {
        velocity: [Quantity; 3],
    }

    /// `trigger_gravity`.
    struct Gravity {
        scale: Quantity,
    }

    /// `func_friction`.
    struct Friction {
        scale: Quantity,
    }
}

impl<S: Scalar> Behaviour<S> for Conveyor {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        this.status.reversed = !this.status.reversed;
        run.report(EventKind::Switched { on: !this.status.reversed }, Some(this.id), signal.activator);
    }

    fn touched<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, contact: &Contact<S>) {
        if contact.is_ground {
            let velocity = vector::<S>(&self.velocity);
            let velocity = if this.status.reversed { each(|axis| -velocity[axis]) } else { velocity };
            run.change_player(contact.rider, |player| player.conveyed(velocity));
        }
    }
}

impl Push {
    /// It is removed after one push. In GoldSrc that push is added to the player's own velocity.
    pub const ONCE: u32 = Record::OWN;
}

impl<S: Scalar> Behaviour<S> for Push {
    fn used<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, _: Switch, signal: &Signal) {
        if !run.is_quake() {
            this.status.activator = signal.activator;
            run.switch_over(this);
        }
    }

    fn entered<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, rider: usize) {
        let (velocity, is_quake) = (vector(&self.velocity), run.is_quake());
        run.change_player(rider, |player| match this.has(Self::ONCE) {
            _ if is_quake => player.with_velocity(playable(velocity)),
            true => player.with_velocity(playable(sum(player.velocity(), velocity))),
            false => player.pushed(velocity),
        });
        run.report(EventKind::Pushed, Some(this.id), Some(rider));
        if this.has(Self::ONCE) {
            this.status.activator = Some(rider);
            run.remove(this);
        }
    }
}

/// Changes a player's scale, and tells the game unless it was so already.
fn rescale<S: Scalar>(
    run: &mut Run<'_, S>,
    this: &Mechanism<'_, S>,
    rider: usize,
    change: impl FnOnce(Player<S>) -> Player<S>,
) {
    let before = run.player(rider);
    run.change_player(rider, change);
    if run.player(rider) != before {
        run.report(EventKind::Touched, Some(this.id), Some(rider));
    }
}

impl<S: Scalar> Behaviour<S> for Gravity {
    fn entered<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, rider: usize) {
        let scale = within(self.scale.get(), S::from_int(MAX_SCALE));
        rescale(run, this, rider, |player| player.with_gravity_scale(scale));
    }
}

impl<S: Scalar> Behaviour<S> for Friction {
    fn entered<'a>(&self, run: &mut Run<'a, S>, this: &mut Mechanism<'a, S>, rider: usize) {
        let scale = self.scale.get::<S>().at_most(S::from_int(MAX_SCALE)).at_least(S::ZERO);
        rescale(run, this, rider, |player| player.with_friction_scale(scale));
    }
}
