//! Walk and jump around `course` and `lobby` from above, and `meadow` from the side, on a Game Boy Advance,
//! with the cost of each frame on the screen.

#![no_std]
#![no_main]

mod art;
mod controls;
mod hardware;
mod meadow;
mod screen;

use hulltrace::Fixed;
use hulltrace::baked::Baked;
use hulltrace::hull::Slot;
use hulltrace::mechanism::Rider;
use hulltrace::movement::{Movement, Player, Report};
use hulltrace_firmware::board;
use hulltrace_workloads::hull::mechanisms::Playable;
use hulltrace_workloads::{Backend, Error, Scene, operations, tile};
use meadow::Meadow;

#[unsafe(no_mangle)]
extern "C" fn program() -> ! {
    loop {
        match play_course().unwrap_or_else(|error| fail(error)) {
            controls::L => play_lobby().unwrap_or_else(|error| fail(error)),
            _ => play_meadow().unwrap_or_else(|error| fail(error)),
        }
    }
}

fn fail(error: impl defmt::Format) -> ! {
    defmt::error!("{}", error);
    board::exit(false)
}

/// Plays until L or R is pressed, and returns which.
#[inline(never)]
fn play_course() -> Result<u16, Error> {
    let level = Fixed::INPUTS.indexed;
    let mut slots = Scene::EMPTY_SLOTS;
    let scene = Scene::load(level, &mut slots)?;
    let rules = (&scene.world(), &Movement::default());
    let spawn = spawn(level)?;
    screen::start_course();

    // Each frame replaces the error with its own report.
    let mut state = (spawn, Report::default(), Ok(()));
    let (mut floor, mut most, mut last_keys) = (spawn.origin()[2], 0, controls::L | controls::R);
    loop {
        let keys = hardware::keys();
        let pressed = keys & !core::mem::replace(&mut last_keys, keys);
        if pressed & (controls::L | controls::R) != 0 {
            return Ok(pressed & (controls::L | controls::R));
        }
        if pressed & controls::SELECT != 0 {
            (state.0, most) = (spawn, 0);
        }
        if pressed & controls::START != 0 {
            let [x, y, z] = state.0.origin().map(Fixed::to_bits);
            defmt::info!("x={=i32} y={=i32} z={=i32} most={=u32}", x, y, z, most);
        }

        let command = controls::command(keys);
        let start = board::start_count();
        operations::frame(&rules, &command, &mut state);
        let cycles = board::stop_count(start);
        let (player, _, outcome) = &state;
        (*outcome)?;

        most = most.max(cycles);
        if player.on_ground() {
            floor = player.origin()[2];
        }
        hardware::wait_for_blank();
        screen::show_player(player, floor);
        screen::show_cost(cycles, most);
    }
}

/// Plays among a door and a lift, until L is pressed.
#[inline(never)]
fn play_lobby() -> Result<(), Error> {
    let level = hulltrace::include_baked!(concat!(env!("OUT_DIR"), "/lobby.baked"));
    let (mut slots, mut words) = ([Slot::EMPTY; 5], [0; 128]);
    let mut lobby = Playable::load(level, &mut slots, &mut words)?;
    let mut scene = lobby.scene();
    let (movement, spawn) = (Movement::default(), Rider::new(spawn(level)?));
    screen::start_lobby();

    let mut riders = [spawn];
    let (mut floor, mut most, mut last_keys) = (spawn.player.origin()[2], 0, controls::L);
    loop {
        let keys = hardware::keys();
        let pressed = keys & !core::mem::replace(&mut last_keys, keys);
        if pressed & controls::L != 0 {
            return Ok(());
        }
        if pressed & controls::SELECT != 0 {
            riders = [spawn];
            scene.restart();
        }
        if pressed & controls::START != 0 {
            let [x, y, z] = riders[0].player.origin().map(Fixed::to_bits);
            defmt::info!("x={=i32} y={=i32} z={=i32} most={=u32}", x, y, z, most);
        }

        let command = controls::command(keys);
        let start = board::start_count();
        let outcome = scene.frame(&movement, &mut riders, 0, &command, false, &mut |_| {});
        scene.tick(command.msec, &mut riders, &mut |_| {});
        let cycles = board::stop_count(start);
        outcome?;

        most = most.max(cycles);
        let [Rider { player, .. }] = &riders;
        if player.on_ground() {
            floor = player.origin()[2];
        }
        let (mechanisms, level) = (scene.mechanisms(), scene.world().level());
        let movers = mechanisms.ids().filter_map(|id| {
            Some((level.model_bounds(mechanisms.model(id)?)?, scene.state().pose(mechanisms, id)?.origin))
        });
        hardware::wait_for_blank();
        let corner = screen::show_player(player, floor);
        screen::show_movers(corner, movers);
        screen::show_cost(cycles, most);
    }
}

/// Plays until R is pressed.
#[inline(never)]
fn play_meadow() -> Result<(), tile::Error> {
    let baked = Baked::new(hulltrace::include_baked!(concat!(env!("OUT_DIR"), "/meadow.baked")));
    let (baked, level) = baked.and_then(|baked| Ok((baked, baked.tile_level()?))).map_err(tile::Error::Baked)?;
    let mut meadow = Meadow::new(&level, baked.tile_spawn_points().next().unwrap_or_default());
    screen::start_meadow();

    let (mut most, mut last_keys) = (0, controls::R);
    loop {
        let keys = hardware::keys();
        let pressed = keys & !core::mem::replace(&mut last_keys, keys);
        if pressed & controls::R != 0 {
            return Ok(());
        }
        if pressed & controls::START != 0 {
            let [x, y] = meadow.player.actor().bounds().feet();
            defmt::info!("x={=i32} y={=i32} most={=u32}", x, y, most);
        }

        let start = board::start_count();
        let outcome = meadow.frame(&level, keys);
        let cycles = board::stop_count(start);
        outcome.map_err(tile::Error::Step)?;

        most = most.max(cycles);
        hardware::wait_for_blank();
        screen::show_meadow(&meadow);
        screen::show_cost(cycles, most);
    }
}

#[inline(never)]
fn spawn(level: &[u8]) -> Result<Player<Fixed>, Error> {
    let point = Baked::new(level)?.spawn_points().next();
    Ok(Player::new(point.map_or([Fixed::ZERO; 3], |point| point.origin)))
}
