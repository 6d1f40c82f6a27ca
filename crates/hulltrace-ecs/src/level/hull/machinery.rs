//! Drives the core's mechanisms, and notes what they change.

use super::riders::{Cache, CrowdRiders};
use super::{Frames, HullSimulation};
use crate::Input;
use crate::bounds::widen;
use crate::crowd::Crowd;
use crate::level::{Change, Machinery, PendingEvent, Properties};
use crate::mechanism::{Action, Request};
use hulltrace::Scalar;
use hulltrace::hull::Slot;
use hulltrace::mechanism::{Event, MechanismId, Mechanisms, Pose, Rider, Riders, Scene, State, Switch};
use hulltrace_maps::HullMap;

/// Room for this many events is kept ready.
const USUAL_EVENTS: usize = 64;

type OwnScene<'a, S> = Scene<'a, S, Vec<u32>, Vec<Slot<S>>>;

pub(super) struct Running<S: Scalar> {
    state: State<S, Vec<u32>>,
    riders: Cache<S>,
    /// What the crowd has not been told yet.
    events: Vec<Event<S>>,
    changed: Changed,
}

/// The mechanisms that may differ from their components.
struct Changed {
    ids: Vec<MechanismId>,
    is_listed: Vec<bool>,
}

impl Changed {
    fn add(&mut self, ids: impl IntoIterator<Item = MechanismId>) {
        self.ids.extend(ids.into_iter().filter(|id| !std::mem::replace(&mut self.is_listed[id.index()], true)));
    }

    fn pop(&mut self) -> Option<MechanismId> {
        self.ids.pop().inspect(|id| self.is_listed[id.index()] = false)
    }
}

impl<S: Scalar> Running<S> {
    pub(super) fn new(map: &HullMap<S>) -> Self {
        let count = map.mechanisms().len();
        let mut changed = Changed { ids: Vec::with_capacity(count), is_listed: vec![false; count] };
        changed.add(map.mechanisms().ids());
        Self { state: map.state().clone(), riders: Cache::default(), events: Vec::with_capacity(USUAL_EVENTS), changed }
    }

    pub(super) fn state(&self) -> &State<S, Vec<u32>> {
        &self.state
    }
}

impl<S: Scalar> HullSimulation<S> {
    /// Has the core act on the scene. With no crowd there are no riders, and the events wait for a call that has one.
    fn act<T>(
        &mut self,
        crowd: Option<(&mut Crowd, &Properties)>,
        action: impl FnOnce(&mut OwnScene<'_, S>, &mut dyn Riders<S>, &mut dyn FnMut(Event<S>)) -> T,
    ) -> Option<T> {
        let Running { state, riders, events, changed } = self.running.as_mut()?;
        let mechanisms = self.map.mechanisms();
        let scene = Scene::new(self.map.level(), mechanisms, state, &mut self.brushes.entities);
        let mut scene = scene.with_profile(self.profile).with_rules(self.movement.rules());
        let mut note = |event: Event<S>| {
            changed.add(event.mechanism);
            events.push(event);
        };
        let Some((crowd, properties)) = crowd else {
            return Some(action(&mut scene, &mut [] as &mut [Rider<S>; 0], &mut note));
        };
        let mut riders = CrowdRiders::new(crowd, properties, riders);
        let outcome = action(&mut scene, &mut riders, &mut note);
        riders.finish();
        for Event { kind, mechanism, rider, .. } in events.drain(..) {
            let mover = rider.and_then(|number| crowd.entity_of_rider(number));
            crowd.mechanism_events.push(PendingEvent { kind: kind.map(Into::into), mechanism, mover });
        }
        Some(outcome)
    }

    /// Takes on a saved state, unless it is not of this level.
    pub(super) fn restore(&mut self, words: &[u32]) -> Option<()> {
        self.act(None, |scene, _, _| scene.restore(words))?.ok()?;
        let running = self.running.as_mut()?;
        running.events.clear();
        running.changed.add(self.map.mechanisms().ids());
        Some(())
    }

    /// Destroys each mechanism whose brush model the game has taken away, or it would put that back.
    pub(super) fn remove_orphans(&mut self) {
        let orphans = self.brushes.own_ids.iter().filter(|&&id| self.brushes.index_of(id).is_none());
        for id in Vec::from_iter(orphans.filter_map(|&id| self.map.mechanisms().of_entity(id))) {
            self.act(None, |scene, _, events| scene.destroy(id, events));
        }
    }

    fn note_awake(&mut self) {
        if let Some(Running { state, changed, .. }) = &mut self.running {
            changed.add(state.awake());
        }
    }
}

impl<S: Scalar> Machinery for HullSimulation<S> {
    fn obey(&mut self, request: &Request, crowd: &mut Crowd, properties: &Properties) {
        let rider = request.by.and_then(|mover| crowd.rider_of_entity(mover));
        let target = request.target();
        self.act(Some((crowd, properties)), |scene, riders, events| match (request.action, rider) {
            (Action::Fire, Some(rider)) => scene.fire_by(target, Switch::Toggle, riders, rider, events),
            (Action::Fire, None) => scene.fire(target, Switch::Toggle, events),
            (Action::SetOpen(is_open), _) => scene.set_open(target, is_open, events),
            (Action::Lock(is_locked), _) => scene.lock(target, is_locked),
            (Action::Destroy, _) => scene.destroy(target, events),
            (Action::Damage(amount), _) => scene.damage(target, amount, rider, events),
        });
    }

    fn tick(&mut self, msec: u32, crowd: &mut Crowd, properties: &Properties) {
        self.note_awake();
        self.act(Some((crowd, properties)), |scene, riders, events| scene.tick(msec as u16, riders, events));
    }

    fn use_key(&mut self, place: usize, input: &Input, msec: u32, crowd: &mut Crowd, properties: &Properties) {
        let command = Self::player(&crowd.mover(place).state).and_then(|player| self.command(&player, input, msec));
        let rider = crowd.rider_at(place);
        self.act(Some((crowd, properties)), |scene, riders, events| {
            command.inspect(|command| scene.use_key(riders, rider, command, input.using, events));
        });
    }

    fn touch(&mut self, place: usize, frames: &Frames, index: usize, crowd: &mut Crowd, properties: &Properties) {
        let Some(frame) = frames.get::<S>(index) else { return };
        let rider = crowd.rider_at(place);
        self.act(Some((crowd, properties)), |scene, riders, events| {
            scene.touch(riders, rider, &frame.before, &frame.command, &frame.report, events);
        });
    }

    fn take_changes(&mut self, visit: &mut dyn FnMut(Change)) {
        self.note_awake();
        let Some(Running { state, changed, .. }) = &mut self.running else { return };
        let mechanisms = self.map.mechanisms();
        while let Some(id) = changed.pop() {
            let entity = mechanisms.entity(id);
            let brush = entity.and_then(|entity| self.brushes.index_of(entity).zip(self.brushes.component(entity)));
            visit(Change { id, brush, openness: openness(mechanisms, state, id) });
        }
    }
}

/// How far a door, a lift or a button is from where it rests towards its other end, from 0 to 1.
fn openness<S: Scalar>(mechanisms: &Mechanisms<'_, S>, state: &State<S, Vec<u32>>, id: MechanismId) -> Option<f64> {
    let [rest, end] = mechanisms.ends(id)?;
    let from_rest = |pose: Pose<S>| {
        (widen(pose.origin) - widen(rest.origin)).length() + (widen(pose.angles) - widen(rest.angles)).length()
    };
    let whole = from_rest(end);
    Some(if whole > 0.0 { (from_rest(state.pose(mechanisms, id)?) / whole).min(1.0) } else { 0.0 })
}
