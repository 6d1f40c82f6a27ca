//! Numbers as the tables spell them.

use hulltrace::Scalar;
use std::fmt::{self, Display};
use std::marker::PhantomData;

/// Shows a number of backend `S` so that it parses back to the same bits.
pub fn exact<S: Scalar>(value: impl Into<f64> + Display + Copy) -> impl Display {
    Exact(value, PhantomData::<S>)
}

struct Exact<N, S>(N, PhantomData<S>);

impl<N: Into<f64> + Display + Copy, S: Scalar> Display for Exact<N, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if S::NAME == f32::NAME { nine_digits(self.0.into(), f) } else { self.0.fmt(f) }
    }
}

/// C's `%.9g`, so that output can be compared with an engine's as text.
fn nine_digits(value: f64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if value.fract() == 0.0 && value.abs() < 1e9 {
        return write!(f, "{value}");
    }
    let scientific = format!("{:.8e}", value.abs());
    let Some((digits, Ok(exponent))) = scientific.split_once('e').map(|(digits, rest)| (digits, rest.parse::<i32>()))
    else {
        return write!(f, "{value}");
    };
    let digits = digits.replace('.', "");
    let digits = digits.trim_end_matches('0');
    f.write_str(if value < 0.0 { "-" } else { "" })?;
    match exponent {
        -4..0 => write!(f, "0.{digits:0>width$}", width = digits.len() + (-1 - exponent) as usize),
        0..9 if digits.len() > exponent as usize + 1 => {
            let (whole, fraction) = digits.split_at(exponent as usize + 1);
            write!(f, "{whole}.{fraction}")
        }
        0..9 => write!(f, "{digits:0<width$}", width = exponent as usize + 1),
        _ => write!(f, "{}{}{}e{exponent:+03}", &digits[..1], if digits.len() > 1 { "." } else { "" }, &digits[1..]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_print_as_in_c() {
        let cases = [
            (-0.0, "-0"),
            (216.03125, "216.03125"),
            (0.1, "0.100000001"),
            (-0.000_123, "-0.000123000005"),
            (1e-5, "9.99999975e-06"),
            (1e9, "1e+09"),
        ];
        for (value, text) in cases {
            assert_eq!(exact::<f32>(value as f32).to_string(), text);
        }
    }

    #[test]
    fn floats_parse_back_to_the_same_bits() {
        for value in (0..u32::MAX).step_by(65_521).map(f32::from_bits).filter(|value| value.is_finite()) {
            assert_eq!(exact::<f32>(value).to_string().parse::<f32>().unwrap().to_bits(), value.to_bits());
        }
    }
}
