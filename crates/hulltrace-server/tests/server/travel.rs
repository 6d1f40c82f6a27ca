//! Bots that walk routes through a sector level.

use crate::{Net, Script, arena_of, config};
use hulltrace_server::Client;
use hulltrace_server::bots::{Impairment, brain_for};
use hulltrace_tests::sector::draft::{Draft, rectangle};
use std::time::Duration;

#[test]
fn a_bot_goes_to_and_fro_through_a_door_and_up_a_lift() {
    let mut draft = Draft::default();
    for [west, east, floor, ceiling] in
        [[0, 700, 0, 256], [700, 716, 0, 0], [716, 900, 0, 256], [900, 1028, 128, 256], [1028, 1700, 128, 256]]
    {
        draft.sector(&rectangle([west, 0], [east, 128]), floor, ceiling);
    }
    draft.sectors[3].set("id", 1);
    for (a, b) in [([700, 128], [700, 0]), ([716, 0], [716, 128])] {
        draft.line(a, b).special(12, &[0, 64, 150]).flags("playeruse repeatspecial");
    }
    draft.line([900, 128], [900, 0]).special(206, &[1, 64, 35, 0]).flags("playeruse repeatspecial");
    draft.thing(1, [64, 64]);

    for scalar in ["f32", "fixed"] {
        let mut net = Net::new(&arena_of(&draft.udmf()), config(&format!("scalar = '{scalar}'")));
        let mut brain = brain_for(&net.arena, 1);
        brain.prepare(&net.arena, &net.config.rules());
        let link = Impairment::new(Duration::from_millis(50), Duration::ZERO, 0.0);
        net.add(&net.token("ada"), link, Script(move |client: &Client| brain.think(client)));
        let mut trips = 0;
        for _ in 0..600 {
            net.run(10);
            let x = net.peers[0].client.mover().map_or(0.0, |mover| mover.origin()[0]);
            trips += u32::from(if trips % 2 == 0 { x > 1100.0 } else { x < 650.0 });
        }
        assert!(trips >= 4, "{scalar}: {trips} trips in a minute");
    }
}
