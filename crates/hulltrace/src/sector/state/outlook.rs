//! What [`nav`](crate::nav) asks of a level beyond its public queries. A *plane* is a sector's number times two, plus
//! one for its ceiling.

use super::State;
use super::machinery::Thinker;
use crate::scalar::Scalar;
use crate::sector::raw::{self, Action, Word, number};
use crate::sector::solids::Solids;
use crate::sector::{Level, Size, Thing, ThingId, World};
use core::marker::PhantomData;
use zerocopy::FromBytes;
use zerocopy::IntoBytes;

impl<S: Scalar, B: AsRef<[u32]>> State<S, B> {
    pub(crate) fn borrowed(&self) -> State<S, &[u32]> {
        State { words: self.words(), layout: self.layout, busy: self.busy, scalar: PhantomData }
    }

    /// The action that a plane is carrying out.
    pub(crate) fn running_action<'a>(&self, level: &Level<'a, S>, plane: u32) -> Option<&'a Action> {
        let thinker = self.word(self.layout.thinkers().start + plane as usize)?;
        level.parts.actions.get(Thinker::of(thinker)?.action as usize)
    }

    /// Whether a line that works once has done so.
    pub(crate) fn is_spent(&self, level: &Level<'_, S>, line: u32) -> bool {
        let Some(special) = level.parts.lines.get(line as usize).map(|line| line.special.get() as usize) else {
            return false;
        };
        let first = self.layout.words() - self.layout.specials.div_ceil(32);
        self.word(first + special / 32).is_some_and(|spent| spent.get() & 1 << (special % 32) != 0)
    }

    fn word(&self, index: usize) -> Option<Word> {
        Word::read_from_bytes(self.words().get(index)?.as_bytes()).ok()
    }
}

impl<'a, S: Scalar> Level<'a, S> {
    pub(crate) fn raw_actions(&self, line: u32) -> &'a [Action] {
        let special =
            self.parts.lines.get(line as usize).and_then(|own| self.parts.specials.get(own.special.get() as usize));
        special.and_then(|special| raw::run(self.parts.actions, special.actions)).unwrap_or_default()
    }
}

impl Action {
    /// The plane that it moves.
    pub(crate) fn plane(&self) -> Option<u32> {
        (self.kind.get() <= Self::CEILING).then(|| 2 * self.target.get() + self.kind.get())
    }
}

impl<S: Scalar> World<'_, S> {
    /// Makes a barrier of each line beside which the ground, at or below the second height, is lower than the first.
    pub(crate) fn with_brink(self, brink: [S; 2]) -> Self {
        Self { brink: Some(brink), ..self }
    }

    /// The height that the state has for a plane, whatever its slope.
    pub(crate) fn plane_height(&self, plane: u32) -> Option<S> {
        self.heights.as_flattened().get(plane as usize).map(|&height| number(height))
    }

    /// The height at which a box that is lowered towards `z` comes to rest.
    pub(crate) fn lowered(&self, size: Size<S>, origin: [S; 3], z: S) -> Option<S> {
        self.shift(size, origin, z).ok().map(|(reached, _)| reached)
    }

    pub(crate) fn thing(&self, id: ThingId) -> Option<Thing<S>> {
        self.things.slots.get(id.index())?.thing
    }

    pub(crate) fn has_things(&self) -> bool {
        !self.things.slots.is_empty()
    }
}
