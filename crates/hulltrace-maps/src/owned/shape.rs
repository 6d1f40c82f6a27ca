//! A shape that owns its tables, from a mesh or a baked file.

use crate::Error;
use crate::container::{container, with_baked};
use crate::shape::{Mesh, Tables};
use hulltrace::baked::raw::{self as baked, scalar_tag};
use hulltrace::hull::raw::{Word, words};
use hulltrace::shape::raw::{FRAMES, POSES, Parts, PoseRecord, TRIANGLES};
use hulltrace::shape::{Pose, Shape};
use hulltrace::{Fixed, Scalar};
use std::fmt;
use yoke::{Yoke, Yokeable};
use zerocopy::IntoBytes;

/// The most instances that are stored with one shape.
const MAX_POSES: usize = 1 << 20;

/// The trees of some or all frames of a [`Mesh`]. The same mesh and frames give the same bytes on every machine.
pub struct OwnedShape {
    checked: Yoke<View<'static>, Box<Tables>>,
}

/// The view, kept beside the tables that it borrows so that they are checked only once.
#[derive(Yokeable)]
struct View<'a>(Shape<'a>);

impl OwnedShape {
    /// Builds every frame.
    pub fn new(mesh: &Mesh) -> Result<Self, Error> {
        Self::with_frames(mesh, 0..mesh.frame_names().len() as u32)
    }

    /// Builds only these frames, given in any order. They keep the numbers that they have in the mesh.
    pub fn with_frames(mesh: &Mesh, frames: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        Self::check(Tables::build(mesh, frames)?)
    }

    /// Copies a baked shape, at any alignment.
    pub fn from_baked(bytes: &[u8]) -> Result<Self, Error> {
        with_baked(bytes, |baked| {
            let &Parts { frames, nodes, triangles, poses } = baked.shape()?.parts();
            Self::check(Tables {
                frames: frames.into(),
                nodes: nodes.into(),
                triangles: triangles.into(),
                poses: poses.into(),
            })
        })
    }

    /// Stores instances with the shape, in place of any that it had, so that they are baked with it.
    /// [`Shape::poses`] gives them back: exactly in backend `S`, and as the nearest numbers in the other.
    pub fn with_poses<S: Scalar>(self, poses: impl IntoIterator<Item = Pose<S>>) -> Result<Self, Error> {
        let record = |(number, pose): (usize, Pose<S>)| {
            if number == MAX_POSES {
                return Err(Error::too_large(
                    "instances",
                    format_args!("there are more than the limit of {MAX_POSES}"),
                ));
            }
            self.view().place(pose).map_err(|cause| Error::Choice(format!("instance {number}: {cause}")))?;
            let vectors = [pose.origin, pose.angles, pose.scale].map(|vector| vector.map(Into::<f64>::into));
            Ok(PoseRecord {
                frame: Word::new(pose.frame),
                flags: Word::new(pose.hollow.into()),
                float: vectors.map(|vector| words(vector.map(|value| value as f32))),
                fixed: vectors.map(|vector| words(vector.map(Fixed::saturating_from_num))),
            })
        };
        let poses = poses.into_iter().enumerate().map(record).collect::<Result<_, _>>()?;
        Self::check(Tables { poses, ..*self.checked.into_backing_cart() })
    }

    fn check(tables: Tables) -> Result<Self, Error> {
        let checked = Yoke::try_attach_to_cart(Box::new(tables), |Tables { frames, nodes, triangles, poses }| {
            Shape::from_parts(Parts { frames, nodes, triangles, poses }).map(View)
        });
        Ok(Self { checked: checked.map_err(|cause| Error::damaged("shape", cause))? })
    }

    /// The shape, ready to be placed. This costs nothing.
    pub fn view(&self) -> &Shape<'_> {
        &self.checked.get().0
    }

    /// The memory that the frames take, in bytes.
    pub fn bytes(&self) -> usize {
        self.sections().iter().map(|(_, bytes)| bytes.len()).sum()
    }

    /// The baked file, which [`Baked::shape`](hulltrace::baked::Baked::shape) reads in place for either backend.
    pub fn bake(&self) -> Vec<u8> {
        container(baked::SHAPE_KIND, scalar_tag::<Fixed>(), &self.sections())
    }

    fn sections(&self) -> [(baked::Tag, &[u8]); 4] {
        let Parts { frames, nodes, triangles, poses } = self.view().parts();
        [
            (FRAMES, frames.as_bytes()),
            (baked::NODES, nodes.as_bytes()),
            (TRIANGLES, triangles.as_bytes()),
            (POSES, poses.as_bytes()),
        ]
    }
}

impl fmt::Debug for OwnedShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (frames, triangles) = (self.view().frames().len(), self.view().triangle_count());
        f.debug_struct("OwnedShape").field("frames", &frames).field("triangles", &triangles).finish_non_exhaustive()
    }
}
