//! The source of the built-in sector level.

use super::draft::{Draft, polygon, rectangle};

/// The sectors that tests name.
#[allow(missing_docs)]
pub mod sectors {
    pub const COURT: u32 = 0;
    pub const DOOR: u32 = 1;
    pub const HALL: u32 = 2;
    pub const LIFT: u32 = 3;
}

/// A court with stairs, slopes, a bridge and a pit; a lift to a balcony; and a door to a hall of polyobjects, from
/// which a teleporter leads back.
pub fn yard() -> Draft {
    let mut yard = Draft::default();
    #[rustfmt::skip]
    let outline = [
        [0, 0], [0, 896], [128, 1024], [448, 1024], [576, 1024], [1024, 1024], [1280, 832], [1280, 576], [1280, 448],
        [1280, 160], [1184, 0],
    ];
    let court = yard.sector(&polygon(&outline), 0, 256);
    yard.sector(&rectangle([1280, 448], [1312, 576]), 0, 0);
    let outline = [[1312, 192], [1312, 448], [1312, 576], [1312, 832], [2080, 832], [2080, 192]];
    let hall = yard.sector(&polygon(&outline), 0, 128);
    for (a, b) in [([1280, 576], [1280, 448]), ([1312, 448], [1312, 576])] {
        yard.line(a, b).special(12, &[0, 16, 150]).flags("playeruse repeatspecial");
    }

    let lift = yard.sector(&rectangle([448, 1024], [576, 1152]), 128, 256);
    yard.sectors[lift].set("id", 1);
    let outline = [[256, 1152], [256, 1408], [768, 1408], [768, 1152], [576, 1152], [448, 1152]];
    yard.sector(&polygon(&outline), 128, 256);
    yard.line([448, 1024], [576, 1024]).special(206, &[1, 32, 105, 0]).flags("playeruse repeatspecial");
    yard.line([576, 1152], [448, 1152]).special(206, &[1, 32, 105, 0]).flags("playercross repeatspecial");

    terrace(&mut yard, court);
    oddments(&mut yard, court);
    machines(&mut yard, hall);

    yard.thing(1, [128, 128]);
    yard.thing(14, [192, 256]).set("id", 1).set("angle", 90);
    for (at, angle) in [([1120, 512], 180), ([96, 480], 0), ([640, 1280], 270), ([1408, 512], 0)] {
        yard.thing(11, at).set("angle", angle);
    }
    yard.thing(2035, [1152, 256]);
    yard.thing(2028, [64, 832]);
    yard.thing(49, [1120, 768]);
    yard
}

/// Stairs up to a terrace, a bridge from it to another, and a ramp down.
fn terrace(yard: &mut Draft, court: usize) {
    for step in 0..4 {
        yard.island(court, &rectangle([128 + 32 * step, 704], [160 + 32 * step, 832]), 16 + 16 * step, 256);
    }
    yard.island(court, &rectangle([256, 704], [384, 832]), 88, 256);
    let under = yard.island(court, &rectangle([384, 704], [640, 832]), 0, 256);
    yard.sectors[under].set("id", 2);
    yard.sector(&rectangle([-256, 0], [-192, 64]), 72, 88);
    yard.line([-256, 0], [-256, 64]).special(160, &[2, 1]);
    yard.island(court, &rectangle([640, 704], [768, 832]), 88, 256);
    yard.island(court, &rectangle([768, 704], [1024, 832]), 88, 256);
    yard.line([1024, 832], [1024, 704]).special(181, &[1]);
}

/// A pyramid, a steep bank, a sloping roof, a pit, a low tunnel, a pillar, a fence and a railing.
fn oddments(yard: &mut Draft, court: usize) {
    let (corners, peak) = ([[320, 320], [288, 544], [512, 576], [544, 352]], [416, 448]);
    for side in 0..4 {
        yard.island(court, &polygon(&[corners[side], corners[(side + 1) % 4], peak]), 0, 256);
    }
    let peak = yard.vertex(peak.map(f64::from));
    yard.vertices[peak].1.set("zfloor", 48);

    let bank = yard.island(court, &rectangle([608, 512], [672, 608]), 0, 256);
    for (key, value) in [("a", -2), ("b", 0), ("c", 1), ("d", 1216)] {
        yard.sectors[bank].set(&format!("floorplane_{key}"), value);
    }
    yard.island(court, &rectangle([704, 896], [896, 992]), 0, 32);
    yard.line([704, 896], [704, 992]).special(181, &[0, 1]);

    yard.island(court, &polygon(&[[736, 288], [704, 384], [800, 448], [896, 384], [864, 288]]), -24, 256);
    yard.island(court, &rectangle([960, 320], [1056, 416]), 8, 64);
    yard.pillar(court, &polygon(&[[896, 512], [848, 560], [896, 624], [952, 560]]));
    yard.add_line([320.0, 224.0], [448.0, 224.0], [Some(court); 2]).flags("blocking");
    yard.add_line([512.0, 224.0], [640.0, 224.0], [Some(court); 2]).flags("jumpover");
}

/// A sliding L, a turning bar, a floating raft, a crusher and a teleporter.
fn machines(yard: &mut Draft, hall: usize) {
    let workshop = yard.sector(&rectangle([1312, -512], [2080, -128]), 0, 128);
    let ell = polygon(&[[1376, -384], [1376, -256], [1408, -256], [1408, -352], [1504, -352], [1504, -384]]);
    let bar = rectangle([1600, -328], [1760, -312]);
    let raft = polygon(&[[1856, -368], [1856, -272], [1952, -272], [1984, -320], [1952, -368]]);
    let polyobjects =
        [(ell, [1376, -384], [1504, 640]), (bar, [1680, -320], [1792, 512]), (raft, [1904, -320], [1536, 288])];
    for (number, (corners, anchor, start)) in (0..).zip(polyobjects) {
        let first = yard.pillar(workshop, &corners);
        yard.lines[first].fields.special(1, &[number]);
        let (special, args) =
            [(8, [0, 16, 0, 96, 70]), (2, [1, 16, 64, 0, 0]), (8, [2, 16, 0, 128, 35])][number as usize];
        for line in &mut yard.lines[first + 1..] {
            line.fields.special(special, &args).flags("playeruse repeatspecial");
        }
        yard.thing(9300, anchor).set("angle", number);
        let spot = yard.thing(9301, start).set("angle", number);
        if number == 2 {
            spot.set("user_bottom", 8).set("user_top", 20);
        }
    }
    yard.line([1312, 192], [1312, 448]).special(8, &[2, 16, 0, 128, 35]).flags("playerpush repeatspecial");

    let crusher = yard.island(hall, &rectangle([1920, 224], [2016, 320]), 0, 120);
    yard.sectors[crusher].set("id", 3);
    yard.line([1920, 320], [1920, 224]).special(42, &[3, 8]).flags("playercross");
    let pad = [[1952, 704], [1952, 768], [2016, 768], [2016, 704]];
    yard.island(hall, &polygon(&pad), 8, 128);
    for side in 0..4 {
        yard.line(pad[(side + 1) % 4], pad[side]).special(70, &[1]).flags("playercross repeatspecial");
    }
}
