//! A host and bots on real loopback sockets, at ports that the system chooses.

use crate::{arena_of, config, metric_in, works};
use hulltrace_ecs::Rules;
use hulltrace_server::bots::{Brain, Impairment, Swarm, brain_for};
use hulltrace_server::{Action, Arena, Client, Console, Host, Key, Ticket, Token, unix_time};
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

fn get(address: SocketAddr, path: &str) -> String {
    let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
    stream.set_read_timeout(Some(Duration::from_secs(10))).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: test\r\n\r\n").unwrap();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

#[test]
fn operators_can_query_a_running_server() {
    let settings =
        "listen = '127.0.0.1:0'\nmetrics = '127.0.0.1:0'\nname = 'Works <1>'\nmax_players = 12\nseconds = 30";
    let (key, stop, arena) = (Key::generate(), AtomicBool::new(false), works());
    let host = Host::open(&config(settings), &arena, Some(&key), &stop).unwrap().unwrap();
    let (address, http) = (host.address(), host.metrics_address().unwrap());
    let mut swarm = Swarm::new(&arena, Impairment::default());
    for name in ["ada", "grace \"} 1"] {
        swarm
            .add(&Token::issue(Some(&key), &Ticket::new(address, name), unix_time()).unwrap(), brain_for(&arena, 1))
            .unwrap();
    }

    std::thread::scope(|scope| {
        let server = scope.spawn(|| host.run(&stop));
        let bots = scope.spawn(|| swarm.run(Duration::from_secs(30), &AtomicBool::new(false)));
        // Callers that never speak hold nobody up.
        let _idle = Vec::from_iter((0..80).map(|_| TcpStream::connect(http).unwrap()));
        UdpSocket::bind("127.0.0.1:0").unwrap().send_to(&[5; 3000], address).unwrap();
        let start = Instant::now();
        while metric_in(&get(http, "/metrics"), "shots_total") == 0 || metric_in(&get(http, "/metrics"), "players") < 2
        {
            assert!(start.elapsed() < Duration::from_secs(20));
        }

        let browser = a2s::A2SClient::new().unwrap();
        let info = browser.info(address).unwrap();
        assert_eq!(
            (&*info.name, &*info.game, info.players, info.max_players, info.visibility),
            ("Works <1>", "hulltrace", 2, 12, true)
        );
        let mut names = Vec::from_iter(browser.players(address).unwrap().into_iter().map(|player| player.name));
        names.sort();
        assert_eq!(names, ["ada", "grace \"} 1"]);

        let rules = browser.rules(address).unwrap();
        assert!(rules.iter().any(|rule| rule.name == "max_players" && rule.value == "12"));

        let metrics = get(http, "/metrics");
        assert_eq!(
            ["queries_total", "refused_total{reason=\"oversized\"}"].map(|name| metric_in(&metrics, name)),
            [6, 1]
        );
        assert!(
            metric_in(&metrics, "tick_seconds_count") > 0 && metrics.ends_with("# EOF\n") && !metrics.contains("grace")
        );
        assert!(get(http, "/healthz").starts_with("HTTP/1.1 200 ") && get(http, "/").starts_with("HTTP/1.1 404 "));

        // The server's goodbye ends the bots.
        stop.store(true, Ordering::Relaxed);
        let (summary, report) = (server.join().unwrap(), bots.join().unwrap());
        assert_eq!((summary.most_players, summary.dropped, report.played, &*report.failures), (2, 0, 2, &[][..]));
        assert_eq!(report.unfinished, ["the server ended the connection"; 2]);
        assert!(start.elapsed() < Duration::from_secs(29));
    });
}

#[test]
fn a_bot_in_a_sector_level_prepares_for_the_servers_rules_before_it_connects() {
    /// Reports the rules that it prepared for with the server's connections then, and the rules that it played by.
    struct Witness(Console, Sender<(Rules, String)>);

    impl Brain for Witness {
        fn prepare(&mut self, _: &Arena, rules: &Rules) {
            self.1.send((rules.clone(), self.0.execute("status").unwrap())).unwrap();
        }

        fn think(&mut self, client: &Client) -> Action {
            _ = self.1.send((client.rules().unwrap().clone(), self.0.execute("quit").unwrap_or_default()));
            Action::default()
        }
    }

    let (stop, arena) = (AtomicBool::new(false), arena_of(hulltrace_maps::builtin::YARD));
    let settings = "listen = '127.0.0.1:0'\nseconds = 30\nscalar = 'fixed'\n[constants]\ngravity = 2\nstep_height = 16";
    let host = Host::open(&config(settings), &arena, None, &stop).unwrap().unwrap();
    let (sender, seen) = mpsc::channel();
    let mut swarm = Swarm::new(&arena, Impairment::default());
    let token = Token::issue(None, &Ticket::new(host.address(), "ada"), unix_time()).unwrap();
    swarm.add(&token, Box::new(Witness(host.console(), sender))).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| host.run(&stop));
        swarm.run(Duration::from_secs(30), &stop);
    });
    let [(prepared, status), (played, _)] = [(); 2].map(|()| seen.recv().unwrap());
    assert!(prepared == played && played != Rules::default() && !status.contains("ada"), "{prepared:?} {status}");
}
