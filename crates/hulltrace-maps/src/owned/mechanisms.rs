//! The owner of a hull level's mechanisms.

use crate::Error;
use crate::bsp::MechanismTables;
use hulltrace::Scalar;
use hulltrace::mechanism::Mechanisms;
use std::fmt;
use yoke::{Yoke, Yokeable};

pub(super) struct OwnedMechanisms<S: Scalar>(Yoke<View<'static, S>, Box<MechanismTables>>);

/// The view, kept beside the tables that it borrows so that they are checked only once.
#[derive(Yokeable)]
struct View<'a, S: Scalar>(Mechanisms<'a, S>);

impl<S: Scalar> OwnedMechanisms<S> {
    pub(super) fn new(tables: MechanismTables) -> Result<Self, Error> {
        let checked =
            Yoke::try_attach_to_cart(Box::new(tables), |tables| Mechanisms::from_parts(tables.parts()).map(View));
        checked.map(Self).map_err(|cause| Error::damaged("entities", cause))
    }

    pub(super) fn view(&self) -> &Mechanisms<'_, S> {
        &self.0.get().0
    }

    pub(super) fn tables(&self) -> &MechanismTables {
        self.0.backing_cart()
    }
}

impl<S: Scalar> fmt::Debug for OwnedMechanisms<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mechanisms").field("count", &self.view().len()).finish()
    }
}
