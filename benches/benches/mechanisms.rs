//! How loading grows with the number of relays, and a tick with the number of mechanisms that stand still.

use hulltrace::mechanism::{Rider, Switch};
use hulltrace::movement::{Command, Movement, Player};
use hulltrace_maps::HullMap;
use hulltrace_maps::bsp::{Bsp, Placement};
use hulltrace_tests::mechanism::Sketch;
use std::hint::black_box;
use std::time::{Duration, Instant};

const CRATE: [[f32; 3]; 2] = [[-8.0, -8.0, 0.0], [8.0, 8.0, 16.0]];

/// Each figure is the least of this many runs.
const RUNS: usize = 30;

fn main() {
    // `cargo test` runs benchmarks too, with no such argument.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("| Work | 200 | 2,000 | Ratio |\n|---|---|---|---|");
    compare("Loading a chain of relays", |count| load(&relays(count, |relay| (relay, relay + 1))));
    compare("Loading relays that all fire each other", |count| load(&relays(count, |_| (0, 0))));
    compare("A tick of one rotator, among doors and triggers at rest", |count| play(count, false));
    compare("The same, with a player's command", |count| play(count, true));
}

fn compare(work: &str, measure: impl Fn(u32) -> Duration) {
    let [few, many] = [200, 2000].map(measure);
    println!("| {work} | {few:.2?} | {many:.2?} | {:.1} |", many.as_secs_f64() / few.as_secs_f64());
}

fn least(mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..RUNS).map(time).min().unwrap_or_default()
}

/// A map of relays, each with a trigger that fires it. `link` gives the numbers of a relay's name and of its target.
fn relays(count: u32, link: fn(u32) -> (u32, u32)) -> Vec<u8> {
    let door = Sketch::goldsrc().brush(CRATE, &format!("func_door targetname=r{count}"));
    let add = |sketch: Sketch, (name, target)| {
        let relay = format!("trigger_relay targetname=r{name} target=r{target}");
        sketch.point(&relay).point(&format!("trigger_multiple model=*1 target=r{name}"))
    };
    (0..count).map(link).fold(door, add).bytes()
}

fn open(file: &[u8]) -> HullMap<f32> {
    HullMap::from_bsp(&Bsp::parse(file).unwrap(), 0, &Placement::default()).unwrap()
}

fn load(file: &[u8]) -> Duration {
    least(|| _ = black_box(open(file)))
}

/// The time of one frame, in a room whose northern half has `count` passable doors and as many triggers.
fn play(count: u32, with_command: bool) -> Duration {
    const FRAMES: u32 = 1000;
    let rotator = Sketch::goldsrc().brush(CRATE, "func_rotating targetname=fan speed=90 origin=0,-500,0");
    let add = |sketch: Sketch, place: u32| {
        let origin = format!("origin={},{},0", i64::from(place % 50) * 40 - 1000, place / 50 * 20 + 100);
        sketch
            .point(&format!("func_door model=*1 spawnflags=8 {origin}"))
            .point(&format!("trigger_once model=*1 {origin}"))
    };
    let mut map = open(&(0..count).fold(rotator, add).bytes());
    let (mut scene, mut riders) = (map.scene(), [Rider::new(Player::new([0.0, 0.0, 37.0]))]);
    scene.fire("fan", Switch::Toggle, &mut |_| {});
    let frames = least(|| {
        for _ in 0..FRAMES {
            if with_command {
                scene.frame(&Movement::default(), &mut riders, 0, &Command::new(10), false, &mut |_| {}).unwrap();
            }
            scene.tick(10, &mut riders, &mut |_| {});
        }
    });
    frames / FRAMES
}
