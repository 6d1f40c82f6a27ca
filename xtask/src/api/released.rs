//! Checks that the snapshots have only grown since a release.
//!
//! A snapshot names a type by the module that defines it, so a type that moves and is exported again changes many lines
//! and breaks nobody. Lines are therefore compared without their modules, and the paths that a user writes by themselves.

use crate::folders;
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Fails if api/ lacks something that the snapshots in `released` have.
pub fn check(released: &Path) -> Result<()> {
    let api = folders::root().join("api");
    let reworded = folders::read(&api.join("reworded.list"))?;
    let lost = lost(&snapshots(released)?, &snapshots(&api)?, &reworded);
    ensure!(
        lost.is_empty(),
        "the release has these, and api/ does not:\n{}\nIf no program can tell, add the line to api/reworded.list.",
        lost.join("\n")
    );
    Ok(())
}

/// Every snapshot in a folder, as one text. Items move between the crates too.
fn snapshots(folder: &Path) -> Result<String> {
    let mut text = String::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            text += &folders::read(&path)?;
        }
    }
    ensure!(!text.is_empty(), "{} has no snapshots", folder.display());
    Ok(text)
}

/// The paths and the items of `before` that `after` lacks, but for the lines of `reworded`.
fn lost(before: &str, after: &str, reworded: &str) -> Vec<String> {
    let paths: BTreeSet<_> = after.lines().filter_map(declared_path).collect();
    let lost_paths = before.lines().filter_map(declared_path).filter(|path| !paths.contains(path));

    let kept = count_items(after);
    let is_lost = |(item, count): &(String, usize)| {
        let excused = reworded.lines().filter(|line| line == item).count();
        kept.get(item).unwrap_or(&0) + excused < *count
    };
    let lost_items = count_items(before).into_iter().filter(is_lost).map(|(item, _)| item);
    lost_paths.map(String::from).chain(lost_items).collect()
}

/// How many different lines read as each item. Two modules may each have a `World`, with the same method.
fn count_items(snapshot: &str) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for line in snapshot.lines().collect::<BTreeSet<_>>() {
        *counts.entry(without_modules(line)).or_default() += 1;
    }
    counts
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn is_module(name: &str) -> bool {
    name.starts_with(char::is_lowercase)
}

fn without_modules(line: &str) -> String {
    let mut bare = String::new();
    for piece in line.split_inclusive("::") {
        let rest = piece.strip_suffix("::").unwrap_or(piece);
        let before_name = rest.trim_end_matches(is_in_name);
        let ends_in_module = piece.ends_with("::") && is_module(&rest[before_name.len()..]);
        bare += if ends_in_module { before_name } else { piece };
    }
    bare
}

/// The path that a line declares, if it is that of a module's item and not of a type's.
fn declared_path(line: &str) -> Option<&str> {
    let declaration = line.split_once("pub ")?.1;
    let subject = &declaration[declaration.find("hulltrace")?..];
    let path = subject.split(|character| !is_in_name(character) && character != ':').next()?.trim_end_matches(':');
    // The path of a generic type's member stops at the type's parameters: `World<'a, S>::trace`.
    let after_parameters = subject[path.len()..].strip_prefix('<').and_then(|rest| rest.split_once('>'));
    let is_member = after_parameters.is_some_and(|(_, rest)| rest.starts_with("::"));
    (!is_member && path.rsplit("::").skip(1).all(is_module)).then_some(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELEASED: &str = "\
        pub struct hulltrace::hull::World<S>\n\
        pub fn hulltrace::hull::World<S>::clear(&mut self)\n\
        pub struct hulltrace::tile::World<S>\n\
        pub fn hulltrace::tile::World<S>::clear(&mut self)\n\
        pub fn hulltrace::tile::step(hulltrace::hull::Query) -> core::option::Option<u8>\n\
        bake --map: optional value\n";

    #[test]
    fn new_items_and_types_that_are_exported_again_lose_nothing() {
        let moved = RELEASED.replace("pub struct hulltrace::hull::World<S>", "pub use hulltrace::hull::World");
        let moved = moved.replace("hulltrace::hull::Query", "hulltrace::query::Query");
        assert_eq!(lost(RELEASED, &(moved + "pub struct hulltrace::world::World<S>\n"), ""), [""; 0]);
    }

    #[test]
    fn each_kind_of_loss_is_named() {
        let after = |from, to| lost(RELEASED, &RELEASED.replace(from, to), "");
        assert_eq!(after("tile::World<S>::clear", "tile::World<S>::empty"), ["pub fn World<S>::clear(&mut self)"]);
        assert_eq!(after("<u8>", "<u16>"), ["pub fn step(Query) -> Option<u8>"]);
        assert_eq!(after("tile::step", "hull::step"), ["hulltrace::tile::step"]);
        assert_eq!(after("tile::World", "grid::World"), ["hulltrace::tile::World"]);
        assert_eq!(after("optional", "required"), ["bake --map: optional value"]);
    }

    #[test]
    fn a_reworded_line_is_excused() {
        assert_eq!(lost(RELEASED, &RELEASED.replace("<u8>", "<Byte>"), "pub fn step(Query) -> Option<u8>"), [""; 0]);
    }
}
