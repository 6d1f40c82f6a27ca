//! A player and ten monsters who run about a Doom level while its doors and lifts work. Then one mover is dropped at
//! hundreds of places all over the level, to find the dearest tics.

#![no_std]
#![no_main]

use core::ffi::CStr;
use hulltrace::Fixed;
use hulltrace::baked::Baked;
use hulltrace::sector::{
    Activation, Class, Command, Event, Filter, Level, Movement, Mover, Part, Query, Side, Size, Slot, State, Thing,
    ThingId, Things, Trigger, World,
};
use hulltrace_games::{OrFail, answer, below, count, in_ewram, level, timed, within};

const SLOTS: usize = 1024;
const STATE_WORDS: usize = 8192;
const MONSTERS: u32 = 10;
const MOVERS: usize = 1 + MONSTERS as usize;
const IDLE_TICS: u32 = 10;
const DOOR_TICS: u32 = 20;
const TICS: u32 = 300;
const HOLD: u32 = 15;
const DOOR_EVERY: u32 = 60;
const DROPS: u32 = 400;
const TICS_OF_A_DROP: u32 = 3;

type Actor = (Mover<Fixed>, Command<Fixed>);

struct Game {
    baked: Baked<'static>,
    level: Level<'static, Fixed>,
    state: State<Fixed, &'static mut [u32]>,
    things: Things<Fixed, &'static mut [Slot<Fixed>]>,
    movement: Movement<Fixed>,
    /// How many things the map has.
    thing_count: u32,
    next_door: u32,
}

fn units(count: i32) -> Fixed {
    Fixed::from_bits(count << Fixed::FRAC_NBITS)
}

impl Game {
    fn open() -> Self {
        let baked = Baked::new(level()).or_fail();
        let level = baked.sector_level().or_fail();
        let state = State::new(&level, &mut in_ewram!(u32, 0, STATE_WORDS)[..]).or_fail();
        let mut things = Things::new(&mut in_ewram!(Slot<Fixed>, Slot::EMPTY, SLOTS)[..]);
        for thing in baked.things() {
            things.insert(thing).or_fail();
        }
        let thing_count = baked.things::<Fixed>().len() as u32;
        Self { baked, level, state, things, movement: Movement::default(), thing_count, next_door: 0 }
    }

    fn world(&self) -> World<'_, Fixed> {
        World::new(&self.level).with_state(&self.state).with_things(&self.things)
    }

    fn thing(&self, id: ThingId) -> Thing<Fixed> {
        *self.things.get(id).or_fail()
    }

    fn add_at_spawn_point(&mut self, index: u32) -> ThingId {
        let spawn = |index: u32| self.baked.sector_spawn_points().nth(index as usize);
        let origin = spawn(index).or(spawn(0)).or_fail().origin;
        self.things.insert(Thing::new(Size::player(), origin)).or_fail()
    }

    /// The first thing of a monster's size in one tenth of the map's things, or else a new one.
    fn find_monster(&mut self, index: u32) -> ThingId {
        let tenth = index * self.thing_count / MONSTERS..(index + 1) * self.thing_count / MONSTERS;
        let found = tenth.map(ThingId::from_index).find(|&id| self.thing(id).size().radius >= units(20));
        found.unwrap_or_else(|| self.add_at_spawn_point(1 + index % 4))
    }

    /// The first is the player.
    fn add_actor(&mut self, index: usize) -> Actor {
        let (id, class, push) = match index {
            0 => (self.add_at_spawn_point(0), Class::Player, 50),
            _ => (self.find_monster(index as u32 - 1), Class::Monster, 25),
        };
        let thing = self.thing(id);
        let mover = Mover::new(thing.origin()).with_size(thing.size()).with_class(class).with_thing(id);
        (mover, Command::new().moving(units(push), Fixed::ZERO))
    }

    /// Uses one line after another, until one starts something.
    fn start_a_door(&mut self) {
        let mut lines = self.next_door..self.level.line_count() as u32;
        let starts = |&line: &u32| {
            let event = Event::new(line, Side::Front, Trigger::Use, Class::Player);
            self.state.activate(&self.level, event) == Activation::Started
        };
        self.next_door = lines.find(starts).map_or(0, |line| line + 1);
    }

    fn run_machinery(&mut self, part: &'static CStr) -> u32 {
        let cycles = timed(|| self.state.tic(&self.level, &mut self.things, drop));
        count(part, cycles);
        cycles
    }

    fn advance(&mut self, (mover, command): &mut Actor, part: &'static CStr) -> u32 {
        let Self { level, state, things, movement, .. } = self;
        let mut ground = None;
        let cycles =
            timed(|| ground = movement.play(level, state, things, mover, command, |_| true).or_fail().ground());
        for length in mover.origin() {
            answer(length.to_bits() as u32);
        }
        answer(ground.is_some().into());
        count(part, cycles);
        cycles
    }

    /// The player fires a bullet of about 1,000 units.
    fn shoot(&self, player: &Mover<Fixed>) -> u32 {
        let filter = Filter::ALL.for_class(Class::Hitscan).ignoring(player.thing().or_fail());
        let [x, y, feet] = player.origin();
        let z = feet + units(32);
        let end = [x + units(within(1000)), y + units(within(1000)), z + units(within(32))];
        let query = Query::new(Size::POINT, [x, y, z], end);
        let mut trace = None;
        let cycles = timed(|| trace = self.world().with_filter(filter).trace(&query).ok());
        answer(trace.or_fail().fraction().to_bits() as u32);
        count(c"shot", cycles);
        cycles
    }

    fn play(&mut self, actors: &mut [Actor; MOVERS]) {
        for tic in 0..TICS {
            let turns = tic % HOLD == 0;
            if tic % DOOR_EVERY == 0 {
                self.start_a_door();
            }
            actors[0].1.using = turns;
            let mut cycles = self.run_machinery(c"machinery");
            for (index, actor) in actors.iter_mut().enumerate() {
                if turns {
                    actor.1.yaw += units(within(90));
                }
                cycles += self.advance(actor, if index == 0 { c"player" } else { c"monster" });
            }
            if tic % HOLD == HOLD / 2 {
                cycles += self.shoot(&actors[0].0);
            }
            count(c"frame", cycles);
        }
    }

    /// Puts a mover's thing on the floor near any other, if it fits there.
    fn drop_somewhere(&mut self, mover: &Mover<Fixed>) -> Option<()> {
        let [x, y, _] = self.thing(ThingId::from_index(below(self.thing_count) as u32)).origin();
        let point @ [x, y] = [x + units(within(200)), y + units(within(200))];
        let world = self.world();
        let origin = [x, y, world.height(self.level.sector_at(point)?, Part::Floor, point)?];
        world.test_position(mover.size(), origin).or_fail().is_none().then_some(())?;
        self.things.place(mover.thing()?, origin).ok()
    }

    fn roam(&mut self, actor: &mut Actor) {
        for done in 0..DROPS {
            while self.drop_somewhere(&actor.0).is_none() {}
            let class = if done % 2 == 0 { Class::Player } else { Class::Monster };
            let velocity = [units(within(16)), units(within(16)), Fixed::ZERO];
            actor.0 = actor.0.with_class(class).with_velocity(velocity);
            for _ in 0..TICS_OF_A_DROP {
                self.advance(actor, c"anywhere");
            }
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    let mut game = Game::open();
    let mut actors: [Actor; MOVERS] = core::array::from_fn(|index| game.add_actor(index));
    for _ in 0..IDLE_TICS {
        game.run_machinery(c"idle");
    }
    game.start_a_door();
    for _ in 0..DOOR_TICS {
        game.run_machinery(c"door");
    }
    game.play(&mut actors);
    game.roam(&mut actors[0]);
    0
}
