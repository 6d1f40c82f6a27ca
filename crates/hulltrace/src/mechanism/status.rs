//! What changes in one mechanism, and its words in a [`State`](super::State).

use super::records::Record;
use super::{MechanismId, Pose};
use crate::geometry::{each, in_range};
use crate::scalar::Scalar;

pub(super) const STATUS_WORDS: usize = 4;
pub(super) const MOTION_WORDS: usize = 24;

/// Where a mechanism is in its cycle. A lift is closed at the bottom, and a button when it is out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Phase {
    #[default]
    Closed,
    Opening,
    Open,
    Closing,
}

/// What every mechanism remembers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Status {
    pub(super) phase: Phase,
    pub(super) off: bool,
    pub(super) removed: bool,
    /// By the game.
    pub(super) locked: bool,
    /// It has done what it does only once.
    pub(super) spent: bool,
    /// It moves in every tick, with no goal.
    pub(super) running: bool,
    /// It turns the other way, or takes the other branch.
    pub(super) reversed: bool,
    /// The corner or the leg that it is at, or how far it has turned.
    pub(super) step: u16,
    /// The time until it next acts, on its own clock, or 0 if it waits for nothing.
    pub(super) timer_msec: u32,
    /// The damage that it has taken, or what its kind counts.
    pub(super) count: u32,
    /// The rider who last set it off.
    pub(super) activator: Option<usize>,
}

impl Status {
    pub(super) fn from_words([packed, timer_msec, count, activator]: [u32; STATUS_WORDS]) -> Self {
        let flag = |bit: u32| packed >> bit & 1 != 0;
        Self {
            phase: [Phase::Closed, Phase::Opening, Phase::Open, Phase::Closing][packed as usize & 3],
            off: flag(2),
            removed: flag(3),
            locked: flag(4),
            spent: flag(5),
            running: flag(6),
            reversed: flag(7),
            step: (packed >> 16) as u16,
            timer_msec,
            count,
            activator: rider_from_word(activator),
        }
    }

    pub(super) fn to_words(self) -> [u32; STATUS_WORDS] {
        let flags = [self.off, self.removed, self.locked, self.spent, self.running, self.reversed];
        let flags = flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u32::from(flag));
        let packed = self.phase as u32 | flags << 2 | u32::from(self.step) << 16;
        [packed, self.timer_msec, self.count, rider_to_word(self.activator)]
    }
}

pub(super) fn rider_from_word(word: u32) -> Option<usize> {
    word.checked_sub(1).map(|index| index as usize)
}

pub(super) fn rider_to_word(rider: Option<usize>) -> u32 {
    rider.map_or(0, |index| (index as u32).wrapping_add(1))
}

/// What a mechanism that can move remembers besides.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion<S> {
    pub(super) pose: Pose<S>,
    /// The ends of the move that is under way.
    pub(super) start: Pose<S>,
    pub(super) goal: Pose<S>,
    /// How much of that move is done, and its whole length, in [clock steps](super::travel::STEPS_PER_MSEC). The
    /// length is 0 when there is no move.
    pub(super) elapsed: u32,
    pub(super) duration: u32,
    /// The time until it may crush, reverse or answer its field again. This runs on while it is blocked.
    pub(super) cooldown_msec: u16,
    /// The corner that a track train is between `step` and.
    pub(super) next_corner: u16,
    /// In units or degrees a second.
    pub(super) speed: S,
    /// The most that `speed` may be.
    pub(super) speed_limit: S,
    /// How far it is past its corner, or from its starting angle.
    pub(super) along: S,
}

impl<S: Scalar> Motion<S> {
    pub(super) fn resting(pose: Pose<S>) -> Self {
        Self { pose, ..Self::default() }
    }

    pub(super) fn from_words(words: &[u32; MOTION_WORDS]) -> Self {
        let (vectors, _) = words.as_chunks::<3>();
        let vector = |index: usize| each(|axis| S::from_word(vectors.get(index).map_or(0, |vector| vector[axis])));
        let &[.., elapsed, duration, packed, speed, speed_limit, along] = words;
        Self {
            pose: Pose::new(vector(0), vector(1)),
            start: Pose::new(vector(2), vector(3)),
            goal: Pose::new(vector(4), vector(5)),
            elapsed,
            duration,
            cooldown_msec: packed as u16,
            next_corner: (packed >> 16) as u16,
            speed: S::from_word(speed),
            speed_limit: S::from_word(speed_limit),
            along: S::from_word(along),
        }
    }

    pub(super) fn write(&self, words: &mut [u32; MOTION_WORDS]) {
        let poses = [self.pose, self.start, self.goal].map(|pose| [pose.origin, pose.angles]);
        for (word, number) in words.iter_mut().zip(poses.as_flattened().as_flattened()) {
            *word = number.to_word();
        }
        let [.., elapsed, duration, packed, speed, speed_limit, along] = words;
        *elapsed = self.elapsed;
        *duration = self.duration;
        *packed = u32::from(self.cooldown_msec) | u32::from(self.next_corner) << 16;
        *speed = self.speed.to_word();
        *speed_limit = self.speed_limit.to_word();
        *along = self.along.to_word();
    }

    pub(super) fn is_valid(&self) -> bool {
        [self.pose, self.start, self.goal].iter().all(Pose::is_valid)
            && in_range([self.speed, self.speed_limit, self.along])
    }
}

/// One mechanism while it acts: its record, and a copy of its state that is written back afterwards.
#[derive(Clone, Copy)]
pub(super) struct Mechanism<'a, S> {
    pub(super) id: MechanismId,
    pub(super) record: &'a Record,
    pub(super) status: Status,
    /// If it cannot move, this rests where the record puts it, and is not kept.
    pub(super) motion: Motion<S>,
}

impl<S: Scalar> Mechanism<'_, S> {
    #[inline]
    pub(super) fn has(&self, flag: u32) -> bool {
        self.record.has(flag)
    }

    pub(super) fn is_moving(&self) -> bool {
        !self.status.removed && (self.motion.duration > 0 || self.status.running)
    }

    /// Whether a tick has anything to do for it.
    pub(super) fn is_awake(&self) -> bool {
        self.is_moving() || (!self.status.removed && (self.status.timer_msec > 0 || self.motion.cooldown_msec > 0))
    }
}
