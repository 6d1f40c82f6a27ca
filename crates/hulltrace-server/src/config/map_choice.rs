//! One map of a rotation.

use crate::{Arena, Error};
use hulltrace_maps::LevelFile;
use serde::Deserialize;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// What stands for the built-in level where a file is expected.
const BUILT_IN: &str = "course";

/// A level's file, and which of its maps. As text it is `FILE` or `FILE:MAP`, and `course` is the built-in level.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub struct MapChoice {
    /// A map or a baked level; `None` for the built-in course.
    pub level: Option<PathBuf>,
    /// The map to take from a file that holds several.
    pub map: Option<String>,
}

impl MapChoice {
    /// Reads the file.
    pub(crate) fn open(&self) -> Result<Arena, Error> {
        let open = |path| LevelFile::open(path).map(Arena::new).map_err(|cause| Error::Level(cause.into()));
        self.level.as_ref().map_or_else(|| Ok(Arena::builtin()), open)
    }
}

impl FromStr for MapChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // The colon of a drive, or one in the name of a folder, does not count.
        let split = text.rsplit_once(':').filter(|(file, map)| file.len() > 1 && !map.contains(['/', '\\']));
        let (file, map) = split.map_or((text.trim(), None), |(file, map)| (file.trim(), Some(map.trim())));
        if file.is_empty() || map == Some("") {
            return Err(format!("{text:?} names no map; write FILE or FILE:MAP"));
        }
        Ok(Self { level: (file != BUILT_IN).then(|| file.into()), map: map.map(String::from) })
    }
}

impl TryFrom<String> for MapChoice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for MapChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.level.as_deref().unwrap_or(Path::new(BUILT_IN)).display())?;
        self.map.iter().try_for_each(|map| write!(f, ":{map}"))
    }
}
