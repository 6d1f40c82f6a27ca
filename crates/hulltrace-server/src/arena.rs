//! The level file that a server and its clients must share.

use crate::Error;
use crate::protocol::CRC;
use hulltrace::baked::raw::Header;
use hulltrace_ecs::{Level, Rules};
use hulltrace_maps::rules::choices::CHOICES;
use hulltrace_maps::{LevelFile, LevelKind, builtin};
use std::any::Any;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// A level's file. Clones share it and the level loaded from it, so many clients cost one load.
#[derive(Clone)]
pub struct Arena {
    shared: Arc<Shared>,
    /// Only the choices about this machine's files and memory are used.
    local: Box<Rules>,
}

struct Shared {
    file: Option<LevelFile>,
    checksum: u32,
    /// The level under the rules that were last asked for.
    loaded: Mutex<Option<Loaded>>,
    /// The level beside this one that was last asked for.
    neighbour: Mutex<Weak<Shared>>,
    /// What bots have worked out about the level, and under which rules.
    derived: Mutex<Option<(Rules, Arc<dyn Any + Send + Sync>)>>,
}

struct Loaded {
    rules: Rules,
    level: Level,
    other_files: Vec<(String, u32)>,
}

impl Arena {
    /// The obstacle course that is built in.
    pub fn builtin() -> Self {
        Self::of(None)
    }

    /// An arena for a map or a baked level.
    pub fn new(file: LevelFile) -> Self {
        Self::of(Some(file))
    }

    fn of(file: Option<LevelFile>) -> Self {
        let checksum = CRC.checksum(file.as_ref().map_or(builtin::COURSE, LevelFile::bytes));
        let shared =
            Shared { file, checksum, loaded: Mutex::default(), neighbour: Mutex::default(), derived: Mutex::default() };
        Self { shared: Arc::new(shared), local: Box::default() }
    }

    /// Takes from `rules` the choices that are each machine's own, and that no server or recording gives: the budget
    /// of the index, and where Keen's other files are.
    #[must_use]
    pub fn with_local_rules(mut self, rules: &Rules) -> Self {
        copy_local_choices(rules, &mut self.local);
        self
    }

    /// The file, unless the level is built in.
    pub fn file(&self) -> Option<&LevelFile> {
        self.shared.file.as_ref()
    }

    /// The file's name, without its folder.
    pub fn name(&self) -> String {
        self.file().map_or("course".into(), |file| file_name(file.path()))
    }

    pub(crate) fn checksum(&self) -> u32 {
        self.shared.checksum
    }

    /// The level under these rules. Loading it logs what is odd about the file.
    pub fn level(&self, rules: &Rules) -> Result<Level, Error> {
        self.with_loaded(rules, |loaded| loaded.level.clone())
    }

    /// The name and the checksum of each other file that the level is read from, such as a tileset.
    pub(crate) fn other_files(&self, rules: &Rules) -> Result<Vec<(String, u32)>, Error> {
        self.with_loaded(rules, |loaded| loaded.other_files.clone())
    }

    /// The level with this checksum, if it is the built-in one, or a file of this name in the same folder as this one.
    /// The name comes from a server, so it may not lead anywhere else.
    pub(crate) fn neighbour(&self, name: &str, checksum: u32) -> Option<Self> {
        let mut known = self.shared.neighbour.lock().unwrap_or_else(PoisonError::into_inner);
        let open = || {
            let path = self.file()?.path().with_file_name(name);
            let is_beside = Path::new(name).file_name().is_some_and(|plain| plain == name) && path.is_file();
            is_beside.then(|| LevelFile::open(path).ok().map(|file| Self::new(file).shared))?
        };
        let fits = |shared: &Arc<Shared>| shared.checksum == checksum;
        let shared = known.upgrade().filter(fits).or_else(|| Some(Self::builtin().shared).filter(fits));
        let shared = shared.or_else(|| open().filter(fits))?;
        *known = Arc::downgrade(&shared);
        Some(Self { shared, local: self.local.clone() })
    }

    /// Some rules, with this machine's own choices.
    pub(crate) fn with_own_choices(&self, rules: &Rules) -> Rules {
        let mut rules = rules.clone();
        copy_local_choices(&self.local, &mut rules);
        rules
    }

    fn with_loaded<T>(&self, rules: &Rules, read: impl FnOnce(&Loaded) -> T) -> Result<T, Error> {
        let rules = self.with_own_choices(rules);
        let mut loaded = self.shared.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(loaded) = loaded.as_ref().filter(|loaded| loaded.rules == rules) {
            return Ok(read(loaded));
        }
        let (level, warnings) = match self.file() {
            Some(file) => Level::load(file, &rules)?,
            None => (Level::builtin(&rules)?, rules.check(LevelKind::Hull).unwrap_or_default()),
        };
        warnings.iter().for_each(|warning| tracing::warn!(level = ?self.name(), "{warning}"));
        if self.file().is_some_and(is_baked_without_mechanisms) {
            tracing::warn!(level = ?self.name(), "release 0.1 baked it, without its mechanisms; bake it again to have them");
        }
        if level.spawn_points().is_empty() {
            return Err(Error::Unplayable("the level has no spawn point".into()));
        }
        let paths = level.tile_map().map_or(&[][..], |map| map.other_files());
        let other_files = paths.iter().map(|path| name_and_checksum(path)).collect::<Result<_, _>>()?;
        Ok(read(loaded.insert(Loaded { rules, level, other_files })))
    }

    /// What `make` works out about the level under these rules. It is made once for this arena and its clones.
    pub(crate) fn derived<T: Any + Send + Sync, E>(
        &self,
        rules: &Rules,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let mut derived = self.shared.derived.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((known_rules, known)) = &*derived
            && known_rules == rules
            && let Ok(known) = known.clone().downcast()
        {
            return Ok(known);
        }
        let made = Arc::new(make()?);
        *derived = Some((rules.clone(), made.clone()));
        Ok(made)
    }
}

impl fmt::Debug for Arena {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Arena").field(&self.name()).finish()
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Of a file that a reader has just accepted, and so is of a bounded size.
fn name_and_checksum(path: &Path) -> Result<(String, u32), Error> {
    let bytes = std::fs::read(path).map_err(Error::io(format_args!("reading {path:?}")))?;
    Ok((file_name(path), CRC.checksum(&bytes)))
}

/// Copies the choices about this machine that `from` makes.
fn copy_local_choices(from: &Rules, to: &mut Rules) {
    for choice in CHOICES.iter().filter(|choice| choice.is_local && !choice.is_default(from)) {
        choice.set(to, &choice.get(from)).expect("a choice reads what it has written");
    }
}

fn is_baked_without_mechanisms(file: &LevelFile) -> bool {
    let version = file.bytes().get(std::mem::offset_of!(Header, version)..).and_then(<[u8]>::first_chunk);
    file.kind() == LevelKind::Hull && file.is_baked() && version == Some(&1u32.to_le_bytes())
}
