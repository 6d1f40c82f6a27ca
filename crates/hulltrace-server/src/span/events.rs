//! The words of the `events` column. None holds text from a map or a player.

use crate::{Player, Replay};
use bevy_ecs::prelude::*;
use hulltrace_ecs::{BrushModel, Contact, Crossed, Incident, Jumped, Landed, MechanismEvent, Teleported, Touched};

/// The most events that wait for a row.
const MAX_EVENTS: usize = 64;

/// Adds what has happened to a player in the last tick, but nothing twice.
pub(super) fn gather(replay: &Replay<'_>, player: &Player, events: &mut Vec<String>) {
    let world = replay.world();
    let own = player.entity;
    let mut add = |event: String| {
        if events.len() < MAX_EVENTS && !events.contains(&event) {
            events.push(event);
        }
    };
    for _ in of::<Jumped>(world).filter(|jump| jump.mover == own) {
        add("jumped".into());
    }
    for other in of::<Touched>(world).filter(|touch| touch.mover == own).filter_map(|touch| touch.other) {
        replay
            .players()
            .filter(|player| player.entity == other)
            .for_each(|other| add(format!("player:{}", other.seat)));
    }
    for landing in of::<Landed>(world).filter(|landing| landing.mover == own) {
        add(format!("landed:{:.0}", landing.speed));
    }
    for crossing in of::<Crossed>(world).filter(|crossing| crossing.mover == own) {
        let contact = match crossing.contact {
            Contact::Crossed => "cross",
            Contact::Bumped => "bump",
            _ => "use",
        };
        add(format!("{contact}:{}:{}", crossing.line, if crossing.from_front { "front" } else { "back" }));
    }
    for event in of::<MechanismEvent>(world).filter(|event| event.mover == Some(own)) {
        let brush = event.mechanism.and_then(|mechanism| world.get::<BrushModel>(mechanism));
        add(event.kind.name().to_owned() + &brush.map_or(String::new(), |brush| format!(":*{}", brush.model())));
    }
    for _ in of::<Teleported>(world).filter(|teleport| teleport.mover == own) {
        add("teleported".into());
    }
    for incident in of::<Incident>(world).filter(|incident| incident.mover == own) {
        add(incident.kind.name().into());
    }
}

fn of<M: Message>(world: &World) -> impl Iterator<Item = &M> {
    world.resource::<Messages<M>>().iter_current_update_messages()
}
