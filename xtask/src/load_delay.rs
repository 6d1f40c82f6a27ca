//! Finds load-delay faults in PlayStation code.
//!
//! The R3000 delivers a loaded value one instruction late, and does not wait for it: the very next instruction
//! reads the register's old value. Compilers pad such a pair with a `nop`, but LLVM has been seen not to.

use crate::program::Program;
use anyhow::{Result, bail};

/// Fails if any load is followed by a use of its register, or lies in a branch's delay slot, from where the next
/// instruction may be anywhere.
pub fn check(program: &Program) -> Result<()> {
    for (section, bytes) in program.code()? {
        let words: Vec<_> = bytes.as_chunks().0.iter().map(|word| Instruction(u32::from_le_bytes(*word))).collect();
        if let Some(index) = first_fault(&words) {
            bail!("a loaded value is used too soon: the load is at {:#x} in {section}", index * 4);
        }
    }
    Ok(())
}

fn first_fault(code: &[Instruction]) -> Option<usize> {
    (0..code.len()).find(|&index| {
        let Some(register) = code[index].loaded() else { return false };
        let is_in_delay_slot = index > 0 && code[index - 1].is_branch();
        is_in_delay_slot || code.get(index + 1).is_some_and(|next| next.reads(register))
    })
}

/// A MIPS I instruction.
#[derive(Clone, Copy)]
struct Instruction(u32);

// The opcodes, and the functions of `SPECIAL`, that begin or end a run of like ones.
const SPECIAL: u32 = 0x00;
const REGIMM: u32 = 0x01;
const BEQ: u32 = 0x04;
const BNE: u32 = 0x05;
const BLEZ: u32 = 0x06;
const BGTZ: u32 = 0x07;
const XORI: u32 = 0x0E;
const LB: u32 = 0x20;
const LWR: u32 = 0x26;
const SB: u32 = 0x28;
const SWR: u32 = 0x2E;
const JR: u32 = 0x08;
const JALR: u32 = 0x09;
const SYSCALL: u32 = 0x0C;
const BREAK: u32 = 0x0D;

impl Instruction {
    fn opcode(self) -> u32 {
        self.0 >> 26
    }

    fn function(self) -> u32 {
        self.0 & 63
    }

    fn rs(self) -> u32 {
        self.0 >> 21 & 31
    }

    fn rt(self) -> u32 {
        self.0 >> 16 & 31
    }

    /// The register that it loads from memory.
    fn loaded(self) -> Option<u32> {
        (matches!(self.opcode(), LB..=LWR) && self.rt() != 0).then_some(self.rt())
    }

    fn is_branch(self) -> bool {
        matches!((self.opcode(), self.function()), (REGIMM..=BGTZ, _) | (SPECIAL, JR | JALR))
    }

    /// `lwl` and `lwr` merge into their register too, but the CPU lets them follow a load of it.
    fn reads(self, register: u32) -> bool {
        match (self.opcode(), self.function()) {
            (SPECIAL, SYSCALL | BREAK) => false,
            // A field that one of these does not read is zero.
            (SPECIAL | BEQ | BNE | SB..=SWR, _) => self.rs() == register || self.rt() == register,
            (REGIMM | BLEZ..=XORI | LB..=LWR, _) => self.rs() == register,
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOP: u32 = 0;
    const LW_T0: u32 = 0x8C88_0000; // lw $t0, 0($a0)
    const MOVE_FROM_T0: u32 = 0x0100_1025; // or $v0, $t0, $zero
    const SW_T0: u32 = 0xAC88_0004; // sw $t0, 4($a0)
    const LI_T0: u32 = 0x2408_0001; // addiu $t0, $zero, 1
    const LWR_T0: u32 = 0x9888_0000; // lwr $t0, 0($a0)
    const RETURN: u32 = 0x03E0_0008; // jr $ra

    fn fault<const N: usize>(code: [u32; N]) -> Option<usize> {
        first_fault(&code.map(Instruction))
    }

    #[test]
    fn a_use_in_the_next_instruction_or_a_load_in_a_delay_slot_is_a_fault() {
        assert_eq!(fault([NOP, LW_T0, MOVE_FROM_T0]), Some(1));
        assert_eq!(fault([LW_T0, SW_T0]), Some(0));
        assert_eq!(fault([RETURN, LW_T0]), Some(1));
    }

    #[test]
    fn a_later_use_or_a_write_is_not() {
        assert_eq!(fault([LW_T0, NOP, MOVE_FROM_T0, LW_T0, LI_T0, LW_T0, LWR_T0, RETURN, NOP]), None);
    }
}
