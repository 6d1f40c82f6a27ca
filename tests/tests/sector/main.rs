//! Sector levels: the reader, the sweep, movement and moving geometry.

mod archives;
mod bad_maps;
mod baked;
mod corpus;
mod crowds;
mod faults;
mod formats;
mod games;
mod machinery;
mod movement;
mod properties;
mod slopes;
mod specials;
mod sweeps;
mod tricks;

use hulltrace::Scalar;
use hulltrace::sector::{Command, Event, Movement, Mover, Query, Size, Thing, Trace, World};
use hulltrace_maps::{SectorMap, builtin};
use hulltrace_tests::sector::draft::load;
use hulltrace_tests::sector::{exact, number, vector};

const PLAYER: [i16; 2] = [16, 56];
const RAY: [i16; 2] = [0, 0];

fn yard<S: Scalar>() -> SectorMap<S> {
    load(builtin::YARD)
}

fn size<S: Scalar>([radius, height]: [i16; 2]) -> Size<S> {
    Size::new(number(radius), number(height))
}

fn sweep<S: Scalar, N: Into<f64>>(world: &World<'_, S>, box_size: [i16; 2], start: [N; 3], end: [N; 3]) -> Trace<S> {
    world.trace(&Query::new(size(box_size), vector(start), vector(end))).unwrap()
}

/// Checks a vector against one that may be up to a skin away on each axis.
#[track_caller]
fn assert_near(found: [impl Into<f64>; 3], expected: [impl Into<f64>; 3]) {
    let (found, expected) = (exact(found), exact(expected));
    assert!((0..3).all(|axis| (found[axis] - expected[axis]).abs() <= 0.0625), "{found:?} is not {expected:?}");
}

/// A level in play, with one mover that has a thing.
struct Game<S: Scalar> {
    map: SectorMap<S>,
    mover: Mover<S>,
    events: Vec<Event>,
    crushes: usize,
}

impl<S: Scalar> Game<S> {
    fn new(mut map: SectorMap<S>, origin: [impl Into<f64>; 3]) -> Self {
        let mover = Movement::default().locate(&map.world(), Mover::new(vector(origin))).unwrap();
        let id = map.parts_mut().2.insert(Thing::new(mover.size(), mover.origin())).unwrap();
        Self { map, mover: mover.with_thing(id), events: Vec::new(), crushes: 0 }
    }

    fn play(&mut self, tics: usize, command: Command<S>) -> &mut Self {
        let (level, state, things) = self.map.parts_mut();
        for _ in 0..tics {
            state.tic(level, things, |_| self.crushes += 1);
            let note = |event| {
                self.events.push(event);
                true
            };
            assert!(!Movement::default().play(level, state, things, &mut self.mover, &command, note).unwrap().stuck());
        }
        self
    }

    fn wait(&mut self, tics: usize) -> &mut Self {
        self.play(tics, Command::new())
    }

    fn run(&mut self, tics: usize, yaw: i32) -> &mut Self {
        self.play(tics, Command::new().looking(number(yaw)).moving(number(50), number(0)))
    }

    fn press(&mut self, yaw: i32) -> &mut Self {
        self.play(1, Command::new().looking(number(yaw)).using(true))
    }

    /// One tic at this velocity.
    fn fling(&mut self, velocity: [impl Into<f64>; 3]) -> &mut Self {
        self.mover = self.mover.with_velocity(vector(velocity));
        self.wait(1)
    }

    fn at(&self) -> [f64; 3] {
        exact(self.mover.origin())
    }
}
