//! The entities lump: blocks of keys and values between braces.

use super::lumps::Lump;
use crate::Warning;
use crate::error::{Recurring, quoted};
use crate::text::decode;
use hulltrace::Scalar;

/// One entity as the map describes it. Its text comes from the file: escape it before showing it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapEntity {
    pairs: Vec<(Box<str>, Box<str>)>,
    /// The line of the lump on which it starts.
    line: usize,
}

impl MapEntity {
    /// The value of a key. As in the engines, the last of several counts.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs.iter().rev().find(|(name, _)| &**name == key).map(|(_, value)| &**value)
    }

    /// Every key and value, in the order of the file.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(key, value)| (&**key, &**value))
    }

    /// The entity's `classname`, which is empty if it has none.
    pub fn class(&self) -> &str {
        self.get("classname").unwrap_or_default()
    }

    /// The number of the entity's brush model: 7 for `"model" "*7"`.
    pub fn model(&self) -> Option<u32> {
        self.get("model")?.strip_prefix('*')?.trim().parse().ok()
    }

    /// The `origin`, in world space. A missing or unreadable coordinate is 0.
    pub fn origin(&self) -> [f32; 3] {
        self.vector("origin").map(Option::unwrap_or_default)
    }

    /// The origin, if it is within the backend's range.
    pub(super) fn origin_in<S: Scalar>(&self) -> Option<[S; 3]> {
        let in_range = |value: &S| (*value).into().abs() < f64::from(S::RANGE);
        let [x, y, z] = self.origin().map(|coordinate| S::from_f64(coordinate.into()).filter(in_range));
        Some([x?, y?, z?])
    }

    /// The direction faced, in degrees from 0 to 360.
    pub(super) fn yaw(&self) -> f64 {
        self.vector("angles")[1].map_or_else(|| self.number("angle"), f64::from).rem_euclid(360.0)
    }

    /// Three numbers. The engines read each as a double and stop at the first character that does not fit.
    pub(super) fn vector(&self, key: &str) -> [Option<f32>; 3] {
        let mut words = self.get(key).unwrap_or_default().split_ascii_whitespace();
        [(); 3].map(|()| leading_number(words.next()?).map(|value| value as f32))
    }

    /// The number at the start of a key's value, or 0.
    pub(super) fn number(&self, key: &str) -> f64 {
        Self::number_in(self.get(key).unwrap_or_default())
    }

    /// The finite number at the start of some text, or 0.
    pub(super) fn number_in(text: &str) -> f64 {
        leading_number(text.trim_start()).filter(|number| (*number as f32).is_finite()).unwrap_or_default()
    }

    pub(super) fn spawnflags(&self) -> u32 {
        self.number("spawnflags") as i64 as u32
    }

    /// A key's value, unless it is empty.
    pub(super) fn text(&self, key: &str) -> Option<&str> {
        self.get(key).filter(|text| !text.is_empty())
    }

    /// Its `targetname`.
    pub(super) fn name(&self) -> Option<&str> {
        self.text("targetname")
    }

    /// The entity, as a message names it.
    pub(super) fn place(&self) -> String {
        format!("{} ({})", Lump::Entities.record(self.line), quoted(self.class()))
    }
}

fn leading_number(text: &str) -> Option<f64> {
    const LONGEST: usize = 64;
    (1..=text.len().min(LONGEST)).rev().find_map(|end| text.get(..end)?.parse().ok())
}

/// The entities of a lump. Text that cannot be read ends them, with a warning: the world's hulls need none of it.
pub(super) fn parse(lump: &[u8], model_count: usize, warnings: &mut Vec<Warning>) -> Vec<MapEntity> {
    let text = decode(lump.split(|&byte| byte == 0).next().unwrap_or_default());
    let mut reader = Reader { rest: &text, line: 1 };
    let mut entities = Vec::new();
    loop {
        match reader.entity() {
            Ok(Some(entity)) => entities.push(entity),
            Ok(None) => break,
            Err(oddity) => {
                warnings.push(Warning::new(Lump::Entities.record(reader.line), oddity));
                break;
            }
        }
    }

    let [mut bad_models, mut bad_origins, mut bad_names] = [(); 3].map(|()| Recurring::default());
    for entity in &entities {
        if let Some(name) = entity.get("model").filter(|name| name.starts_with('*'))
            && entity.model().is_none_or(|model| model as usize >= model_count)
        {
            let oddity = || format!("its model {} is not one of the map's {model_count}", quoted(name));
            bad_models.note(|| Warning::new(entity.place(), oddity()));
        }
        if let Some(origin) = entity.get("origin")
            && entity.vector("origin").contains(&None)
        {
            let oddity = || format!("its origin {} is not three numbers; the others count as 0", quoted(origin));
            bad_origins.note(|| Warning::new(entity.place(), oddity()));
        }
        if let Some(name) = entity.name().filter(|name| name.contains(char::REPLACEMENT_CHARACTER)) {
            let oddity = || format!("its name {} is not UTF-8, and may be taken for another such", quoted(name));
            bad_names.note(|| Warning::new(entity.place(), oddity()));
        }
    }
    warnings.extend([bad_models, bad_origins, bad_names].into_iter().filter_map(Recurring::into_warning));
    entities
}

enum Token<'a> {
    Open,
    Close,
    Text(&'a str),
}

struct Reader<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Reader<'a> {
    /// The next entity, or what to say of the text from here on.
    fn entity(&mut self) -> Result<Option<MapEntity>, String> {
        let lost = |cause| format!("{cause}; that entity and any after it are left out");
        match self.token() {
            Ok(None) => Ok(None),
            Ok(Some(Token::Open)) => self.pairs().map(Some).map_err(lost),
            _ if self.rest.contains('{') => Err(lost("an entity must start with \"{\"".into())),
            _ => Err("text after the last entity is ignored".into()),
        }
    }

    /// The rest of an entity whose opening brace has been read.
    fn pairs(&mut self) -> Result<MapEntity, String> {
        let mut entity = MapEntity { pairs: Vec::new(), line: self.line };
        loop {
            let key = match self.token()? {
                Some(Token::Close) => return Ok(entity),
                Some(Token::Text(key)) => key,
                Some(Token::Open) | None => {
                    return Err(format!("the entity that starts on line {} has no \"}}\"", entity.line));
                }
            };
            let Some(Token::Text(value)) = self.token()? else {
                return Err(format!("the key {} has no value", quoted(key)));
            };
            // The engines drop the spaces that some editors leave after a key.
            entity.pairs.push((key.trim_end_matches(' ').into(), value.into()));
        }
    }

    fn token(&mut self) -> Result<Option<Token<'a>>, String> {
        self.take_while(|letter| letter <= ' ');
        while self.rest.starts_with("//") {
            self.take_while(|letter| letter != '\n');
            self.take_while(|letter| letter <= ' ');
        }
        let Some(first) = self.rest.chars().next() else { return Ok(None) };
        if !"{}\"".contains(first) {
            return Ok(Some(Token::Text(self.take_while(|letter| letter > ' ' && !"{}\"".contains(letter)))));
        }
        self.rest = &self.rest[1..];
        match first {
            '{' => Ok(Some(Token::Open)),
            '}' => Ok(Some(Token::Close)),
            _ if !self.rest.contains('"') => Err("a quoted string never ends".into()),
            // There are no escapes: a Windows path may end in a backslash.
            _ => {
                let text = self.take_while(|letter| letter != '"');
                self.rest = &self.rest[1..];
                Ok(Some(Token::Text(text)))
            }
        }
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|letter| !keep(letter)).unwrap_or(self.rest.len()));
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }
}
