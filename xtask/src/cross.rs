//! The `cross` job: builds every target, and proves three things of what the linker kept.
//!
//! - **No allocator.** No program defines one, so rustc refuses any that uses `alloc`.
//! - **No panic.** The panic handler calls a function that does not exist, so a program links only if
//!   the optimiser removed every path to it.
//! - **No soft float in fixed point.** None of the compiler's float routines is among the symbols.
//!
//! On the PlayStation it also looks for [load-delay faults](crate::load_delay).

use crate::process::output;
use crate::target::{Target, World};
use crate::{firmware, load_delay, symbols};
use anyhow::{Context, Result, anyhow, ensure};
use std::io::{self, Write};

/// What the panic handler in targets/firmware calls.
const PANIC: &str = "a_panic_path_survived";

/// A program of targets/firmware to prove things of.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// Its name in cargo.
    pub name: &'a str,
    /// Whether it is in examples/.
    pub is_example: bool,
    /// Whether it claims to use no floats.
    pub is_fixed: bool,
}

/// The programs that reach every query with unknown arguments.
const QUERIES: [(&str, &str); 2] = [("fixed", "queries-fixed"), ("f32", "queries-f32")];

/// Code that those programs must hold: a module of the core, and a word in the path of some function of it.
const OPTIONAL_CODE: [(&str, &str); 5] =
    [("hull", "robust"), ("nav", "Follower"), ("sector", "State"), ("shape", "Instance"), ("tile", "keen")];

/// Proves all three on each target, and prints what holds.
pub fn run(targets: &[Target]) -> Result<()> {
    // The long part of the build shows its progress. The links keep their messages, to be explained.
    for group in firmware::groups(targets) {
        firmware::finish(firmware::cargo("build", &group)?.args(["--package=hulltrace-firmware", "--lib"]))?;
    }
    let programs = QUERIES.iter().chain(World::ALL.iter().flat_map(|world| world.programs()));
    let subjects = programs.map(|&(scalar, name)| Subject { name, is_example: false, is_fixed: scalar == "fixed" });
    prove(targets, &subjects.collect::<Vec<_>>())?;
    for &target in targets {
        for (_, name) in QUERIES {
            check_reach(&firmware::built(target, name)?.symbols()?).with_context(|| format!("{name} on {target}"))?;
        }
        let floats =
            if target.has_soft_float() { "" } else { " (it has float instructions, which are not looked for)" };
        writeln!(io::stdout(), "{target}: no allocator, no panic path, no soft-float call in fixed point{floats}")?;
    }
    Ok(())
}

/// Links each subject for each target, and fails with the first rule that one breaks.
pub fn prove(targets: &[Target], subjects: &[Subject<'_>]) -> Result<()> {
    for group in firmware::groups(targets) {
        let mut cargo = firmware::cargo("build", &group)?;
        cargo.arg("--package=hulltrace-firmware");
        for subject in subjects {
            cargo.args([if subject.is_example { "--example" } else { "--bin" }, subject.name]);
        }
        output(&mut cargo).map_err(explain)?;
    }
    for &target in targets {
        for subject in subjects {
            let folder = if subject.is_example { "examples/" } else { "" };
            let program = firmware::built(target, &format!("{folder}{}", subject.name)).map_err(explain)?;
            let whose = || format!("{} on {target}", subject.name);
            check_symbols(&program.symbols()?, subject.is_fixed).with_context(whose)?;
            if target == Target::Psx {
                load_delay::check(&program).with_context(whose)?;
            }
        }
    }
    Ok(())
}

/// Fails unless the symbols show the code that only a choice of the caller's reaches.
fn check_reach(symbols: &[&str]) -> Result<()> {
    let names: Vec<_> = symbols.iter().map(|symbol| symbols::readable(symbol)).collect();
    for (module, word) in OPTIONAL_CODE {
        let is_linked = names.iter().any(|name| name.contains(&format!("hulltrace::{module}")) && name.contains(word));
        ensure!(is_linked, "nothing is proved of `{word}` in `{module}`: link it in targets/firmware/src/queries");
    }
    Ok(())
}

fn explain(error: anyhow::Error) -> anyhow::Error {
    let messages = error.to_string();
    if messages.contains("no global memory allocator found") {
        error.context("a program needs an allocator")
    } else if messages.lines().any(|line| line.contains("undefined") && line.contains(PANIC)) {
        error.context("a program can panic")
    } else {
        error
    }
}

fn check_symbols(symbols: &[&str], is_fixed: bool) -> Result<()> {
    ensure!(symbols.iter().any(|name| name.contains("hulltrace")), "its symbols are gone, so nothing can be proved");
    let forbid = |what: &str, is_forbidden: &dyn Fn(&str) -> bool| {
        let found: Vec<_> = symbols.iter().copied().filter(|name| is_forbidden(name)).collect();
        if found.is_empty() { Ok(()) } else { Err(anyhow!("{what}: it has {}", found.join(", "))) }
    };
    forbid("a program needs an allocator", &is_allocator)?;
    // WebAssembly's linker turns a missing function into an import.
    forbid("a program can panic", &|name| name.contains(PANIC))?;
    forbid("a fixed-point program calls soft float", &|name| is_fixed && is_soft_float(name))
}

fn is_allocator(symbol: &str) -> bool {
    symbol.contains("__rust_alloc") || matches!(symbol.split('@').next(), Some("malloc" | "calloc" | "realloc"))
}

/// Whether a symbol is a float routine of the compiler: by ARM's names, such as `__aeabi_fadd` and `__aeabi_i2d`, and GCC's, such as `__addsf3` and `__fixdfsi`.
pub fn is_soft_float(symbol: &str) -> bool {
    if let Some(routine) = symbol.strip_prefix("__aeabi_") {
        return routine.trim_start_matches('c').starts_with(['f', 'd', 'h'])
            || routine.ends_with(['f', 'd']) && routine.contains('2');
    }
    symbol.strip_prefix("__").is_some_and(|routine| {
        let operands = routine.trim_end_matches(['2', '3']);
        routine.starts_with("fix") || ["sf", "df", "tf", "hf"].iter().any(|float| operands.ends_with(float))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn float_routines_are_told_from_integer_ones() {
        let floats = "__aeabi_fadd __aeabi_dcmplt __aeabi_cfcmple __aeabi_ul2d __aeabi_i2f __aeabi_f2iz __addsf3 \
            __ltdf2 __floatsisf __fixunsdfsi __extendsfdf2";
        let others = "__aeabi_uldivmod __aeabi_lmul __aeabi_idiv __aeabi_memcpy4 __udivdi3 __muldi3 __clzsi2 __start";
        assert_eq!(floats.split(' ').find(|name| !is_soft_float(name)), None);
        assert_eq!(others.split(' ').find(|name| is_soft_float(name)), None);
    }

    #[test]
    fn a_proof_that_leaves_out_a_profile_is_refused() {
        let error = check_reach(&["_ZN9hulltrace4hull4walk5check17h0123456789abcdefE"]).unwrap_err();
        assert!(error.to_string().starts_with("nothing is proved of `robust` in `hull`"));
    }

    #[test]
    fn an_allocator_of_the_programs_own_or_a_stripped_program_is_refused() {
        let error = |symbols| check_symbols(symbols, false).unwrap_err().to_string();
        assert!(error(&["hulltrace", "_RNvCs_7___rustc12___rust_alloc"]).contains("needs an allocator"));
        assert!(error(&["hulltrace", "malloc@GLIBC_2.2.5"]).contains("needs an allocator"));
        assert!(error(&[]).contains("nothing can be proved"));
    }
}
