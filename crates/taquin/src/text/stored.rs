//! The strict parser for what taquin stores: saved games, checkpoints and the work units of a
//! proof.
//!
//! Every stored text has a first line with its kind and version, named lines in a fixed order, and
//! a last line with the XXH3 checksum of the others, in hexadecimal. These formats are kept for
//! ever, so nothing here calls the lenient reader, which is free to change.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use xxhash_rust::xxh3::Xxh3Default;

use super::write::{Letters, Notation};
use crate::board::{Board, Move};
use crate::puzzle::{Cell, Grid};

/// Why stored text, such as a saved [`crate::Game`], cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// It is not what it should be, or has been changed.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    /// A later release wrote it.
    #[error("it is in version {0} of the format, which needs a later taquin")]
    Version(u32),
    /// It is something else altogether.
    #[error("it is not one that taquin wrote")]
    Unknown,
}

pub(crate) const MALFORMED: FormatError = FormatError::Damaged("a line is missing or malformed");

/// A letter for each slide, naming the way the tile goes, or `-` for none.
pub(crate) struct Slides<'a>(pub(crate) &'a [Move]);

impl Display for Slides<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { f.write_char('-') } else { Letters(self.0, Notation::Tile).fmt(f) }
    }
}

/// The inverse of [`Slides`].
pub(crate) fn slides(text: &str) -> Result<Vec<Move>, FormatError> {
    let slide =
        |letter| Move::ALL.into_iter().find(|slide| slide.letter() == letter).ok_or(MALFORMED);
    if text == "-" { Ok(Vec::new()) } else { text.chars().map(slide).collect() }
}

/// The inverse of a board's `Display`, such as `1 2 3/4 5 0` or `1 0 2/`. No other spelling is
/// accepted.
pub(crate) fn board(text: &str) -> Result<Board, FormatError> {
    let row = |row: &str| row.split(' ').map(value).collect::<Result<Vec<u16>, _>>();
    let rows = text.split_terminator('/').map(row).collect::<Result<Vec<_>, _>>()?;
    // Writing it again rules out signs, leading zeros, and a last slash that is missing or extra.
    Board::from_rows(&rows).ok().filter(|board| board.to_string() == text).ok_or(MALFORMED)
}

/// The inverse of a grid's `Display`.
pub(crate) fn grid(text: &str) -> Result<Grid, FormatError> {
    let rows: Option<Vec<Vec<Cell>>> =
        text.split_terminator('/').map(|row| row.split(' ').map(Cell::new).collect()).collect();
    rows.and_then(|rows| Grid::from_rows(&rows).ok())
        .filter(|grid| grid.to_string() == text)
        .ok_or(MALFORMED)
}

/// A number or a name. Boards are read by [`board`], because their `FromStr` is the lenient reader.
pub(crate) fn value<T: FromStr>(text: &str) -> Result<T, FormatError> {
    text.parse().map_err(|_| MALFORMED)
}

/// Writes `body` between the first line and the checksum.
pub(crate) fn seal(
    f: &mut fmt::Formatter<'_>,
    kind: &str,
    version: u32,
    body: fmt::Arguments,
) -> fmt::Result {
    /// Hashes text as it is written, because a solution can be too long to hold in memory twice.
    struct Hashing<'a, 'b>(&'a mut fmt::Formatter<'b>, Xxh3Default);

    impl Write for Hashing<'_, '_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.1.update(text.as_bytes());
            self.0.write_str(text)
        }
    }

    let mut out = Hashing(f, Xxh3Default::new());
    write!(out, "taquin {kind} {version}\n{body}")?;
    writeln!(out.0, "checksum {:016x}", out.1.digest())
}

/// The lines of a body whose first line and checksum are right.
pub(crate) struct Fields<'a>(std::vec::IntoIter<&'a str>);

impl<'a> Fields<'a> {
    /// Checks the first line and the checksum that [`seal`] wrote.
    pub(crate) fn unseal(text: &'a str, kind: &str, version: u32) -> Result<Self, FormatError> {
        // Line ends may have been changed on the way between systems.
        let mut lines: Vec<&str> = text.trim_start_matches('\u{feff}').trim_end().lines().collect();
        let stated = lines.first().and_then(|line| line.strip_prefix(&format!("taquin {kind} ")));
        match stated.and_then(|stated| stated.parse().ok()) {
            Some(same) if same == version => {}
            Some(later) if later > version => return Err(FormatError::Version(later)),
            _ => return Err(FormatError::Unknown),
        }
        let stated = lines.pop().and_then(|line| line.strip_prefix("checksum "));
        let stated = stated
            .ok_or(FormatError::Damaged("it is cut short, or has something after its end"))?;
        let mut hasher = Xxh3Default::new();
        lines.iter().flat_map(|line| [line, "\n"]).for_each(|text| hasher.update(text.as_bytes()));
        if stated != format!("{:016x}", hasher.digest()) {
            return Err(FormatError::Damaged("its checksum does not match"));
        }
        Ok(Self(lines.split_off(1).into_iter()))
    }

    /// Whether every line has been read.
    pub(crate) fn is_empty(&self) -> bool {
        self.0.len() == 0
    }

    /// Whether the next line has this name.
    pub(crate) fn next_is(&self, name: &str) -> bool {
        self.0.as_slice().first().is_some_and(|line| line.split(' ').next() == Some(name))
    }

    /// What follows the name on the next line.
    pub(crate) fn line(&mut self, name: &str) -> Result<&'a str, FormatError> {
        self.0.next().and_then(|line| line.strip_prefix(name)?.strip_prefix(' ')).ok_or(MALFORMED)
    }

    /// What follows the name on the next line, which must be exactly `N` words.
    pub(crate) fn words<const N: usize>(
        &mut self,
        name: &str,
    ) -> Result<[&'a str; N], FormatError> {
        self.line(name)?.split(' ').collect::<Vec<_>>().try_into().map_err(|_| MALFORMED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;

    /// A Fisher–Yates shuffle of a board of this size.
    fn shuffled(size: Size, seed: u64) -> Board {
        let mut cells: Vec<usize> = (0..size.cells()).collect();
        for last in 1..cells.len() {
            let hash = xxhash_rust::xxh3::xxh3_64_with_seed(&last.to_le_bytes(), seed);
            cells.swap(last, (hash % (last as u64 + 1)) as usize);
        }
        Board::new(size, &cells).unwrap()
    }

    #[test]
    fn boards_of_every_shape_are_read_back() {
        let small = (1..=12).flat_map(|rows| (1..=12).map(move |columns| (rows, columns)));
        for (rows, columns) in small.chain([(256, 256), (1, 65_536), (65_536, 1)]) {
            for seed in 0..3 {
                let written = shuffled(Size::new(rows, columns).unwrap(), seed);
                assert!(board(&written.to_string()) == Ok(written), "{rows}x{columns}, {seed}");
            }
        }
    }

    #[test]
    fn no_other_spelling_is_read() {
        let not_boards = ["", "/", "1 2/3", "1 1/2 0", "1 2/3 4", "1 2/65539 0", "1 2//3 0"];
        let slashes = ["0", "1 2 3 0", "1 2/3 0/", "1 0//", "1/0/", "/1 0", "1 2\n3 0"];
        let numbers = ["01 2/3 0", "+1 2/3 0", "1 2/3 _", "1 2/3 -0", "1,2/3,0", "12/30"];
        let spaces = [" 1 2/3 0", "1 2/3 0 ", "1  2/3 0", "1 2 / 3 0", "1 2/3 0 # note"];
        for text in [&not_boards[..], &slashes, &numbers, &spaces].concat() {
            assert_eq!(board(text), Err(MALFORMED), "{text:?}");
        }
    }
}
