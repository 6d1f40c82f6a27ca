//! The sections that hold a baked hull level's mechanisms.

use super::raw::{self, mechanisms as tags};
use super::{Baked, BakedError};
use crate::mechanism::Mechanisms;
use crate::mechanism::raw::Parts;
use crate::scalar::Scalar;

impl<'a> Baked<'a> {
    /// The doors, lifts and triggers of a hull level for backend `S`. They act on its [entities](Baked::entities),
    /// inserted in order. This reads every record, so keep the result.
    ///
    /// There are none in a file of version 1, or in one that was baked with its entities as they were drawn.
    pub fn mechanisms<S: Scalar>(&self) -> Result<Mechanisms<'a, S>, BakedError> {
        self.expect::<S>(raw::HULL_KIND)?;
        let Some(info) = self.optional_section(tags::INFO)?.first() else {
            return Ok(Mechanisms::NONE);
        };
        let parts = Parts {
            info,
            records: self.section(tags::RECORDS)?,
            parameters: self.section(tags::PARAMETERS)?,
            names: self.section(tags::NAMES)?,
            members: self.section(tags::MEMBERS)?,
            text: self.section(tags::TEXT)?,
            owners: self.section(tags::OWNERS)?,
            triggers: self.section(tags::TRIGGERS)?,
            usables: self.section(tags::USABLES)?,
        };
        if parts.owners.len() != self.entity_records::<S>().len() {
            return Err(BakedError::BadSection);
        }
        Mechanisms::from_parts(parts).map_err(|cause| BakedError::Unsound(cause.0))
    }
}
