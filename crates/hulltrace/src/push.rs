//! Pushing and carrying: the order of steps by which something solid moves among riders.
//!
//! The steps are the same whatever the geometry, so they are written once, in [`push`]. A [`Push`] supplies the
//! geometry, and remembers where the riders were.

/// One move of one solid, the pusher, among riders that it may carry or shove.
pub trait Push {
    /// Names a rider.
    type Rider: Copy;

    /// Enlists the riders that stand on the pusher, which has not moved yet. Returns whether there are any.
    fn enlist_carried(&mut self) -> bool;

    /// Puts the pusher at the end of its move, whatever is there. Returns false if it cannot be placed.
    fn advance(&mut self) -> bool;

    /// Enlists the riders that the pusher now overlaps.
    fn enlist_overlapped(&mut self);

    /// An enlisted rider that has not been displaced yet. A rider must not be enlisted over and over.
    fn next_enlisted(&mut self) -> Option<Self::Rider>;

    /// Moves a rider as far as the level lets it, and enlists those that it then overlaps. Returns false if it is
    /// already clear that the rider has no room.
    fn displace(&mut self, rider: Self::Rider) -> bool;

    /// A displaced rider that has ended inside something.
    fn squeezed(&mut self) -> Option<Self::Rider>;

    /// Dismisses all who were enlisted. Unless `keep`, they and the pusher go back to where they were.
    fn conclude(&mut self, keep: bool);
}

/// Why a pusher did not move. It and the riders are left as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Blocked<Rider> {
    /// This rider is in the way and has nowhere to go.
    By(Rider),
    /// The end of the move is no valid place.
    OutOfRange,
}

/// Makes the whole move, or none of it. Riders that are only carried stay behind rather than block the pusher.
pub fn push<P: Push>(pusher: &mut P) -> Result<(), Blocked<P::Rider>> {
    let carries = pusher.enlist_carried();
    match attempt(pusher) {
        Err(_) if carries => attempt(pusher),
        outcome => outcome,
    }
}

fn attempt<P: Push>(pusher: &mut P) -> Result<(), Blocked<P::Rider>> {
    let outcome = make_way(pusher);
    pusher.conclude(outcome.is_ok());
    outcome
}

fn make_way<P: Push>(pusher: &mut P) -> Result<(), Blocked<P::Rider>> {
    if !pusher.advance() {
        return Err(Blocked::OutOfRange);
    }
    pusher.enlist_overlapped();
    while let Some(rider) = pusher.next_enlisted() {
        if !pusher.displace(rider) {
            return Err(Blocked::By(rider));
        }
    }
    pusher.squeezed().map_or(Ok(()), |rider| Err(Blocked::By(rider)))
}
