//! Seeded play of small crowds among moving floors and ceilings, and a checksum of every answer that it gets.

use super::draft::Draft;
use super::random::{self, between};
use super::{number, vector};
use fastrand::Rng;
use hulltrace::Scalar;
use hulltrace::sector::{
    Body, Class, Command, Event, Filter, Level, Movement, Mover, Part, Report, ShiftError, Side, Size, Slot, State,
    Thing, Things, Trigger, World,
};
use hulltrace_maps::SectorMap;

const TICS: usize = 24;
const MOVERS: usize = 6;

/// Things far outside the level, which change no answer. With so many, a door looks up its things by their cells.
const BYSTANDERS: usize = 120;

/// The sectors of [`rubble`] along each side.
const PLOTS: usize = 14;

/// A level of small sectors at many heights, with holes, shut doors, flagged lines and lines that call lifts. Each
/// sector is about `width` units wide.
pub fn rubble(seed: u64, width: i32) -> Draft {
    let rng = &mut Rng::with_seed(seed);
    let mut jitter = || if rng.u8(..3) == 0 { rng.i32(-width / 4..=width / 4) } else { 0 };
    let corners: [[_; PLOTS + 1]; PLOTS + 1] =
        std::array::from_fn(|x| std::array::from_fn(|y| [x, y].map(|at| f64::from(at as i32 * width + jitter()))));
    let mut draft = Draft::default();
    for (x, y) in (0..PLOTS).flat_map(|x| (0..PLOTS).map(move |y| (x, y))) {
        let outline = [corners[x][y], corners[x][y + 1], corners[x + 1][y + 1], corners[x + 1][y]];
        let floor = rng.choice([0, 0, 0, 0, 0, 0, 8, 8, 16, 24, 25, 48, -8, -32]).unwrap();
        let ceiling = match rng.u8(..40) {
            0 => continue,
            1 => floor,
            2 => floor + 56,
            3 => 72,
            _ => 256,
        };
        let sector = draft.sector(&outline, floor, ceiling);
        draft.sectors[sector].set("id", rng.u8(1..20));
    }
    for line in &mut draft.lines {
        match rng.u8(..60) {
            0 => line.fields.flags("blocking"),
            1 => line.fields.flags("blockmonsters"),
            2 => line.fields.flags("jumpover"),
            3 | 4 => line.fields.special(62, &[rng.i32(1..20), 32, 4]).flags("playercross monstercross repeatspecial"),
            5 => line.fields.special(12, &[rng.i32(1..20), 64, 4]).flags("playeruse playerpush repeatspecial"),
            _ => continue,
        };
    }
    draft
}

/// Plays this many short games, each near one random line, and returns the checksum. Fails if a tic differs
/// from the same tic without its shortcuts.
pub fn play<S: Scalar>(map: &SectorMap<S>, seed: u64, games: usize) -> u64 {
    let mut rng = Rng::with_seed(seed);
    let mut checksum = Checksum(0);
    for game in 0..games {
        let (state, things) = (map.new_state(), map.new_things(MOVERS + BYSTANDERS));
        Game { level: map.level(), state, things, rng: &mut rng, checksum: &mut checksum }.play(game % 2 * BYSTANDERS);
    }
    checksum.0
}

struct Game<'a, S: Scalar> {
    level: &'a Level<'a, S>,
    state: State<S, Vec<u32>>,
    things: Things<S, Vec<Slot<S>>>,
    rng: &'a mut Rng,
    checksum: &'a mut Checksum,
}

impl<S: Scalar> Game<'_, S> {
    fn play(&mut self, bystanders: usize) {
        let world = World::new(self.level);
        let middle = random::free_point(self.rng, &world, Size::player());
        let middle = middle.unwrap_or_else(|| random::point(self.rng, &world, Size::player()));
        let mut movers = [(); MOVERS].map(|()| (self.add_mover(middle), Command::new()));
        let involved = self.things.iter().count();
        for _ in 0..bystanders {
            self.things.insert(Thing::new(Size::player(), vector([-16_000, -16_000, 0]))).unwrap();
        }
        for _ in 0..4 {
            let line = self.rng.u32(..self.level.line_count() as u32);
            self.state.activate(self.level, Event::new(line, Side::Front, Trigger::Use, Class::Player));
        }
        for tic in 0..TICS {
            if tic == TICS / 2 {
                self.save_and_load();
            }
            self.state.tic(self.level, &mut self.things, |crush| self.checksum.add(crush.thing.index() as u64));
            self.shift_a_plane(movers[tic % MOVERS].0.origin());
            for (mover, command) in &mut movers {
                if tic == 0 || self.rng.u8(..8) == 0 {
                    *command = self.command();
                }
                self.compare_with_plain_tic(mover, command);
                let played =
                    Movement::default().play(self.level, &mut self.state, &mut self.things, mover, command, |_| true);
                played.iter().for_each(|report| self.checksum.add_report(report, self.level));
                self.checksum.add_all(mover.to_words());
            }
            self.sweep_from(&movers[tic % MOVERS].0);
        }
        self.checksum.add_all(self.state.words().iter().copied());
        self.things.iter().take(involved).for_each(|(_, thing)| self.checksum.add_numbers(thing.origin()));
    }

    /// What was moving must go on in a state that has only been given the words.
    fn save_and_load(&mut self) {
        let mut loaded = State::new(self.level, vec![0; self.level.state_words()]).unwrap();
        loaded.load(self.level, self.state.words()).unwrap();
        self.state = loaded;
    }

    fn compare_with_plain_tic(&self, mover: &Mover<S>, command: &Command<S>) {
        let world = World::new(self.level).with_state(&self.state).with_things(&self.things);
        let [quick, plain] = [world, world.without_shortcuts()].map(|world| {
            let mut moved = *mover;
            (Movement::default().frame(&world, &mut moved, command), moved.to_words())
        });
        assert_eq!(quick, plain, "{mover:?} {command:?}");
    }

    /// Many start on whole units and on the floor, where they touch walls and one another exactly.
    fn add_mover(&mut self, middle: [S; 3]) -> Mover<S> {
        let rng = &mut *self.rng;
        let grain = rng.choice([8.0, 8.0, 1.0, 1.0 / 64.0, 1.0 / 4096.0]).unwrap();
        let limit = f64::from(S::RANGE - 1);
        let mut beside = |at: S| ((at.into() + between(rng, -48.0..48.0)) / grain).round() * grain;
        let [x, y] = [middle[0], middle[1]].map(|at| number::<S>(beside(at).clamp(-limit, limit)));
        let sector = self.level.sector_at([x, y]).filter(|_| rng.u8(..4) != 0);
        let floor = sector.and_then(|sector| World::new(self.level).height(sector, Part::Floor, [x, y]));
        let origin = [x, y, floor.unwrap_or(middle[2])];

        let size = if rng.bool() { Size::player() } else { random::size(rng) };
        let class = rng.choice([Class::Player, Class::Player, Class::Monster, Class::Monster, Class::Floater]).unwrap();
        let speed = rng.choice([0.0, 0.0, 8.0, 30.0, 300.0]).unwrap();
        let velocity = vector([speed, speed, speed / 4.0].map(|most| most * between(rng, -1.0..1.0)));
        let mover = Mover::new(origin).with_size(size).with_class(class).with_velocity(velocity);
        if rng.u8(..4) == 0 { mover } else { mover.with_thing(self.things.insert(Thing::new(size, origin)).unwrap()) }
    }

    fn command(&mut self) -> Command<S> {
        let rng = &mut *self.rng;
        let yaw = if rng.bool() { f64::from(rng.u8(..8)) * 45.0 } else { between(rng, 0.0..360.0) };
        let [forward, side] = [[50, 50, 25, 0], [0, 0, 0, 40]].map(|pushes| number(rng.choice(pushes).unwrap()));
        Command::new().looking(number(yaw)).moving(forward, side).jumping(rng.u8(..8) == 0).using(rng.u8(..4) == 0)
    }

    /// Moves the floor or the ceiling at a point, in every other tic or so.
    fn shift_a_plane(&mut self, [x, y, _]: [S; 3]) {
        let Some(sector) = self.level.sector_at([x, y]).filter(|_| self.rng.bool()) else { return };
        let part = if self.rng.bool() { Part::Floor } else { Part::Ceiling };
        let now = World::new(self.level).with_state(&self.state).height(sector, part, [x, y]).unwrap();
        let rise = self.rng.choice([-64.0, -8.0, -2.0, -0.01, 0.0, 0.01, 1.0, 4.0, 8.0]).unwrap();
        let outcome = self.state.shift(self.level, &mut self.things, sector, part, number(now.into() + rise));
        self.checksum.add(match outcome {
            Ok(()) => 0,
            Err(ShiftError::Crush(crush)) => 2 + crush.thing.index() as u64,
            Err(_) => 1,
        });
    }

    fn sweep_from(&mut self, mover: &Mover<S>) {
        let filter = Filter::ALL.for_class(self.rng.choice(Class::ALL).unwrap());
        let filter = mover.thing().map_or(filter, |id| filter.ignoring(id));
        let world = World::new(self.level).with_state(&self.state).with_things(&self.things).with_filter(filter);
        for (size, longest) in [(mover.size(), 1.0), (mover.size(), 40.0), (mover.size(), 300.0), (Size::POINT, 2000.0)]
        {
            let trace = world.trace(&random::move_from(self.rng, size, mover.origin(), 0.0..longest)).unwrap();
            self.checksum.add_numbers(trace.end());
            self.checksum.add_numbers(trace.normal().unwrap_or_default());
            self.checksum.add_numbers([trace.fraction()]);
            self.checksum.add_body(trace.hit());
            self.checksum.add_all(trace.line());
        }
        self.checksum.add_numbers(world.push_out(mover.size(), mover.origin()).unwrap().unwrap_or_default());
    }
}

/// Every step can be undone, so one changed answer always changes the sum.
struct Checksum(u64);

impl Checksum {
    fn add(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    }

    fn add_all(&mut self, words: impl IntoIterator<Item = u32>) {
        words.into_iter().for_each(|word| self.add(word.into()));
    }

    fn add_numbers<const N: usize>(&mut self, numbers: [impl Into<f64>; N]) {
        numbers.into_iter().for_each(|number| self.add(number.into().to_bits()));
    }

    fn add_body(&mut self, body: Option<Body>) {
        self.add_all(match body {
            None => [0, 0],
            Some(Body::Floor(sector)) => [1, sector],
            Some(Body::Ceiling(sector)) => [2, sector],
            Some(Body::Slab(control)) => [3, control],
            Some(Body::Wall(line)) => [4, line],
            Some(Body::Polyobject(index)) => [5, index],
            Some(Body::Thing(id)) => [6, id.index() as u32],
            Some(_) => [7, 0],
        });
    }

    fn add_report<S: Scalar>(&mut self, report: &Report<S>, level: &Level<'_, S>) {
        report.events(level).for_each(|event| self.add_all([event.line, event.side as u32, event.trigger as u32]));
        report.touches().for_each(|body| self.add_body(Some(body)));
        self.add_body(report.ground());
        self.add_all([report.jumped(), report.stuck(), report.teleported().is_some()].map(u32::from));
    }
}
