//! A game that runs a map's mechanisms, as a user's would.

use crate::{narrow, widen};
use hulltrace::Scalar;
use hulltrace::hull::{Profile, Slot};
use hulltrace::mechanism::{Event, EventKind, MechanismId, Rider, Scene, Switch};
use hulltrace::movement::{Command, Movement, Player, Rules};
use hulltrace_maps::HullMap;
use hulltrace_maps::bsp::{Bsp, Placement};

/// A map, its players and all that has happened. Each frame plays every player's command, and then a tick.
pub struct Game<S: Scalar> {
    /// The map.
    pub map: HullMap<S>,
    /// The players.
    pub riders: Vec<Rider<S>>,
    /// The rules of their movement.
    pub movement: Movement<S>,
    /// The rules of the trace.
    pub profile: Profile,
    /// What every player does in each frame. Its length is the frame's.
    pub command: Command<S>,
    /// Whether they hold the use key.
    pub use_held: bool,
    /// The milliseconds played.
    pub msec: u32,
    /// Each event, with the time at the end of its frame.
    pub events: Vec<(u32, Event<S>)>,
}

impl<S: Scalar> Game<S> {
    /// A game with frames of 10 ms and no players, under Counter-Strike's rules or, in a Quake map, QuakeWorld's.
    pub fn new(file: &[u8]) -> Self {
        Self::placed(file, &Placement::default())
    }

    /// A game whose entities are placed in another way.
    pub fn placed(file: &[u8], placement: &Placement) -> Self {
        Self::on(HullMap::from_bsp(&Bsp::parse(file).unwrap(), 0, placement).unwrap())
    }

    /// A game on a map that has been loaded.
    pub fn on(map: HullMap<S>) -> Self {
        let is_quake = map.level().parts().quake_boxes;
        Self {
            map,
            riders: Vec::new(),
            movement: Movement::for_rules(if is_quake { Rules::QuakeWorld } else { Rules::CounterStrike }),
            profile: if is_quake { Profile::QuakeWorld } else { Profile::GoldSrc },
            command: Command::new(10),
            use_held: false,
            msec: 0,
            events: Vec::new(),
        }
    }

    /// Adds a player at rest whose feet are 1/32 unit above a point.
    #[must_use]
    pub fn with_player(mut self, [x, y, z]: [f32; 3]) -> Self {
        let height = if self.map.level().parts().quake_boxes { 24.0 } else { 36.0 };
        let player = Player::new(narrow([x, y, z + height + 0.03125]));
        self.riders.push(Rider::new(self.movement.locate(&self.map.world(), player).unwrap()));
        self
    }

    /// Has the players face a yaw, and want to go that way at a speed.
    pub fn steer(&mut self, yaw: i16, speed: i16) -> &mut Self {
        let none = S::default();
        self.command = self.command.looking(none, S::from_int(yaw)).moving(S::from_int(speed), none, none);
        self
    }

    /// Does something to the scene, and keeps the events.
    pub fn with_scene<T>(
        &mut self,
        act: impl FnOnce(&mut Stage<'_, S>, &mut Vec<Rider<S>>, Listener<'_, S>) -> T,
    ) -> T {
        let mut scene = self.map.scene().with_profile(self.profile).with_rules(self.movement.rules());
        act(&mut scene, &mut self.riders, &mut |event| self.events.push((self.msec, event)))
    }

    /// Plays one frame.
    pub fn frame(&mut self) {
        let (movement, command, use_held) = (self.movement, self.command, self.use_held);
        self.msec += u32::from(command.msec);
        self.with_scene(|scene, riders, events| {
            for rider in 0..riders.len() {
                scene.frame(&movement, riders, rider, &command, use_held, events).unwrap();
            }
            scene.tick(command.msec, riders, events);
        });
    }

    /// Plays until this many milliseconds from the start.
    pub fn until(&mut self, msec: u32) -> &mut Self {
        assert!(self.msec <= msec, "{msec} ms is past");
        while self.msec < msec {
            self.frame();
        }
        self
    }

    /// Plays one frame with the use key down.
    pub fn press_use(&mut self) -> &mut Self {
        self.use_held = true;
        self.frame();
        self.use_held = false;
        self
    }

    /// Toggles all of a name.
    pub fn fire(&mut self, name: &str) -> &mut Self {
        self.send(name, Switch::Toggle)
    }

    /// Uses all of a name, of which there must be some.
    pub fn send(&mut self, name: &str, switch: Switch) -> &mut Self {
        assert!(self.with_scene(|scene, _, events| scene.fire(name, switch, events)) > 0, "nothing is named {name}");
        self
    }

    /// Deals damage to the mechanism of a model.
    pub fn shoot(&mut self, model: u32, amount: u32) -> &mut Self {
        let id = self.id(model);
        self.with_scene(|scene, _, events| scene.damage(id, amount, None, events));
        self
    }

    /// The mechanism of a brush model.
    pub fn id(&self, model: u32) -> MechanismId {
        let mechanisms = self.map.mechanisms();
        mechanisms.ids().find(|&id| mechanisms.model(id) == Some(model)).expect("the model is a mechanism's")
    }

    /// The origin of a model's mechanism, after checking that its entity is there too.
    pub fn origin(&self, model: u32) -> [f64; 3] {
        let (mechanisms, id) = (self.map.mechanisms(), self.id(model));
        let origin = self.map.state().pose(mechanisms, id).unwrap().origin;
        assert!(mechanisms.entity(id).is_none_or(|entity| self.map.entities().get(entity).unwrap().origin() == origin));
        widen(origin)
    }

    /// The pitch, yaw and roll of a model's mechanism.
    pub fn angles(&self, model: u32) -> [f64; 3] {
        widen(self.map.state().pose(self.map.mechanisms(), self.id(model)).unwrap().angles)
    }

    /// Whether a model's mechanism is on.
    pub fn is_on(&self, model: u32) -> bool {
        self.map.state().is_on(self.id(model))
    }

    /// The first player.
    pub fn player(&self) -> Player<S> {
        self.riders[0].player
    }

    /// The times of the events of one kind, by its name, that a model's mechanism has caused.
    pub fn times(&self, model: u32, kind: &str) -> Vec<u32> {
        let is_wanted = |event: &Event<S>| event.mechanism == Some(self.id(model)) && event.kind.name() == kind;
        self.events.iter().filter(|(_, event)| is_wanted(event)).map(|&(msec, _)| msec).collect()
    }

    /// The times at which a name has been fired.
    pub fn firings(&self, wanted: &str) -> Vec<u32> {
        self.fired().into_iter().filter(|(_, name)| *name == wanted).map(|(msec, _)| msec).collect()
    }

    /// Every name that has been fired, with its time.
    pub fn fired(&self) -> Vec<(u32, &str)> {
        let name = |event: &Event<S>| match event.kind {
            EventKind::Fired { name } => Some(self.map.mechanisms().text(name)),
            _ => None,
        };
        self.events.iter().filter_map(|(msec, event)| Some((*msec, name(event)?))).collect()
    }

    /// The crushing damage that has been due, with its time.
    pub fn crushes(&self) -> Vec<(u32, i32)> {
        let crush = |&(msec, event): &(u32, Event<S>)| match event.kind {
            EventKind::Blocked { damage } if damage != 0 => Some((msec, damage)),
            _ => None,
        };
        self.events.iter().filter_map(crush).collect()
    }

    /// Whether no player is in solid.
    pub fn are_all_free(&self) -> bool {
        let world = self.map.world().with_profile(self.profile);
        self.riders.iter().all(|rider| world.test_position(rider.player.hull(), rider.player.origin()) == Ok(None))
    }
}

type Stage<'a, S> = Scene<'a, S, Vec<u32>, Vec<Slot<S>>>;
type Listener<'a, S> = &'a mut dyn FnMut(Event<S>);
