//! The movement workload: seeded play, over our world and over the plain recursive walk.

use hulltrace::Aabb;
use hulltrace::hull::Ladder;
use hulltrace::hull::{Body, Contents, Hull, Neighbourhood, Query, QueryError};
use hulltrace::movement::Surroundings;
use hulltrace::movement::{Command, Movement, Player, Report, Sweep};
use hulltrace_tests::raw_map::{RawMap, SOLID};
use hulltrace_tests::reference::{Placed, Plain};
use hulltrace_tests::replay::random_play;
use hulltrace_tests::workload::is_listed;
use hulltrace_tests::{Scene, data, seeded};
use std::hint::black_box;

const PLAYERS: usize = 32;
const TICKS: usize = 300;

/// One frame of one player.
struct Frame {
    player: Player<f32>,
    command: Command<f32>,
    /// The models that a server would list for it.
    listed: Vec<Placed>,
}

/// Three seconds of 32 players at 100 frames a second, in the order that a server runs them.
pub(crate) struct Workload {
    plain: Plain,
    scene: Scene<f32>,
    frames: Vec<Frame>,
}

impl Workload {
    /// Plays on a map of the corpus. Panics unless both worlds give the same players.
    pub(crate) fn load(name: &str) -> Self {
        let bytes = data::real_map(name);
        let (map, scene) = (RawMap::parse(&bytes), Scene::<f32>::new(&bytes));
        let (plain, models, movement) = (Plain::new(&map), scene.solid_models(), Movement::default());
        let starts = seeded::queries(name, "short")
            .into_iter()
            .map(|query| query.start)
            .filter(|&start| scene.world().test_position(Hull::Standing, start) == Ok(None));
        let mut players: Vec<_> =
            starts.take(PLAYERS).zip(0..).map(|(start, seed)| (Player::new(start), random_play(seed, 10))).collect();

        let mut frames = Vec::new();
        for _ in 0..TICKS {
            for (player, play) in &mut players {
                let listed = models
                    .iter()
                    .copied()
                    .filter(|&placed| placed.0 == 0 || is_listed(&map, placed, player.origin()))
                    .collect();
                let (mut twin, frame) = (*player, Frame { player: *player, command: play.next().unwrap(), listed });
                movement.frame(&scene.world(), player, &frame.command).unwrap();
                movement
                    .frame(&Baseline { plain: &plain, scene: &scene, listed: &frame.listed }, &mut twin, &frame.command)
                    .unwrap();
                assert_eq!(*player, twin);
                frames.push(frame);
            }
        }
        Self { plain, scene, frames }
    }

    /// The number of frames in one run.
    pub(crate) fn frames(&self) -> usize {
        self.frames.len()
    }

    /// Every frame over the plain walk, with the models listed beforehand.
    #[inline(never)]
    pub(crate) fn run_baseline(&self) {
        let movement = black_box(Movement::default());
        let mut report = Report::default();
        for Frame { player, command, listed } in &self.frames {
            let (world, mut player) = (Baseline { plain: &self.plain, scene: &self.scene, listed }, *player);
            black_box((&movement.frame_into(&world, &mut player, command, &mut report), &player, &report));
        }
    }

    /// Every frame over our world, with all models.
    #[inline(never)]
    pub(crate) fn run_ours(&self) {
        let (movement, world) = black_box((Movement::default(), self.scene.world()));
        let mut report = Report::default();
        for Frame { player, command, .. } in &self.frames {
            let mut player = *player;
            black_box((&movement.frame_into(&world, &mut player, command, &mut report), &player, &report));
        }
    }

    /// The same, with a neighbourhood that each player keeps.
    #[inline(never)]
    pub(crate) fn run_with_neighbourhoods(&self) {
        let (movement, world) = black_box((Movement::default(), self.scene.world()));
        let mut report = Report::default();
        let mut neighbourhoods = [Neighbourhood::new(); PLAYERS];
        for tick in self.frames.chunks(PLAYERS) {
            for (Frame { player, command, .. }, neighbourhood) in tick.iter().zip(&mut neighbourhoods) {
                let mut player = *player;
                let nearby = neighbourhood.around(&world, &player, command);
                black_box((&movement.frame_into(&nearby, &mut player, command, &mut report), &player, &report));
            }
        }
    }
}

/// The plain walk as a world to move in. The benchmark's maps have no ladders and no water entities.
struct Baseline<'a> {
    plain: &'a Plain,
    scene: &'a Scene<f32>,
    listed: &'a [Placed],
}

impl Surroundings<f32> for Baseline<'_> {
    fn is_robust(&self) -> bool {
        false
    }

    fn hull_box(&self, hull: Hull) -> Option<Aabb<f32>> {
        self.scene.level.view().has_hull(hull).then(|| self.scene.level.view().hull_box(hull))
    }

    fn sweep(&self, hull: Hull, start: [f32; 3], end: [f32; 3]) -> Result<Sweep<f32, (Body, Option<u32>)>, QueryError> {
        let answer = self.plain.trace::<false>(self.listed, &Query::new(hull, start, end));
        let (normal, surface) = (answer.normal, (Body::World, answer.node.try_into().ok()));
        Ok(match answer.model {
            -1 => Sweep::Clear,
            _ if answer.start_solid => Sweep::StartSolid { trapped: answer.all_solid, normal, surface },
            _ => Sweep::Hit { fraction: answer.fraction, end: answer.end, normal, surface },
        })
    }

    fn is_free(&self, hull: Hull, point: [f32; 3]) -> Result<bool, QueryError> {
        let local = |origin: [f32; 3]| [point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]];
        Ok(self.listed.iter().all(|&(model, origin)| self.plain.contents(model, hull.index(), local(origin)) != SOLID))
    }

    fn contents(&self, point: [f32; 3]) -> Result<Contents, QueryError> {
        Ok(Contents::from_code(self.plain.contents(0, 0, point)).unwrap_or(Contents::EMPTY))
    }

    fn ladder(&self, _hull: Hull, _origin: [f32; 3]) -> Result<Option<Ladder<f32>>, QueryError> {
        Ok(None)
    }
}
