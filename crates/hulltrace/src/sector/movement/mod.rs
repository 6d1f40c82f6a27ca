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

/// Doom's rules of movement, with one set of [`Settings`]. It advances players and monsters a tic at a time.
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
    /// Movement with these settings. It fails, naming the field, if one is out of range.
    pub fn new(settings: Settings<S>) -> Result<Self, SettingsError> {
        settings.check().map(|()| Self { settings })
    }

    /// The constants by which it moves players and monsters.
    pub fn settings(&self) -> &Settings<S> {
        &self.settings
    }

    /// Prepares a mover that has just been placed. The mover that is returned has been pushed out of shallow overlaps,
    /// and knows whether it is on the ground.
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

    /// Advances a mover by one tic as [`Movement::frame`] does, and carries out what follows from that.
    ///
    /// The mover starts from where its thing is, since a lift may have carried that. After the move, each event for
    /// which `allow` returns true sets off its special. A teleporter is taken unless its destination is blocked. Last,
    /// the thing is moved to where the mover is.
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
        let report = self.play_in_place(level, state, things, &mut moved, command, allow)?;
        *mover = moved;
        Ok(report)
    }

    /// [`Movement::play`], but an error may leave the mover changed. It is for the C ABI, whose mover is a copy already.
    #[doc(hidden)]
    #[inline(always)]
    pub fn play_in_place<B: AsRef<[u32]> + AsMut<[u32]>, T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &self,
        level: &Level<'_, S>,
        state: &mut State<S, B>,
        things: &mut Things<S, T>,
        mover: &mut Mover<S>,
        command: &Command<S>,
        allow: impl FnMut(Event) -> bool,
    ) -> Result<Report<S>, QueryError> {
        if let Some(thing) = mover.thing.and_then(|id| things.get(id)) {
            mover.origin = thing.origin();
        }
        let mut report = Report::new(mover);
        self.advance(|| World::new(level).with_state(state).with_things(things), mover, command, &mut report)?;
        if report.has_events() {
            report.teleported = self.set_off(level, state, things, mover, &report, allow);
        }
        if let Some(id) = mover.thing {
            // A mover whose thing has been removed goes on without it.
            let _ = things.place(id, mover.origin);
        }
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

    /// Returns the mover at rest at `origin`, or as near to it as it fits. It is `None` if the level or a thing leaves
    /// no room there.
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
