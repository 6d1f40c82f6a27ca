//! A mover's whole state as 32-bit words, for a network, a file or a hash.
//!
//! The words are the same on every target, and what one release saves, every later one restores. A state is
//! saved in the oldest version that holds it. With the `serde` feature the movers are `Serialize` and
//! `Deserialize` too, in the same versions.
//!
//! ```
//! use hulltrace::movement::Player;
//! use hulltrace::saved::{Save, StateError};
//!
//! let player = Player::new([0.0_f32, 0.0, 36.0]).with_gravity_scale(0.5);
//! let packet: Vec<u8> = player.save().as_words().iter().flat_map(|word| word.to_le_bytes()).collect();
//!
//! let words: Vec<u32> = packet.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect();
//! assert_eq!(Player::restore(&words), Ok(player));
//! assert_eq!(Player::<hulltrace::Fixed>::restore(&words), Err(StateError::OtherBackend));
//! ```

mod movers;
#[cfg(feature = "serde")]
mod serde;
mod state;

pub use state::{Save, State, StateError, VERSION};
