//! Whose rules a trace follows, and what those rules are.
//!
//! To add a profile, add a variant, its row in [`Profile::rules`] and its place in [`Profile::ALL`].
//! The rest of the module reads only the row.

use super::Hull;
use crate::geometry::Aabb;
use crate::scalar::{Decimal, Number, Scalar};

/// Whose rules a trace follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Profile {
    /// GoldSrc's player trace, quirks included.
    #[default]
    GoldSrc,
    /// QuakeWorld's player trace: it backs out of solid in longer steps, reports the walk's own end
    /// point, and ignores both rotation and GoldSrc's hollow-hull rule.
    QuakeWorld,
    /// hulltrace's own trace, which follows no engine. It reports the surface that the move really meets first,
    /// whatever the order of nodes and entities, and a move that starts free ends free. A move is also stopped if it
    /// would close to within 1/64 unit of a surface. Under it no seam holds a player, and no flush join slows one.
    Robust,
    /// The one server trace of the original Quake, which moves players, monsters and missiles. A move that
    /// starts in solid keeps the fraction that it walked, and a miss has the flags of its way through the world.
    NetQuake,
    /// GoldSrc's trace for everything but player movement: bullets, monsters and plugins. It treats solid starts and
    /// misses as [`Profile::NetQuake`] does, turns brush models, and tests entities only up to the world's hit.
    GoldSrcEntity,
}

/// What a profile decides.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    name: &'static str,
    pub(super) method: Method,
    pub(super) back_up: BackUp,
    /// A tree whose root is the last node of its lump is empty.
    pub(super) hollow_hulls: bool,
    /// A brush model turns with its angles.
    pub(super) turns_models: bool,
    /// A brush model shifts so that the lowest corners of the hull's box and the mover's coincide.
    pub(super) lines_up_corners: bool,
    /// A hit is at the walk's own point, and not at its fraction of the move as given.
    pub(super) ends_at_walks_point: bool,
    /// The normal of a plane met from behind is negated, and not subtracted from zero, so its zeros are -0.
    pub(super) negates_normals: bool,
    /// A translucent leaf sets `in_water`.
    pub(super) translucent_is_water: bool,
}

/// How the bodies in a move's way are walked and their results merged.
#[derive(Clone, Copy)]
pub(super) enum Method {
    /// The least fraction wins, and a start in solid has fraction 0.
    Player,
    /// A start in solid keeps its fraction and wins over any hit.
    Entity(&'static EntityRules),
    /// The first true contact wins.
    Robust,
}

/// What the engines' entity traces decide besides.
pub(super) struct EntityRules {
    /// The hull for a mover of a given width and height.
    pub(super) hulls: HullChoice,
    /// In hull 0 a small box is the point at its origin, and not the one at its lowest corner.
    pub(super) point_is_at_origin: bool,
    /// Bodies are tested only with the part of the move that the world allows.
    pub(super) cuts_at_world: bool,
    /// Glass, monster clip, pushables and world brushes are told apart.
    pub(super) has_brush_filters: bool,
    /// A body with no owner is owned by the world.
    pub(super) world_owns_the_rest: bool,
    /// An item is linked with wider bounds, so that it is easier to pick up.
    pub(super) widens_items: bool,
    /// Brushes that are not solid fill points with their contents.
    pub(super) has_volumes: bool,
}

/// The step by which a contact that lies in solid retreats along its piece of the move.
#[derive(Clone, Copy)]
pub(super) enum BackUp {
    /// Subtracted in double precision.
    Double(Decimal),
    /// Rounded to the backend first.
    Single(Decimal),
}

/// Whose limits of size choose a hull.
#[derive(Clone, Copy)]
pub(super) enum HullChoice {
    Quake,
    GoldSrc,
}

const GOLDSRC: Rules = Rules {
    name: "goldsrc",
    method: Method::Player,
    back_up: BackUp::Double(Decimal::TWENTIETH),
    hollow_hulls: true,
    turns_models: true,
    lines_up_corners: true,
    ends_at_walks_point: false,
    negates_normals: false,
    translucent_is_water: true,
};

const QUAKEWORLD: Rules = Rules {
    name: "quakeworld",
    method: Method::Player,
    back_up: BackUp::Double(Decimal::TENTH),
    hollow_hulls: false,
    turns_models: false,
    lines_up_corners: false,
    ends_at_walks_point: true,
    negates_normals: false,
    translucent_is_water: true,
};

const ROBUST: Rules = Rules { name: "robust", method: Method::Robust, ..GOLDSRC };

const NETQUAKE: Rules = Rules {
    name: "netquake",
    method: Method::Entity(&EntityRules {
        hulls: HullChoice::Quake,
        point_is_at_origin: false,
        cuts_at_world: false,
        has_brush_filters: false,
        world_owns_the_rest: true,
        widens_items: true,
        has_volumes: false,
    }),
    lines_up_corners: true,
    ..QUAKEWORLD
};

const GOLDSRC_ENTITY: Rules = Rules {
    name: "goldsrc-entity",
    method: Method::Entity(&EntityRules {
        hulls: HullChoice::GoldSrc,
        point_is_at_origin: true,
        cuts_at_world: true,
        has_brush_filters: true,
        world_owns_the_rest: false,
        widens_items: false,
        has_volumes: true,
    }),
    back_up: BackUp::Single(Decimal::TENTH),
    hollow_hulls: false,
    negates_normals: true,
    translucent_is_water: false,
    ..GOLDSRC
};

impl Profile {
    /// Every profile. Later releases may add to it.
    pub const ALL: &[Self] = &[Self::GoldSrc, Self::QuakeWorld, Self::Robust, Self::NetQuake, Self::GoldSrcEntity];

    /// The name that the command line knows the profile by.
    pub const fn name(self) -> &'static str {
        self.rules().name
    }

    /// Whether this is an engine's entity trace, which reports the flags of misses and can make whole moves.
    pub const fn is_entity_trace(self) -> bool {
        matches!(self.rules().method, Method::Entity(_))
    }

    /// Whether a tree whose root is the last node of its lump is empty.
    #[doc(hidden)]
    pub const fn has_hollow_hulls(self) -> bool {
        self.rules().hollow_hulls
    }

    /// Whether a brush model turns with its angles.
    #[doc(hidden)]
    pub const fn turns_models(self) -> bool {
        self.rules().turns_models
    }

    /// This always inlines, so that reading one rule is a test of the profile's number.
    #[inline(always)]
    pub(super) const fn rules(self) -> Rules {
        match self {
            Self::GoldSrc => GOLDSRC,
            Self::QuakeWorld => QUAKEWORLD,
            Self::Robust => ROBUST,
            Self::NetQuake => NETQUAKE,
            Self::GoldSrcEntity => GOLDSRC_ENTITY,
        }
    }
}

impl BackUp {
    /// The part of a move that a body must touch to stop it sooner than at `fraction`. A walk can back up one step out
    /// of a body's solid, so that is a step more.
    #[inline(always)]
    pub(super) fn reach<S: Scalar>(self, fraction: S::Unit) -> S::Unit {
        (fraction - self.before::<S>(S::Unit::ZERO)).at_most(S::Unit::ONE)
    }

    /// The fraction one step before `t`.
    #[inline(always)]
    pub(super) fn before<S: Scalar>(self, t: S::Unit) -> S::Unit {
        match self {
            Self::Double(step) => S::minus_in_double(t, step),
            Self::Single(step) => t - S::nearest_unit(step),
        }
    }
}

impl HullChoice {
    /// The hull that stands for a valid box. Its depth in y plays no part.
    #[inline]
    pub(super) fn for_mover<S: Scalar>(self, mover: &Aabb<S>) -> Hull {
        let width = mover.max[0] - mover.min[0];
        let height = mover.max[2] - mover.min[2];
        match self {
            Self::Quake if width < S::from_int(3) => Hull::Point,
            Self::Quake if width <= S::from_int(32) => Hull::Standing,
            Self::Quake => Hull::Large,
            Self::GoldSrc if width <= S::from_int(8) => Hull::Point,
            Self::GoldSrc if width > S::from_int(36) => Hull::Large,
            Self::GoldSrc if height <= S::from_int(36) => Hull::Crouched,
            Self::GoldSrc => Hull::Standing,
        }
    }
}
