//! A mover's state in a form that can be sent and stored.

use crate::opaque::{self, Opaque};
use crate::pointer::{input, output};
use crate::status::{Status, status};
use hulltrace::saved::{Save, State, StateError};

/// The words that a saved state has room for.
pub const HT_SAVED_STATE_WORDS: usize = 63;

/// A player's whole state. Its first `count` words are the same on every target, and every later release restores
/// them, so they can be sent or stored.
#[repr(C)]
pub struct SavedState {
    /// The number of words in use.
    pub count: u32,
    /// A header with the version, and then the state. The words after `count` are written as zeros, and never read.
    pub words: [u32; HT_SAVED_STATE_WORDS],
}

const _: () = assert!(State::MAX_BODY_WORDS < HT_SAVED_STATE_WORDS);

/// Saves the mover that a struct holds.
///
/// # Safety
///
/// The pointer contract.
pub(crate) unsafe fn save<C: Opaque<Value: Save>>(mover: *const C, saved: *mut SavedState) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (mover, saved) = unsafe { (opaque::value(mover)?, output(saved)?) };
        let state = mover.save();
        let words = state.as_words();
        let word = |index| words.get(index).copied().unwrap_or(0);
        saved.write(SavedState { count: words.len() as u32, words: core::array::from_fn(word) });
        Ok(())
    })
}

/// Initialises a struct with a saved mover.
///
/// # Safety
///
/// The pointer contract.
pub(crate) unsafe fn restore<C: Opaque<Value: Save>>(mover: *mut C, saved: *const SavedState) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let saved = unsafe { input(saved)? };
        // A later version may have more words than there is room for, and its header must still be read.
        let words = saved.words.get(..saved.count as usize).unwrap_or(&saved.words);
        let restored = C::Value::restore(words).map_err(|error| match error {
            StateError::Newer(_) => Status::NewerState,
            StateError::OtherKind | StateError::OtherBackend => Status::WrongState,
            _ => Status::BadState,
        })?;
        // SAFETY: the pointer contract.
        unsafe { opaque::store(mover, restored) }
    })
}
