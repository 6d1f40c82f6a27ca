//! One end of a connection's channels. Several of renet's packets share a datagram.

use renet::{Bytes, ChannelConfig, ConnectionConfig, RenetClient, SendType};
use renetcode::NETCODE_MAX_PAYLOAD_BYTES;
use std::time::Duration;

/// The most that each of a server's channels holds for one client, and that it sends one at a time, in bytes.
const SERVER_MEMORY: usize = 256 * 1024;

/// The most that the channel from a client holds, in bytes.
const CLIENT_MEMORY: usize = 4096;

const RESEND_AFTER: Duration = Duration::from_millis(300);

/// A client's datagram has a packet of messages and one of acknowledgements.
const MAX_CLIENT_PACKETS: usize = 2;

/// The first bytes of those two. A client has no use for slices, with which it could upset renet.
const CLIENT_PACKET_TYPES: [u8; 2] = [1, 4];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Server,
    Client,
}

#[derive(Clone, Copy)]
pub(crate) enum Channel {
    Unreliable = 0,
    /// Only the server sends on this.
    Reliable = 1,
}

pub(crate) struct Wire {
    side: Side,
    channels: RenetClient,
}

impl Wire {
    pub(crate) fn new(side: Side) -> Self {
        let channel = |channel: Channel, max_memory_usage_bytes, send_type| ChannelConfig {
            channel_id: channel as u8,
            max_memory_usage_bytes,
            send_type,
        };
        let up = vec![channel(Channel::Unreliable, CLIENT_MEMORY, SendType::Unreliable)];
        let down = vec![
            channel(Channel::Unreliable, SERVER_MEMORY, SendType::Unreliable),
            channel(Channel::Reliable, SERVER_MEMORY, SendType::ReliableOrdered { resend_time: RESEND_AFTER }),
        ];
        // A `RenetClient` is either end: it sends on the client's channels of its configuration.
        let (client_channels_config, server_channels_config) =
            if side == Side::Client { (up, down) } else { (down, up) };
        let available_bytes_per_tick = SERVER_MEMORY as u64;
        let mut channels = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick,
            server_channels_config,
            client_channels_config,
        });
        channels.set_connected();
        Self { side, channels }
    }

    /// Why the channels can no longer be used, if so.
    pub(crate) fn fault(&self) -> Option<renet::DisconnectReason> {
        self.channels.disconnect_reason()
    }

    /// The share of recent packets that the other end has not confirmed.
    pub(crate) fn loss(&self) -> f64 {
        self.channels.packet_loss().clamp(0.0, 1.0)
    }

    /// Whether a channel has room for a message of this many bytes. The unreliable one drops any other without a word.
    pub(crate) fn has_room(&self, channel: Channel, bytes: usize) -> bool {
        self.channels.can_send_message(channel as u8, bytes)
    }

    pub(crate) fn send(&mut self, channel: Channel, message: impl Into<Bytes>) {
        self.channels.send_message(channel as u8, message);
    }

    pub(crate) fn next_message(&mut self, channel: Channel) -> Option<Bytes> {
        self.channels.receive_message(channel as u8)
    }

    /// Takes in a datagram's payload, as far as it is well formed.
    pub(crate) fn receive(&mut self, mut payload: &[u8]) -> Option<()> {
        for count in 0.. {
            let Some((&length, rest)) = payload.split_first_chunk() else { break };
            let packet;
            (packet, payload) = rest.split_at_checked(u16::from_le_bytes(length).into())?;
            if self.side == Side::Server
                && (count == MAX_CLIENT_PACKETS || !CLIENT_PACKET_TYPES.contains(packet.first()?))
            {
                return None;
            }
            self.channels.process_packet(packet);
        }
        (payload.is_empty() && self.fault().is_none()).then_some(())
    }

    /// Lets time pass in which nothing is sent.
    pub(crate) fn wait(&mut self, elapsed: Duration) {
        self.channels.update(elapsed);
    }

    /// Hands out the payloads of everything that is waiting. `elapsed` is the time since it last flushed or waited.
    pub(crate) fn flush(&mut self, elapsed: Duration, mut send: impl FnMut(&[u8])) {
        self.channels.update(elapsed);
        let mut payload = Vec::with_capacity(NETCODE_MAX_PAYLOAD_BYTES);
        for packet in self.channels.get_packets_to_send() {
            if payload.len() + 2 + packet.len() > NETCODE_MAX_PAYLOAD_BYTES && !payload.is_empty() {
                send(&payload);
                payload.clear();
            }
            payload.extend((packet.len() as u16).to_le_bytes());
            payload.extend(packet);
        }
        if !payload.is_empty() {
            send(&payload);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_update_is_sent_if_and_only_if_there_is_room_for_it() {
        for (bytes, fits) in [(SERVER_MEMORY, true), (SERVER_MEMORY + 1, false)] {
            let mut wire = Wire::new(Side::Server);
            assert_eq!(wire.has_room(Channel::Unreliable, bytes), fits);
            wire.send(Channel::Unreliable, vec![0; bytes]);
            let mut sent = 0;
            wire.flush(Duration::ZERO, |payload| sent += payload.len());
            assert_eq!(sent > bytes, fits);
        }
    }
}
