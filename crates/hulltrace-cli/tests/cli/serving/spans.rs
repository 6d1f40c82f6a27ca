//! `replay --player`, and `move` on the table that it prints.

use crate::Sandbox;
use hulltrace_maps::{LevelFile, builtin};
use hulltrace_server::bots::{Brain, Impairment, Link, Wanderer};
use hulltrace_server::{Arena, Client, Config, Server, Ticket, Token};
use std::collections::{HashMap, HashSet};
use std::net::SocketAddr;
use std::time::Duration;

/// Records a match of bots with the ids 100 and up in `a.rec`, in simulated time. Returns where the first one was after
/// each tick.
fn record(sandbox: &Sandbox, settings: &str, bots: u16, ticks: u64) -> HashMap<u64, [f64; 3]> {
    let arena = Arena::new(LevelFile::open(sandbox.0.path().join("level")).unwrap());
    let config = Config::parse(settings).unwrap();
    let mut now = Duration::from_secs(1_800_000_000);
    let mut server = Server::new(&config, &arena, None, now).unwrap();
    server.record(Box::new(std::fs::File::create(sandbox.0.path().join("a.rec")).unwrap())).unwrap();
    let mut peers = Vec::from_iter((0..bots.into()).map(|number| {
        let mut ticket = Ticket::new(config.listen, format!("bot {number}"));
        ticket.id = 100 + number;
        // With jitter some ticks have none of a player's inputs, and some have several.
        let link = Link::new(Impairment::new(Duration::from_millis(60), Duration::from_millis(60), 0.1), number);
        (Client::new(&Token::issue(None, &ticket, now).unwrap(), &arena), Wanderer::new(number), link)
    }));
    let mut places = HashMap::new();
    for tick in 1..=ticks {
        now += server.tick_length();
        let mut replies = Vec::new();
        let mut send = |to: SocketAddr, datagram: &[u8]| replies.push((to.port(), datagram.to_vec()));
        for (port, (client, brain, link)) in (0..).zip(&mut peers) {
            client.tick(|client| brain.think(client), &mut |datagram| link.push(now, datagram));
            while let Some(mut datagram) = link.pop(now) {
                server.receive(([127, 0, 0, 1], port).into(), &mut datagram, &mut send);
            }
        }
        server.tick(now, &mut send);
        replies.iter_mut().for_each(|(port, datagram)| peers[usize::from(*port)].0.receive(datagram));
        let first = server.players().find(|player| player.id == 100 && player.mover.is_placed());
        places.extend(first.map(|player| (tick, player.mover.origin())));
    }
    server.stop(&mut |_, _| {});
    places
}

fn column<'a>(table: &'a str, name: &str) -> Vec<&'a str> {
    let place = table.lines().next().unwrap().split(',').position(|own| own == name).unwrap();
    table.lines().skip(1).map(|line| line.split(',').nth(place).unwrap()).collect()
}

/// Checks that `move` takes the first bot to where the server had it after every tick. Returns the span's table.
#[track_caller]
fn check(level: &[u8], settings: &str, flags: &str, bots: u16, ticks: u64) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("level", level);
    let places = record(&sandbox, settings, bots, ticks);
    let run = sandbox.run(&format!("replay a.rec level --player 100 --from {} --to {}", ticks / 3, ticks - 5), "");
    assert!(run.err.contains(&format!("hulltrace move level{flags} --inputs")), "{}", run.err);
    let table = run.success();
    let played = sandbox.run(&format!("move level{flags} --inputs -"), &table).success();

    // A tile level's table has sixteenths of a pixel, with y down.
    let is_tile = table.starts_with("left");
    let axes = if is_tile { &["x", "y"][..] } else { &["x", "y", "z"] };
    let numbers = Vec::from_iter(column(&table, "tick").iter().map(|tick| tick.parse::<u64>().unwrap()));
    assert!(numbers[0] == ticks / 3 && numbers.len() as u64 > ticks / 6 && numbers.last() <= Some(&(ticks - 5)));
    for (axis, name) in axes.iter().enumerate() {
        let cells = column(&played, name);
        assert_eq!(cells, column(&table, name));
        for (row, tick) in numbers.iter().enumerate().filter(|&(row, tick)| numbers.get(row + 1) != Some(tick)) {
            // After a fall it has no place for a tick.
            let Some(place) = places.get(tick) else {
                assert!(column(&table, "events")[row].contains("fell"));
                continue;
            };
            let (truth, slack) =
                if is_tile { ([16.0 * place[0], -16.0 * place[2] - 1.0][axis], 1.0) } else { (place[axis], 1e-4) };
            assert!((cells[row].parse::<f64>().unwrap() - truth).abs() <= slack, "{name} at tick {tick}: {truth}");
        }
    }
    table
}

#[test]
fn a_lone_players_inputs_are_enough_to_reproduce_its_positions_in_every_kind_of_level() {
    let works = hulltrace_tests::works::works();
    let cases = [
        (&*works, "", ""),
        (builtin::COURSE, "scalar = 'fixed'\ntick_rate = 64", " --scalar fixed"),
        (builtin::YARD, "", ""),
        (builtin::MEADOW, "tick_rate = 40", ""),
    ];
    for (level, settings, flags) in cases {
        let table = check(level, settings, flags, 1, 900);
        assert!(column(&table, "state")[1..].iter().all(|cell| cell.is_empty()), "{table}");
        assert!(table.contains("landed:"));
        let visited = HashSet::<_>::from_iter(column(&table, "x").into_iter().zip(column(&table, "y")));
        assert!(visited.len() > 50, "the bot hardly moved: {table}");
    }
}

#[test]
fn what_other_players_do_to_it_is_marked_and_reproduced_too() {
    let table = check(builtin::YARD, "tick_rate = 35", "", 12, 600);
    assert!(table.contains("corrected") && table.contains("player:"));
}

#[test]
fn a_span_follows_a_player_out_of_the_level_and_back() {
    let table = check(super::void().as_bytes(), "tick_rate = 60", "", 1, 450);
    let events = Vec::from_iter(column(&table, "events").into_iter().filter(|cell| !cell.is_empty()));
    assert!(events.windows(2).any(|pair| pair[0] == "fell" && pair[1].contains("corrected")), "{events:?}");
}

#[test]
fn a_player_who_is_not_there_and_a_table_that_does_not_fit_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("level", builtin::COURSE);
    record(&sandbox, "", 1, 100);
    sandbox.run("replay a.rec level --player ada", "").refusal(&["the name \"ada\"", "#0 \"bot 0\" (id 100)"]);
    sandbox.run("replay a.rec level --player #0 --from 500", "").refusal(&["up to tick 100"]);
    let table = sandbox.run("replay a.rec level --player #0", "").success();
    sandbox.run("move level --scalar fixed --inputs -", &table).refusal(&["line 2: column state", "other backend"]);
}
