//! How an operator points at a player.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Id(u64),
    Seat(u16),
    Name(String),
}

impl Who {
    /// A number is an id, `#` and a number is a seat, and anything else is a name. So is whatever is in double quotes.
    pub(crate) fn parse(text: &str) -> Self {
        let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let seat = text.strip_prefix('#').and_then(|number| number.parse().ok());
        match (quoted, seat, text.parse()) {
            (Some(name), ..) => Self::Name(name.into()),
            (_, Some(seat), _) => Self::Seat(seat),
            (.., Ok(id)) => Self::Id(id),
            _ => Self::Name(text.into()),
        }
    }

    pub(crate) fn is(&self, seat: u16, id: u64, name: &str) -> bool {
        match self {
            Self::Id(own) => *own == id,
            Self::Seat(own) => *own == seat,
            Self::Name(own) => own == name,
        }
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => write!(f, "the id {id}"),
            Self::Seat(seat) => write!(f, "the seat #{seat}"),
            Self::Name(name) => write!(f, "the name {name:?}"),
        }
    }
}
