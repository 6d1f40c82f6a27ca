//! The state: saved, restored and sent.

use crate::{SLAB, in_both_backends, play};
use fastrand::Rng;
use hulltrace::mechanism::{State, StateError};
use hulltrace::{Fixed, Scalar};
use hulltrace_maps::Mode;
use hulltrace_maps::bsp::Placement;
use hulltrace_tests::data::fixture;
use hulltrace_tests::mechanism::{Game, Sketch, factory};

in_both_backends!(
    a_restored_state_plays_on_to_the_same_bits,
    a_state_of_version_one_still_opens,
    damaged_words_are_refused_or_safe,
    what_stands_still_is_not_run,
);

/// The factory, just after its trigger has started everything.
fn busy<S: Scalar>() -> Game<S> {
    let mut game = Game::new(&factory()).with_player([0.0; 3]);
    while game.steer(0, 250).firings("wall").is_empty() {
        game.frame();
        assert!(game.msec < 4000);
    }
    assert!(game.map.state().awake().count() >= 4 && game.firings("tally").is_empty(), "signals are on their way");
    game
}

fn a_restored_state_plays_on_to_the_same_bits<S: Scalar>() {
    let mut game = busy::<S>();
    let mut copy = Game::<S>::new(&factory());
    copy.with_scene(|scene, _, _| scene.restore(game.map.state().words())).unwrap();
    copy.riders = game.riders.clone();
    copy.command = game.command;
    copy.msec = game.msec;
    game.events.clear();
    assert!(copy.map.entities().iter().eq(game.map.entities().iter()));
    assert!(copy.until(8000).map.state() == game.until(8000).map.state());
    assert!(copy.riders == game.riders && copy.events == game.events && game.firings("crate").len() == 1);

    let fresh = Game::<S>::new(&factory());
    game.with_scene(|scene, _, _| scene.restart());
    assert!(game.map.state() == fresh.map.state() && game.map.entities().iter().eq(fresh.map.entities().iter()));
}

/// These files were written by version 1 of the state, and must never be written again.
fn a_state_of_version_one_still_opens<S: Scalar>() {
    let bytes = std::fs::read(fixture(&format!("mechanisms/factory.v1.{}.state", S::NAME))).unwrap();
    let words = Vec::from_iter(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
    let mut game = Game::<S>::new(&factory());
    game.with_scene(|scene, _, _| scene.restore(&words)).unwrap();
    assert!(game.map.entities().iter().eq(busy::<S>().map.entities().iter()));
    assert_eq!(game.until(2000).firings("crate").len(), 1);
}

#[test]
fn each_mismatch_has_its_own_error() {
    let sketch = Sketch::goldsrc().brush(SLAB, "func_door").brush(SLAB, "func_door spawnflags=2048");
    let mut game = play::<f32>(sketch.clone());
    let words = game.map.state().words().to_vec();
    let mut restore = |words: &[u32]| game.with_scene(|scene, _, _| scene.restore(words));
    let changed = |place: usize, word| [&words[..place], &[word], &words[place + 1..]].concat();
    let needed = words.len();

    assert_eq!(restore(&words[..needed - 1]), Err(StateError::WrongLength { needed, found: needed - 1 }));
    assert_eq!(restore(&changed(0, words[0] + 1)), Err(StateError::Newer(2)));
    assert_eq!(restore(play::<Fixed>(sketch.clone()).map.state().words()), Err(StateError::WrongBackend));
    let coop = Game::<f32>::placed(&sketch.bytes(), &Placement::default().with_mode(Mode::Coop));
    assert_eq!(restore(coop.map.state().words()), Err(StateError::WrongLevel));
    assert_eq!(restore(&changed(10, f32::NAN.to_bits())), Err(StateError::Damaged));
    assert_eq!(game.map.state().words(), words);
    assert_eq!(State::new(game.map.mechanisms(), [0; 8]).err(), Some(StateError::WrongLength { needed, found: 8 }));
}

fn damaged_words_are_refused_or_safe<S: Scalar>() {
    let mut rng = Rng::with_seed(4);
    let mut game = busy::<S>();
    let (words, riders) = (game.map.state().words().to_vec(), game.riders.clone());
    let accepted = (0..600).filter(|_| {
        let mut words = words.clone();
        for _ in 0..4 {
            let place = rng.usize(2..words.len());
            words[place] = [0, 1, u32::MAX, 0x7FFF_FFFF, 0x8000_0000, rng.u32(..), rng.u32(..40) << 16][rng.usize(..7)];
        }
        game.riders = riders.clone();
        let is_accepted = game.with_scene(|scene, _, _| scene.restore(&words)).is_ok();
        game.with_scene(|scene, riders, events| [10, 1000, 10].map(|msec| scene.tick(msec, riders, events)));
        is_accepted
    });
    assert!((100..560).contains(&accepted.count()));
}

fn what_stands_still_is_not_run<S: Scalar>() {
    let doors = (0..1100).map(|door| format!("func_door model=*1 targetname=door{door} wait=0.1 speed=1000"));
    let mut game =
        play::<S>(doors.fold(Sketch::goldsrc().brush(SLAB, "func_wall"), |sketch, door| sketch.point(&door)));
    let resting = game.map.state().clone();
    assert!(game.until(100).map.state() == &resting && resting.is_idle());

    let awake = game.fire("door1099").fire("door31").fire("door32").map.state().awake().map(|id| id.index());
    assert_eq!(Vec::from_iter(awake), [31, 32, 1099]);
    assert!(game.until(1000).map.state() == &resting);
}
