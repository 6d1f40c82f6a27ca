//! Which of a map's entities take part in collision, and where they stand.

use super::{Brush, Bsp, MapEntity, Order};
use crate::Error;
use hulltrace::Scalar;
use hulltrace::hull::{Contents, Entities, Entity, EntityError, Level, Slot, Tags};

const SOLID_CLASSES: [&str; 6] =
    ["func_wall", "func_door", "func_plat", "func_breakable", "func_button", "func_door_rotating"];

/// The most entities placed from one map.
const MAX_PLACED: usize = 1 << 16;

/// Rules for turning a map's entities into [`Entities`].
///
/// By default `func_wall`, `func_door`, `func_plat`, `func_breakable`, `func_button` and
/// `func_door_rotating` are solid, and `func_ladder` and `func_water` are volumes. Each stands at its
/// `origin`, unrotated, in the order of the models' numbers.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    solid_classes: Vec<String>,
    order: Order,
    world_only: bool,
    spare_slots: usize,
}

impl Placement {
    /// Makes the brush entities of another class solid too.
    #[must_use]
    pub fn with_solid_class(mut self, class: impl Into<String>) -> Self {
        self.solid_classes.push(class.into());
        self
    }

    /// Chooses the order in which queries test the entities.
    #[must_use]
    pub fn with_order(mut self, order: Order) -> Self {
        self.order = order;
        self
    }

    /// Places no entity at all.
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

    /// Places the entities of `bsp` in `level`, which must have been built from it.
    pub fn place<S: Scalar, const DEPTH: usize>(
        &self,
        bsp: &Bsp,
        level: &Level<'_, S, DEPTH>,
    ) -> Result<Entities<S, Vec<Slot<S>>>, Error> {
        self.arrange(&mut self.brushes(bsp)?, level)
    }

    /// The entities of a map that take part in collision, in the order of the file.
    pub(crate) fn brushes<S: Scalar>(&self, bsp: &Bsp) -> Result<Vec<Brush<S>>, Error> {
        let mut brushes = Vec::new();
        for (source, spawned) in bsp.entities().iter().zip(0..).filter(|_| !self.world_only) {
            let (Some(model), Some(filling)) = (source.model(), self.filling(source)) else {
                continue;
            };
            if model as usize >= bsp.model_count() {
                return Err(Error::damaged(source.place(), EntityError::NoSuchModel(model)));
            }
            let origin = source.origin_in().ok_or_else(|| {
                let cause =
                    format!("its origin {:?} is outside the {} range of ±{}", source.origin(), S::NAME, S::RANGE);
                Error::too_large(source.place(), cause)
            })?;
            let tags = if source.number("rendermode") == 0.0 { Tags::NONE } else { Tags::SEE_THROUGH };
            check_count(brushes.len() + 1)?;
            brushes.push(Brush {
                entity: Entity::brush(model).with_origin(origin).with_contents(filling).with_tags(tags),
                spawned,
            });
        }
        Ok(brushes)
    }

    pub(crate) fn baked_brushes<S>(
        &self,
        brushes: impl ExactSizeIterator<Item = Brush<S>>,
    ) -> Result<Vec<Brush<S>>, Error> {
        if !self.solid_classes.is_empty() {
            return Err(Error::Unsupported(
                "a baked level has no classes; choose the solid ones when baking it".into(),
            ));
        }
        check_count(brushes.len())?;
        Ok(brushes.filter(|_| !self.world_only).collect())
    }

    /// Sorts the brushes and places them.
    pub(crate) fn arrange<S: Scalar, const DEPTH: usize>(
        &self,
        brushes: &mut [Brush<S>],
        level: &Level<'_, S, DEPTH>,
    ) -> Result<Entities<S, Vec<Slot<S>>>, Error> {
        self.order.sort(brushes, level);
        let slots = vec![Slot::EMPTY; (brushes.len() + self.spare_slots).next_multiple_of(64)];
        let mut entities = Entities::new(level, slots);
        for brush in brushes {
            entities.insert(level, brush.entity).map_err(|cause| Error::damaged("entities", cause))?;
        }
        Ok(entities)
    }

    /// What fills an entity, or `None` if it takes no part in collision.
    fn filling(&self, entity: &MapEntity) -> Option<Contents> {
        match entity.class() {
            class if SOLID_CLASSES.contains(&class) || self.solid_classes.iter().any(|solid| solid == class) => {
                Some(Contents::SOLID)
            }
            "func_ladder" => Some(Contents::LADDER),
            "func_water" => Contents::from_code(entity.number("skin") as i32).filter(|&skin| skin != Contents::SOLID),
            _ => None,
        }
    }
}

fn check_count(count: usize) -> Result<(), Error> {
    if count <= MAX_PLACED {
        return Ok(());
    }
    Err(Error::too_large("entities", format_args!("more brush entities collide than the limit of {MAX_PLACED}")))
}
