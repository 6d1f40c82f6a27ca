//! A seeded stand-in for a running Quake game: monsters that walk, look and shoot among doors that move.

use super::standing_room;
use crate::engine::{Call, Change};
use crate::plain_server::PlainServer;
use crate::raw_map::RawMap;
use crate::reference::{Answer, Plain};
use crate::{Scene, random};
use fastrand::Rng;
use glam::Vec3;
use hulltrace::Aabb;
use hulltrace::hull::engine::{BodyState, Move, MoveKind, Pass, Walker};
use hulltrace::hull::{Hull, Profile, Query};

const PACKS: usize = 16;
const MONSTERS_IN_A_PACK: usize = 3;

const MONSTER: Aabb<f32> = Aabb { min: [-16.0, -16.0, -24.0], max: [16.0, 16.0, 32.0] };
const POINT: Aabb<f32> = Aabb { min: [0.0; 3], max: [0.0; 3] };

/// How far a monster walks in one turn, and how far it can step up or down.
const STRIDE: f32 = 12.0;
const STEP: f32 = 18.0;

/// How far a missile flies in one turn.
const FLIGHT: f32 = 100.0;

/// One in so many of the map's solid brush models moves.
const MODELS_FOR_EACH_DOOR: usize = 8;

/// The first `count` whole moves of the game on a Quake map, with the plain server's answers.
pub(super) fn whole_moves(raw: &RawMap, scene: &Scene<f32>, count: usize) -> Vec<Call<f32>> {
    let mut game = Game {
        walker: Walker::new(scene.level.view(), Profile::NetQuake).unwrap(),
        plain: Plain::new(raw),
        server: PlainServer::new(raw),
        rng: Rng::with_seed(5),
        changes: Vec::new(),
        calls: Vec::new(),
    };
    let models = scene.solid_models();
    let brushes = &models[1..];
    for (number, &(model, origin)) in (1..).zip(brushes) {
        game.link(number, BodyState::brush(model), origin.into());
    }
    let mut monsters = game.spawn_monsters(scene, models.len() as u32);

    let mut frame = 0u16;
    while game.calls.len() < count {
        // A door rises by 64 units and sinks again.
        let height = 4.0 * f32::from((frame % 32).min(32 - frame % 32));
        for (number, &(model, origin)) in (1..).zip(brushes).step_by(MODELS_FOR_EACH_DOOR) {
            game.link(number, BodyState::brush(model), Vec3::from(origin) + Vec3::Z * height);
        }
        for index in 0..monsters.len() {
            let enemy = monsters[(index + 1) % monsters.len()].origin;
            game.walk(&mut monsters[index]);
            game.attack(&monsters[index], enemy);
        }
        frame += 1;
    }
    game.calls.truncate(count);
    game.calls
}

struct Monster {
    /// The number of its body.
    number: u32,
    origin: Vec3,
    heading: Vec3,
}

struct Game<'a> {
    /// Only works out the bounds that a body is linked with.
    walker: Walker<'a, f32>,
    plain: Plain,
    server: PlainServer,
    rng: Rng,
    /// What has been linked since the last move.
    changes: Vec<Change<f32>>,
    calls: Vec<Call<f32>>,
}

impl Game<'_> {
    fn link(&mut self, body: u32, mut state: BodyState<f32>, origin: Vec3) {
        state.origin = origin.into();
        let linked = Some(self.walker.link_bounds(&state).unwrap());
        self.changes.push(Change { body, state: Some(state), linked });
    }

    fn link_monster(&mut self, monster: &Monster) {
        let mut state = BodyState::from_box(MONSTER);
        state.monster = true;
        self.link(monster.number, state, monster.origin);
    }

    fn any_heading(&mut self) -> Vec3 {
        Vec3::from(random::near(&mut self.rng, [0.0; 3], 1.0)).with_z(0.0).normalize_or(Vec3::X)
    }

    /// Each pack is scattered around one place, so that its monsters meet each other.
    fn spawn_monsters(&mut self, scene: &Scene<f32>, first_number: u32) -> Vec<Monster> {
        let places = standing_room(scene, PACKS).into_iter().flat_map(|place| [place; MONSTERS_IN_A_PACK]);
        let spawn = |(number, place): (u32, [f32; 3])| {
            let outwards = self.any_heading();
            let scatter = Query::new(Hull::Standing, place, (Vec3::from(place) + outwards * 128.0).into());
            let origin = scene.world().trace(&scatter).unwrap().end().into();
            let monster = Monster { number, origin, heading: -outwards };
            self.link_monster(&monster);
            monster
        };
        (first_number..).zip(places).map(spawn).collect()
    }

    /// Makes a move for a monster, and notes it.
    fn trace(&mut self, monster: &Monster, kind: MoveKind, mover: Aabb<f32>, start: Vec3, end: Vec3) -> Answer {
        let mut wanted = Move::new(start.into(), end.into(), mover);
        wanted.kind = kind;
        wanted.pass = Some(Pass::new(monster.number));
        let mut call = Call {
            changes: std::mem::take(&mut self.changes),
            wanted,
            answer: Answer::clear(wanted.end),
            contents: self.plain.contents(0, 0, wanted.start),
        };
        self.server.apply(&call);
        let answer = Answer { node: -1, ..self.server.trace(&wanted) };
        call.answer = answer;
        self.calls.push(call);
        answer
    }

    /// A monster is lowered onto the place ahead of it, and looks for the floor there. Without either it turns.
    fn walk(&mut self, monster: &mut Monster) {
        let ahead = monster.origin + monster.heading * STRIDE;
        let step = self.trace(monster, MoveKind::Normal, MONSTER, ahead + Vec3::Z * STEP, ahead - Vec3::Z * STEP);
        if step.start_solid || step.fraction == 1.0 {
            monster.heading = self.any_heading();
            return;
        }
        let feet = Vec3::from(step.end) + Vec3::Z * MONSTER.min[2];
        if self.trace(monster, MoveKind::NoMonsters, POINT, feet, feet - Vec3::Z * 2.0 * STEP).fraction == 1.0 {
            monster.heading = self.any_heading();
            return;
        }
        monster.origin = step.end.into();
        self.link_monster(monster);
    }

    /// Now and then a monster looks for its enemy, or sends a missile that way.
    fn attack(&mut self, monster: &Monster, enemy: Vec3) {
        let start = monster.origin;
        match self.rng.u8(..16) {
            0..4 => _ = self.trace(monster, MoveKind::NoMonsters, POINT, start, enemy),
            4 => {
                let end = start + (enemy - start).normalize_or(Vec3::X) * FLIGHT;
                self.trace(monster, MoveKind::Missile, POINT, start, end);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::BODIES;
    use crate::{data, raw_map};
    use hulltrace::hull::engine::{Link, Links};

    #[test]
    fn the_game_is_repeatable_meets_every_kind_of_body_and_has_the_librarys_answers() {
        let raw = RawMap { version: raw_map::QUAKE, ..RawMap::parse(&data::own_map("factory")) };
        let scene = Scene::new(&raw.bytes());
        let calls = whole_moves(&raw, &scene, 2000);
        assert_eq!(calls.len(), 2000);
        assert!(calls.iter().zip(whole_moves(&raw, &scene, 2000)).all(|(one, other)| one.wanted == other.wanted));

        let walker = Walker::new(scene.level.view(), Profile::NetQuake).unwrap();
        let mut links = Links::new(scene.level.view(), vec![Link::EMPTY; BODIES]);
        let mut states = vec![None; BODIES];
        for call in &calls {
            call.apply(&mut links, &mut states);
            let trace = walker.trace(&links, &call.wanted, |body| states[body as usize]).unwrap();
            assert_eq!(Answer::of_move(&trace), call.answer, "{:?}", call.wanted);
        }

        let first_monster = scene.solid_models().len() as i32;
        for bodies in [-1..0, 0..1, 1..first_monster, first_monster..BODIES as i32] {
            assert!(calls.iter().any(|call| bodies.contains(&call.answer.model)), "no move ends at {bodies:?}");
        }
        let relinked: usize = calls[1..].iter().map(|call| call.changes.len()).sum();
        assert!(relinked > 500, "only {relinked} bodies moved");
    }
}
