//! A player alone in a tile level.

use super::solo::{Solo, flags};
use hulltrace::saved::{Save, State};
use hulltrace::tile::{Command, Footing, Hits, Player};
use hulltrace_ecs::{Input, raw};
use hulltrace_maps::rules::LoadedTiles;

pub(super) struct TileSolo {
    level: LoadedTiles,
    player: Player,
    command: Command,
}

impl TileSolo {
    pub(super) fn new(level: LoadedTiles) -> Self {
        Self { player: Player::standing(level.map.level(), [0; 2]), level, command: Command::NONE }
    }
}

impl Solo for TileSolo {
    fn columns(&self) -> &'static str {
        "left,right,up,down,jump,x,y,vx,vy,width,height,on_ground,on_pole,hit_north,hit_east,hit_south,hit_west"
    }

    fn cells(&self) -> String {
        let Command { left, right, up, down, jump, .. } = self.command;
        let bounds = self.player.actor().bounds();
        let state = [bounds.feet(), self.player.velocity(), bounds.size()].map(|[x, y]| format!("{x},{y}")).join(",");
        let footing = flags(&[Footing::Ground, Footing::Pole].map(|footing| self.player.footing() == footing));
        let Hits { north, east, south, west } = self.player.actor().hits();
        format!("{},{state},{footing},{north},{east},{south},{west}", flags(&[left, right, up, down, jump]))
    }

    fn frame(&mut self, _: u16, input: &Input, _: u16) -> bool {
        self.command = raw::tile_command(input);
        self.level.movement.frame(&self.level.world(), &mut self.player, &self.command).is_ok()
    }

    fn player(&self) -> State {
        self.player.save()
    }

    fn set_player(&mut self, body: &[u32]) -> bool {
        Player::from_body(body).is_some_and(|player| std::mem::replace(&mut self.player, player) != player)
    }
}
