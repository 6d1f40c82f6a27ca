//! What a connected client may get wrong, by accident or design.

use crate::exercise::{self, HELLO, PLAY, framed};
use crate::{Net, config, walking, works};
use hulltrace_ecs::Input;
use hulltrace_server::Arena;

/// A command's bytes, as `docs/protocol.md` gives them.
fn command(forward: i8, buttons: u8, [pitch, yaw]: [f32; 2], shot: &[u8]) -> Vec<u8> {
    [&[forward as u8, 0, 0, buttons][..], &pitch.to_le_bytes(), &yaw.to_le_bytes(), shot].concat()
}

/// A request whose first command has a number below 128.
fn play(first: u8, commands: &[Vec<u8>]) -> Vec<u8> {
    [&[1, 0, first, commands.len() as u8][..], &commands.concat()].concat()
}

impl Net {
    /// A match with one player, the puppet.
    fn with_puppet() -> Self {
        let mut net = Self::new(&works(), config(""));
        net.add_puppet(&[HELLO, PLAY, PLAY, PLAY]);
        net
    }

    fn x(&self, player: usize) -> f64 {
        self.server.players().nth(player).unwrap().mover.origin()[0]
    }
}

#[test]
fn non_finite_and_out_of_range_inputs_are_clamped_and_counted() {
    let ends = [true, false].map(|is_bad| {
        let mut net = Net::with_puppet();
        let bad =
            [(-128, 0, [0.0; 2]), (127, 0xF8, [0.0; 2]), (127, 0, [f32::NAN, f32::INFINITY]), (127, 0, [1e9, 450.0])];
        let good = [(-127, 0, [0.0; 2]), (127, 0, [0.0; 2]), (127, 0, [0.0; 2]), (127, 0, [90.0, 90.0])];
        let commands =
            if is_bad { bad } else { good }.map(|(forward, buttons, view)| command(forward, buttons, view, &[0]));
        net.say(&framed(&play(100, &commands)));
        net.run(10);
        assert_eq!(net.refused("bad_input"), if is_bad { 4 } else { 0 });
        assert!(net.x(0) > 0.0);
        net.server.hash()
    });
    assert_eq!(ends[0], ends[1]);
}

#[test]
fn a_shot_cannot_reach_before_the_limit_or_into_the_future_nor_come_too_fast() {
    let mut net = Net::with_puppet();
    net.run(40);
    let now = net.server.ticks() as u8;
    let shots = [[1, 1, 0, 0], [1, 127, 0, 0], [1, now, 0, 100], [1, now - 5, 1, 2]];
    net.say(&framed(&play(100, &shots.map(|shot| command(0, 0, [0.0; 2], &shot)))));
    net.run(5);
    assert_eq!((net.refused("bad_rewind"), net.metric("shots_total")), (3, 1));
}

#[test]
fn malformed_messages_are_counted_and_a_broken_channel_ends_the_connection() {
    let mut net = Net::with_puppet();
    let still = command(0, 0, [0.0; 2], &[0]);
    let slice = [8, 0, 3, 0, 0, 0, 5, 1, 1, 0];
    let huge_list = [1, 0, 1, 0xFF, 0xFF, 0xFF, 0xFF, 0x0F];
    let payloads =
        [framed(&[9]), framed(&play(100, &vec![still; 9])), framed(&huge_list), slice.into(), vec![200, 0, 1]];
    for (count, payload) in (1..).zip(payloads) {
        net.say(&payload);
        net.run(5);
        assert_eq!((net.refused("bad_message"), net.metric("players")), (count, 1));
    }
    net.say(&[1, 0, 1]);
    net.run(10);
    assert_eq!(net.metric("disconnections_total{reason=\"faulty\"}"), 1);
    assert!(net.puppet.unwrap().0.is_disconnected());
}

#[test]
fn a_client_that_claims_more_time_than_has_passed_goes_no_faster() {
    let travel = |pace| {
        let mut net = Net::new(&Arena::builtin(), config(""));
        net.add_holding(walking(270.0));
        net.peers[0].pace = pace;
        net.run(400);
        (
            256.0 - net.server.players().next().unwrap().mover.origin()[1],
            net.refused("excess_time"),
            net.refused("flood"),
        )
    };
    let [honest, double, tenfold] = [1, 2, 10].map(travel);
    assert!(honest.0 > 950.0 && (honest.1, honest.2) == (0, 0), "{honest:?}");
    // Each can use only the few ticks that passed before its first input.
    assert!(double.0 < honest.0 + 20.0 && tenfold.0 < honest.0 + 20.0, "{double:?} {tenfold:?}");
    assert!(double.1 > 300 && tenfold.2 > 400, "{double:?} {tenfold:?}");
}

#[test]
fn a_client_that_stalls_catches_up_and_one_that_stays_silent_falls() {
    let mut net = Net::new(&Arena::builtin(), config(""));
    net.add_holding(walking(270.0).jumping(true));
    for (pace, ticks) in [(0, 30), (30, 1), (1, 200)] {
        net.peers[0].pace = pace;
        net.run(ticks);
    }
    assert_eq!((net.peers[0].client.stats().mispredictions, net.refused("excess_time")), (0, 0));

    let mut net = Net::new(&works(), config(""));
    net.add_holding(Input::default().jumping(true));
    net.peers[0].pace = 0;
    net.run(40);
    assert!(!net.server.players().next().unwrap().mover.on_ground());
    net.run(100);
    assert!(net.server.players().next().unwrap().mover.on_ground());
}

#[test]
fn mutated_datagrams_and_messages_harm_nothing() {
    let mut random = fastrand::Rng::with_seed(1);
    let shot = command(127, 7, [10.0, 20.0], &[1, 8, 1, 1]);
    let message = play(100, &[shot.clone(), shot]);
    let packed = vec![3, 0, 12, 1, 100, 12, 0x33, 127, 0, 0, 7, 8, 1, 1, 1, 5, 4, 9, 0, 2, 0, 1, 7];
    let query = b"\xFF\xFF\xFF\xFFU\0\0\0\0".into();
    let samples = [(0, query), (1, vec![0x15; 40]), (2, framed(&message)), (3, message), (3, packed)];
    for _ in 0..150 {
        let mut script = Vec::new();
        for (kind, mut bytes) in
            (0..30).map(|_| samples[random.usize(..samples.len())].clone()).collect::<Vec<(u8, Vec<u8>)>>()
        {
            for _ in 0..random.usize(..3) {
                let at = random.usize(..bytes.len());
                bytes[at] = if random.bool() { random.u8(..) } else { 0xFF };
            }
            script.extend([kind, bytes.len() as u8].into_iter().chain(bytes));
        }
        exercise::datagrams(&script);
    }
}
