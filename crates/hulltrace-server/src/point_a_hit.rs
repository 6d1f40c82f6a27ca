//! The game that `hulltrace serve` plays. It uses only what any other game can.

use crate::Error;
use crate::game::{self, Counts, Game, Orders, Score, Seat};
use bevy_ecs::prelude::*;
use hulltrace_ecs::{Clock, Level, Mover, Probe, TickSet, Traces};

/// How far a shot carries, in units.
const SHOT_RANGE: f64 = 8192.0;

/// The most shots that a player fires in a second.
const SHOT_RATE: u32 = 10;

/// Players move and shoot, and each shot that hits another player scores a point.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PointAHit;

impl Game for PointAHit {
    const NAME: &str = "point-a-hit";
    const VERSION: u32 = 1;
    type Command = ();
    type ToServer = ();
    type ToClient = ();

    fn server(world: &mut World) -> Result<(), Error> {
        world.register_required_components::<Seat, Reloading>();
        game::add_systems(world, TickSet::Input, shoot);
        Ok(())
    }
}

/// Orders until a player can fire again.
#[derive(Component, Default)]
struct Reloading(u32);

fn shoot(
    mut players: Query<(Entity, &Mover, &Orders<()>, &mut Reloading, &mut Score)>,
    targets: Query<(), With<Mover>>,
    traces: Traces,
    level: Res<Level>,
    clock: Res<Clock>,
    mut counts: ResMut<Counts>,
) {
    for (shooter, mover, orders, mut reloading, mut score) in &mut players {
        for order in orders.iter() {
            reloading.0 = reloading.0.saturating_sub(1);
            let Some(seen) = order.shot.filter(|_| reloading.0 == 0 && mover.is_placed()) else { continue };
            reloading.0 = clock.rate() / SHOT_RATE;
            counts.add(Counts::SHOTS, 1);
            let probe = line_of_fire(&level, mover.eye(), order.input.direction()).ignoring(shooter);
            let struck = traces.trace_at(seen, &probe).ok().flatten().and_then(|hit| hit.entity);
            if struck.is_some_and(|entity| targets.contains(entity)) {
                counts.add(Counts::HITS, 1);
                score.0 += 1;
            }
        }
    }
}

/// A shot's path, cut short where it would leave the level's range.
fn line_of_fire(level: &Level, eye: [f64; 3], direction: [f64; 3]) -> Probe {
    let edge = level.range() - 1.0;
    let to_edge = |axis: usize| (edge.copysign(direction[axis]) - eye[axis]).abs() / direction[axis].abs();
    let length = (0..3).map(to_edge).fold(SHOT_RANGE, f64::min);
    Probe::ray(eye, [0, 1, 2].map(|axis| eye[axis] + direction[axis] * length))
}
