//! Puzzles from text, each with its goal.

use std::fmt;
use std::io::Read;

use super::cell::Value;
use super::error::ReadError;
use super::layout::Layout;
use super::lines::Source;
use super::pairs::{Start, Starts};
use crate::board::Goal;
use crate::puzzle::{Cell, Grid, Puzzle, PuzzleError, Target};

/// A puzzle as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The start and its goal.
    pub puzzle: Puzzle,
    /// The line, from 1, on which the start began.
    pub line: usize,
    /// Whether the input gave the goal.
    pub has_own_goal: bool,
}

/// The puzzles in some text, one at a time: see [`crate::Reader::puzzles`] and
/// [`crate::Reader::pairs`].
pub struct Puzzles<R>(Entries<R>);

/// The source comes last, so that one copy of the code serves all its types.
struct Entries<R: ?Sized> {
    goal: Target,
    /// How many items have been yielded.
    count: usize,
    /// The first two, if they have no titles and no goals, and whether each took one line.
    bare: Vec<(Puzzle, bool)>,
    starts: Starts<R>,
}

impl<R> fmt::Debug for Puzzles<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles").field("line", &self.0.starts.line).finish_non_exhaustive()
    }
}

impl<R: Read> Puzzles<R> {
    pub(super) fn new(mut starts: Starts<R>, goal: Target) -> Self {
        starts.records.expects_labels = starts.is_paired || allows_other_numbers(&goal);
        if let (Target::Grid(grid), true) = (&goal, starts.records.expects_labels) {
            starts.goal_size = Some(grid.size());
        }
        Self(Entries { goal, count: 0, bare: Vec::new(), starts })
    }

    /// Reads input that must hold exactly one puzzle.
    pub fn only(mut self) -> Result<Entry, ReadError> {
        let entry = self.next().unwrap_or_else(|| Err(ReadError::no_board(self.0.starts.line)))?;
        match self.next().transpose()? {
            Some(second) => Err(ReadError::second_board(second.line)),
            None => Ok(entry),
        }
    }

    /// Once the input has ended: whether it may have been a start and its goal without titles,
    /// which [`crate::Reader::pairs`] would read as one puzzle.
    ///
    /// That is two different boards with the same size and tiles, where no header counted them and
    /// the goal was a name. Boards of one line each are more often a short batch, so there the
    /// second must also be a goal that has a name.
    pub fn looks_like_a_pair(&self) -> bool {
        let entries: &Entries<Source> = &self.0;
        entries.looks_like_a_pair()
    }
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let entries: &mut Entries<Source> = &mut self.0;
        entries.next()
    }
}

impl Entries<Source<'_>> {
    fn next(&mut self) -> Option<Result<Entry, ReadError>> {
        let start = self.starts.next()?;
        self.count += 1;
        Some(start.and_then(|start| {
            let (line, has_own_goal) = (start.at.line.number, start.goal.is_some());
            let (is_bare, is_one_line) = (start.is_bare && !has_own_goal, start.is_one_line);
            let puzzle = puzzle(start, &self.goal)?;
            if is_bare && self.count <= 2 {
                self.bare.push((puzzle.clone(), is_one_line));
            }
            Ok(Entry { puzzle, line, has_own_goal })
        }))
    }

    fn looks_like_a_pair(&self) -> bool {
        let [(first, _), (second, is_one_line)] = &self.bare[..] else { return false };
        let is_usual = |goal: Goal| {
            Puzzle::new(&second.start(), &goal.into()).is_ok_and(|puzzle| puzzle.is_solved())
        };
        let usual = [Goal::Last, Goal::First, Goal::Snail, Goal::Snake];
        self.count == 2
            && !self.starts.records.is_counted
            && self.goal.name().is_some()
            && first != second
            && Puzzle::new(&first.start(), &second.start().into()).is_ok()
            && (!is_one_line || usual.into_iter().any(is_usual))
    }
}

/// Whether a start for this goal may have numbers that repeat or skip.
fn allows_other_numbers(goal: &Target) -> bool {
    let Target::Grid(grid) = goal else { return *goal == Target::Own };
    let mut tiles = Vec::from_iter(grid.cells().iter().filter(|cell| cell.is_tile()));
    tiles.sort_unstable();
    !grid.cells().contains(&Cell::Any) || tiles.windows(2).any(|pair| pair[0] == pair[1])
}

/// The goal with a gap for its `x`, if that is the only tile among `?` and the start has none.
fn with_x_as_gap(goal: &Target, start: &Layout) -> Option<Target> {
    let Target::Grid(grid) = goal else { return None };
    let mut named = grid.cells().iter().filter(|cell| cell.is_tile() || **cell == Cell::Gap);
    let (Some(x), None) = (named.next(), named.next()) else { return None };
    let is_x = ["x", "X"].into_iter().any(|text| Cell::new(text).as_ref() == Some(x));
    if !is_x || start.grid().ok()?.cells().contains(x) {
        return None;
    }
    let cells = grid.cells().iter().map(|cell| if cell == x { Cell::Gap } else { cell.clone() });
    Grid::new(grid.size(), Vec::from_iter(cells)).ok().map(Target::Grid)
}

/// The puzzle that a start makes with its own goal, or else with `goal`.
fn puzzle(start: Start, goal: &Target) -> Result<Puzzle, ReadError> {
    let Start { layout, at, goal: own, .. } = start;
    let (goal, goal_at) = own.as_ref().map_or((goal, &at), |own| (&own.target, &own.at));
    let with_gap = with_x_as_gap(goal, &layout);
    let goal = with_gap.as_ref().unwrap_or(goal);
    let slip = match layout.board {
        Ok(board) => {
            return Puzzle::of_board(board, goal).map_err(|error| goal_at.error(error.to_string()));
        }
        Err(ref slip) => slip,
    };
    let has_only_numbers = layout.cells.iter().all(|cell| cell.is_plain());
    // One word among numbers that lack a gap is most likely the gap, mistyped.
    let mut others = layout.cells.iter().filter(|cell| cell.tile().is_none());
    let has_stray_word = others.next().is_some_and(|it| it.is_word()) && others.next().is_none();
    // Where a plain board is wanted, why this is none says more than how it differs from the goal.
    let is_slip = match goal {
        Target::Goal(Goal::Board(_)) => !layout.has(Value::Wall) && !layout.is_labelled(false),
        _ => has_only_numbers && !allows_other_numbers(goal),
    };
    Puzzle::new(&layout.grid()?, goal).map_err(|error| match error {
        _ if is_slip || has_stray_word => slip.clone(),
        PuzzleError::Start { cell: Some(cell), cause } => layout.cells[cell].at.error(cause),
        PuzzleError::Misfit { .. } | PuzzleError::Goal(_) => goal_at.error(error.to_string()),
        _ => at.error(error.to_string()),
    })
}
