//! Tells whether components have changed, without looking at each.

use bevy_ecs::change_detection::ContiguousRef;
use bevy_ecs::prelude::*;

/// Whether any of these may have been added or changed since the system last ran. With `#[component(summary_tick)]`
/// that takes one look at each table.
pub(crate) fn any_changed<C: Component>(components: &Query<Ref<C>>) -> bool {
    let Ok(mut tables) = components.contiguous_iter() else { return true };
    tables.any(|table| ContiguousRef::split(table).1.summary_tick_is_changed() != Some(false))
}
