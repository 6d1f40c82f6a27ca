//! Authoritative movement for [`bevy_ecs`], in hull, sector and tile levels, with no renderer and no socket.
//!
//! ```
//! use bevy_ecs::world::World;
//! use hulltrace_ecs::{Input, Level, Mover, Rules, Settings, Tick};
//!
//! let mut world = World::new();
//! hulltrace_ecs::install(&mut world, Level::builtin(&Rules::default())?, &Settings::default())?;
//! let player = world.spawn((Mover::at_spawn_point(0), Input::default().moving(1.0, 0.0, 0.0))).id();
//! for _ in 0..50 {
//!     world.run_schedule(Tick);
//! }
//! let mover = world.get::<Mover>(player).unwrap();
//! assert!(mover.on_ground() && mover.origin()[0] > -850.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here is generic: the [`Level`] holds the kind and the backend, and numbers come out as `f64`,
//! which holds those of either backend exactly. Lengths are in map units and z is up. A tile level is
//! seen from the side, in pixels: x is east, z is minus the map's y, and y is 0.

mod bounds;
mod changes;
mod crowd;
mod door;
mod history;
mod incident;
mod input;
mod level;
mod mechanism;
mod messages;
mod modifiers;
mod mover;
mod mover_state;
mod object;
mod prefetch;
mod prop;
#[doc(hidden)]
pub mod raw;
mod snapshot;
mod solid;
mod tick;
mod traces;
mod traits;
mod trigger;
mod turn;
mod version;

pub use door::Door;
pub use history::{Moment, Pose};
pub use hulltrace::hull::Contents;
pub use hulltrace::saved::StateError;
pub use hulltrace_maps::LevelFile;
pub use hulltrace_maps::rules::{Backend, NameError, Profile, Rules};
pub use incident::{Incident, IncidentKind, Incidents};
pub use input::{Input, InputQueue};
pub use level::{Level, LevelError};
pub use mechanism::Mechanism;
pub use messages::{
    Contact, Crossed, Crushed, Fell, Jumped, Landed, MechanismEvent, Returned, Teleported, Touched, Triggered,
};
pub use modifiers::Modifiers;
pub use mover::Mover;
pub use mover_state::MoverState;
pub use object::{MapObject, SpawnPoint};
pub use prop::Prop;
pub use snapshot::{RestoreError, Snapshot};
pub use solid::{BrushModel, Solid};
pub use tick::{Clock, Faults, Settings, SettingsError, Tick, TickSet, install};
pub use traces::{Hit, Probe, TraceError, Traces};
pub use traits::{Layers, Mode, Pace, Size};
pub use trigger::{Opens, Teleport, Trigger};
pub use turn::Rollback;
