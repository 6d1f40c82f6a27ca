//! Choosing a hull profile, of which a program may have [left some out](crate::optional).

use super::Scalar;
use crate::build_options::DEPTH;
use crate::optional::linked;
use crate::status::Status;
use hulltrace::hull::{Profile, World};

type Choose = fn(&mut World<'_, Scalar, DEPTH>);

#[unsafe(export_name = symbol!("hull_profile_robust"))]
static ROBUST: Option<Choose> = Some(|world| *world = world.with_profile(Profile::Robust));

#[unsafe(export_name = symbol!("hull_profile_netquake"))]
static NETQUAKE: Option<Choose> = Some(|world| *world = world.with_profile(Profile::NetQuake));

#[unsafe(export_name = symbol!("hull_profile_goldsrc_entity"))]
static GOLDSRC_ENTITY: Option<Choose> = Some(|world| *world = world.with_profile(Profile::GoldSrcEntity));

/// Has a world that follows the default profile follow this one.
#[inline(always)]
pub(super) fn choose(world: &mut World<'_, Scalar, DEPTH>, profile: Profile) -> Result<(), Status> {
    match profile {
        Profile::GoldSrc => {}
        Profile::QuakeWorld => *world = world.with_profile(Profile::QuakeWorld),
        Profile::Robust => linked(&ROBUST)?(world),
        Profile::NetQuake => linked(&NETQUAKE)?(world),
        Profile::GoldSrcEntity => linked(&GOLDSRC_ENTITY)?(world),
        _ => return Err(Status::BadProfile),
    }
    Ok(())
}

/// [`choose`] by value. Only a profile that may have been left out needs the world in memory, and it gets a copy.
#[inline(always)]
pub(super) fn chosen(world: World<'_, Scalar, DEPTH>, profile: Profile) -> Result<World<'_, Scalar, DEPTH>, Status> {
    match profile {
        Profile::GoldSrc => Ok(world),
        Profile::QuakeWorld => Ok(world.with_profile(Profile::QuakeWorld)),
        _ => {
            let mut copy = world;
            choose(&mut copy, profile)?;
            Ok(copy)
        }
    }
}
