//! A tic takes many shortcuts, and none may change a bit of any answer. Each tic here is also played with none. The
//! checksums come from code that had none at all: it searched the grid for each sweep, and looked at every sector and
//! every thing to move a door.

use hulltrace::Fixed;
use hulltrace_maps::SectorMap;
use hulltrace_tests::sector::crowd::{play, rubble};
use hulltrace_tests::sector::each_real_map;

#[test]
fn crowds_in_rubble_get_the_known_answers() {
    // The narrowest sectors put more lines around a mover than a tic can list.
    let cases = [
        (4, 3, [0xFD76_19CC_6DFB_5C33, 0x6A67_BCF8_9F09_EB51]),
        (16, 15, [0xBB42_8B59_9490_3E19, 0xE91F_2EC1_DFDA_0324]),
        (32, 30, [0x053E_C558_D31B_A9A1, 0x8605_9504_DF0D_642B]),
        (64, 50, [0x738E_66AF_7646_DB92, 0x869F_120F_4EC7_2037]),
    ];
    for (width, games, expected) in cases {
        let seed = width as u64;
        let draft = rubble(seed, width);
        let sums = [play(&draft.load::<f32>(), seed, games), play(&draft.load::<Fixed>(), seed, games)];
        assert_eq!(sums, expected, "sectors of {width} units");
    }
}

#[test]
fn crowds_in_the_yard_get_the_known_answers() {
    let sums = [play(&crate::yard::<f32>(), 1, 100), play(&crate::yard::<Fixed>(), 1, 100)];
    assert_eq!(sums, [0x465F_0317_5CDC_377B, 0x2C98_EA20_AA10_8C62]);
}

#[test]
#[ignore = "needs HULLTRACE_CORPUS and Freedoom"]
fn shortcuts_change_no_tic_in_real_maps() {
    let mut seed = 100;
    each_real_map(|_, map| {
        seed += 1;
        match SectorMap::<Fixed>::new(map) {
            Ok(map) if seed % 2 == 0 => play(&map, seed, 6),
            _ => play(&SectorMap::<f32>::new(map).unwrap(), seed, 6),
        };
    });
}
