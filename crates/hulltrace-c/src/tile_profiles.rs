//! Choosing a tile profile, of which a program may have [left some out](crate::optional).

use crate::optional::linked;
use crate::status::Status;
use crate::tile::{HT_TILE_PROFILE_FULL_BOX, HT_TILE_PROFILE_KEEN4, HT_TILE_PROFILE_ROBUST};
use hulltrace::tile::{Profile, World};

type Choose = fn(&mut World<'_>);

#[unsafe(export_name = "ht_tile_profile_keen4")]
static KEEN4: Option<Choose> = Some(|world| *world = world.with_profile(Profile::Keen4));

#[unsafe(export_name = "ht_tile_profile_full_box")]
static FULL_BOX: Option<Choose> = Some(|world| *world = world.with_profile(Profile::FullBox));

/// Has a world that follows the default profile follow the one with this number.
#[inline(always)]
pub(crate) fn choose(world: &mut World<'_>, profile: u32) -> Result<(), Status> {
    match profile {
        HT_TILE_PROFILE_ROBUST => {}
        HT_TILE_PROFILE_KEEN4 => linked(&KEEN4)?(world),
        HT_TILE_PROFILE_FULL_BOX => linked(&FULL_BOX)?(world),
        _ => return Err(Status::BadProfile),
    }
    Ok(())
}
