//! `view`: a level in a browser.

use crate::rule_flags::RuleFlags;
use crate::{inputs, level, output, serving};
use anyhow::{Context, Result, bail};
use hulltrace_maps::rules::choices::CHOICES;
use hulltrace_maps::{LevelFile, LevelKind};
use hulltrace_server::process;
use hulltrace_view::{Site, Viewer};
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

/// Any free port on loopback.
pub(super) const DEFAULT_ADDRESS: &str = "127.0.0.1:0";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A map or a baked level. [default: the built-in pixelwalk map; with --recording, the built-in course]
    level: Option<PathBuf>,
    /// Show a match that `serve --record` recorded in this level, on a timeline.
    #[arg(long, value_name = "FILE")]
    recording: Option<PathBuf>,
    /// Show where the hulls differ from those of another build of the map, and which seams came or went.
    #[arg(long, value_name = "OTHER")]
    compare: Option<PathBuf>,
    /// The address of the page, which must be on loopback. Port 0 takes any that is free.
    #[arg(long, value_name = "ADDR", default_value = DEFAULT_ADDRESS)]
    listen: SocketAddr,
    /// Write one HTML file that needs no server, instead of serving.
    #[arg(short, long, value_name = "PAGE.html", conflicts_with = "listen")]
    output: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if let Some(page) = &args.output {
        let known = [&args.level, &args.recording, &args.compare];
        output::refuse_to_overwrite(page, known.into_iter().flatten().map(PathBuf::as_path))?;
    }
    let mut viewer = args.viewer()?;
    if let Some(other) = &args.compare {
        viewer = viewer.compared_with(open(other)?)?;
    }
    let name = args.level.as_deref().unwrap_or(Path::new("the built-in map")).display();
    viewer.warnings().iter().for_each(|warning| output::note("warning", format_args!("{name}: {warning}")));
    match &args.output {
        Some(page) => output::replace_file(page, viewer.to_page().with_context(|| name.to_string())?.as_bytes()),
        None => serve(viewer, args.listen, &*process::stop_flag()?),
    }
}

impl Args {
    fn viewer(&self) -> Result<Viewer> {
        let mut rules = self.rules.rules();
        if let Some(recording) = &self.recording {
            if let Some(choice) = CHOICES.iter().find(|choice| !choice.is_local && !choice.is_default(&rules)) {
                bail!("--{}: a recording is shown under the rules that it was played by", choice.flag());
            }
            return Ok(Viewer::of_recording(recording, serving::arena(self.level.as_deref())?, &rules)?);
        }
        let file = self.level.as_deref().map_or_else(|| Ok(hulltrace_view::pixelwalk_map()), open)?;
        if file.kind() == LevelKind::Hull {
            level::apply_gravity_of_map(&mut rules, file.path());
        }
        // A tile level may read other files, which the page must not replace either.
        if self.output.is_some()
            && file.kind() == LevelKind::Tile
            && let Ok(tiles) = rules.load_tiles(&file)
        {
            tiles.map.other_files().iter().for_each(|file| inputs::note(file));
        }
        Ok(Viewer::new(file, rules)?)
    }
}

fn open(path: &Path) -> Result<LevelFile> {
    LevelFile::open(path).with_context(|| path.display().to_string())
}

/// Prints the page's address, and serves it until `stop` is set.
pub(super) fn serve(viewer: Viewer, address: SocketAddr, stop: &AtomicBool) -> Result<()> {
    let site = Site::open(viewer, address).context("--listen")?;
    writeln!(io::stdout(), "{}", site.url())?;
    output::note("serving", "open that address in a browser; Ctrl+C ends it");
    site.run(stop);
    Ok(())
}
