//! A navigation graph that owns its tables, from a builder or a baked level.

use crate::container::{container, with_baked};
use crate::nav::Tables;
use crate::{Error, SectorMap};
use hulltrace::Scalar;
use hulltrace::baked::raw::{Header as FileHeader, SECTOR_KIND, Section, scalar_tag};
use hulltrace::nav::{Graph, raw};
use hulltrace::sector::Level;
use std::fmt;
use yoke::{Yoke, Yokeable};
use zerocopy::FromBytes;

/// A [`Graph`] that owns its tables.
pub struct OwnedGraph<S: Scalar> {
    checked: Yoke<View<'static, S>, Box<Tables>>,
}

/// The view, kept beside the tables that it borrows so that they are checked only once.
#[derive(Yokeable)]
struct View<'a, S: Scalar>(Graph<'a, S>);

impl<S: Scalar> OwnedGraph<S> {
    /// Copies the graph of a baked level, at any alignment, if it has one. `level` is the file's own.
    pub fn from_baked(bytes: &[u8], level: &Level<'_, S>) -> Result<Option<Self>, Error> {
        with_baked(bytes, |baked| {
            baked.graph(level)?.map(|graph| Self::check(Tables::copy_of(graph.parts()), level)).transpose()
        })
    }

    pub(crate) fn check(tables: Tables, level: &Level<'_, S>) -> Result<Self, Error> {
        let checked = Yoke::try_attach_to_cart(Box::new(tables), |own| Graph::from_parts(own.parts(), level).map(View));
        Ok(Self { checked: checked.map_err(|cause| Error::damaged("navigation", cause))? })
    }

    /// The graph, ready for a [`Navigator`](hulltrace::nav::Navigator). This costs nothing.
    pub fn view(&self) -> &Graph<'_, S> {
        &self.checked.get().0
    }

    /// The memory that the graph takes, in bytes.
    pub fn bytes(&self) -> usize {
        self.checked.backing_cart().sections().iter().map(|section| section.len()).sum()
    }

    /// The baked file of the map that this graph was built for, with the graph added for
    /// [`Baked::graph`](hulltrace::baked::Baked::graph) to read in place.
    pub fn bake(&self, map: &SectorMap<S>) -> Vec<u8> {
        const WHOLE: &str = "a file that has just been baked is whole";
        let file = map.bake();
        let (header, rest) = FileHeader::read_from_prefix(&file).expect(WHOLE);
        let directory = rest.chunks(size_of::<Section>()).take(header.sections.get() as usize);
        let own = directory.map(|entry| Section::read_from_bytes(entry).expect(WHOLE));
        let own = own.map(|own| (own.tag, &file[own.offset.get() as usize..][..own.length.get() as usize]));
        let sections: Vec<_> =
            own.chain(raw::SECTIONS.into_iter().zip(self.checked.backing_cart().sections())).collect();
        container(SECTOR_KIND, scalar_tag::<S>(), &sections)
    }
}

impl<S: Scalar> fmt::Debug for OwnedGraph<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (nodes, edges) = (self.view().node_count(), self.view().edge_count());
        f.debug_struct("OwnedGraph").field("nodes", &nodes).field("edges", &edges).finish_non_exhaustive()
    }
}
