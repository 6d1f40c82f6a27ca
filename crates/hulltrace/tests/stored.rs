//! What each version of a saved state holds, as words and through `serde`, must always open.

use hulltrace::hull::{Contents, Hull, Profile, Query, QueryError};
use hulltrace::motion::Sweep;
use hulltrace::movement::{Movement, Rules};
use hulltrace::saved::{Save, StateError};
use hulltrace::{Fixed, Scalar, movement, sector, tile};
use serde_json::{Value, from_value, json};

const GOLDEN: &str = include_str!("stored.v1.json");
const GOLDEN_2: &str = include_str!("stored.v2.json");

type States<S> = (movement::Player<S>, sector::Mover<S>, tile::Actor);
type Inputs<S> =
    (Query<S>, Profile, movement::Command<S>, sector::Query<S>, sector::Command<S>, tile::Step, tile::Command);

fn states<S: Scalar>() -> States<S> {
    let at = [1, -2, 36].map(S::from_int);
    let size = sector::Size::new(S::from_int(16), S::from_int(56));
    let actor = tile::Actor::new(tile::Rect::standing([128, 511], [161, 240]));
    (movement::Player::new(at).with_ducked(true), sector::Mover::new(at).with_size(size), actor)
}

fn inputs<S: Scalar>() -> Inputs<S> {
    let (start, end) = ([S::from_int(3); 3], [S::from_int(-4); 3]);
    (
        Query::new(Hull::Crouched, start, end),
        Profile::Robust,
        movement::Command::new(10).jumping(true),
        sector::Query::new(sector::Size::new(start[0], start[0]), start, end),
        sector::Command::new(),
        tile::Step::walk(7),
        tile::Command::NONE.jumping(true),
    )
}

#[test]
fn the_golden_file_opens_and_is_what_is_written() {
    let golden: Value = serde_json::from_str(GOLDEN).unwrap();
    assert_eq!(from_value::<(States<f32>, Inputs<f32>)>(golden["f32"].clone()).unwrap(), (states(), inputs()));
    assert_eq!(from_value::<(States<Fixed>, Inputs<Fixed>)>(golden["fixed"].clone()).unwrap(), (states(), inputs()));
    let written = json!({ "f32": (states::<f32>(), inputs::<f32>()), "fixed": (states::<Fixed>(), inputs::<Fixed>()) });
    assert_eq!(written, golden);
}

#[test]
fn a_newer_foreign_or_damaged_state_is_refused() {
    let refusal = |edit: fn(&mut Value)| {
        let mut stored = json!(states::<f32>().0);
        edit(&mut stored);
        from_value::<movement::Player<f32>>(stored).unwrap_err().to_string()
    };
    assert_eq!(refusal(|stored| stored[0] = json!(3)), "the state is of version 3, and needs a newer hulltrace");
    assert!(refusal(|stored| *stored = json!([3, { "any": "shape" }])).contains("needs a newer hulltrace"));
    assert_eq!(refusal(|stored| stored[0] = json!(2)), "the state is damaged");
    assert_eq!(refusal(|stored| stored[1] = json!(false)), "the state is of the other backend");
    assert_eq!(refusal(|stored| stored[2][0] = json!(f32::NAN.to_bits())), "the state is damaged");
}

/// A world with nothing in it.
struct Void;

impl<S: Scalar> movement::Surroundings<S> for Void {
    fn hull_box(&self, _: Hull) -> Option<hulltrace::Aabb<S>> {
        None
    }

    fn sweep(&self, _: Hull, _: [S; 3], _: [S; 3]) -> Result<Sweep<S, movement::Surface>, QueryError> {
        Ok(Sweep::Clear)
    }

    fn is_free(&self, _: Hull, _: [S; 3]) -> Result<bool, QueryError> {
        Ok(true)
    }

    fn contents(&self, _: [S; 3]) -> Result<Contents, QueryError> {
        Ok(Contents::EMPTY)
    }
}

/// Players that version 1 cannot hold: one with every modifier, a falling one of Half-Life, and one of QuakeWorld
/// who has just been teleported.
fn later_players<S: Scalar>() -> [movement::Player<S>; 3] {
    let vector = |whole: [i16; 3]| whole.map(S::from_int);
    let player = movement::Player::new(vector([1, -2, 36]));
    let modified = player
        .with_gravity_scale(S::from_int(2))
        .with_friction_scale(S::from_int(3))
        .with_speed_limit(S::from_int(210))
        .with_long_jump(true)
        .conveyed(vector([4, 5, 6]));
    let mut falling = player.with_velocity(vector([0, 0, -400]));
    Movement::for_rules(Rules::HalfLife).frame(&Void, &mut falling, &movement::Command::new(0)).unwrap();
    let quake = Movement::for_rules(Rules::QuakeWorld).locate(&Void, player).unwrap();
    [modified, falling, quake.teleported(vector([7, 8, 9]), vector([300, 0, 0]))]
}

/// The players and the rules through `serde`, and the words of each kind of mover.
fn version_2<S: Scalar>() -> Value {
    let (player, mover, actor) = states::<S>();
    let [modified, falling, quake] = later_players::<S>().map(|player| player.save());
    let tile_player = tile::Player::new(actor.bounds()).with_velocity([3, -4]);
    let saved = [modified, falling, quake, player.save(), mover.save(), actor.save(), tile_player.save()];
    json!({ "serde": (later_players::<S>(), Rules::ALL), "words": saved.map(|state| state.as_words().to_vec()) })
}

fn check_version_2_opens<S: Scalar>(golden: &Value) {
    assert_eq!(from_value(golden["serde"].clone()).ok(), Some((later_players::<S>(), Rules::ALL[..3].to_vec())));
    let words: Vec<Vec<u32>> = from_value(golden["words"].clone()).unwrap();
    let (player, mover, actor) = states::<S>();
    assert_eq!([0, 1, 2].map(|index| movement::Player::restore(&words[index])), later_players::<S>().map(Ok));
    assert_eq!(Save::restore(&words[3]), Ok(player));
    assert_eq!(Save::restore(&words[4]), Ok(mover));
    assert_eq!(Save::restore(&words[5]), Ok(actor));
    assert_eq!(Save::restore(&words[6]), Ok(tile::Player::new(actor.bounds()).with_velocity([3, -4])));
}

#[test]
fn the_golden_file_of_version_2_opens_and_is_what_is_written() {
    let golden: Value = serde_json::from_str(GOLDEN_2).unwrap();
    check_version_2_opens::<f32>(&golden["f32"]);
    check_version_2_opens::<Fixed>(&golden["fixed"]);
    assert_eq!(json!({ "f32": version_2::<f32>(), "fixed": version_2::<Fixed>() }), golden);
}

#[test]
fn words_that_are_newer_foreign_or_damaged_are_refused() {
    let (player, mover, _) = states::<f32>();
    let refusal = |edit: fn(&mut Vec<u32>)| {
        let mut words = later_players::<f32>()[0].save().as_words().to_vec();
        edit(&mut words);
        movement::Player::<f32>::restore(&words).unwrap_err()
    };
    assert_eq!(refusal(|words| *words = vec![3]), StateError::Newer(3));
    assert_eq!(refusal(Vec::clear), StateError::Damaged);
    assert_eq!(refusal(|words| words.truncate(14)), StateError::Damaged);
    assert_eq!(refusal(|words| words.push(0)), StateError::Damaged);
    assert_eq!(refusal(|words| words[14] = f32::NAN.to_bits()), StateError::Damaged);
    assert_eq!(refusal(|words| words[23] = 3), StateError::Damaged, "there is no game with that number");
    assert_eq!(movement::Player::<f32>::restore(mover.save().as_words()), Err(StateError::OtherKind));
    assert_eq!(movement::Player::<Fixed>::restore(player.save().as_words()), Err(StateError::OtherBackend));
}

#[test]
fn a_body_may_be_padded_with_zeros_and_with_nothing_else() {
    let (player, mover, _) = states::<Fixed>();
    assert_eq!((player.save().version(), player.save().body().len()), (1, 13));
    assert_eq!(Save::from_body(&[player.save().body(), &[0; 40]].concat()), Some(player));
    assert_eq!(sector::Mover::<Fixed>::from_body(&[mover.save().body(), &[0, 1]].concat()), None);
}
