//! What the class, the name and the properties of a tile, a layer or an object say about its collision.

use super::Role;
use super::document::as_number;
use super::marks::{Kind, Marks};
use super::words::{Hint, Words};
use crate::error::quoted;

/// A name and a value that an author has given to something.
#[derive(Clone, Debug)]
pub(super) struct Property {
    /// A member of a class or a list is called `name.member`.
    pub(super) name: Box<str>,
    pub(super) value: Box<str>,
}

impl Property {
    /// Its name without those of the properties that it is a member of.
    pub(super) fn own_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// Whether it is set, if its value is a truth or a number.
    pub(super) fn truth(&self) -> Option<bool> {
        let is_any = |known: &[&str]| known.iter().any(|known| self.value.trim().eq_ignore_ascii_case(known));
        if is_any(&["true", "yes"]) {
            Some(true)
        } else if is_any(&["false", "no", "none"]) {
            Some(false)
        } else {
            as_number(&self.value).map(|number| number != 0.0)
        }
    }
}

/// One thing that suggests a role.
#[derive(Clone, Debug)]
pub(super) struct Clue {
    pub(super) hint: Hint,
    /// What it is, as a message names it.
    pub(super) source: String,
    /// Whether it may well mean something else, and so deserves a warning if it decides anything.
    pub(super) is_guess: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    /// The role that the user gave to one of them.
    pub(super) role: Option<Role>,
    pub(super) clues: Vec<Clue>,
    /// Whether a property says outright that it does not collide.
    pub(super) is_denied: bool,
    /// Whether it is the game's to move, and so has no place on the grid.
    pub(super) moves: bool,
}

impl Labels {
    /// Reads the labels of a tile, a tileset or an object. The `name` counts as a class if nothing else says anything.
    pub(super) fn read(class: &str, name: &str, properties: &[Property], marks: &Marks<'_>) -> Self {
        let mut labels = Self::default();
        labels.add_name(Kind::Class, class, marks);
        let mut by_properties = Self::of_properties(properties, !labels.clues.is_empty(), marks);
        // What a "TriggerZone" is called says what it triggers, and not what it is made of.
        let yields_to_name = |clue: &Clue| clue.is_guess && clue.hint != Hint::EMPTY;
        if labels.clues.is_empty() && by_properties.clues.iter().all(yields_to_name) {
            labels.add_name(Kind::Class, name, marks);
            by_properties.clues.retain(|_| labels.clues.is_empty());
        }
        // A ladder or a coin that "collides" may only mean that it can be touched.
        if [Hint::EMPTY, Hint::Is(Role::Ladder), Hint::Is(Role::Pole)].into_iter().any(|hint| labels.has(hint)) {
            by_properties.clues.iter_mut().for_each(|clue| clue.is_guess |= clue.hint.is_solid());
        }
        labels.join(by_properties);
        labels
    }

    /// Reads the labels of a layer. A property that says that it collides overrules a name that suggests scenery.
    pub(super) fn of_layer(class: &str, name: &str, properties: &[Property], marks: &Marks<'_>) -> Self {
        let mut labels = Self::default();
        labels.add_name(Kind::Class, class, marks);
        labels.add_name(Kind::Layer, name, marks);
        let by_properties = Self::of_properties(properties, !labels.clues.is_empty(), marks);
        if by_properties.clues.iter().any(|clue| !clue.is_guess && clue.hint != Hint::EMPTY) {
            labels.clues.retain(|clue| clue.hint != Hint::EMPTY);
        }
        labels.join(by_properties);
        labels
    }

    /// Where there is a class that means something, a mere word in the name of a property is left out.
    fn of_properties(properties: &[Property], has_class: bool, marks: &Marks<'_>) -> Self {
        let mut labels = Self::default();
        for property in properties {
            labels.add_property(property, has_class, marks);
        }
        labels
    }

    fn add_property(&mut self, property: &Property, has_class: bool, marks: &Marks<'_>) {
        let name = property.own_name();
        let words = Words::of(name);
        let is_mark = words.is_only_a_mark() && !(has_class && words.is_loosely_solid());
        let hint = words.hint().filter(|_| is_mark || !has_class);
        let source = |value: &str| format!("property {}{value}", quoted(name));
        match property.truth() {
            Some(true) => {
                let is_a_kind =
                    hint.is_some_and(Hint::is_solid) && as_number(&property.value).is_some_and(|n| n != 1.0);
                self.is_denied |= is_mark && words.has_any("sensor trigger");
                self.moves |= words.moves();
                self.add(marks.role(Kind::Property, name), hint, !is_mark || is_a_kind, || source(""));
            }
            Some(false) if matches!(hint, Some(Hint::Collision | Hint::SOLID)) => {
                self.is_denied |= is_mark;
                self.add(None, (!is_mark).then_some(Hint::EMPTY), true, || source(" = false"));
            }
            Some(false) if words.ends_with_any("passable walkable") && (is_mark || !has_class) => {
                self.add(None, Some(Hint::SOLID), false, || source(" = false"));
            }
            Some(false) => {}
            None => self.add_text_property(name, &words, &property.value, marks),
        }
    }

    /// A property such as `collision = "ladder"`, `type = "solid"` or a physics engine's `bodyType = "static"`.
    fn add_text_property(&mut self, name: &str, words: &Words, text: &str, marks: &Marks<'_>) {
        let text: String = text.chars().take(200).collect();
        let role = marks.role(Kind::Property, &format!("{name}={text}"));
        let is_about_a_body = words.has_any("body bodytype rigidbody physic");
        let is_about_collision = matches!(words.hint(), Some(Hint::Collision | Hint::SOLID)) && words.is_only_a_mark();
        let mut hint = None;
        let mut is_guess = false;
        if is_about_a_body || is_about_collision || words.ends_with_any("type kind class") {
            let value = Words::of(&text);
            let is_static = (is_about_a_body || is_about_collision) && value.has_any("static fixed");
            self.moves |= value.moves();
            hint = value.hint().or(is_static.then_some(Hint::SOLID));
            is_guess = hint.is_none();
        }
        if words.hint() == Some(Hint::Collision) || is_about_collision {
            is_guess |= hint.is_none();
            hint = hint.or(words.hint().filter(|_| !text.is_empty()));
        }
        self.add(role, hint, is_guess, || format!("property {} = {}", quoted(name), quoted(&text)));
    }

    pub(super) fn add_name(&mut self, kind: Kind, name: &str, marks: &Marks<'_>) {
        if name.is_empty() {
            return;
        }
        let words = Words::of(name);
        self.moves |= words.moves();
        self.add(marks.role(kind, name), words.hint(), false, || format!("{} {}", kind.name(), quoted(name)));
    }

    fn add(&mut self, role: Option<Role>, hint: Option<Hint>, is_guess: bool, source: impl FnOnce() -> String) {
        self.role = self.role.max(role);
        if let Some(hint) = role.map(Hint::Is).or(hint) {
            self.clues.push(Clue { hint, source: source(), is_guess: is_guess && role.is_none() });
        }
    }

    pub(super) fn join(&mut self, other: Self) {
        self.role = self.role.max(other.role);
        self.clues.extend(other.clues);
        self.is_denied |= other.is_denied;
        self.moves |= other.moves;
    }

    /// Takes what a group or a tileset says, where it says nothing itself.
    pub(super) fn inherit(&mut self, parent: &Self) {
        if self.clues.is_empty() {
            self.clues = parent.clues.iter().take(8).cloned().collect();
        }
        self.role = self.role.or(parent.role);
        self.is_denied |= parent.is_denied;
        self.moves |= parent.moves;
    }

    pub(super) fn has(&self, wanted: Hint) -> bool {
        self.has_any(|hint| hint == wanted)
    }

    pub(super) fn has_any(&self, is_wanted: impl Fn(Hint) -> bool) -> bool {
        self.clues.iter().any(|clue| is_wanted(clue.hint))
    }
}
