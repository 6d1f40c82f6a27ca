//! What a game gets from the server, shown with a game that uses each part of it.

use crate::exercise::framed;
use crate::{BAD_LINK, Net, Script, arena_of, config, walking, works};
use bevy_ecs::prelude::*;
use hulltrace_ecs::{Input, Pace, Size, TickSet, Trigger, Triggered, raw};
use hulltrace_server::bots::Impairment;
use hulltrace_server::game::{
    self, Counts, FromClient, Game, Interest, Left, Orders, Registry, Replicated, Seat, ToClient,
};
use hulltrace_server::{Action, Arena, Client, Error, PointAHit, Recording, Status, Ticket, Token};
use serde::{Deserialize, Serialize};

/// The sum of a player's commands.
#[derive(Component, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Purse(u32);

/// The id in a player's token.
#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
struct Badge(u64);

/// A command that is [`DROP`] leaves one of these. One that is [`SWEEP`] removes them all.
#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
struct Coin(u32);

const DROP: u8 = 100;
const SWEEP: u8 = 101;

/// Each message is answered with itself.
struct Echo<const VERSION: u32 = 1>;

impl<const VERSION: u32> Game for Echo<VERSION> {
    const NAME: &str = "echo";
    const VERSION: u32 = VERSION;
    type Command = Vec<u8>;
    type ToServer = String;
    type ToClient = String;

    fn shared(world: &mut World, net: &mut Registry) -> Result<(), Error> {
        net.predict::<Purse>().replicate::<Badge>().replicate::<Coin>();
        world.register_required_components::<Seat, Purse>();
        game::add_systems(world, TickSet::Input, earn);
        Ok(())
    }

    fn server(world: &mut World) -> Result<(), Error> {
        world.insert_resource(Interest::within(400.0).nearest(3));
        game::add_systems(world, TickSet::React, (greet, answer).chain());
        Ok(())
    }
}

fn earn(mut players: Query<(&Orders<Vec<u8>>, &mut Purse)>, coins: Query<Entity, With<Coin>>, mut world: Commands) {
    for (orders, mut purse) in &mut players {
        for &amount in orders.iter().flat_map(|order| &order.command) {
            purse.0 += u32::from(amount);
            match amount {
                DROP => _ = world.spawn((Coin(purse.0), Replicated::at([-896.0, 256.0, 0.0]))),
                SWEEP => coins.iter().for_each(|coin| world.entity(coin).despawn()),
                _ => {}
            }
        }
    }
}

fn greet(players: Query<(Entity, &Seat), Added<Seat>>, mut world: Commands) {
    players.iter().for_each(|(player, seat)| _ = world.entity(player).insert(Badge(seat.id())));
}

fn answer(
    mut messages: MessageReader<FromClient<String>>,
    mut leavers: MessageReader<Left>,
    mut replies: MessageWriter<ToClient<String>>,
    mut purses: Query<&mut Purse>,
    mut counts: ResMut<Counts>,
) {
    for FromClient { player, message, .. } in messages.read() {
        counts.add("echoes", 1);
        match message.as_str() {
            "gift" => purses.get_mut(*player).unwrap().0 += 1000,
            "shout" => _ = replies.write(ToClient::all("!".repeat(game::MAX_TO_CLIENT_BYTES))),
            _ => _ = replies.write(ToClient::one(*player, message.clone())),
        }
    }
    replies.write_batch(leavers.read().map(|left| ToClient::all(format!("{} left", left.seat.name()))));
}

fn echo_net(settings: &str) -> Net {
    Net::with_game::<Echo>(&Arena::builtin(), config(settings))
}

impl Net {
    /// Adds a client that stands still, and gives each of these commands for one tick.
    fn add_commander(&mut self, link: Impairment, commands: Vec<u8>) -> usize {
        let mut commands = commands.into_iter();
        let script = Script(move |_: &Client| {
            let command = Vec::from_iter(commands.next().filter(|&amount| amount > 0));
            Action::default().with_command::<Echo>(&command).unwrap()
        });
        let mut ticket = Ticket::new(self.config.listen, "ada");
        ticket.id = 700 + self.peers.len() as u64;
        self.add(&Token::issue(Some(&self.key), &ticket, self.now).unwrap(), link, script)
    }

    /// Runs, and returns the messages that a client gets meanwhile.
    fn listen(&mut self, peer: usize, ticks: usize) -> Vec<String> {
        let after_tick = |_| {
            self.run(1);
            Vec::from_iter(self.peers[peer].client.messages::<Echo>())
        };
        (0..ticks).flat_map(after_tick).collect()
    }

    fn purse(&self, peer: usize) -> Option<u32> {
        let client = &self.peers[peer].client;
        Some(client.component::<Purse>(client.seat()?)?.0)
    }

    fn coins(&self, peer: usize) -> usize {
        self.peers[peer].client.components::<Coin>().len()
    }
}

#[test]
fn a_predicted_component_runs_ahead_is_corrected_and_is_its_players_alone() {
    let mut net = echo_net("");
    net.add_commander(BAD_LINK, vec![1; 150]);
    net.add_commander(Impairment::default(), Vec::new());
    let mut purses = Vec::new();
    for _ in 0..400 {
        net.run(1);
        purses.extend(net.purse(0));
    }
    assert_eq!(purses[..150], Vec::from_iter(1..=150), "each command shows in its own tick, and stays");

    net.peers[0].client.send::<Echo>(&"gift".into()).unwrap();
    net.run(60);
    assert_eq!(net.purse(0), Some(1150));
    let seat = net.peers[0].client.seat().unwrap();
    let watcher = &net.peers[1].client;
    assert_eq!((watcher.component::<Badge>(seat), watcher.component::<Purse>(seat)), (Some(&Badge(700)), None));
}

#[test]
fn an_entity_is_spawned_and_despawned_at_once_by_its_client_and_is_never_there_twice() {
    let mut net = echo_net("");
    net.add_commander(BAD_LINK, [&[0; 50][..], &[DROP], &[0; 99], &[SWEEP]].concat());
    net.add_commander(Impairment::default(), Vec::new());
    let mut own = Vec::new();
    let mut others = Vec::new();
    for _ in 0..400 {
        net.run(1);
        own.extend(net.purse(0).map(|_| net.coins(0)));
        others.push(net.coins(1));
    }
    assert_eq!(own[..250], [&[0; 50][..], &[1; 100], &[0; 100]].concat());
    others.dedup();
    assert_eq!(others, [0, 1, 0]);
}

#[test]
fn messages_arrive_once_and_in_order_over_a_bad_link_at_a_bounded_rate() {
    let mut net = echo_net("");
    net.add_commander(Impairment::new(BAD_LINK.delay, BAD_LINK.jitter, 0.2), Vec::new());
    let sent = Vec::from_iter((0..150).map(|number| format!("{number}{}", " ".repeat(number % 7 * 10))));
    sent.iter().for_each(|message| net.peers[0].client.send::<Echo>(message).unwrap());
    let mut heard = net.listen(0, 300);
    assert!(net.metric("game_events_total{event=\"echoes\"}") <= 32 + 3 * 32);
    heard.extend(net.listen(0, 700));
    assert_eq!(heard, sent);
}

#[test]
fn what_is_too_long_or_too_much_is_refused_with_the_reason() {
    let mut net = echo_net("");
    net.add_commander(Impairment::default(), Vec::new());
    let client = &mut net.peers[0].client;
    let cause = |result: Result<(), Error>| result.unwrap_err().to_string();
    assert!(cause(client.send::<Echo>(&" ".repeat(511))).ends_with("it takes 513 bytes, and the limit is 512"));
    assert!(cause(Action::default().with_command::<Echo>(&vec![0; 32]).map(drop)).ends_with("the limit is 32"));
    assert_eq!(cause(client.send::<PointAHit>(&())), "this client plays version 1 of \"echo\"");
    client.send::<Echo>(&"shout".into()).unwrap();
    (1..256).for_each(|_| client.send::<Echo>(&String::new()).unwrap());
    assert!(cause(client.send::<Echo>(&String::new())).starts_with("256 messages are already waiting"));
    assert!(net.listen(0, 50).iter().all(String::is_empty));
    assert_eq!((net.status(0), net.metric("game_events_total{event=\"unsendable_messages\"}")), (Status::Playing, 1));
}

#[test]
fn a_command_or_a_message_that_is_not_the_games_is_counted_and_never_reaches_it() {
    let mut net = echo_net("");
    let idle: &[u8] = &[3, 0, 0, 0, 1, 0, 0, 0];
    net.add_puppet(&[b"\x02\x02\x04echo\x01", b"\x02\x02\x04echo\x01", idle]);
    // The welcome, as docs/protocol.md gives it, but for the level's checksum.
    assert!(
        net.has_heard(b"\x02\x00\x04echo\x01\x06course") && net.has_heard(b"\x01\x00\x02\x00\x64\x40\xF4\x03\x00\x04")
    );
    // The command is a list of 9 items that has one, and the message is not UTF-8.
    net.say(&framed(&[3, 0, 0, 0, 1, 4, 32, 2, 9, 1, 0, 1, 2, 1, 0xFF]));
    net.say(&framed(&[&[3, 0, 0, 0, 1, 0, 1, 17][..], &[0; 17]].concat()));
    net.run(5);
    assert_eq!((net.refused("bad_input"), net.refused("bad_message"), net.metric("players")), (1, 2, 1));
    assert_eq!(net.server.world().resource::<Counts>().get("echoes"), 0);
}

#[test]
fn a_client_is_told_only_of_what_is_near_and_of_no_more_than_the_nearest() {
    let mut net = echo_net("");
    let script = Script(|client: &Client| {
        let has_company = client.others().next().is_some();
        Action::new(if has_company { walking(270.0) } else { Input::default() }, false)
    });
    net.add(&net.token("leaver"), Impairment::default(), script);
    net.run(20);
    net.add_commander(Impairment::default(), vec![DROP]);
    net.run(40);
    assert_eq!((net.coins(0), net.peers[0].client.component::<Badge>(1)), (1, Some(&Badge(701))));
    net.run(250);
    let far = &net.peers[0].client;
    assert_eq!((far.others().count(), far.component::<Badge>(1), net.coins(0), net.coins(1)), (0, None, 0, 1));

    (0..6).for_each(|_| _ = net.add_commander(Impairment::default(), Vec::new()));
    net.run(50);
    let crowded = &net.peers[1].client;
    assert_eq!((crowded.others().count(), crowded.components::<Badge>().len()), (3, 4));
}

#[test]
fn a_game_hears_of_a_leaver_and_the_next_in_that_seat_starts_afresh() {
    let mut net = echo_net("");
    net.add_commander(Impairment::default(), vec![5]);
    net.add_commander(Impairment::default(), Vec::new());
    net.run(30);
    let (now, peer) = (net.now, &mut net.peers[0]);
    peer.client.leave(&mut |datagram| peer.up.push(now, datagram));
    assert_eq!(net.listen(1, 20), ["ada left"]);
    net.add_commander(Impairment::default(), vec![2]);
    net.run(30);
    assert_eq!((net.peers[2].client.seat(), net.purse(2)), (Some(0), Some(2)));
    assert_eq!(net.peers[1].client.component::<Badge>(0), Some(&Badge(702)));
}

#[test]
fn a_client_of_another_game_or_version_is_refused_with_that_reason() {
    let mut net = echo_net("");
    for new_client in [Client::new, Client::with_game::<Echo<2>>] {
        net.new_client = new_client;
        net.add_bot(Impairment::default());
    }
    net.add_puppet(&[&[0], &[0], &[0], &[0]]);
    let refusal = |client| Status::Failed(format!("the server plays version 1 of \"echo\", and the client {client}"));
    assert_eq!(net.status(0), refusal("version 1 of \"point-a-hit\""));
    assert_eq!(net.status(1), refusal("version 2 of \"echo\""));
    assert!(net.has_heard(b"needs a server with version 1 of \"point-a-hit\", and not version 1 of \"echo\""));
    assert_eq!((net.refused("wrong_version"), net.metric("players")), (3, 0));
}

#[test]
fn a_client_follows_a_change_of_map_and_keeps_its_seat_and_its_messages() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] =
        [("a.tmx", hulltrace_maps::builtin::MEADOW), ("b.wad", hulltrace_maps::builtin::YARD)].map(|(name, bytes)| {
            std::fs::write(folder.path().join(name), bytes).unwrap();
            Arena::new(hulltrace_maps::LevelFile::open(folder.path().join(name)).unwrap())
        });
    let mut net = Net::with_game::<Echo>(&first, config(""));
    net.add_commander(BAD_LINK, vec![1; 5]);
    net.add_commander(BAD_LINK, Vec::new());
    net.peers[0].client.add_arena(&works());
    net.run(200);
    let seat = net.peers[0].client.seat();

    // It finds the first beside its own file, has been given the second, and has the third built in.
    for (number, arena) in (1..).zip([second, works(), Arena::builtin()]) {
        net.peers[0].client.send::<Echo>(&"still here".into()).unwrap();
        net.server.change_map(&net.config, &arena).unwrap();
        assert_eq!(net.listen(0, 200), ["still here"]);
        let client = &net.peers[0].client;
        assert_eq!((client.status(), client.seat(), client.map_number()), (Status::Playing, seat, number));
        assert_eq!((client.arena().name(), net.purse(0)), (arena.name(), Some(0)));
    }
    assert!(matches!(net.status(1), Status::Failed(cause) if cause.starts_with("the match is in")));
    assert!(net.server.change_map(&config("tick_rate = 50"), &arena_of(hulltrace_maps::builtin::YARD)).is_err());
}

#[test]
fn a_movers_size_and_pace_and_its_entries_into_triggers_are_predicted() {
    /// How often a player has entered the zone.
    #[derive(Component, Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Entries(u32);

    struct Dwarves;
    impl Game for Dwarves {
        const NAME: &str = "dwarves";
        const VERSION: u32 = 1;
        type Command = ();
        type ToServer = ();
        type ToClient = ();

        fn shared(world: &mut World, net: &mut Registry) -> Result<(), Error> {
            net.predict::<Entries>();
            let zone = raw::pose(world.resource(), [-896.0, 150.0, 0.0], false, Size::new(40.0, 200.0));
            world.spawn(Trigger::new(zone.bounds()));
            game::add_systems(
                world,
                TickSet::React,
                |mut events: MessageReader<Triggered>, mut all: Query<&mut Entries>| {
                    for event in events.read().filter(|event| event.entered) {
                        all.get_mut(event.mover).unwrap().0 += 1;
                    }
                },
            );
            Ok(())
        }

        fn server(world: &mut World) -> Result<(), Error> {
            world.register_required_components::<Seat, Entries>();
            world.register_required_components_with::<Seat, Size>(|| Size::new(20.0, 30.0).unwrap());
            world.register_required_components_with::<Seat, Pace>(|| Pace::new(0.5, 1.0));
            Ok(())
        }
    }
    let mut net = Net::with_game::<Dwarves>(&Arena::builtin(), config("max_players = 2"));
    net.add(&net.token("ada"), BAD_LINK, Script(|_: &Client| Action::new(walking(270.0), false)));
    let mut entries = Vec::new();
    for _ in 0..300 {
        net.run(1);
        entries.extend(net.peers[0].client.component::<Entries>(0).map(|entries| entries.0));
    }
    entries.dedup();
    assert_eq!((entries, net.peers[0].client.stats().mispredictions), (vec![0, 1], 0));
    net.add_holding(Input::default());
    let seen = net.peers[1].client.others().next().unwrap().pose.size();
    assert_eq!((seen.max[0] - seen.min[0], seen.max[2] - seen.min[2]), (20.0, 30.0));
}

/// A match with commands, messages and an entity.
fn record_echo() -> Vec<u8> {
    let mut net = echo_net("max_players = 4");
    let file = tempfile::NamedTempFile::new().unwrap();
    net.server.record(Box::new(file.reopen().unwrap())).unwrap();
    net.add_commander(Impairment::default(), vec![1, DROP, 2]);
    net.peers[0].client.send::<Echo>(&"gift".into()).unwrap();
    net.run(30);
    net.server.stop(&mut |_, _| {});
    std::fs::read(file).unwrap()
}

#[test]
fn a_games_recording_replays_with_its_commands_messages_and_ids() {
    let golden = crate::golden::file("echo.v2", record_echo);
    assert_eq!(golden[..12], *b"HULLREC\n\x02\0\0\0");
    for bytes in [record_echo(), golden] {
        let recording = Recording::open(&*bytes).unwrap();
        assert_eq!(recording.game_name(), "echo");
        let mut replay = recording.start::<Echo>(&Arena::builtin()).unwrap();
        while replay.step().unwrap() {}
        let player = replay.players().next().unwrap();
        assert_eq!((player.id, replay.world().get(player.entity)), (700, Some(&Purse(1103))));
        assert!(replay.outcome().is_complete);

        let other_game = Recording::open(&*bytes).unwrap().replay(&Arena::builtin(), &mut |_, _| {}).unwrap_err();
        assert!(other_game.to_string().starts_with("the match is of version 1 of \"echo\", and this is"));
    }
}

#[test]
fn a_replay_notices_a_game_whose_components_come_out_otherwise() {
    struct Altered;
    impl Game for Altered {
        const NAME: &str = "echo";
        const VERSION: u32 = 1;
        type Command = Vec<u8>;
        type ToServer = String;
        type ToClient = String;

        fn shared(world: &mut World, net: &mut Registry) -> Result<(), Error> {
            <Echo>::shared(world, net)
        }
    }
    let bytes = record_echo();
    let mut replay = Recording::open(&*bytes).unwrap().start::<Altered>(&Arena::builtin()).unwrap();
    let error = (0..30).find_map(|_| replay.step().err()).unwrap();
    assert!(error.to_string().contains("the hash is"), "{error}");
}
