//! A GoldSrc room with a door and a lift, for the Game Boy Advance program. `fixtures/maps/lobby.bsp` is this map.

use super::Sketch;

/// East of the spawn point is a wall with a door that slides north when touched. Behind that is a lift, which rises
/// to a ledge at a height of 128.
pub fn lobby() -> Vec<u8> {
    Sketch::goldsrc()
        .point("info_player_start origin=-128,0,37")
        .brush([[0.0, 64.0, 0.0], [32.0, 1024.0, 256.0]], "func_wall")
        .brush([[0.0, -1024.0, 0.0], [32.0, -64.0, 256.0]], "func_wall")
        .brush([[0.0, -64.0, 0.0], [32.0, 64.0, 128.0]], "func_door angle=90 speed=200 wait=2")
        .brush([[160.0, -64.0, 0.0], [288.0, 64.0, 128.0]], "func_plat height=120")
        .brush([[288.0, -192.0, 0.0], [544.0, 192.0, 128.0]], "func_wall")
        .bytes()
}
