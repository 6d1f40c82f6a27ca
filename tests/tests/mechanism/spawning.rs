//! What each class is as it spawns: solid or not, a volume, turned, and in which modes.

use crate::{FIELD, SLAB, assert_near, in_both_backends, play, warnings};
use hulltrace::Scalar;
use hulltrace::hull::{Body, Contents, Entity, Hull};
use hulltrace_maps::Mode;
use hulltrace_maps::bsp::Placement;
use hulltrace_tests::mechanism::{Game, Sketch};
use hulltrace_tests::{narrow, widen};

in_both_backends!(
    goldsrc_classes_block_as_their_flags_say,
    quake_classes_block_whatever_their_flags,
    what_is_neither_solid_nor_a_trigger_is_the_volume_of_its_skin,
    classes_keep_or_discard_their_angles,
    some_classes_are_boxes,
    each_mode_has_its_own_entities,
    directions_follow_angles_and_angle,
);

fn blocks<S: Scalar>(sketch: Sketch, entity: &str) -> bool {
    let game = play::<S>(sketch.brush(FIELD, entity));
    assert!(!warnings(&game).concat().contains("no brush class"), "{entity}");
    matches!(game.map.world().test_position(Hull::Standing, narrow([0.0, 0.0, 40.0])), Ok(Some(Body::Entity(_))))
}

/// The one entity that is placed.
fn only<S: Scalar>(sketch: Sketch) -> Entity<S> {
    let game = play::<S>(sketch);
    let [(_, &entity)] = Vec::from_iter(game.map.entities().iter())[..] else { panic!("there is not one entity") };
    entity
}

fn goldsrc_classes_block_as_their_flags_say<S: Scalar>() {
    let blocks = |entity: &str| blocks::<S>(Sketch::goldsrc(), entity);
    let always = "func_wall func_breakable func_button func_plat func_platrot momentary_door button_target func_guntarget \
        func_trackchange func_trackautochange func_tank func_tanklaser func_tankrocket func_tankmortar \
        func_healthcharger func_recharge func_pushable";
    for class in always.split_whitespace() {
        assert!(blocks(class) && blocks(&format!("{class} spawnflags=8 skin=-3")), "{class}");
    }
    let unless = [
        ("func_door func_water func_door_rotating func_train func_tracktrain func_vehicle func_pendulum", 8),
        ("func_rotating", 64),
        ("func_conveyor", 2),
        ("func_rot_button func_wall_toggle", 1),
    ];
    for (classes, flag) in unless {
        for class in classes.split_whitespace() {
            assert!(blocks(class) && !blocks(&format!("{class} spawnflags={flag}")), "{class}");
        }
    }
    assert!(!blocks("momentary_rot_button") && blocks("momentary_rot_button spawnflags=1"));
    assert!(!blocks("func_door skin=-1") && !blocks("func_water skin=1") && blocks("func_door_rotating skin=-3"));
    let never = "func_illusionary func_ladder func_monsterclip func_friction func_mortar_field func_tankcontrols \
        func_traincontrols func_vehiclecontrols trigger_once trigger_hurt trigger_push trigger_gravity \
        trigger_transition func_buyzone func_bomb_target func_hostage_rescue func_escapezone func_vip_safetyzone";
    for class in never.split_whitespace() {
        assert!(!blocks(&format!("{class} health=10")), "{class}");
    }
}

fn quake_classes_block_whatever_their_flags<S: Scalar>() {
    let blocks = |entity: &str| blocks::<S>(Sketch::quake(), entity);
    for class in "func_wall func_door func_door_secret func_button func_train func_bossgate".split_whitespace() {
        assert!(blocks(class) && blocks(&format!("{class} spawnflags=8 skin=-3")), "{class}");
    }
    assert!(blocks("func_plat targetname=up spawnflags=8"));
    for class in ["trigger_multiple", "trigger_once", "trigger_secret"] {
        assert!(!blocks(class) && blocks(&format!("{class} health=10")), "{class}");
    }
    for class in ["func_episodegate spawnflags=1", "func_illusionary", "trigger_hurt health=1", "trigger_monsterjump"] {
        assert!(!blocks(class), "{class}");
    }
    assert_eq!(play::<S>(Sketch::quake().brush(FIELD, "func_illusionary skin=-3")).map.entities().iter().count(), 0);
}

fn what_is_neither_solid_nor_a_trigger_is_the_volume_of_its_skin<S: Scalar>() {
    let inside = narrow::<S>([60.0, 60.0, 40.0]);
    let contents = |entity| play::<S>(Sketch::goldsrc().brush(FIELD, entity)).map.world().contents(inside).unwrap();
    for (entity, expected) in [
        ("func_water skin=-3", Contents::WATER),
        ("func_door skin=-4", Contents::SLIME),
        ("func_illusionary skin=-5", Contents::LAVA),
        ("func_train spawnflags=8 skin=-3", Contents::WATER),
        // Turned by 45 degrees, it would not hold the point.
        ("func_pendulum spawnflags=8 skin=-3 angle=45", Contents::WATER),
        ("func_wall_toggle spawnflags=1 skin=-3", Contents::WATER),
        ("func_wall skin=-3", Contents::EMPTY),
        ("func_illusionary skin=-1", Contents::EMPTY),
        ("func_conveyor spawnflags=2 skin=-3", Contents::EMPTY),
        ("func_rotating spawnflags=64 skin=-3", Contents::EMPTY),
        ("trigger_multiple skin=-3", Contents::EMPTY),
    ] {
        assert_eq!(contents(entity), expected, "{entity}");
    }
    for entity in ["func_ladder", "func_ladder skin=-3", "func_illusionary skin=-16"] {
        assert_eq!(only::<S>(Sketch::goldsrc().brush(FIELD, entity)).contents(), Contents::LADDER);
    }

    let mut game = play::<S>(Sketch::goldsrc().brush(FIELD, "func_water skin=-3 targetname=tide angle=-2"));
    assert_eq!(game.fire("tide").until(1000).map.world().contents(inside), Ok(Contents::EMPTY), "the water has sunk");
}

fn classes_keep_or_discard_their_angles<S: Scalar>() {
    let angles =
        |sketch: Sketch, class| widen(only::<S>(sketch.brush(SLAB, &format!("{class} angles=10,20,30"))).angles());
    for class in ["func_wall", "func_wall_toggle", "func_plat", "func_door", "func_button", "func_conveyor"] {
        assert_eq!(angles(Sketch::goldsrc(), class), [0.0; 3], "{class}");
    }
    assert_eq!(angles(Sketch::goldsrc(), "func_breakable"), [10.0, 0.0, 30.0]);
    let turned = "func_door_rotating func_rot_button func_train func_rotating func_pendulum func_tank func_recharge";
    for class in turned.split_whitespace() {
        assert_eq!(angles(Sketch::goldsrc(), class), [10.0, 20.0, 30.0], "{class}");
    }
    for class in ["func_wall", "func_door", "func_door_secret", "func_train"] {
        assert_eq!(angles(Sketch::quake(), class), [0.0; 3], "{class}");
    }
}

fn some_classes_are_boxes<S: Scalar>() {
    let corners = |entity: Entity<S>| {
        let (aabb, origin) = (entity.aabb().unwrap(), widen(entity.origin()));
        [aabb.min, aabb.max].map(|corner| [0, 1, 2].map(|axis| corner[axis].into() + origin[axis]))
    };
    let pushable = only::<S>(Sketch::goldsrc().brush(SLAB, "func_pushable"));
    assert_eq!(corners(pushable), [[63.0, -65.0, 0.0], [81.0, 65.0, 130.0]]);
    let target = only::<S>(Sketch::quake().brush(SLAB, "trigger_once health=1"));
    assert_eq!(corners(target), SLAB.map(|corner| corner.map(f64::from)));
    for (class, height) in [("misc_explobox", 64.0), ("misc_explobox2", 32.0)] {
        let [min, max] = corners(only::<S>(Sketch::quake().point(&format!("{class} origin=100,200,90"))));
        assert_near(min, [100.0, 200.0, 0.03125]);
        assert_near(max, [132.0, 232.0, height + 0.03125]);
    }
    let stacked = play::<S>(Sketch::quake().point("misc_explobox origin=0,0,200").brush(FIELD, "func_wall"));
    assert_near(corners(*stacked.map.entities().iter().last().unwrap().1)[0], [0.0, 0.0, 128.03125]);
}

fn each_mode_has_its_own_entities<S: Scalar>() {
    let present = |sketch: Sketch, mode| {
        let wall = |sketch: Sketch, flag| sketch.brush(SLAB, &format!("func_wall spawnflags={flag}"));
        let sketch = [256, 512, 1024, 2048].into_iter().fold(sketch, wall).point("info_player_start spawnflags=2048");
        let game = Game::<S>::placed(&sketch.bytes(), &Placement::default().with_mode(mode));
        assert_eq!(game.map.spawn_points().len(), usize::from(mode != Mode::Deathmatch));
        Vec::from_iter(game.map.entities().iter().filter_map(|(_, entity)| entity.model()))
    };
    for (mode, in_quake, in_goldsrc) in [
        (Mode::Deathmatch, [1, 2, 3], &[1, 2, 3][..]),
        (Mode::Coop, [1, 3, 4], &[1, 2, 3, 4]),
        (Mode::Easy, [2, 3, 4], &[1, 2, 3, 4]),
        (Mode::Medium, [1, 3, 4], &[1, 2, 3, 4]),
        (Mode::Hard, [1, 2, 4], &[1, 2, 3, 4]),
    ] {
        assert_eq!(present(Sketch::quake(), mode), in_quake, "{mode:?}");
        assert_eq!(present(Sketch::goldsrc(), mode), in_goldsrc, "{mode:?}");
    }
}

/// A door that starts open shows its whole travel. The slab is 16 by 128 by 128.
fn directions_follow_angles_and_angle<S: Scalar>() {
    let travel =
        |sketch: Sketch, keys| play::<S>(sketch.brush(SLAB, &format!("func_door spawnflags=1 {keys}"))).origin(1);
    for (keys, expected) in [
        ("", [16.0, 0.0, 0.0]),
        ("angle=90", [0.0, 128.0, 0.0]),
        ("angle=180 lip=4", [-12.0, 0.0, 0.0]),
        ("angle=-1", [0.0, 0.0, 128.0]),
        ("angle=-2", [0.0, 0.0, -128.0]),
        ("angle=-90", [0.0, 0.0, -128.0]),
        ("angles=0,-1,0", [0.0, 0.0, 128.0]),
        ("angles=0,-2,0", [0.0, 0.0, -128.0]),
        ("angles=-90,0,0", [0.0, 0.0, 128.0]),
        ("angles=0,-90,0", [0.0, -128.0, 0.0]),
        ("angle=135", [-72.0, 72.0, 0.0]),
    ] {
        assert_near(travel(Sketch::goldsrc(), keys), expected);
    }
    // Quake takes the dot product before its magnitude, and has a lip of 8.
    let diagonal = (112.0 * 0.5_f64.sqrt() - 8.0) * 0.5_f64.sqrt();
    for (keys, expected) in [
        ("", [8.0, 0.0, 0.0]),
        ("angle=-1", [0.0, 0.0, 120.0]),
        ("angle=-2 lip=28", [0.0, 0.0, -100.0]),
        ("angle=-90", [0.0, -120.0, 0.0]),
        ("angle=135", [-diagonal, diagonal, 0.0]),
    ] {
        assert_near(travel(Sketch::quake(), keys), expected);
    }
}

#[test]
fn drawn_entities_stand_still_where_the_map_has_them() {
    let sketch = Sketch::goldsrc().brush(SLAB, "func_door spawnflags=2057").brush(SLAB, "func_train");
    let game = Game::<f32>::placed(&sketch.bytes(), &Placement::drawn());
    assert!(game.map.entities().iter().map(|(_, &entity)| entity).eq([Entity::brush(1)]));
    assert!(game.map.mechanisms().is_empty() && game.map.warnings().is_empty());
}

#[test]
fn a_class_that_is_made_solid_blocks_and_draws_no_warning() {
    let sketch = Sketch::goldsrc().brush(SLAB, "func_gate origin=1,2,3").brush(SLAB, "func_illusionary");
    let placement = Placement::default().with_solid_class("func_gate").with_solid_class("func_illusionary");
    let game = Game::<f32>::placed(&sketch.bytes(), &placement);
    let expected = [Entity::brush(1).with_origin([1.0, 2.0, 3.0]), Entity::brush(2)];
    assert!(game.map.entities().iter().map(|(_, &entity)| entity).eq(expected) && game.map.warnings().is_empty());
}
