//! What a client gives its renderer and its player.

use crate::{Net, Script, arena_of, config, walking, works};
use hulltrace_ecs::Input;
use hulltrace_maps::{LevelFile, builtin};
use hulltrace_server::bots::Impairment;
use hulltrace_server::{Action, Arena, Client, Status};
use std::time::Duration;

const SHARES: [f64; 4] = [0.0, 0.25, 0.5, 0.75];

fn delayed(msec: u64) -> Impairment {
    Impairment::new(Duration::from_millis(msec), Duration::ZERO, 0.0)
}

fn steps(places: &[[f64; 3]]) -> Vec<f64> {
    places.windows(2).map(|pair| (pair[1][0] - pair[0][0]).hypot(pair[1][1] - pair[0][1])).collect()
}

#[test]
fn poses_move_in_every_frame_even_where_the_levels_steps_are_longer_than_a_tick() {
    for (arena, yaw) in [(Arena::builtin(), 270.0), (arena_of(builtin::YARD), 0.0)] {
        let mut net = Net::new(&arena, config(""));
        net.add_holding(walking(yaw));
        net.add_holding(Input::default());
        net.run(20);
        let [mut own, mut seen] = [Vec::new(), Vec::new()];
        for _ in 0..24 {
            net.run(1);
            own.extend(SHARES.map(|share| net.peers[0].client.eye_at(share).unwrap()));
            seen.extend(SHARES.map(|share| net.peers[1].client.others_at(share).next().unwrap().pose.origin()));
        }
        for pair in steps(&own).windows(2) {
            assert!((0.85..1.15).contains(&(pair[1] / pair[0])), "{arena:?}: {pair:?}");
        }
        assert!(steps(&seen).iter().all(|&step| step > 0.1), "{arena:?}: {:?}", steps(&seen));
    }
}

#[test]
fn a_correction_is_eased_into_and_then_is_over() {
    let mut net = Net::new(&works(), config(""));
    let mut count = 0;
    let runner = Script(move |_: &Client| {
        count += 1;
        let yaw = if count / 60 % 2 == 0 { 225.0 } else { 45.0 };
        Action::new(if count < 500 { walking(yaw) } else { Input::default() }, false)
    });
    net.add(&net.token("runner"), delayed(100), runner);
    let mut count = 0;
    let chaser = Script(move |client: &Client| {
        count += 1;
        let [x, y, _] = client.mover().unwrap().origin();
        let prey = client.others().next().filter(|_| count < 500).map(|other| other.pose.origin());
        Action::new(
            prey.map_or(Input::default(), |to| walking((to[1] - y).atan2(to[0] - x).to_degrees() as f32)),
            false,
        )
    });
    net.add(&net.token("chaser"), delayed(100), chaser);
    net.run(100);
    let [mut predicted, mut drawn] = [Vec::new(), Vec::new()];
    for _ in 0..650 {
        net.run(1);
        predicted.push(net.peers[1].client.mover().unwrap().origin());
        drawn.push(net.peers[1].client.pose_at(1.0).unwrap().origin());
    }
    let [jump, eased] = [&predicted, &drawn].map(|places| steps(places).into_iter().fold(0.0, f64::max));
    assert!(jump > 15.0 && eased < jump / 2.0, "{jump} and {eased}");
    assert_eq!(predicted.last(), drawn.last());
}

#[test]
fn a_client_knows_its_seat_and_its_round_trip() {
    let mut net = Net::new(&Arena::builtin(), config(""));
    let delays = [20, 150];
    delays.into_iter().for_each(|msec| _ = net.add_bot(delayed(msec)));
    assert_eq!((net.peers[0].client.seat(), net.peers[0].client.round_trip()), (None, None));
    net.run(400);
    for (seat, (peer, delay)) in (0..).zip(net.peers.iter().zip(delays)) {
        let measured = peer.client.round_trip().unwrap().as_millis() as u64;
        assert!(peer.client.seat() == Some(seat) && measured.abs_diff(2 * delay) <= 10, "{measured} for {delay}");
    }
}

#[test]
fn a_client_with_another_external_tileset_is_refused_with_its_name() {
    let arena_with = |class: &str| {
        let folder = tempfile::tempdir().unwrap();
        let tileset = format!(
            r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
            <image source="t.png" width="32" height="16"/><tile id="0" type="solid"/><tile id="1" type="{class}"/></tileset>"#
        );
        let map = r#"<map orientation="orthogonal" width="3" height="4" tilewidth="16" tileheight="16">
            <tileset firstgid="1" source="blocks.tsx"/><layer name="level" width="3" height="4">
            <data encoding="csv">0,0,0,0,0,0,0,0,0,1,1,2</data></layer></map>"#;
        std::fs::write(folder.path().join("blocks.tsx"), tileset).unwrap();
        std::fs::write(folder.path().join("map.tmx"), map).unwrap();
        (Arena::new(LevelFile::open(folder.path().join("map.tmx")).unwrap()), folder)
    };
    let [server, same, other] = ["solid", "solid", "scenery"].map(arena_with);
    let mut net = Net::new(&server.0, config(""));
    for (arena, _) in [&same, &other] {
        net.arena = arena.clone();
        net.add(&net.token("ada"), Impairment::default(), Script(|_: &Client| Action::default()));
    }
    net.run(30);
    let reason = "the level's tileset or other file \"blocks.tsx\" is not the same here as in the match";
    assert_eq!([net.status(0), net.status(1)], [Status::Playing, Status::Failed(reason.into())]);
}
