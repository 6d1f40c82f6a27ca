//! How each type of field in the rules is written as text.

use super::Constants;
use super::names::Named;
use std::path::PathBuf;

/// How many values a choice takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The choice is `true` or `false`, and its flag takes no value.
    Switch,
    /// The choice takes one value.
    One,
    /// The choice takes any number of values.
    List,
    /// The choice takes any number of `NAME=VALUE`.
    Table,
}

/// One value of a field.
pub(super) trait Value: Sized {
    const FORM: Form = Form::One;

    /// The error says what the text must be.
    fn parse(text: &str) -> Result<Self, String>;

    fn text(&self) -> String;

    /// Each name with its line of help, if it must be one of some names.
    fn possible_names() -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }
}

/// A field of the rules.
pub(super) trait Field {
    fn form(&self) -> Form;

    fn possible_names(&self) -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }

    /// Replaces its value, or adds to its list or its table.
    fn add(&mut self, text: &str) -> Result<(), String>;

    /// Empties it, if it is a list.
    fn clear_list(&mut self) {}

    /// The texts that would give an empty field this value.
    fn texts(&self) -> Vec<String>;
}

impl<T: Named> Value for T {
    fn parse(text: &str) -> Result<Self, String> {
        Self::named(text).map_err(|error| error.to_string())
    }

    fn text(&self) -> String {
        self.name().into()
    }

    fn possible_names() -> Vec<(&'static str, &'static str)> {
        Self::names().into_iter().map(|(_, name, help)| (name, help)).collect()
    }
}

macro_rules! parsed_values {
    ($($type:ty, $form:ident, $expected:literal;)+) => {$(
        impl Value for $type {
            const FORM: Form = Form::$form;

            fn parse(text: &str) -> Result<Self, String> {
                text.trim().parse().map_err(|_| concat!("it must be ", $expected).into())
            }

            fn text(&self) -> String {
                self.to_string()
            }
        }
    )+};
}

parsed_values! {
    bool, Switch, "true or false";
    u32, One, "a whole number that is not negative";
    usize, One, "a whole number that is not negative";
}

impl Value for String {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(text.into())
    }

    fn text(&self) -> String {
        self.clone()
    }
}

impl Value for PathBuf {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(text.into())
    }

    fn text(&self) -> String {
        self.display().to_string()
    }
}

impl<T: Value> Field for T {
    fn form(&self) -> Form {
        T::FORM
    }

    fn possible_names(&self) -> Vec<(&'static str, &'static str)> {
        <T as Value>::possible_names()
    }

    fn add(&mut self, text: &str) -> Result<(), String> {
        *self = T::parse(text)?;
        Ok(())
    }

    fn texts(&self) -> Vec<String> {
        vec![self.text()]
    }
}

impl<T: Value> Field for Option<T> {
    fn form(&self) -> Form {
        Form::One
    }

    fn possible_names(&self) -> Vec<(&'static str, &'static str)> {
        <T as Value>::possible_names()
    }

    fn add(&mut self, text: &str) -> Result<(), String> {
        *self = Some(T::parse(text)?);
        Ok(())
    }

    fn texts(&self) -> Vec<String> {
        self.iter().map(T::text).collect()
    }
}

impl Field for Vec<String> {
    fn form(&self) -> Form {
        Form::List
    }

    fn add(&mut self, text: &str) -> Result<(), String> {
        self.push(text.into());
        Ok(())
    }

    fn clear_list(&mut self) {
        self.clear();
    }

    fn texts(&self) -> Vec<String> {
        self.clone()
    }
}

impl Field for Constants {
    fn form(&self) -> Form {
        Form::Table
    }

    fn add(&mut self, text: &str) -> Result<(), String> {
        let constant = text.split_once('=').and_then(|(name, value)| Some((name, value.trim().parse().ok()?)));
        let (name, value) = constant.ok_or("it must be a name and a number, such as gravity=400")?;
        self.set(name, value);
        Ok(())
    }

    fn texts(&self) -> Vec<String> {
        self.iter().map(|(name, value)| format!("{name}={value}")).collect()
    }
}
