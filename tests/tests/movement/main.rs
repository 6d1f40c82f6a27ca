//! Player movement, and the seam scan that is built on it.

mod games;
mod modifiers;
mod neighbourhood;
mod replays;
mod robust;
mod rules;
mod seams;
mod surroundings;

use hulltrace::hull::{Contents, Entity, World};
use hulltrace::movement::{Command, Movement, Player};
use hulltrace::{Aabb, Scalar};
use hulltrace_maps::HullMap;
use hulltrace_maps::bsp::{Bsp, Order, Placement};
use hulltrace_tests::raw_map::{EMPTY, Plane, RawMap, SOLID};
use hulltrace_tests::{narrow, widen};

/// Where a player stands in the middle of a [`yard`].
const ON_FLOOR: [f64; 3] = [0.0, 0.0, 0.03125];

fn load<S: Scalar>(map: &[u8]) -> HullMap<S> {
    let placement = Placement::default().with_order(Order::Server).with_spare_slots(4);
    HullMap::from_bsp(&Bsp::parse(map).unwrap(), 2_000_000, &placement).unwrap()
}

/// A map whose world is a floor at z = 0, in every hull, with a `func_wall` for each convex brush.
fn yard(brushes: &[Vec<Plane>]) -> RawMap {
    let (mut map, bounds) = (RawMap::empty(), [[-4000.0; 3], [4000.0; 3]]);
    let floor = map.node(Plane::axial(2, 0.0), EMPTY, SOLID);
    map.model(floor, bounds);
    for planes in brushes {
        let root = map.brush(planes, EMPTY);
        let model = map.model(root, bounds);
        map.entity(&[("classname", "func_wall"), ("model", &format!("*{model}"))]);
    }
    map
}

/// An empty [`yard`] that is filled with a liquid up to z = 1,000.
fn flooded_yard<S: Scalar>(liquid: Contents) -> HullMap<S> {
    let mut map = load::<S>(&yard(&[]).bytes());
    let (entities, level) = map.entities_mut();
    let pool = Aabb { min: narrow([-1000.0; 3]), max: narrow([1000.0; 3]) };
    entities.insert(level, Entity::from_box(pool).with_contents(liquid)).unwrap();
    map
}

/// The plane through a point that faces `yaw` degrees round and `pitch` degrees up.
fn face(yaw: f64, pitch: f64, through: [f64; 3]) -> Plane {
    let ((sin_yaw, cos_yaw), (sin_pitch, cos_pitch)) = (yaw.to_radians().sin_cos(), pitch.to_radians().sin_cos());
    let normal = [cos_yaw * cos_pitch, sin_yaw * cos_pitch, sin_pitch].map(|n| if n.abs() < 1e-9 { 0.0 } else { n });
    Plane::slanted(normal.map(|n| n as f32), (0..3).map(|axis| normal[axis] * through[axis]).sum::<f64>() as f32)
}

fn player_at<S: Scalar>(origin: [f64; 3]) -> Player<S> {
    Player::new(narrow(origin.map(|coordinate| coordinate as f32)))
}

/// Running straight ahead at full speed.
fn towards<S: Scalar>(msec: u16, yaw: f64) -> Command<S> {
    let none = S::default();
    Command::new(msec).looking(none, S::from_f64(yaw).unwrap()).moving(S::from_int(250), none, none)
}

/// A Counter-Strike player after each of `frames` frames of one command.
fn play<S: Scalar>(world: &World<'_, S>, player: Player<S>, command: Command<S>, frames: u16) -> Vec<Player<S>> {
    play_by(&Movement::default(), world, &player, command, frames)
}

/// The player after each of `frames` frames of one command.
fn play_by<S: Scalar>(
    movement: &Movement<S>,
    world: &World<'_, S>,
    start: &Player<S>,
    command: Command<S>,
    frames: u16,
) -> Vec<Player<S>> {
    let mut player = *start;
    let frame = |_| movement.frame(world, &mut player, &command).map(|_| player).unwrap();
    (0..frames).map(frame).collect()
}

fn length(vector: [f64; 3]) -> f64 {
    vector.iter().map(|component| component * component).sum::<f64>().sqrt()
}

fn gap<S: Scalar>(a: &Player<S>, b: &Player<S>) -> f64 {
    length([0, 1, 2].map(|axis| widen(a.origin())[axis] - widen(b.origin())[axis]))
}
