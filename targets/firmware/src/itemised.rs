//! A meter that logs the cost of each operation, and not only their sum.

use crate::meter::{self, Tally};
use hulltrace_workloads::{Job, Meter};

/// Logging takes stack of its own, which must then be painted again. So costs wait until there are this many.
const BATCH: usize = 256;

/// A [`Tally`], and the costs that have yet to be logged.
pub struct Itemised<'a> {
    tally: &'a mut Tally,
    costs: [u32; BATCH],
    waiting: usize,
}

impl Itemised<'_> {
    #[inline(always)]
    fn flush(&mut self) {
        let costs = self.costs.get(..core::mem::take(&mut self.waiting)).unwrap_or_default();
        self.tally.aside(|| log(costs));
    }
}

#[inline(never)]
fn log(costs: &[u32]) {
    costs.iter().for_each(|cost| defmt::info!("cost={=u32}", cost));
}

impl Meter for Itemised<'_> {
    #[inline(always)]
    fn measure<C, I, O>(&mut self, operation: fn(&C, &I, &mut O), context: &C, input: &I, output: &mut O) {
        self.tally.measure(operation, context, input, output);
        self.costs[self.waiting % BATCH] = self.tally.last_cost();
        self.waiting += 1;
        if self.waiting == BATCH {
            self.flush();
        }
    }

    #[inline(always)]
    fn aside<T>(&mut self, work: impl FnOnce() -> T) -> T {
        self.tally.aside(work)
    }

    #[inline(always)]
    fn finish(&mut self, job: Job, checksum: u32) {
        self.flush();
        self.tally.finish(job, checksum);
    }
}

/// Runs a workload, logs a line for each operation and one for them all, and exits.
pub fn run_itemised<E: defmt::Format>(workload: impl FnOnce(&mut Itemised<'_>) -> Result<(), E>) -> ! {
    meter::run(|tally| workload(&mut Itemised { tally, costs: [0; BATCH], waiting: 0 }))
}
