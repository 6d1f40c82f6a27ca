//! Handshakes that are given up, players who crash, and servers that restart.

use crate::exercise::Puppet;
use crate::{Net, Script, address, config, works};
use hulltrace_server::bots::Impairment;
use hulltrace_server::{Action, Client, Server, Status, Ticket, Token};

impl Net {
    pub(crate) fn token_with_id(&self, id: u64) -> Token {
        let mut ticket = Ticket::new(self.config.listen, format!("player {id}"));
        ticket.id = id;
        Token::issue(Some(&self.key), &ticket, self.now).unwrap()
    }

    pub(crate) fn add_idle(&mut self, token: &Token) -> usize {
        self.add(token, Impairment::default(), Script(|_: &Client| Action::default()))
    }
}

fn request(token: &Token) -> Vec<u8> {
    Puppet::new(token).next_datagram(&[]).unwrap()
}

#[test]
fn an_abandoned_handshake_does_not_lock_its_address_out() {
    let mut net = Net::new(&works(), config(""));
    for _ in 0..6 {
        assert_eq!(net.inject(address(0), &request(&net.token("ada"))).len(), 1);
    }
    net.add_holding(Default::default());
}

#[test]
fn a_player_who_crashed_is_back_within_two_seconds_even_in_a_full_server() {
    let mut net = Net::new(&works(), config("max_players = 1"));
    net.add_idle(&net.token_with_id(7));
    net.run(20);

    // It comes back from another port with its id, and then from that port with another id.
    net.peers[0].pace = 0;
    let again = net.add_idle(&net.token_with_id(7));
    net.run(200);
    assert_eq!(net.status(again), Status::Playing);
    net.peers[again].client = Client::new(&net.token_with_id(8), &net.arena);
    net.run(200);
    assert_eq!(net.status(again), Status::Playing);
    assert_eq!((net.metric("disconnections_total{reason=\"replaced\"}"), net.metric("players")), (2, 1));
}

#[test]
fn a_player_who_is_there_is_not_replaced() {
    let mut net = Net::new(&works(), config(""));
    for _ in 0..2 {
        net.add_idle(&net.token_with_id(7));
        net.run(200);
    }
    assert_eq!([net.status(0), net.status(1)], [Status::Playing, Status::Connecting]);
}

/// A second connection with one token would repeat the nonces of the first, in both directions.
#[test]
fn a_token_from_before_a_restart_is_not_answered() {
    let mut net = Net::new(&works(), config(""));
    let token = net.token("ada");
    net.add_idle(&token);
    net.run(20);
    assert_eq!(net.status(0), Status::Playing);

    net.server = Server::new(&net.config, &net.arena, Some(&net.key), net.now).unwrap();
    assert!(net.inject(address(0), &request(&token)).is_empty());
    assert_eq!(net.refused("early_token"), 1);
    net.add_holding(Default::default());
}

#[test]
fn a_token_may_name_any_of_a_servers_addresses() {
    let mut net = Net::new(&works(), config("other_addresses = ['127.0.0.2:7000', '[::1]:7000']"));
    for (server, replies) in [("127.0.0.2:7000", 1), ("[::1]:7000", 1), ("127.0.0.1:27015", 1), ("127.0.0.3:7000", 0)] {
        let token = Token::issue(Some(&net.key), &Ticket::new(server.parse().unwrap(), "ada"), net.now).unwrap();
        assert_eq!(net.inject(address(1), &request(&token)).len(), replies, "{server}");
    }
}
