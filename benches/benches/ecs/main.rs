//! The time of an ECS tick with a crowd on `lq_e0m2`, by its size and by the number of threads, and with
//! 10,000 players in a large hall.
//!
//! The worlds take turns, so that the load on the machine falls on all alike. One thread is timed by its CPU
//! time, and the gain from a second by the clock, which needs two idle cores. An argument such as `goldsrc-f32`
//! chooses one row.

mod hall;

use bevy_ecs::prelude::*;
use cpu_time::ThreadTime;
use hulltrace_ecs::{Backend, Input, Level, Mover, Profile, Rules, Settings, Snapshot, Tick, Touched};
use hulltrace_maps::bsp::Bsp;
use hulltrace_tests::raw_map::RawMap;
use hulltrace_tests::{Scene, data, seeded, widen, works};
use std::time::Instant;

const WARM_UP_TICKS: usize = 300;
const ROUNDS: usize = 25;
const TICKS_IN_A_ROUND: usize = 20;
const TICKS_IN_THE_HALL: usize = 100;

struct Match {
    world: World,
    players: Vec<Entity>,
    random: fastrand::Rng,
    /// The CPU time and the clock time of each tick, in milliseconds.
    times: Vec<[f64; 2]>,
    bumps: usize,
    speeds: f64,
}

impl Match {
    fn new(level: &Level, origins: &[[f64; 3]], threads: usize) -> Self {
        let (mut world, mut settings, mut random) = (World::new(), Settings::default(), fastrand::Rng::with_seed(1));
        settings.threads = threads;
        hulltrace_ecs::install(&mut world, level.clone(), &settings).unwrap();
        let players = origins.iter().map(|&origin| world.spawn((Mover::at(origin), any_input(&mut random))).id());
        let mut new = Self { players: players.collect(), world, random, times: Vec::new(), bumps: 0, speeds: 0.0 };
        (0..WARM_UP_TICKS).for_each(|_| new.tick());
        assert!(new.players.iter().all(|&player| new.world.get::<Mover>(player).unwrap().is_placed()));
        (new.times, new.bumps, new.speeds) = (Vec::new(), 0, 0.0);
        new
    }

    /// Every player runs all the time, and changes course about twice a second.
    fn tick(&mut self) {
        for &player in &self.players {
            let [x, y, _] = self.world.get::<Mover>(player).unwrap().velocity();
            self.speeds += x.hypot(y);
            if self.random.u8(..50) == 0 {
                *self.world.get_mut(player).unwrap() = any_input(&mut self.random);
            }
        }
        let start = (ThreadTime::now(), Instant::now());
        self.world.run_schedule(Tick);
        self.times.push([start.0.elapsed(), start.1.elapsed()].map(|time| time.as_secs_f64() * 1e3));
        let touches = self.world.resource::<Messages<Touched>>().iter_current_update_messages();
        self.bumps += touches.filter_map(|touch| self.world.get::<Mover>(touch.other?)).count();
    }

    fn medians(&mut self) -> [f64; 2] {
        self.percentiles(50)
    }

    /// The CPU time and the clock time that this many ticks in a hundred stay within.
    fn percentiles(&mut self, percent: usize) -> [f64; 2] {
        [0, 1].map(|which| {
            self.times.sort_by(|a, b| a[which].total_cmp(&b[which]));
            self.times[self.times.len() * percent / 100][which]
        })
    }
}

fn any_input(random: &mut fastrand::Rng) -> Input {
    Input::default().looking(0.0, random.f32() * 360.0).moving(1.0, 0.0, 0.0).jumping(random.u8(..8) == 0)
}

/// The median CPU time of a tick with ten players in a room, in microseconds, by the number of doors and of triggers
/// that lie outside it and stand still.
fn among_still_mechanisms(counts: [usize; 2]) -> [f64; 2] {
    let mut matches = counts.map(|count| {
        let mut map = RawMap::parse(&works::works());
        for number in 0..count {
            let origin = format!("{} {} 0", 1000 + 300 * (number % 45), 300 * (number / 45));
            map.entity(&[("classname", "func_door"), ("model", "*1"), ("origin", &origin)]);
            map.entity(&[("classname", "trigger_multiple"), ("model", "*3"), ("origin", &origin)]);
        }
        let level = Level::from_bsp(&Bsp::parse(&map.bytes()).unwrap(), &Rules::default()).unwrap();
        Match::new(&level, &[[0.0, 0.0, 37.0]; 10], 1)
    });
    for _ in 0..ROUNDS {
        matches.iter_mut().for_each(|each| (0..TICKS_IN_A_ROUND).for_each(|_| each.tick()));
    }
    matches.each_mut().map(|each| each.medians()[0] * 1e3)
}

/// The median CPU time of a tick with a throng in the hall, in milliseconds.
fn in_the_hall(hall: &Bsp, origins: &[[f64; 3]], rules: &Rules) -> f64 {
    let mut throng = Match::new(&Level::from_bsp(hall, rules).unwrap(), origins, 1);
    (0..TICKS_IN_THE_HALL).for_each(|_| throng.tick());
    throng.medians()[0]
}

fn main() {
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let [none, many] = among_still_mechanisms([0, 2000]);
    println!(
        "10 players: {none:.1} µs a tick; with 2,000 still doors and as many triggers {many:.1} µs, {:.2} times that\n",
        many / none
    );

    let bytes = data::real_map("lq_e0m2");
    let bsp = Bsp::parse(&bytes).unwrap();
    let origins: Vec<_> = seeded::standing_room(&Scene::new(&bytes), 1000).into_iter().map(widen).collect();
    let hall = hall::hall();
    let throng: Vec<_> = seeded::standing_room(&Scene::new(&hall), 10_000).into_iter().map(widen).collect();
    let hall = Bsp::parse(&hall).unwrap();
    println!(
        "| Rules | 100 players | 1,000 | Ratio | 1,000 on two threads | Gain | 10,000 in the hall | Bumps a tick | Mean speed | Hash | 1,000, worst |"
    );
    println!("|---|---|---|---|---|---|---|---|---|---|---|");
    for (profile, backend) in
        [Profile::GoldSrc, Profile::Robust].map(|p| [(p, Backend::F32), (p, Backend::Fixed)]).concat()
    {
        let name = format!("{profile}-{backend}");
        if std::env::args().skip(1).any(|argument| argument != "--bench" && !name.contains(&argument)) {
            continue;
        }
        let mut rules = Rules::default();
        (rules.profile, rules.backend) = (Some(profile), backend);
        let level = Level::from_bsp(&bsp, &rules).unwrap();
        let mut matches =
            [(100, 1), (1000, 1), (1000, 2)].map(|(count, threads)| Match::new(&level, &origins[..count], threads));
        for _ in 0..ROUNDS {
            matches.iter_mut().for_each(|each| (0..TICKS_IN_A_ROUND).for_each(|_| each.tick()));
        }
        let [[few, _], [many, alone], [_, shared]] = matches.each_mut().map(Match::medians);
        let [_, hash, shared_hash] = matches.each_mut().map(|each| Snapshot::take(&mut each.world).hash());
        assert_eq!(hash, shared_hash, "the hash depends on the threads");
        let [worst, _] = matches[1].percentiles(99);
        let large = in_the_hall(&hall, &throng, &rules);
        let (ticks, ratio, gain) = (ROUNDS * TICKS_IN_A_ROUND, many / few, alone / shared);
        let (bumps, speed) = (matches[1].bumps / ticks, matches[1].speeds / (ticks * origins.len()) as f64);
        println!(
            "| {profile}, {backend} | {few:.3} ms | {many:.3} ms | {ratio:.1} | {shared:.3} ms | {gain:.2} | {large:.2} ms | {bumps} | {speed:.0} | {hash:016x} | {worst:.3} ms |"
        );
    }
}
