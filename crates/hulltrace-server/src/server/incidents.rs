//! Counts the players who fall out of the level, get stuck, are crushed or find no room, and logs some of them.

use super::gate::Allowance;
use crate::metrics::Metrics;
use crate::room::Room;
use bevy_ecs::message::Messages;
use hulltrace_ecs::{Incident, IncidentKind, Incidents};

/// Of each kind, this many are logged at once, and then one a second.
const BURST: u32 = 10;

/// One budget for each kind, so that a flood of one does not hide the others.
#[derive(Default)]
pub(super) struct IncidentLog([Budget; 4]);

#[derive(Default)]
struct Budget {
    allowance: Allowance,
    /// Incidents since the last that was logged.
    unlogged: u64,
}

impl IncidentLog {
    /// Reads what the room's last tick has reported.
    pub(super) fn read(&mut self, room: &Room, metrics: &Metrics) {
        let world = room.world();
        metrics.waiting_players.set(world.resource::<Incidents>().waiting() as i64);
        let second = metrics.ticks.get() / u64::from(room.setup().tick_rate);
        for incident in world.resource::<Messages<Incident>>().iter_current_update_messages() {
            let Some(player) = room.players().find(|player| player.entity == incident.mover) else { continue };
            let [falls, sticks, crushes, waits] = &mut self.0;
            let (counter, budget, what) = match incident.kind {
                IncidentKind::Fell => (&metrics.falls, falls, "fell out of the level"),
                IncidentKind::Stuck => (&metrics.sticks, sticks, "is stuck"),
                IncidentKind::Crushed => (&metrics.crushes, crushes, "is being crushed"),
                IncidentKind::NoRoom => (&metrics.waits, waits, "waits for room"),
                IncidentKind::InSolid => (&metrics.waits, waits, "waits to be placed inside a wall"),
                _ => continue,
            };
            counter.inc();
            if budget.allowance.spend(second, 1, BURST).is_err() {
                budget.unlogged += 1;
                continue;
            }
            let [x, y, z] = incident.origin;
            tracing::warn!(
                tick = room.ticks(),
                place = %format_args!("{x:.1},{y:.1},{z:.1}"),
                level = ?room.setup().level,
                seat = player.seat,
                id = player.id,
                name = ?player.name,
                unlogged = Some(std::mem::take(&mut budget.unlogged)).filter(|&count| count > 0),
                "a player {what}"
            );
        }
    }
}
