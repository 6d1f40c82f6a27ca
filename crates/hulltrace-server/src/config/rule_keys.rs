//! Reads the keys of a configuration that are choices of the rules, and passes the others on.

use hulltrace_ecs::Rules;
use hulltrace_maps::rules::choices::{CHOICES, Choice, Form};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;

/// A table, less its keys that are rules. Those are stored as they go by.
pub(super) struct WithRules<'r, A> {
    table: A,
    rules: &'r mut Rules,
}

impl<'r, A> WithRules<'r, A> {
    pub(super) fn new(table: A, rules: &'r mut Rules) -> Self {
        Self { table, rules }
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for WithRules<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, mut seed: K) -> Result<Option<K::Value>, A::Error> {
        loop {
            match self.table.next_key_seed(KeyReader(seed))? {
                None => return Ok(None),
                Some(Key::Other(key)) => return Ok(Some(key)),
                Some(Key::Rule(choice, unused)) => {
                    self.table.next_value_seed(RuleReader { choice, rules: self.rules })?;
                    seed = unused;
                }
            }
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.table.next_value_seed(seed)
    }
}

/// Wraps the reader of the keys that are not rules.
struct KeyReader<K>(K);

enum Key<K, T> {
    /// The wrapped reader was not needed, and comes back.
    Rule(&'static Choice, K),
    Other(T),
}

impl<'de, K: DeserializeSeed<'de>> DeserializeSeed<'de> for KeyReader<K> {
    type Value = Key<K, K::Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        let key = String::deserialize(deserializer)?;
        if let Some(choice) = Choice::find(&key) {
            return Ok(Key::Rule(choice, self.0));
        }
        self.0.deserialize(key.into_deserializer()).map(Key::Other).map_err(|unknown: de::value::Error| {
            let rules = Vec::from_iter(CHOICES.iter().map(|choice| choice.key)).join("`, `");
            de::Error::custom(format_args!("{unknown}, `{rules}`; gravity and the like go under [constants]"))
        })
    }
}

/// Reads the value of one choice into the rules.
struct RuleReader<'r> {
    choice: &'static Choice,
    rules: &'r mut Rules,
}

impl RuleReader<'_> {
    fn set<E: de::Error>(self, values: &[String]) -> Result<(), E> {
        self.choice.set(self.rules, values).map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for RuleReader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for RuleReader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.choice.form() {
            Form::Switch => "true or false",
            Form::One => "a string or a whole number",
            Form::List => "a list of strings",
            Form::Table => "a table of numbers",
        })
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        if self.choice.form() != Form::Switch {
            return Err(E::invalid_type(de::Unexpected::Bool(value), &self));
        }
        self.set(&[value.to_string()])
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.set(&[value.to_string()])
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.set(&[value.to_string()])
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.set(&[value.into()])
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<(), A::Error> {
        if self.choice.form() != Form::List {
            return Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        }
        self.set(&Vec::deserialize(de::value::SeqAccessDeserializer::new(list))?)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<(), A::Error> {
        if self.choice.form() != Form::Table {
            return Err(de::Error::invalid_type(de::Unexpected::Map, &self));
        }
        let mut values = Vec::new();
        while let Some((name, value)) = table.next_entry::<String, f64>()? {
            values.push(format!("{name}={value}"));
        }
        self.set(&values)
    }
}
