//! A map loaded the way a user would.

use hulltrace::Scalar;
use hulltrace::hull::{Contents, Entities, Query, Slot, World};
use hulltrace_maps::HullLevel;
use hulltrace_maps::bsp::{Bsp, Placement};

/// A level with its entities where they were drawn, as the recorded answers have them.
pub struct Scene<S: Scalar> {
    /// The map.
    pub bsp: Bsp,
    /// Its level.
    pub level: HullLevel<S>,
    /// Its entities, with spare slots.
    pub entities: Entities<S, Vec<Slot<S>>>,
}

impl<S: Scalar> Scene<S> {
    /// Loads a map with the default index.
    pub fn new(map: &[u8]) -> Self {
        Self::with_budget(map, HullLevel::<S>::DEFAULT_BUDGET)
    }

    /// Loads a map with an index of at most `budget` bytes.
    pub fn with_budget(map: &[u8], budget: usize) -> Self {
        let bsp = Bsp::parse(map).unwrap();
        let level = HullLevel::with_budget(&bsp, budget).unwrap();
        let entities = Placement::drawn().with_spare_slots(8).place(&bsp, level.view()).unwrap();
        Self { bsp, level, entities }
    }

    /// The level with its entities.
    pub fn world(&self) -> World<'_, S> {
        World::new(self.level.view()).with_entities(&self.entities)
    }

    /// The world and then each solid brush entity, as the plain walk takes them.
    pub fn solid_models(&self) -> Vec<crate::reference::Placed> {
        let solids = self.entities.iter().filter(|(_, entity)| entity.contents() == Contents::SOLID);
        let placed = solids.map(|(_, entity)| (entity.model().unwrap(), widen(entity.origin()).map(|x| x as f32)));
        std::iter::once((0, [0.0; 3])).chain(placed).collect()
    }

    /// A query in this scene's backend.
    pub fn query(query: &Query<f32>) -> Query<S> {
        Query::new(query.hull, narrow(query.start), narrow(query.end))
    }
}

/// A vector in backend `S`.
pub fn narrow<S: Scalar>(vector: [f32; 3]) -> [S; 3] {
    vector.map(|value| S::from_f64(value.into()).unwrap())
}

/// A vector of either backend, exactly.
pub fn widen<N: Into<f64>>(vector: [N; 3]) -> [f64; 3] {
    vector.map(Into::into)
}
