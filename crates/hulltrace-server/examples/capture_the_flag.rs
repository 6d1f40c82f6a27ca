//! Capture the flag, with rockets, knock-back, health, and team-mates who pass through each other.
//!
//! `cargo run --example capture_the_flag -- [MAP]` has eight bots play it on loopback for half a minute. Given a
//! server's configuration, `NAME.toml`, in place of a map, it is that server.

use bevy_ecs::prelude::*;
use hulltrace_ecs::{Clock, Input, Layers, Level, LevelFile, Mover, Probe, TickSet, Traces};
use hulltrace_server::bots::{self, Brain};
use hulltrace_server::game::{self, Counts, FromClient, Game, Interest, Orders, Registry, Replicated};
use hulltrace_server::game::{Joined, Score, Seat, ToClient};
use hulltrace_server::{Action, Arena, Client, Config, Error, process};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

/// In units a second.
const ROCKET_SPEED: f64 = 900.0;
/// The speed that a blast gives at its middle.
const KNOCK_BACK: f64 = 600.0;
const BLAST_RADIUS: f64 = 140.0;
const BLAST_DAMAGE: f64 = 60.0;
/// How near a player must come to a flag or a base.
const REACH: f64 = 64.0;

/// 0 or 1.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Team(pub(crate) u8);

#[derive(Component, Debug, Serialize, Deserialize)]
pub(crate) struct Health(pub(crate) u8);

/// Orders until the next rocket.
#[derive(Component, Default, Serialize, Deserialize)]
struct Reload(u32);

/// It flies straight, so it is sent only once, and a client works out where to draw it.
#[derive(Component, Serialize, Deserialize)]
pub(crate) struct Rocket {
    team: Team,
    start: [f32; 3],
    direction: [f32; 3],
    launched: u64,
}

#[derive(Component, Debug, Serialize, Deserialize)]
pub(crate) struct Flag {
    team: Team,
    base: [f64; 3],
    /// The seat of the enemy who has it.
    carrier: Option<u16>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Command {
    pub(crate) launch: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum News {
    Captured { seat: u16 },
    Died { seat: u16 },
    TeamChat { seat: u16, text: String },
}

pub(crate) struct CaptureTheFlag;

impl Game for CaptureTheFlag {
    const NAME: &str = "capture-the-flag";
    const VERSION: u32 = 1;
    type Command = Command;
    /// A line of chat for the team.
    type ToServer = String;
    type ToClient = News;

    fn shared(world: &mut World, net: &mut Registry) -> Result<(), Error> {
        net.replicate::<Team>().replicate::<Health>().replicate::<Rocket>().replicate::<Flag>();
        net.predict::<Reload>();
        game::add_systems(world, TickSet::Input, launch);
        Ok(())
    }

    fn server(world: &mut World) -> Result<(), Error> {
        let bases = bases(world.resource()).ok_or(Error::Unplayable("the map has no room for two bases".into()))?;
        for (team, base) in (0..).map(Team).zip(bases) {
            world.spawn((Flag { team, base, carrier: None }, Replicated::EVERYWHERE));
        }
        world.insert_resource(Interest::within(1500.0).nearest(24));
        game::add_systems(world, TickSet::React, (join, chat, fly, carry, respawn).chain());
        Ok(())
    }
}

/// The map's own flags, or else its first spawn point and a place in sight of that.
fn bases(level: &Level) -> Option<[[f64; 3]; 2]> {
    let marked = |class| Some(level.objects().iter().find(|object| object.class() == class)?.origin());
    let red = marked("item_flag_team1").unwrap_or(level.spawn_points()[0]);
    let around = [900.0, 300.0].into_iter().flat_map(|far| [[0.0, -far], [far, 0.0], [0.0, far], [-far, 0.0]]);
    let in_sight = around.map(|[x, y]| [red[0] + x, red[1] + y, red[2]]).find(|&place| level.is_clear(red, place));
    Some([red, marked("item_flag_team2").or(in_sight)?])
}

impl Team {
    /// Layer 1 is everything else's. Each team is blocked by that and by the other team.
    fn layers(self) -> Layers {
        Layers::new(2 << self.0, 1 | (4 >> self.0))
    }
}

impl Rocket {
    /// Where it is at a time in ticks, such as [`Client::drawn_time`].
    pub(crate) fn place(&self, time: f64, tick_rate: u32) -> [f64; 3] {
        let flown = (time - self.launched as f64).max(0.0) / f64::from(tick_rate) * ROCKET_SPEED;
        [0, 1, 2].map(|axis| f64::from(self.start[axis]) + f64::from(self.direction[axis]) * flown)
    }
}

/// It is shared, so a player sees its own rocket at once.
fn launch(mut players: Query<(&Orders<Command>, &Mover, &Team, &mut Reload)>, clock: Res<Clock>, mut world: Commands) {
    for (orders, mover, &team, mut reload) in &mut players {
        for order in orders.iter() {
            reload.0 = reload.0.saturating_sub(1);
            if order.command.launch && reload.0 == 0 && mover.is_placed() {
                reload.0 = clock.rate();
                let [start, direction] = [mover.eye(), order.input.direction()].map(|v| v.map(|part| part as f32));
                world.spawn((Rocket { team, start, direction, launched: clock.tick() }, Replicated::at(mover.eye())));
            }
        }
    }
}

/// Puts each newcomer into the smaller team. With no health, it is sent to its base.
fn join(mut joined: MessageReader<Joined>, teams: Query<&Team>, mut world: Commands) {
    let mut sizes = [0, 1].map(|team| teams.iter().filter(|&&other| other == Team(team)).count());
    for newcomer in joined.read() {
        let team = Team((sizes[1] < sizes[0]).into());
        sizes[usize::from(team.0)] += 1;
        world.entity(newcomer.player).insert((team, team.layers(), Health(0), Reload::default()));
    }
}

fn chat(
    mut lines: MessageReader<FromClient<String>>,
    players: Query<(Entity, &Seat, &Team)>,
    mut news: MessageWriter<ToClient<News>>,
) {
    for line in lines.read() {
        let Ok((_, seat, team)) = players.get(line.player) else { continue };
        let text: String = line.message.chars().take(80).collect();
        for (mate, ..) in players.iter().filter(|other| other.2 == team) {
            news.write(ToClient::one(mate, News::TeamChat { seat: seat.number(), text: text.clone() }));
        }
    }
}

/// Moves each rocket. Its blast throws everyone near, and hurts the other team.
fn fly(
    mut rockets: Query<(Entity, &Rocket, &mut Replicated)>,
    mut players: Query<(&Seat, &Team, &mut Mover, &mut Health)>,
    (traces, level, clock): (Traces, Res<Level>, Res<Clock>),
    (mut counts, mut news): (ResMut<Counts>, MessageWriter<ToClient<News>>),
    mut world: Commands,
) {
    for (entity, rocket, mut replicated) in &mut rockets {
        let [from, to] = [0, 1].map(|ahead| rocket.place((clock.tick() + ahead) as f64, clock.rate()));
        *replicated = Replicated::at(to);
        let outcome = traces.trace(&Probe::ray(from, to).with_layers(rocket.team.layers()));
        if outcome == Ok(None) && clock.tick() < rocket.launched + 3 * u64::from(clock.rate()) {
            continue;
        }
        world.entity(entity).despawn();
        let middle = outcome.ok().flatten().map_or(to, |hit| hit.end);
        for (seat, &team, mut mover, mut health) in &mut players {
            let away = distance(middle, mover.origin()).max(1.0);
            let power = 1.0 - away / BLAST_RADIUS;
            if power <= 0.0 || !level.is_clear(from, mover.eye()) {
                continue;
            }
            let push = |axis: usize| (mover.origin()[axis] - middle[axis]) / away * power * KNOCK_BACK;
            *mover = level
                .with_velocity(&mover, [0, 1, 2].map(|axis| mover.velocity()[axis] + push(axis)))
                .unwrap_or(*mover);
            if team != rocket.team && health.0 > 0 {
                health.0 = health.0.saturating_sub((power * BLAST_DAMAGE) as u8);
                counts.add("wounds", 1);
                if health.0 == 0 {
                    counts.add("deaths", 1);
                    news.write(ToClient::all(News::Died { seat: seat.number() }));
                }
            }
        }
    }
}

/// A flag is taken by an enemy who comes near. It goes home when that player scores, dies or leaves.
fn carry(
    mut flags: Query<&mut Flag>,
    mut players: Query<(&Seat, &Team, &Mover, &Health, &mut Score)>,
    (mut counts, mut news): (ResMut<Counts>, MessageWriter<ToClient<News>>),
) {
    let bases = Vec::from_iter(flags.iter().map(|flag| (flag.team, flag.base)));
    for mut flag in &mut flags {
        let had = flag.carrier.take();
        for (seat, &team, mover, health, mut score) in &mut players {
            let is_near = |place| mover.is_placed() && distance(mover.origin(), place) < REACH;
            let takes = had.map_or(is_near(flag.base), |carrier| carrier == seat.number());
            if !takes || team == flag.team || health.0 == 0 {
                continue;
            }
            if bases.iter().any(|&(owner, base)| owner == team && is_near(base)) {
                score.0 += 1;
                counts.add("captures", 1);
                news.write(ToClient::all(News::Captured { seat: seat.number() }));
            } else {
                flag.carrier = Some(seat.number());
            }
        }
    }
}

fn respawn(mut players: Query<(&Team, &mut Mover, &mut Health)>, flags: Query<&Flag>) {
    for (team, mut mover, mut health) in players.iter_mut().filter(|player| player.2.0 == 0) {
        if let Some(flag) = flags.iter().find(|flag| flag.team == *team) {
            *mover = Mover::at(flag.base);
            health.0 = 100;
        }
    }
}

fn distance(from: [f64; 3], to: [f64; 3]) -> f64 {
    (0..3).map(|axis| (to[axis] - from[axis]) * (to[axis] - from[axis])).sum::<f64>().sqrt()
}

/// Runs for the enemy's flag and back, weaving, and now and then fires at the feet of an enemy.
struct Raider {
    random: fastrand::Rng,
    weave: f32,
}

impl Raider {
    fn plan(&mut self, client: &Client) -> Option<Action> {
        let Self { random, weave } = self;
        let seat = client.seat()?;
        let team = client.component::<Team>(seat)?;
        let eye = client.mover()?.eye();
        let flags = client.components::<Flag>();
        let is_carrying = flags.iter().any(|(_, flag)| flag.carrier == Some(seat));
        let goal = flags.iter().find(|(_, flag)| (flag.team == *team) == is_carrying)?.1.base;
        if random.u8(..40) == 0 {
            *weave = random.f32() * 1.6 - 0.8;
        }
        let mut enemies = client.others().filter(|other| client.component(other.seat) != Some(team));
        let target = (random.u8(..150) == 0).then(|| enemies.find(|enemy| distance(eye, enemy.pose.origin()) < 500.0));
        let aim = target.flatten().map(|enemy| enemy.pose.bounds().min);
        let [x, y, z] = [0, 1, 2].map(|axis| aim.unwrap_or(goal)[axis] - eye[axis]);
        let [pitch, yaw] =
            [aim.map_or(0.0, |_| (-z).atan2(x.hypot(y))), y.atan2(x)].map(|angle| angle.to_degrees() as f32);
        let input = Input::default().looking(pitch, yaw).moving(1.0, *weave, 0.0).jumping(random.u8(..100) == 0);
        Action::new(input, false).with_command::<CaptureTheFlag>(&Command { launch: aim.is_some() }).ok()
    }
}

impl Brain for Raider {
    fn think(&mut self, client: &Client) -> Action {
        self.plan(client).unwrap_or_default()
    }
}

pub(crate) fn raider(seed: u64) -> Box<dyn Brain> {
    Box::new(Raider { random: fastrand::Rng::with_seed(seed), weave: 0.0 })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args_os().nth(1).map(PathBuf::from);
    if let Some(settings) = file.as_ref().filter(|file| file.extension() == Some("toml".as_ref())) {
        process::serve::<CaptureTheFlag>(&Config::open(settings)?)?;
        return Ok(());
    }
    let arena = file.map(LevelFile::open).transpose()?.map_or_else(Arena::builtin, Arena::new);
    let config = Config::parse("max_players = 8")?;
    let (summary, report) =
        bots::rehearse::<CaptureTheFlag>(&config, &arena, raider, Default::default(), Duration::from_secs(30))?;
    println!("{summary}\n{report}");
    Ok(())
}
