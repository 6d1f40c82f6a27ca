//! The game's own components in a snapshot.

use super::restore::{Names, put_back};
use super::{Column, Hash, RestoreError, Snapshot, saved};
use bevy_ecs::component::Mutable;
use bevy_ecs::entity::EntityMapper;
use bevy_ecs::prelude::*;
use bevy_ecs::resource::IsResource;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::{Any, TypeId, type_name};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// A `Vec` of some component.
type Values = Arc<dyn Any + Send + Sync>;

/// The values of one registered component.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct GameColumn {
    pub(super) name: Arc<str>,
    pub(super) owners: Vec<Entity>,
    pub(super) content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    /// The values themselves, which cannot leave the program.
    Cloned(Shared),
    /// The values as `postcard` writes them, and their hash.
    Encoded { bytes: Vec<u8>, digest: u64 },
}

/// Values are equal only to themselves. Nothing changes them, so no panic can leave them half changed.
#[derive(Debug)]
pub(super) struct Shared(AssertUnwindSafe<Values>);

impl Clone for Shared {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(self.0.0.clone()))
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl GameColumn {
    /// What it adds to a snapshot's hash.
    pub(super) fn digest(&self) -> Option<u64> {
        match self.content {
            Content::Encoded { digest, .. } if !self.owners.is_empty() => Some(digest),
            _ => None,
        }
    }
}

/// What can be done with a component whose type is not known.
#[derive(Clone)]
pub(super) struct Registration {
    name: Arc<str>,
    type_id: TypeId,
    take: fn(&mut World) -> (Vec<Entity>, Content),
    /// The values of a column, if they are of this type and are as many as its owners.
    values: fn(&GameColumn) -> Option<Values>,
    pub(super) put_back: fn(&mut World, &[Entity], &Values, &mut Names),
    /// The entity that holds it as a resource, if it is one.
    pub(super) resource_entity: fn(&mut World) -> Option<Entity>,
}

/// The registrations, in the order of their names.
#[derive(Resource, Clone, Default)]
struct Registry(Vec<Registration>);

impl Snapshot {
    /// Makes every later snapshot of this world save a component or a resource of yours, and the entities that have it.
    /// Fields that are marked `#[entities]` follow the entities that come back.
    ///
    /// Such a snapshot cannot be serialized, and its hash leaves the component out. See [`Snapshot::register_saved`].
    pub fn register<C: Component<Mutability = Mutable> + Clone>(world: &mut World) {
        register::<C>(world, type_name::<C>(), |world| cloned(saved::<C>(world)), cloned_values::<C>);
    }

    /// As [`Snapshot::register`], but the component is also hashed, sent and stored, under a `name` that is the same in
    /// every program that is to read it. It is kept as `postcard` writes it, so a field that serde skips is not put back.
    /// The hash leaves out the entities that it refers to.
    ///
    /// A second registration of a type or of a name replaces the first.
    pub fn register_saved<C>(world: &mut World, name: &str)
    where
        C: Component<Mutability = Mutable> + Clone + Serialize + DeserializeOwned,
    {
        register::<C>(world, name, take_encoded::<C>, |column| match &column.content {
            Content::Cloned(_) => cloned_values::<C>(column),
            Content::Encoded { bytes, .. } => {
                let mut rest = &bytes[..];
                let mut values = Vec::<C>::new();
                for _ in &column.owners {
                    let value;
                    (value, rest) = postcard::take_from_bytes(rest).ok()?;
                    values.push(value);
                }
                rest.is_empty().then(|| Arc::new(values) as Values)
            }
        });
    }
}

fn register<C: Component<Mutability = Mutable> + Clone>(
    world: &mut World,
    name: &str,
    take: fn(&mut World) -> (Vec<Entity>, Content),
    values: fn(&GameColumn) -> Option<Values>,
) {
    let new = Registration {
        name: name.into(),
        type_id: TypeId::of::<C>(),
        take,
        values,
        put_back: |world, owners, values, names| {
            let values = values.downcast_ref::<Vec<C>>().into_iter().flatten().cloned();
            put_back(world, owners.iter().copied().zip(values).collect(), names);
        },
        resource_entity: |world| world.query_filtered::<Entity, (With<C>, With<IsResource>)>().iter(world).next(),
    };
    let all = &mut world.get_resource_or_init::<Registry>().into_inner().0;
    all.retain(|old| old.type_id != new.type_id && old.name != new.name);
    all.insert(all.partition_point(|old| old.name < new.name), new);
}

fn cloned<C: Component>(column: Column<C>) -> (Vec<Entity>, Content) {
    let (owners, values): (_, Vec<C>) = column.into_iter().unzip();
    (owners, Content::Cloned(Shared(AssertUnwindSafe(Arc::new(values)))))
}

fn cloned_values<C: Component>(column: &GameColumn) -> Option<Values> {
    let Content::Cloned(Shared(values)) = &column.content else { return None };
    values.0.is::<Vec<C>>().then(|| values.0.clone())
}

/// A type that `postcard` cannot write is kept as it is, and the snapshot then refuses to be serialized.
fn take_encoded<C: Component + Clone + Serialize>(world: &mut World) -> (Vec<Entity>, Content) {
    let column = saved::<C>(world);
    let encode = |prepare: fn(&mut C)| {
        column.iter().try_fold(Vec::new(), |bytes, (_, value)| {
            let mut value = value.clone();
            prepare(&mut value);
            postcard::to_extend(&value, bytes).ok()
        })
    };
    let Some((bytes, anonymous)) = encode(|_| {}).zip(encode(|value| C::map_entities(value, &mut Anonymous))) else {
        return cloned(column);
    };
    let mut hash = Hash::new(column.len() as u64);
    hash.bytes(&anonymous);
    (column.iter().map(|(entity, _)| *entity).collect(), Content::Encoded { bytes, digest: hash.finish() })
}

/// Makes every entity the same, since a hash must not depend on what one is called.
struct Anonymous;

impl EntityMapper for Anonymous {
    fn get_mapped(&mut self, _: Entity) -> Entity {
        Entity::PLACEHOLDER
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}

pub(super) fn take_all(world: &mut World) -> Vec<GameColumn> {
    let Registry(all) = world.get_resource().cloned().unwrap_or_default();
    let take = |Registration { name, take, .. }| {
        let (owners, content) = take(world);
        GameColumn { name, owners, content }
    };
    all.into_iter().map(take).collect()
}

/// A column's values, and how this world puts them back.
pub(super) fn open(world: &World, column: &GameColumn) -> Result<(Registration, Values), RestoreError> {
    let mut all = world.get_resource::<Registry>().into_iter().flat_map(|registry| &registry.0);
    let registration = all.find(|known| known.name == column.name).ok_or(RestoreError::Unregistered)?;
    Ok((registration.clone(), (registration.values)(column).ok_or(RestoreError::Damaged)?))
}
