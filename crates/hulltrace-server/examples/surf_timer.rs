//! A surf timer: its own constants of movement, zones from the map's entities, and times finer than a tick.
//!
//! `cargo run --example surf_timer -- MAP` has eight bots play it on loopback for half a minute. The map needs two
//! objects with a size, such as `trigger_multiple`s, that are named `zone_start` and `zone_end`. Given a server's
//! configuration, `NAME.toml`, in place of a map, it is that server.

use bevy_ecs::prelude::*;
use hulltrace_ecs::{Clock, Input, Layers, Level, LevelFile, Mover, Rules, TickSet, Trigger, Triggered};
use hulltrace_server::bots::{self, Brain};
use hulltrace_server::game::{self, Counts, FromClient, Game, Orders, Registry, Score, Seat, ToClient};
use hulltrace_server::{Action, Arena, Client, Config, Error, process};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

/// Players are blocked by the layer of everything else, and not by their own.
const GHOST: Layers = Layers::new(2, 1);

#[derive(Component, Clone, Copy, PartialEq)]
enum Zone {
    Start,
    End,
}

/// A player's own time is the orders that it has run. So lag neither lengthens nor shortens a run.
#[derive(Component, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Timer {
    orders: u64,
    /// When it left the start, in orders, if it is on a run.
    started: Option<f64>,
    /// The length of the run that it has finished, in seconds, until it starts another.
    pub(crate) finished: Option<f64>,
}

/// A player's fastest run, in seconds.
#[derive(Component, Debug, Serialize, Deserialize)]
pub(crate) struct Best(pub(crate) f64);

/// A run has ended, in this very tick.
#[derive(Component)]
struct JustFinished(f64);

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    Restart,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Finish {
    /// From the player's token: what a leaderboard would know it by.
    pub(crate) id: u64,
    pub(crate) seconds: f64,
}

pub(crate) struct SurfTimer;

impl Game for SurfTimer {
    const NAME: &str = "surf-timer";
    const VERSION: u32 = 1;
    type Command = ();
    type ToServer = Request;
    type ToClient = Finish;

    fn rules(rules: &mut Rules) {
        rules.constants.set("air_acceleration", 100.0);
        rules.constants.set("max_velocity", 3500.0);
    }

    fn shared(world: &mut World, net: &mut Registry) -> Result<(), Error> {
        for (zone, name) in [(Zone::Start, "zone_start"), (Zone::End, "zone_end")] {
            let objects = world.resource::<Level>().objects().iter().filter(|object| object.name() == name);
            let zones = Vec::from_iter(objects.map(|object| (zone, Trigger::new(object.bounds()))));
            if zones.is_empty() {
                return Err(Error::Unplayable(format!("the map has no object named {name}")));
            }
            world.spawn_batch(zones);
        }
        net.replicate::<Best>().predict::<Timer>();
        world.register_required_components::<Seat, Timer>();
        world.register_required_components_with::<Seat, Layers>(|| GHOST);
        game::add_systems(world, TickSet::React, time);
        Ok(())
    }

    fn server(world: &mut World) -> Result<(), Error> {
        game::add_systems(world, TickSet::React, (announce, restart).chain().after(time));
        Ok(())
    }
}

/// It is shared, so a player sees its time as it crosses the line.
fn time(
    mut events: MessageReader<Triggered>,
    mut players: Query<(&mut Timer, &Orders<()>)>,
    zones: Query<&Zone>,
    clock: Res<Clock>,
    mut world: Commands,
) {
    for event in events.read() {
        let (Ok((mut timer, _)), Ok(zone)) = (players.get_mut(event.mover), zones.get(event.trigger)) else { continue };
        let before = timer.orders as f64;
        match (zone, timer.started) {
            (Zone::Start, _) => {
                timer.started = event.left.then_some(before + event.leave_fraction);
                timer.finished = None;
            }
            (Zone::End, Some(started)) if event.entered => {
                let seconds = (before + event.enter_fraction - started) / f64::from(clock.rate());
                timer.started = None;
                timer.finished = Some(seconds);
                world.entity(event.mover).insert(JustFinished(seconds));
            }
            (Zone::End, _) => {}
        }
    }
    for (mut timer, orders) in &mut players {
        timer.orders += orders.len() as u64;
    }
}

fn announce(
    mut players: Query<(Entity, &Seat, &JustFinished, Option<&Best>, &mut Score)>,
    mut news: MessageWriter<ToClient<Finish>>,
    mut counts: ResMut<Counts>,
    mut world: Commands,
) {
    for (player, seat, &JustFinished(seconds), best, mut score) in &mut players {
        score.0 += 1;
        counts.add("runs", 1);
        news.write(ToClient::all(Finish { id: seat.id(), seconds }));
        world.entity(player).remove::<JustFinished>().insert(Best(best.map_or(seconds, |best| best.0.min(seconds))));
    }
}

fn restart(
    mut requests: MessageReader<FromClient<Request>>,
    mut players: Query<(&mut Mover, &mut Timer)>,
    zones: Query<(&Zone, &Trigger)>,
) {
    for request in requests.read() {
        let start = zones.iter().find(|zone| *zone.0 == Zone::Start);
        if let (Ok((mut mover, mut timer)), Some((_, start))) = (players.get_mut(request.player), start) {
            *mover = Mover::at(middle(start));
            timer.started = None;
        }
    }
}

fn middle(trigger: &Trigger) -> [f64; 3] {
    let bounds = trigger.bounds();
    [0, 1, 2].map(|axis| bounds.min[axis].midpoint(bounds.max[axis]))
}

/// Runs and hops towards the end, and asks to start again when it has not been on a run for a while.
struct Runner {
    random: fastrand::Rng,
    /// Ticks since it last ran or asked.
    idle: u32,
}

impl Brain for Runner {
    fn think(&mut self, client: &Client) -> Action {
        let end = client.components::<Zone>().into_iter().find(|zone| *zone.1 == Zone::End);
        let end = end.and_then(|(entity, _)| client.world()?.get::<Trigger>(entity));
        let (Some(end), Some(mover)) = (end.map(middle), client.mover()) else { return Action::default() };
        let [x, y, _] = mover.origin();
        let yaw = (end[1] - y).atan2(end[0] - x).to_degrees() as f32 + self.random.f32() * 20.0 - 10.0;
        Action::new(Input::default().looking(0.0, yaw).moving(1.0, 0.0, 0.0).jumping(self.random.u8(..250) == 0), false)
    }

    fn talk(&mut self, client: &mut Client) {
        let timer = client.seat().and_then(|seat| client.component::<Timer>(seat));
        self.idle = if timer.is_some_and(|timer| timer.started.is_some()) { 0 } else { self.idle + 1 };
        if self.idle > 120 && client.send::<SurfTimer>(&Request::Restart).is_ok() {
            self.idle = 0;
        }
    }
}

pub(crate) fn runner(seed: u64) -> Box<dyn Brain> {
    Box::new(Runner { random: fastrand::Rng::with_seed(seed), idle: 0 })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args_os().nth(1).map(PathBuf::from);
    if let Some(settings) = file.as_ref().filter(|file| file.extension() == Some("toml".as_ref())) {
        process::serve::<SurfTimer>(&Config::open(settings)?)?;
        return Ok(());
    }
    let arena = Arena::new(LevelFile::open(file.ok_or("name a map")?)?);
    let config = Config::parse("max_players = 8")?;
    let (summary, report) =
        bots::rehearse::<SurfTimer>(&config, &arena, runner, Default::default(), Duration::from_secs(30))?;
    println!("{summary}\n{report}");
    Ok(())
}
