//! The arguments of `move`.

use crate::level::LevelArgs;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) level: LevelArgs,
    /// A table with a row for each frame, after one for the start; `-` is standard input. In a hull level its
    /// columns are msec, pitch, yaw, forward, side, up, jump, duck, x, y, z; and optionally use, long_jump, max_speed,
    /// gravity, friction, push_x to push_z and belt_x to belt_z.
    #[arg(long, value_name = "FILE")]
    pub(super) inputs: PathBuf,
    /// Also draw the path, and its height over time.
    #[arg(long, value_name = "FILE")]
    pub(super) svg: Option<PathBuf>,
}
