//! Runs every workload for its checksum alone, and logs plain text, since defmt needs an ELF file.

use crate::board;
use hulltrace_workloads::{Job, Meter};

/// Counts operations and nothing else.
pub struct Ops(u32);

impl Meter for Ops {
    fn measure<C, I, O>(&mut self, operation: fn(&C, &I, &mut O), context: &C, input: &I, output: &mut O) {
        operation(context, input, output);
        self.0 += 1;
    }

    fn aside<T>(&mut self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn finish(&mut self, Job { workload, map, plain }: Job, checksum: u32) {
        for text in ["workload=", workload, " map=", map, " plain=", if plain { "true" } else { "false" }, " checksum="]
        {
            board::write(text.as_bytes());
        }
        write_number(checksum);
        board::write(b" ops=");
        write_number(core::mem::take(&mut self.0));
        board::write(b"\n");
    }
}

/// Runs a world's workloads, logs a line for each, and exits.
pub fn run<E>(workloads: impl FnOnce(&mut Ops) -> Result<(), E>) -> ! {
    board::exit(workloads(&mut Ops(0)).is_ok())
}

/// Ten decimal digits. `core::fmt` would bring its panic paths.
fn write_number(mut number: u32) {
    let mut digits = [0; 10];
    for digit in digits.iter_mut().rev() {
        *digit = b'0' + (number % 10) as u8;
        number /= 10;
    }
    board::write(&digits);
}
