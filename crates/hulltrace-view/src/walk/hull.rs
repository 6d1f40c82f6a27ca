//! A walk in a hull level, with its doors, lifts and triggers running.

use super::{Start, Walk, placed, raised};
use crate::protocol::{Controls, Pose, Walker, normal_text};
use crate::stage::hull::{HullStage, bounds_of};
use crate::{Error, narrow, widen};
use hulltrace::Scalar;
use hulltrace::hull::{Body, Hull, Query};
use hulltrace::mechanism::{Event, EventKind, Rider};
use hulltrace::movement::{Command, Player, Report};

const FRAME_MSEC: u16 = 10;

/// The ground under a standing player is no further down than this.
const GROUND_REACH: f64 = 2.0;

/// No plane that is steeper than this is a floor.
const FLOOR_NORMAL: f64 = 0.7;

pub(crate) struct HullWalk<S: Scalar> {
    stage: HullStage<S>,
    riders: [Rider<S>; 1],
    command: Command<S>,
    using: bool,
    report: Report<S>,
    yaw: Option<f64>,
}

impl<S: Scalar> HullWalk<S> {
    pub(crate) fn new(stage: HullStage<S>, start: &Start) -> Result<Self, Error> {
        let world = stage.0.world();
        let stand = |origin| {
            let player = stage.0.movement.locate(&world, Player::new(narrow(origin).ok()?)).ok()?;
            (world.test_position(player.hull(), player.origin()) == Ok(None)).then_some(player)
        };
        let eye_height: f64 = Player::new([S::default(); 3]).eye_height().into();
        let here = start.near.map(|eye| (raised(eye, -eye_height), None));
        let spawns = start.spawns(stage.0.map.spawn_points());
        let spawns = spawns.filter_map(|point| Some((widen(stage.0.map.room_at(point)?), Some(point.yaw.into()))));
        let found = here.into_iter().chain(spawns).find_map(|(origin, yaw)| Some((stand(origin)?, yaw)));
        let (player, yaw) = found.ok_or_else(Start::no_room)?;
        Ok(Self {
            stage,
            riders: [Rider::new(player)],
            command: Command::new(0),
            using: false,
            report: Report::default(),
            yaw,
        })
    }

    fn player(&self) -> &Player<S> {
        &self.riders[0].player
    }

    fn plane_text(&self, normal: [S::Unit; 3], body: Body, node: Option<u32>) -> String {
        let model = self.stage.0.map.model_of(body).map_or("a box".into(), |model| format!("model {model}"));
        let node = node.map_or(String::new(), |node| format!(", clip node {node}"));
        format!("{} of {model}{node}", normal_text(widen(normal)))
    }

    fn ground_text(&self) -> Option<String> {
        let player = Some(self.player()).filter(|player| player.on_ground())?;
        let below = narrow(raised(widen(player.origin()), -GROUND_REACH)).ok()?;
        let trace = self.stage.0.world().trace(&Query::new(player.hull(), player.origin(), below)).ok()?;
        Some(self.plane_text(trace.normal()?, trace.hit()?, trace.clip_node()))
    }

    fn footing(&self) -> &'static str {
        let rises = || self.report.touches().iter().map(|touch| widen(touch.normal)[2]);
        match self.player() {
            _ if self.report.stuck() => "stuck in solid",
            _ if self.report.ladder().is_some() => "on a ladder",
            player if player.water_level() >= 2 => "swimming",
            player if player.on_ground() => "on the ground",
            _ if rises().any(|z| z >= FLOOR_NORMAL) && rises().any(|z| z.abs() < FLOOR_NORMAL) => "held on a seam",
            _ => "in the air",
        }
    }
}

impl<S: Scalar> Walk for HullWalk<S> {
    fn frame_length(&self) -> f64 {
        FRAME_MSEC.into()
    }

    fn step(&mut self, controls: &Controls) -> Result<(), Error> {
        let movement = self.stage.0.movement;
        let full_speed: f64 = movement.settings().max_speed.into();
        let [forward, side, up] = narrow(controls.moves.map(|share| share * full_speed))?;
        let [pitch, yaw, _] = narrow([controls.pitch, controls.yaw.rem_euclid(360.0), 0.0])?;
        let command = Command::new(FRAME_MSEC).looking(pitch, yaw).moving(forward, side, up);
        let command = command.jumping(controls.jump).ducking(controls.duck);

        let view = &mut self.yaw;
        let hear = &mut |event: Event<S>| {
            *view = yaw_after(event.kind.map(Into::into), view.unwrap_or(controls.yaw)).or(*view);
        };
        let mut scene = self.stage.0.scene();
        let report = scene.frame(&movement, &mut self.riders, 0, &command, controls.using, hear);
        self.report = report.map_err(Error::refused)?;
        scene.tick(FRAME_MSEC, &mut self.riders, hear);
        self.command = command;
        self.using = controls.using;
        Ok(())
    }

    fn take_yaw(&mut self) -> Option<f64> {
        self.yaw.take()
    }

    fn walker(&self) -> Walker {
        let player = self.player();
        let origin = widen(player.origin());
        let mut touches = Vec::from_iter(self.ground_text());
        for touch in self.report.touches() {
            let text = self.plane_text(touch.normal, touch.body, touch.clip_node);
            if !touches.contains(&text) {
                touches.push(text);
            }
        }
        Walker {
            origin,
            eye: raised(origin, player.eye_height().into()),
            bounds: placed(bounds_of(self.stage.0.map.level().hull_box(player.hull())), origin),
            velocity: widen(player.velocity()),
            footing: self.footing(),
            touches,
        }
    }

    fn poses(&self) -> Vec<Pose> {
        self.stage.poses()
    }

    fn header(&self) -> &'static str {
        "msec,pitch,yaw,forward,side,up,jump,duck,use,x,y,z,ducked"
    }

    fn row(&self) -> String {
        let Command { msec, pitch, yaw, forward, side, up, jump, duck, .. } = self.command;
        let [jump, duck, using, ducked] =
            [jump, duck, self.using, self.player().hull() == Hull::Crouched].map(u8::from);
        let [x, y, z] = self.player().origin();
        format!("{msec},{pitch},{yaw},{forward},{side},{up},{jump},{duck},{using},{x},{y},{z},{ducked}")
    }
}

/// The yaw of a rider's view after an event, if that turns it.
pub(crate) fn yaw_after(event: EventKind<f64>, before: f64) -> Option<f64> {
    match event {
        EventKind::Teleported { angles: [_, yaw, _] } => Some(yaw),
        EventKind::Turned { yaw } => Some(before + yaw),
        _ => None,
    }
}
