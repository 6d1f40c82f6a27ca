//! Tokens, junk, floods and queries.

use crate::{Net, START, Script, address, config, walking, works};
use hulltrace_ecs::Input;
use hulltrace_server::bots::Impairment;
use hulltrace_server::{Action, Client, Key, Server, Status, Ticket, Token};
use std::time::Duration;

const INFO: &[u8] = b"\xFF\xFF\xFF\xFFTSource Engine Query\0";
const PLAYERS: &[u8] = b"\xFF\xFF\xFF\xFFU";

impl Net {
    /// The first datagram of a client with this token.
    fn request(&self, token: &Token) -> Vec<u8> {
        let mut request = Vec::new();
        Client::new(token, &self.arena).tick(|_| Action::default(), &mut |datagram| request = datagram.into());
        request
    }
}

#[test]
fn expired_forged_misdirected_and_outdated_tokens_get_no_answer_and_are_counted() {
    let mut net = Net::new(&works(), config(""));
    let ticket = Ticket::new(net.config.listen, "mallory");
    let issue = |key, ticket, now| net.request(&Token::issue(key, ticket, now).unwrap());
    let changed = |at: usize| {
        let mut request = issue(Some(&net.key), &ticket, START);
        request[at] ^= 2;
        request
    };
    let cases = [
        (issue(Some(&net.key), &ticket, START - Duration::from_secs(300)), "expired_token"),
        (issue(Some(&Key::generate()), &ticket, START), "bad_token"),
        (issue(None, &ticket, START), "bad_token"),
        (issue(Some(&net.key), &Ticket::new(address(9), "mallory"), START), "bad_token"),
        (changed(500), "bad_token"),
        // A later expiry, and another version of the protocol.
        (changed(26), "bad_token"),
        (changed(14), "wrong_version"),
    ];
    for (request, reason) in cases {
        let before = net.refused(reason);
        assert!(net.inject(address(1), &request).is_empty());
        assert_eq!(net.refused(reason), before + 1, "{reason}");
    }
    let genuine = net.request(&net.token("ada"));
    assert!(matches!(&*net.inject(address(1), &genuine), [reply] if reply.len() < genuine.len()));
}

#[test]
fn a_token_works_once_and_only_for_the_first_to_show_it() {
    let mut net = Net::new(&works(), config(""));
    let token = Token::from_base64(&net.token("ada").to_base64()).unwrap();
    let request = net.request(&token);
    net.add(&token, Impairment::default(), Script(|_: &Client| Action::default()));
    net.run(1);
    assert!(net.inject(address(7), &request).is_empty());
    net.run(20);
    assert_eq!(net.status(0), Status::Playing);

    let (now, peer) = (net.now, &mut net.peers[0]);
    peer.client.leave(&mut |datagram| peer.up.push(now, datagram));
    net.run(150);
    assert_eq!((net.status(0), net.server.players().count()), (Status::Closed, 0));
    assert!(net.inject(address(0), &request).is_empty());
    assert_eq!(net.refused("replayed_token"), 2);
}

#[test]
fn a_replayed_or_altered_datagram_is_dropped() {
    let mut net = Net::new(&works(), config(""));
    net.add_holding(walking(0.0));
    let mut datagram = Vec::new();
    while datagram.is_empty() {
        net.peers[0].client.tick(|_| Action::default(), &mut |sent| datagram = sent.into());
    }
    let mut altered = datagram.clone();
    altered[8] ^= 1;
    for (from, datagram, count) in [(0, &altered, 1), (5, &datagram, 2), (0, &datagram, 2), (0, &datagram, 3)] {
        net.inject(address(from), datagram);
        assert_eq!(net.refused("unauthentic"), count);
    }
}

#[test]
fn junk_of_every_first_byte_and_length_is_dropped_and_counted() {
    let mut net = Net::new(&works(), config(""));
    net.add_holding(Input::default());
    for first in 0..=255 {
        for length in (0..30).chain([325, 1078, 1400, 1401, 65_000]) {
            let mut datagram = vec![0xFF; length];
            datagram.first_mut().into_iter().for_each(|byte| *byte = first);
            assert!([0, 9].iter().all(|&from| net.inject(address(from), &datagram).is_empty()));
            net.peers[0].client.receive(&mut datagram);
        }
        net.run(2);
    }
    assert_eq!(net.refused("oversized"), 256 * 2 * 2);
    assert!(net.refused("junk") > 16_000);
    assert_eq!((net.status(0), net.peers[0].client.stats().mispredictions), (Status::Playing, 0));
}

#[test]
fn one_senders_flood_is_cut_off_and_others_still_get_in() {
    let mut net = Net::new(&works(), config(""));
    let forged = net.request(&Token::issue(None, &Ticket::new(net.config.listen, "mallory"), START).unwrap());
    let bot = net.add_bot(Impairment::default());
    for _ in 0..50 {
        (0..500).for_each(|port| _ = net.inject((address(9).ip(), port).into(), &forged));
        net.run(1);
    }
    assert_eq!(net.status(bot), Status::Playing);
    assert_eq!((net.refused("bad_token"), net.refused("flood")), (32 + 49 * 4, 25_000 - 32 - 49 * 4));

    // Many senders together get a fixed share of a tick.
    let answered = (100..2100).filter(|&from| !net.inject(address(from), INFO).is_empty());
    assert_eq!(answered.count(), 64);
}

#[test]
fn a_full_server_says_so_and_a_silent_client_times_out() {
    let mut net = Net::new(&works(), config("max_players = 2"));
    let [first, _] = [(); 2].map(|()| net.add_holding(Input::default()));
    let third = net.add_bot(Impairment::default());
    net.peers[first].pace = 0;
    net.run(50);
    assert_eq!(net.status(third), Status::Failed("the server is full".into()));
    net.run(1000);
    assert_eq!((net.metric("disconnections_total{reason=\"timed_out\"}"), net.metric("players")), (1, 1));
    net.add_holding(Input::default());
    assert_eq!(net.metric("players"), 2);
}

#[test]
fn no_unchallenged_reply_is_longer_than_its_request() {
    let mut net = Net::new(&works(), config("max_players = 100"));
    (0..100).for_each(|_| {
        _ = net.add(&net.token(&"n".repeat(31)), Impairment::default(), Script(|_: &Client| Action::default()))
    });
    net.run(60);
    let challenge = net.inject(address(200), INFO)[0][5..].to_vec();
    let mut challenges = 0;
    for query in [INFO, PLAYERS, b"\xFF\xFF\xFF\xFFV", b"\xFF\xFF\xFF\xFFW", b"\xFF\xFF\xFF\xFFi"] {
        // The last is right, but for another address.
        for tail in [&[][..], &[0], &[0xFF; 4], &[0; 4], &[7; 40], &challenge] {
            let request = [query, tail].concat();
            for reply in (0..=request.len()).flat_map(|end| {
                net.inject(address(300 + end as u16), &request[..end]).into_iter().map(move |reply| (end, reply))
            }) {
                assert!(reply.1.len() <= reply.0 && reply.1[4] == b'A');
                challenges += 1;
            }
            net.run(1);
        }
    }
    assert_eq!(challenges, 59 + 40 + 40);

    let list = net.inject(address(200), &[PLAYERS, &challenge].concat()).remove(0);
    assert_eq!((list[4], list[5], list.len()), (b'D', 34, 6 + 34 * 41));
    net.now += Duration::from_secs(61);
    net.run(1);
    assert_eq!(net.inject(address(200), &[INFO, &challenge].concat())[0][4], b'A');
}

#[test]
fn without_a_key_only_loopback_is_served() {
    let open =
        |text, key| Server::new(&config(text), &works(), key, START).map(drop).map_err(|error| error.to_string());
    for text in
        ["listen = '0.0.0.0:1'", "listen = '[::]:1'", "listen = '192.0.2.1:1'", "public_address = '192.0.2.1:1'"]
    {
        assert!(open(text, None).unwrap_err().contains("without a key only loopback"));
    }
    let key = Key::generate();
    assert!(open("listen = '0.0.0.0:1'", Some(&key)).unwrap_err().starts_with("public_address: "));
    assert_eq!(
        [open("", None), open("listen = '[::1]:1'", None), open("listen = '192.0.2.1:1'", Some(&key))],
        [const { Ok(()) }; 3]
    );
}

#[test]
fn keys_and_tokens_do_not_print() {
    let net = Net::new(&works(), config(""));
    let token = net.token("ada");
    assert_eq!(format!("{:?} {token:?}", net.key), "Key { .. } Token { server: 127.0.0.1:27015, .. }");
    assert!(format!("{:?} {:?}", net.server, Client::new(&token, &net.arena)).len() < 400);
    assert_eq!(Key::from_hex(&format!(" {}\r\n", net.key.to_hex().to_uppercase())).unwrap().to_hex(), net.key.to_hex());
    assert!(["", "12", &"0".repeat(64), &"g".repeat(64)].iter().all(|digits| Key::from_hex(digits).is_err()));
    assert!(Token::issue(None, &Ticket::new(net.config.listen, "a\u{1B}[2J"), START).is_err());
}
