//! A walk in a Doom level, in which every line that the player sets off works.

use super::{Start, Walk, placed, raised};
use crate::geometry::name_of;
use crate::protocol::{Controls, Pose, Walker};
use crate::stage::sector::{SectorStage, bounds_of};
use crate::{Error, narrow, widen};
use hulltrace::Scalar;
use hulltrace::sector::{Body, Command, Mover, TIC_RATE, Thing};

/// Above the feet.
const EYE_HEIGHT: f64 = 41.0;

pub(crate) struct SectorWalk<S: Scalar> {
    stage: SectorStage<S>,
    mover: Mover<S>,
    command: Command<S>,
    touches: Vec<Body>,
    yaw: Option<f64>,
}

impl<S: Scalar> SectorWalk<S> {
    pub(crate) fn new(mut stage: SectorStage<S>, start: &Start) -> Result<Self, Error> {
        let level = &mut stage.level;
        let world = level.map.world();
        let stand = |feet| {
            let mover = Mover::new(narrow(feet).ok()?);
            let is_free = world.test_position(mover.size(), mover.origin()) == Ok(None);
            level.movement.locate(&world, mover).ok().filter(|_| is_free)
        };
        let here = start.near.map(|eye| (raised(eye, -EYE_HEIGHT), None));
        let spawns = start.spawns(level.map.spawn_points()).map(|point| (widen(point.origin), Some(point.yaw.into())));
        let found = here.into_iter().chain(spawns).find_map(|(feet, yaw)| Some((stand(feet)?, yaw)));
        let (mover, yaw) = found.ok_or_else(Start::no_room)?;
        let thing = level.map.parts_mut().2.insert(Thing::new(mover.size(), mover.origin())).map_err(Error::refused)?;
        Ok(Self { stage, mover: mover.with_thing(thing), command: Command::new(), touches: Vec::new(), yaw })
    }
}

impl<S: Scalar> Walk for SectorWalk<S> {
    fn frame_length(&self) -> f64 {
        1000.0 / f64::from(TIC_RATE)
    }

    fn step(&mut self, controls: &Controls) -> Result<(), Error> {
        let [forward, side, _] = controls.moves.map(|share| share * f64::from(Command::<S>::RUN));
        let [forward, side, yaw] = narrow([forward, side, controls.yaw.rem_euclid(360.0)])?;
        self.command = Command::new().looking(yaw).moving(forward, side).jumping(controls.jump).using(controls.using);
        let movement = self.stage.level.movement;
        let (level, state, things) = self.stage.level.map.parts_mut();
        state.tic(level, things, drop);
        let report =
            movement.play(level, state, things, &mut self.mover, &self.command, |_| true).map_err(Error::refused)?;
        self.touches = report.ground().into_iter().chain(report.touches()).collect();
        self.yaw = report.teleported().map(Into::into);
        Ok(())
    }

    fn take_yaw(&mut self) -> Option<f64> {
        self.yaw.take()
    }

    fn walker(&self) -> Walker {
        let origin = widen(self.mover.origin());
        Walker {
            origin,
            eye: raised(origin, EYE_HEIGHT),
            bounds: placed(bounds_of(self.mover.size()), origin),
            velocity: widen(self.mover.velocity()).map(|speed| speed * f64::from(TIC_RATE)),
            footing: if self.mover.on_ground() { "on the ground" } else { "in the air" },
            touches: self
                .touches
                .iter()
                .copied()
                .map(name_of)
                .map(|(name, number)| format!("{name} {number}"))
                .collect(),
        }
    }

    fn poses(&self) -> Vec<Pose> {
        self.stage.poses()
    }

    fn header(&self) -> &'static str {
        "yaw,forward,side,jump,use,x,y,z"
    }

    fn row(&self) -> String {
        let Command { yaw, forward, side, jump, using, .. } = self.command;
        let [x, y, z] = self.mover.origin();
        format!("{yaw},{forward},{side},{},{},{x},{y},{z}", u8::from(jump), u8::from(using))
    }
}
