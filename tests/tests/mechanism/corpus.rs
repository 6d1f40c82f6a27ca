//! Every mechanism of every real map, fired with a rider on it and with players in its way.

use hulltrace::hull::{Hull, Profile, Query};
use hulltrace::mechanism::{MechanismId, Rider, Switch};
use hulltrace::movement::Player;
use hulltrace::{Fixed, Scalar};
use hulltrace_maps::Mode;
use hulltrace_maps::bsp::Placement;
use hulltrace_tests::data::{REAL_MAPS, real_map};
use hulltrace_tests::mechanism::Game;
use hulltrace_tests::{narrow, widen};
use rustc_hash::FxHasher;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

/// How long each mechanism is watched, in frames of 25 ms: long enough for most doors to close again.
const FRAMES: usize = 260;

/// What was seen, by name, and how often.
type Tally = BTreeMap<&'static str, usize>;

#[test]
#[ignore = "needs HULLTRACE_CORPUS"]
fn nobody_ends_in_solid_and_a_replay_gives_the_same_hash() {
    let mut tally = Tally::new();
    for name in REAL_MAPS {
        for mode in [Mode::Deathmatch, Mode::Hard] {
            fire_everything::<f32>(name, mode, &mut tally);
            fire_everything::<Fixed>(name, mode, &mut tally);
        }
    }
    println!("{tally:#?}");
    for (sign, least) in [("mechanisms", 1200), ("carried or pushed", 250), ("blocked", 10_000), ("teleported", 200)] {
        assert!(tally[sign] >= least, "{sign}: {}", tally[sign]);
    }
    assert!(!tally.contains_key("overloaded"));
}

fn fire_everything<S: Scalar>(name: &str, mode: Mode, tally: &mut Tally) {
    let mut game = Game::<S>::placed(&real_map(name), &Placement::default().with_mode(mode));
    game.profile = Profile::Robust;
    game.command.msec = 25;
    for id in game.map.mechanisms().ids() {
        let first = trial(&mut game, id, name, tally);
        assert_eq!(first, trial(&mut game, id, name, &mut Tally::new()), "{name}, {mode:?}, {id:?}");
        *tally.entry("mechanisms").or_default() += 1;
    }
}

/// Fires one mechanism from the start of the map, and returns a hash of every frame.
fn trial<S: Scalar>(game: &mut Game<S>, id: MechanismId, name: &str, tally: &mut Tally) -> u64 {
    game.with_scene(|scene, _, _| scene.restart());
    game.events.clear();
    game.riders = places_about(game, id).into_iter().map(|origin| Rider::new(Player::new(origin))).collect();
    game.with_scene(|scene, riders, events| scene.fire_by(id, Switch::Toggle, riders, 0, events));
    let (mut hasher, mut is_displaced) = (FxHasher::default(), false);
    for frame in 0..FRAMES {
        if frame == FRAMES / 4 {
            // These step in once a door is open, and are in its way as it closes.
            let latecomers = places_about(game, id).into_iter().filter(|_| game.riders.len() < 12);
            game.riders.extend(Vec::from_iter(latecomers.map(|origin| Rider::new(Player::new(origin)))));
        }
        let (movement, command) = (game.movement, game.command);
        game.with_scene(|scene, riders, events| {
            for rider in 0..riders.len() {
                scene.frame(&movement, riders, rider, &command, false, events).unwrap();
            }
            let before = riders.clone();
            scene.tick(command.msec, riders, events);
            is_displaced |= *riders != before;
        });
        assert!(game.are_all_free(), "{name}, {}, {id:?}, frame {frame}", S::NAME);
        game.map.state().hash(&mut hasher);
        game.riders.iter().for_each(|rider| widen(rider.player.origin()).map(f64::to_bits).hash(&mut hasher));
        if frame > FRAMES / 4 && game.map.state().is_idle() {
            break;
        }
    }
    *tally.entry("carried or pushed").or_default() += usize::from(is_displaced);
    game.events.iter().for_each(|(_, event)| *tally.entry(event.kind.name()).or_default() += 1);
    hasher.finish()
}

/// The free places on top of a mechanism's model, in its middle, under it and against each of its sides: where it is
/// now, and where the map drew it.
fn places_about<S: Scalar>(game: &Game<S>, id: MechanismId) -> Vec<[S; 3]> {
    let (mechanisms, world) = (game.map.mechanisms(), game.map.world().with_profile(game.profile));
    let Some(bounds) = mechanisms.model(id).and_then(|model| game.map.level().model_bounds(model)) else {
        return Vec::new();
    };
    let player = game.map.level().hull_box(Hull::Standing);
    let now = widen(game.map.state().pose(mechanisms, id).unwrap().origin);
    let mut places = Vec::new();
    for origin in [now, [0.0; 3]] {
        let low = [0, 1, 2].map(|axis| (origin[axis] + bounds.min[axis].into() - player.max[axis].into() - 2.0) as f32);
        let high =
            [0, 1, 2].map(|axis| (origin[axis] + bounds.max[axis].into() - player.min[axis].into() + 2.0) as f32);
        let middle = [0, 1, 2].map(|axis| low[axis].midpoint(high[axis]));
        let sides = (0..3).flat_map(|axis| [high[axis], low[axis]].map(|side| (axis, side)));
        for (axis, side) in sides.chain([(0, middle[0])]) {
            let mut place = middle;
            place[axis] = side;
            let fall = Query::new(Hull::Standing, narrow::<S>(place), narrow([place[0], place[1], place[2] - 64.0]));
            let landed = world.trace(&fall).unwrap();
            if !landed.start_solid() && !places.contains(&landed.end()) {
                places.push(landed.end());
            }
        }
    }
    places
}
