//! A level's mechanisms at work.

use super::bodies::Geometry;
use super::queue::{Message, Signal};
use super::records::{Record, index};
use super::run::Run;
use super::status::Phase;
use super::travel::STEPS_PER_MSEC;
use super::{Event, Kind, MechanismId, Mechanisms, Pose, Rider, Riders, State, StateError, Switch, Target};
use crate::hull::{Entities, Filter, Level, MAX_DEPTH, Profile, Slot, World};
use crate::movement::{Command, MoveError, Movement, Player, Report, Rules};
use crate::scalar::Scalar;

/// A longer tick is run in parts.
const LONGEST_TICK_MSEC: u16 = 1000;

/// A level, its entities, its mechanisms and their state, borrowed to be run. It costs nothing to make.
///
/// `entities` must start as the level's own, under the ids that they were placed with; add yours after them. `B` and
/// `E` are the storage of the state and of the entities. No method panics, allocates or loops without bound.
pub struct Scene<'a, S: Scalar, B, E, const DEPTH: usize = MAX_DEPTH> {
    mechanisms: &'a Mechanisms<'a, S>,
    state: &'a mut State<S, B>,
    geometry: Geometry<'a, S, E, DEPTH>,
    rules: Rules,
}

impl<'a, S, B, E, const DEPTH: usize> Scene<'a, S, B, E, DEPTH>
where
    S: Scalar,
    B: AsRef<[u32]> + AsMut<[u32]>,
    E: AsRef<[Slot<S>]> + AsMut<[Slot<S>]>,
{
    /// A scene under [`Profile::GoldSrc`] and [`Rules::CounterStrike`].
    pub fn new(
        level: &'a Level<'a, S, DEPTH>,
        mechanisms: &'a Mechanisms<'a, S>,
        state: &'a mut State<S, B>,
        entities: &'a mut Entities<S, E>,
    ) -> Self {
        let geometry = Geometry { level, entities, bare: World::new(level), filter: Filter::ALL };
        Self { mechanisms, state, geometry, rules: Rules::CounterStrike }
    }

    /// Chooses the profile that the scene traces with. Under [`Profile::Robust`] no mechanism ever leaves a rider in
    /// solid.
    #[must_use]
    pub fn with_profile(mut self, profile: Profile) -> Self {
        self.geometry.bare = self.geometry.bare.with_profile(profile);
        self
    }

    /// Takes the profile of a world of this level that has no entities, so that a caller decides which are linked.
    #[doc(hidden)]
    #[must_use]
    pub fn with_profile_of(mut self, bare: World<'a, S, DEPTH>) -> Self {
        self.geometry.bare = bare;
        self
    }

    /// Chooses the game to follow where the mechanisms of Half-Life and Counter-Strike differ. The map decides between
    /// GoldSrc's classes and Quake's.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Leaves entities out of every query. If you keep the riders' own boxes among the entities, skip them by a tag.
    #[must_use]
    pub fn with_filter(mut self, filter: Filter) -> Self {
        self.geometry.filter = filter;
        self
    }

    /// The level, with its entities where they are now.
    pub fn world(&self) -> World<'_, S, DEPTH> {
        self.geometry.world()
    }

    /// The level's mechanisms, as the map describes them.
    pub fn mechanisms(&self) -> &'a Mechanisms<'a, S> {
        self.mechanisms
    }

    /// What the mechanisms are doing now.
    pub fn state(&self) -> &State<S, B> {
        self.state
    }

    /// Plays one command of one rider: [`Scene::use_key`], [`Movement::frame`] and [`Scene::touch`]. The scene takes
    /// on the movement's rules. After an error, or for a number that no rider has, nothing has changed.
    pub fn frame(
        &mut self,
        movement: &Movement<S>,
        riders: &mut dyn Riders<S>,
        rider: usize,
        command: &Command<S>,
        use_held: bool,
        events: &mut dyn FnMut(Event<S>),
    ) -> Result<Report<S>, MoveError> {
        let Some(&mut Rider { player: before, .. }) = riders.get(rider) else { return Ok(Report::default()) };
        // The use key moves nothing at once, so it can wait until the command is known to be sound.
        let mut after = before;
        let report = movement.frame(&self.world(), &mut after, command)?;
        self.rules = movement.rules();
        self.use_key(riders, rider, command, use_held, events);
        if let Some(own) = riders.get(rider) {
            own.player = after;
        }
        riders.moved(rider);
        self.touch(riders, rider, &before, command, &report, events);
        Ok(report)
    }

    /// Tells the scene whether a rider holds the use key. Call it before the rider's command is played. Only GoldSrc
    /// maps have anything to use.
    pub fn use_key(
        &mut self,
        riders: &mut dyn Riders<S>,
        rider: usize,
        command: &Command<S>,
        held: bool,
        events: &mut dyn FnMut(Event<S>),
    ) {
        let Some(own) = riders.get(rider) else { return };
        let was_held = core::mem::replace(&mut own.use_held, held);
        if held {
            own.yaw = command.yaw;
            self.run(Some(riders), events, &mut |run| run.press(rider, command, !was_held));
        }
    }

    /// Sets off what a rider has touched, and the triggers that it is in, after a command has taken it from `before`.
    /// They may push or teleport it.
    pub fn touch(
        &mut self,
        riders: &mut dyn Riders<S>,
        rider: usize,
        before: &Player<S>,
        command: &Command<S>,
        report: &Report<S>,
        events: &mut dyn FnMut(Event<S>),
    ) {
        let Some(own) = riders.get(rider) else { return };
        own.yaw = command.yaw;
        if !self.mechanisms.is_empty() {
            self.run(Some(riders), events, &mut |run| run.touch(rider, before, report));
        }
    }

    /// Runs one server frame: each mechanism that moves or waits, in the order of the map, and then the delayed
    /// signals that are due.
    pub fn tick(&mut self, msec: u16, riders: &mut dyn Riders<S>, events: &mut dyn FnMut(Event<S>)) {
        let mut left = msec;
        while left > 0 && !self.state.is_idle() {
            let part = left.min(LONGEST_TICK_MSEC);
            self.run(Some(&mut *riders), events, &mut |run| run.tick(part));
            left -= part;
        }
    }

    /// Uses a mechanism, or all of a name, as a trigger would. Returns how many there are.
    ///
    /// Under [`Profile::Robust`] a wall that this switches on appears in the next tick, which knows where the riders are.
    pub fn fire<'t>(
        &mut self,
        target: impl Into<Target<'t>>,
        switch: Switch,
        events: &mut dyn FnMut(Event<S>),
    ) -> usize {
        self.send(target.into(), Signal::new(Message::Use(switch), None), None, events)
    }

    /// Uses mechanisms as [`Scene::fire`] does, on behalf of a rider, from whom a turning door then swings away.
    pub fn fire_by<'t>(
        &mut self,
        target: impl Into<Target<'t>>,
        switch: Switch,
        riders: &mut dyn Riders<S>,
        rider: usize,
        events: &mut dyn FnMut(Event<S>),
    ) -> usize {
        self.send(target.into(), Signal::new(Message::Use(switch), Some(rider)), Some(riders), events)
    }

    /// Sends a door, a button or a lift, or all of a name, to its open or its closed [end](Mechanisms::ends), even if it
    /// is locked or on its way to the other. One that is open already starts its wait again. Returns how many there are.
    pub fn set_open<'t>(
        &mut self,
        target: impl Into<Target<'t>>,
        open: bool,
        events: &mut dyn FnMut(Event<S>),
    ) -> usize {
        self.each(target.into(), events, &mut |run, id| {
            run.act(id, &mut |behaviour, run, this| match (this.status.phase, open) {
                (Phase::Opening, true) | (Phase::Closing | Phase::Closed, false) => {}
                (Phase::Open, true) => behaviour.stay_open(this),
                _ => behaviour.head_for(run, this, open),
            });
        })
    }

    /// Has a mechanism, or all of a name, ignore every use, touch and hit, or stop doing so. A move that is under way
    /// goes on. Returns how many there are.
    pub fn lock<'t>(&mut self, target: impl Into<Target<'t>>, locked: bool) -> usize {
        self.each(target.into(), &mut |_| {}, &mut |run, id| {
            run.act(id, &mut |_, _, this| this.status.locked = locked);
        })
    }

    /// Breaks a mechanism, or all of a name, even if it is locked. A breakable fires its targets, and anything else is
    /// removed. Returns how many there are.
    pub fn destroy<'t>(&mut self, target: impl Into<Target<'t>>, events: &mut dyn FnMut(Event<S>)) -> usize {
        self.each(target.into(), events, &mut |run, id| {
            run.act(id, &mut |behaviour, run, this| behaviour.destroyed(run, this));
        })
    }

    /// Deals damage to a mechanism, or all of a name. One that has lost its health breaks, or is set off, as its class
    /// is. Returns how many there are.
    pub fn damage<'t>(
        &mut self,
        target: impl Into<Target<'t>>,
        amount: u32,
        attacker: Option<usize>,
        events: &mut dyn FnMut(Event<S>),
    ) -> usize {
        self.each(target.into(), events, &mut |run, id| {
            run.act(id, &mut |behaviour, run, this| {
                let health = this.record.health.get();
                if health == 0 || this.status.off || run.refuses(this, attacker) {
                    return;
                }
                this.status.count = this.status.count.saturating_add(amount);
                if this.status.count >= health {
                    this.status.count = 0;
                    behaviour.shot(run, this, attacker);
                }
            });
        })
    }

    /// Has the next ticks take a [`Kind::Prop`] to `goal` in `msec`, pushing and carrying riders. Returns false if the
    /// mechanism is of another kind or the goal is out of range.
    pub fn move_to(&mut self, id: MechanismId, goal: Pose<S>, msec: u32) -> bool {
        let is_valid = self.mechanisms.kind(id) == Some(Kind::Prop) && goal.is_valid();
        if is_valid {
            self.run(None, &mut |_| {}, &mut |run| {
                run.act(id, &mut |_, _, this| this.begin_move(goal, msec.saturating_mul(STEPS_PER_MSEC)));
            });
        }
        is_valid
    }

    /// Takes on the [words](State::words) of a saved state, and puts every entity where they say. After an error
    /// nothing has changed.
    pub fn restore(&mut self, words: &[u32]) -> Result<(), StateError> {
        self.state.load(self.mechanisms, words)?;
        self.place_all();
        Ok(())
    }

    /// Puts everything as the map starts it, wherever the riders are.
    pub fn restart(&mut self) {
        self.state.restart(self.mechanisms);
        self.place_all();
    }

    /// Starts a round of Counter-Strike: doors, water, breakables, trains and vehicles go back to how they spawned,
    /// wherever the riders are.
    pub fn restart_round(&mut self) {
        if let Some(mut tables) = self.state.tables() {
            tables.spawn(self.mechanisms, |this| this.has(Record::RESTARTS) && !this.status.removed);
        }
        self.place_all();
    }

    fn place_all(&mut self) {
        self.run(None, &mut |_| {}, &mut |run| {
            let mechanisms = run.mechanisms;
            let has_entity =
                |&id: &MechanismId| mechanisms.record(id).and_then(|record| index(record.entity)).is_some();
            for id in mechanisms.ids().filter(has_entity) {
                if let Some(this) = run.state.view().load(mechanisms, id) {
                    run.place(&this);
                }
            }
        });
    }

    fn send(
        &mut self,
        target: Target<'_>,
        signal: Signal,
        riders: Option<&mut dyn Riders<S>>,
        events: &mut dyn FnMut(Event<S>),
    ) -> usize {
        let mechanisms = self.mechanisms;
        self.run(riders, events, &mut |run| match target {
            Target::Id(id) => run.act(id, &mut |behaviour, run, this| run.receive(behaviour, this, &signal)),
            Target::Name(text) => {
                if let Some(name) = mechanisms.find(text) {
                    run.send(Signal { name: Some(name), ..signal });
                    run.deliver(false);
                }
            }
        });
        self.each(target, &mut |_| {}, &mut |_, _| {})
    }

    /// Does something for each mechanism of a target, and counts them.
    fn each(
        &mut self,
        target: Target<'_>,
        events: &mut dyn FnMut(Event<S>),
        action: &mut dyn FnMut(&mut Run<'_, S>, MechanismId),
    ) -> usize {
        let (one, name) = match target {
            Target::Id(id) => (self.mechanisms.id(id.index()), ""),
            Target::Name(name) => (None, name),
        };
        let mut count = 0;
        self.run(None, events, &mut |run| {
            for id in run.mechanisms.named(name).chain(one) {
                action(run, id);
                count += 1;
            }
        });
        count
    }

    #[inline(never)]
    fn run(
        &mut self,
        riders: Option<&mut dyn Riders<S>>,
        events: &mut dyn FnMut(Event<S>),
        body: &mut dyn FnMut(&mut Run<'_, S>),
    ) {
        let Some(tables) = self.state.tables() else { return };
        let sees_riders = riders.is_some();
        let mut nobody: [Rider<S>; 0] = [];
        let riders: &mut dyn Riders<S> = match riders {
            Some(riders) => riders,
            None => &mut nobody,
        };
        let mut run = Run::new(self.mechanisms, tables, &mut self.geometry, riders, self.rules, events);
        run.sees_riders = sees_riders;
        body(&mut run);
    }
}
