//! Quake and GoldSrc maps: BSP 29, BSP 30 with its Blue Shift variant, and BSP2.

mod brush;
mod entities;
pub(crate) mod lumps;
mod mechanisms;
mod objects;
mod order;
mod placement;
pub(crate) mod records;
mod spawn;
mod trees;

pub(crate) use brush::Brush;
pub use entities::MapEntity;
pub use lumps::Format;
pub use mechanisms::{Door, Mechanisms, Trigger};
pub(crate) use objects::lost_spawn_points;
pub use order::Order;
pub use placement::Placement;
pub(crate) use spawn::{MechanismTables, Spawned};

use crate::objects::ObjectTable;
use crate::{Error, Warning};
use hulltrace::Scalar;
use hulltrace::baked::SpawnPoint;
use lumps::{Directory, Lump};
use records::{Model, Plane};
use std::path::Path;
pub(crate) use trees::Forest;

/// The collision data and entities of a map, checked. [`HullLevel`](crate::HullLevel) makes it queryable.
#[derive(Clone, Debug)]
pub struct Bsp {
    format: Format,
    pub(crate) planes: Vec<Plane>,
    /// The trees of hull 0, then those of the other hulls.
    pub(crate) forests: [Forest; 2],
    pub(crate) models: Vec<Model>,
    pub(crate) has_crouch_hull: bool,
    entities: Vec<MapEntity>,
    warnings: Vec<Warning>,
}

impl Bsp {
    /// Reads a map file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::parse(&crate::read::read_file(path.as_ref(), Self::recognise)?.1)
    }

    pub(crate) fn recognise(start: &[u8]) -> Result<(), Error> {
        Format::of_version(start).map(drop)
    }

    /// Reads a map from memory.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let mut warnings = Vec::new();
        let directory = Directory::read(bytes, &mut warnings)?;
        let format = directory.format();
        records::refuse_hexen2(&directory)?;
        let mut planes = records::planes(&directory, &mut warnings)?;
        let forests = [
            Forest::new(Lump::Nodes, records::render_nodes(&directory, &mut warnings)?, planes.len())?,
            Forest::new(Lump::ClipNodes, records::clip_nodes(&directory, &mut warnings)?, planes.len())?,
        ];
        trees::check_planes(&mut planes, &forests)?;
        let models = records::models(&directory, &mut warnings)?;
        // Quake's tools leave the fourth root at zero.
        let has_crouch_hull = !format.has_quake_boxes() || models.iter().any(|model| model.roots[3] != 0);
        let entities = entities::parse(directory.bytes(Lump::Entities), models.len(), &mut warnings);

        let mut bsp = Self { format, planes, forests, models, has_crouch_hull, entities, warnings };
        let hulls = Vec::from_iter(bsp.hulls().map(|hull| bsp.forest(hull)));
        let odd_roots = trees::check_roots(&bsp.models, &hulls)?;
        let odd_planes = trees::find_mistyped_planes(&bsp.planes, &bsp.models, &hulls);
        let missing_hulls = trees::find_missing_hulls(&bsp.models[0], &hulls);
        bsp.warnings.extend([odd_roots, odd_planes, missing_hulls].into_iter().flatten());
        Ok(bsp)
    }

    /// The file's format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Every entity of the map, in the order of the file.
    pub fn entities(&self) -> &[MapEntity] {
        &self.entities
    }

    /// The `info_player_*` entities, less any that lie outside the backend's range.
    pub fn spawn_points<S: Scalar>(&self) -> Vec<SpawnPoint<S>> {
        self.spawn_points_of(|_| true)
    }

    /// The spawn points of the entities that exist.
    pub(crate) fn spawn_points_of<S: Scalar>(&self, exists: impl Fn(&MapEntity) -> bool) -> Vec<SpawnPoint<S>> {
        self.entities.iter().filter(|entity| exists(entity)).filter_map(objects::spawn_point).collect()
    }

    /// What was odd about the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Every entity where it was drawn, in the order of the file.
    pub(crate) fn objects<S: Scalar>(&self, is_in_mode: impl Fn(&MapEntity) -> bool) -> Result<ObjectTable<S>, Error> {
        objects::of_entities(&self.entities, &self.models, is_in_mode)
    }

    /// The number of planes.
    pub fn plane_count(&self) -> usize {
        self.planes.len()
    }

    /// The number of render nodes, which make up hull 0.
    pub fn node_count(&self) -> usize {
        self.forests[0].nodes.len()
    }

    /// The number of clip nodes, which make up the other hulls.
    pub fn clip_node_count(&self) -> usize {
        self.forests[1].nodes.len()
    }

    /// The number of brush models, the world included.
    pub fn model_count(&self) -> usize {
        self.models.len()
    }

    /// The hulls that were compiled.
    pub(crate) fn hulls(&self) -> std::ops::Range<usize> {
        0..if self.has_crouch_hull { 4 } else { 3 }
    }

    /// The nodes that a hull's roots point into.
    pub(crate) fn forest(&self, hull: usize) -> &Forest {
        &self.forests[hull.min(1)]
    }
}
