//! The snapshots of the public Rust API: a file for each library in api/, with a line for each item.

pub mod released;

use crate::{folders, tools};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::process::Command;

const LIBRARIES: [&str; 6] =
    ["hulltrace", "hulltrace-maps", "hulltrace-inspect", "hulltrace-ecs", "hulltrace-server", "hulltrace-view"];

/// Fails if an API differs from its snapshot, or with `write` renews every snapshot.
pub fn run(write: bool) -> Result<()> {
    // With the whole workspace, the dependencies are those that `cargo check` has already been through.
    let mut rustdoc = cargo(&["doc", "--no-deps", "--workspace", "--lib", "--all-features"]);
    rustdoc.arg("--target-dir").arg(folders::build());
    rustdoc.env("RUSTDOC", folders::root().join("xtask/rustdoc"));
    succeed(rustdoc.env("RUSTDOCFLAGS", "-Dwarnings -Zunstable-options --output-format=json"))?;

    let mut complaints = String::new();
    for name in LIBRARIES {
        let json = folders::build().join("doc").join(name.replace('-', "_")).with_extension("json");
        let api = public_api::Builder::from_rustdoc_json(&json).omit_blanket_impls(true).build();
        let items = summarise(&api.with_context(|| format!("cannot read {}", json.display()))?.to_string());
        let snapshot = folders::root().join("api").join(name).with_extension("txt");
        if write {
            folders::replace(&snapshot, items)?;
        } else {
            complaints += &differences(&folders::read(&snapshot)?, &items);
        }
    }
    ensure!(complaints.is_empty(), "{complaints}a lost item breaks users; for new ones, run `cargo xtask api --write`");
    if write {
        let mut tests = cargo(&["test", "--workspace", "--bin=hulltrace", "--test=header"]);
        succeed(tests.env("HULLTRACE_WRITE_API", "1").env("HULLTRACE_WRITE_HEADER", "1"))?;
    }
    Ok(())
}

/// Leaves out the lines that follow from others, and the automatic traits but `Send` and `Sync`.
fn summarise(api: &str) -> String {
    const METHODS: [&str; 6] =
        ["::clone(&self)", "::eq(&self,", "::fmt(&self,", "::hash<__H", "::default()", "::format(&self,"];
    const MARKERS: [&str; 5] =
        ["marker::Freeze", "marker::Structural", "marker::UnsafeUnpin", "marker::Unpin", "UnwindSafe"];
    let is_noise = |line: &str| {
        (line.starts_with("pub fn ") && METHODS.iter().any(|method| line.contains(method)))
            || (line.starts_with("impl") && MARKERS.iter().any(|marker| line.contains(marker)))
    };
    api.lines().filter(|line| !is_noise(line)).flat_map(|line| [line, "\n"]).collect()
}

/// A line for each item that is in only one of two listings.
pub fn differences(snapshot: &str, now: &str) -> String {
    let [before, after] = [snapshot, now].map(|text| text.lines().collect::<BTreeSet<_>>());
    let lost = before.difference(&after).map(|item| format!("lost: {item}\n"));
    lost.chain(after.difference(&before).map(|item| format!("new:  {item}\n"))).collect()
}

fn cargo(arguments: &[&str]) -> Command {
    let mut cargo = tools::cargo();
    cargo.current_dir(folders::root()).args(arguments).arg("--locked");
    cargo
}

fn succeed(command: &mut Command) -> Result<()> {
    ensure!(command.status().context("cannot start cargo")?.success(), "cargo failed");
    Ok(())
}
