//! Where every mover and solid was, for a bounded number of ticks.

use crate::bounds::Bounds;
use crate::crowd::Standing;
use crate::prop::Props;
use crate::turn::Turn;
use crate::version::StoredPose;
use crate::{Clock, Layers, Mover, Prop, Solid};
use bevy_ecs::entity::EntityMapper;
use bevy_ecs::prelude::*;
use glam::DVec3;
use hulltrace::Aabb;
use serde::{Deserialize, Serialize};

/// A body that goes further than this between two poses has teleported, in units.
const LONGEST_BLEND: f64 = 192.0;

/// A body's position, stance and size at one time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredPose", into = "StoredPose")]
pub struct Pose {
    pub(crate) origin: DVec3,
    /// About the origin.
    pub(crate) size: Bounds,
    pub(crate) crouched: bool,
}

impl Pose {
    /// A pose with its origin at a point in world space. The box `size` is relative to that origin.
    pub fn new(origin: [f64; 3], size: Aabb<f64>, crouched: bool) -> Self {
        Self { origin: origin.into(), size: Bounds::of(size), crouched }
    }

    /// A pose with the same stance and size at another origin, in world space.
    #[must_use]
    pub fn moved_to(&self, origin: [f64; 3]) -> Self {
        Self { origin: origin.into(), ..*self }
    }

    /// The body's box, relative to its origin.
    pub fn size(&self) -> Aabb<f64> {
        self.size.aabb()
    }

    /// The body's origin, in world space.
    pub fn origin(&self) -> [f64; 3] {
        self.origin.into()
    }

    /// The body's box, in world space.
    pub fn bounds(&self) -> Aabb<f64> {
        self.space().aabb()
    }

    /// Whether the body is fully crouched.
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

/// The moment at the end of the tick with this number.
impl From<u64> for Moment {
    fn from(tick: u64) -> Self {
        Self::between(tick, tick, 0.0)
    }
}

/// One body at the end of a tick.
#[derive(Clone, Copy)]
pub(crate) struct Entry<T> {
    turn: Turn,
    pub(crate) entity: Entity,
    pub(crate) layers: Layers,
    pub(crate) shape: T,
}

impl<T> Entry<T> {
    #[inline]
    fn new(entity: Entity, (turn, layers): (Option<&Turn>, Option<&Layers>), shape: T) -> Self {
        Self { turn: Turn::of(entity, turn), entity, layers: layers.copied().unwrap_or_default(), shape }
    }
}

/// The bodies at the end of one tick, in the order of their turns.
#[derive(Clone, Default)]
struct Page {
    tick: Option<u64>,
    poses: Vec<Entry<Pose>>,
    props: Vec<Entry<Prop>>,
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

    fn poses(&self, tick: u64) -> Option<&[Entry<Pose>]> {
        let page = &self.pages[(tick % self.pages.len() as u64) as usize];
        (page.tick == Some(tick) && tick <= self.newest).then_some(&page.poses)
    }

    /// The props at a moment that the history holds. They change only at its end.
    pub(crate) fn props_at(&self, moment: Moment) -> &[Entry<Prop>] {
        let tick = if moment.share == 1.0 { moment.to } else { moment.from };
        &self.pages[(tick % self.pages.len() as u64) as usize].props
    }

    /// The bodies that existed at a moment, if the history holds it.
    pub(crate) fn at(&self, moment: Moment) -> Option<impl Iterator<Item = Entry<Pose>>> {
        let from = self.poses(moment.from)?;
        let to = self.poses(moment.to)?;
        let (from, share) = if moment.share == 1.0 { (to, 0.0) } else { (from, moment.share) };
        let mut later = to.iter().peekable();
        Some(from.iter().map(move |entry| {
            while later.next_if(|other| other.turn < entry.turn).is_some() {}
            let same = later.peek().filter(|other| other.entity == entry.entity);
            Entry { shape: same.map_or(entry.shape, |same| entry.shape.blend(&same.shape, share)), ..*entry }
        }))
    }

    /// Has the past know entities by the names under which they have come back.
    pub(crate) fn rename(&mut self, names: &mut impl EntityMapper) {
        for page in &mut self.pages {
            let of_poses = page.poses.iter_mut().map(|entry| &mut entry.entity);
            let of_props = page.props.iter_mut().map(|entry| &mut entry.entity);
            of_poses.chain(of_props).for_each(|entity| *entity = names.get_mapped(*entity));
        }
    }
}

pub(crate) fn record(
    clock: Res<Clock>,
    mut history: ResMut<History>,
    movers: Query<(Entity, &Mover, Standing)>,
    solids: Query<(Entity, &Solid, Standing), Without<Mover>>,
    props: Props,
) {
    history.newest = clock.tick;
    let index = (clock.tick % history.pages.len() as u64) as usize;
    let page = &mut history.pages[index];
    page.tick = Some(clock.tick);
    page.props.clear();
    page.props.extend(props.iter().map(|(entity, prop, standing)| Entry::new(entity, standing, prop.clone())));
    page.props.sort_unstable_by_key(|entry| (entry.turn, entry.entity));
    page.poses.clear();
    page.poses.reserve(movers.iter().len() + solids.iter().len());
    movers.iter().for_each(|(entity, mover, (turn, layers))| {
        if mover.is_placed() {
            let layers = if mover.is_noclip { Some(&Layers::NONE) } else { layers };
            page.poses.push(Entry::new(entity, (turn, layers), mover.pose()));
        }
    });
    for (entity, solid, standing) in solids.iter().filter(|(_, solid, _)| solid.space().is_valid()) {
        let pose = Pose { origin: solid.course.now.origin, size: solid.size, crouched: false };
        page.poses.push(Entry::new(entity, standing, pose));
    }
    page.poses.sort_unstable_by_key(|entry| (entry.turn, entry.entity));
}
