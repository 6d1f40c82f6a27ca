//! Doom's rules of movement, on the slide and the step that the hull world uses.

mod fall;
mod mover;
mod path;
mod report;
mod settings;
mod tic;
mod walk;

pub use mover::{Command, Mover};
pub use report::Report;
pub use settings::Settings;

use super::search::Overlaps;
use super::{Body, Event, Level, QueryError, Slot, State, Things, World};
use crate::motion::SettingsError;
use crate::scalar::Scalar;
use tic::Tic;

/// Moves movers by one set of [`Settings`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Movement<S: Scalar> {
    settings: Settings<S>,
}

impl<S: Scalar> Default for Movement<S> {
    fn default() -> Self {
        Self { settings: Settings::default() }
    }
}

impl<S: Scalar> Movement<S> {
    /// Checks the settings.
    pub fn new(settings: Settings<S>) -> Result<Self, SettingsError> {
        settings.check().map(|()| Self { settings })
    }

    /// The settings.
    pub fn settings(&self) -> &Settings<S> {
        &self.settings
    }

    /// A mover that has just been placed, freed from shallow overlaps and knowing whether it is on the ground.
    pub fn locate(&self, world: &World<'_, S>, mut mover: Mover<S>) -> Result<Mover<S>, QueryError> {
        let mut report = Report::new(&mover);
        Tic::new(*world, &self.settings, &mut mover, &mut report).locate()?;
        Ok(mover)
    }

    /// Advances a mover by one tic: it speeds up, moves along the ground or through the air, and rises or falls.
    /// Nothing else changes, so movers can be advanced in parallel. After an error the mover is as it was.
    ///
    /// The mover's class chooses the blocking flags, and its own thing is left out, whatever the world's filter.
    #[inline]
    pub fn frame(
        &self,
        world: &World<'_, S>,
        mover: &mut Mover<S>,
        command: &Command<S>,
    ) -> Result<Report<S>, QueryError> {
        let mut report = Report::new(mover);
        let mut moved = *mover;
        self.advance(|| *world, &mut moved, command, &mut report)?;
        *mover = moved;
        Ok(report)
    }

    /// [`Movement::frame`]. The world and the report are large to copy, so each is made where it is used.
    #[inline(never)]
    fn advance<'a>(
        &self,
        world: impl FnOnce() -> World<'a, S>,
        mover: &mut Mover<S>,
        command: &Command<S>,
        report: &mut Report<S>,
    ) -> Result<(), QueryError> {
        Tic::new(world(), &self.settings, mover, report).run(command)
    }

    /// [`Movement::frame`] with all that follows from it. The mover first goes where its thing has been pushed.
    /// Then each event that `allow` accepts sets off its special, a teleporter is taken unless its far end is
    /// blocked, and the thing follows the mover.
    #[inline(always)]
    pub fn play<B: AsRef<[u32]> + AsMut<[u32]>, T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &self,
        level: &Level<'_, S>,
        state: &mut State<S, B>,
        things: &mut Things<S, T>,
        mover: &mut Mover<S>,
        command: &Command<S>,
        allow: impl FnMut(Event) -> bool,
    ) -> Result<Report<S>, QueryError> {
        let mut moved = *mover;
        if let Some(thing) = mover.thing.and_then(|id| things.get(id)) {
            moved.origin = thing.origin();
        }
        let mut report = Report::new(&moved);
        self.advance(|| World::new(level).with_state(state).with_things(things), &mut moved, command, &mut report)?;
        if report.has_events() {
            report.teleported = self.set_off(level, state, things, &mut moved, &report, allow);
        }
        if let Some(id) = moved.thing {
            // A mover whose thing has been removed goes on without it.
            let _ = things.place(id, moved.origin);
        }
        *mover = moved;
        Ok(report)
    }

    /// Sets off the events of a tic. If one teleports the mover, returns the direction that it then faces.
    #[inline(never)]
    fn set_off<B: AsRef<[u32]> + AsMut<[u32]>, T: AsRef<[Slot<S>]>>(
        &self,
        level: &Level<'_, S>,
        state: &mut State<S, B>,
        things: &Things<S, T>,
        mover: &mut Mover<S>,
        report: &Report<S>,
        mut allow: impl FnMut(Event) -> bool,
    ) -> Option<S> {
        let events = report.events(level).filter(|&event| allow(event));
        state.activate_in_order(level, events, |state, origin, yaw| {
            *mover = self.teleport(&World::new(level).with_state(state).with_things(things), *mover, origin)?;
            Some(yaw)
        })
    }

    /// The mover at rest at `origin`, or as near as it fits; or `None` if geometry or a thing leaves no room.
    #[inline(never)]
    pub fn teleport(&self, world: &World<'_, S>, mover: Mover<S>, origin: [S; 3]) -> Option<Mover<S>> {
        let mut mover = mover.with_origin(origin).with_velocity([S::ZERO; 3]);
        let mut report = Report::new(&mover);
        let mut tic = Tic::new(*world, &self.settings, &mut mover, &mut report);
        tic.locate().ok()?.then_some(())?;
        let strict = World { overlaps: Overlaps::Count, ..tic.vicinity.world };
        let occupant = strict.test_position(mover.size, mover.origin).ok()?;
        (!matches!(occupant, Some(Body::Thing(_)))).then_some(mover)
    }
}
