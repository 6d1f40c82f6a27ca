//! The server as a process: its console, signals, log and files, and what `bots` makes of it.

use super::{Served, json};
use crate::Sandbox;
use hulltrace_tests::data::fixture;
use std::io::{Read, Write};
use std::net::UdpSocket;
use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, Instant};

#[test]
fn the_console_answers_each_line_and_a_banned_bot_fails() {
    let sandbox = Sandbox::new();
    let mut server = Served::start(sandbox.command("serve --bans bans.txt --tick-rate 20"));
    let token = sandbox.run(&format!("token --server {} --id 77 --name ada", server.address()), "").success();
    let mut console = server.child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        let bots = scope.spawn(|| sandbox.run("bots --tokens - --seconds 50", &token));
        assert_eq!(server.wait_for("connected seat=0 id="), "77");
        write!(console, "status\r\n\n{}\nfly \u{1B}[2J\nban ada rude\n", "x".repeat(5000)).unwrap();
        let run = bots.join().unwrap();
        assert!(run.code == 1 && run.err.contains("banned: rude") && run.out.contains("1 failed"), "{}", run.err);
    });
    writeln!(console, "quit").unwrap();
    let out = server.finish().success();
    for part in ["map      course, at tick", " 77 ", "\"ada\"", "at most 4096 bytes", "no command \"fly\"", "\"ticks\""]
    {
        assert!(out.contains(part), "{out}");
    }
    assert_eq!(sandbox.read("bans.txt"), b"# hulltrace bans, version 1\n77 # rude\n");
}

#[test]
fn a_hangup_ends_the_match_in_good_order_and_bots_say_that_they_were_dropped() {
    let sandbox = Sandbox::new();
    let mut server = Served::start(sandbox.command("serve --record a.rec --tick-rate 20"));
    // The end of the console's input ends nothing.
    drop(server.child.stdin.take());
    let line = format!("bots --server {} --count 1 --seconds 50 --json", server.address());
    std::thread::scope(|scope| {
        let bots = scope.spawn(|| sandbox.run(&line, ""));
        server.wait_for("connected");
        super::signal(&server.child, "HUP");
        server.finish().success();
        let run = bots.join().unwrap();
        assert!(run.code == 1 && run.err.contains("the server ended the connection"), "{}", run.err);
        assert!(run.out.contains("\"failed\": 1"));
    });
    assert_eq!(json(sandbox.run("replay a.rec --json", ""))["complete"], true);
}

#[test]
fn a_reader_that_stalls_stops_neither_the_ticks_nor_a_signal() {
    let sandbox = Sandbox::new();
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut command = sandbox.command("serve --listen 127.0.0.1:0 --seconds 60 --tick-rate 20");
    let mut child = command.stdout(writer.try_clone().unwrap()).stderr(writer.try_clone().unwrap()).spawn().unwrap();
    let mut first_line = Vec::new();
    let mut byte = [0];
    while byte != *b"\n" {
        reader.read_exact(&mut byte).unwrap();
        first_line.extend(byte);
    }
    let first_line = String::from_utf8(first_line).unwrap();
    let address = first_line.split_once("address=").unwrap().1.split(' ').next().unwrap();
    // This keeps the pipe full until the reader is dropped.
    std::thread::spawn(move || (&writer).write_all(&vec![b'.'; 4 << 20]));

    let played = sandbox.run(&format!("bots --server {address} --count 2 --seconds 2"), "");
    super::signal(&child, "TERM");
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() && start.elapsed() < Duration::from_secs(30) {
        std::thread::sleep(Duration::from_millis(20));
    }
    _ = child.kill();
    assert_eq!(child.wait().unwrap().code(), Some(0));
    played.success();
}

#[test]
fn falls_are_logged_with_their_tick_and_place_at_a_bounded_rate() {
    let sandbox = Sandbox::new();
    sandbox.write("void.tmx", super::void());
    let mut server = Served::start(sandbox.command("serve void.tmx --tick-rate 20"));
    let line = format!("bots void.tmx --server {} --count 16 --seconds 50", server.address());
    let run = std::thread::scope(|scope| {
        scope.spawn(|| sandbox.run(&line, ""));
        server.wait_for("unlogged=");
        server.terminate()
    });
    let lines = Vec::from_iter(run.err.lines().filter(|line| line.contains("fell out of the level")).map(String::from));
    assert!(
        lines.iter().all(|line| [" tick=", " place=", " id=", " name=\"bot "].iter().all(|key| line.contains(key)))
    );
    let summary = json(run);
    let [falls, ticks] = ["falls", "ticks"].map(|key| summary[key].as_u64().unwrap() as usize);
    assert!((11..=11 + ticks / 20).contains(&lines.len()) && falls > lines.len(), "{falls} {lines:?}");
}

#[test]
fn bots_that_never_get_room_fail() {
    let sandbox = Sandbox::new();
    sandbox.write("cliff.tmx", std::fs::read(fixture("server/cliff.tmx")).unwrap());
    let mut server = Served::start(sandbox.command("serve cliff.tmx --tick-rate 20 --edge solid"));
    let run = sandbox.run(&format!("bots cliff.tmx --server {} --count 24 --seconds 2", server.address()), "");
    assert!(run.code == 1 && run.err.contains("waiting for room"), "{}", run.err);
    assert!(server.terminate().err.contains("a player waits for room tick="));
}

#[test]
fn a_token_works_once_even_across_a_restart_and_may_be_older_than_the_server() {
    let sandbox = Sandbox::new();
    sandbox.run("key -o server.key", "").success();
    let address = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for name in ["first", "second"] {
        sandbox.run(&format!("token --server {address} --key-file server.key -o {name}"), "").success();
    }
    for tokens in [&[("first", 0)][..], &[("first", 1), ("second", 0)]] {
        let mut command =
            sandbox.command(&format!("serve --key-file server.key --listen {address} --seconds 60 --tick-rate 20"));
        command.env("XDG_STATE_HOME", sandbox.0.path());
        let mut server = Served::spawn(command);
        server.address();
        for (name, code) in tokens {
            assert_eq!(sandbox.run(&format!("bots --tokens {name} --seconds 2"), "").code, *code, "{name}");
        }
    }
}

#[test]
fn a_token_file_is_private_and_a_key_file_that_is_not_draws_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.run("key -o server.key", "").success();
    assert_eq!(sandbox.run("token --key-file server.key -o ada.token", "").err, "");
    assert_eq!(sandbox.0.path().join("ada.token").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(hulltrace_server::Token::open_all(&sandbox.0.path().join("ada.token")).unwrap().len() == 1);

    std::fs::set_permissions(sandbox.0.path().join("server.key"), PermissionsExt::from_mode(0o644)).unwrap();
    for line in ["token --key-file server.key", "serve --key-file server.key --listen 127.0.0.1:0 --seconds 0"] {
        let run = sandbox.run(line, "");
        assert!(run.code == 0 && run.err.contains("can read the key") && run.err.contains("server.key"), "{}", run.err);
    }
}
