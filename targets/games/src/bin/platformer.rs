//! A platformer: a player, 12 walking enemies, up to 8 bullets, 6 pickups and a one-way moving platform. Every length
//! scales with the level's tiles, and is given below for tiles of 8 pixels. Variant 1 follows Keen's rules.

#![no_std]
#![no_main]

use core::ffi::CStr;
use hulltrace::baked::Baked;
use hulltrace::tile::{Actor, Change, Changes, Command, Hits, Level, Movement, Platform, Player, Profile};
use hulltrace::tile::{Query, Rect, Step, World};
use hulltrace_games::{OrFail, VARIANT, answer, below, count, level, timed, within};

const FRAMES: u32 = 600;
const HOLD: u32 = 24;
const ENEMIES: usize = 12;
const BULLETS: usize = 8;
const PICKUPS: usize = 6;
const RELOAD: u32 = 5;
const BULLET_LIFE: u32 = 40;
const SWING: u32 = 64;

type Pickups = Changes<[Change; PICKUPS]>;

struct Enemy {
    actor: Actor,
    step: Step,
}

#[derive(Clone, Copy)]
struct Bullet {
    query: Query,
    life: u32,
}

/// The level, and the game's pixel in it: an eighth of a tile.
struct Stage<'a> {
    level: Level<'a>,
    bounds: Rect,
    pixel: i32,
}

impl Stage<'_> {
    fn random_column(&self) -> i32 {
        3 + below(self.level.width() as u32 - 7)
    }

    /// A box of so many pixels in the open air near the top of the level.
    fn drop(&self, width: i32, height: i32) -> Rect {
        let size = self.level.tile_size();
        Rect::new(0, 0, width * self.pixel - 1, height * self.pixel - 1).shifted(self.random_column() * size, 4 * size)
    }

    fn has_lost(&self, bounds: &Rect) -> bool {
        bounds.top > self.bounds.bottom || bounds.right < 0 || bounds.left > self.bounds.right
    }

    /// Puts the first tile with no face on the highest floor of some columns, and returns its number.
    fn scatter_pickups(&self, pickups: &mut Pickups) -> u16 {
        let is_bare = |&tile: &u16| self.level.properties().get(tile).is_some_and(|faces| !faces.collides());
        let tile = (1..u16::MAX).find(is_bare).or_fail();
        let last_row = self.level.height() as i32 - 1;
        for _ in 0..PICKUPS {
            let column = self.random_column();
            let row = (4..last_row).find(|row| World::new(&self.level).faces([column, row + 1]).collides());
            pickups.set(&self.level, [column, row.unwrap_or(last_row)], tile).or_fail();
        }
        tile
    }

    fn spawn_enemy(&self) -> Enemy {
        let dx = if below(2) != 0 { self.pixel >> 1 } else { -(self.pixel >> 1) };
        Enemy { actor: Actor::new(self.drop(8, 8)), step: Step::new(dx, 0) }
    }

    fn fire(&self, from: &Rect, is_east: bool) -> Bullet {
        let pixel = self.pixel;
        let bounds = Rect::new(2 * pixel, 6 * pixel, 4 * pixel - 1, 8 * pixel - 1).shifted(from.left, from.top);
        let dy = if below(4) == 0 { within(1) * pixel } else { 0 };
        Bullet { query: Query::new(bounds, if is_east { 3 * pixel } else { -3 * pixel }, dy), life: BULLET_LIFE }
    }

    /// It walks along floors, falls off their ends, and turns at walls and at the level's sides.
    fn play_enemy(&self, world: &World<'_>, enemy: &mut Enemy) -> u32 {
        let Enemy { actor, step } = enemy;
        let is_blocked_west = actor.hits().east != 0 || actor.bounds().left <= 0;
        let is_blocked_east = actor.hits().west != 0 || actor.bounds().right >= self.bounds.right;
        if if step.dx < 0 { is_blocked_west } else { is_blocked_east } {
            step.dx = -step.dx;
        }
        step.stick = actor.hits().north != 0;
        step.dy = if step.stick { 0 } else { (step.dy + (self.pixel >> 2)).min(4 * self.pixel) };
        let cycles = timed(|| world.step(actor, step).or_fail());
        finish(c"enemy", cycles, &actor.bounds());
        if self.has_lost(&actor.bounds()) {
            *enemy = self.spawn_enemy();
        }
        cycles
    }

    fn play_bullet(&self, world: &World<'_>, bullet: &mut Bullet) -> u32 {
        if bullet.life == 0 {
            return 0;
        }
        let mut has_hit = false;
        let cycles = timed(|| {
            let trace = world.trace(&bullet.query).or_fail();
            bullet.query.bounds = trace.end();
            has_hit = trace.start_solid() || trace.hits() != Hits::NONE;
        });
        finish(c"bullet", cycles, &bullet.query.bounds);
        bullet.life = if has_hit || self.has_lost(&bullet.query.bounds) { 0 } else { bullet.life - 1 };
        cycles
    }

    fn world<'a>(&'a self, pickups: &'a Pickups, platforms: &'a [Platform]) -> World<'a> {
        let profile = if VARIANT == 0 { Profile::Robust } else { Profile::Keen4 };
        World::new(&self.level).with_profile(profile).with_changes(pickups).with_platforms(platforms)
    }
}

fn finish(part: &'static CStr, cycles: u32, bounds: &Rect) {
    answer(bounds.left as u32);
    answer(bounds.top as u32);
    count(part, cycles);
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    let level = Baked::new(level()).or_fail().tile_level().or_fail();
    let pixel = level.tile_size() >> 3;
    let stage = Stage { level, bounds: level.bounds(), pixel };
    let mut pickups = Changes::new([Change::EMPTY; PICKUPS]);
    let pickup_tile = stage.scatter_pickups(&mut pickups);
    let mut platforms = [Platform::one_way(Rect::new(64 * pixel, 72 * pixel, 88 * pixel - 1, 76 * pixel - 1))];
    let movement = Movement::for_level(&level);
    let mut player = Player::new(stage.drop(6, 14));
    let mut enemies = [(); ENEMIES].map(|()| stage.spawn_enemy());
    let mut bullets = [Bullet { query: Query::new(Rect::default(), 0, 0), life: 0 }; BULLETS];
    let mut command = Command::NONE;
    let mut shots = 0;

    for frame in 0..FRAMES {
        let dx = if frame & SWING != 0 { -(pixel >> 1) } else { pixel >> 1 };
        let platform_cycles = timed(|| platforms[0] = platforms[0].moved(dx, 0));
        finish(c"platform", platform_cycles, &platforms[0].bounds());

        if frame % HOLD == 0 {
            let is_east = below(2) != 0;
            command = Command::NONE.running(!is_east, is_east).jumping(below(2) != 0);
        }
        let mut has_taken = false;
        let player_cycles = timed(|| {
            let world = stage.world(&pickups, &platforms);
            movement.frame(&world, &mut player, &command).or_fail();
            let cell = level.cell_at(player.actor().bounds().feet());
            // The level may have such tiles of its own, and there is no slot to change those.
            has_taken = world.tile(cell) == Some(pickup_tile) && pickups.set(&level, cell, 0).is_ok();
        });
        let bounds = player.actor().bounds();
        finish(c"player", player_cycles, &bounds);
        answer(has_taken.into());
        if (frame % HOLD).is_multiple_of(RELOAD) {
            bullets[shots % BULLETS] = stage.fire(&bounds, command.right);
            shots += 1;
        }
        if stage.has_lost(&bounds) {
            player = Player::new(stage.drop(6, 14));
        }

        let world = stage.world(&pickups, &platforms);
        let enemy_cycles: u32 = enemies.iter_mut().map(|enemy| stage.play_enemy(&world, enemy)).sum();
        let bullet_cycles: u32 = bullets.iter_mut().map(|bullet| stage.play_bullet(&world, bullet)).sum();
        count(c"frame", platform_cycles + player_cycles + enemy_cycles + bullet_cycles);
    }
    0
}
