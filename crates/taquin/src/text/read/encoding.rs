//! Text that is not UTF-8. Without the feature `encodings` it turns into replacement characters,
//! which the reader refuses.

/// A streaming decoder, which keeps a character that is split between two reads.
pub(super) struct Utf16(#[cfg(feature = "encodings")] encoding_rs::Decoder);

#[cfg(feature = "encodings")]
impl Utf16 {
    /// A decoder if the byte-order mark calls for one, and what follows any mark.
    pub(super) fn after_mark(head: &[u8]) -> (Option<Self>, &[u8]) {
        use encoding_rs::{Encoding, UTF_8};
        let (encoding, mark) = Encoding::for_bom(head).unwrap_or((UTF_8, 0));
        let decoder = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
        (decoder.map(Self), &head[mark..])
    }

    pub(super) fn decode(&mut self, bytes: &[u8], is_last: bool) -> String {
        let mut text = String::with_capacity(2 * bytes.len() + 16);
        let _ = self.0.decode_to_string(bytes, &mut text, is_last);
        text
    }
}

#[cfg(not(feature = "encodings"))]
impl Utf16 {
    pub(super) fn after_mark(head: &[u8]) -> (Option<Self>, &[u8]) {
        let is_marked = matches!(head, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        (is_marked.then_some(Self()), head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head))
    }

    pub(super) fn decode(&mut self, bytes: &[u8], _: bool) -> String {
        "\u{fffd}".repeat(bytes.len().min(1))
    }
}

/// A line in UTF-8, or else in Windows-1252. The full-width characters of East Asian keyboards
/// become their ASCII twins.
pub(super) fn decode(bytes: &[u8]) -> String {
    /// How far the full-width block lies above ASCII.
    const OFFSET: u32 = '！' as u32 - '!' as u32;
    let narrow = |character| match character {
        '！'..='～' => char::from((character as u32 - OFFSET) as u8),
        '、' => ',',
        _ => character,
    };
    let text = decode_as_written(bytes);
    if text.is_ascii() { text } else { text.chars().map(narrow).collect() }
}

fn decode_as_written(bytes: &[u8]) -> String {
    #[cfg(feature = "encodings")]
    if str::from_utf8(bytes).is_err() {
        return encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
    }
    String::from_utf8_lossy(bytes).into_owned()
}
