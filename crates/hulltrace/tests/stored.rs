//! What the `serde` feature wrote in version 1 must always open.

use hulltrace::hull::{Hull, Profile, Query};
use hulltrace::{Fixed, Scalar, movement, sector, tile};
use serde_json::{Value, from_value, json};

const GOLDEN: &str = include_str!("stored.v1.json");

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
    assert_eq!(refusal(|stored| stored[1] = json!(false)), "the state is of the other backend");
    assert_eq!(refusal(|stored| stored[2][0] = json!(f32::NAN.to_bits())), "the state is damaged");
}
