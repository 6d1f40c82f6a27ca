//! Generates `include/hulltrace.h`, and checks that the committed one is current, and that the manual covers it.

use cbindgen::{Builder, Config, DocumentationStyle, Language, RenameRule, Style};
use std::path::PathBuf;
use std::{env, fs};

/// Modules, in the order of the header. One that is a folder stands for its files, by name.
const COMMON: [&str; 9] =
    ["common", "status", "saved", "build_options", "sector", "engine", "map_tables", "objects", "mechanism"];
const BACKEND: [&str; 11] = [
    "world",
    "entities",
    "queries",
    "settings",
    "player",
    "frame",
    "neighbourhood",
    "sector",
    "engine",
    "objects",
    "mechanism",
];

#[test]
fn the_header_is_current() {
    let backend = |prefix: &str| {
        // cbindgen expands no macro, so this does the work of `symbol!`.
        let source: String = BACKEND.map(|name| source(&format!("backend/{name}"))).concat();
        source.replace("symbol!(\"", &format!("\"{prefix}")).replace("\"))]", "\")]")
    };
    let common = COMMON.map(source).concat();
    let header = include_str!("frame.h")
        .replace("@COMMON@", &declarations(&common, "Ht", &common))
        .replace("@F32@", &declarations(&backend("ht_f32_"), "HtF32", &common))
        .replace("@FIXED@", &declarations(&backend("ht_fixed_"), "HtFixed", &common))
        .replace("@TILE@", &declarations(&source("tile"), "Ht", &common));

    let path = package().join("include/hulltrace.h");
    if env::var_os("HULLTRACE_WRITE_HEADER").is_some() {
        fs::write(&path, &header).unwrap();
    }
    let is_current = fs::read_to_string(path).unwrap().lines().eq(header.lines());
    assert!(is_current, "include/hulltrace.h is stale: run this test with HULLTRACE_WRITE_HEADER=1");
}

#[test]
fn the_manual_names_every_call_and_status() {
    let read = |path| fs::read_to_string(package().join(path)).unwrap();
    let (header, manual) = (read("include/hulltrace.h"), read("../../docs/c-api.md"));
    let words = header.split_inclusive(|letter: char| letter != '_' && !letter.is_ascii_alphanumeric());
    let names = words.filter_map(|word| match word.strip_suffix('(').filter(|call| call.starts_with("ht_")) {
        Some(call) => call.strip_prefix("ht_f32_").or(call.strip_prefix("ht_fixed_")).or(Some(call)),
        None => word.strip_prefix("HT_STATUS_")?.strip_suffix(' ').filter(|&status| status != "OK"),
    });
    let (listed, missing): (Vec<_>, Vec<_>) = names.partition(|name| manual.contains(&format!("`{name}`")));
    assert!(listed.len() > 200 && missing.is_empty(), "docs/c-api.md leaves out {missing:?}");
}

fn package() -> PathBuf {
    env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into()).into()
}

/// A module without its own documentation, so that it can follow another.
fn source(module: &str) -> String {
    let path = package().join("src").join(module);
    let mut files = match fs::read_dir(&path) {
        Ok(folder) => folder.map(|file| file.unwrap().path()).collect(),
        Err(_) => vec![path.with_extension("rs")],
    };
    files.sort_by_key(|file| (!file.ends_with("mod.rs"), file.clone()));
    let text: String = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    text.lines()
        .filter(|line| !line.starts_with("//!") && !line.starts_with("mod "))
        .flat_map(|line| [line, "\n"])
        .collect()
}

/// The name after each of these words at the start of a line.
fn names<'a>(source: &'a str, words: &[&str]) -> Vec<&'a str> {
    let rests = source.lines().filter_map(|line| words.iter().find_map(|words| line.strip_prefix(words)));
    rests.filter_map(|rest| rest.split([' ', ':', '(']).next()).collect()
}

fn declarations(source: &str, type_prefix: &str, common: &str) -> String {
    let mut config = Config::default();
    (config.language, config.style, config.documentation_style) = (Language::C, Style::Both, DocumentationStyle::Doxy);
    (config.cpp_compat, config.no_includes, config.usize_is_size_t) = (true, true, true);
    (config.line_length, config.tab_width) = (120, 4);
    config.enumeration.rename_variants = RenameRule::QualifiedScreamingSnakeCase;
    config.export.prefix = Some(type_prefix.into());
    config.export.renaming_overrides_prefixing = true;
    let shared_types = names(common, &["pub struct ", "pub enum ", "pub type "]);
    let constants = [source, common].map(|source| names(source, &["pub const "])).concat();
    config.export.rename = shared_types.iter().map(|&name| (name.into(), format!("Ht{name}"))).collect();
    config.export.rename.extend(constants.iter().map(|&name| (name.into(), name.into())));
    config.export.include = shared_types.into_iter().map(Into::into).collect();

    let file = tempfile::Builder::new().suffix(".rs").tempfile().unwrap();
    fs::write(&file, source).unwrap();
    let mut text = Vec::new();
    Builder::new().with_config(config).with_src(&file).generate().unwrap().write(&mut text);
    String::from_utf8(text).unwrap().trim().into()
}
