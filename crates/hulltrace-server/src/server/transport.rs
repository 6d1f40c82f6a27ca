//! Connections: who may make one, and the sealing of their datagrams. It knows nothing of what they carry.
//!
//! renetcode keeps one handshake for each address until that token expires, and ignores any later token from there.
//! So it is never told a real address. It knows each client by an alias that is made from the client's token.

use super::gate::{self, Allowance, Claim, Gate, Shape};
use super::handshake::{Contents, Sealer};
use crate::metrics::{Parting, Refusal};
use crate::protocol::{self, GOODBYES};
use crate::token::{Tag, UsedToken};
use crate::{Config, Key};
use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};
use std::collections::HashMap;
use std::net::{Ipv6Addr, SocketAddr};
use std::time::Duration;

/// A client may send this many datagrams a tick, and save up for a second's ticks.
const CLIENT_RATE: u32 = 3;

/// A connection that has been silent for this long gives way to a new token with its id, or from its address.
const ABANDONED_AFTER: Duration = Duration::from_secs(1);

/// Where a server's datagrams go.
pub(super) type Outlet<'a> = &'a mut dyn FnMut(SocketAddr, &[u8]);

/// What a datagram turned out to be.
pub(super) enum Arrival<'a> {
    /// A step of a handshake or a keep-alive, which has been dealt with.
    Nothing,
    /// A server browser's question.
    Query,
    /// The end of a handshake.
    Connected {
        id: u64,
        name: String,
    },
    Payload(&'a [u8]),
    /// The connection from this address is over: its client has said goodbye, or has come back with a new token.
    Ended {
        address: SocketAddr,
        reason: Parting,
    },
}

/// How tokens that were used before a restart are kept out. A second connection would repeat the first one's nonces.
enum Restarts {
    /// There is no key, so there is no secret to lose.
    Ignored,
    /// Tokens that were issued before this time are refused.
    Since(Duration),
    /// The gate has been told the earlier tokens, and this is told each new one.
    Remembered(Box<dyn FnMut(UsedToken) + Send>),
}

struct Link {
    id: u64,
    tag: Tag,
    allowance: Allowance,
}

pub(crate) struct Transport {
    netcode: NetcodeServer,
    sealer: Sealer,
    gate: Gate,
    restarts: Restarts,
    has_logged_early_token: bool,
    /// The addresses that a token may name. Without a key it may name any.
    public_addresses: Option<Vec<SocketAddr>>,
    tick_rate: u32,
    /// The ticks so far, by which allowances refill.
    ticks: u64,
    links: HashMap<SocketAddr, Link>,
    /// By the id in the token.
    addresses: HashMap<u64, SocketAddr>,
}

impl Transport {
    pub(super) fn new(config: &Config, key: Option<&Key>, now: Duration) -> Self {
        let public_addresses = config.public_addresses();
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: now,
            max_clients: config.max_players as usize,
            protocol_id: protocol::ID,
            public_addresses: public_addresses.clone(),
            authentication: key
                .map_or(ServerAuthentication::Unsecure, |key| ServerAuthentication::Secure { private_key: key.0 }),
        });
        Self {
            netcode,
            sealer: Sealer::new(key),
            gate: Gate::new(),
            restarts: key.map_or(Restarts::Ignored, |_| Restarts::Since(now)),
            has_logged_early_token: false,
            public_addresses: key.map(|_| public_addresses),
            tick_rate: config.tick_rate,
            ticks: 0,
            links: HashMap::new(),
            addresses: HashMap::new(),
        }
    }

    /// Refuses the `earlier` tokens, in place of all that are older than the server. `note` is told of each new one.
    pub(crate) fn remember(&mut self, earlier: Vec<UsedToken>, note: Box<dyn FnMut(UsedToken) + Send>) {
        earlier.into_iter().for_each(|token| self.gate.use_up(token));
        self.restarts = Restarts::Remembered(note);
    }

    /// The time since 1970, as of the last tick.
    pub(super) fn now(&self) -> Duration {
        self.netcode.current_time()
    }

    pub(super) fn address_of(&self, id: u64) -> Option<SocketAddr> {
        self.addresses.get(&id).copied()
    }

    pub(super) fn tick(&mut self, now: Duration) {
        self.netcode.update(now.saturating_sub(self.now()));
        if self.ticks.is_multiple_of(self.tick_rate.into()) {
            self.gate.forget_expired(now.as_secs());
        }
        self.ticks += 1;
    }

    /// Checks a datagram, opens it in place, and answers it if it is part of a handshake.
    pub(super) fn receive<'a>(
        &mut self,
        from: SocketAddr,
        datagram: &'a mut [u8],
        send: Outlet<'_>,
    ) -> Result<Arrival<'a>, Refusal> {
        let shape = gate::shape(datagram)?;
        match (shape, self.links.get_mut(&from)) {
            (Shape::Payload | Shape::Signal, Some(link)) => {
                link.allowance.spend(self.ticks, CLIENT_RATE, self.tick_rate)?;
                let alias = alias(link.tag);
                return self.open(from, alias, shape, datagram);
            }
            // These are steps of its own handshake, sent again.
            (Shape::Request(claim), Some(link)) if claim.token.tag == link.tag => return Ok(Arrival::Nothing),
            (Shape::Response, Some(_)) => return Ok(Arrival::Nothing),
            _ => self.gate.admit(from, shape, self.ticks, self.netcode.current_time().as_secs())?,
        }
        match shape {
            Shape::Request(claim) => self.challenge(from, claim, datagram, send),
            Shape::Response => self.connect(from, datagram, send),
            _ => Ok(Arrival::Query),
        }
    }

    /// Seals a payload for a client, and sends it.
    pub(super) fn send(&mut self, id: u64, payload: &[u8], send: Outlet<'_>) {
        if let (Some(&address), Ok((_, datagram))) =
            (self.addresses.get(&id), self.netcode.generate_payload_packet(id, payload))
        {
            send(address, datagram);
        }
    }

    /// Sends a client a keep-alive if one is due. Returns false if the connection has timed out, and is over.
    pub(super) fn keep_alive(&mut self, id: u64, send: Outlet<'_>) -> bool {
        match (self.netcode.update_client(id), self.addresses.get(&id)) {
            (ServerResult::PacketToSend { payload, .. }, Some(&address)) => send(address, payload),
            (ServerResult::ClientDisconnected { .. }, _) => {
                self.forget(id);
                return false;
            }
            _ => {}
        }
        true
    }

    /// Says goodbye to a client, and ends its connection.
    pub(super) fn disconnect(&mut self, id: u64, send: Outlet<'_>) {
        if let (Some(address), ServerResult::ClientDisconnected { payload: Some(goodbye), .. }) =
            (self.forget(id), self.netcode.disconnect(id))
        {
            (0..GOODBYES).for_each(|_| send(address, goodbye));
        }
    }

    /// Returns the address that the client had.
    fn forget(&mut self, id: u64) -> Option<SocketAddr> {
        self.addresses.remove(&id).inspect(|address| _ = self.links.remove(address))
    }

    /// Opens a datagram from a client that is connected.
    fn open<'a>(
        &mut self,
        from: SocketAddr,
        alias: SocketAddr,
        shape: Shape,
        datagram: &'a mut [u8],
    ) -> Result<Arrival<'a>, Refusal> {
        match self.netcode.process_packet(alias, datagram) {
            ServerResult::Payload { payload, .. } => Ok(Arrival::Payload(payload)),
            ServerResult::ClientDisconnected { client_id, .. } => {
                self.links.remove(&from);
                self.addresses.remove(&client_id);
                Ok(Arrival::Ended { address: from, reason: Parting::Left })
            }
            // A genuine keep-alive has no result either.
            _ if shape == Shape::Signal => Ok(Arrival::Nothing),
            _ => Err(Refusal::Unauthentic),
        }
    }

    /// Answers a request for a connection with a challenge, or with a denial if the server is full.
    fn challenge(
        &mut self,
        from: SocketAddr,
        claim: Claim,
        request: &mut [u8],
        send: Outlet<'_>,
    ) -> Result<Arrival<'static>, Refusal> {
        let contents = self.sealer.open_token(request).ok_or(Refusal::BadToken)?;
        self.check(&contents)?;
        let same_id = self.addresses.contains_key(&contents.id).then_some(contents.id);
        if let Some(old) = same_id.or(self.links.get(&from).map(|link| link.id)) {
            let silence = self.netcode.time_since_last_received_packet(old).unwrap_or_default();
            if silence < ABANDONED_AFTER {
                return Err(Refusal::BadToken);
            }
            // The client repeats its request, and by then the old connection is out of the way.
            let address = self.addresses[&old];
            self.disconnect(old, send);
            return Ok(Arrival::Ended { address, reason: Parting::Replaced });
        }
        let ServerResult::PacketToSend { payload, .. } = self.netcode.process_packet(alias(claim.token.tag), request)
        else {
            return Err(Refusal::BadToken);
        };
        let is_new = self.gate.answered(from, claim.token, contents.send_key);
        if is_new && let Restarts::Remembered(note) = &mut self.restarts {
            note(claim.token);
        }
        send(from, &self.sealer.seal_again(payload, &contents.send_key).ok_or(Refusal::Unauthentic)?);
        Ok(Arrival::Nothing)
    }

    /// Whether a genuine token is for this server, and for this run of it.
    fn check(&mut self, contents: &Contents) -> Result<(), Refusal> {
        let is_named = |own: &Vec<SocketAddr>| contents.servers.iter().any(|server| own.contains(server));
        match (&self.restarts, contents.issued_msec) {
            _ if !self.public_addresses.as_ref().is_none_or(is_named) => Err(Refusal::BadToken),
            (Restarts::Since(start), Some(issued)) if u128::from(issued) < start.as_millis() => {
                if !std::mem::replace(&mut self.has_logged_early_token, true) {
                    tracing::warn!(
                        id = contents.id,
                        "refused a token that is older than the server, and may have been used; with the setting \
                         `used_tokens` only those that have been are refused"
                    );
                }
                Err(Refusal::EarlyToken)
            }
            _ => Ok(()),
        }
    }

    /// Takes the response to a challenge, which may be for any of the last few tokens that its sender has shown.
    fn connect(&mut self, from: SocketAddr, response: &[u8], send: Outlet<'_>) -> Result<Arrival<'static>, Refusal> {
        for (tag, send_key) in self.gate.handshakes_of(from) {
            match self.netcode.process_packet(alias(tag), &mut response.to_vec()) {
                ServerResult::ClientConnected { client_id: id, user_data, payload, .. } => {
                    send(from, payload);
                    self.gate.connected(from);
                    self.links.insert(from, Link { id, tag, allowance: Allowance::default() });
                    self.addresses.insert(id, from);
                    return Ok(Arrival::Connected { id, name: crate::token::name_in(&user_data) });
                }
                ServerResult::PacketToSend { payload: denial, .. } => {
                    send(from, &self.sealer.seal_again(denial, &send_key).ok_or(Refusal::Unauthentic)?);
                    return Ok(Arrival::Nothing);
                }
                _ => {}
            }
        }
        Err(Refusal::Unauthentic)
    }
}

/// What renetcode takes for the address of a token's holder. Nothing is ever sent to it.
fn alias(tag: Tag) -> SocketAddr {
    (Ipv6Addr::from(tag), 0).into()
}
