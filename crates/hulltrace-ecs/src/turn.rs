//! The order in which entities take their turns, which decides ties. It must outlast a rollback, and an [`Entity`] does not.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

/// Marks an entity that comes and goes during play, such as a projectile. Add it as you spawn the entity.
///
/// [`Snapshot::restore`](crate::Snapshot::restore) despawns a marked entity that is newer than the snapshot. Marked
/// entities also take their turns in the order of their marking, after all others. So ticks that are played again
/// give the same bits, whichever `Entity` each spawn gets that time.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(on_add = give_turn)]
pub struct Rollback;

/// An entity's place in the order. One without this component has that of its index.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Turn {
    pub(crate) order: u64,
    /// What the entity was called before any restore brought it back.
    pub(crate) first: Entity,
}

impl Turn {
    #[inline]
    pub(crate) fn of(entity: Entity, own: Option<&Self>) -> Self {
        own.copied().unwrap_or(Self { order: entity.index_u32().into(), first: entity })
    }
}

/// How many entities have been marked with [`Rollback`].
#[derive(Resource, Default)]
pub(crate) struct Marked(pub(crate) u64);

fn give_turn(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    world.commands().queue(move |world: &mut World| {
        if world.get_entity(entity).is_ok_and(|entity| !entity.contains::<Turn>()) {
            let mut marked = world.get_resource_or_init::<Marked>();
            marked.0 = marked.0.wrapping_add(1);
            let order = marked.0.wrapping_add(u32::MAX.into());
            world.entity_mut(entity).insert(Turn { order, first: entity });
        }
    });
}
