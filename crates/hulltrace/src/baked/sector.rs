//! The sections of a baked sector level.

use super::raw::{self, SpawnRecord};
use super::{Baked, BakedError, SpawnPoint};
use crate::records::vector;
use crate::scalar::Scalar;
use crate::sector::raw::{self as records, Parts, number, section};
use crate::sector::{Level, Size, Thing};

impl<'a> Baked<'a> {
    /// The level, if the file holds a sector level for backend `S`. Unless the file is trusted this reads every
    /// record, so keep the result.
    pub fn sector_level<S: Scalar>(&self) -> Result<Level<'a, S>, BakedError> {
        self.expect::<S>(raw::SECTOR_KIND)?;
        let parts = Parts {
            lines: self.section(section::LINES)?,
            sectors: self.section(section::SECTORS)?,
            heights: self.section(section::HEIGHTS)?,
            slopes: self.section(section::SLOPES)?,
            slabs: self.section(section::SLABS)?,
            polyobjects: self.section(section::POLYOBJECTS)?,
            poses: self.section(section::POSES)?,
            outlines: self.section(section::OUTLINES)?,
            specials: self.section(section::SPECIALS)?,
            actions: self.section(section::ACTIONS)?,
            grid: *self.section(section::GRID)?.first().ok_or(BakedError::BadSection)?,
            cells: self.section(raw::CELLS)?,
            entries: self.section(section::ENTRIES)?,
            nodes: self.section(raw::NODES)?,
        };
        if self.is_trusted {
            return Level::from_trusted_parts(parts).map_err(|cause| BakedError::Unsound(cause.0));
        }
        let is_placeable = |record| thing::<S>(record).check().is_ok();
        let is_in_range =
            |record: &SpawnRecord| record.origin.iter().chain([&record.yaw]).all(|&word| number::<S>(word).in_range());
        if !(self.section(section::THINGS)?.iter().all(is_placeable)
            && self.section(raw::SPAWN_POINTS)?.iter().all(is_in_range))
        {
            return Err(BakedError::BadSection);
        }
        Level::from_parts(parts).map_err(|cause| BakedError::Unsound(cause.0))
    }

    /// The solid things of a sector level, to insert into [`Things`](crate::sector::Things). There are none if
    /// [`Baked::sector_level`] refuses the backend.
    pub fn things<S: Scalar>(&self) -> impl ExactSizeIterator<Item = Thing<S>> + use<'a, S> {
        let records = self.expect::<S>(raw::SECTOR_KIND).and_then(|()| self.section(section::THINGS));
        records.unwrap_or_default().iter().map(thing)
    }

    /// Where the feet of players may start in a sector level, player 1's first.
    pub fn sector_spawn_points<S: Scalar>(&self) -> impl ExactSizeIterator<Item = SpawnPoint<S>> + use<'a, S> {
        let records: &[SpawnRecord] =
            self.expect::<S>(raw::SECTOR_KIND).and_then(|()| self.section(raw::SPAWN_POINTS)).unwrap_or_default();
        records.iter().map(|record| SpawnPoint::new(vector(record.origin), number(record.yaw)))
    }
}

fn thing<S: Scalar>(record: &records::Thing) -> Thing<S> {
    Thing::new(Size::new(number(record.radius), number(record.height)), vector(record.origin))
}
