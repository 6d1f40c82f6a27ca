//! The kinds of game for which a map has different entities.

/// The kind of game that is played, which decides the entities and things that exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Players against each other.
    Deathmatch,
    /// Players together.
    Coop,
    /// One player, on the easy skill: Doom's second.
    Easy,
    /// One player, on the medium skill: Doom's third.
    Medium,
    /// One player, on the hard skill: Doom's fourth.
    Hard,
}
