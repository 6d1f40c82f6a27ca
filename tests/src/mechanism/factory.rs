//! A GoldSrc room with one of each kind of mechanism. `fixtures/maps/factory.bsp` is this map.

use super::{Corners, Sketch};

const PLATE: Corners = [[-48.0, -48.0, -8.0], [48.0, 48.0, 8.0]];
const FIELD: Corners = [[-48.0, -48.0, 0.0], [48.0, 48.0, 96.0]];
const SLAB: Corners = [[-8.0, -64.0, 0.0], [8.0, 64.0, 128.0]];
const ARM: Corners = [[0.0, -4.0, 0.0], [128.0, 4.0, 96.0]];

/// The spawn point is in the middle. From there a player who runs east meets, in turn, a door, a conveyor, a trigger
/// that starts all that waits, and a teleporter onto a lift. The other mechanisms stand to the north and the south.
pub fn factory() -> Vec<u8> {
    Sketch::goldsrc()
        .point("info_player_start origin=0,0,37")
        .brush(SLAB, "func_door origin=96,0,0 angle=-1 lip=8 speed=300 wait=1")
        .brush(PLATE, "func_conveyor origin=224,0,0 speed=150")
        .brush(FIELD, "trigger_once origin=352,0,0 target=start")
        .brush(FIELD, "trigger_teleport origin=480,0,0 target=landing")
        .point("info_teleport_destination targetname=landing origin=-400,0,8 angles=0,180,0")
        .brush([[-464.0, -64.0, 112.0], [-336.0, 64.0, 128.0]], "func_plat height=120")
        .brush(ARM, "func_door_rotating origin=0,-200,0 distance=90 wait=1 spawnflags=256")
        .brush([[-16.0, 96.0, 32.0], [16.0, 104.0, 64.0]], "func_button angle=90 target=power")
        .point("multisource targetname=power")
        .brush(SLAB, "func_door origin=-200,-200,0 angle=90 master=power wait=1")
        .point("multi_manager targetname=start tram=0 wall=0.2 tally=0.4 tally#1=0.6 fan=0.1 swing=0.1 wind=0.3")
        .point("trigger_counter targetname=tally target=echo")
        .point("trigger_relay targetname=echo target=crate delay=0.25 triggerstate=2")
        .brush(FIELD, "func_breakable origin=200,-200,0 targetname=crate health=10")
        .brush(SLAB, "func_wall_toggle origin=400,-200,0 targetname=wall")
        .brush(PLATE, "func_train target=quay speed=120")
        .point("path_corner targetname=quay target=pier origin=-400,300,8 wait=0.5")
        .point("path_corner targetname=pier target=quay origin=-100,300,72")
        .brush(PLATE, "func_tracktrain targetname=tram target=north speed=150 height=8 wheels=64 bank=5")
        .point("path_track targetname=north target=east origin=100,400,0")
        .point("path_track targetname=east target=far origin=400,400,0")
        .point("path_track targetname=far target=north origin=400,700,32")
        .brush(PLATE, "func_rotating origin=-400,-500,8 targetname=fan speed=90 spawnflags=16 fanfriction=25")
        .brush(ARM, "func_pendulum origin=0,-600,0 targetname=swing distance=90 speed=80")
        .brush(FIELD, "trigger_push origin=400,-500,0 targetname=wind angles=-90,0,0 speed=1200 spawnflags=2")
        .brush(FIELD, "trigger_gravity origin=600,-500,0 gravity=0.5")
        .brush(FIELD, "func_friction origin=800,-500,0 modifier=20")
        .brush(FIELD, "func_water origin=-700,0,0 skin=-3")
        .brush(FIELD, "func_pushable origin=-700,-300,0")
        .brush(PLATE, "momentary_rot_button origin=-700,300,48 distance=90 target=sluice")
        .brush(SLAB, "momentary_door origin=-700,500,0 angle=-1 targetname=sluice")
        .brush(FIELD, "trigger_hurt origin=700,300,0 dmg=10")
        .bytes()
}
