//! What the mechanisms must be told of each mover's move, kept from the threads that move until it is their turn.

use hulltrace::movement::{Command, Player, Report};
use hulltrace::{Fixed, Scalar};
use std::any::Any;

/// Room for this many frames is kept ready.
const ROOM: usize = 64;

/// One command of one mover, and what came of it.
pub(super) struct Frame<S: Scalar> {
    pub(super) before: Player<S>,
    pub(super) command: Command<S>,
    pub(super) report: Report<S>,
}

/// A list of frames. Only that of the level's backend is used.
#[derive(Default)]
pub(crate) struct Frames {
    float: Vec<Frame<f32>>,
    fixed: Vec<Frame<Fixed>>,
}

impl Frames {
    pub(crate) fn len(&self) -> usize {
        self.float.len() + self.fixed.len()
    }

    pub(crate) fn clear(&mut self) {
        self.float.clear();
        self.float.reserve(ROOM);
        self.fixed.clear();
        self.fixed.reserve(ROOM);
    }

    pub(super) fn push<S: Scalar>(&mut self, frame: Frame<S>) {
        let lists: [&mut dyn Any; 2] = [&mut self.float, &mut self.fixed];
        if let Some(list) = lists.into_iter().find_map(|list| list.downcast_mut::<Vec<Frame<S>>>()) {
            list.push(frame);
        }
    }

    pub(super) fn get<S: Scalar>(&self, index: usize) -> Option<&Frame<S>> {
        let lists: [&dyn Any; 2] = [&self.float, &self.fixed];
        lists.into_iter().find_map(|list| list.downcast_ref::<Vec<Frame<S>>>())?.get(index)
    }
}
