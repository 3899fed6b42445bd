//! A game in play: its history, its clock and the help that it has had.
//!
//! [`Game`] holds the rules that every front end shares, and [`Score`] is its result. `text` has
//! the saved form.

mod text;

use std::time::Duration;

use super::hint::Hint;
use crate::board::{Board, Goal, GoalError, Move};
use crate::platform::Instant;
use crate::puzzle::Puzzle;

/// A game in play. Front ends only draw it and pass it the player's actions.
///
/// It never searches, so no call takes long. Work out a [`Hint`] or a [`crate::Review`] with a
/// [`crate::Solver`], on another thread if need be. To save a game, keep its
/// [`ToString::to_string`]. [`str::parse`] brings it back, paused, in this release or any later
/// one.
///
/// ```
/// use taquin::{Game, Goal, Move};
///
/// let mut game = Game::new("0 1 2/4 5 3".parse()?, &Goal::Last)?;
/// game.push(2); // 1 and 2 go left together
/// game.slide(Move::Up);
/// assert_eq!(game.score().unwrap().slides, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    start: Board,
    /// As it is now.
    puzzle: Puzzle,
    moves: Vec<Move>,
    /// How many slides each action made. An action is a slide or a push, and is undone as a whole.
    actions: Vec<usize>,
    /// The direction and the slides of each action that was undone, the latest last.
    undone: Vec<(Move, usize)>,
    /// The time that was on the clock at `running_since`, or that is on it while it stands.
    time_before: Duration,
    running_since: Option<Instant>,
    hint: Option<Hint>,
    hints: usize,
    assisted: usize,
}

/// The result of a game that has been solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The slides, without those that were undone.
    pub slides: usize,
    /// From the first slide to the last.
    pub time: Duration,
    /// The hints that were shown.
    pub hints: usize,
    /// The slides that the solver made, undone or not.
    pub assisted: usize,
}

impl Game {
    /// A game from `board` to `goal`. It may be an impossible one: see [`Board::check`].
    pub fn new(board: Board, goal: &Goal) -> Result<Self, GoalError> {
        let goal = goal.board(board.size())?;
        Ok(Self::of_puzzle(Puzzle::plain(board, goal)))
    }

    /// A game of any puzzle. Its boards have the numbers of [`Puzzle::board`].
    pub fn of_puzzle(puzzle: Puzzle) -> Self {
        Self {
            start: puzzle.board().clone(),
            puzzle,
            moves: Vec::new(),
            actions: Vec::new(),
            undone: Vec::new(),
            time_before: Duration::ZERO,
            running_since: None,
            hint: None,
            hints: 0,
            assisted: 0,
        }
    }

    /// The puzzle as it is now.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The board as it was dealt.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach. A puzzle that is not a plain board has [`Puzzle::goal`] instead, and for
    /// it this is the start.
    pub fn goal(&self) -> &Board {
        self.puzzle.plain_goal().unwrap_or(&self.start)
    }

    /// The board now.
    pub fn board(&self) -> &Board {
        self.puzzle.board()
    }

    /// The slides from the start to now.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The clock. It starts at the first slide, and stands while the board is solved.
    pub fn elapsed(&self) -> Duration {
        self.time_before + self.running_since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// Stops the clock until tiles next move.
    pub fn pause(&mut self) {
        (self.time_before, self.running_since) = (self.elapsed(), None);
    }

    /// Whether the clock is running.
    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    /// The result, once the board is solved.
    pub fn score(&self) -> Option<Score> {
        self.is_solved().then(|| Score {
            slides: self.moves.len(),
            time: self.elapsed(),
            hints: self.hints,
            assisted: self.assisted,
        })
    }

    /// Slides one tile. Returns false if none can go that way, or if the game is over.
    pub fn slide(&mut self, direction: Move) -> bool {
        self.puzzle.tile_for(direction).is_some() && self.act(direction, 1)
    }

    /// Pushes a tile towards the gap, with all those between. Returns false if it is not in line
    /// with the gap, or if the game is over.
    pub fn push(&mut self, tile: u16) -> bool {
        let run = self.puzzle.run_to(tile, usize::MAX);
        run.is_some_and(|(direction, count)| self.act(direction, count))
    }

    /// [`Self::slide`] when the solver plays, which the score records.
    pub fn slide_assisted(&mut self, direction: Move) -> bool {
        let moved = self.slide(direction);
        self.assisted += usize::from(moved);
        moved
    }

    /// Takes back the last slide or push, which then no longer counts. Returns false at the start.
    pub fn undo(&mut self) -> bool {
        let Some((count, &direction)) = self.actions.pop().zip(self.moves.last()) else {
            return false;
        };
        self.moves.truncate(self.moves.len() - count);
        self.undone.push((direction, count));
        self.shift(direction.opposite(), count);
        true
    }

    /// Whether something was undone and no other slide has been made since.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Makes again what was last undone. Returns false if there is nothing.
    pub fn redo(&mut self) -> bool {
        self.undone.pop().map(|(direction, count)| self.record(direction, count)).is_some()
    }

    /// Goes back to the start, with the clock at zero. Help stays counted, as it has been seen.
    pub fn restart(&mut self) {
        while self.undo() {}
        (self.undone, self.time_before, self.running_since) = (Vec::new(), Duration::ZERO, None);
    }

    /// Shows a hint and counts it. Returns false, and drops it, if it is for another goal, or the
    /// player has moved on since.
    pub fn offer(&mut self, hint: Hint) -> bool {
        let fits = hint.board == *self.board()
            && self.puzzle.plain_goal().is_none_or(|goal| hint.goal == *goal);
        if fits {
            self.hints += usize::from(self.hint.is_none() && hint.tile.is_some());
            self.hint = Some(hint);
        }
        fits
    }

    /// The hint for the board as it is now, if one was offered.
    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    /// Whether the board is the goal.
    pub fn is_solved(&self) -> bool {
        self.puzzle.is_solved()
    }

    /// Makes a new action, which must be legal, unless the game is over. Nothing can be redone
    /// after it.
    fn act(&mut self, direction: Move, count: usize) -> bool {
        let is_open = !self.is_solved();
        if is_open {
            self.undone.clear();
            self.record(direction, count);
        }
        is_open
    }

    /// Makes an action and adds it to the history.
    fn record(&mut self, direction: Move, count: usize) {
        self.moves.extend(std::iter::repeat_n(direction, count));
        self.actions.push(count);
        self.shift(direction, count);
    }

    /// Moves the tiles, drops the hint, and runs the clock unless the board is solved.
    fn shift(&mut self, direction: Move, count: usize) {
        for _ in 0..count {
            self.puzzle.slide(direction);
        }
        self.hint = None;
        self.time_before = self.elapsed();
        self.running_since = (!self.is_solved()).then(Instant::now);
    }
}
