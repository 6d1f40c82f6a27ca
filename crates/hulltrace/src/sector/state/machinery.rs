//! Runs the actions of specials: doors, lifts, polyobjects and teleporters.

use super::{Crush, PolyobjectMotion, Pose, ShiftError, State};
use crate::scalar::Scalar;
use crate::sector::raw::{self, Action, MAX_WAIT, Word, number, word};
use crate::sector::{Event, Level, Part, Side, Slot, Things, World};

/// What came of an event.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Activation<S> {
    /// Nothing: the special does not answer to it, is used up, or is still at work.
    Ignored,
    /// The special went off. Whatever it moves sets out at the next [`State::tic`].
    Started,
    /// The mover should now be put here, and its later events of this tic dropped.
    #[non_exhaustive]
    Teleport {
        /// For its feet.
        origin: [S; 3],
        /// The direction to face, in degrees.
        yaw: S,
    },
}

/// The action that a floor, a ceiling or a polyobject is carrying out, which Doom calls a thinker. A body at rest has
/// none, and its word is 0.
#[derive(Clone, Copy)]
pub(super) struct Thinker {
    pub(super) action: u32,
    returning: bool,
    /// Tics until it moves on or, if it goes by a distance, until its last step.
    wait: u32,
}

impl Thinker {
    const WAIT_BITS: u32 = MAX_WAIT.count_ones();

    pub(super) fn of(word: Word) -> Option<Self> {
        let rest = word.get() >> Self::WAIT_BITS;
        let wait = word.get() & MAX_WAIT;
        Some(Self { action: (rest >> 1).checked_sub(1)?, returning: rest & 1 != 0, wait })
    }

    fn word(thinker: Option<Self>) -> Word {
        Word::new(
            thinker.map_or(0, |own| ((own.action + 1) << 1 | u32::from(own.returning)) << Self::WAIT_BITS | own.wait),
        )
    }

    /// Spends one tic. `shift` moves the body from the value `now` to another.
    fn advance<S: Scalar>(
        self,
        action: &Action,
        now: S,
        crushed: &mut impl FnMut(Crush),
        shift: impl FnOnce(S) -> Result<(), ShiftError>,
    ) -> Option<Self> {
        let course = action.course.get();
        let goal: S = number(action.values[usize::from(self.returning)]);
        let speed: S = number(action.values[2]);
        let next = if course == Action::BY_DISTANCE {
            let stride = if number::<S>(action.values[3]) < S::ZERO { -speed } else { speed };
            now.plus(if self.wait > 0 { stride } else { number(action.values[1]) })
        } else if self.wait > 0 {
            return Some(Self { wait: self.wait - 1, ..self });
        } else if !self.returning && action.leads_away(now) {
            // In Doom a plane that is sent up to a lower height, or down to a higher one, is there at once.
            goal
        } else {
            goal.at_most(now.plus(speed)).at_least(now.minus(speed))
        };
        match shift(next) {
            Ok(()) if course == Action::BY_DISTANCE => Some(Self { wait: self.wait.checked_sub(1)?, ..self }),
            Ok(()) if next != goal => Some(self),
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
    fn leads_away<S: Scalar>(&self, height: S) -> bool {
        let goal: S = number(self.values[0]);
        let direction: S = number(self.values[3]);
        self.plane().is_some() && ((direction > S::ZERO && goal < height) || (direction < S::ZERO && goal > height))
    }
}

impl<S: Scalar, B: AsRef<[u32]> + AsMut<[u32]>> State<S, B> {
    /// Sets off a line's special, if it answers to the event. Locks are for the game to check first.
    pub fn activate(&mut self, level: &Level<'_, S>, event: Event) -> Activation<S> {
        self.try_to_activate(level, event).unwrap_or(Activation::Ignored)
    }

    /// Sets off the events of one mover's tic in order, until it takes a teleporter: it never got to the lines after
    /// that. `arrive` is given the far end's feet and yaw, and refuses the teleporter by returning `None`. Returns what
    /// it gave for the one that was taken.
    pub fn activate_in_order<T>(
        &mut self,
        level: &Level<'_, S>,
        events: impl IntoIterator<Item = Event>,
        mut arrive: impl FnMut(&Self, [S; 3], S) -> Option<T>,
    ) -> Option<T> {
        events.into_iter().find_map(|event| match self.activate(level, event) {
            Activation::Teleport { origin, yaw } => arrive(self, origin, yaw),
            Activation::Ignored | Activation::Started => None,
        })
    }

    fn try_to_activate(&mut self, level: &Level<'_, S>, event: Event) -> Option<Activation<S>> {
        let special = level.special(event.line).filter(|own| own.answers(event.trigger, event.side, event.class))?;
        let index = level.parts.lines.get(event.line as usize)?.special.get() as usize;
        let spent = self.tables().spent.get(index / 32)?.get();
        let bit = 1 << (index % 32);
        if spent & bit != 0 {
            return None;
        }
        let [first, count] = level.parts.specials.get(index)?.actions;
        // A special with no actions is the game's to carry out.
        let mut outcome = (count.get() == 0).then_some(Activation::Started);
        let mut next = first.get();
        let mut rest = raw::run(level.parts.actions, [first, count])?;
        // Each turn takes an action with its alternatives. `chunk_by` would bring a panic path.
        while let [_, later @ ..] = rest {
            let alternatives = later.iter().take_while(|action| action.is_alternative()).count();
            let (choices, others) = rest.split_at_checked(1 + alternatives)?;
            rest = others;
            let chosen = self.choose(next, choices);
            next += choices.len() as u32;
            let Some((action, record)) = chosen else { continue };
            if record.kind.get() != Action::TELEPORT {
                outcome = self.start(level, action, record).map(|()| Activation::Started).or(outcome);
            } else if event.side == Side::Front {
                let value = |index: usize| number(record.values[index]);
                let (x, y) = (value(0), value(1));
                let floor = World::new(level).with_state(self).height(record.target.get(), Part::Floor, [x, y])?;
                outcome = Some(Activation::Teleport { origin: [x, y, floor.plus(value(2))], yaw: value(3) });
            }
        }
        if outcome.is_some() && !special.repeats() {
            *self.tables().spent.get_mut(index / 32)? = Word::new(spent | bit);
        }
        outcome
    }

    /// Of an action and its alternatives, which are numbered from `first`, the one that applies now.
    fn choose<'a>(&self, first: u32, choices: &'a [Action]) -> Option<(u32, &'a Action)> {
        let (usual, alternatives) = choices.split_first()?;
        if alternatives.is_empty() {
            return Some((first, usual));
        }
        let now: S = number(*self.geometry().0.as_flattened().get(usual.plane()? as usize)?);
        let distance = |action: &Action| number::<S>(action.values[0]).minus(now).magnitude();
        let ahead =
            (first + 1..).zip(alternatives).filter(|(_, action)| distance(action) > S::ZERO && !action.leads_away(now));
        ahead.reduce(|nearest, other| if distance(other.1) < distance(nearest.1) { other } else { nearest })
    }

    /// `None` if the action's target is busy.
    fn start(&mut self, level: &Level<'_, S>, action: u32, record: &Action) -> Option<()> {
        let tables = self.tables();
        let target = record.target.get() as usize;
        let kind = record.kind.get();
        let wait = if record.course.get() == Action::BY_DISTANCE { record.wait.get() } else { 0 };
        let thinker = Thinker::word(Some(Thinker { action, returning: false, wait }));
        if kind > Action::CEILING {
            let motion = tables.motions.get_mut(target).filter(|motion| motion.thinker.get() == 0)?;
            let raw::Pose { origin: [x, y], angle, .. } = *tables.poses.get(target)?;
            *motion = PolyobjectMotion { thinker, progress: word(S::ZERO), base: [x, y, angle] };
            return Some(());
        }
        let own = tables.thinkers.get_mut(target)?.get_mut(kind as usize)?;
        let running = Thinker::of(*own).and_then(|own| Some((own, level.parts.actions.get(own.action as usize)?)));
        *own = match (running, record.course.get()) {
            (Some((_, running)), Action::STOP) if running.course.get() == Action::PERPETUAL => Thinker::word(None),
            (_, Action::STOP) => return None,
            (None, _) => thinker,
            // A door that is closing opens again.
            (Some((own, running)), Action::RETURN)
                if kind == Action::CEILING && own.returning && running.course == record.course =>
            {
                thinker
            }
            _ => return None,
        };
        Some(())
    }

    /// Advances every door, lift and polyobject by one tic, pushing and carrying things.
    ///
    /// One that would crush a thing stays where it is, and `crushed` hears of it. It tries again at the next
    /// tic, except that a closing door or a rising lift turns back.
    pub fn tic<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &mut self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
        mut crushed: impl FnMut(Crush),
    ) {
        let mut from = 0;
        while let Some(idle) = self.tables().thinkers.as_flattened().iter().skip(from).position(|own| own.get() != 0) {
            self.run_surface(level, things, from + idle, &mut crushed);
            from += idle + 1;
        }
        for polyobject in 0..self.layout.polyobjects {
            self.run_polyobject(level, things, polyobject, &mut crushed);
        }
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
        for plane in planes {
            self.run_surface(level, things, plane as usize, &mut |_| ());
        }
        for polyobject in 0..self.layout.polyobjects {
            self.run_polyobject(level, things, polyobject, &mut |_| ());
        }
    }

    /// Puts all that a line's special moves back as the map has it, at rest, and lets the line work again.
    #[doc(hidden)]
    pub fn reset_line(&mut self, level: &Level<'_, S>, line: u32) -> Option<()> {
        let special = level.parts.lines.get(line as usize)?.special.get() as usize;
        let tables = self.tables();
        let spent = tables.spent.get_mut(special / 32)?;
        *spent = Word::new(spent.get() & !(1 << (special % 32)));
        for action in level.raw_actions(line) {
            let target = action.target.get() as usize;
            if let Some(plane) = action.plane().map(|plane| plane as usize) {
                *tables.heights.as_flattened_mut().get_mut(plane)? = *level.parts.heights.as_flattened().get(plane)?;
                *tables.thinkers.as_flattened_mut().get_mut(plane)? = Thinker::word(None);
            } else if action.kind.get() != Action::TELEPORT {
                *tables.poses.get_mut(target)? = *level.parts.poses.get(target)?;
                *tables.motions.get_mut(target)? = PolyobjectMotion::default();
            }
        }
        Some(())
    }

    /// Whether a floor or a ceiling is on its way, or waiting to return.
    pub fn is_moving(&self, sector: u32, part: Part) -> bool {
        let before = 2 * self.layout.sectors + self.layout.polyobjects * size_of::<raw::Pose>() / size_of::<Word>();
        (sector as usize) < self.layout.sectors
            && self.words().get(before + 2 * sector as usize + part as usize).is_some_and(|&thinker| thinker != 0)
    }

    fn run_surface<T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &mut self,
        level: &Level<'_, S>,
        things: &mut Things<S, T>,
        index: usize,
        crushed: &mut impl FnMut(Crush),
    ) -> Option<()> {
        let sector = (index / 2) as u32;
        let part = if index.is_multiple_of(2) { Part::Floor } else { Part::Ceiling };
        let tables = self.tables();
        let now = number(*tables.heights.as_flattened().get(index)?);
        let thinker = Thinker::of(*tables.thinkers.as_flattened().get(index)?).and_then(|thinker| {
            let action = level.parts.actions.get(thinker.action as usize)?;
            thinker.advance(action, now, crushed, |height| self.shift(level, things, sector, part, height))
        });
        *self.tables().thinkers.as_flattened_mut().get_mut(index)? = Thinker::word(thinker);
        Some(())
    }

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
        let mut pose = Pose::<S>::of(self.tables().poses.get(index)?);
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
        Some(())
    }
}
