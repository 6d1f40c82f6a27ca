//! A hull level as it starts: its properties, and what is to be spawned for it.

use super::HullSimulation;
use super::brushes::Brushes;
use super::coarse::CoarseMap;
use super::machinery::Running;
use crate::bounds::{Bounds, widen};
use crate::level::{Fixtures, MechanismFixture, Properties};
use crate::mover::Form;
use crate::{Level, MapObject, Mechanism};
use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::hull::{Hull, Profile};
use hulltrace::mechanism::Kind;
use hulltrace::movement::{Movement, Player};
use hulltrace_maps::{HullMap, LevelKind, bsp};
use std::sync::{Arc, OnceLock};

/// A mover this far under the level has fallen out of it, in units.
const ABYSS: f64 = 1024.0;

/// The kinds of mechanism that are volumes which notice movers.
const TRIGGERS: [Kind; 6] = [Kind::Push, Kind::Gravity, Kind::Friction, Kind::Teleport, Kind::Trigger, Kind::Zone];

/// What moves in a hull level.
pub(in crate::level) enum Moving {
    /// The map's own mechanisms, which the core runs.
    Mechanisms,
    /// The doors and triggers of version 1 of the rules, as components. There may be none.
    Version1(bsp::Mechanisms),
}

impl Level {
    /// A hull level from its parts; [`Level::load`] is simpler. The `mechanisms` come from
    /// [`Bsp::mechanisms`](hulltrace_maps::bsp::Bsp::mechanisms); with the default, nothing moves by itself. With any
    /// others, a map that was spawned runs all of its own instead.
    ///
    /// Unless the map's placement chose an order, brush models are tested in the server's, as after [`Level::load`].
    pub fn hull<S: Scalar>(
        map: HullMap<S>,
        mechanisms: bsp::Mechanisms,
        profile: Profile,
        movement: Movement<S>,
    ) -> Self {
        let is_still = mechanisms.doors.is_empty() && mechanisms.triggers.is_empty();
        let moving =
            if is_still || map.mechanisms().is_empty() { Moving::Version1(mechanisms) } else { Moving::Mechanisms };
        Self::hull_with(map.in_server_order_by_default(), moving, profile, movement)
    }

    pub(in crate::level) fn hull_with<S: Scalar>(
        map: HullMap<S>,
        moving: Moving,
        profile: Profile,
        movement: Movement<S>,
    ) -> Self {
        let level = map.level();
        let settings = movement.settings();
        let sizes = [Hull::Standing, Hull::Crouched].map(|hull| Bounds::of(level.hull_box(hull)));
        let brushes = Brushes::new(&map);
        let mut fixtures = Fixtures::of_objects(map.objects(), MapObject::in_space);
        fixtures.brushes = brushes.own_ids.iter().filter_map(|&id| brushes.component(id)).collect();
        match moving {
            Moving::Mechanisms => fixtures.mechanisms = mechanism_fixtures(&map, &brushes),
            Moving::Version1(mechanisms) => fixtures.version_1 = mechanisms,
        }
        let running = (!fixtures.mechanisms.is_empty()).then(|| Running::new(&map));

        let speeds = [settings.max_speed, settings.jump_speed, settings.climb_speed, settings.ladder_jump_speed];
        let properties = Properties {
            kind: LevelKind::Hull,
            form: Form::of(&Player::new([S::default(); 3])),
            fingerprint: OnceLock::new(),
            run_speed: settings.max_speed.into(),
            step_height: settings.step_height.into(),
            step_rate: 1000,
            range: S::RANGE.into(),
            smallest_move: None,
            lowest: level.model_bounds(0).map_or(0.0, |bounds| bounds.min[2].into()) - ABYSS,
            sizes,
            max_speed_gain: speeds.map(Into::into).into_iter().fold(0.0, f64::max),
            // Standing up raises the head by 36 units.
            max_instant_shift: DVec3::new(0.25, 0.25, settings.step_height.into().max(36.0) + 2.0),
            spawn_points: map.spawn_points().iter().map(|point| widen(point.origin).into()).collect(),
            spawn_yaws: map.spawn_points().iter().map(|point| point.yaw.into()).collect(),
            fixtures,
        };
        let untriggered = Arc::new(CoarseMap::of_triggers(level, map.mechanisms()).unwrap_or_default());
        let simulation = HullSimulation { map: Arc::new(map), profile, movement, sizes, untriggered, brushes, running };
        Self::new(Box::new(simulation), Arc::new(properties))
    }
}

fn mechanism_fixtures<S: Scalar>(map: &HullMap<S>, brushes: &Brushes<S>) -> Vec<MechanismFixture> {
    let mechanisms = map.mechanisms();
    let volume = |id| {
        let bounds = Bounds::of(map.level().model_bounds(mechanisms.model(id)?)?);
        Some(bounds.moved(widen(map.state().pose(mechanisms, id)?.origin)))
    };
    let fixture = |id| {
        let kind = mechanisms.kind(id)?;
        Some(MechanismFixture {
            component: Mechanism::new(id, kind, mechanisms.name(id)),
            brush: mechanisms.entity(id).and_then(|entity| brushes.own_ids.binary_search(&entity).ok()),
            object: mechanisms.source(id),
            is_door: mechanisms.ends(id).is_some(),
            trigger: volume(id).filter(|_| TRIGGERS.contains(&kind)),
        })
    };
    mechanisms.ids().filter_map(fixture).collect()
}
