//! The text of an argument that holds moves, or of the file that it names.

use std::ffi::OsStr;
use std::path::Path;

use super::source::{MAX_BYTES, Source};
use crate::console::Console;
use crate::status::Failure;

/// Such a text as far as it has been read, and the source of the rest.
pub struct MovesText {
    pub text: String,
    rest: Option<(Source, encoding_rs::Decoder)>,
}

impl MovesText {
    /// Reads until the text ends, or has more than `bytes`.
    pub fn begin(argument: &OsStr, bytes: u64, console: &Console) -> Result<Self, Failure> {
        let path = Path::new(argument);
        if argument != "-" && !path.exists() && path.extension().is_none() {
            return Ok(Self { text: argument.to_string_lossy().into(), rest: None });
        }
        let source = Source::open(argument, console.stop(), console).map_err(Failure::invalid)?;
        let rest = Some((source, encoding_rs::UTF_8.new_decoder()));
        let mut moves = Self { text: String::new(), rest };
        moves.read_past(bytes.min(MAX_BYTES))?;
        Ok(moves)
    }

    pub fn is_whole(&self) -> bool {
        self.rest.is_none()
    }

    /// Drops the text that has been read, and reads some more.
    pub fn advance(&mut self) -> Result<(), Failure> {
        self.text = String::new();
        self.read_past(0)
    }

    pub fn into_whole(mut self) -> Result<String, Failure> {
        self.read_past(MAX_BYTES)?;
        self.rest.map_or(Ok(self.text), |(source, _)| Err(Failure::invalid(source.too_long())))
    }

    /// Reads until the text has more than `length` bytes, or ends.
    fn read_past(&mut self, length: u64) -> Result<(), Failure> {
        while let Some((source, decoder)) = &mut self.rest
            && self.text.len() as u64 <= length
        {
            let bytes = source.read_some().map_err(Failure::invalid)?;
            self.text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            let _ = decoder.decode_to_string(&bytes, &mut self.text, bytes.is_empty());
            if bytes.is_empty() {
                self.rest = None;
            }
        }
        Ok(())
    }
}

/// The whole of such a text.
pub fn moves_text(argument: &OsStr, console: &Console) -> Result<String, Failure> {
    MovesText::begin(argument, 0, console)?.into_whole()
}
