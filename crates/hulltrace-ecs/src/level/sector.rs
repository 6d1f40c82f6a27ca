//! Sector levels: Doom's movement at 35 tics a second, with the level's own doors, lifts and teleporters.

use super::{
    Destination, Event, Fixtures, Level, LineEvent, Log, PlaneCache, Properties, Shift, Simulation, Step, Surface,
};
use crate::bounds::{Bounds, Impact, narrow, widen};
use crate::crowd::{Body, Near};
use crate::mover::{Form, STATE_WORDS};
use crate::snapshot::Hash;
use crate::{Contact, MapObject, Mover, Pace, Pose, TraceError};
use glam::DVec3;
use hulltrace::convex::Outlines;
use hulltrace::hull::Contents;
use hulltrace::movement::Sweep;
use hulltrace::saved::Save;
use hulltrace::sector::{self, Class, Command, Filter, Movement, Query, Side, Size, Slot};
use hulltrace::sector::{State, TIC_RATE, Thing, ThingId, Things, World};
use hulltrace::{Aabb, Scalar};
use hulltrace_maps::{LevelKind, SectorMap};
use std::any::Any;
use std::convert::Infallible;
use std::sync::{Arc, OnceLock};
use zerocopy::IntoBytes;

/// The most bodies that one tic sees. One that it does not see still stops it.
const MAX_NEAR: usize = 24;

/// The most that the rules take for gravity or for a speed, in units a tic.
const TOP_SPEED: f64 = 2048.0;

/// Above the feet, in units.
const EYE: f64 = 41.0;

const CONTACTS: [(Contact, sector::Trigger); 3] = [
    (Contact::Crossed, sector::Trigger::Cross),
    (Contact::Bumped, sector::Trigger::Bump),
    (Contact::Used, sector::Trigger::Use),
];

#[derive(Clone)]
struct SectorSimulation<S: Scalar> {
    map: Arc<SectorMap<S>>,
    movement: Movement<S>,
    state: State<S, Vec<u32>>,
    /// The movers as the level's machinery knows them, and the place in the crowd of each.
    things: Things<S, Vec<Slot<S>>>,
    capacity: usize,
    owners: Vec<usize>,
}

impl Level {
    /// A sector level with constants of your own. Its monsters and other things block nothing.
    pub fn sector<S: Scalar>(map: SectorMap<S>, movement: Movement<S>) -> Self {
        let settings = movement.settings();
        // Thrust and friction balance at the speed of a run.
        let thrust = f64::from(Command::<S>::RUN) * settings.thrust.into();
        let run_speed = (thrust / (1.0 - settings.friction.into())).min(TOP_SPEED) * f64::from(TIC_RATE);
        let properties = Properties {
            form: Form::of(&sector::Mover::new([S::default(); 3])),
            fingerprint: OnceLock::new(),
            run_speed,
            step_height: settings.step_height.into(),
            kind: LevelKind::Sector,
            step_rate: TIC_RATE,
            range: S::RANGE.into(),
            smallest_move: None,
            lowest: f64::NEG_INFINITY,
            sizes: [box_of(Size::<S>::player()); 2],
            max_speed_gain: (2.0 * f64::from(Command::<S>::RUN) * settings.thrust.into())
                .max(settings.jump_speed.into())
                * f64::from(TIC_RATE),
            max_instant_shift: DVec3::new(0.25, 0.25, settings.step_height.into() + 1.0),
            spawn_points: map.spawn_points().iter().map(|point| widen(point.origin).into()).collect(),
            spawn_yaws: map.spawn_points().iter().map(|point| point.yaw.into()).collect(),
            fixtures: Fixtures::of_objects(map.objects(), MapObject::in_space),
        };
        let state = map.new_state();
        let things = Things::new(Vec::new());
        let owners = Vec::new();
        let simulation = SectorSimulation { map: Arc::new(map), movement, state, things, capacity: 0, owners };
        Self::new(Box::new(simulation), Arc::new(properties))
    }

    /// The doors, lifts and polyobjects as they stand now, if this is a sector level in backend `S`.
    pub fn sector_state<S: Scalar>(&self) -> Option<&State<S, Vec<u32>>> {
        Some(&self.as_sector::<S>()?.state)
    }

    /// The rules that movers follow, if this is a sector level in backend `S`.
    pub fn sector_movement<S: Scalar>(&self) -> Option<&Movement<S>> {
        Some(&self.as_sector::<S>()?.movement)
    }

    /// A placed mover as the core has it, if this is a sector level in backend `S`.
    pub fn sector_mover<S: Scalar>(&self, mover: &Mover) -> Option<sector::Mover<S>> {
        self.as_sector::<S>().filter(|_| mover.is_placed()).and_then(|_| SectorSimulation::player(&mover.state))
    }

    fn as_sector<S: Scalar>(&self) -> Option<&SectorSimulation<S>> {
        (&*self.simulation as &dyn Any).downcast_ref()
    }
}

fn box_of<S: Scalar>(Size { radius, height }: Size<S>) -> Bounds {
    let corner = widen([radius, radius, height]);
    Bounds { min: -corner.with_z(0.0), max: corner }
}

/// The least thing that holds a box.
fn thing_of<S: Scalar>(bounds: &Bounds) -> Option<Thing<S>> {
    let extent = bounds.max - bounds.min;
    let [radius, _, height] = narrow(DVec3::new(extent.x.max(extent.y) / 2.0, 0.0, extent.z))?;
    Some(Thing::new(Size::new(radius, height), narrow(bounds.centre().with_z(bounds.min.z))?))
}

impl<S: Scalar> SectorSimulation<S> {
    fn world(&self) -> World<'_, S> {
        World::new(self.map.level()).with_state(&self.state)
    }

    /// The mover, standing for a player.
    fn with_player(mover: &Mover, player: &sector::Mover<S>) -> Mover {
        let mut mover = Mover {
            origin: widen(player.origin()),
            velocity: widen(player.velocity()) * f64::from(TIC_RATE),
            size: box_of(player.size()),
            eye: if mover.own_size.is_some() { mover.eye } else { EYE },
            on_ground: player.on_ground(),
            ..*mover
        };
        mover.hold(player);
        mover
    }

    /// The rules at this pace.
    fn paced(&self, pace: Pace) -> Option<Movement<S>> {
        if pace == Pace::NORMAL {
            return Some(self.movement);
        }
        let mut settings = *self.movement.settings();
        settings.thrust = S::from_f64((settings.thrust.into() * pace.speed()).min(1.0))?;
        settings.gravity = S::from_f64((settings.gravity.into() * pace.gravity()).min(TOP_SPEED))?;
        Movement::new(settings).ok()
    }

    fn player(state: &[u32; STATE_WORDS]) -> Option<sector::Mover<S>> {
        sector::Mover::from_body(state)
    }
}

impl<S: Scalar> Simulation for SectorSimulation<S> {
    fn fork(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }

    fn map(&self) -> &dyn Any {
        &*self.map
    }

    fn hash_geometry(&self, hash: &mut Hash) {
        let parts = self.map.level().parts();
        hash.bytes(parts.lines.as_bytes());
        hash.bytes(parts.heights.as_bytes());
    }

    fn describe(&self, mover: &Mover) -> Option<Mover> {
        Some(Self::with_player(mover, &Self::player(&mover.state)?))
    }

    fn put(&self, mover: &Mover, origin: DVec3, velocity: DVec3) -> Option<Mover> {
        let player =
            if mover.is_placed() { Self::player(&mover.state)? } else { sector::Mover::new([S::default(); 3]) };
        let player = player.with_size(thing_of(&mover.size)?.size()).with_origin(narrow(origin)?);
        Some(Self::with_player(mover, &player.with_velocity(narrow(velocity / f64::from(TIC_RATE))?)))
    }

    fn airborne(&self, mover: &Mover) -> Option<Mover> {
        let player = Self::player(&mover.state)?;
        let fresh = sector::Mover::new(player.origin()).with_size(player.size()).with_velocity(player.velocity());
        Some(Self::with_player(mover, &fresh))
    }

    fn contents(&self, point: DVec3) -> Contents {
        let test = narrow(point).map(|point| self.world().test_position(Size::POINT, point));
        if test == Some(Ok(None)) { Contents::EMPTY } else { Contents::SOLID }
    }

    fn holder(&self, mover: &Mover) -> Option<Surface> {
        let test = |(thing, origin): (Thing<S>, _)| self.world().test_position(thing.size(), origin);
        (thing_of(&mover.size).zip(narrow(mover.origin)).map(test) != Some(Ok(None))).then_some(Surface::Level)
    }

    fn step(&self, mover: &mut Mover, step: &Step<'_>, _: &mut PlaneCache, log: &mut Log) -> Option<()> {
        let Step { input, near, .. } = *step;
        let mut player = Self::player(&mover.state)?;
        let movement = self.paced(step.pace)?;
        let run = f64::from(Command::<S>::RUN);
        let [forward, side, yaw] = narrow(widen([input.forward, input.side, input.yaw]) * DVec3::new(run, run, 1.0))?;
        let command = Command::new().looking(yaw).moving(forward, side).jumping(input.jump).using(input.using);

        let mut slots = [Slot::EMPTY; MAX_NEAR];
        let mut places = [0; MAX_NEAR];
        let mut things = Things::new(&mut slots[..near.len().min(MAX_NEAR)]);
        for (place, body) in near.iter() {
            // A thing is square, so a body of any other size than a mover's answers for itself.
            let is_plain = body.prop.is_none() && body.bounds.max - body.bounds.min == mover.size.max - mover.size.min;
            let thing = thing_of(&body.bounds).map(|thing| if is_plain { thing } else { thing.with_shape(place) });
            thing.and_then(|thing| things.insert(thing).ok()).into_iter().for_each(|id| places[id.index()] = place);
        }
        let world = self.world().with_things(&things).with_shapes(&near);
        let surface = |body| match body {
            sector::Body::Thing(id) => Surface::Body(places[id.index()]),
            _ => Surface::Level,
        };
        for _ in 0..step.count {
            let report = movement.frame(&world, &mut player, &command).ok()?;
            let touches = report.touches().chain(report.ground().filter(|_| !mover.on_ground));
            log.events.extend(touches.map(|body| Event::Touch(surface(body), None)));
            let ground = player.on_ground().then(|| report.ground().map_or(Surface::Level, surface));
            log.note_footing(mover, ground, report.jumped());
            if report.stuck() {
                log.events.push(Event::Stuck);
            }
            *mover = Self::with_player(mover, &player);
            log.events.extend(report.events(self.map.level()).filter_map(|event| {
                let &(contact, _) = CONTACTS.iter().find(|pair| pair.1 == event.trigger)?;
                Some(Event::Line(LineEvent { line: event.line, from_front: event.side == Side::Front, contact }))
            }));
        }
        Some(())
    }

    fn trace(&self, start: &Pose, end: DVec3, _: &[usize]) -> Result<Option<(Impact, Option<usize>)>, TraceError> {
        let class = if start.size == Bounds::POINT { Class::Hitscan } else { Class::Player };
        let size = thing_of::<S>(&start.size).ok_or(TraceError::BadBox)?.size();
        let to_feet = start.size.centre().with_z(start.size.min.z);
        let (from, to) = narrow(start.origin + to_feet).zip(narrow(end + to_feet)).ok_or(TraceError::OutOfRange)?;
        let world = self.world().with_filter(Filter::WORLD_ONLY.for_class(class));
        let trace = world.trace(&Query::new(size, from, to)).map_err(|error| match error {
            sector::QueryError::BadMover => TraceError::BadBox,
            _ => TraceError::OutOfRange,
        })?;
        let normal = trace.normal().filter(|_| !trace.start_solid());
        let impact =
            normal.map_or(Impact::INSIDE, |normal| Impact { fraction: trace.fraction().into(), normal: widen(normal) });
        Ok(trace.hit().map(|_| (impact, None)))
    }

    fn activate(&mut self, lines: &mut dyn Iterator<Item = LineEvent>) -> Option<Destination> {
        let events = lines.filter_map(|LineEvent { line, from_front, contact }| {
            let &(_, trigger) = CONTACTS.iter().find(|pair| pair.0 == contact)?;
            let side = if from_front { Side::Front } else { Side::Back };
            Some(sector::Event::new(line, side, trigger, Class::Player))
        });
        // No teleporter is refused, since the crowd finds room near a far end that is taken.
        self.state.activate_in_order(self.map.level(), events, |_, origin, yaw| {
            Some(Destination { origin: widen(origin), yaw: Some(yaw.into()) })
        })
    }

    fn operate(&mut self, tics: u32, movers: &[Body], shifts: &mut Vec<(usize, Shift)>) {
        if movers.len() > self.capacity {
            self.capacity = movers.len().next_power_of_two();
            self.things = Things::new(vec![Slot::EMPTY; self.capacity]);
            self.owners = Vec::with_capacity(self.capacity);
        }
        (0..self.owners.len() as u32).for_each(|index| _ = self.things.remove(ThingId::from_index(index)));
        self.owners.clear();
        let is_in =
            |&place: &usize| thing_of(&movers[place].bounds).is_some_and(|thing| self.things.insert(thing).is_ok());
        self.owners.extend((0..movers.len()).filter(is_in));
        for _ in 0..tics {
            let crushed = |crush: sector::Crush| shifts.push((self.owners[crush.thing.index()], Shift::Crushed));
            self.state.tic(self.map.level(), &mut self.things, crushed);
        }
        for ((_, thing), &place) in self.things.iter().zip(&self.owners) {
            if box_of(thing.size()).moved(widen(thing.origin())) != movers[place].bounds {
                shifts.push((place, Shift::To(widen(thing.origin()))));
            }
        }
    }

    fn save(&self, words: &mut Vec<u32>) {
        words.extend(self.state.words().iter().map(|&word| u32::from_le(word)));
    }

    fn load(&mut self, words: &[u32]) -> Option<()> {
        self.state.load(self.map.level(), &Vec::from_iter(words.iter().map(|word| word.to_le()))).ok()
    }
}

/// A shape's number is its body's place in the crowd.
impl<S: Scalar> Outlines<S> for Near<'_> {
    fn sweep(&self, place: u32, mover: &Aabb<S>, start: [S; 3], end: [S; 3]) -> Sweep<S, ()> {
        let space = Bounds::of(*mover).moved(widen(start));
        let empty_level = |_| Ok::<_, Infallible>(Sweep::Clear);
        let Ok(sweep) = self.only(&place).sweep_with(&space, start, end, drop, empty_level);
        sweep
    }

    /// A body that a mover begins its move in is not among those near, so there is nothing to push it out of.
    fn push_out(&self, place: u32, mover: &Aabb<S>, at: [S; 3]) -> Option<[S; 3]> {
        self.only(&place).overlaps(&Bounds::of(*mover).moved(widen(at))).then(Default::default)
    }
}
