//! The configuration file.

use hulltrace_ecs::{Backend, Profile};
use hulltrace_maps::bsp::Order;
use hulltrace_server::Config;
use hulltrace_tests::data::fixture;

#[test]
fn a_file_of_version_1_with_every_key_opens() {
    let config = Config::parse(&std::fs::read_to_string(fixture("server/config.v1.toml")).unwrap()).unwrap();
    let mut expected = Config::default();
    (expected.name, expected.level, expected.map) =
        ("Friday night".into(), Some("maps/a.wad".into()), Some("MAP02".into()));
    (expected.scalar, expected.profile, expected.agones) = (Backend::Fixed, Some(Profile::Robust), true);
    (expected.tick_rate, expected.snapshot_rate, expected.max_players) = (70, 35, 16);
    (expected.max_rewind_msec, expected.threads, expected.seconds, expected.empty_seconds) =
        (250, 2, Some(1200), Some(30));
    (expected.listen, expected.public_address) = ("0.0.0.0:27016".parse().unwrap(), "203.0.113.7:27016".parse().ok());
    (expected.key_file, expected.record) = (Some("server.key".into()), Some("match.rec".into()));
    expected.metrics = "127.0.0.1:9100".parse().ok();
    assert_eq!(config, expected);
    assert_eq!(Config::parse("").unwrap().listen.to_string(), "127.0.0.1:27015");
}

#[test]
fn a_file_of_version_2_with_rules_opens() {
    let rules = Config::parse(&std::fs::read_to_string(fixture("server/config.v2.toml")).unwrap()).unwrap().rules();
    assert_eq!((rules.backend, rules.order, rules.budget), (Backend::Fixed, Some(Order::Index), Some(100_000)));
    assert_eq!(rules.solid, ["func_illusionary", "func_train"]);
    assert_eq!(Vec::from_iter(rules.constants.iter()), [("air_acceleration", 100.0), ("gravity", 612.5)]);
    assert!(Config::parse("gravity = 400").unwrap_err().to_string().ends_with("go under [constants]"));
}

#[test]
fn a_bad_file_names_the_key_and_the_cause() {
    let cases = [
        ("max_players = 1025", "max_players: 1025 is not from 1 to 1024"),
        ("map_seconds = 0", "map_seconds: 0 is not from 1"),
        ("rotation = ['a.bsp', 'b.wad:']", "line 1: rotation[1]: \"b.wad:\" names no map"),
        ("tick_rate = 0", "tick_rate: 0 is not from 10 to 1000"),
        ("teams = 2\nversion = 3", "line 2: version: 3 is from a later release"),
        ("\n\norder = 'random'", "line 3: order: \"random\" cannot be used: it must be one of index, server"),
        ("order = ['index']", "line 1: order: invalid type: sequence"),
        ("[constants]\ngravity = 'low'", "line 2: constants.gravity: invalid type: string"),
        ("\ntick_rate = 'fast'", "line 2: tick_rate: invalid type: string \"fast\""),
        ("tick_rate = -5", "line 1: tick_rate: invalid value: integer `-5`"),
        ("name = 'a'\ntickrate = 60", "line 2: tickrate: unknown field `tickrate`, expected one of"),
        ("scalar = 'f64'", "line 1: scalar: \"f64\" cannot be used: it must be one of f32, fixed"),
        ("listen = 'nowhere'", "line 1: listen: \"nowhere\" cannot be used: invalid socket address"),
        ("profile = robust", "line 1: profile: "),
        ("threads = 1\nthreads = 2", "line 2: threads: duplicate key"),
        ("name = \"a\\u001B\"", "name: it is longer than 63 bytes, or holds a control character"),
    ];
    for (text, start) in cases {
        let message = Config::parse(text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_key_in_the_wrong_place_is_not_repeated() {
    let key = "ab12".repeat(16);
    for text in
        [format!("key = '{key}'"), format!("listen = '{key}'"), format!("threads = '{key}'"), format!("{key} = 1"), key]
    {
        assert!(!Config::parse(&text).unwrap_err().to_string().contains("ab12"));
    }
}

#[test]
fn a_rotation_names_files_and_their_maps() {
    let config =
        Config::parse(r"rotation = ['a b.bsp', ' doom2.wad : MAP02', 'C:\maps\a.bsp', 'x:y/a.bsp', 'course']").unwrap();
    let parts = config
        .rotation
        .iter()
        .map(|choice| (choice.level.as_ref().and_then(|path| path.to_str()), choice.map.as_deref()));
    assert_eq!(
        Vec::from_iter(parts),
        [
            (Some("a b.bsp"), None),
            (Some("doom2.wad"), Some("MAP02")),
            (Some(r"C:\maps\a.bsp"), None),
            (Some("x:y/a.bsp"), None),
            (None, None)
        ]
    );
}
