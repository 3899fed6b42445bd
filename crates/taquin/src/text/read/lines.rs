//! Bytes to lines of text, in bounded memory.

use std::io::{ErrorKind, Read};
use std::time::Duration;

use super::encoding::{Utf16, decode};
use super::error::{Line, ReadError, Span};

/// The longest line, in bytes.
pub(super) const MAX_LINE: usize = 1 << 20;

/// How much of a longer line is passed over in search of its end.
const MAX_SKIPPED: usize = 256 << 20;

/// The bytes asked for in one read, which is the size of a pipe's buffer on Linux.
const CHUNK: usize = 1 << 16;

/// The first and the longest sleep before a source that would block is asked again. Each sleep is
/// twice the last, so that a short wait adds little delay and a long one takes little processor
/// time.
const FIRST_SLEEP: Duration = Duration::from_micros(100);
const LONGEST_SLEEP: Duration = Duration::from_millis(10);

/// How long to wait for a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    /// Read only if more is likely to be there: a line is half read, or the last read filled the
    /// chunk.
    No,
    /// Until the source says that it would block.
    Briefly,
    /// Until a line comes, or the input ends.
    Yes,
}

/// Any source. The reader's types hold theirs in their last field, so that a reference to one of
/// them can forget its type, and their code is compiled once.
pub(super) type Source<'a> = dyn Read + 'a;

pub(super) struct Lines<R: ?Sized> {
    chunk: Vec<u8>,
    /// UTF-8 or Windows-1252, of which the part from `start` on is unread.
    bytes: Vec<u8>,
    start: usize,
    /// How many unread bytes are known to hold no line end.
    scanned: usize,
    utf16: Option<Utf16>,
    /// Whether the place of a byte-order mark has been passed.
    began: bool,
    ended: bool,
    /// Whether the last read got all that it asked for.
    filled_chunk: bool,
    /// Whether the last line ended in a carriage return, so that a line feed after it is to be
    /// dropped.
    after_return: bool,
    /// How much of an overlong line has been dropped.
    skipped: Option<usize>,
    number: usize,
    source: R,
}

impl<R> Lines<R> {
    pub(super) fn new(source: R, expected: usize) -> Self {
        Self {
            source,
            chunk: vec![0; expected.saturating_add(1).min(CHUNK)],
            bytes: Vec::new(),
            start: 0,
            scanned: 0,
            utf16: None,
            began: false,
            ended: false,
            filled_chunk: false,
            after_return: false,
            skipped: None,
            number: 0,
        }
    }
}

impl Lines<Source<'_>> {
    pub(super) fn has_ended(&self) -> bool {
        self.ended
    }

    /// Gives up the rest of the input.
    pub(super) fn close(&mut self) {
        (self.ended, self.start, self.scanned) = (true, self.bytes.len(), 0);
    }

    /// The next line, or `None` at the end, or where `wait` ran out.
    pub(super) fn next(&mut self, wait: Wait) -> Option<Result<Span, ReadError>> {
        let mut sleep = FIRST_SLEEP;
        loop {
            if let Some(line) = self.buffered_line() {
                return Some(line);
            }
            if self.ended || (wait == Wait::No && self.scanned == 0 && !self.filled_chunk) {
                return None;
            }
            match self.source.read(&mut self.chunk) {
                Ok(length) => {
                    self.take_in(length);
                    sleep = FIRST_SLEEP;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() != ErrorKind::WouldBlock => {
                    self.close();
                    return Some(Err(ReadError::on_line(self.number + 1, error.to_string())));
                }
                Err(_) if wait != Wait::Yes => return None,
                // In a browser, where there is no operating system, sleeping would panic.
                Err(_) if cfg!(target_os = "unknown") => {}
                Err(_) => {
                    std::thread::sleep(sleep);
                    sleep = LONGEST_SLEEP.min(2 * sleep);
                }
            }
        }
    }

    /// The next line, if it has been read whole. An overlong line gives an error and is then
    /// skipped.
    fn buffered_line(&mut self) -> Option<Result<Span, ReadError>> {
        if self.start < self.bytes.len() && std::mem::take(&mut self.after_return) {
            self.start += usize::from(self.bytes[self.start] == b'\n');
        }
        let unread = if self.began { &self.bytes[self.start..] } else { &[] };
        let end = unread[self.scanned..].iter().position(|byte| b"\r\n".contains(byte));
        let length = end.map_or(unread.len(), |end| self.scanned + end);
        self.scanned = length;
        if self.skipped.is_none() && length > MAX_LINE {
            self.number += 1;
            self.skipped = Some(0);
            return Some(Err(ReadError::on_line(self.number, "the line is longer than 1 MiB")));
        }
        let is_whole = end.is_some() || (self.ended && length > 0);
        if !is_whole && self.skipped.is_none() {
            return None;
        }
        self.after_return |= unread.get(length) == Some(&b'\r');
        self.start += length + usize::from(end.is_some());
        self.scanned = 0;
        match self.skipped.take() {
            None => {
                self.number += 1;
                Some(Ok(Span::whole(Line { number: self.number, text: decode(&unread[..length]) })))
            }
            Some(_) if is_whole => self.buffered_line(),
            Some(skipped) if skipped + length > MAX_SKIPPED => {
                self.close();
                Some(Err(ReadError::on_line(self.number, "the line has no end: giving up")))
            }
            Some(skipped) => {
                self.skipped = Some(skipped + length);
                None
            }
        }
    }

    /// Decodes the first `length` bytes of the chunk, and appends them to the unread bytes.
    fn take_in(&mut self, length: usize) {
        (self.ended, self.filled_chunk) = (length == 0, length == self.chunk.len());
        self.bytes.drain(..std::mem::take(&mut self.start));
        let mut new = &self.chunk[..length];
        let head;
        if !self.began {
            self.bytes.extend(new);
            // Every byte-order mark starts with one of these bytes, and has at most three.
            if !self.ended && self.bytes.len() < 3 && self.bytes[0] >= 0xef {
                return;
            }
            head = std::mem::take(&mut self.bytes);
            (self.utf16, new) = Utf16::after_mark(&head);
            self.began = true;
        }
        match &mut self.utf16 {
            None => self.bytes.extend(new),
            Some(utf16) => self.bytes.extend(utf16.decode(new, self.ended).bytes()),
        }
    }
}
