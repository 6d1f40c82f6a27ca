//! No file of the map readers or of the command line depends on itself through others.
//!
//! A file depends on the one that defines a name which its code uses. A re-export only passes a name on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};

type Segments = Vec<String>;

/// What one file's code mentions, outside its inline modules.
#[derive(Default)]
struct Module {
    /// The path that each name of a `use` stands for.
    imports: BTreeMap<String, Segments>,
    paths: Vec<Segments>,
}

/// A crate's files, by the path of their module.
#[derive(Default)]
struct Crate(BTreeMap<Segments, Module>);

impl Module {
    fn import(&mut self, tree: &UseTree, mut path: Segments, is_private: bool) {
        let name = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path, is_private);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.import(item, path.clone(), is_private));
            }
            UseTree::Name(leaf) if leaf.ident == "self" => path.last().unwrap().clone(),
            UseTree::Name(leaf) => {
                path.push(leaf.ident.to_string());
                leaf.ident.to_string()
            }
            UseTree::Rename(leaf) => {
                path.extend((leaf.ident != "self").then(|| leaf.ident.to_string()));
                leaf.rename.to_string()
            }
            UseTree::Glob(_) => {
                path.push("*".into());
                "*".into()
            }
        };
        // A trait, or a name inside a macro, is used without showing in a path.
        self.paths.extend(is_private.then(|| path.clone()));
        self.imports.insert(name, path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.import(&item.tree, Vec::new(), matches!(item.vis, Visibility::Inherited));
    }

    fn visit_item_mod(&mut self, _: &ItemMod) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

impl Crate {
    fn read(&mut self, folder: &Path, parent: &[String]) {
        for entry in std::fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let is_parent = ["mod", "lib", "main"].contains(&stem);
            let name = Vec::from_iter(parent.iter().cloned().chain((!is_parent).then(|| stem.into())));
            if path.is_dir() {
                self.read(&path, &name);
            } else {
                self.add(name, &std::fs::read_to_string(&path).unwrap());
            }
        }
    }

    fn add(&mut self, name: Segments, source: &str) {
        self.0.entry(name).or_default().visit_file(&syn::parse_file(source).unwrap());
    }

    /// The module that defines what a path names, as seen from the module `at`. `None` if it names a module.
    fn definer(&self, at: &[String], path: &[String]) -> Option<Segments> {
        let (first, rest) = path.split_first()?;
        let child = [at, std::slice::from_ref(first)].concat();
        match first.as_str() {
            "crate" => self.definer(&[], rest),
            "self" => self.definer(at, rest),
            "super" => self.definer(at.split_last()?.1, rest),
            // A module and a function that it exports may share a name.
            _ if self.0.contains_key(&child) && !rest.is_empty() => self.definer(&child, rest),
            _ => match self.0[at].imports.get(first) {
                // This is `use anyhow::anyhow` or the like, which leads out of the crate.
                Some(import) if import[0] == *first && !self.0.contains_key(&child) => None,
                Some(import) => self.definer(at, &[import, rest].concat()),
                None => (!self.0.contains_key(&child)).then(|| at.to_vec()),
            },
        }
    }

    /// The names of the modules round some circle, if there is one.
    fn circle(&self) -> Option<Vec<String>> {
        let uses = |(name, module): (&Segments, &Module)| {
            let others = module.paths.iter().filter_map(|path| self.definer(name, path)).filter(|other| other != name);
            (name.join("::"), others.map(|other| other.join("::")).collect())
        };
        let mut left: BTreeMap<String, BTreeSet<String>> = self.0.iter().map(uses).collect();
        // Taking away every file that needs none of the others leaves only those on a circle, or above one.
        while let Some((name, _)) = left.iter().find(|(_, used)| used.iter().all(|other| !left.contains_key(other))) {
            left.remove(&name.clone());
        }
        let mut trail = vec![left.keys().next()?.clone()];
        loop {
            let next = left[trail.last()?].iter().find(|&other| left.contains_key(other))?;
            match trail.iter().position(|name| name == next) {
                Some(start) => return Some(trail.split_off(start)),
                None => trail.push(next.clone()),
            }
        }
    }
}

#[test]
fn no_file_imports_itself_through_others() {
    for name in ["hulltrace-maps", "hulltrace-cli"] {
        let mut files = Crate::default();
        files.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"), &[]);
        assert!(files.0.len() > 20);
        assert_eq!(files.circle(), None, "in {name}, each of these uses the next, and the last uses the first");
    }
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    let circle = |reader: &str| {
        let mut files = Crate::default();
        files.add(vec![], "pub use owner::Map;");
        files.add(vec!["owner".into()], "use crate::reader; pub struct Map; fn load() { reader::read() }");
        files.add(vec!["reader".into()], reader);
        files.circle()
    };
    assert_eq!(circle("pub fn read() {}"), None);
    assert_eq!(circle("pub fn read() -> crate::Map {}").unwrap(), ["owner", "reader"]);
}
