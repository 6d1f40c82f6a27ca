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

#[cfg(test)]
mod tests {
    use super::*;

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
