//! Answers A2S_INFO, A2S_PLAYER and A2S_RULES, the queries of server browsers.
//!
//! Every query is challenged, so a forged sender gets nine bytes back and no request is shorter.

use crate::setup::Setup;
use crate::{Config, Player, protocol};
use hulltrace_ecs::Rules;
use hulltrace_maps::rules::choices::Choice;
use renetcode::NETCODE_MAX_PACKET_BYTES;
use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;

const HEADER: [u8; 4] = [0xFF; 4];
const INFO: &[u8] = b"TSource Engine Query\0";
const PLAYERS: &[u8] = b"U";
const RULES: &[u8] = b"V";

/// A challenge is good for between one and two of these periods, in seconds.
const PERIOD: u64 = 30;

pub(super) struct Responder {
    secret: RandomState,
    needs_token: bool,
    pub(super) listing: Listing,
}

/// What is said of the server and its current map.
pub(super) struct Listing {
    name: String,
    pub(super) map: String,
    game: String,
    max_players: u32,
    /// The whole reply to A2S_RULES.
    rules: Vec<u8>,
}

/// A player, and the seconds since it joined.
type Listed<'a> = (&'a Player, f32);

impl Listing {
    pub(super) fn new(config: &Config, setup: &Setup) -> Self {
        let rules = setup.rules().unwrap_or_default();
        let map = rules.map.as_deref().unwrap_or(setup.level.split('.').next().unwrap_or_default());
        let own = [
            ("game_name", setup.game.name.clone()),
            ("game_version", setup.game.version.to_string()),
            ("protocol", protocol::VERSION.to_string()),
            ("level", setup.level.clone()),
            ("level_crc32", format!("{:08x}", setup.checksum)),
            ("tick_rate", setup.tick_rate.to_string()),
            ("snapshot_rate", config.snapshot_rate.to_string()),
            ("max_players", setup.max_players.to_string()),
            ("max_rewind_msec", setup.rewind_msec.to_string()),
        ];
        let limits = config.map_seconds.map(|seconds| ("map_seconds", seconds.to_string()));
        Self {
            name: config.name.clone(),
            map: short(map),
            game: short(&setup.game.name),
            max_players: config.max_players,
            rules: rules_reply(own.into_iter().chain(limits).chain(rules.changes())),
        }
    }
}

impl Responder {
    pub(super) fn new(listing: Listing, needs_token: bool) -> Self {
        Self { secret: RandomState::new(), needs_token, listing }
    }

    /// The reply to a datagram, if it is a query. `now` is in seconds.
    pub(super) fn answer<'a>(
        &self,
        from: SocketAddr,
        datagram: &[u8],
        now: u64,
        players: impl Iterator<Item = Listed<'a>>,
    ) -> Option<Vec<u8>> {
        let query = datagram.strip_prefix(&HEADER)?;
        let info = query.strip_prefix(INFO);
        let list =
            [PLAYERS, RULES].into_iter().find_map(|kind| query.strip_prefix(kind)).filter(|rest| rest.len() >= 4);
        let given = info.or(list)?.first_chunk();
        // Without its top bit a challenge is never -1, which asks for one.
        let [new, old] = [0, 1]
            .map(|age| (self.secret.hash_one((from, (now / PERIOD).wrapping_sub(age))) as u32 >> 1).to_le_bytes());
        let mut reply = HEADER.to_vec();
        if given != Some(&new) && given != Some(&old) {
            reply.push(b'A');
            reply.extend(new);
        } else if info.is_some() {
            self.write_info(&mut reply, players.count());
        } else if query.starts_with(RULES) {
            reply.extend(&self.listing.rules);
        } else {
            write_players(&mut reply, players.collect());
        }
        Some(reply)
    }

    fn write_info(&self, reply: &mut Vec<u8>, players: usize) {
        const PROTOCOL: u8 = 17;
        let system = match std::env::consts::OS {
            "windows" => b'w',
            "macos" => b'm',
            _ => b'l',
        };
        reply.extend([b'I', PROTOCOL]);
        let Listing { name, map, game, max_players, .. } = &self.listing;
        let game = if game == crate::game::Plugin::default().name { "hulltrace" } else { game };
        [name, map, "hulltrace", game].into_iter().for_each(|text| write_text(reply, text));
        // No Steam application, no bots that the server knows of, dedicated, and no anti-cheat.
        let [players, max_players] = [players, *max_players as usize].map(|count| count.min(255) as u8);
        reply.extend([0, 0, players, max_players, 0, b'd', system, self.needs_token.into(), 0]);
        write_text(reply, env!("CARGO_PKG_VERSION"));
    }
}

/// As many players as fit one datagram, best first.
fn write_players(reply: &mut Vec<u8>, mut players: Vec<Listed<'_>>) {
    reply.extend([b'D', 0]);
    players.sort_by_key(|(player, _)| std::cmp::Reverse(player.score));
    for (index, (player, seconds)) in (0..u8::MAX).zip(players) {
        if reply.len() + player.name.len() + 10 > NETCODE_MAX_PACKET_BYTES {
            break;
        }
        reply.push(index);
        write_text(reply, &player.name);
        reply.extend([player.score.to_le_bytes(), seconds.to_le_bytes()].as_flattened());
        reply[HEADER.len() + 1] += 1;
    }
}

/// As many rules as fit one datagram. The values of a key that has several are joined by commas.
fn rules_reply(rules: impl Iterator<Item = (&'static str, String)>) -> Vec<u8> {
    let rules = Vec::from_iter(rules);
    let mut count = 0u16;
    let mut pairs = Vec::new();
    for same_key in rules.chunk_by(|a, b| a.0 == b.0) {
        let key = same_key[0].0;
        let value = Vec::from_iter(same_key.iter().map(|(_, value)| &**value)).join(",").replace(char::is_control, "?");
        if HEADER.len() + 3 + pairs.len() + key.len() + value.len() + 2 <= NETCODE_MAX_PACKET_BYTES {
            [key, &value].into_iter().for_each(|text| write_text(&mut pairs, text));
            count += 1;
        }
    }
    [&b"E"[..], &count.to_le_bytes(), &pairs].concat()
}

/// An A2S_RULES query that meets the challenge in `reply`, or else asks for one.
pub(crate) fn rules_query(reply: &[u8]) -> Vec<u8> {
    let challenge = reply.strip_prefix(&HEADER).and_then(|rest| rest.strip_prefix(b"A")?.first_chunk());
    [&HEADER, RULES, challenge.unwrap_or(&[0xFF; 4])].concat()
}

/// The rules in a reply to A2S_RULES. Anyone could have sent it, so choices about this machine's files are passed over.
pub(crate) fn rules_in(reply: &[u8]) -> Option<Rules> {
    let pairs = str::from_utf8(reply.strip_prefix(&HEADER)?.strip_prefix(b"E")?.get(2..)?).ok()?;
    let mut rules = Rules::default();
    for [key, values] in Vec::from_iter(pairs.split('\0')).as_chunks().0 {
        if Choice::find(key).is_some_and(|choice| !choice.is_local) {
            values.split(',').try_for_each(|value| rules.set(key, value)).ok()?;
        }
    }
    Some(rules)
}

fn short(text: &str) -> String {
    text.chars().filter(|c| !c.is_control()).take(63).collect()
}

fn write_text(reply: &mut Vec<u8>, text: &str) {
    reply.extend(text.bytes().chain([0]));
}
