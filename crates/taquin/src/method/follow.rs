//! Follows a player's slides through the method's rows and columns, to compare the two.

use super::claim::Line;
use super::grid::{Grid, Task};
use super::point::{Point, at};
use super::step::StepKind;
use crate::board::{Board, Layout, Move};

/// A player's game, as far as it has been followed.
pub(crate) struct Follower<'a> {
    grid: Grid,
    /// The slides that have not been made yet.
    moves: &'a [Move],
    /// By home, whether a task that has been begun is to fill it.
    is_due: Vec<bool>,
    /// How many of those homes lack their tile.
    astray: usize,
}

/// How a player did one of the method's tasks.
pub(crate) struct Attempt {
    pub(crate) kind: StepKind,
    pub(crate) slides: usize,
    /// What the method takes from the same position.
    pub(crate) by_method: usize,
    pub(crate) met_trap: bool,
    /// Whether a tile of an earlier task moved.
    pub(crate) moved_finished: bool,
}

/// What it takes to finish a line: some tiles must get to their cells, within the rectangle that is
/// not finished yet. Points count from that rectangle's top left.
pub(crate) struct LineProblem {
    pub(crate) rows: i32,
    pub(crate) columns: i32,
    pub(crate) gap: Point,
    /// For each tile, its cell and its target.
    pub(crate) tiles: Vec<[Point; 2]>,
}

impl<'a> Follower<'a> {
    /// Takes legal moves on a solvable board of at least two rows and columns.
    pub(crate) fn new(board: &Board, goal: &Board, moves: &'a [Move]) -> Self {
        let layout = Layout { size: goal.size(), home: goal.gap_cell() };
        let grid = Grid::new(layout, board.homes(goal));
        Self { grid, moves, is_due: vec![false; layout.size.cells()], astray: 0 }
    }

    /// The lines in the method's order, each with its number from 0.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (Line, usize)> + use<> {
        let Point { row: rows, column: columns } = self.grid.end();
        let rows = (0..rows as usize - 2).map(|row| (Line::Row, row));
        rows.chain((0..columns as usize - 2).map(|column| (Line::Column, column)))
    }

    fn tasks(&self, (line, number): (Line, usize)) -> Vec<Task> {
        let (number, columns) = (number as i32, self.grid.end().column);
        let singles = (0..columns - 2).map(|column| Task::Tile(at(number, column)));
        match line {
            Line::Row => singles.chain([Task::RowEnd(number)]).collect(),
            Line::Column => vec![Task::Column(number)],
        }
    }

    /// The next line's problem, in the position that the player has reached.
    pub(crate) fn problem(&self, line: (Line, usize)) -> LineProblem {
        let (grid, end) = (&self.grid, self.grid.end());
        let homes = Vec::from_iter(self.tasks(line).into_iter().flat_map(|t| grid.targets(t)));
        let inside = |point: Point| at(point.row - homes[0].row, point.column - homes[0].column);
        let tiles = homes.iter().map(|&home| [grid.place(home), home].map(inside)).collect();
        let Point { row: rows, column: columns } = inside(end);
        LineProblem { rows, columns, gap: inside(grid.gap()), tiles }
    }

    /// The slides that the method takes for the next line, from that position.
    pub(crate) fn line_by_method(&mut self, line: (Line, usize)) -> usize {
        self.tasks_by_method(&self.tasks(line))
    }

    fn tasks_by_method(&mut self, tasks: &[Task]) -> usize {
        let mut ways = Vec::new();
        for &task in tasks {
            while !self.grid.is_done(task) {
                let way = self.grid.choose(task);
                self.grid.move_gap(way);
                ways.push(way);
            }
        }
        ways.iter().rev().for_each(|way| self.grid.move_gap(way.opposite()));
        ways.len()
    }

    /// Makes the player's slides until the next line and all before it are finished for the first
    /// time. Returns `None` if they never are.
    pub(crate) fn follow(&mut self, line: (Line, usize)) -> Option<Vec<Attempt>> {
        self.tasks(line).into_iter().map(|task| self.follow_task(task)).collect()
    }

    fn follow_task(&mut self, task: Task) -> Option<Attempt> {
        let by_method = self.tasks_by_method(&[task]);
        let mut attempt = Attempt {
            kind: task.kind(),
            slides: 0,
            by_method,
            met_trap: false,
            moved_finished: false,
        };
        let own_homes = Vec::from_iter(self.grid.targets(task));
        for &home in &own_homes {
            self.is_due[self.grid.index(home)] = true;
            self.astray += usize::from(self.grid.place(home) != home);
        }
        while self.astray != 0 {
            attempt.met_trap |= self.grid.trap(task).is_some();
            let (way, to) = (self.moves.split_off_first()?.opposite(), self.grid.gap());
            let home = self.grid.home(to.next(way));
            if self.is_due[self.grid.index(home)] {
                attempt.moved_finished |= !own_homes.contains(&home);
                self.astray += usize::from(to.next(way) == home);
                self.astray -= usize::from(to == home);
            }
            self.grid.move_gap(way);
            attempt.slides += 1;
        }
        Some(attempt)
    }
}
