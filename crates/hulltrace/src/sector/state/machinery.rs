//! Runs what specials have started: doors, lifts and polyobjects.

use super::{Crush, Pose, ShiftError, State};
use crate::scalar::Scalar;
use crate::sector::raw::{Action, MAX_WAIT, Word, number, word};
use crate::sector::{Level, Part, Slot, Things};

/// The action that a floor, a ceiling or a polyobject is carrying out, which Doom calls a thinker. A body at rest has
/// none, and its word is 0.
#[derive(Clone, Copy)]
pub(super) struct Thinker {
    pub(super) action: u32,
    pub(super) returning: bool,
    /// Tics until it moves on or, if it goes by a distance, until its last step.
    pub(super) wait: u32,
}

impl Thinker {
    const WAIT_BITS: u32 = MAX_WAIT.count_ones();

    pub(super) fn of(word: Word) -> Option<Self> {
        let rest = word.get() >> Self::WAIT_BITS;
        let wait = word.get() & MAX_WAIT;
        Some(Self { action: (rest >> 1).checked_sub(1)?, returning: rest & 1 != 0, wait })
    }

    pub(super) fn word(thinker: Option<Self>) -> Word {
        Word::new(
            thinker.map_or(0, |own| ((own.action + 1) << 1 | u32::from(own.returning)) << Self::WAIT_BITS | own.wait),
        )
    }

    /// Spends one tic. `shift` moves the body from the value `now` to another.
    #[inline(always)]
    fn advance<S: Scalar>(
        self,
        action: &Action,
        now: S,
        crushed: &mut impl FnMut(Crush),
        shift: impl FnOnce(S) -> Result<(), ShiftError>,
    ) -> Option<Self> {
        let is_by_distance = action.course.get() == Action::BY_DISTANCE;
        if self.wait > 0 && !is_by_distance {
            return Some(Self { wait: self.wait - 1, ..self });
        }
        let (next, is_last) = self.stride(action, now);
        match shift(next) {
            Ok(()) if !is_last => Some(Self { wait: self.wait.saturating_sub(1), ..self }),
            outcome => self.after_stopping(action, outcome, crushed),
        }
    }

    /// Where the body goes from `now` in one tic, and whether that is the end of its way.
    #[inline(always)]
    fn stride<S: Scalar>(self, action: &Action, now: S) -> (S, bool) {
        let speed: S = number(action.values[2]);
        if action.course.get() == Action::BY_DISTANCE {
            let stride = if number::<S>(action.values[3]) < S::ZERO { -speed } else { speed };
            return (now.plus(if self.wait > 0 { stride } else { number(action.values[1]) }), self.wait == 0);
        }
        let goal: S = number(action.values[usize::from(self.returning)]);
        // In Doom a plane that is sent up to a lower height, or down to a higher one, is there at once.
        let jumps = !self.returning && action.leads_away(now);
        let next = if jumps { goal } else { goal.at_most(now.plus(speed)).at_least(now.minus(speed)) };
        (next, next == goal)
    }

    /// What the body does once it has reached the end of its way, or has been blocked.
    #[inline(never)]
    fn after_stopping(
        self,
        action: &Action,
        outcome: Result<(), ShiftError>,
        crushed: &mut impl FnMut(Crush),
    ) -> Option<Self> {
        let course = action.course.get();
        match outcome {
            Ok(()) if course == Action::PERPETUAL || (course == Action::RETURN && !self.returning) => {
                Some(Self { returning: !self.returning, wait: action.wait.get(), ..self })
            }
            Err(ShiftError::Crush(crush)) => {
                crushed(crush);
                Some(Self { returning: self.returning && course != Action::RETURN, ..self })
            }
            _ => None,
        }
    }
}

impl Action {
    /// Whether it moves a plane, and its direction leads away from its goal at this height.
    pub(super) fn leads_away<S: Scalar>(&self, height: S) -> bool {
        let goal: S = number(self.values[0]);
        let direction: S = number(self.values[3]);
        self.plane().is_some() && ((direction > S::ZERO && goal < height) || (direction < S::ZERO && goal > height))
    }
}

impl<S: Scalar, B: AsRef<[u32]> + AsMut<[u32]>> State<S, B> {
    /// Advances every door, lift and polyobject by one tic, pushing and carrying things.
    ///
    /// One that would crush a thing stays where it is, and `crushed` hears of it. It tries again at the next
    /// tic, except that a closing door or a rising lift turns back.
    #[inline]
    pub fn tic<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &mut self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
        mut crushed: impl FnMut(Crush),
    ) {
        if !self.is_idle() {
            self.run(level, things, &mut crushed);
        }
    }

    #[inline(never)]
    fn run<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &mut self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
        crushed: &mut impl FnMut(Crush),
    ) {
        let thinkers = self.layout.thinkers();
        for word in self.busy.words() {
            for group in self.busy.groups(word) {
                let end = (thinkers.start + group.end).min(thinkers.end);
                let mut next = thinkers.start + group.start;
                let mut goes_on = false;
                while let Some(idle) =
                    self.words.as_ref().get(next..end).and_then(|rest| rest.iter().position(|&thinker| thinker != 0))
                {
                    next += idle;
                    goes_on |= self.run_surface(level, things, next - thinkers.start, next, crushed).is_some();
                    next += 1;
                }
                if !goes_on {
                    self.busy.set(group.start, false);
                }
            }
        }
        if self.busy.has_polyobjects() {
            self.run_polyobjects(level, things, crushed);
        }
    }

    #[inline(never)]
    fn run_polyobjects<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &mut self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
        crushed: &mut impl FnMut(Crush),
    ) {
        let mut goes_on = false;
        for index in 0..self.layout.polyobjects {
            let is_at_rest = self.word_mut(self.layout.motion(index)).is_none_or(|thinker| thinker.get() == 0);
            goes_on |= !is_at_rest && self.run_polyobject(level, things, index, crushed).is_some();
        }
        self.busy.set_polyobjects(goes_on);
    }

    /// [`State::tic`] for a caller that knows which planes can be moving, so that its cost does not grow with the level.
    /// A plane is twice a sector's number, plus one for its ceiling, and they must be in order.
    #[doc(hidden)]
    pub fn tic_planes<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &mut self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
        planes: impl IntoIterator<Item = u32>,
    ) {
        let thinkers = self.layout.thinkers();
        for plane in planes.into_iter().map(|plane| plane as usize).filter(|&plane| plane < thinkers.len()) {
            self.run_surface(level, things, plane, thinkers.start + plane, &mut |_| ());
        }
        if self.busy.has_polyobjects() {
            self.run_polyobjects(level, things, &mut |_| ());
        }
    }

    /// Whether a special is moving a sector's floor or ceiling, or holding it until it returns.
    pub fn is_moving(&self, sector: u32, part: Part) -> bool {
        let before = self.layout.thinkers().start;
        (sector as usize) < self.layout.sectors
            && self.words().get(before + 2 * sector as usize + part as usize).is_some_and(|&thinker| thinker != 0)
    }

    /// Advances one plane, whose thinker is the word with the index `place`. `None` if it is at rest afterwards.
    #[cfg_attr(small, inline(never))]
    fn run_surface<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &mut self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
        plane: usize,
        place: usize,
        crushed: &mut impl FnMut(Crush),
    ) -> Option<()> {
        let sector = (plane / 2) as u32;
        let part = if plane.is_multiple_of(2) { Part::Floor } else { Part::Ceiling };
        // The heights are the first of the words.
        let now = number(*self.word_mut(plane)?);
        let thinker = Thinker::of(*self.word_mut(place)?).and_then(|thinker| {
            let action = level.parts.actions.get(thinker.action as usize)?;
            thinker.advance(action, now, crushed, |height| self.move_plane(level, things, sector, part, [now, height]))
        });
        *self.word_mut(place)? = Thinker::word(thinker);
        thinker.map(drop)
    }

    /// Advances one polyobject. `None` if it is at rest afterwards.
    #[inline(never)]
    fn run_polyobject<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &mut self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
        index: usize,
        crushed: &mut impl FnMut(Crush),
    ) -> Option<()> {
        let tables = self.tables();
        let mut motion = *tables.motions.get(index)?;
        let mut pose = Pose::<S>::of(tables.poses.get(index)?);
        let thinker = Thinker::of(motion.thinker)?;
        let base = |index: usize| number::<S>(motion.base[index]);
        let mut progress: S = number(motion.progress);
        let thinker = level.parts.actions.get(thinker.action as usize).and_then(|action| {
            thinker.advance(action, progress, crushed, |next| {
                if !next.in_range() {
                    return Err(ShiftError::OutOfRange);
                } else if action.kind.get() == Action::TURN {
                    pose.angle = base(2).plus(next);
                } else {
                    let (sin, cos) = number::<S>(action.values[3]).sin_cos_degrees();
                    pose.origin = [base(0).plus(next.scaled(cos)), base(1).plus(next.scaled(sin))];
                }
                self.shift_polyobject(level, things, index as u32, pose).map(|()| progress = next)
            })
        });
        motion.thinker = Thinker::word(thinker);
        motion.progress = word(progress);

        // Whole turns are taken off, so that one can follow another for ever.
        let mut pose = Pose::<S>::of(self.geometry().1.get(index)?);
        let full = S::from_int(360);
        let is_endless = thinker
            .and_then(|thinker| level.parts.actions.get(thinker.action as usize))
            .is_some_and(|own| own.course.get() == Action::PERPETUAL && own.kind.get() == Action::TURN);
        if (thinker.is_none() || is_endless) && pose.angle.magnitude() >= full {
            pose.angle = if pose.angle > S::ZERO { pose.angle - full } else { pose.angle + full };
            self.put_pose(index, pose.record());
            motion.progress = word(S::ZERO);
            motion.base[2] = word(pose.angle);
        }
        *self.tables().motions.get_mut(index)? = motion;
        thinker.map(drop)
    }
}
