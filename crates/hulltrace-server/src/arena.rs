//! The level file that a server and its clients must share.

use crate::Error;
use crate::protocol::CRC;
use hulltrace::baked::raw::Header;
use hulltrace_ecs::{Level, Rules};
use hulltrace_maps::rules::choices::CHOICES;
use hulltrace_maps::{LevelFile, LevelKind, builtin};
use std::any::Any;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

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
    loaded: Mutex<Option<(Rules, Level)>>,
    /// What bots have worked out about the level, and under which rules.
    derived: Mutex<Option<(Rules, Arc<dyn Any + Send + Sync>)>>,
}

impl Arena {
    /// The obstacle course that is built in.
    pub fn builtin() -> Self {
        Self::of(None)
    }

    /// A map or a baked level.
    pub fn new(file: LevelFile) -> Self {
        Self::of(Some(file))
    }

    fn of(file: Option<LevelFile>) -> Self {
        let checksum = CRC.checksum(file.as_ref().map_or(builtin::COURSE, LevelFile::bytes));
        let shared = Shared { file, checksum, loaded: Mutex::default(), derived: Mutex::default() };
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
        self.file().map_or("course".into(), |file| file.path().file_name().unwrap_or_default().to_string_lossy().into())
    }

    pub(crate) fn checksum(&self) -> u32 {
        self.shared.checksum
    }

    /// The level under these rules. Loading it logs what is odd about the file.
    pub fn level(&self, rules: &Rules) -> Result<Level, Error> {
        let mut rules = rules.clone();
        copy_local_choices(&self.local, &mut rules);
        let mut loaded = self.shared.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, level)) = loaded.as_ref().filter(|loaded| loaded.0 == rules) {
            return Ok(level.clone());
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
        Ok(loaded.insert((rules, level)).1.clone())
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
