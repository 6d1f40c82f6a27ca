//! `func_rotating` and `func_pendulum`.

use super::doors::AXES;
use crate::bsp::spawn::spawner::{Spawner, msec};
use hulltrace::mechanism::raw::{Pendulum, Record, Rotator};
use hulltrace::records::Word;

/// The time between two changes of speed, in seconds.
const STEP: f64 = 0.1;

pub(super) fn rotator(spawner: &mut Spawner<'_, '_>) {
    let (starts_on, reverses, is_passable) = (spawner.flag(1), spawner.flag(2), spawner.flag(64));
    let speed = spawner.number("speed") * if reverses { -1.0 } else { 1.0 };
    let speed_step = (speed * spawner.number_or("fanfriction", 100.0) / 100.0).abs();
    spawner.stand_turned();
    if !is_passable {
        spawner.solid_if(true);
    }
    spawner.draft.moves = true;
    if starts_on && speed != 0.0 {
        spawner.draft.record.start_msec = msec(1.5);
    }
    spawner.mark(Rotator::SPINS_UP, spawner.flag(16));
    spawner.mark(Record::TOUCHABLE, spawner.flag(32));
    let rotator = Rotator {
        axis: Word::new(spawner.axis([4, 8]) as u32),
        speed: spawner.quantity("speed", speed),
        speed_step: spawner.survey.backend.quantity(speed_step),
        damage: spawner.damage(0.0),
    };
    spawner.runs_as(rotator);
}

pub(super) fn pendulum(spawner: &mut Spawner<'_, '_>) {
    let (starts_on, is_passable) = (spawner.flag(1), spawner.flag(8));
    let distance = spawner.number("distance");
    let speed = spawner.number_or("speed", 100.0).abs();
    let acceleration = if distance == 0.0 { 0.0 } else { speed * speed / (2.0 * distance.abs()) };
    let damping = (spawner.number("damp") / 1000.0 * STEP).clamp(0.0, 1.0);
    let damage = spawner.damage(0.0);
    spawner.stand_turned();
    spawner.solid_if(!is_passable);
    spawner.draft.moves = true;
    spawner.mark(Pendulum::SWINGS, true);
    spawner.mark(Pendulum::STARTS_SWINGING, starts_on && distance != 0.0);
    spawner.mark(Pendulum::RETURNS, spawner.flag(16));
    spawner.mark(Record::TOUCHABLE, damage.signed() > 0);
    let pendulum = Pendulum {
        axis: Word::new(spawner.axis(AXES) as u32),
        middle: spawner.quantity("distance", distance / 2.0),
        top_speed: spawner.quantity("speed", speed),
        speed_step: spawner.survey.backend.quantity(acceleration * STEP),
        damping: spawner.survey.backend.quantity(damping),
        damage,
    };
    spawner.runs_as(pendulum);
}
