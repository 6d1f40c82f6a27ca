//! The loader: from rules and a file to a level, with what its queries and its movement need.

use super::choices::CHOICES;
use super::version_1;
use super::{PlacementRule, Profile, Rules};
use crate::bsp::{Bsp, Order, Placement};
use crate::tiles::{self, Role};
use crate::{Error, HullLevel, HullMap, LevelFile, LevelKind, SectorMap, TileMap, Warning, doom};
use hulltrace::mechanism::Scene;
use hulltrace::{Scalar, hull, movement, sector, tile};

/// Keen's profiles know only tiles of this size, in pixels.
const KEEN_TILE_PIXELS: i32 = 16;

/// A level of any kind, loaded under some rules.
#[derive(Debug)]
pub enum Loaded<S: Scalar> {
    /// A GoldSrc or Quake map.
    Hull(Box<LoadedHull<S>>),
    /// A Doom level.
    Sector(Box<LoadedSector<S>>),
    /// A grid of tiles.
    Tiles(Box<LoadedTiles>),
}

/// A hull level, loaded under some rules.
#[derive(Debug)]
#[non_exhaustive]
pub struct LoadedHull<S: Scalar> {
    /// The level and its entities.
    pub map: HullMap<S>,
    /// The map that was read from the file, unless the level was baked or the caller had read it.
    pub source: Option<Bsp>,
    /// The profile that the level's traces follow.
    pub profile: hull::Profile,
    /// The movement of the level's players.
    pub movement: movement::Movement<S>,
    /// Whether the level would play just the same with [`Rules::version`] set to 1.
    pub is_as_in_version_1: bool,
    /// What is odd about the file, and the rules that do nothing in it.
    pub warnings: Vec<Warning>,
}

/// A sector level, loaded under some rules.
#[derive(Debug)]
#[non_exhaustive]
pub struct LoadedSector<S: Scalar> {
    /// The level, its moving geometry and its things.
    pub map: SectorMap<S>,
    /// The map that was read from the file, unless the level was baked.
    pub source: Option<doom::Map>,
    /// The movement of the level's players.
    pub movement: sector::Movement<S>,
    /// What is odd about the file, and the rules that do nothing in it.
    pub warnings: Vec<Warning>,
}

/// A tile level, loaded under some rules.
#[derive(Debug)]
#[non_exhaustive]
pub struct LoadedTiles {
    /// The level.
    pub map: TileMap,
    /// The profile that the level's steps follow.
    pub profile: tile::Profile,
    /// What lies outside the level.
    pub edge: tile::Edge,
    /// The movement of the level's players.
    pub movement: tile::Movement,
    /// What is odd about the file, and the rules that do nothing in it.
    pub warnings: Vec<Warning>,
}

impl<S: Scalar> Loaded<S> {
    /// What is odd about the file, and the rules that do nothing in it.
    pub fn warnings(&self) -> &[Warning] {
        match self {
            Self::Hull(level) => &level.warnings,
            Self::Sector(level) => &level.warnings,
            Self::Tiles(level) => &level.warnings,
        }
    }
}

impl<S: Scalar> LoadedHull<S> {
    /// The level and its entities under the profile, ready for queries.
    pub fn world(&self) -> hull::World<'_, S> {
        self.map.world().with_profile(self.profile)
    }

    /// The level and its mechanisms under the profile and the rules of movement, ready to run.
    pub fn scene(&mut self) -> Scene<'_, S, Vec<u32>, Vec<hull::Slot<S>>> {
        self.map.scene().with_profile(self.profile).with_rules(self.movement.rules())
    }
}

impl LoadedTiles {
    /// The level under the profile and with its edge, ready for steps.
    pub fn world(&self) -> tile::World<'_> {
        self.map.world().with_profile(self.profile).with_edge(self.edge)
    }
}

impl Rules {
    /// Loads a map or a baked level of any kind. The type `S` stands for [`Rules::backend`], on which the caller
    /// matches.
    pub fn load<S: Scalar>(&self, file: &LevelFile) -> Result<Loaded<S>, Error> {
        Ok(match file.kind() {
            LevelKind::Sector => Loaded::Sector(Box::new(self.load_sector(file)?)),
            LevelKind::Tile => Loaded::Tiles(Box::new(self.load_tiles(file)?)),
            // A shape is no level, and is refused as one of the wrong kind.
            LevelKind::Hull | LevelKind::Shape => Loaded::Hull(Box::new(self.load_hull(file)?)),
        })
    }

    /// Loads a file that must be a GoldSrc or Quake map, or a baked one.
    pub fn load_hull<S: Scalar>(&self, file: &LevelFile) -> Result<LoadedHull<S>, Error> {
        file.expect_kind(LevelKind::Hull)?;
        let warnings = self.check(LevelKind::Hull)?;
        let (map, source) =
            HullMap::from_file(&*file.unpack(self.map.as_deref())?, self.index_budget::<S>(), &self.hull_placement())?;
        let level = self.hull_of(map, source.as_ref(), warnings)?;
        Ok(LoadedHull { source, ..level })
    }

    /// Loads a GoldSrc or Quake map that has been read.
    pub fn load_bsp<S: Scalar>(&self, bsp: &Bsp) -> Result<LoadedHull<S>, Error> {
        let warnings = self.check(LevelKind::Hull)?;
        let map = HullMap::from_bsp(bsp, self.index_budget::<S>(), &self.hull_placement())?;
        self.hull_of(map, Some(bsp), warnings)
    }

    /// Loads a file that must hold a Doom level.
    pub fn load_sector<S: Scalar>(&self, file: &LevelFile) -> Result<LoadedSector<S>, Error> {
        file.expect_kind(LevelKind::Sector)?;
        let mut warnings = self.check(LevelKind::Sector)?;
        let options = self.game.into_iter().fold(doom::Options::default(), doom::Options::with_game);
        let options = self.mode.into_iter().fold(options, doom::Options::with_mode);
        if file.is_baked() && (self.game.is_some() || self.mode.is_some()) {
            warnings.push(Warning::new("rules", "--game and --mode do nothing in a baked level; give them to bake"));
        }
        let (map, source) = SectorMap::from_file_with(file, self.map.as_deref(), &options)?;
        warnings.extend_from_slice(map.warnings());
        Ok(LoadedSector { map, source, movement: self.constants.for_sectors()?, warnings })
    }

    /// Loads a file that must hold a tile level, and the files that it refers to.
    pub fn load_tiles(&self, file: &LevelFile) -> Result<LoadedTiles, Error> {
        file.expect_kind(LevelKind::Tile)?;
        let mut warnings = self.check(LevelKind::Tile)?;
        let map = TileMap::from_file(file, &self.tile_options())?;
        warnings.extend_from_slice(map.warnings());

        let profile = self.profile.and_then(Profile::for_tiles).unwrap_or(tile::Profile::Robust);
        let pixels = map.level().tile_size() / tile::PIXEL;
        if profile != tile::Profile::Robust && pixels != KEEN_TILE_PIXELS {
            return Err(Error::TileSize { pixels });
        }
        let movement = self.constants.for_tiles(map.level())?;
        Ok(LoadedTiles { map, profile, edge: self.tiles.edge, movement, warnings })
    }

    /// Refuses a version or a profile that cannot apply to this kind of level, and returns a warning for each other
    /// choice that does nothing in it. Loading does this first.
    pub fn check(&self, kind: LevelKind) -> Result<Vec<Warning>, Error> {
        if !(1..=Self::VERSION).contains(&self.version) {
            let origin = if self.version == 0 { "does not exist" } else { "is from a later release" };
            let cause = format_args!("version {} {origin}; this program has 1 to {}", self.version, Self::VERSION);
            return Err(Error::rule("rules_version", cause));
        }
        if let Some(profile) = self.profile.filter(|profile| !profile.suits(kind)) {
            return Err(Error::Profile { kind, profile });
        }
        if self.world_only && !self.solid.is_empty() && kind == LevelKind::Hull {
            return Err(Error::rule("world_only", "it leaves out every brush entity, so none can be made solid"));
        }
        let idle = CHOICES.iter().filter(|choice| !choice.kinds.contains(&kind) && !choice.is_default(self));
        let warn = |flag| Warning::new("rules", format_args!("--{flag} does nothing in a {kind} level"));
        Ok(idle.map(|choice| warn(choice.flag())).collect())
    }

    fn hull_of<S: Scalar>(
        &self,
        map: HullMap<S>,
        bsp: Option<&Bsp>,
        mut warnings: Vec<Warning>,
    ) -> Result<LoadedHull<S>, Error> {
        warnings.extend_from_slice(bsp.map_or(&[], Bsp::warnings));
        warnings.extend_from_slice(map.warnings());
        let profile = self.profile.and_then(Profile::for_hulls).unwrap_or(hull::Profile::GoldSrc);
        let mut game = movement::Movement::for_rules(self.movement);
        if self.version == 1 {
            // Currents pushed nobody then. QuakeWorld has no such constant, and no currents.
            game = game.with_constant("current_speed", 0.0).unwrap_or(game);
        }
        let movement = self.constants.for_hulls(game)?;
        let is_as_in_version_1 =
            self.version == 1 || version_1::is_unchanged(&map, bsp, self.order.unwrap_or(Order::Server));
        Ok(LoadedHull { map, source: None, profile, movement, warnings, is_as_in_version_1 })
    }

    fn index_budget<S: Scalar>(&self) -> usize {
        self.budget.unwrap_or(HullLevel::<S>::DEFAULT_BUDGET)
    }

    fn hull_placement(&self) -> Placement {
        let placement = match self.placement() {
            PlacementRule::Spawned => Placement::default(),
            PlacementRule::Drawn => Placement::drawn(),
        };
        let placement = self.mode.into_iter().fold(placement, Placement::with_mode);
        let placement = placement.with_order(self.order.unwrap_or(Order::Server));
        let placement = self.solid.iter().fold(placement, Placement::with_solid_class);
        if self.world_only { placement.world_only() } else { placement }
    }

    fn tile_options(&self) -> tiles::Options {
        let own = &self.tiles;
        let mut options = own.layers.iter().fold(tiles::Options::default(), tiles::Options::with_layer);
        let marks = [
            (&self.solid, Role::Solid),
            (&own.one_way, Role::OneWay),
            (&own.pole, Role::Pole),
            (&own.ladder, Role::Ladder),
            (&own.deadly, Role::Deadly),
            (&own.empty, Role::Empty),
        ];
        for (names, role) in marks {
            options = names.iter().fold(options, |options, name| options.with_mark(name, role));
        }
        options = self.map.iter().fold(options, tiles::Options::with_map);
        options = own.maphead.iter().fold(options, tiles::Options::with_maphead);
        options = own.tileinfo.iter().fold(options, tiles::Options::with_tileinfo);
        own.background_tiles.into_iter().fold(options, tiles::Options::with_background_tiles)
    }
}
