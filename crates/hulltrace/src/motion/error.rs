//! What is wrong with the constants of movement.

/// A field of a movement's settings is not finite or is out of its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[error("the movement setting {field} is not finite or is out of range")]
#[non_exhaustive]
pub struct SettingsError {
    /// The field's name.
    pub field: &'static str,
}
