//! A GoldSrc room with one of each thing that moves, for the tests of the ECS and the server.

use crate::raw_map::{EMPTY, Model, Plane, RawMap, SOLID};

/// The half-widths and half-heights of the four hulls.
const HULLS: [[f32; 3]; 4] = [[0.0; 3], [16.0, 16.0, 36.0], [32.0; 3], [16.0, 16.0, 18.0]];

/// The room spans ±512 with its floor at 0, and the spawn point is in the middle. The brush models are:
///
/// 1. east, a door that rises when touched;
/// 2. west, a lift;
/// 3. north, a teleporter to 300, 300;
/// 4. south, a button that sets off
/// 5. a ram in the north-west, which slides west into the wall;
/// 6. south-east, a door that turns when used.
pub fn works() -> Vec<u8> {
    let mut map = RawMap::empty();
    add_model(&mut map, [[-512.0, -512.0, 0.0], [512.0, 512.0, 400.0]], true);
    let mut add = |bounds, pairs: &[(&str, &str)]| {
        let model = format!("*{}", add_model(&mut map, bounds, false));
        map.entity(&[pairs, &[("model", &model)]].concat());
    };
    let door = [("classname", "func_door"), ("angle", "-1"), ("lip", "8"), ("speed", "200"), ("wait", "1")];
    add([[128.0, -64.0, 0.0], [144.0, 64.0, 128.0]], &door);
    add([[-320.0, -64.0, 112.0], [-192.0, 64.0, 128.0]], &[("classname", "func_plat"), ("height", "120")]);
    add([[-32.0, 200.0, 0.0], [32.0, 202.0, 128.0]], &[("classname", "trigger_teleport"), ("target", "corner")]);
    let button = [("classname", "func_button"), ("angles", "0 270 0"), ("spawnflags", "256"), ("target", "relay")];
    add([[-32.0, -216.0, 0.0], [32.0, -200.0, 64.0]], &button);
    let ram = [("classname", "func_door"), ("angle", "180"), ("lip", "-184"), ("targetname", "ram")];
    add([[-316.0, 300.0, 0.0], [-300.0, 400.0, 128.0]], &ram);
    let gate =
        [("classname", "func_door_rotating"), ("origin", "300 -300 0"), ("distance", "90"), ("spawnflags", "256")];
    add([[0.0, -4.0, 0.0], [128.0, 4.0, 128.0]], &gate);
    map.entity(&[("classname", "trigger_relay"), ("targetname", "relay"), ("target", "ram")]);
    map.entity(&[("classname", "info_teleport_destination"), ("targetname", "corner"), ("origin", "300 300 0")]);
    map.entity(&[("classname", "info_player_start"), ("origin", "0 0 37")]);
    map.bytes()
}

/// A brush entity: its box, and its keys but for the model.
pub type Brush<'a> = ([[f32; 3]; 2], &'a [(&'a str, &'a str)]);

/// The same room with more brush entities, whose models count from 7, and more point entities. Its south-west is free.
pub fn works_with(brushes: &[Brush<'_>], points: &[&[(&str, &str)]]) -> Vec<u8> {
    let mut map = RawMap::parse(&works());
    for &(bounds, pairs) in brushes {
        let model = format!("*{}", add_model(&mut map, bounds, false));
        map.entity(&[pairs, &[("model", &model)]].concat());
    }
    points.iter().for_each(|pairs| map.entity(pairs));
    map.bytes()
}

/// The room with, in its south-west, a conveyor (7) that runs east into a push field (8) that blows north, a train (9),
/// a breakable crate (10), a door (11) that is named `gate`, and low gravity (12) in the corner.
pub fn busy_works() -> Vec<u8> {
    let conveyor = [("classname", "func_conveyor"), ("speed", "120")];
    let push = [("classname", "trigger_push"), ("angles", "0 90 0"), ("speed", "200")];
    let train = [("classname", "func_train"), ("target", "a"), ("speed", "60")];
    let breakable = [("classname", "func_breakable"), ("targetname", "crate"), ("health", "20"), ("target", "gate")];
    let gate = [("classname", "func_door"), ("targetname", "gate"), ("angle", "-1"), ("lip", "28"), ("wait", "-1")];
    let gravity = [("classname", "trigger_gravity"), ("gravity", "0.5")];
    let brushes: [Brush<'_>; 6] = [
        ([[-400.0, -300.0, 0.0], [-200.0, -220.0, 4.0]], &conveyor),
        ([[-200.0, -300.0, 0.0], [-100.0, -150.0, 100.0]], &push),
        ([[-48.0, -48.0, -4.0], [48.0, 48.0, 4.0]], &train),
        ([[-100.0, -500.0, 0.0], [-60.0, -460.0, 40.0]], &breakable),
        ([[0.0, -500.0, 0.0], [16.0, -400.0, 128.0]], &gate),
        ([[-512.0, -512.0, 0.0], [-460.0, -460.0, 100.0]], &gravity),
    ];
    let corner =
        |name, origin, next| [("classname", "path_corner"), ("targetname", name), ("origin", origin), ("target", next)];
    works_with(&brushes, &[&corner("a", "-380 -420 6", "b"), &corner("b", "-200 -420 6", "a")])
}

/// Adds a box, or the room inside one, grown for each hull as a compiler would.
fn add_model(map: &mut RawMap, bounds @ [min, max]: [[f32; 3]; 2], is_room: bool) -> usize {
    let (sign, inside, outside) = if is_room { (-1.0, EMPTY, SOLID) } else { (1.0, SOLID, EMPTY) };
    let roots = HULLS.map(|half| {
        let corner = |corner: [f32; 3], sign: f32| [0, 1, 2].map(|axis| corner[axis] + sign * half[axis]);
        map.cuboid([corner(min, -sign), corner(max, sign)], inside, outside)
    });
    map.models.push(Model { bounds, roots });
    map.node(Plane::axial(0, 0.0), EMPTY, EMPTY);
    map.models.len() - 1
}
