//! No two packets under one key share a nonce. A packet's nonce is its sequence number, which is in the clear.

use crate::exercise::Puppet;
use crate::{Net, Script, address, config, works};
use hulltrace_server::bots::Impairment;
use hulltrace_server::{Action, Client, Key, Status, Ticket, Token};
use std::collections::HashMap;

const CHALLENGE: u8 = 2;
const DENIAL: u8 = 1;

fn sequence(datagram: &[u8]) -> u64 {
    let bytes = &datagram[1..][..usize::from(datagram[0] >> 4)];
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// renetcode alone would number the first client's challenge 0, as it does the packet that admits it. It would number
/// the second's 201, like a snapshot eight seconds into its play.
#[test]
fn a_connection_never_uses_the_nonce_of_its_handshake() {
    let mut net = Net::new(&works(), config(""));
    net.add_holding(Default::default());
    for stranger in 100..300 {
        let request = Puppet::new(&net.token("passer-by")).next_datagram(&[]).unwrap();
        assert_eq!(net.inject(address(stranger), &request).len(), 1);
        net.run(1);
    }
    net.add_holding(Default::default());
    net.run(1000);
    assert_eq!([net.status(0), net.status(1)], [Status::Playing, Status::Playing]);

    for client in 0..2 {
        let sent = Vec::from_iter(net.sent.iter().filter(|(to, _)| *to == address(client)).map(|(_, sent)| sent));
        assert!(sent.len() > 240 && sent.iter().any(|datagram| datagram[0] & 0xF == CHALLENGE));
        let mut by_nonce = HashMap::new();
        for datagram in sent {
            assert!(by_nonce.insert(sequence(datagram), datagram).is_none(), "{} is used twice", sequence(datagram));
            assert!(datagram[0] >> 4 < 8, "a client of version 1 drops a number of eight bytes");
        }
    }
}

#[test]
fn a_denial_has_a_nonce_that_no_connection_reaches() {
    // Both are challenged while there is room, so the second is denied only on its response. The third is at once.
    let mut net = Net::new(&works(), config("max_players = 1"));
    for ticks in [0, 20, 20] {
        net.add(&net.token("ada"), Impairment::default(), Script(|_: &Client| Action::default()));
        net.run(ticks);
    }
    for client in 1..3 {
        assert_eq!(net.status(client), Status::Failed("the server is full".into()));
    }
    let denials = Vec::from_iter(net.sent.iter().filter(|(_, datagram)| datagram[0] & 0xF == DENIAL));
    assert!(denials.len() == 2 && denials.iter().all(|(_, datagram)| sequence(datagram) >= 1 << 55));
}

#[test]
fn a_token_that_follows_a_denied_one_still_works_only_once() {
    let mut net = Net::new(&works(), config("max_players = 1"));
    net.add_holding(Default::default());
    let request = |token: &Token| Puppet::new(token).next_datagram(&[]).unwrap();
    assert_eq!(net.inject(address(1), &request(&net.token("bob")))[0][0] & 0xF, DENIAL);

    let leave = |net: &mut Net, peer: usize| {
        let (now, peer) = (net.now, &mut net.peers[peer]);
        peer.client.leave(&mut |datagram| peer.up.push(now, datagram));
        net.run(5);
    };
    leave(&mut net, 0);
    let second = net.token("bob");
    net.add(&second, Impairment::default(), Script(|_: &Client| Action::default()));
    net.run(20);
    assert_eq!(net.status(1), Status::Playing);
    leave(&mut net, 1);
    assert!(net.inject(address(1), &request(&second)).is_empty());
}

#[test]
fn a_handshake_works_with_either_kind_of_address_in_its_token() {
    for listen in ["127.0.0.1:27015", "[::1]:27015"] {
        let mut net = Net::new(&works(), config(&format!("listen = '{listen}'")));
        net.add_holding(Default::default());
        let forged = Token::issue(Some(&Key::generate()), &Ticket::new(net.config.listen, "eve"), net.now).unwrap();
        assert!(net.inject(address(7), &Puppet::new(&forged).next_datagram(&[]).unwrap()).is_empty());
    }
}
