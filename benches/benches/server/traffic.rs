//! The bytes that each client sends and is sent. They do not depend on the machine, so time is simulated.

use crate::NETWORK;
use crate::capture_the_flag::{CaptureTheFlag, raider};
use bevy_ecs::world::World;
use hulltrace_server::bots::{Brain, Link, Wanderer};
use hulltrace_server::game::{Game, Interest};
use hulltrace_server::{Arena, Client, Config, Error, PointAHit, Server, Status, Ticket, Token};
use std::net::SocketAddr;
use std::time::Duration;

/// The bots connect and spread out for this long, and then their traffic is counted for as long again.
const SECONDS: u32 = 4;

/// Point-a-hit, in which a client is told only of the 32 nearest players within 512 units.
struct Nearby;

impl Game for Nearby {
    const NAME: &str = "point-a-hit nearby";
    const VERSION: u32 = 1;
    type Command = ();
    type ToServer = ();
    type ToClient = ();

    fn server(world: &mut World) -> Result<(), Error> {
        world.insert_resource(Interest::within(512.0).nearest(32));
        PointAHit::server(world)
    }
}

struct Bot {
    client: Client,
    brain: Box<dyn Brain>,
    up: Link,
    down: Link,
}

pub(crate) fn report() {
    let wanderer = |seed| Box::new(Wanderer::new(seed)) as Box<dyn Brain>;
    for bots in [64, 256] {
        measure::<PointAHit>(bots, wanderer);
        measure::<Nearby>(bots, wanderer);
    }
    measure::<CaptureTheFlag>(64, raider);
}

fn measure<G: Game>(count: u16, brain: fn(u64) -> Box<dyn Brain>) {
    let arena = Arena::builtin();
    let mut config = Config::default();
    config.max_players = count.into();
    let mut now = Duration::from_secs(1_800_000_000);
    let mut server = Server::with_game::<G>(&config, &arena, None, now).unwrap();
    let mut bots = Vec::from_iter((0..u64::from(count)).map(|number| {
        let token = Token::issue(None, &Ticket::new(config.listen, format!("bot {number}")), now).unwrap();
        let [up, down] = [0, 1].map(|side| Link::new(NETWORK, 2 * number + side));
        Bot { client: Client::with_game::<G>(&token, &arena), brain: brain(number), up, down }
    }));
    let ticks = SECONDS * config.tick_rate;
    (0..ticks).for_each(|_| _ = tick(&mut server, &mut bots, &mut now));
    let playing = bots.iter().filter(|bot| bot.client.status() == Status::Playing).count();
    let totals = (0..ticks).map(|_| tick(&mut server, &mut bots, &mut now));
    let totals = totals.fold([0, 0], |sum, bytes| [sum[0] + bytes[0], sum[1] + bytes[1]]);
    let [down, up] = totals.map(|bytes| bytes / usize::from(count) / SECONDS as usize);
    println!("{}, {playing} of {count} playing: {down} bytes a second down and {up} up for each client", G::NAME);
}

/// Returns the bytes that the server sent and received.
fn tick(server: &mut Server, bots: &mut [Bot], now: &mut Duration) -> [usize; 2] {
    *now += server.tick_length();
    let mut received = 0;
    let mut replies = Vec::new();
    let mut send = |to: SocketAddr, datagram: &[u8]| replies.push((to.port(), datagram.to_vec()));
    for (number, Bot { client, brain, up, down }) in (0u16..).zip(bots.iter_mut()) {
        while let Some(mut datagram) = down.pop(*now) {
            client.receive(&mut datagram);
        }
        client.tick(|client| brain.think(client), &mut |datagram| up.push(*now, datagram));
        while let Some(mut datagram) = up.pop(*now) {
            received += datagram.len();
            // The address is only a label.
            let [high, low] = number.to_be_bytes();
            server.receive(([127, 1, high, low], number + 1).into(), &mut datagram, &mut send);
        }
    }
    server.tick(*now, &mut send);
    replies.iter().for_each(|(port, datagram)| bots[usize::from(port - 1)].down.push(*now, datagram));
    [replies.iter().map(|reply| reply.1.len()).sum(), received]
}
