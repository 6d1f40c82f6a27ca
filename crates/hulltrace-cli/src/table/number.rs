//! Numbers as spreadsheets write them: decimal commas, grouped digits and typographic signs.

use std::borrow::Cow;

/// What a field shows of its table's decimal mark. The greater says more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    /// It has this once, where it could as well group thousands, as in `1,200`.
    Ambiguous(char),
    /// It is a number only if this is the decimal mark.
    Certain(char),
}

impl Mark {
    /// `None` unless the field is a number with a point or a comma.
    pub(super) fn of(field: &str) -> Option<Self> {
        let last = field.chars().rfind(|c| matches!(c, '.' | ','))?;
        match ['.', ','].map(|mark| plain(field, mark).and(Some(mark))) {
            [Some(_), Some(_)] => Some(Self::Ambiguous(last)),
            [point, comma] => point.or(comma).map(Self::Certain),
        }
    }
}

/// A field in Rust's own syntax, and its value, if it is a number with this decimal mark.
pub(super) fn plain(field: &str, mark: char) -> Option<(Cow<'_, str>, f64)> {
    if let Some(value) = field.parse().ok().filter(|_| mark == '.' || !field.contains('.')) {
        return Some((field.into(), value));
    }
    let field = match field.to_ascii_lowercase().as_str() {
        "true" => "1".into(),
        "false" => "0".into(),
        _ => field.replace('\u{2212}', "-"),
    };
    let (whole, fraction) = field.split_once(mark).unwrap_or((&field, ""));
    let (sign, digits) = whole.split_at(usize::from(whole.starts_with(['-', '+'])));
    let separator = digits.chars().find(|&c| c.is_whitespace() || ".,'’".contains(c));
    let groups: Vec<_> = digits.split(|c: char| Some(c) == separator).collect();
    let is_group = |group: &&str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    if groups.len() > 1 && !(leads && groups[1..].iter().all(is_group)) {
        return None;
    }
    let text = format!("{sign}{}{}{fraction}", groups.concat(), if fraction.is_empty() { "" } else { "." });
    text.parse().ok().map(|value| (text.into(), value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn local_spellings_are_read() {
        let european = [("-1,5", -1.5), ("1.234,5", 1234.5), ("1 234", 1234.0), ("2,5E-1", 0.25), ("1.234", 1234.0)];
        let english = [("+.5", 0.5), ("1,234.5", 1234.5), ("1'234.5", 1234.5), ("TRUE", 1.0), ("\u{2212}3", -3.0)];
        for (mark, fields) in [(',', european), ('.', english)] {
            for (field, value) in fields {
                assert_eq!(plain(field, mark).map(|(_, value)| value), Some(value), "{field}");
            }
        }
    }

    #[test]
    fn a_field_shows_its_mark_unless_it_could_be_thousands() {
        for (fields, mark) in [
            (&["12", "1e3", "1,2,3", "1 2", "12,34.5", "a.b"][..], None),
            (&["0.125", "1234.567", "1.25", "1,234.5", "1,200,300", "1.2e3"], Some(Mark::Certain('.'))),
            (&["0,125", "1.234,5", "1 234,567", "1.200.300"], Some(Mark::Certain(','))),
            (&["1,200", "-36,125"], Some(Mark::Ambiguous(','))),
            (&["1.200"], Some(Mark::Ambiguous('.'))),
        ] {
            fields.iter().for_each(|field| assert_eq!(Mark::of(field), mark, "{field}"));
        }
    }
}
