//! Feeds any bytes to a server or a replay. The fuzz targets use this file too.

use hulltrace_server::{Action, Arena, Client, Config, Recording, Server, Ticket, Token};
use renetcode::{ClientAuthentication, ConnectToken, NetcodeClient};
use std::net::SocketAddr;
use std::sync::LazyLock;
use std::time::Duration;

static COURSE: LazyLock<Arena> = LazyLock::new(Arena::builtin);

/// A datagram's payload with one message of less than 16,384 bytes in it.
pub(crate) fn framed(message: &[u8]) -> Vec<u8> {
    let packet = [&[1, 0, 0, 0, 1][..], &(0x4000 | message.len() as u16).to_be_bytes(), message].concat();
    [&(packet.len() as u16).to_le_bytes()[..], &packet].concat()
}

/// A client's hello, and a request to play that has no commands.
pub(crate) const HELLO: &[u8] = b"\x02\x02\x0bpoint-a-hit\x01";
pub(crate) const PLAY: &[u8] = &[1, 0, 1, 0];

/// The transport of a client, with nothing above it: it says whatever it is told to.
pub(crate) struct Puppet(pub(crate) NetcodeClient);

impl Puppet {
    pub(crate) fn new(token: &Token) -> Self {
        let bytes = data_encoding::BASE64.decode(token.to_base64().as_bytes()).unwrap();
        let connect_token = ConnectToken::read(&mut &*bytes).unwrap();
        Self(NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token }).unwrap())
    }

    /// The next datagram of its handshake, or else one with this message.
    pub(crate) fn next_datagram(&mut self, message: &[u8]) -> Option<Vec<u8>> {
        if self.0.is_connected() {
            return self.seal(&framed(message));
        }
        self.0.update(Duration::from_millis(10)).map(|(datagram, _)| datagram.into())
    }

    pub(crate) fn seal(&mut self, payload: &[u8]) -> Option<Vec<u8>> {
        self.0.generate_payload_packet(payload).ok().map(|(_, datagram)| datagram.into())
    }
}

/// Runs a match with two clients. `script` is a run of a kind, a length and that many bytes, which come as a
/// stranger's datagram, or as the first client's datagram, payload or message. The second must play on.
pub(crate) fn datagrams(mut script: &[u8]) {
    let (config, now) = (Config::parse("max_players = 2").unwrap(), Duration::from_secs(1_800_000_000));
    let mut server = Server::new(&config, &COURSE, None, now).unwrap();
    let token = |name| Token::issue(None, &Ticket::new(config.listen, name), now).unwrap();
    let mut first = Puppet::new(&token("first"));
    let mut second = Client::new(&token("second"), &COURSE);
    let address = |port| SocketAddr::from(([127, 0, 0, 1], port));
    for tick in 0.. {
        let mut up = Vec::new();
        second.tick(|_| Action::default(), &mut |datagram| up.push((1, datagram.to_vec())));
        if tick < 16 {
            up.extend(first.next_datagram(if tick < 8 { HELLO } else { PLAY }).map(|datagram| (0, datagram)));
        } else {
            assert!(tick > 16 || server.players().count() == 2);
            let [kind, length, rest @ ..] = script else { break };
            let bytes;
            (bytes, script) = rest.split_at(rest.len().min((*length).into()));
            match kind % 4 {
                0 => up.push((9, bytes.into())),
                1 => up.push((0, bytes.into())),
                2 => up.extend(first.seal(bytes).map(|datagram| (0, datagram))),
                _ => up.extend(first.seal(&framed(bytes)).map(|datagram| (0, datagram))),
            }
        }
        let mut down = Vec::new();
        let mut send = |to: SocketAddr, datagram: &[u8]| down.push((to.port(), datagram.to_vec()));
        up.iter_mut().for_each(|(port, datagram)| server.receive(address(*port), datagram, &mut send));
        server.tick(now, &mut send);
        for (port, mut datagram) in down {
            match port {
                0 => _ = first.0.process_packet(&mut datagram),
                1 => second.receive(&mut datagram),
                _ => {}
            }
        }
    }
    assert_eq!(second.status(), hulltrace_server::Status::Playing);
    assert!(server.players().flat_map(|player| player.mover.origin()).all(f64::is_finite));
}

/// Replays bytes as they are, and again with every block's checksum made right.
pub(crate) fn recording(bytes: &[u8]) {
    let mut mended = bytes.to_vec();
    let mut rest = mended.get_mut(12..).unwrap_or_default();
    while let Some((head, tail)) = std::mem::take(&mut rest).split_first_chunk_mut::<12>() {
        let length = u32::from_le_bytes([head[0], head[1], head[2], head[3]]);
        let Some((body, tail)) = tail.split_at_mut_checked(length as usize) else { break };
        let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body);
        head[4..].copy_from_slice([!length, checksum].map(u32::to_le_bytes).as_flattened());
        rest = tail;
    }
    for bytes in [bytes, &mended] {
        _ = Recording::open(bytes).and_then(|recording| recording.replay(&COURSE, &mut |_, _| {}));
    }
}
