//! The human method, as explained steps: rows from the top, the last two rows column by column, and
//! the corner.
//!
//! # Why following its slides always ends
//!
//! The next slide depends on the board alone, so a hint is simply the first slide from wherever the
//! player is.
//!
//! 1. A board on the gap's last walk takes one more step of it, and stays on it until the goal.
//! 2. On any other board, the task is the first that is not done. Its slides keep the gap out of the
//!    cells of earlier tasks, so those stay done and no finished row moves.
//! 3. Each slide lowers a measure of the task that depends on the board alone and cannot fall for
//!    ever: see `carry`, `pair` and `Tray::turn`. Where several slides do, any may be chosen.
//!
//! So each task gets done, and after the last of them the board is on the walk.

mod carry;
mod hasty;
mod pair;
mod point;
mod step;
mod tray;

pub(crate) use point::{Point, at};
use step::Circumstances;
pub use step::{Step, StepKind};
use tray::Task;
pub(crate) use tray::Tray;

use crate::board::{Board, Move};

/// The steps from a solvable board to its goal, worked out one at a time.
pub(crate) struct Steps {
    board: Board,
    goal: Board,
    /// The goal with its gap walked right and then down.
    aim: Board,
    /// `None` for a single line.
    tray: Option<Tray>,
}

impl Steps {
    pub(crate) fn new(board: &Board, goal: &Board) -> Self {
        let mut aim = goal.clone();
        goal.size().walk_to_corner(goal.gap_cell()).for_each(|(slide, _)| _ = aim.slide(slide));
        let tray = (!board.size().is_line()).then(|| Tray::new(board, &aim));
        Self { board: board.clone(), goal: goal.clone(), aim, tray }
    }

    /// Whether the board lies on the walk between the goal and the aim.
    fn is_on_walk(&self) -> bool {
        let (size, gap, home) = (self.board.size(), self.board.gap_cell(), self.goal.gap_cell());
        let ((row, column), (home_row, _)) = (self.board.gap(), self.goal.gap());
        // The walk runs in reading order, so the cells before the gap are as in the aim.
        let expected =
            |cell: usize| if cell < gap { self.aim.cells()[cell] } else { self.goal.cells()[cell] };
        gap >= home
            && (row == home_row || column == size.columns() - 1)
            && (0..size.cells())
                .rev()
                .all(|cell| cell == gap || self.board.cells()[cell] == expected(cell))
    }

    fn walk(&mut self) -> Option<Step> {
        let mut step = Step::new(StepKind::Gap, (0, 0));
        let (home_row, home_column) = self.goal.gap();
        while self.board.gap() != (home_row, home_column) {
            let (row, column) = self.board.gap();
            let slide = match (row.cmp(&home_row), column > home_column) {
                (std::cmp::Ordering::Greater, _) => Move::Down,
                (std::cmp::Ordering::Less, _) => Move::Up,
                (_, true) => Move::Right,
                (_, false) => Move::Left,
            };
            step.tiles.extend(self.board.slide(slide));
            step.targets.push((row, column));
            step.moves.push(slide);
        }
        step.text = step.describe(&Circumstances::default());
        Some(step).filter(|step| !step.moves.is_empty())
    }
}

impl Step {
    fn new(kind: StepKind, (finished_rows, finished_columns): (usize, usize)) -> Self {
        Self {
            kind,
            finished_rows,
            finished_columns,
            tiles: Vec::new(),
            targets: Vec::new(),
            moves: Vec::new(),
            text: String::new(),
        }
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let is_on_walk = self.is_on_walk();
        let Some(tray) = self.tray.as_mut().filter(|_| !is_on_walk) else { return self.walk() };
        let task = tray.task()?;
        let kind = match task {
            Task::Tile(_) => StepKind::Tile,
            Task::RowEnd(_) => StepKind::RowEnd,
            Task::Column(_) => StepKind::Column,
            Task::Corner => StepKind::Corner,
        };
        let mut step = Step::new(kind, tray.finished());
        let homes: Vec<_> = tray.targets(task).collect();
        step.tiles = homes.iter().map(|&home| self.aim.cells()[tray.index(home)]).collect();
        step.targets = homes.iter().map(|home| (home.row as usize, home.column as usize)).collect();
        let mut circumstances = Circumstances {
            is_provisional: homes
                .iter()
                .map(|&home| tray.index(home))
                .any(|cell| self.aim.cells()[cell] != self.goal.cells()[cell]),
            ..Circumstances::default()
        };
        while tray.task() == Some(task) {
            circumstances.is_trapped |= tray.is_trapped(task);
            let way = tray.choose(task);
            tray.go(way);
            self.board.slide(way.opposite());
            step.moves.push(way.opposite());
        }
        // The corner's last slide takes a tile out of the last cell: clockwise is along the bottom.
        circumstances.is_clockwise = step.moves.last() == Some(&Move::Left);
        step.moves.shrink_to_fit();
        step.text = step.describe(&circumstances);
        Some(step)
    }
}
