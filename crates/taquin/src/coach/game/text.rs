//! A saved game.
//!
//! ```text
//! taquin game 1
//! start 0 1 2/4 5 3
//! goal 1 2 3/4 5 0
//! played LL U             a word for each slide or push, or `-` for none
//! undone D                what redo would play, in that order
//! milliseconds 1500
//! help 2 0                the hints shown, and the slides that the solver made
//! checksum 0123…
//! ```
//!
//! A game of anything but a plain board of numbers begins `taquin puzzle-game 1`, and its start and
//! goal may have any cells.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::Duration;

use super::Game;
use crate::board::Move;
use crate::puzzle::{Puzzle, Target};
use crate::text::stored::{Fields, FormatError, MALFORMED, board, grid, seal, slides, value};

const VERSION: u32 = 1;

/// A word for each action, or `-` for none.
fn words(actions: impl Iterator<Item = (Move, usize)>) -> String {
    let words: Vec<_> =
        actions.map(|(way, count)| way.letter().to_string().repeat(count)).collect();
    if words.is_empty() { "-".into() } else { words.join(" ") }
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzle, hints, assisted, .. } = self;
        let (start, goal) = (puzzle.labelled(&self.start), puzzle.goal());
        let is_plain = puzzle.is_numbered() && puzzle.plain_goal().is_some();
        let played = words(self.actions.iter().scan(0, |end, &count| {
            *end += count;
            Some((self.moves[*end - 1], count))
        }));
        let (undone, time) = (words(self.undone.iter().rev().copied()), self.elapsed().as_millis());
        let history = format!("played {played}\nundone {undone}\nmilliseconds {time}");
        let body = format_args!("start {start}\ngoal {goal}\n{history}\nhelp {hints} {assisted}\n");
        seal(f, if is_plain { "game" } else { "puzzle-game" }, VERSION, body)
    }
}

impl FromStr for Game {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let is_plain = !text.trim_start_matches('\u{feff}').starts_with("taquin puzzle-game ");
        let mut fields =
            Fields::unseal(text, if is_plain { "game" } else { "puzzle-game" }, VERSION)?;
        let (start, goal) = (fields.line("start")?, fields.line("goal")?);
        let puzzle = match is_plain {
            true => Puzzle::of_board(board(start)?, &board(goal)?.into()),
            false => Puzzle::new(&grid(start)?, &Target::Grid(grid(goal)?)),
        };
        let misfit = FormatError::Damaged("its board and goal do not fit together");
        let mut game = Self::of_puzzle(puzzle.or(Err(misfit))?);
        game.replay(fields.line("played")?)?;
        // The undone actions are played and then undone, which also checks that they are legal.
        for _ in 0..game.replay(fields.line("undone")?)? {
            game.undo();
        }
        game.time_before = Duration::from_millis(value(fields.line("milliseconds")?)?);
        game.running_since = None;
        let [hints, assisted] = fields.words("help")?;
        game.hints = value::<u32>(hints)? as usize;
        game.assisted = value::<u32>(assisted)? as usize;
        fields.is_empty().then_some(game).ok_or(MALFORMED)
    }
}

impl Game {
    /// Plays the actions of a line, and returns their number.
    fn replay(&mut self, line: &str) -> Result<usize, FormatError> {
        let before = self.actions.len();
        for word in line.split(' ').filter(|_| line != "-") {
            let run = slides(word)?;
            let way = *run.first().filter(|&way| run.iter().all(|m| m == way)).ok_or(MALFORMED)?;
            if self.puzzle.clone().play(&run).is_err() || !self.act(way, run.len()) {
                return Err(FormatError::Damaged("one of its slides is illegal"));
            }
        }
        Ok(self.actions.len() - before)
    }
}
