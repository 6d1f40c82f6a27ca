//! Counts the cost and the stack of a workload's operations.

use crate::board;
use core::hint::black_box;
use hulltrace_workloads::{Job, Meter};

/// Fills the free stack. It is not a likely coordinate, address or count.
const PAINT: u32 = 0xA5C3_5A3C;

/// The costs so far, each less that of an empty measurement. They are 0 where the emulator counts.
pub struct Tally {
    ops: u32,
    total: u32,
    worst: u32,
    empty: u32,
    last: u32,
    /// The stack pointer as an operation is called.
    stack_base: usize,
    /// The most stack that was found before it was last painted. `None` stands for all there is.
    earlier_stack: Option<usize>,
}

impl Tally {
    pub(crate) fn new() -> Self {
        Self { ops: 0, total: 0, worst: 0, empty: 0, last: 0, stack_base: 0, earlier_stack: Some(0) }
    }

    /// The cost of the latest operation.
    pub(crate) fn last_cost(&self) -> u32 {
        self.last
    }

    /// The most stack that an operation wrote to, in bytes, or `None` if it took all there is.
    #[inline(always)]
    fn stack(&self) -> Option<usize> {
        // SAFETY: these words are aligned and lie in the stack, and were painted.
        let touched = |&address: &usize| unsafe { (address as *const u32).read_volatile() } != PAINT;
        let lowest = (board::stack_floor()..self.stack_base).step_by(4).find(touched).unwrap_or(self.stack_base);
        let earlier = self.earlier_stack?;
        (lowest > board::stack_floor()).then(|| earlier.max(self.stack_base - lowest))
    }

    /// The empty measurement, whose cost is taken off every other.
    #[inline(never)]
    fn nothing<C, I, O>(_: &C, _: &I, _: &mut O) {}

    /// The empty measurement and the real ones run this same code, and differ only in the pointer.
    #[inline(never)]
    fn timed<C, I, O>(&mut self, operation: fn(&C, &I, &mut O), context: &C, input: &I, output: &mut O) -> u32 {
        self.stack_base = board::stack_pointer();
        let start = board::start_count();
        operation(context, input, output);
        board::stop_count(start)
    }
}

impl Meter for Tally {
    #[inline(always)]
    fn measure<C, I, O>(&mut self, operation: fn(&C, &I, &mut O), context: &C, input: &I, output: &mut O) {
        if self.ops == 0 {
            // The first call would pay for filling the instruction cache.
            #[cfg(board = "psx")]
            self.timed(black_box(Self::nothing), context, input, output);
            self.empty = self.timed(black_box(Self::nothing), context, input, output);
            paint_stack();
        }
        let cost = self.timed(black_box(operation), context, input, output) - self.empty;
        self.last = cost;
        self.ops += 1;
        self.total = self.total.saturating_add(cost);
        self.worst = self.worst.max(cost);
    }

    #[inline(always)]
    fn aside<T>(&mut self, work: impl FnOnce() -> T) -> T {
        if self.ops > 0 {
            self.earlier_stack = self.stack();
        }
        let outcome = work();
        paint_stack();
        outcome
    }

    #[inline(always)]
    fn finish(&mut self, job: Job, checksum: u32) {
        let stack = self.stack();
        end_of_workload(&core::mem::replace(self, Self::new()), job, checksum, stack);
    }
}

/// Writes the line that the xtask reads. A profile tells the workloads apart by this function's name.
#[inline(never)]
fn end_of_workload(tally: &Tally, job: Job, checksum: u32, stack: Option<usize>) {
    let Some(stack) = stack else {
        defmt::error!("{=str} ran out of stack", job.workload);
        board::exit(false);
    };
    defmt::info!(
        "workload={=str} map={=str} plain={=bool} checksum={=u32} ops={=u32} total={=u32} worst={=u32} stack={=usize}",
        job.workload,
        job.map,
        job.plain,
        checksum,
        tally.ops,
        tally.total,
        tally.worst,
        stack,
    );
}

/// Runs a world's workloads, logs a line for each, and exits.
pub fn run<E: defmt::Format>(workloads: impl FnOnce(&mut Tally) -> Result<(), E>) -> ! {
    let outcome = workloads(&mut Tally::new());
    if let Err(error) = &outcome {
        defmt::error!("{}", error);
    }
    board::exit(outcome.is_ok())
}

/// Inlined into a function that makes calls, which therefore keeps nothing below its stack pointer.
#[inline(always)]
fn paint_stack() {
    let (mut address, end) = (board::stack_floor(), board::stack_pointer());
    while address < end {
        // SAFETY: the word is aligned, and lies in the part of the stack that is not in use.
        unsafe { (address as *mut u32).write_volatile(PAINT) };
        address += 4;
    }
}
