//! A level with bodies of a game's own in it, written as that game would write it.

use crate::{ON_FLOOR, load, player_at, towards, yard};
use hulltrace::hull::{Body, Contents, Hull, Ladder, QueryError, World};
use hulltrace::motion::Sweep;
use hulltrace::movement::{Movement, Rules, Surface, Surroundings};
use hulltrace::{Aabb, Plane, convex};

const WALL: Body = Body::Foreign(u32::MAX);
const LADDER: Body = Body::Foreign(1);

/// The world, with a wall that fills all beyond x = 100. It has a ladder where y is positive.
struct Walled<'a>(World<'a, f32>);

impl Walled<'_> {
    fn sweep_wall(&self, hull: Hull, start: [f32; 3], end: [f32; 3]) -> Result<Sweep<f32, usize>, QueryError> {
        let mover = self.hull_box(hull).ok_or(QueryError::MissingHull(hull))?;
        convex::sweep([Plane { normal: [-1.0, 0.0, 0.0], dist: -100.0 }], &mover, start, end)
    }
}

impl Surroundings<f32> for Walled<'_> {
    fn hull_box(&self, hull: Hull) -> Option<Aabb<f32>> {
        self.0.hull_box(hull)
    }

    fn sweep(&self, hull: Hull, start: [f32; 3], end: [f32; 3]) -> Result<Sweep<f32, Surface>, QueryError> {
        Ok(match (self.0.sweep(hull, start, end)?, self.sweep_wall(hull, start, end)?) {
            (level @ Sweep::Hit { fraction: first, .. }, Sweep::Hit { fraction, .. }) if first <= fraction => level,
            (Sweep::Clear | Sweep::Hit { .. }, Sweep::Hit { fraction, end, normal, .. }) => {
                Sweep::Hit { fraction, end, normal, surface: (WALL, None) }
            }
            (level, _) => level,
        })
    }

    fn is_free(&self, hull: Hull, origin: [f32; 3]) -> Result<bool, QueryError> {
        Ok(self.0.is_free(hull, origin)? && self.sweep_wall(hull, origin, origin)? == Sweep::Clear)
    }

    fn contents(&self, point: [f32; 3]) -> Result<Contents, QueryError> {
        self.0.contents(point)
    }

    fn ladder(&self, _: Hull, [x, y, _]: [f32; 3]) -> Result<Option<Ladder<f32>>, QueryError> {
        Ok((x > 80.0 && y > 0.0).then_some(Ladder::new(LADDER, Some([-1.0, 0.0, 0.0]))))
    }
}

#[test]
fn a_foreign_body_blocks_and_is_named_under_all_rules() {
    let map = load::<f32>(&yard(&[]).bytes());
    for &rules in Rules::ALL {
        let mut player = player_at(ON_FLOOR);
        let frame = |_| Movement::for_rules(rules).frame(&Walled(map.world()), &mut player, &towards(10, 0.0)).unwrap();
        let report = (0..100).map(frame).reduce(|_, later| later).unwrap();
        assert_eq!(report.touches().iter().map(|touch| touch.body).collect::<Vec<_>>(), [WALL], "{rules}");
        assert_eq!(report.ground(), Some(Body::World));
        assert!((83.9..84.0).contains(&player.origin()[0]), "{rules}: {player:?}");
    }
}

#[test]
fn a_foreign_ladder_is_climbed_and_named() {
    let map = load::<f32>(&yard(&[]).bytes());
    let mut player = player_at([83.0, 10.0, 50.0]);
    let report = Movement::default().frame(&Walled(map.world()), &mut player, &towards(10, 0.0)).unwrap();
    assert_eq!((report.ladder_body(), report.ladder()), (Some(LADDER), None));
    assert_eq!(player.velocity(), [0.0, 0.0, 200.0]);
}
