//! Whole moves in a room of ±512, with bodies along the x axis.

use crate::{ROOM, room};
use hulltrace::hull::engine::{BodyState, Link, Links, Move, MoveKind, Pass, WORLD, Walker};
use hulltrace::hull::{Contents, Profile, QueryError, Trace};
use hulltrace::{Aabb, Scalar};
use hulltrace_tests::raw_map::{EMPTY, Model, Plane, RawMap, SOLID};
use hulltrace_tests::reference::Answer;
use hulltrace_tests::{Scene, in_both_backends, narrow};

in_both_backends!(
    the_movers_size_chooses_the_hull,
    a_start_inside_a_body_wins_over_any_hit,
    owners_and_move_types_leave_bodies_out,
    goldsrcs_options_leave_brushes_out,
    a_missile_meets_monsters_with_a_larger_box,
    a_body_is_found_by_its_linked_bounds_and_met_where_it_is,
    only_goldsrc_turns_a_brush_body,
    only_goldsrc_has_volumes,
    items_are_linked_wider_in_netquake,
    bad_moves_are_refused,
);

const ENGINES: [Profile; 2] = [Profile::NetQuake, Profile::GoldSrcEntity];

/// A level with bodies numbered from 1, each linked where it stands.
struct Game<S: Scalar> {
    scene: Scene<S>,
    profile: Profile,
    links: Links<S, [Link<S>; 8]>,
    bodies: Vec<BodyState<S>>,
}

impl<S: Scalar> Game<S> {
    fn new(map: &RawMap, profile: Profile, bodies: &[BodyState<S>]) -> Self {
        let scene = Scene::<S>::new(&map.bytes());
        let walker = Walker::new(scene.level.view(), profile).unwrap();
        let mut links = Links::new(scene.level.view(), [Link::EMPTY; 8]);
        for (body, number) in bodies.iter().zip(1..) {
            links.link(number, &walker.link_bounds(body).unwrap()).unwrap();
        }
        Self { scene, profile, links, bodies: bodies.into() }
    }

    fn walker(&self) -> Walker<'_, S> {
        Walker::new(self.scene.level.view(), self.profile).unwrap()
    }

    fn try_trace(&self, wanted: &Move<S>) -> Result<Trace<S>, QueryError> {
        self.walker().trace(&self.links, wanted, |number| Some(self.bodies[number as usize - 1]))
    }

    /// The body that a move meets, and the x at which it ends.
    fn trace(&self, wanted: &Move<S>) -> (Option<u32>, f32) {
        let trace = self.try_trace(wanted).unwrap();
        (trace.body_number(), (Answer::of(&trace).end[0] * 32.0).round() / 32.0)
    }

    fn contents(&self, x: f32) -> i32 {
        let state = |number| Some(self.bodies[number as usize - 1]);
        self.walker().point_contents(&self.links, narrow([x, 0.0, 0.0]), state).unwrap().code()
    }
}

/// A cube of ±16 on the x axis.
fn cube<S: Scalar>(x: f32) -> BodyState<S> {
    at(x, BodyState::from_box(Aabb { min: narrow([-16.0; 3]), max: narrow([16.0; 3]) }))
}

/// The room's slab of ±8, ±64, ±64 on the x axis.
fn slab<S: Scalar>(x: f32) -> BodyState<S> {
    at(x, BodyState::brush(1))
}

fn at<S: Scalar>(x: f32, mut body: BodyState<S>) -> BodyState<S> {
    body.origin = narrow([x, 0.0, 0.0]);
    body
}

fn with<T>(mut value: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut value);
    value
}

/// A point's move along the x axis, from 0 into the room's wall.
fn shot<S: Scalar>() -> Move<S> {
    with(Move::line(narrow([0.0; 3]), narrow([1024.0, 0.0, 0.0])), |shot| shot.line = false)
}

const AT_WALL: (Option<u32>, f32) = (Some(WORLD), 511.96875);

fn the_movers_size_chooses_the_hull<S: Scalar>() {
    let mut map = RawMap::empty();
    let roots = [100.0, 200.0, 300.0, 400.0].map(|wall| map.node(Plane::axial(0, wall), SOLID, EMPTY));
    map.models.push(Model { bounds: ROOM, roots });
    // The mover's lowest corner is at -1, and the hull's is lined up with it. GoldSrc leaves a point at the origin.
    for (profile, width, height, wall) in [
        (Profile::NetQuake, 2.5, 80.0, 101.0),
        (Profile::NetQuake, 3.0, 1.0, 185.0),
        (Profile::NetQuake, 32.0, 1.0, 185.0),
        (Profile::NetQuake, 32.5, 1.0, 269.0),
        (Profile::GoldSrcEntity, 8.0, 80.0, 100.0),
        (Profile::GoldSrcEntity, 8.5, 36.5, 185.0),
        (Profile::GoldSrcEntity, 36.0, 36.0, 385.0),
        (Profile::GoldSrcEntity, 36.5, 1.0, 269.0),
    ] {
        let mover = Aabb { min: narrow([-1.0, -99.0, 0.0]), max: narrow([width - 1.0, 99.0, height]) };
        let found = Game::<S>::new(&map, profile, &[]).trace(&with(shot(), |wanted| wanted.mover = mover));
        assert_eq!(found, (Some(WORLD), wall - 0.03125), "{profile:?}, {width} by {height}");
    }
}

fn a_start_inside_a_body_wins_over_any_hit<S: Scalar>() {
    for (profile, end) in [(Profile::NetQuake, 1024.0), (Profile::GoldSrcEntity, 511.96875)] {
        let game = Game::<S>::new(&room(), profile, &[cube(0.0)]);
        assert_eq!(game.trace(&shot()), (Some(1), end));

        // The second cube is in a deeper area, so it comes later. It stops the move, and the solid start is kept.
        let game = Game::<S>::new(&room(), profile, &[cube(0.0), cube(100.0)]);
        assert_eq!(game.trace(&shot()), (Some(2), 83.96875));
        assert!(game.try_trace(&shot()).unwrap().start_solid());

        let game = Game::<S>::new(&room(), profile, &[cube(0.0), cube(0.0)]);
        let trapped = game.try_trace(&with(shot(), |wanted| wanted.end = narrow([5.0, 0.0, 0.0]))).unwrap();
        assert_eq!((trapped.body_number(), trapped.all_solid()), (Some(1), true));
    }
}

fn owners_and_move_types_leave_bodies_out<S: Scalar>() {
    let passing = |pass| with(shot::<S>(), |wanted| wanted.pass = Some(pass));
    for profile in ENGINES {
        let meets = |body, wanted: &Move<S>| Game::new(&room(), profile, &[body]).trace(wanted) != AT_WALL;
        let owned = with(cube(100.0), |body| body.owner = Some(5));
        assert!(meets(owned, &shot()) && meets(owned, &passing(with(Pass::new(6), |pass| pass.owner = Some(5)))));
        assert!(!meets(owned, &passing(Pass::new(1))) && !meets(owned, &passing(Pass::new(5))));
        assert!(!meets(owned, &passing(with(Pass::new(6), |pass| pass.owner = Some(1)))));
        assert_eq!(meets(cube(100.0), &passing(Pass::new(WORLD))), profile == Profile::GoldSrcEntity);
        assert!(!meets(with(cube(100.0), |body| body.solid = false), &shot()));

        let missile = with(cube(100.0), |body| body.point_sized = true);
        assert!(meets(missile, &shot()) && !meets(missile, &passing(Pass::new(6))));
        assert!(meets(missile, &passing(with(Pass::new(6), |pass| pass.point_sized = true))));

        let sight = with(shot(), |wanted| wanted.kind = MoveKind::NoMonsters);
        assert!(meets(slab(100.0), &sight) && !meets(cube(100.0), &sight));
        assert_eq!(meets(with(cube(100.0), |body| body.pushable = true), &sight), profile == Profile::GoldSrcEntity);

        let game = Game::<S>::new(&room(), profile, &[cube(100.0)]);
        assert_eq!(game.walker().trace(&game.links, &shot(), |_| None).unwrap().body_number(), Some(WORLD));
    }
}

fn goldsrcs_options_leave_brushes_out<S: Scalar>() {
    let glass = with(slab::<S>(100.0), |body| body.see_through = true);
    let clip = with(slab::<S>(100.0), |body| body.monster_clip = true);
    let world_glass = with(glass, |body| body.world_brush = true);
    let through_glass = with(shot(), |wanted| wanted.ignore_glass = true);
    let monster_step = with(shot(), |wanted| wanted.monster_clip = true);
    let world_step = with(shot(), |wanted| {
        wanted.world_brushes_only = true;
        wanted.pass = Some(Pass::new(1));
    });
    for (body, wanted, in_netquake, in_goldsrc) in [
        (glass, shot(), true, true),
        (glass, through_glass, true, false),
        (world_glass, through_glass, true, true),
        (clip, shot(), true, false),
        (clip, monster_step, true, true),
        (glass, world_step, false, false),
        (world_glass, world_step, false, true),
    ] {
        let met = ENGINES.map(|profile| Game::new(&room(), profile, &[body]).trace(&wanted) == (Some(1), 91.96875));
        assert_eq!(met, [in_netquake, in_goldsrc], "{body:?}, {wanted:?}");
    }
}

fn a_missile_meets_monsters_with_a_larger_box<S: Scalar>() {
    let rocket = with(shot::<S>(), |wanted| wanted.kind = MoveKind::Missile);
    let beside = with(cube(100.0), |body| body.origin[1] = S::from_int(30));
    let monster = with(beside, |body| body.monster = true);
    for profile in ENGINES {
        assert_eq!(Game::new(&room(), profile, &[beside]).trace(&rocket), AT_WALL);
        let game = Game::new(&room(), profile, &[monster]);
        assert_eq!((game.trace(&shot()), game.trace(&rocket)), (AT_WALL, (Some(1), 68.96875)));
        for weakened in [with(rocket, |wanted| wanted.line = true), with(rocket, |wanted| wanted.ignore_glass = true)] {
            assert_eq!(game.trace(&weakened) == AT_WALL, profile == Profile::GoldSrcEntity);
        }
    }
}

fn a_body_is_found_by_its_linked_bounds_and_met_where_it_is<S: Scalar>() {
    for profile in ENGINES {
        let mut game = Game::<S>::new(&room(), profile, &[cube(100.0), cube(-100.0)]);
        game.bodies = vec![cube(300.0), cube(200.0)];
        assert_eq!(game.trace(&shot()), (Some(1), 283.96875));
    }
}

fn only_goldsrc_turns_a_brush_body<S: Scalar>() {
    let turned = with(slab::<S>(100.0), |body| body.angles = narrow([0.0, 90.0, 0.0]));
    let ends = ENGINES.map(|profile| Game::new(&room(), profile, &[turned]).trace(&shot()));
    assert_eq!(ends, [(Some(1), 91.96875), (Some(1), 35.96875)]);
}

fn only_goldsrc_has_volumes<S: Scalar>() {
    let mut map = room();
    let current = map.cuboid([[200.0, -9.0, -9.0], [300.0, 9.0, 9.0]], -11, map.models[0].roots[0]);
    map.models[0].roots[0] = current;
    let volume = |x, contents| {
        with(slab::<S>(x), |body| {
            body.solid = false;
            body.contents = contents;
        })
    };
    let bodies = [volume(50.0, -16), volume(100.0, -5), volume(250.0, -1), volume(520.0, -4), slab(150.0)];
    let (empty, water, solid) = (Contents::EMPTY.code(), Contents::WATER.code(), Contents::SOLID.code());
    let found = ENGINES.map(|profile| {
        let game = Game::new(&map, profile, &bodies);
        [50.0, 100.0, 109.0, 150.0, 250.0, 520.0].map(|x| game.contents(x))
    });
    assert_eq!(found, [[empty, empty, empty, empty, water, solid], [-16, -5, empty, empty, water, solid]]);
}

fn items_are_linked_wider_in_netquake<S: Scalar>() {
    let item = with(cube::<S>(0.0), |body| body.item = true);
    let corners = ENGINES.map(|profile| Game::new(&room(), profile, &[]).walker().link_bounds(&item).unwrap().max);
    assert_eq!(corners, [[31.0, 31.0, 16.0], [17.0; 3]].map(narrow));
}

fn bad_moves_are_refused<S: Scalar>() {
    let far = narrow([S::RANGE as f32, 0.0, 0.0]);
    let mut game = Game::<S>::new(&room(), Profile::GoldSrcEntity, &[slab(100.0)]);
    assert_eq!(game.try_trace(&with(shot(), |wanted| wanted.end = far)), Err(QueryError::OutOfRange));
    assert_eq!(game.try_trace(&with(shot(), |wanted| wanted.mover.min[2] = S::from_int(1))), Err(QueryError::BadMover));
    for (body, cause) in [
        (with(slab(100.0), |body| body.model = Some(2)), QueryError::NoSuchModel),
        (with(slab(100.0), |body| body.origin = far), QueryError::OutOfModelRange),
        (with(slab(100.0), |body| body.angles = far), QueryError::OutOfModelRange),
        (with(cube(100.0), |body| body.aabb.max = far), QueryError::OutOfModelRange),
    ] {
        game.bodies = vec![body];
        assert_eq!(game.try_trace(&shot()), Err(cause));
    }
    game.profile = Profile::QuakeWorld;
    assert_eq!(game.try_trace(&shot()), Err(QueryError::WrongProfile));
}
