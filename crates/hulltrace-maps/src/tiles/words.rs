//! What the names in a map suggest, by the words that authors use.

use super::Role;

/// What a name suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hint {
    Is(Role),
    /// Solid, and for nothing else: such a layer is not drawn, and overrules those that are.
    Collision,
    /// Solid in some maps and one-way in others.
    Platform,
    /// Solid, and sloped in a way that the name does not say.
    Slope,
    /// Solid if seen from the side, and not from above.
    Ground,
}

impl Hint {
    pub(super) const EMPTY: Self = Self::Is(Role::Empty);
    pub(super) const SOLID: Self = Self::Is(Role::Solid);

    /// Whether it suggests four faces, and never anything else.
    pub(super) fn is_solid(self) -> bool {
        matches!(self, Self::SOLID | Self::Collision | Self::Ground)
    }
}

/// The first row with a word of the name decides, so "wall shadows" is empty and "one-way collision" is one-way.
const HINTS: [(Hint, &str); 10] = [
    (
        Hint::EMPTY,
        "no non not nonsolid noncollidable nocollision nocollide noclip passable walkable empty air background bg \
         backdrop back decor deco decoration embellishment parallax sky shadow overlay coin gem item pickup collectible \
         water sensor trigger",
    ),
    (Hint::Is(Role::OneWay), "oneway jumpthrough jumpthru semisolid passthrough dropthrough fallthrough"),
    (Hint::Is(Role::Ladder), "ladder"),
    (Hint::Is(Role::Pole), "pole vine rope"),
    (Hint::Is(Role::Ladder), "climb climbable"),
    (Hint::Is(Role::Deadly), "kill deadly death lethal spike lava hazard damage"),
    (Hint::Slope, "slope ramp"),
    (Hint::Collision, "collision collide collider collidable colliding collideable"),
    (Hint::SOLID, "solid wall block blocked blocking blocker obstacle impassable"),
    (Hint::Platform, "platform"),
];

const GROUND: &str = "ground terrain floor dirt earth soil stone rock brick";

/// Words that add nothing to a mark, as in `isSolid` and `collides_with_player`.
const FILLERS: &str = "is has can be with player tile object layer cell flag enabled on type kind class";

/// Words for solid that names use for much else, as in `blocksLight` and `wallJump`.
const LOOSELY_SOLID: &str = "wall block blocked blocking blocker obstacle";

const MOVING: &str = "moving movable moveable dynamic kinematic falling pushable";

const ACTORS: &str =
    "enemy enemie monster mob npc boss character actor entity entitie key door exit goal chest checkpoint";

/// The words of a name, however they are joined or capitalised, and each pair of neighbours as one word.
pub(super) struct Words {
    single: Vec<String>,
    pairs: Vec<String>,
}

impl Words {
    pub(super) fn of(name: &str) -> Self {
        /// No name that means anything to us is longer.
        const LONGEST: usize = 200;
        let mut spaced = String::new();
        let mut last = ' ';
        for letter in name.chars().take(LONGEST) {
            if !letter.is_alphabetic() || (letter.is_uppercase() && last.is_lowercase()) {
                spaced.push(' ');
            }
            spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
            last = letter;
        }
        let single: Vec<_> = spaced.split_whitespace().map(str::to_owned).collect();
        let pairs = single.windows(2).map(<[String]>::concat).collect();
        Self { single, pairs }
    }

    /// What they suggest.
    pub(super) fn hint(&self) -> Option<Hint> {
        hints().find(|(_, known)| self.has_any(known)).map(|(hint, _)| hint)
    }

    /// Whether the name is a mark and nothing more, as `isSolid` is and `blockAtTop` is not.
    pub(super) fn is_only_a_mark(&self) -> bool {
        let is_known = |word: &String| is_among(word, FILLERS) || hints().any(|(_, known)| is_among(word, known));
        (0..self.single.len())
            .all(|at| is_known(&self.single[at]) || self.pairs.iter().take(at + 1).skip(at.max(1) - 1).any(is_known))
    }

    /// Whether the name says solid only by a word that has other uses.
    pub(super) fn is_loosely_solid(&self) -> bool {
        self.hint() == Some(Hint::SOLID) && self.has_any(LOOSELY_SOLID) && !self.has_any("solid impassable")
    }

    /// Whether the name is that of something that the game moves.
    pub(super) fn moves(&self) -> bool {
        self.has_any(MOVING)
    }

    /// Whether the name is that of a creature or an item, whose shape is a hit box and not a wall.
    pub(super) fn is_actor(&self) -> bool {
        self.has_any(ACTORS)
    }

    /// Whether the last word is one of `known`, which spaces separate.
    pub(super) fn ends_with_any(&self, known: &str) -> bool {
        self.single.last().is_some_and(|word| is_among(word, known))
    }

    /// Whether any word is one of `known`, which spaces separate.
    pub(super) fn has_any(&self, known: &str) -> bool {
        self.single.iter().chain(&self.pairs).any(|word| is_among(word, known))
    }
}

fn hints() -> impl Iterator<Item = (Hint, &'static str)> {
    HINTS.into_iter().chain([(Hint::Ground, GROUND)])
}

/// Whether a word, or the word that it is the plural of, is one of `known`.
fn is_among(word: &str, known: &str) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    known.contains(singular) && known.split(' ').any(|known| known == word || known == singular)
}

/// What a name suggests.
pub(super) fn hint(name: &str) -> Option<Hint> {
    Words::of(name).hint()
}

/// Whether an object of this name is where a player starts.
pub(super) fn is_spawn_point(name: &str) -> bool {
    const SPAWN: [&str; 7] = ["player", "spawn", "start", "hero", "playerstart", "playerspawn", "spawnpoint"];
    const PLACE: [&str; 2] = ["point", "position"];
    let words = Words::of(name.rsplit("::").next().unwrap_or(name)).single;
    words.iter().all(|word| SPAWN.contains(&&**word) || PLACE.contains(&&**word))
        && words.iter().any(|word| SPAWN.contains(&&**word))
}

/// Whether an object faces west by this key and value, or `None` if they are about something else.
pub(super) fn faces_west(key: &str, value: &str) -> Option<bool> {
    let is_any = |text: &str, known: &[&str]| known.iter().any(|known| text.trim().eq_ignore_ascii_case(known));
    if is_any(key, &["facing", "direction", "dir", "orientation"]) {
        let is_west = is_any(value, &["left", "west", "-1"]);
        (is_west || is_any(value, &["right", "east", "1"])).then_some(is_west)
    } else if is_any(key, &["flip", "flipped", "flipx", "flip_x", "facingleft", "facing_left"]) {
        is_any(value, &["true"]).then_some(true)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_word_by_word() {
        for (name, expected) in [
            ("COLLISION", Some(Hint::Collision)),
            ("isSolid", Some(Hint::SOLID)),
            ("One-Way Platforms", Some(Hint::Is(Role::OneWay))),
            ("jumpThru2", Some(Hint::Is(Role::OneWay))),
            ("Wall_shadows", Some(Hint::EMPTY)),
            ("no_collision", Some(Hint::EMPTY)),
            ("rope ladder", Some(Hint::Is(Role::Ladder))),
            ("climbablePole", Some(Hint::Is(Role::Pole))),
            ("Wallpaper", None),
            ("Foreground", None),
        ] {
            assert_eq!(hint(name), expected, "{name}");
        }
        assert!(is_spawn_point("game::PlayerSpawnPoint") && is_spawn_point("Player 1"));
        assert!(!is_spawn_point("EnemySpawn") && !is_spawn_point("Point") && !is_spawn_point(""));
    }

    #[test]
    fn a_mark_is_told_from_a_name_that_merely_has_its_word() {
        for name in ["isSolid", "one_way", "collides_with_player", "jumpThrough"] {
            assert!(Words::of(name).is_only_a_mark(), "{name}");
        }
        for name in ["blockAtTop", "wallJump", "blocksLight", "noSlip"] {
            assert!(!Words::of(name).is_only_a_mark(), "{name}");
        }
    }
}
