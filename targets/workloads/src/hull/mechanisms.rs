//! The workload of mechanisms: `factory`, which has one of each kind, with riders on what moves.

use super::inputs::DEPTH;
use super::{Backend, Error};
use crate::checksum::Checksum;
use crate::{Job, Meter};
use hulltrace::Scalar;
use hulltrace::baked::Baked;
use hulltrace::hull::{Entities, Level, Profile, Slot};
use hulltrace::mechanism::{Event, Mechanisms, Rider, Scene, State, Switch};
use hulltrace::movement::{Command, Movement, Player};

const TICK_MSEC: u16 = 50;
const TICKS: usize = 50;

/// Where each rider starts, and how fast it runs east: through the door and on to the lift, on the train, on the track
/// train, and on the rotator.
const RIDERS: [([i16; 3], i16); 4] =
    [([50, 0, 37], 250), ([-400, 300, 53], 0), ([110, 400, 53], 0), ([-370, -500, 53], 0)];

/// A scene whose state and entities are in borrowed arrays.
pub type BorrowedScene<'a, 'storage, S> = Scene<'a, S, &'storage mut [u32], &'storage mut [Slot<S>], DEPTH>;

/// A baked level with its entities placed and its mechanisms ready.
pub struct Playable<'a, S: Scalar> {
    level: Level<'a, S, DEPTH>,
    mechanisms: Mechanisms<'a, S>,
    state: State<S, &'a mut [u32]>,
    entities: Entities<S, &'a mut [Slot<S>]>,
}

impl<'a, S: Scalar> Playable<'a, S> {
    /// Checks a baked level, and starts it in the caller's storage.
    #[inline(never)]
    pub fn load(bytes: &'a [u8], slots: &'a mut [Slot<S>], words: &'a mut [u32]) -> Result<Self, Error> {
        let baked = Baked::new(bytes)?;
        let (level, mechanisms) = (baked.hull_level::<S, DEPTH>()?, baked.mechanisms()?);
        let mut entities = Entities::new(&level, slots);
        for entity in baked.entities::<S>() {
            entities.insert(&level, entity)?;
        }
        let state = State::new(&mechanisms, words).map_err(Error::Mechanisms)?;
        Ok(Self { level, mechanisms, state, entities })
    }

    /// The scene to run.
    pub fn scene(&mut self) -> BorrowedScene<'_, 'a, S> {
        Scene::new(&self.level, &self.mechanisms, &mut self.state, &mut self.entities)
    }
}

/// What a tick changes.
struct Game<'a, 'storage, S: Backend> {
    scene: BorrowedScene<'a, 'storage, S>,
    riders: [Rider<S>; RIDERS.len()],
    checksum: Checksum,
}

/// Times the ticks. The riders' commands come between them, and count towards the checksum.
#[inline(never)]
pub(super) fn run<S: Backend>(meter: &mut impl Meter) -> Result<(), Error> {
    let (mut slots, mut words) = ([Slot::EMPTY; 16], [0; 640]);
    let mut factory = meter.aside(|| Playable::<S>::load(S::INPUTS.factory, &mut slots, &mut words))?;
    let riders = RIDERS.map(|(origin, _)| Rider::new(Player::new(origin.map(S::from_int))));
    let mut game = Game { scene: factory.scene().with_profile(Profile::Robust), riders, checksum: Checksum::new() };
    meter.aside(|| game.scene.fire("start", Switch::Toggle, &mut |_| {}));
    for _ in 0..TICKS {
        meter.aside(|| play_commands(&mut game))?;
        meter.measure(tick, &(), &TICK_MSEC, &mut game);
        game.checksum.add_all(game.scene.state().words().iter().copied());
    }
    let were_all_moved =
        (0..RIDERS.len()).all(|rider| game.riders[rider].player.origin()[0] != riders[rider].player.origin()[0]);
    let rode_the_lift = game.riders[0].player.origin()[2] > S::from_int(64);
    meter.finish(Job { workload: "mechanism-tick", map: "factory", plain: false }, game.checksum.finish());
    if were_all_moved && rode_the_lift { Ok(()) } else { Err(Error::Missed) }
}

#[inline(never)]
fn play_commands<S: Backend>(Game { scene, riders, checksum }: &mut Game<'_, '_, S>) -> Result<(), Error> {
    for (rider, (_, speed)) in RIDERS.into_iter().enumerate() {
        // The runner stands still once the teleporter has put it on the lift.
        let speed = if riders[rider].player.origin()[0] > S::default() { speed } else { 0 };
        let command = Command::new(TICK_MSEC).moving(S::from_int(speed), S::default(), S::default());
        let report =
            scene.frame(&Movement::default(), riders, rider, &command, false, &mut |event| add(checksum, event))?;
        checksum.add_frame(&riders[rider].player, &report);
    }
    Ok(())
}

#[inline(never)]
fn tick<S: Backend>(_: &(), &msec: &u16, Game { scene, riders, checksum }: &mut Game<'_, '_, S>) {
    scene.tick(msec, riders, &mut |event| add(checksum, event));
}

fn add<S>(checksum: &mut Checksum, event: Event<S>) {
    let parties = [event.mechanism.map(|id| id.index()), event.rider];
    checksum.add_all(parties.map(|party| party.map_or(u32::MAX, |index| index as u32)));
    checksum.add(event.kind.name().bytes().map(u32::from).sum());
}
