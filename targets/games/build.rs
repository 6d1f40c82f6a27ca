//! Leaves each game as an object file. The xtask links it with its level, once it knows what to put in IWRAM.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-link-arg=--relocatable");
    println!("cargo::rustc-link-arg=--no-gc-sections");
}
