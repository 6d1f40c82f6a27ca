//! A player who runs and turns in a hull level at 60 frames a second, and now and then strafes, jumps or ducks.

#![no_std]
#![no_main]

use hulltrace::Fixed;
use hulltrace::baked::Baked;
use hulltrace::hull::{Entities, Level, Neighbourhood, Slot, World};
use hulltrace::movement::{Command, Movement, Player, Report};
use hulltrace_games::{OrFail, VARIANT, answer, below, count, in_ewram, level, timed, within};

const SLOTS: usize = 96;
const FRAMES: u32 = 1000;
const HOLD: u32 = 20;

/// The variant in which the player keeps a cache.
const WITH_NEIGHBOURHOOD: u32 = 1;

/// The keys of the next frames, and the degrees to turn in each.
fn choose_keys() -> (Command<Fixed>, Fixed) {
    let whole = |number: i32| Fixed::from_bits(number << Fixed::FRAC_NBITS);
    let keys = Command::new(17).moving(whole(400), whole(within(1) * 400), Fixed::ZERO);
    (keys.jumping(below(5) == 0).ducking(below(10) == 0), whole(within(4)))
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    let baked = Baked::trusted(level()).or_fail();
    let level: Level<'_, Fixed> = baked.hull_level().or_fail();
    let mut entities = Entities::new(&level, &mut in_ewram!(Slot<Fixed>, Slot::EMPTY, SLOTS)[..]);
    for entity in baked.entities() {
        entities.insert(&level, entity).or_fail();
    }
    let world = World::new(&level).with_entities(&entities);
    let movement = Movement::default();
    let spawn = baked.spawn_points::<Fixed>().next().or_fail();
    let [x, y, z] = spawn.origin;
    let mut player = Player::new([x, y, z + Fixed::ONE]);
    let mut yaw = spawn.yaw;
    let mut neighbourhood = Neighbourhood::new();
    let mut report = Report::default();

    for _ in 0..FRAMES / HOLD {
        let (keys, turn) = choose_keys();
        for _ in 0..HOLD {
            yaw += turn;
            let command = keys.looking(Fixed::ZERO, yaw);
            let cycles = if VARIANT == WITH_NEIGHBOURHOOD {
                timed(|| {
                    let nearby = neighbourhood.around(&world, &player, &command);
                    movement.frame_into(&nearby, &mut player, &command, &mut report).or_fail()
                })
            } else {
                timed(|| movement.frame_into(&world, &mut player, &command, &mut report).or_fail())
            };

            for length in player.origin() {
                answer(length.to_bits() as u32);
            }
            answer(report.ground().is_some().into());
            answer((!report.touches().is_empty()).into());
            count(c"frame", cycles);
        }
    }
    0
}
