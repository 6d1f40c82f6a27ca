//! What an operator sees of a server and does to it, in simulated time.

use crate::{Net, Script, address, arena_of, config, walking, works};
use bevy_ecs::prelude::*;
use hulltrace_ecs::{BrushModel, Clock, Level, Mover, TickSet};
use hulltrace_maps::{LevelKind, builtin};
use hulltrace_server::bots::Impairment;
use hulltrace_server::game::{self, Game, MapOver, Registry, Seat};
use hulltrace_server::{Action, Arena, Client, Error, Host, Status};
use hulltrace_tests::data::fixture;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

fn cliff() -> Arena {
    arena_of(&std::fs::read(fixture("server/cliff.tmx")).unwrap())
}

#[test]
fn a_kicked_player_is_told_why_and_can_come_back() {
    let mut net = Net::new(&works(), config(""));
    let [kicked, bystander] = [7, 8].map(|id| net.add_idle(&net.token_with_id(id)));
    net.run(20);
    assert!(net.server.kick(7, "too\nloud") && !net.server.kick(9, ""));
    net.run(20);
    assert!(matches!(net.status(kicked), Status::Failed(cause) if cause.ends_with("kicked: too loud")));
    assert_eq!(Vec::from_iter(net.server.players().map(|player| player.id)), [8]);
    assert_eq!(net.metric("disconnections_total{reason=\"kicked\"}"), 1);

    let again = net.add_idle(&net.token_with_id(7));
    net.run(20);
    assert_eq!([net.status(bystander), net.status(again)], [Status::Playing, Status::Playing]);
}

#[test]
fn a_banned_id_stays_out_with_any_token_until_the_ban_is_lifted() {
    let mut net = Net::new(&works(), config(""));
    net.add_idle(&net.token_with_id(u64::MAX));
    net.run(20);
    assert!(net.server.ban(u64::MAX, "cheating"));
    net.run(20);
    net.add_idle(&net.token_with_id(u64::MAX));
    for _ in 0..30 {
        net.run(1);
        assert_eq!(net.server.players().count(), 0);
    }
    for peer in 0..2 {
        assert!(matches!(net.status(peer), Status::Failed(cause) if cause.ends_with("banned: cheating")));
    }
    assert_eq!(net.metric("disconnections_total{reason=\"banned\"}"), 2);

    assert!(net.server.unban(u64::MAX));
    let again = net.add_idle(&net.token_with_id(u64::MAX));
    net.run(20);
    assert_eq!(net.status(again), Status::Playing);
}

#[test]
fn each_players_ping_and_loss_are_measured() {
    let mut net = Net::new(&works(), config(""));
    net.add_holding(Default::default());
    let link = Impairment::new(Duration::from_millis(100), Duration::ZERO, 0.2);
    net.add(&net.token("far"), link, Script(|_: &Client| Action::default()));
    net.run(800);
    let [near, far] = &Vec::from_iter(net.server.connections())[..] else { panic!() };
    assert!(near.ping.unwrap() < Duration::from_millis(50) && near.loss < 0.02, "{near:?}");
    assert!((180..280).contains(&far.ping.unwrap().as_millis()) && (0.08..0.45).contains(&far.loss), "{far:?}");
    assert_eq!((far.address, &*far.name), (address(1), "far"));
    let metrics = net.server.metrics();
    let ping = metrics.lines().find_map(|line| line.strip_prefix("hulltrace_player_ping_seconds{seat=\"1\"} "));
    assert!((0.18..0.28).contains(&ping.unwrap().parse::<f64>().unwrap()), "{metrics}");

    net.server.kick(far.id, "");
    net.run(250);
    assert!(!net.server.metrics().contains("{seat=\"1\"}"));
}

#[test]
fn a_browser_is_told_the_rules_and_the_current_map() {
    let mut net = Net::new(&works(), config("tick_rate = 50\nbudget = 100000\n[constants]\ngravity = 600"));
    let ask = |net: &mut Net| {
        let challenge = net.inject(address(1), b"\xFF\xFF\xFF\xFFV\xFF\xFF\xFF\xFF").remove(0);
        let reply = net.inject(address(1), &[b"\xFF\xFF\xFF\xFFV", &challenge[5..]].concat()).remove(0);
        let text = String::from_utf8(reply[7..].into()).unwrap();
        assert_eq!((reply[4], 2 * usize::from(reply[5])), (b'E', text.matches('\0').count()));
        text
    };
    let rules = ask(&mut net);
    assert!(rules.contains("\0tick_rate\x0050\0") && rules.contains("\0constants\0gravity=600\0"), "{rules:?}");
    assert!(!rules.contains("budget"));
    net.server.change_map(&config("tick_rate = 50"), &Arena::builtin()).unwrap();
    let rules = ask(&mut net);
    assert!(rules.contains("\0level\0course\0") && !rules.contains("gravity"), "{rules:?}");
}

#[test]
fn falls_and_players_with_no_room_are_counted() {
    let mut net = Net::new(&cliff(), config(""));
    net.add_holding(walking(180.0));
    net.run(300);
    assert!(net.metric("falls_total") >= 1);
    assert_eq!([net.metric("waits_total"), net.metric("sticks_total"), net.metric("crushes_total")], [0; 3]);

    let mut net = Net::new(&cliff(), config("tick_rate = 20"));
    (0..16).for_each(|id| _ = net.add_idle(&net.token_with_id(id)));
    net.run(40);
    let waiting = net.server.players().filter(|player| !player.mover.is_placed()).count() as u64;
    assert!(waiting > 0 && net.metric("waits_total") >= waiting);
    assert_eq!((net.metric("waiting_players"), net.metric("players")), (waiting, 16));
}

#[test]
fn a_solid_edge_keeps_a_player_in() {
    let mut net = Net::new(&cliff(), config("edge = 'solid'"));
    net.add_holding(walking(180.0));
    net.run(300);
    assert_eq!(net.metric("falls_total"), 0);
}

#[test]
fn tile_bots_run_to_and_fro_but_not_off_a_cliff() {
    let mut net = Net::new(&cliff(), config("tick_rate = 60"));
    let bot = net.add_bot(Impairment::default());
    let mut turns = 0;
    for _ in 0..1800 {
        net.run(1);
        let x = net.peers[bot].client.mover().map_or(0.0, |mover| mover.origin()[0]);
        turns += u32::from(if turns % 2 == 0 { x > 52.0 } else { x < 36.0 });
    }
    assert!(turns > 5, "{turns}");
    assert_eq!(net.metric("falls_total"), 0);
}

/// In the yard it puts its first player under the crusher, and the second before its line. In the works it shuts a door
/// on the first. It ends a tile level at once.
struct Traps;

impl Game for Traps {
    const NAME: &str = "traps";
    const VERSION: u32 = 1;
    type Command = ();
    type ToServer = ();
    type ToClient = ();

    fn shared(_: &mut World, _: &mut Registry) -> Result<(), Error> {
        Ok(())
    }

    fn server(world: &mut World) -> Result<(), Error> {
        game::add_systems(world, TickSet::Input, spring);
        Ok(())
    }
}

fn spring(clock: Res<Clock>, level: Res<Level>, mut players: Query<(&Seat, &mut Mover)>, mut world: Commands) {
    match (level.kind(), clock.tick()) {
        (LevelKind::Sector, 50) => {
            for (seat, mut mover) in &mut players {
                *mover = Mover::at([1990.0 - 100.0 * seat.id() as f64, 270.0, 0.0]);
            }
        }
        (LevelKind::Hull, 50) => _ = world.spawn(BrushModel::new(1, [-136.0, 0.0, 0.0])),
        (LevelKind::Tile, _) => world.insert_resource(MapOver),
        _ => {}
    }
}

#[test]
fn sticks_and_crushes_are_counted_in_any_game() {
    let mut net = Net::with_game::<Traps>(&works(), config(""));
    net.add_idle(&net.token_with_id(0));
    net.run(150);
    assert_eq!([net.metric("sticks_total"), net.metric("crushes_total")], [1, 0]);

    let mut net = Net::with_game::<Traps>(&arena_of(builtin::YARD), config(""));
    net.add_idle(&net.token_with_id(0));
    net.add(&net.token_with_id(1), Impairment::default(), Script(|_: &Client| Action::new(walking(0.0), false)));
    net.run(400);
    assert!(net.metric("crushes_total") >= 1);
}

#[test]
fn a_game_can_end_its_map_and_its_host_goes_on_to_the_next() {
    let stop = AtomicBool::new(false);
    let config = config("listen = '127.0.0.1:0'\ntick_rate = 20\nseconds = 60\nrotation = ['course']");
    let host = Host::open_with_game::<Traps>(&config, &cliff(), None, &stop).unwrap().unwrap();
    let console = host.console();
    let summary = std::thread::scope(|scope| {
        let server = scope.spawn(|| host.run(&stop));
        while console.execute("status").is_ok_and(|status| !status.contains("map      course")) {}
        _ = console.execute("quit");
        server.join().unwrap()
    });
    assert_eq!(summary.maps, 2);
}
