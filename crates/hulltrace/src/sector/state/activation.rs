//! Sets off specials: starts doors, lifts and polyobjects, and finds the far ends of teleporters.

use super::machinery::Thinker;
use super::{PolyobjectMotion, State};
use crate::scalar::Scalar;
use crate::sector::raw::{self, Action, Word, number, word};
use crate::sector::{Event, Level, Part, Side, World};

/// The result of [`State::activate`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Activation<S> {
    /// Nothing happened: the line's special does not answer to this event, is used up, or is still at work.
    Ignored,
    /// The special went off. Whatever it moves sets out at the next [`State::tic`].
    Started,
    /// The special is a teleporter. The caller should move the mover, and drop its later events of this tic.
    #[non_exhaustive]
    Teleport {
        /// Where the mover's feet should go, in world space.
        origin: [S; 3],
        /// The direction that the mover should face, in degrees.
        yaw: S,
    },
}

impl<S: Scalar, B: AsRef<[u32]> + AsMut<[u32]>> State<S, B> {
    /// Sets off the special of the event's line, if the special answers to such an event. Keys are not checked, so
    /// check [`Special::lock`](crate::sector::Special::lock) first.
    pub fn activate(&mut self, level: &Level<'_, S>, event: Event) -> Activation<S> {
        self.try_to_activate(level, event, None).unwrap_or(Activation::Ignored)
    }

    /// [`State::activate`] with only some runs of the special's actions, so that its cost does not grow with the rest.
    #[doc(hidden)]
    pub fn activate_runs(&mut self, level: &Level<'_, S>, event: Event, runs: &[[Word; 2]]) {
        self.try_to_activate(level, event, Some(runs));
    }

    /// Sets off the events of one mover's tic in order. It stops once the mover takes a teleporter, since the mover
    /// then never reached the later lines.
    ///
    /// For each teleporter, `arrive` is given the destination and the yaw. It returns `None` to refuse the teleporter.
    /// Any other value takes it, and is returned.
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

    fn try_to_activate(
        &mut self,
        level: &Level<'_, S>,
        event: Event,
        runs: Option<&[[Word; 2]]>,
    ) -> Option<Activation<S>> {
        let special = level.special(event.line).filter(|own| own.answers(event.trigger, event.side, event.class))?;
        let index = level.parts.lines.get(event.line as usize)?.special.get() as usize;
        let spent = self.tables().spent.get(index / 32)?.get();
        let bit = 1 << (index % 32);
        if spent & bit != 0 {
            return None;
        }
        let all @ [_, count] = &level.parts.specials.get(index)?.actions;
        // A special with no actions is the game's to carry out.
        let mut outcome = (count.get() == 0).then_some(Activation::Started);
        for &run in runs.unwrap_or(core::slice::from_ref(all)) {
            self.start_run(level, run, event.side, &mut outcome)?;
        }
        if outcome.is_some() && !special.repeats() {
            *self.tables().spent.get_mut(index / 32)? = Word::new(spent | bit);
        }
        outcome
    }

    /// Starts a run of actions, and updates `outcome` if any of them does something.
    fn start_run(
        &mut self,
        level: &Level<'_, S>,
        run: [Word; 2],
        side: Side,
        outcome: &mut Option<Activation<S>>,
    ) -> Option<()> {
        let mut next = run[0].get();
        let mut rest = raw::run(level.parts.actions, run)?;
        // Each turn takes an action with its alternatives. `chunk_by` would bring a panic path.
        while let [_, later @ ..] = rest {
            let alternatives = later.iter().take_while(|action| action.is_alternative()).count();
            let (choices, others) = rest.split_at_checked(1 + alternatives)?;
            rest = others;
            let chosen = self.choose(next, choices);
            next += choices.len() as u32;
            let Some((action, record)) = chosen else { continue };
            if record.kind.get() != Action::TELEPORT {
                *outcome = self.start(level, action, record).map(|()| Activation::Started).or(*outcome);
            } else if side == Side::Front {
                let value = |index: usize| number(record.values[index]);
                let (x, y) = (value(0), value(1));
                let floor = World::new(level).with_state(self).height(record.target.get(), Part::Floor, [x, y])?;
                *outcome = Some(Activation::Teleport { origin: [x, y, floor.plus(value(2))], yaw: value(3) });
            }
        }
        Some(())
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
            self.busy.set_polyobjects(true);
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
        self.busy.set(2 * target + kind as usize, true);
        Some(())
    }

    /// Lets a line work again, and puts what it moves back as the map has it, at rest. With `runs`, that is only what
    /// those of its actions move.
    #[doc(hidden)]
    pub fn reset_line(&mut self, level: &Level<'_, S>, line: u32, runs: Option<&[[Word; 2]]>) -> Option<()> {
        let special = level.parts.lines.get(line as usize)?.special.get() as usize;
        let tables = self.tables();
        let spent = tables.spent.get_mut(special / 32)?;
        *spent = Word::new(spent.get() & !(1 << (special % 32)));
        let runs = runs.unwrap_or(core::slice::from_ref(&level.parts.specials.get(special)?.actions));
        for action in runs.iter().filter_map(|&run| raw::run(level.parts.actions, run)).flatten() {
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
}
