//! Counts a MIPS program's instructions from qemu-user's log of the blocks that it runs.

use super::MARKERS;
use crate::process::{Finished, run_limited};
use crate::program::Program;
use crate::{symbols, tools};
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::io::BufRead;
use std::time::Duration;

pub(super) fn run(program: &Program, limit: Duration) -> Result<(Finished<String>, Vec<u64>)> {
    let markers = [program.address_of(MARKERS[0])?, program.address_of(MARKERS[1])?];
    let mut qemu = tools::qemu("qemu-mips")?;
    qemu.args(["-d", "in_asm,exec,nochain", "-dfilter", &logged_addresses(program)?]).arg(program.path());
    let Finished { status, stdout, stderr: (counts, stderr) } =
        run_limited(&mut qemu, limit, |log| count(log, markers))?;
    Ok((Finished { status, stdout, stderr }, counts))
}

/// The module of the bot's walks. Its timed calls are all in its `operations`.
const WALKS: &str = "hulltrace_workloads::sector_play::walks::";

/// Every address but those of the loops of [`WALKS`], in QEMU's form. Those loops paint and search the stack around
/// each call that is not timed, which would be most of the log.
fn logged_addresses(program: &Program) -> Result<String> {
    let mut ranges = Vec::new();
    let mut start = 0;
    for function in program.functions()? {
        let name = symbols::readable(&function.symbol);
        if name.starts_with(WALKS) && !name.contains("operations") {
            if start < function.addresses.start {
                ranges.push(format!("{start:#x}..{:#x}", function.addresses.start - 1));
            }
            start = function.addresses.end;
        }
    }
    ranges.push(format!("{start:#x}..{:#x}", u32::MAX));
    Ok(ranges.join(","))
}

/// The instructions from each start marker to the next stop marker, and QEMU's own messages.
///
/// The log lists a block's instructions when it is translated, which is just before it first runs.
/// It has a `Trace` line each time that a block runs.
fn count(log: &mut dyn BufRead, [start, stop]: [u64; 2]) -> Result<(Vec<u64>, String)> {
    let (mut counts, mut messages, mut line) = (Vec::new(), String::new(), String::new());
    let mut lengths = HashMap::new();
    let (mut listed, mut running) = (0, 0);
    while log.read_line(&mut line)? > 0 {
        if line.starts_with("Trace ") {
            let (block, address) = block(&line).with_context(|| format!("cannot read QEMU's line {line:?}"))?;
            if listed > 0 {
                lengths.insert(block, std::mem::take(&mut listed));
            }
            if address == start {
                running = 0;
            } else if address == stop {
                counts.push(running);
            }
            running += lengths.get(&block).context("QEMU ran a block that it did not list")?;
        } else if line.starts_with("0x") {
            listed += 1;
        } else if line.starts_with("qemu") {
            messages += &line;
        }
        line.clear();
    }
    Ok((counts, messages))
}

/// From `Trace 0: BLOCK [BASE/ADDRESS/FLAGS/FLAGS] SYMBOL`. One address can begin several blocks.
fn block(line: &str) -> Option<(u64, u64)> {
    let (block, fields) = line.split_once("0x")?.1.split_once(' ')?;
    Some((u64::from_str_radix(block, 16).ok()?, u64::from_str_radix(fields.split('/').nth(1)?, 16).ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_between_the_markers_are_added_up_each_time_that_they_run() {
        let run = |address: u32| format!("Trace 0: 0x7f{address:x} [00000000/{address:08x}/000000e2/00000200] name\n");
        let first = |address, length| format!("----\nIN: name\n{}\n{}", "0x1:  nop\n".repeat(length), run(address));
        let once = [first(0x90, 50), first(0x10, 2), first(0x30, 7), first(0x20, 3)];
        let log = once.concat() + &[0x90, 0x10, 0x30, 0x30, 0x30, 0x20].map(run).concat();
        assert_eq!(count(&mut log.as_bytes(), [0x10, 0x20]).unwrap().0, [9, 23]);
    }
}
