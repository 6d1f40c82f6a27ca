//! Prediction, lag compensation, and matches on a bad network.

use crate::{BAD_LINK, Net, Script, all_kinds, arena_of, config, walking, works};
use hulltrace_ecs::{Door, Input};
use hulltrace_server::bots::{Brain, Impairment};
use hulltrace_server::{Action, Arena, Client, Status};
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

fn delayed(msec: u64) -> Impairment {
    Impairment::new(Duration::from_millis(msec), Duration::ZERO, 0.0)
}

#[test]
fn a_lone_client_on_a_lossless_link_never_mispredicts() {
    for arena in all_kinds().into_iter().chain([Arena::builtin()]) {
        for scalar in ["f32", "fixed"] {
            for (rate, delay) in [(100, 100), (64, 0)] {
                let mut net = Net::new(&arena, config(&format!("scalar = '{scalar}'\ntick_rate = {rate}")));
                net.add_bot(delayed(delay));
                net.run(2500);
                let stats = net.peers[0].client.stats();
                assert!(stats.snapshots > 550 && stats.mispredictions == 0, "{arena:?} {scalar} {rate}: {stats:?}");
            }
        }
    }
}

/// Runs to each goal in turn, and rests there for the ticks given. After the last it jumps, if `then_jump`.
fn tour(goals: &[([f64; 2], u32)], then_jump: bool) -> impl Brain + use<> {
    let mut goals = VecDeque::from(goals.to_vec());
    let mut rest = 0;
    let mut jump = false;
    Script(move |client: &Client| {
        let [x, y, _] = client.mover().unwrap().origin();
        let Some(&([to_x, to_y], wait)) = goals.front().filter(|_| rest == 0) else {
            rest = u32::saturating_sub(rest, 1);
            jump = then_jump && goals.is_empty() && !jump;
            return Action::new(Input::default().jumping(jump), false);
        };
        if (to_x - x).hypot(to_y - y) < 12.0 {
            goals.pop_front();
            rest = wait;
        }
        Action::new(walking((to_y - y).atan2(to_x - x).to_degrees() as f32), false)
    })
}

#[test]
fn doors_lifts_and_teleporters_are_predicted_too() {
    // Through the door, on to the lift from the south, and into the teleporter; and the axis along which that shows.
    let tours: [(&[_], _, _); 3] = [
        (&[([260.0, 0.0], 0)], 0, 200.0),
        (&[([-230.0, -150.0], 40), ([-256.0, -30.0], 0)], 2, 160.0),
        (&[([0.0, 180.0], 0)], 0, 290.0),
    ];
    for settings in ["scalar = 'f32'", "scalar = 'fixed'", "rules_version = 1"] {
        for (goals, axis, beyond) in tours {
            let mut net = Net::new(&works(), config(settings));
            net.add(&net.token("ada"), delayed(80), tour(goals, false));
            net.run(500);
            let client = &net.peers[0].client;
            let player = net.server.players().next().unwrap();
            assert!(player.mover.origin()[axis] > beyond, "{settings}: {:?}", player.mover.origin());
            assert_eq!((client.stats().mispredictions, client.mover().unwrap().origin()), (0, player.mover.origin()));
        }
    }
}

#[test]
fn conveyors_push_fields_trains_and_gravity_are_predicted_too() {
    let arena = arena_of(&hulltrace_tests::works::busy_works());
    for scalar in ["f32", "fixed"] {
        let mut net = Net::new(&arena, config(&format!("scalar = '{scalar}'")));
        // On to the conveyor to be carried and blown away; then over the train, and into the corner to jump.
        let goals = [
            ([-120.0, -120.0], 0),
            ([-380.0, -180.0], 0),
            ([-380.0, -260.0], 300),
            ([-440.0, -200.0], 0),
            ([-440.0, -420.0], 0),
            ([-300.0, -420.0], 200),
            ([-490.0, -490.0], 0),
        ];
        net.add(&net.token("ada"), delayed(80), tour(&goals, true));
        let mut base_velocities = BTreeSet::new();
        let mut gravity = 1.0;
        for _ in 0..2200 {
            net.run(1);
            let client = &net.peers[0].client;
            if let Some(own) = client.level().zip(client.mover()).and_then(|(level, mover)| level.modifiers(mover)) {
                base_velocities.insert(own.base_velocity.map(|speed| speed.round() as i32));
                gravity = own.gravity_scale;
            }
        }
        assert!(
            base_velocities.contains(&[120, 0, 0]) && base_velocities.contains(&[0, 200, 0]),
            "{base_velocities:?}"
        );
        assert_eq!((gravity, net.peers[0].client.stats().mispredictions), (0.5, 0), "{scalar}");
    }
}

#[test]
fn a_door_that_another_player_opens_reaches_every_client() {
    let mut net = Net::new(&works(), config(""));
    net.add_holding(walking(0.0));
    let watcher = net.add_holding(Input::default());
    net.run(110);
    let world = net.peers[watcher].client.world().unwrap();
    assert_eq!(world.try_query::<&Door>().unwrap().iter(world).filter(|door| door.openness() == 1.0).count(), 1);
}

/// The shooter aims half a unit inside or outside the box that it sees, while the target runs, crouches and
/// stands up. A server that rewound to another tick, or to another stance, would disagree.
#[test]
fn a_shot_hits_exactly_where_a_delayed_client_saw_a_crouching_target() {
    for (scalar, link, inset) in [("f32", delayed(120), 0.5), ("fixed", BAD_LINK, 0.5), ("f32", delayed(120), -0.5)] {
        let (mut net, mut count) = (Net::new(&works(), config(&format!("scalar = '{scalar}'"))), 0);
        let target = Script(move |client: &Client| {
            count += 1;
            let [x, y, _] = client.mover().unwrap().origin();
            let yaw = if x > -90.0 { 180.0 } else { if count / 70 % 2 == 0 { 90.0 } else { 270.0 } };
            Action::new(
                walking(if y.abs() > 120.0 { (-y).signum() as f32 * 90.0 } else { yaw }).ducking(count / 55 % 2 == 1),
                false,
            )
        });
        net.add(&net.token("target"), Impairment::default(), target);
        net.run(100);

        let (at_crouched, mut count) = (Arc::new(AtomicU32::new(0)), 0);
        let counter = at_crouched.clone();
        let shooter = Script(move |client: &Client| {
            count += 1;
            let (Some(seen), true) = (client.others().next(), (50..1250).contains(&count) && count % 12 == 0) else {
                return Action::default();
            };
            counter.fetch_add(seen.pose.is_crouched().into(), Ordering::Relaxed);
            let (bounds, eye) = (seen.pose.bounds(), client.mover().unwrap().eye());
            // The top edge that makes the outline: the far one from above, and the near one from below.
            let x = if eye[2] > bounds.max[2] { bounds.min[0] + 0.5 } else { bounds.max[0] - 0.5 };
            let y = match (inset > 0.0, count % 24 == 0) {
                (true, true) => bounds.min[1] + inset,
                (true, false) => bounds.max[1] - inset,
                (false, _) => seen.pose.origin()[1],
            };
            let [x, y, z] = [x - eye[0], y - eye[1], bounds.max[2] - inset - eye[2]];
            let [pitch, yaw] = [(-z).atan2(x.hypot(y)), y.atan2(x)].map(|angle| angle.to_degrees() as f32);
            Action::new(Input::default().looking(pitch, yaw), true)
        });
        net.add(&net.token("shooter"), link, shooter);
        net.run(1600);
        let (shots, hits) = (net.metric("shots_total"), net.metric("hits_total"));
        assert_eq!((shots, hits, net.refused("bad_rewind")), (100, if inset > 0.0 { 100 } else { 0 }, 0), "{scalar}");
        assert_eq!(u64::from(net.peers[1].client.stats().score), hits);
        assert!(at_crouched.load(Ordering::Relaxed) >= 10);
    }
}

#[test]
fn bots_on_a_bad_network_stay_connected_in_every_kind_of_level() {
    for arena in all_kinds() {
        let mut net = Net::new(&arena, config(""));
        (0..16).for_each(|_| _ = net.add_bot(BAD_LINK));
        net.run(1200);
        for peer in &net.peers {
            assert_eq!(peer.client.status(), Status::Playing);
            assert!(peer.client.stats().snapshots > 150);
            assert!(peer.client.others().filter(|other| other.name.starts_with("bot ")).count() >= 14);
        }
        assert!(net.metric("hits_total") > 10, "{arena:?}");
        assert_eq!(["bad_message", "bad_input", "junk", "flood"].map(|reason| net.refused(reason)), [0; 4]);
    }
}

#[test]
fn a_client_that_was_wrong_ends_where_the_server_has_it() {
    let mut net = Net::new(&works(), config(""));
    for _ in 0..6 {
        let mut count = 0;
        let script = Script(move |client: &Client| {
            count += 1;
            let [x, y, _] = client.mover().unwrap().origin();
            Action::new(if count < 200 { walking((-y).atan2(-x).to_degrees() as f32) } else { Input::default() }, false)
        });
        net.add(&net.token("pusher"), BAD_LINK, script);
    }
    net.run(700);
    assert!(net.peers.iter().any(|peer| peer.client.stats().mispredictions > 0));
    for peer in &net.peers {
        assert!(net.server.players().any(|player| Some(&player.mover) == peer.client.mover()));
    }
}

#[test]
fn snapshots_are_deltas() {
    let mut net = Net::new(&works(), config(""));
    (0..20).for_each(|_| _ = net.add_holding(Input::default()));
    net.run(100);
    let before = net.metric("sent_bytes_total");
    net.run(100);
    // Twenty positions alone would be 240 bytes.
    assert!((net.metric("sent_bytes_total") - before) / (20 * 25) < 60);
}

#[test]
fn a_client_with_another_level_is_told_which_it_needs() {
    let mut net = Net::new(&Arena::builtin(), config(""));
    net.arena = arena_of(hulltrace_maps::builtin::MEADOW);
    net.add_bot(Impairment::default());
    net.run(20);
    assert!(matches!(net.status(0), Status::Failed(cause) if cause.contains("the match is in \"course\"")));
    assert_eq!(net.metric("disconnections_total{reason=\"left\"}"), 1);
}
