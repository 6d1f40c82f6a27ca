//! A whole match of bots in one process, for trying a game out.

use super::{Brain, Impairment, Report, Swarm};
use crate::game::Game;
use crate::host::SetOnDrop;
use crate::{Arena, Config, Error, Host, Summary, Ticket, Token, unix_time};
use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Serves a game on a free loopback port, and has bots play it there for `duration`, one in every seat. Each has the
/// brain that `brain` makes from its number.
pub fn rehearse<G: Game>(
    config: &Config,
    arena: &Arena,
    brain: fn(u64) -> Box<dyn Brain>,
    impairment: Impairment,
    duration: Duration,
) -> Result<(Summary, Report), Error> {
    let mut config = config.clone();
    config.listen = (Ipv4Addr::LOCALHOST, 0).into();
    config.public_address = None;
    config.agones = false;
    let stop = AtomicBool::new(false);
    let host = Host::open_with_game::<G>(&config, arena, None, &stop)?.expect("nothing has asked it to stop");
    let mut swarm = Swarm::with_game::<G>(arena, impairment);
    for number in 0..config.max_players {
        let ticket = Ticket::new(host.address(), format!("bot {number}"));
        swarm.add(&Token::issue(None, &ticket, unix_time())?, brain(number.into()))?;
    }
    std::thread::scope(|scope| {
        let bots = scope.spawn(|| {
            let _ending = SetOnDrop(&stop);
            swarm.run(duration, &stop)
        });
        let summary = host.run(&stop);
        stop.store(true, Ordering::Relaxed);
        Ok((summary, bots.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
    })
}
