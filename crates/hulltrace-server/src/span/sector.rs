//! A player alone in a sector level.

use super::solo::{Solo, flags, numbers, scaled};
use hulltrace::Scalar;
use hulltrace::saved::{Save, State};
use hulltrace::sector::{Command, Mover, Size, TIC_RATE, Thing, ThingId};
use hulltrace_ecs::{Input, Level};
use hulltrace_maps::rules::LoadedSector;

pub(super) struct SectorSolo<S: Scalar> {
    level: LoadedSector<S>,
    mover: Mover<S>,
    /// What the doors and lifts know the player as.
    thing: ThingId,
    command: Command<S>,
    /// The length of the last frame, of which there is none at the start.
    msec: u32,
}

impl<S: Scalar> SectorSolo<S> {
    pub(super) fn new(mut level: LoadedSector<S>) -> Self {
        let origin = [S::default(); 3];
        let things = level.map.parts_mut().2;
        // Monsters and other things block nothing in a match.
        Vec::from_iter(things.iter().map(|(id, _)| id)).into_iter().for_each(|id| _ = things.remove(id));
        let thing = things.insert(Thing::new(Size::player(), origin)).expect("a map has room for a player");
        Self { level, mover: Mover::new(origin), thing, command: Command::new(), msec: 0 }
    }
}

impl<S: Scalar> Solo for SectorSolo<S> {
    fn columns(&self) -> &'static str {
        "msec,pitch,yaw,forward,side,up,jump,duck,x,y,z,vx,vy,vz,on_ground,ducked,water_level,use"
    }

    fn cells(&self) -> String {
        let Command { yaw, forward, side, jump, using, .. } = self.command;
        let cells = [
            self.msec.to_string(),
            numbers(&[S::default(), yaw, forward, side, S::default()]),
            flags(&[jump, false]),
            numbers(&self.mover.origin()),
            numbers(&self.mover.velocity()),
            flags(&[self.mover.on_ground(), false, false, using]),
        ];
        cells.join(",")
    }

    fn frame(&mut self, level_time: u16, input: &Input, _: u16) -> bool {
        let (level, state, things) = self.level.map.parts_mut();
        (0..level_time).for_each(|_| state.tic(level, things, drop));
        // The table spells -0 as 0.
        let [forward, side] = [input.forward, input.side].map(|share| scaled(share + 0.0, Command::<S>::RUN.into()));
        let command = Command::new().looking(scaled(input.yaw + 0.0, 1.0)).moving(forward, side);
        self.command = command.jumping(input.jump).using(input.using);
        self.msec = 1000u32.div_ceil(TIC_RATE);
        self.level.movement.play(level, state, things, &mut self.mover, &self.command, |_| true).is_ok()
    }

    fn player(&self) -> State {
        self.mover.save()
    }

    fn set_player(&mut self, body: &[u32]) -> bool {
        let Some(mover) = Mover::from_body(body).map(|mover| mover.with_thing(self.thing)) else { return false };
        _ = self.level.map.parts_mut().2.place(self.thing, mover.origin());
        std::mem::replace(&mut self.mover, mover) != mover
    }

    fn level_words<'a>(&'a self, other: &'a Level) -> Option<[&'a [u32]; 2]> {
        Some([self.level.map.state().words(), other.sector_state::<S>()?.words()])
    }

    fn set_level(&mut self, words: &[u32]) -> bool {
        let (level, state, _) = self.level.map.parts_mut();
        state.load(level, words).is_ok()
    }
}
