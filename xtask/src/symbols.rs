//! The linker's symbols, as people read them.

/// A symbol of Rust, C++ or C as its source has it, with no character that a terminal would obey.
pub(crate) fn readable(symbol: &str) -> String {
    let as_cpp = || cpp_demangle::Symbol::new(symbol).ok()?.demangle(&Default::default()).ok();
    let name = match rustc_demangle::try_demangle(symbol) {
        Ok(name) => without_generics(&format!("{name:#}")),
        Err(_) if is_veneer(symbol) => "(veneer)".into(),
        Err(_) => symbol.starts_with("_Z").then(as_cpp).flatten().unwrap_or_else(|| symbol.to_owned()),
    };
    name.replace(char::is_control, "\u{FFFD}")
}

/// Whether an ARM linker made it, for a call that is too far or that changes the instruction set.
fn is_veneer(symbol: &str) -> bool {
    let of_gnu_ld = ["_veneer", "_from_thumb", "_from_arm"].iter().any(|end| symbol.ends_with(end));
    symbol.starts_with("__") && (of_gnu_ld || symbol.contains("Thunk_"))
}

/// Turns `<a::B<T> as c::D>::f::<U>` into `a::B::f`. In fixed point, the arguments run to hundreds of characters.
fn without_generics(path: &str) -> String {
    let path = path.replace("->", "");
    let mut name = String::new();
    let mut depth = 0_usize;
    let mut is_in_trait = false;
    for character in path.trim_start_matches('<').chars() {
        match character {
            '<' => depth += 1,
            '>' if depth > 0 => depth -= 1,
            '>' => is_in_trait = false,
            _ if depth == 0 && !is_in_trait => name.push(character),
            _ => {}
        }
        if name.ends_with(" as ") {
            name.truncate(name.len() - " as ".len());
            is_in_trait = true;
        }
    }
    name.replace("::::", "::").trim_end_matches("::").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generic_arguments_and_traits_are_left_out() {
        assert_eq!(without_generics("<a::B<T<1>> as c::D<T>>::f::<U, fn() -> V>"), "a::B::f");
        assert_eq!(without_generics("a::f::<U>::{closure#0}"), "a::f::{closure#0}");
    }

    #[test]
    fn each_language_is_read() {
        let symbols = ["_ZN4game4step17h0123456789abcdefE", "_ZN4game4stepEi", "f", "__ht_tile_step_from_thumb"];
        assert_eq!(symbols.map(readable), ["game::step", "game::step(int)", "f", "(veneer)"]);
    }

    #[test]
    fn a_symbol_cannot_steer_the_terminal() {
        assert_eq!(readable("f\x1b[2J"), "f\u{FFFD}[2J");
    }
}
