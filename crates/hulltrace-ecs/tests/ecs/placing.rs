//! Where a mover goes when its spawn point is taken, and who must wait.

use crate::{BACKENDS, Scene, load, rules, walking, works};
use bevy_ecs::prelude::*;
use hulltrace::Aabb;
use hulltrace::movement::Movement;
use hulltrace_ecs::{Fell, Incident, IncidentKind, Incidents, Input, Level, LevelFile, Mover, Rules, Solid};
use hulltrace_ecs::{Teleport, Teleported, Trigger};
use hulltrace_maps::HullMap;
use hulltrace_maps::bsp::{Bsp, Order, Placement};
use hulltrace_tests::data;
use hulltrace_tests::sector::draft::{Draft, polygon, rectangle};

fn fixture(name: &str, rules: &Rules) -> Level {
    Level::load(&LevelFile::open(data::fixture("maps").join(name)).unwrap(), rules).unwrap().0
}

impl Scene {
    fn placed(&self, movers: &[Entity]) -> Vec<[f64; 3]> {
        movers.iter().map(|&mover| self.mover(mover)).filter(Mover::is_placed).map(|mover| mover.origin()).collect()
    }
}

/// A cell of 48 units looks through a window that nobody can pass into a hall.
#[test]
fn nobody_is_put_behind_a_window_and_who_waits_is_reported_once() {
    for backend in BACKENDS {
        let mut scene = Scene::new(fixture("window.wad", &rules(backend, None)));
        let movers = scene.crowd(2);
        let [incident] = scene.collect::<Incident>(300)[..] else { panic!("not one incident") };
        assert_eq!((incident.mover, incident.kind, incident.origin), (movers[1], IncidentKind::NoRoom, [0.0; 3]));
        assert_eq!(scene.placed(&movers), [[0.0; 3]]);
        let incidents = scene.0.resource::<Incidents>();
        assert_eq!((incidents.waiting(), incidents.count(IncidentKind::NoRoom)), (1, 1));

        scene.0.despawn(movers[0]);
        scene.run(16);
        assert!(scene.mover(movers[1]).is_placed() && scene.0.resource::<Incidents>().waiting() == 0);
    }
}

#[test]
fn a_teleporter_into_a_full_cell_leaves_its_traveller_where_it_is() {
    let mut scene = Scene::new(fixture("window.wad", &Rules::default()));
    scene.crowd(1);
    let traveller = scene.add([600.0, 0.0, 0.0], Input::default());
    scene.0.spawn((Trigger::new(Aabb { min: [590.0, -10.0, 0.0], max: [610.0, 10.0, 50.0] }), Teleport([0.0; 3])));
    assert!(scene.collect::<Teleported>(5).is_empty());
    assert_eq!(scene.mover(traveller).origin(), [600.0, 0.0, 0.0]);
    assert_eq!(scene.0.resource::<Incidents>().count(IncidentKind::NoRoom), 1);
}

#[test]
fn nobody_is_put_off_the_edge_of_a_tile_level() {
    let mut scene = Scene::new(fixture("cliff.tmx", &Rules::default()));
    let movers = scene.crowd(12);
    assert!(scene.collect::<Fell>(150).is_empty());
    let placed = scene.placed(&movers);
    assert!(placed.len() >= 6 && placed.iter().all(|origin| origin[2] >= -32.0), "{placed:?}");
    assert_eq!(scene.0.resource::<Incidents>().waiting(), 12 - placed.len());
    scene.assert_apart(&movers);
}

/// A corridor of 40 units bends twice and climbs two stairs. A hall beside it is shut off by a sill that is too high.
#[test]
fn room_is_found_round_corners_and_up_stairs_as_far_as_it_takes() {
    let mut draft = Draft::default();
    let bend = [[0, 0], [0, 40], [260, 40], [260, 200], [300, 200], [300, 0], [100, 0]];
    draft.sector(&polygon(&bend), 0, 128);
    draft.sector(&rectangle([260, 200], [300, 232]), 16, 128);
    draft.sector(&rectangle([260, 232], [300, 700]), 40, 128);
    draft.sector(&rectangle([0, -8], [100, 0]), 32, 128);
    draft.sector(&polygon(&[[0, -8], [100, -8], [400, -400], [-400, -400]]), 0, 128);
    draft.thing(1, [20, 20]);
    let mut scene = Scene::new(load(&draft.udmf(), &Rules::default()));
    let movers = scene.crowd(24);
    scene.run(8);
    let placed = scene.placed(&movers);
    assert!(placed.len() == 24 && placed.iter().all(|origin| origin[1] > 0.0), "{placed:?}");
    assert!(placed.iter().any(|origin| origin[2] > 39.0));
    scene.assert_apart(&movers);
}

#[test]
fn a_pen_of_solids_holds_its_newcomers() {
    let mut scene = Scene::new(works().next().unwrap());
    for (axis, side) in [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)] {
        let mut wall = Aabb { min: [-58.0, -58.0, 0.0], max: [58.0, 58.0, 30.0] };
        wall.min[axis] = side * 55.0 - 3.0;
        wall.max[axis] = side * 55.0 + 3.0;
        scene.0.spawn(Solid::new(wall, [0.0; 3]));
    }
    let movers = scene.crowd(11);
    scene.run(2);
    let placed = scene.placed(&movers);
    assert!(placed.len() == 9 && placed.iter().all(|[x, y, _]| x.abs().max(y.abs()) < 52.0), "{placed:?}");
}

#[test]
fn a_mover_inside_a_wall_says_so_and_one_that_only_touches_it_is_moved_out() {
    let mut scene = Scene::new(works().next().unwrap());
    let [lost, near] = [600.0, 505.0].map(|x| scene.add([x, 0.0, 37.0], Input::default()));
    let [incident] = scene.collect::<Incident>(40)[..] else { panic!("not one incident") };
    assert_eq!((incident.mover, incident.kind, incident.origin), (lost, IncidentKind::InSolid, [600.0, 0.0, 37.0]));
    assert!(scene.mover(near).is_placed());
}

#[test]
fn a_fall_ends_at_the_spawn_point_where_the_mover_started_or_else_at_the_nearest() {
    let starts = [16, 80].map(|x| format!(r#"<object id="{x}" type="player_start" x="{x}" y="16"><point/></object>"#));
    let cliff = std::fs::read_to_string(data::fixture("maps/cliff.tmx")).unwrap();
    let cliff = cliff.replace("0,0,0,0,0,1,0,0,0,0,0,1", "0,0,0,0,0,0,0,0,0,0,0,0");
    let cliff = cliff.replace("</map>", &format!("<objectgroup>{}</objectgroup></map>", starts.concat()));
    let level = load(cliff.as_bytes(), &Rules::default());
    let points = [level.spawn_points()[0], level.spawn_points()[1]];
    for (mover, yaw) in [(Mover::at_spawn_point(1), 180.0), (Mover::at(points[0]), 0.0)] {
        let mut scene = Scene::new(level.clone());
        let mover = scene.0.spawn((mover, walking(yaw))).id();
        let fall = (0..400).find_map(|_| scene.collect::<Incident>(1).pop()).unwrap();
        assert!(fall.kind == IncidentKind::Fell && fall.origin[2] < -100.0);
        scene.steer(mover, Input::default());
        scene.run(1);
        assert_eq!(scene.mover(mover).origin()[0], points[1][0]);
    }
}

#[test]
fn a_level_made_of_parts_tests_its_brush_models_in_the_order_of_a_loaded_one() {
    let bsp = Bsp::parse(&hulltrace_tests::works::works()).unwrap();
    let order = |level: Level| {
        Vec::from_iter(level.hull_map::<f32>().unwrap().entities().iter().map(|(_, entity)| entity.model()))
    };
    let [by_default, by_index] =
        [Placement::default(), Placement::default().with_order(Order::Index)].map(|placement| {
            let map = HullMap::<f32>::from_bsp(&bsp, 0, &placement).unwrap();
            order(Level::hull(map, bsp.mechanisms().unwrap(), Default::default(), Movement::default()))
        });
    assert_eq!(by_default, order(works().next().unwrap()));
    assert!(by_index.is_sorted() && by_index != by_default);
}

/// In Cryogenics only 15 fit into all that can be walked to from the start. The rest of the room in sight is behind a window.
#[test]
#[ignore = "needs the corpus"]
fn sixty_four_players_find_room_in_small_real_levels_or_are_counted() {
    for (name, room) in [("hilsidbr-e1m1", 64), ("cryogenics-map02", 15)] {
        let file = LevelFile::open(data::corpus(&format!("doom/maps/{name}.wad"))).unwrap();
        let mut scene = Scene::new(Level::load(&file, &Rules::default()).unwrap().0);
        let movers = scene.crowd(64);
        scene.run(30);
        let waiting = scene.0.resource::<Incidents>().waiting();
        assert_eq!((scene.placed(&movers).len(), waiting), (room, 64 - room), "{name}");
        scene.assert_apart(&movers);
    }
}
