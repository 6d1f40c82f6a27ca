//! The one table of the constants: each one's name, its field in [`Settings`] and its range.

use super::player::is_within;
use super::rules::Rules;
use super::settings::{MAX_SPEED, Settings};
use crate::motion::SettingsError;
use crate::scalar::{Number, Scalar};

const MAX_RATE: i16 = 200;

/// Why [`Movement::with_constant`](super::Movement::with_constant) refused a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ConstantError<'a> {
    /// No constant has the name.
    #[error("there is no movement constant called {name:?}")]
    #[non_exhaustive]
    Unknown {
        /// The name that was asked for.
        name: &'a str,
    },
    /// The rules never read the constant, so setting it would do nothing.
    #[error("the {rules} rules do not use the movement constant {name}")]
    #[non_exhaustive]
    Unused {
        /// The constant's name.
        name: &'static str,
        /// The rules that ignore the constant.
        rules: Rules,
    },
    /// The value is not one that the constant can have.
    #[error("the movement constant {name} must be {kind} {most}")]
    #[non_exhaustive]
    OutOfRange {
        /// The constant's name.
        name: &'static str,
        /// What the constant must be, in words that lead up to `most`.
        kind: &'static str,
        /// The constant's highest value.
        most: i16,
    },
}

/// One number of the settings.
pub(super) struct Constant<S: Scalar> {
    pub(super) name: &'static str,
    most: i16,
    field: fn(&mut Settings<S>) -> Field<'_, S>,
}

enum Field<'a, S: Scalar> {
    Number(&'a mut S),
    /// A part of a normal, which must be above 0.
    Unit(&'a mut S::Unit),
    Thousandths(&'a mut u16),
    Percent(&'a mut u8),
}

macro_rules! constant {
    ($field:ident, $kind:ident, $most:expr) => {
        Constant { name: stringify!($field), most: $most, field: |settings| Field::$kind(&mut settings.$field) }
    };
    ($name:literal, $field:ident[$index:literal]) => {
        Constant { name: $name, most: MAX_SPEED, field: |settings| Field::Number(&mut settings.$field[$index]) }
    };
}

impl<S: Scalar> Constant<S> {
    pub(super) const ALL: &[Self] = &[
        constant!(gravity, Number, MAX_SPEED),
        constant!(max_speed, Number, MAX_SPEED),
        constant!(max_velocity, Number, MAX_SPEED),
        constant!(air_speed, Number, MAX_SPEED),
        constant!(stop_speed, Number, MAX_SPEED),
        constant!(step_height, Number, MAX_SPEED),
        constant!(jump_speed, Number, MAX_SPEED),
        constant!(hop_speed, Number, MAX_SPEED),
        constant!(jump_stamina, Number, MAX_SPEED),
        constant!(climb_speed, Number, MAX_SPEED),
        constant!(ladder_jump_speed, Number, MAX_SPEED),
        constant!(sink_speed, Number, MAX_SPEED),
        constant!(water_jump_speed, Number, MAX_SPEED),
        constant!("paddle_speed_water", paddle_speeds[0]),
        constant!("paddle_speed_slime", paddle_speeds[1]),
        constant!("paddle_speed_lava", paddle_speeds[2]),
        constant!(acceleration, Number, MAX_RATE),
        constant!(air_acceleration, Number, MAX_RATE),
        constant!(friction, Number, MAX_RATE),
        constant!(edge_friction, Number, MAX_RATE),
        constant!(hop_keeps, Thousandths, 1000),
        constant!(duck_keeps, Thousandths, 1000),
        constant!(swim_keeps, Thousandths, 1000),
        constant!(stamina_percent, Percent, 24),
        constant!(floor_normal, Unit, 1),
        constant!(hop_factor, Number, MAX_RATE),
        constant!(current_speed, Number, MAX_SPEED),
        constant!(long_jump_speed, Number, MAX_SPEED),
        constant!(long_jump_rise, Number, MAX_SPEED),
    ];

    pub(super) fn get(&self, mut settings: Settings<S>) -> f64 {
        match (self.field)(&mut settings) {
            Field::Number(number) => (*number).into(),
            Field::Unit(unit) => (*unit).into(),
            Field::Thousandths(count) => (*count).into(),
            Field::Percent(count) => (*count).into(),
        }
    }

    /// After an error the field means nothing.
    pub(super) fn set(&self, settings: &mut Settings<S>, value: f64) -> Result<(), ConstantError<'static>> {
        let field = (self.field)(settings);
        let kind = match field {
            Field::Number(_) => "a number from 0 to",
            Field::Unit(_) => "a number above 0 and at most",
            Field::Thousandths(_) | Field::Percent(_) => "a whole number from 0 to",
        };
        let whole = Some(value as u16).filter(|&whole| f64::from(whole) == value);
        let stored = match field {
            Field::Number(number) => S::from_f64(value).map(|value| *number = value),
            Field::Unit(unit) => S::unit_from_f64(value).map(|value| *unit = value),
            Field::Thousandths(count) => whole.map(|whole| *count = whole),
            Field::Percent(count) => whole.and_then(|whole| whole.try_into().ok()).map(|whole| *count = whole),
        };
        if stored.is_some() && self.is_in_range(settings) {
            Ok(())
        } else {
            Err(ConstantError::OutOfRange { name: self.name, kind, most: self.most })
        }
    }

    fn is_in_range(&self, settings: &mut Settings<S>) -> bool {
        match (self.field)(settings) {
            Field::Number(number) => is_within(*number, 0, self.most),
            Field::Unit(unit) => *unit > S::Unit::ZERO && *unit <= S::Unit::ONE,
            Field::Thousandths(count) => i32::from(*count) <= i32::from(self.most),
            Field::Percent(count) => i16::from(*count) <= self.most,
        }
    }
}

/// The settings, if every field is in its range.
pub(super) fn checked<S: Scalar>(mut settings: Settings<S>) -> Result<Settings<S>, SettingsError> {
    match Constant::ALL.iter().find(|constant| !constant.is_in_range(&mut settings)) {
        // These three constants share one field.
        Some(constant) if constant.name.starts_with("paddle_speed") => Err(SettingsError { field: "paddle_speeds" }),
        Some(constant) => Err(SettingsError { field: constant.name }),
        None => Ok(settings),
    }
}
