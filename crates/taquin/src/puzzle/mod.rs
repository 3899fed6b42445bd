//! Puzzles as people have them: with labels, walls, identical tiles and open goals.
//!
//! This folder has their types and their rules. `variant` decides and solves them.

mod error;
mod grid;
mod target;

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

pub use error::PuzzleError;
use error::name;
pub use grid::{Cell, Grid};
use itertools::Itertools;
pub use target::Target;

use crate::board::{Board, Goal, GoalError, IllegalMove, Move, Size};

/// The most cells of a puzzle that is not a plain board under other labels. Deciding one whose gap
/// may end anywhere takes time quadratic in its cells.
const MAX_CELLS: usize = 4_096;

/// A start and a goal, with any labels, walls and identical tiles. Every `Puzzle` is valid, though
/// not every one can be solved.
///
/// Each tile and wall also has a number of its own, in the order of the labels. Answers, hints and
/// reviews name tiles by those numbers: see [`Self::board`] and [`Self::label`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    board: Board,
    /// By number, unless each label is that number.
    labels: Option<Arc<[Cell]>>,
    goal: Finish,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Finish {
    /// For a plain board, whatever its labels.
    Board(Board),
    Grid(Grid),
}

impl Puzzle {
    /// Checks that a start has one gap, and that a goal fits it.
    pub fn new(start: &Grid, target: &Target) -> Result<Self, PuzzleError> {
        // 1. Check the start, and the goal against it.
        // Without a goal that shows other numbers, numbers alone must be 1, 2, 3 and so on.
        if target.name().is_some() && *target != Target::Own {
            start.to_board().transpose()?;
        }
        check_start(start)?;
        let (size, goal) = (start.size(), target.grid(start)?);
        let unnamed = unnamed_cells(start, &goal)?;

        // 2. Number the tiles and the walls.
        let order = Vec::from_iter((0..size.cells()).sorted_by_key(|&cell| &start.cells()[cell]));
        let mut numbers = vec![0; size.cells()];
        order.iter().enumerate().for_each(|(number, &cell)| numbers[cell] = number as u16);
        let labels =
            Arc::<[Cell]>::from_iter(order.iter().map(|&cell| start.cells()[cell].clone()));

        // 3. See whether that has made it a plain board. A single ? leaves no choice.
        let is_plain =
            unnamed.len() <= 1 && !labels.contains(&Cell::Wall) && labels.iter().all_unique();
        let number =
            |cell: &Cell| labels.binary_search(if *cell == Cell::Any { unnamed[0] } else { cell });
        let goal = match is_plain {
            true => Finish::Board(Board::new(
                size,
                &Vec::from_iter(goal.cells().iter().flat_map(number)),
            )?),
            false if size.cells() > MAX_CELLS => return Err(PuzzleError::TooLarge),
            false => Finish::Grid(goal.clone()),
        };
        let is_numbered =
            labels.iter().zip(0..).all(|(label, number)| *label == Cell::from(number));
        let board = Board::from_permutation(size, numbers.into());
        Ok(Self { board, labels: (!is_numbered).then_some(labels), goal })
    }

    /// [`Self::new`] for a start that is a board.
    pub fn of_board(board: Board, target: &Target) -> Result<Self, PuzzleError> {
        let Target::Goal(goal) = target else { return Self::new(&Grid::from(&board), target) };
        let goal = goal.board(board.size())?;
        Ok(Self::plain(board, goal))
    }

    /// From two boards of one size.
    pub(crate) fn plain(board: Board, goal: Board) -> Self {
        Self { board, labels: None, goal: Finish::Board(goal) }
    }

    /// The puzzle of a size that is at its goal already. Where the goal has no labels of its own,
    /// they are the first numbers that are free, and the gap is on the last cell that allows it,
    /// in the largest area that walls enclose.
    pub fn solved(size: Size, target: &Target) -> Result<Self, PuzzleError> {
        let goal = match target {
            Target::Goal(goal) => return Self::of_board(goal.board(size)?, target),
            Target::Grid(goal) => goal,
            _ => return Self::of_board(Goal::Last.board(size)?, target),
        };
        if goal.size() != size {
            return Err(GoalError { goal: goal.size(), board: size }.into());
        }
        let named = HashSet::<_>::from_iter(goal.cells());
        let mut areas = Vec::<Vec<usize>>::new();
        for cell in
            goal.cells().iter().positions(|cell| *cell == Cell::Any && !named.contains(&Cell::Gap))
        {
            if areas.iter().all(|area| area.binary_search(&cell).is_err()) {
                areas.push(goal.area_round(cell));
            }
        }
        let largest = areas.into_iter().max_by_key(Vec::len).unwrap_or_default();
        let gap = largest.into_iter().rfind(|&cell| goal.cells()[cell] == Cell::Any);
        let mut free = (1..).map(Cell::Number).filter(|number| !named.contains(number));
        let start = Grid::from_fn(size, |cell| match &goal.cells()[cell] {
            Cell::Any if Some(cell) == gap => Cell::Gap,
            Cell::Any => free.next().expect("the numbers are endless"),
            label => label.clone(),
        });
        Self::new(&start, target)
    }

    /// Rows × columns.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The cells as they are now.
    pub fn start(&self) -> Grid {
        self.labelled(&self.board)
    }

    /// The cells as they are to be.
    pub fn goal(&self) -> Grid {
        match &self.goal {
            Finish::Board(board) => self.labelled(board),
            Finish::Grid(grid) => grid.clone(),
        }
    }

    /// The cells as they are now, by their numbers.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal by those numbers, if the puzzle is a plain board apart from its labels.
    pub fn plain_goal(&self) -> Option<&Board> {
        if let Finish::Board(goal) = &self.goal { Some(goal) } else { None }
    }

    /// Whether each label is its own number, from 1, and there are no walls.
    pub fn is_numbered(&self) -> bool {
        self.labels.is_none()
    }

    /// What a number of [`Self::board`] stands for.
    pub fn label(&self, number: u16) -> Cell {
        let label = self.labels.as_ref().and_then(|labels| labels.get(usize::from(number)));
        label.cloned().unwrap_or(u32::from(number).into())
    }

    /// A board with the numbers of [`Self::board`], under their labels.
    pub fn labelled(&self, board: &Board) -> Grid {
        Grid::from_fn(board.size(), |cell| self.label(board.cells()[cell]))
    }

    /// Whether every cell that the goal names is right.
    pub fn is_solved(&self) -> bool {
        let is_right = |(&number, wanted): (&u16, &Cell)| {
            *wanted == Cell::Any || *wanted == self.label(number)
        };
        match &self.goal {
            Finish::Board(goal) => self.board == *goal,
            Finish::Grid(goal) => self.board.cells().iter().zip(goal.cells()).all(is_right),
        }
    }

    /// The number of the tile that a slide would move, if it is legal.
    pub fn tile_for(&self, direction: Move) -> Option<u16> {
        self.board
            .tile_for(direction)
            .filter(|&number| self.labels.is_none() || self.label(number) != Cell::Wall)
    }

    /// The slides that can be made now.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        Move::ALL.into_iter().filter(|&direction| self.tile_for(direction).is_some())
    }

    /// Slides a tile into the gap and returns its number, or does nothing if no tile can go that way.
    pub fn slide(&mut self, direction: Move) -> Option<u16> {
        self.tile_for(direction).and_then(|_| self.board.slide(direction))
    }

    /// Makes the slides in turn, as [`Board::play`] does.
    pub fn play(&mut self, moves: &[Move]) -> Result<Vec<u16>, IllegalMove> {
        let slide =
            |(index, &direction)| self.slide(direction).ok_or(IllegalMove { index, direction });
        moves.iter().enumerate().map(slide).collect()
    }

    /// [`Self::play`] without the list of tiles.
    pub(crate) fn follow(&mut self, moves: &[Move]) -> Result<(), IllegalMove> {
        let illegal = moves.iter().position(|&direction| self.slide(direction).is_none());
        illegal.map_or(Ok(()), |index| Err(IllegalMove { index, direction: moves[index] }))
    }

    /// The slides that push a tile towards the gap, as a direction and a count. There are none if it
    /// is not in line with the gap, or a wall is in the way.
    pub(crate) fn run_to(&self, number: u16, most: usize) -> Option<(Move, usize)> {
        let (slide, count) = self.board.run_to(number.into(), most)?;
        (self.labels.is_none() || self.clone().play(&vec![slide; count]).is_ok())
            .then_some((slide, count))
    }

    /// A sentence of the human method, with labels in place of the numbers of its tiles.
    pub(crate) fn relabel(&self, sentence: &str) -> String {
        let mut last = "";
        let word = |word| {
            let (digits, rest) = str::split_at(word, str::trim_end_matches(word, [',', '.']).len());
            let is_line = ["row", "Row", "column"].contains(&std::mem::replace(&mut last, word));
            digits
                .parse()
                .ok()
                .filter(|_| !is_line)
                .map_or(word.into(), |tile| format!("{}{rest}", self.label(tile)))
        };
        sentence.split(' ').map(word).join(" ")
    }

    /// The same puzzle from another position, to which legal slides have led its board.
    #[doc(hidden)] // For the front ends.
    #[must_use]
    pub fn with_board(&self, board: Board) -> Self {
        Self { board, labels: self.labels.clone(), goal: self.goal.clone() }
    }
}

impl From<&Puzzle> for Grid {
    fn from(puzzle: &Puzzle) -> Self {
        puzzle.start()
    }
}

/// The start, as a [`Grid`] is written.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.start().fmt(f)
    }
}

fn check_start(start: &Grid) -> Result<(), PuzzleError> {
    let fault = |cell, cause: &str| Err(PuzzleError::Start { cell, cause: cause.into() });
    let is_malformed =
        |cell: &Cell| cell.is_tile() && Cell::new(&cell.to_string()).as_ref() != Some(cell);
    if let Some(cell) = start.cells().iter().position(is_malformed) {
        return fault(Some(cell), "a label is a number from 1, or a word of letters and digits");
    }
    if let Some(cell) = start.cells().iter().position(|cell| *cell == Cell::Any) {
        return fault(Some(cell), "? stands only in a goal");
    }
    match start.cells().iter().positions(|cell| *cell == Cell::Gap).take(2).collect_vec()[..] {
        [] => fault(None, "the gap is missing: write it as 0, _ or ."),
        [_, second] => fault(Some(second), "there are two gaps"),
        _ => Ok(()),
    }
}

/// What the start has and the goal does not name, which may include the gap. It fails unless the
/// goal has the same walls, and each label as often as the start does or not at all.
fn unnamed_cells<'a>(start: &'a Grid, goal: &Grid) -> Result<Vec<&'a Cell>, PuzzleError> {
    let [had, wanted]: [HashMap<&Cell, usize>; 2] =
        [start, goal].map(|grid| grid.cells().iter().counts());
    for (cell, (own, label)) in start.cells().iter().zip(goal.cells()).enumerate() {
        let (row, column) = start.size().locate(cell);
        let cause = match (had.get(label), wanted[label]) {
            _ if (*own == Cell::Wall) != (*label == Cell::Wall) => {
                format!("only one of them has a wall in row {}, column {}", row + 1, column + 1)
            }
            _ if matches!(label, Cell::Any | Cell::Wall) => continue,
            (None, _) => format!("the board has no {}", name(label).escape_debug()),
            (Some(&had), wanted) if had != wanted => {
                format!("it has {wanted} of {}, and the board has {had}", name(label))
            }
            _ => continue,
        };
        return Err(PuzzleError::Misfit { cell, cause });
    }
    Ok(start.cells().iter().filter(|cell| !wanted.contains_key(cell)).collect())
}
