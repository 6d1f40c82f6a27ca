//! The two example games, played by their bots over a lossy link.

#[path = "../../examples/capture_the_flag.rs"]
#[expect(dead_code, reason = "its main is not called")]
mod capture_the_flag;
#[path = "../../examples/surf_timer.rs"]
#[expect(dead_code, reason = "its main is not called")]
mod surf_timer;

use crate::{BAD_LINK, Net, START, Script, arena_of, config, walking};
use bevy_ecs::prelude::{ResMut, World};
use capture_the_flag::{CaptureTheFlag, Command, Health, News, Rocket, Team};
use hulltrace_ecs::{Input, TickSet};
use hulltrace_server::bots::{Impairment, Wanderer, rehearse};
use hulltrace_server::game::{self, Counts, Game};
use hulltrace_server::{Action, Arena, Client, Error, Recording, Server, Status};
use hulltrace_tests::works::works_with;
use std::time::Duration;
use surf_timer::{Best, Request, SurfTimer, Timer};

/// Plays, and returns the messages that the first client got. The match's recording must replay with every hash.
fn play_and_replay<G: Game>(net: &mut Net, ticks: usize) -> Vec<G::ToClient> {
    let file = tempfile::NamedTempFile::new().unwrap();
    net.server.record(Box::new(file.reopen().unwrap())).unwrap();
    let mut messages = Vec::new();
    for _ in 0..ticks {
        net.run(1);
        messages.extend(net.peers[0].client.messages::<G>());
    }
    assert!(net.peers.iter().all(|peer| peer.client.status() == Status::Playing));
    assert_eq!(["bad_message", "bad_input", "flood"].map(|reason| net.refused(reason)), [0; 3]);

    let bytes = std::fs::read(file).unwrap();
    let mut replay = Recording::open(&*bytes).unwrap().start::<G>(&net.arena).unwrap();
    while replay.step().unwrap() {}
    assert_eq!(replay.outcome().hash, net.server.hash());
    messages
}

fn event_count(net: &Net, event: &str) -> usize {
    net.metric(&format!("game_events_total{{event=\"{event}\"}}")) as usize
}

#[test]
fn each_example_has_fewer_than_300_lines() {
    for text in [include_str!("../../examples/capture_the_flag.rs"), include_str!("../../examples/surf_timer.rs")] {
        assert!(text.lines().count() < 300);
    }
}

#[test]
fn bots_capture_flags_and_blast_each_other_over_a_lossy_link() {
    let mut net = Net::with_game::<CaptureTheFlag>(&Arena::builtin(), config("max_players = 8"));
    for seed in 0..6 {
        net.add_boxed(&net.token("raider"), BAD_LINK, capture_the_flag::raider(seed));
    }
    net.peers[0].client.send::<CaptureTheFlag>(&"go".into()).unwrap();
    let news = play_and_replay::<CaptureTheFlag>(&mut net, 2500);

    let captures = news.iter().filter(|news| matches!(news, News::Captured { .. })).count();
    let scores: u32 = net.server.players().map(|player| player.score).sum();
    assert!(
        captures > 0 && captures <= scores as usize && scores as usize == event_count(&net, "captures"),
        "{news:?}"
    );
    assert!(news.iter().any(|news| matches!(news, News::Died { .. })) && event_count(&net, "wounds") > 5, "{news:?}");
    assert!(news.contains(&News::TeamChat { seat: net.peers[0].client.seat().unwrap(), text: "go".into() }));
}

#[test]
fn a_rehearsal_plays_a_game_on_real_sockets() {
    let config = config("max_players = 2\nseconds = 3\ntick_rate = 30");
    let (link, patience) = (Impairment::default(), Duration::from_secs(60));
    let (summary, report) =
        rehearse::<CaptureTheFlag>(&config, &Arena::builtin(), capture_the_flag::raider, link, patience).unwrap();
    assert_eq!((summary.ticks, summary.most_players, report.played), (90, 2, 2));
}

#[test]
fn a_summary_has_the_games_own_counts() {
    struct Metronome;

    impl Game for Metronome {
        const NAME: &str = "metronome";
        const VERSION: u32 = 1;
        type Command = ();
        type ToServer = ();
        type ToClient = ();

        fn server(world: &mut World) -> Result<(), Error> {
            game::add_systems(world, TickSet::React, |mut counts: ResMut<Counts>| counts.add("beats", 2));
            Ok(())
        }
    }

    let config = config("max_players = 1\nseconds = 1\ntick_rate = 30");
    let brain = |seed| Box::new(Wanderer::new(seed)) as _;
    let patience = Duration::from_secs(60);
    let (summary, _) =
        rehearse::<Metronome>(&config, &Arena::builtin(), brain, Impairment::default(), patience).unwrap();
    let beats = 2 * summary.ticks;
    assert_eq!(summary.game_events, [("beats", beats)].into());
    assert!(summary.to_string().contains(&format!("\ngame        beats {beats}\n")), "{summary}");
    assert!(summary.to_json().contains(&format!("\"beats\": {beats}")));
}

#[test]
fn team_mates_pass_through_each_other_as_predicted_and_enemies_do_not() {
    for (walker_team, passes) in [(0, true), (1, false)] {
        let mut net = Net::with_game::<CaptureTheFlag>(&Arena::builtin(), config("max_players = 4"));
        // Teams fill in turn, so the first stands at the base of team 0, and so does the third.
        net.add_holding(Input::default());
        if walker_team == 0 {
            net.add_holding(Input::default());
        }
        let mut count = 0;
        let walker = Script(move |client: &Client| {
            count += 1;
            let [x, y, _] = client.mover().unwrap().origin();
            let goal = if count < 50 { [-896.0, 0.0] } else { [-896.0, 256.0] };
            Action::new(walking((goal[1] - y).atan2(goal[0] - x).to_degrees() as f32), false)
        });
        let link = Impairment::new(Duration::from_millis(50), Duration::ZERO, 0.0);
        let walker = net.add(&net.token("walker"), link, walker);
        let mut nearest = f64::MAX;
        for tick in 0..500 {
            net.run(1);
            if let Some([x, y, _]) = net.peers[walker].client.mover().filter(|_| tick > 90).map(|mover| mover.origin())
            {
                nearest = nearest.min((x + 896.0).abs().max((y - 256.0).abs()));
            }
        }
        let client = &net.peers[walker].client;
        assert_eq!(client.component(client.seat().unwrap()), Some(&Team(walker_team)));
        assert!(if passes { nearest < 4.0 } else { (31.0..40.0).contains(&nearest) }, "{nearest}");
        assert!(!passes || client.stats().mispredictions == 0, "{:?}", client.stats());
    }
}

#[test]
fn a_rocket_shows_at_once_and_throws_its_owner_without_hurting_it() {
    let mut net = Net::with_game::<CaptureTheFlag>(&Arena::builtin(), config("max_players = 2"));
    let mut count = 0;
    let jumper = Script(move |_: &Client| {
        count += 1;
        let action = Action::new(Input::default().looking(90.0, 0.0), false);
        action.with_command::<CaptureTheFlag>(&Command { launch: count == 30 }).unwrap()
    });
    net.add(&net.token("jumper"), Impairment::new(Duration::from_millis(100), Duration::ZERO, 0.0), jumper);
    assert!((0..200).any(|_| {
        net.run(1);
        !net.peers[0].client.components::<Rocket>().is_empty()
    }));
    assert!(net.server.world().try_query::<&Rocket>().unwrap().iter(net.server.world()).next().is_none());
    let floor = net.peers[0].client.mover().unwrap().origin()[2];
    net.run(60);
    let client = &net.peers[0].client;
    assert!(client.mover().unwrap().origin()[2] > floor + 80.0 && client.components::<Rocket>().is_empty());
    assert_eq!(client.component::<Health>(0).unwrap().0, 100);
}

/// A room with a start and, 300 units east of it, an end.
fn surf_map() -> Arena {
    let zone = |name| [("classname", "trigger_multiple"), ("targetname", name)];
    let start = [[-440.0, -460.0, 0.0], [-340.0, -340.0, 100.0]];
    let end = [[-40.0, -500.0, 0.0], [0.0, -300.0, 200.0]];
    arena_of(&works_with(&[(start, &zone("zone_start")), (end, &zone("zone_end"))], &[]))
}

#[test]
fn bots_set_times_over_a_lossy_link_and_see_each_others() {
    let mut net = Net::with_game::<SurfTimer>(&surf_map(), config("max_players = 4"));
    for seed in 0..3 {
        net.add_boxed(&net.token("surfer"), BAD_LINK, surf_timer::runner(seed));
    }
    let finishes = play_and_replay::<SurfTimer>(&mut net, 1200);
    assert!(finishes.len() >= 6 && finishes.len() <= event_count(&net, "runs"), "{finishes:?}");
    let client = &net.peers[0].client;
    assert!(client.rules().unwrap().constants.iter().any(|constant| constant == ("air_acceleration", 100.0)));
    for player in net.server.players() {
        let best = client.component::<Best>(player.seat).unwrap().0;
        assert!(finishes.iter().any(|finish| (finish.id, finish.seconds) == (player.id, best)));
    }
}

#[test]
fn a_time_is_finer_than_a_tick_and_the_same_on_any_link() {
    let mut net = Net::with_game::<SurfTimer>(&surf_map(), config("max_players = 4"));
    for link in [Impairment::default(), BAD_LINK] {
        let mut count = 0;
        let runner = Script(move |client: &Client| {
            count += u32::from(client.mover().unwrap().origin()[1] < -300.0);
            Action::new(if (80..250).contains(&count) { walking(0.0) } else { Input::default() }, false)
        });
        let peer = net.add(&net.token("surfer"), link, runner);
        net.peers[peer].client.send::<SurfTimer>(&Request::Restart).unwrap();
    }
    let finishes = play_and_replay::<SurfTimer>(&mut net, 500);
    // The box is 32 wide, so it runs 268 units between the zones, at 250 a second.
    let [first, second] = &finishes[..] else { panic!("{finishes:?}") };
    assert!(
        (first.seconds - 268.0 / 250.0).abs() < 1e-4 && (first.seconds - second.seconds).abs() < 1e-5,
        "{finishes:?}"
    );
    let client = &net.peers[1].client;
    assert_eq!(client.component::<Timer>(client.seat().unwrap()).unwrap().finished, Some(second.seconds));
}

#[test]
fn a_map_without_zones_is_refused_and_the_match_goes_on() {
    let error = Server::with_game::<SurfTimer>(&config(""), &Arena::builtin(), None, START).unwrap_err();
    assert_eq!(error.to_string(), "the map has no object named zone_start");

    let mut net = Net::with_game::<SurfTimer>(&surf_map(), config("max_players = 4"));
    net.add_holding(Input::default());
    assert!(net.server.change_map(&net.config, &Arena::builtin()).is_err());
    net.run(20);
    assert_eq!((net.status(0), net.peers[0].client.map_number()), (Status::Playing, 0));
}
