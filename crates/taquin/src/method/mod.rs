//! The human method, as explained steps: rows from the top, the last two rows column by column, and
//! the corner. It is a reduction by subgoals, called *tasks* here, and never searches the whole puzzle.
//!
//! | where | what |
//! |---|---|
//! | `grid` | which task is next |
//! | `carry`, `pair` | which slides serve it |
//! | `claim`, `trick` | the sentences as data, and the instructions for a pair |
//! | `step`, `plan`, `purpose` | a task with its slides, the words for it, and those for one slide |
//! | `follow` | a player's slides, task by task |
//! | `greedy` | the method without words, for the beam search |
//!
//! A goal whose gap is not last is reached by way of its *corner goal*, which is the goal with its
//! gap walked right and then down. The gap's *last walk* leads back from there.
//!
//! In this folder a `way` is the direction in which the **gap** goes, the opposite of its slide.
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
//!    ever: see `carry`, `pair` and `Grid::turn`. Where several slides do, any may be chosen.
//!
//! So each task gets done, and after the last of them the board is on the walk.

mod carry;
mod claim;
mod follow;
mod greedy;
mod grid;
mod pair;
mod plan;
mod point;
mod purpose;
mod step;
#[cfg(test)]
mod tests;
mod trick;

use claim::Landmark;
pub(crate) use claim::{Claim, Line, Place};
pub(crate) use follow::{Attempt, Follower, LineProblem};
pub(crate) use grid::Grid;
use pair::Endings;
pub(crate) use point::{Point, at};
use step::Scene;
pub use step::{Instruction, Step, StepKind};
pub(crate) use trick::Trick;

use crate::board::{Board, Layout};

/// The steps from a solvable board to its goal, worked out one at a time.
pub(crate) struct Steps {
    board: Board,
    goal: Board,
    /// The goal with its gap walked right and then down.
    corner_goal: Board,
    /// The board again, on its way to the corner goal. It is `None` for a single row or column.
    grid: Option<Grid>,
}

impl Steps {
    pub(crate) fn new(board: &Board, goal: &Board) -> Self {
        let layout = Layout { size: goal.size(), home: goal.gap_cell() };
        let mut corner_goal = goal.clone();
        layout.size.walk_to_corner(layout.home).for_each(|(slide, _)| _ = corner_goal.slide(slide));
        let grid = (!layout.size.is_line()).then(|| Grid::new(layout, board.homes(goal)));
        Self { board: board.clone(), goal: goal.clone(), corner_goal, grid }
    }

    /// The same, but a pair goes in by the trick unless a single slide will do.
    pub(crate) fn without_shortcuts(mut self) -> Self {
        self.grid.iter_mut().for_each(|grid| grid.endings = Endings::TrickOnly);
        self
    }

    /// Whether the board lies on the gap's last walk.
    fn is_on_walk(&self) -> bool {
        let (size, gap, home) = (self.board.size(), self.board.gap_cell(), self.goal.gap_cell());
        let ((row, column), (home_row, _)) = (self.board.gap(), self.goal.gap());
        // The walk runs in reading order, so the cells before the gap are as in the corner goal.
        let expected = |cell| if cell < gap { &self.corner_goal } else { &self.goal }.cells()[cell];
        let is_right = |cell| cell == gap || self.board.cells()[cell] == expected(cell);
        let is_gap_on_walk = gap >= home && (row == home_row || column == size.columns() - 1);
        is_gap_on_walk && (0..size.cells()).rev().all(is_right)
    }

    /// Makes the rest of the last walk, unless the board is solved.
    fn walk(&mut self) -> Option<Step> {
        let gap = |board: &Board| Point::of(board.size(), board.gap_cell());
        let mut scene =
            Scene { gap: gap(&self.board), cells: vec![], targets: vec![], trick: None };
        let (mut tiles, mut moves) = (Vec::new(), Vec::new());
        while let Some(way) = gap(&self.board).direction_to(gap(&self.goal)) {
            scene.targets.push(Place::home(gap(&self.board)));
            tiles.extend(self.board.slide(way.opposite()));
            scene.cells.push(gap(&self.board));
            moves.push(way.opposite());
        }
        (!moves.is_empty()).then(|| Step::new(StepKind::Gap, tiles, scene, moves, (0, 0), &[]))
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let is_on_walk = self.is_on_walk();
        let Some(grid) = self.grid.as_mut().filter(|_| !is_on_walk) else { return self.walk() };
        let (task, finished) = (grid.task()?, grid.finished());

        // 1. Note where the task's tiles are and where they go, for the words.
        let (mut tiles, mut cells, mut targets) = (Vec::new(), Vec::new(), Vec::new());
        for cell in grid.targets(task) {
            let tile = self.corner_goal.cells()[grid.index(cell)];
            let is_home = self.goal.cells()[grid.index(cell)] == tile;
            let name = if is_home { Landmark::Home } else { Landmark::Numbers };
            tiles.push(tile);
            cells.push(grid.place(cell));
            targets.push(Place { cell, name });
        }
        let trick = task.line().map(|line| {
            let Place { cell: start, name } = targets[0];
            Trick { line, tiles: [tiles[0], tiles[1]], start, is_home: name == Landmark::Home }
        });
        let scene = Scene { gap: grid.gap(), cells, targets, trick };

        // 2. Make its slides.
        let (mut moves, mut pushed) = (Vec::new(), Vec::new());
        while !grid.is_done(task) {
            let way = grid.choose(task);
            grid.move_gap(way);
            pushed.extend(self.board.slide(way.opposite()));
            moves.push(way.opposite());
        }
        moves.shrink_to_fit();
        Some(Step::new(task.kind(), tiles, scene, moves, finished, &pushed))
    }
}
