//! A player alone in a hull level.

use super::solo::{Solo, flags, numbers, scaled};
use hulltrace::Scalar;
use hulltrace::hull::Hull;
use hulltrace::mechanism::Rider;
use hulltrace::movement::{Command, Player};
use hulltrace::saved::{Save, State};
use hulltrace_ecs::{Input, Level};
use hulltrace_maps::rules::LoadedHull;

pub(super) struct HullSolo<S: Scalar> {
    level: LoadedHull<S>,
    riders: [Rider<S>; 1],
    command: Command<S>,
    using: bool,
}

impl<S: Scalar> HullSolo<S> {
    pub(super) fn new(level: LoadedHull<S>) -> Self {
        Self { level, riders: [Rider::new(Player::new([S::default(); 3]))], command: Command::new(0), using: false }
    }
}

impl<S: Scalar> Solo for HullSolo<S> {
    fn columns(&self) -> &'static str {
        "msec,pitch,yaw,forward,side,up,jump,duck,x,y,z,vx,vy,vz,on_ground,ducked,water_level,use"
    }

    fn cells(&self) -> String {
        let Command { msec, pitch, yaw, forward, side, up, jump, duck, .. } = self.command;
        let player = &self.riders[0].player;
        let cells = [
            msec.to_string(),
            numbers(&[pitch, yaw, forward, side, up]),
            flags(&[jump, duck]),
            numbers(&player.origin()),
            numbers(&player.velocity()),
            flags(&[player.on_ground(), player.hull() == Hull::Crouched]),
            player.water_level().to_string(),
            flags(&[self.using]),
        ];
        cells.join(",")
    }

    fn has_frames_of_any_length(&self) -> bool {
        true
    }

    fn frame(&mut self, level_time: u16, input: &Input, msec: u16) -> bool {
        let movement = self.level.movement;
        let mut scene = self.level.scene();
        scene.tick(level_time, &mut self.riders, &mut |_| {});
        let full_speed = self.riders[0].player.speed_limit().unwrap_or(movement.settings().max_speed).into();
        // The table spells -0 as 0.
        let [forward, side, up] = [input.forward, input.side, input.up].map(|share| scaled(share + 0.0, full_speed));
        let [pitch, yaw] = [input.pitch, input.yaw].map(|angle| scaled(angle + 0.0, 1.0));
        let command = Command::new(msec).looking(pitch, yaw).moving(forward, side, up);
        self.command = command.jumping(input.jump).ducking(input.duck);
        self.using = input.using;
        scene.frame(&movement, &mut self.riders, 0, &self.command, self.using, &mut |_| {}).is_ok()
    }

    fn player(&self) -> State {
        self.riders[0].player.save()
    }

    fn set_player(&mut self, body: &[u32]) -> bool {
        let own = &mut self.riders[0].player;
        Player::from_body(body).is_some_and(|player| std::mem::replace(own, player) != player)
    }

    fn level_words<'a>(&'a self, other: &'a Level) -> Option<[&'a [u32]; 2]> {
        Some([self.level.map.state().words(), other.hull_state::<S>()?.words()])
    }

    fn set_level(&mut self, words: &[u32]) -> bool {
        self.level.scene().restore(words).is_ok()
    }
}
