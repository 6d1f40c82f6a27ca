//! A server and its clients on a simulated network, in simulated time; and on real loopback sockets.

mod admission;
mod config;
mod console;
mod drawing;
mod examples;
mod exercise;
mod first_release;
mod golden;
mod hosting;
mod inputs;
mod nonces;
mod operating;
mod play;
mod plugins;
mod recordings;
mod rejoining;
mod rules;
mod travel;

use exercise::Puppet;
use hulltrace_ecs::Input;
use hulltrace_maps::{LevelFile, builtin};
use hulltrace_server::bots::{Brain, Impairment, Link, Wanderer};
use hulltrace_server::{Action, Arena, Client, Config, Game, Key, PointAHit, Server, Status, Ticket, Token};
use std::net::SocketAddr;
use std::sync::LazyLock;
use std::time::Duration;

const START: Duration = Duration::from_secs(1_800_000_000);

/// The number of the puppet's address.
const PUPPET: u16 = 5000;

/// 100 ms each way, give or take 20, and 5% lost.
const BAD_LINK: Impairment = Impairment::new(Duration::from_millis(100), Duration::from_millis(20), 0.05);

fn arena_of(bytes: &[u8]) -> Arena {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Arena::new(LevelFile::open(&file).unwrap())
}

fn works() -> Arena {
    static WORKS: LazyLock<Arena> = LazyLock::new(|| arena_of(&hulltrace_tests::works::works()));
    WORKS.clone()
}

/// A level of each kind.
fn all_kinds() -> Vec<Arena> {
    [&hulltrace_tests::works::works(), builtin::YARD, builtin::MEADOW].map(arena_of).into()
}

fn config(text: &str) -> Config {
    Config::parse(text).unwrap()
}

/// A sender's address. It is only a label: nothing is sent to it.
fn address(number: u16) -> SocketAddr {
    ([127, 0, (number >> 8) as u8, number as u8], 50_000).into()
}

struct Script<F>(F);

impl<F: FnMut(&Client) -> Action + Send> Brain for Script<F> {
    fn think(&mut self, client: &Client) -> Action {
        self.0(client)
    }
}

struct Peer {
    client: Client,
    brain: Box<dyn Brain>,
    up: Link,
    down: Link,
    /// How often it ticks for each tick of the server.
    pace: usize,
}

struct Net {
    server: Server,
    config: Config,
    arena: Arena,
    key: Key,
    now: Duration,
    new_client: fn(&Token, &Arena) -> Client,
    /// Each has the address of its place here.
    peers: Vec<Peer>,
    /// A client at [`PUPPET`] that says only what a test tells it to, and every payload that it has been sent.
    puppet: Option<Puppet>,
    heard: Vec<Vec<u8>>,
    /// Every datagram that the server has sent while the net ran.
    sent: Vec<(SocketAddr, Vec<u8>)>,
}

impl Net {
    fn new(arena: &Arena, config: Config) -> Self {
        Self::with_game::<PointAHit>(arena, config)
    }

    fn with_game<G: Game>(arena: &Arena, config: Config) -> Self {
        let key = Key::generate();
        let server = Server::with_game::<G>(&config, arena, Some(&key), START).unwrap();
        Self {
            server,
            config,
            arena: arena.clone(),
            key,
            now: START,
            new_client: Client::with_game::<G>,
            peers: Vec::new(),
            puppet: None,
            heard: Vec::new(),
            sent: Vec::new(),
        }
    }

    fn token(&self, name: &str) -> Token {
        Token::issue(Some(&self.key), &Ticket::new(self.config.listen, name), self.now).unwrap()
    }

    fn add(&mut self, token: &Token, link: Impairment, brain: impl Brain + 'static) -> usize {
        self.add_boxed(token, link, Box::new(brain))
    }

    fn add_boxed(&mut self, token: &Token, link: Impairment, brain: Box<dyn Brain>) -> usize {
        let [up, down] = [0, 1].map(|side| Link::new(link, 2 * self.peers.len() as u64 + side));
        self.peers.push(Peer { client: (self.new_client)(token, &self.arena), brain, up, down, pace: 1 });
        self.peers.len() - 1
    }

    fn add_bot(&mut self, link: Impairment) -> usize {
        let number = self.peers.len();
        self.add(&self.token(&format!("bot {number}")), link, Wanderer::new(number as u64))
    }

    /// Adds a client that holds one input, and waits until it plays.
    fn add_holding(&mut self, input: Input) -> usize {
        let peer =
            self.add(&self.token("ada"), Impairment::default(), Script(move |_: &Client| Action::new(input, false)));
        self.run(20);
        assert_eq!(self.status(peer), Status::Playing);
        peer
    }

    fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.now += self.server.tick_length();
            let (now, mut replies) = (self.now, Vec::new());
            let mut send = |to: SocketAddr, datagram: &[u8]| replies.push((to, datagram.to_vec()));
            for (number, Peer { client, brain, up, down, pace }) in (0..).zip(&mut self.peers) {
                std::iter::from_fn(|| down.pop(now)).for_each(|mut datagram| client.receive(&mut datagram));
                (0..*pace)
                    .for_each(|_| client.tick(|client| brain.think(client), &mut |datagram| up.push(now, datagram)));
                if client.status() == Status::Playing {
                    brain.talk(client);
                }
                while let Some(mut datagram) = up.pop(now) {
                    self.server.receive(address(number), &mut datagram, &mut send);
                }
            }
            self.server.tick(now, &mut send);
            for (to, datagram) in replies {
                let number = (0..self.peers.len()).find(|&number| address(number as u16) == to);
                number.into_iter().for_each(|number| self.peers[number].down.push(now, &datagram));
                if to == address(PUPPET) {
                    self.tell_puppet(datagram.clone());
                }
                self.sent.push((to, datagram));
            }
        }
    }

    /// Connects the puppet, and has it send each of these messages for five ticks.
    fn add_puppet(&mut self, messages: &[&[u8]]) {
        self.puppet = Some(Puppet::new(&self.token("puppet")));
        for message in messages.iter().flat_map(|message| [message; 5]) {
            if let Some(datagram) = self.puppet.as_mut().unwrap().next_datagram(message) {
                self.inject(address(PUPPET), &datagram).into_iter().for_each(|reply| self.tell_puppet(reply));
            }
            self.run(1);
        }
    }

    /// Has the puppet send this payload.
    fn say(&mut self, payload: &[u8]) {
        let datagram = self.puppet.as_mut().unwrap().seal(payload).unwrap();
        self.inject(address(PUPPET), &datagram);
    }

    /// Whether the puppet has been sent these bytes.
    fn has_heard(&self, bytes: &[u8]) -> bool {
        self.heard.iter().any(|payload| payload.windows(bytes.len()).any(|window| window == bytes))
    }

    fn tell_puppet(&mut self, mut datagram: Vec<u8>) {
        self.heard.extend(self.puppet.as_mut().unwrap().0.process_packet(&mut datagram).map(Vec::from));
    }

    /// Hands the server a datagram, and returns its replies.
    fn inject(&mut self, from: SocketAddr, datagram: &[u8]) -> Vec<Vec<u8>> {
        let mut replies = Vec::new();
        self.server.receive(from, &mut datagram.to_vec(), &mut |to, reply| {
            assert_eq!(to, from);
            replies.push(reply.to_vec());
        });
        replies
    }

    fn status(&self, peer: usize) -> Status {
        self.peers[peer].client.status()
    }

    fn metric(&self, name: &str) -> u64 {
        metric_in(&self.server.metrics(), name)
    }

    fn refused(&self, reason: &str) -> u64 {
        self.metric(&format!("refused_total{{reason=\"{reason}\"}}"))
    }
}

fn metric_in(text: &str, name: &str) -> u64 {
    let value = text.lines().find_map(|line| line.strip_prefix("hulltrace_")?.strip_prefix(name)?.strip_prefix(' '));
    value.unwrap_or_else(|| panic!("there is no {name} in {text}")).parse().unwrap()
}

fn walking(yaw: f32) -> Input {
    Input::default().looking(0.0, yaw).moving(1.0, 0.0, 0.0)
}
