//! A match under rules that are not the defaults, and clients of each version.

use crate::exercise::PLAY;
use crate::{Net, START, arena_of, config};
use hulltrace_ecs::Input;
use hulltrace_maps::builtin;
use hulltrace_server::bots::Impairment;
use hulltrace_server::{Arena, Recording, Server, Status};

const HELLO_V1: &[u8] = &[0];

/// The highest that a player gets above its lowest in two seconds of jumping.
fn jump_height(arena: &Arena, settings: &str) -> f64 {
    let mut net = Net::new(arena, config(settings));
    let mut ticks = 0;
    let jumping = crate::Script(move |_: &hulltrace_server::Client| {
        ticks += 1;
        hulltrace_server::Action::new(Input::default().jumping(ticks > 50), false)
    });
    net.add(&net.token("ada"), Impairment::default(), jumping);
    net.run(50);
    let height = |net: &Net| net.server.players().next().unwrap().mover.origin()[2];
    let floor = height(&net);
    let mut highest = floor;
    for _ in 0..200 {
        net.run(1);
        highest = highest.max(height(&net));
    }
    let client = &net.peers[0].client;
    assert_eq!((client.status(), client.stats().mispredictions), (Status::Playing, 0), "{settings}");
    assert_eq!(client.rules(), Some(&net.config.rules()));
    highest - floor
}

#[test]
fn a_client_predicts_under_the_servers_gravity_in_every_kind_of_level() {
    let levels = [(Arena::builtin(), 400.0), (arena_of(builtin::YARD), 0.5), (arena_of(builtin::MEADOW), 2.0)];
    for (arena, half_gravity) in levels {
        let usual = jump_height(&arena, "");
        let light = jump_height(&arena, &format!("[constants]\ngravity = {half_gravity}"));
        assert!(usual > 20.0 && (1.3..2.2).contains(&(light / usual)), "{arena:?}: {usual} and {light}");
    }
}

#[test]
fn a_client_predicts_each_games_movement() {
    for (game, top_speed) in [("counterstrike", 250.0), ("halflife", 320.0), ("quakeworld", 320.0)] {
        for backend in ["f32", "fixed"] {
            let mut net = Net::new(&Arena::builtin(), config(&format!("rules = '{game}'\nscalar = '{backend}'")));
            net.add_holding(crate::walking(270.0));
            net.run(150);
            let [vx, vy, _] = net.server.players().next().unwrap().mover.velocity();
            assert!((vx.hypot(vy) - top_speed).abs() < 0.5, "{game}: {vx}, {vy}");
            assert_eq!(net.peers[0].client.stats().mispredictions, 0, "{game}");
        }
    }
}

#[test]
fn a_constant_that_cannot_be_used_is_named() {
    let cases = [
        (Arena::builtin(), "gravity = 9000", "gravity"),
        (Arena::builtin(), "air_acceleration = nan", "air_acceleration"),
        (Arena::builtin(), "gravitty = 1", "gravitty"),
        (arena_of(builtin::YARD), "friction = 4", "friction = 4 is out of range"),
        (arena_of(builtin::YARD), "air_acceleration = 1", "a sector level has no constant \"air_acceleration\""),
        (arena_of(builtin::MEADOW), "gravity = 0.5", "gravity = 0.5 is out of range"),
    ];
    for (arena, line, part) in cases {
        let error = Server::new(&config(&format!("[constants]\n{line}")), &arena, None, START).unwrap_err().to_string();
        assert!(error.starts_with("constants: ") && error.contains(part), "{error}");
    }
}

#[test]
fn a_recording_carries_its_rules() {
    let arena = arena_of(builtin::MEADOW);
    let mut net = Net::new(&arena, config("edge = 'solid'\nprofile = 'keen4'\nconstants = { run_speed = 40 }"));
    let file = tempfile::NamedTempFile::new().unwrap();
    net.server.record(Box::new(file.reopen().unwrap())).unwrap();
    net.add_bot(Impairment::default());
    net.run(200);

    let recording = Recording::open(file.reopen().unwrap()).unwrap();
    assert_eq!(recording.rules(), &net.config.rules());
    assert_eq!(recording.replay(&arena, &mut |_, _| {}).unwrap().hash, net.server.hash());
}

#[test]
fn a_client_of_version_1_gets_that_versions_welcome_and_plays() {
    let mut net = Net::new(&Arena::builtin(), config("budget = 0"));
    net.add_puppet(&[HELLO_V1, HELLO_V1, PLAY]);
    // After the level's name and checksum: no map, f32, no profile, 100 Hz, 64 players, 500 ms; seat 0, every 4 ticks.
    assert!(net.has_heard(b"\x00\x06course") && net.has_heard(b"\x00\x03f32\x00\x64\x40\xF4\x03\x00\x04"));
    assert_eq!(net.metric("players"), 1);
}

#[test]
fn a_client_of_version_1_is_told_why_it_cannot_follow_other_rules() {
    let mut net = Net::new(&Arena::builtin(), config("[constants]\ngravity = 400"));
    net.add_puppet(&[HELLO_V1, HELLO_V1, PLAY]);
    assert!(net.has_heard(b"a server with --rules-version 1 and no --constants"));
    assert_eq!((net.metric("players"), net.refused("wrong_version")), (0, 1));
    net.run(210);
    assert!(net.puppet.unwrap().0.is_disconnected());
}

#[test]
fn a_client_of_version_1_plays_among_doors_only_under_the_rules_that_it_knows() {
    for (settings, players) in [("", 0), ("rules_version = 1", 1)] {
        let mut net = Net::new(&crate::works(), config(settings));
        net.add_puppet(&[HELLO_V1, HELLO_V1, PLAY]);
        assert_eq!(net.metric("players"), players);
        assert_eq!(net.has_heard(b"a server with --rules-version 1"), players == 0);
    }
}

#[test]
fn a_client_of_version_1_plays_where_entities_change_nothing() {
    let course = hulltrace_tests::raw_map::RawMap::parse(builtin::COURSE);
    let cases: [(&[(&str, &str)], u64); 5] = [
        (&[("classname", "func_buyzone")], 1),
        (&[("classname", "func_breakable"), ("health", "10")], 1),
        (&[("classname", "trigger_multiple"), ("target", "a_sound")], 1),
        (&[("classname", "func_wall_toggle")], 0),
        (&[("classname", "trigger_push")], 0),
    ];
    for (pairs, players) in cases {
        let mut map = course.clone();
        map.entity(&[pairs, &[("model", "*1")]].concat());
        let mut net = Net::new(&arena_of(&map.bytes()), config(""));
        net.add_puppet(&[HELLO_V1, HELLO_V1, PLAY]);
        assert_eq!(net.metric("players"), players, "{pairs:?}");
    }
}
