//! The client of release 0.1, frozen: its messages, its channels and its strictness. It uses none of today's protocol.

use crate::exercise::Puppet;
use crate::{Net, PUPPET, address, config, works};
use bevy_ecs::prelude::*;
use hulltrace_ecs::{Input, Mover, Rules, Settings, Tick, raw};
use hulltrace_server::Arena;
use hulltrace_server::bots::Impairment;
use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::Duration;

const MOVER_WORDS: usize = 20;
const SEAT_WORDS: usize = 5;

#[derive(Serialize)]
enum Request {
    Hello,
    Play { seen: u64, first: u64, commands: Vec<Command> },
}

#[derive(Clone, Copy, Serialize)]
struct Command {
    moves: [i8; 3],
    buttons: u8,
    pitch: f32,
    yaw: f32,
    shot: Option<(u64, u16, u16)>,
}

#[derive(Deserialize)]
enum Notice {
    Welcome { setup: Setup, seat: u16, snapshot_ticks: u32 },
    Name { seat: u16, name: String },
}

#[derive(Debug, PartialEq, Deserialize)]
struct Setup {
    level: String,
    checksum: u32,
    map: Option<String>,
    scalar: String,
    profile: Option<String>,
    tick_rate: u32,
    max_players: u32,
    rewind_msec: u32,
}

#[derive(Deserialize)]
struct Update<'a> {
    tick: u64,
    age: u32,
    applied: u64,
    own: &'a [u8],
    shared: &'a [u8],
}

/// That client gave up on any message with a byte to spare.
fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> T {
    let (message, rest) = postcard::take_from_bytes(bytes).unwrap();
    assert!(rest.is_empty());
    message
}

/// It panics at a word that the release did not have.
fn apply(mut delta: &[u8], words: &mut [u32]) {
    let mut group = 0;
    while !delta.is_empty() {
        let (skipped, mask): (usize, u8);
        ((skipped, mask), delta) = postcard::take_from_bytes(delta).unwrap();
        group += skipped;
        for index in (0..8).filter(|index| mask >> index & 1 != 0) {
            let change;
            (change, delta) = postcard::take_from_bytes(delta).unwrap();
            words[8 * group + index] = words[8 * group + index].wrapping_add_signed(change);
        }
        group += 1;
    }
}

struct OldClient {
    channels: RenetClient,
    /// Under version 1 of the rules, which the golden recordings hold to what the release did.
    world: World,
    welcome: Option<(Setup, u16, u32)>,
    names: BTreeMap<u16, String>,
    /// The words of its mover and the shared ones, by tick.
    frames: BTreeMap<u64, (Vec<u32>, Vec<u32>)>,
    own: Option<Entity>,
    /// Every command so far, with the words that it was predicted to lead to.
    steps: Vec<(Command, Vec<u32>)>,
    applied: usize,
    right_predictions: u32,
}

impl OldClient {
    fn connect(net: &mut Net) -> Self {
        net.puppet = Some(Puppet::new(&net.token("old")));
        let channel = |channel_id, send_type| ChannelConfig { channel_id, max_memory_usage_bytes: 1 << 18, send_type };
        let reliable = SendType::ReliableOrdered { resend_time: Duration::from_millis(300) };
        let mut channels = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: 1 << 18,
            server_channels_config: vec![channel(0, SendType::Unreliable), channel(1, reliable)],
            client_channels_config: vec![channel(0, SendType::Unreliable)],
        });
        channels.set_connected();
        let mut rules = Rules::default();
        rules.version = 1;
        let mut world = World::new();
        hulltrace_ecs::install(&mut world, net.arena.level(&rules).unwrap(), &Settings::default()).unwrap();
        let mut shared = vec![0; 64 * SEAT_WORDS];
        raw::save_level(&world, &mut shared);
        Self {
            channels,
            world,
            welcome: None,
            names: BTreeMap::new(),
            frames: [(0, (vec![0; MOVER_WORDS], shared))].into(),
            own: None,
            steps: Vec::new(),
            applied: 0,
            right_predictions: 0,
        }
    }

    fn play(&mut self, net: &mut Net, ticks: usize) {
        for _ in 0..ticks {
            std::mem::take(&mut net.heard).iter().for_each(|payload| self.read(payload));
            let payload = self.next_payload();
            let puppet = net.puppet.as_mut().unwrap();
            let datagram = if puppet.0.is_connected() { puppet.seal(&payload) } else { puppet.next_datagram(&[]) };
            for reply in datagram.map_or(Vec::new(), |datagram| net.inject(address(PUPPET), &datagram)) {
                net.tell_puppet(reply);
            }
            net.run(1);
        }
    }

    fn read(&mut self, mut payload: &[u8]) {
        while let Some((&length, rest)) = payload.split_first_chunk() {
            let packet;
            (packet, payload) = rest.split_at(u16::from_le_bytes(length).into());
            self.channels.process_packet(packet);
        }
        assert_eq!(self.channels.disconnect_reason(), None);
        while let Some(message) = self.channels.receive_message(1) {
            match decode(&message) {
                Notice::Welcome { setup, seat, snapshot_ticks } => {
                    assert_eq!(self.welcome.replace((setup, seat, snapshot_ticks)), None);
                }
                Notice::Name { seat, name } => _ = self.names.insert(seat, name),
            }
        }
        while let Some(message) = self.channels.receive_message(0) {
            self.read_update(&decode(&message));
        }
    }

    fn read_update(&mut self, update: &Update<'_>) {
        let base = if update.age == 0 { 0 } else { update.tick - u64::from(update.age) };
        let (mut own, mut shared) = self.frames[&base].clone();
        apply(update.own, &mut own);
        apply(update.shared, &mut shared);
        self.applied = update.applied as usize;
        if self.own.is_none() && own != [0; MOVER_WORDS] {
            raw::load_level(&mut self.world, update.tick, &shared[64 * SEAT_WORDS..]).unwrap();
            let words = std::array::from_fn(|index| own.get(index).copied().unwrap_or_default());
            let mover = raw::mover_from_words(self.world.resource(), &words).unwrap();
            self.own = Some(self.world.spawn(mover).id());
        } else if self.applied > 0 {
            self.right_predictions += u32::from(self.steps[self.applied - 1].1 == own);
        }
        self.frames.insert(update.tick, (own, shared));
    }

    fn next_payload(&mut self) -> Vec<u8> {
        let seen = *self.frames.last_key_value().unwrap().0;
        if let Some(own) = self.own {
            // It runs south in curves, jumps, ducks and fires.
            let count = self.steps.len();
            let [jump, duck] = [count % 90 > 80, count % 200 > 170];
            let yaw = 240.0 + (count % 60) as f32;
            let input = Input::default().moving(1.0, 0.0, 0.0).looking(0.0, yaw).jumping(jump).ducking(duck);
            self.world.entity_mut(own).insert(input);
            self.world.run_schedule(Tick);
            let words = raw::mover_words(self.world.get::<Mover>(own).unwrap()).unwrap();
            let buttons = u8::from(jump) | u8::from(duck) << 1;
            let shot = (count % 50 == 49).then_some((seen, 0, 0));
            self.steps
                .push((Command { moves: [127, 0, 0], buttons, pitch: 0.0, yaw, shot }, words[..MOVER_WORDS].into()));
        }
        let first = self.applied.max(self.steps.len().saturating_sub(8));
        let commands = self.steps[first..].iter().map(|step| step.0).collect();
        let play = Request::Play { seen, first: first as u64 + 1, commands };
        let request = if self.welcome.is_some() { play } else { Request::Hello };
        self.channels.send_message(0, postcard::to_allocvec(&request).unwrap());
        self.channels.update(Duration::from_millis(10));
        let packets = self.channels.get_packets_to_send().into_iter();
        packets.flat_map(|packet| [&(packet.len() as u16).to_le_bytes()[..], &packet].concat()).collect()
    }
}

#[test]
fn the_first_releases_client_plays_on_the_course_beside_a_new_one() {
    let mut net = Net::new(&Arena::builtin(), config(""));
    let mut old = OldClient::connect(&mut net);
    old.play(&mut net, 200);
    let new = net.add(&net.token("ada"), Impairment::default(), crate::Script(|_: &_| Default::default()));
    old.play(&mut net, 200);

    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(hulltrace_maps::builtin::COURSE);
    let (level, scalar) = ("course".into(), "f32".into());
    let setup =
        Setup { level, checksum, map: None, scalar, profile: None, tick_rate: 100, max_players: 64, rewind_msec: 500 };
    assert_eq!(old.welcome, Some((setup, 0, 4)));
    assert_eq!(old.names, [(1, "ada".into())].into());
    // Only the frame of the start, and the update that brought its mover, are not compared.
    assert!(old.right_predictions > 90 && old.right_predictions as usize + 2 == old.frames.len());
    assert_eq!(net.metric("shots_total"), 7);

    let (_, shared) = old.frames.last_key_value().unwrap().1;
    let seen_by_old = [0, 1].map(|axis| f64::from(shared[SEAT_WORDS + axis] as i32) / 32.0);
    assert_eq!(seen_by_old, net.peers[new].client.mover().unwrap().origin()[..2]);
    assert_eq!(Vec::from_iter(net.peers[new].client.others().map(|other| other.name)), ["old"]);
    assert_eq!(["bad_message", "bad_input", "bad_rewind"].map(|reason| net.refused(reason)), [0; 3]);
}

#[test]
fn the_first_releases_client_plays_among_doors_with_the_flag_that_it_is_told_of() {
    let mut net = Net::new(&works(), config(""));
    let mut old = OldClient::connect(&mut net);
    old.play(&mut net, 20);
    assert!(old.welcome.unwrap().0.level.ends_with("needs a server with --rules-version 1"));

    let mut net = Net::new(&works(), config("rules_version = 1"));
    let mut old = OldClient::connect(&mut net);
    old.play(&mut net, 300);
    assert!(old.right_predictions > 65 && old.right_predictions as usize + 2 == old.frames.len());
}

#[test]
fn the_first_releases_client_is_let_go_when_the_map_changes() {
    let mut net = Net::new(&Arena::builtin(), config(""));
    let mut old = OldClient::connect(&mut net);
    old.play(&mut net, 30);
    net.server.change_map(&net.config, &Arena::builtin()).unwrap();
    old.play(&mut net, 10);
    assert!(net.puppet.unwrap().0.is_disconnected());
}
