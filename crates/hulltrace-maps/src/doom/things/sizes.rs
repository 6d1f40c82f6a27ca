//! The sizes of each game's things, by their numbers in a map.

use Kind::{Hanging, Passable, Standing};

/// How a type of thing blocks.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A box of this radius and height, measured from the floor.
    Standing(u8, u8),
    /// A box of this radius and height, measured from the ceiling.
    Hanging(u8, u8),
    Passable,
}

/// Doom, with MBF's dog and ZDoom's stealthy monsters and marines.
///
/// Doom gives most decorations a height of 16, since it never looks at it. These are as tall as they are drawn.
pub(super) fn doom(number: i32) -> Option<Kind> {
    let pillar = |height| Standing(16, height);
    Some(match number {
        9 | 64..=66 | 84 | 3001 | 3004 | 9051 | 9054 | 9057 | 9059..=9061 => Standing(20, 56),
        58 | 3002 | 9055 => Standing(30, 56),
        71 | 3005 | 9053 => Standing(31, 56),
        69 | 3003 | 9052 | 9056 => Standing(24, 64),
        7 => Standing(128, 100),
        16 => Standing(40, 110),
        67 | 9058 => Standing(48, 64),
        68 | 9050 => Standing(64, 64),
        54 => Standing(32, 108),
        888 => Standing(12, 28),
        2035 => Standing(10, 42),
        88 => pillar(16),
        42 => pillar(26),
        70 => pillar(32),
        55..=57 => pillar(37),
        31 | 33 | 36 | 37 | 47 => pillar(40),
        29 => pillar(42),
        2028 => pillar(48),
        30 | 32 => pillar(52),
        41 => pillar(54),
        27 | 43 | 3006 | 9037 | 9100..=9111 => pillar(56),
        35 | 86 => pillar(60),
        25 | 26 | 28 => pillar(64),
        44..=46 => pillar(68),
        85 => pillar(80),
        48 => pillar(128),
        53 => Hanging(16, 52),
        75..=78 => Hanging(16, 64),
        49 | 52 => Hanging(16, 68),
        72 => Hanging(16, 72),
        50 | 51 => Hanging(16, 84),
        73 | 74 => Hanging(16, 88),
        // Pickups, corpses and the boss's spots.
        5 | 6 | 8 | 10 | 12 | 13 | 15 | 17..=24 | 34 | 38..=40 | 59..=63 | 79..=83 | 87 | 89 => Passable,
        2001..=2008 | 2010..=2015 | 2018 | 2019 | 2022..=2026 | 2045..=2049 => Passable,
        _ => return None,
    })
}

/// Heretic.
pub(super) fn heretic(number: i32) -> Option<Kind> {
    Some(match number {
        37 => Standing(8, 32),
        87 => Standing(12, 20),
        44 => Standing(12, 32),
        27 => Standing(12, 54),
        38 => Standing(12, 64),
        47 => Standing(14, 128),
        29 => Standing(16, 34),
        5 | 66 => Standing(16, 36),
        76 => Standing(16, 44),
        94..=96 => Standing(16, 50),
        2035 => Standing(16, 54),
        15 => Standing(16, 68),
        90 => Standing(20, 64),
        45 | 46 | 68 | 69 => Standing(22, 62),
        92 => Standing(22, 70),
        64 | 65 => Standing(24, 78),
        7 | 9 => Standing(28, 100),
        70 => Standing(32, 74),
        6 => Standing(40, 72),
        39 => Hanging(8, 36),
        51 => Hanging(8, 104),
        40 => Hanging(12, 68),
        // Pickups, hanging skulls and moss, spots and ambient sounds.
        8 | 10 | 12 | 13 | 16..=26 | 28 | 30..=36 | 41..=43 | 48..=50 | 52..=56 | 73..=75 | 79..=86 => Passable,
        1200..=1209 | 2001..=2005 => Passable,
        _ => return None,
    })
}

/// Hexen.
pub(super) fn hexen(number: i32) -> Option<Kind> {
    Some(match number {
        96 => Standing(4, 8),
        95 => Standing(4, 32),
        8060 => Standing(5, 10),
        94 => Standing(5, 50),
        8104 => Standing(6, 20),
        8061 => Standing(6, 35),
        50 => Standing(6, 40),
        8101 => Standing(8, 24),
        51 => Standing(8, 36),
        68 | 69 => Standing(8, 46),
        49 => Standing(8, 48),
        60 => Standing(8, 52),
        93 => Standing(8, 66),
        77 => Standing(8, 120),
        48 => Standing(8, 138),
        105 => Standing(10, 25),
        104 => Standing(10, 32),
        9012 => Standing(10, 40),
        63..=65 => Standing(10, 46),
        66 | 67 => Standing(10, 52),
        5 | 9011 => Standing(10, 62),
        116 | 117 => Standing(10, 64),
        61 => Standing(10, 92),
        24 => Standing(10, 96),
        27 => Standing(10, 120),
        26 => Standing(10, 150),
        8068 => Standing(11, 130),
        28 | 29 => Standing(12, 20),
        8069 | 8070 => Standing(12, 26),
        103 => Standing(12, 54),
        8067 => Standing(12, 60),
        74 | 76 | 8049..=8052 => Standing(14, 62),
        72 | 73 | 8044..=8048 => Standing(14, 108),
        106 => Standing(15, 25),
        8100 => Standing(15, 32),
        110 => Standing(15, 35),
        98 => Standing(15, 50),
        25 => Standing(15, 128),
        78 | 79 | 8062 => Standing(15, 180),
        8102 => Standing(16, 40),
        10100..=10102 => Standing(16, 64),
        8064 => Standing(16, 72),
        97 => Standing(17, 72),
        15 => Standing(20, 16),
        88 => Standing(20, 25),
        99 => Standing(20, 40),
        34 => Standing(20, 55),
        107 | 115 => Standing(20, 64),
        254 => Standing(20, 65),
        10060 => Standing(20, 68),
        8042 | 8043 => Standing(20, 80),
        114 => Standing(22, 65),
        8020 => Standing(22, 75),
        80 | 87 => Standing(22, 100),
        10030 => Standing(25, 68),
        118 => Standing(32, 2),
        31 | 8080 => Standing(32, 64),
        120 | 121 => Standing(32, 70),
        10080 => Standing(40, 110),
        10200 => Standing(65, 115),
        92 => Hanging(4, 8),
        91 => Hanging(4, 32),
        90 => Hanging(5, 50),
        56 => Hanging(6, 50),
        71 => Hanging(6, 75),
        57 => Hanging(8, 40),
        52 | 89 => Hanging(8, 66),
        8103 => Hanging(8, 72),
        109 => Hanging(10, 100),
        108 => Hanging(11, 95),
        8065 => Hanging(56, 120),
        // Pickups, small scenery, the buried reiver, spots and starts.
        6 | 7 | 9 | 10 | 12 | 13 | 16..=23 | 30 | 32 | 33 | 36..=42 | 44..=47 | 53..=55 | 58 | 59 | 62 | 81..=84 => {
            Passable
        }
        86 | 100..=102 | 111 | 113 | 119 | 122..=124 | 140 | 3000..=3002 | 8000 | 8002..=8010 | 8030..=8041 => Passable,
        8063 | 8066 | 8071..=8077 | 8200 | 8500..=8509 | 9002..=9010 | 9014..=9021 | 9100..=9103 => Passable,
        10_000..=10_003 | 10_011 | 10_040 | 10_110 | 10_120 | 10_225 | 10_500..=10_503 => Passable,
        _ => return None,
    })
}

/// Strife.
pub(super) fn strife(number: i32) -> Option<Kind> {
    Some(match number {
        43 | 46 => Standing(3, 80),
        111 => Standing(4, 72),
        204 => Standing(6, 6),
        189 => Standing(6, 24),
        197 => Standing(8, 64),
        82 | 94 | 106 => Standing(10, 32),
        47 | 208 => Standing(10, 72),
        50 => Standing(10, 80),
        196 => Standing(11, 64),
        165 | 228 => Standing(12, 24),
        188 => Standing(12, 32),
        60 => Standing(15, 40),
        12 | 199 => Standing(15, 56),
        203 => Standing(15, 64),
        33 => Standing(15, 80),
        51 | 202 => Standing(15, 109),
        59 | 105 | 2028 => Standing(16, 16),
        163 => Standing(16, 25),
        194 => Standing(16, 32),
        35 | 56 | 160 => Standing(16, 40),
        70 => Standing(16, 48),
        113 | 213 | 214 | 229 => Standing(16, 56),
        222 => Standing(16, 72),
        55 => Standing(16, 80),
        54 | 69 | 162 | 221 | 224 => Standing(16, 128),
        209..=211 => Standing(16, 192),
        220 => Standing(17, 64),
        92 => Standing(20, 16),
        9
        | 44
        | 64..=67
        | 72..=74
        | 116
        | 130..=137
        | 141
        | 144
        | 145
        | 149..=151
        | 155..=158
        | 169
        | 172..=181
        | 200
        | 201
        | 3004 => Standing(20, 56),
        3001 | 3003 => Standing(20, 60),
        62 | 63 | 110 => Standing(20, 64),
        45 => Standing(20, 76),
        48 => Standing(20, 128),
        68 => Standing(24, 40),
        58 | 75 | 76 | 142 | 143 | 146..=148 | 167 | 168 | 231 | 232 | 3002 => Standing(24, 64),
        57 | 227 => Standing(24, 192),
        198 => Standing(25, 91),
        182 => Standing(26, 128),
        225 => Standing(32, 56),
        187 | 3005 => Standing(40, 56),
        16 => Standing(40, 110),
        71 => Standing(45, 60),
        129 => Standing(64, 64),
        26 => Standing(84, 47),
        128 => Standing(130, 200),
        161 => Hanging(16, 40),
        98 => Hanging(16, 54),
        223 => Hanging(16, 72),
        159 => Hanging(16, 128),
        117 => Hanging(20, 16),
        3006 => Hanging(23, 53),
        186 => Hanging(31, 25),
        // Starts, pickups, corpses, rubble and the spots at which a player enters from another map.
        5..=8 | 10 | 13 | 15 | 17..=25 | 27..=32 | 34 | 36..=42 | 52 | 53 | 61 | 77..=81 | 83..=86 | 90 | 91 | 93 => {
            Passable
        }
        95..=97 | 99..=104 | 107..=109 | 112 | 114 | 115 | 118..=127 | 138..=140 | 152..=154 | 164 | 166 | 170 => {
            Passable
        }
        183..=185 | 190..=193 | 195 | 205..=207 | 212 | 215..=219 | 226 | 230 | 233..=236 => Passable,
        2001..=2007 | 2010..=2012 | 2014 | 2018 | 2019 | 2024..=2027 | 2046..=2048 => Passable,
        _ => return None,
    })
}

/// What every game or port has: bridges; and starts, destinations, sounds, lights and the like, which are not solid.
pub(super) fn shared(number: i32) -> Option<Kind> {
    Some(match number {
        118 | 9991 => Standing(36, 4),
        5061 => Standing(32, 8),
        5064 => Standing(16, 8),
        5065 => Standing(8, 8),
        9990 => Standing(32, 4),
        i32::MIN..=4 | 11 | 14 | 1400..=1411 | 1500..=1505 | 4001..=4004 | 5001 | 5002 | 5004 | 5006 => Passable,
        9000 | 9001 | 9013 | 9024..=9033 | 9038..=9048 | 9070..=9083 | 9200 | 9300..=9303 | 9500..=9503 => Passable,
        9510 | 9511 | 9800..=9899 | 9982 | 9983 | 9988 | 9989 | 9992..=9999 | 14_001..=14_165 | 32_000 => Passable,
        _ => return None,
    })
}
