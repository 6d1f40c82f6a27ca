//! Writes baked levels, which [`hulltrace::baked`] reads in place.
//!
//! In a build script:
//!
//! ```no_run
//! use hulltrace::Fixed;
//! use hulltrace_maps::{bake::Baker, bsp::Bsp};
//!
//! println!("cargo::rerun-if-changed=level.bsp");
//! let baked = Baker::default().with_budget(64_000).bake::<Fixed>(&Bsp::open("level.bsp")?)?;
//! std::fs::write(std::path::Path::new(&std::env::var("OUT_DIR")?).join("level.baked"), baked)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::bsp::{Bsp, Placement};
use crate::{Error, HullLevel, HullMap};
use hulltrace::Scalar;

/// What goes into a baked level. The same map and options give the same bytes on every machine.
#[derive(Clone, Debug)]
pub struct Baker {
    budget: usize,
    placement: Placement,
    has_objects: bool,
}

impl Default for Baker {
    fn default() -> Self {
        Self { budget: HullLevel::<f32>::DEFAULT_BUDGET, placement: Placement::default(), has_objects: true }
    }
}

impl Baker {
    /// Limits the index to this many bytes, which may be 0. The trees come on top.
    #[must_use]
    pub fn with_budget(self, budget: usize) -> Self {
        Self { budget, ..self }
    }

    /// Chooses the entities and their order.
    #[must_use]
    pub fn with_placement(self, placement: Placement) -> Self {
        Self { placement, ..self }
    }

    /// Leaves out the [objects](HullMap::objects), which collision does not need.
    #[must_use]
    pub fn without_objects(self) -> Self {
        Self { has_objects: false, ..self }
    }

    /// The baked file for backend `S`.
    pub fn bake<S: Scalar>(&self, bsp: &Bsp) -> Result<Vec<u8>, Error> {
        let map = HullMap::<S>::from_bsp(bsp, self.budget, &self.placement)?;
        Ok(if self.has_objects { map } else { map.without_objects() }.bake())
    }
}
