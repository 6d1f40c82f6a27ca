//! The saved form: a header word, and a body.

/// The newest version of a saved state that this release writes and restores.
pub const VERSION: u8 = 2;

const MAX_BODY_WORDS: usize = 23;

/// The words of a body, with zeros after its end.
pub(super) type Body = [u32; MAX_BODY_WORDS];

/// A saved mover.
///
/// Its first word is a header. In bytes from the lowest, that holds the version, the kind of mover, 1 for `f32`
/// or 0 for integers, and the number of words that follow. Those are the body. A version only adds words to the
/// end of a body, and they are zero for a mover that an older version could hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct State {
    words: [u32; 1 + MAX_BODY_WORDS],
}

impl State {
    /// The most words that [`Self::body`] has in this release.
    pub const MAX_BODY_WORDS: usize = MAX_BODY_WORDS;

    /// The header and the body, for [`Save::restore`].
    #[inline]
    pub fn as_words(&self) -> &[u32] {
        let [.., length] = self.words[0].to_le_bytes();
        &self.words[..=usize::from(length).min(MAX_BODY_WORDS)]
    }

    /// The words after the header, for [`Save::from_body`].
    #[inline]
    pub fn body(&self) -> &[u32] {
        self.as_words().get(1..).unwrap_or_default()
    }

    /// The oldest version that holds this state.
    pub fn version(&self) -> u8 {
        self.words[0] as u8
    }
}

/// Why a state was not restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum StateError {
    /// A later release saved the state, in this version.
    #[error("the state is of version {0}, and needs a newer hulltrace")]
    Newer(u8),
    /// The state is of another kind of mover.
    #[error("the state is of another kind of mover")]
    OtherKind,
    /// The state is in `f32` and fixed point was asked for, or the other way about.
    #[error("the state is of the other backend")]
    OtherBackend,
    /// The state is cut short or too long, or holds a value that no mover can have.
    #[error("the state is damaged")]
    Damaged,
}

/// A mover whose state can be saved: [`movement::Player`](crate::movement::Player),
/// [`sector::Mover`](crate::sector::Mover), [`tile::Actor`](crate::tile::Actor) and
/// [`tile::Player`](crate::tile::Player). The trait is sealed.
pub trait Save: Layout {
    /// Every bit of the mover's state.
    #[inline]
    fn save(&self) -> State {
        let body = self.write();
        let fits_version_1 = body.iter().skip(Self::LENGTHS[0].into()).all(|&word| word == 0);
        let (version, length) = if fits_version_1 { (1, Self::LENGTHS[0]) } else { (2, Self::LENGTHS[1]) };
        let mut words = [0; 1 + MAX_BODY_WORDS];
        words[0] = u32::from_le_bytes([version, Self::KIND, Self::IS_FLOAT.into(), length]);
        words[1..].copy_from_slice(&body);
        State { words }
    }

    /// Restores a mover from the words that [`State::as_words`] gave. The words are checked, so they may come from
    /// anyone.
    fn restore(words: &[u32]) -> Result<Self, StateError> {
        let (header, body) = words.split_first().ok_or(StateError::Damaged)?;
        let [version, kind, backend, length] = header.to_le_bytes();
        let expected_length = body_length::<Self>(version)?;
        if kind != Self::KIND {
            Err(StateError::OtherKind)
        } else if backend != u8::from(Self::IS_FLOAT) {
            Err(StateError::OtherBackend)
        } else if usize::from(length) != expected_length || body.len() != expected_length {
            Err(StateError::Damaged)
        } else {
            Self::from_body(body).ok_or(StateError::Damaged)
        }
    }

    /// Restores a mover from the words that [`State::body`] gave, for a protocol that settles the kind and the backend
    /// once. The body may be padded with zeros, or have lost the zeros at its end. `None` if no mover has these words.
    #[inline]
    fn from_body(body: &[u32]) -> Option<Self> {
        let ends_in_time = body.iter().skip(Self::LENGTHS[usize::from(VERSION) - 1].into()).all(|&word| word == 0);
        Self::read(&padded(body)).filter(|_| ends_in_time)
    }
}

/// The number of words in a body of this version.
pub(super) fn body_length<T: Layout>(version: u8) -> Result<usize, StateError> {
    let index = version.checked_sub(1).ok_or(StateError::Damaged)?;
    T::LENGTHS.get(usize::from(index)).map(|&length| length.into()).ok_or(StateError::Newer(version))
}

/// The first `N` words, with zeros for those that are missing.
#[inline]
pub(super) fn padded<const N: usize>(words: &[u32]) -> [u32; N] {
    core::array::from_fn(|index| words.get(index).copied().unwrap_or(0))
}

pub(super) use sealed::Layout;

mod sealed {
    use super::{Body, VERSION};

    /// How one kind of mover is laid out in words.
    pub trait Layout: Copy {
        #[doc(hidden)]
        const KIND: u8;
        #[doc(hidden)]
        const IS_FLOAT: bool;
        /// The number of words in each version, from 1.
        #[doc(hidden)]
        const LENGTHS: [u8; VERSION as usize];
        #[doc(hidden)]
        fn write(&self) -> Body;
        #[doc(hidden)]
        fn read(body: &Body) -> Option<Self>;
    }
}
