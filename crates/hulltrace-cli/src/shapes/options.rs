//! The flags that choose a shape's frames and place it.

use crate::level::LevelArgs;
use anyhow::{Context, Result, bail};
use hulltrace::Scalar;
use hulltrace::shape::Pose;
use hulltrace_maps::LevelKind;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// The flags that only shapes have.
#[derive(clap::Args)]
#[group(id = "shape")]
#[command(next_help_heading = "MD2 and MD3 shapes")]
pub(crate) struct Options {
    /// The frame to show, by number or name. [default: the first]
    #[arg(long, value_name = "FRAME")]
    pub(super) frame: Option<String>,
    /// The frames to build, such as 0,4,10-19. [default: that of --frame, else all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = range)]
    pub(super) frames: Vec<RangeInclusive<u32>>,
    /// Where the shape's origin is.
    #[arg(long, value_name = "X,Y,Z", value_parser = vector, allow_hyphen_values = true)]
    origin: Option<[f64; 3]>,
    /// How it is turned, in degrees.
    #[arg(long, value_name = "PITCH,YAW,ROLL", value_parser = vector, allow_hyphen_values = true)]
    angles: Option<[f64; 3]>,
    /// One factor, or one for each of its axes.
    #[arg(long, value_name = "FACTOR", value_parser = factors, allow_hyphen_values = true)]
    scale: Option<[f64; 3]>,
    /// Only the triangles block: closed parts are not solid inside.
    #[arg(long)]
    hollow: bool,
    /// A table of instances, with the columns x, y, z and perhaps pitch, yaw, roll, scale, frame, hollow.
    #[arg(long, value_name = "FILE", conflicts_with = "origin")]
    pub(crate) instances: Option<PathBuf>,
}

impl Options {
    /// Refuses these flags for a level, and for a shape the flags of levels.
    pub(crate) fn suit(&self, level: &LevelArgs) -> Result<()> {
        let (kind, path) = (level.file()?.kind(), level.path.display());
        if kind != LevelKind::Shape {
            if self.places() || self.frame.is_some() || !self.frames.is_empty() {
                bail!("{path}: this is a {kind} level, and only an MD2 or MD3 shape has frames and instances");
            }
        } else if level.rules().map.is_some() {
            bail!("{path}: a shape has no maps; choose a frame with --frame");
        } else if level.rules().budget.is_some() {
            bail!("{path}: a shape has no index to limit with --budget; keep fewer frames with --frames");
        } else {
            level.warn_of(&level.naming_the_file(level.rules().check(kind))?);
        }
        Ok(())
    }

    /// Whether they say where or how an instance stands.
    pub(crate) fn places(&self) -> bool {
        self.instances.is_some() || self.hollow || [self.origin, self.angles, self.scale].iter().any(Option::is_some)
    }

    /// A pose with each flag that was given, but for the frame, in place of its own field.
    pub(super) fn applied_to<S: Scalar>(&self, mut pose: Pose<S>) -> Result<Pose<S>> {
        let fields = [
            ("origin", self.origin, &mut pose.origin),
            ("angles", self.angles, &mut pose.angles),
            ("scale", self.scale, &mut pose.scale),
        ];
        for (flag, given, field) in fields {
            for (value, component) in given.into_iter().flatten().zip(field) {
                *component = S::from_f64(value).with_context(|| format!("--{flag}: {value} is out of range"))?;
            }
        }
        Ok(pose.with_hollow(pose.hollow || self.hollow))
    }
}

fn numbers(text: &str) -> Option<Vec<f64>> {
    text.split(',').map(|part| part.trim().parse().ok().filter(|value: &f64| value.is_finite())).collect()
}

fn vector(text: &str) -> Result<[f64; 3], &'static str> {
    numbers(text).and_then(|numbers| numbers.try_into().ok()).ok_or("expected three numbers with commas between")
}

fn factors(text: &str) -> Result<[f64; 3], &'static str> {
    match numbers(text).as_deref() {
        Some(&[all]) => Ok([all; 3]),
        Some(&[x, y, z]) => Ok([x, y, z]),
        _ => Err("expected one number, or three with commas between"),
    }
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match [first, last].map(|number| number.trim().parse()) {
        [Ok(first), Ok(last)] if first <= last => Ok(first..=last),
        _ => Err("expected a frame's number, or a rising range such as 10-19"),
    }
}
