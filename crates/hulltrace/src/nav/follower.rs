//! Turns a route into a player's commands.

use super::detour::Obstacle;
use super::gates::Gate;
use super::ground::Anchor;
use super::raw::{NONE, Way, number};
use super::route::{Footing, Navigator, RouteError, Waypoint};
use super::steer::{Leg, Stride, across};
use super::{Edge, Visit};
use crate::records::vector;
use crate::scalar::Scalar;
use crate::sector::{Command, Mover, TIC_RATE, World};

/// Tics on the ground without progress after which a leg has failed.
const PATIENCE: u32 = 12;

/// Tics to wait for a door or a lift that is moving, and for one that should be about to.
const MAX_WAIT: u32 = 120 * TIC_RATE;
const GRACE: u32 = 10;

/// The most plans for one goal, and the most that may find nothing, a second apart.
const MAX_PLANS: u32 = 40;
const MAX_MISSES: u32 = 6;

/// The most turns round things on one leg.
const MAX_DETOURS: u32 = 12;

/// How many of the edges that failed last are avoided.
const BANS: usize = 8;

/// The most legs that can end in one tic.
const MAX_LEGS: usize = 6;

/// Walks a mover to a goal. It presses switches, waits for doors and lifts, steps round things, and plans again
/// when it is stuck or has been moved.
///
/// `B` is the storage for its route: `[Waypoint<S>; N]`, `&mut [Waypoint<S>]` or `Vec<Waypoint<S>>`. It must hold
/// the route before smoothing. A clone of a follower goes on as the original would.
#[derive(Clone, Debug)]
pub struct Follower<S, B> {
    waypoints: B,
    len: usize,
    next: usize,
    /// With none, the route is not planned again.
    goal: Option<Anchor<S>>,
    leg: Option<Leg<S>>,
    detour: Option<Leg<S>>,
    yaw: S,
    /// Where the mover was at the last tic.
    last: [S; 3],
    /// The tics spent waiting on this leg, and the turns made round things on it.
    waited: u32,
    detours: u32,
    /// If a new plan is due, the tics until it is made.
    pause: Option<u32>,
    /// Whether the route may be straightened. It is not after a shortcut has failed, or a plan.
    smooths: bool,
    bans: [u32; BANS],
    plans: u32,
    misses: u32,
}

/// What came of a tic's work on one leg.
enum Outcome<S> {
    Go(Command<S>),
    Done,
    /// The level is not as it was expected to be.
    Lost,
    /// The leg itself does not work.
    Failed,
}

impl<S: Scalar, B: AsRef<[Waypoint<S>]> + AsMut<[Waypoint<S>]>> Follower<S, B> {
    /// A follower with no goal, which will keep its routes in `waypoints`.
    pub fn new(waypoints: B) -> Self {
        Self {
            waypoints,
            len: 0,
            next: 0,
            goal: None,
            leg: None,
            detour: None,
            yaw: S::ZERO,
            last: [S::ZERO; 3],
            waited: 0,
            detours: 0,
            pause: None,
            smooths: true,
            bans: [NONE; BANS],
            plans: 0,
            misses: 0,
        }
    }

    /// Sets the follower's goal, and plans a route to it from where the mover is. `visits` needs one [`Visit`] for each
    /// node of the graph. After an error the follower has no goal.
    pub fn go(
        &mut self,
        navigator: &Navigator<'_, S>,
        mover: &Mover<S>,
        goal: [S; 3],
        visits: &mut [Visit],
    ) -> Result<(), RouteError> {
        self.stop();
        self.goal = Some(navigator.goal(mover.origin(), goal)?);
        self.plan(navigator, mover, visits).inspect_err(|_| self.stop())
    }

    /// Takes one edge from its node, at which the mover must be at rest, and never plans again.
    #[doc(hidden)]
    pub fn take(&mut self, navigator: &Navigator<'_, S>, node: u32, edge: &Edge) -> Result<(), RouteError> {
        self.stop();
        let mut route = navigator.legs_of(node, edge, self.waypoints.as_mut())?;
        navigator.smooth(&mut route);
        self.len = route.waypoints().len();
        self.last = route.start();
        Ok(())
    }

    /// The waypoints that are still ahead.
    pub fn waypoints(&self) -> &[Waypoint<S>] {
        self.waypoints.as_ref().get(self.next..self.len).unwrap_or_default()
    }

    /// How many times the follower has planned again since [`Follower::go`].
    pub fn replans(&self) -> u32 {
        self.plans.saturating_sub(1)
    }

    /// The command for this tic; or `None` if the mover stands at the goal, to within an eighth of a unit, or there
    /// is no goal. After an error the follower has no goal.
    ///
    /// `world` gives the things to step round. `visits` are used only to plan again.
    pub fn command(
        &mut self,
        navigator: &Navigator<'_, S>,
        world: &World<'_, S>,
        mover: &Mover<S>,
        visits: &mut [Visit],
    ) -> Result<Option<Command<S>>, RouteError> {
        if !crate::geometry::in_range(mover.origin()) {
            self.stop();
            return Err(RouteError::Outside(super::End::Start));
        }
        let outcome = self.advance(navigator, world, mover, visits);
        self.last = mover.origin();
        if !matches!(outcome, Ok(Some(_))) {
            self.goal = None;
            self.next = self.len;
            self.pause = None;
        }
        outcome
    }

    fn stop(&mut self) {
        self.goal = None;
        self.len = 0;
        self.next = 0;
        self.pause = None;
        self.smooths = true;
        self.bans = [NONE; BANS];
        self.plans = 0;
        self.misses = 0;
        self.end_leg();
    }

    fn end_leg(&mut self) {
        self.leg = None;
        self.detour = None;
        self.waited = 0;
        self.detours = 0;
    }

    fn plan(&mut self, navigator: &Navigator<'_, S>, mover: &Mover<S>, visits: &mut [Visit]) -> Result<(), RouteError> {
        let goal = self.goal.filter(|_| self.plans < MAX_PLANS).ok_or(RouteError::Stuck)?;
        self.len = 0;
        self.next = 0;
        self.plans += 1;
        self.last = mover.origin();
        self.end_leg();
        let bans = self.bans.split(|&ban| ban == NONE).next().unwrap_or_default();
        let mut route = navigator.plan(mover.origin(), goal, bans, visits, self.waypoints.as_mut())?;
        if core::mem::replace(&mut self.smooths, true) {
            navigator.smooth(&mut route);
        }
        self.len = route.waypoints().len();
        Ok(())
    }

    fn advance(
        &mut self,
        navigator: &Navigator<'_, S>,
        world: &World<'_, S>,
        mover: &Mover<S>,
        visits: &mut [Visit],
    ) -> Result<Option<Command<S>>, RouteError> {
        let halt = navigator.graph.gait.halt(mover, self.yaw);
        if let Some(pause) = self.pause {
            let is_at_rest = mover.on_ground() && S::length(mover.velocity()) <= S::ONE;
            self.waited += 1;
            if self.waited <= pause || !(is_at_rest || self.waited > pause + 4 * TIC_RATE) {
                return Ok(Some(halt));
            }
            self.pause = None;
            match self.plan(navigator, mover, visits) {
                // What was in the way may be gone in a while.
                Err(RouteError::Unreachable) if self.misses < MAX_MISSES => {
                    self.smooths = false;
                    self.pause = Some(self.misses * TIC_RATE);
                    self.bans = [NONE; BANS];
                    self.misses += 1;
                    return Ok(Some(halt));
                }
                outcome => outcome?,
            }
        }
        for _ in 0..MAX_LEGS {
            let Some(&waypoint) = self.waypoints().first() else { return Ok(None) };
            match self.walk(navigator, world, mover, &waypoint) {
                Outcome::Go(command) => return Ok(Some(command)),
                Outcome::Done => {
                    self.next += 1;
                    self.last = mover.origin();
                    self.end_leg();
                    continue;
                }
                Outcome::Lost => {}
                Outcome::Failed if waypoint.edge == NONE => self.smooths = false,
                Outcome::Failed => {
                    self.bans.rotate_right(1);
                    self.bans[0] = waypoint.edge;
                }
            }
            self.goal.ok_or(RouteError::Stuck)?;
            self.pause = Some(0);
            self.waited = 0;
            break;
        }
        Ok(Some(halt))
    }

    /// One tic of the leg to a waypoint.
    fn walk(
        &mut self,
        navigator: &Navigator<'_, S>,
        world: &World<'_, S>,
        mover: &Mover<S>,
        waypoint: &Waypoint<S>,
    ) -> Outcome<S> {
        let gait = &navigator.graph.gait;
        let origin = mover.origin();
        let way = navigator.graph.way(waypoint.way);
        let has = |flag| way.is_some_and(|way| way.has(flag));
        if has(Way::TELEPORT) && self.leg.is_some() && S::length(across(origin, waypoint.point)) <= S::from_int(2) {
            return Outcome::Done;
        } else if S::length(across(self.last, origin)) > S::from_int(128) {
            return Outcome::Lost;
        } else if let Some(way) = way.filter(|way| way.has(Way::PRESS)) {
            // A tic with the button up comes first, in case it was held.
            self.yaw = number(way.aim);
            self.waited += 1;
            return if self.waited > 2 {
                Outcome::Done
            } else {
                Outcome::Go(gait.halt(mover, self.yaw).using(self.waited == 2))
            };
        }

        let gate = || way.map_or(Gate::Open, |way| navigator.gate(way));
        let mut leg = match self.leg {
            Some(leg) => leg,
            None => match gate() {
                Gate::Open => begin(navigator, origin, waypoint),
                gate => return self.wait(navigator, mover, gate),
            },
        };
        if mover.on_ground() && world.has_things() {
            match self.avoid(navigator, world, mover, leg.target, waypoint) {
                Some(outcome) => return outcome,
                None if self.leg.is_none() => leg = begin(navigator, origin, waypoint),
                None => {}
            }
        }
        let stride = leg.steer(gait, mover, &mut self.yaw, PATIENCE);
        self.leg = Some(leg);
        match stride {
            Stride::Go(command) => Outcome::Go(command),
            Stride::Reached if has(Way::TELEPORT) => Outcome::Lost,
            Stride::Reached => {
                let floor = navigator.settled(waypoint.point, waypoint.support).unwrap_or(origin)[2];
                if origin[2].minus(floor).magnitude() <= gait.step_height() { Outcome::Done } else { Outcome::Failed }
            }
            Stride::Stuck if gate() == Gate::Open => Outcome::Failed,
            Stride::Stuck => {
                self.leg = None;
                self.wait(navigator, mover, gate())
            }
        }
    }

    fn wait(&mut self, navigator: &Navigator<'_, S>, mover: &Mover<S>, gate: Gate) -> Outcome<S> {
        self.waited += 1;
        match gate {
            Gate::Moving if self.waited > MAX_WAIT => Outcome::Failed,
            Gate::Moving if self.waited > GRACE && navigator.is_pinned(mover.origin()) => Outcome::Lost,
            Gate::Shut if self.waited > GRACE => Outcome::Lost,
            _ => Outcome::Go(navigator.graph.gait.halt(mover, self.yaw)),
        }
    }

    /// What to do in place of the leg, if a thing is in its way. After a detour the leg begins afresh.
    fn avoid(
        &mut self,
        navigator: &Navigator<'_, S>,
        world: &World<'_, S>,
        mover: &Mover<S>,
        target: [S; 3],
        waypoint: &Waypoint<S>,
    ) -> Option<Outcome<S>> {
        if self.detour.is_none() && self.detours < MAX_DETOURS {
            match navigator.obstacle(world, mover, target) {
                Obstacle::Around(corner) => {
                    self.detour = Some(Leg::new(mover.origin(), corner).passing(S::ONE));
                    self.detours += 1;
                }
                Obstacle::Occupied => {
                    let is_plain = |waypoint: &Waypoint<S>| waypoint.footing != Footing::Delicate;
                    return (is_plain(waypoint) && self.waypoints().get(1).is_some_and(is_plain))
                        .then_some(Outcome::Done);
                }
                Obstacle::None => {}
            }
        }
        if let Stride::Go(command) = self.detour.as_mut()?.steer(&navigator.graph.gait, mover, &mut self.yaw, PATIENCE)
        {
            return Some(Outcome::Go(command));
        }
        self.detour = None;
        self.leg = None;
        None
    }
}

/// The leg to a waypoint, in the level as it is now.
fn begin<S: Scalar>(navigator: &Navigator<'_, S>, origin: [S; 3], waypoint: &Waypoint<S>) -> Leg<S> {
    let way = navigator.graph.way(waypoint.way);
    let aim = way
        .filter(|way| way.has(Way::TELEPORT))
        .and_then(|way| navigator.graph.parts.nodes.get(way.aim.get() as usize));
    let (point, support) = match aim {
        Some(node) => (vector(node.point), node.support.get()),
        None => ([waypoint.point[0], waypoint.point[1], waypoint.low], waypoint.support),
    };
    let leg = Leg::new(origin, navigator.settled(point, support).unwrap_or(point)).passing(waypoint.pace);
    way.filter(|way| way.has(Way::JUMP)).map_or(leg, |way| leg.jumping(number(way.aim)))
}
