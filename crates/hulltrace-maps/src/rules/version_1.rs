//! Tells whether a hull level plays as it did under version 1 of the rules, which had no currents, left entities as they
//! were drawn, and ran only doors, lifts, buttons and teleporters, in a way of its own.

use crate::HullMap;
use crate::bsp::{Bsp, Order, Placement};
use hulltrace::Scalar;
use hulltrace::hull::{self, Contents, Entity};
use hulltrace::mechanism::raw::Record;
use hulltrace::mechanism::{Kind, MechanismId};

/// The classes that version 1 ran.
const RUN_IN_VERSION_1: [&str; 5] = ["func_door", "func_door_rotating", "func_plat", "func_button", "trigger_teleport"];

/// Whether no player could tell the difference. In doubt it is false. A baked level has no `source`.
pub(super) fn is_unchanged<S: Scalar>(map: &HullMap<S>, source: Option<&Bsp>, order: Order) -> bool {
    !has_currents(map.level()) && nothing_moves(map) && source.is_none_or(|bsp| starts_as_drawn(map, bsp, order))
}

fn starts_as_drawn<S: Scalar>(map: &HullMap<S>, bsp: &Bsp, order: Order) -> bool {
    let Ok(drawn) = Placement::drawn().with_order(order).place(bsp, map.level()) else { return false };
    let shape = |(_, entity): (_, &Entity<S>)| {
        (entity.contents() != Contents::EMPTY)
            .then(|| (entity.model(), entity.origin(), entity.angles(), entity.contents()))
    };
    !bsp.entities().iter().any(|entity| RUN_IN_VERSION_1.contains(&entity.class()))
        && drawn.iter().filter_map(shape).eq(map.entities().iter().filter_map(shape))
        && bsp.spawn_points() == map.spawn_points()
}

/// Whether the mechanisms leave every solid, volume and player as it is, unless the game commands them.
fn nothing_moves<S: Scalar>(map: &HullMap<S>) -> bool {
    let mechanisms = map.mechanisms();
    let parts = mechanisms.parts();
    let fires_names = !map.state().is_idle() || mechanisms.ids().any(|id| mechanisms.kind(id) == Some(Kind::Trigger));
    let is_left_alone = |id: MechanismId| {
        let is_touchable = parts.records[id.index()].flags.get() & Record::TOUCHABLE != 0;
        !(is_touchable || (fires_names && mechanisms.name(id).is_some()))
    };
    let is_harmless = |id| match mechanisms.kind(id) {
        Some(Kind::Zone | Kind::Trigger | Kind::Relay | Kind::Counter | Kind::Manager | Kind::Master) => true,
        Some(Kind::Corner | Kind::Track) => true,
        // Water is a door.
        Some(Kind::Wall | Kind::Breakable | Kind::Door) => is_left_alone(id),
        _ => false,
    };
    parts.usables.is_empty() && mechanisms.ids().all(is_harmless)
}

fn has_currents<S: Scalar>(level: &hull::Level<'_, S>) -> bool {
    /// The contents of the six directions of a current.
    const CURRENTS: std::ops::RangeInclusive<i32> = -14..=-9;
    let parts = level.parts();
    parts.nodes[..parts.own_nodes]
        .iter()
        .any(|node| [false, true].iter().any(|&back| CURRENTS.contains(&node.child(back))))
}
