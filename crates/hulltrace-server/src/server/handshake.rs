//! Gives the replies of a handshake nonces that its connection will never use.
//!
//! A packet's nonce is its sequence number. renetcode 2.0 numbers challenges and denials with one count for the whole
//! server, from 0, and seals them with the key of the connection to come, whose own packets also count from 0. Two
//! packets with one key and one nonce give away their text and the means to forge a third. So each reply is opened and
//! sealed again here, with a number from 2^55. Any client takes that, since a handshake has no replay guard.

use crate::protocol::{self, TAG_BYTES};
use crate::{Key, token};
use chacha20poly1305::aead::{Aead, KeyInit, Payload};
use chacha20poly1305::{ChaCha20Poly1305, Nonce, XChaCha20Poly1305};
use renetcode::NETCODE_KEY_BYTES;
use std::net::{IpAddr, SocketAddr};

/// The key with which a server seals what it sends to one client.
pub(super) type SendKey = [u8; NETCODE_KEY_BYTES];

/// A client of version 1 drops a sequence number of eight bytes.
const SEQUENCE_BYTES: usize = 7;

/// A connection would need more than a million years to count this far.
const FIRST_SEQUENCE: u64 = 1 << 55;

const NETCODE_VERSION: &[u8] = b"NETCODE 1.02\0";

/// What a server needs from the sealed part of a token.
pub(super) struct Contents {
    pub(super) id: u64,
    pub(super) servers: Vec<SocketAddr>,
    pub(super) send_key: SendKey,
    /// In milliseconds since 1970. A token of release 0.1 does not say.
    pub(super) issued_msec: Option<u64>,
}

pub(super) struct Sealer {
    tokens: XChaCha20Poly1305,
    sequence: u64,
}

impl Sealer {
    pub(super) fn new(key: Option<&Key>) -> Self {
        // A random start keeps the replies of a restarted server apart too.
        let start = u64::from_le_bytes(renetcode::generate_random_bytes()) % (FIRST_SEQUENCE / 2);
        let key = key.map_or([0; NETCODE_KEY_BYTES], |key| key.0);
        Self { tokens: XChaCha20Poly1305::new(&key.into()), sequence: FIRST_SEQUENCE + start }
    }

    /// What is in the token of a connection request, if the token is genuine.
    pub(super) fn open_token(&self, request: &[u8]) -> Option<Contents> {
        // After its type, a request has the version, the protocol and the expiry in the clear.
        let (clear, rest) = request.get(1..)?.split_at_checked(NETCODE_VERSION.len() + 8 + 8)?;
        let (nonce, sealed) = rest.split_first_chunk::<24>()?;
        let token = self.tokens.decrypt(nonce.into(), Payload { msg: sealed, aad: clear }).ok()?;

        let rest = &mut &*token;
        let id = u64::from_le_bytes(take(rest)?);
        let _timeout: [u8; 4] = take(rest)?;
        let mut servers = Vec::new();
        for _ in 0..u32::from_le_bytes(take(rest)?) {
            let address = match take(rest)? {
                [1] => IpAddr::from(take::<4>(rest)?),
                [2] => IpAddr::from(take::<16>(rest)?),
                _ => continue,
            };
            servers.push(SocketAddr::new(address, u16::from_le_bytes(take(rest)?)));
        }
        let _receive_key: SendKey = take(rest)?;
        let send_key = take(rest)?;
        Some(Contents { id, servers, send_key, issued_msec: token::issue_time_in(&take(rest)?) })
    }

    /// A reply of netcode's with a fresh number, if it was sealed with this key.
    pub(super) fn seal_again(&mut self, reply: &[u8], key: &SendKey) -> Option<Vec<u8>> {
        let cipher = ChaCha20Poly1305::new(key.into());
        let (kind, length) = protocol::sealed_body(reply)?;
        let (head, sealed) = reply.split_at(reply.len() - length - TAG_BYTES);
        let body = cipher.decrypt(&nonce_in(head), Payload { msg: sealed, aad: &associated_data(head) }).ok()?;

        self.sequence += 1;
        let prefix = (SEQUENCE_BYTES as u8) << 4 | kind;
        let head = [&[prefix], &self.sequence.to_le_bytes()[..SEQUENCE_BYTES]].concat();
        let sealed = cipher.encrypt(&nonce_in(&head), Payload { msg: &body, aad: &associated_data(&head) }).ok()?;
        Some([head, sealed].concat())
    }
}

/// Takes bytes from the start of `rest`.
fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

/// The `head` of a packet is its first byte and its sequence number. The nonce is four zeros and that number.
fn nonce_in(head: &[u8]) -> Nonce {
    let mut nonce = Nonce::default();
    nonce[4..][..head.len() - 1].copy_from_slice(&head[1..]);
    nonce
}

fn associated_data(head: &[u8]) -> Vec<u8> {
    [NETCODE_VERSION, &protocol::ID.to_le_bytes(), &head[..1]].concat()
}
