//! A sector level together with its moving geometry, things and spawn points.

use crate::container::{container, with_baked};
use crate::doom::convert::{self, Tables};
use crate::doom::{Map, Options, Wad, objects, starts};
use crate::objects::ObjectTable;
use crate::{Error, LevelFile, LevelKind, Warning};
use hulltrace::Scalar;
use hulltrace::baked::SpawnPoint;
use hulltrace::baked::raw::{self, SpawnRecord};
use hulltrace::hull::raw::words;
use hulltrace::objects::Objects;
use hulltrace::sector::raw::{Thing as ThingRecord, section, word};
use hulltrace::sector::{Level, Slot, State, Thing, Things, World};
use std::fmt;
use yoke::{Yoke, Yokeable};
use zerocopy::IntoBytes;

/// A Doom level in the numbers of one backend, with all that a [`World`] borrows.
///
/// ```
/// use hulltrace::sector::{Body, Command, Movement, Mover, Query, Size};
/// use hulltrace_maps::{SectorMap, builtin, doom::Wad};
///
/// let map = Wad::parse(builtin::YARD)?.map(None)?; // or .map(Some("MAP01"))
/// let mut level = SectorMap::<f32>::new(&map)?;
///
/// let drop = Query::new(Size::player(), [128.0, 128.0, 64.0], [128.0, 128.0, -64.0]);
/// let trace = level.world().trace(&drop)?;
/// assert_eq!(trace.hit(), Some(Body::Floor(0)));
/// assert_eq!(trace.end()[2], 0.03125);
///
/// // Run east for a second, with doors and lifts at work.
/// let (movement, mut player) = (Movement::default(), Mover::new(level.spawn_points()[0].origin));
/// let (level, state, things) = level.parts_mut();
/// for _ in 0..35 {
///     state.tic(level, things, |crush| println!("{crush:?}"));
///     movement.play(level, state, things, &mut player, &Command::new().moving(50.0, 0.0), |_event| true)?;
/// }
/// assert!(player.origin()[0] > 500.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SectorMap<S: Scalar> {
    checked: Yoke<View<'static, S>, Box<Tables>>,
    state: State<S, Vec<u32>>,
    things: Things<S, Vec<Slot<S>>>,
    /// As the map places them.
    solids: Vec<Thing<S>>,
    spawn_points: Vec<SpawnPoint<S>>,
    objects: ObjectTable<S>,
    warnings: Vec<Warning>,
}

/// The view, kept beside the tables that it borrows so that they are checked only once.
#[derive(Yokeable)]
struct View<'a, S: Scalar>(Level<'a, S>);

impl<S: Scalar> SectorMap<S> {
    /// The slots that [`SectorMap::things`] has beyond the map's own things.
    pub const SPARE_SLOTS: usize = 64;

    /// Loads a baked level, or the map of a WAD or an archive that has this `name`. For a map, it also returns the
    /// [`Map`] that was read.
    pub fn from_file(file: &LevelFile, name: Option<&str>) -> Result<(Self, Option<Map>), Error> {
        Self::from_file_with(file, name, &Options::default())
    }

    pub(crate) fn from_file_with(
        file: &LevelFile,
        name: Option<&str>,
        options: &Options,
    ) -> Result<(Self, Option<Map>), Error> {
        file.expect_kind(LevelKind::Sector)?;
        if file.is_baked() {
            return Ok((Self::from_baked(file.bytes())?, None));
        }
        let file = file.unpack(name)?;
        let wad = Wad::parse(file.bytes())?;
        let map = match file.chosen() {
            Some(name) => wad.map_of_file(name, options)?,
            None => wad.map_with(name, options)?,
        };
        Ok((Self::new(&map)?, Some(map)))
    }

    /// Builds a map's level, and places the solid things of the mode that it was read for.
    pub fn new(map: &Map) -> Result<Self, Error> {
        let mut warnings = map.warnings().to_vec();
        let tables = convert::tables::<S>(map, &mut warnings)?;
        let mut built = Self::check(tables, convert::things(map), Vec::new())?;

        let starts = starts::spawn_points(map, built.level(), &mut warnings);
        built.objects = objects::of_things(map, &starts)?;
        built.spawn_points = starts.into_iter().map(|(_, start)| start).collect();
        Ok(Self { warnings, ..built })
    }

    /// Copies a baked level, at any alignment.
    pub fn from_baked(bytes: &[u8]) -> Result<Self, Error> {
        with_baked(bytes, |baked| {
            let tables = Tables::copy_of(baked.sector_level::<S>()?.parts());
            let map = Self::check(tables, baked.things().collect(), baked.sector_spawn_points().collect())?;
            Ok(Self { objects: ObjectTable::copy_of(baked.objects()?), ..map })
        })
    }

    fn check(tables: Tables, solids: Vec<Thing<S>>, spawn_points: Vec<SpawnPoint<S>>) -> Result<Self, Error> {
        let checked: Yoke<View<'static, S>, _> =
            Yoke::try_attach_to_cart(Box::new(tables), |tables| Level::from_parts(tables.parts()).map(View))
                .map_err(|cause| Error::damaged("level", cause))?;
        let (state, things) = (at_rest(&checked.get().0), placed(&solids, Self::SPARE_SLOTS));
        Ok(Self { checked, state, things, solids, spawn_points, objects: ObjectTable::default(), warnings: Vec::new() })
    }

    /// The level, its moving geometry and its things, ready for queries.
    pub fn world(&self) -> World<'_, S> {
        World::new(self.level()).with_state(&self.state).with_things(&self.things)
    }

    /// The level's fixed geometry, without its state or things.
    pub fn level(&self) -> &Level<'_, S> {
        &self.checked.get().0
    }

    /// The state of the level's doors, lifts and polyobjects.
    pub fn state(&self) -> &State<S, Vec<u32>> {
        &self.state
    }

    /// The level's solid things, where they are now.
    pub fn things(&self) -> &Things<S, Vec<Slot<S>>> {
        &self.things
    }

    /// The state and the things to change, with the level that their methods ask for.
    #[expect(clippy::type_complexity, reason = "a name for the three would hide what they are")]
    pub fn parts_mut(&mut self) -> (&Level<'_, S>, &mut State<S, Vec<u32>>, &mut Things<S, Vec<Slot<S>>>) {
        (&self.checked.get().0, &mut self.state, &mut self.things)
    }

    /// A state of your own, as the map starts.
    pub fn new_state(&self) -> State<S, Vec<u32>> {
        at_rest(self.level())
    }

    /// A set of your own with the map's solid things, as the map starts, and room for `spare` more.
    pub fn new_things(&self, spare: usize) -> Things<S, Vec<Slot<S>>> {
        placed(&self.solids, spare)
    }

    /// Where the feet of players may start: player 1's first, and those for deathmatch last.
    pub fn spawn_points(&self) -> &[SpawnPoint<S>] {
        &self.spawn_points
    }

    /// Every thing of the map, solid or not and of any skill. This costs nothing.
    pub fn objects(&self) -> Objects<'_, S> {
        self.objects.view()
    }

    /// The level with no [objects](Self::objects), whose baked file is smaller. It keeps its solid things and its
    /// spawn points.
    #[must_use]
    pub fn without_objects(self) -> Self {
        Self { objects: ObjectTable::default(), ..self }
    }

    /// The warnings of [`Map::warnings`], and those about what does not fit this backend or a player. A baked level has
    /// none.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The memory that the level takes without its grid, in bytes.
    pub fn geometry_bytes(&self) -> usize {
        self.checked.backing_cart().bytes() - self.index_bytes()
    }

    /// The memory that the grid takes, in bytes.
    pub fn index_bytes(&self) -> usize {
        let parts = self.level().parts();
        size_of_val(parts.cells) + size_of_val(parts.entries) + size_of_val(parts.nodes)
    }

    /// The baked file of this level, as its map starts. The same map gives the same bytes on every machine.
    pub fn bake(&self) -> Vec<u8> {
        let parts = self.level().parts();
        let things = self.solids.iter().map(|thing| ThingRecord {
            origin: words(thing.origin()),
            radius: word(thing.size().radius),
            height: word(thing.size().height),
        });
        let spawn_points = self.spawn_points().iter();
        let spawn_points = spawn_points.map(|point| SpawnRecord { origin: words(point.origin), yaw: word(point.yaw) });
        let (things, spawn_points): (Vec<_>, Vec<_>) = (things.collect(), spawn_points.collect());
        let sections = [
            (section::LINES, parts.lines.as_bytes()),
            (section::SECTORS, parts.sectors.as_bytes()),
            (section::HEIGHTS, parts.heights.as_bytes()),
            (section::SLOPES, parts.slopes.as_bytes()),
            (section::SLABS, parts.slabs.as_bytes()),
            (section::POLYOBJECTS, parts.polyobjects.as_bytes()),
            (section::POSES, parts.poses.as_bytes()),
            (section::OUTLINES, parts.outlines.as_bytes()),
            (section::SPECIALS, parts.specials.as_bytes()),
            (section::ACTIONS, parts.actions.as_bytes()),
            (section::GRID, parts.grid.as_bytes()),
            (raw::CELLS, parts.cells.as_bytes()),
            (section::ENTRIES, parts.entries.as_bytes()),
            (raw::NODES, parts.nodes.as_bytes()),
            (section::THINGS, things.as_bytes()),
            (raw::SPAWN_POINTS, spawn_points.as_bytes()),
        ];
        let sections: Vec<_> = sections.into_iter().chain(self.objects.sections()).collect();
        container(raw::SECTOR_KIND, raw::scalar_tag::<S>(), &sections)
    }
}

fn at_rest<S: Scalar>(level: &Level<'_, S>) -> State<S, Vec<u32>> {
    State::new(level, vec![0; level.state_words()]).expect("the words are as many as the level needs")
}

fn placed<S: Scalar>(solids: &[Thing<S>], spare: usize) -> Things<S, Vec<Slot<S>>> {
    let mut things = Things::new(vec![Slot::EMPTY; solids.len() + spare]);
    // Each has been checked, and a baked level cannot hold more than there are ids.
    solids.iter().for_each(|&thing| _ = things.insert(thing));
    things
}

impl<S: Scalar> fmt::Debug for SectorMap<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SectorMap")
            .field("scalar", &S::NAME)
            .field("lines", &self.level().line_count())
            .field("sectors", &self.level().sector_count())
            .finish_non_exhaustive()
    }
}
