//! The files that a host records in, one for each map. The disk cannot hold up a tick.

use crate::spool::Spool;
use crate::{Error, Server};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How far the disk may fall behind before a recording is given up, in bytes.
const BACKLOG: usize = 32 << 20;

/// How long the end of a match waits for the disk.
const PATIENCE: Duration = Duration::from_secs(5);

/// How many numbers are tried in a folder that other servers record in too.
const TRIES: usize = 100;

pub(super) struct Recordings {
    path: PathBuf,
    is_folder: bool,
    /// The number of the last file.
    number: u64,
    /// The current file, and the earlier ones that are not on the disk yet.
    unfinished: Vec<(PathBuf, Spool)>,
}

impl Recordings {
    /// `path` is a folder if one exists there or it ends in a slash. Otherwise it is the first map's file.
    pub(super) fn new(path: &Path) -> Result<Self, Error> {
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let number = if is_folder { last_number_in(path).map_err(failure(path))? } else { 0 };
        Ok(Self { path: path.into(), is_folder, number, unfinished: Vec::new() })
    }

    /// Records the map that the server has just begun, in a new file.
    pub(super) fn begin(&mut self, server: &mut Server) -> Result<(), Error> {
        self.settle(server, Duration::ZERO);
        let mut tries = 1;
        let (path, file) = loop {
            self.number += 1;
            let path = self.file_for(server.map_name());
            let may_go_on = (self.is_folder || self.number > 1) && tries < TRIES;
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists && may_go_on => tries += 1,
                outcome => break (path.clone(), outcome.map_err(failure(&path))?),
            }
        };
        let spool = Spool::new(file, BACKLOG).map_err(failure(&path))?;
        server.record(Box::new(spool.clone()))?;
        tracing::info!(file = ?path, "recording");
        self.unfinished.push((path, spool));
        Ok(())
    }

    /// Waits for the disk, once the server has stopped.
    pub(super) fn finish(mut self, server: &Server) {
        self.settle(server, PATIENCE);
        for (file, _) in &self.unfinished {
            tracing::error!(?file, "the disk has not taken the end of the recording");
        }
    }

    /// Lets go of the files that are written, or never will be.
    fn settle(&mut self, server: &Server, patience: Duration) {
        self.unfinished.retain(|(file, spool)| match spool.drain(patience) {
            Ok(()) => false,
            Err(error) if error.kind() == io::ErrorKind::TimedOut => true,
            Err(error) => {
                tracing::error!(?file, %error, "the recording is not complete");
                server.metrics.recording_errors.inc_by(u64::from(!spool.has_refused()));
                false
            }
        });
    }

    fn file_for(&self, map: &str) -> PathBuf {
        let number = self.number;
        if self.is_folder {
            let map = map.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "_");
            return self.path.join(format!("{number:06}-{map}.rec"));
        }
        match self.path.extension() {
            _ if number == 1 => self.path.clone(),
            Some(extension) => self.path.with_extension(number.to_string()).with_added_extension(extension),
            None => self.path.with_extension(number.to_string()),
        }
    }
}

/// Makes a folder if there is none, and returns the highest number of a recording in it.
fn last_number_in(folder: &Path) -> io::Result<u64> {
    fs::create_dir_all(folder)?;
    let number = |name: &str| name.strip_suffix(".rec")?.split_once('-')?.0.parse::<u32>().ok();
    let numbers = fs::read_dir(folder)?.filter_map(|entry| number(entry.ok()?.file_name().to_str()?));
    Ok(numbers.max().unwrap_or(0).into())
}

fn failure(path: &Path) -> impl FnOnce(io::Error) -> Error + use<> {
    Error::io(format!("record: {}", path.display()))
}
