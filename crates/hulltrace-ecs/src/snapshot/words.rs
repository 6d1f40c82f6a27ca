//! Each part of a snapshot as words. This is version 1 of the stored form: a change here needs a new version.

use super::SavedRequest;
use crate::bounds::Bounds;
use crate::crowd::Visit;
use crate::mechanism::Action;
use crate::mover::{Form, Trail};
use crate::mover_state::Wish;
use crate::solid::{Course, Place};
use crate::turn::Turn;
use crate::version::Version;
use crate::{BrushModel, Contents, Door, Input, InputQueue, Layers, Mode, MoverState, Opens, Pace, Rollback, Size};
use crate::{Solid, Teleport, Trigger};
use bevy_ecs::entity::Entity;
use glam::DVec3;
use hulltrace::shape::Pose;

pub(super) trait Words {
    fn write(&self, words: &mut Vec<u32>);

    /// `None` if the words run out, or hold no such value.
    fn read(reader: &mut Reader<'_>) -> Option<Self>
    where
        Self: Sized;
}

pub(super) struct Reader<'a>(&'a [u32]);

impl<'a> Reader<'a> {
    pub(super) fn new(words: &'a [u32]) -> Self {
        Self(words)
    }

    pub(super) fn read<T: Words>(&mut self) -> Option<T> {
        T::read(self)
    }

    pub(super) fn is_done(&self) -> bool {
        self.0.is_empty()
    }
}

impl Words for u32 {
    fn write(&self, words: &mut Vec<u32>) {
        words.push(*self);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        reader.0.split_off_first().copied()
    }
}

impl<A: Words, B: Words> Words for (A, B) {
    fn write(&self, words: &mut Vec<u32>) {
        self.0.write(words);
        self.1.write(words);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        Some((reader.read()?, reader.read()?))
    }
}

impl<T: Words, const N: usize> Words for [T; N] {
    fn write(&self, words: &mut Vec<u32>) {
        self.iter().for_each(|item| item.write(words));
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        (0..N).map(|_| reader.read()).collect::<Option<Vec<T>>>()?.try_into().ok()
    }
}

/// Every item takes at least one word, so a false length allocates no more than the words that there are.
impl<T: Words> Words for Vec<T> {
    fn write(&self, words: &mut Vec<u32>) {
        words.push(self.len() as u32);
        self.iter().for_each(|item| item.write(words));
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        (0..reader.read::<u32>()?).map(|_| reader.read()).collect()
    }
}

impl<T: Words> Words for Option<T> {
    fn write(&self, words: &mut Vec<u32>) {
        self.is_some().write(words);
        self.iter().for_each(|item| item.write(words));
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        Some(if reader.read()? { Some(reader.read()?) } else { None })
    }
}

/// A type that is written as another: `Type as Stored: how to store it, how to take it back`.
macro_rules! stored_as {
    ($($type:ty as $stored:ty: $store:expr, $take:expr;)*) => {$(
        impl Words for $type {
            fn write(&self, words: &mut Vec<u32>) {
                let store: fn(&Self) -> $stored = $store;
                store(self).write(words);
            }

            fn read(reader: &mut Reader<'_>) -> Option<Self> {
                let take: fn($stored) -> Option<Self> = $take;
                take(reader.read()?)
            }
        }
    )*};
}

/// A struct that is written as its fields, in this order.
macro_rules! fields {
    ($($type:ident { $($field:ident),* })*) => {$(
        impl Words for $type {
            fn write(&self, words: &mut Vec<u32>) {
                $(self.$field.write(words);)*
            }

            fn read(reader: &mut Reader<'_>) -> Option<Self> {
                Some(Self { $($field: reader.read()?),* })
            }
        }
    )*};
}

const MODES: [Mode; 4] = [Mode::Walk, Mode::Fly, Mode::Noclip, Mode::Frozen];

stored_as! {
    bool as u32: |&flag| flag.into(), |word| (word < 2).then_some(word == 1);
    u8 as u32: |&byte| byte.into(), |word| word.try_into().ok();
    f32 as u32: |value| value.to_bits(), |bits| Some(f32::from_bits(bits));
    u64 as (u32, u32):
        |&value| (value as u32, (value >> 32) as u32),
        |(low, high)| Some(u64::from(high) << 32 | u64::from(low));
    f64 as u64: |value| value.to_bits(), |bits| Some(f64::from_bits(bits));
    DVec3 as [f64; 3]: DVec3::to_array, |array| Some(array.into());
    String as Vec<u8>: |text| text.clone().into_bytes(), |bytes| String::from_utf8(bytes).ok();
    Entity as u64: |entity| entity.to_bits(), Entity::try_from_bits;
    Version as [u32; 0]: |_| [], |_| Some(Version);
    Rollback as [u32; 0]: |_| [], |_| Some(Rollback);
    Contents as u32: |contents| contents.code() as u32, |code| Contents::from_code(code as i32);
    Trail as Option<Entity>: |trail| trail.ground, |ground| Some(Trail { ground, ..Trail::NONE });
    Mode as u32:
        |mode| MODES.iter().take_while(|&known| known != mode).count() as u32,
        |number| MODES.get(number as usize).copied();
    Pace as (f64, f64): |&pace| pace.into(), |factors| Some(factors.into());
    Size as (f64, f64): |&size| size.into(), |sides| sides.try_into().ok();
    Opens as Vec<Entity>: |opens| opens.0.clone(), |doors| Some(Opens(doors));
    Teleport as [f64; 3]: |teleport| teleport.0, |origin| Some(Teleport(origin));
    InputQueue as Vec<Input>: |queue| queue.inputs().to_vec(), queue_of;
    Action as (u32, u32): |&action| action_words(action), action_of;
    Pose<f32> as ([[f32; 3]; 3], (u32, bool)):
        |pose| ([pose.origin, pose.angles, pose.scale], (pose.frame, pose.hollow)),
        |([origin, angles, scale], (frame, hollow))| {
            Some(Pose::at(origin).with_angles(angles).with_scale(scale).with_frame(frame).with_hollow(hollow))
        };
}

fields! {
    Bounds { min, max }
    Place { origin, angles }
    Course { now, goal }
    Solid { size, course }
    BrushModel { model, contents, course }
    Trigger { bounds, needs_use }
    Layers { member, blocked_by }
    Input { forward, side, up, pitch, yaw, jump, duck, using }
    Form { kind, backend }
    Wish { spawn_point, ticks, origin }
    MoverState { version, form, words, wish }
    Turn { order, first }
    Visit { mover, trigger }
    SavedRequest { mechanism, name, action, by }
}

impl Words for Door {
    fn write(&self, words: &mut Vec<u32>) {
        self.ends.write(words);
        [self.travel_msec, self.at_msec, self.was_at_msec].write(words);
        [self.wait_msec, self.hold_msec].write(words);
        self.wants_open.write(words);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let ends = reader.read()?;
        let [travel_msec, at_msec, was_at_msec] = reader.read()?;
        let [wait_msec, hold_msec] = reader.read()?;
        let door = Self { ends, travel_msec, wait_msec, at_msec, was_at_msec, hold_msec, wants_open: reader.read()? };
        let is_sound = travel_msec >= at_msec.max(was_at_msec).max(1) && wait_msec.max(hold_msec) < Some(u32::MAX);
        is_sound.then_some(door)
    }
}

fn queue_of(inputs: Vec<Input>) -> Option<InputQueue> {
    let mut queue = InputQueue::default();
    inputs.into_iter().try_for_each(|input| queue.push(input)).ok()?;
    Some(queue)
}

fn action_words(action: Action) -> (u32, u32) {
    match action {
        Action::Fire => (0, 0),
        Action::SetOpen(is_open) => (1, is_open.into()),
        Action::Lock(is_locked) => (2, is_locked.into()),
        Action::Destroy => (3, 0),
        Action::Damage(amount) => (4, amount),
    }
}

fn action_of((kind, value): (u32, u32)) -> Option<Action> {
    let all =
        [Action::Fire, Action::SetOpen(value != 0), Action::Lock(value != 0), Action::Destroy, Action::Damage(value)];
    all.get(kind as usize).copied()
}
