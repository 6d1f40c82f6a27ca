//! `export`: a level's collision as a mesh.

use crate::level::{LevelArgs, in_backend};
use crate::output;
use anyhow::{Context, Result, bail};
use hulltrace::Scalar;
use hulltrace::hull::Hull;
use hulltrace_inspect::mesh::Mesh;
use hulltrace_maps::LevelKind;
use hulltrace_maps::bsp::Order;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// The hull of a GoldSrc or Quake map: 0 for a point, 1 standing, 2 large or 3 crouched. [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=3))]
    hull: Option<u8>,
    /// The file to write. Its name must end in .obj or .glb.
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let extension = args.output.extension().unwrap_or_default().to_ascii_lowercase();
    let encode: fn(&Mesh) -> Vec<u8> = match extension.to_str() {
        Some("obj") => |mesh| mesh.to_obj().into(),
        Some("glb") => Mesh::to_glb,
        _ => bail!("{}: the name must end in .obj or .glb, which chooses the format", args.output.display()),
    };
    output::refuse_to_overwrite(&args.output, [&*args.level.path])?;
    let mesh = in_backend!(args.level.rules(), build(args))?;
    output::replace_file(&args.output, &encode(&mesh))?;
    output::note("exported", format_args!("{} faces", mesh.faces().len()));
    Ok(())
}

fn build<S: Scalar>(args: &Args) -> Result<Mesh> {
    let kind = args.level.file()?.kind();
    if args.hull.is_some() && kind != LevelKind::Hull {
        args.level.warn(format_args!("--hull does nothing in a {kind} level"));
    }
    let mesh = match kind {
        LevelKind::Sector => Mesh::of_sectors(&args.level.load_sector::<S>(None)?.map),
        LevelKind::Tile => Mesh::of_tiles(&args.level.load_tiles()?.world()),
        _ => {
            let hull = args.hull.and_then(|index| Hull::from_index(index.into())).unwrap_or(Hull::Standing);
            let level = args.level.load_hull::<S>(Order::Server)?;
            Mesh::of_hull(&level.map, hull, level.profile)
        }
    };
    mesh.with_context(|| args.level.path.display().to_string())
}
