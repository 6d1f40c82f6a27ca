//! The trees and the index of a hull level, without its entities.

use crate::Error;
use crate::bsp::Bsp;
use crate::hull::{self, Tables};
use hulltrace::Scalar;
use hulltrace::hull::Level;
use std::fmt;
use yoke::{Yoke, Yokeable};

/// A map's clip trees and their index, in the numbers of one backend.
pub struct HullLevel<S: Scalar> {
    checked: Yoke<View<'static, S>, Box<Tables>>,
}

/// The view, kept beside the tables that it borrows so that they are checked only once.
#[derive(Yokeable)]
struct View<'a, S: Scalar>(Level<'a, S>);

impl<S: Scalar> HullLevel<S> {
    /// The most memory that [`HullLevel::new`] gives to the index, in bytes.
    pub const DEFAULT_BUDGET: usize = 8_000_000;

    /// Builds the level with the default index.
    pub fn new(bsp: &Bsp) -> Result<Self, Error> {
        Self::with_budget(bsp, Self::DEFAULT_BUDGET)
    }

    /// Builds the level with an index of at most `budget` bytes, which may be 0.
    /// The index only adds speed: every budget gives the same answers, bit for bit.
    pub fn with_budget(bsp: &Bsp, budget: usize) -> Result<Self, Error> {
        Self::check(hull::build::<S>(bsp, budget)?)
    }

    pub(crate) fn copy_of(level: &Level<'_, S>) -> Result<Self, Error> {
        Self::check(Tables::copy_of(level.parts()))
    }

    fn check(tables: Tables) -> Result<Self, Error> {
        let checked = Yoke::try_attach_to_cart(Box::new(tables), |tables| Level::from_parts(tables.parts()).map(View));
        Ok(Self { checked: checked.map_err(|cause| Error::damaged("level", cause))? })
    }

    /// The level, ready for a [`World`](hulltrace::hull::World). This costs nothing.
    pub fn view(&self) -> &Level<'_, S> {
        &self.checked.get().0
    }

    /// The memory that the trees take without their index, in bytes.
    pub fn tree_bytes(&self) -> usize {
        self.checked.backing_cart().bytes() - self.index_bytes()
    }

    /// The memory that the index takes, in bytes.
    pub fn index_bytes(&self) -> usize {
        let parts = self.view().parts();
        size_of_val(&parts.nodes[parts.own_nodes..]) + size_of_val(parts.cells)
    }
}

impl<S: Scalar> fmt::Debug for HullLevel<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HullLevel")
            .field("scalar", &S::NAME)
            .field("tree_bytes", &self.tree_bytes())
            .field("index_bytes", &self.index_bytes())
            .finish()
    }
}
