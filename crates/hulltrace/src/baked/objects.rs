//! The sections that hold a baked level's objects.

use super::{Baked, BakedError, raw};
use crate::objects::raw::{Parts, section};
use crate::objects::{Coordinate, Objects};

impl<'a> Baked<'a> {
    /// The level's objects. `N` is the backend of a hull or sector level, and `i32` for a tile level. There are none
    /// in a file that was baked without them. This reads every record, so keep the result.
    pub fn objects<N: Coordinate>(&self) -> Result<Objects<'a, N>, BakedError> {
        match (self.header.kind, N::backend()) {
            (raw::TILE_KIND, None) => {}
            (raw::HULL_KIND | raw::SECTOR_KIND, Some(backend)) if backend == self.header.scalar => {}
            (raw::HULL_KIND | raw::SECTOR_KIND, Some(backend)) => {
                let wants_f32 = backend == raw::scalar_tag::<f32>();
                return Err(BakedError::WrongBackend(if wants_f32 { "fixed" } else { "f32" }));
            }
            _ => return Err(BakedError::WrongKind),
        }
        if !self.sections().iter().any(|found| found.tag == section::OBJECTS) {
            return Ok(Objects::EMPTY);
        }
        let parts = Parts {
            objects: self.section(section::OBJECTS)?,
            keys: self.section(section::KEYS)?,
            text: str::from_utf8(self.section(section::TEXT)?).map_err(|_| BakedError::BadSection)?,
            spawn_points: self.section(section::SPAWN_POINTS)?,
        };
        if parts.is_sound::<N>() { Ok(Objects::from_parts(parts)) } else { Err(BakedError::BadSection) }
    }
}
