//! The specials of Strife. Up to 141 most are Doom's, and from there on none is Boom's.

use super::doom::{self, DOOR_WAIT, GUN, LIFT_WAIT, REPEATS, SWITCH, WALK, with_monsters};
use super::meaning::{Chain, Door, Effect, Meaning, Stairs};
use super::neighbours::Direction::{Down, Up};
use super::neighbours::Goal;
use hulltrace::sector::raw::Action;

/// The last number that Strife shares with Doom.
const LAST_OF_DOOM: i32 = 141;

pub(super) fn meaning(number: i32, tag: i32) -> Meaning {
    let is_manual = matches!(
        number,
        1 | 26..=28 | 31..=34 | 117 | 118 | 144 | 156..=161 | 166 | 169 | 170 | 190 | 213 | 217 | 221 | 224 | 225 | 232
    );
    let tag_unless_manual = (!is_manual).then_some(tag);
    Meaning { effect: effect(number, tag), triggers: triggers(number), lock: lock(number), tag: tag_unless_manual }
}

fn triggers(number: i32) -> u32 {
    match number {
        180 | 182 => GUN,
        31 => with_monsters(SWITCH),
        144 => with_monsters(SWITCH) | REPEATS,
        185 | 195 | 231 => with_monsters(WALK) | REPEATS,
        174 | 178 | 179 | 183 | 197 | 200..=202 | 204 | 210 => WALK,
        52 | 145 | 150 | 175 | 184 | 186..=188 | 193 | 196 | 198 | 203 | 206 | 208 | 212 | 215 => WALK | REPEATS,
        216 | 227 | 228 | 230 => WALK | REPEATS,
        40 | 146 | 147 | 156..=158 | 162..=165 | 167 | 171 | 181 | 189 | 194 | 199 | 209 | 217 | 219..=221 => SWITCH,
        224..=226 | 235 => SWITCH,
        11 | 148 | 151..=155 | 159..=161 | 166 | 168..=170 | 172 | 173 | 176 | 177 | 190..=192 => SWITCH | REPEATS,
        205 | 207 | 211 | 213 | 214 | 223 | 229 | 232..=234 => SWITCH | REPEATS,
        ..=LAST_OF_DOOM => doom::meaning(number, 0).triggers,
        _ => 0,
    }
}

fn effect(number: i32, tag: i32) -> Effect {
    match number {
        159..=161 | 166 | 169 | 170 | 172 | 173 | 176 | 190..=192 | 223 => {
            Effect::door(Door::OpenWaitClose, 2.0, DOOR_WAIT)
        }
        99 | 134 | 136 | 151..=153 | 168 => Effect::door(Door::OpenWaitClose, 8.0, DOOR_WAIT),
        156..=158 | 171 | 217 | 221 | 224 | 225 => Effect::door(Door::Open, 2.0, 0),
        162..=164 | 167 => Effect::door(Door::Open, 8.0, 0),
        // A sliding door is drawn going sideways, while its ceiling goes up out of the way.
        144 | 207 => Effect::door(Door::OpenWaitClose, 64.0, LIFT_WAIT),

        155 => Effect::lift(Goal::NextFloor(Up), 2.0, LIFT_WAIT),
        214 => Effect::lift(Goal::LowestFloor(0.0), 1.0, 30 * 35),
        36 | 70 | 71 | 98 => Effect::floor(Down, Goal::HighestFloor(0.0), 4.0),
        58 | 92 => Effect::floor(Up, Goal::By(64.0), 1.0),
        146 | 178 => Effect::Stairs(Stairs::new(Chain::SameTexture, -16.0, 2.0)),
        44 | 72 | 179 => Effect::ceiling(Down, Goal::OwnFloor(0.0), 1.0),
        6 | 77 => Effect::crusher(Action::PERPETUAL, 0.0, 4.0),
        25 | 73 | 141 => Effect::crusher(Action::PERPETUAL, 0.0, 1.0),
        40 | 174 => Effect::split(1.0, 1.0),

        185 | 195 | 231 => Effect::Teleport { id: 0, tag },

        // Scrolling, exits, alarms, messages, and doors that no key opens.
        142 | 143 | 145 | 148..=150 | 165 | 175 | 186 | 198 | 201..=206 | 208 | 210 | 211 | 215 | 228 => {
            Effect::Nothing
        }
        ..=LAST_OF_DOOM => doom::meaning(number, tag).effect,
        // The others depend on the quests, break glass or switch off force fields.
        _ => Effect::NotRun,
    }
}

/// The key, in ZDoom's numbers for Strife.
fn lock(number: i32) -> u32 {
    match number {
        169 => 1,
        170 => 2,
        27 | 34 | 136 | 137 => 3,
        26 | 32 | 99 | 133 => 4,
        171 => 5,
        166..=168 => 6,
        172 => 7,
        173 => 8,
        176 | 177 => 9,
        28 | 33 | 151 | 154 | 158 | 159 | 164 => 10,
        134 | 135 => 11,
        153 | 157 | 160 | 163 => 12,
        189 => 13,
        191 => 14,
        190 => 15,
        192 => 16,
        152 | 156 | 161 | 162 => 17,
        220 => 18,
        219 => 19,
        224 => 20,
        225 => 21,
        217 => 23,
        221 => 24,
        223 => 26,
        _ => 0,
    }
}
