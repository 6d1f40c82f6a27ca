//! Where every mover and solid was, for a bounded number of ticks.

use crate::bounds::Bounds;
use crate::prop::Props;
use crate::{Clock, Mover, Prop, Solid};
use bevy_ecs::prelude::*;
use glam::DVec3;
use hulltrace::Aabb;

/// A body that goes further than this between two poses has teleported, in units.
const LONGEST_BLEND: f64 = 192.0;

/// A body's position, stance and size at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub(crate) origin: DVec3,
    /// About the origin.
    pub(crate) size: Bounds,
    pub(crate) crouched: bool,
}

impl Pose {
    /// In world space.
    pub fn origin(&self) -> [f64; 3] {
        self.origin.into()
    }

    /// Its box, in world space.
    pub fn bounds(&self) -> Aabb<f64> {
        self.space().aabb()
    }

    /// Whether it is fully crouched.
    pub fn is_crouched(&self) -> bool {
        self.crouched
    }

    /// The pose a `share` of the way to a later one, from 0 to 1. The underside of the box moves evenly; the
    /// stance and size change only at 1, and so does the position after a teleport.
    #[must_use]
    pub fn blend(&self, later: &Self, share: f64) -> Self {
        let travel = later.origin - self.origin + DVec3::Z * (later.size.min.z - self.size.min.z);
        match share {
            1.0.. => *later,
            _ if travel.length_squared() > LONGEST_BLEND * LONGEST_BLEND => *self,
            _ => Self { origin: self.origin + travel * share, ..*self },
        }
    }

    pub(crate) fn space(&self) -> Bounds {
        self.size.moved(self.origin)
    }
}

/// A time in the past: the end of a tick, or what a client drew between two snapshots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub(crate) from: u64,
    pub(crate) to: u64,
    pub(crate) share: f64,
}

impl Moment {
    /// A `share`, from 0 to 1, of the way from the end of one tick to the end of another. Poses there are
    /// those of [`Pose::blend`].
    pub fn between(from: u64, to: u64, share: f64) -> Self {
        Self { from, to, share: if share > 0.0 { share.min(1.0) } else { 0.0 } }
    }
}

/// The end of this tick.
impl From<u64> for Moment {
    fn from(tick: u64) -> Self {
        Self::between(tick, tick, 0.0)
    }
}

/// The bodies at the end of one tick, in the order of their entities.
#[derive(Clone, Default)]
struct Page {
    tick: Option<u64>,
    poses: Vec<(Entity, Pose)>,
    props: Vec<(Entity, Prop)>,
}

#[derive(Resource)]
pub(crate) struct History {
    pages: Vec<Page>,
    newest: u64,
}

impl History {
    /// With room for the present and this many ticks before it.
    pub(crate) fn new(ticks: u32) -> Self {
        Self { pages: vec![Page::default(); ticks as usize + 1], newest: 0 }
    }

    pub(crate) fn newest(&self) -> u64 {
        self.newest
    }

    fn poses(&self, tick: u64) -> Option<&[(Entity, Pose)]> {
        let page = &self.pages[(tick % self.pages.len() as u64) as usize];
        (page.tick == Some(tick) && tick <= self.newest).then_some(&page.poses)
    }

    /// The props at a moment that the history holds. They change only at its end.
    pub(crate) fn props_at(&self, moment: Moment) -> &[(Entity, Prop)] {
        let tick = if moment.share == 1.0 { moment.to } else { moment.from };
        &self.pages[(tick % self.pages.len() as u64) as usize].props
    }

    /// The bodies that existed at a moment, if the history holds it.
    pub(crate) fn at(&self, moment: Moment) -> Option<impl Iterator<Item = (Entity, Pose)>> {
        let from = self.poses(moment.from)?;
        let to = self.poses(moment.to)?;
        let (from, share) = if moment.share == 1.0 { (to, 0.0) } else { (from, moment.share) };
        let mut later = to.iter().peekable();
        Some(from.iter().map(move |&(entity, pose)| {
            while later.next_if(|other| other.0.index_u32() < entity.index_u32()).is_some() {}
            (entity, later.peek().filter(|other| other.0 == entity).map_or(pose, |other| pose.blend(&other.1, share)))
        }))
    }
}

pub(crate) fn record(
    clock: Res<Clock>,
    mut history: ResMut<History>,
    movers: Query<(Entity, &Mover)>,
    solids: Query<(Entity, &Solid), Without<Mover>>,
    props: Props,
) {
    history.newest = clock.tick;
    let index = (clock.tick % history.pages.len() as u64) as usize;
    let page = &mut history.pages[index];
    page.tick = Some(clock.tick);
    page.props.clear();
    page.props.extend(props.iter().map(|(entity, prop)| (entity, prop.clone())));
    page.props.sort_unstable_by_key(|(entity, _)| entity.index_u32());
    page.poses.clear();
    page.poses.reserve(movers.iter().len() + solids.iter().len());
    let movers = movers.iter().filter(|(_, mover)| mover.is_placed());
    page.poses.extend(movers.map(|(entity, mover)| (entity, mover.pose())));
    for (entity, solid) in solids.iter().filter(|(_, solid)| solid.space().is_valid()) {
        page.poses.push((entity, Pose { origin: solid.course.now.origin, size: solid.size, crouched: false }));
    }
    page.poses.sort_unstable_by_key(|(entity, _)| entity.index_u32());
}
