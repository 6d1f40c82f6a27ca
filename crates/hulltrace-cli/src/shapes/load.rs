//! Loads a shape, and finds the poses of its instances.

use super::Options;
use crate::level::LevelArgs;
use crate::table::Table;
use anyhow::{Context, Result, anyhow, bail};
use hulltrace::Scalar;
use hulltrace::shape::{Instance, Pose};
use hulltrace_maps::shape::{Mesh, OwnedShape};
use std::path::Path;

/// The most rows in a table of instances.
const MAX_INSTANCES: usize = 1 << 20;

/// The most frames that an error lists.
const MAX_LISTED: usize = 12;

/// Which frames to build if the flags do not say.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Frames {
    All,
    Shown,
}

pub(crate) struct Loaded<S> {
    pub(crate) shape: OwnedShape,
    /// The source, unless the shape was baked.
    pub(crate) mesh: Option<Mesh>,
    /// Each with the place that an error should name.
    poses: Vec<(String, Pose<S>)>,
}

impl<S: Scalar> Loaded<S> {
    pub(crate) fn instances(&self) -> Result<Vec<Instance<'_, S>>> {
        self.poses.iter().map(|(place, pose)| self.shape.view().place(*pose).with_context(|| place.clone())).collect()
    }
}

/// The instances are those of the table, or else those that were baked, or else one at the origin.
pub(crate) fn load<S: Scalar>(level: &LevelArgs, options: &Options, wanted: Frames) -> Result<Loaded<S>> {
    let (file, name) = (level.file()?, level.path.display());
    if file.is_baked() {
        if !options.frames.is_empty() {
            bail!("{name}: it is already baked; to choose its frames, bake its source instead");
        }
        let shape = level.naming_the_file(OwnedShape::from_baked(file.bytes()))?;
        let stored =
            shape.view().poses().enumerate().map(|(number, pose)| (format!("{name}: instance {number}"), pose));
        let poses = poses(level, options, &Vec::from_iter(shape.view().frames()), stored.collect())?;
        return Ok(Loaded { shape, mesh: None, poses });
    }

    let mesh = level.naming_the_file(Mesh::parse(file.bytes()))?;
    mesh.warnings().iter().for_each(|warning| level.warn(warning));
    let poses = poses(level, options, &Vec::from_iter((0..).zip(mesh.frame_names())), Vec::new())?;
    let shape = if !options.frames.is_empty() {
        OwnedShape::with_frames(&mesh, options.frames.iter().cloned().flatten())
    } else if wanted == Frames::Shown || options.frame.is_some() {
        // A frame that the mesh lacks is reported with the instance that shows it.
        let shown = poses.iter().map(|(_, pose)| pose.frame);
        OwnedShape::with_frames(&mesh, shown.map(|frame| frame.min(mesh.frame_names().len() as u32 - 1)))
    } else {
        OwnedShape::new(&mesh)
    };
    Ok(Loaded { shape: level.naming_the_file(shape)?, mesh: Some(mesh), poses })
}

fn poses<S: Scalar>(
    level: &LevelArgs,
    options: &Options,
    frames: &[(u32, &str)],
    stored: Vec<(String, Pose<S>)>,
) -> Result<Vec<(String, Pose<S>)>> {
    let name = level.path.display().to_string();
    let chosen = options.frame.as_deref().map(|frame| find(frames, frame)).transpose().context(name.clone())?;
    let first = options.frames.iter().map(|range| *range.start()).min().unwrap_or(frames[0].0);
    let plain = Pose::at([S::default(); 3]).with_frame(first);
    let mut poses = match &options.instances {
        Some(table) => read_instances(table, plain)?,
        None if stored.is_empty() => vec![(name, plain)],
        None => stored,
    };
    for (_, pose) in &mut poses {
        *pose = options.applied_to(pose.with_frame(chosen.unwrap_or(pose.frame)))?;
    }
    Ok(poses)
}

/// The frame with this number, or else the only one with this name.
fn find(frames: &[(u32, &str)], wanted: &str) -> Result<u32> {
    let list = |frames: &[(u32, &str)]| {
        let show = |(number, name): &(u32, &str)| format!("{number} {name:?}");
        let shown = frames.iter().take(MAX_LISTED).map(show).collect::<Vec<_>>().join(", ");
        frames
            .last()
            .filter(|_| frames.len() > MAX_LISTED)
            .map_or(shown.clone(), |last| format!("{shown} ... {}", show(last)))
    };
    let is_wanted = |&(number, name): &(u32, &str)| {
        wanted.parse().map_or(name.eq_ignore_ascii_case(wanted), |wanted: u32| wanted == number)
    };
    match frames.iter().copied().filter(is_wanted).collect::<Vec<_>>()[..] {
        [(number, _)] => Ok(number),
        [] => Err(anyhow!("there is no frame {wanted:?}; the frames are {}", list(frames))),
        ref several => Err(anyhow!("several frames have that name, so give a number: {}", list(several))),
    }
}

/// A cell that is blank or missing keeps the value that `plain` has.
fn read_instances<S: Scalar>(path: &Path, plain: Pose<S>) -> Result<Vec<(String, Pose<S>)>> {
    let mut table = Table::open(path, &["x", "y", "z"], &["pitch", "yaw", "roll", "scale", "frame", "hollow"])?;
    let mut poses = Vec::new();
    while table.advance()? {
        if poses.len() == MAX_INSTANCES {
            return Err(table.error(format_args!("there are more instances than the limit of {MAX_INSTANCES}")));
        }
        let or = |column, blank| if table.is_blank(column) { Ok(blank) } else { table.scalar(column) };
        let angles = [or("pitch", plain.angles[0])?, or("yaw", plain.angles[1])?, or("roll", plain.angles[2])?];
        let mut pose = plain.with_angles(angles).with_scale([or("scale", plain.scale[0])?; 3]);
        pose.origin = table.vector(["x", "y", "z"])?;
        pose.hollow = !table.is_blank("hollow") && table.flag("hollow")?;
        if !table.is_blank("frame") {
            pose.frame = table.whole("frame", 0..=u32::MAX.into())? as u32;
        }
        poses.push((format!("{}: line {}", path.display(), table.line()), pose));
    }
    if poses.is_empty() { Err(table.error("the table has no instances")) } else { Ok(poses) }
}
