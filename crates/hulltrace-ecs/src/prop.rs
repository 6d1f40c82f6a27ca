//! Bodies with the true shape of a mesh.

use crate::bounds::{Bounds, Impact, MARGIN, narrow, widen};
use bevy_ecs::prelude::*;
use glam::DVec3;
use hulltrace::Aabb;
use hulltrace::movement::Sweep;
use hulltrace::shape::{Instance, Pose, PoseError};
use hulltrace_maps::shape::OwnedShape;
use std::sync::Arc;

/// An instance of a [shape](hulltrace::shape), which blocks movers and traces with its triangles. In a tile level
/// movers meet the box around it. It is ignored on an entity that is a [`Mover`](crate::Mover) or a
/// [`Solid`](crate::Solid).
///
/// A mover that a new pose lands on is pushed out by the shortest way. If there is no room that way, the prop does
/// not block it until it has walked out. A prop carries nobody.
///
/// ```
/// use hulltrace::shape::Pose;
/// use hulltrace_ecs::Prop;
/// use hulltrace_maps::builtin;
/// use hulltrace_maps::shape::{Mesh, OwnedShape};
/// use std::sync::Arc;
///
/// let figure = Arc::new(OwnedShape::new(&Mesh::parse(builtin::FIGURE)?)?);
/// let mut world = bevy_ecs::world::World::new();
/// let statue = world.spawn(Prop::new(figure, Pose::at([-700.0, 256.0, 0.0]))?).id();
///
/// let mut prop = world.get_mut::<Prop>(statue).unwrap();
/// let striding = prop.pose().with_frame(1).with_angles([0.0, 90.0, 0.0]);
/// prop.set_pose(striding)?;
/// assert_eq!(prop.bounds().max[1], 256.0 + 16.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Component, Clone, Debug)]
pub struct Prop {
    shape: Arc<OwnedShape>,
    pose: Pose<f32>,
    /// In world space.
    pub(crate) space: Bounds,
}

impl Prop {
    /// A shape in a pose. Any number of props can share one shape, in a level of either backend.
    pub fn new(shape: Arc<OwnedShape>, pose: Pose<f32>) -> Result<Self, PoseError> {
        let mut prop = Self { shape, pose, space: Bounds::EMPTY };
        prop.set_pose(pose)?;
        Ok(prop)
    }

    /// The shape that the prop is an instance of.
    pub fn shape(&self) -> &Arc<OwnedShape> {
        &self.shape
    }

    /// The prop's origin, angles, scale and frame of animation.
    pub fn pose(&self) -> Pose<f32> {
        self.pose
    }

    /// Gives the prop another pose, from the next [`TickSet::Move`](crate::TickSet::Move). After an error nothing has
    /// changed.
    pub fn set_pose(&mut self, pose: Pose<f32>) -> Result<(), PoseError> {
        self.space = Bounds::of(self.shape.view().place(pose)?.bounds());
        self.pose = pose;
        Ok(())
    }

    /// A box around the prop, in world space.
    pub fn bounds(&self) -> Aabb<f64> {
        self.space.aabb()
    }

    #[inline(never)]
    pub(crate) fn overlaps(&self, space: &Bounds) -> bool {
        self.meeting(space, DVec3::ZERO)
            .is_some_and(|(instance, mover)| instance.overlaps(&mover, [0.0; 3]) == Ok(true))
    }

    #[inline(never)]
    pub(crate) fn sweep(&self, space: &Bounds, travel: DVec3) -> Option<Impact> {
        let (instance, mover) = self.meeting(space, travel)?;
        match instance.sweep(&mover, [0.0; 3], narrow(travel)?).ok()? {
            Sweep::Clear => None,
            Sweep::Hit { fraction, normal, .. } => Some(Impact { fraction: fraction.into(), normal: widen(normal) }),
            Sweep::StartSolid { .. } => Some(Impact::INSIDE),
        }
    }

    /// A move that frees a box, unless it is free.
    pub(crate) fn push_out(&self, space: &Bounds) -> Option<DVec3> {
        let (instance, mover) = self.meeting(space, DVec3::ZERO)?;
        let push = instance.push_out(&mover, [0.0; 3]).ok()??;
        Some(widen(push.normal) * f64::from(push.depth))
    }

    /// The instance and a box, if its move comes near. Both are measured from the prop's origin, so that an `f32`
    /// is as fine as either backend wherever the prop stands.
    fn meeting(&self, space: &Bounds, travel: DVec3) -> Option<(Instance<'_, f32>, Aabb<f32>)> {
        space.union(space.moved(travel)).grown(DVec3::splat(MARGIN)).overlaps(&self.space).then_some(())?;
        let space = space.moved(-widen(self.pose.origin));
        let mut pose = self.pose;
        pose.origin = [0.0; 3];
        Some((self.shape.view().place(pose).ok()?, Aabb { min: narrow(space.min)?, max: narrow(space.max)? }))
    }

    /// What a state's hash covers.
    pub(crate) fn to_words(&self) -> [[u32; 3]; 4] {
        let Pose { origin, angles, scale, frame, hollow, .. } = self.pose;
        let [origin, angles, scale] = [origin, angles, scale].map(|vector| vector.map(f32::to_bits));
        [origin, angles, scale, [frame, hollow.into(), self.shape.view().triangle_count() as u32]]
    }
}

/// Props are equal if they share one shape and have the same pose.
impl PartialEq for Prop {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shape, &other.shape) && self.pose == other.pose
    }
}

/// The entities whose [`Prop`] counts.
pub(crate) type Props<'w, 's> =
    Query<'w, 's, (Entity, &'static Prop, crate::crowd::Standing), (Without<crate::Mover>, Without<crate::Solid>)>;
