//! Doom's rules of movement, on the slide and the step that the hull world uses.

mod fall;
mod mover;
mod report;
mod settings;
mod walk;

pub use mover::{Command, Mover};
pub use report::Report;
pub use settings::Settings;

use super::search::Overlaps;
use super::{Body, Class, Event, Level, QueryError, Size, Slot, State, Things, Trigger, World};
use crate::geometry::{each, in_range, raised};
use crate::motion::SettingsError;
use crate::scalar::{Number, Scalar};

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

/// One tic in progress.
struct Tic<'a, S: Scalar> {
    world: World<'a, S>,
    settings: &'a Settings<S>,
    mover: Mover<S>,
    report: Report<S>,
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
    pub fn locate(&self, world: &World<'_, S>, mover: Mover<S>) -> Result<Mover<S>, QueryError> {
        let mut tic = self.begin(world, mover)?;
        if tic.settle()? {
            tic.find_ground(S::ZERO)?;
        }
        Ok(tic.mover)
    }

    /// Advances a mover by one tic: it speeds up, moves along the ground or through the air, and rises or falls.
    /// Nothing else changes, so movers can be advanced in parallel. After an error the mover is as it was.
    ///
    /// The mover's class chooses the blocking flags, and its own thing is left out, whatever the world's filter.
    pub fn frame(
        &self,
        world: &World<'_, S>,
        mover: &mut Mover<S>,
        command: &Command<S>,
    ) -> Result<Report<S>, QueryError> {
        if !in_range([command.yaw, command.forward, command.side]) {
            return Err(QueryError::OutOfRange);
        }
        let mut tic = self.begin(world, *mover)?;
        if command.using && !mover.was_using {
            let hand = raised(mover.origin, mover.size.height.scaled(S::thousandths(500)));
            for crossing in tic.world.usable_lines(hand, command.yaw, self.settings.use_range)? {
                if tic.report.used.push((crossing.line, crossing.side)).is_err() {
                    break;
                }
            }
        }
        tic.mover.was_using = command.using;

        if tic.settle()? {
            tic.accelerate(command);
            let distance = tic.walk()?;
            tic.find_ground(distance)?;
            tic.apply_friction(command);
            tic.fall()?;
        } else {
            tic.mover.velocity = [S::ZERO; 3];
            tic.report.stuck = true;
        }
        *mover = tic.mover;
        Ok(tic.report)
    }

    /// [`Movement::frame`] with all that follows from it. The mover first goes where its thing has been pushed.
    /// Then each event that `allow` accepts sets off its special, a teleporter is taken unless its far end is
    /// blocked, and the thing follows the mover.
    pub fn play<B: AsRef<[u32]> + AsMut<[u32]>, T: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>>(
        &self,
        level: &Level<'_, S>,
        state: &mut State<S, B>,
        things: &mut Things<S, T>,
        mover: &mut Mover<S>,
        command: &Command<S>,
        mut allow: impl FnMut(Event) -> bool,
    ) -> Result<Report<S>, QueryError> {
        let mut moved = *mover;
        if let Some(thing) = mover.thing.and_then(|id| things.get(id)) {
            moved.origin = thing.origin();
        }
        let mut report = self.frame(&World::new(level).with_state(state).with_things(things), &mut moved, command)?;
        let events = report.events(level).filter(|&event| allow(event));
        let arrival = state.activate_in_order(level, events, |state, origin, yaw| {
            let world = World::new(level).with_state(state).with_things(things);
            Some((self.teleport(&world, moved, origin)?, yaw))
        });
        if let Some((arrived, yaw)) = arrival {
            moved = arrived;
            report.teleported = Some(yaw);
        }
        if let Some(id) = moved.thing {
            // A mover whose thing has been removed goes on without it.
            let _ = things.place(id, moved.origin);
        }
        *mover = moved;
        Ok(report)
    }

    /// The mover at rest at `origin`, or as near as it fits; or `None` if geometry or a thing leaves no room.
    pub fn teleport(&self, world: &World<'_, S>, mover: Mover<S>, origin: [S; 3]) -> Option<Mover<S>> {
        let mut tic = self.begin(world, mover.with_origin(origin).with_velocity([S::ZERO; 3])).ok()?;
        tic.settle().ok()?.then_some(())?;
        tic.find_ground(S::ZERO).ok()?;
        let strict = World { overlaps: Overlaps::Count, ..tic.world };
        let occupant = strict.test_position(mover.size, tic.mover.origin).ok()?;
        (!matches!(occupant, Some(Body::Thing(_)))).then_some(tic.mover)
    }

    fn begin<'a>(&'a self, world: &World<'a, S>, mut mover: Mover<S>) -> Result<Tic<'a, S>, QueryError> {
        if !(in_range(mover.origin) && in_range(mover.velocity)) {
            return Err(QueryError::OutOfRange);
        }
        if !mover.size.is_valid() {
            return Err(QueryError::BadMover);
        }
        mover.velocity = self.settings.limited(mover.velocity);
        let filter = world.filter.for_class(mover.class);
        let filter = mover.thing.map_or(filter, |id| filter.ignoring(id));
        let world = World { filter, overlaps: Overlaps::OfGeometry, ..*world };
        Ok(Tic { world, settings: &self.settings, mover, report: Report::new(&mover) })
    }
}

impl<S: Scalar> Tic<'_, S> {
    /// Frees the mover from geometry, and returns whether it could. One that merely touches a wall is moved out of
    /// the wall's guard too, where it would catch on the corners of doorways.
    fn settle(&mut self) -> Result<bool, QueryError> {
        let Mover { size, origin, .. } = self.mover;
        let wider = Size::new(size.radius.plus(S::HALF_MARGIN + S::TOUCH), size.height);
        let place = match self.world.free_place(wider, origin) {
            Ok(Some(place)) => Some(place),
            _ => self.world.free_place(size, origin)?,
        };
        if let Some(place) = place {
            self.mover.origin = place;
            self.report.go(place, None);
        }
        Ok(place.is_some())
    }

    fn accelerate(&mut self, command: &Command<S>) {
        if !self.mover.on_ground {
            return;
        }
        let [mut x, mut y, mut z] = self.mover.velocity;
        if command.is_moving() {
            let run = S::from_int(Command::<S>::RUN);
            let thrust = |wish: S| wish.at_most(run).at_least(-run).times(self.settings.thrust);
            let forward = thrust(command.forward);
            let side = thrust(command.side);
            let (sin, cos) = command.yaw.sin_cos_degrees();
            x = x + forward.scaled(cos) + side.scaled(sin);
            y = y + forward.scaled(sin) - side.scaled(cos);
        }
        if command.jump && self.settings.jump_speed > S::ZERO {
            z = self.settings.jump_speed;
            self.report.jumped = true;
        }
        self.mover.velocity = self.settings.limited([x, y, z]);
    }

    fn apply_friction(&mut self, command: &Command<S>) {
        if self.mover.on_ground || self.report.jumped {
            let velocity = self.mover.velocity;
            let is_slow = velocity[0].magnitude().at_least(velocity[1].magnitude()) < self.settings.stop_speed;
            let kept = if is_slow && !command.is_moving() { S::Unit::ZERO } else { self.settings.friction };
            self.mover.velocity = each(|axis| if axis < 2 { velocity[axis].scaled(kept) } else { velocity[axis] });
        }
    }

    fn minds_ledges(&self) -> bool {
        self.mover.class == Class::Monster && self.mover.on_ground
    }
}

impl<S: Scalar> Report<S> {
    fn event(&self, line: u32, side: super::Side, trigger: Trigger) -> Event {
        Event::new(line, side, trigger, self.class)
    }
}
