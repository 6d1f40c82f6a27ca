//! A server and a swarm of bots on loopback, in real time, with 100 ± 20 ms of delay and 5% loss each way.
//!
//! `cargo bench --bench server -- [BOTS [SECONDS]] [hits] [flags] [traffic]`; 64 bots for 60 seconds by default. `hits`
//! plays point-a-hit, `flags` plays capture the flag, and `traffic` counts bytes at 64 and 256 players. With none of
//! them, all three run. The bots run in a child process, so that the memory shown is the server's.

#[path = "../../../crates/hulltrace-server/examples/capture_the_flag.rs"]
#[expect(dead_code, reason = "its main is not called")]
mod capture_the_flag;
mod traffic;

use capture_the_flag::{CaptureTheFlag, raider};
use hulltrace_server::bots::{Brain, Impairment, Swarm, brain_for};
use hulltrace_server::{Arena, Config, Game, Host, PointAHit, Ticket, Token, unix_time};
use std::net::SocketAddr;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const NETWORK: Impairment = Impairment::new(Duration::from_millis(100), Duration::from_millis(20), 0.05);

/// Tells the child where its server is.
const SERVER_VARIABLE: &str = "HULLTRACE_BENCH_SERVER";

const MEMORY_SAMPLES: u32 = 6;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let mut numbers = arguments.iter().filter_map(|argument| argument.parse().ok());
    let bots = numbers.next().unwrap_or(64);
    let time = Duration::from_secs(numbers.next().unwrap_or(60).into());
    let is_named = |part: &str| arguments.iter().any(|argument| argument == part);
    let is_wanted = |part: &str| is_named(part) || !["hits", "flags", "traffic"].into_iter().any(is_named);
    if is_wanted("hits") {
        run::<PointAHit>("hits", bots, time, |seed| brain_for(&Arena::builtin(), seed));
    }
    if is_wanted("flags") {
        run::<CaptureTheFlag>("flags", bots, time, raider);
    }
    if is_wanted("traffic") {
        traffic::report();
    }
}

fn run<G: Game>(part: &str, bots: u32, time: Duration, brain: fn(u64) -> Box<dyn Brain>) {
    match std::env::var(SERVER_VARIABLE) {
        Ok(address) => run_bots::<G>(address.parse().unwrap(), bots, time, brain),
        Err(_) => run_server::<G>(part, bots, time),
    }
}

fn run_server<G: Game>(part: &str, bots: u32, time: Duration) {
    println!("{} with {bots} bots", G::NAME);
    let stop = AtomicBool::new(false);
    let mut config = Config::default();
    config.max_players = bots;
    config.seconds = Some(time.as_secs() as u32 + 5);
    config.listen.set_port(0);
    let host = Host::open_with_game::<G>(&config, &Arena::builtin(), None, &stop).unwrap().unwrap();
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["--bench", part, &bots.to_string(), &time.as_secs().to_string()]);
    let mut child = child.env(SERVER_VARIABLE, host.address().to_string()).spawn().unwrap();
    let (summary, memory) = std::thread::scope(|scope| {
        let server = scope.spawn(|| host.run(&stop));
        let sample = |_| {
            std::thread::sleep(time / MEMORY_SAMPLES);
            resident_memory().unwrap_or_else(|| "unknown".into())
        };
        let memory = Vec::from_iter((0..MEMORY_SAMPLES).map(sample));
        assert!(child.wait().unwrap().success());
        stop.store(true, Ordering::Relaxed);
        (server.join().unwrap(), memory)
    });
    let [median, p99] = [summary.median_tick, summary.p99_tick].map(|time| time.as_secs_f64() * 1e3);
    println!("server: at most {} players, {} dropped, {} ticks", summary.most_players, summary.dropped, summary.ticks);
    println!("tick: {median:.2} ms median, {p99:.2} ms p99");
    println!("bytes a second for each client: {:.0} down, {:.0} up", summary.sent_rate, summary.received_rate);
    println!("resident memory every {:?}: {}", time / MEMORY_SAMPLES, memory.join(", "));
    println!("shots: {}, of which {} hit", summary.shots, summary.hits);
}

fn run_bots<G: Game>(server: SocketAddr, bots: u32, time: Duration, brain: fn(u64) -> Box<dyn Brain>) {
    let arena = Arena::builtin();
    let mut swarm = Swarm::with_game::<G>(&arena, NETWORK);
    for number in 0..bots {
        let token = Token::issue(None, &Ticket::new(server, format!("bot {number}")), unix_time()).unwrap();
        swarm.add(&token, brain(number.into())).unwrap();
    }
    let report = swarm.run(time, &AtomicBool::new(false));
    let rate = report.snapshots as f64 / f64::from(bots) / time.as_secs_f64();
    println!("bots: {} played, {} failed, {rate:.1} snapshots a second each", report.played, report.failures.len());
}

/// As Linux reports it.
fn resident_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("VmRSS:")?.trim().into()))
}
