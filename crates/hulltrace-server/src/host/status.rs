//! What the console shows.

use super::Host;
use crate::{Connection, Server};

/// The answer to `status`.
pub(super) fn describe(host: &Host) -> String {
    let Host { server, config, rotation, .. } = host;
    let metrics = &server.metrics;
    let setup = server.room.setup();
    let [falls, sticks, crushes] = [&metrics.falls, &metrics.sticks, &metrics.crushes].map(|counter| counter.get());
    let mut lines = vec![
        format!("name     {}", config.name),
        format!("game     {}, at {} ticks a second", setup.game.name, config.tick_rate),
        format!("address  {}", config.public_address.unwrap_or(config.listen)),
        format!("map      {}, at tick {}", rotation.current, server.ticks()),
    ];
    if !config.rotation.is_empty() || config.map_seconds.is_some() {
        let when = host.seconds_left().map_or(String::new(), |seconds| format!(", in {seconds} s"));
        lines.push(format!("next     {}{when}", config.rotation.get(rotation.next).unwrap_or(&rotation.current)));
    }
    let waiting = server.players().filter(|player| !player.mover.is_placed()).count();
    lines.push(format!(
        "players  {} of {}, and {waiting} waiting for room",
        server.players().count(),
        config.max_players
    ));
    lines.push(format!("so far   falls {falls}, sticks {sticks}, crushes {crushes}"));
    lines.push(row(["seat", "id", "score", "ping", "loss", "state", "address", "name"].map(String::from)));
    lines.extend(server.connections().map(|client| row(cells(server, &client))));
    lines.join("\n")
}

fn cells(server: &Server, client: &Connection) -> [String; 8] {
    let player = server.players().find(|player| player.seat == client.seat && client.is_playing);
    let state = match player {
        Some(player) if player.mover.is_placed() => "playing",
        Some(_) => "waiting",
        None => "outside",
    };
    [
        format!("#{}", client.seat),
        client.id.to_string(),
        player.map_or(0, |player| player.score).to_string(),
        client.ping.map_or("-".into(), |ping| format!("{} ms", ping.as_millis())),
        format!("{:.0}%", 100.0 * client.loss),
        state.into(),
        client.address.to_string(),
        format!("{:?}", client.name),
    ]
}

fn row([seat, id, score, ping, loss, state, address, name]: [String; 8]) -> String {
    format!("{seat:>5} {id:>20} {score:>6} {ping:>7} {loss:>4}  {state:7}  {address:21}  {name}")
}

/// The answer to `bans`.
pub(super) fn list_bans(server: &Server) -> String {
    let lines = Vec::from_iter(server.bans().map(|(id, reason)| format!("{id:>20}  {reason:?}")));
    if lines.is_empty() { "nobody is banned".into() } else { lines.join("\n") }
}
