//! A snapshot as serde sees it. Its numbers are whole words, which no text format can round.

use super::registry::{Content, GameColumn};
use super::words::{Reader, Words};
use super::{Columns, Snapshot};
use crate::Prop;
use crate::version::Version;
use bevy_ecs::entity::Entity;
use hulltrace::shape::Pose;
use hulltrace_maps::shape::OwnedShape;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Snapshot")]
struct Stored {
    version: Version,
    words: Vec<u32>,
    /// The props' shapes, baked, each once.
    shapes: Vec<Vec<u8>>,
    components: Vec<StoredColumn>,
}

#[derive(Serialize, Deserialize)]
struct StoredColumn {
    name: String,
    /// The owners, and then the digest.
    words: Vec<u32>,
    values: Vec<u8>,
}

/// A prop: its entity, the place of its shape, and its pose.
type StoredProp = (Entity, (u32, Pose<f32>));

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut components = Vec::new();
        for GameColumn { name, owners, content } in &self.game {
            let Content::Encoded { bytes, digest } = content else {
                let cause = "was not registered by Snapshot::register_saved, or postcard cannot write it";
                return Err(ser::Error::custom(format_args!("the component {name} {cause}")));
            };
            let mut words = Vec::new();
            owners.write(&mut words);
            digest.write(&mut words);
            components.push(StoredColumn { name: name.to_string(), words, values: bytes.clone() });
        }
        let mut shapes: Vec<&Arc<OwnedShape>> = Vec::new();
        let mut props: Vec<StoredProp> = Vec::new();
        for (entity, prop) in &self.columns.props {
            let place = shapes.iter().position(|shape| Arc::ptr_eq(shape, prop.shape())).unwrap_or(shapes.len());
            shapes.extend((place == shapes.len()).then_some(prop.shape()));
            props.push((*entity, (place as u32, prop.pose())));
        }
        let shapes = shapes.iter().map(|shape| shape.bake()).collect();
        Stored { version: Version, words: self.to_words(&props), shapes, components }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { words, shapes, components, .. } = Stored::deserialize(deserializer)?;
        let shapes = shapes.iter().map(|bytes| OwnedShape::from_baked(bytes).map(Arc::new));
        let shapes = shapes.collect::<Result<Vec<_>, _>>().map_err(de::Error::custom)?;
        let column = |StoredColumn { name, words, values }| {
            let mut reader = Reader::new(&words);
            let (owners, digest) = reader.read()?;
            let content = Content::Encoded { bytes: values, digest };
            reader.is_done().then(|| GameColumn { name: name.into(), owners, content })
        };
        let game = components.into_iter().map(column).collect::<Option<_>>();
        let snapshot = game.and_then(|game| Self::from_words(&words, &shapes, game));
        snapshot.ok_or_else(|| de::Error::custom(super::RestoreError::Damaged))
    }
}

impl Snapshot {
    fn to_words(&self, props: &Vec<StoredProp>) -> Vec<u32> {
        let columns = &self.columns;
        let parts: [&dyn Words; 23] = [
            &self.tick,
            &self.fingerprint,
            &self.level,
            &self.fixtures,
            &self.requests,
            &self.visits,
            &self.marked_count,
            &columns.turns,
            &columns.marked,
            &columns.movers,
            &columns.solids,
            &columns.brushes,
            &columns.doors,
            props,
            &columns.layers,
            &columns.modes,
            &columns.paces,
            &columns.sizes,
            &columns.inputs,
            &columns.queues,
            &columns.triggers,
            &columns.opens,
            &columns.teleports,
        ];
        let mut words = Vec::new();
        parts.iter().for_each(|part| part.write(&mut words));
        words
    }

    fn from_words(words: &[u32], shapes: &[Arc<OwnedShape>], game: Vec<GameColumn>) -> Option<Self> {
        let prop = |(entity, (shape, pose)): StoredProp| {
            Some((entity, Prop::new(shapes.get(shape as usize)?.clone(), pose).ok()?))
        };
        let mut reader = Reader::new(words);
        // The fields are read in the order in which they stand here.
        let snapshot = Self {
            tick: reader.read()?,
            fingerprint: reader.read()?,
            level: reader.read()?,
            fixtures: reader.read()?,
            requests: reader.read()?,
            visits: reader.read()?,
            marked_count: reader.read()?,
            columns: Columns {
                turns: reader.read()?,
                marked: reader.read()?,
                movers: reader.read()?,
                solids: reader.read()?,
                brushes: reader.read()?,
                doors: reader.read()?,
                props: reader.read::<Vec<StoredProp>>()?.into_iter().map(prop).collect::<Option<_>>()?,
                layers: reader.read()?,
                modes: reader.read()?,
                paces: reader.read()?,
                sizes: reader.read()?,
                inputs: reader.read()?,
                queues: reader.read()?,
                triggers: reader.read()?,
                opens: reader.read()?,
                teleports: reader.read()?,
            },
            game,
        };
        reader.is_done().then_some(snapshot)
    }
}
