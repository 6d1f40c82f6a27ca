//! A level with all that is to be shown in it, and the data that the page loads of them.

use crate::protocol::WALK_CHOICES;
use crate::stage::{self, Stage};
use crate::{Connection, Error, comparison, page, timeline};
use hulltrace::hull::Hull;
use hulltrace_maps::rules::choices::Choice;
use hulltrace_maps::rules::{Profile, Rules};
use hulltrace_maps::{LevelFile, LevelKind, builtin};
use hulltrace_server::{Arena, PointAHit, Recording, Replay};
use serde_json::{Value, json};
use std::fmt;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

/// A level under some rules, with any recording, other build or live match that is to be shown in it.
pub struct Viewer {
    pub(crate) file: LevelFile,
    pub(crate) rules: Rules,
    pub(crate) stage: Box<dyn Stage>,
    pub(crate) connection: Option<Connection>,
    recording: Option<(PathBuf, Arena)>,
    other: Option<(LevelFile, Box<dyn Stage>)>,
}

impl Viewer {
    /// Loads a level of any kind.
    pub fn new(file: LevelFile, rules: Rules) -> Result<Self, Error> {
        let stage = stage::load(&file, &rules)?;
        Ok(Self { file, rules, stage, connection: None, recording: None, other: None })
    }

    /// A recorded match in its level, under the rules that it was played by. Of `local`, only the choices about this
    /// machine's files count.
    pub fn of_recording(path: &Path, arena: Arena, local: &Rules) -> Result<Self, Error> {
        let arena = arena.with_local_rules(local);
        let (_, _, rules) = start_replay(path, &arena)?;
        let viewer = Self::of_arena(&arena, rules, local)?;
        Ok(Self { recording: Some((path.into(), arena)), ..viewer })
    }

    /// A live match, under the server's rules. Of `local`, only the choices about this machine's files count.
    pub fn of_match(connection: Connection, local: &Rules) -> Result<Self, Error> {
        let viewer = Self::of_arena(&connection.arena, connection.rules.clone(), local)?;
        Ok(Self { connection: Some(connection), ..viewer })
    }

    fn of_arena(arena: &Arena, mut rules: Rules, local: &Rules) -> Result<Self, Error> {
        rules.tiles.maphead.clone_from(&local.tiles.maphead);
        rules.tiles.tileinfo.clone_from(&local.tiles.tileinfo);
        let course = || LevelFile::from_bytes("course (built in)", builtin::COURSE.into()).expect("it is a map");
        Self::new(arena.file().cloned().unwrap_or_else(course), rules)
    }

    /// Also shows how the level differs from another build of it. Both must be hull levels.
    pub fn compared_with(self, other: LevelFile) -> Result<Self, Error> {
        for file in [&self.file, &other] {
            file.expect_kind(LevelKind::Hull).map_err(Error::in_file(file.path()))?;
        }
        let stage = stage::load(&other, &self.rules)?;
        Ok(Self { other: Some((other, stage)), ..self })
    }

    /// What is odd about the level's file, and the rules that do nothing in it.
    pub fn warnings(&self) -> Vec<String> {
        self.stage.describe().warnings
    }

    /// One HTML file with the level, its seams, and any recording or comparison. It needs no server, and so has no walk
    /// and no trace.
    pub fn to_page(&self) -> Result<String, Error> {
        let mut data = vec![("level".into(), self.describe(false))];
        let mut names = Vec::new();
        for (hull, _) in self.stage.describe().hulls {
            names.push(format!("geometry-{hull}"));
            // The other build may lack this hull, which the page then says.
            let name = format!("differences-{hull}");
            data.extend(self.data(&name).unwrap_or_else(|cause| Some(cause.to_json())).map(|value| (name, value)));
        }
        names.extend((self.file.kind() == LevelKind::Hull).then(|| "seams".into()));
        names.extend(self.recording.is_some().then(|| "recording".into()));
        for name in names {
            let value = self.data(&name)?;
            data.extend(value.map(|value| (name, value)));
        }
        Ok(page::standalone(&data))
    }

    /// The files that it shows as they stand on disk, and that may change there.
    pub(crate) fn level_paths(&self) -> Vec<&Path> {
        if self.connection.is_some() || self.recording.is_some() {
            return Vec::new();
        }
        let files = [&self.file].into_iter().chain(self.other.as_ref().map(|other| &other.0));
        let referred_to = self.stage.other_files().iter().map(PathBuf::as_path);
        files.map(LevelFile::path).chain(referred_to).filter(|path| is_on_disk(path)).collect()
    }

    /// The same viewer, with its levels read from disk again.
    pub(crate) fn reopened(&self) -> Result<Self, Error> {
        let reopen = |file: &LevelFile| match file.path() {
            path if is_on_disk(path) => LevelFile::open(path).map_err(Error::in_file(path)),
            _ => Ok(file.clone()),
        };
        let viewer = Self::new(reopen(&self.file)?, self.rules.clone())?;
        match &self.other {
            Some((other, _)) => viewer.compared_with(reopen(other)?),
            None => Ok(viewer),
        }
    }

    /// What the page loads under a name, or `None` if there is no such thing.
    pub(crate) fn data(&self, name: &str) -> Result<Option<Value>, Error> {
        let of_hull = |prefix| Hull::ALL.into_iter().find(|hull| name == format!("{prefix}-{}", hull.index()));
        let value = match (name, &self.recording, &self.other) {
            ("level", ..) => self.describe(true),
            ("graph", ..) => self.stage.graph()?,
            ("seams", _, other) => {
                let mut seams = self.stage.seams()?;
                if let Some((_, other)) = other {
                    comparison::mark_changes(&mut seams, &other.seams()?);
                }
                json!(seams)
            }
            ("recording", Some((path, arena)), _) => {
                let (replay, tick_rate, _) = start_replay(path, arena)?;
                timeline::lay_out(replay, tick_rate, &*self.stage)
            }
            (.., other) => match (of_hull("geometry"), of_hull("differences"), other) {
                (Some(hull), ..) => self.stage.geometry(hull)?.to_json(),
                (_, Some(hull), Some((_, other))) => self.stage.differences(&**other, hull)?,
                _ => return Ok(None),
            },
        };
        Ok(Some(value))
    }

    fn describe(&self, is_served: bool) -> Value {
        let kind = self.file.kind();
        let mut level = json!(self.stage.describe());
        level["file"] = json!(file_name(&self.file));
        level["map"] = json!(self.rules.map);
        level["kind"] = json!(kind.to_string());
        level["isServed"] = json!(is_served);
        level["isMatch"] = json!(self.connection.is_some());
        level["hasRecording"] = json!(self.recording.is_some());
        level["other"] = json!(self.other.as_ref().map(|(other, _)| file_name(other)));
        level["choices"] = WALK_CHOICES.iter().filter_map(|key| self.describe_choice(Choice::find(key)?)).collect();
        level
    }

    /// The values that a walk in this level can have for one of the rules, if it has several.
    fn describe_choice(&self, choice: &Choice) -> Option<Value> {
        let kind = self.file.kind();
        let mut names = Vec::from_iter(choice.possible_names().into_iter().map(|(name, _)| name));
        let mut value = choice.get(&self.rules).pop();
        if choice.key == "profile" {
            names.retain(|name| name.parse().is_ok_and(|profile: Profile| profile.suits(kind)));
            value.get_or_insert(if kind == LevelKind::Hull { Profile::GoldSrc } else { Profile::Robust }.to_string());
        }
        let applies = choice.kinds.contains(&kind) && !(choice.key == "scalar" && kind == LevelKind::Tile);
        (applies && names.len() > 1).then(|| json!({"key": choice.key, "value": value, "names": names}))
    }
}

impl fmt::Debug for Viewer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Viewer").field("level", &self.file.path()).finish_non_exhaustive()
    }
}

/// Whether a level's path names a file that can be read again, unlike a pipe's or that of a built-in map.
fn is_on_disk(path: &Path) -> bool {
    path.is_file() && !path.starts_with("/dev")
}

fn file_name(file: &LevelFile) -> String {
    file.path().file_name().unwrap_or_default().to_string_lossy().into()
}

/// A recording at its start, with its tick rate and its rules.
fn start_replay(path: &Path, arena: &Arena) -> Result<(Replay<'static>, u32, Rules), Error> {
    let file = File::open(path).map_err(Error::in_file(path))?;
    let recording = Recording::open(BufReader::new(file)).map_err(Error::in_file(path))?;
    let (tick_rate, rules) = (recording.tick_rate(), recording.rules().clone());
    Ok((recording.start::<PointAHit>(arena).map_err(Error::in_file(path))?, tick_rate, rules))
}
