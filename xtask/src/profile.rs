//! Where a run's cycles went: by function, and by the calls that led there.

use crate::program::{Function, Program};
use crate::symbols::readable;
use anyhow::Result;
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};
use std::io::{ErrorKind, Read};

/// Stands for code that has no symbol, such as the BIOS.
const NO_FUNCTION: &str = "(outside the program)";

/// A program calls a function of this name after each of its workloads.
const END_OF_WORKLOAD: &str = "end_of_workload";

/// A tree of calls, with the cycles spent in each.
pub struct Profile {
    functions: Vec<Function>,
    /// The first is the root, which is no function.
    calls: Vec<Call>,
    /// Each call by its caller and its function.
    callees: HashMap<(usize, Option<usize>), usize>,
    current: usize,
    lowest_stack: u32,
    /// The cycles of each function in each workload so far.
    workloads: Vec<Vec<u64>>,
    end_of_workload: Option<usize>,
}

struct Call {
    caller: usize,
    function: Option<usize>,
    /// In the function itself, and not in those that it called.
    cycles: u64,
}

/// One function's part of a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Share {
    /// As in its source. Every instance of a generic Rust function has the same.
    pub name: String,
    /// From 0 to 1. The shares of a run add up to 1.
    pub share: f64,
    /// In the function itself, with all that was inlined into it.
    pub cycles: u64,
}

impl Profile {
    pub(crate) fn new(program: &Program) -> Result<Self> {
        Ok(Self::of(program.functions()?))
    }

    fn of(functions: Vec<Function>) -> Self {
        let root = Call { caller: 0, function: None, cycles: 0 };
        Self {
            calls: vec![root],
            callees: HashMap::new(),
            current: 0,
            lowest_stack: u32::MAX,
            workloads: vec![vec![0; functions.len()]],
            end_of_workload: functions.iter().position(|function| function.symbol.contains(END_OF_WORKLOAD)),
            functions,
        }
    }

    /// The file that tells a harness where functions begin and end.
    pub(crate) fn bounds(&self) -> Vec<u8> {
        let bounds = self.functions.iter().flat_map(|function| [function.addresses.start, function.addresses.end]);
        bounds.flat_map(|address| (address as u32).to_ne_bytes()).collect()
    }

    /// Adds a harness's trace, which has three words for each stay in a function.
    pub(crate) fn read_trace(&mut self, mut trace: impl Read) -> Result<()> {
        let mut words = [[0; 4]; 3];
        loop {
            match trace.read_exact(words.as_flattened_mut()) {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(()),
                outcome => outcome?,
            }
            let [address, cycles, stack] = words.map(u32::from_ne_bytes);
            self.visit(address.into(), cycles.into());
            self.lowest_stack = self.lowest_stack.min(stack);
        }
    }

    /// Going to a function that is under way is a return to it, and going to any other is a call. So a tail call
    /// looks like a call, and recursion is flattened.
    fn visit(&mut self, address: u64, cycles: u64) {
        let after = self.functions.partition_point(|function| function.addresses.start <= address);
        let function = after.checked_sub(1).filter(|&index| address < self.functions[index].addresses.end);
        // The BIOS starts a program. As the caller of all else, it would make each later call of it look like a return.
        if function.is_none() && self.current == 0 {
            return;
        }
        let mut call = self.current;
        while call != 0 && self.calls[call].function != function {
            call = self.calls[call].caller;
        }
        if call == 0 {
            if function.is_some() && function == self.end_of_workload {
                self.workloads.push(vec![0; self.functions.len()]);
            }
            call = *self.callees.entry((self.current, function)).or_insert_with(|| {
                self.calls.push(Call { caller: self.current, function, cycles: 0 });
                self.calls.len() - 1
            });
        }
        self.calls[call].cycles += cycles;
        self.current = call;
        if let Some((workload, function)) = self.workloads.last_mut().zip(function) {
            workload[function] += cycles;
        }
    }

    /// The lowest value that the stack pointer had.
    pub(crate) fn lowest_stack(&self) -> u64 {
        self.lowest_stack.into()
    }

    /// For each function's symbol, the sum of its shares of the workloads. A cheap workload counts as much as a dear one.
    pub(crate) fn weights(&self) -> impl Iterator<Item = (&str, f64)> {
        let totals: Vec<_> = self.workloads.iter().map(|cycles| cycles.iter().sum::<u64>().max(1) as f64).collect();
        self.functions.iter().enumerate().map(move |(index, function)| {
            let shares = self.workloads.iter().zip(&totals).map(|(cycles, total)| cycles[index] as f64 / total);
            (&*function.symbol, shares.sum())
        })
    }

    fn symbol(&self, call: &Call) -> &str {
        call.function.map_or(NO_FUNCTION, |index| &self.functions[index].symbol)
    }

    /// Every function that had any cycles, the dearest first.
    pub fn shares(&self) -> Vec<Share> {
        shares(self.calls.iter().map(|call| (self.symbol(call), call.cycles)))
    }

    /// The same for one workload, by its number.
    pub(crate) fn shares_of(&self, workload: usize) -> Vec<Share> {
        let cycles = self.workloads.get(workload).into_iter().flatten();
        shares(self.functions.iter().zip(cycles).map(|(function, &cycles)| (&*function.symbol, cycles)))
    }

    /// Makes one workload of each group of workloads.
    pub(crate) fn regroup<'a>(&mut self, groups: impl Iterator<Item = &'a [usize]>) {
        let sum = |group: &[usize]| {
            let mut sums = vec![0; self.functions.len()];
            for workload in group.iter().filter_map(|&number| self.workloads.get(number)) {
                sums.iter_mut().zip(workload).for_each(|(sum, cycles)| *sum += cycles);
            }
            sums
        };
        self.workloads = groups.map(sum).collect();
    }

    /// Folded stacks, as flame-graph tools read them: a line `caller;callee CYCLES` for each chain of calls.
    pub fn folded(&self) -> String {
        let mut chains = vec![String::new()];
        let mut text = String::new();
        for call in &self.calls[1..] {
            let name = readable(self.symbol(call)).replace(';', ",");
            let chain = if call.caller == 0 { name } else { format!("{};{name}", chains[call.caller]) };
            if call.cycles > 0 {
                text += &format!("{chain} {}\n", call.cycles);
            }
            chains.push(chain);
        }
        text
    }
}

/// Adds up the cycles of the symbols that have the same name in the source.
fn shares<'a>(cycles_by_symbol: impl Iterator<Item = (&'a str, u64)>) -> Vec<Share> {
    let mut sums = BTreeMap::<_, u64>::new();
    for (symbol, cycles) in cycles_by_symbol.filter(|&(_, cycles)| cycles > 0) {
        *sums.entry(readable(symbol)).or_default() += cycles;
    }
    let total: u64 = sums.values().sum();
    let share = |(name, cycles)| Share { name, share: cycles as f64 / total as f64, cycles };
    let mut shares: Vec<_> = sums.into_iter().map(share).collect();
    shares.sort_by_key(|share| std::cmp::Reverse(share.cycles));
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    fn profile(visits: &[(u64, u64)]) -> Profile {
        let function = |(symbol, start): (&str, u64)| Function { symbol: symbol.into(), addresses: start..start + 10 };
        let functions = [("main", 100), ("_ZN4game4stepEi", 110), ("divide", 130), (END_OF_WORKLOAD, 140)];
        let mut profile = Profile::of(functions.map(function).into());
        visits.iter().for_each(|&(address, cycles)| profile.visit(address, cycles));
        profile
    }

    #[test]
    fn calls_and_returns_are_told_from_the_order_of_the_visits() {
        // `step` calls `divide` as its last act, so that returns straight to `main`.
        let profile = profile(&[(100, 1), (110, 2), (130, 4), (105, 8), (130, 16), (125, 32), (109, 1)]);
        let expected = "main 10\nmain;game::step(int) 2\nmain;game::step(int);divide 4\nmain;divide 16\n\
            main;divide;(outside the program) 32\n";
        assert_eq!(profile.folded(), expected);
        assert_eq!(profile.shares()[1], Share { name: "divide".into(), share: 0.3125, cycles: 20 });
    }

    #[test]
    fn each_workload_weighs_the_same() {
        let profile = profile(&[(100, 1), (110, 3), (100, 0), (140, 0), (100, 500), (130, 500)]);
        assert_eq!(profile.weights().map(|(_, weight)| weight).collect::<Vec<_>>(), [0.75, 0.75, 0.5, 0.0]);
    }
}
