//! The players that mechanisms act on.

use super::super::BACKEND;
use super::super::player::Player;
use super::Scalar;
use crate::opaque::{self, Opaque};
use crate::status::{Status, status};
use hulltrace::Aabb;
use hulltrace::mechanism::{self as core_mechanism, Riders};

/// A player, with the little else that mechanisms keep of it. Copy it to save it, as you would a player.
#[repr(C)]
pub struct Rider {
    pub opaque: [u32; 48],
}

impl Opaque for Rider {
    type Value = core_mechanism::Rider<Scalar>;
    const SEAL: u32 = u32::from_be_bytes(*b"RIDE") ^ BACKEND;
}

/// Makes a rider from a copy of a player. `layers` has a bit for each collision layer that the rider is in. When a
/// mechanism pushes the rider, it pushes in turn the riders in the layers of `blocked_by`. With zeros for both, riders
/// pass through each other.
#[unsafe(export_name = symbol!("rider_init"))]
pub unsafe extern "C" fn rider_init(rider: *mut Rider, player: *const Player, layers: u32, blocked_by: u32) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let mut value = core_mechanism::Rider::new(*unsafe { opaque::value(player)? });
        value.layers = layers;
        value.blocked_by = blocked_by;
        // SAFETY: the pointer contract.
        unsafe { opaque::store(rider, value) }
    })
}

/// Copies a rider's player out, to read or to change it.
#[unsafe(export_name = symbol!("rider_get_player"))]
pub unsafe extern "C" fn rider_get_player(rider: *const Rider, player: *mut Player) -> Status {
    // SAFETY: the pointer contract.
    status(|| unsafe { opaque::store(player, opaque::value(rider)?.player) })
}

/// Replaces a rider's player.
#[unsafe(export_name = symbol!("rider_set_player"))]
pub unsafe extern "C" fn rider_set_player(rider: *mut Rider, player: *const Player) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (rider, &player) = unsafe { (opaque::value_mut(rider)?, opaque::value(player)?) };
        rider.player = player;
        Ok(())
    })
}

/// The caller's array. An element that is zeroed is an empty seat.
pub(super) struct Seats<'a>(pub(super) &'a mut [Rider]);

fn seated(seat: &mut Rider) -> Option<&mut core_mechanism::Rider<Scalar>> {
    // SAFETY: by the pointer contract, a rider is zeroed or holds only what this library wrote into one.
    unsafe { opaque::value_mut(seat) }.ok()
}

impl Riders<Scalar> for Seats<'_> {
    fn get(&mut self, index: usize) -> Option<&mut core_mechanism::Rider<Scalar>> {
        seated(self.0.get_mut(index)?)
    }

    fn near(&mut self, area: &Aabb<Scalar>, visit: &mut dyn FnMut(usize, &mut core_mechanism::Rider<Scalar>)) {
        for (index, seat) in self.0.iter_mut().enumerate() {
            if let Some(rider) = seated(seat).filter(|rider| rider.is_in(area)) {
                visit(index, rider);
            }
        }
    }
}
