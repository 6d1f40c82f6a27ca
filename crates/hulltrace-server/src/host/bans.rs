//! The file of bans: an id on each line, and after it `#` and the reason if there is one.
//!
//! People edit it too, so a change leaves every other line as it is.

use crate::{Error, files};
use std::io;
use std::path::{Path, PathBuf};

/// The first line of a file that a server has begun. A file without it is of version 1.
const HEADER: &str = "# hulltrace bans, version ";
const VERSION: u32 = 1;

#[derive(Debug)]
pub(super) struct BanFile(pub(super) PathBuf);

impl BanFile {
    /// Each id with its reason. A file that does not exist yet has none.
    pub(super) fn read(&self) -> Result<Vec<(u64, String)>, Error> {
        let text = self.text()?;
        let mut bans = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let refuse = |cause| Error::config(format_args!("{}: line {number}", self.0.display()), cause);
            bans.extend(parse(line).map_err(refuse)?.map(|(id, reason)| (id, reason.into())));
        }
        Ok(bans)
    }

    /// Replaces the lines for an id with one that gives this reason, or with none.
    pub(super) fn set(&self, id: u64, reason: Option<&str>) -> Result<(), Error> {
        let old = self.text()?;
        let is_other = |line: &&str| !matches!(parse(line), Ok(Some((own, _))) if own == id);
        let mut text = String::from_iter(old.lines().filter(is_other).flat_map(|line| [line, "\n"]));
        match reason {
            Some("") => text += &format!("{id}\n"),
            Some(reason) => text += &format!("{id} # {reason}\n"),
            None => {}
        }
        files::replace(&self.0, &text).map(drop).map_err(self.failure())
    }

    fn text(&self) -> Result<String, Error> {
        // Standard input is the console's.
        let path = if self.0 == Path::new("-") { Path::new("./-") } else { &self.0 };
        match files::read_text(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(format!("{HEADER}{VERSION}\n")),
            outcome => outcome.map_err(self.failure()),
        }
    }

    fn failure(&self) -> impl FnOnce(io::Error) -> Error {
        Error::io(format!("bans: {}", self.0.display()))
    }
}

/// The ban on a line, unless that is blank or a comment.
fn parse(line: &str) -> Result<Option<(u64, &str)>, String> {
    let version = line.strip_prefix(HEADER).and_then(|number| number.trim().parse::<u32>().ok());
    if let Some(version) = version.filter(|&version| version > VERSION) {
        return Err(format!("version {version} is from a later release; this program reads {VERSION}"));
    }
    let (id, reason) = line.split_once('#').unwrap_or((line, ""));
    // Files that have been joined end to end have byte order marks inside.
    match id.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}') {
        "" => Ok(None),
        id => id.parse().map(|id| Some((id, reason.trim()))).map_err(|_| {
            let start = crate::config::without_keys(&String::from_iter(id.chars().take(80)));
            format!("{start:?} is not an id; write a whole number, and then # before any reason")
        }),
    }
}
