//! Boards and moves as text. It uses only `board` and `puzzle`.
//!
//! | part     | job                                                                              |
//! |----------|----------------------------------------------------------------------------------|
//! | `read`   | the lenient parser for boards as people and other programs write them: [`Reader`] |
//! | `moves`  | the lenient parser for lists of moves: [`Notation::read`]                        |
//! | `write`  | the one form in which boards, goals and moves are written                        |
//! | `stored` | the strict parser for saved games and checkpoints, which never calls the others  |
//!
//! An error carries its facts, such as [`ReadError::sizes`], and names no option of any front end.
//! Each front end adds its own advice.

mod moves;
mod read;
pub(crate) mod stored;
mod write;

pub use moves::{MoveTally, MovesError};
pub use read::{Entry, Puzzles, ReadError, Reader};
pub use stored::FormatError;
#[cfg(feature = "serde")]
pub(crate) use write::Letters;
pub use write::Notation;

/// A piece of the user's text for a message: short, in quotes, and with control characters escaped.
fn quote(text: &str) -> String {
    /// Enough characters to recognise the text by, and few enough to keep the message on a line.
    const QUOTED: usize = 24;
    format!("\"{}\"", abridge(text.trim(), QUOTED))
}

/// The first `most` characters of `text`, escaped, and an ellipsis if there are more.
fn abridge(text: &str, most: usize) -> String {
    let ellipsis = text.chars().nth(most).map(|_| '…');
    text.chars().take(most).map(escape).chain(ellipsis.map(String::from)).collect()
}

/// A character as a terminal may safely show it. Tabs and unusual spaces become plain spaces.
fn escape(character: char) -> String {
    match character {
        '"' | '\'' | '\\' => character.into(),
        '\t' => " ".into(),
        _ if character.is_whitespace() && !character.is_control() => " ".into(),
        _ => character.escape_debug().collect(),
    }
}
