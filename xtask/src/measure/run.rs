//! Builds a scene for one target, and runs it on each of that target's emulators.

use super::results::Measured;
use super::scene::Scene;
use super::source::OWN;
use crate::emulate::{self, Run};
use crate::figures::{Row, mean};
use crate::process::output;
use crate::program::Program;
use crate::target::{Target, Unit};
use crate::{firmware, folders, placement};
use anyhow::{Context, Result, ensure};
use hulltrace_maps::text::printable;
use std::time::Duration;

/// The program of targets/firmware that runs a scene.
const PROGRAM: &str = "measure";

pub(super) fn scene(scene: &Scene, target: Target, limit: Duration) -> Result<Vec<Measured>> {
    let Scene { scalar, needs, .. } = scene;
    let table = printable(&scene.rows.path.display().to_string());
    eprintln!("Measuring {table} in {scalar} on {target}: the level takes {} bytes, with {needs}", scene.level.len());
    let program = build(scene, target, limit).map_err(|error| explain(error, scene, target))?;
    let one = |&unit| {
        let (run, profile) = emulate::run_profiled(target, unit, &program, limit)?;
        Ok(Measured::new(row(scene, target, unit, &program, &run)?, profile))
    };
    target.units().iter().map(one).collect::<Result<_>>().map_err(|error| explain(error, scene, target))
}

fn build(scene: &Scene, target: Target, limit: Duration) -> Result<Program> {
    let folder = folders::scenes();
    let call = format!(
        "{{ let scene = {OWN}::Scene {{ level: hulltrace::include_baked!(\"level.baked\"), rows: include_bytes!(\"rows\") }};\n{} }}",
        scene.call
    );
    folders::replace(&folder.join("level.baked"), &scene.level)?;
    folders::replace(&folder.join("rows"), &scene.rows.bytes)?;
    folders::replace(&folder.join("scene.rs"), call)?;

    // The long part of the build shows its progress. The link keeps its messages, to be explained.
    let cargo = || {
        let mut cargo = firmware::cargo("build", &[target])?;
        cargo
            .args(["--package=hulltrace-firmware", "--features=scene"])
            .env("HULLTRACE_SCENE", folder.join("scene.rs"));
        anyhow::Ok(cargo)
    };
    firmware::finish(cargo()?.arg("--lib"))?;
    output(cargo()?.args(["--bin", PROGRAM]))?;
    firmware::placed(target, PROGRAM, placement::LEFT_TO_A_GAME, limit)
}

/// Says what to change, if the cause is the scene's size.
fn explain(error: anyhow::Error, scene: &Scene, target: Target) -> anyhow::Error {
    let messages = format!("{error:#}");
    if messages.contains("will not fit in region") {
        error.context(format!(
            "{target} has too little memory for a level with {}: leave out entities with --world-only or --mode, or \
             measure a smaller level",
            scene.needs
        ))
    } else if messages.contains(" hung: ") {
        error.context(format!("{target} took too long: shorten the table, or raise --time-limit"))
    } else {
        error
    }
}

fn row(scene: &Scene, target: Target, unit: Unit, program: &Program, run: &Run) -> Result<Row> {
    let (summary, items) = run.lines.split_last().context("the program logged nothing")?;
    let checksum: u32 = summary.get("checksum")?;
    let expected = scene.rows.checksum.finish();
    ensure!(checksum == expected, "{target} gave the checksum {checksum:08x}, but the host gave {expected:08x}");

    let costs: Vec<u64> = match run.counts.as_deref() {
        Some([empty, counts @ ..]) => counts.iter().map(|count| count.saturating_sub(*empty)).collect(),
        _ => items.iter().map(|item| item.get("cost")).collect::<Result<_>>()?,
    };
    let is_counted = unit != Unit::None;
    ensure!(!is_counted || costs.len() == scene.rows.lines.len(), "{target} did not count every row");
    let worst = costs.iter().copied().max();
    let sizes = program.sizes()?;
    Ok(Row {
        target,
        workload: scene.workload.clone(),
        scalar: scene.scalar.into(),
        unit,
        per_op: is_counted.then(|| mean(costs.iter().sum(), costs.len())),
        checksum: format!("{checksum:08x}"),
        map: scene.map.clone(),
        ops: summary.get("ops")?,
        worst,
        plain_per_op: None,
        plain_worst: None,
        stack_bytes: is_counted.then(|| summary.get("stack")).transpose()?,
        code_bytes: sizes.code,
        flash_bytes: sizes.flash,
        program: format!("{}-{}", scene.workload, scene.scalar),
        iwram_bytes: None,
        p99: percentile_99(&costs),
        worst_row: costs.iter().position(|&cost| Some(cost) == worst).map(|index| scene.rows.lines[index]),
    })
}

/// The least cost that 99% of them do not exceed.
fn percentile_99(costs: &[u64]) -> Option<u64> {
    let mut sorted = costs.to_vec();
    sorted.sort_unstable();
    sorted.get((costs.len() * 99).div_ceil(100).checked_sub(1)?).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_percentile_is_one_of_the_costs() {
        let down_from = |count| percentile_99(&Vec::from_iter((1..=count).rev()));
        assert_eq!(
            [0, 1, 99, 100, 101, 1000].map(down_from),
            [None, Some(1), Some(99), Some(99), Some(100), Some(990)]
        );
    }
}
