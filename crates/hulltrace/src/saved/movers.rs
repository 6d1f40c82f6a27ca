//! Each kind of mover's number and length. Its words are laid out beside its fields, in its own module.

use super::state::{Body, Layout, Save, padded};
use crate::{Scalar, movement, sector, tile};

impl<S: Scalar> Save for movement::Player<S> {}

impl<S: Scalar> Layout for movement::Player<S> {
    const KIND: u8 = 1;
    const IS_FLOAT: bool = S::FLOAT;
    const LENGTHS: [u8; 2] = [13, 23];

    #[inline]
    fn write(&self) -> Body {
        self.to_all_words()
    }

    #[inline]
    fn read(body: &Body) -> Option<Self> {
        Self::from_all_words(body)
    }
}

impl<S: Scalar> Save for sector::Mover<S> {}

impl<S: Scalar> Layout for sector::Mover<S> {
    const KIND: u8 = 2;
    const IS_FLOAT: bool = S::FLOAT;
    const LENGTHS: [u8; 2] = [10, 10];

    #[inline]
    fn write(&self) -> Body {
        padded(&self.to_words())
    }

    #[inline]
    fn read(body: &Body) -> Option<Self> {
        Self::from_words(padded(body))
    }
}

impl Save for tile::Actor {}

impl Layout for tile::Actor {
    const KIND: u8 = 3;
    const IS_FLOAT: bool = false;
    const LENGTHS: [u8; 2] = [7, 7];

    #[inline]
    fn write(&self) -> Body {
        padded(&self.to_words())
    }

    #[inline]
    fn read(body: &Body) -> Option<Self> {
        Self::from_words(&padded(body))
    }
}

impl Save for tile::Player {}

impl Layout for tile::Player {
    const KIND: u8 = 4;
    const IS_FLOAT: bool = false;
    const LENGTHS: [u8; 2] = [10, 10];

    #[inline]
    fn write(&self) -> Body {
        padded(&self.to_words())
    }

    #[inline]
    fn read(body: &Body) -> Option<Self> {
        Self::from_words(&padded(body))
    }
}
