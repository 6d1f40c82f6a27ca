//! Which of a map's entities take part in collision, and where they stand.

use super::spawn::{Spawned, exists_in, spawn};
use super::{Brush, Bsp, MapEntity, Order};
use crate::error::quoted;
use crate::{Error, Mode, Warning};
use hulltrace::Scalar;
use hulltrace::hull::{Contents, Entities, Level, Slot};
use hulltrace::mechanism::{Mechanisms, Scene, State};

/// The classes that are solid where they were drawn.
const DRAWN_CLASSES: [&str; 6] =
    ["func_wall", "func_door", "func_plat", "func_breakable", "func_button", "func_door_rotating"];

/// The most entities placed from one map.
const MAX_PLACED: usize = 1 << 16;

/// The modes, in the order of their codes in a baked level.
const MODES: [Mode; 5] = [Mode::Deathmatch, Mode::Coop, Mode::Easy, Mode::Medium, Mode::Hard];

/// Rules for turning a map's entities into [`Entities`] and [`Mechanisms`].
///
/// By default each entity spawns as its game spawns it in deathmatch, and they are tested in the order of their
/// models' numbers. A map in one of Quake's formats has Quake's classes, and any other has GoldSrc's.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    is_drawn: bool,
    mode: Option<Mode>,
    solid_classes: Vec<String>,
    order: Option<Order>,
    world_only: bool,
    spare_slots: usize,
}

impl Placement {
    /// Leaves entities where the map drew them, with no mechanisms, whatever their flags and the mode.
    ///
    /// `func_wall`, `func_door`, `func_plat`, `func_breakable`, `func_button` and `func_door_rotating` are solid, and
    /// `func_ladder` and `func_water` are volumes. Each stands at its `origin`, unrotated.
    pub fn drawn() -> Self {
        Self { is_drawn: true, ..Self::default() }
    }

    /// Spawns the entities of another mode than deathmatch.
    #[must_use]
    pub fn with_mode(mut self, mode: Mode) -> Self {
        self.mode = Some(mode);
        self
    }

    /// Makes the brush entities of another class solid too.
    #[must_use]
    pub fn with_solid_class(mut self, class: impl Into<String>) -> Self {
        self.solid_classes.push(class.into());
        self
    }

    /// Chooses the order in which queries test the entities.
    #[must_use]
    pub fn with_order(mut self, order: Order) -> Self {
        self.order = Some(order);
        self
    }

    /// Places no entity at all, and so no mechanism.
    #[must_use]
    pub fn world_only(mut self) -> Self {
        self.world_only = true;
        self
    }

    /// Leaves room for at least this many more entities, such as players.
    #[must_use]
    pub fn with_spare_slots(mut self, count: usize) -> Self {
        self.spare_slots = count;
        self
    }

    /// Places the entities of `bsp` in `level`, which must have been built from it. To have them move as well, load a
    /// [`HullMap`](crate::HullMap).
    pub fn place<S: Scalar, const DEPTH: usize>(
        &self,
        bsp: &Bsp,
        level: &Level<'_, S, DEPTH>,
    ) -> Result<Entities<S, Vec<Slot<S>>>, Error> {
        self.arrange(&mut self.spawn(bsp, level)?, level)
    }

    fn mode(&self) -> Mode {
        self.mode.unwrap_or(Mode::Deathmatch)
    }

    /// Whether an entity of a map exists.
    pub(crate) fn admits(&self, bsp: &Bsp, entity: &MapEntity) -> bool {
        self.is_drawn || exists_in(entity, self.mode(), bsp.format().has_quake_boxes())
    }

    /// What a baked level remembers of this: 0 for drawn, or else the mode from 1.
    pub(crate) fn code(&self) -> u32 {
        let mode = MODES.iter().position(|&mode| mode == self.mode()).filter(|_| !self.is_drawn);
        mode.map_or(0, |mode| mode as u32 + 1)
    }

    /// The entities of a map that take part in collision, and its mechanisms.
    pub(crate) fn spawn<S: Scalar, const DEPTH: usize>(
        &self,
        bsp: &Bsp,
        level: &Level<'_, S, DEPTH>,
    ) -> Result<Spawned<S>, Error> {
        let mut spawned = match self.is_drawn {
            _ if self.world_only => return Ok(Spawned::default()),
            true => Spawned { brushes: self.drawn_brushes(bsp)?, ..Spawned::default() },
            false => spawn(bsp.entities(), level, self.mode(), &self.solid_classes)?,
        };
        check_count(spawned.brushes.len())?;
        for class in &self.solid_classes {
            if !bsp.entities().iter().any(|entity| entity.class() == class && entity.model().is_some()) {
                let oddity = format_args!("no brush entity has the class {}, so none is made solid", quoted(class));
                spawned.warnings.push(Warning::new("entities", oddity));
            }
        }
        if self.is_drawn && self.mode.is_some() {
            spawned.warnings.push(Warning::new("entities", "the mode does nothing to entities that stand as drawn"));
        }
        Ok(spawned)
    }

    fn drawn_brushes<S: Scalar>(&self, bsp: &Bsp) -> Result<Vec<Brush<S>>, Error> {
        let mut brushes = Vec::new();
        for (spawned, source) in bsp.entities().iter().enumerate() {
            if let Some(filling) = self.drawn_filling(source).filter(|_| source.model().is_some()) {
                let mut brush = Brush::of_model(source, spawned, bsp.model_count())?;
                brush.entity = brush.entity.with_contents(filling);
                brushes.push(brush);
            }
        }
        Ok(brushes)
    }

    /// What fills an entity that stands as drawn, or `None` if it takes no part in collision.
    fn drawn_filling(&self, entity: &MapEntity) -> Option<Contents> {
        match entity.class() {
            class if DRAWN_CLASSES.contains(&class) || self.solid_classes.iter().any(|solid| solid == class) => {
                Some(Contents::SOLID)
            }
            "func_ladder" => Some(Contents::LADDER),
            "func_water" => Contents::from_code(entity.number("skin") as i32).filter(|&skin| skin != Contents::SOLID),
            _ => None,
        }
    }

    /// What is left of a baked level's entities and mechanisms, which were placed as its `code` says.
    pub(crate) fn take_baked<S: Scalar>(&self, mut baked: Spawned<S>, code: u32) -> Result<Spawned<S>, Error> {
        if !self.solid_classes.is_empty() {
            return Err(Error::Unsupported(
                "a baked level has no classes; choose the solid ones when baking it".into(),
            ));
        }
        check_count(baked.brushes.len())?;
        if (self.is_drawn || self.mode.is_some()) && code != self.code() {
            let oddity =
                "they were baked with another placement or mode, which they keep; bake the map again to change it";
            baked.warnings.push(Warning::new("entities", oddity));
        }
        Ok(if self.world_only { Spawned::default() } else { baked })
    }

    pub(crate) fn chooses_order(&self) -> bool {
        self.order.is_some()
    }

    /// Sorts the brushes, binds the mechanisms to them, and places them as those start.
    pub(crate) fn arrange<S: Scalar, const DEPTH: usize>(
        &self,
        spawned: &mut Spawned<S>,
        level: &Level<'_, S, DEPTH>,
    ) -> Result<Entities<S, Vec<Slot<S>>>, Error> {
        let Spawned { brushes, tables, .. } = spawned;
        self.order.unwrap_or_default().sort(brushes, level);
        let slots = vec![Slot::EMPTY; (brushes.len() + self.spare_slots).next_multiple_of(64)];
        let mut entities = Entities::new(level, slots);
        for brush in brushes.iter() {
            entities.insert(level, brush.entity).map_err(|cause| Error::damaged("entities", cause))?;
        }
        tables.bind(brushes.iter().map(|brush| brush.spawned));

        // Only the core knows which way a train faces on its track.
        let mechanisms = Mechanisms::from_parts(tables.parts()).map_err(|cause| Error::damaged("entities", cause))?;
        let state = State::new(&mechanisms, vec![0; mechanisms.state_words()]);
        let mut state = state.map_err(|cause| Error::damaged("entities", cause))?;
        Scene::new(level, &mechanisms, &mut state, &mut entities).restart();
        for (brush, (_, &entity)) in brushes.iter_mut().zip(entities.iter()) {
            brush.entity = entity;
        }
        Ok(entities)
    }
}

fn check_count(count: usize) -> Result<(), Error> {
    if count <= MAX_PLACED {
        return Ok(());
    }
    Err(Error::too_large("entities", format_args!("more brush entities collide than the limit of {MAX_PLACED}")))
}
