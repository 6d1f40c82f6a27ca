//! Tile levels, seen from the side: the platformer's movement, at 60 frames a second.

use super::{Event, Fixtures, Level, Log, PlaneCache, Properties, Simulation, Step, Surface};
use crate::bounds::{Bounds, Impact};
use crate::crowd::Near;
use crate::mover::{Form, STATE_WORDS};
use crate::snapshot::Hash;
use crate::{Input, MapObject, Mover, Pace, Pose, TraceError};
use glam::DVec3;
use hulltrace::hull::Contents;
use hulltrace::objects::Object;
use hulltrace::saved::Save;
use hulltrace::tile::{self, Command, Edge, Faces, Footing, Hits, Movement, Platform, Player, Rect, World};
use hulltrace_maps::{LevelKind, TileMap};
use std::any::Any;
use std::sync::{Arc, OnceLock};

const FRAME_RATE: u32 = 60;

/// The level's units in one of ours.
const PIXEL: f64 = tile::PIXEL as f64;

/// Half of the level's own range, so that the difference of two points is in it.
const RANGE: f64 = (tile::RANGE / 2) as f64 / PIXEL;

/// The most bodies that one frame sees. One that it does not see still stops it.
const MAX_NEAR: usize = 24;

/// A share of full speed beyond this presses a button.
const DEAD_ZONE: f64 = 0.25;

/// A mover this many tiles under the level has fallen out of it.
const ABYSS: f64 = 8.0;

#[derive(Clone)]
struct TileSimulation {
    map: Arc<TileMap>,
    profile: tile::Profile,
    edge: Edge,
    movement: Movement,
}

impl Level {
    /// A tile level with constants of your own. Only the robust profile knows other bodies, so under another
    /// a frame that would end in one follows the robust rules.
    pub fn tile(map: TileMap, profile: tile::Profile, movement: Movement) -> Self {
        Self::tile_with_edge(map, profile, Edge::Open, movement)
    }

    pub(super) fn tile_with_edge(map: TileMap, profile: tile::Profile, edge: Edge, movement: Movement) -> Self {
        let level = map.level();
        let settings = movement.settings();
        let standing = |feet| Player::standing(level, feet).actor().bounds();
        let size = box_of(&standing([0; 2]));
        let tile = f64::from(level.tile_size()) / PIXEL;
        let properties = Properties {
            kind: LevelKind::Tile,
            form: Form::of(&Player::standing(level, [0; 2])),
            fingerprint: OnceLock::new(),
            run_speed: f64::from(settings.run_speed) / PIXEL * f64::from(FRAME_RATE),
            step_height: tile,
            step_rate: FRAME_RATE,
            range: RANGE,
            smallest_move: Some(1.0 / PIXEL),
            lowest: origin_of(&level.bounds()).z - ABYSS * tile,
            sizes: [size; 2],
            max_speed_gain: f64::from(settings.jump_speed) / PIXEL * f64::from(FRAME_RATE),
            max_instant_shift: DVec3::splat(tile / 4.0),
            spawn_points: map.spawn_points().iter().map(|&feet| origin_of(&standing(feet)).into()).collect(),
            spawn_yaws: map.objects().spawn_points().map(|object| object.yaw().into()).collect(),
            fixtures: Fixtures::of_objects(map.objects(), side_on),
        };
        Self::new(Box::new(TileSimulation { map: Arc::new(map), profile, edge, movement }), Arc::new(properties))
    }
}

/// An object in our space: in pixels, with z up.
fn side_on(object: &Object<'_, i32>) -> MapObject {
    let rect = object.rect();
    let [x, y, _] = object.origin().map(f64::from);
    let origin = DVec3::new(x, 0.0, -1.0 - y) / PIXEL;
    let min = DVec3::new(rect.left.into(), 0.0, -1.0 - f64::from(rect.bottom)) / PIXEL;
    let max = DVec3::new(f64::from(rect.right) + 1.0, 0.0, -f64::from(rect.top)) / PIXEL;
    // A box needs some depth, or nothing could overlap it.
    let depth = DVec3::Y * (max.x - min.x) / 2.0;
    let is_point = object.bounds().min == object.bounds().max;
    let bounds = if is_point { Bounds::POINT.moved(origin) } else { Bounds { min: min - depth, max: max + depth } };
    MapObject::new(object, origin, bounds)
}

/// The box of a mover with this rectangle, about its origin.
fn box_of(rect: &Rect) -> Bounds {
    let [width, height] = rect.size().map(|units| f64::from(units) / PIXEL);
    let corner = DVec3::new(width / 2.0, width / 2.0, height);
    Bounds { min: -corner.with_z(0.0), max: corner }
}

fn space_of(player: &Player) -> Bounds {
    let rect = player.actor().bounds();
    box_of(&rect).moved(origin_of(&rect))
}

/// The mover, standing for a player.
fn with_player(mover: &Mover, player: &Player) -> Mover {
    let [east, down] = player.velocity().map(f64::from);
    let size = box_of(&player.actor().bounds());
    let mut mover = Mover {
        origin: origin_of(&player.actor().bounds()),
        velocity: DVec3::new(east, 0.0, 0.0 - down) * f64::from(FRAME_RATE) / PIXEL,
        size,
        eye: if mover.own_size.is_some() { mover.eye } else { size.max.z * 0.75 },
        on_ground: player.footing() == Footing::Ground,
        ..*mover
    };
    // Which platform it stands on is a place in a list that lasts for one frame.
    mover.hold(&player.without_platform());
    mover
}

fn origin_of(rect: &Rect) -> DVec3 {
    let middle = f64::from(rect.left).midpoint(f64::from(rect.right) + 1.0);
    DVec3::new(middle, 0.0, -1.0 - f64::from(rect.bottom)) / PIXEL
}

/// The least box of whole units that holds `bounds`.
fn rect_of(bounds: &Bounds) -> Rect {
    let min = (bounds.min * PIXEL).floor();
    let max = (bounds.max * PIXEL).ceil();
    let max = max.max(min + 1.0);
    Rect::new(min.x as i32, -max.z as i32, (max.x - 1.0) as i32, (-min.z - 1.0) as i32)
}

fn in_range(point: DVec3) -> Option<DVec3> {
    point.abs().cmplt(DVec3::splat(RANGE)).all().then_some(point)
}

/// The buttons that an input holds in a tile level.
pub fn tile_command(input: &Input) -> Command {
    let [cos, sin, _] = input.looking(0.0, input.yaw).direction();
    let east = f64::from(input.forward) * cos + f64::from(input.side) * sin;
    let up = f64::from(input.up);
    Command::NONE
        .running(east < -DEAD_ZONE, east > DEAD_ZONE)
        .climbing(up > DEAD_ZONE, up < -DEAD_ZONE || input.duck)
        .jumping(input.jump)
}

/// Each face that was hit, with its normal.
fn normals(Hits { north, east, south, west }: Hits) -> impl Iterator<Item = DVec3> {
    let faces = [(north, DVec3::Z), (east, DVec3::X), (south, DVec3::NEG_Z), (west, DVec3::NEG_X)];
    faces.into_iter().filter(|&(face, _)| face != 0).map(|(_, normal)| normal)
}

impl TileSimulation {
    fn world(&self) -> World<'_> {
        self.map.world().with_edge(self.edge)
    }

    /// The rules at this pace. Gravity is at least one of the level's units.
    fn paced(&self, pace: Pace) -> Option<Movement> {
        let scaled = |value: u16, factor: f64| (f64::from(value) * factor).round() as u16;
        let mut settings = *self.movement.settings();
        for speed in [&mut settings.run_speed, &mut settings.climb_speed] {
            *speed = scaled(*speed, pace.speed());
        }
        settings.gravity = scaled(settings.gravity, pace.gravity()).max(1);
        Movement::new(settings).ok()
    }

    fn player(state: &[u32; STATE_WORDS]) -> Option<Player> {
        Player::from_body(state)
    }

    fn frame(
        &self,
        movement: &Movement,
        world: World<'_>,
        player: Player,
        command: &Command,
        near: Near<'_>,
    ) -> Option<Player> {
        let run = |profile| {
            let mut player = player;
            movement.frame(&world.with_profile(profile), &mut player, command).ok().map(|()| player)
        };
        let is_clear = |player: &Player| !near.overlaps(&space_of(player));
        let own = (self.profile != tile::Profile::Robust).then(|| run(self.profile)).flatten();
        own.filter(is_clear).or_else(|| run(tile::Profile::Robust))
    }
}

impl Simulation for TileSimulation {
    fn fork(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }

    fn map(&self) -> &dyn Any {
        &*self.map
    }

    fn hash_geometry(&self, hash: &mut Hash) {
        let level = self.map.level();
        hash.words([level.width() as u32, level.tile_size() as u32]);
        for tile in level.tiles() {
            let Faces { north, east, south, west, misc } = level.properties().get(tile).unwrap_or_default();
            hash.words([u32::from_le_bytes([north, east, south, west]), misc.into()]);
        }
    }

    fn describe(&self, mover: &Mover) -> Option<Mover> {
        Some(with_player(mover, &Self::player(&mover.state)?)).filter(|mover| in_range(mover.origin).is_some())
    }

    fn put(&self, mover: &Mover, origin: DVec3, velocity: DVec3) -> Option<Mover> {
        let rect = rect_of(&mover.size.moved((in_range(origin)? * PIXEL).round() / PIXEL));
        let player = if mover.is_placed() { Self::player(&mover.state)?.carried_to(rect) } else { Player::new(rect) };
        let speeds = in_range(velocity)? * PIXEL / f64::from(FRAME_RATE);
        let speeds = [speeds.x, -speeds.z].map(|speed| speed.round() as i32);
        Some(with_player(mover, &if speeds == player.velocity() { player } else { player.with_velocity(speeds) }))
    }

    fn airborne(&self, mover: &Mover) -> Option<Mover> {
        let player = Self::player(&mover.state)?;
        Some(with_player(mover, &player.with_velocity(player.velocity())))
    }

    fn contents(&self, point: DVec3) -> Contents {
        let rect = in_range(point).map(|point| rect_of(&Bounds::POINT.moved(point)));
        let Some(rect) = rect.filter(|rect| self.world().is_free(rect) == Ok(true)) else { return Contents::SOLID };
        // The top bit of `misc` is the game's own.
        match self.world().faces(self.map.level().cell_at([rect.left, rect.top])).misc & 0x7F {
            Faces::DEADLY => Contents::LAVA,
            Faces::POLE => Contents::LADDER,
            _ => Contents::EMPTY,
        }
    }

    fn holder(&self, mover: &Mover) -> Option<Surface> {
        (self.world().is_free(&rect_of(&mover.pose().space())) != Ok(true)).then_some(Surface::Level)
    }

    fn step(&self, mover: &mut Mover, step: &Step<'_>, _: &mut PlaneCache, log: &mut Log) -> Option<()> {
        let Step { input, near, .. } = *step;
        let movement = self.paced(step.pace)?;
        let mut player = Self::player(&mover.state)?;
        let command = tile_command(input);
        let mut platforms = [Platform::solid(Rect::default()); MAX_NEAR];
        let filled = platforms.iter_mut().zip(near.iter());
        let count = filled.map(|(platform, (_, body))| *platform = Platform::solid(rect_of(&body.bounds))).count();
        for _ in 0..step.count {
            let [_, was_falling_at] = player.velocity();
            player = self.frame(&movement, self.world().with_platforms(&platforms[..count]), player, &command, near)?;
            let surface = |normal: DVec3| {
                let beyond = space_of(&player).moved(-normal / PIXEL);
                let body = near.iter().find(|(_, body)| body.bounds.overlaps(&beyond));
                body.map_or(Surface::Level, |(place, _)| Surface::Body(place))
            };
            let met = normals(player.actor().hits()).filter(|&normal| !(mover.on_ground && normal == DVec3::Z));
            log.events.extend(met.map(|normal| Event::Touch(surface(normal), Some(normal))));
            // Nothing but a jump speeds up a rise through the air.
            let jumped = player.footing() == Footing::Air && player.velocity()[1] < was_falling_at.min(0);
            log.note_footing(mover, (player.footing() == Footing::Ground).then(|| surface(DVec3::Z)), jumped);
            if player.actor().is_stuck() {
                log.events.push(Event::Stuck);
            }
            *mover = with_player(mover, &player);
        }
        Some(())
    }

    fn trace(&self, start: &Pose, end: DVec3, _: &[usize]) -> Result<Option<(Impact, Option<usize>)>, TraceError> {
        in_range(start.size.min).and(in_range(start.size.max)).ok_or(TraceError::BadBox)?;
        let (from, to) = in_range(start.origin).zip(in_range(end)).ok_or(TraceError::OutOfRange)?;
        let rect = rect_of(&start.space());
        let travel = ((to - from) * PIXEL).round();
        let dx = travel.x as i32;
        let dy = -travel.z as i32;
        let trace = self.world().trace(&tile::Query::new(rect, dx, dy)).map_err(|_| TraceError::OutOfRange)?;
        let made = (trace.end().left - rect.left).abs().max((trace.end().top - rect.top).abs());
        let fraction = f64::from(made) / f64::from(dx.abs().max(dy.abs()).max(1));
        let normal = normals(trace.hits()).next().unwrap_or(-travel.with_y(0.0).normalize_or_zero());
        let impact = if trace.start_solid() { Impact::INSIDE } else { Impact { fraction, normal } };
        Ok((trace.start_solid() || trace.end() != rect.shifted(dx, dy)).then_some((impact, None)))
    }
}
