//! The constants of movement by name, in each kind of level.

use crate::LevelKind;
use crate::error::{Error, quoted};
use hulltrace::{Scalar, movement, sector, tile};
use std::collections::BTreeMap;
use std::fmt;

/// Constants of movement, each by the name of its field in the `Settings` of the level's kind. Names and ranges are
/// checked when a level is loaded.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Constants {
    /// The values are kept as bits, so that rules equal themselves.
    bits: BTreeMap<String, u64>,
}

/// One field of some `Settings`: its name, and a function that sets it if the value fits its type.
type Setter<T> = (&'static str, fn(&mut T, f64) -> Option<()>);

/// A list of [`Setter`]s, from groups of fields that share a conversion.
macro_rules! setters {
    ($($convert:expr => $($field:ident),+;)+) => {
        [$($((stringify!($field), |settings, value| $convert(value).map(|held| settings.$field = held))),+),+]
    };
}

impl Constants {
    /// Sets one constant. The name may be in any letter case, with dashes for underscores.
    pub fn set(&mut self, name: &str, value: f64) {
        self.bits.insert(name.trim().to_ascii_lowercase().replace('-', "_"), value.to_bits());
    }

    /// The constants that have been set, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.bits.iter().map(|(name, &bits)| (name.as_str(), f64::from_bits(bits)))
    }

    /// A game's movement, with these constants in place of its own.
    pub(super) fn for_hulls<S: Scalar>(&self, game: movement::Movement<S>) -> Result<movement::Movement<S>, Error> {
        self.iter().try_fold(game, |changed, (name, value)| {
            changed.with_constant(name, value).map_err(|cause| match cause {
                movement::ConstantError::Unknown { .. } => {
                    unknown(LevelKind::Hull, name, game.constants().map(|(known, _)| known))
                }
                _ => Error::rule("constants", cause),
            })
        })
    }

    pub(super) fn for_sectors<S: Scalar>(&self) -> Result<sector::Movement<S>, Error> {
        let setters: &[Setter<sector::Settings<S>>] = &setters! {
            S::from_f64 => gravity, thrust, stop_speed, max_speed, jump_speed, step_height, max_drop, use_range;
            S::unit_from_f64 => friction, floor_normal;
        };
        self.apply(LevelKind::Sector, Default::default(), setters, |settings| sector::Movement::new(settings).ok())
    }

    pub(super) fn for_tiles(&self, level: &tile::Level<'_>) -> Result<tile::Movement, Error> {
        let setters: &[Setter<tile::Settings>] = &setters! {
            whole => run_speed, ground_acceleration, air_acceleration, jump_speed, gravity, fall_speed, climb_speed,
                slide_speed, nudge, late_jump_frames;
        };
        let defaults = tile::Settings::for_level(level);
        self.apply(LevelKind::Tile, defaults, setters, |settings| tile::Movement::new(settings).ok())
    }

    /// The movement that `check` makes of some default settings with these constants in them.
    fn apply<T: Copy, M>(
        &self,
        kind: LevelKind,
        mut settings: T,
        setters: &[Setter<T>],
        check: impl Fn(T) -> Option<M>,
    ) -> Result<M, Error> {
        for (name, value) in self.iter() {
            let Some((_, set)) = setters.iter().find(|&&(known, _)| known == name) else {
                return Err(unknown(kind, name, setters.iter().map(|&(known, _)| known)));
            };
            if set(&mut settings, value).and_then(|()| check(settings)).is_none() {
                return Err(Error::rule(
                    "constants",
                    format_args!("{name} = {value} is out of range in a {kind} level"),
                ));
            }
        }
        check(settings).ok_or_else(|| Error::rule("constants", "the defaults are out of range"))
    }
}

impl fmt::Debug for Constants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

fn unknown(kind: LevelKind, name: &str, known: impl Iterator<Item = &'static str>) -> Error {
    let known = Vec::from_iter(known).join(", ");
    Error::rule("constants", format_args!("a {kind} level has no constant {}; it has {known}", quoted(name)))
}

fn whole<T: TryFrom<i64>>(value: f64) -> Option<T> {
    T::try_from(value as i64).ok().filter(|_| value.fract() == 0.0)
}
