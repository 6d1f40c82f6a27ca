//! How bytes become text, in every reader and command. Not part of the stable API.
//!
//! Text is UTF-8 unless a byte order mark says that it is UTF-16. The mark is dropped, and a byte that is not valid
//! becomes U+FFFD. This is the "decode" of the WHATWG Encoding Standard.

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::borrow::Cow;
use std::io::Read;

pub use crate::exact::exact;

/// The text of some bytes, borrowed if they are UTF-8.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// The text of a stream, as valid UTF-8.
pub fn decode_stream(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(bytes)
}

/// Whether a character could steer a terminal: a control character, or one that changes the direction of text.
pub fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Text as one line, with every character escaped that could steer a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if steers(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Text with each of its lines made [`printable`].
pub fn printable_lines(text: &str) -> String {
    Vec::from_iter(text.split('\n').map(printable)).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_could_steer_a_terminal_is_escaped() {
        let text = "é\x1b[2J\n\u{202E}\r";
        assert_eq!(printable(text), r"é\u{1b}[2J\n\u{202e}\r");
        assert_eq!(printable_lines(text), "é\\u{1b}[2J\n\\u{202e}\\r");
    }

    #[test]
    fn bytes_and_streams_give_the_same_text() {
        for (bytes, text) in [
            (&b"caf\xC3\xA9"[..], "café"),
            (b"\xEF\xBB\xBFcaf\xC3\xA9", "café"),
            (b"\xFF\xFEc\0\xE9\0", "cé"),
            (b"\xFE\xFF\0c\0\xE9", "cé"),
            (b"caf\xE9!", "caf\u{FFFD}!"),
            (b"\xEF\xBB\xBFcaf\xE9!", "caf\u{FFFD}!"),
        ] {
            assert_eq!(decode(bytes), text);
            assert_eq!(std::io::read_to_string(decode_stream(bytes)).unwrap(), text);
        }
    }
}
