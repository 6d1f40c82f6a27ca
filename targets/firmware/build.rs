//! Picks the target's folder, which holds its `board.rs` and its linker script.

use std::env;
use std::path::Path;

const BOARDS: [(&str, &str); 7] = [
    ("armv4t-none-eabi", "gba"),
    ("thumbv6m-none-eabi", "cortex-m0"),
    ("thumbv7em-none-eabihf", "cortex-m4f"),
    ("riscv32imc-unknown-none-elf", "riscv32"),
    ("mipsel-sony-psx", "psx"),
    ("mips-n64-none", "n64"),
    ("wasm32-unknown-unknown", "wasm"),
];

fn main() -> Result<(), env::VarError> {
    let target = env::var("TARGET")?;
    let board = BOARDS.iter().find(|(triple, _)| *triple == target).map_or("host", |(_, board)| board);
    let names = BOARDS.map(|(_, board)| format!("{board:?}")).join(", ");
    println!("cargo::rustc-check-cfg=cfg(board, values({names}, \"host\"))");
    println!("cargo::rustc-cfg=board={board:?}");

    let package = env::var("CARGO_MANIFEST_DIR")?;
    for folder in [Path::new(&package).join("link"), Path::new(&package).with_file_name(board)] {
        println!("cargo::rustc-link-search={}", folder.display());
    }
    println!("cargo::rerun-if-changed=link");
    if board != "wasm" {
        println!("cargo::rerun-if-changed=../{board}");
        // The xtask finishes the link for these consoles, whose cycles depend on where each function lies.
        let layout = if matches!(board, "gba" | "psx") {
            ["--relocatable", "--no-gc-sections"].as_slice()
        } else {
            &["-Tlink.x"]
        };
        layout.iter().for_each(|argument| println!("cargo::rustc-link-arg={argument}"));
        println!("cargo::rustc-link-arg=-Tdefmt.x");
    }
    Ok(())
}
