//! Choosing a tile profile, of which a program may have [left some out](crate::optional).

use crate::optional::linked;
use crate::status::Status;
use crate::tile::{HT_TILE_PROFILE_FULL_BOX, HT_TILE_PROFILE_KEEN4, HT_TILE_PROFILE_ROBUST};
use hulltrace::tile::{Profile, StepMethod};

#[unsafe(export_name = "ht_tile_profile_keen4")]
static KEEN4: Option<StepMethod> = Profile::Keen4.step_method();

#[unsafe(export_name = "ht_tile_profile_full_box")]
static FULL_BOX: Option<StepMethod> = Profile::FullBox.step_method();

/// The profile with this number, and its step unless it is the default.
#[inline(always)]
pub(crate) fn choose(profile: u32) -> Result<(Profile, Option<StepMethod>), Status> {
    match profile {
        HT_TILE_PROFILE_ROBUST => Ok((Profile::Robust, None)),
        HT_TILE_PROFILE_KEEN4 => Ok((Profile::Keen4, Some(linked(&KEEN4)?))),
        HT_TILE_PROFILE_FULL_BOX => Ok((Profile::FullBox, Some(linked(&FULL_BOX)?))),
        _ => Err(Status::BadProfile),
    }
}
