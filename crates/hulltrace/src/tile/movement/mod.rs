//! A platformer's player: it runs, jumps and climbs, and reacts to the hits of each step.

mod player;
mod settings;
mod words;

pub use player::{Command, Footing, Player};
pub use settings::{Settings, SettingsError};

use super::{Climb, Facing, Level, Profile, QueryError, Reach, Step, World};

/// The rules of a small platformer. For rules of your own, call [`World::step`] as this does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Movement {
    settings: Settings,
}

impl Movement {
    /// Movement with these settings, if they are valid.
    pub fn new(settings: Settings) -> Result<Self, SettingsError> {
        settings.check().map(|()| Self { settings })
    }

    /// The default rules, scaled to a level's tiles.
    pub fn for_level(level: &Level<'_>) -> Self {
        Self { settings: Settings::for_level(level) }
    }

    /// The speeds and accelerations that it uses.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Advances a player by one frame, under the world's profile. On an error the player is left as it was.
    pub fn frame(&self, world: &World<'_>, player: &mut Player, command: &Command) -> Result<(), QueryError> {
        let mut next = *player;
        let run = i32::from(command.right) - i32::from(command.left);
        if run != 0 {
            next.facing = if run > 0 { Facing::East } else { Facing::West };
        }
        let pressed = command.jump && !next.jump_was_held;
        next.jump_was_held = command.jump;

        // One who has just jumped off a pole would otherwise catch it again at once.
        let may_grab = next.footing != Footing::Pole && !pressed && next.velocity[1] >= 0;
        if may_grab && command.up != command.down && (command.up || next.footing == Footing::Ground) {
            let reach = if command.up { Reach::Up } else { Reach::Down };
            if world.grab_pole(&mut next.actor, reach)? {
                next.footing = Footing::Pole;
                next.velocity = [0; 2];
            }
        }
        let steps_off = run != 0 && command.up == command.down;
        if next.footing == Footing::Pole && !pressed && steps_off && world.is_over_ladder_floor(&next.actor.bounds) {
            next.footing = Footing::Air;
        }
        if next.footing == Footing::Pole && !pressed {
            self.climb(world, &mut next, command)?;
        } else {
            self.run(world, &mut next, command, run, pressed)?;
        }
        *player = next;
        Ok(())
    }

    fn climb(&self, world: &World<'_>, player: &mut Player, command: &Command) -> Result<(), QueryError> {
        let dy = match (command.up, command.down) {
            (true, false) => -i32::from(self.settings.climb_speed),
            (false, true) => self.settings.slide_speed.into(),
            _ => 0,
        };
        player.late_jump = 0;
        player.jumping = false;
        (player.footing, player.velocity[1]) = match world.climb(&mut player.actor, dy)? {
            Climb::Holding => (Footing::Pole, dy),
            Climb::Top => (Footing::Pole, 0),
            Climb::Fell => (Footing::Air, dy),
            Climb::Landed => (Footing::Ground, 0),
        };
        Ok(())
    }

    fn run(
        &self,
        world: &World<'_>,
        player: &mut Player,
        command: &Command,
        run: i32,
        pressed: bool,
    ) -> Result<(), QueryError> {
        let settings = &self.settings;
        let on_ground = player.footing == Footing::Ground;
        let acceleration = i32::from(if on_ground { settings.ground_acceleration } else { settings.air_acceleration });
        let [mut vx, mut vy] = player.velocity;
        vx += (run * i32::from(settings.run_speed) - vx).min(acceleration).max(-acceleration);

        let lets_go = pressed && command.down;
        let jumps = pressed && !lets_go && (player.footing != Footing::Air || player.late_jump > 0);
        if jumps {
            vy = -i32::from(settings.jump_speed);
            player.jumping = true;
        } else if player.jumping && !command.jump {
            vy /= 2;
            player.jumping = false;
        }
        // A full box knows nothing of sticking, and stops short of the floor: gravity presses it down.
        let walks = on_ground && !jumps && world.profile() != Profile::FullBox;
        let step = if walks {
            Step::walk(vx).dropping(lets_go)
        } else {
            vy = (vy + i32::from(settings.gravity)).min(settings.fall_speed.into());
            Step::new(vx, vy).nudging(settings.nudge)
        };
        world.step(&mut player.actor, &step.facing(Some(player.facing)))?;

        let hits = player.actor.hits;
        if (vx > 0 && hits.west != 0) || (vx < 0 && hits.east != 0) {
            vx = 0;
        }
        let landed = hits.north != 0 && vy >= 0;
        if landed || (vy < 0 && hits.south != 0) {
            vy = 0;
        }
        player.footing = if landed { Footing::Ground } else { Footing::Air };
        player.late_jump = match () {
            () if jumps || lets_go => 0,
            () if landed => settings.late_jump_frames,
            () => player.late_jump.saturating_sub(1),
        };
        player.velocity = [vx, vy];
        player.jumping = player.jumping && vy < 0;
        Ok(())
    }
}
