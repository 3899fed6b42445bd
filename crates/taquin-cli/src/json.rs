//! Pieces of the output for programs.

use std::fmt;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use taquin::{Board, Move, Notation};

/// A board as nested lists.
pub struct Rows<'a>(pub &'a Board);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.rows())
    }
}

/// A list that is worked out as it is written, however long it is.
pub struct Lazy<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Moves as a string of letters.
pub struct Letters<'a>(pub &'a [Move], pub Notation);

impl Serialize for Letters<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Letters<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chunks(4096).try_for_each(|moves| f.write_str(&self.1.letters(moves)))
    }
}

/// Writes an object and a line end.
pub fn write(object: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}

pub fn line(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("these types have no map keys or failing fields")
}
