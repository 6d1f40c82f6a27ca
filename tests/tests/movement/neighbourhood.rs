//! The shortcuts near a player change no bit, whether they last for one frame or are kept.

use fastrand::Rng;
use hulltrace::hull::{Contents, Entities, Entity, Hull, Ladder, Neighbourhood, Profile, QueryError, Slot, World};
use hulltrace::motion::Sweep;
use hulltrace::movement::{Command, Movement, Player, Rules, Surface, Surroundings};
use hulltrace::{Aabb, Scalar};
use hulltrace_tests::data::{own_map, real_map};
use hulltrace_tests::replay::random_play;
use hulltrace_tests::{Scene, in_both_backends, narrow, random, widen};

in_both_backends!(
    doors_may_move_under_a_neighbourhood,
    random_trees_give_the_same_frames,
    a_neighbourhood_notices_another_level,
    a_player_out_of_range_is_refused_alike,
);

/// A world that is asked each question by itself.
struct Unaided<'a, S: Scalar>(&'a World<'a, S>);

impl<S: Scalar> Surroundings<S> for Unaided<'_, S> {
    fn is_robust(&self) -> bool {
        self.0.is_robust()
    }

    fn hull_box(&self, hull: Hull) -> Option<Aabb<S>> {
        self.0.hull_box(hull)
    }

    fn sweep(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, Surface>, QueryError> {
        self.0.sweep(hull, start, end)
    }

    fn is_free(&self, hull: Hull, origin: [S; 3]) -> Result<bool, QueryError> {
        self.0.is_free(hull, origin)
    }

    fn contents(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        self.0.contents(point)
    }

    fn ladder(&self, hull: Hull, origin: [S; 3]) -> Result<Option<Ladder<S>>, QueryError> {
        Surroundings::ladder(self.0, hull, origin)
    }
}

/// Runs a frame in all three ways, and returns whether the player touched anything.
fn frame<S: Scalar>(
    movement: &Movement<S>,
    world: &World<'_, S>,
    neighbourhood: &mut Neighbourhood<S>,
    player: &mut Player<S>,
    command: &Command<S>,
) -> bool {
    let before = *player;
    let expected = movement.frame(&Unaided(world), player, command);
    let (mut once, mut kept) = (before, before);
    let reports = [
        movement.frame(world, &mut once, command),
        movement.frame(&neighbourhood.around(world, &kept, command), &mut kept, command),
    ];
    for (found, report) in [once, kept].iter().zip(reports) {
        let is_same = found == player && report == expected && origin_bits(found) == origin_bits(player);
        assert!(is_same, "{:?}, {before:?}, {command:?}: {found:?}, {report:?}", world.profile());
    }
    expected.is_ok_and(|report| !report.touches().is_empty())
}

fn origin_bits<S: Scalar>(player: &Player<S>) -> [u64; 3] {
    widen(player.origin()).map(f64::to_bits)
}

/// Plays from a start under a seeded choice of rules, profile and frame length, while brush models, boxes and volumes
/// keep crossing the player's way. Returns the frames in which it touched something.
fn play<S: Scalar>(scene: &Scene<S>, start: [f32; 3], seed: u64, frames: usize) -> usize {
    let mut rng = Rng::with_seed(seed);
    let level = scene.level.view();
    let movement = Movement::for_rules(Rules::ALL[seed as usize % Rules::ALL.len()]);
    let profile = Profile::ALL[seed as usize % Profile::ALL.len()];
    let mut entities = Entities::new(level, vec![Slot::EMPTY; scene.entities.iter().count() + 1]);
    for (_, entity) in scene.entities.iter() {
        entities.insert(level, *entity).unwrap();
    }
    let block = Entity::from_box(Aabb { min: narrow([-12.0; 3]), max: narrow([12.0; 3]) });
    let door = entities.insert(level, block).unwrap();

    let (mut player, mut neighbourhood) = (Player::new(narrow(start)), Neighbourhood::new());
    let commands = random_play(seed, [10, 10, 17, 33, 120][rng.usize(..5)]).take(frames);
    let touches = commands.filter(|command| {
        if rng.u8(..8) == 0 {
            let origin = widen(player.origin()).map(|length| (length as f32).clamp(-8000.0, 8000.0));
            let place = random::near(&mut rng, origin, 90.0);
            let model = rng.u32(..level.model_count() as u32);
            let [min, _] = level.model_bounds(model).map(|bounds| [bounds.min, bounds.max].map(widen)).unwrap();
            let moved = match model {
                0 => block.with_origin(narrow(place)),
                _ => Entity::brush(model).with_origin(narrow([0, 1, 2].map(|axis| place[axis] - min[axis] as f32))),
            };
            let filling = [Contents::SOLID, Contents::SOLID, Contents::WATER, Contents::LADDER][rng.usize(..4)];
            entities.set(level, door, moved.with_contents(filling)).unwrap();
        }
        let world = World::new(level).with_entities(&entities).with_profile(profile);
        frame(&movement, &world, &mut neighbourhood, &mut player, command)
    });
    touches.count()
}

fn spawn_points<S: Scalar>(scene: &Scene<S>) -> Vec<[f32; 3]> {
    let players = scene.bsp.entities().iter().filter(|entity| entity.class().starts_with("info_player"));
    players.map(|entity| entity.origin()).map(|[x, y, z]| [x, y, z + 1.0]).collect()
}

fn doors_may_move_under_a_neighbourhood<S: Scalar>() {
    for budget in [0, 300_000] {
        let scene = Scene::<S>::with_budget(&own_map("course"), budget);
        let starts = spawn_points(&scene).into_iter().cycle();
        let touches: usize = (0..15).zip(starts).map(|(seed, start)| play(&scene, start, seed, 600)).sum();
        assert!(touches > 300, "{touches}");
    }
}

/// Such trees have slivers, water, and more planes near a player than a neighbourhood holds.
fn random_trees_give_the_same_frames<S: Scalar>() {
    let mut touches = 0;
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let radius = [100.0, 400.0][seed as usize % 2];
        let map = random::map(&mut rng, [0.0; 3], radius, 2);
        let scene = Scene::<S>::with_budget(&map.bytes(), [0, 0, 0, 20_000][seed as usize % 4]);
        touches += (0..8).map(|_| play(&scene, random::near(&mut rng, [0.0; 3], radius), seed, 60)).sum::<usize>();
    }
    assert!(touches > 1000, "{touches}");
}

fn a_neighbourhood_notices_another_level<S: Scalar>() {
    let scenes = ["course", "pixelwalk"].map(|name| Scene::<S>::with_budget(&own_map(name), 0));
    let mut player = Player::new(narrow(spawn_points(&scenes[0])[0]));
    let mut neighbourhood = Neighbourhood::new();
    for (scene, command) in scenes.iter().cycle().zip(random_play(1, 10)).take(100) {
        frame(&Movement::default(), &scene.world(), &mut neighbourhood, &mut player, &command);
    }
}

fn a_player_out_of_range_is_refused_alike<S: Scalar>() {
    let scene = Scene::<S>::with_budget(&own_map("course"), 0);
    for length in [-32_767.0, -16_383.0, 8190.0, 16_383.0, 32_767.0] {
        for speed in [-32_767.0, 4000.0] {
            let mut player = Player::new(narrow([length; 3])).with_velocity(narrow([speed; 3]));
            frame(&Movement::default(), &scene.world(), &mut Neighbourhood::new(), &mut player, &Command::new(50));
        }
    }
}

#[test]
#[ignore = "needs HULLTRACE_CORPUS"]
fn real_maps_give_the_same_frames() {
    for (map, budget) in [("lq_e1m2", 0), ("lq_e1m2", 1_000_000), ("nzp_hangar", 0)] {
        let scene = Scene::<f32>::with_budget(&real_map(map), budget);
        let starts = spawn_points(&scene).into_iter().cycle();
        let touches: usize = (0..30).zip(starts).map(|(seed, start)| play(&scene, start, seed, 1000)).sum();
        assert!(touches > 1000, "{map}: {touches}");
    }
}
