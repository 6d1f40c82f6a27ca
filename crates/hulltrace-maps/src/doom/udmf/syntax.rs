//! UDMF's syntax: assignments, and blocks of them.

use crate::doom::records::MAX_COORDINATE;
use crate::error::quoted;
use crate::{Error, text};
use std::fmt::Display;

/// The most assignments in one block.
const MAX_FIELDS: usize = 4096;

/// `key = value;`
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    key: &'a [u8],
    /// Without the quotes of a string.
    value: &'a [u8],
    is_string: bool,
    line: usize,
}

pub(super) enum Item<'a, 'b> {
    Global(Field<'a>),
    Block(Block<'a, 'b>),
}

/// `kind { fields }`
pub(super) struct Block<'a, 'b> {
    kind: &'a [u8],
    pub(super) fields: &'b [Field<'a>],
    line: usize,
}

pub(super) struct Parser<'a> {
    rest: &'a [u8],
    line: usize,
    fields: Vec<Field<'a>>,
}

fn error(line: usize, cause: impl Display) -> Error {
    Error::damaged(format_args!("TEXTMAP: line {line}"), cause)
}

fn shown(bytes: &[u8]) -> String {
    quoted(&text::decode(&bytes[..bytes.len().min(200)]))
}

/// A word in lower case. One that is too long for any that we know comes out empty.
fn lower<'b>(word: &[u8], buffer: &'b mut [u8; 32]) -> &'b str {
    let Some(buffer) = buffer.get_mut(..word.len()) else { return "" };
    buffer.copy_from_slice(word);
    buffer.make_ascii_lowercase();
    str::from_utf8(buffer).unwrap_or_default()
}

/// A finite number. A whole one is hexadecimal after `0x`, and octal after any other leading 0.
pub(super) fn number(text: &str) -> Option<f64> {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let whole = |digits, radix| u32::from_str_radix(digits, radix).ok().map(|number| sign * f64::from(number));
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => whole(&unsigned[2..], 16),
        [b'0', digits @ ..] if digits.iter().all(u8::is_ascii_digit) => whole(unsigned, 8),
        _ => text.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text.as_bytes(), line: 1, fields: Vec::new() }
    }

    pub(super) fn next(&mut self) -> Result<Option<Item<'a, '_>>, Error> {
        if self.peek()?.is_none() {
            return Ok(None);
        }
        let line = self.line;
        let name = self.word("a name")?;
        if !self.take(b'{')? {
            return Ok(Some(Item::Global(self.assignment(name)?)));
        }
        self.fields.clear();
        while !self.take(b'}')? {
            if self.rest.is_empty() {
                return Err(error(line, format_args!("the block {} is never closed", shown(name))));
            }
            if self.fields.len() == MAX_FIELDS {
                let cause = format_args!("the block has more fields than the limit of {MAX_FIELDS}");
                return Err(Error::too_large(format_args!("TEXTMAP: line {line}"), cause));
            }
            let key = self.word("a key or \"}\"")?;
            let field = self.assignment(key)?;
            self.fields.push(field);
        }
        Ok(Some(Item::Block(Block { kind: name, fields: &self.fields, line })))
    }

    fn assignment(&mut self, key: &'a [u8]) -> Result<Field<'a>, Error> {
        self.expect(b'=')?;
        let is_string = self.take(b'"')?;
        let line = self.line;
        let value = if is_string { self.string()? } else { self.word("a value")? };
        self.expect(b';')?;
        Ok(Field { key, value, is_string, line })
    }

    fn advance(&mut self, count: usize) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(count);
        self.line += taken.iter().filter(|&&byte| byte == b'\n').count();
        taken
    }

    /// The next byte that is neither space nor in a comment.
    fn peek(&mut self) -> Result<Option<u8>, Error> {
        loop {
            let length = match self.rest {
                [] => return Ok(None),
                // Some editors pad the lump with zeros, or end it with DOS's mark.
                [b' ' | b'\t'..=b'\r' | 0 | 0x1A, ..] => 1,
                [b'/', b'/', ..] => self.rest.iter().position(|byte| b"\n\r".contains(byte)).unwrap_or(self.rest.len()),
                [b'/', b'*', inside @ ..] => {
                    let end = inside.windows(2).position(|pair| pair == b"*/");
                    4 + end.ok_or_else(|| error(self.line, "the comment is never closed"))?
                }
                &[byte, ..] => return Ok(Some(byte)),
            };
            self.advance(length);
        }
    }

    fn take(&mut self, byte: u8) -> Result<bool, Error> {
        let is_next = self.peek()? == Some(byte);
        self.advance(is_next.into());
        Ok(is_next)
    }

    fn expect(&mut self, byte: u8) -> Result<(), Error> {
        if self.take(byte)? { Ok(()) } else { Err(self.unexpected(format_args!("\"{}\"", char::from(byte)))) }
    }

    fn unexpected(&self, wanted: impl Display) -> Error {
        let found = match self.rest.split(u8::is_ascii_whitespace).next() {
            Some(found) if !found.is_empty() => shown(found),
            _ => "the end of the lump".into(),
        };
        error(self.line, format_args!("expected {wanted}, found {found}"))
    }

    fn word(&mut self, wanted: &str) -> Result<&'a [u8], Error> {
        self.peek()?;
        match self.rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_.+-".contains(byte)).count() {
            0 => Err(self.unexpected(wanted)),
            length => Ok(self.advance(length)),
        }
    }

    /// What follows an opening quote.
    fn string(&mut self) -> Result<&'a [u8], Error> {
        let mut length = 0;
        while *self.rest.get(length).ok_or_else(|| error(self.line, "the string is never closed"))? != b'"' {
            length += if self.rest[length] == b'\\' { 2 } else { 1 };
        }
        Ok(&self.advance(length + 1)[..length])
    }
}

impl Block<'_, '_> {
    pub(super) fn kind<'c>(&self, buffer: &'c mut [u8; 32]) -> &'c str {
        lower(self.kind, buffer)
    }

    /// Refuses a block that lacks one of these keys.
    pub(super) fn require(&self, keys: &[&str]) -> Result<(), Error> {
        match keys.iter().find(|key| !self.fields.iter().any(|field| field.key.eq_ignore_ascii_case(key.as_bytes()))) {
            Some(key) => Err(error(self.line, format_args!("the {} has no {key}", self.kind(&mut [0; 32])))),
            None => Ok(()),
        }
    }
}

impl Field<'_> {
    pub(super) fn key<'c>(&self, buffer: &'c mut [u8; 32]) -> &'c str {
        lower(self.key, buffer)
    }

    pub(super) fn text(&self) -> String {
        text::decode(self.value).to_ascii_lowercase()
    }

    /// Its name in lower case, and its value as the file has it.
    pub(super) fn as_key(&self) -> (Box<str>, Box<str>) {
        (crate::text::decode(self.key).to_ascii_lowercase().into(), crate::text::decode(self.value).into())
    }

    fn is_not(&self, wanted: impl Display) -> Error {
        error(self.line, format_args!("{}: {} is not {wanted}", self.key(&mut [0; 32]), shown(self.value)))
    }

    pub(super) fn number(&self) -> Result<f64, Error> {
        let text = str::from_utf8(self.value).ok().filter(|_| !self.is_string).unwrap_or_default();
        number(text).ok_or_else(|| {
            let is_octal = text.trim_start_matches(['+', '-']).starts_with('0') && text.parse::<i64>().is_ok();
            self.is_not(if is_octal { "an octal number, which its leading 0 makes it" } else { "a finite number" })
        })
    }

    pub(super) fn coordinate(&self) -> Result<f64, Error> {
        let number = self.number()?;
        if number.abs() > MAX_COORDINATE {
            Err(self.is_not(format_args!("within ±{MAX_COORDINATE}")))
        } else {
            Ok(number)
        }
    }

    /// As in the engines, a fraction is dropped. So are bits beyond the 32nd, which only colours have.
    pub(super) fn integer(&self) -> Result<i32, Error> {
        Ok(self.number()? as i64 as i32)
    }

    /// A record's number, or `None` for -1.
    pub(super) fn index(&self) -> Result<Option<u32>, Error> {
        match self.number()? {
            -1.0 => Ok(None),
            number if f64::from(number as u32) == number => Ok(Some(number as u32)),
            _ => Err(self.is_not("an index")),
        }
    }

    pub(super) fn required_index(&self) -> Result<u32, Error> {
        self.index()?.ok_or_else(|| self.is_not("an index"))
    }

    pub(super) fn flag(&self) -> Result<bool, Error> {
        match lower(self.value, &mut [0; 32]) {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(self.is_not("true or false")),
        }
    }
}
