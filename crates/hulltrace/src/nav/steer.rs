//! Steering along one straight leg. The builder proves every edge with this, and the follower walks with it.

use super::raw::{Header, number};
use crate::geometry::{each, flat};
use crate::scalar::{Number, Scalar};
use crate::sector::{Class, Command, Filter, Movement, Mover, Report, Settings, Size, World};

/// The sideways push of a running player.
const STRAFE: i16 = 40;

/// The speed at which a mover takes off, in units a tic.
const JUMP_RUN: i16 = 3;

/// A leg may take this many tics, and one more for each unit of its length.
const SPARE_TICS: u32 = 200;

/// A mover's box and rules, and what steering derives from them.
#[derive(Clone, Copy, Debug)]
pub struct Gait<S: Scalar> {
    pub(super) movement: Movement<S>,
    pub(super) size: Size<S>,
    /// The speed gained in a tic of running.
    push: S,
    brake: S,
    hang: S,
}

/// One straight walk, in progress.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg<S> {
    /// Its z is that of the lowest floor that the mover should come down on.
    pub(super) target: [S; 3],
    /// The speed at which to pass the target. At 0 the mover stops on it.
    pace: S,
    /// Until the mover has jumped: how far from the target it meets the ledge.
    ledge: Option<S>,
    nearest: S,
    /// Tics since it last came nearer.
    idle: u32,
    tics_left: u32,
}

/// What a leg asks for next.
pub(super) enum Stride<S> {
    Go(Command<S>),
    Reached,
    Stuck,
}

impl<S: Scalar> Gait<S> {
    /// `None` if a value is out of range.
    pub fn new(header: &Header) -> Option<Self> {
        let length = |index: usize| number::<S>(header.settings[index]);
        let settings = Settings {
            gravity: length(0),
            thrust: length(1),
            friction: number(header.settings[2]),
            stop_speed: length(3),
            max_speed: length(4),
            jump_speed: length(5),
            step_height: length(6),
            max_drop: length(7),
            floor_normal: number(header.settings[8]),
            use_range: length(9),
        };
        let movement = Movement::new(settings).ok()?;
        let [radius, height, brake, hang] =
            [header.size[0], header.size[1], header.brake, header.hang].map(number::<S>);
        let push = settings.thrust.times(S::from_int(Command::<S>::RUN));
        let is_valid = [radius, height, brake, hang, push].iter().all(|&own| own > S::ZERO && own <= S::from_int(2048));
        is_valid.then_some(Self { movement, size: Size::new(radius, height), push, brake, hang })
    }

    /// The rules that it moves by.
    pub fn movement(&self) -> &Movement<S> {
        &self.movement
    }

    /// The geometry of a world, as a player meets it.
    pub fn geometry<'a>(&self, world: World<'a, S>) -> World<'a, S> {
        world.with_filter(Filter::WORLD_ONLY.for_class(Class::Player))
    }

    /// Walks a leg from rest in a world that does not change, and returns the mover at its end. `watch` sees each
    /// tic, and ends the walk by returning `false`.
    pub fn rehearse(
        &self,
        world: &World<'_, S>,
        from: [S; 3],
        mut leg: Leg<S>,
        mut watch: impl FnMut(&Mover<S>, &Report<S>) -> bool,
    ) -> Option<Mover<S>> {
        /// Less than a follower has, so that what is proved is well within its means.
        const PATIENCE: u32 = 3;
        let mut mover = self.movement.locate(world, Mover::new(from).with_size(self.size)).ok()?;
        let mut yaw = S::ZERO;
        // A leg is stuck once its tics have run out.
        loop {
            match leg.steer(self, &mover, &mut yaw, PATIENCE) {
                Stride::Reached => return Some(mover),
                Stride::Stuck => return None,
                Stride::Go(command) => {
                    let report = self.movement.frame(world, &mut mover, &command).ok()?;
                    watch(&mover, &report).then_some(())?;
                }
            }
        }
    }

    pub(super) fn step_height(&self) -> S {
        self.movement.settings().step_height
    }

    /// The highest speed from which a mover can fall `drop`, with no control, and still slow to `pace` within
    /// `distance`.
    ///
    /// From speed v, a delay of t tics and braking by b cover v t + (v² - pace²) / 2b. So v is
    /// sqrt((b t)² + 2 b distance + pace²) - b t, where t is sqrt(2 drop / gravity), plus a half for whole tics.
    pub(super) fn approach(&self, distance: S, drop: S, pace: S) -> S {
        let (falling, pace) = if drop > S::ONE { (root(drop.times(self.hang)), S::ZERO) } else { (S::ZERO, pace) };
        let delay = falling.plus(half(self.brake));
        S::length([delay, root(distance.times(self.brake.plus(self.brake))), pace]).minus(delay).at_least(self.brake)
    }

    /// The command, facing `yaw`, that comes closest to making this the mover's next move.
    fn command(&self, mover: &Mover<S>, yaw: S, [x, y]: [S; 2]) -> Command<S> {
        let change = [x.minus(mover.velocity()[0]), y.minus(mover.velocity()[1])];
        let (sin, cos) = yaw.sin_cos_degrees();
        let push = |axis: [S::Unit; 2], most: i16| {
            let share = S::flat_dot(change, axis).at_most(self.push).at_least(-self.push).ratio(self.push);
            S::from_int(Command::<S>::RUN).scaled(share).at_most(S::from_int(most)).at_least(S::from_int(-most))
        };
        Command::new().looking(yaw).moving(push([cos, sin], Command::<S>::RUN), push([sin, -cos], STRAFE))
    }

    /// The command that brings a mover to rest.
    pub(super) fn halt(&self, mover: &Mover<S>, yaw: S) -> Command<S> {
        self.command(mover, yaw, [S::ZERO; 2])
    }
}

impl<S: Scalar> Leg<S> {
    /// A walk that ends at rest on `target`.
    pub fn new(from: [S; 3], target: [S; 3]) -> Self {
        let nearest = S::length(across(from, target));
        let tics_left = SPARE_TICS + nearest.whole().unsigned_abs();
        Self { target, pace: S::ZERO, ledge: None, nearest, idle: 0, tics_left }
    }

    /// Adds a jump onto a ledge that the mover meets this far from the target.
    #[must_use]
    pub fn jumping(self, ledge: S) -> Self {
        Self { ledge: Some(ledge), ..self }
    }

    pub(super) fn passing(self, pace: S) -> Self {
        Self { pace, ..self }
    }

    /// One tic. `yaw` is the direction faced, which is kept on the last unit of the way. The mover is stuck after
    /// `patience` tics on the ground in which it comes no nearer.
    pub(super) fn steer(&mut self, gait: &Gait<S>, mover: &Mover<S>, yaw: &mut S, patience: u32) -> Stride<S> {
        let offset = across(mover.origin(), self.target);
        let speed = S::length(flat(mover.velocity()));
        let (direction, distance) = S::direction(offset);
        let has_arrived = if self.pace > S::ZERO {
            distance <= half(speed.at_most(self.pace)).plus(S::ONE)
        } else {
            distance.at_least(speed) <= half(half(half(S::ONE)))
        };
        if has_arrived && mover.on_ground() {
            return Stride::Reached;
        }

        if !mover.on_ground() || distance.plus(half(half(S::ONE))) < self.nearest || distance <= S::ONE {
            // A fall may carry the mover past its target, so progress counts afresh from where it lands.
            self.nearest = if mover.on_ground() { distance } else { distance.plus(speed).plus(speed) };
            self.idle = 0;
        } else if speed <= gait.push || distance <= self.nearest.plus(S::ONE) {
            self.idle += 1;
        }
        if self.idle > patience || self.tics_left == 0 {
            return Stride::Stuck;
        }
        self.tics_left -= 1;

        if distance > S::ONE {
            *yaw = heading([offset[0], offset[1]]);
        }
        let mut wanted = gait.approach(distance, mover.origin()[2].minus(self.target[2]), self.pace);
        // Never so far past the target that the next tic does not count as passing it.
        wanted = wanted.at_most(distance.plus(half(self.pace)));
        let mut jump = false;
        if let Some(ledge) = self.ledge.filter(|_| mover.on_ground()) {
            // A mover that meets the ledge too soon loses its speed, so it is timed to do so at the top of the jump.
            let gap = distance.minus(ledge).at_least(S::ZERO);
            let run = S::from_int(JUMP_RUN);
            let rise = gait.rising_tics();
            let runway = gap.minus(run.times(rise.plus(S::from_int(2)))).at_least(S::ZERO);
            jump = gap <= speed.plus(gait.push).at_most(run).times(rise);
            wanted = if jump {
                run.scaled(gap.ratio(run.times(rise).at_least(gap).at_least(S::TOUCH)))
            } else {
                gait.approach(runway, S::ZERO, run).at_least(run)
            };
            self.ledge = self.ledge.filter(|_| !jump);
        }
        Stride::Go(gait.command(mover, *yaw, [wanted.scaled(direction[0]), wanted.scaled(direction[1])]).jumping(jump))
    }
}

impl<S: Scalar> Gait<S> {
    /// The tics from a jump to its top, less the share of the run that friction takes at take-off.
    fn rising_tics(&self) -> S {
        /// The longest rise that is timed.
        const MOST: i16 = 64;
        let settings = self.movement.settings();
        let most = S::from_int(MOST);
        let limit = settings.gravity.times(most).at_least(settings.jump_speed).at_least(S::TOUCH);
        most.scaled(settings.jump_speed.ratio(limit)).scaled(S::thousandths(940))
    }
}

/// From one point to another, seen from above.
pub(super) fn across<S: Scalar>(from: [S; 3], to: [S; 3]) -> [S; 3] {
    flat(each(|axis| to[axis].minus(from[axis])))
}

/// The yaw of a direction, in degrees, to within a quarter of one.
pub fn heading<S: Scalar>([x, y]: [S; 2]) -> S {
    let (wide, tall) = (x.magnitude(), y.magnitude());
    if wide == S::ZERO && tall == S::ZERO {
        return S::ZERO;
    }
    // For t from 0 to 1, atan t is close to t (45 + 15.6 (1 - t)) degrees.
    let slope = wide.at_most(tall).ratio(wide.at_least(tall));
    let bulge = S::from_int(16).scaled(S::thousandths(978)).scaled(S::Unit::ONE - slope);
    let angle = (S::from_int(45) + bulge).scaled(slope);
    let angle = if tall > wide { S::from_int(90) - angle } else { angle };
    let angle = if x < S::ZERO { S::from_int(180) - angle } else { angle };
    if y < S::ZERO { -angle } else { angle }
}

pub(super) fn half<S: Scalar>(value: S) -> S {
    value.scaled(S::thousandths(500))
}

/// A square root, rounded down to quarters. It is at most 31.5, which is more than any speed that is steered.
fn root<S: Scalar>(value: S) -> S {
    let sixteenths = value.at_most(S::from_int(1000)).times(S::from_int(16)).whole().max(0);
    S::from_int(sixteenths.isqrt() as i16).scaled(S::thousandths(250))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Fixed;

    #[test]
    fn headings_are_within_a_quarter_of_a_degree() {
        for tenth in -1799..1800 {
            let degrees = f64::from(tenth) / 10.0;
            let direction = [degrees.to_radians().cos(), degrees.to_radians().sin()].map(|part| part * 300.0);
            let found =
                [heading(direction.map(|part| part as f32)).into(), f64::from(heading(direction.map(Fixed::from_num)))];
            assert!(found.iter().all(|found| (found - degrees).abs() < 0.25), "{degrees}: {found:?}");
        }
    }
}
